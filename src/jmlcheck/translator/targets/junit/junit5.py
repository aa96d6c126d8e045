"""JUnit Jupiter's rules: which methods are tests, and what runs around each."""

from collections.abc import Iterable, Iterator
from functools import partial

from jmlcheck.base.diagnostics import InputError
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
from jmlcheck.translator.targets.junit.arguments import (
    SOURCES,
    arguments_of,
    info_about,
    supplied,
    unsupplied,
)
from jmlcheck.translator.targets.junit.found import Found, because
from jmlcheck.translator.targets.junit.marks import Mark, Marks
from jmlcheck.translator.targets.junit.runner import Call, Fixture, Script

_API = "org/junit/jupiter/api/"
_JUNIT_5 = ("org/junit/jupiter/", "org/junit/platform/")
_PARAMETERIZED, _REPEATED = "org/junit/jupiter/params/ParameterizedTest", f"{_API}RepeatedTest"
_RUN = (f"{_API}Test", _REPEATED, _PARAMETERIZED)
_FACTORY, _TESTABLE = f"{_API}TestFactory", "org/junit/platform/commons/annotation/Testable"
_NOT_RUN = (_FACTORY, f"{_API}TestTemplate", _TESTABLE)
_LIFE_CYCLE = ("BeforeAll", "BeforeEach", "AfterEach", "AfterAll")
_WITHOUT_EFFECT = (
    *("DisplayName", "DisplayNameGeneration", "IndicativeSentencesGeneration", "Tag", "Tags"),
    *("Order", "parallel/Execution", "parallel/Isolated"),
    *("parallel/ResourceLock", "parallel/ResourceLocks"),
)
_HONOURED = {
    *_RUN,
    *SOURCES,
    *(_API + name for name in ("Nested", "Disabled", "TestInstance", "Timeout")),
    *(_API + name for name in (*_LIFE_CYCLE, *_WITHOUT_EFFECT)),
}
_ABORTS = ("org/opentest4j/TestAbortedException", junit4.ABORT)
_NEW_IN_5_11 = f"{_API}AutoClose"

Nest = tuple[ClassFile, ...]
"""A test class after those that enclose it."""


class Jupiter:
    """The finder of JUnit 5 (Jupiter) tests."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._classes = marks.classes
        self._declared = marks.declared

    def is_test(self, method: Method) -> bool:
        return any(mark.name in (*_RUN, *_NOT_RUN) for mark in self._marks.on(method))

    def tests(self, cls: ClassFile) -> Iterator[Found]:
        attributes = self._declared.attributes(cls.name)
        is_inner = attributes.declaring_class and not cls.modifiers & STATIC
        if not (is_inner or attributes.enclosing_class or cls.modifiers & (ABSTRACT | PRIVATE)):
            yield from self._tests_in((cls,))

    def _tests_in(self, nest: Nest) -> Iterator[Found]:
        name = "$".join([str(nest[0]), *(each.simple_name for each in nest[1:])])
        for method in self._methods(nest[-1], top_down=True):
            is_void = method.result_type == "V"
            is_run = is_void or any(mark.name in _NOT_RUN for mark in self._marks.on(method))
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
        found = Found(name, method, partial(self._script, nest, method, 0))
        disabling = [self._on_class(cls, "Disabled") for cls in nest]
        disabling.append(self._marks.find(method, f"{_API}Disabled"))
        if mark := next(filter(None, disabling), None):
            yield found._replace(disabled=because(mark, mark.text("value")))
        elif self._marks.find(method, _PARAMETERIZED):
            try:
                self._refuse_unknown(self._marks.on(method))
                count = len(arguments_of(self._marks, method))
            except InputError:
                yield found  # Its script raises the same error.
                return
            for run in range(count):
                script = partial(self._script, nest, method, run)
                yield found._replace(script=script, suffix=f"[{run + 1}]")
        else:
            yield found

    def _script(self, nest: Nest, method: Method, run: int) -> Script:
        marks = self._marks
        for cls in nest:
            self._refuse_unknown(marks.within(cls))
        self._refuse_unknown(marks.on(method))
        if len({mark.name for mark in marks.on(method) if mark.name in _RUN}) > 1:
            raise marks.error("a method that is a test of two kinds is not supported", method)
        info = info_about(marks, nest, method)
        fixtures = [self._fixture(nest[: depth + 1], info) for depth in range(len(nest))]
        limits = [marks.find(method, f"{_API}Timeout")]
        limits += (self._on_class(cls, "Timeout", is_inherited=True) for cls in reversed(nest))
        if marks.find(method, _PARAMETERIZED):
            arguments = arguments_of(marks, method)[run]
        else:
            arguments = supplied(marks, method, info)
        test = _call(method, arguments, next(filter(None, limits), None))
        once = ("A @RepeatedTest runs once.",) if marks.find(method, _REPEATED) else ()
        return Script(fixtures, test, _ABORTS, once)

    def _fixture(self, nest: Nest, test_info: tuple[Insn, ...]) -> Fixture:
        cls = nest[-1]
        constructors = self._declared.constructors(cls.name)
        constructors = [each for each in constructors if not each.access & SYNTHETIC]
        if len(constructors) != 1:
            raise self._marks.error(f"JUnit 5 needs {cls} to have one constructor", cls)
        # An inner class's first parameter is the instance that encloses it.
        if parameters := signature(constructors[0].descriptor)[0][len(nest) > 1 :]:
            raise unsupplied(self._marks, constructors[0], parameters[0])
        self._refuse_unclear_hiding(cls)
        instance = self._on_class(cls, "TestInstance", is_inherited=True)
        per_class = bool(instance and instance.text("value") == "PER_CLASS")
        class_info = info_about(self._marks, nest, None)
        infos = class_info, test_info, test_info, class_info
        before_all, before, after, after_all = (
            list(self._life_cycle(cls, name, info, per_class=per_class))
            for name, info in zip(_LIFE_CYCLE, infos, strict=True)
        )
        return Fixture(constructors[0].member, before_all, before, after, after_all, per_class)

    def _life_cycle(
        self, cls: ClassFile, name: str, info: tuple[Insn, ...], *, per_class: bool
    ) -> Iterator[Call]:
        for method in self._methods(cls, top_down=name.startswith("Before")):
            if not self._marks.find(method, _API + name):
                continue
            self._refuse_unknown(self._marks.on(method))
            arguments = supplied(self._marks, method, info)
            is_once = name.endswith("All")
            if method.result_type != "V":
                needs = "void"
            elif method.is_static != is_once and not (is_once and per_class):
                needs = "static" if is_once else "an instance method"
            else:
                yield _call(method, arguments, self._marks.find(method, f"{_API}Timeout"))
                continue
            problem = f"JUnit 5 needs the @{name} method {method.short_name} to be {needs}"
            raise self._marks.error(problem, method)

    def _refuse_unknown(self, found: Iterable[Mark]) -> None:
        for mark in found:
            is_harmless = mark.name == _TESTABLE and isinstance(mark.on, ClassFile)
            if mark.name.startswith(_JUNIT_5) and not (mark.name in _HONOURED or is_harmless):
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
        in_own_thread=bool(limit and limit.text("threadMode") == "SEPARATE_THREAD"),
    )
