"""`jmlcheck tests`, judged by the real javac, JUnit and JaCoCo."""

import os
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

import jmlcheck
from support.command import PATIENCE, run
from support.folders import DOCS, ROOT
from support.system_jars import jars

DATA = Path(__file__).parent / "generated"
STRUCTURES = ROOT / "casestudies" / "structures"
JARS = (
    *("junit-jupiter-api", "junit-jupiter-engine", "opentest4j", "apiguardian-api"),
    *("junit-platform-commons", "junit-platform-engine", "junit-platform-launcher"),
    *("org.jacoco.core", "asm-all"),
)
SEEDED_BUGS = {
    "AvlTree": ("lean(node.right) > 0", "lean(node.right) > 1"),
    "InsertionSort": ("gap > 0 &&", "gap > 1 &&"),
    "RedBlackTree": ("top.left.isRed = top.right.isRed = false", "top.left.isRed = false"),
    "SearchTree": ("node.key = last.key;", ""),
    "SortedList": ("mine.value <= theirs.value", "mine.value < theirs.value"),
}
SIGN = "package shop; class Sign { static int of(int x) { return x < 0 ? -1 : 1; } }"


def tool(*words):
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def javac(sources, into, *options):
    files = sorted(sources.rglob("*.java")) if sources.is_dir() else [sources]
    tool("javac", "-J-XX:TieredStopAtLevel=1", "-d", into, *options, *files)
    return into


def with_junit(*folders):
    return os.pathsep.join((*jars(*JARS), *map(str, folders)))


def compile_tests(generated, classes):
    strict = ("-encoding", "ascii", "-Xlint:rawtypes,unchecked", "-Werror")
    return javac(generated, classes.with_name("tests"), "-cp", with_junit(classes), *strict)


@pytest.fixture(scope="module")
def junit(tmp_path_factory):
    """Gives the lines of Drive.java, split at their tabs."""
    driver = javac(DATA / "Drive.java", tmp_path_factory.mktemp("driver"), "-cp", with_junit())

    def drive(*words):
        printed = tool(
            "java", "-XX:TieredStopAtLevel=1", "-ea", "-cp", with_junit(driver), "Drive", *words
        )
        return [line.split("\t") for line in printed.splitlines()]

    return drive


def not_passed(lines):
    return {line[2]: line[1] for line in lines if line[0] == "test" and line[1] != "SUCCESSFUL"}


@pytest.mark.slow
def test_the_tests_of_the_structures_cover_every_branch_and_catch_bugs(tmp_path, junit):
    written = 0
    # Each with the least bound that reaches all its branches.
    for bound, names in {
        2: ("AvlTree", "InsertionSort", "SortedList"),
        3: ("RedBlackTree", "SearchTree"),
    }.items():
        options = jmlcheck.Options(bound=bound, classes=names)
        generated = jmlcheck.generate_tests([STRUCTURES], tmp_path / "generated", options)
        assert (generated.exit_code, generated.omitted, generated.weakened) == (0, (), ())
        written += sum(each.tests for each in generated.files)
    # JaCoCo 0.8.6 reads no newer class files.
    classes = javac(STRUCTURES, tmp_path / "classes", "--release", "11")
    tests = compile_tests(tmp_path / "generated", classes)
    lines = junit("--cover", classes, tests)
    assert not not_passed(lines)
    assert sum(line[0] == "test" for line in lines) == written < 100
    missed = {line[1].removesuffix(".java"): line[3] for line in lines if line[0] == "branches"}
    assert missed == dict.fromkeys(SEEDED_BUGS, "")

    (seeded := tmp_path / "seeded").mkdir()
    for name, (right, wrong) in SEEDED_BUGS.items():
        source = (STRUCTURES / f"{name}.java").read_text()
        assert source.count(right) == 1
        (seeded / f"{name}.java").write_text(source.replace(right, wrong))
    failed = not_passed(junit(javac(seeded, tmp_path / "wrong"), tests))
    assert {name.partition("GeneratedTest")[0] for name in failed} == set(SEEDED_BUGS)


