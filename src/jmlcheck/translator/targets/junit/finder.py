"""Finds JUnit 4 and 5 tests, each with the code that its runner would run."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    PRIVATE,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.junit.ends import ENDED
from jmlcheck.translator.targets.junit.found import Found
from jmlcheck.translator.targets.junit.junit4 import JUnit4
from jmlcheck.translator.targets.junit.junit5 import Jupiter
from jmlcheck.translator.targets.junit.marks import Marks
from jmlcheck.translator.targets.junit.runner import NO_TIME_OUT, make_runner

_ALONE = "Each JUnit test runs alone in a new JVM, with JUnit's default configuration."


@dataclass(frozen=True)
class JUnitTest:
    """One JUnit test, with the entry point that runs it."""

    name: str
    place: Place | None
    class_name: str
    """The test class, as `shop.QueueTest`."""
    entry_point: Callable[[Classes], Method]
    """Makes the method that runs the test. Raises InputError if it cannot be run as in JUnit."""
    disabled: str | None = None
    """Why JUnit would not run it."""
    assumptions: tuple[str, ...] = ()
    required_marks: Mapping[Diagnostic, Diagnostic] = field(default_factory=dict)
    """As in a `Plan`."""


def find_tests(classes: Classes) -> list[JUnitTest]:
    """Every method of the user's that is marked as a test is in the list, even if it never runs."""
    marks = Marks(classes)
    engines = JUnit4(marks), Jupiter(marks)
    tests, unreached = [], {}
    reached: set[Method] = set()
    for cls in sorted(classes.of_user, key=str):
        try:
            for method in marks.declared.methods(cls.name):
                if not method.access & SYNTHETIC and any(e.is_test(method) for e in engines):
                    unreached[method] = cls
            for found in (each for engine in engines for each in engine.tests(cls)):
                reached.add(found.method)
                tests.append(_test(marks, cls, found))
        except InputError as error:
            tests.append(JUnitTest(str(cls), marks.place(cls), str(cls), partial(_raise, error)))
    tests += (_never_run(marks, method) for method in unreached if method not in reached)
    return sorted(_told_apart(tests), key=lambda test: test.class_name)


def _test(marks: Marks, cls: ClassFile, found: Found) -> JUnitTest:
    name = f"{found.class_name}.{found.method.name}{found.suffix}"
    place = marks.place(found.method) or marks.place(cls)
    # A @Nested class that is inherited goes by a name that no class has.
    is_real = marks.classes.exists(found.class_name.replace(".", "/"))
    owner = found.class_name if is_real else str(cls)
    try:
        script = found.script()
    except InputError as error:
        placed = InputError(
            *(structs.replace(d, place=d.place or place) for d in error.diagnostics)
        )
        return JUnitTest(name, place, owner, partial(_raise, placed), found.disabled)
    assumptions = (_ALONE, *script.assumptions, *([NO_TIME_OUT] if script.has_time_limit else []))
    entry_point = partial(make_runner, script, place)
    required_marks = {ENDED: Diagnostic(f"no path reaches the end of {name}", place)}
    return JUnitTest(name, place, owner, entry_point, found.disabled, assumptions, required_marks)


def _never_run(marks: Marks, method: Method) -> JUnitTest:
    cls = method.owner
    if method.access & (STATIC | PRIVATE) or method.result_type != "V":
        reason = "JUnit does not run a test that is private or static, or has a result"
    elif marks.classes.extends(cls, "junit/framework/TestCase") and not cls.access & ABSTRACT:
        reason = "JUnit 3 runs only the methods whose names begin with `test`"
    elif cls.access & ABSTRACT:
        reason = "no class that JUnit runs inherits it"
    else:
        reason = "JUnit does not run a class that is private, local, or inner without @Nested"
    refuse = partial(_raise, marks.error(reason, method))
    return JUnitTest(f"{cls}.{method.name}", marks.place(method), str(cls), refuse, reason)


def _told_apart(tests: list[JUnitTest]) -> Iterator[JUnitTest]:
    """Overloads, and a method that both versions of JUnit run, would share a name."""
    seen: Counter[str] = Counter()
    for test in tests:
        seen[test.name] += 1
        yield replace(test, name=f"{test.name}#{seen[test.name]}") if seen[test.name] > 1 else test


def _raise(error: InputError, _: Classes) -> Method:
    raise error
