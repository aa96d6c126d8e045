"""Generated harnesses: their arguments, what they accept as an outcome, and their settings.

In `harnesses/`, the comment on a class's first line is its answer: a verdict or a violation's kind,
then a number of threads if it is not 2, then `: TEXT` that a reason or an error must have. A
violation is at a line whose comment is `at CLASS`.
"""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import ClassOptions, Options
from support.command import run

FOLDER = Path(__file__).parent / "harnesses"
OUTCOMES = FOLDER / "Outcomes.java"
HEADER = re.compile(
    r"^(?:class|enum|record) (?P<name>\w+).*// (?P<answer>[\w-]+)(?: (?P<threads>\d))?"
    r"(?:: (?P<text>.*))?$",
    re.MULTILINE,
)


def disagreement(header, found, lines):
    answer = header["answer"]
    if answer in ("verified", "inconclusive", "error"):
        said = " ".join(each.message for each in (*found.reasons, *found.errors))
        return None if found.verdict == answer and (header["text"] or "") in said else found
    if not found.violations or found.violations[0].kind != answer:
        return found
    line = lines[found.violations[0].place.line - 1]
    return None if line.endswith(f"// at {header['name']}") else line


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "reduction"),
    [
        pytest.param(source, reduction, id=f"{source.stem}-{'reduced' if reduction else 'full'}")
        for source in sorted(FOLDER.glob("*.java"))
        # A full search needs a given size, which rules the further stages out.
        for reduction in ([True] if source.stem == "Clients" else [True, False])
    ],
)
def test_each_class_gets_its_answer(source, reduction):
    text = source.read_text(encoding="utf-8")
    headers = {each["name"]: each for each in HEADER.finditer(text)}
    threads = {name: each["threads"] for name, each in headers.items() if each["threads"]}
    options = Options(
        classes=tuple(headers),
        class_options={name: ClassOptions(threads=int(count)) for name, count in threads.items()},
        prefix=None if reduction else 0,
        reduction=reduction,
    )
    result = jmlcheck.check([source], options)
    assert len(result.targets) == len(headers) > 20, result.errors
    wrong = {
        each.target.name: disagreement(headers[each.target.name], each, text.split("\n"))
        for each in result.targets
    }
    assert {name: found for name, found in wrong.items() if found} == {}


def check_class(source, name, **settings):
    options = Options(classes=(name,), class_options={name: ClassOptions(**settings)})
    return jmlcheck.check([source], options)


def test_methods_read_as_atomic_are_named_unless_entries_are_strict():
    options = Options(classes=("AskedThroughItsExecutor",))
    result = jmlcheck.check([FOLDER / "Overlaps.java"], options)
    assert any("pass is read as `atomic`" in each.message for each in result.assumptions)
    strict = jmlcheck.check([FOLDER / "Overlaps.java"], replace(options, strict_entry=True))
    assert (result.verdict, strict.verdict) == ("verified", "violated")


def test_a_failed_second_search_shows_the_run_that_does_harm():
    args = "check", FOLDER / "Overlaps.java", "--class", "LosesInItsArgument"
    [violation] = json.loads(run(*args, "--format", "json").stdout)["violations"]
    assert (violation["kind"], violation["harm"]["kind"]) == ("postcondition", "linearizability")
    assert violation["harm"]["message"] in " ".join(run(*args).stdout.split())


def test_an_excused_wait_is_listed_with_its_line():
    args = "check", FOLDER / "Excuses.java", "--class", "WaitsForALargeArgument"
    [excused] = json.loads(run(*args, "--format", "json").stdout)["excused"]
    lines = (FOLDER / "Excuses.java").read_text(encoding="utf-8").splitlines()
    assert "awaitFull" in lines[excused["line"] - 1]
    assert "Excused:" in run(*args).stdout


