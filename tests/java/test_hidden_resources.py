"""The hidden files of a folder on the class path are neither read nor sent to workers."""

import io
import zipfile

import pytest

from jmlcheck.result import Verdict
from jmlcheck.translator.classes.classpath import ClassPath
from support.java_programs import check

pytestmark = pytest.mark.slow

HIDDEN = (".env", ".git/config", "conf/.token", ".Secret.class")
PRIVATE = b"private"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / ".cache" / "checkout"
    for name in (*HIDDEN, "conf/plain"):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(PRIVATE if name in HIDDEN else b"public")
    (root / "alias").symlink_to(".env")
    return root


def test_reading_one_is_refused(checkout, tmp_path):
    source = tmp_path / "Peek.java"
    source.write_text("""
        public class Peek {
            public static void main(String[] args) throws Exception {
                assert Peek.class.getResourceAsStream("conf/plain").read() == 'p';
                assert Peek.class.getResourceAsStream(".absent") == null;
                Peek.class.getResourceAsStream(".git/config").read();
            }
        }
    """)
    result = check(source, classpath=(str(checkout),))
    assert result.verdict is Verdict.ERROR
    assert ".git/config" in result.errors[0].message
    assert "is a hidden file" in result.errors[0].message


def test_a_worker_gets_the_same_refusals_and_no_contents(checkout, tmp_path):
    here = ClassPath([str(checkout)], 17)
    (packed,) = here.as_jars()
    with zipfile.ZipFile(io.BytesIO(packed)) as jar:
        assert {jar.read(name) for name in jar.namelist()} == {b"", b"public"}
        assert ".git/config" not in jar.namelist()
    (tmp_path / "packed.jar").write_bytes(packed)
    there = ClassPath([str(tmp_path / "packed.jar")], 17)
    for name in (*HIDDEN, "alias", "conf/../.env", ".git/", "conf/plain"):
        assert there.resources(name) == here.resources(name) != {}
    assert there.resources(".absent/file") == here.resources(".absent/file") == {}
