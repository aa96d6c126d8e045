"""A small state space in Graphviz's DOT."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options, SearchOrder
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Request, search_loaded
from jmlcheck.engines.findings import Limit
from jmlcheck.modules import State, Thread, Transition
from jmlcheck.report.lines import printable
from jmlcheck.run.plans.hooks.hooks import ModuleHooks, modules_of
from jmlcheck.tools.simulate.describing import position_of, state_lines
from jmlcheck.tools.simulate.stopping import error_of

DEFAULT_STATES = 500


def draw(name: str, loader: Loader, options: Options) -> str:
    """Raises InputError, also if the states are too many."""
    most = DEFAULT_STATES if options.max_states is None else options.max_states
    drawing = _Drawing(numbers_threads=not loader.program.is_model)
    hooks = ModuleHooks([*modules_of(options), drawing], loader, options)
    order = options.search if hooks.ranks else SearchOrder.BFS
    whole = replace(options, max_states=most, all_violations=True, allow_races=True, search=order)
    found = search_loaded(loader, Request(whole, shrinks=False, hooks=hooks))
    if found.limit is Limit.STATES:
        raise InputError.saying(f"{name} has more than {most:,} states; --max-states draws more")
    if stop := found.refusal or found.limit:
        raise error_of(stop)
    if found.violations and drawing.is_empty:
        raise InputError.saying(f"{name} fails before its first state; `jmlcheck check` says why")
    caption = [name, *(text for _, text in hooks.remarks())]
    return "".join(f"{line}\n" for line in drawing.lines(caption))


class _Drawing:
    def __init__(self, *, numbers_threads: bool) -> None:
        self._numbers_threads = numbers_threads

    def on_start(self) -> None:
        self._states: dict[int, tuple[list[str], Sequence[Thread]]] = {}
        self._transitions: list[Transition] = []

    @property
    def is_empty(self) -> bool:
        return not self._states

    def on_state(self, number: int, state: State) -> None:
        lines = state_lines(state, with_thread_names=self._numbers_threads)
        self._states[number] = lines, state.threads

    def on_transition(self, transition: Transition) -> None:
        self._transitions.append(transition)

    def lines(self, caption: Sequence[str]) -> Iterator[str]:
        yield "digraph states {"
        yield f"  graph [label={_label(caption)}, labelloc=t, fontname=monospace];"
        yield "  node [shape=box, fontname=monospace, fontsize=10];"
        yield "  edge [fontname=monospace, fontsize=10];"
        for number, (text, threads) in self._states.items():
            is_stuck = any(each.place for each in threads) and not any(
                each.can_move for each in threads
            )
            style = ", penwidth=3" if number == 1 else ""
            style += ", color=red" if is_stuck else ""
            yield f"  s{number} [label={_label(text)}{style}];"
        for index, each in enumerate(self._transitions):
            thread = self._states[each.source][1][each.thread]
            name = repr(thread.object) if self._numbers_threads else thread.name
            label = _label([": ".join(filter(None, (name, position_of(thread))))])
            if each.target is None:
                style = 'label="fails", color=red' if each.fails else 'label="ends"'
                yield f"  end{index} [shape=octagon, {style}];"
            target = f"end{index}" if each.target is None else f"s{each.target}"
            yield f"  s{each.source} -> {target} [label={label}];"
        yield "}"


def _label(lines: Sequence[str]) -> str:
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "".join(f"{printable(line).translate(escapes)}\\l" for line in lines) + '"'
