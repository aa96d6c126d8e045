"""The text and JSON renderings of results that are awkward to provoke with a real program."""

import json

from hypothesis import given
from hypothesis import strategies as st

from jmlcheck.report.json import render_json
from jmlcheck.report.text import render_text
from jmlcheck.result import Diagnostic, Place, Result, Stats, Step, Verdict, Violation

HERE = Place("src/Counter.java", 7)


def violated(*trace):
    return Result(Verdict.VIOLATED, (Violation("assertion", HERE, "failed", trace=trace),))


def test_a_violation_in_full():
    violation = Violation(
        "postcondition",
        HERE,
        "the postcondition of add is false",
        clause=r"ensures count == \old(count) + 1;",
        values=(("count", "2"), (r"\old(count)", "0")),
        notes=(Diagnostic("called here", Place(HERE.file, 20)), Diagnostic("take a lock")),
        trace=(
            Step("main", Place(HERE.file, 9), ("read count = 0", "write count = 1")),
            Step("worker", Place(HERE.file, 10), ("write count = 2",)),
        ),
    )
    result = Result(
        Verdict.VIOLATED,
        (violation,),
        harnesses=("Counter",),
        bounds=("2 threads",),
        assumptions=(Diagnostic("one processor"),),
        allowed_races=(Violation("race", HERE, "race on total"),),
        unexercised=(Diagnostic("requires n > 0;", Place(HERE.file, 3)),),
        stats=Stats(states=1204, transitions=2377, seconds=0.02, dropped_paths=1),
    )
    assert render_text(result).splitlines() == [
        "src/Counter.java:7: error: the postcondition of add is false",
        r"    ensures count == \old(count) + 1;",
        "  where",
        r"    count is 2, and \old(count) is 0",
        "src/Counter.java:20: note: called here",
        "note: take a lock",
        "",
        "Schedule (lines of Counter.java):",
        "  main                                  | worker",
        "  9 [read count = 0; write count = 1]   |",
        "                                        | 10 [write count = 2]",
        "",
        "violated: 1 violation (postcondition)",
        "  1,204 states, 2,377 transitions, 0.02 s",
        "  1 path dropped by an assumption",
        "Harness:",
        "  Counter.main",
        "Bounds:",
        "  2 threads",
        "Assumptions:",
        "  one processor",
        "Allowed races:",
        "  src/Counter.java:7: race on total",
        "Never exercised:",
        "  src/Counter.java:3: requires n > 0;",
    ]


def test_a_long_schedule_is_folded_in_text_and_whole_in_json():
    result = violated(*(Step("main", HERE, (f"write n = {n}",)) for n in range(1000)))
    text = render_text(result)
    assert len(text.splitlines()) == 80
    assert "[write n = 999]\n" in text
    assert f"... {1000 - text.count('write n')} steps;" in text
    assert len(json.loads(render_json(result))["violations"][0]["trace"]) == 1000


def test_files_with_one_name_keep_their_folders_in_a_schedule():
    steps = (Step("main", Place(file, 1), ("end",)) for file in ("a/Node.java", "b/Node.java"))
    text = render_text(violated(*steps))
    assert "a/Node.java:1" in text
    assert "b/Node.java:1" in text


@given(st.text(st.characters(categories=["Cc", "Cf", "Cs", "Zl", "Zs", "Ll", "Ps"])))
def test_any_text_stays_text(text):
    place = Place(text, 1)
    said = (Diagnostic(text, place),)
    trace = (Step(text, place, (text,)),)
    found = (Violation(text, place, text, text, ((text, text),), said, trace),)
    result = Result(Verdict.VIOLATED, found, said, said, (text,), (text,), said, found, said)
    assert render_text(result).replace("\n", "").isprintable()
    assert render_json(result).removesuffix("\n").isprintable()
    assert json.loads(render_json(result))["verdict"] == "violated"
