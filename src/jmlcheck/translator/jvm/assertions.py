"""Finds Java's `assert` in bytecode. It is always on in the user's code, and off in the JDK's."""

from jmlcheck.translator.jvm.bytecode import Insn, insn
from jmlcheck.translator.jvm.classfile import Method

_FLAG = "$assertionsDisabled"
_ERROR = "java/lang/AssertionError"
_PROLOGUE_LENGTH = 7


def with_assertions_fixed(method: Method) -> list[Insn]:
    """The method's instructions, in the same places, without the flag that javac tests."""
    assert method.code
    insns = list(method.code.insns)
    is_users = method.owner.source is not None
    tests: list[int] = []  # of the asserts whose `throw` is still to come
    errors: list[int | None] = []  # for each AssertionError under construction, its assert
    for index, (name, args) in enumerate(method.code.insns):
        if name == "put_static" and args[0].name == _FLAG:
            insns[index + 1 - _PROLOGUE_LENGTH : index + 1] = [insn("nop")] * _PROLOGUE_LENGTH
        elif name == "get_static" and args[0].name == _FLAG:
            insns[index] = insn("nop")
            insns[index + 1] = insn("nop") if is_users else insn("goto", insns[index + 1].args[0])
            if is_users:
                tests.append(index)
        elif name == "new" and args[0] == _ERROR:
            errors.append(tests[-1] if tests else None)
        elif name == "invoke" and args[1][:2] == (_ERROR, "<init>") and errors:
            test = errors.pop()
            if test is not None and insns[index + 1].name == "throw" and _ends(method, test, index):
                insns[index + 1] = insn("fail_assertion", tests.pop())
    return insns


def _ends(method: Method, test: int, constructed: int) -> bool:
    """Whether this is the assert's own error, and not one that its condition throws."""
    assert method.code
    after = constructed + 2
    # A condition can hold a `throw` only inside a switch, which then jumps past it.
    return not any(
        name == "switch" and max(args[0], *args[1].values(), 0) >= after
        for name, args in method.code.insns[test:constructed]
    )


def does_nothing(initialiser: Method) -> bool:
    return all(each.name in ("nop", "leave") for each in with_assertions_fixed(initialiser))
