"""The HTML report, as the command writes it and as Chromium shows it."""

import re
import shutil
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from jmlcheck.report.html import render_html
from jmlcheck.result import (
    Diagnostic,
    Place,
    Repair,
    Result,
    Step,
    Target,
    TargetKind,
    TargetResult,
    Verdict,
    Violation,
)
from jmlcheck.result.examples import Cell, Example, Form, Heap, Item, Link, Plain
from jmlcheck.result.snapshots import Moment, ObjectView, Slot, Snapshot, SnapshotTrace
from support.command import EXIT_CODES, run
from support.folders import ROOT

pytestmark = pytest.mark.slow

QUEUE = "casestudies/linked-queue/broken"
MARKUP = "</script><img src=x onerror=alert(1)><!--"


@pytest.fixture(scope="module")
def window():
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        assert path, "install the package chromium"
        browser = playwright.chromium.launch(executable_path=path)
        context = browser.new_context(viewport={"width": 1400, "height": 900}, offline=True)
        context.set_default_timeout(20_000)
        yield context
        browser.close()


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """The file that a check writes. Each check runs once."""

    @cache
    def write(*words, verdict="violated", cwd=ROOT):
        path = tmp_path_factory.mktemp("page") / "report.html"
        done = run("check", *words, "--format", "html", "--output", path, cwd=cwd)
        assert done.returncode == EXIT_CODES[verdict], done.stdout + done.stderr
        return path

    return write


