"""Awaitility's waits. A comment in ``junit/awaited`` says what its line gives."""

import os
import re
from pathlib import Path

import pytest

import jmlcheck
from support.commented_tests import assert_as_commented
from support.java_programs import jdk_tool
from support.maven_jars import jar

JUNIT = Path(__file__).parent / "junit"
SOURCE = JUNIT / "awaited" / "Awaited.java"

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("version", ["3.1.6", "4.3.0"])
def test_each_wait_gives_what_a_comment_says(version, tmp_path):
    names = (
        f"org.awaitility:awaitility:{version}",
        "junit:junit:4.13.2",
        "org.hamcrest:hamcrest:2.2",
    )
    libraries = [*map(jar, names)]
    result = jmlcheck.check(
        [SOURCE], jmlcheck.Options(tests=True, classpath=libraries, reuse=False)
    )
    assert_as_commented(SOURCE, result)

    verified = [each.target.name for each in result.targets if each.verdict == "verified"]
    path = os.pathsep.join((str(tmp_path), *libraries))
    jdk_tool("javac", "-cp", path, "-d", tmp_path, SOURCE, JUNIT / "RealJUnit4.java")
    printed = jdk_tool("java", "-cp", path, "RealJUnit4", *verified)
    assert re.findall(r"(\S+) passes", printed) == verified
