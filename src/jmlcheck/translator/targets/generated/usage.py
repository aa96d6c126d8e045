"""What the code behind a method does, as far as its bytecode shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from jmlcheck.base.graphs import reachable
from jmlcheck.translator.classes.bytecode import Insn, methods_named_by
from jmlcheck.translator.classes.classfile import ENUM, FINAL, SYNCHRONIZED, FieldInfo, Method
from jmlcheck.translator.classes.descriptors import THROWABLE, signature
from jmlcheck.translator.classes.errors import MissingClassError, UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated.facts import callees
from jmlcheck.translator.targets.generated.plain_values import A_STRING, LETTERS

_PURE_LIBRARY = re.compile(
    r"""
    java/lang/(String(Builder)?|Integer|Long|Short|Byte|Character|Boolean|Double|Float)\.(?!intern)
    | java/lang/(Strict)?Math\.(?!random) | java/math/ | java/util/(Arrays|Objects)\.
    | java/lang/(System\.arraycopy|Object\.<init>) | jmlcheck/
    """,
    re.VERBOSE,
)
_FIELD_ACCESSES = ("get_field", "put_field", "get_static", "put_static")


class Usage:
    """The answers to questions about the code of the sources that a method can run."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._named_by = cache(self._find_named_by)

    def methods_behind(self, methods: Iterable[Method]) -> list[Method]:
        """These, and all in the sources that they can lead to."""
        return reachable(methods, self._named_by)

    def is_stateless(self, method: Method, clauses: Sequence[Method]) -> bool:
        """Whether it, and its clauses, use only plain arguments and constants."""
        parameters, result = signature(method.descriptor)
        if not all(_is_plain(each.lstrip("[")) for each in (*parameters, result)):
            return False
        return not any(
            each.access & SYNCHRONIZED
            or not (each.code and each.owner.is_of_sources)
            or (each.owner is not method.owner and ("<clinit>", "()V") in each.owner.methods)
            or any(map(self._may_share, each.code.insns))
            for each in self.methods_behind([method, *clauses])
        )

    def uses_static_state(self, methods: Iterable[Method]) -> bool:
        insns = (e for each in self.methods_behind(methods) if each.code for e in each.code.insns)
        accesses = (each for each in insns if each.name in ("get_static", "put_static"))
        fields = filter(None, map(self._field_of, accesses))
        return any(each.owner.is_of_sources and not _is_constant(each) for each in fields)

    def _may_share(self, step: Insn) -> bool:
        if step.name in _FIELD_ACCESSES:
            declared = self._field_of(step)
            return step.name.startswith("put") or not (declared and _is_constant(declared))
        if step.name == "new":  # A library may call it back.
            made = self._classes[step.args[0]] if self._classes.exists(step.args[0]) else None
            return not made or (made.is_of_sources and not self._classes.extends(made, THROWABLE))
        owners = ((each, self._classes.exists(each.owner)) for each in methods_named_by(step))
        return step.name == "lock" or not all(
            exists
            and (
                self._classes[each.owner].is_of_sources
                or _PURE_LIBRARY.match(f"{each.owner}.{each.name}")
                or self._classes.extends(self._classes[each.owner], THROWABLE)
            )
            for each, exists in owners
        )

    def _field_of(self, access: Insn) -> FieldInfo | None:
        try:
            return self._classes.field(access.args[0])
        except (MissingClassError, UnsupportedError):
            return None  # The search reports that, if it comes there.

    def _find_named_by(self, method: Method) -> list[Method]:
        insns = method.code.insns if method.code and method.owner.is_of_sources else ()
        return [e for each in insns for e in self._targets(each) if e.owner.is_of_sources]

    def _targets(self, step: Insn) -> Iterator[Method]:
        try:
            for member in methods_named_by(step):
                yield from callees(self._classes, member)
            # A library may call it back.
            if step.name == "new" and (made := self._classes[step.args[0]]).is_of_sources:
                is_local = made.name.rpartition("$")[2][:1].isdigit()
                yield from (e for e in made.methods.values() if e.is_virtual and is_local)
        except (MissingClassError, UnsupportedError):
            return


def _is_plain(descriptor: str) -> bool:
    return descriptor in LETTERS or descriptor in ("V", A_STRING)


def _is_constant(declared: FieldInfo) -> bool:
    return bool(declared.access & FINAL) and (
        _is_plain(declared.descriptor) or bool(declared.access & ENUM)
    )
