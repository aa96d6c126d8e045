"""JUnit tests as harnesses, on Debian's jars. A comment in ``junit/`` says what its line gives."""

import re
from pathlib import Path

import pytest

import jmlcheck
from support.command import check_json
from support.commented_tests import assert_as_commented
from support.java_programs import jdk_tool
from support.system_jars import jars

SOURCES = Path(__file__).parent / "junit"
LIBRARIES = (
    *("junit4", "hamcrest", "junit-jupiter-api", "junit-jupiter-params"),
    *("junit-platform-commons", "opentest4j", "apiguardian-api"),
)
ENGINES = (
    *("junit-platform-launcher", "junit-platform-engine"),
    *("junit-jupiter-engine", "junit-vintage-engine"),
)
ENDS = {"verified": "SUCCESSFUL", "violated": "FAILED", "inconclusive": "ABORTED"}

pytestmark = pytest.mark.slow


def check(source, **options):
    chosen = jmlcheck.Options(tests=True, classpath=jars(*LIBRARIES), reuse=False, **options)
    return jmlcheck.check([source], chosen)


def run_on_the_jvm(sources, classes):
    """Each test's end and output."""
    path = ":".join((str(classes), *jars(*LIBRARIES, *ENGINES)))
    jdk_tool("javac", "-encoding", "UTF-8", "-cp", path, "-d", classes, *sources)
    names = sorted(each.stem for each in classes.glob("F*.class"))
    printed = jdk_tool("java", "-cp", path, "RealJUnit", *names)
    runs = re.findall(r"(.*?)=== (\S+) (\w+)\n", printed, re.DOTALL)
    return {name: (end, output) for output, name, end in runs if end != "TEMPLATE"}


def test_tests_run_as_under_junits_own_engines(tmp_path):
    real = run_on_the_jvm([SOURCES / "RealJUnit.java", *(SOURCES / "same").iterdir()], tmp_path)
    result = check(SOURCES / "same", all_violations=True, collect_output=True)
    ends = {each.target.name: ENDS.get(each.verdict, each.errors) for each in result.targets}
    skipped = {name for name, (end, _) in real.items() if end == "SKIPPED"}
    assert ends == {name: end for name, (end, _) in real.items() if name not in skipped}
    assert "".join(result.output) == "".join(real[name][1] for name in ends)

    listed = [each.message for each in result.assumptions]
    never_found = {"Five$Order.unseen", "Five$Outer$NotNested.test"}
    overridden = {"Five$Base.replaced", "Five$Generic.take"}
    left_out = {text.split()[0] for text in listed if " is skipped: " in text}
    assert left_out == skipped | never_found | overridden
    assert "Four$Order.ignored is skipped: disabled by @Ignore: later" in listed
    assert "No time limit of JUnit's runs out." in listed
    assert "A @RepeatedTest runs once." in listed


@pytest.mark.parametrize(
    ("name", "reduction"),
    [
        ("checked/Threads.java", True),
        ("checked/Threads.java", False),
        ("checked/Contracts.java", True),
        ("checked/Calm.java", True),
        ("checked/Invoked.java", True),
        ("refused/Refused.java", True),
    ],
)
def test_each_test_gives_what_a_comment_says(name, reduction):
    assert_as_commented(SOURCES / name, check(SOURCES / name, reduction=reduction))


def test_only_disabled_tests_are_nothing_to_check(write_java):
    source = write_java("""
        public class Off {
            @org.junit.Ignore @org.junit.Test public void test() {}
        }
    """)
    result = check(source)
    assert result.verdict == "error"
    assert "nothing to check" in result.errors[0].message


def test_command_line():
    words = "Contracts.java", "--tests", "--classpath", ":".join(jars(*LIBRARIES))
    result = check_json(*words, cwd=SOURCES / "checked")
    assert [each["kind"] for each in result["violations"]] == ["postcondition"]


def test_a_test_is_reused_until_an_annotation_changes_how_it_runs(tmp_path):
    # These fill the first slice of the sources, so that it has no room for the annotation.
    for number in range(20):
        (tmp_path / f"Near{number}.java").write_text(f"class Near{number} {{}}")
    mentions = ", ".join(f"Near{number}.class" for number in range(20))
    (tmp_path / "SetUpTest.java").write_text(f"""class SetUpTest {{
        boolean isReady;
        Object unused() {{ return new Object[] {{ {mentions} }}; }}
        @SetUp void prepare() {{ isReady = true; }}
        @org.junit.jupiter.api.Test void test() {{ assert isReady; }}
    }}""")

    def run_with(mark):
        kept = "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)"
        (tmp_path / "SetUp.java").write_text(
            f"{kept} @org.junit.jupiter.api.{mark} @interface SetUp {{}}"
        )
        options = jmlcheck.Options(tests=True, classpath=jars(*LIBRARIES))
        (target,) = jmlcheck.check([tmp_path], options).targets
        return target.verdict, target.is_reused

    assert [run_with(mark) for mark in ("BeforeEach", "BeforeEach", "AfterEach")] == [
        ("verified", False),
        ("verified", True),
        ("violated", False),
    ]


def test_a_test_that_starts_no_thread_has_one_path(write_java):
    source = write_java("""
        import java.lang.ref.WeakReference;
        import org.junit.rules.*;
        public class Once {
            @org.junit.Rule public TestRule limit = Timeout.seconds(5);
            @org.junit.Test public synchronized void test() throws Exception {
                long start = System.currentTimeMillis();
                WeakReference<Object> weak = new WeakReference<>(new Object());
                wait(10);
                System.out.println(weak.get() != null);
                System.out.println(System.currentTimeMillis() - start == 10);
            }
        }
    """)
    result = check(source, collect_output=True)
    assert (result.verdict, "".join(result.output)) == ("verified", "true\ntrue\n")
    assert any("starts no thread" in each.message for each in result.assumptions)


def test_no_refusal_advises_a_stub_for_what_runs_the_test():
    errors = check(SOURCES / "refused" / "Refused.java").errors
    assert errors
    assert [each for each in errors if re.search("OneTest|Engine", each.message)] == []
