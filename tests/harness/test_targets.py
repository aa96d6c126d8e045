"""Which targets a run has, how they share its limits, and what they add up to."""

import textwrap

import pytest

import jmlcheck
from jmlcheck import ClassOptions, Options
from jmlcheck.run import budget

SOURCES = {
    "Shop.java": """
        package shop;
        class Plain { String name = ""; synchronized int get() { return 1; } }
        class Sound { int n; /*@ invariant n < 2; @*/ synchronized void flip() { n = 1 - n; } }
        class Broken { int n; /*@ invariant n < 1; @*/ synchronized void add() { n++; } }
        class Heir extends Broken {}
        interface Sized { /*@ ensures \\result >= 0; @*/ int size(); }
        abstract class Partial implements Sized {}
        class Whole extends Partial { public int size() { return 0; } }
        abstract class Lonely { /*@ pure @*/ abstract int get(); }
        class Asserting { void f() { /*@ assert true; @*/ } }
        class Outer {
            private static class Hidden { /*@ pure @*/ int get() { return 1; } }
            static class Nested { /*@ pure @*/ int get() { return 1; } }
            int get() { return new Hidden().get(); }
        }
        class Anonymous {
            int get() { return new Sized() { public int size() { return 1; } }.size(); }
        }
        class Twin {}
        class Demo { public static void main(String[] args) { new Sound().flip(); } }
    """,
    "Twin.java": "package other; class Twin {}",
}
MAINS = """
    class Calm { public static void main(String[] args) {} }
    class Endless {
        static volatile long n;
        public static void main(String[] args) {
            while (true) n += jmlcheck.Verify.chooseInt(1, 2);
        }
    }
    class Failing { public static void main(String[] args) { Failing.fail(); }
        static void fail() { assert false; } }
    class FailingToo { public static void main(String[] args) { Failing.fail(); } }
    class Native { static native void f(); public static void main(String[] args) { f(); } }
    class Small { public static void main(String[] args) { new Thread().start(); } }
"""


def checker(folder, sources):
    for name, text in sources.items():
        (folder / name).write_text(textwrap.dedent(text))

    def check(progress=None, **options):
        return jmlcheck.check([folder], Options(**{"reuse": False, **options}), progress=progress)

    return check


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return checker(tmp_path_factory.mktemp("shop"), SOURCES)


@pytest.fixture(scope="module")
def mains(tmp_path_factory):
    return checker(tmp_path_factory.mktemp("mains"), {"Mains.java": MAINS})


def verdicts(result):
    return {each.target.name.removeprefix("shop."): each.verdict for each in result.targets}


def test_with_no_path_each_class_with_jml_is_a_target(shop):
    result = shop(discover=True, calls=1, prefix=0)
    assert verdicts(result) == {
        **dict.fromkeys(["Anonymous", "Asserting", "Outer", "Outer$Nested"], "verified"),
        **dict.fromkeys(["Sound", "Whole"], "verified"),
        **dict.fromkeys(["Broken", "Heir"], "violated"),
        "Lonely": "error",
    }
    assert result.verdict == "violated"
    assert [(each.kind, each.target) for each in result.violations] == [
        ("invariant", "shop.Broken")
    ]
    assert result.errors


def test_a_main_comes_before_the_classes(shop):
    assert verdicts(shop()) == {"Demo": "verified"}


def test_settings_add_targets_and_skip_removes_them(shop):
    settings = {"*": ClassOptions(threads=1, calls=1, prefix=0), "Plain": ClassOptions(calls=2)}
    skip = ("A*", "shop.Outer*", "Broken", "Heir", "Lonely", "Whole")
    result = shop(discover=True, class_options=settings, skip=skip)
    assert {each.target.name: each.covered[-1] for each in result.targets} == {
        "shop.Plain": "1 thread of up to 2 calls",
        "shop.Sound": "1 thread of up to 1 call",
    }
    assert "1 thread of up to 1 call (for shop.Sound)" in result.bounds


