"""Makes an input of one of the JDK's classes, by its recipe."""

from typing import TYPE_CHECKING

from jmlcheck.engines.symbolic import samples
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.objects import LIBRARY_TIME, Datum, Making, SymbolicObject, Unknown
from jmlcheck.engines.symbolic.recipes import ADDERS, AN_OBJECT, ATOMICS, COMPLETE, Factory, Recipe
from jmlcheck.result.names import class_text, type_text
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import descriptor_of, signature
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path


def make_by_recipe(
    path: "Path", unknown: Unknown, cls: ClassFile, recipe: Recipe, birth: int
) -> SymbolicObject:
    classes, way = path.linker.classes, unknown.origin
    declared = path.classes.instance_type(unknown.declared, path.layout.record(cls.name))
    if (recipe.bound or cls.name not in COMPLETE) and not path.inputs.is_completing:
        path.bound(_bound_of(cls, recipe))
    with path.maker.making(way, birth) as making:
        factory = recipe.factories[path.condition.choose(len(recipe.factories))]
        method = _method_of(path, cls, factory)
        given = _given(path, factory, method, declared, making)
        made = unknown.target = path.histories.produce(making, method, declared, cls, given)
        for name, adder in () if path.inputs.is_completing else ADDERS.items():
            if classes.extends(cls, name):
                _fill(path, making, made, classes.method(adder))
    if made.birth != LIBRARY_TIME:
        made.origin = way
        if way.holder and cls.name not in ATOMICS:
            path.construction.seal([made], way.holder, making.began)
    return made


def _bound_of(cls: ClassFile, recipe: Recipe) -> str:
    """It names the ways that were tried, and so is true whatever other ways there are."""

    def spelled(factory: Factory) -> str:
        parameters = ", ".join(map(type_text, signature(f"({factory.parameters})V")[0]))
        owner = class_text(factory.owner or cls.name)
        name = f"new {owner}" if factory.name == "<init>" else f"{owner}.{factory.name}"
        return f"{name}({parameters})"

    text = f"an input {cls.simple_name} comes from {' or '.join(map(spelled, recipe.factories))}"
    if any(AN_OBJECT in each.parameters and each.name == "<init>" for each in recipe.factories):
        text += " with no null"
    return f"{text}, and {recipe.bound}" if recipe.bound else text


def _method_of(path: "Path", cls: ClassFile, factory: Factory) -> Method:
    owner = path.linker.classes[factory.owner or cls.name]
    homes = [owner] if factory.name == "<init>" else reversed(path.linker.classes.hierarchy(owner))
    for method in (each for home in homes for each in home.methods.values()):
        if method.name == factory.name and method.descriptor.startswith(f"({factory.parameters})"):
            return method
    raise End(Reason.COVERED)  # An exception may lack one of the usual constructors.


def _given(
    path: "Path", factory: Factory, method: Method, declared: JavaType, making: Making
) -> dict[int, Datum]:
    """The arguments that are not just any values of their types, by position."""
    first, origin = int(not method.is_static), path.histories.origin_in(making, declared)
    if factory.owner:
        source = JavaType(descriptor_of(factory.owner), declared.arguments)
        receiver = path.inputs.unknown(source, 0, origin)
        receiver.is_null = False
        return {0: receiver}
    if factory.parameters == "Ljava/lang/Class;":
        return {first: path.constants.of(path.layout.mirror(declared.argument(0).descriptor))}
    if factory.parameters == AN_OBJECT:
        return {first: path.inputs.unknown(declared.argument(0), 0, origin)}
    return {at: path.condition.variable(*each) for at, each in enumerate(factory.ranges, first)}


def _fill(path: "Path", making: Making, collection: SymbolicObject, adder: Method) -> None:
    bound = path.search.bound
    path.bound(
        f"a collection that is passed in can change, and has up to {bound} members, none null"
    )
    for count in range(path.condition.choose(bound + 1)):
        act = path.histories.call(making, adder, collection.declared, {0: collection})
        if not all(path.inputs.is_value(e.type) for e in act.arguments[1:] if e):
            path.bound(samples.MEMBERS)
        if act.throws or path.interpreter.invoke(collection, "size", "()I") == count:
            raise End(Reason.COVERED)  # A smaller input has the same members.
