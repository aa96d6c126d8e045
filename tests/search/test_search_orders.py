"""Orders of search, and workers."""

import pytest

import jmlcheck
from jmlcheck import Options
from support.command import check_json

# Depth-first, the reader runs last, after every order of the writers.
CROWD = """
    public class Crowd {
        static volatile int first, second;
        public static void main(String[] args) throws Exception {
            Thread[] all = new Thread[31];
            for (int i = 0; i < 30; i++) all[i] = new Thread(() -> { first = 1; second = 1; });
            all[30] = new Thread(() -> { int seen = first; assert seen <= second; });
            for (Thread each : all) each.start();
            for (Thread each : all) each.join();
        }
    }
"""
pytestmark = pytest.mark.kernel


@pytest.mark.parametrize(
    ("order", "verdict"), [("auto", "violated"), ("random", "violated"), ("dfs", "inconclusive")]
)
def test_a_shallow_bug_in_a_huge_space(write_java, order, verdict):
    assert (
        check_json(write_java(CROWD), "--search", order, "--max-states=60000")["verdict"] == verdict
    )


def test_a_search_that_is_cut_short_says_which_bound_it_completed(write_java):
    source = write_java("""
        public class Thrice {
            static volatile int noise, turn;
            static void chatter() { for (int i = 0; i < 4; i++) noise++; }
            public static void main(String[] args) {
                new Thread(() -> {
                    if (turn == 1) { turn = 2; assert turn != 3; }
                    chatter();
                }).start();
                turn = 1;
                if (turn == 2) turn = 3;
                turn = 0;
                chatter();
            }
        }
    """)
    said = []
    for limit in (2**power for power in range(4, 16)):
        options = Options(search="bounded", reduction=False, max_states=limit)
        if (result := jmlcheck.check([source], options)).violations:
            break
        said.append(result.reasons[0].message.partition("; ")[2])
    assert result.violations[0].preemptions == 3
    assert said[-1] == "the schedules with up to 1 pre-emption were covered"


def test_breadth_first_gives_the_shortest_trace(check_java):
    source = """
        public class Steps {
            static volatile int count;
            public static void main(String[] args) {
                new Thread(() -> { assert count < 2; }).start();
                for (int i = 0; i < 50; i++) count = i + 1;
            }
        }
    """
    [violation] = check_java(source, search="bfs").violations
    assert sum(event.startswith("write") for step in violation.trace for event in step.events) == 2


def test_the_counterexample_does_not_depend_on_the_workers(write_java):
    source = write_java("""
        public class Deep {
            static volatile int a, b, c;
            public static void main(String[] args) {
                new Thread(() -> { for (int i = 0; i < 9; i++) a += b + 1; }).start();
                new Thread(() -> { for (int i = 0; i < 9; i++) b += c; }).start();
                for (int i = 0; i < 9; i++) c += 1;
                assert a != 81 || b != 33;
            }
        }
    """)
    results = [jmlcheck.check([source], Options(workers=n, reuse=False)) for n in (1, 2, 5)]
    assert results[0].violations
    assert results[0].stats.states > 50_000
    assert len({(each.violations, each.stats.states) for each in results}) == 1


def test_the_active_count_follows_starts_and_ends(check_java):
    source = """
        public class Waits {
            static int done;
            public static void main(String[] args) {
                assert Thread.activeCount() == 1;
                new Thread(() -> done = 1).start();
                while (Thread.activeCount() > %d) Thread.yield();
                assert done == 1;
            }
        }
    """
    assert check_java(source % 1).verdict == "verified"
    assert check_java(source % 2).violations[0].kind == "assertion"
