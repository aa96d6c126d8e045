"""After an edit javac compiles less, and the answer is still that of a full compilation."""

import os
import random
import shutil
import zlib
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.javac import incremental
from support.edited_project import EDITS, edit_to, files_with
from support.projects import write

OPTIONS = jmlcheck.Options(classpath=("lib",))


class Project:
    """The project on disk, with a cache that follows its edits and one that never holds it."""

    def __init__(self, monkeypatch):
        self._patch = monkeypatch
        self.compiled = []
        """For each run of javac since the last edit, how many sources it compiled."""
        write({"Warm.java": "class Warm {}"})
        jmlcheck.lint(["Warm.java"])
        self._used = os.environ["JMLCHECK_CACHE"]
        self._clean = Path("clean").absolute()
        with suppress(shutil.Error):  # Other tests replace entries meanwhile.
            shutil.copytree(self._used, self._clean)
        self._in_clean_cache(lambda: jmlcheck.lint([self._another_file()]))
        run_javac = incremental.run_javac

        def counting(*arguments, **keywords):
            output = run_javac(*arguments, **keywords)
            self.compiled.append(len(output.outlines))
            return output

        monkeypatch.setattr(incremental, "run_javac", counting)

    def _another_file(self):
        """Makes the JVM write its class-data archive."""
        write({"Other.java": f"class Other {{}} // {self._clean}"})
        return "Other.java"

    def _in_clean_cache(self, action):
        with self._patch.context() as patch:
            patch.setenv("JMLCHECK_CACHE", str(self._clean))
            return action()

    def edit(self, edits):
        self.compiled.clear()
        for path, text in files_with(edits).items():
            if text is None:
                Path(path).unlink(missing_ok=True)
            elif not os.path.exists(path) or Path(path).read_text() != text:
                write({path: text})

    def from_scratch(self, action):
        before = set(self._clean.glob("*/*"))
        answer = self._in_clean_cache(action)
        for entry in set(self._clean.glob("*/*")) - before:
            entry.unlink()
        return answer


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = Project(monkeypatch)
    made.edit({})
    assert jmlcheck.lint(["src"], OPTIONS).errors == ()
    return made


def program(options=OPTIONS):
    """Every byte of the class files and every contract, or else the errors."""
    try:
        _, compiled = JavaSources(["src"], options).compilation()
    except jmlcheck.InputError as error:
        return [(each, each.place and each.place.column) for each in error.diagnostics]
    return [*compiled.classes.items()], compiled.specs


def test_only_a_changed_declaration_recompiles_other_files(project):
    edits = dict([edit_to("values()")])
    project.edit(edits)
    assert jmlcheck.check(["src"], OPTIONS).verdict == "verified"
    assert project.compiled == [1]

    # It renumbers the contract of a method that another file has a bridge to.
    edits.update([edit_to("//@ requires true;")])
    project.edit(edits)
    after_contract = program()
    assert project.compiled == [1]
    assert after_contract == project.from_scratch(program)

    edits.update([edit_to("4")])
    project.edit(edits)
    assert jmlcheck.check(["src"], OPTIONS).verdict == "violated"
    assert project.compiled == [9]


@pytest.mark.slow
def test_a_clause_that_uses_a_private_class_of_another_file(project):
    clause, body = edit_to("head.value < 9"), edit_to("level = 0;")
    for edits, compiled in (([clause], 9), ([clause, body], 1), ([body], 9)):
        project.edit(dict(edits))
        answer = program()
        assert project.compiled == [compiled]
        assert answer == project.from_scratch(program)


@pytest.mark.slow
def test_a_file_that_gets_jml_takes_the_numbers_of_another(project):
    def block(name):
        return zlib.crc32(f"src/{name}.java".encode()) % 2**16

    names = sorted((f"A{number}" for number in range(9999)), key=lambda name: (block(name), name))
    first, second = next(pair for pair in pairwise(names) if len({*map(block, pair)}) == 1)
    text = "class %s { int n; %s }"
    for clause in ("", "/*@ invariant n > 1; @*/"):
        write({f"src/{first}.java": text % (first, clause)})
        write({f"src/{second}.java": text % (second, "/*@ invariant n > 2; @*/")})
        answer = program()
    assert answer == project.from_scratch(program)
    assert len(answer[1].classes) == len({*answer[1].blocks.values()}) + 1  # `Base` has `Node`.


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits(project, seed):
    chance, edits, partial = random.Random(seed), {}, 0
    for step in range(25):
        tried = edits | dict(chance.sample(EDITS, chance.choice((1, 1, 2))))
        if edits and chance.random() < 0.3:
            del tried[chance.choice(sorted(edits))]
        project.edit(tried)
        options = jmlcheck.Options(classpath=("lib",), nullable_by_default=chance.random() < 0.1)
        answer = program(options)
        partial += any(0 < count < 8 for count in project.compiled)
        assert answer == project.from_scratch(lambda: program(options)), (step, edits, tried)  # noqa: B023
        if isinstance(answer, tuple):  # The next edit takes back one that was wrong.
            edits = tried
    assert partial
