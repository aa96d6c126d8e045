"""The values that a generated harness passes for each type."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Scalar
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import ABSTRACT, ENUM, STATIC, ClassFile
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import BOXES, descriptor_of, short_name
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.invokers import NULL, array_of
from jmlcheck.translator.targets.generated import plain_values
from jmlcheck.translator.targets.generated.code import (
    AN_OBJECT,
    DUPLICATE,
    FROM_CLIENT,
    TARGET,
    Argument,
    class_literal,
    made_with,
    static,
)
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.instances import Instances, NoPoolError
from jmlcheck.translator.targets.generated.plain_values import (
    A_STRING,
    AN_INTEGER,
    LETTERS,
    Constants,
)
from jmlcheck.translator.targets.generated.settings import Settings
from jmlcheck.translator.targets.generated.stubs import FUTURES, Stubs

_COLLECTIONS = [
    f"java/util/{name}"
    for name in (
        *("ArrayList", "LinkedHashSet", "ArrayDeque", "TreeSet", "LinkedList"),
        *("concurrent/LinkedBlockingQueue", "concurrent/LinkedBlockingDeque"),
    )
]
_BITS: dict[str, Sequence[Scalar]] = {"Z": (False, True), "C": ("\0", "\1")}
_MAPS = [
    f"java/util/{name}"
    for name in (
        *("LinkedHashMap", "TreeMap"),
        *("concurrent/ConcurrentHashMap", "concurrent/ConcurrentSkipListMap"),
    )
]
_FUTURE = "java/util/concurrent/CompletableFuture"
_SAMPLES = "jmlcheck/harness/Samples"
_FROM_A_LIST = {"java/util/Iterator": "iterator", "java/util/stream/Stream": "stream"}
_FROM_LONG = {
    "java/math/BigInteger": ("valueOf", (1, 2, 0, -1)),
    "java/math/BigDecimal": ("valueOf", (1, 2, 0, -1)),
    "java/time/Duration": ("ofMillis", (1, 0)),
    "java/time/Instant": ("ofEpochMilli", (1, 0)),
}
_READY_MADE = {
    "java/time/Clock": "systemUTC",
    "java/util/Comparator": "naturalOrder",
}
_TYPE_OF_VALUE = {
    bool: descriptor_of(BOXES["Z"]),
    int: AN_INTEGER,
    float: descriptor_of(BOXES["D"]),
    str: A_STRING,
}


class Pools:
    """The pools of one harness. A pool is the list of arguments that are tried for a type."""

    def __init__(
        self,
        linker: Linker,
        target: ClassFile,
        settings: Settings,
        generics: Generics,
        *,
        is_extended: bool = False,
    ) -> None:
        self._classes = linker.classes
        self._target = target
        self._settings = settings
        self.instances = Instances(linker, settings, generics, self.fresh)
        calls_back = bool(settings.options.reentrant_callbacks)
        self._stubs = Stubs(
            linker, generics, self.fresh, is_extended=is_extended, calls_back=calls_back
        )

    def of(
        self,
        type_: JavaType,
        constants: Constants,
        parameter: str,
        *,
        has_target: bool,
        stubs_classes: bool = True,
    ) -> list[Argument]:
        """For a call by the harness, without null. Raises NoPoolError.

        With `stubs_classes`, an abstract class that nothing makes gets stubs.
        """
        if (values := self._settings.values(type_.descriptor, parameter)) is not None:
            return [self._configured(type_.descriptor, value) for value in values]
        if (plain := self._plain(type_, constants, is_shared=True)) is not None:
            return plain
        cls = self._classes[type_.descriptor[1:-1]]
        if has_target and cls in self._classes.hierarchy(self._target) and not cls.is_jdk:
            other = self.instances.shared(JavaType(descriptor_of(self._target.name)), count=1)
            return [Argument("this", [TARGET, insn("cast", cls.name)]), *other]
        return self._objects(type_, cls, is_shared=True, stubs_classes=stubs_classes)

    def fresh(self, type_: JavaType) -> list[Argument]:
        """Values that need no shared object, for building one and for what stubs return."""
        if (values := self._settings.values(type_.descriptor)) is not None:
            return [self._configured(type_.descriptor, value) for value in values]
        plain = self._plain(type_, Constants(), is_shared=False)
        return (
            plain
            if plain is not None
            else self._objects(type_, self._classes[type_.descriptor[1:-1]], is_shared=False)
        )

    def _objects(
        self, type_: JavaType, cls: ClassFile, *, is_shared: bool, stubs_classes: bool = True
    ) -> list[Argument]:
        made = []
        if not self._settings.factories(type_.descriptor):
            made = self._samples("Shared", type_.descriptor)
            made = made or (self._stubs.of(type_) if cls.is_interface else [])
        try:
            if not made:
                instances = self.instances
                return instances.shared(type_, count=2) if is_shared else [instances.fresh(type_)]
        except NoPoolError:
            if not (stubs_classes and cls.access & ABSTRACT):
                raise
            made = self._stubs.of(type_)
        return self.instances.sharing(type_, made) if is_shared else made

    def _samples(self, group: str, descriptor: str) -> list[Argument]:
        return [
            Argument(each.name, [insn("invoke", "static", each.member)])
            for each in self._classes[f"{_SAMPLES}${group}"].methods.values()
            if each.result_type == descriptor
        ]

    def _futures(self, element: JavaType, is_shared: bool) -> list[Argument]:
        value, result = self._two(element, is_shared)[0], descriptor_of(_FUTURE)
        completed = static(_FUTURE, "completedFuture", f"({AN_OBJECT}){result}")
        failed = static(_FUTURE, "failedFuture", f"(Ljava/lang/Throwable;){result}")
        failure = [*made_with("java/lang/RuntimeException"), FROM_CLIENT]
        return [
            Argument(f"a future of {value.text}", [*value.code, completed]),
            Argument("a failed future", [*failure, failed]),
            Argument("a pending future", made_with(_FUTURE)),
        ]

    def _class_objects(self, element: JavaType) -> list[Argument]:
        """Only the class of a type variable's values, since `Class<T>` and `T` must agree."""
        fitting = [each for each in (AN_INTEGER, A_STRING) if self._takes(element.descriptor, each)]
        return [
            Argument(f"{short_name(each)}.class", [class_literal(each)])
            for each in fitting[:1] or [element.descriptor]
        ]

    def _configured(self, descriptor: str, value: Scalar) -> Argument:
        own = _TYPE_OF_VALUE[type(value)]
        found = plain_values.argument(own if self._takes(descriptor, own) else descriptor, value)
        if not found and descriptor[0] == "L":
            constants = self._enum_constants(self._classes[descriptor[1:-1]])
            found = next((each for each in constants if each.text == value), None)
        if not found:
            raise InputError.saying(
                f"{self._settings.hint('pools')} gives {value!r} for a {short_name(descriptor)}"
            )
        return found

    def _takes(self, descriptor: str, own: str) -> bool:
        return self._classes.is_assignable(own, descriptor)

    def _plain(
        self, type_: JavaType, constants: Constants, *, is_shared: bool
    ) -> list[Argument] | None:
        """The types whose values are made for each call, since two threads should not share one."""
        descriptor = type_.descriptor
        if self._settings.factories(descriptor):
            return None
        values = plain_values.defaults(descriptor, constants)
        if values is None and self._takes(descriptor, AN_INTEGER):
            descriptor, values = AN_INTEGER, (1, 2)
        elif values is None and self._takes(descriptor, A_STRING):
            descriptor, values = A_STRING, plain_values.defaults(A_STRING, constants)
        if values is not None:
            return list(filter(None, (plain_values.argument(descriptor, each) for each in values)))
        if descriptor[0] == "[":
            return list(self._arrays(type_, is_shared))
        cls = self._classes[descriptor[1:-1]]
        if cls.access & ENUM:
            return self._enum_constants(cls)
        return self._of_library(type_, cls, is_shared) if cls.is_jdk else None

    def _two(self, type_: JavaType, is_shared: bool) -> list[Argument]:
        return (
            self.of(type_, Constants(), "", has_target=False) if is_shared else self.fresh(type_)
        )[:2]

    def _arrays(self, type_: JavaType, is_shared: bool) -> Iterator[Argument]:
        element = replace(type_, descriptor=type_.descriptor[1:])
        bits = _BITS.get(LETTERS.get(element.descriptor, ""), (0, 1))
        if element.descriptor in LETTERS:
            elements = list(
                filter(None, (plain_values.argument(element.descriptor, each) for each in bits))
            )
        else:
            elements = self._two(element, is_shared)
        for length in (1, 0, 2, 3):
            for chosen in product(elements, repeat=length):
                text = f"{{{', '.join(each.text for each in chosen)}}}"
                yield Argument(
                    text, array_of(type_.descriptor, [list(each.code) for each in chosen])
                )

    def _enum_constants(self, cls: ClassFile) -> list[Argument]:
        names = [
            each.name for each in cls.fields.values() if each.access & ENUM and each.access & STATIC
        ]
        if cls.name == "java/util/concurrent/TimeUnit":  # A time-out may come at any moment anyway.
            names.sort(key=lambda name: name != "MILLISECONDS")
            names = names if self._settings.values(descriptor_of(cls.name)) else names[:1]
        return [
            Argument(name, [insn("get_static", Member(cls.name, name, descriptor_of(cls.name)))])
            for name in names
        ]

    def _of_library(
        self, type_: JavaType, cls: ClassFile, is_shared: bool
    ) -> list[Argument] | None:
        name, descriptor = cls.name, type_.descriptor
        if samples := self._samples("Values", descriptor):
            return samples
        if name == "java/lang/Void":
            return [Argument("null", [NULL])]
        if descriptor in FUTURES:
            return self._futures(type_.argument(0), is_shared)
        if name == "java/util/Map$Entry":
            key, value = (self._two(type_.argument(index), is_shared)[0] for index in (0, 1))
            pair = "java/util/AbstractMap$SimpleEntry"
            code = made_with(pair, f"({AN_OBJECT * 2})V", *key.code, *value.code)
            return [Argument(f"{key.text}={value.text}", code)]
        if name == "java/lang/Class":
            return self._class_objects(type_.argument(0))
        if name in _FROM_A_LIST:
            view = Member("java/util/Collection", _FROM_A_LIST[name], f"(){descriptor}")
            rows = [(each,) for each in self._two(type_.argument(0), is_shared)]
            return [
                Argument(
                    f"{each.text}.{view.name}()", [*each.code, insn("invoke", "virtual", view)]
                )
                for each in _of_each_size(_COLLECTIONS[0], rows)
            ]
        if name in _FROM_LONG:
            maker, values = _FROM_LONG[name]
            call = static(name, maker, f"(J){descriptor}")
            return [
                Argument(
                    f"{cls.simple_name}.{maker}({n})", [insn("literal", Literal("J", n)), call]
                )
                for n in values
            ]
        is_ordered = (
            name != "java/util/Comparator"
            or self._takes("Ljava/lang/Comparable;", type_.argument(0).descriptor)
            or type_.argument(0).descriptor == AN_OBJECT
        )
        if name in _READY_MADE and is_ordered:
            return [
                Argument(
                    f"{cls.simple_name}.{_READY_MADE[name]}()",
                    [static(name, _READY_MADE[name], f"(){descriptor}")],
                )
            ]
        if name == "java/util/Optional":
            first, *_ = self._two(type_.argument(0), is_shared)
            present = [*first.code, static(name, "of", f"({AN_OBJECT}){descriptor}")]
            return [
                Argument(f"Optional[{first.text}]", present),
                Argument("Optional.empty", [static(name, "empty", f"(){descriptor}")]),
            ]
        if made := collection_for(self._classes, name):
            parts = [
                self._two(type_.argument(index), is_shared) for index in range(1 + (made in _MAPS))
            ]
            return _of_each_size(made, list(zip(*parts, strict=False)))
        return None


def collection_for(classes: Classes, name: str) -> str | None:
    """The JDK's plainest collection or map of that type."""
    if not name.startswith(("java/util/", "java/lang/Iterable")):
        return None
    return next((e for e in (*_COLLECTIONS, *_MAPS) if classes.extends(classes[e], name)), None)


def _of_each_size(class_name: str, rows: Sequence[Sequence[Argument]]) -> list[Argument]:
    return [filled(class_name, rows[:size]) for size in (1, 0, 2) if size <= len(rows)]


def filled(class_name: str, rows: Sequence[Sequence[Argument]]) -> Argument:
    is_map = class_name in _MAPS
    adder = Member(
        class_name,
        *(("put", f"({AN_OBJECT * 2}){AN_OBJECT}") if is_map else ("add", f"({AN_OBJECT})Z")),
    )
    code: list[Insn] = made_with(class_name)
    for row in rows:
        code += [
            DUPLICATE,
            *(each for part in row for each in part.code),
            insn("invoke", "virtual", adder),
            insn("discard", 1),
        ]
    text = ", ".join("=".join(part.text for part in row) for row in rows)
    return Argument(f"{{{text}}}" if is_map else f"[{text}]", code)
