"""Whole projects, through the command line and javac."""

import shutil
import subprocess
import tomllib
import zipfile
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.cli import commands
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.weave.advice import GRADLE_COMMAND, MAVEN_COMMAND
from support.command import check_json, run
from support.folders import DOCS, ROOT
from support.projects import touch, write

PROCESSOR = """
import java.util.Set;
import javax.annotation.processing.*;
import javax.lang.model.element.TypeElement;

@SupportedAnnotationTypes("*")
public class Maker extends AbstractProcessor {
    private boolean done;

    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        if (done) return false;
        done = true;
        try (var out = processingEnv.getFiler().createSourceFile("made.Made").openWriter();
                var in = Maker.class.getResourceAsStream("template")) {
            out.write(new String(in.readAllBytes()));
        } catch (java.io.IOException failure) {
            throw new IllegalStateException(failure);
        }
        return false;
    }
}
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def jdk_tool(name, *words):
    command = [find_jdk().home / "bin" / name, *words]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def check(*paths, **settings):
    project = jmlcheck.load_project(paths, **settings)
    return jmlcheck.check(project.paths, project.options)


def test_modules_are_compiled_together_and_a_class_in_two_is_named():
    touch("pom.xml", "a/pom.xml", "b/pom.xml")
    write(
        {
            "a/src/main/java/module-info.java": "module a { exports p; }",
            "b/src/main/java/module-info.java": "module b { requires a; }",
            "a/src/main/java/p/package-info.java": "@Deprecated package p;",
            "b/src/main/java/p/package-info.java": "@Deprecated package p;",
            "a/src/main/java/p/A.java": "package p; public class A { public static int one = 1; }",
            "a/src/test/java/p/ATest.java": "package p; import org.absent.Test; class ATest {}",
            "b/src/main/java/q/B.java": "package q; class B {\n"
            "public static void main(String[] args) { assert p.A.one == 2; } }",
        }
    )
    (violation,) = jmlcheck.check(["."]).violations
    assert str(violation.place) == "./b/src/main/java/q/B.java:2"

    write({"b/src/main/java/p/A.java": "package p; public class A {}"})
    missing, duplicate = check(tests=True).errors
    assert MAVEN_COMMAND in missing.message
    assert duplicate.place.file == "b/src/main/java/p/A.java"
    assert "a/src/main/java/p/A.java declares it too" in duplicate.message


def test_the_commands_that_errors_advise_are_the_documented_ones():
    manual = (DOCS / "reference/projects.md").read_text()
    assert MAVEN_COMMAND in manual
    assert GRADLE_COMMAND in manual
    assert "jmlcheckClasspath" in Path(run("gradle-script").stdout.strip()).read_text()


def test_a_processor_runs_only_from_the_processor_path(monkeypatch):
    made = "package made;\npublic class Made {\n public static void run() { assert %s; } }"
    write(
        {
            ".tool/Maker.java": PROCESSOR,
            ".tool/META-INF/services/javax.annotation.processing.Processor": "Maker",
            ".tool/template": made % "false",
            "pom.xml": "",
            "src/main/java/A.java": """public class A {
                //@ ensures B.hidden == 0;
                public static void main(String[] args) { made.Made.run(); } }
                class B { private static int hidden; }""",
        }
    )
    assert jdk_tool("javac", "-proc:none", ".tool/Maker.java").returncode == 0
    assert "made does not exist" in check(main="A", classpath=(".tool",)).errors[0].message

    write({"target/generated-sources/annotations/made/Made.java": made % "true"})
    write({"jmlcheck.toml": 'main = "A"\nprocessor-path = [".tool"]'})
    with pytest.raises(jmlcheck.InputError, match="PROCESSORS=1 or give --processor-path"):
        check()
    assert check(processor_path=(".tool",)).verdict == "violated"
    monkeypatch.setenv("JMLCHECK_ALLOW_PROCESSORS", "1")
    (violation,) = check().violations
    assert str(violation.place) == "<generated>/made/Made.java:3"

    write({".tool/template": made.replace("{ assert %s; }", "{ /*@ assert false; */ }")})
    (error,) = check().errors
    assert str(error.place) == "<generated>/made/Made.java:3"
    assert "JML in a processor's output" in error.message


def test_init_gives_one_thread_to_the_classes_without_synchronisation():
    bodies = {
        "Plain": "{ java.util.List<String> names = new java.util.ArrayList<>(); String s = null;",
        "HoldsPlain": "{ Plain plain = new Plain(); java.util.Map<Class<?>, Long> map;",
        "Method": "{ synchronized void f() {}",
        "Block": "{ void f() { synchronized (this) {} }",
        "Volatile": "{ volatile int x;",
        "Concurrent": "{ Object map = new java.util.concurrent.ConcurrentHashMap<>();",
        "Wrapped": "{ Object list = java.util.Collections.synchronizedList(null);",
        "Heir": "extends Block {",
        "HoldsBlock": "{ Block[] blocks;",
        "HoldsVector": "{ java.util.Vector<String> names;",
        "MakesBlock": "{ Object made = new Block();",
    }
    classes = (f"class {name} {body} /*@ invariant true; */ }}" for name, body in bodies.items())
    write({"code/All.java": "package p;\n" + "\n".join(classes)})
    assert run("init", "code", "--nullable-by-default").returncode == 0
    text = Path("jmlcheck.toml").read_text()
    assert tomllib.loads(text) == {
        "version": 1,
        "paths": ["code"],
        "nullable-by-default": True,
        "class": {"p.HoldsPlain": {"threads": 1}, "p.Plain": {"threads": 1}},
    }
    assert jmlcheck.load_project().options.class_options["p.Plain"].threads == 1

    again = run("init")
    assert (again.returncode, Path("jmlcheck.toml").read_text()) == (2, text)
    assert "exists already" in again.stderr


def test_a_flag_wins_over_the_file_even_with_the_default_value(monkeypatch):
    write({"jmlcheck.toml": 'search = "random"\nseed = 7', "A.java": "class A {}"})
    seen = []
    monkeypatch.setattr(
        "jmlcheck.api.check",
        lambda _, options, **__: seen.append(options) or jmlcheck.Result(jmlcheck.Verdict.VERIFIED),
    )
    commands.run(["check", "A.java", "--search", "auto", "--seed", "0"], ())
    assert [(each.search, each.seed) for each in seen] == [("auto", 0)]


def test_a_path_leaves_out_the_settings_of_other_classes():
    write(
        {
            "jmlcheck.toml": 'calls = 3\nskip = ["old.*"]\n[class.Other]\nthreads = 1',
            "A.java": "class A { public static void main(String[] args) {} }",
        }
    )
    assert check_json("A.java")["verdict"] == "verified"
    assert "Other" in check(main="A").errors[0].message


def test_the_verify_jar_takes_one_path_on_a_jvm_and_hides_none_from_a_check():
    write(
        {
            "A.java": """import jmlcheck.Verify;
            public class A { public static void main(String[] args) {
                int choice = Verify.chooseInt(3, 5);
                System.out.print(choice + " " + Verify.chooseBoolean());
                Verify.assume(choice == 5);
                assert false; } }"""
        }
    )
    for name in ("lib/verify.jar", "again.jar"):
        assert run("jar", name).returncode == 0
    assert Path("lib/verify.jar").read_bytes() == Path("again.jar").read_bytes()
    with zipfile.ZipFile("again.jar") as jar:
        assert int.from_bytes(jar.read("jmlcheck/Verify.class")[6:8]) == 52
    done = jdk_tool("java", "-cp", "again.jar", "A.java")
    assert done.stdout == "3 false"
    assert "IllegalStateException: an assumption is false" in done.stderr
    (violation,) = check("A.java", classpath=("again.jar",)).violations
    assert (violation.kind, violation.place.line) == ("assertion", 6)
    assert run("jar", "A.java").returncode == 2


def test_the_ci_gate_fails_on_its_bug_and_passes_with_the_fix_of_its_readme():
    shutil.copytree(ROOT / "casestudies/ci-gate", ".", dirs_exist_ok=True)
    source = Path("src/main/java/tickets/BoxOffice.java")
    done = run("check", "--format", "github")
    assert done.returncode == 1
    assert f"::error file={source},line=8," in done.stdout

    readme = Path("README.md").read_text().splitlines()
    bug, fix = (line[1:] for line in readme if line.startswith(("-  ", "+  ")))
    source.write_text(source.read_text().replace(bug, fix))
    result = check()
    assert result.verdict == "verified"
    assert len(result.targets) == 2
