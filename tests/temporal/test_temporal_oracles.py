"""Temporal verdicts beside SPIN's, and beside the definitions written out in Python."""

import os
import random
import re
import subprocess

import pytest

from support.models import kinds
from support.random_models import VARIABLES, Model, formula, holds, spelled

BATCH = 50
FIRST, LAST = map(int, os.environ.get("JMLCHECK_LTL_SEEDS", "0:100").split(":"))
CONNECTIVES = ("&&", "||", "->", "<->")
JOINS = {
    "&&": lambda a, b: a and b,
    "||": lambda a, b: a or b,
    "->": lambda a, b: b or not a,
    "<->": lambda a, b: a == b,
}


def is_broken(check_model, text, **options):
    result = check_model(text, all_violations=True, **options)
    assert not result.reasons
    return "temporal" in kinds(result)


def spin_verifier(folder, cases):
    """One program for all cases, since compiling takes most of the time. $CASE picks one."""
    lines = ["c_decl { extern char *getenv(const char *); extern int atoi(const char *); }"]
    # Under fairness, SPIN does not repeat a state in which nothing can move.
    lines += ["active proctype idle() { do :: timeout od }"]
    lines += ["short which;", *(f"byte {each};" for each in VARIABLES)]
    starts = []
    for number, (model, tree) in enumerate(cases):
        lines += [
            model.promela(f"m{number}"),
            f"ltl f{number} {{ {spelled(tree, for_spin=True)} }}",
        ]
        runs = "; ".join(f"run m{number}_{each}()" for each in range(len(model.threads)))
        starts.append(f":: which == {number} -> {runs}")
    pick = 'c_code { now.which = atoi(getenv("CASE")); };'
    lines += [f"init {{ atomic {{ {pick} if", *starts, "fi } }"]
    (folder / "all.pml").write_text("\n".join(lines), encoding="utf-8")
    for command in ("spin -a all.pml", "gcc -w -DNOREDUCE -DNFAIR=3 -o pan pan.c"):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)

    def finds_run(number, is_fair):
        words = ["./pan", "-a", "-n", "-w12", "-m200000", "-N", f"f{number}", *["-f"] * is_fair]
        done = subprocess.run(
            words, cwd=folder, env={"CASE": str(number)}, capture_output=True, text=True, check=True
        )
        assert "too small" not in done.stdout or "pan:1" in done.stdout
        assert "pan:1" not in done.stdout or re.search(
            "acceptance cycle|assertion|end state in claim", done.stdout
        )
        return re.search(r"errors: (\d+)", done.stdout)[1] != "0"

    return finds_run


@pytest.mark.slow
@pytest.mark.parametrize("first", range(FIRST, LAST, BATCH))
def test_ltl_verdicts_are_spins(check_model, tmp_path, first):
    cases = []
    for seed in range(first, first + BATCH):
        model = Model(seed)
        depth = model.rng.choice((2, 2, 3))
        cases.append((model, formula(model.rng, depth, "GGFF!", ("U", "W", "R", *CONNECTIVES[:3]))))
    finds_run, seen = spin_verifier(tmp_path, cases), []
    for number, (model, tree) in enumerate(cases):
        for is_fair in (False, True):
            ours = is_broken(check_model, model.bir(), ltl=(spelled(tree),), fair=is_fair)
            assert ours == finds_run(number, is_fair), (first + number, is_fair, spelled(tree))
            seen.append(ours)
    print("broken:", sum(seen[::2]), "of", BATCH, "and under fairness:", sum(seen[1::2]))
    assert {*seen} == {False, True}


