"""Every word of JML decides a verdict, or is listed or refused by name."""

import re

import pytest

import jmlcheck
from jmlcheck.translator.jml import vocabulary
from support.jml_keyword_table import FIELDS, ROWS
from support.jml_scenarios import marked, reported, search, unexercised

OPERATORS = {"<:", "<:=", "==>", "<==", "<==>", "<=!=>"}
CHECKED = {word: (kind, members) for words, kind, members in ROWS for word in words.split()}
LISTED = {
    **dict.fromkeys(
        ["hence_by", "hence_by_redundantly", "show", "split", "reachable", "use"],
        "void run() { /*@ WORD false; @*/ }",
    ),
    **dict.fromkeys(
        ["halt", "nowarn", "merge_point", "merge_proc", "merge_params"],
        "void run() { /*@ WORD; @*/ }",
    ),
    **dict.fromkeys(
        ["skipesc", "skiprac", "inline", "code_bigint_math"], "/*@ WORD @*/ void run() {}"
    ),
    "axiom": "/*@ WORD false; @*/ void run() {}",
    r"\not_specified": "/*@ assignable WORD; @*/ void run() { x++; }",
    r"\such_that": "/*@ model int m; represents m WORD m > x; @*/ void run() {}",
    "atomic": "/*@ WORD @*/ void run() {}",
}


def twin(word, *, is_broken):
    kind, members = CHECKED[word]
    members = re.sub(r"\[\[(.*?) \| (.*?)\]\]", lambda found: found[1 + is_broken], members)
    return members.replace("WORD", word).replace("// here", f"// fails: {kind}" * is_broken)


def run_all(folder, bodies):
    """Gives the result, the source, and the lines of each word's class."""
    source, lines = "", {}
    for index, (word, members) in enumerate(bodies.items()):
        first = source.count("\n") + 1
        source += f"class S{index} {{ {FIELDS}\n{members}\n}}\n"
        lines[word] = range(first, source.count("\n") + 1)
    calls = [f"new S{index}().run()" for index in range(len(bodies))]
    return search(folder / "Words.java", source, calls), source, lines


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    twins = {word: twin(word, is_broken=True) for word in CHECKED}
    return run_all(tmp_path_factory.mktemp("broken"), twins)


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    bodies = {word: members.replace("WORD", word) for word, members in LISTED.items()}
    return run_all(tmp_path_factory.mktemp("listed"), bodies)


def test_every_word_has_a_test():
    accepted = {*vocabulary.ITEMS, *vocabulary.EXPRESSION_WORDS, *vocabulary.TYPE_WORDS, *OPERATORS}
    assert {*CHECKED, *LISTED, vocabulary.SINGLE_THREADED} == accepted
    assert all(word in twin(word, is_broken=False) + twin(word, is_broken=True) for word in CHECKED)


def test_breaking_a_word_is_a_violation(broken):
    result, source, lines = broken
    expected, found = (
        {word: [each for each in places if each[0] in lines[word]] for word in CHECKED}
        for places in (marked(source), reported(result))
    )
    assert all(len(places) == 1 for places in expected.values())
    assert found == expected


def test_the_sound_twins_verify(tmp_path):
    result, source, _ = run_all(tmp_path, {word: twin(word, is_broken=False) for word in CHECKED})
    assert result.verdict == "verified", (result.violations, result.reasons)
    assert not unexercised(result), source


def test_a_word_that_decides_nothing_is_listed(listed):
    result, _, lines = listed
    assert not result.violations
    notes = [each for each in (*result.assumptions, *result.unexercised) if each.place]
    named = {w for w in LISTED for e in notes if e.place.line in lines[w] and w in e.message}
    assert named == set(LISTED)


def test_a_refused_word_is_named_with_its_reason(tmp_path):
    def use(word):
        if word[0] == "<":
            return f"requires this {word} this;"
        return f"requires {word}(this);" if word[0] == "\\" else f"{word} x;"

    methods = (
        f"/*@ {use(word)} @*/ void f{n}() {{}}\n" for n, word in enumerate(vocabulary.REFUSED)
    )
    (tmp_path / "A.java").write_text(f"class A {{\n{''.join(methods)}}}", encoding="utf-8")
    assert [(each.place.line, each.message) for each in jmlcheck.lint([tmp_path]).errors] == [
        (line, f"JML `{word}` is not supported: {reason}")
        for line, (word, reason) in enumerate(vocabulary.REFUSED.items(), 2)
    ]
