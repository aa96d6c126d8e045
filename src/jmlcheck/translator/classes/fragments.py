"""Finds the fragments in bytecode: the clauses that `specs.py` says stand in a method's body."""

from collections.abc import Iterator

from msgspec import Struct

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import Method

SPEC = "jmlcheck/spec/Spec"
Local = tuple[int, Kind]
"""A slot, and what it holds."""


def calls(instruction: Insn, name: str) -> bool:
    return instruction.name == "invoke" and instruction.args[1][:2] == (SPEC, name)


class Fragment(Struct, frozen=True):
    """The bytecode of one JML clause that stands in a method's body."""

    method: Method
    number: int
    begin: int
    end: int
    """The indices of its calls of `Spec.begin` and `Spec.end`."""
    reads: tuple[Local, ...]
    """The method's locals that it uses, in order, and `this` in any case."""
    assigns: tuple[Local, ...]


def fragments_of(method: Method) -> Iterator[Fragment]:
    insns = method.code.insns if method.code else []
    return (fragment_at(method, at) for at, each in enumerate(insns) if calls(each, "begin"))


def fragment_at(method: Method, begin: int) -> Fragment:
    assert method.code
    insns = method.code.insns
    end = next(at for at in range(begin, len(insns)) if calls(insns[at], "end"))
    # Its handler's variable has the first slot that was free.
    handler = next(each.target for each in method.code.catches if each.begin == begin + 1)
    first_own = insns[handler].args[1]
    reads: set[Local] = set() if method.is_static else {(0, Kind.REF)}
    assigns: set[Local] = set()
    for name, args in insns[begin:end]:
        if name in ("load", "store", "increment"):
            local = (args[0], Kind.INT) if name == "increment" else (args[1], args[0])
            if local[0] < first_own:
                reads |= {local} if name != "store" else set()
                assigns |= {local} if name != "load" else set()
    return Fragment(
        method, number_before(method, begin), begin, end, tuple(sorted(reads)), tuple(assigns)
    )


def fragments_before(method: Method, index: int) -> list[Fragment]:
    """Those that follow each other up to the instructions that make a marker's arguments."""
    assert method.code
    insns, found = method.code.insns, []
    at = index - 1
    while at >= 0 and insns[at].name in ("literal", "load"):
        at -= 1
    while at >= 0 and calls(insns[at], "end"):
        begin = next(each for each in reversed(range(at)) if calls(insns[each], "begin"))
        found.append(fragment_at(method, begin))
        at = begin - 2
    return found


def number_before(method: Method, index: int) -> int:
    """The last argument of the marker at this index."""
    assert method.code
    return int(method.code.insns[index - 1].args[0].value)
