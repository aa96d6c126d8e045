"""The bodies of functions as text, in ASCII. Whoever prints them names what they refer to."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.code import Body, Claim, Function, Instruction, Register, Shown
from jmlcheck.bir.flow import jump_targets
from jmlcheck.bir.ops import BRANCHES, Op

RESERVED = frozenset(
    """after as at atomic before catch check component contract default else enter extends field
    for from function goto guarded has implements in inf inherited initialiser is jvm literals loc
    method named nan null obligation option record selector system throws to unchecked var
    """.split()  # noqa: SIM905
)
_PLAIN_NAME = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_REGISTERS_IN_A_LINE = 8

Speller = Callable[[Op | None, object], str]
"""Names a function, type, field or other operand of this op."""


def string(text: str) -> str:
    return json.dumps(text).replace("\x7f", r"\u007f")


def name(text: str) -> str:
    if _PLAIN_NAME.fullmatch(text) and text not in RESERVED:
        return text
    return "`{}`".format(string(text)[1:-1].replace("`", r"\u0060"))


def place(where: Place | None, word: str = "at", *, file: str | None = None) -> str:
    """A place in `file` is only its line."""
    if where is None:
        return ""
    return f" {word} {'' if where.file == file else string(where.file) + ':'}{where.line}"


def flags(words: Iterable[str]) -> str:
    joined = " ".join(words)
    return joined and f" is {joined}"


def indented(lines: Iterable[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


class BodyPrinter:
    """The writer of one function's body as text."""

    def __init__(self, body: Body, spell: Speller) -> None:
        self._body, self._spell = body, spell
        self._names = _register_names(body.registers)
        self._declared = list(map(_declaration, body.registers, self._names))
        self._file: str | None = None

    def parameters(self) -> str:
        return f"({', '.join(self._declared[: self._body.parameters])})"

    def variables(self) -> Iterator[str]:
        """In their order, since a state is traversed in it."""
        for first in range(self._body.parameters, len(self._declared), _REGISTERS_IN_A_LINE):
            yield f"var {', '.join(self._declared[first : first + _REGISTERS_IN_A_LINE])};"

    def statements(self) -> Iterator[str]:
        body = self._body
        labelled = {target for each in body.code for target in jump_targets(each)}
        labelled.update(index for handler in body.handlers for index in handler[:3])
        for index, each in enumerate(body.code):
            if each.place and each.place.file != self._file:
                self._file = each.place.file
                yield f"in {string(self._file)};"
            if index in labelled:
                yield f"loc l{index}:"
            if each.op is Op.REACH:
                yield _comment(f"{each.operand.place}: {each.operand.message}")
            yield f"{each.place.line if each.place else '':>4} | {self._statement(each)};"
        if len(body.code) in labelled:
            yield f"loc l{len(body.code)}:"
        for begin, end, target, type_, exception in body.handlers:
            caught = f" as {self._spell(None, type_)}" if type_ else ""
            yield f"catch {self._names[exception]}{caught} from l{begin} to l{end} goto l{target};"

    def _statement(self, instruction: Instruction) -> str:
        template, operand = instruction.op.value, instruction.operand
        args = [self._names[argument] for argument in instruction.args]
        dst = None if instruction.dst is None else self._names[instruction.dst]
        return template.format(
            d=dst,
            assign=f"{dst} := " if dst else "",
            args=", ".join(args),
            mode=", shared" if operand else "",
            width=f" width {operand}" if operand and "{width}" in template else "",
            x=self._operand(instruction) if "{x}" in template else "",
            **dict(zip("abc", args, strict=False)),
        ).rstrip()

    def _operand(self, instruction: Instruction) -> str:
        op, operand = instruction.op, instruction.operand
        if op is Op.JUMP or op in BRANCHES:
            return f"l{operand}"
        if op is Op.SELECT:
            cases = "".join(f"{key}: l{target}, " for key, target in operand.targets.items())
            return f"{{ {cases}else: l{operand.default} }}"
        match operand:
            case None:
                return "null"
            case Claim():
                return self._claim(operand)
            case Diagnostic():
                return string(operand.message) + place(operand.place, file=self._file)
            case Shown(text, holds, function, part):
                return f"{part} {string(text)}{f' as {holds}' if holds else ''}{self._by(function)}"
            case int():
                return str(int(operand))
            case float():
                return repr(operand)
        return self._spell(op, operand)

    def _claim(self, claim: Claim) -> str:
        return (
            f"{name(claim.kind)} {string(claim.message)}{place(claim.place, file=self._file)}"
            f"{'' if claim.clause is None else ' clause ' + string(claim.clause)}"
            f"{place(claim.clause_place, 'from', file=self._file)}{self._by(claim.evaluated_by)}"
        )

    def _by(self, function: Function | None) -> str:
        return f" by {self._spell(None, function)}" if function else ""


def _comment(text: str) -> str:
    letters = " ".join(text.split())
    return "// " + "".join(c if " " <= c <= "~" else string(c)[1:-1] for c in letters)


def _declaration(register: Register, spelled: str) -> str:
    says_more = register.holds and str(register.holds) != register.kind
    return f"{register.kind} {spelled}{f' as {register.holds}' if says_more else ''}"


def _register_names(registers: Sequence[Register]) -> list[str]:
    names: dict[str, None] = {}
    for index, register in enumerate(registers):
        wanted = register.name or f"${index}"
        names[f"{wanted} #{index}" if wanted in names else wanted] = None
    return list(map(name, names))
