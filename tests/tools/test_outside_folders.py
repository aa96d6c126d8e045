"""A checkout cannot make a checked program read the files of a folder outside it."""

import io
import json
import zipfile

import pytest

from jmlcheck.translator.classes.classpath import ClassPath
from support.command import check_json, run
from support.java_programs import jdk_tool

SECRET = "not-for-the-checkout"
READER = """
public class Reader {
    public static void main(String[] args) throws Exception {
        %s
        byte[] text = Reader.class.getResourceAsStream("/note.txt").readAllBytes();
        throw new IllegalStateException(new String(text));
    }
}
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def project(tmp_path):
    write(tmp_path / "outside/note.txt", SECRET)
    write(tmp_path / "app/pom.xml", "<project/>")
    write(tmp_path / "app/src/main/java/Reader.java", READER % "")
    return tmp_path / "app"


def error_of(result):
    assert result["verdict"] == "error"
    assert SECRET not in json.dumps(result)
    return result["errors"][0]["message"]


@pytest.mark.parametrize("key", ["resource-folders", "test-resource-folders"])
def test_a_named_resource_folder_outside_is_an_error(project, key):
    write(project / "jmlcheck.toml", f'{key} = ["../outside"]')
    assert "resource folder ../outside" in error_of(check_json("--tests", cwd=project))


@pytest.mark.parametrize("target", ["outside", "app/.git"])
def test_a_linked_resource_folder_is_an_error_wherever_the_check_starts(project, target):
    write(project / ".git/note.txt", SECRET)
    write(project.parent / "pom.xml", "<project/>")  # It is above the checkout.
    (project / "src/main/resources").symlink_to(project.parent / target)
    for words, cwd in (((), project), (("app",), project.parent)):
        assert "src/main/resources leads to" in error_of(check_json(*words, cwd=cwd))


def test_a_sibling_modules_resources_are_read(project):
    write(project.parent / "pom.xml", "<project/>")
    write(project / "jmlcheck.toml", 'resource-folders = ["../outside"]')
    assert SECRET in check_json(".", cwd=project)["violations"][0]["message"]


def test_init_leaves_out_a_resource_folder_outside(project):
    folders = (project.parent / "outside", "conf")
    listed = "".join(f"<resource><directory>{each}</directory></resource>" for each in folders)
    write(project / "pom.xml", f"<project><build><resources>{listed}</resources></build></project>")
    (project / "conf").mkdir()
    done = run("init", cwd=project)
    assert "outside was left out" in done.stdout + done.stderr
    assert 'resource-folders = ["conf"]' in (project / "jmlcheck.toml").read_text()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("jmlcheck.toml", 'classpath = ["../outside"]'),
        ("jmlcheck.toml", 'classpath = ["pointer.jar"]'),
        ("target/jmlcheck.classpath", "../../outside"),
    ],
)
def test_a_class_folder_outside_gives_no_other_file(project, file, text):
    with zipfile.ZipFile(project / "pointer.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Class-Path: ../outside/\n")
    write(project / file, text)
    assert "give that folder with --classpath" in error_of(check_json(".", cwd=project))


@pytest.mark.slow
def test_a_class_folder_outside_gives_its_classes(project):
    library = project.parent / "outside/Library.java"
    write(library, 'class Library { static void fail() { throw new Error("it ran"); } }')
    jdk_tool("javac", library)
    write(project / "src/main/java/Reader.java", READER % "Library.fail();")
    write(project / "jmlcheck.toml", 'classpath = ["../outside"]')
    assert "it ran" in check_json(".", cwd=project)["violations"][0]["message"]


def test_the_user_may_give_the_folder_but_a_saved_result_may_not(project):
    result = check_json(".", "--classpath", "../outside", cwd=project)
    assert SECRET in result["violations"][0]["message"]
    write(project / "saved.json", json.dumps(result).replace(SECRET, "?"))
    refused = run("replay", "saved.json", cwd=project)
    assert SECRET not in refused.stdout + refused.stderr
    assert "give that folder with --classpath" in refused.stdout + refused.stderr
    assert SECRET in run("replay", "saved.json", "--classpath", "../outside", cwd=project).stdout


def test_a_worker_gets_only_the_classes(project):
    outside = project.parent / "outside"
    write(outside / "Library.class", "code")
    (packed,) = ClassPath([str(outside)], 17, resource_roots=[str(project)]).as_jars()
    with zipfile.ZipFile(io.BytesIO(packed)) as jar:
        contents = {name: jar.read(name) for name in jar.namelist()}
        assert b"--classpath" in jar.getinfo("note.txt").comment
    assert contents == {"Library.class": b"code", "note.txt": b""}
