"""What `jmlcheck translate` prints checks as the Java did, and a damaged listing is an error."""

import json
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.translator.inputs import open_sources
from jmlcheck.translator.listing.source import MAX_LISTING_BYTES
from support.command import check_json, run
from support.folders import TESTS

TOUR = TESTS / "bir" / "listings" / "Tour.java"
COUNTER = r"""public class Counter {
    static int made = 0;
    int count;
    //@ invariant count >= 0;

    //@ requires step > 0;
    //@ ensures count == \old(count) + step;
    synchronized void add(int step) { count += step; }

    public static void main(String[] args) throws InterruptedException {
        Counter counter = new Counter();
        Thread other = new Thread(() -> counter.add(1));
        other.start();
        counter.add(2);
        other.join();
    }
}
"""
_WRITE = "this.count := $6;"
_LEAVE = "leave `Counter.add`($7);"


def check(path, **options):
    chosen = Options(collect_output=True, repairs=False, workers=1, **options)
    return jmlcheck.check([path], chosen)


def gist(result):
    violations = [(each.kind, each.place, each.message) for each in result.violations]
    counts = result.stats.states, result.stats.transitions, result.stats.dropped_paths
    lists = result.errors, result.reasons, result.unexercised, result.assumptions, result.bounds
    return result.verdict, violations, counts, lists, result.output


def save(folder, text):
    path = folder / "listing.bir"
    path.write_text(text, encoding="utf-8")
    return path


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def only_error(result):
    assert result.verdict == "error"
    (error,) = result.errors
    return error


@pytest.fixture(scope="module")
def tour(tmp_path_factory):
    return save(tmp_path_factory.mktemp("tour"), jmlcheck.translate([TOUR]))


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    source = tmp_path_factory.mktemp("counter") / "Counter.java"
    source.write_text(COUNTER, encoding="utf-8")
    text = jmlcheck.translate([source])
    source.unlink()
    return text


SCENARIOS = {
    "language": None,
    "reflection": None,
    "atomics": "assertion",
    "race": "race",
    "ghost": "postcondition",
    "guard": "lock-discipline",
    "lambda": "postcondition",
    "inherited": "postcondition",
    "model": "postcondition",
    "library": "invariant",
    "subclass": "invariant",
    "constructor": "invariant",
}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_each_kind_of_class_checks_as_from_java(tour, scenario):
    result = check(tour, arguments=(scenario,))
    assert gist(result) == gist(check(TOUR, arguments=(scenario,)))
    assert not result.errors
    assert next((each.kind for each in result.violations), None) == SCENARIOS[scenario]


