"""Writes the expressions that build an object, each as Java and as bytecode."""

from collections.abc import Sequence

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import package_of, short_name, signature
from jmlcheck.translator.targets.generated.code import DUPLICATE, Recipe
from jmlcheck.translator.targets.generated.generics import Generics
from jmlcheck.translator.targets.generated.instances import invocation
from jmlcheck.translator.targets.new_expressions import IMPORTED


class Writer:
    """The writer of recipes. It spells names so that `--new` would take them for this class."""

    def __init__(self, target: ClassFile, generics: Generics) -> None:
        self._known = {package_of(target.name), "java/lang", *IMPORTED}
        self._generics = generics

    def name(self, descriptor: str) -> str:
        if descriptor[0] == "[":
            return f"{self.name(descriptor[1:])}[]"
        is_short = descriptor[0] != "L" or package_of(descriptor[1:-1]) in self._known
        text = short_name(descriptor) if is_short else descriptor[1:-1]
        return text.replace("/", ".").replace("$", ".")

    def constant(self, field: FieldInfo) -> Recipe:
        read = insn("get_static", Member(field.owner.name, field.name, field.descriptor))
        return Recipe(f"{self.name(f'L{field.owner.name};')}.{field.name}", [read])

    def call(
        self, method: Method, arguments: Sequence[Recipe] = (), receiver: Recipe | None = None
    ) -> Recipe:
        owner, start = self.name(f"L{method.owner.name};"), []
        if method.is_constructor:
            declared = self._generics.attributes(method.owner).details.signature or ""
            head = f"new {owner}{'<>' if declared.startswith('<') else ''}"
            start = [insn("new", method.owner.name), DUPLICATE]
        else:
            head = f"{receiver.text if receiver else owner}.{method.name}"
        parts = [*filter(None, [receiver]), *arguments]
        code = (each for part in parts for each in part.code)
        return Recipe(
            f"{head}({', '.join(each.text for each in arguments)})",
            [*start, *code, insn("invoke", invocation(method), method.member)],
            frozenset(signature(method.descriptor)[0]).union(*(each.given for each in parts)),
        )
