"""JUnit 4's rules: which methods are tests, and what runs around each."""

from collections.abc import Iterator
from functools import partial

from jmlcheck.translator.classes.bytecode import insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import CLASS, STRING, descriptor_of, signature
from jmlcheck.translator.classes.values import string_hash
from jmlcheck.translator.targets.junit.found import Found, because
from jmlcheck.translator.targets.junit.marks import Declaration, Mark, Marks
from jmlcheck.translator.targets.junit.runner import (
    Call,
    Delegation,
    Fixture,
    Script,
    class_literal,
    string,
)

ABORT = "org/junit/internal/AssumptionViolatedException"

_TEST, _IGNORE, _RUN_WITH = "org/junit/Test", "org/junit/Ignore", "org/junit/runner/RunWith"
_THEORY = "org/junit/experimental/theories/Theory"
_OF_4_13 = "org/junit/function/ThrowingRunnable"
"""A class that is new in the release that began to clear the interrupt flag after each test."""
_TEST_CASE = "junit/framework/TestCase"
_LIFE_CYCLE = tuple(f"org/junit/{n}" for n in ("BeforeClass", "Before", "After", "AfterClass"))
_PLAIN = (_TEST, _IGNORE, _RUN_WITH, *_LIFE_CYCLE, "org/junit/experimental/categories/Category")
_PLAIN_RUNNERS = ("Lorg/junit/runners/JUnit4;", "Lorg/junit/runners/BlockJUnit4ClassRunner;")
_ENCLOSED = "Lorg/junit/experimental/runners/Enclosed;"
_RUN_ONE = Member("org/junit/runner/OneTest", "run", f"(L{STRING};L{CLASS};L{CLASS};L{STRING};)I")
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
        if self._classes.extends(cls, _TEST_CASE) and not self._runner(cls):
            public = self._marks.declared.public_methods(cls.name)
            methods = [m for m in public if m.name.startswith("test") and m.descriptor == "()V"]
        for method in dict.fromkeys(methods):
            ignore = self._find(self._root(cls), _IGNORE) or self._find(cls, _IGNORE)
            # JUnit 3's runner knows no annotations.
            if self._runner(cls) or not self._classes.extends(cls, _TEST_CASE):
                ignore = ignore or self._find(method, _IGNORE)
            disabled = because(ignore, ignore.text("value")) if ignore else None
            yield Found(str(cls), method, partial(self._script, cls, method), disabled)

    def _script(self, cls: ClassFile, method: Method) -> Script | Delegation:
        root = self._root(cls)
        if root is not cls or self._needs_own_runner(cls, method):
            classes = [e for each in (root, cls) for e in class_literal(descriptor_of(each.name))]
            arguments = [string(f"{cls}.{method.name}"), *classes, string(method.name)]
            return Delegation(cls.name, [*arguments, insn("invoke", "static", _RUN_ONE)])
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

    def _root(self, cls: ClassFile) -> ClassFile:
        """The class whose runner runs this one. A runner such as Enclosed runs those inside."""
        outer = self._marks.declared.attributes(cls.name).declaring_class
        runner = self._runner(self._classes[outer]) if outer else ""
        if outer and (runner == _ENCLOSED or (runner and not cls.modifiers & STATIC)):
            return self._root(self._classes[outer])
        return cls

    def _runner(self, cls: ClassFile) -> str:
        """The descriptor in its `@RunWith`, if it has one."""
        above = (each for each in self._classes.superclasses(cls) if not each.is_jdk)
        mark = next(filter(None, (self._find(each, _RUN_WITH) for each in above)), None)
        return mark.text("value") if mark else ""

    def _needs_own_runner(self, cls: ClassFile, test: Method) -> bool:
        """A plain test does not, and starts sooner without. Raises InputError if none would do."""
        marks = self._marks
        methods = [m for each in marks.supertypes(cls) for m in marks.declared.methods(each.name)]
        found = list(marks.within(cls))
        found += (mark for m in methods if m is test or not self.is_test(m) for mark in marks.on(m))
        for mark in found:
            # Its tests may count on those before them.
            if mark.name == "org/junit/FixMethodOrder" and mark.text("value") == "NAME_ASCENDING":
                raise marks.unsupported(mark)
        return (
            self._classes.extends(cls, _TEST_CASE)
            or self._runner(cls) not in ("", *_PLAIN_RUNNERS)
            or any(each.name == "suite" and each.descriptor.startswith("()") for each in methods)
            or any(not (e.name in _PLAIN or e.name.startswith(_JUNIT_5)) for e in found)
        )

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
