"""A target is searched again exactly if something that it rests on has changed."""

import re
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

import jmlcheck
from jmlcheck import Options
from jmlcheck.translator import java
from jmlcheck.translator.javac.jdk import find_jdk


def main(name, code, members=""):
    head = "public static void main(String[] args) throws Exception"
    return f"public class {name} {{ {members}\n{head} {{ {code} }} }}"


LINK = "class LinkTHIS { static boolean f() { return LinkNEXT.f(); } }"
# `[[before|after]]` is an edit. Each main is named after what changes under it.
SOURCES = {
    "Own.java": main("Own", "assert [[true|args.length > 0]];"),
    "Callee.java": main("Callee", "assert Near.f();"),
    "Near.java": "class Near { static boolean f() { return Far.f(); } }",
    "Far.java": "class Far { static boolean f() { return [[true|false]]; } }",
    "Constant.java": main("Constant", "switch (args.length) { case Limits.N: assert false; }"),
    "Limits.java": "class Limits { static final int N = [[1|0]]; }",
    "Clause.java": main("Clause", "f(1);", "/*@ requires n > [[0|1]]; @*/ static void f(int n) {}"),
    "Modifier.java": main(
        "Modifier", "f();", "static int n; /*@ [[helper|pure]] @*/ static int f() { return n++; }"
    ),
    "Nullness.java": main(
        "Nullness", "f(null);", "static void f(/*@ [[nullable|non_null]] @*/ String s) {}"
    ),
    "SpecFile.java": main("SpecFile", "f(1);", "static void f(int n) {}"),
    "SpecFile.jml": "public class SpecFile { /*@ requires n > [[0|1]]; @*/ static void f(int n); }",
    "Inherited.java": main("Inherited", "new Sized() { public int size() { return 1; } }.size();"),
    "Sized.java": "interface Sized { /*@ ensures \\result > [[0|1]]; @*/ int size(); }",
    "Subclass.java": main("Subclass", "Base made = new Derived(); made.f();"),
    "Base.java": "class Base { int n; void f() { n++; } }",
    "Derived.java": "class Derived extends Base { /*@ invariant n < [[2|1]]; @*/ }",
    "Guard.java": main("Guard", "Holder.m = 1;"),
    "Guardian.java": "class Guardian extends Holder { [[|/*@ writable m if false; @*/]] }",
    "Holder.java": "class Holder { static int m; }",
    "Reflected.java": main("Reflected", 'Class.forName("Plu" + "gin".trim());'),
    "Plugin.java": "class Plugin { static { assert [[true|Plugin.class == null]]; } }",
    "Absent.java": main(
        "Absent", 'try { Class.forName("Late"); assert false; } catch (ClassNotFoundException e) {}'
    ),
    "Late.java": "class [[Early|Late]] {}",
    "Library.java": main("Library", "assert lib.Value.get() == 1;"),
    "AbsentLibrary.java": main(
        "AbsentLibrary",
        'try { Class.forName("lib.Late"); assert false; } catch (ClassNotFoundException e) {}',
    ),
    "Made.java": "class Made { int n; /*@ invariant n < 2; @*/ Made(Thread t) {} void f() {} }",
    "Fixtures.java": """class Fixtures { static Made one() {
        Made made = new Made(Thread.currentThread()); made.n = [[1|2]]; return made; } }""",
    # Past the first slices of the sources.
    "Deep.java": main("Deep", "assert Link0.f();"),
    **{
        f"Link{n}.java": LINK.replace("THIS", str(n)).replace("NEXT", str(n + 1)) for n in range(40)
    },
    "Link40.java": "class Link40 { /*@ ensures [[true|false]]; @*/"
    " static boolean f() { return true; } }",
    "Moved.java": "[[|\n]]"
    + main("Moved", "f(0);", "/*@ requires n > 0; @*/ static void f(int n) {}"),
    "Steady.java": main(
        "Steady",
        "f(1); /*@ assert args.length == 0; @*/",
        "/*@ ensures \\result == \\old(n); @*/ static int f(int n) { return n; }",
    ),
    "Added.java": "class Added { [[|/*@ requires n > 0; ensures n > 0; @*/]] void f(int n) {} }",
}
LIBRARY = """
    package lib;
    public class Value { public static int get() { return [[1|2]]; } }
    class [[Early|Late]] {}
"""
BROKEN = [
    *("Absent", "AbsentLibrary", "Callee", "Clause", "Constant", "Deep", "Made", "Guard"),
    *("Inherited", "Library", "Modifier", "Nullness", "Own", "Reflected", "SpecFile", "Subclass"),
]


