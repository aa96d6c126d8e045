"""The clock, random numbers, logging, and what a program is told about the machine."""

import subprocess

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, line_of, scenarios
from support.system_jars import jars

TIME, CHANCE, LOGS, OUTSIDE, CACHES = (
    PROGRAMS / "environment" / f"{name}.java"
    for name in ("Time", "Chance", "Logs", "Outside", "Caches")
)


def main_of(body: str) -> str:
    return f"class Main {{ public static void main(String[] args) throws Exception {{ {body} }} }}"


def kinds(result) -> list[str]:
    return [violation.kind for violation in result.violations]


@pytest.mark.parametrize("scenario", scenarios(TIME))
def test_clock(scenario):
    verdict, *clock = comment_on(TIME, scenario).split()
    result = check(TIME, scenario, spurious_wakeups=False)
    assert result.verdict.value == verdict, result.errors
    assert any("clock" in bound for bound in result.bounds) == bool(clock)


def test_a_fixed_clock_never_jumps_but_time_outs_advance_it():
    assert check(TIME, "jump", fixed_environment=True).verdict is Verdict.VERIFIED
    assert "reached" in check(TIME, "time-out", fixed_environment=True).output


def test_a_busy_wait_for_a_fixed_clock_is_inconclusive():
    assert check(TIME, "busy-waits", fixed_environment=True).verdict is Verdict.INCONCLUSIVE


@pytest.mark.parametrize("scenario", scenarios(CACHES))
def test_a_cache_of_the_jdks_is_no_race_and_no_write(scenario):
    result = check(CACHES, scenario)
    assert result.verdict is Verdict.VERIFIED, (result.violations, result.errors)


def test_a_clause_may_read_the_clock(check_java):
    result = check_java("""
        class Lease {
            long end;

            /*@ pure @*/ boolean hasEnded() { return System.nanoTime() - end >= 0; }

            //@ ensures hasEnded();
            void cancel() { end = System.nanoTime(); }

            public static void main(String[] args) { new Lease().cancel(); }
        }
    """)
    assert result.verdict is Verdict.VERIFIED, result.errors


@pytest.mark.parametrize("scenario", scenarios(CHANCE))
def test_random_draw(scenario):
    verdict, *printed = comment_on(CHANCE, scenario).split()
    result = check(CHANCE, scenario)
    assert result.verdict.value == verdict, (result.errors, result.reasons)
    assert not printed or set(result.output) == set(printed)


def test_a_wide_draw_is_named_unless_the_environment_is_fixed():
    (reason,) = check(CHANCE, "wide").reasons
    assert reason.place.line == line_of(CHANCE, 'case "wide"')
    assert check(CHANCE, "distinct", fixed_environment=True).verdict is Verdict.VERIFIED


def test_logging_adds_no_actions():
    silent, logging = (check(LOGS, name, reduction=False) for name in ("silent", "logging"))
    assert logging.verdict is Verdict.VERIFIED, logging.errors
    assert logging.stats.transitions == silent.stats.transitions
    assert "ERROR: 1\n" in logging.output


@pytest.mark.parametrize(
    ("scenario", "expected"), [("supplier", ["race"]), ("to-string", ["race"]), ("disabled", [])]
)
def test_a_logger_runs_the_users_code_if_it_is_enabled(scenario, expected):
    result = check(LOGS, scenario)
    assert (kinds(result), result.errors) == (expected, ())


@pytest.mark.parametrize(
    "printing",
    [
        'System.out.printf("%s", it);',
        "synchronized (System.out) { it.toString(); }",
        "var out = System.out; synchronized (out) { out.print(it); }",
    ],
)
def test_the_consoles_lock_can_be_part_of_a_deadlock(check_java, printing):
    body = """
        Object it = new Object() { public synchronized String toString() { return ""; } };
        new Thread(() -> { synchronized (it) { System.out.println(); } }).start();
    """
    assert kinds(check_java(main_of(body + printing))) == ["deadlock"]


