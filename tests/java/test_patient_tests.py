"""What the libraries and the clock may, and may not, do to a test."""

import json

import pytest

import jmlcheck
from support.command import check_json
from support.maven_jars import class_path

pytestmark = pytest.mark.slow

TIMED = """
import static org.junit.Assert.assertTrue;
import org.junit.Test;

public class TimedTest {
    static long elapsed(int readings) throws Exception {
        Thread other = new Thread(() -> { });
        other.start();
        long start = System.currentTimeMillis();
        for (int i = 0; i < readings; i++) System.nanoTime();
        other.join();
        return System.currentTimeMillis() - start;
    }

    @Test public void isQuick() throws Exception { assertTrue(elapsed(40) < 60_000); }

    @Test public void takesNoTime() throws Exception { assertTrue(elapsed(0) == 0); }

    @Test public void overflows() throws Exception { Math.toIntExact(elapsed(0)); }

    @Test public void failsAfterBusyWait() throws Exception {
        long end = elapsed(0) + System.currentTimeMillis() + 5_000;
        while (System.currentTimeMillis() < end) { }
        assertTrue(false);
    }
}
"""
SLEEPY = """
import static org.junit.Assert.assertTrue;
import org.junit.Test;

public class SleepyTest {
    volatile boolean wasInterrupted;

    void interruptSleep(long millis) throws Exception {
        Thread sleeper = new Thread(() -> {
            try {
                Thread.sleep(millis);
            } catch (InterruptedException e) {
                wasInterrupted = true;
            }
        });
        sleeper.start();
        sleeper.interrupt();
        sleeper.join();
        assertTrue(wasInterrupted);
    }

    @Test public void blocks() throws Exception { interruptSleep(Integer.MAX_VALUE); }

    @Test public void hopes() throws Exception { interruptSleep(5_000); }

    @Test public void readsClockFirst() throws Exception {
        long start = System.currentTimeMillis(), then = System.currentTimeMillis();
        new Thread(() -> { }).start();
        assertTrue(then == start);
    }
}
"""
SOFT = """
public class Soft {
    public static void main(String[] args) throws Exception {
        var softly = new org.assertj.core.api.SoftAssertions();
        Thread other = new Thread(() -> softly.assertThat(1).isZero());
        other.start();
        other.join();
        softly.assertAll();
    }
}
"""


@pytest.mark.parametrize(
    ("options", "passing"), [((), {"TimedTest.isQuick"}), (("--eager-timeouts",), set())]
)
def test_only_an_assertion_after_the_jump_is_excused(write_java, options, passing):
    jars = class_path("junit:junit:4.13.2", "org.hamcrest:hamcrest:2.2")
    result = check_json(write_java(TIMED), "--tests", "--classpath", jars, *options)
    verdicts = {each["name"]: each["verdict"] for each in result["targets"]}
    assert len(verdicts) == 4
    assert verdicts == {name: "verified" if name in passing else "violated" for name in verdicts}
    assert bool(result["excused"]) == bool(passing)


def test_only_a_very_long_sleep_blocks_and_the_failures_replay(write_java, tmp_path):
    jars = class_path("junit:junit:4.13.2", "org.hamcrest:hamcrest:2.2")
    result = check_json(write_java(SLEEPY), "--tests", "--classpath", jars)
    assert {each["name"]: each["verdict"] for each in result["targets"]} == {
        "SleepyTest.blocks": "verified",
        "SleepyTest.hopes": "violated",
        "SleepyTest.readsClockFirst": "violated",
    }
    (saved := tmp_path / "result.json").write_text(json.dumps(result), encoding="utf-8")
    again = jmlcheck.replay(saved)
    assert (len(again.violations), again.reasons, again.errors) == (2, (), ())


def test_a_shared_initialiser_may_initialise_an_ordinary_class(write_java):
    jars = class_path("org.assertj:assertj-core:3.26.3", "org.opentest4j:opentest4j:1.3.0")
    result = check_json(write_java(SOFT), "--classpath", jars, "--no-reduction")
    assert "Multiple Failures" in result["violations"][0]["message"]
