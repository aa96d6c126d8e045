"""A simulation at the terminal."""

import random
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from jmlcheck.cli.output import show_lines, write
from jmlcheck.report.lines import INDENT, Line, Tone, counted, indented, wrapped
from jmlcheck.report.violation import violation_lines
from jmlcheck.result import Verdict
from jmlcheck.tools.simulate.simulation import Move, Simulation

_HELP = (
    "a number takes that transition; u undoes; r [N] takes N at random; p shows the path; q quits"
)
_MOST_MOVES = 200


class Terminal:
    """The front end of a simulation, which prints each transition and reads the user's picks."""

    def __init__(self, simulation: Simulation, seed: int) -> None:
        self._simulation, self._seed = simulation, seed
        self._chance = random.Random(seed)
        # Python's own `sys.stdout` is for the prints of plug-ins now.
        self._stream = sys.__stdout__ or sys.stdout

    def wander(self, steps: int) -> int:
        self._show([Line(f"One run of {self._simulation.name}, seed {self._seed}:", Tone.HEADING)])
        if not self._simulation.violations:
            self._take_at_random(steps)
        self._show_state()
        return self._conclude()

    def guide(self) -> int:
        self._show(wrapped("", _HELP, INDENT))
        self._show_choices()
        while True:
            write(self._stream, "> ")
            line = sys.stdin.readline()
            if not (line and sys.stdin.isatty()):
                self._show([Line(line.strip())])
            if not line or line.split() in (["q"], ["quit"]):
                return self._conclude(has_shown_failure=True)
            if self._obey(line.split()):
                self._show_choices()

    def _obey(self, words: list[str]) -> bool:
        """Gives whether the state is another now."""
        simulation = self._simulation
        match words:
            case [number] if _count(number) in range(1, len(simulation.moves) + 1):
                move = simulation.take(int(number) - 1)
                self._show(_move_lines(simulation.depth, move))
            case ["u" | "undo"] if simulation.depth:
                simulation.undo()
            case ["r" | "random", *count] if len(count) < 2 and all(map(_count, count)):
                self._take_at_random(int(count[0]) if count else 1)
            case ["p" | "path"]:
                self._show(e for pair in enumerate(simulation.path, 1) for e in _move_lines(*pair))
                return False
            case ["u" | "undo"]:
                self._show([Line("there is nothing to undo")])
                return False
            case _:
                self._show(wrapped("", _HELP, INDENT))
                return False
        return True

    def _take_at_random(self, steps: int) -> None:
        for move in self._simulation.wander(steps, self._chance):
            self._show(_move_lines(self._simulation.depth, move))

    def _show_state(self) -> None:
        title = Line(f"After {counted(self._simulation.depth, 'transition')}:", Tone.HEADING)
        self._show([title, *indented(self._simulation.state_lines())])

    def _show_choices(self) -> None:
        self._show_state()
        self._show_violations()
        moves = self._simulation.moves
        self._show([Line("Next:" if moves else "The run has ended.", Tone.HEADING)])
        self._show(e for pair in enumerate(moves[:_MOST_MOVES], 1) for e in _move_lines(*pair, ")"))
        if len(moves) > _MOST_MOVES:
            self._show([Line(f"  ... and so on, up to {len(moves)}")])

    def _show_violations(self) -> None:
        for each in self._simulation.violations:
            self._show(violation_lines(replace(each, trace=())))

    def _conclude(self, *, has_shown_failure: bool = False) -> int:
        simulation = self._simulation
        if not has_shown_failure:
            self._show_violations()
        self._show(line for each in simulation.remarks for line in wrapped("note: ", each, INDENT))
        length = counted(simulation.depth, "transition")
        if violations := simulation.violations:
            self._show([Line(f"violated: {violations[0].kind}, after {length}", Tone.BAD)])
            return Verdict.VIOLATED.exit_code
        ending = "stopped" if simulation.moves else "ended"
        if not simulation.moves and any(each.is_dropped for each in simulation.path[-1:]):
            ending = "was dropped by an assumption"
        text = f"nothing failed; the run {ending} after {length}. `check` covers all runs."
        self._show(wrapped("", text, INDENT))
        return 0

    def _show(self, lines: Iterable[Line]) -> None:
        show_lines(lines, self._stream)


def _count(word: str) -> int:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else 0


def _move_lines(number: int, move: Move, sign: str = ".") -> Iterable[Line]:
    place = f" ({PurePath(move.place.file).name}:{move.place.line})" if move.place else ""
    text = f"{move.thread}{place}: {'; '.join(move.events)}".removesuffix(": ")
    return wrapped(f"{number:>4}{sign} ", text, 2 * INDENT)
