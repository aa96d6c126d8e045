"""The methods that are mutated, each as bytecode and as source."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from jmlcheck.base.diagnostics import Place
from jmlcheck.translator.classes.bytecode import Code
from jmlcheck.translator.classes.classfile import SYNTHETIC, Method
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.contracts.probes import has_own_lines
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.weave.declarations import ClassDeclaration, MethodDeclaration
from jmlcheck.translator.weave.editing import EditableSource


@dataclass(frozen=True, eq=False)
class Subject:
    """A method to be mutated, both as bytecode and as source."""

    linker: Linker
    method: Method
    source: EditableSource
    declarer: ClassDeclaration
    declaration: MethodDeclaration

    @property
    def code(self) -> Code:
        assert self.method.code
        return self.method.code

    @property
    def name(self) -> str:
        return str(self.method).replace("<init>", self.declaration.name.text)

    def place(self, offset: int) -> Place:
        return Place(self.source.path, self.source.line(offset))


def subjects_of(sources: JavaSources) -> list[Subject]:
    """Those with a specification case, their own or inherited, and those that are `atomic`."""
    editable = cache(lambda path: EditableSource(sources.files[path]))
    linker, found = sources.linker, []
    for cls in (each for each in linker.classes.of_user if each.source in sources.files):
        for method in cls.methods.values():
            specs = linker.contracts.specs_binding(method, cls)
            is_specified = any(spec.cases or spec.atomic for _, spec in specs)
            if is_specified and has_own_lines(method) and not method.access & SYNTHETIC:
                source = editable(cls.source)
                declared = next(_declarations(method, source), None)
                found += [Subject(linker, method, source, *declared)] if declared else []
    return sorted(found, key=lambda each: (each.source.path, each.declaration.head.start))


def _declarations(
    method: Method, source: EditableSource
) -> Iterator[tuple[ClassDeclaration, MethodDeclaration]]:
    """A constructor's code begins with the lines of field initialisers, so its last line counts."""
    assert method.code
    line, count = method.code.lines[max(method.code.lines)], len(signature(method.descriptor)[0])
    for cls, each in reversed([*source.methods()]):
        is_named = (
            each.result_type is None if method.is_constructor else each.name.text == method.name
        )
        fits = method.is_constructor or len(each.parameters or ()) == count
        if (
            is_named
            and fits
            and source.line(each.head.start) <= line <= source.line(each.body.end_byte - 1)
        ):
            yield cls, each
