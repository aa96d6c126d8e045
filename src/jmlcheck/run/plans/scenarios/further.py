"""The stages that a generated harness adds to a pass while they are cheap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jmlcheck.base.variants import Focus
from jmlcheck.run.plans.scenarios.planning import ONE_CALL, ClassHarness
from jmlcheck.run.plans.scenarios.sizes import covers, words
from jmlcheck.translator.targets.generated.protocol import Mishap, Parameters


class Step(NamedTuple):
    """A stage that may be left out."""

    focus: Focus
    size: Parameters

    def covers(self, other: "Step") -> bool:
        return self.focus is other.focus and covers(self.size, other.size)

    @property
    def is_thinned(self) -> bool:
        return self.size != ONE_CALL and self.focus is not Focus.COMBINED


def _steps(focus: Focus, *sizes: tuple[int, int, int]) -> list[Step]:
    return [Step(focus, Parameters(*each)) for each in sizes]


_FIRST = [
    *_steps(Focus.WIDE, (1, 1, 0)),
    *_steps(Focus.WIDE_MAKERS, (1, 1, 0)),
    *_steps(Focus.EXTREME, (1, 1, 0)),
    *_steps(Focus.CLIENTS, (1, 2, 0), (2, 1, 0), (2, 1, 1), (1, 3, 0)),
    *_steps(Focus.LEAN, (3, 1, 0)),
]
_MORE_CALLS = [
    *_steps(Focus.LEAN, (3, 1, 1), (2, 3, 0), (3, 2, 0)),
    *_steps(Focus.COMBINED, (1, 2, 0), (2, 1, 0)),
    *_steps(Focus.EXTREME, (1, 2, 0), (2, 1, 0)),
    *_steps(Focus.WIDE, (1, 2, 0), (2, 1, 0)),
]
_LAST = [
    *_steps(Focus.CLIENTS, (2, 2, 0), (3, 1, 0), (1, 4, 0), (2, 3, 0)),
    *_steps(Focus.WIDE_MAKERS, (1, 2, 0), (2, 1, 1)),
    *_steps(Focus.COMBINED, (1, 2, 2), (2, 2, 0), (2, 1, 2), (2, 2, 1)),
    *_steps(Focus.LARGER, (3, 1, 1), (2, 3, 0)),
    *_steps(Focus.LEAN, (2, 3, 1), (3, 3, 0)),
    *_steps(Focus.LARGER, (3, 2, 0)),
]
SOLVED = _steps(Focus.SOLVED, (1, 1, 0), (2, 1, 0), (1, 2, 0), (2, 1, 1))
_SUBJECTS = {
    Focus.COMBINED: "those calls among others",
    Focus.WIDE: "wider arguments",
    Focus.WIDE_MAKERS: "wider arguments for the constructors",
    Focus.EXTREME: "large constants",
    Focus.SOLVED: "the solver's values",
}


def steps_of(harness: ClassHarness, *, has_missed_code: bool) -> list[Step]:
    """In the order in which they are tried. Code that nothing has run wants longer prefixes."""
    longer = [*_longer_prefixes(harness)]
    middle = (*longer, *_MORE_CALLS) if has_missed_code else (*_MORE_CALLS, *longer)
    steps = fitting(harness, [*_FIRST, *middle, *_LAST])
    put_off = harness.sizes.put_off
    return [*steps, Step(Focus.LARGER, put_off)] if put_off else steps


def fitting(harness: ClassHarness, steps: Sequence[Step]) -> list[Step]:
    """Those that the user's sizes allow, and that would try something new."""
    calls, sizes = harness.scenario.calls, harness.sizes
    focuses = {each.focus for each in (*calls.operations, *calls.makers)}
    focuses = focuses | {Focus.LARGER} if sizes.may_grow else focuses - {Focus.REPEATED, Focus.LEAN}
    if any(
        each.can_be_thinned
        for each in (*calls.operations, *calls.makers)
        if each.focus is Focus.BASIC
    ):
        focuses.add(Focus.COMBINED)
    if calls.is_stateless:
        # A second call adds only that it can take the result of the first.
        chained = _steps(Focus.COMBINED, (1, 2, 0)) if calls.sources[Focus.BASIC] else []
        steps = [each for each in steps if each.size == ONE_CALL or each in chained]
    return [each for each in steps if each.focus in focuses and sizes.allows(each.size)]


def _longer_prefixes(harness: ClassHarness) -> Iterator[Step]:
    counts = harness.scenario.calls.repetitions
    lengths = dict.fromkeys([max(each for each in counts if each <= 16), counts[-1]])
    for length in lengths:
        yield from _steps(Focus.REPEATED, (1, 1, length), (2, 1, length))
    if harness.sizes.threads > 1:
        yield from _steps(Focus.LEAN, (1, 4, 0), (2, 1, 3), (1, 6, 0), (2, 1, 5))
    else:
        yield from _steps(Focus.LARGER, (1, 5, 0))
        yield from _steps(Focus.LEAN, (1, 6, 0), (1, 8, 0), (1, 12, 0))


def described(harness: ClassHarness, step: Step) -> str:
    if step.focus is Focus.REPEATED:
        after = f"after one call that is made up to {step.size.prefix} times"
        return f"{words(step.size._replace(prefix=0))}, {after}"
    subject = "fewer arguments" if step.focus is Focus.LEAN else subject_of(harness, step.focus)
    return f"{words(step.size)}, with {subject}" if subject else words(step.size)


def subject_of(harness: ClassHarness, focus: Focus) -> str:
    """Empty for a focus that adds only calls and threads."""
    if focus is not Focus.CLIENTS:
        return _SUBJECTS.get(focus, "")
    calls = harness.scenario.calls
    own = [each for each in calls.operations if each.focus is focus]
    pools = (each.pool for e in own if not e.is_on_result for each in e.parameters)
    present = {
        "calls on results": any(each.is_on_result for each in own),
        "shared results": any(each.text == "main's result" for pool in pools for each in pool),
        "interrupts": any(each.mishap is Mishap.INTERRUPT for each in own),
        "failing callbacks": any(each.mishap is Mishap.CALLBACK_FAILS for each in own),
        "a second instance": calls.has_second,
    }
    return ", ".join(text for text, is_so in present.items() if is_so) or "other stubs"


def summary(harness: ClassHarness, done: Sequence[Step]) -> str:
    """In one line: the largest sizes, and then each other focus."""
    parts = []
    for focus, lead in ((Focus.LARGER, ""), (Focus.LEAN, "with fewer arguments ")):
        wider = [each.size for each in done if each.focus in (focus, Focus.LARGER)]
        own = (each.size for each in done if each.focus is focus)
        largest = [e for e in own if not any(e != other and covers(other, e) for other in wider)]
        shown = [e for e in largest if focus is Focus.LARGER or wider.count(e) == 1]
        parts += [lead + ", ".join(map(_short, shown))] if shown else []
    by_focus = {
        each.focus: each.size for each in sorted(done, key=lambda e: (e.size[0], e.size[2]))
    }
    has_state = not harness.scenario.calls.is_stateless
    for focus, size in ((each, by_focus[each]) for each in Focus if each in by_focus):
        subject = subject_of(harness, focus)
        subject = f"after one call made {size.prefix} times" if focus is Focus.REPEATED else subject
        is_alone = size.threads == 1 < harness.sizes.threads and has_state
        parts += [subject + " in one thread" * is_alone] if subject else []
    return "; ".join(parts)


def _short(size: Parameters) -> str:
    return f"{size.threads}x{size.calls}" + (f" after {size.prefix}" if size.prefix else "")
