"""Decides what a run checks: mains, tests, or classes that get a generated harness."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec import Struct, field

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.result import Target, TargetKind
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.specs import Specs
from jmlcheck.translator.targets.annotated import AnnotatedClasses, is_confined
from jmlcheck.translator.targets.launcher import entry_point, find_main

if TYPE_CHECKING:
    from jmlcheck.translator.targets.junit.finder import JUnitTest

_ALL = "*"
_MOST_NAMES_SHOWN = 10


class Harness(Struct, frozen=True):
    """A target, with the options and the entry point that it is run with."""

    target: Target
    class_name: str
    """The internal name of the class that it starts from."""
    options: Options
    """The run's, without what they say of other targets."""
    entry_point: Callable[[Classes], Method] | None = None
    """Of a main or a test."""
    expects_jml: bool = True
    assumptions: tuple[str, ...] = ()
    required_marks: Mapping[Diagnostic, Diagnostic] = field(default_factory=dict)

    @property
    def is_generated(self) -> bool:
        return self.target.kind is TargetKind.CLASS

    @property
    def solves_pools(self) -> bool:
        if not self.is_generated:
            return False
        own = self.options.class_options[self.class_name].solved_pools
        return self.options.solved_pools if own is None else own


class TargetFinder:
    """The finder of the mains, tests and classes that a run checks."""

    def __init__(
        self,
        classes: Classes,
        specs: Specs,
        options: Options,
        jdk_version: int,
        prepare: Callable[[Harness], None] = lambda _: None,
    ) -> None:
        """`prepare` gets each generated harness before `harnesses` gives it."""
        self.classes, self._prepare = classes, prepare
        self._options, self._specs = options, specs
        self._shared = replace(options, main=None, classes=(), new=None, skip=(), class_options={})
        self._jdk_version = jdk_version
        self._annotated = AnnotatedClasses(classes, specs)
        self._of_user = {cls: _dotted(cls.name) for cls in sorted(classes.of_user, key=str)}
        self._skipped = [skip_pattern(text) for text in options.skip]
        self.left_out: list[Diagnostic] = []
        """The tests that JUnit would not run either."""

    def harnesses(self) -> list[Harness]:
        """Raises InputError if there is none, or a name in the options is wrong."""
        options, configured = self._options, self._configured
        self._check_new()
        found = [] if options.main is None else [self._of_main(self._main_named(options.main))]
        named = (self._class_named(name, f"--class {name}") for name in options.classes)
        found += map(self._of_class, dict.fromkeys(named))
        tests = self._tests() if options.tests else []
        self._check_skipped([*self._of_user.values(), *(_dotted(test.name) for test in tests)])
        if options.tests:
            found += self._of_tests(tests)
        elif not found:
            found = self._by_default(configured)
        self._check_options({harness.target.kind for harness in found})
        for harness in (each for each in found if each.is_generated):
            self._prepare(harness)
        return found

    def with_jml(self) -> list[ClassFile]:
        """The classes that get a generated harness if nothing else is asked for."""
        return sorted(self._annotated.targets(), key=str)

    def meant_for_threads(self) -> list[ClassFile]:
        """Those with JML that nothing skips or confines to one thread."""
        return [
            cls
            for cls in self.with_jml()
            if not (self._is_skipped(cls.name) or is_confined(cls, self._specs))
            and self._of_class(cls).options.class_options[cls.name].threads != 1
        ]

    def _by_default(self, configured: Iterable[ClassFile]) -> list[Harness]:
        mains = [] if self._options.discover else self._own_mains()
        mains = [cls for cls in mains if not self._is_skipped(cls.name)]
        if self._options.is_partial:
            configured = (cls for cls in configured if cls in self._of_user)
        classes = {*configured, *([] if mains else self.with_jml())}
        kept = [cls for cls in sorted(classes, key=str) if not self._is_skipped(cls.name)]
        if mains or kept:
            return [*map(self._of_main, mains), *map(self._of_class, kept)]
        if classes or (self._mains and not self._options.discover):
            raise InputError.saying("nothing to check: `skip` leaves no target")
        problem = "no class has JML"
        if not self._options.discover:
            problem += ", or a main method that this JDK can launch"
        raise InputError.saying(
            f"nothing to check: {problem}; name a harness with --class, --main or --tests"
        )

    def _check_new(self) -> None:
        options = self._options
        if options.new is not None and len(options.classes) != 1:
            raise InputError.saying(
                "--new builds the object of one class, so it needs exactly one --class"
            )
        if options.class_options.get(_ALL, ClassOptions()).new is not None:
            raise InputError.saying(
                f'`new` builds the object of one class, so it cannot be under [class."{_ALL}"]'
            )

    def _check_options(self, kinds: set[TargetKind]) -> None:
        options = self._options
        given = {
            "--linearizable": options.linearizable,
            "--solved-pools": options.solved_pools,
            "--threads": options.threads is not None,
            "--calls": options.calls is not None,
            "--prefix": options.prefix is not None,
        }
        for flag in given if TargetKind.CLASS not in kinds else ():
            if given[flag]:
                raise InputError.saying(
                    f"{flag} is for generated harnesses, and this run has none; add --class CLASS"
                )
        if options.arguments and TargetKind.MAIN not in kinds:
            raise InputError.saying(
                "the words after -- are for a main, and this run has none; add --main CLASS"
            )

    # Mains

    @cached_property
    def _mains(self) -> dict[ClassFile, Method]:
        found = ((cls, find_main(self.classes, cls, self._jdk_version)) for cls in self._of_user)
        return {cls: main for cls, main in found if main}

    def _own_mains(self) -> list[ClassFile]:
        # A subclass would only repeat a static main that it inherits.
        own = [cls for cls, main in self._mains.items() if main.owner is cls or not main.is_static]
        return own or list(self._mains)

    def _main_named(self, wanted: str) -> ClassFile:
        chosen = self._matching(wanted, self._mains)
        cls = None if chosen else self._from_libraries(wanted)
        if cls and find_main(self.classes, cls, self._jdk_version):
            return cls
        if len(chosen) != 1:
            problem = "is ambiguous" if chosen else "is no class with a main method"
            candidates = _listed(chosen or list(self._mains)) or "none"
            raise InputError.saying(f"--main {wanted} {problem}; the sources have: {candidates}")
        return chosen[0]

    def _of_main(self, cls: ClassFile) -> Harness:
        main = find_main(self.classes, cls, self._jdk_version)
        assert main
        target = Target(TargetKind.MAIN, str(cls), _place(cls, [main]))
        launch = partial(_launch, cls.name, self._jdk_version)
        return Harness(target, cls.name, self._shared, launch)

    # Tests

    def _tests(self) -> Sequence["JUnitTest"]:
        # Imported here, since most runs have none.
        from jmlcheck.translator.targets.junit.finder import find_tests

        return find_tests(self.classes)

    def _of_tests(self, tests: Sequence["JUnitTest"]) -> Iterator[Harness]:
        kept = [
            test
            for test in tests
            if not (self._is_skipped(test.name) or self._is_skipped(test.class_name))
        ]
        if all(test.disabled for test in kept):
            problem = "every test is disabled or skipped" if tests else "no method is a JUnit test"
            raise InputError.saying(f"nothing to check for --tests: {problem}")
        options = replace(self._shared, arguments=())
        for test in kept:
            if test.disabled:
                text = f"{test.name} is skipped: {test.disabled}"
                self.left_out.append(Diagnostic(text, test.place))
                continue
            target = Target(TargetKind.TEST, test.name, test.place)
            name = test.class_name.replace(".", "/")
            yield Harness(
                target,
                name,
                options,
                test.entry_point,
                assumptions=test.assumptions,
                required_marks=test.required_marks,
            )

    # Classes

    @cached_property
    def _configured(self) -> Mapping[ClassFile, ClassOptions]:
        found: dict[ClassFile, ClassOptions] = {}
        for name, settings in self._options.class_options.items():
            if name != _ALL and not self._is_elsewhere(name):
                cls = self._class_named(name, f"{name}, which has settings of its own,")
                if cls in found:
                    raise InputError.saying(f"{cls} has settings under two names; keep one")
                found[cls] = settings
        return found

    def _is_elsewhere(self, name: str) -> bool:
        """Whether it names a class in a part of the project that this run leaves out."""
        if not self._options.is_partial or self._matching(name, self._of_user):
            return False
        return not self._from_libraries(name)

    def _of_class(self, cls: ClassFile) -> Harness:
        common = self._options.class_options.get(_ALL, ClassOptions())
        own = _merged(self._configured.get(cls, ClassOptions()), common)
        if self._options.new is not None:
            own = replace(own, new=self._options.new)
        return Harness(
            Target(TargetKind.CLASS, str(cls), _place(cls, cls.methods.values())),
            cls.name,
            replace(self._shared, class_options={cls.name: own}, arguments=()),
            expects_jml=self._annotated.has_jml(cls),
        )

    def _class_named(self, wanted: str, subject: str) -> ClassFile:
        chosen = self._matching(wanted, self._of_user)
        if len(chosen) > 1:
            raise InputError.saying(f"{subject} is ambiguous; write one of {_listed(chosen)}")
        if cls := chosen[0] if chosen else self._from_libraries(wanted):
            return cls
        advice = self._suggestion(wanted) or "; a library's class needs its package"
        raise InputError.saying(
            f"{subject} is no class of the sources, the class path or the JDK{advice}"
        )

    # Names

    def _matching(self, wanted: str, among: Iterable[ClassFile]) -> list[ClassFile]:
        spelled = _dotted(wanted)
        names = {cls: self._of_user[cls] for cls in among}
        exact = [cls for cls, name in names.items() if name == spelled]
        return exact or [cls for cls, name in names.items() if name.endswith(f".{spelled}")]

    def _from_libraries(self, wanted: str) -> ClassFile | None:
        """Any of the last dots may stand for a `$`."""
        parts = re.split("[./]", wanted)
        for outer in range(len(parts), 0, -1) if all(parts) and wanted.isprintable() else ():
            name = "$".join(["/".join(parts[:outer]), *parts[outer:]])
            if self.classes.exists(name):
                return self.classes[name]
        return None

    def _suggestion(self, wanted: str) -> str:
        simple = _dotted(wanted).rpartition(".")[2]
        known = {name.rpartition(".")[2].lower(): name for name in self._of_user.values()}
        for package in ("java/util", "java/util/concurrent", "java/util/concurrent/atomic"):
            if simple.isidentifier() and self.classes.real(f"{package}/{simple}"):
                known.setdefault(simple.lower(), _dotted(f"{package}/{simple}"))
        from difflib import get_close_matches

        close = get_close_matches(simple.lower(), known, 1)
        return f"; did you mean {known[close[0]]}?" if close else ""

    def _is_skipped(self, name: str) -> bool:
        return any(pattern.fullmatch(_dotted(name)) for pattern in self._skipped)

    def _check_skipped(self, names: Sequence[str]) -> None:
        for text, pattern in zip(self._options.skip, self._skipped, strict=True):
            if not (self._options.is_partial or any(map(pattern.fullmatch, names))):
                raise InputError.saying(
                    f"{text}, in `skip`, matches no class of the sources{self._suggestion(text)}"
                )


