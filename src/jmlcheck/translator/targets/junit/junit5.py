"""JUnit Jupiter's rules: which methods are tests, and what runs around each."""

from collections.abc import Iterable, Iterator
from functools import partial

from jmlcheck.translator.classes.bytecode import Insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    PRIVATE,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.classes.hierarchy import can_override
from jmlcheck.translator.classes.values import string_hash
from jmlcheck.translator.targets.junit import junit4
from jmlcheck.translator.targets.junit.arguments import arguments_of, has_source
from jmlcheck.translator.targets.junit.engine import (
    Level,
    Step,
    extensions_on,
    is_extended,
    run_by_engine,
)
from jmlcheck.translator.targets.junit.found import Found, because
from jmlcheck.translator.targets.junit.marks import Mark, Marks
from jmlcheck.translator.targets.junit.runner import Call, Delegation, Fixture, Script

_API = "org/junit/jupiter/api/"
_JUNIT_5 = ("org/junit/jupiter/", "org/junit/platform/")
_PARAMETERIZED, _REPEATED = "org/junit/jupiter/params/ParameterizedTest", f"{_API}RepeatedTest"
_FACTORY, _TESTABLE = f"{_API}TestFactory", "org/junit/platform/commons/annotation/Testable"
_KINDS = {
    f"{_API}Test": "Test",
    _FACTORY: "TestFactory",
    **dict.fromkeys((_REPEATED, _PARAMETERIZED, f"{_API}TestTemplate"), "TestTemplate"),
}
_LIFE_CYCLE = ("BeforeAll", "BeforeEach", "AfterEach", "AfterAll")
_WITHOUT_EFFECT = (
    *("DisplayName", "DisplayNameGeneration", "IndicativeSentencesGeneration", "Tag", "Tags"),
    *("Order", "TestClassOrder", "parallel/Execution", "parallel/Isolated"),
    *("parallel/ResourceLock", "parallel/ResourceLocks"),
)
_HONOURED = {
    *_KINDS,
    *(_API + name for name in ("Nested", "Disabled", "TestInstance", "Timeout", "AutoClose")),
    *(_API + name for name in (*_LIFE_CYCLE, *_WITHOUT_EFFECT)),
}
_RUN_BY_EXTENSIONS = (
    *(f"{_API}condition/", f"{_API}extension/", "org/junit/jupiter/params/provider/"),
    "org/junit/jupiter/migrationsupport/",
)
_PARAMETERIZER = "Lorg/junit/jupiter/params/ParameterizedTestExtension;"
_ABORTS = ("org/opentest4j/TestAbortedException", junit4.ABORT)
_TIMEOUT, _RANDOM = f"{_API}Timeout", f"L{_API}MethodOrderer$Random;"
_NEW_IN_5_11 = f"{_API}AutoClose"

Nest = tuple[ClassFile, ...]
"""A test class after those that enclose it."""