@pytest.fixture
def show(window, tmp_path):
    """Opens a file or a result. Any request, dialog or console message fails the test."""
    faults = []

    def open_page(path):
        if isinstance(path, Result):
            text, path = render_html(path), tmp_path / "result.html"
            path.write_text(text, encoding="ascii")
        page = window.new_page()
        page.on("request", lambda each: each.url == path.as_uri() or faults.append(each.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in window.pages:
        page.close()
    assert faults == []


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def names(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.dataset.name)")


def step(page):
    return int(page.text_content("#position").split()[1].replace(",", ""))


def advance_to(page, event):
    """By the steps that matter."""
    press(page, "Home")
    while page.text_content("#now code") != event:
        before = step(page)
        press(page, "n")
        assert step(page) > before, f"no step is {event}"


def test_it_opens_at_the_failure_and_says_why(show, report):
    page = show(report(QUEUE))
    assert "postcondition of LinkedQueue.take is false" in page.text_content("#headline")
    assert page.text_content("#position") == f"Step {step(page)} of {step(page)}"
    assert page.text_content(".false-part") == r"head == \old(head.next)"
    assert r"\old(head.next)null" in texts(page, ".values tr")
    assert "thread producer wrote Node#1.next" in page.text_content("#why")
    assert texts(page, ".repair .added")
    assert "//@ ensures head ==" in page.text_content("#source .current")


def test_keys_step_both_ways(show, report):
    page = show(report(QUEUE))
    last = step(page)
    moves = [("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 1), ("ArrowLeft", 1)]
    moves += [("ArrowRight", 2), ("j", 3), ("k", 2), ("PageDown", 22), ("End", last)]
    for key, wanted in moves:
        press(page, key)
        assert (step(page), texts(page, ".step.current .number")) == (wanted, [str(wanted)])
        expect(page.locator(".step.current")).to_be_in_viewport()
    press(page, "Home")
    for key, thread in [("t", "consumer"), ("t", "producer"), ("T", "consumer")]:
        press(page, key)
        assert page.text_content("#now .thread") == thread
    press(page, "End", "N")
    assert step(page) < last
    assert page.locator(".step.current.matters").count() == 1
    page.click(f".step:has(.number:text-is('{last - 3}'))")
    assert step(page) == last - 3


def test_a_step_shows_its_line_stack_locals_and_locks(show, report):
    page = show(report(QUEUE))
    advance_to(page, "write Node#1.next = Node#2")
    assert page.text_content("#source .current code").strip() == "tail.next = node;"
    expect(page.locator("#source .current")).to_be_in_viewport()
    assert "node = Node#2" in texts(page, ".card[data-name=producer] .local")
    stack = texts(page, ".card[data-name=consumer] .call code")
    assert stack[:2] == ["LinkedQueue.take", "LinkedQueue.consume"]
    assert "LinkedQueue#1.putLock held by producer" in texts(page, ".lock")
    page.click(".card[data-name=consumer] .place >> nth=1")
    assert page.text_content("#source .chosen code").strip() == "queue.take();"


def test_the_pre_state_is_old_or_the_previous_step(show, report):
    page = show(report(QUEUE))
    assert r"\old" in page.text_content("#pre-title")
    for side, node in [("#pre", "Node#1"), ("#post", "Node#2")]:
        changed = f"{side} [data-name='LinkedQueue#1'] .changed"
        assert texts(page, f"{changed} title") == [f"head = {node}", f"tail = {node}"]
        assert texts(page, f"{changed} .sign") == ["Δ", "Δ"]
    assert names(page, "#post .box.new") == ["Node#2"]
    assert "Node#2" not in names(page, "#pre .box")
    assert page.locator("#post .edge.changed").count() == 3
    for name in names(page, "#pre .box"):
        box = f".box[data-name='{name}']"
        pre, post = (page.get_attribute(f"{side} {box}", "transform") for side in ("#pre", "#post"))
        assert pre == post
    press(page, "o")
    assert "previous step" in page.text_content("#pre-title")
    assert page.locator("#graphs .changed").count() == 0
    advance_to(page, "write Node#1.next = Node#2")
    assert texts(page, "#graphs .row.changed title") == ["next = null", "next = Node#2"]


def test_a_deadlock_shows_holders_blocked_threads_and_wait_sets(show, report):
    page = show(report("tests/reports/pages/Stuck.java"))
    assert texts(page, ".lock") == [
        "Bell#1 wait set main",
        "Fork#1 held by right blocked left",
        "Fork#2 held by left blocked right",
    ]
    assert page.text_content(".card[data-name=main] .activity") == "waiting on Bell#1"
    assert page.text_content(".card[data-name=left] .activity") == "blocked on Fork#1"


def test_a_jdk_object_is_one_box_until_it_is_clicked(show, report):
    page = show(report("tests/reports/pages/Shelf.java"))
    folded = names(page, "#post .box")
    assert not any("[]" in name for name in folded)
    assert {"ArrayList", "holds = Book#1"} <= {*texts(page, "#post .foldable .row title")}
    page.click("#post .foldable")
    assert {*names(page, "#post .box")} - {*folded} == {"Object[]#1"}
    press(page, "Enter")
    assert names(page, "#post .box") == folded


def test_no_boxes_of_a_tree_overlap_and_the_new_one_is_in_view(show, report):
    page = show(report("tests/reports/pages/Tree.java"))
    expect(page.locator("#post .box.new")).to_be_in_viewport(ratio=0.9)
    boxes = page.locator("#post .body").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 30
    for at, one in enumerate(boxes):
        for other in boxes[:at]:
            is_beside = one["left"] > other["right"] or other["left"] > one["right"]
            assert is_beside or one["top"] > other["bottom"] or other["top"] > one["bottom"]


def test_a_generated_harness_shows_its_scenario_in_a_narrow_window(show, report):
    harness = ("--class", "Turnstile", "--threads", "3", "--calls", "1")
    page = show(report("tests/reports/pages/Turnstile.java", *harness))
    page.set_viewport_size({"width": 900, "height": 800})
    assert len(texts(page, ".calls")) == len(texts(page, ".step-names .thread")) == 4
    assert texts(page, "#graphs .row.changed title") == ["inside = 2", "inside = 3"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 900


def test_hostile_text_stays_text(show, report, tmp_path):
    # A file's name cannot hold a slash, so a folder ends where the tag has one.
    file = Path(f"{MARKUP}\u202e.java")
    (tmp_path / file.parent).mkdir()
    (tmp_path / file).write_text(
        f"""class Hostile {{
            static String said = ""; // {MARKUP} \u202e\x1b
            public static void main(String[] args) {{
                new Thread(() -> {{
                    said = "</script><img onerror>\\ud800";
                    assert said.isEmpty() : "{MARKUP}";
                }}, "{MARKUP}\\u202e").start();
            }}
        }}""",
        encoding="utf-8",
    )
    page = show(report(str(file), cwd=tmp_path))
    assert page.text_content("#now .thread") == MARKUP + r"\u202e"
    assert MARKUP + r" \u202e\x1b" in page.text_content("#source")
    assert page.get_attribute("#source-name", "title") == MARKUP + r"\u202e.java"
    assert r'said = "</script><img onerror>\ud800"' in texts(page, "#post .row title")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert not {*"\u202e\x1b"} & {*page.text_content("body")}


def test_the_policy_refuses_any_other_script(window, report):
    page = window.new_page()
    page.goto(report(QUEUE).as_uri())
    policy = page.get_attribute("meta[http-equiv=Content-Security-Policy]", "content")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    with pytest.raises(Exception, match=r"Trusted|Content Security Policy"):
        page.add_script_tag(content="document.title = 'ran'")
    page.close()


def test_100_000_steps_open(show, report):
    path = report("tests/reports/pages/Marathon.java")
    started = time.monotonic()
    page = show(path)
    assert step(page) > 100_000
    assert time.monotonic() - started < 10
    assert path.stat().st_size < 6_000_000
    assert page.locator(".step").count() < 50
    press(page, "ArrowLeft", "ArrowLeft")
    assert texts(page, "#graphs .row.changed title") == ["laps = 99999", "laps = 100000"]
    press(page, "Home")
    assert "States are kept from step" in page.text_content("#post")
    assert page.text_content("#source .current code").strip() == "laps = lap;"
    page.evaluate("steps.scrollTop = steps.scrollHeight")
    expect(page.locator(".step").last).to_contain_text("assertion failed")


def test_a_verified_page_has_bounds_and_coverage(show, report):
    harness = ("--class", "Turnstile", "--threads", "2", "--calls", "1", "--coverage")
    page = show(report("tests/reports/pages/Turnstile.java", *harness, verdict="verified"))
    press(page, "ArrowRight", "v", "]")
    assert page.inner_text("#summary h1").startswith("verified")
    assert {"Bounds", "Lines reached"} <= {*texts(page, "#summary h2")}
    expect(page.locator("#finding")).to_be_hidden()


def test_an_error_page_has_the_error(show, report, write_java):
    page = show(report(write_java("class Bad { int x = missing; }"), verdict="error"))
    assert page.inner_text("#summary h1").startswith("error")
    assert "missing" in page.inner_text(".problem")


def test_findings_without_snapshots_can_be_chosen_and_stepped(show):
    place = Place("A.java", 7)
    trace = (Step("main", place, ("write x = 1",), "x = 1;"), Step("other", None, ("end",)))
    first = Violation("assert", place, "first \udc80", trace=trace, witness=(("i", "3"),))
    known = Violation("race", None, "second", repairs=(Repair("lock", MARKUP, False, ""),))
    race = replace(first, message="third", notes=(Diagnostic(MARKUP, place),))
    page = show(Result(Verdict.VIOLATED, (first,), known=(known,), allowed_races=(race,)))
    assert r"first \udc80" in page.text_content("#headline")
    assert texts(page, ".values tr") == ["i3"]
    press(page, "ArrowLeft")
    assert page.text_content("#source .current") == "7x = 1;"
    assert "No states" in page.text_content("#post")
    press(page, "]", "ArrowLeft", "n", "o")
    assert texts(page, "#headline span") == ["known", "second"]
    expect(page.locator(".repair")).to_be_visible()
    page.select_option("#findings", index=2)
    assert texts(page, "#headline span") == ["allowed race", "third"]
    press(page, "v")
    assert page.locator("#summary .link:visible").count() == 3


def test_a_moment_without_a_snapshot_shows_the_one_before(show):
    # A cycle, a loop, and an edge to an object that the partial snapshot lacks.
    one = ObjectView(1, "A#1", False, (Slot("next", "A#2", 2), Slot("self", "A#1", 1)))
    two = ObjectView(2, "A#2", False, (Slot("next", "A#1", 1), Slot("far", "A#3", 3)))
    snapshots = (None, Snapshot((), (one, two), is_partial=True), None)
    moments = tuple(Moment("main", None, None, "end", False, snapshot, 0) for snapshot in snapshots)
    page = show(
        Result(Verdict.VIOLATED, (Violation("assert", None, "", film=SnapshotTrace(moments, ())),))
    )
    assert names(page, "#post .box") == ["A#1", "A#2"]
    assert page.locator("#post .edge").count() == 3
    assert "the state at entry was not kept" in page.text_content("#pre-title")
    assert "only a part" in page.text_content("#heap-note")


SHAPES = ("tests/reports/pages/Shapes.java", "--symbolic", "--all")


def corner(page, side, name):
    box = page.locator(f"{side} [data-name='{name}'] .body").bounding_box()
    return box["x"] + box["width"] / 2, box["y"]


def test_a_path_draws_its_trees_before_and_after(show, report):
    page = show(report(*SHAPES))
    press(page, "v")
    assert texts(page, "#summary th") == ["Method", "Verdict", "Paths", "Time"]
    assert not re.search(r"states|schedule", page.inner_text("#summary"))
    page.click("#summary .link:has-text('rotate')")
    assert texts(page, "#path pre") == ["Shapes.rotate(top = Node#1)", "returns Node#2"]
    assert names(page, "#after .box.new") == ["Node#3"]
    assert texts(page, "#after [data-name='Node#1'] .changed title") == ["left = null"]
    top, child = (corner(page, "#before", f"Node#{each}") for each in (1, 2))
    assert (child[0] < top[0], child[1] > top[1]) == (True, True)
    left, top, right = (corner(page, "#after", f"Node#{each}") for each in (3, 2, 1))
    assert left[0] < top[0] < right[0]
    assert top[1] < left[1] == right[1]
    press(page, "]", "]")
    assert page.text_content("#path .outcome") == f'returns "{MARKUP}"'
    assert page.locator("img").count() == 0
    assert names(page, "#after .box") == ["Node[]#1"]


def test_a_violation_leads_to_its_input_and_keys_step_through_paths(show, report):
    page = show(report(*SHAPES))
    assert "some Gauge#1.level() gives 100" in page.text_content("#why .input")
    page.click("text=Draw this input")
    assert texts(page, "#path li") == ["some Gauge#1.level() returns 100"]
    assert "postcondition of Shapes.ask is false" in page.text_content("#path .outcome")
    assert (names(page, "#before .box"), names(page, "#after .box")) == (["some Gauge#1"], [])
    outcomes = []
    for key in ("Home", "j", "ArrowRight", "j"):
        press(page, key)
        outcomes.append(page.text_content("#path .outcome").split()[0])
    # The method throws, and so may the stub.
    assert sorted(outcomes) == ["returns", "throws", "throws", "violation:"]
    press(page, "Home", "n")
    assert page.text_content("#path-position") == "Path 2 of 4"
    page.select_option("#outcomes", "violation (postcondition)")
    assert page.locator("#path-rows .step").count() == 1
    page.click("text=Step through this counterexample")
    expect(page.locator("#why")).to_be_visible()


def test_a_path_lists_the_calls_that_make_its_input(show, report, write_java):
    source = write_java("""
        class Bag {
            //@ requires numbers.size() == 1 && numbers.get(0) == 7;
            static int first(java.util.List<Integer> numbers) { return numbers.get(0); }
        }""")
    page = show(report(source, "--symbolic", verdict="verified"))
    press(page, "i")
    assert texts(page, "#path li") == ["ArrayList#1 = new ArrayList()", "ArrayList#1.add(7)"]
    assert texts(page, "#before .row title") == ["[0] = 7"]


def test_13_000_paths_stay_small_and_only_those_in_view_are_listed(show):
    def example(key):
        node = Item(Form.OBJECT, "LBox;", (Cell("Box", "key", "I", Plain("I", key % 50)),))
        heap = Heap((node,), ())
        return Example("Box", "put", "(I)V", Link(0), (("key", Plain("I", key)),), heap, heap)

    target = Target(TargetKind.METHOD, "Box.put(int)")
    examples = tuple(map(example, range(13_000)))
    targets = (TargetResult(target, Verdict.VERIFIED, examples=examples),)
    page = show(Result(Verdict.VERIFIED, targets=targets))
    assert len(page.text_content("#content")) < 1_000_000
    press(page, "i", "End", "PageUp")
    assert page.text_content("#path-position") == "Path 12,980 of 13,000"
    assert page.text_content("#path-rows .current code") == "Box#1.put(key = 12979)"
    expect(page.locator("#path-rows .current")).to_be_in_viewport()
    assert page.locator("#path-rows .step").count() < 50
    assert texts(page, "#before .row title") == ["key = 29"]
