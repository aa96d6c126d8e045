"""Describes a state in a few lines of text."""

import dataclasses
import json
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from jmlcheck.bir.types import Trait
from jmlcheck.modules import State, Thread
from jmlcheck.run.plans.hooks.views import InstanceView

_MOST_OBJECTS, _MOST_ITEMS, _MOST_DEPTH = 12, 12, 4


def position_of(thread: Thread) -> str:
    return thread.location or (f"line {thread.place.line}" if thread.place else "")


def state_lines(state: State, *, with_thread_names: bool = False) -> list[str]:
    """Globals, threads, and then the objects that those lead to."""
    writer = _Writer()
    lines = [f"{name} = {writer.text(value)}" for name, value in state.globals.items()]
    for thread in state.threads:
        position, own = position_of(thread), writer.pairs(thread.locals)
        words = [
            repr(thread.object) if with_thread_names else thread.name,
            f" at {position}" if position else "",
            "" if thread.can_move else " (waits)" if thread.place else " (ended)",
            f": {own}" if own else "",
        ]
        lines.append("".join(words))
    return [*lines, *writer.objects()] or ["no thread is left"]


class _Writer:
    def __init__(self) -> None:
        self._mentioned: list[InstanceView] = []

    def objects(self) -> Iterator[str]:
        described = (each for each in self._mentioned if each.contents)
        for count, each in enumerate(described):
            if count == _MOST_OBJECTS:
                yield "... and more objects"
                return
            is_record = isinstance(each.contents, dict) and not _is_extension(each)
            yield f"{each!r}: {(self.pairs if is_record else self.text)(each.contents)}"

    def pairs(self, values: Mapping[str, object]) -> str:
        return _listed(f"{name} = {self.text(value)}" for name, value in values.items())

    def text(self, value: object, depth: int = 0) -> str:
        def inner(each: object) -> str:
            is_small = isinstance(each, str | int | None)
            return self.text(each, depth + 1) if is_small or depth < _MOST_DEPTH else "..."

        match value:
            case InstanceView() if _is_extension(value):
                return inner(value.contents)
            case InstanceView():
                if value not in self._mentioned and not value.value.type.traits & Trait.LIBRARY:
                    self._mentioned.append(value)
                return repr(value)
            case None | bool() | int() | float():
                return json.dumps(value)
            case set() | frozenset():
                return f"{{{_listed(sorted(map(inner, value)))}}}"
            case dict():
                return f"{{{_listed(sorted(f'{inner(k)}: {inner(e)}' for k, e in value.items()))}}}"
            case list() | tuple() | deque():
                return f"[{_listed(map(inner, value))}]"
            case _ if dataclasses.is_dataclass(value):
                fields = (getattr(value, each.name) for each in dataclasses.fields(value))
                return f"{type(value).__name__}({_listed(map(inner, fields))})"
        return str(value)


def _is_extension(instance: InstanceView) -> bool:
    return bool(instance.value.type.traits & Trait.EXTENSION)


def _listed(items: Iterable[str]) -> str:
    first = [*islice(items, _MOST_ITEMS + 1)]
    return ", ".join([*first[:_MOST_ITEMS], "..."] if len(first) > _MOST_ITEMS else first)
