"""Sequential programs print the same here as on the real JVM."""

import re

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, jdk_tool, scenarios

SOURCES = sorted((PROGRAMS / "sequential").glob("*.java"))
JVM_OPTIONS = (
    "-XX:TieredStopAtLevel=1",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
)


def huge_program() -> str:
    """Enough locals, constants and code for the wide forms of loads, constants and jumps."""
    kinds = ["int", "long", "float", "double"]
    locals_ = [f"{kinds[n % 4]} v{n} = {100_000 + n} + args.length;" for n in range(400)]
    updates = [f"v{n} += v{n + 4} / 3;" for n in range(300, 396)] * 22
    return f"""
        public class Huge {{
            public static void main(String[] args) {{
                {" ".join(locals_)}
                String far = "far";
                for (int round = 0; round < 3000; round += 1000) {{ {" ".join(updates)} }}
                System.out.println(far + v300 + " " + v301 + " " + v302 + " " + v303);
            }}
        }}
    """


@pytest.fixture(scope="module")
def huge(tmp_path_factory):
    source = tmp_path_factory.mktemp("huge") / "Huge.java"
    source.write_text(huge_program())
    return source


@pytest.fixture(scope="module")
def classes(tmp_path_factory, huge):
    folder = tmp_path_factory.mktemp("classes")
    jdk_tool("javac", "-J-XX:TieredStopAtLevel=1", "-d", folder, huge, *SOURCES)
    return folder


def assert_same_output(classes, source, *arguments):
    expected = jdk_tool("java", *JVM_OPTIONS, "-cp", classes, source.stem, *arguments)
    result = check(source, *arguments)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    assert expected
    # An order that varies between runs is tried both ways, and each way must print the same.
    runs = 2 ** sum("forwards and backwards" in bound for bound in result.bounds)
    lines = "".join(result.output).splitlines()
    if runs == 1:
        assert lines == expected.splitlines()
    else:  # The search takes turns between the runs.
        assert sorted(lines) == sorted(expected.splitlines() * runs)


@pytest.mark.parametrize(
    ("source", "scenario"),
    [
        pytest.param(source, scenario, id=f"{source.stem}-{scenario}")
        for source in SOURCES
        for scenario in scenarios(source)
    ],
)
def test_output_equals_the_jvms(classes, source, scenario):
    assert_same_output(classes, source, scenario)


def test_wide_instructions(classes, huge):
    assert_same_output(classes, huge)


def every_instruction() -> set[str]:
    """All but nop, swap, jsr and ret, which javac does not emit. `iload_0` counts as `iload`."""
    arithmetic = ["add", "sub", "mul", "div", "rem", "neg"]
    tests = ["eq", "ne", "lt", "le", "gt", "ge"]
    return {
        *(kind + name for kind in "ilfd" for name in [*arithmetic, "const"]),
        *(kind + name for kind in "il" for name in ["and", "or", "xor", "shl", "shr", "ushr"]),
        *(kind + name for kind in "ilfda" for name in ["load", "store", "return"]),
        *(kind + name for kind in "ilfda" for name in ["load_w", "store_w"]),
        *(kind + name for kind in "ilfdabcs" for name in ["aload", "astore"]),
        *(f"{source}2{target}" for source in "ilfd" for target in "ilfd" if source != target),
        *(prefix + test for prefix in ["if", "if_icmp"] for test in tests),
        *(f"invoke{kind}" for kind in ["virtual", "special", "static", "interface", "dynamic"]),
        *(dup + depth for dup in ["dup", "dup2"] for depth in ["", "_x1", "_x2"]),
        *("i2b", "i2c", "i2s", "lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg", "iinc", "iinc_w"),
        *("aconst_null", "bipush", "sipush", "ldc", "ldc_w", "ldc2_w", "pop", "pop2"),
        *("if_acmpeq", "if_acmpne", "ifnull", "ifnonnull", "goto", "goto_w", "return", "athrow"),
        *("tableswitch", "lookupswitch", "getstatic", "putstatic", "getfield", "putfield"),
        *("new", "newarray", "anewarray", "multianewarray", "arraylength", "checkcast"),
        *("instanceof", "monitorenter", "monitorexit"),
    }


def test_the_programs_use_every_instruction(classes):
    listing = jdk_tool("javap", "-p", "-c", *classes.glob("*.class"))
    used = set(re.findall(r"^ +\d+: ([a-z]\w*?)(?:_m?\d)?\b", listing, re.MULTILINE))
    assert every_instruction() - used == set()
