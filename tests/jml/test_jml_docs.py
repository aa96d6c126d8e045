"""The pages on JML name every word with its fate, and their examples do what they say."""

import re

from test_jml_keywords import CHECKED, LISTED

from jmlcheck.translator.jml.vocabulary import REDUNDANT, REFUSED
from support.folders import DOCS
from support.jml_scenarios import marked, reported, search


def test_the_table_gives_every_word_its_fate():
    page = (DOCS / "reference" / "jml.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.*?) \| (checked|listed|refused) \|", page, re.MULTILINE)
    stated = {
        (word, fate)
        for cell, fate in rows
        for code in re.findall(r"`(.*?)`", cell)
        for word in re.split(r"[ (]", code)
    }
    fates = {"checked": CHECKED, "listed": LISTED, "refused": REFUSED}
    due = {(word.removesuffix(REDUNDANT), fate) for fate, words in fates.items() for word in words}
    assert not due - stated


def test_the_examples_pass_and_fail(tmp_path):
    page = (DOCS / "reference" / "jml-concurrency.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```java\n(.*?)```", page, re.DOTALL)
    source = "import java.util.concurrent.locks.*;\n" + "".join(blocks)
    examples = [re.match(r"class (\w+)", block)[1] for block in blocks[1:]]
    assert len(examples) == len(marked(source)) == page.count("\n## ")
    passing, failing = (
        search(tmp_path / "Examples.java", source, [f"{name}.{method}()" for name in examples])
        for method in ("passes", "fails")
    )
    assert passing.verdict == "verified", (passing.violations, passing.reasons)
    assert reported(failing) == marked(source)