def ctl_states(tree, moves, threads):
    """By Emerson and Lei's fixed points. `threads` are those that must be treated fairly."""
    everything = {*moves}

    def before(goal):
        return {state for state in moves if any(target in goal for _, target in moves[state])}

    def until(way, goal):
        while not (more := way & before(goal)) <= goal:
            goal = goal | more
        return goal

    def always(way):
        kept = way
        while True:
            now = kept & before(kept)
            for thread in threads:
                serves = {
                    state
                    for state in kept
                    for mover, target in moves[state]
                    if target in kept and (mover == thread or thread not in dict(moves[state]))
                }
                now &= until(kept, serves)
            if now == kept:
                return kept
            kept = now

    if isinstance(tree, str):
        return {state for state in moves if holds(tree, state)}
    operator, *operands = tree
    a, b, *_ = *(ctl_states(each, moves, threads) for each in operands), set()
    not_a, not_b = everything - a, everything - b
    if operator in JOINS:
        return {state for state in moves if JOINS[operator](state in a, state in b)}
    return {
        "!": lambda: not_a,
        "EX": lambda: before(a),
        "AX": lambda: everything - before(not_a),
        "EF": lambda: until(everything, a),
        "AF": lambda: everything - always(not_a),
        "EG": lambda: always(a),
        "AG": lambda: everything - until(everything, not_a),
        "EU": lambda: until(a, b),
        "EW": lambda: until(a, b) | always(a),
        "AU": lambda: everything - until(not_b, not_a & not_b) - always(not_b),
        "AW": lambda: everything - until(not_b, not_a & not_b),
    }[operator]()


@pytest.mark.kernel
def test_ctl_verdicts_are_those_of_the_fixed_points(check_model):
    seen = []
    for seed in range(150):
        model, is_fair = Model(seed), seed % 2 == 1
        unary = ("!", "EX", "AX", "EF", "AF", "AF", "EG", "EG", "AG")
        trees = [
            formula(model.rng, 3, unary, ("EU", "EW", "AU", "AW", *CONNECTIVES)) for _ in "abc"
        ]
        start, moves = model.graph()
        threads = range(len(model.threads) * is_fair)
        false = {spelled(each) for each in trees if start not in ctl_states(each, moves, threads)}
        result = check_model(
            model.bir(), ctl=tuple(map(spelled, trees)), fair=is_fair, all_violations=True
        )
        assert {each.clause for each in result.violations if each.kind == "temporal"} == false, seed
        seen.append(len(false))
    assert {*seen} == {0, 1, 2, 3}


def lasso_model(values, loop):
    """One run: it goes through the values, and then repeats those from `loop` on."""
    steps = [*values[1:], values[loop]]
    targets = [*range(1, len(values)), loop]
    declared = "".join(
        f"int {name} := {each}; " for name, each in zip(VARIABLES, values[0], strict=True)
    )
    locations = (
        f"loc l{at}: do {{ x := {x}; y := {y}; z := {z}; }} goto l{target};"
        for at, ((x, y, z), target) in enumerate(zip(steps, targets, strict=True))
    )
    return f"system L {{ {declared} main thread T() {{ {' '.join(locations)} }} }}"


def random_lasso(rng, size):
    values = [tuple(rng.randrange(size) for _ in VARIABLES) for _ in range(rng.randint(1, 7))]
    return values, rng.randrange(len(values))


def ltl_holds(tree, values, loop, at):
    if isinstance(tree, str):
        return holds(tree, (values[at],))
    operator, *operands = tree
    future = [*range(at, len(values)), *range(loop, len(values))]
    a, b, *_ = *([ltl_holds(e, values, loop, later) for later in future] for e in operands), None
    if operator in JOINS:
        return JOINS[operator](a[0], b[0])
    if operator in "UW":
        return all(a[: b.index(True)]) if any(b) else operator == "W" and all(a)
    if operator == "R":
        return all(b[: a.index(True) + 1] if any(a) else b)
    return {"!": not a[0], "X": a[1], "G": all(a), "F": any(a)}[operator]


@pytest.mark.kernel
def test_ltl_with_next_has_its_meaning_on_single_runs(check_model):
    rng, seen = random.Random(1), set()
    for _ in range(100):
        values, loop = random_lasso(rng, 3)
        trees = [formula(rng, 3, "XXGF!", ("U", "W", "R", *CONNECTIVES)) for _ in range(5)]
        false = {spelled(each) for each in trees if not ltl_holds(each, values, loop, 0)}
        formulas = tuple(map(spelled, trees))
        result = check_model(lasso_model(values, loop), ltl=formulas, all_violations=True)
        assert {each.clause for each in result.violations} == false, (values, loop)
        seen.add(len(false))
    assert len(seen) > 3


