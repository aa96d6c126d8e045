"""Streams, formats, digests, raw memory and logging: as on the JVM, and racing when shared."""

import os

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, comment_on, jdk_tool, line_of, scenarios
from support.maven_jars import class_path

FOLDER = PROGRAMS / "data"
SHARED = FOLDER / "SharedData.java"
OWN = [each for each in scenarios(SHARED) if each.startswith("own-")]
QUICK = ("calendar", "digest", "direct", "paged", "untorn", "freed", "read-back", "file")
JVM_OPTIONS = (
    "-XX:TieredStopAtLevel=1",
    *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8"),
    *("-Duser.language=en", "-Duser.country=US", "-Duser.timezone=UTC"),
)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def printed_by(name, *jars, **options):
    path = tuple(class_path(*jars).split(os.pathsep)) if jars else ()
    result = check(FOLDER / f"{name}.java", classpath=path, **options)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    return "".join(result.output).splitlines()


def printed_by_the_jvm(name, *jars):
    path = ("-cp", class_path(*jars)) if jars else ()
    lines = jdk_tool("java", *JVM_OPTIONS, *path, FOLDER / f"{name}.java").splitlines()
    assert lines
    return lines


@pytest.mark.parametrize(
    "name",
    ["MemoryStreams", *map(slow, ["RawMemory", "NumberFormats", "Checksums", "LogHandlers"])],
)
def test_output_equals_the_jvms(name):
    assert printed_by(name) == printed_by_the_jvm(name)


@pytest.mark.slow
def test_dates_equal_the_jvms():
    # Parsing iterates over enum keys, so the program runs once for each order of hashes.
    assert sorted(printed_by("DateFormats")) == sorted(printed_by_the_jvm("DateFormats") * 2)


@pytest.mark.parametrize(
    "scenario", [e if e in QUICK else slow(e) for e in scenarios(SHARED) if e not in OWN]
)
def test_sharing(scenario):
    expected, result = comment_on(SHARED, scenario), check(SHARED, scenario)
    if expected == "verified":
        assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations)
    elif expected in ("race", "assertion", "exception"):
        assert [each.kind for each in result.violations][:1] == [expected], result.errors
    else:
        (error,) = result.errors
        assert expected in error.message
        assert error.place.line == line_of(SHARED, f'case "{scenario}"')


@pytest.mark.slow
@pytest.mark.parametrize("scenario", OWN)
def test_separate_instances_add_no_states(scenario):
    result = check(SHARED, scenario)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations)
    assert result.stats.states == check(SHARED, "nothing").stats.states


@pytest.mark.slow
@pytest.mark.parametrize("version", ["1.7.36", "2.0.17"])
def test_slf4j_keeps_each_threads_context(version):
    assert printed_by("UsesSlf4j", f"org.slf4j:slf4j-api:{version}") == ["INFO: ann is done"]


@pytest.mark.slow
def test_fluent_slf4j():
    lines = printed_by("UsesFluentSlf4j", "org.slf4j:slf4j-api:2.0.17")
    assert lines == ["WARN: key=1 got 2", "java.lang.Error: why", "INFO: plain"]


@pytest.mark.slow
@pytest.mark.parametrize("version", ["2.17.2", "2.24.3"])
def test_log4j2(version):
    assert printed_by("UsesLog4j2", f"org.apache.logging.log4j:log4j-api:{version}") == [
        *("INFO: 1 2 3", "WARN: supplied", "ERROR: failed", "java.lang.Error: why"),
        *("FATAL: built", "INFO: 007", "INFO: formatted", "INFO: fluent 1"),
        *("INFO: bobtop", "INFO: {user=ann}", "INFO: took 0"),
    ]


@pytest.mark.slow
def test_nettys_buffers_equal_the_jvms():
    jars = [f"io.netty:netty-{part}:4.1.112.Final" for part in ("common", "buffer")]
    printed = printed_by("NettyBuffers", *jars, allow_races=True, fixed_environment=True)
    # On the JVM, the log goes to the other stream.
    own = {line for line in printed if not line.startswith("WARNING")}
    assert own == set(printed_by_the_jvm("NettyBuffers", *jars))


@pytest.mark.slow
def test_agronas_ring_buffer_loses_no_message():
    assert printed_by("AgronaBuffers", "org.agrona:agrona:1.21.2", allow_races=True) == []


@pytest.mark.slow
def test_a_bundle_of_property_files_falls_back_to_its_parent(check_java, tmp_path):
    folder = tmp_path / "resources"
    folder.mkdir()
    (folder / "texts.properties").write_text("hello=Hello\nbye=Bye\n")
    (folder / "texts_de.properties").write_text("hello=Grüß dich\n", encoding="utf-8")
    source = r"""
        import java.util.*;
        class Main {
            public static void main(String[] args) {
                ResourceBundle texts = ResourceBundle.getBundle("texts", Locale.GERMANY);
                System.out.print(texts.getString("hello") + texts.getString("bye"));
                System.out.print(ResourceBundle.getBundle("texts").getString("hello"));
            }
        }
    """
    result = check_java(source, classpath=(str(folder),), collect_output=True)
    assert (result.verdict, "".join(result.output)) == (Verdict.VERIFIED, "Grüß dichByeHello")
