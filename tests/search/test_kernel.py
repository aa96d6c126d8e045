"""The search itself, on BIR programs small enough to count by hand."""

import pytest

from jmlcheck import Options
from jmlcheck.bir.ops import Mode, Op
from jmlcheck.bir.types import Kind
from jmlcheck.engines.explicit.search import search
from jmlcheck.engines.findings import Limit
from support.random_bir import FIELDS, NODE, SHARED, THREAD, Code, program_of

pytestmark = pytest.mark.kernel


def workers(count, work):
    """Main starts that many equal threads in one step, and ends."""
    thread = Code()
    thread.emit(Op.MOVE, thread.get("shared"), dst=thread.shared)
    work(thread)
    thread.emit(Op.END_THREAD)
    main = Code()
    shared = main.new(SHARED)
    with main.atomic():
        for _ in range(count):
            main.set("shared", shared, worker := main.new(THREAD))
            main.emit(Op.START, worker, main.number(0))
    main.emit(Op.END_THREAD)
    return program_of(main.function(), thread.function())


def states(program, **options):
    found = search(program, Options(**options))
    assert (found.violations, found.limit, found.refusal, found.gaps) == ((), None, None, ())
    return found.stats.states


def reads_twice(out):
    out.get("v")
    out.get("v")


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_full_search_has_every_interleaving(count):
    # A worker is new, before its second read, before its end, or gone. A list of k live workers
    # has 3^k states. Main is before its end or gone, and there is the initial state.
    assert states(workers(count, reads_twice), reduction=False) == 1 + 2 * sum(
        3**live for live in range(count + 1)
    )


@pytest.mark.parametrize("count", [2, 3, 6])
def test_equal_threads_are_counted_not_ordered(count):
    # A worker is new, before its second read, or gone, so a state is how many are in each.
    assert states(workers(count, reads_twice)) == 1 + (count + 1) * (count + 2) // 2


def test_a_critical_section_is_one_transition():
    def increment(out):
        out.calculate(Op.ACQUIRE, out.shared, out.number(Mode.BLOCKING))
        for _ in range(5):
            out.set("x", out.calculate(Op.ADD, out.get("x"), out.number(1)))
        out.emit(Op.RELEASE, out.shared)

    # The initial state, then 4, 3, 2, 1 or 0 workers left.
    assert states(workers(4, increment)) == 1 + 5


def test_garbage_and_dead_registers_are_not_state():
    def churn(out):
        again = out.here()
        out.set("value", out.calculate(Op.CHOOSE, out.number(0), out.number(9)), out.new(NODE))
        out.set("posted", out.new(NODE))
        out.emit(Op.JUMP, operand=again)

    assert states(workers(2, churn), max_states=1000) < 10


def test_states_that_differ_in_one_high_bit_are_distinct():
    def shift(out):
        bit, one = out.constant(Kind.LONG, 1), out.number(1)
        again = out.here()
        out.get("v")
        out.emit(Op.SHL, bit, one, dst=bit)
        out.emit(Op.IF_NONZERO, bit, operand=again)

    # The worker is new, before one of 63 more reads, before its end, or gone.
    assert states(workers(1, shift), reduction=False) == 1 + 2 * (1 + 63 + 1 + 1)


def count_for_ever(out):
    again = out.here()
    out.set("v", count := out.calculate(Op.ADD, out.get("v"), out.number(1)))
    out.emit(Op.IF_NONZERO, count, operand=again)  # A count that decides nothing would be dead.


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        (Options(max_states=50_000), Limit.STATES),
        (Options(max_memory=4 << 20), Limit.MEMORY),
        (Options(max_seconds=0.05), Limit.SECONDS),
    ],
)
def test_limits_end_an_endless_search(options, limit):
    found = search(workers(2, count_for_ever), options)
    assert found.limit is limit
    assert found.stats.store_bytes <= (options.max_memory or 2**40)


def test_an_interrupt_keeps_the_figures():
    def interrupt(_):
        raise KeyboardInterrupt

    found = search(workers(2, count_for_ever), Options(), interrupt)
    assert found.limit is Limit.INTERRUPT
    assert found.stats.states > 0


def test_the_search_stops_a_million_states_after_a_race():
    def race_and_count(out):
        out.emit(Op.SET_FIELD, out.shared, out.number(1), operand=FIELDS["x"])
        count_for_ever(out)

    found = search(workers(2, race_and_count), Options())
    assert found.limit is Limit.RACE
    assert [finding.kind for finding in found.violations] == ["race"]
    assert 1_000_000 < found.stats.states < 1_010_000
