"""JUnit 4's rules: which methods are tests, and what runs around each."""

from collections.abc import Iterator
from functools import partial

from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.classes.values import string_hash
from jmlcheck.translator.targets.junit.found import Found, because
from jmlcheck.translator.targets.junit.marks import Declaration, Mark, Marks
from jmlcheck.translator.targets.junit.runner import Call, Fixture, Script

ABORT = "org/junit/internal/AssumptionViolatedException"

_TEST, _IGNORE, _RUN_WITH = "org/junit/Test", "org/junit/Ignore", "org/junit/runner/RunWith"
_THEORY = "org/junit/experimental/theories/Theory"
_OF_4_13 = "org/junit/function/ThrowingRunnable"
"""A class that is new in the release that began to clear the interrupt flag after each test."""
_TEST_CASE = "junit/framework/TestCase"
_LIFE_CYCLE = tuple(f"org/junit/{n}" for n in ("BeforeClass", "Before", "After", "AfterClass"))
_HONOURED = (_TEST, _IGNORE, *_LIFE_CYCLE, "org/junit/experimental/categories/Category")
_PLAIN_RUNNERS = ("Lorg/junit/runners/JUnit4;", "Lorg/junit/runners/BlockJUnit4ClassRunner;")
_JUNIT_5 = ("org/junit/jupiter/", "org/junit/platform/")


class JUnit4:
    """The finder of JUnit 4 tests."""

    def __init__(self, marks: Marks) -> None:
        self._marks = marks
        self._classes = marks.classes

    def is_test(self, method: Method) -> bool:
        return bool(self._find(method, _TEST) or self._find(method, _THEORY))

    def tests(self, cls: ClassFile) -> Iterator[Found]:
        if cls.access & ABSTRACT or not cls.simple_name:
            return
        methods = self._annotated(cls, _TEST) + self._annotated(cls, _THEORY)
        if self._classes.extends(cls, _TEST_CASE):
            public = self._marks.declared.public_methods(cls.name)
            methods += (m for m in public if m.name.startswith("test") and m.descriptor == "()V")
        for method in dict.fromkeys(methods):
            ignore = self._find(cls, _IGNORE) or self._find(method, _IGNORE)
            disabled = because(ignore, ignore.text("value")) if ignore else None
            yield Found(str(cls), method, partial(self._script, cls, method), disabled)

    def _script(self, cls: ClassFile, method: Method) -> Script:
        self._refuse_other_runners(cls, method)
        before_all, before, after, after_all = (
            [self._call(each, name) for each in self._annotated(cls, name)] for name in _LIFE_CYCLE
        )
        fixture = Fixture(
            self._constructor(cls).member, before_all[::-1], before[::-1], after, after_all
        )
        self._call(method, _TEST)
        mark = self._find(method, _TEST)
        assert mark
        expected = mark.text("expected")[1:-1]
        is_limited = int(mark.text("timeout") or 0) > 0
        test = Call(
            method.member,
            expected=None if expected in ("", f"{_TEST}$None") else expected,
            has_time_limit=is_limited,
            in_own_thread=is_limited,
            as_daemon=True,
        )
        return Script([fixture], test, [ABORT], clears_interrupts=self._classes.exists(_OF_4_13))

    def _refuse_other_runners(self, cls: ClassFile, test: Method) -> None:
        marks = self._marks
        if self._classes.extends(cls, _TEST_CASE):
            raise marks.error("JUnit 3's TestCase is not supported", cls)
        methods = [m for each in marks.supertypes(cls) for m in marks.declared.methods(each.name)]
        found = list(marks.within(cls))
        found += (mark for m in methods if m is test or not self.is_test(m) for mark in marks.on(m))
        # A runner such as Enclosed runs the classes inside its own.
        if outer := marks.declared.attributes(cls.name).declaring_class:
            found += filter(None, [self._find(self._classes[outer], _RUN_WITH)])
        for mark in found:
            is_plain = mark.name == _RUN_WITH and mark.text("value") in _PLAIN_RUNNERS
            if not (is_plain or mark.name in _HONOURED or mark.name.startswith(_JUNIT_5)):
                raise marks.unsupported(mark)
        for each in methods:
            if each.name == "suite" and each.descriptor.startswith("()") and each.access & PUBLIC:
                raise marks.error("JUnit 3's suite method is not supported", each)

    def _constructor(self, cls: ClassFile) -> Method:
        if not cls.modifiers & PUBLIC:
            raise self._marks.error(f"JUnit 4 needs {cls} to be public", cls)
        if self._marks.declared.attributes(cls.name).declaring_class and not cls.modifiers & STATIC:
            raise self._marks.error(f"JUnit 4 needs {cls} to be static", cls)
        public = [m for m in self._marks.declared.constructors(cls.name) if m.access & PUBLIC]
        if [each.descriptor for each in public] != ["()V"]:
            needs = "to have one public constructor, with no parameters"
            raise self._marks.error(f"JUnit 4 needs {cls} {needs}", cls)
        return public[0]

    def _call(self, method: Method, annotation: str) -> Call:
        is_static = annotation.endswith("Class")
        if method.is_static != is_static or method.descriptor != "()V" or ~method.access & PUBLIC:
            needs = f"public, void and {'' if is_static else 'not '}static, with no parameters"
            raise self._marks.error(f"JUnit 4 needs {method.short_name} to be {needs}", method)
        return Call(method.member, is_static)

    def _annotated(self, cls: ClassFile, annotation: str) -> list[Method]:
        """Subclasses first. One with the same annotation hides a superclass's method."""
        found: dict[object, Method] = {}
        for each in self._classes.superclasses(cls):
            methods = [] if each.is_jdk else self._marks.declared.methods(each.name)
            for method in sorted(methods, key=lambda m: (string_hash(m.name), m.name)):
                if not method.access & SYNTHETIC and self._find(method, annotation):
                    found.setdefault((method.name, signature(method.descriptor)[0]), method)
        return list(found.values())

    def _find(self, declaration: Declaration, name: str) -> Mark | None:
        """JUnit 4 does not look at the annotations of annotations."""
        mark = self._marks.find(declaration, name)
        return mark if mark and mark.written == name else None
