"""One path through a program, a transition at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jmlcheck.base.options import Options
from jmlcheck.engines.explicit import _kernel
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.engines.explicit.search import Hooks, Request, refusal_of, settings_of
from jmlcheck.engines.explicit.traces import event_of, finding_of, raw_snapshot_of
from jmlcheck.engines.findings import Event, Fate, Finding, Limit, RawSnapshot, Refusal


@dataclass(frozen=True)
class Option:
    """A transition that a walk can take next."""

    thread: int
    """The label of the thread's object."""
    fate: Fate
    is_spurious: bool
    events: Sequence[Event]


@dataclass(frozen=True)
class Sight:
    """The state that a walk has come to, with its transitions and violations."""

    snapshot: RawSnapshot
    options: Sequence[Option]
    violations: Sequence[Finding]
    has_ended: bool


class Walk:
    """A path through a program, whose transitions the caller picks and may take back."""

    def __init__(self, loader: Loader, options: Options, hooks: Hooks | None) -> None:
        self._loader = loader
        settings = settings_of(Request(replace(options, reduction=False)), loader, None)
        self._walk = _kernel.Walk(loader.kernel, loader, settings, hooks)
        self.take, self.undo = self._walk.take, self._walk.undo

    def look(self) -> Sight | Refusal | Limit | None:
        """None if the kernel has learnt something, and is at the beginning of the path again."""
        loader, raw = self._loader, self._walk.look()
        if "limit" in raw:
            return Limit(raw["limit"])
        if "sight" not in raw:
            return refusal_of(loader, raw.get("refusal"))
        snapshot, options, violations, has_ended = raw["sight"]
        return Sight(
            raw_snapshot_of(loader, snapshot),
            [
                Option(thread, Fate(fate), is_spurious, [event_of(loader, e) for e in events])
                for thread, fate, is_spurious, events in options
            ],
            [finding_of(loader, each, ()) for each in violations],
            has_ended,
        )