def _launch(class_name: str, jdk_version: int, classes: Classes) -> Method:
    cls = classes[class_name]
    main = find_main(classes, cls, jdk_version)
    assert main
    return entry_point(classes, cls, main)


def _dotted(name: str) -> str:
    return name.replace("/", ".").replace("$", ".")


def skip_pattern(text: str) -> re.Pattern[str]:
    """As in any name of a class, the package may be left out."""
    return re.compile(r"(?:.*\.)?" + ".*".join(map(re.escape, re.split(r"\*+", _dotted(text)))))


def _listed(classes: Sequence[ClassFile]) -> str:
    names = [_dotted(cls.name) for cls in classes[:_MOST_NAMES_SHOWN]]
    more = len(classes) - len(names)
    return ", ".join(names) + (f" and {more:,} more" if more else "")


def _merged(own: ClassOptions, common: ClassOptions) -> ClassOptions:
    values = {each.name: getattr(own, each.name) for each in fields(own)}
    for name, value in values.items():
        if isinstance(value, Mapping):
            values[name] = {**getattr(common, name), **value}
        elif value in (None, ()):
            values[name] = getattr(common, name)
    return ClassOptions(**values)


def _place(cls: ClassFile, methods: Iterable[Method]) -> Place | None:
    """The first line with code, since a class file does not say where a declaration is."""
    if not cls.source or cls.origin:
        return None
    codes = (each.code for each in methods if each.owner is cls and "$" not in each.name)
    lines = (line for code in codes if code for line in code.lines.values())
    return Place(cls.source, min(lines, default=1))
