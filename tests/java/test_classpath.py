"""Jars and class folders with no source, sound and damaged."""

import random
import shutil
import zipfile

import pytest

import jmlcheck
from jmlcheck.translator.javac.jdk import find_jdk
from support.command import check_json
from support.java_programs import jdk_tool

LIBRARY = """
package lib;

public class Tally implements Runnable {
    public static final String NAME = "tally";
    static int made = Integer.parseInt("1");
    private final long[][] history = new long[2][2];
    private int count;

    public void run() {
        count++;
    }

    public synchronized String add(int step) {
        try {
            switch (step) {
                case 1: case 2: case 3: count += step; break;
                default: history[step & 1][0] = (long) (step * 0.5);
            }
            assert count < 10 : "too many";
            Runnable again = () -> made += new Part().size();
            again.run();
        } catch (IllegalStateException e) {
            return NAME;
        }
        return NAME + count;
    }

    public static void main(String[] args) {
        new Tally().add(3);
        Tally shared = new Tally();
        new Thread(shared).start();
        shared.run();
    }
}

class Part {
    int size() {
        return VERSION;
    }
}
"""
CLIENT = """
public class Client {
    public static void main(String[] args) {
        lib.Tally tally = new lib.Tally();
        if (args[0].equals("race")) {
            new Thread(() -> tally.run()).start();
            tally.run();
        }
        for (int i = 0; i < args[0].length(); i++) {
            System.out.print(tally.add(args[0].equals("many") ? 3 : i));
        }
    }
}
"""
TALLY, PART = "lib/Tally.class", "lib/Part.class"


def compile_library(folder, version):
    folder.mkdir()
    (folder / "Tally.java").write_text(LIBRARY.replace("VERSION", version))
    jdk_tool("javac", "-d", folder, folder / "Tally.java")
    return {name: (folder / name).read_bytes() for name in (TALLY, PART)}


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    return compile_library(tmp_path_factory.mktemp("library") / "classes", "1")


@pytest.fixture
def client(write_java):
    return write_java(CLIENT)


def jar(path, entries):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return path


def folder(path, entries):
    for name, data in entries.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def check(client, entry, argument):
    options = jmlcheck.Options(classpath=(str(entry),), arguments=(argument,), collect_output=True)
    return jmlcheck.check([client], options)


def error_of(result):
    assert result.verdict == "error"
    (error,) = result.errors
    return error


@pytest.mark.parametrize("store", [jar, folder])
def test_library_code_runs(store, classes, client, tmp_path):
    result = check(client, store(tmp_path / "a lib", classes), "ab")
    assert (result.verdict, result.output) == ("verified", ("tally0", "tally1"))


@pytest.mark.parametrize(
    ("argument", "kind", "line"), [("race", "race", 5), ("many", "assertion", 9)]
)
def test_a_failure_inside_is_reported_at_the_users_call(
    argument, kind, line, classes, client, tmp_path
):
    (violation,) = check(client, jar(tmp_path / "lib.jar", classes), argument).violations
    assert (violation.kind, violation.place) == (kind, jmlcheck.Place(str(client), line))


def test_a_harness_needs_no_source(classes, tmp_path):
    result = check_json(
        "--classpath", str(jar(tmp_path / "lib.jar", classes)), "--main", "lib.Tally"
    )
    (race,) = result["violations"]
    assert (race["kind"], race["file"], race["line"]) == ("race", "lib/Tally.java", 11)


def test_wildcards_and_a_manifests_class_path(classes, client, tmp_path):
    (tmp_path / "libs").mkdir()
    jar(tmp_path / "the parts.jar", {PART: classes[PART]})
    manifest = "Manifest-Version: 1.0\r\nClass-Path: absent.jar ../the%20\r\n parts.jar\r\n"
    jar(tmp_path / "libs" / "a.jar", {"META-INF/MANIFEST.MF": manifest, TALLY: classes[TALLY]})
    assert check(client, tmp_path / "libs" / "*", "a").verdict == "verified"


@pytest.mark.parametrize(
    ("header", "release", "is_used"),
    [("true", 11, True), ("true", 99, False), ("false", 11, False)],
)
def test_multi_release(header, release, is_used, classes, client, tmp_path):
    throwing = compile_library(tmp_path / "newer", '"".charAt(0)')
    entries = {
        "META-INF/MANIFEST.MF": f"Manifest-Version: 1.0\nMulti-Release: {header}\n",
        f"META-INF/versions/{release}/{PART}": throwing[PART],
    }
    result = check(client, jar(tmp_path / "lib.jar", entries | classes), "a")
    assert result.verdict == ("violated" if is_used else "verified")


