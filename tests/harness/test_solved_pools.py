"""`--solved-pools`: the solver's arguments join the pools of a generated harness."""

import json

import pytest

import jmlcheck
from jmlcheck import ClassOptions, Options, Verdict
from support.command import check_json, run

ACCOUNT = """
    public class Account {
        private int limit = 5000;
        private int overdrafts;

        //@ requires !note.isEmpty();
        public void pay(int amount, String note) {
            if (amount > limit && note.equals("urgent")) overdrafts++;
        }
    }
"""
SMALL = {"threads": 1, "calls": 1, "prefix": 0, "solved_pools": True}


def solved(result):
    """What the bounds say, by method."""
    said = (each for each in result.bounds if each.startswith("solved for "))
    return dict(each.removeprefix("solved for ").split(": ", 1) for each in said)


def test_a_race_behind_magic_values_is_found_and_replays(write_java, tmp_path):
    path = write_java(ACCOUNT)
    result = check_json(path, "--solved-pools", "--calls", "1")
    assert [each["kind"] for each in result["violations"]] == ["race"]
    assert 'solved for pay(int, String): amount gets 5001; note gets "urgent"' in result["bounds"]
    saved = tmp_path / "result.json"
    saved.write_text(json.dumps(result))
    replayed = run("replay", saved)
    assert replayed.returncode == 1
    assert 'pay(5001, "urgent")' in replayed.stdout


@pytest.mark.slow
def test_each_type_gets_only_what_its_pool_lacks(check_java):
    source = """
        import java.util.*;
        public class Kinds {
            int n;
            final Dictionary<String, Integer> map = new Hashtable<>();
            Kinds(short size) { if (size == 300) n = 1; }
            void pair(int a, long b) { if (a * 3 == 12726 && b == a + 5000000000L) n = 1; }
            void boxed(Integer i, char c, boolean z) { if (i < -70000 && c == 'Z' && z) n = 1; }
            void real(float f) { if (f == -2.75f) n = 1; }
            void word(String s) { switch (s) { case "go": n = 1; } }
            void put(String key, int value) { if (value == 777) map.put(key, value); }
            synchronized void await(int k) throws Exception { if (k == 888) wait(); }
            //@ requires k % 5000 == 4999;
            static void rare(int k) {}
            void loop(int k) { for (int i = 0; i < k; i++) n = i; }
            void sign(int k) { n = k < 0 ? -1 : k == 0 ? 0 : 1; }
            void spawn(int k) { if (k == 999) new Thread().start(); }
            void many(int k, int j) {
                if (j == 9) { if (k == 10) n = 1; else if (k == 20) n = 2; return; }
                switch (k) { case 30: n++; case 40: n++; case 50: n++; case 60: n++; }
                assert k != 70 || j != 80;
            }
        }
    """
    result = check_java(source, all_violations=True, **SMALL)
    said = solved(result)
    assert said.pop("put(String, int)").startswith("value gets 777; some paths are beyond")
    assert said.pop("spawn(int)").startswith("it keeps its pools, since the solver cannot run")
    *added, cap = said.pop("many(int, int)").split("; ")
    assert cap == "some paths need more than these 6 values"
    assert [each.split()[:3] for each in added] == [["k", "gets", "70"], ["j", "gets", "80"]]
    assert sum(each.count("|") + 1 for each in added) == 6
    assert said == {
        "new(short)": "size gets 300",
        "pair(int, long)": "a gets 4242; b gets 5000004242",
        "boxed(Integer, char, boolean)": "i gets -70001; c gets 'Z'",
        "real(float)": "f gets -2.75",
        "word(String)": 's gets "go"',
        "await(int)": "k gets 888",
        "rare(int)": "k gets 4999",
    }
    assert [each.kind for each in result.violations] == ["assertion"]


def test_a_pool_that_is_set_grows_and_a_deadline_never_leaves_it_short(check_java):
    options = {**SMALL, "class_options": {"*": ClassOptions(pools={"String": ("urgent",)})}}
    cut = check_java(ACCOUNT, max_seconds=0.001, **options)
    assert cut.verdict is Verdict.INCONCLUSIVE
    assert cut.reasons[0].message.endswith("while solving the pools")
    said = solved(check_java(ACCOUNT, **options))
    assert said == {"pay(int, String)": 'amount gets 5001; note gets "a"'}


def test_a_result_is_not_reused_when_a_class_that_only_the_solver_sees_changes(write_java):
    gate = write_java("""
        public class Gate {
            /*@ nullable @*/ Rule rule;
            void open(int code) { if (rule != null && rule.accepts(code)) rule = null; }
            static class Rule { boolean accepts(int code) { return false; } }
        }
    """)
    answers = []
    for code in (41, 41, 42):
        write_java(
            f"class Far extends Gate.Rule {{ boolean accepts(int c) {{ return c == {code}; }} }}"
        )
        result = jmlcheck.check([gate.parent], Options(classes=("Gate",), **SMALL))
        answers.append((solved(result)["open(int)"], result.targets[0].is_reused))
    assert answers == [("code gets 41", False), ("code gets 41", True), ("code gets 42", False)]


def test_a_method_without_code_keeps_its_pools(check_java):
    result = check_java("class N { native void f(int k); }", classes=("N",), **SMALL)
    assert "native method N.f(int) has no model" in result.errors[0].message
    assert solved(result)["f(int)"].startswith("it keeps its pools")


@pytest.mark.parametrize("symbolic", [False, True])
def test_it_needs_a_generated_harness(check_java, symbolic):
    source = "public class M { public static void main(String[] args) {} }"
    result = check_java(source, solved_pools=True, symbolic=symbolic)
    assert result.verdict is Verdict.ERROR
    assert result.errors[0].message.startswith("--solved-pools ")


def test_the_setting_is_for_generated_harnesses_only(write_java, tmp_path):
    main = "class M { public static void main(String[] args) {} }"
    paths = [write_java(ACCOUNT), write_java(main)]
    (tmp_path / "jmlcheck.toml").write_text("solved-pools = true\nthreads = 1\ncalls = 1\n")
    for words, is_solved in (([], False), (["--class", "Account"], True)):
        result = check_json(*paths, *words, cwd=tmp_path)
        assert result["errors"] == []
        assert any(each.startswith("solved for") for each in result["bounds"]) == is_solved