def write(folder, *, is_edited):
    def version(text):
        return re.sub(r"(?s)\[\[(.*?)\|(.*?)\]\]", r"\2" if is_edited else r"\1", text)

    shutil.rmtree(folder / "lib", ignore_errors=True)
    (folder / "src").mkdir(exist_ok=True)
    for name, text in SOURCES.items():
        (folder / "src" / name).write_text(version(text))
    (folder / "Value.java").write_text(version(LIBRARY))
    javac = find_jdk().home / "bin" / "javac"
    subprocess.run([javac, "-d", folder / "lib", folder / "Value.java"], check=True)


def test_each_kind_of_change_is_seen_and_only_where_it_matters(tmp_path):
    made = jmlcheck.ClassOptions(calls=1, factories={"Made": ("Fixtures.one",)})
    options = Options(classpath=(str(tmp_path / "lib"),), class_options={"Made": made})

    def check():
        return {
            each.target.name: each for each in jmlcheck.check([tmp_path / "src"], options).targets
        }

    write(tmp_path, is_edited=False)
    first = check()
    expected = dict.fromkeys([*BROKEN, "Steady"], "verified") | {"Moved": "violated"}
    assert {name: each.verdict for name, each in first.items()} == expected
    assert check() == {name: replace(each, is_reused=True) for name, each in first.items()}

    write(tmp_path, is_edited=True)
    edited = check()
    assert [name for name, each in edited.items() if each.is_reused] == ["Steady"]
    assert [name for name, each in edited.items() if each.verdict != "violated"] == ["Steady"]
    assert edited["Moved"].violations[0].place.line == 2


@pytest.fixture(scope="module")
def is_reused(tmp_path_factory):
    path = tmp_path_factory.mktemp("reuse") / "Small.java"
    path.write_text(main("Small", "for (int i = 0; i < 2; i++) { new Thread().start(); }"))

    def run(**options):
        (target,) = jmlcheck.check([path], Options(**options)).targets
        return target.is_reused

    assert [run(), run(), run(main="Small")] == [False, True, True]
    return run


@pytest.mark.parametrize(
    "option", [{"arguments": ("x",)}, {"spurious_wakeups": False}, {"all_violations": True}]
)
def test_other_options(is_reused, option):
    assert [is_reused(**option), is_reused(**option)] == [False, True]


@pytest.mark.parametrize("option", [{"reuse": False}, {"collect_output": True}, {"max_states": 1}])
def test_what_is_never_reused(is_reused, option):
    assert [is_reused(**option), is_reused(**option)] == [False, False]


def test_another_jdk(is_reused, monkeypatch):
    key_of = java.translation_key
    monkeypatch.setattr(
        java,
        "translation_key",
        lambda jdk, *rest: key_of(structs.replace(jdk, fingerprint="new"), *rest),
    )
    assert not is_reused()


@pytest.mark.parametrize("changed", ["base/version.py", "translator/contracts/cases.py"])
def test_another_jmlcheck(is_reused, monkeypatch, tmp_path, changed):
    shutil.copytree(Path(jmlcheck.__file__).parent, tmp_path / "copy")
    monkeypatch.setattr("jmlcheck.base.cache.PACKAGE", tmp_path / "copy")
    assert is_reused()
    with (tmp_path / "copy" / changed).open("a") as file:
        file.write("\n")
    assert not is_reused()
