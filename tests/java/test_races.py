"""What is a race and what is none, and the guards on accesses through handles."""

import pytest

from jmlcheck.result import Verdict
from support.command import check_json, run
from support.java_programs import PROGRAMS, check, comment_on, scenarios

RACES = PROGRAMS / "races" / "Races.java"
LIBRARY = PROGRAMS / "races" / "Library.java"
QUICK = {"plain-read", "map-iterator", "guard-on-update", "optimistic", "unvalidated", "zero"}


def outcome(result):
    assert result.errors == ()
    return " ".join(each.kind for each in result.violations) or result.verdict.value


def mostly_slow(names):
    return [pytest.param(each, marks=[pytest.mark.slow] * (each not in QUICK)) for each in names]


@pytest.mark.parametrize("reduction", [True, False])
@pytest.mark.parametrize("scenario", mostly_slow(scenarios(RACES)))
def test_verdict(scenario, reduction):
    assert outcome(check(RACES, scenario, reduction=reduction)) == comment_on(RACES, scenario)


@pytest.mark.parametrize("scenario", mostly_slow(scenarios(LIBRARY)))
def test_the_caches_of_the_jdk_are_no_race_and_no_write(scenario):
    assert outcome(check(LIBRARY, scenario)) == "verified"


class TestBenignRaces:
    SOURCE = """
        class Name {
            MARK
            String cached;
            int uses;

            String text() {
                String known = cached;
                return known != null ? known : (cached = "name");
            }

            public static void main(String[] args) throws InterruptedException {
                Name name = new Name();
                Runnable use = () -> { String text = name.text(); MORE };
                Thread other = new Thread(use);
                other.start();
                use.run();
                other.join();
            }
        }
    """
    MARK = "//+JMLCHECK@ benign_race"

    def source(self, mark=MARK, more=""):
        return self.SOURCE.replace("MARK", mark).replace("MORE", more)

    def test_a_marked_field_is_listed_and_may_stay_null(self, check_java):
        result = check_java(self.source())
        assert result.verdict is Verdict.VERIFIED
        assert {each.message for each in result.allowed_races} == {"data race on Name#1.cached"}
        assert any("sequentially consistent" in each.message for each in result.assumptions)
        again = check_java(self.source())
        assert again.targets[0].is_reused
        assert again.allowed_races == result.allowed_races

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("more", "kind"), [("name.uses++;", "race"), ("assert name.cached == null;", "assertion")]
    )
    def test_it_hides_nothing_else(self, more, kind, check_java):
        assert outcome(check_java(self.source(more=more))) == kind

    @pytest.mark.slow
    @pytest.mark.parametrize(
        ("name", "verdict"),
        [("Name.cached", "verified"), ("Name.*", "verified"), ("me.cached", "violated")],
    )
    def test_the_setting(self, name, verdict, write_java, tmp_path):
        path = write_java(self.source(mark=""))
        (tmp_path / "jmlcheck.toml").write_text(f'benign-races = ["{name}"]')
        result = check_json(path.name, cwd=tmp_path)
        assert result["verdict"] == verdict
        assert bool(result["allowed_races"]) == (verdict == "verified")

    @pytest.mark.slow
    def test_a_listing_keeps_the_mark(self, write_java, write_model):
        listing = run("translate", str(write_java(self.source()))).stdout
        result = check_json(str(write_model(listing)))
        assert result["verdict"] == "verified"
        assert result["allowed_races"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "write",
    [
        'MethodHandles.lookup().findVarHandle(Box.class, "FIELD", int.class).setVolatile(this, 1)',
        'AtomicIntegerFieldUpdater.newUpdater(Box.class, "FIELD").compareAndSet(this, 0, 1)',
        'Box.class.getDeclaredField("FIELD").setInt(this, 1)',
    ],
    ids=["handle", "updater", "reflection"],
)
@pytest.mark.parametrize(("field", "expected"), [("open", "verified"), ("closed", "assignable")])
def test_a_frame_covers_indirect_writes(write, field, expected, check_java):
    result = check_java(f"""
        import java.lang.invoke.MethodHandles;
        import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

        class Box {{
            volatile int open, closed;

            //@ assignable open;
            void fill() throws Exception {{ {write.replace("FIELD", field)}; }}

            public static void main(String[] args) throws Exception {{ new Box().fill(); }}
        }}
    """)
    assert outcome(result) == expected
