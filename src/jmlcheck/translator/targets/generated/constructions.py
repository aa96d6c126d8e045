"""The ways to get the object under test that are no calls with pools of arguments."""

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Catch, Code, insn, methods_named_by
from jmlcheck.translator.classes.classfile import ENUM, FINAL, STATIC, SYNTHETIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import (
    OBJECT,
    STRING,
    THROWABLE,
    descriptor_of,
    signature,
)
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.invokers import NULL
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    RETURN,
    Argument,
    DryRun,
    Recipe,
    static,
    string,
)
from jmlcheck.translator.targets.generated.facts import parameter_names
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.plain_values import A_STRING
from jmlcheck.translator.targets.generated.pools import Pools
from jmlcheck.translator.targets.generated.settings import Settings, parameter_key


def recipes(
    linker: Linker, cls: ClassFile, pools: Pools, settings: Settings, dry_run: DryRun | None
) -> list[Recipe]:
    """The user's expression; or one or two for a library's class, if no setting has a say."""
    if settings.options.new is not None:
        return [_of_expression(linker, cls, settings.options.new)]
    if (
        cls.is_of_sources
        or cls.access & ENUM
        or not (dry_run and linker.options.picks_constructions)
    ):
        return []
    generics = Generics(linker.classes)
    if settings.factories(descriptor_of(cls.name)) or any(
        _has_settings(each, generics, settings) for each in pools.instances.makers(cls)
    ):
        return []
    # Imported here, since a class of the sources needs none of it.
    from jmlcheck.translator.targets.generated.building.choosing import Chooser

    return Chooser(linker, cls, generics, dry_run).constructions()


def _of_expression(linker: Linker, cls: ClassFile, text: str) -> Recipe:
    # Imported here, since most runs have none.
    from jmlcheck.translator.targets.new_expressions import in_one_line, maker_of

    maker, shown = maker_of(cls), in_one_line(text)
    codes = (each.code for each in linker.classes[maker.owner].methods.values())
    insns = (each for code in codes if code for each in code.insns)
    called = (member for each in insns for member in methods_named_by(each))
    given = frozenset(each for member in called for each in signature(member.descriptor)[0])
    # `Scenario.built` would keep the exception to itself.
    handler = [
        static(STRING, "valueOf", f"({AN_OBJECT}){A_STRING}"),
        insn("store", Kind.REF, 0),
        string(f"`{shown}` builds no {cls.simple_name}: it throws "),
        insn("load", Kind.REF, 0),
        insn("invoke", "virtual", Member(STRING, "concat", f"({A_STRING}){A_STRING}")),
        static("jmlcheck/vm/Vm", "unsupported", f"({A_STRING})V"),
    ]
    code = Code([static(*maker), RETURN, *handler, NULL, RETURN], [Catch(0, 1, 2, THROWABLE)])
    owner = linker.classes.define(ClassFile("jmlcheck/harness/New$", FINAL | SYNTHETIC, OBJECT))
    guarded = owner.add_method(STATIC, "<new>", maker.descriptor, code)
    return Recipe(shown, [static(*guarded.member)], given)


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
