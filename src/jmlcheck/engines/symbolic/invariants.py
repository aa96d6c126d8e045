"""Whose invariants a path assumes at the call, and whose are due at its exit."""

from functools import partial
from typing import TYPE_CHECKING

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Trait
from jmlcheck.engines.symbolic.objects import Reference, SymbolicObject, settled
from jmlcheck.translator.classes.classfile import PRIVATE, ClassFile, Method
from jmlcheck.translator.contracts.invariants import Point
from jmlcheck.translator.lowering.linker import Linker

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path


class Invariants:
    """The invariants that the checked method's own entry and exit checks do not cover."""

    def __init__(self, path: "Path") -> None:
        self._path = path

    def _is_helper(self, method: Method) -> bool:
        spec = self._path.linker.contracts.own_spec(method)
        return bool(spec and spec.helper)

    def keeps_invariants(self, method: Method) -> bool:
        """Those of all objects and classes that it writes."""
        return not (method.access & PRIVATE or self._is_helper(method))

    def is_excused(self, obj: SymbolicObject) -> bool:
        """A helper may be called while the invariants of `this` are false."""
        path = self._path
        has_this = path.arguments and not (path.method.is_static or path.method.is_constructor)
        is_this = bool(has_this) and settled(path.arguments[0]) is obj
        return (is_this and self._is_helper(path.method)) or obj in path.histories.exposed

    def assume_static(self) -> None:
        path = self._path
        for statics in () if self._is_helper(path.method) else path.constants.statics():
            path.checks.assume_invariants(path.class_of_statics(statics.type))

    def others_written(self) -> list[SymbolicObject]:
        """The objects whose parts the call wrote, and that are still in use.

        The call's own exit sees to those whose fields it wrote itself.
        """
        path = self._path
        heap, written = path.heap, path.checks.written
        this = None if path.method.is_static else settled(path.arguments[0])
        parts: dict[SymbolicObject, list[Reference]] = {
            each: [each] for each in path.abstraction.written
        }
        for reference, owner in path.checks.parts:
            parts.setdefault(owner, []).append(reference)
        declarers = partial(path.linker.contracts.invariants.declarers, static=False)
        owners = [
            each
            for each, held in parts.items()
            if each is not this
            and each not in path.histories.exposed
            and not each.type.traits & Trait.LIBRARY
            and declarers(path.layout.class_of(each.type))
            and (path.abstraction.wrote_everything or written.intersection(heap.held_by(held)))
        ]
        roots = [*path.arguments, path.result, *path.constants.statics()]
        in_use = set(heap.held_by(roots)) if owners else ()
        return [each for each in owners if each in in_use]

    def check_others(self) -> None:
        path = self._path
        has_written = path.checks.written or path.summarised or path.replaced
        if not has_written or not self.keeps_invariants(path.method):
            return
        path.end_route()
        due = [(path.layout.class_of(e.type), [e]) for e in self.others_written()]
        due += ((path.class_of_statics(each.type), []) for each in path.constants.statics())
        for cls, this in due:
            if contract := invariants_of(path.linker, cls, is_static=not this):
                path.checks.enter(contract, this, [Kind.REF] * len(this))
                path.checks.leave(())


def constructed(linker: Linker, constructor: Method) -> Function:
    """What is checked once the outermost constructor has returned."""
    out = Builder()
    linker.contracts.emit_constructed(out, constructor, out.parameter(Kind.REF, ""))
    out.emit(Op.LEAVE_FUNCTION)
    return Function("<constructed>", out.finish)


def invariants_of(linker: Linker, cls: ClassFile, *, is_static: bool) -> Contract | None:
    """A check of those that the class or its instance has."""
    invariants = linker.contracts.invariants
    if not invariants.declarers(cls, static=is_static):
        return None
    return Contract(
        f"the invariants of {cls}", None, invariants.function(cls, is_static, Point.OTHER)
    )
