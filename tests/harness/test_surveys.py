"""How the methods of a class with no source are checked: which ones, and pair by pair."""

import json
import shutil

import pytest

import jmlcheck
from jmlcheck import ClassOptions, Options
from jmlcheck.report.formats import render
from support.command import check_json, run
from support.java_programs import jdk_tool

NEXT = "private int n; public synchronized int next() { return ++n; }"
LOAD = 'System.loadLibrary("x");'
MANY = "".join(
    f"""volatile int f{at};
    public {"" if at == 25 else "synchronized"} void bump{at}() {{ f{at}++; }}
    public int getF{at}() {{ return f{at}; }}
    public void use{at}(Process process) {{}}"""
    for at in range(70)
)
LIBRARY = {
    "Bag": """private final List<Object> items = new ArrayList<>();
        private volatile int waiting;
        public void add(Object item) {
            if (item == null) while (true) Thread.onSpinWait();
            waiting = 1;
            synchronized (this) { items.add(item); }
            waiting = 0;
        }
        public void addAll(List<Object> more) { if (more != null) for (var e : more) add(e); }
        public synchronized boolean contains(Object item) { return items.contains(item); }
        public List<Object> items() { return items; }
        public int getQueueLength() { return waiting; }
        void addUnlocked() { items.add(1); }
        static int made;
        public static int made() { return made++; }""",
    "Mixed": f"""{NEXT}
        public void load() {{ {LOAD} }}
        public void use(Process process) {{}}""",
    "Unrunnable": f"public void load() {{ {LOAD} }} public void reload() {{ {LOAD} }}",
    "Unbuilt": f"public Unbuilt() {{ throw new IllegalStateException(); }} {NEXT}",
    "Range": """private volatile int low, high, ticket;
        public synchronized void shift() { low++; high++; }
        public int width() { return high - low; }
        public synchronized int getLow() { return low; }
        public int draw() { return ++ticket; }""",
    "Tally": """private volatile int size;
        public void add() { size++; }
        public int size() { return size; }""",
    "Stack": """private volatile int size;
        public synchronized void push() { size++; }
        public boolean pop() {
            if (size == 0) return false;
            synchronized (this) { size--; }
            return true;
        }""",
    "Growing": f"""private int size;
        public synchronized void add() {{ if (++size > 3) {{ {LOAD} }} }}""",
    "Tokens": """
        public static final class Lease { private Lease() {} }
        private volatile int returned;
        public Lease acquire() { return new Lease(); }
        public int release(Lease lease) { return ++returned; }""",
    "Door": """private final ReentrantLock lock = new ReentrantLock();
        private int n;
        public void add() { lock.lock(); try { n++; } finally { lock.unlock(); } }
        public boolean tryAdd() {
            if (!lock.tryLock()) return false;
            try { n++; return true; } finally { lock.unlock(); }
        }""",
    "Lossy": """private final ReentrantLock lock = new ReentrantLock();
        private volatile int n;
        public void add() { if (lock.tryLock()) { n++; lock.unlock(); } }
        public int get() { return n; }""",
    "Pacer": """private long free;
        private synchronized long reserve() {
            long now = System.nanoTime() / 1_000_000, wait = Math.max(free - now, 0);
            free = now + wait + 1000;
            return wait;
        }
        public long acquire() throws InterruptedException {
            long wait = reserve();
            Thread.sleep(wait);
            return wait;
        }
        public int getRate() { return 1; }""",
    "Lazy": """private final AtomicInteger n = new AtomicInteger();
        public void add() { n.lazySet(1); }
        public int get() { return n.get(); }""",
    "Many": MANY,
}


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    imports = "".join(
        f"import java.util.{e}*;" for e in ("", "concurrent.atomic.", "concurrent.locks.")
    )
    for name, text in LIBRARY.items():
        (folder / f"{name}.java").write_text(
            f"package lib; {imports} public class {name} {{ {text} }}"
        )
    jdk_tool("javac", "-g", "-d", folder / "classes", *folder.glob("*.java"))
    return shutil.make_archive(folder / "lib", "zip", folder / "classes")


@pytest.fixture
def check(jar):
    def checked(name, methods=(), **options):
        name = name if "." in name else f"lib.{name}"
        settings = {name: ClassOptions(methods=methods)}
        options = {"linearizable": True, "reuse": False, **options}
        return jmlcheck.check(
            [], Options(classes=(name,), classpath=(jar,), class_options=settings, **options)
        )

    return checked


def table(result):
    return result.targets[0].methods


def left_out(result):
    return {name: each.reason for each in table(result).left_out for name in each.methods}


def failed(result):
    return {frozenset(each.methods) for each in table(result).failed}


def passed(result):
    return {frozenset(each.methods) for each in table(result).passed}


def test_only_single_operations_that_are_public_must_be_atomic(check):
    result = check("Bag")
    assert result.verdict == "verified"
    assert table(result).methods == ("add(Object)", "contains(Object)")
    assert {name: why.split()[0] for name, why in left_out(result).items()} == {
        "addAll(List)": "bulk",
        "items()": "views",
        "getQueueLength()": "for",
    }
    assert "note: that covers 2 of the 5 public instance methods" in render(result, "text")


def test_a_method_that_cannot_be_called_or_run_does_not_sink_the_rest(check):
    result = check("Mixed")
    assert (result.verdict, passed(result)) == ("verified", {frozenset({"next()"})})
    assert "loadLibrary" in left_out(result)["load()"]
    assert "Process" in left_out(result)["use(Process)"]