@pytest.mark.slow
def test_the_tests_of_everyday_classes_pass_on_the_jvm(tmp_path, junit):
    styles = DATA / "styles"
    nested = ("Cursor", "Numbers", "Device", "Probe", "Builder", "Log", "Rung")
    methods = ("Range.has", "Range.new", "Order.new()", "1View.sum", "1View.new")
    options = jmlcheck.Options(
        bound=2,
        all_paths=True,
        classes=(*sorted(each.stem for each in styles.rglob("*.java")), *nested),
        checked_methods=(*methods, *(f"Basket.{each}" for each in ("note", "claim", "none"))),
    )
    generated = jmlcheck.generate_tests([styles], tmp_path / "generated", options)
    assert (generated.exit_code, generated.omitted) == (0, ())
    assert len(generated.files) == len([*styles.rglob("*.java")]) - 1  # Gift has no method.
    classes = javac(styles, tmp_path / "classes")
    lines = junit(classes, compile_tests(tmp_path / "generated", classes))
    assert len(lines) == generated.check.stats.paths
    assert not not_passed(lines)
    weakened = {each.method for each in generated.weakened}
    assert weakened == {"Grid.large()", "Grid.wide()", "Shelf.rest(Iterator)"}


@pytest.mark.slow
def test_the_few_tests_of_a_class_with_collections_catch_its_bugs(tmp_path, junit):
    source = DATA / "styles" / "Shelf.java"
    options = jmlcheck.Options(bound=2)
    (file,) = jmlcheck.generate_tests([source], tmp_path / "generated", options).files
    assert file.tests < 20
    assert not re.search(r"void (book_|newBook|newLoan)|allocate\(", Path(file.path).read_text())
    classes = javac(source, tmp_path / "classes")
    tests = compile_tests(tmp_path / "generated", classes)
    assert not not_passed(junit(classes, tests))

    text = source.read_text()
    for right, wrong in {
        "new Book(title, year)": "new Book(title, year + 1)",
        "books.poll()": "books.peek()",
        "days += 7": "days += 6",
        "loans.containsKey(reader)": "false",
    }.items():
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    (seeded := tmp_path / "Shelf.java").write_text(text)
    failed = not_passed(junit(javac(seeded, tmp_path / "wrong"), tests))
    methods = {re.search(r"\.(\w+?)_", name)[1] for name in failed}
    assert methods == {"add", "takeOldest", "lend", "knows"}


def test_by_default_the_fewest_tests_cover_the_branches(tmp_path, write_java):
    source = write_java("""
        class Flags {
            record Pair(int left, int right) {}
            static int sum(boolean a, boolean b, boolean c) {
                return 1 + (a ? 1 : 0) + (b ? 2 : 0) + (c ? 4 : 0);
            }
        }""")
    for words, count in (((), 2), (("--all-paths",), 8)):
        done = run("tests", source, "--output", tmp_path / "generated", *words)
        assert f"FlagsGeneratedTest.java: {count} tests" in done.stdout


@pytest.mark.slow
def test_a_violation_gets_a_failing_test_and_a_random_path_none(tmp_path, junit):
    done = run("tests", DATA / "Faulty.java", "--output", tmp_path / "generated")
    assert done.returncode == 1
    assert "of which 2 must fail for a violation" in done.stdout
    assert re.search(r"Paths with no test:\n  Faulty.toss\(\), \d paths?: .* random", done.stdout)
    assert "// No test for" in (tmp_path / "generated" / "FaultyGeneratedTest.java").read_text()
    classes = javac(DATA / "Faulty.java", tmp_path / "classes")
    lines = junit(classes, compile_tests(tmp_path / "generated", classes))
    assert all((line[1] == "FAILED") == line[2].endswith("violatesContract") for line in lines)
    messages = sorted(line[3] for line in lines if line[1] == "FAILED")
    assert "ArithmeticException" in messages[0]
    assert "postcondition" in messages[1]


@pytest.mark.slow
def test_no_test_counts_on_the_clock_a_box_or_a_broken_class(tmp_path, write_java, junit):
    source = write_java("""
        class Odd {
            static int count;
            static class Broken { static { if (++count > 0) throw new IllegalStateException(); }
                static void touch() {} }
            static long now() { return System.nanoTime(); }
            static boolean same(Integer a, Integer b) { return a != null && b != null && a == b; }
            static int next() { if (count != count) Broken.touch(); return ++count; }
        }""")
    options = jmlcheck.Options(checked_methods=("now", "same", "next"))
    generated = jmlcheck.generate_tests([source], tmp_path / "generated", options)
    assert any("now()" in str(each) for each in generated.omitted)
    classes = javac(source, tmp_path / "classes")
    lines = junit(classes, compile_tests(tmp_path / "generated", classes))
    assert {line[1] for line in lines} == {"SUCCESSFUL"}