def test_every_spelling_names_the_same_class(shop):
    names = ("Nested", "Outer.Nested", "Outer$Nested", "shop.Outer.Nested", "shop.Outer$Nested")
    assert verdicts(shop(classes=names, skip=("Outer*",))) == {"Outer$Nested": "verified"}


def test_a_class_with_no_jml_verifies_beside_jml(shop):
    result = shop(classes=("Plain",))
    assert (result.verdict, bool(result.unexercised)) == ("verified", True)


def test_a_class_of_the_jdk_needs_no_sources():
    settings = {"*": ClassOptions(methods=("get",), calls=1)}
    name = "java.util.concurrent.atomic.AtomicBoolean"
    result = jmlcheck.check([], Options(classes=(name,), class_options=settings))
    assert verdicts(result) == {name: "verified"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": ("Twin",)}, "is ambiguous; write one of other.Twin, shop.Twin"),
        ({"classes": ("Sond",)}, "did you mean shop.Sound?"),
        ({"classes": ("ArrayDeque",)}, "did you mean java.util.ArrayDeque?"),
        ({"classes": ("",)}, "is no class"),
        ({"classes": ("../é\0\udc80",)}, "is no class"),
        ({"class_options": {"Sond": ClassOptions()}}, "did you mean shop.Sound?"),
        ({"class_options": dict.fromkeys(["Sound", "shop.Sound"], ClassOptions())}, "two names"),
        ({"skip": ("Sond",)}, "matches no class"),
        ({"skip": ("*",)}, "nothing to check"),
        ({"tests": True}, "nothing to check"),
        ({"linearizable": True}, "add --class"),
        ({"threads": 3}, "add --class"),
        ({"classes": ("Sound",), "arguments": ("x",)}, "add --main"),
    ],
)
def test_bad_requests(shop, options, message):
    result = shop(**options)
    assert result.verdict == "error"
    assert message in result.errors[0].message


def test_part_of_a_project_may_lack_the_classes_in_its_settings(shop):
    result = shop(is_partial=True, skip=("Gone",), class_options={"Lost": ClassOptions()})
    assert verdicts(result) == {"Demo": "verified"}


def test_no_target_hides_another_or_takes_its_share(mains):
    result = mains(max_states=3000)
    assert verdicts(result) == {
        "Calm": "verified",
        "Endless": "inconclusive",
        "Failing": "violated",
        "FailingToo": "violated",
        "Native": "error",
        "Small": "verified",
    }
    assert len(result.violations) == 1
    # It also gets what the others leave.
    assert 2500 < result.targets[1].stats.states <= 3000
    assert "its share of the limit of 3,000 states" in result.targets[1].reasons[0].message


def test_an_error_outranks_a_limit(mains):
    assert mains(max_states=3000, skip=("Failing*",)).verdict == "error"


def test_several_targets_have_a_limit_by_default(mains, monkeypatch):
    monkeypatch.setattr(budget, "DEFAULT_SECONDS", 0.5)
    result = mains(skip=("Failing*", "Native", "Small"))
    assert result.verdict == "inconclusive"
    assert "default limit" in result.reasons[-2].message


def test_a_class_says_how_far_it_got(shop):
    whole = shop(classes=("Sound",), threads=2).targets[0]
    cut = shop(classes=("Sound",), threads=2, max_states=whole.stats.states // 2).targets[0]
    assert cut.verdict == "inconclusive"
    assert 0 < len(cut.covered) < len(whole.covered)
    assert cut.reasons[0].message.endswith(f"the next is: {whole.covered[len(cut.covered)]}")


def test_an_interrupt_keeps_what_was_found(mains):
    def interrupt(stats):
        if stats.states > 1000:
            raise KeyboardInterrupt

    result = mains(interrupt, skip=("Failing*", "Native"))
    assert verdicts(result) == {
        "Calm": "verified",
        "Endless": "inconclusive",
        "Small": "inconclusive",
    }
    assert all("interrupted" in each.message for each in result.reasons)