def test_the_table_says_which_pairs_are_atomic(check):
    result = check("Range")
    assert [each.kind for each in result.violations] == ["linearizability"]
    assert failed(result) == {frozenset({"draw()"}), frozenset({"shift()", "width()"})}
    assert {frozenset({"shift()", "getLow()"}), frozenset({"width()"})} <= passed(result)
    assert not passed(result) & failed(result)
    text = render(result, "text")
    assert "not atomic, even with itself: draw" in text
    assert "not atomic: shift with width" in text
    assert "not atomic: shift with width" in render(result, "html")


@pytest.mark.slow
@pytest.mark.parametrize("methods", [("addAll", "contains"), ("made",), ("addUnlocked",)])
def test_a_method_that_is_named_is_checked(check, methods):
    result = check("Bag", methods)
    assert (result.verdict, table(result)) == ("violated", None)


@pytest.mark.slow
@pytest.mark.parametrize("method", ["load", "use"])
def test_a_named_method_that_cannot_be_checked_is_an_error(check, method):
    assert check("Mixed", ("next", method)).verdict == "error"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Unrunnable", "Unbuilt"])
def test_a_class_with_nothing_to_check_is_one_error(check, name):
    result = check(name)
    assert (result.verdict, len(result.errors)) == ("error", 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "culprit"),
    [
        pytest.param("Tally", "add()", id="a total shows a lost update"),
        pytest.param("Stack", "pop()", id="another method fills the object"),
        pytest.param("Tokens", "release(Lease)", id="another method gives the argument"),
        pytest.param("Lossy", "add()", id="a method that cannot say that it gave up"),
    ],
)
def test_a_pair_is_checked_with_the_help_of_other_methods(check, name, culprit):
    result = check(name)
    assert result.verdict == "violated"
    assert any(culprit in each for each in failed(result))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "method", "reason"),
    [("Door", "tryAdd()", "gives up"), ("Pacer", "acquire()", "depends on the time")],
)
def test_what_no_library_promises_is_neither_a_violation_nor_a_pass(check, name, method, reason):
    result = check(name)
    assert result.verdict == "verified"
    undecided = [each.reason for each in table(result).undecided if method in each.methods]
    assert reason in left_out(result).get(method, "".join(undecided))


@pytest.mark.slow
def test_a_refusal_in_a_larger_size_leaves_the_smaller_pass(check):
    result = check("Growing")
    [pair], [undecided] = table(result).passed, table(result).undecided
    assert result.verdict == "verified"
    assert "loadLibrary" in undecided.reason
    assert undecided.scenarios not in pair.scenarios


@pytest.mark.slow
def test_a_core_with_weak_access_modes_is_inconclusive(check):
    assert check("Lazy").verdict == "inconclusive"
    assert check("Lazy", allow_races=True).verdict == "verified"


@pytest.mark.slow
def test_the_users_sizes_must_end(check):
    result = check("Bag", threads=3, calls=1, prefix=0)
    assert result.verdict == "verified"
    assert "3 threads of up to 1 call: all methods together" in result.bounds
    assert check("Bag", threads=4, calls=4, max_states=20_000).verdict == "inconclusive"
    assert left_out(check("Mixed", calls=1)).keys() == {"load()", "use(Process)"}
    assert left_out(check("Growing", calls=3)).keys() == {"add()"}
    assert frozenset({"shift()", "width()"}) not in passed(check("Range", calls=2))


@pytest.mark.slow
def test_a_limit_ends_only_the_widening(check):
    assert check("Many", max_states=10).verdict == "inconclusive"
    result = check("Many", max_states=3_000)
    assert result.verdict == "verified"
    assert "no further pairs were tried" in result.bounds[0]
    assert "not reached at all:" in render(result, "text")


@pytest.mark.slow
def test_a_class_with_hundreds_of_methods_gets_a_short_report(check):
    result = check("Many", max_states=60_000)
    assert (result.errors, failed(result)) == ((), {frozenset({"bump25()"})})
    lines = render(result, "text").splitlines()
    assert len(lines) < 100
    assert max(map(len, lines[1:])) <= 80


@pytest.mark.slow
def test_without_linearizable_races_count_and_results_do_not(check):
    assert check("Range", linearizable=False).verdict == "verified"
    result = check("java.util.BitSet", linearizable=False, max_states=5_000)
    assert "race" in {each.kind for each in table(result).failed}


@pytest.mark.slow
def test_the_answer_repeats_and_is_reused(check):
    first, second, third = check("Range"), check("Range", reuse=True), check("Range", reuse=True)
    assert table(first) == table(second) == table(third)
    assert (first.stats.states, third.targets[0].is_reused) == (second.stats.states, True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Stack", "Tokens"])
def test_the_counterexample_replays_and_can_be_baselined(jar, tmp_path, name):
    words = ("--classpath", jar, "--class", f"lib.{name}", "--linearizable")
    result = check_json(*words, cwd=tmp_path)
    assert result["targets"][0]["methods"]["failed"][0]["kind"] == "linearizability"
    (tmp_path / "saved.json").write_text(json.dumps(result))
    assert run("replay", "saved.json", cwd=tmp_path).returncode == 1
    assert run("check", *words, "--write-baseline", "known.json", cwd=tmp_path).returncode == 0
    assert "baselined" in run("check", *words, "--baseline", "known.json", cwd=tmp_path).stdout


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Semaphore", "atomic.LongAdder", "locks.ReentrantLock"])
def test_the_jdks_synchronizers_give_no_noise(check, name):
    assert check(f"java.util.concurrent.{name}").verdict == "verified"
