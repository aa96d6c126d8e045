"""Finds Java's `assert` in bytecode. It is always on in a program, and off in the JDK."""

from jmlcheck.base.graphs import reachable
from jmlcheck.translator.classes.bytecode import Code, Insn, insn, successors_of
from jmlcheck.translator.classes.classfile import Method

_FLAG = "$assertionsDisabled"
_CONSTRUCTOR = "java/lang/AssertionError", "<init>"
_PROLOGUE_LENGTH = 7


def with_assertions_fixed(method: Method) -> list[Insn]:
    """The method's instructions, in the same places, without the flag that javac tests."""
    code = method.code
    assert code
    insns = list(code.insns)
    for index, (name, args) in enumerate(code.insns):
        if name == "put_static" and args[0].name == _FLAG:
            insns[index + 1 - _PROLOGUE_LENGTH : index + 1] = [insn("nop")] * _PROLOGUE_LENGTH
        elif name == "get_static" and args[0].name == _FLAG:
            after = code.insns[index + 1].args[0]
            is_on = not method.owner.is_jdk
            insns[index : index + 2] = insn("nop"), insn("nop") if is_on else insn("goto", after)
            if is_on and (throw := _own_throw(code, index, after)):
                insns[throw] = insn("fail_assertion", index)
    return insns


def _own_throw(code: Code, test: int, after: int) -> int | None:
    """The last instruction of the statement, unless its condition can never be false."""

    def following(index: int) -> list[int]:
        if index == after:
            return []
        handlers = (catch.target for catch in code.catches if catch.begin == index)
        return [*successors_of(code.insns[index], index), *handlers]

    last = max(set(reachable([test + 2], following)) - {after}, default=test)
    before = code.insns[last - 1]
    is_constructed = before.name == "invoke" and before.args[1][:2] == _CONSTRUCTOR
    return last if is_constructed and code.insns[last].name == "throw" else None


def does_nothing(initialiser: Method) -> bool:
    return all(each.name in ("nop", "leave") for each in with_assertions_fixed(initialiser))
