"""Runs a recipe in the checker, before a harness relies on it."""

from enum import Enum, auto
from functools import partial

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.bir.ops import Op
from jmlcheck.translator.classes.bytecode import Catch, Code, insn
from jmlcheck.translator.classes.classfile import FINAL, STATIC, SYNTHETIC, ClassFile
from jmlcheck.translator.classes.descriptors import OBJECT, THROWABLE
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    RETURN,
    DryRun,
    Recipe,
    inline,
    static,
)

_MOST_TRIALS = 80
_BUILT, _THROWN = Diagnostic("built"), Diagnostic("thrown")
_NOT_NULL = static("java/util/Objects", "requireNonNull", f"({AN_OBJECT}){AN_OBJECT}")
_HALT = inline(lambda lowering: lowering.out.emit(Op.HALT))


class Outcome(Enum):
    """What came of a recipe."""

    WORKS = auto()
    THROWS = auto()
    """Or it gives null."""
    STOPS = auto()
    """It needs something that is not supported, or never returns."""


class Trials:
    """The runner of recipes. It has a linker of its own, since a linker serves one harness."""

    def __init__(self, linker: Linker, dry_run: DryRun) -> None:
        self._linker, self._dry_run = linker.of_libraries(), dry_run
        self.classes = self._linker.classes
        self._owner = self.classes.define(
            ClassFile("jmlcheck/harness/Trial$", FINAL | SYNTHETIC, OBJECT)
        )
        tried = [inline(self._call_latest), _NOT_NULL, inline(partial(_note, _BUILT)), _HALT]
        insns = [*tried, insn("leave", False), inline(partial(_note, _THROWN)), _HALT]
        code = Code([*insns, insn("leave", False)], [Catch(0, 2, len(tried) + 1, THROWABLE)])
        self._main = self._latest = self._owner.add_method(STATIC, "<launch>", "()V", code)
        self._program = self._linker.program(self._main)
        self._outcomes: dict[str, Outcome] = {}

    @property
    def are_spent(self) -> bool:
        return len(self._outcomes) >= _MOST_TRIALS

    def of(self, recipe: Recipe) -> Outcome:
        if recipe.text not in self._outcomes:
            name, code = f"<recipe {len(self._outcomes)}>", Code([*recipe.code, RETURN])
            self._latest = self._owner.add_method(STATIC, name, f"(){AN_OBJECT}", code)
            self._linker.function(self._main).forget_body()
            marks = self._dry_run(self._program)
            self._outcomes[recipe.text] = (
                Outcome.THROWS
                if _THROWN in marks
                else Outcome.WORKS
                if _BUILT in marks
                else Outcome.STOPS
            )
        return self._outcomes[recipe.text]

    def _call_latest(self, lowering: Lowering) -> None:
        lowering.call("static", self._latest)


def _note(mark: Diagnostic, lowering: Lowering) -> None:
    lowering.stack.pop()
    lowering.out.emit(Op.REACH, operand=mark)