P, S, Q, R = "x == 1", "x == 2 || y + z == 4", "y == 1", "z == 1"


def segments(scope, q, r, first_half):
    """The positions of each part of the run that the scope covers."""
    length = len(q)
    ends = [next((at for at in range(begin, length) if r[at]), None) for begin in range(length)]
    if scope == "globally":
        return [range(length)]
    if scope.startswith("before"):
        return [range(ends[0])] if ends[0] is not None else []
    opens = [at for at in range(first_half) if q[at]]
    if "until" in scope or "between" in scope:
        closed = [at for at in opens if not r[at] and (ends[at] is not None or "until" in scope)]
        return [range(at, length if ends[at] is None else ends[at]) for at in closed]
    return [range(at, length) for at in opens[:1]]


def claim_holds(claim, p, s, settled):
    """`settled` is how many positions are far enough from the end of what was unrolled."""
    stretches = sum(now and not before for before, now in zip([False, *p], p, strict=False))
    return {
        "never {P}": not any(p),
        "always {P}": all(p),
        "eventually {P}": any(p),
        "{P} at most 2 times": stretches <= 2,
        "{P} leads to {S}": all(any(s[at:]) for at in range(len(p))[:settled] if p[at]),
        "{S} precedes {P}": not any(p) or any(s[: p.index(True) + 1]),
    }[claim]


def test_the_patterns_mean_what_their_words_say(check_model):
    claims = ("never {P}", "always {P}", "eventually {P}", "{P} at most 2 times")
    claims += ("{P} leads to {S}", "{S} precedes {P}")
    scopes = ("globally", "before {R}", "after {Q}", "between {Q} and {R}", "after {Q} until {R}")
    rng, verdicts = random.Random(2), {}
    for _ in range(25):
        values, loop = random_lasso(rng, 3)
        values = [*values, *random_lasso(rng, 2)[0]]
        run = [*values, *values[loop:] * 8]
        p, s, q, r = ([holds(e.replace("||", "or"), (v,)) for v in run] for e in (P, S, Q, R))
        wanted = {}
        for claim in claims:
            for scope in scopes:
                parts = segments(scope, q, r, len(values))
                text = f"{claim} {scope}".format(
                    P=f"{{{P}}}", S=f"{{{S}}}", Q=f"{{{Q}}}", R=f"{{{R}}}"
                )
                wanted[text] = all(
                    claim_holds(
                        claim, [p[at] for at in e], [s[at] for at in e], 2 * len(values) - loop
                    )
                    for e in parts
                )
                verdicts.setdefault(text, set()).add(wanted[text])
        result = check_model(lasso_model(values, loop), patterns=tuple(wanted), all_violations=True)
        assert {e.clause for e in result.violations} == {e for e in wanted if not wanted[e]}, run
    assert sum(len(each) == 2 for each in verdicts.values()) >= 26


def random_regex(rng, depth):
    if depth == 0:
        return rng.choice("abc")
    parts = [random_regex(rng, rng.randrange(depth)) for _ in "12"]
    return rng.choice(("({} {})", "({} {})", "({} | {})", "({})*", "({})+", "({})?")).format(*parts)


def test_a_regular_expression_matches_as_pythons_does(check_model):
    rng, seen = random.Random(3), set()
    for _ in range(60):
        word = "".join(rng.choices("abc", k=rng.randrange(5)))
        expression = random_regex(rng, 4)
        given = "".join(f'event("{each}"); ' for each in word)
        unreached = 'if false do event("a"); event("b"); event("c"); end'
        result = check_model(
            f"system E {{ main thread T() {{ {given} {unreached} }} }}", regex=(expression,)
        )
        named = "".join(each for each in word if each in expression)
        matches = bool(re.fullmatch(expression.replace(" ", ""), named))
        assert kinds(result) == ["temporal"] * (not matches), (word, expression)
        seen.add(matches)
    assert seen == {False, True}
