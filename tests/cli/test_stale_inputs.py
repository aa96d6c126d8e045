"""An edit to anything that javac read changes the verdict, whatever the cache holds."""

import os
import zipfile
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.translator.classes.classpath import ClassPath
from support.java_programs import jdk_tool
from support.projects import write

pytestmark = pytest.mark.slow

MAIN = "class Main { public static void main(String[] a) { assert conf.Limits.MAX == 1; } }"
LIMITS = "package conf; public class Limits { public static final int MAX = %d; }"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write({"Main.java": MAIN})
    os.mkdir("lib")


def verdict(*class_path):
    return jmlcheck.check(["Main.java"], jmlcheck.Options(classpath=class_path)).verdict


def compile_limits(value, folder):
    write({"build/Limits.java": LIMITS % value})
    jdk_tool("javac", "-J-XX:TieredStopAtLevel=1", "-d", folder, "build/Limits.java")


def test_a_source_on_the_class_path(monkeypatch):
    write({"lib/conf/Limits.java": LIMITS % 1})
    assert verdict("lib") == "verified"
    with monkeypatch.context() as patch:
        write({"lib/unread/Other.java": "", "lib/conf/notes.txt": ""})
        patch.delattr("subprocess.Popen")
        assert verdict("lib") == "verified"
    times = os.stat("lib/conf/Limits.java")
    write({"lib/conf/Limits.java": LIMITS % 2})
    os.utime("lib/conf/Limits.java", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert verdict("lib") == "violated"


def test_a_linked_package():
    compile_limits(1, "elsewhere")
    os.symlink("../elsewhere/conf", "lib/conf")
    os.symlink("../../lib", "elsewhere/conf/circle")
    assert verdict("lib") == "verified"
    compile_limits(2, "elsewhere")
    assert verdict("lib") == "violated"
    Path("shipped.jar").write_bytes(*ClassPath(["lib"], 17).as_jars())
    shipped = zipfile.ZipFile("shipped.jar").namelist()
    assert shipped == ["conf/", "conf/Limits.class", "conf/circle/"]


def test_a_package_that_appears_earlier_on_the_class_path():
    write({"later/conf/Limits.java": LIMITS % 1})
    assert verdict("lib", "later") == "verified"
    write({"lib/conf/Limits.java": LIMITS % 2})
    assert verdict("lib", "later") == "violated"


def test_a_source_that_becomes_newer_than_its_class():
    compile_limits(1, "lib")
    write({"lib/conf/Limits.java": LIMITS % 2})
    os.utime("lib/conf/Limits.java", (0, 0))
    assert verdict("lib") == "verified"
    os.utime("lib/conf/Limits.java")
    assert verdict("lib") == "violated"


def test_what_the_manifest_of_a_linked_jar_names():
    compile_limits(1, "lib/classes")
    with zipfile.ZipFile("lib/all.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nClass-Path: classes/\n")
    os.symlink("lib/all.jar", "all.jar")
    assert verdict("all.jar") == "verified"
    compile_limits(2, "lib/classes")
    assert verdict("all.jar") == "violated"
