"""Damaged JML gives errors with places, and never a traceback."""

import random
import re

import jmlcheck
from jmlcheck.translator.jml import vocabulary
from jmlcheck.translator.jml.parser import parse_items
from support.jml_keyword_table import FIELDS, ROWS

WORDS = sorted(
    {*vocabulary.ITEMS, *vocabulary.EXPRESSION_WORDS, *vocabulary.TYPE_WORDS, *vocabulary.REFUSED}
)
SYMBOLS = [*"(){}[];:,.*=<>?'\"", "{|", "|}", "(*", "*)", "..", "<-", "++", "==>", "<:", "x", "int"]
ANNOTATION = re.compile(r"(?<=//@ ).*|(?<=/\*@ ).*?(?= @\*/)")
SAMPLES = [
    *(
        re.sub(r"\[\[(.*?) \| .*?\]\]", r"\1", members).replace("WORD", words.split()[0])
        for words, _, members in ROWS
    ),
    r"""//@ public normal_behavior requires 0 <= x < a.length && (int) -x >> 1 > 'c'; {|
    //@ ensures \forall A<int[]> m, n; ; \old(m.get("k")) instanceof T t ==> (* x *);
    //@ also assignable a[1 .. 2], o.*, \nothing; |}
    void run() {}""",
    r"""//@ requires n >= 0; static model pure \bigint f(\bigint n) { return n < 1 ? 1 : f(--n); }
    //@ ensures \result == (\sum int i; 0 <= i < n; i); model pure int g(int n);
    //@ model boolean h() { for (int i : a) { if (\exists int j; j == i; true) x++; } throw null; }
    //@ model class M { int z; }""",
    r"""void run() { //@ ghost int g = 1, h[] = {1}; l: set h[0] += g; assert \old(g, l) > 0;
    //@ maintaining \old(x, LoopInit) <= x; decreases -x; loop_writes x, a[*];
    do x++; while (x < 0); }""",
]


def damaged(text, draw):
    parts = re.findall(r"\s+|\\?\w+|.", text)
    for _ in range(draw.randint(1, 2)):
        at = draw.randrange(len(parts) + 1)
        new = draw.choice(draw.choice([WORDS, SYMBOLS, [*parts, ""]]))
        parts[at : at + draw.randint(0, 1)] = [f" {new} "]
    return "".join(parts)


def test_parser_survives_damaged_annotations():
    draw, outcomes = random.Random(7), set()
    texts = [" ".join(ANNOTATION.findall(each.replace("// here", ""))) for each in SAMPLES]
    for _ in range(3000):
        text, errors = damaged(draw.choice(texts), draw), []
        parse_items(text, 0, errors.append)
        assert all(0 <= error.offset <= len(text) for error in errors), text
        outcomes.add(bool(errors))
    assert outcomes == {True, False}


def test_weaver_survives_damaged_classes(tmp_path):
    draw = random.Random(7)
    for index in range(400):
        members = ANNOTATION.sub(
            lambda found: damaged(found[0], draw) if draw.random() < 0.6 else found[0],
            draw.choice(SAMPLES + SAMPLES[-3:] * 9).replace("// here", ""),
        )
        source = f"class S{index} {{ {FIELDS}\n{members}\n}}\n"
        (tmp_path / f"S{index}.java").write_text(source, encoding="utf-8")
    errors = jmlcheck.lint([tmp_path]).errors
    assert errors
    assert all(each.place for each in errors[:-1])  # The last may count those left out.
