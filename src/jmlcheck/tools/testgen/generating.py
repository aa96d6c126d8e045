"""Checks the methods, and writes their tests."""

from collections import defaultdict
from collections.abc import Callable

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Options
from jmlcheck.result import Result, TargetResult, Verdict
from jmlcheck.result.generated_tests import GeneratedFile, GeneratedTests
from jmlcheck.run.job import INTERRUPTED
from jmlcheck.tools.testgen.facts import Facts
from jmlcheck.tools.testgen.folder import Folder, is_marked
from jmlcheck.tools.testgen.units import unit_for, unit_name
from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.model.source import names_model
from jmlcheck.translator.source.sources import read_sources

Check = Callable[[list[str], Options], Result]


def generate(paths: list[str], output: str, options: Options, check: Check) -> GeneratedTests:
    try:
        return _generate(paths, Folder(output), options, check)
    except InputError as error:
        return GeneratedTests(Result(Verdict.ERROR, errors=error.diagnostics))
    except KeyboardInterrupt:
        return GeneratedTests(Result(Verdict.INCONCLUSIVE, reasons=(Diagnostic(INTERRUPTED),)))


def _generate(paths: list[str], folder: Folder, options: Options, check: Check) -> GeneratedTests:
    if names_model(paths):
        raise InputError.saying("tests are generated for Java, and not for a BIR model")
    paths = _without_our_tests(paths, options)
    sources = JavaSources(paths, options)
    facts = Facts(sources.linker.classes)
    subjects = {
        each.target: facts.top_level(facts.classes[each.class_name]) for each in sources.harnesses()
    }
    # No search is spent on tests that have nowhere to go.
    folder.require_free(unit_name(facts, each) for each in subjects.values())
    result = check(paths, options)
    if any(each.message.startswith(INTERRUPTED) for each in result.reasons):
        return GeneratedTests(result)
    targets: dict[ClassFile, list[TargetResult]] = defaultdict(list)
    for each in result.targets:
        targets[subjects[each.target]].append(each)
    units = [unit_for(facts, *each, options) for each in targets.items()]
    texts = {each.name: each.text for each in units if each.tests}
    folder.write(texts)
    return GeneratedTests(
        result,
        tuple(
            GeneratedFile(str(folder.path_of(each.name)), each.tests, each.failing)
            for each in units
            if each.tests
        ),
        tuple(each for unit in units for each in unit.omitted),
        tuple(each for unit in units for each in unit.weakened),
        tuple(sorted(folder.others(texts))),
    )


def _without_our_tests(paths: list[str], options: Options) -> list[str]:
    """The output may lie among the sources, and a second run must not test the tests."""
    files = read_sources(paths, options.encoding, processors=bool(options.processor_path))
    kept = [each.path for each in files if not is_marked(each.data)]
    if not kept:
        raise InputError.saying("these files are all generated tests; name the sources")
    return paths if len(kept) == len(files) else kept
