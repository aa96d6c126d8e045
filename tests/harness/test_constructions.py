"""How a generated harness builds its object: for a class with no source, and by `--new`."""

import json
import shutil
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import ClassOptions
from support.command import check_json, run
from support.java_programs import jdk_tool

SAVED = Path(__file__).parent.parent / "tools" / "saved"
COUNTS = "private int n; public synchronized int next() { return ++n; }"
LIBRARY = {
    "Ring": f"""public class Ring {{
        public Ring(int size, String name, Object extra) {{ this(size); }}
        public Ring(int size) {{ if (size < 2) throw new IllegalArgumentException(); }}
        public Ring(int size, boolean fair) {{ this(size); }}
        {COUNTS} }}""",
    "Store": "public interface Store { int next(); }",
    "StoreBuilder": f"""public class StoreBuilder {{
        private StoreBuilder() {{}}
        public static StoreBuilder newBuilder() {{ return new StoreBuilder(); }}
        public Store build() {{ return new Store() {{ {COUNTS} }}; }} }}""",
    "Gate": f"""public class Gate {{
        private Gate() {{}}
        public static Builder builder() {{ return new Builder(); }}
        public static class Builder {{
            private int limit;
            private Builder() {{}}
            public Builder name(String name) {{ return this; }}
            public Builder limit(int limit) {{ this.limit = limit; return this; }}
            public Gate build() {{
                if (limit == 0) throw new IllegalStateException();
                return new Gate();
            }}
        }}
        {COUNTS} }}""",
    "Source": "public abstract class Source { public abstract int next(); }",
    "SingleThreadSource": """public class SingleThreadSource extends Source {
        private int n; public int next() { return ++n; } }""",
    "Sources": f"""public class Sources {{
        static class Locked extends Source {{ {COUNTS} }}
        public static Source locked(long seed) {{ return new Locked(); }} }}""",
    "Log": f"""public class Log {{
        public Log() {{ System.loadLibrary("log"); }}
        public Log(String name) {{}}
        {COUNTS} }}""",
    "Native": f"""public class Native {{
        public Native() {{ System.loadLibrary("native"); }}
        {COUNTS} }}""",
    "Time": """public interface Time {
        Time SYSTEM = new Time() { public long now() { return 7; } public void rest() {} };
        long now(); void rest(); }""",
    "Slot": "public interface Slot { Object get(); void clear(); }",
    "PlainSlot": """public class PlainSlot implements Slot {
        private final Object held;
        public PlainSlot(Object held) { this.held = held; }
        public Object get() { return held; }
        public void clear() {} }""",
    "Maker": "public interface Maker { Slot make(); boolean isValid(Slot slot); }",
    "Pool": """public class Pool {
        private final Maker maker; private final Time time;
        public Pool(Maker maker, Time time) { this.maker = maker; this.time = time; }
        public int next() {
            Slot a = maker.make(), b = maker.make();
            if (a == b || a.get() == b.get() || !maker.isValid(a) || time.now() != 7) {
                while (true) Thread.onSpinWait();
            }
            return 0;
        } }""",
    "Racy": """public class Racy {
        private volatile int n;
        public Racy(int start) { n = start; }
        public int next() { return ++n; } }""",
}
BOX = """
package shop;
public class Box {
    private int size;
    private final int most;
    //@ private invariant size <= most;
    Box(int most) {
        if (most < 0) throw new IllegalArgumentException("too small");
        this.most = most;
    }
    public synchronized void add() { if (size < most || most == 40) size += most; }
}
"""


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    for name, text in LIBRARY.items():
        (folder / f"{name}.java").write_text(f"package lib; {text}")
    jdk_tool("javac", "-g", "-d", folder / "classes", *folder.glob("*.java"))
    return Path(shutil.make_archive(folder / "lib", "zip", folder / "classes"))


@pytest.fixture
def box(tmp_path, monkeypatch):
    (tmp_path / "Box.java").write_text(BOX)
    monkeypatch.chdir(tmp_path)
    return "Box.java"


def check(class_path, name, **options):
    tables = {"*": ClassOptions(methods=("next",)), **options.pop("class_options", {})}
    options |= {
        "classes": (f"lib.{name}",),
        "class_options": tables,
        "linearizable": True,
        "calls": 1,
    }
    return jmlcheck.check([], jmlcheck.Options(classpath=(str(class_path),), **options))


def check_box(box, expression):
    return jmlcheck.check([box], jmlcheck.Options(classes=("Box",), new=expression, calls=2))


def built_by(result):
    [calls] = (each for each in result.bounds if each.startswith("the calls: "))
    return calls.removeprefix("the calls: ").removesuffix("; next()")


