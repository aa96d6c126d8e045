"""The newest Java, how a main is launched, and class files from the oldest compilers."""

import struct

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.source import JavaSource
from support.java_programs import PROGRAMS, check, jdk_tool


def since(version):
    return pytest.mark.skipif(find_jdk().version < version, reason=f"needs JDK {version}")


def output_of(result):
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    return "".join(result.output)


@pytest.mark.parametrize(
    "name", [pytest.param("Patterns", marks=since(21)), pytest.param("Compact", marks=since(25))]
)
def test_recent_syntax_runs_as_on_the_jvm_with_all_its_contracts(name):
    source = PROGRAMS / "recent" / f"{name}.java"
    result = check(source)
    assert output_of(result) == jdk_tool("java", "-XX:TieredStopAtLevel=1", source)
    assert result.unexercised == ()


@pytest.mark.parametrize(
    "code",
    [
        "switch (o) { case final String s -> { f(); } case @N Integer i -> { } }",
        "switch (o) { case A _, B _ when k -> { f(); } case List<?> _, Map<?, ?> _ -> { } }",
        "switch (o) { case a.P(var when) when when > 0 -> { f(); } case a.Q() -> { g(); } }",
        "switch (o) { case 1 > 0 ? 1 : 2: { f(); } case (int) 'a': { } }",
        "r = o instanceof a.P(var x, a.Q<?>(_)) ? () -> { f(); } : null;",
        "if (k) { f(); } outer.super(() -> { g(); });",
    ],
)
def test_syntax_that_tree_sitter_lacks_hides_no_declaration(code):
    text = f"class C {{ C() {{ {code} new Object() {{ void inner() {{}} }}; }} void last() {{}} }}"
    outline = Outline(JavaSource(SourceFile("C.java", text.encode())))
    assert not outline.has_syntax_errors
    methods = [[method.name.text for method in cls.methods] for cls in outline.classes()]
    assert methods == [["C", "last"], ["inner"]]


MAINS = """
    class Say { static void it(Object what) { System.out.println(what); } }
    class Classic { public static void main(String[] args) { Say.it("classic"); } }
    class Heir extends Classic { static { Say.it("heir"); } }
    class Both { void main(String[] a) { Say.it(a.length); } static void main() { Say.it("no"); } }
    class Hidden { private void main(String[] args) {} static void main() { Say.it("bare"); } }
    class Valued { int main(String[] args) { return 0; } void main() { Say.it("void"); } }
    interface Mixin { default void main() { Say.it(getClass().getName()); } }
    class Mixed implements Mixin { Mixed() { Say.it("made"); } }
    abstract class Abstract { void main() {} }
    class Unmakable { private Unmakable() {} void main() {} class Inner { void main() {} } }
"""


def test_an_inherited_main_runs_only_when_it_is_asked_for(check_java):
    assert "Heir" not in check_java(MAINS).harnesses
    assert output_of(check_java(MAINS, main="Heir", collect_output=True)) == "heir\nclassic\n"


def test_the_jdk_decides_which_mains_there_are(check_java):
    result = check_java(MAINS, collect_output=True)
    if find_jdk().version < 25:
        assert result.harnesses == ("Classic",)
    else:
        assert result.harnesses == ("Both", "Classic", "Hidden", "Mixed", "Valued")
        assert output_of(result).split() == ["0", "classic", "bare", "made", "Mixed", "void"]


@since(25)
def test_an_instance_main_answers_for_its_invariants(check_java):
    result = check_java("class Once { int n; /*@ invariant n == 0; @*/ void main() { n++; } }")
    assert [violation.kind for violation in result.violations] == ["invariant"]


def class_with_subroutines() -> bytes:
    """`Old.run(n)`, as Java 1.1 compiled it: one finally block inside another.

    int r = 0;
    try { r = 12 / n; if (n == 1) return r; r += 100; }
    finally { try { r += 1000; } finally { Old.total += r; } }
    return r;
    """
    texts = ["Old", "java/lang/Object", "run", "(I)I", "Code", "total", "I"]
    pool = [struct.pack(">BH", 1, len(text)) + text.encode() for text in texts]
    pool += [b"\7\0\1", b"\7\0\2", b"\x0c\0\6\0\7", b"\x09\0\x08\0\x0a"]
    code = bytes.fromhex(
        "03 3c"  # 0: r = 0
        "100c 1a 6c 3c"  # 2: r = 12 / n
        "1a 04 a0000a"  # 7: if n != 1 goto 19
        "1b 3d a80013 1c ac"  # 12: keep r; jsr 33; return it
        "840164 a8000b 1b ac"  # 19: r += 100; jsr 33; return r
        "4d a80005 2c bf"  # 27: catch anything; jsr 33; throw it
        "4e c4840001 03e8 c900000007 a903"  # 33: r += 1000; jsr_w 47; ret
        "3a04 b2000b 1b 60 b3000b c4a90004"  # 47: total += r; wide ret
    )
    body = struct.pack(">HHI", 2, 5, len(code)) + code + struct.pack(">6H", 1, 2, 14, 27, 0, 0)
    header = struct.pack(">IHHH", 0xCAFEBABE, 3, 45, len(pool) + 1) + b"".join(pool)
    field = struct.pack(">5H", 1, 9, 6, 7, 0)
    method = struct.pack(">6HI", 1, 9, 3, 4, 1, 5, len(body)) + body
    return header + struct.pack(">4H", 1, 8, 9, 0) + field + method + b"\0\0"


def test_subroutines_run_as_on_the_jvm(tmp_path, write_java):
    folder = tmp_path / "classes"
    folder.mkdir()
    (folder / "Old.class").write_bytes(class_with_subroutines())
    source = write_java("""
        public class Caller {
            public static void main(String[] args) {
                for (int n = 0; n < 3; n++) {
                    try {
                        System.out.println(Old.run(n));
                    } catch (ArithmeticException thrown) {
                        System.out.println(thrown);
                    }
                    System.out.println(Old.total);
                }
            }
        }
    """)
    options = jmlcheck.Options(classpath=(str(folder),), collect_output=True)
    output = output_of(jmlcheck.check([source], options))
    assert output == jdk_tool("java", "-XX:TieredStopAtLevel=1", "-cp", folder, source)
    assert output.split()[-4:] == ["12", "2012", "1106", "3118"]


def test_a_super_call_finds_an_override_that_was_added_later(tmp_path, write_java):
    folder = tmp_path / "classes"
    leaf = write_java("""
        public class Leaf extends Middle {
            public String toString() { return "leaf of " + super.toString(); }
            public static void main(String[] args) { System.out.print(new Leaf()); }
        }
    """)
    jdk_tool("javac", "-d", folder, leaf, write_java("class Middle {}"))
    later = write_java('class Middle { public String toString() { return "middle"; } }')
    jdk_tool("javac", "-d", folder, later)
    options = jmlcheck.Options(classpath=(str(folder),), main="Leaf", collect_output=True)
    assert output_of(jmlcheck.check([], options)) == "leaf of middle"
