"""Reads what a JSON result keeps for `replay`. docs/reference/counterexamples.md has the format."""

import json
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import SYMBOLIC_RANGES, ClassOptions
from jmlcheck.engines.explicit.history_monitor import LAST_LOOK
from jmlcheck.report.json import REPLAY_VERSION, SCHEMA
from jmlcheck.result import ScheduledEvent

_MOST_BYTES = 256 << 20
_T = TypeVar("_T")
_Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 16)]


class SavedOptions(msgspec.Struct, forbid_unknown_fields=True):
    """None of them names a program to run, since a result may come from anyone."""

    arguments: tuple[str, ...]
    classes: tuple[str, ...]
    main: str | None
    tests: bool
    discover: bool
    is_partial: bool
    skip: tuple[str, ...]
    threads: int | None
    calls: int | None
    prefix: int | None
    linearizable: bool
    class_options: dict[str, ClassOptions]
    classpath: tuple[str, ...]
    encoding: str
    fixed_environment: bool
    allow_races: bool
    strict_entry: bool
    spurious_wakeups: bool
    nullable_by_default: bool
    # Version 1 has none of these.
    ltl: tuple[str, ...] = ()
    ctl: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    regex: tuple[str, ...] = ()
    fair: bool = False
    symbolic: bool = False
    checked_methods: tuple[str, ...] = ()
    bound: Annotated[int, msgspec.Meta(ge=1, le=SYMBOLIC_RANGES["bound"][-1])] | None = None
    unroll: Annotated[int, msgspec.Meta(ge=1, le=SYMBOLIC_RANGES["unroll"][-1])] | None = None
    modular: bool = False
    solved_pools: bool = False
    eager_timeouts: bool = True
    """A result without it is from a version in which all time-outs were eager."""
    benign_races: tuple[str, ...] = ()


class SavedRun(msgspec.Struct):
    paths: tuple[str, ...]
    options: SavedOptions
    used_processors: bool
    sources: dict[str, str]


class SavedRecording(msgspec.Struct):
    stage: str
    parameters: tuple[_Count, ...]
    schedule: tuple[tuple[_Count, str, str], ...]
    atomic: tuple[str, ...] = ()

    def cues(self) -> list[ScheduledEvent]:
        # Up to version 2, the last client's look at the final state was among them.
        return [ScheduledEvent(*each) for each in self.schedule if each[1:] != ("call", LAST_LOOK)]


class SavedViolation(msgspec.Struct):
    kind: str
    message: str
    clause: str | None
    file: str | None
    line: int | None
    target: str
    replay: SavedRecording
    preemptions: Annotated[int, msgspec.Meta(ge=0)] | None = None
    fails_serially: bool | None = None


class SavedResult(msgspec.Struct):
    verdict: Literal["violated", "baselined"]
    violations: tuple[SavedViolation, ...]
    known: tuple[SavedViolation, ...]
    replay: SavedRun


class _Versioned(msgspec.Struct):
    version: int


class _Envelope(msgspec.Struct):
    schema: int
    verdict: str
    replay: _Versioned | None = None


def read_saved(path: str) -> SavedResult:
    """Raises InputError."""
    try:
        if not Path(path).is_file() or Path(path).stat().st_size > _MOST_BYTES:
            raise InputError.saying(
                f"{path}: not a regular file of at most {_MOST_BYTES >> 20} MiB"
            )
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError.saying(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        problem = f"{path} is not JSON ({error}); save a result with --format json"
        raise InputError.saying(problem) from None
    envelope = _converted(path, document, _Envelope)
    if envelope.schema > SCHEMA or (envelope.replay and envelope.replay.version > REPLAY_VERSION):
        raise InputError.saying(f"{path} was saved by a newer jmlcheck; upgrade to replay it")
    if envelope.verdict not in ("violated", "baselined"):
        raise InputError.saying(f"{path} has nothing to replay: its verdict is {envelope.verdict}")
    if not envelope.replay or envelope.replay.version < 1:
        raise InputError.saying(f"{path} holds no saved schedule; run `jmlcheck check` again")
    saved = _converted(path, document, SavedResult)
    if not (saved.violations or saved.known):
        raise InputError.saying(f"{path} is damaged: it lists no violation")
    return saved


def _converted(path: str, document: object, type_: type[_T]) -> _T:
    try:
        return msgspec.convert(document, type_)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise InputError.saying(f"{path} is damaged, or no result of jmlcheck: {error}") from None