@pytest.mark.slow
def test_many_paths_go_into_nested_classes_and_share_no_state(tmp_path, write_java, junit):
    names = "abcdefgh"
    source = write_java(f"""
        import java.util.concurrent.atomic.AtomicInteger;
        class Bits {{
            static final AtomicInteger CALLS = new AtomicInteger();
            static int count({", ".join(f"boolean {each}" for each in names)}) {{
                return CALLS.getAndIncrement()
                    + {" + ".join(f"({each} ? 1 : 0)" for each in names)};
            }}
        }}""")
    options = jmlcheck.Options(checked_methods=("Bits.count",), all_paths=True)
    jmlcheck.generate_tests([source], tmp_path / "generated", options)
    classes = javac(source, tmp_path / "classes")
    lines = junit(classes, compile_tests(tmp_path / "generated", classes))
    assert Counter((line[1], line[2].partition(".")[0]) for line in lines) == {
        ("SUCCESSFUL", "BitsGeneratedTest$Part1"): 200,
        ("SUCCESSFUL", "BitsGeneratedTest$Part2"): 56,
    }


def test_the_example_of_the_manual_is_what_is_written(tmp_path):
    manual = (DOCS / "reference/symbolic.md").read_text()
    options = jmlcheck.Options(checked_methods=("Shelf.takeOldest",), bound=1)
    (file,) = jmlcheck.generate_tests([DATA / "styles" / "Shelf.java"], tmp_path, options).files
    shown = re.search(r"```java\n(.*?)```", manual, re.DOTALL)[1]
    assert "".join(shown.split()) in "".join(Path(file.path).read_text().split())


class TestTheFolder:
    @pytest.fixture(autouse=True)
    def _project(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        Path("Sign.java").write_text(SIGN)
        Path("Other.java").write_text("class Other { int one() { return 1; } }")
        self.file = Path("out/shop/SignGeneratedTest.java")

    def generate(self, *paths, **options):
        paths = paths or ("Other.java", "Sign.java")
        return jmlcheck.generate_tests(paths, "out", jmlcheck.Options(**options))

    def refusal(self):
        generated = self.generate()
        assert generated.exit_code == 2
        assert not Path("out/OtherGeneratedTest.java").exists()
        return generated.check.errors[0].message

    def test_a_file_of_somebody_else_stays(self):
        self.file.parent.mkdir(parents=True)
        self.file.write_text("mine")
        assert "was not written by jmlcheck" in self.refusal()
        assert self.file.read_text() == "mine"

    def test_an_edited_file_stays(self):
        self.generate("Sign.java")
        self.file.write_text(edited := self.file.read_text().replace("of_1", "negative"))
        assert "has been edited" in self.refusal()
        assert self.file.read_text() == edited

    def test_an_unedited_file_is_replaced_whatever_its_line_ends(self):
        self.generate()
        self.file.write_bytes(self.file.read_bytes().replace(b"\n", b"\r\n"))
        assert self.generate(checked_methods=("Sign.new",)).exit_code == 0
        assert "of_1" not in self.file.read_text()

    @pytest.mark.parametrize("link", ["out", "out/shop", "out/shop/SignGeneratedTest.java"])
    def test_nothing_is_written_through_a_link(self, link):
        (elsewhere := Path("elsewhere").absolute()).mkdir()
        Path(link).parent.mkdir(parents=True, exist_ok=True)
        Path(link).symlink_to(elsewhere / "Absent.java" if link.endswith(".java") else elsewhere)
        assert f"{link} is a symbolic link" in self.refusal()
        assert not [*elsewhere.iterdir()]

    def test_a_file_is_no_folder(self):
        Path("out").write_text("mine")
        assert "out is not a folder" in self.refusal()

    def test_a_file_of_an_earlier_run_is_listed_and_kept(self):
        self.generate()
        assert self.generate("Other.java").stale == (str(self.file),)
        assert self.file.exists()

    def test_a_second_run_passes_over_the_tests_and_writes_the_same(self):
        written = []
        for seed in "12":
            self.file.unlink(missing_ok=True)
            done = run("tests", ".", "--output", "out", env=os.environ | {"PYTHONHASHSEED": seed})
            assert done.returncode == 0
            assert f"wrote {self.file}: 2 tests" in done.stdout
            written.append(self.file.read_bytes())
        assert written[0] == written[1]

    @pytest.mark.parametrize(
        ("words", "message"),
        [
            (("Sign.java",), "Missing option '--output'"),
            (("Sign.java", "--output", ""), "needs the name of a folder"),
            (("Sign.java", "--output", "--bound"), "needs the name of a folder"),
            (("Sign.java", "--output", "out", "--method", "Sign.off"), "did you mean Sign.of?"),
        ],
    )
    def test_bad_usage_writes_nothing(self, words, message):
        done = run("tests", *words)
        assert done.returncode == 2
        assert message in done.stderr
        assert sorted(os.listdir()) == ["Other.java", "Sign.java"]
