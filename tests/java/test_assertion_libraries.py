"""AssertJ, Hamcrest and Truth say what they say on the JVM, and add nothing to a search."""

import os
import re

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, jdk_tool
from support.maven_jars import jar

pytestmark = pytest.mark.slow

FOLDER = PROGRAMS / "assertions"
JARS = {
    "AssertJ": (
        "org.assertj:assertj-core:3.26.3",
        "net.bytebuddy:byte-buddy:1.14.18",
        "org.opentest4j:opentest4j:1.3.0",
    ),
    "Hamcrest": ("org.hamcrest:hamcrest:2.2",),
    "Truth": (
        "com.google.truth:truth:1.4.4",
        "com.google.guava:guava:33.2.1-jre",
        "com.google.guava:failureaccess:1.0.2",
        "junit:junit:4.13.2",
        "org.ow2.asm:asm:9.7",
    ),
}


def outcomes(output):
    """Each is printed once for each order of hashes that is tried."""
    return set(re.split(r"(?m)^#(?=\d+$)", output))


@pytest.mark.parametrize("library", JARS)
def test_each_assertion_ends_as_on_the_jvm(library, tmp_path):
    source, jars = FOLDER / f"With{library}.java", tuple(map(jar, JARS[library]))
    path = os.pathsep.join([str(tmp_path), *jars])
    jdk_tool("javac", "-J-XX:TieredStopAtLevel=1", "-g", "-cp", path, "-d", tmp_path, source)
    expected = jdk_tool("java", "-XX:TieredStopAtLevel=1", "-cp", path, source.stem, "0")
    result = check(source, "0", classpath=jars)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    assert "passes" in expected
    assert outcomes("".join(result.output)) == outcomes(expected)


def test_assertions_in_threads_add_no_states():
    jars = tuple(jar(each) for group in JARS.values() for each in group)
    results = [check(FOLDER / "InThreads.java", each, classpath=jars) for each in ("none", *JARS)]
    assert {each.verdict for each in results} == {Verdict.VERIFIED}
    assert max(each.stats.states for each in results) == results[0].stats.states