class TestALibrarysClass:
    @pytest.mark.parametrize(
        ("name", "expected"),
        [
            ("Ring", "new Ring(2); new Ring(4, true)"),
            ("Store", "StoreBuilder.newBuilder().build()"),
            ("Gate", "Gate.builder().limit(1).build()"),
            ("Source", "Sources.locked(1L)"),
            ("Log", 'new Log("a")'),
        ],
    )
    def test_it_is_built_in_the_simplest_way_that_works(self, library, name, expected):
        result = check(library, name)
        assert (result.verdict, built_by(result)) == ("verified", expected)

    def test_its_arguments_are_the_librarys_own_and_its_callbacks_give_new_objects(self, library):
        result = check(library, "Pool")
        assert result.verdict == "verified"
        assert "return new PlainSlot(new Object());" in built_by(result)
        assert built_by(result).endswith(", Time.SYSTEM)")

    def test_if_every_way_is_refused_the_error_says_why(self, library):
        assert "System.loadLibrary" in check(library, "Native").errors[0].message

    def test_the_pools_of_a_constructor_win(self, library):
        settings = {"lib.Racy": ClassOptions(pools={"new.start": (5, 6)})}
        assert built_by(check(library, "Racy", class_options=settings)) == "new Racy(5 | 6)"

    def test_a_class_that_cannot_be_built_names_the_way_out(self):
        options = jmlcheck.Options(classes=("java.util.Queue",))
        assert "--new" in jmlcheck.check([], options).errors[-1].message

    @pytest.mark.slow
    @pytest.mark.parametrize("name", ["Pool", "Gate"])
    def test_the_bounds_are_java(self, library, name):
        expression = built_by(check(library, name))
        assert check(library, name, new=expression).verdict == "verified"

    @pytest.mark.slow
    def test_a_result_is_reused_until_the_package_has_another_class(self, library, tmp_path):
        folder = shutil.copytree(library.parent / "classes", tmp_path / "classes")
        hidden = (folder / "lib/Sources.class").rename(tmp_path / "hidden")
        assert not check(folder, "Source").targets[0].is_reused
        assert check(folder, "Source").targets[0].is_reused
        hidden.rename(folder / "lib/Sources.class")
        assert built_by(check(folder, "Source")) == "Sources.locked(1L)"

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("words", "start"), [((), "new Racy(1)"), (("--new", "new Racy(9)"), "new Racy(9)")]
    )
    def test_a_violation_says_how_it_was_built_and_replays(self, library, tmp_path, words, start):
        common = "--no-config", "-cp", library, "--class", "lib.Racy", "--linearizable"
        result = check_json(*common, *words, cwd=tmp_path)
        assert result["violations"][0]["scenario"][0]["calls"][0] == f"begin with {start}"
        (tmp_path / "saved.json").write_text(json.dumps(result))
        assert jmlcheck.replay(tmp_path / "saved.json").verdict == "violated"

    def test_a_result_from_when_every_constructor_was_tried_replays(self):
        result = jmlcheck.replay(SAVED / "deque-version-2.json")
        starts = [each.scenario[0][1][0] for each in result.violations]
        assert (starts, result.reasons) == (["new ArrayDeque([1])", "new ArrayDeque()"], ())


class TestNew:
    @pytest.mark.slow
    def test_it_decides_the_verdict_and_what_is_reused(self, box):
        result = check_box(box, "new Box(List.of(3).get(0)) // small")
        assert result.verdict == "verified"
        assert "the calls: new Box(List.of(3).get(0)); add()" in result.bounds
        assert check_box(box, "new Box(40)").violations[0].kind == "invariant"
        assert check_box(box, "new Box(40)").targets[0].is_reused

    @pytest.mark.slow
    def test_it_builds_an_interface_of_the_jdk(self):
        options = jmlcheck.Options(
            classes=("java.util.Queue",),
            new="new ArrayBlockingQueue<>(2)",
            class_options={"*": ClassOptions(methods=("offer", "poll"))},
            calls=1,
        )
        assert jmlcheck.check([], options).verdict == "verified"

    @pytest.mark.slow
    def test_the_key_sets_it_and_the_flag_wins(self, box):
        Path("jmlcheck.toml").write_text('[class."shop.Box"]\nnew = "new Box(40)"\n')
        assert check_json(box)["verdict"] == "violated"
        assert check_json(box, "--class", "Box", "--new", "new Box(2)")["verdict"] == "verified"

    @pytest.mark.slow
    def test_the_command_points_at_a_mistake(self, box):
        done = run("check", box, "--class", "Box", "--new", 'new Box("😀".length() + x)')
        assert done.returncode == 2
        assert "--new:1:24: error: cannot find symbol" in done.stdout + done.stderr
        assert (done.stdout + done.stderr).rstrip().endswith("^")

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("expression", "line", "column", "words"),
        [
            ("", 1, 1, "write an expression"),
            ("new Box(1);", 1, 11, "exactly one expression"),
            ("null); } static int more() { return (1", 1, 5, "closes nothing"),
            ("null /* ( */ ) + (1", 1, 14, "closes nothing"),
            ('f("(")) + (1', 1, 7, "closes nothing"),
            (r"null\u0029; int x = \u00281", 1, 5, "Unicode escape"),
            ("new Box(1) /*", 1, 12, "never closed"),
            ("new Box(\n  1", 1, 8, "never closed"),
            ("new Box(\udc80)", 1, 9, "cannot be part"),
            ("new Box(\n  x)", 2, 3, "cannot find symbol"),
            ("new Box(1) +", 1, 13, "illegal start"),
            ('"text"', 1, 1, "cannot be converted to shop.Box"),
        ],
    )
    def test_a_mistake_is_an_error_at_its_column(self, box, expression, line, column, words):
        [error] = check_box(box, expression).errors
        assert (error.place.file, error.place.line, error.place.column) == ("--new", line, column)
        assert words in error.message

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("expression", "verdict", "words"),
        [
            ("new Box(-1)", "error", "throws java.lang.IllegalArgumentException: too small"),
            ("null", "error", "gives null"),
            ("new Box(1) {{ System.exit(0); }}", "inconclusive", "never returned"),
        ],
    )
    def test_no_object_is_no_pass(self, box, expression, verdict, words):
        result = check_box(box, expression)
        assert result.verdict == verdict
        assert words in (result.errors or result.reasons)[0].message

    @pytest.mark.parametrize(
        "options",
        [
            {"classes": ("java.util.Vector", "java.util.Stack"), "new": "new Stack<>()"},
            {"classes": ("java.util.Stack",), "class_options": {"*": ClassOptions(new="null")}},
        ],
    )
    def test_it_is_for_one_class(self, options):
        assert "one class" in jmlcheck.check([], jmlcheck.Options(**options)).errors[0].message
