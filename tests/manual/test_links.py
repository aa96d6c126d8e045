"""Each link in the project's pages leads to a file, and to a heading if it names one."""

import re

import pytest

from support.folders import DOCS, ROOT, STUDIES

PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md"), *STUDIES.rglob("*.md")])


def prose_of(page):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text(encoding="utf-8"))


def links_of(page):
    links = re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose_of(page)))
    return [each.partition("#")[::2] for each in links if not each.startswith("https://")]


def anchors_of(page):
    """As GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda each: str(each.relative_to(ROOT)))
def test_links_resolve(page):
    broken = []
    for file, anchor in links_of(page):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_manuals_index_lists_every_page():
    index = DOCS / "README.md"
    listed = {(DOCS / file).resolve() for file, _ in links_of(index)}
    assert {each.resolve() for each in DOCS.rglob("*.md")} - listed == {index.resolve()}


def test_pages_that_the_source_names_exist():
    files = (e for e in (ROOT / "src").rglob("*") if e.suffix in (".py", ".hpp", ".cpp", ".lark"))
    named = {e for file in files for e in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named
    assert [each for each in named if not (ROOT / each).exists()] == []