def test_an_order_against_real_time_excuses_a_throw_if_it_keeps_each_threads_own(write_java):
    source = write_java("""
        class FlickeringGate {
            private volatile boolean isOpen;
            void open() { isOpen = false; isOpen = true; }
            void pass() { if (!isOpen) throw new IllegalStateException(); }
        }
    """)
    assert check_class(source, "FlickeringGate", threads=3, calls=1, prefix=0).verdict == "verified"
    [violation] = check_class(source, "FlickeringGate", calls=2, prefix=0).violations
    assert violation.kind == "exception"


class TestSettings:
    SOURCE = """
        class Gauge {
            private int level;
            //@ invariant level + level != 10_000;
            synchronized void set(int to) { level = to; }
            synchronized void set(String to) { level = to.length(); }
            synchronized void read(Sensor sensor) { level = sensor.value(); }
        }
        interface Sensor { int value(); }
        class Fixtures {
            static Sensor faulty() { return () -> 5000; }
        }
    """

    @pytest.fixture
    def check(self, write_java):
        source = write_java(self.SOURCE)
        return lambda **settings: check_class(source, "Gauge", calls=1, prefix=0, **settings)

    def test_the_defaults_are_listed_as_bounds(self, check):
        result = check()
        assert result.verdict == "verified"
        assert 'set(1 | 2 | 0 | -1); set("a" | "b" | "")' in " ".join(result.bounds)

    @pytest.mark.parametrize(
        "settings",
        [
            {"pools": {"int": (7, 5000)}},
            {"pools": {"String": ("x" * 5000,)}},
            {"factories": {"Sensor": ("Fixtures.faulty",)}},
        ],
    )
    def test_values_can_be_given(self, check, settings):
        assert [each.kind for each in check(**settings).violations] == ["invariant"]

    def test_a_parameter_has_its_own_pool(self, write_java):
        source = write_java("""
            class Pair {
                //@ ensures low / 100 < 50;
                void take(int low, int high) {}
            }
        """)
        assert check_class(source, "Pair", pools={"take.high": (9999,)}).verdict == "verified"
        assert check_class(source, "Pair", pools={"take.low": (9999,)}).verdict == "violated"

    def test_methods_can_be_picked_or_skipped(self, check):
        faulty = {"Sensor": ("Fixtures.faulty",)}
        assert check(methods=("read",), factories=faulty).verdict == "violated"
        bounds = " ".join(check(skip_methods=("set(int)", "read")).bounds)
        assert 'set("a"' in bounds
        assert "set(1" not in bounds
        assert "read(" not in bounds

    @pytest.mark.parametrize(
        ("settings", "message"),
        [
            ({"methods": ("raed",)}, "did you mean `read`?"),
            ({"pools": {"long": (1,)}}, "has `long`, which is no type or parameter"),
            ({"pools": {"int": ("one",)}}, "gives 'one' for a int"),
            ({"factories": {"Sensor": ("Fixtures.sound",)}}, "names Fixtures.sound"),
        ],
    )
    def test_a_wrong_setting_is_an_error(self, check, settings, message):
        result = check(**settings)
        assert result.verdict == "error"
        assert message in result.errors[0].message


def test_one_producer_and_one_consumer():
    roles = (("offer",), ("poll",))
    assert check_class(OUTCOMES, "SingleProducer", one_thread=roles, calls=2).verdict == "verified"
    assert check_class(OUTCOMES, "SingleProducer", one_thread=roles[:1]).verdict == "violated"


@pytest.mark.parametrize(
    ("name", "verdict"),
    [
        ("java.util.concurrent.ConcurrentLinkedQueue", "verified"),
        ("java.util.ArrayDeque", "violated"),
    ],
)
def test_a_class_of_the_jdk_needs_no_sources(name, verdict):
    settings = ClassOptions(methods=("offer", "poll", "peek"))
    options = Options(classes=(name,), linearizable=True, prefix=0, class_options={name: settings})
    assert jmlcheck.check([], options).verdict == verdict
