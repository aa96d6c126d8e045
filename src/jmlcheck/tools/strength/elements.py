"""Finds the element type of a field's collection, so that guessed clauses about it compile."""

import re

from jmlcheck.translator.classes.classfile import FieldInfo
from jmlcheck.translator.targets.generated.generics import ANYTHING, Generics

_INNERMOST_ARGUMENTS = re.compile(r"<[^<>]*>")
_ARGUMENT = re.compile(r"\[*(?:[LT][^;]*;|[A-Z*])")


def element_type(generics: Generics, field: FieldInfo) -> str:
    """The descriptor of its last type argument, which for a map is that of the values."""
    details = generics.attributes(field.owner).members.get((field.name, field.descriptor))
    arguments = ((details and details.signature) or "").partition("<")[2].removesuffix(">;")
    count = 1
    while count:
        arguments, count = _INNERMOST_ARGUMENTS.subn("", arguments)
    last = "".join(_ARGUMENT.findall(arguments)[-1:])
    is_class = last.startswith("L") and field.descriptor.startswith("Ljava/")
    return last.replace(".", "$") if is_class else ANYTHING.descriptor
