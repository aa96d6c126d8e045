"""Mockito's published jars, compared with the JVM, and shared by threads."""

import os
from functools import cache
from pathlib import Path

import pytest

import jmlcheck
from support.java_programs import check, comment_on, jdk_tool, line_of, scenarios
from support.maven_jars import jar

SOURCES = Path(__file__).parent / "mockito"
SHARED = SOURCES / "Shared.java"
NEWEST = "5.12.0"
JUNIT_4 = ("junit:junit:4.13.2", "org.hamcrest:hamcrest-core:1.3")
JUNIT_5 = (
    f"org.mockito:mockito-junit-jupiter:{NEWEST}",
    "org.junit.jupiter:junit-jupiter-api:5.10.2",
    "org.junit.platform:junit-platform-commons:1.10.2",
    "org.opentest4j:opentest4j:1.3.0",
    "org.apiguardian:apiguardian-api:1.1.2",
)

pytestmark = pytest.mark.slow


def mockito(release=NEWEST, *others):
    byte_buddy = (f"net.bytebuddy:{name}:1.17.7" for name in ("byte-buddy", "byte-buddy-agent"))
    needed = JUNIT_4 if release.startswith("1.") else byte_buddy
    names = (f"org.mockito:mockito-core:{release}", "org.objenesis:objenesis:3.3", *needed, *others)
    return tuple(map(jar, names))


@pytest.mark.parametrize(
    ("name", "release"),
    [
        *(("Everyday", each) for each in ("1.9.5", "2.8.9", NEWEST)),
        *(("Recent", each) for each in ("2.28.2", "5.20.0")),
    ],
)
def test_a_program_prints_the_same_as_on_the_jvm(name, release, tmp_path):
    source, jars = SOURCES / f"{name}.java", mockito(release)
    path = os.pathsep.join((str(tmp_path), *jars))
    jdk_tool("javac", "-J-XX:TieredStopAtLevel=1", "-cp", path, "-d", tmp_path, source)
    opening = "--add-opens=java.base/java.lang=ALL-UNNAMED"  # for Mockito 1
    expected = jdk_tool("java", "-XX:TieredStopAtLevel=1", opening, "-cp", path, name)
    result = check(source, classpath=jars)
    assert result.verdict == "verified", (result.errors, result.violations)
    assert expected
    assert "".join(result.output) == expected


def test_the_inline_mock_maker_is_chosen_by_its_jar(write_java):
    source = write_java("""
        public final class Closed {
            int value() { return 1; }

            public static void main(String[] args) {
                assert org.mockito.Mockito.mock(Closed.class).value() == 0;
            }
        }
    """)
    (violation,) = check(source, classpath=mockito("4.11.0")).violations
    assert "Cannot mock/spy" in violation.message
    inline = mockito("4.11.0", "org.mockito:mockito-inline:4.11.0")
    assert check(source, classpath=inline).verdict == "verified"


def outcome(result):
    kinds = [each.kind for each in result.violations]
    return "race" if "race" in kinds else kinds[0] if kinds else result.verdict.value


@cache
def shared(scenario, release=NEWEST, reduction=True):
    return check(SHARED, scenario, classpath=mockito(release), reduction=reduction)


@pytest.mark.parametrize("scenario", scenarios(SHARED))
def test_threads_share_a_mock(scenario):
    result = shared(scenario)
    assert outcome(result) == comment_on(SHARED, scenario), (result.errors, result.violations)


@pytest.mark.parametrize(
    ("scenario", "release", "reduction"),
    [("timeout", "2.15.0", True), ("consecutive", NEWEST, False), ("racy-answer", NEWEST, False)],
)
def test_neither_reductions_nor_the_release_change_a_verdict(scenario, release, reduction):
    result = shared(scenario, release, reduction)
    assert outcome(result) == comment_on(SHARED, scenario), (result.errors, result.violations)


def test_a_mock_costs_about_as_many_states_as_a_fake():
    mocked, by_hand = shared("counted"), shared("counted-by-hand")
    assert mocked.stats.states <= 1.5 * by_hand.stats.states
    assert not any("identity hashes" in each for each in mocked.bounds)


def test_the_runner_the_rule_and_the_extension_work():
    options = jmlcheck.Options(tests=True, classpath=mockito(NEWEST, *JUNIT_4, *JUNIT_5))
    targets = jmlcheck.check([SOURCES / "junit"], options).targets
    found = {
        each.target.name: each.violations[0].message if each.violations else each.verdict.value
        for each in targets
    }
    expected = {
        "ExtendedTest.passesInAPool": "verified",
        "ExtendedTest.passesWithAParameter": "verified",
        "ExtendedTest$Lenient.passesWithAnUnusedStubbing": "verified",
        "ExtendedTest.failsForAnUnusedStubbing": "UnnecessaryStubbingException",
        "ExtendedTest.failsForOtherArguments": "PotentialStubbingProblem",
        "RunnerTest.passesInAThread": "verified",
        "RunnerTest.failsForAMissingCall": "Wanted but not invoked",
        "RuleTest.passesInTwoThreads": "verified",
        "RuleTest.failsForAnUnusedStubbing": "UnnecessaryStubbingException",
    }
    assert found.keys() == expected.keys()
    assert {name: text for name, text in found.items() if expected[name] not in text} == {}


@pytest.mark.parametrize(
    ("call", "feature"), [("mockStatic", "static methods"), ("mockConstruction", "constructors")]
)
def test_static_and_construction_mocks_are_refused(call, feature, write_java):
    source = write_java(f"""
        public class Global {{
            public static void main(String[] args) {{
                org.mockito.Mockito.{call}(Global.class).close();
            }}
        }}
    """)
    (error,) = check(source, classpath=mockito()).errors
    assert f"mocking {feature} is not supported" in error.message
    assert error.place.line == line_of(source, call)


def test_a_mock_has_no_contract_and_its_calls_write_nothing(write_java):
    source = write_java("""
        import static org.mockito.Mockito.*;

        public class Gauge {
            static class Sensor {
                int scale = 1;
                //@ invariant scale > 0;

                //@ ensures \\result > 0;
                /*@ pure @*/ int read() { return scale; }
            }

            //@ assignable \\nothing;
            //@ ensures \\result == 2 * sensor.read();
            static int twice(Sensor sensor) { return sensor.read() + sensor.read(); }

            public static void main(String[] args) {
                twice(new Sensor());
                Sensor sensor = mock(Sensor.class);
                when(sensor.read()).thenReturn(-1);
                assert twice(sensor) == -2;
                verify(sensor, times(2)).read();
            }
        }
    """)
    result = check(source, classpath=mockito())
    assert result.verdict == "verified", (result.errors, result.violations)
