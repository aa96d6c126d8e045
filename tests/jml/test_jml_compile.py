"""Paths, encodings, the JDK and the cache."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from jmlcheck.base import cache
from jmlcheck.result import InputError, Place
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.source import sources
from jmlcheck.translator.source.sources import read_sources
from jmlcheck.translator.weave.compile import compile_sources

CLEAN = """class A {
    int size; // cafe
    /*@ requires n > 0;
      @ ensures size == n; @*/
    void set(int n) { size = n; }
}
"""


def compiled(*paths):
    return compile_sources(
        read_sources([str(path) for path in paths]),
        find_jdk(),
        ClassPath((), 0),
        nullable_by_default=False,
    )


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def test_untidy_file_compiles_like_a_clean_one(tmp_path):
    clean = compiled(write(tmp_path / "A.java", CLEAN))
    untidy = (
        CLEAN.replace("    ", "\t")
        .replace("size == n", r"\u0073ize == n")
        .replace("/*@", r"\u002f*@")
        .replace("void set", r"void s\uuu0065t")
        .replace("\n", "\r\n")
        .encode("utf-8-sig")
        .replace(b"cafe", b"caf\xe9 \\\\u000a int stray;")
    )
    assert compiled(write(tmp_path / "A.java", untidy)) == clean
    assert os.listdir(tmp_path) == ["A.java"]


@pytest.mark.parametrize("line", [b'String s = "\xe9";', b'//@ invariant "\xe9" != null;'])
def test_undecodable_byte_outside_a_comment(tmp_path, line):
    path = write(tmp_path / "A.java", b"class A {\n" + line + b"\n}")
    with pytest.raises(InputError, match="not UTF-8") as raised:
        compiled(path)
    assert raised.value.diagnostics[0].place == Place(str(path), 2)


def test_each_class_knows_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "my src/a/Same.java", "class One { Object o = new Object() {}; }")
    write(tmp_path / "my src/é/Same.java", "class Two {}")
    write(tmp_path / "my src/Größe.java", "public class Größe { /*@ invariant 𝐱 > 0; @*/ int 𝐱; }")  # noqa: RUF001
    write(tmp_path / "my src/module-info.java", "module m {}")
    (tmp_path / "my src/loop").symlink_to(".")
    result = compiled("./my src", "my src/a/Same.java")
    assert {name: each.source for name, each in result.classes.items()} == {
        "One": "./my src/a/Same.java",
        "One$1": "./my src/a/Same.java",
        "Two": "./my src/é/Same.java",
        "Größe": "./my src/Größe.java",
    }


def test_own_copy_of_verify_gives_way(tmp_path):
    write(tmp_path / "Verify.java", "package gov.nasa.jpf.vm; public class Verify extends Gone {}")
    write(tmp_path / "A.java", "class A { int x = gov.nasa.jpf.vm.Verify.getInt(0, 1); }")
    assert list(compiled(tmp_path).classes) == ["A"]


def test_nothing_comes_from_the_environment(tmp_path, monkeypatch):
    write(tmp_path / "B.java", "class B {}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLASSPATH", str(tmp_path))
    with pytest.raises(InputError, match="class B"):
        compiled(write(tmp_path / "A.java", "class A extends B {}"))


@pytest.mark.parametrize(
    ("path", "mentions"),
    [
        ("", "empty path"),
        ("Missing.java", "no such file"),
        ("empty", r"no \.java files"),
        ("notes.txt", r"not a \.java file"),
        ("Huge.java", "larger than"),
        ("specs/B.jml", r"no B\.java beside"),
        ("specs", r"no B\.java beside"),
    ],
)
def test_bad_path(tmp_path, monkeypatch, path, mentions):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    for name in ("notes.txt", "specs/A.java", "specs/B.jml", "Huge.java"):
        write(tmp_path / name, "class A {}")
    os.truncate("Huge.java", sources.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match=mentions):
        compiled(path)


def test_missing_or_old_jdk(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(InputError, match=r"JAVA_HOME .* is not a JDK"):
        find_jdk()
    write(tmp_path / "bin/javac", "").chmod(0o755)
    write(tmp_path / "release", 'JAVA_VERSION="1.8.0_402"\n')
    with pytest.raises(InputError, match="JDK 8, which is too old"):
        find_jdk()
    monkeypatch.delenv("JAVA_HOME")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="no JDK found"):
        find_jdk()


def test_unchanged_program_needs_no_parser_and_no_jvm(tmp_path):
    path = write(tmp_path / "A.java", CLEAN)
    compiled(path)
    script = """
import subprocess, sys
from jmlcheck.translator.weave.compile import compile_sources, runtime_classes
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.source.sources import read_sources
del subprocess.Popen
files = read_sources(sys.argv[1:])
runtime_classes(find_jdk())
compiled = compile_sources(files, find_jdk(), ClassPath((), 0), nullable_by_default=False)
print(list(compiled.classes))
print({"lark", "tree_sitter"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script, path]) == b"['A']\nset()\n"
    write(path, CLEAN.replace("n > 0", "n > 1"))
    method, *_ = compiled(path).specs.methods.values()
    assert method.cases[0].requires[0].text == "requires n > 1"


def test_damaged_entry_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("JMLCHECK_CACHE", str(tmp_path))
    key = cache.key("a")
    assert [cache.memoized(key, lambda: 1), cache.memoized(key, lambda: 2)] == [1, 1]
    cache.find(key).write_bytes(b"junk")
    assert [cache.memoized(key, lambda: 3), cache.memoized(key, lambda: 4)] == [3, 3]


def test_unwritable_cache_is_a_miss(tmp_path, monkeypatch):
    monkeypatch.setenv("JMLCHECK_CACHE", str(write(tmp_path / "file", "")))
    key = cache.key("a")
    assert [cache.memoized(key, lambda: 1), cache.memoized(key, lambda: 2)] == [1, 2]


def test_cache_evicts_the_least_recently_used(tmp_path, monkeypatch):
    monkeypatch.setenv("JMLCHECK_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_BYTES", 25)
    bystander = write(tmp_path / "mine.txt", "x" * 100)
    for name in "ab":
        os.utime(cache.store(cache.key(name), bytes(10)), (0, 0))
    cache.find(cache.key("a"))
    cache.store(cache.key("c"), bytes(10))
    assert [name for name in "abc" if cache.find(cache.key(name))] == ["a", "c"]
    assert bystander.exists()


def test_cache_is_shared_safely(tmp_path, monkeypatch):
    monkeypatch.setenv("JMLCHECK_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "MAX_ENTRIES", 2)

    def is_intact(number):
        value = bytes([number % 3]) * 100_000
        return cache.memoized(cache.key(value), lambda: value) == value

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_intact, range(200)))


def test_single_threaded_marks_its_class_and_makes_nothing_non_null(tmp_path):
    mark = "//+JMLCHECK@ single_threaded\n"
    source = (
        f"{mark}class A {{ Object a; }}\nclass B {{\n{mark}Object b; }}\n"
        f"class C {{\n{mark}class D {{ Object d; }} Object c; }}"
    )
    specs = compiled(write(tmp_path / "A.java", source)).specs.classes.values()
    marked = {each.fields[0].name: each.is_single_threaded for each in specs}
    assert marked == {"a": True, "b": True, "c": False, "d": True}
    assert not any(each.fields[0].non_null for each in specs)
