"""A library's use of a class that the class path lacks.

Libraries look for optional classes by using them, and catch the JVM's error. Where nothing would
catch it, a jar has more likely been forgotten, and the check ends with an error that says so.
"""

import os

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code
from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import THROWABLE
from jmlcheck.translator.classes.errors import MissingClassError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.protocols import Emitter

_ERROR = Member(
    "jmlcheck/vm/MissingClasses",
    "error",
    "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Throwable;",
)
_MEANT = {"java/lang/NoClassDefFoundError", "java/lang/LinkageError"}
_SWEEPING = {"java/lang/Error", THROWABLE}


def throw(lowering: Emitter, error: MissingClassError) -> None:
    linker, out = lowering.linker, lowering.out
    user = lowering.method.owner
    texts = error.name, user.name, str(error.needed_by(user.origin))
    arguments = [lowering.constant(Kind.REF, linker.layout.string(each)) for each in texts]
    maker = linker.function(linker.classes.method(_ERROR))
    out.emit(Op.RAISE, out.compute(Kind.REF, Op.CALL, *arguments, operand=maker))


class Handlers:
    """The implementation of `jmlcheck.vm.Handlers`."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes

    def catches_missing_class(self, class_name: str, method_name: str, user: str) -> bool:
        """A handler for everything counts only in the library of `user`, which needs the class."""
        name = class_name.replace(".", "/")
        if self._classes.is_of_jdk(name) or not self._classes.exists(name):
            return False
        cls = self._classes[name]
        is_own = _library_of(cls) == _library_of(self._classes[user])
        return any(
            catch.class_name in _MEANT
            or (catch.class_name in _SWEEPING and is_own and not _closes_resources(method.code))
            for method in cls.methods.values()
            if method.name == method_name and method.code and not method.is_model
            for catch in method.code.catches
        )


def _library_of(cls: ClassFile) -> str | None:
    """Its origin without its own name: a jar or a folder."""
    return cls.origin and cls.origin.replace(os.sep, "/").rpartition(cls.name)[0]


def _closes_resources(code: Code) -> bool:
    """Such a `try` catches everything, only to throw it again."""
    called = (args[1].name for name, args in code.insns if name == "invoke")
    return not {"addSuppressed", "$closeResource"}.isdisjoint(called)
