"""Every outcome of VarHandle, Unsafe and what is built on them, and the limits of their models."""

import pytest

from jmlcheck.result import Verdict
from support.java_programs import PROGRAMS, check, line_of, scenarios

SOURCE = PROGRAMS / "LockFree.java"
ONE_WINNER = {"true false 1", "false true 1"}

OUTCOMES = {
    "add": {"0 1 2", "1 0 2"},
    "lost-update": {"- - 1", "- - 2"},
    "static": ONE_WINNER,
    "weak-cas": {*ONE_WINNER, "false false 0"},
    "unsafe-cas": ONE_WINNER,
    "elements": {"1 2 [2]", "2 1 [2]"},
    "weak-element": {"true - [1]", "false - [0]"},
    "stamped": {"true a0 1", "true b1 1"},
    # A sum of 2 saw the second addition but not the first.
    "torn-sum": {"- 0 3", "- 1 3", "- 2 3", "- 3 3"},
    "drained-sum": {"- 0 1", "- 1 0"},
    "maximum": {"- - 5"},
    "hash-map": {"null 1 {1=1}1", "2 null {1=1}1"},
    "resize": {"null null {0=0, 1=1, 2=2}3"},
    "skip-list": {"true 1 [2]1", "true 2 [1]1"},
    "deque": {"1 null 0", "null 1 0"},
    "copy-on-write": {"true false [1]", "false true [1]"},
}
RACES = ("plain-handle", "plain-unsafe", "plain-on-volatile")
WEAK_MODES = {
    "release": "VarHandle.setRelease",
    "ordered": "Unsafe.putOrderedInt",
    "lazy-element": "AtomicLongArray.lazySet",
    "lazy-updater": "AtomicIntegerFieldUpdater.lazySet",
}
REFUSALS = {
    "mistyped": "no variable of the accessed type",
    "past-the-end": "no variable of the accessed type",
    "exact": "withInvokeExactBehavior",
}


def test_every_scenario_has_a_case():
    assert scenarios(SOURCE) == [*OUTCOMES, *RACES, *WEAK_MODES, "address", *REFUSALS]


@pytest.mark.parametrize("scenario", OUTCOMES)
def test_outcomes(scenario):
    result = check(SOURCE, scenario)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    assert set(result.output) == OUTCOMES[scenario]


@pytest.mark.parametrize("scenario", RACES)
def test_plain_accesses_race(scenario):
    (violation,) = check(SOURCE, scenario).violations
    assert (violation.kind, violation.place.line) == ("race", line_of(SOURCE, f'"{scenario}"'))


@pytest.mark.parametrize("scenario", WEAK_MODES)
def test_a_weak_mode_makes_a_pass_inconclusive(scenario):
    result = check(SOURCE, scenario)
    assert result.verdict is Verdict.INCONCLUSIVE
    (reason,) = result.reasons
    assert WEAK_MODES[scenario] in reason.message


def test_an_address_that_was_never_allocated_is_a_violation():
    (violation,) = check(SOURCE, "address").violations
    assert (violation.kind, violation.place.line) == ("assertion", line_of(SOURCE, '"address"'))


@pytest.mark.parametrize("scenario", REFUSALS)
def test_refusal(scenario):
    (error,) = check(SOURCE, scenario).errors
    assert REFUSALS[scenario] in error.message
    assert error.place.line == line_of(SOURCE, f'"{scenario}"')


COUNTER = """
    import java.lang.invoke.*;
    import java.util.concurrent.atomic.*;

    public class Counter {
        static final AtomicIntegerFieldUpdater<Counter> UPDATER =
                AtomicIntegerFieldUpdater.newUpdater(Counter.class, "count");
        static /*@ nullable @*/ VarHandle handle;
        final LongAdder adder = new LongAdder();
        final AtomicIntegerArray array = new AtomicIntegerArray(1);
        volatile int count;

        //@ assignable count;
        //@ ensures count == \\old(count) + 1;
        void increment(boolean twice) {
            int seen;
            do {
                seen = count;
            } while (!handle.compareAndSet(this, seen, seen + (twice ? 2 : 1)));
            if (twice) UPDATER.decrementAndGet(this);
        }

        //@ assignable adder;
        //@ ensures adder.sum() == \\old(adder.sum()) + 1;
        void add() { adder.increment(); }

        //@ assignable array;
        //@ ensures array.get(0) == \\old(array.get(0)) + 1;
        void raise() { array.incrementAndGet(0); }

        /*@ pure @*/ long sum() { return adder.sum(); }

        public static void main(String[] args) throws Exception {
            handle = MethodHandles.lookup().findVarHandle(Counter.class, "count", int.class);
            Counter counter = new Counter();
            Runnable task = () -> {
                counter.increment(args[0].equals("split"));
                counter.add();
                counter.raise();
                counter.sum();
            };
            new Thread(task).start();
            task.run();
        }
    }
"""


def test_a_contract_describes_the_atomic_write(write_java):
    source = write_java(COUNTER)
    result = check(source, "whole")
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    (violation,) = check(source, "split").violations
    assert violation.kind == "postcondition"


STORE = """
    import java.util.*;
    import java.util.concurrent.*;

    public class Store {
        final Collection<Integer> items;

        Store(Collection<Integer> items) { this.items = items; }

        //@ assignable items;
        //@ ensures items.contains(item);
        void add(int item) { items.add(item); }

        /*@ pure @*/ int look() {
            return items.isEmpty() ? items.size() : items.iterator().next();
        }

        /*@ pure @*/ void meddle(String how) {
            switch (how) {
                case "add" -> items.add(9);
                case "add-all" -> items.addAll(List.of(8, 9));
                case "remove" -> items.remove(2);
                case "clear" -> items.clear();
            }
        }

        public static void main(String[] args) {
            Store store = new Store(switch (args[0]) {
                case "queue" -> new ConcurrentLinkedQueue<Integer>();
                case "deque" -> new ConcurrentLinkedDeque<Integer>();
                case "skip-list" -> new ConcurrentSkipListSet<Integer>();
                default -> ConcurrentHashMap.<Integer>newKeySet();
            });
            store.look();
            store.add(1);
            store.add(2);
            store.items.remove(1);
            List<String> ways = List.of("add", "add-all", "remove", "clear");
            if (args.length > 1) store.meddle(ways.get(jmlcheck.Verify.chooseInt(0, 3)));
            new Thread(store::look).start();
            store.add(3);
        }
    }
"""


@pytest.mark.parametrize("collection", ["queue", "deque", "skip-list", "hash-set"])
def test_a_query_is_no_write_but_each_change_is(write_java, collection):
    source = write_java(STORE)
    result = check(source, collection)
    assert result.verdict is Verdict.VERIFIED, (result.errors, result.violations, result.reasons)
    violations = check(source, collection, "meddle", all_violations=True).violations
    assert [each.kind for each in violations] == ["assignable"] * 4