def test_heap_buffers_run(check_java):
    body = """
        var source = java.nio.ByteBuffer.allocate(20).putInt(1).putLong(-2).flip();
        var copy = java.nio.ByteBuffer.allocate(20).put((byte) 3).put(source).flip();
        assert copy.get() == 3 && copy.getShort() == 0 && copy.get(4) == 1 && copy.getLong(5) == -2;
        byte[] encoded = "ab".getBytes("UTF-16");
        assert encoded.length == 6 && new String(encoded, "UTF-16").equals("ab");
    """
    result = check_java(main_of(body))
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations)


def test_a_level_is_shared_between_threads():
    result = check(LOGS, "level-race")
    assert (result.verdict, set(result.output)) == (Verdict.VERIFIED, {"true", "false"})


@pytest.mark.slow
def test_slf4j_is_output(check_java):
    body = r"""
        org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger(Main.class);
        assert log == org.slf4j.LoggerFactory.getLogger("Main") && !log.isDebugEnabled();
        org.slf4j.MDC.put("key", "value");
        log.debug("hidden {}", 1);
        log.info("{} \\{} {} {}", 1, new int[] {2});
        log.error(org.slf4j.MarkerFactory.getMarker("m"), "{}", "failed", new Error("why"));
        log.trace("{}", System.nanoTime());
    """
    result = check_java(main_of(body), classpath=jars("slf4j-api"), collect_output=True)
    assert result.verdict is Verdict.VERIFIED, result.errors
    assert result.output == ("INFO: 1 {} [2] {}\n", "ERROR: failed\n", "java.lang.Error: why\n")
    assert not any("clock" in bound for bound in result.bounds)


def test_each_fixed_value_is_listed(check_java):
    body = """
        for (String key : new String[] {"fast", "safe"}) assert !Boolean.getBoolean(key);
        assert System.getenv("HOME") == null;
        assert java.time.ZoneId.systemDefault().getId().equals("UTC");
        assert java.util.TimeZone.getDefault().getRawOffset() == 0;
        assert new java.util.Date(86_401_000).toString().equals("Fri Jan 02 00:00:01 UTC 1970");
    """
    result = check_java(main_of(body))
    assert result.verdict is Verdict.VERIFIED, result.errors
    listed = " ".join(assumption.message for assumption in result.assumptions)
    for text in ("fast is not set", "safe is not set", "environment variable", "UTC"):
        assert text in listed


def test_what_follows_a_wait_for_the_collector_is_checked(check_java):
    body = """
        var reference = new java.lang.ref.WeakReference<>(new Object());
        while (reference.get() != null) System.gc();
        assert false;
    """
    assert kinds(check_java(main_of(body))) == ["assertion"]


def test_setting_a_property_is_a_write(check_java):
    result = check_java("""
        class Settings {
            //@ assignable \\nothing;
            static void change() { System.setProperty("key", "value"); }

            public static void main(String[] args) { change(); }
        }
    """)
    assert kinds(result) == ["assignable"]


@pytest.mark.parametrize("scenario", scenarios(OUTSIDE))
def test_the_outside_is_refused_by_the_users_call(scenario, tmp_path):
    result = check(OUTSIDE, scenario, str(tmp_path / "file"))
    (error,) = result.errors
    assert comment_on(OUTSIDE, scenario) in error.message
    assert error.place.line == line_of(OUTSIDE, f'case "{scenario}"')
    assert not list(tmp_path.iterdir())


def test_one_jvm_answers_and_ends_with_the_check(check_java, monkeypatch):
    servers = []

    class Recorded(subprocess.Popen):
        def __init__(self, command, **options):
            super().__init__(command, **options)
            servers.extend([self] * ("MathServer" in command))

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    assert check_java(main_of("assert Math.sqrt(4) == 2;")).verdict is Verdict.VERIFIED
    assert not servers
    assert kinds(check_java(main_of("assert Math.sin(1) == Math.cos(1);"))) == ["assertion"]
    (server,) = servers
    assert server.returncode is not None
