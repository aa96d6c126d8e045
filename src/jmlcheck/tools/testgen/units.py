"""The test file for one top-level class."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from jmlcheck.base.options import Options
from jmlcheck.result import TargetResult
from jmlcheck.result.examples import Example
from jmlcheck.result.generated_tests import NoTestError, Shortfall
from jmlcheck.tools.testgen.cases import CaseWriter, indented
from jmlcheck.tools.testgen.choosing import cover, is_trivial
from jmlcheck.tools.testgen.constructors import Constructors
from jmlcheck.tools.testgen.facts import Facts
from jmlcheck.tools.testgen.helpers import helper_texts
from jmlcheck.tools.testgen.isolation import classes_reached, packages_to_reload
from jmlcheck.tools.testgen.literals import as_ascii
from jmlcheck.tools.testgen.scope import JUNIT, Scope, unused
from jmlcheck.translator.classes.classfile import ClassFile

_MOST_TESTS, _MOST_WORDS = 1000, 8000
"""For one class. Its constant pool has 65,535 entries, and a word or a test takes a few."""
_MOST_RELOADED = 200
"""For a class that the JVM loads and verifies again for each test."""


@dataclass
class Unit:
    """One generated test file, with its counts and its shortfalls."""

    name: str
    """With its package's folders, and no ending."""
    text: str = ""
    tests: int = 0
    failing: int = 0
    omitted: list[Shortfall] = field(default_factory=list)
    weakened: list[Shortfall] = field(default_factory=list)


def unit_name(facts: Facts, subject: ClassFile) -> str:
    """Build tools look for the ending `Test`."""
    taken = {
        each.name.removesuffix("Test")
        for each in facts.classes.of_user
        if each.name.endswith("Test")
    }
    return f"{unused(f'{subject.name}Generated', taken)}Test"


def unit_for(
    facts: Facts, subject: ClassFile, targets: Sequence[TargetResult], options: Options
) -> Unit:
    unit, scope = Unit(unit_name(facts, subject)), Scope(facts, subject)
    # The class path may hold an earlier run's class of this name.
    name = scope.claim(unit.name.rpartition("/")[2])
    reached = classes_reached(facts, (e for target in targets for e in _examples_of(target)))
    constructors = Constructors(facts.classes)
    writer = CaseWriter(scope, constructors, reached)
    # A test that is only tried out must leave no import or helper in the file.
    trial = CaseWriter(Scope(facts, subject), constructors, reached)
    tests: list[str] = []
    for target in targets:
        examples = _examples_of(target)
        if not _is_named(target, options):
            examples = [each for each in examples if not is_trivial(each, facts, constructors)]
        chosen = _chosen(target, examples, trial, unit, options)
        tests += _tests_of(target, chosen, writer, unit)
    unit.tests = len(tests)
    packages = packages_to_reload(facts, reached)
    marks = []
    if packages:
        extension = f"{name}.{scope.own_class(scope.helper('FreshClasses'))}"
        marks.append(f"@{scope.top_level(f'{JUNIT}extension/ExtendWith')}({extension}.class)")
    members = [
        *_in_parts(tests, scope, _MOST_RELOADED if packages else _MOST_TESTS),
        *("\n".join(each.lines) for each in writer.stubs.made.values()),
        *helper_texts(scope, packages),
    ]
    if scope.has_raw_types:
        marks.append(
            f'@{scope.top_level("java/lang/SuppressWarnings")}({{"rawtypes", "unchecked"}})'
        )
    sections = [
        f"package {scope.package.replace('/', '.')};" if scope.package else "",
        "\n".join(scope.imports()).strip(),
        "\n".join(_comment(each) for each in unit.omitted),
        "\n".join([*marks, _class(name, members)]),
    ]
    unit.text = as_ascii("\n\n".join(filter(None, sections)) + "\n")
    return unit


def _examples_of(target: TargetResult) -> list[Example]:
    """A path's own example may keep a contract that other inputs for the path break."""
    failing = (each.example for each in target.violations if each.example)
    return [*target.examples, *(each for each in failing if each not in target.examples)]


def _is_named(target: TargetResult, options: Options) -> bool:
    name = "." + target.target.name.partition("(")[0].replace("$", ".")
    wanted = (each.partition("(")[0].replace("$", ".") for each in options.checked_methods)
    return any(name.endswith(f".{each}") for each in wanted)


def _chosen(
    target: TargetResult, examples: list[Example], trial: CaseWriter, unit: Unit, options: Options
) -> list[Example]:
    confirmed = {each.example.failure for each in target.violations if each.example}
    reasons: dict[int, str] = {}

    def length_of(index: int) -> int | None:
        try:
            if examples[index].failure and examples[index].failure not in confirmed:
                raise NoTestError("the solver's input was not confirmed to fail in this way")
            return len(trial.case(examples[index]).text)
        except NoTestError as error:
            reasons[index] = str(error)
            return None

    if options.all_paths:
        chosen, missed = [at for at in range(len(examples)) if length_of(at)], [*reasons]
    else:
        chosen, missed = cover(examples, length_of)
    omitted = Counter(reasons[each] for each in missed)
    unit.omitted += (Shortfall(target.target.name, n, why) for why, n in omitted.items())
    return [examples[each] for each in chosen]


def _tests_of(
    target: TargetResult, examples: list[Example], writer: CaseWriter, unit: Unit
) -> list[str]:
    cases = [writer.case(each) for each in examples]
    weakened = Counter(doubt for each in cases for doubt in each.doubts)
    unit.failing += sum(bool(each.failure) for each in examples)
    unit.weakened += (Shortfall(target.target.name, n, why) for why, n in weakened.items())
    return [each.text for each in cases]


def _comment(omitted: Shortfall) -> str:
    text = f"No test for {omitted.paths} of the paths of {omitted.method}: {omitted.reason}."
    # A library's names can hold anything, and javac reads escapes in comments too.
    return "// " + re.sub(r"[\\\r\n]", "?", text)


def _class(name: str, members: Sequence[str]) -> str:
    body = "\n".join(indented("\n\n".join(members).split("\n")))
    return f"class {name} {{\n{body}\n}}"


def _in_parts(tests: Sequence[str], scope: Scope, most: int) -> Sequence[str]:
    parts: list[list[str]] = [[]]
    words: set[str] = set()
    for test in tests:
        if len(parts[-1]) == most or len(words) > _MOST_WORDS:
            parts.append([])
            words.clear()
        parts[-1].append(test)
        words.update(test.split())
    if len(parts) == 1:
        return tests
    mark = f"@{scope.top_level(f'{JUNIT}Nested')}"
    return [
        f"{mark}\n{_class(scope.own_class(f'Part{number}'), part)}"
        for number, part in enumerate(parts, 1)
    ]
