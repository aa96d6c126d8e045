"""The ways to get the object under test that are no calls with pools of arguments."""

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.classfile import ENUM, FINAL, STATIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated.code import Argument, DryRun, Recipe
from jmlcheck.translator.targets.generated.facts import parameter_names
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.pools import Pools
from jmlcheck.translator.targets.generated.settings import Settings, parameter_key


def recipes(
    linker: Linker, cls: ClassFile, pools: Pools, settings: Settings, dry_run: DryRun | None
) -> list[Recipe]:
    """One or two for a library's class, unless the user's settings say how to build it."""
    is_of_library = cls.is_jdk or cls.origin
    if not (is_of_library and dry_run and linker.options.picks_constructions) or cls.access & ENUM:
        return []
    generics = Generics(linker.classes)
    if settings.factories(descriptor_of(cls.name)) or any(
        _has_settings(each, generics, settings) for each in pools.instances.makers(cls)
    ):
        return []
    # Imported here, since a class of the sources needs none of it.
    from jmlcheck.translator.targets.generated.building.choosing import Chooser

    return Chooser(linker, cls, generics, dry_run).constructions()


def _has_settings(maker: Method, generics: Generics, settings: Settings) -> bool:
    if not (settings.options.pools or settings.options.factories):
        return False
    *types, _ = generics.types_of(maker, JavaType(descriptor_of(maker.owner.name)))
    return any(
        settings.values(type_.descriptor, parameter_key(maker, name)) is not None
        or settings.factories(type_.descriptor)
        for type_, name in zip(types, parameter_names(maker), strict=True)
    )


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
