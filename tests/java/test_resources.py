"""Resources and services come from the class path, and from nowhere else."""

import os
import zipfile

import pytest

import jmlcheck
from jmlcheck.result import Verdict
from jmlcheck.translator.classes.classpath import ClassPath
from support.java_programs import check, jdk_tool

pytestmark = pytest.mark.slow

PROGRAM = """
package app;

import java.io.*;
import java.net.URL;
import java.util.*;

public class Reader {
    public interface Greeter { String greet(); }
    public static class Hello implements Greeter { public String greet() { return "hello"; } }
    public static class Bye implements Greeter { public String greet() { return "bye"; } }

    static String text(InputStream in) throws IOException {
        return in == null ? "absent" : new String(in.readAllBytes(), "UTF-8");
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        for (String name : args) System.out.println(text(loader.getResourceAsStream(name)));
        if (args.length > 0) return;
        for (String name : List.of("own.txt", "/both.txt", "../both.txt", "both.txt", "../jar.txt"))
            System.out.println(text(Reader.class.getResourceAsStream(name)));
        for (String name : List.of("/both.txt", "../secret.txt", "app/../../secret.txt", "jar.txt"))
            System.out.println(text(ClassLoader.getSystemResourceAsStream(name)));
        for (URL each : Collections.list(loader.getResources("both.txt")))
            System.out.println(text(each.openStream()) + each.toString().endsWith("/both.txt"));
        URL spaced = loader.getResource("a b+c.properties");
        Properties settings = new Properties();
        settings.load(spaced.toURI().toURL().openConnection().getInputStream());
        System.out.println(settings + text(new URL(spaced, "app/own.txt").openStream()));
        System.out.println(spaced.equals(loader.getResource("a b+c.properties")));
        System.out.println(ClassLoader.getPlatformClassLoader().getResource("both.txt"));
        System.out.println(Class.forName("lib.Tool").getPackage().getImplementationVersion());

        Iterator<Greeter> greeters = ServiceLoader.load(Greeter.class).iterator();
        System.out.println(greeters.next().greet() + greeters.next().greet());
        try {
            greeters.next();
        } catch (ServiceConfigurationError error) {
            System.out.println(error.getMessage());
        }
        System.out.println(ServiceLoader.load(Greeter.class).stream().findFirst().get().type());
        System.out.println(ServiceLoader.loadInstalled(Greeter.class).findFirst());
        System.out.println(ServiceLoader.load(Runnable.class, loader).findFirst());
    }
}
"""
SERVICE = "META-INF/services/app.Reader$Greeter"
IN_FOLDER = {
    "both.txt": "from the folder",
    "app/own.txt": "own",
    "a b+c.properties": "size = 3\n",
    SERVICE: "# first\napp.Reader$Hello\n",
}
IN_JAR = {
    "META-INF/MANIFEST.MF": "Manifest-Version: 1.0\nImplementation-Version: 4.2\n",
    "both.txt": "from the jar",
    "jar.txt": "only in the jar",
    SERVICE: "app.Reader$Hello\napp.Reader$Bye # second\napp.Absent\n",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("resources")
    (root / "Reader.java").write_text(PROGRAM)
    (root / "Tool.java").write_text("package lib; public class Tool {}")
    jdk_tool("javac", "-J-XX:TieredStopAtLevel=1", "-d", root / "classes", *root.glob("*.java"))
    tool = root / "classes" / "lib" / "Tool.class"
    with zipfile.ZipFile(root / "lib.jar", "w") as jar:
        for name, content in (IN_JAR | {"lib/Tool.class": tool.read_bytes()}).items():
            jar.writestr(name, content)
    tool.unlink()
    return root


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    for name, text in IN_FOLDER.items():
        (tmp_path / "files" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "files" / name).write_text(text)
    return tmp_path / "files"


@pytest.fixture
def unreadable(folder):
    (folder / "link.txt").symlink_to(folder.parent / "secret.txt")
    (folder / "huge.bin").write_bytes(bytes((4 << 20) + 1))
    return folder


def test_resources_and_services_are_the_jvms(built, folder):
    entries = str(folder), str(built / "lib.jar")
    whole = os.pathsep.join([str(built / "classes"), *entries])
    expected = jdk_tool("java", "-XX:TieredStopAtLevel=1", "-cp", whole, "app.Reader")
    result = check(built / "Reader.java", classpath=entries)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations)
    assert "".join(result.output) == expected
    assert "hellobye" in expected


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("link.txt", "outside its folder"),
        ("huge.bin", "limit of 4 MB"),
        ("META-INF", "is a folder"),
    ],
)
def test_what_may_not_be_read_is_refused(built, unreadable, name, why):
    result = check(built / "Reader.java", name, classpath=(str(unreadable),))
    assert result.verdict is Verdict.ERROR
    assert why in result.errors[0].message


def test_a_worker_sees_what_the_folder_has(unreadable, tmp_path):
    here = ClassPath([str(unreadable)], 17)
    (tmp_path / "packed.jar").write_bytes(here.as_jars()[0])
    there = ClassPath([str(tmp_path / "packed.jar")], 17)
    for name in (*IN_FOLDER, "link.txt", "huge.bin", "app", "app/../both.txt"):
        assert there.resources(name) == here.resources(name) != {}
    assert there.resources("../secret.txt") == here.resources("../secret.txt") == {}


def test_a_changed_resource_ends_reuse(tmp_path, folder):
    source, flag = tmp_path / "Flag.java", folder / "flag"
    source.write_text("""
        public class Flag {
            public static void main(String[] args) throws Exception {
                var in = Flag.class.getResourceAsStream("flag");
                assert in == null || in.read() == 'y';
            }
        }
    """)

    def answer():
        result = jmlcheck.check([source], jmlcheck.Options(classpath=(str(folder),)))
        return result.verdict, result.targets[0].is_reused

    assert answer() == (Verdict.VERIFIED, False)
    assert answer() == (Verdict.VERIFIED, True)
    flag.write_text("n")
    assert answer() == (Verdict.VIOLATED, False)
    flag.write_text("y")
    assert answer() == (Verdict.VERIFIED, False)
    flag.unlink()
    assert answer() == (Verdict.VERIFIED, False)
