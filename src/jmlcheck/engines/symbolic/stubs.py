"""Makes up a class that stands for any implementation of an interface or an abstract class."""

from collections.abc import Callable, Iterator

from jmlcheck.translator.classes.bytecode import Code, Insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import OBJECT
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.linker import Linker


def define_stub(linker: Linker, cls: ClassFile, body: Callable[[Method], list[Insn]]) -> ClassFile:
    """Its methods inherit their contracts, and a path on which one breaks its own is not taken."""
    parent, interfaces = (OBJECT, (cls.name,)) if cls.is_interface else (cls.name, ())
    name = f"{cls.name}$$Some{cls.simple_name}$"
    stub = ClassFile(name, FINAL | SYNTHETIC, parent, interfaces, cls.source)
    linker.contracts.stubs.add(linker.classes.define(stub))
    for method in abstract_methods(linker.classes, cls):
        stub.add_method(PUBLIC, method.name, method.descriptor, Code(body(method)))
    return stub


def abstract_methods(classes: Classes, cls: ClassFile) -> Iterator[Method]:
    nearest_first = [*classes.superclasses(cls), *reversed(classes.hierarchy(cls))]
    nearest_first.sort(key=lambda each: each.is_interface)
    for key in dict.fromkeys(key for each in nearest_first for key in each.methods):
        method = next(each.methods[key] for each in nearest_first if key in each.methods)
        if method.access & ABSTRACT:
            yield method
