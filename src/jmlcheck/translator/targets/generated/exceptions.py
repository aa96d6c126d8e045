"""Which exceptions may be the result of a generated harness's call."""

from enum import IntEnum

from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.facts import has_jml
from jmlcheck.translator.targets.generated.generics import Generics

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
        self._generics = generics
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

    def _types_tested(self, clause_method: str) -> list[str]:
        """The exceptions that a `signals` or `signals_only` clause names."""
        code = self._contracts.clause_method(clause_method).code
        tested = [args[0] for name, args in (code.insns if code else ()) if name == "instance_of"]
        return tested[1:] if "signals_only" in clause_method else tested[:1]
