"""A pass under a main says so if its threads never share a class with JML."""

import pytest

from support.command import check_json, run

PROGRAM = r"""
    %s class Counter {
        private int count;
        //@ ensures count == \old(count) + 1;
        synchronized void add() { count++; }
    }
    public class Main {
        static void both(Runnable first, Runnable second) throws Exception {
            Thread one = new Thread(first), other = new Thread(second);
            one.start(); other.start(); one.join(); other.join();
        }
        static class Holder { static final Counter COUNTER = new Counter(); }
        @interface NotThreadSafe {}
        public static void main(String[] args) throws Exception { %s }
    }
"""
ON_A_POOL = """Counter c = new Counter();
    var pool = java.util.concurrent.Executors.newFixedThreadPool(2);
    pool.execute(c::add); pool.execute(c::add); pool.shutdown();"""


def test_it_stands_under_the_verdict(write_java):
    path = write_java(PROGRAM % ("", "new Counter().add();"))
    verdict, *note = run("check", path).stdout.splitlines()[:3]
    assert verdict.startswith("verified")
    assert "note: no main shares Counter" in note[0]
    assert "--class Counter" in " ".join(" ".join(note).split())
    reused = check_json(path)
    assert reused["targets"][0]["reused"]
    assert "--class Counter" in reused["notes"][0]["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "is_noted"),
    [
        ("both(() -> new Counter().add(), () -> new Counter().add());", True),
        ("both(new Counter()::add, new Counter()::add);", True),
        ("Counter c = new Counter(); both(c::add, c::add);", False),
        ("Counter c = new Counter() {}; both(c::add, c::add);", False),
        ("Counter c = new Counter(); new Thread(c::add).start(); c.add();", False),
        ("both(() -> Holder.COUNTER.add(), () -> Holder.COUNTER.add());", False),
        (ON_A_POOL, False),
    ],
)
def test_only_a_class_that_no_two_threads_reach_is_noted(check_java, body, is_noted):
    for reduction in (True, False):
        result = check_java(PROGRAM % ("", body), reduction=reduction)
        assert (result.verdict, bool(result.notes)) == ("verified", is_noted)


@pytest.mark.slow
def test_no_note_where_it_would_not_help(check_java):
    alone = "new Counter().add();"
    assert not check_java(PROGRAM % ("@Main.NotThreadSafe", alone)).notes
    assert not check_java(PROGRAM % ("", alone), skip=("Counter",)).notes
    assert not check_java(PROGRAM % ("", alone), main="Main", classes=("Counter",)).notes
    assert not check_java(PROGRAM % ("", f"{alone} assert false;")).notes
    assert not check_java(PROGRAM % ("", ON_A_POOL), max_states=2).notes
