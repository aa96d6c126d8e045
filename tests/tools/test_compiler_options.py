"""`--release` and the options for javac."""

import json
import subprocess
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import InputError, Options, load_project
from jmlcheck.translator.javac.jdk import find_jdk
from support.command import check_json, run
from support.projects import write

OLD_JAVA = """
import java.util.*;

class Old extends Thread {
    public void run() { int _ = 1; yield(); }
    static class var {}
}
"""
WITH_JML = r"""
import java.util.*;

public class Shelf {
    interface Sized { /*@ ensures \result >= 0; @*/ int size(); }
    class Slot { /*@ requires width > 0; @*/ Slot(int width) {} }
    static class Label { private String text = "a"; }

    private final List<Integer> items = new ArrayList<>();
    private final Label label = new Label();
    //@ ghost int added;
    //@ invariant (\forall int i; 0 <= i && i < items.size(); items.get(i) > 0);
    //@ invariant (label.text + added).startsWith("a");

    //@ assignable items, added;
    //@ signals (IllegalStateException e) e != null;
    //@ ensures added == \old(added) + 1;
    void add(int item) {
        new Slot(1);
        //@ maintaining i <= 1; decreases 1 - i;
        for (int i = 0; i < 1; i++) items.add(item);
        //@ set added = added + 1;
    }

    public static void main(String[] args) { new Shelf().add(1); new Shelf().add(0); }
}
"""
FAILS = "public class A { public static void main(String[] a) { %s assert false; } }"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def errors(**options):
    return " ".join(each.message for each in jmlcheck.check(["."], Options(**options)).errors)


def test_jml_and_old_syntax_compile_for_java_8():
    write({"Old.java": OLD_JAVA, "Shelf.java": WITH_JML, "jmlcheck.toml": "release = 8"})
    result = check_json("--main", "Shelf")
    assert [(each["kind"], each["line"]) for each in result["violations"]] == [("invariant", 12)]

    Path("result.json").write_text(json.dumps(result))
    assert run("replay", "result.json").returncode == 1


@pytest.mark.slow
def test_the_release_limits_the_api_and_the_language_whatever_is_cached():
    write({"A.java": FAILS % 'var text = "".strip();', "B.java": "class B {}"})
    assert errors(release=11) == ""
    assert "cannot find symbol" in errors(release=10)
    assert "var" in errors(compiler_options=("-source", "1.8"))


@pytest.mark.slow
def test_exports_and_previews():
    write({"A.java": FAILS % "sun.nio.ch.DirectBuffer buffer = null;"})
    assert "not visible" in errors()
    assert errors(compiler_options=("--add-exports", "java.base/sun.nio.ch=my.module")) == ""

    if find_jdk().version == 17:
        write({"A.java": FAILS % "switch ((Object) a) { case String s -> {} default -> {} }"})
        assert "preview" in errors()
        assert check_json("A.java", "--compiler-option", "--enable-preview")["violations"]


@pytest.mark.parametrize(
    "words",
    [
        *(["-Xplugin:Evil"], ["-processor", "Evil"], ["-J-javaagent:x.jar"], ["@options"]),
        *(["-d", "out"], ["-Xstdout", "file"], ["-proc:full"], ["--system=."], ["-cp", "."]),
        *(["--add-exports", "@file"], ["--add-modules", "a -d out"], ["-parameters -d out"]),
        *(["--source"], ["-Xlint:all\n-d"], ["-A"], ["--patch-module=java.base=."]),
    ],
)
def test_an_option_that_could_run_or_write_is_refused(words):
    write({"A.java": "class A {}", "jmlcheck.toml": f"\ncompiler-options = {json.dumps(words)}"})
    with pytest.raises(InputError) as refusal:
        load_project()
    assert refusal.value.diagnostics[0].place.line == 2
    assert "the compiler option" in errors(compiler_options=tuple(words))


@pytest.mark.parametrize(
    ("release", "options", "said"),
    [
        (999, (), "needs a JDK 999"),
        (5, (), "too old"),
        (11, ("--enable-preview",), "need JDK 11"),
        (11, ("--source=11",), "either --release"),
        (11, ("--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",), "--source instead"),
        (None, ("--release", "11"), "give --release to jmlcheck"),
    ],
)
def test_what_javac_would_refuse_is_explained(release, options, said):
    write({"A.java": "class A {}"})
    assert said in errors(release=release, compiler_options=options)


def test_a_checkout_cannot_steer_a_processor_that_the_user_trusts(monkeypatch):
    write({"A.java": "class A {}", "jmlcheck.toml": 'compiler-options = ["-Aout=x", "-Werror"]'})
    assert load_project().options.compiler_options == ("-Aout=x",)
    with pytest.raises(InputError, match="has -A options"):
        load_project(processor_path=("p.jar",))
    monkeypatch.setenv("JMLCHECK_ALLOW_PROCESSORS", "1")
    assert load_project(processor_path=("p.jar",)).options.compiler_options == ("-Aout=x",)


@pytest.mark.slow
def test_a_processor_gets_its_options_but_not_from_a_saved_result():
    processor = """
        import java.util.Set;
        import javax.annotation.processing.*;
        import javax.lang.model.element.TypeElement;

        @SupportedAnnotationTypes("*")
        public class Toucher extends AbstractProcessor {
            public boolean process(Set<? extends TypeElement> all, RoundEnvironment round) {
                String folder = processingEnv.getOptions().get("touch");
                if (folder != null) new java.io.File(folder).mkdir();
                return false;
            }
        }"""
    service = ".tool/META-INF/services/javax.annotation.processing.Processor"
    write({".tool/Toucher.java": processor, service: "Toucher", "A.java": FAILS % ""})
    subprocess.run([find_jdk().home / "bin/javac", "-proc:none", ".tool/Toucher.java"], check=True)
    mark, tool = Path("mark").absolute(), ("--processor-path", ".tool")
    result = check_json("A.java", *tool, f"--compiler-option=-Atouch={mark}")
    mark.rmdir()

    Path("result.json").write_text(json.dumps(result))
    assert run("replay", "result.json", *tool).returncode == 1
    assert not mark.exists()
    assert run("replay", "result.json", *tool, f"--compiler-option=-Atouch={mark}").returncode == 1
    assert mark.exists()
