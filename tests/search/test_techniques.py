"""Each technique saves something, and hides nothing where it could."""

import pytest

from jmlcheck import Technique, Verdict
from support.command import check_json

SHOP = """
    public class Shop {
        static final class Till {
            int[] coins = new int[2];
            int visits;

            //@ ensures (\\forall int i; 0 <= i && i < 2; coins[i] >= \\old(coins[i]));
            synchronized void pay() {
                visits = visits * 2 % 5 + 1;
                coins[1] = 1;
            }
        }

        static volatile int flag;

        public static void main(String[] args) throws InterruptedException {
            Till till = new Till();
            Thread[] all = new Thread[3];
            for (int i = 0; i < all.length; i++) {
                all[i] = new Thread(() -> {
                    int seen = flag;
                    flag = 1;
                    till.pay();
                });
            }
            for (Thread each : all) each.start();
            for (Thread each : all) each.join();
        }
    }
"""

COUNTER = """
    public class Counter {
        static long polls;
        int hits;
        static volatile boolean done;

        Counter() {}

        Counter(Counter other) {
            hits = other.hits;
        }

        synchronized void hit() {
            polls++;
            hits += 2;
        }

        public static void main(String[] args) throws InterruptedException {
            Counter counter = new Counter();
            Thread poller = new Thread(() -> {
                while (!done) counter.hit();
            });
            poller.start();
            done = true;
            poller.join();
            ENDING
        }
    }
"""

QUEUED = """
    import java.util.concurrent.CountDownLatch;
    import java.util.concurrent.locks.*;

    public class Queued {
        static final ReentrantReadWriteLock lock = new ReentrantReadWriteLock(FAIR);
        static final CountDownLatch read = new CountDownLatch(1);
        static int value;

        static void under(Lock lock, Runnable code) {
            lock.lock();
            code.run();
            lock.unlock();
        }

        public static void main(String[] args) throws InterruptedException {
            new Thread(() -> under(lock.writeLock(), () -> value++)).start();
            new Thread(() -> under(lock.readLock(), read::countDown)).start();
            lock.readLock().lock();
            SECTION
            lock.readLock().unlock();
        }
    }
"""

TABLE = """
    import java.util.*;

    public class Table {
        static final class Row {
            int value;
            Table owner;
        }

        Row[] rows = new Row[200];
        volatile int turns;

        public static void main(String[] args) throws InterruptedException {
            Table table = new Table();
            for (int i = 0; i < 200; i++) {
                table.rows[i] = new Row();
                table.rows[i].value = i;
                table.rows[i].owner = table;
            }
            Thread other = new Thread(() -> {
                table.rows[7].owner.turns++;
                WORK
            });
            other.start();
            table.turns++;
            other.join();
            assert CLAIM;
        }
    }
"""


@pytest.mark.parametrize(
    "technique", ["merging", "ample-sets", "sleep-sets", "symmetry", "dead-variables"]
)
def test_a_technique_saves_transitions(write_java, technique):
    # Threads that main keeps in an array can be told apart.
    join = "for (Thread each : all) each.join();"
    path = write_java(SHOP.replace(join, "") if technique == "symmetry" else SHOP)
    best, plain = (check_json(path, *more) for more in ([], ["--without", technique]))
    assert best["verdict"] == plain["verdict"] == "verified"
    assert best["stats"]["transitions"] < plain["stats"]["transitions"]


@pytest.mark.kernel
@pytest.mark.parametrize("fair", ["false", "true"])
@pytest.mark.parametrize(
    ("section", "kinds"),
    [
        ("assert value < 2;", []),
        # The waiting writer keeps the other reader out.
        ("read.await();", ["deadlock"]),
        ("while (read.getCount() > 0) Thread.onSpinWait();", ["deadlock"]),
        ("assert !lock.hasQueuedThreads();", ["assertion"]),
        ("new Thread(() -> under(lock.readLock(), () -> value++)).start(); value++;", ["race"]),
    ],
)
def test_a_locks_queue_counts_once_it_can_matter(check_java, fair, section, kinds):
    source = QUEUED.replace("FAIR", fair).replace("SECTION", section)
    lazy, eager = (check_java(source, without=each) for each in ((), ["lazy-queues"]))
    assert [[each.kind for each in result.violations] for result in (lazy, eager)] == [kinds] * 2
    assert kinds or lazy.stats.states < eager.stats.states


