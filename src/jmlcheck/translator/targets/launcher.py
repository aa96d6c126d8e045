"""Finds a class's main as the `java` command does, and makes the code that calls it."""

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PRIVATE,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT
from jmlcheck.translator.classes.hierarchy import Classes

_WITH_ARGUMENTS = "([Ljava/lang/String;)"
_INSTANCE_MAINS_SINCE = 25


def find_main(classes: Classes, cls: ClassFile, jdk_version: int) -> Method | None:
    main = _inherited(classes, cls, _WITH_ARGUMENTS, PUBLIC)
    if jdk_version < _INSTANCE_MAINS_SINCE:
        return main if main and main.is_static and _is_callable(main) else None
    main = main or _inherited(classes, cls, _WITH_ARGUMENTS, 0)
    if not (main and _is_callable(main)):
        main = _inherited(classes, cls, "()", 0)
    if not (main and _is_callable(main)):
        return None
    constructor = cls.methods.get(("<init>", "()V"))
    can_be_made = constructor and not constructor.access & PRIVATE and not cls.access & ABSTRACT
    return main if main.is_static or can_be_made else None


def entry_point(classes: Classes, cls: ClassFile, main: Method) -> Method:
    """A static method that takes the arguments, or nothing, and launches the class."""
    if main.is_static and main.owner is cls:
        return main
    insns = [insn("initialise", cls)]
    if not main.is_static:
        construct = insn("invoke", "special", Member(cls.name, "<init>", "()V"))
        insns += [insn("new", cls.name), insn("duplicate", 1, 0), construct]
    if main.descriptor.startswith(_WITH_ARGUMENTS):
        insns.append(insn("load", Kind.REF, 0))
    called = Member(main.owner.name, main.name, main.descriptor)
    insns += [
        insn("invoke", "static" if main.is_static else "virtual", called),
        insn("leave", False),
    ]
    made = ClassFile(
        f"{cls.name}$$Launcher$", FINAL | SYNTHETIC, OBJECT, (), cls.source, cls.origin
    )
    return classes.define(made).add_method(
        STATIC | SYNTHETIC, "<launch>", f"{_WITH_ARGUMENTS}V", Code(insns)
    )


def _is_callable(main: Method) -> bool:
    return main.result_type == "V" and not main.access & PRIVATE


def _inherited(classes: Classes, cls: ClassFile, parameters: str, access: int) -> Method | None:
    interfaces = [each for each in reversed(classes.hierarchy(cls)) if each.is_interface]
    found = (
        method
        for above in (*classes.superclasses(cls), *interfaces)
        for method in above.methods.values()
        if method.name == "main" and method.descriptor.startswith(parameters)
        if method.access & access == access
        if above is cls or not (above.is_interface and method.is_static)
    )
    return next(found, None)
