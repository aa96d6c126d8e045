"""The ways to get the object under test that are no calls with pools of arguments."""

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.classfile import ENUM, FINAL, STATIC, ClassFile
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.targets.generated.code import Argument
from jmlcheck.translator.targets.generated.generics import JavaType
from jmlcheck.translator.targets.generated.pools import Pools
from jmlcheck.translator.targets.generated.settings import Settings


def constructions(cls: ClassFile, pools: Pools, settings: Settings) -> list[Argument]:
    """If there are any, the harness tries no constructor or factory with its pools."""
    if cls.access & ENUM and not settings.factories(descriptor_of(cls.name)):
        constants = pools.fresh(JavaType(descriptor_of(cls.name)))
        return [Argument(cls.simple_name, each.code) for each in constants]
    if pools.instances.makers(cls):
        return []
    return singletons(cls)


def singletons(cls: ClassFile) -> list[Argument]:
    return [
        Argument(cls.simple_name, [insn("get_static", Member(cls.name, e.name, e.descriptor))])
        for e in cls.fields.values()
        if e.access & STATIC and e.access & FINAL and e.descriptor == descriptor_of(cls.name)
    ]
