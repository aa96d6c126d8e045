"""The symbolic engine and the kernel agree on what BIR means.

`JMLCHECK_SYMBOLIC_SEEDS=0:50` runs more seeds.
"""

import os
import random
import re

import pytest

import jmlcheck
from support.folders import TESTS
from support.jml_scenarios import marked, reported
from support.random_methods import DECLARED, PARAMETERS, heap_method, integral, literal, some_value

pytestmark = pytest.mark.slow

SEEDS = range(*map(int, os.environ.get("JMLCHECK_SYMBOLIC_SEEDS", "0:1").split(":")))
SCENARIOS = TESTS / "jml" / "semantics" / "jml"


def results_on_the_kernel(check_java, functions, calls):
    prints = "".join(f"System.out.println({each});" for each in calls)
    main = f"public static void main(String[] args) {{ {prints} }}"
    result = check_java(f"class Sums {{ {functions} {main} }}", collect_output=True)
    assert result.verdict == "verified", result
    return [*map(int, "".join(result.output).split())]


@pytest.mark.parametrize("seed", SEEDS)
def test_arithmetic(check_java, seed):
    rng, count = random.Random(seed), 25
    functions = "\n".join(
        f"static long f{at}({DECLARED}) {{ return {integral(rng, 3)}; }}" for at in range(count)
    )
    found = check_java(f"class Sums {{ {functions} }}", symbolic=True, examples=True)
    examples = [e for target in found.targets for e in target.examples]
    assert {each.method for each in examples} == {f"f{at}" for at in range(count)}

    def call(name, values):
        return f"{name}({', '.join(map(literal, PARAMETERS.values(), values))})"

    points = [[some_value(rng, each) for each in PARAMETERS.values()] for _ in range(count)]
    calls = [call(f"f{at}", values) for at, values in enumerate(points)]
    calls += [call(e.method, [datum.value for _, datum in e.arguments]) for e in examples]
    results = results_on_the_kernel(check_java, functions, calls)
    assert results[count:] == [each.result.value for each in examples]

    # The arguments stay symbolic, so it is the solver that must come to the kernel's result.
    names = [each.replace("d", "Double.doubleToRawLongBits(d)") for each in PARAMETERS]
    claims = "\n".join(
        f"""static void claim{at}({DECLARED}) {{
          if ({" && ".join(f"{name} == {it}L" for name, it in zip(names, point, strict=True))})
            assert f{at}({", ".join(PARAMETERS)}) == {result}L;
        }}"""
        for at, (point, result) in enumerate(zip(points, results, strict=False))
    )
    methods = tuple(f"claim{at}" for at in range(count))
    source = f"class Sums {{ {functions} {claims} }}"
    proof = check_java(source, symbolic=True, checked_methods=methods)
    assert (proof.verdict, proof.reasons) == ("verified", ())


ALL_HEAPS = """
    public static void main(String[] args) {{
        Node[] nodes = {{new Node(), Verify.chooseBoolean() ? new Marked() : new Node(), null}};
        for (int at = 0; at < 2; at++) nodes[at].next = nodes[Verify.chooseInt(0, 2)];
        nodes[Verify.chooseInt(0, 1)].value = Verify.chooseInt(0, 1);
        Node a = nodes[Verify.chooseInt(0, 1)], b = nodes[Verify.chooseInt(0, 1)];
        switch (Verify.chooseInt(0, {})) {{ {} }}
    }}"""


@pytest.mark.parametrize("seed", SEEDS)
def test_lazy_heaps_miss_nothing_that_some_small_heap_breaks(check_java, seed):
    rng, count = random.Random(seed), 6
    methods = [heap_method(rng, f"m{at}") for at in range(count)]
    arms = " ".join(f"case {at} -> m{at}(a, b);" for at in range(count))
    source = "\n".join(
        [
            "import jmlcheck.Verify; public class Heaps {",
            "static class Node { int value; /*@ nullable @*/ Node next; }",
            "static class Marked extends Node {}",
            *methods,
            ALL_HEAPS.format(count - 1, arms) + "}",
        ]
    )
    concrete = check_java(source, all_violations=True, repairs=False)
    symbolic = check_java(source, all_violations=True, symbolic=True, bound=2)
    assert (symbolic.errors, concrete.errors, concrete.reasons) == ((), (), ())
    assert [e for e in symbolic.reasons if "no input within" not in e.message] == []
    # For the symbolic engine a precondition is an assumption.
    lines = source.split("\n")
    wanted = {(at, kind) for at, kind in reported(concrete) if "requires" not in lines[at - 1]}
    assert wanted
    assert wanted - reported(symbolic) == set()


@pytest.mark.parametrize("name", ["Corners", "Loops", "Notation", "SpecState"])
def test_jml_means_the_same(name, tmp_path):
    """In an initialiser, a scenario finds the static fields as a harness would."""
    source = (SCENARIOS / f"{name}.java").read_text(encoding="utf-8")
    tests = re.findall(r"static void (test\w+)", source)
    callers = "".join(
        f"""class Of_{each} {{ static void run() {{}} static {{
          try {{ {name}.{each}(); }} catch (Exception e) {{ throw new Error(e); }} }} }}"""
        for each in tests
    )
    (path := tmp_path / f"{name}.java").write_text(source + callers, encoding="utf-8")
    methods = tuple(f"Of_{each}.run" for each in tests)
    options = jmlcheck.Options(symbolic=True, checked_methods=methods, all_violations=True)
    result = jmlcheck.check([path], options)
    assert (reported(result), result.errors) == (marked(source), ())
    assert [each for each in result.reasons if "no input within" not in each.message] == []