class Jupiter:
    """The finder of JUnit 5 (Jupiter) tests."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._classes = marks.classes
        self._declared = marks.declared
        self._plain: dict[ClassFile, bool] = {}
        self._levels: dict[ClassFile, Level] = {}

    def is_test(self, method: Method) -> bool:
        return any(mark.name in (*_KINDS, _TESTABLE) for mark in self._marks.on(method))

    def tests(self, cls: ClassFile) -> Iterator[Found]:
        attributes = self._declared.attributes(cls.name)
        is_hidden = attributes.enclosing_class or cls.modifiers & (ABSTRACT | PRIVATE)
        if not (is_hidden or self._is_inner(cls)):
            yield from self._tests_in((cls,))

    def _tests_in(self, nest: Nest) -> Iterator[Found]:
        name = "$".join([str(nest[0]), *(each.simple_name for each in nest[1:])])
        for method in self._methods(nest[-1], top_down=True):
            is_void = method.result_type == "V"
            is_run = is_void != bool(self._marks.find(method, _FACTORY))
            if (
                self.is_test(method)
                and is_run
                and not method.access & (STATIC | PRIVATE | ABSTRACT)
            ):
                yield from self._runs(name, nest, method)
        for above in self._marks.supertypes(nest[-1]):
            for member in self._declared.attributes(above.name).member_classes:
                inner = self._classes[member]
                is_inner = not inner.modifiers & (STATIC | PRIVATE | ABSTRACT)
                if is_inner and inner not in nest and self._on_class(inner, "Nested"):
                    yield from self._tests_in((*nest, inner))

    def _runs(self, name: str, nest: Nest, method: Method) -> Iterator[Found]:
        found = Found(name, method, partial(self._script, name, nest, method, ()))
        disabling = [self._on_class(cls, "Disabled") for cls in nest]
        disabling.append(self._marks.find(method, f"{_API}Disabled"))
        if mark := next(filter(None, disabling), None):
            yield found._replace(disabled=because(mark, mark.text("value")))
        elif runs := self._plain_arguments(nest, method):
            for number, arguments in enumerate(runs, 1):
                script = partial(self._script, name, nest, method, arguments)
                yield found._replace(script=script, suffix=f"[{number}]")
        else:
            yield found

    def _plain_arguments(self, nest: Nest, method: Method) -> list[tuple[Insn, ...]]:
        """Those of a parameterized test whose runs need no engine, and so are targets."""
        marks = self._marks
        if extensions_on(marks, method) != [_PARAMETERIZER] or not all(map(self._is_plain, nest)):
            return []
        return arguments_of(marks, method)

    def _is_plain(self, cls: ClassFile) -> bool:
        """Whether its tests can do without the engine, and so start sooner."""
        if cls not in self._plain:
            marks, is_inner = self._marks, self._is_inner(cls)
            constructors = self._declared.constructors(cls.name)
            around = (
                method
                for method in self._methods(cls, top_down=True)
                if any(marks.find(method, _API + name) for name in _LIFE_CYCLE)
            )
            self._plain[cls] = not (
                is_extended(marks, cls)
                or any(signature(each.descriptor)[0] for each in around)
                or any(signature(each.descriptor)[0][is_inner:] for each in constructors)
            )
        return self._plain[cls]

    def _is_inner(self, cls: ClassFile) -> bool:
        outer = self._declared.attributes(cls.name).declaring_class
        return bool(outer) and not cls.modifiers & STATIC

    def _script(
        self, class_name: str, nest: Nest, method: Method, arguments: tuple[Insn, ...]
    ) -> Script | Delegation:
        marks = self._marks
        levels = [self._level(cls) for cls in nest]
        self._refuse_unknown(marks.on(method))
        kinds = {mark.name for mark in marks.on(method) if mark.name in _KINDS}
        if len(kinds) > 1:
            raise marks.error("a method that is a test of two kinds is not supported", method)
        (kind,) = kinds
        if kind == _PARAMETERIZED and not has_source(marks, method):
            raise marks.error(f"nothing gives arguments to {method.short_name}", method)
        limits = [marks.find(method, _TIMEOUT)]
        limits += (self._on_class(cls, "Timeout", is_inherited=True) for cls in reversed(nest))
        limit = next(filter(None, limits), None)
        once = ("A @RepeatedTest runs once.",) if kind == _REPEATED else ()
        is_plain = (
            kind in (f"{_API}Test", _REPEATED)
            and not (signature(method.descriptor)[0] or extensions_on(marks, method))
            and all(map(self._is_plain, nest))
        )
        if is_plain or arguments:
            fixtures = [self._fixture(level) for level in levels]
            return Script(fixtures, _call(method, arguments, limit), _ABORTS, once)
        test = Step(_KINDS[kind], method, _wants_thread(limit))
        code = run_by_engine(marks, f"{class_name}.{method.name}", levels, test)
        steps = (step for level in levels for step in level.steps)
        is_limited = bool(limit) or any(marks.find(step.method, _TIMEOUT) for step in steps)
        return Delegation(nest[-1].name, code, once, is_limited)

    def _level(self, cls: ClassFile) -> Level:
        if cls not in self._levels:
            self._refuse_unknown(self._marks.within(cls))
            self._constructor(cls)
            self._refuse_unclear_hiding(cls)
            instance = self._on_class(cls, "TestInstance", is_inherited=True)
            per_class = bool(instance and instance.text("value") == "PER_CLASS")
            steps = [e for n in _LIFE_CYCLE for e in self._life_cycle(cls, n, per_class=per_class)]
            self._levels[cls] = Level(cls, per_class, steps)
        return self._levels[cls]

    def _constructor(self, cls: ClassFile) -> Method:
        found = [m for m in self._declared.constructors(cls.name) if not m.access & SYNTHETIC]
        if len(found) != 1:
            raise self._marks.error(f"JUnit 5 needs {cls} to have one constructor", cls)
        return found[0]

    def _fixture(self, level: Level) -> Fixture:
        before_all, before, after, after_all = (
            [
                _call(step.method, (), self._marks.find(step.method, _TIMEOUT))
                for step in level.steps
                if step.kind == name
            ]
            for name in _LIFE_CYCLE
        )
        constructor = self._constructor(level.cls).member
        return Fixture(constructor, before_all, before, after, after_all, level.is_per_class)

    def _life_cycle(self, cls: ClassFile, name: str, *, per_class: bool) -> Iterator[Step]:
        for method in self._methods(cls, top_down=name.startswith("Before")):
            if not self._marks.find(method, _API + name):
                continue
            self._refuse_unknown(self._marks.on(method))
            is_once = name.endswith("All")
            if method.result_type != "V":
                needs = "void"
            elif method.is_static != is_once and not (is_once and per_class):
                needs = "static" if is_once else "an instance method"
            else:
                yield Step(name, method, _wants_thread(self._marks.find(method, _TIMEOUT)))
                continue
            problem = f"JUnit 5 needs the @{name} method {method.short_name} to be {needs}"
            raise self._marks.error(problem, method)

    def _refuse_unknown(self, found: Iterable[Mark]) -> None:
        for mark in found:
            is_harmless = mark.name == _TESTABLE and isinstance(mark.on, ClassFile)
            # With any other order, a test may count on those before it.
            is_harmless |= mark.name == f"{_API}TestMethodOrder" and mark.text("value") == _RANDOM
            is_known = mark.name in _HONOURED or mark.name.startswith(_RUN_BY_EXTENSIONS)
            if mark.name.startswith(_JUNIT_5) and not (is_known or is_harmless):
                raise self._marks.unsupported(mark)

    def _refuse_unclear_hiding(self, cls: ClassFile) -> None:
        """Up to 5.10 any method of the same signature hides another. Later versions differ."""
        if not self._classes.exists(_NEW_IN_5_11):
            return
        visible = {_signature(each): each for each in self._methods(cls, top_down=True)}
        for above in self._marks.supertypes(cls):
            for method in self._declared.methods(above.name):
                other = visible.get(_signature(method), method)
                is_hidden = other.owner is not above and not can_override(other.owner, method)
                marked = (self._marks.find(method, _API + name) for name in _LIFE_CYCLE)
                if is_hidden and (any(marked) or self.is_test(method)):
                    problem = f"{other.short_name} hides {method.short_name} without overriding it"
                    raise self._marks.error(f"{problem}, which is not supported; rename it", other)

    def _on_class(self, cls: ClassFile, name: str, *, is_inherited: bool = False) -> Mark | None:
        """Interfaces pass on any annotation, and superclasses only an `@Inherited` one."""
        if cls.is_jdk:
            return None
        parents = (*cls.interfaces, cls.super_name) if is_inherited else cls.interfaces
        above = (
            self._on_class(self._classes[each], name, is_inherited=is_inherited)
            for each in filter(None, parents)
        )
        return self._marks.find(cls, _API + name) or next(filter(None, above), None)

    def _methods(self, cls: ClassFile, *, top_down: bool) -> list[Method]:
        """All that are not hidden, in the order in which JUnit would call them."""
        if cls.is_jdk:
            return []
        interfaces = [self._classes[name] for name in cls.interfaces]
        declared = [m for m in self._declared.methods(cls.name) if not m.access & SYNTHETIC]
        own = [_ordered(declared)]
        if interfaces:
            public = self._declared.public_methods(cls.name)
            offered = (m for each in interfaces for m in self._offered(each))
            own.insert(0, [m for m in offered if m in public and not m.access & SYNTHETIC])
        inherited = [
            self._methods(self._classes[str(cls.super_name)], top_down=top_down),
            self._of_interfaces(cls, top_down=top_down),
        ]
        return _merged(inherited, own, self._declared.methods(cls.name), top_down=top_down)

    def _of_interfaces(self, cls: ClassFile, *, top_down: bool) -> list[Method]:
        found = []
        for interface in (self._classes[name] for name in cls.interfaces):
            above = self._of_interfaces(interface, top_down=top_down)
            found += _merged([above], [self._offered(interface)], [], top_down=top_down)
        return found

    def _offered(self, interface: ClassFile) -> list[Method]:
        methods = [] if interface.is_jdk else self._declared.public_methods(interface.name)
        return _ordered(m for m in methods if not (m.access & ABSTRACT or m.owner.is_jdk))


def _merged(
    inherited: list[list[Method]], own: list[list[Method]], also: list[Method], *, top_down: bool
) -> list[Method]:
    """Groups are given from the top down. `also` has the bridges of generic overriders."""
    hiding = {_signature(method) for group in own for method in group}
    names = {name for name, _ in hiding}
    hiding.update(_signature(each) for each in also if each.is_bridge and each.name in names)
    groups = [[m for m in group if _signature(m) not in hiding] for group in inherited] + own
    return list(dict.fromkeys(m for group in groups[:: 1 if top_down else -1] for m in group))


def _ordered(methods: Iterable[Method]) -> list[Method]:
    return sorted(methods, key=lambda method: (string_hash(method.name), method.name))


def _signature(method: Method) -> tuple[str, tuple[str, ...]]:
    return method.name, signature(method.descriptor)[0]


def _call(method: Method, arguments: tuple[Insn, ...], limit: Mark | None) -> Call:
    return Call(
        method.member,
        method.is_static,
        arguments,
        has_time_limit=bool(limit),
        in_own_thread=_wants_thread(limit),
    )


def _wants_thread(limit: Mark | None) -> bool:
    return bool(limit and limit.text("threadMode") == "SEPARATE_THREAD")
