"""The case studies that have no harness verify as they are, and their READMEs' bugs are found."""

import re
import shutil
from pathlib import Path

import pytest

import jmlcheck
from support.folders import STUDIES

pytestmark = pytest.mark.slow

FOLDERS = [STUDIES / "connection-pool", STUDIES / "expiring-cache"]
SECTION = re.compile(
    r"^## (?P<title>[^\n]+)$"
    r".*?^```diff\n-(?P<right>[^\n]+)\n\+(?P<wrong>[^\n]+)$"
    r".*?^```text\n(?P<kind>[\w-]+): (?P<clause>[^\n]+)$",
    re.MULTILINE | re.DOTALL,
)


def readme(folder):
    return (folder / "README.md").read_text(encoding="utf-8")


BUGS = [
    pytest.param(folder, bug, id=bug["title"])
    for folder in FOLDERS
    for bug in SECTION.finditer(readme(folder))
]


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_study_verifies_with_default_options(folder):
    assert f"\njmlcheck check casestudies/{folder.name}\n" in readme(folder)
    assert len(SECTION.findall(readme(folder))) == readme(folder).count("\n## ") > 0
    result = jmlcheck.check([folder], jmlcheck.Options())
    assert result.verdict == "verified"
    assert [each for each in result.unexercised if not each.message.endswith("never ran")] == []


@pytest.mark.parametrize(("folder", "bug"), BUGS)
def test_the_seeded_bug_is_found(folder, bug, tmp_path):
    copy = shutil.copytree(folder, tmp_path / folder.name)
    texts = {path: path.read_text(encoding="utf-8") for path in copy.glob("*.java")}
    [path] = [path for path, text in texts.items() for _ in range(text.count(bug["right"]))]
    path.write_text(texts[path].replace(bug["right"], bug["wrong"]), encoding="utf-8")
    first, *_ = jmlcheck.check([copy], jmlcheck.Options()).violations
    lines = Path(first.place.file).read_text(encoding="utf-8").splitlines()
    assert first.kind == bug["kind"], lines[first.place.line - 1]
    assert lines[first.place.line - 1].endswith(bug["clause"])
