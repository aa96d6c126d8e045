"""Class initialisation, by the rules of JLS 12.4."""

from functools import partial

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Function, Initialiser, Topic
from jmlcheck.bir.ops import InitState, Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.assertions import does_nothing
from jmlcheck.translator.classes.classfile import ABSTRACT, MODEL, STATIC, ClassFile
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.classes.errors import reading
from jmlcheck.translator.classes.sharing import is_shared
from jmlcheck.translator.lowering.protocols import Lookup
from jmlcheck.translator.specs import SYNTHETIC_PREFIX

_CLINIT = "<clinit>", "()V"
_AFTERWARDS = "afterInitialiser", "()V"
"""A patch's method that amends what the real initialiser has made."""
_FAULTS = "jmlcheck/vm/Faults"
_FAILED = Member(_FAULTS, "initialiserFailed", "(Ljava/lang/Throwable;)Ljava/lang/Throwable;")
_UNUSABLE = Member(_FAULTS, "unusable", "(Ljava/lang/Class;)Ljava/lang/Throwable;")
_SHARED = (
    "The classes of AssertJ, Hamcrest and Truth, with Guava's under it, are initialised once for"
    " all schedules, so no race or deadlock in their initialisers is found."
)


class Initialisers:
    """The functions that initialise the classes of one program."""

    def __init__(self, linker: Lookup) -> None:
        self._linker = linker
        self._functions: dict[ClassFile, Function | None] = {}

    def function(self, cls: ClassFile) -> Function | None:
        """None if initialising the class would do nothing."""
        if cls not in self._functions:
            is_needed = (
                self._has_code(cls)
                or self._linker.contracts.has_static_invariants(cls)
                or any(map(self.function, self._initialised_first(cls)))
            )
            made = Function(f"{cls}.<initialise>", partial(self._define, cls))
            self._functions[cls] = made if is_needed else None
        return self._functions[cls]

    def emit(self, out: Builder, cls: ClassFile) -> None:
        if function := self.function(cls):
            out.emit(Op.INITIALISE, operand=Initialiser(self._linker.layout.statics(cls), function))

    def _has_code(self, cls: ClassFile) -> bool:
        if _CLINIT not in cls.methods or cls.is_jdk:
            return _CLINIT in cls.methods
        with reading(cls.origin or cls.name):
            return not does_nothing(cls.methods[_CLINIT])

    def _initialised_first(self, cls: ClassFile) -> list[ClassFile]:
        if cls.is_interface or cls.is_jdk or not cls.super_name:
            return []
        classes = self._linker.classes
        interfaces = (each for name in cls.interfaces for each in classes.hierarchy(classes[name]))
        first = classes[cls.super_name], *filter(_has_instance_code, interfaces)
        return [each for each in first if not each.is_jdk]

    def _define(self, cls: ClassFile) -> Body:
        linker, out = self._linker, Builder()
        group = linker.layout.statics(cls)

        def throw(factory: Member, argument: int) -> None:
            function = linker.function(linker.classes.method(factory))
            out.emit(Op.RAISE, out.compute(Kind.REF, Op.CALL, argument, operand=function))

        found = out.compute(Kind.INT, Op.BEGIN_INIT, operand=group)
        with out.unless(Op.IF_NE, found, out.constant(Kind.INT, InitState.FAILED)):
            throw(_UNUSABLE, out.constant(Kind.REF, linker.layout.mirror(descriptor_of(cls.name))))
        with out.unless(Op.IF_NE, found, out.constant(Kind.INT, InitState.UNINITIALISED)):
            begin = len(out.code)
            if not cls.is_jdk and is_shared(cls, linker.classes):
                text = out.constant(Kind.REF, linker.layout.string(_SHARED))
                out.emit(Op.REMARK, text, operand=Topic.ASSUMPTION)
            for each in self._initialised_first(cls):
                self.emit(out, each)
            if self._has_code(cls):
                out.emit(Op.CALL, operand=linker.function(cls.methods[_CLINIT]))
            if (afterwards := cls.methods.get(_AFTERWARDS)) and afterwards.is_model:
                out.emit(Op.CALL, operand=linker.function(afterwards))
            with out.catching(begin) as thrown:
                out.emit(Op.END_INIT, out.constant(Kind.INT, 0), operand=group)
                throw(_FAILED, thrown)
            linker.contracts.emit_initialised(out, cls)
            out.emit(Op.END_INIT, out.constant(Kind.INT, 1), operand=group)
        out.emit(Op.LEAVE_FUNCTION)
        return out.finish()


def _has_instance_code(interface: ClassFile) -> bool:
    return any(
        not method.access & (ABSTRACT | STATIC)
        and not method.name.startswith(SYNTHETIC_PREFIX)
        and MODEL not in method.annotations
        for method in interface.methods.values()
    )
