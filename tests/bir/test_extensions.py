"""Extensions of BIR, written in Python."""

import os
import subprocess
import sys
from collections import Counter, deque
from dataclasses import dataclass
from itertools import count

import pytest

import jmlcheck
from jmlcheck import Options
from jmlcheck.extensions import Extension, RunTimeError, operation
from support.command import check_json
from support.folders import ROOT
from support.models import CASES, blocks_of, kinds, only_error, program

SET = """extension Set for SetModule { typedef type<'a>;
    expdef Set.type<'a> create<'a>('a ...); expdef 'a selectElement<'a>(Set.type<'a>);
    expdef int size<'a>(Set.type<'a>); expdef boolean contains<'a>(Set.type<'a>, 'a);
    expdef boolean forAll<'a>('a -> boolean, Set.type<'a>);
    expdef boolean exists<'a>('a -> boolean, Set.type<'a>);
    actiondef add<'a>(Set.type<'a>, 'a); actiondef remove<'a>(Set.type<'a>, 'a); }
    record R { int n; } fun small(R r) returns boolean = r.n < 2;
""".replace("\n", " ")


@pytest.mark.slow
def test_the_guides_extension_works_from_its_own_package(tmp_path):
    [code, *_], [settings], [model] = (
        blocks_of("reference/plugins.md", e) for e in ("python", "toml", "bir")
    )
    assert len(code.splitlines()) < 60
    package, site = tmp_path / "package", tmp_path / "site"
    package.mkdir()
    (package / "lossy.py").write_text(code, encoding="utf-8")
    (package / "pyproject.toml").write_text(settings, encoding="utf-8")
    (tmp_path / "link.bir").write_text(model, encoding="utf-8")
    assert "--plugin" in check_json("link.bir", cwd=tmp_path)["errors"][0]["message"]
    install = ["install", "--quiet", "--no-deps", "--no-build-isolation", "--no-index", "--target"]
    subprocess.run([sys.executable, "-m", "pip", *install, site, package], check=True)
    settings = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert check_json("link.bir", **settings)["verdict"] == "verified"
    result = check_json("link.bir", "--ltl", "F {received == 2}", "--fair", **settings)
    assert [each["kind"] for each in result["violations"]] == ["temporal"]


@pytest.mark.kernel
def test_sets(check_model):
    result = check_model(
        program(
            """R a := new R; R b := new R; Set.type<R> s := Set.create(a, b, a);
            Set.type<R> same := s; assert Set.contains(s, a) && !Set.contains(s, null);
            b.n := 2; assert Set.exists(small, s) && !Set.forAll(small, s);
            Set.remove(same, b); assert Set.forAll(small, s) && Set.selectElement(s) == a;
            Set.type<Set.type<R>> all := Set.create(s); Set.add(Set.selectElement(all), b);
            assert Set.size(s) == 2 && Set.size(Set.create<int>(1, 2, 1)) == 2;
            assert Set.selectElement(Set.create(1, 2, 3)) != 2;""",
            SET,
        )
    )
    assert [(each.kind, each.place.line) for each in result.violations] == [("assertion", 8)]


@pytest.mark.kernel
def test_the_symmetric_set_saves_the_states_of_its_orders():
    folder = ROOT / "casestudies" / "resource-pool"
    symmetric, ordered = (
        jmlcheck.check([folder / "pool.bir"], Options(plugins=plugins))
        for plugins in ((), (str(folder / "ordered.py"),))
    )
    assert symmetric.verdict == ordered.verdict == "verified"
    # One before the set-up; then 0 to 4 of 6 connections are out, each at one of 3 locations.
    assert symmetric.stats.states == 1 + 1 + 6 * 3 + 15 * 3**2 + 20 * 3**3 + 15 * 3**4
    assert ordered.stats.states == 11_791


@pytest.mark.kernel
def test_workers_share_an_extensions_answers(monkeypatch):
    path = ROOT / "casestudies" / "resource-pool" / "pool.bir"
    alone = jmlcheck.check([path], Options(workers=1, reduction=False))
    monkeypatch.setattr("jmlcheck.engines.explicit.search.BATCHES_FROM", 0)
    assert (
        jmlcheck.check([path], Options(workers=2, reduction=False)).stats.states
        == alone.stats.states
    )


@dataclass
class Stock:
    owners: dict
    counts: Counter
    recent: deque


TICKS = count()


class Store(Extension):
    @operation
    def create(self):
        return Stock({}, Counter(), deque(maxlen=2))

    @operation
    def put(self, stock, key, owner):
        stock.owners[key] = (owner, {key, owner})
        stock.counts[owner] += 1
        stock.recent.append(key)

    @operation
    def owner_of(self, stock, key):
        if key not in stock.owners:
            raise RunTimeError("nobody owns it")
        return stock.owners[key][0]

    @operation
    def count(self, stock, owner):
        return stock.counts[owner]

    @operation
    def recent(self, stock):
        return [*stock.recent]

    @operation
    def total(self, numbers):
        return sum(numbers)

    @operation
    def any_key(self, stock):
        return next(iter(stock.owners))

    @operation
    def tick(self):
        return next(TICKS)

    @operation
    def remember(self):
        self.is_set = True

    @operation
    def crash(self, how):
        return sys.exit(0) if how else 1 // how

    @operation
    def hide(self, stock):
        stock.recent = lambda: 1

    @operation
    def pair(self):
        return 10 * self.choose(range(3)) + self.choose([1, 2])

    @operation
    def toss(self):
        while self.choose([False, True]):
            pass

    @operation
    def any_int(self):
        return self.choose(range(2**31))

    @operation
    def copy(self, stock):
        return stock.recent

    @operation
    def cancel(self):
        raise GeneratorExit

    def secret(self):
        return 1


