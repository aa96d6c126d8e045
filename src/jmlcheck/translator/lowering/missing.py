"""A library's use of a class that the class path lacks.

Libraries look for optional classes by using them, and catch the JVM's error. Where nothing would
catch it, a jar has more likely been forgotten, and the check ends with an error that says so.
"""

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.errors import MissingClassError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.protocols import Emitter

_ERROR = Member(
    "jmlcheck/vm/MissingClasses",
    "error",
    "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Throwable;",
)
_CATCHING = {
    f"java/lang/{name}" for name in ("NoClassDefFoundError", "LinkageError", "Error", "Throwable")
}


def throw(lowering: Emitter, error: MissingClassError) -> None:
    linker, out = lowering.linker, lowering.out
    texts = error.name, str(error.needed_by(lowering.method.owner.origin))
    arguments = [lowering.constant(Kind.REF, linker.layout.string(each)) for each in texts]
    maker = linker.function(linker.classes.method(_ERROR))
    out.emit(Op.RAISE, out.compute(Kind.REF, Op.CALL, *arguments, operand=maker))


class Handlers:
    """The implementation of `jmlcheck.vm.Handlers`."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes

    def catches_missing_class(self, class_name: str, method_name: str) -> bool:
        name = class_name.replace(".", "/")
        if self._classes.is_of_jdk(name) or not self._classes.exists(name):
            return False
        return any(
            catch.class_name in _CATCHING
            for method in self._classes[name].methods.values()
            if method.name == method_name and method.code and not method.is_model
            for catch in method.code.catches
        )
