"""The native methods of `jdk.internal.misc.Slots`: where a field lies, and who may reach it."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Function, HostFunction, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind, Type
from jmlcheck.bir.values import Constant, Value
from jmlcheck.translator.jvm.classfile import (
    PRIVATE,
    PROTECTED,
    PUBLIC,
    STATIC,
    ClassFile,
    FieldInfo,
)
from jmlcheck.translator.jvm.descriptors import is_reference, package_of
from jmlcheck.translator.jvm.errors import MissingClassError
from jmlcheck.translator.jvm.values import text_of

if TYPE_CHECKING:
    from jmlcheck.translator.jvm.linker import Linker

SLOTS = "jdk/internal/misc/Slots"


def letter_of(descriptor: str) -> str:
    return "L" if is_reference(descriptor) else descriptor


class Slots:
    def __init__(self, linker: "Linker") -> None:
        self._linker = linker
        self._layout = linker.layout
        answers: dict[str, Callable[..., int | Constant]] = {
            "slotOf": self._slot_of,
            "modifiersOf": lambda owner, name: self._field(owner, name).access,
            "typeOf": lambda owner, name: self._layout.mirror(self._field(owner, name).descriptor),
            "isAccessible": self._is_accessible,
            "staticsOf": lambda owner: self._layout.statics(self._class(owner)),
            "letterOf": lambda type_: ord(letter_of(self._layout.descriptor(type_))),
            "handlesAreLazy": self._handles_are_lazy,
        }
        self.host_functions = {
            name: HostFunction(name, partial(_apply, answer)) for name, answer in answers.items()
        }

    @cached_property
    def initialise(self) -> Selector:
        """On a class's mirror, initialises the class."""

        def define(cls: ClassFile) -> Body:
            out = Builder()
            out.parameter(Kind.REF, "")
            if not cls.is_jdk:  # nobody can tell when the JDK's are initialised
                self._linker.initialisers.emit(out, cls)
            out.emit(Op.LEAVE_FUNCTION)
            return out.finish()

        def select(type_: Type) -> Function:
            cls = self._layout.class_of(type_)
            return Function(f"{cls}.<ensure initialised>", partial(define, cls))

        return Selector("initialise", select)

    def _class(self, mirror: Constant) -> ClassFile:
        return self._linker.classes[self._layout.descriptor(mirror)[1:-1]]

    def _field(self, owner: Constant, name: Value) -> FieldInfo:
        return self._class(owner).fields[str(text_of(name))]

    def _slot_of(self, owner: Constant, name: Value) -> int:
        is_class = self._layout.descriptor(owner)[0] == "L"
        if not is_class or text_of(name) not in self._class(owner).fields:
            return -1
        declared = self._field(owner, name)
        if declared.access & STATIC:
            return self._layout.static(declared).field.slot
        return self._layout.field(declared).slot

    def _is_accessible(self, owner: Constant, name: Value, caller: Constant) -> int:
        access, declarer, user = self._field(owner, name).access, *map(self._class, (owner, caller))
        if access & PRIVATE:
            return int(_outermost(declarer) == _outermost(user))
        if package_of(declarer.name) == package_of(user.name):
            return 1
        if access & PROTECTED:
            return int(self._linker.classes.extends(user, declarer.name))
        return int(bool(access & PUBLIC and declarer.access & PUBLIC))

    def _handles_are_lazy(self) -> int:
        try:
            self._linker.classes["java/lang/invoke/LazyInitializingVarHandle"]
        except MissingClassError:
            return 0
        return 1


def _outermost(cls: ClassFile) -> str:
    return cls.name.partition("$")[0]


def _apply(answer: Callable[..., int | Constant], values: Sequence[Value]) -> int | Constant:
    return answer(*values)