def test_a_modular_jar_is_read_as_a_plain_one(client, tmp_path):
    sources = folder(
        tmp_path / "src",
        {
            "module-info.java": b"module lib {}",
            "lib/Tally.java": LIBRARY.replace("VERSION", "1").encode(),
        },
    )
    jdk_tool("javac", "-d", tmp_path / "out", *sources.rglob("*.java"))
    archive = shutil.make_archive(tmp_path / "modular", "zip", tmp_path / "out")
    assert check(client, archive, "a").verdict == "verified"


def test_a_changed_jar_is_not_answered_from_the_cache(classes, client, tmp_path):
    assert check(client, jar(tmp_path / "lib.jar", classes), "a").verdict == "verified"
    assert "lib" in error_of(check(client, jar(tmp_path / "lib.jar", {}), "a")).message


class TestBadInput:
    def test_missing_entry(self, client, tmp_path):
        assert "absent.jar" in error_of(check(client, tmp_path / "absent.jar", "a")).message

    def test_truncated_jar(self, classes, client, tmp_path):
        path = jar(tmp_path / "lib.jar", classes)
        path.write_bytes(path.read_bytes()[:-30])
        assert f"{path} is damaged" in error_of(check(client, path, "a")).message

    @pytest.mark.parametrize(
        ("change", "text"),
        [
            (lambda data: data[:100], "lib.jar(lib/Part.class) is damaged"),
            (lambda data: b"", "lib.jar(lib/Part.class) is damaged"),
            (lambda data: data.replace(b"lib/Part", b"lib/Pert"), "not declare the class lib.Part"),
            (lambda data: data[:6] + (143).to_bytes(2) + data[8:], "(lib/Part.class) needs JDK 99"),
            (lambda data: None, "lib.Part is not on the class path; "),
        ],
    )
    def test_bad_class(self, change, text, classes, client, tmp_path):
        changed = change(classes[PART])
        entries = {TALLY: classes[TALLY]} | ({} if changed is None else {PART: changed})
        error = error_of(check(client, jar(tmp_path / "lib.jar", entries), "a"))
        assert text in error.message
        assert "lib.jar" in error.message
        assert error.place == jmlcheck.Place(str(client), 9)

    def test_jar_that_inflates(self, classes, client, tmp_path):
        path = jar(tmp_path / "lib.jar", classes | {"Huge.class": bytes(17 << 20)})
        assert "lib.jar(Huge.class) inflates past" in error_of(check(client, path, "a")).message


def test_the_jdk_option_wins_over_java_home(client, classes, tmp_path, monkeypatch):
    home = str(find_jdk().home)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    words = str(client), "-cp", str(folder(tmp_path / "lib", classes))
    assert check_json(*words, "--jdk", home, "--", "a")["verdict"] == "verified"
    assert "JAVA_HOME" in check_json(*words, "--", "a")["errors"][0]["message"]
    assert "--jdk" in check_json(*words, "--jdk", str(tmp_path))["errors"][0]["message"]


def mutated(data, rng):
    """Most changes land in the second half, where the code is."""
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 4))):
        at = rng.randrange(rng.choice((0, len(data) // 2, len(data) // 2)), len(data))
        match rng.randrange(8):
            case 0:
                del data[at]
            case 1 | 2:
                data[at] = (data[at] + rng.choice((-1, 1))) % 256
            case _:
                data[at] = rng.randrange(256)
    return bytes(data)


@pytest.mark.kernel
@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 400, 100))
def test_no_damage_to_a_class_file_crashes_or_hangs(first, classes, tmp_path):
    options = jmlcheck.Options(
        main="lib.Tally", classpath=(str(tmp_path),), max_seconds=0.5, max_memory=64 << 20
    )
    verdicts = set()
    for seed in range(first, first + 100):
        folder(tmp_path, classes | {TALLY: mutated(classes[TALLY], random.Random(seed))})
        verdicts.add(jmlcheck.check([], options).verdict)
    # Some damage is refused, and some gets as far as the kernel.
    assert {"error", "violated"} <= verdicts
