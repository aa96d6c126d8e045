"""What the test suites of real projects need: their size, and the libraries that they use."""

import os
import re
from pathlib import Path

import pytest

import jmlcheck
from support.commented_tests import assert_as_commented
from support.java_programs import check, jdk_tool
from support.maven_jars import jar

JUNIT = Path(__file__).parent / "junit"
JUNIT_4 = ("junit:junit:4.13.2", "org.hamcrest:hamcrest:2.2")

pytestmark = pytest.mark.slow


def test_a_large_suite_keeps_its_tests_apart_and_notices_an_edit(tmp_path):
    for number in range(5):
        test = "@org.junit.Test public void test{}() {{ assert Counter.next() == 1; }}"
        tests = "\n".join(map(test.format, range(10)))
        (tmp_path / f"Part{number}Test.java").write_text(
            f"public class Part{number}Test {{ {tests} }}"
        )

    def outcomes(step):
        (tmp_path / "Counter.java").write_text(
            f"class Counter {{ static int n; static int next() {{ return n += {step}; }} }}"
        )
        options = jmlcheck.Options(tests=True, classpath=[*map(jar, JUNIT_4)])
        return [(e.verdict, e.is_reused) for e in jmlcheck.check([tmp_path], options).targets]

    assert outcomes(1) == [("verified", False)] * 50
    assert outcomes(1) == [("verified", True)] * 50
    assert outcomes(2) == [("violated", False)] * 50


def test_awaitility_2(tmp_path):
    source = JUNIT / "awaited2" / "AwaitedOld.java"
    names = "org.awaitility:awaitility:2.0.0", "cglib:cglib-nodep:3.1", *JUNIT_4
    libraries = [*map(jar, names)]
    options = jmlcheck.Options(tests=True, classpath=libraries, reuse=False)
    result = jmlcheck.check([source], options)
    assert_as_commented(source, result)
    assert any("initialised once" in each.message for each in result.assumptions)

    verified = [each.target.name for each in result.targets if each.verdict == "verified"]
    path = os.pathsep.join((str(tmp_path), *libraries))
    jdk_tool("javac", "-cp", path, "-d", tmp_path, source, JUNIT / "RealJUnit4.java")
    printed = jdk_tool("java", "-cp", path, "RealJUnit4", *verified)
    assert re.findall(r"(\S+) passes", printed) == verified


def test_a_refusal_under_a_spy_suggests_no_stub_for_a_made_up_class(tmp_path):
    source = tmp_path / "Spied.java"
    source.write_text("""
        public class Spied {
            public static void main(String[] args) throws Exception {
                org.mockito.Mockito.spy(new ProcessBuilder("true")).start();
            }
        }
    """)
    names = (
        *("org.mockito:mockito-core:5.12.0", "org.objenesis:objenesis:3.3"),
        *("net.bytebuddy:byte-buddy:1.17.7", "net.bytebuddy:byte-buddy-agent:1.17.7"),
    )
    (error,) = check(source, classpath=[*map(jar, names)]).errors
    assert "ProcessBuilder" in error.message
    assert "MockitoMock" not in error.message.partition("to get past it")[2]


def test_a_task_that_a_test_schedules_for_next_month_never_runs():
    source = JUNIT / "scheduled" / "FarAhead.java"
    options = jmlcheck.Options(tests=True, classpath=[*map(jar, JUNIT_4)], reuse=False)
    result = jmlcheck.check([source], options)
    assert_as_commented(source, result)
    assert any("30 days" in each.message for each in result.assumptions)
