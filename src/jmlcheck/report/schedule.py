"""A counterexample's schedule as text, with one column for each thread."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath

from msgspec.structs import replace

from jmlcheck.report.lines import WIDTH, Line, Tone, counted, printable
from jmlcheck.result import Step, Violation, Weight

_MARGIN = "  "
_RULE = " | "
_LOOP, _STAYS = "=== from here on, again and again ===", "=== and nothing more, for ever ==="
_MOST_COLUMNS = 4
_MOST_ROWS_OF_A_STEP = 4
_MOST_PHRASES = 40
_MOST_CANDIDATES = 400
_LONGEST_NAME = 20


def schedule_lines(violation: Violation, wanted: int, most: int) -> list[Line]:
    """Context is shown in up to `wanted` lines, and what is relevant in up to `most`."""
    trace = violation.trace
    # Of equal steps the later ones are kept, since they are nearer to the failure.
    ranked = sorted(range(len(trace)), key=lambda at: (trace[at].weight, at), reverse=True)
    # A thread that only starts and joins the others is not worth a column.
    involved = {step.thread for step in trace if step.weight >= Weight.RELEVANT}
    worthy = (at for at in ranked if trace[at].weight and trace[at].thread in involved)
    ranked = [*islice(worthy, _MOST_CANDIDATES)] or ranked[:1]
    table = _Table(violation)
    lines = table.lines(ranked[:1])
    for count, at in enumerate(ranked[1:], 2):
        more = table.lines(ranked[:count])
        if len(more) > (wanted if trace[at].weight is Weight.CONTEXT else most):
            break
        lines = more
    return lines


class _Columns:
    """Only one has text in a row, so three or more overlap rather than be narrow."""

    def __init__(self, threads: Sequence[str]) -> None:
        self._threads = threads
        room = WIDTH - len(_MARGIN)
        self.width = room if len(threads) == 1 else (room - len(_RULE)) // 2
        self._pitch = (self.width + len(_RULE)) // max(len(threads) - 1, 1)

    def heading(self) -> list[Line]:
        room = self._pitch - len(_RULE)
        *others, last = map(printable, self._threads)
        names = [*(_cut(each, room).ljust(room) for each in others), _cut(last, self.width)]
        return [Line(_MARGIN + _RULE.join(names), Tone.HEADING)]

    def row(self, thread: str, text: str) -> Line:
        rules = _RULE.rjust(self._pitch) * (len(self._threads) - 1)
        start = self._pitch * self._threads.index(thread)
        end = start + len(text)
        return Line(f"{_MARGIN}{rules[:start]}{text} {rules[end + 1 :]}".rstrip())


class _Turns:
    """For many threads: each turn begins with its thread's name."""

    def __init__(self, threads: Sequence[str]) -> None:
        self._room = min(max(len(printable(each)) for each in threads), _LONGEST_NAME)
        self.width = WIDTH - len(_MARGIN) - self._room - len(_RULE)
        self._last: str | None = None

    def heading(self) -> list[Line]:
        return []

    def row(self, thread: str, text: str) -> Line:
        name, self._last = "" if thread == self._last else printable(thread), thread
        return Line(f"{_MARGIN}{_cut(name, self._room):<{self._room}}{_RULE}{text}")


class _Table:
    def __init__(self, violation: Violation) -> None:
        self._violation = violation
        self._trace = trace = violation.trace
        self._names = _short_names(step.place.file for step in trace if step.place)
        self._home = violation.place.file if violation.place else next(iter(self._names), None)
        self._has_threads = len({step.thread for step in trace}) > 1
        self._relevant_before = [0]
        for step in trace:
            is_relevant = step.weight >= Weight.RELEVANT
            self._relevant_before.append(self._relevant_before[-1] + is_relevant)

    def lines(self, chosen: Sequence[int]) -> list[Line]:
        shown = {self._trace[at].thread for at in chosen}
        threads = sorted(shown, key=lambda name: (name != "main", len(name), name))
        layout = _Columns(threads) if len(threads) <= _MOST_COLUMNS else _Turns(threads)
        lines = [Line(self._title(), Tone.HEADING)]
        lines += layout.heading() if self._has_threads else []
        after, loop = 0, self._violation.loop
        for at in sorted(chosen):
            step = self._trace[at]
            if loop is not None and after <= loop <= at:
                lines += [*self._folded(after, loop), Line(_MARGIN + _LOOP, Tone.HEADING)]
                after = loop
            lines += self._folded(after, at)
            earlier = self._trace[after - 1] if after else None
            goes_on = earlier and (earlier.thread, earlier.place) == (step.thread, step.place)
            cell = self._cell(replace(step, source="") if goes_on else step, layout.width)
            lines += (layout.row(step.thread, text) for text in cell)
            after = at + 1
        if loop is not None and after <= loop:
            text = _STAYS if loop == len(self._trace) else _LOOP
            lines += [*self._folded(after, loop), Line(_MARGIN + text, Tone.HEADING)]
        return lines

    def _folded(self, begin: int, end: int) -> list[Line]:
        count = self._relevant_before[end] - self._relevant_before[begin]
        text = f"... {counted(count, 'step')}; --format html has them all ..."
        return [Line(_MARGIN + text, Tone.DOUBTFUL)] if count else []

    def _title(self) -> str:
        count = self._violation.preemptions
        length = self._violation.transitions
        title = f"Schedule of {counted(length, 'transition')}" if length else "Schedule"
        title += f", with {counted(count, 'pre-emption')}" if count else ""
        home = self._names.get(self._home or "")
        return _cut(f"{title} (lines of {home}):", WIDTH) if home else f"{title}:"

    def _cell(self, step: Step, width: int) -> Iterator[str]:
        gist, place = _abridged([*map(printable, step.gist or step.events)], width), step.place
        if place is None:
            yield from _wrapped(gist, width, "", "  ")
            return
        file = "" if place.file == self._home else f"{self._names[place.file]}:"
        head = f"{file}{place.line} {printable(step.source.expandtabs(1))}".rstrip()
        joined = f"{head}{'  ' if step.source else ' '}[{gist}]"
        if not gist:
            yield _cut(head, width)
        elif len(joined) <= width:
            yield joined
        elif step.source or file:
            yield _cut(head, width)
            yield from _wrapped(f"[{gist}]", width, "  ", "   ")
        else:
            yield from _wrapped(joined, width, "", "   ")


def _abridged(phrases: Sequence[str], width: int) -> str:
    """The middle goes first, since the end says where the thread has come to."""
    if len(phrases) <= _MOST_PHRASES and _fits(text := "; ".join(phrases), width):
        return text
    counts = reversed(range(min(len(phrases) - 1, _MOST_PHRASES)))
    texts = ("; ".join([*phrases[:count], "...", phrases[-1]]) for count in counts)
    return next((each for each in texts if _fits(each, width)), phrases[-1])


def _fits(gist: str, width: int) -> bool:
    """With room for a line's number before it."""
    return _wrapped(f"0000 [{gist}]", width, "", "   ")[-1].endswith("]")


def _wrapped(text: str, width: int, first: str, later: str) -> list[str]:
    return textwrap.wrap(
        text,
        width,
        initial_indent=first,
        subsequent_indent=later,
        break_on_hyphens=False,
        max_lines=_MOST_ROWS_OF_A_STEP,
        placeholder=" ...",
    )


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def _short_names(files: Iterable[str]) -> dict[str, str]:
    """Each file without its folders, unless another has the same name."""
    names = {file: PurePath(file).name for file in files}
    uses = Counter(names.values())
    return {file: printable(name if uses[name] == 1 else file) for file, name in names.items()}