def test_a_snapshot_holds_only_what_clauses_read(check_java):
    source = SHOP.replace(
        "synchronized void pay() {", "void pay() { flag = 2; synchronized (this) {"
    )
    source = source.replace("coins[1] = 1;", "coins[1] = 1; } flag = 3;")
    source = source.replace("coins[i] >= \\old(coins[i])", "\\old(coins[i]) < 2")
    small, whole = (check_java(source, without=each) for each in ((), ["small-snapshots"]))
    assert small.verdict is whole.verdict is Verdict.VERIFIED
    assert small.stats.states < whole.stats.states


@pytest.mark.kernel
def test_a_count_that_nobody_reads_leaves_the_states_finite(check_java):
    source = COUNTER.replace("ENDING", "")
    assert check_java(source).verdict is Verdict.VERIFIED
    kept = check_java(source, without=(Technique.DEAD_FIELDS,), max_states=20_000)
    assert kept.verdict is Verdict.INCONCLUSIVE


@pytest.mark.kernel
@pytest.mark.parametrize(
    "claim", ["polls != 3", "counter.hits != 6", "new Counter(counter).hits != 6"]
)
def test_a_field_that_is_read_late_comes_back_to_life(check_java, monkeypatch, claim):
    monkeypatch.setattr("jmlcheck.engines.explicit.search.CLEARS_FROM", 8)
    source = COUNTER.replace("ENDING", f"for (int i = 0; i < 20; i++) done = true; assert {claim};")
    [violation] = check_java(source, search="bfs").violations
    assert violation.kind == "assertion"


def test_a_trace_gives_no_false_value_for_a_dead_field(check_java, monkeypatch):
    monkeypatch.setattr("jmlcheck.engines.explicit.search.CLEARS_FROM", 8)
    source = COUNTER.replace("while (!done)", "for (int i = 0; i < 9; i++)")
    source = source.replace("done = true;", "for (int i = 0; i < 9; i++) done = true;")
    for order, last in (("bfs", "?"), ("dfs", "18")):
        result = check_java(source.replace("ENDING", "assert false;"), search=order)
        events = [each for step in result.violations[0].trace for each in step.events]
        assert [each for each in events if ".hits" in each][-1].endswith(f"hits = {last}")


@pytest.mark.kernel
@pytest.mark.parametrize(
    ("work", "claim", "verdict"),
    [
        ("", "table.rows[199].value == 199 && table.turns > 0", "verified"),
        ("", "table.turns == 2", "violated"),
        ("if (table.turns == 2) table.rows[9].value = 0;", "table.rows[9].value == 9", "violated"),
        ("if (table.turns == 2) table.rows[9] = null;", "table.rows[9] != null", "violated"),
        ("table.rows = new Row[] {table.rows[5]};", "table.rows[0].value == 5", "verified"),
        ("table.rows[1].hashCode();", "table.rows[1].hashCode() == 1", "verified"),
    ],
)
def test_parking_changes_no_state(check_java, work, claim, verdict):
    source = TABLE.replace("WORK", work).replace("CLAIM", claim)
    parked, plain = (check_java(source, without=each) for each in ((), (Technique.PARKING,)))
    assert parked.verdict == plain.verdict == verdict
    assert parked.stats.states == plain.stats.states
    assert [e.trace for e in parked.violations] == [e.trace for e in plain.violations]


def test_an_unknown_technique_is_an_error(write_java):
    result = check_json(write_java(SHOP), "--without", "sleep")
    assert "sleep-sets" in result["errors"][0]["message"]


@pytest.mark.kernel
def test_a_late_conflict_gives_its_race_without_a_new_pass(check_java):
    source = """
        public class Late {
            static volatile int a, b;
            static int plain;

            public static void main(String[] args) {
                new Thread(() -> { while (a < 60) a++; if (b == 60) plain = 1; }).start();
                while (b < 60) b++;
                plain = 2;
                while (true) b++;
            }
        }
    """
    # The conflict comes at about 51,000 states, and a new pass would be due a quarter later.
    result = check_java(source, search="bfs", max_states=56_000)
    assert [each.kind for each in result.violations] == ["race"]
