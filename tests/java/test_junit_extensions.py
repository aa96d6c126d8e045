"""Rules, runners, extensions and sources of arguments, compared with JUnit's own engines."""

import os
import re
from itertools import islice
from pathlib import Path

import pytest

import jmlcheck
from support.java_programs import jdk_tool
from support.maven_jars import jar
from support.system_jars import jars

SOURCES = Path(__file__).parent / "junit"
ENDS = {"verified": "SUCCESSFUL", "violated": "FAILED", "inconclusive": "ABORTED"}
WORST_FIRST = ("FAILED", "SUCCESSFUL", "ABORTED", "SKIPPED")

pytestmark = pytest.mark.slow


def jupiter(version):
    """The jars that a test needs, and those that only the JVM gets."""
    platform = re.sub(r"^5", "1", version)
    libraries = [
        *(f"org.junit.jupiter:junit-jupiter-{name}:{version}" for name in ("api", "params")),
        f"org.junit.platform:junit-platform-commons:{platform}",
        "org.opentest4j:opentest4j:1.3.0",
    ]
    engines = [
        f"org.junit.jupiter:junit-jupiter-engine:{version}",
        *(
            f"org.junit.platform:junit-platform-{name}:{platform}"
            for name in ("engine", "launcher")
        ),
    ]
    return [*map(jar, libraries)], [*map(jar, engines)]


def on_the_jvm(sources, names, class_path, classes):
    """By test, the end and the output of each of its invocations, when that runs alone."""
    path = os.pathsep.join((str(classes), *class_path))
    jdk_tool("javac", "-cp", path, "-d", classes, SOURCES / "RealJUnit.java", *sources)
    printed = jdk_tool("java", "-cp", path, "RealJUnit", *names)
    runs = {}
    for output, name, end in re.findall(r"(.*?)=== ([^\s\[]+)\S* (\w+)\n", printed, re.DOTALL):
        if end != "TEMPLATE":
            runs.setdefault(name, []).append((end, output))
    return runs


def assert_same(sources, names, libraries, engines, classes):
    real = on_the_jvm(sources, names, [*libraries, *engines], classes)
    worst = {name: min((e for e, _ in runs), key=WORST_FIRST.index) for name, runs in real.items()}
    options = jmlcheck.Options(
        tests=True, classpath=libraries, reuse=False, all_violations=True, collect_output=True
    )
    result = jmlcheck.check(sources, options)
    ends = {each.target.name: ENDS.get(each.verdict, each.errors) for each in result.targets}
    assert ends == {name: end for name, end in worst.items() if end != "SKIPPED"}
    printed = iter("".join(result.output).splitlines())
    for name in ends:
        expected = "".join(output for _, output in real[name]).splitlines()
        # The search takes the invocations in an order of its own.
        arranged = sorted if len(real[name]) > 1 else list
        assert arranged(islice(printed, len(expected))) == arranged(expected), name
    assert list(printed) == []
    listed = (each.message for each in result.assumptions)
    skipped = {text.split()[0] for text in listed if " is skipped: " in text}
    assert skipped == {name for name, end in worst.items() if end == "SKIPPED"}


def test_junit_4s_rules_and_runners(tmp_path):
    names = ("Rules", "Limited", "Table", "Outer", "Theory1", "Three")
    engines = jars(
        *("junit-platform-launcher", "junit-platform-engine", "junit-platform-commons"),
        *("junit-vintage-engine", "opentest4j", "apiguardian-api"),
    )
    sources = [SOURCES / "runners" / "Ruled.java"]
    classes = [f"Ruled${name}" for name in names]
    assert_same(sources, classes, jars("junit4", "hamcrest"), engines, tmp_path)


@pytest.mark.parametrize("version", ["5.10.2", "6.0.1"])
def test_jupiters_extensions_and_sources_of_arguments(version, tmp_path):
    names = ("Sources", "Extended$Order1", "Extended$Handled", "Extended$AllOff")
    sources = [SOURCES / "extended" / name for name in ("Extended.java", "Sources.java")]
    if version.startswith("6"):
        names += ("Newer", "Newer$Closing")
        sources.append(SOURCES / "extended" / "Newer.java")
    assert_same(sources, names, *jupiter(version), tmp_path)


def test_an_early_jupiter_that_lacks_most_extension_points(tmp_path):
    assert_same([SOURCES / "extended" / "Older.java"], ["Older"], *jupiter("5.3.2"), tmp_path)


def test_a_run_whose_tests_are_all_disabled_by_conditions_has_checked_nothing(write_java):
    source = write_java("""
        import org.junit.jupiter.api.condition.*;
        class Off {
            @org.junit.jupiter.api.Test @EnabledOnOs(OS.WINDOWS) void test() {}
        }
    """)
    result = jmlcheck.check([source], jmlcheck.Options(tests=True, classpath=jupiter("5.10.2")[0]))
    assert result.verdict == "error"
    assert "nothing to check" in result.errors[0].message
