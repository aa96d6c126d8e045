"""Calls a method as a client does: with any arguments that its signature allows."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from jmlcheck.bir.types import Array, Type
from jmlcheck.engines.symbolic.classes import RECORD
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import Datum, Making, Origin, SymbolicObject, Unknown
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.targets.generated.facts import nullable_parameters
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_TWO_BOUNDS = re.compile(r":L([\w/$]+)(?:<[^:]*>)?;(?=:L([\w/$]+))")


class Client:
    """The caller of the checked method, and of those that make its input."""

    def __init__(self, path: "Path") -> None:
        self._path = path
        self.has_own_entry = False
        """The checked method has a contract."""

    def arguments_of(
        self,
        method: Method,
        owner: JavaType | None,
        given: Mapping[int, Datum],
        making: Making | None,
    ) -> list[Datum]:
        """Unknowns, but for those given by position. The checked call belongs to no making."""
        path = self._path
        erased, first = method.parameter_types, int(not method.is_static)
        types = [
            *([owner or JavaType(erased[0])] if first else ()),
            *path.classes.declared_by(method, owner),
        ]
        may_be_null = path.search.once(("nulls", method), lambda: self._nullable(method))
        arguments: list[Datum] = [] if making else path.arguments
        for at, (declared, plain) in enumerate(zip(types, erased, strict=False)):
            if at in given or (at == 0 and method.is_constructor):
                arguments.append(given.get(at))
                continue
            origin = path.histories.origin_in(making, declared) if making else Origin()
            arguments.append(value := path.inputs.unknown(declared, 0, origin, plain))
            if isinstance(value, Unknown) and (at < first or not may_be_null[at - first]):
                value.is_null = False
        # Making these later could change static state that the call has already read.
        for at, each in enumerate(arguments):
            is_early = isinstance(each, Unknown) and (at < first or self._runs_code(each.type))
            if is_early and not path.inputs.is_completing and not path.inputs.is_null(each):
                path.inputs.object_of(each)
                if not making:
                    path.statics.go_on()
        return arguments

    def _nullable(self, method: Method) -> Sequence[bool]:
        if method.owner.is_jdk:
            return [False] * len(method.parameter_types)
        return nullable_parameters(self._path.linker.contracts, method, method.owner)

    def _runs_code(self, type_: Type) -> bool:
        path = self._path
        cls, lessons = path.layout.class_of(type_), path.search.lessons
        has_statics = any(each.length != 1 for each in path.constants.statics())
        is_made = cls in lessons.built or cls in lessons.constructed or cls.super_name == RECORD
        return has_statics and is_made and not isinstance(type_, Array)

    def call(self, method: Method, arguments: list[Datum]) -> Datum:
        """Its precondition is assumed. A constructor gives its object, and makes one if need be."""
        path = self._path
        seen_from = method.owner
        path.constants.initialise(seen_from)
        if method.is_constructor:
            arguments[0] = arguments[0] or path.heap.allocate(path.layout.record(seen_from.name))
        elif not method.is_static:
            seen_from = path.layout.class_of(path.inputs.object_of(arguments[0]).type)
            method = path.linker.classes.select(seen_from, method) if method.is_virtual else method
            method = path.linker.contracts.behind_bridge(method) or method
        function = path.linker.function(method, seen_from)
        checks = path.abstraction.checks_of(method, seen_from)
        path.checks.is_entering = bool(checks.contract or checks.on_arguments)
        if not path.maker.is_making:
            self.has_own_entry = checks.contract is not None
        is_stub = method.owner in path.classes.stubs
        result = (path.interpreter.call if is_stub else path.interpreter.run)(function, arguments)
        if method.is_constructor:
            arguments[0].is_marked |= path.maker.is_making
            return arguments[0]
        return result

    def may_be_narrower(self, array: Unknown) -> bool:
        """A `T[]` holds the other `T`s too. A private array is the class's own, or was given it."""
        path = self._path
        holder, descriptor = array.origin.holder, path.layout.descriptor(array.type)
        if "[T" in path.operations.signature_of(path.method):
            path.bound("a `T[]` is no array of a narrower type")
            return False
        is_kept = array.origin.is_private and isinstance(holder, ClassFile)
        return not is_kept or (
            isinstance(holder, ClassFile) and path.operations.takes(holder, descriptor)
        )

    def breaks_a_bound(self, obj: SymbolicObject) -> bool:
        """It is an input of a type variable's first bound, and lacks one of the others."""
        path = self._path
        details = path.classes.generics.attributes(path.method.owner).details
        text = f"{path.operations.signature_of(path.method)}{details.signature}"
        for first, other in _TWO_BOUNDS.findall(text) if obj.origin else ():
            has = partial(path.classes.extends, path.layout.class_of(obj.type))
            if has(first) and not has(other):
                path.inputs.consider(obj, wanted := path.layout.record(other))
                if not path.classes.kinds_within(path.layout.record(first), wanted):
                    names = " and ".join(path.linker.classes[e].simple_name for e in (first, other))
                    raise End(Reason.UNCOVERED, f"no class is known that is both {names}")
                return True
        return False