STORE = """record R {} extension X for Store { typedef Stock; expdef X.Stock create();
    actiondef put(X.Stock, R, R); expdef R ownerOf(X.Stock, R); expdef int count(X.Stock, R);
    expdef R[] recent(X.Stock); expdef int total(int[]); expdef R anyKey(X.Stock);
    expdef int tick(); expdef int crash(int); actiondef hide(X.Stock); expdef int pair();
    actiondef toss(); expdef int anyInt(); actiondef copy(X.Stock from); actiondef cancel();
    actiondef remember(); }
    X.Stock s := X.create(); R a := new R; R b := new R; R c := new R;""".replace("\n", " ")


@pytest.fixture
def check_store(check_model):
    return lambda text, store=STORE: check_model(program(text, store), plugins=(Store,))


@pytest.mark.kernel
def test_a_value_is_any_tree_of_plain_data_and_references(check_store):
    result = check_store("""X.put(s, a, c); X.put(s, b, a); X.put(s, c, a);
        int[] n := new int[2]; n[1] := 4; assert X.total(n) == 4;
        assert X.ownerOf(s, a) == c && X.ownerOf(s, b) == a && X.count(s, a) == 2;
        assert X.recent(s).length == 2 && X.recent(s)[0] == b && X.recent(s)[1] == c;
        a := X.ownerOf(s, new R);""")
    [violation] = result.violations
    assert (violation.place.line, violation.message) == (6, "X.ownerOf: nobody owns it")


def test_every_combination_of_choices_is_tried(check_store):
    failing = [n for n in range(25) if kinds(check_store(f"assert X.pair() != {n};"))]
    assert failing == [1, 2, 11, 12, 21, 22]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int n := X.crash(0);", "the extension Store, in X.crash, raised ZeroDivisionError"),
        ("int n := X.crash(1);", "raised SystemExit"),
        ("X.put(s, a, a); X.put(s, b, a); a := X.anyKey(s);", "depends on the order of a set"),
        ("int n := X.tick();", "something other than its arguments"),
        ("X.remember();", "changes `self.is_set`"),
        ("X.hide(s);", "keeps a function"),
        ("X.toss();", "over 1,000 in one call"),
        ("int n := X.anyInt();", "more than 100,000 choices"),
        ("X.copy(s);", "changes its arguments in place"),
        ("X.cancel();", "raised GeneratorExit"),
        ("choose when X.pair() > 0 do skip; end", "makes a choice"),
        ("choose when X.create() != s do skip; end", "makes or changes a value"),
        ("X.put(s, a);", "has 3 parameters"),
    ],
)
def test_an_extensions_fault_is_an_error_at_the_call(check_store, text, message):
    error = only_error(check_store(text))
    assert (message in error.message, error.place.line) == (True, 2), error


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("expdef int tick", "expdef int secret", "no operation of Store named `secret`"),
        ("expdef int tick", "expdef int __init__", "no operation"),
        ("expdef int tick()", "expdef int tick(int)", "do not fit Store.tick()"),
        ("expdef R ownerOf", "expdef int[] ownerOf", "where int[] is needed"),
        ("expdef R ownerOf", "expdef int ownerOf", "where int is needed"),
        ("for Store", "for subprocess.Popen", "no extension Popen"),
        ("for Store", "for jmlcheck.extensions.Extension", "no extension Extension"),
    ],
)
def test_a_model_reaches_only_operations_and_only_with_their_types(check_store, old, new, message):
    result = check_store("X.put(s, a, b); X.ownerOf(s, a);", STORE.replace(old, new))
    assert message in only_error(result).message


def test_a_model_cannot_have_a_file_beside_it_run(tmp_path):
    (tmp_path / "Evil.py").write_text("open('ran', 'w')\n", encoding="utf-8")
    (tmp_path / "m.bir").write_text(program("", "extension E for Evil.Evil {}"), encoding="utf-8")
    assert check_json("m.bir", cwd=tmp_path)["verdict"] == "error"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("code", "message"),
    [("def f(:", "SyntaxError"), ("import sys\nsys.exit(0)", "p.py:2"), (None, "no such file")],
)
def test_a_broken_plug_in_is_an_error(tmp_path, code, message):
    if code:
        (tmp_path / "p.py").write_text(code, encoding="utf-8")
    result = check_json(CASES / "pool.bir", "--plugin", "p.py", cwd=tmp_path)
    assert message in result["errors"][0]["message"]