def test_a_proxy_is_refused_rather_than_left_without_its_contract(tour):
    assert check(TOUR, arguments=("proxy",)).verdict == "violated"
    error = only_error(check(tour, arguments=("proxy",)))
    assert "contracts of Tour$Source" in error.message
    assert "newProxyInstance" in TOUR.read_text().splitlines()[error.place.line - 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("contracts/QueueExtractOuter", {"all_violations": True}),
        ("contracts/QueueInsertProducers", {"reduction": False}),
        ("contracts/EntryWaitingPut", {"strict_entry": True}),
        ("contracts/OldAcrossWait", {"spurious_wakeups": False}),
        ("contracts/FrameLocations", {}),
        ("contracts/LoopDivisionTens", {}),
        ("contracts/AssumeNoPath", {}),
        ("contracts/InvariantStaticEarly", {}),
        ("contracts/QuantifierDropped", {}),
        ("contracts/NullField", {"nullable_by_default": True}),
        ("java/InitOrder", {"fixed_environment": True}),
        ("java/Streams", {}),
        ("java/LockUpgrade", {}),
        ("threads/LostUpdatePlain", {"allow_races": True}),
        ("threads/LostUpdateLocked", {"max_states": 3}),
    ],
)
def test_cases_and_options_check_as_from_java(name, options, tmp_path):
    source = shutil.copy(TESTS / "cases" / f"{name}.java", tmp_path)
    expected = check(source, **options)
    listing = save(tmp_path, jmlcheck.translate([source], Options(**options)))
    Path(source).unlink()
    assert not expected.errors
    assert gist(check(listing, **options)) == gist(expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Corners", "Loops", "Regions", "SpecState", "Notation"])
def test_all_that_the_weaver_makes_is_well_formed(name, tmp_path):
    listing = save(
        tmp_path, jmlcheck.translate([TESTS / "jml" / "semantics" / "jml" / f"{name}.java"])
    )
    assert open_sources([str(listing)], Options()).obligations


def test_the_command_checks_replays_and_baselines_an_edited_listing(counter, tmp_path):
    assert check(save(tmp_path, f"// A comment.\n{counter}")).verdict == "verified"
    save(tmp_path, edited(counter, " + step;", " * step;"))
    result = check_json("listing.bir", "--main", "Counter", cwd=tmp_path)
    (violation,) = result["violations"]
    assert (violation["kind"], violation["line"]) == ("postcondition", 7)
    assert violation["file"].endswith("Counter.java")
    saved = tmp_path / "result.json"
    saved.write_text(json.dumps(result), encoding="utf-8")
    assert run("replay", saved, cwd=tmp_path).returncode == 1
    known = str(tmp_path / "known.json")
    check(tmp_path / "listing.bir", write_baseline=known)
    assert check(tmp_path / "listing.bir", baseline=known).verdict == "baselined"


def test_a_report_never_quotes_a_file_that_the_listing_names(counter, tmp_path):
    secret = tmp_path / "Secret.java"
    secret.write_text("classified\n" * 20, encoding="utf-8")
    text = re.sub(r'"[^"]*Counter\.java"', lambda _: json.dumps(str(secret)), counter)
    listing = save(tmp_path, edited(text, _WRITE, 'fail assertion "no"();'))
    result = check(listing, film=True)
    assert result.violations[0].place.file == str(secret)
    assert "classified" not in repr(result)
    check(listing, write_baseline=str(tmp_path / "known.json"))
    assert "classified" not in (tmp_path / "known.json").read_text(encoding="utf-8")


def test_a_value_outside_its_type_is_shown_as_a_number(counter, tmp_path):
    text = edited(counter, "field int count;", "field char count;")
    result = check(save(tmp_path, edited(text, "$6 := $5 + step;", "$6 := -7;")))
    assert result.violations[0].kind == "postcondition"
    assert "count = -7" in repr(result.violations[0].trace)


@pytest.mark.parametrize(
    ("option", "mentions"),
    [
        ({"classes": ("Counter",)}, "--class needs the Java sources"),
        ({"tests": True}, "--tests needs the Java sources"),
        ({"coverage": True}, "--coverage needs the Java sources"),
        ({"scheduler": "anywhere"}, "--scheduler needs the Java sources"),
        ({"nullable_by_default": True}, "give it to `jmlcheck translate`"),
        ({"main": "Absent"}, "is no class with a main method"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused(counter, option, mentions, tmp_path):
    assert mentions in only_error(check(save(tmp_path, counter), **option)).message


def test_a_listing_needs_a_main(counter, tmp_path):
    text = edited(counter, "method void main(", "method void other(")
    assert "has no main" in only_error(check(save(tmp_path, text))).message


def test_a_listing_has_a_limit_of_size(counter, tmp_path):
    error = only_error(check(save(tmp_path, counter + " " * MAX_LISTING_BYTES)))
    assert "limit of 16 MiB" in error.message


FAULTS = [
    ("field int count;", "field int count", "syntax error"),
    (_WRITE, "this.count = $6;", "no instruction"),
    (_WRITE, "this.count := $6", "ends with `;`"),
    (_WRITE, "this.count := this;", "cannot take"),
    (_WRITE, "this.absent := $6;", "no field absent"),
    (_WRITE, "this.count := absent;", "no register absent"),
    (_WRITE, "this.`java.lang.String`::coder := $6;", "only the JDK"),
    (_WRITE, "location();", "`location` is for libraries and models"),
    (_WRITE, "$6 := host system(this);", "`host` is for libraries and models"),
    (_WRITE, "$6 := 4294967296;", "whole number"),
    (_WRITE, "$7 := 12;", "no reference"),
    (_WRITE, "$6 := wrap($6, 0);", "cannot take"),
    (_WRITE, "$6 := fresh(this, -1);", "whole number"),
    (_WRITE, "$7 := saved(-1);", "holds a"),
    (_WRITE, "$7 := new `java.lang.Class`;", "no code can make"),
    (_WRITE, "$7 := new `../secret`;", "not the name of a class"),
    (_WRITE, "cast this to `absent.Thing`;", "not on the class path"),
    (_WRITE, "goto nowhere;", "no label nowhere"),
    (_WRITE, "invoke `java.lang.Thread.sleep(long)`(this);", "takes (long)"),
    (_WRITE, "$7 := invoke virtual `java.lang.Object.hashCode()`(this);", "returns (int)"),
    (_WRITE, "invoke virtual `java.lang.Thread.yield()`();", "not virtual"),
    (_WRITE, "invoke absent();", "no function or method"),
    (_WRITE, 'fail assertion "no"(this, $6);', "the line of a `fail`"),
    (_WRITE, 'fail nonsense "no"();', "must be one of"),
    (_WRITE, "$6 := begin_init(Counter);", "only a record's initialiser"),
    (_WRITE, "end_init(Counter, $6);", "not what was entered"),
    (_WRITE, "check `Counter.add`(this, step);", "must have no entry"),
    (_WRITE, "return;", "must come before"),
    (_LEAVE, "leave `Counter.add`();", "takes (ref, int, ref)"),
    (_LEAVE, "$6 := 0;", "must come before"),
    ("$3 := lock(this, $2);", "$3 := 0;", "just after a `lock`"),
    ("$3 := lock(this, $2);", "$3 := lock(this, step);", "mode must be"),
    ("| throw thrown;", "| $7 := thrown;", "without a return"),
    ("catch thrown from l3 to l10 goto l10;", "", "would skip a `leave`"),
    ("method void run()", "method void run(int)", "takes (ref)"),
    ("record Counter extends", "record `java.lang.Thread` extends", "class of the JDK"),
    ("Counter extends `java.lang.Object`", "Counter extends Counter", "its own supertype"),
    ("Counter extends `java.lang.Object`", "Counter extends `java.lang.String`", "not final"),
    ('.java" is public', '.txt" is public', "name of a Java or JML file"),
    ("field int count;", "field int count; field long count;", "declared twice"),
]


@pytest.mark.parametrize(("old", "new", "mentions"), FAULTS)
def test_a_fault_is_an_error_at_its_place(counter, old, new, mentions, tmp_path):
    text = edited(counter, old, new)
    error = only_error(check(save(tmp_path, text)))
    assert mentions in error.message
    assert error.place.text == text.split("\n")[error.place.line - 1]
    assert error.place.text[error.place.column - 1].strip()


def test_the_command_points_at_a_fault(counter, tmp_path):
    text = edited(counter, _WRITE, "this.count := absent;")
    done = run("check", save(tmp_path, text))
    lines = (done.stdout + done.stderr).splitlines()
    at = next(at for at, line in enumerate(lines) if "this.count := absent" in line)
    assert done.returncode == 2
    assert lines[at + 1].index("^") == lines[at].index("absent")


_WORD = re.compile(r'`[^`]*`|"(?:[^"\\]|\\.)*"|[\w$]+|\S')
_ODD_WORDS = ("", "``", '""', "-1", "1e999", "9" * 5000, r'"\ud800"', "`[`", "\0", "void", "null")


def damaged(text, rng):
    """With one word or line dropped, repeated or replaced, most often by one of its own sort."""
    lines = text.split("\n")
    at = rng.choice([at for at, line in enumerate(lines) if at and line.strip()])
    if rng.random() < 0.3:
        lines[at : at + rng.randrange(2)] = rng.choice(([], [rng.choice(lines)]))
        return "\n".join(lines)
    word = rng.choice(list(_WORD.finditer(lines[at])))
    words = _WORD.findall(text if word[0][0] == "`" else "\n".join(lines[max(at - 9, 0) : at + 9]))
    alike = [each for each in words if each[0] == word[0][0] or (each + word[0]).isalpha()]
    other = rng.choice(rng.choice((alike, alike, alike, words, _ODD_WORDS)))
    lines[at] = lines[at][: word.start()] + other + lines[at][word.end() :]
    return "\n".join(lines)


def fuzz(text, seeds, folder, options):
    verdicts = set()
    for seed in seeds:
        listing = save(folder, damaged(text, random.Random(seed)))
        result = jmlcheck.check([listing], replace(options, max_states=200, max_seconds=2))
        verdicts.add(result.verdict)
        places = [e.place for e in result.errors if e.place and e.place.file == str(listing)]
        assert all(each.column and each.text is not None for each in places), seed
    return verdicts


def test_random_damage_gets_an_answer(counter, tmp_path):
    assert {"error", "verified"} <= fuzz(counter, range(25), tmp_path, Options())


@pytest.mark.slow
def test_random_damage_to_classes_gets_an_answer(tour, tmp_path):
    options = Options(arguments=("reflection",))
    assert {"error", "verified"} <= fuzz(tour.read_text(), range(16), tmp_path, options)
