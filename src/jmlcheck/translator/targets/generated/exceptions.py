"""Which exceptions may be the result of a generated harness's call."""

import re
from collections.abc import Iterable
from enum import IntEnum

from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.specs import Behavior
from jmlcheck.translator.targets.generated.facts import has_jml
from jmlcheck.translator.targets.generated.generics import Generics

_NEVER = re.compile(r"\)\s*false\W*$")
_UNCHECKED = ("java/lang/RuntimeException", "java/lang/Error")


class Standing(IntEnum):
    """How an exception that ends a call is judged. Catalog.java has the same numbers."""

    DECLARED = 0
    EXCUSABLE = 1
    """It is a result if a serial order raises it too."""
    VIOLATION = 2


class Exceptions:
    """The judge of the exceptions that the methods of one class throw."""

    def __init__(self, linker: Linker, cls: ClassFile, generics: Generics) -> None:
        self._contracts = linker.contracts
        self._classes = linker.classes
        self._class, self._generics = cls, generics
        self._has_jml = has_jml(linker.contracts, linker.classes, cls)

    def named(self, method: Method, seen_from: ClassFile) -> list[str]:
        """By its `throws`, and by its contract."""
        specs = self._contracts.specs_binding(method, seen_from)
        clauses = (each for _, spec in specs for case in spec.cases for each in case.signals)
        tested = (name for each in clauses for name in self._types_tested(each.method))
        return [*self._generics.throws(method), *tested]

    def standing(
        self, method: Method, seen_from: ClassFile, thrown: ClassFile, *, is_deliberate: bool
    ) -> Standing:
        declared = self._generics.throws(method)
        is_checked = not any(self._classes.extends(thrown, name) for name in _UNCHECKED)
        if thrown.name in self.named(method, seen_from) or (
            is_checked and any(self._classes.extends(thrown, each) for each in declared)
        ):
            return Standing.DECLARED
        # The author of an AssertionError says that it cannot happen.
        is_bug = self._classes.extends(thrown, "java/lang/AssertionError")
        may_be_meant = not is_bug and (is_deliberate or not self._has_jml)
        return Standing.EXCUSABLE if may_be_meant else Standing.VIOLATION

    def may_pass(self, thrown: str, methods: Iterable[Method]) -> bool:
        """Whether no contract of these methods rules the exception out."""
        cls = self._classes[thrown]
        bound = (
            e for each in methods for e in self._contracts.specs_binding(each, self._seen(each))
        )
        for case in (each for _, spec in bound for each in spec.cases):
            if case.behavior is Behavior.NORMAL:
                return False
            for clause in case.signals:
                is_named = any(
                    self._classes.extends(cls, e) for e in self._types_tested(clause.method)
                )
                is_list = "signals_only" in clause.method
                if not is_named if is_list else is_named and _NEVER.search(clause.text):
                    return False
        return True

    def _seen(self, method: Method) -> ClassFile:
        return self._class if method.owner in self._classes.hierarchy(self._class) else method.owner

    def _types_tested(self, clause_method: str) -> list[str]:
        """The exceptions that a `signals` or `signals_only` clause names."""
        code = self._contracts.clause_method(clause_method).code
        tested = [args[0] for name, args in (code.insns if code else ()) if name == "instance_of"]
        return tested[1:] if "signals_only" in clause_method else tested[:1]
