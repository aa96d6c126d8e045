"""Reads what a JSON result keeps for `replay`. docs/reference/counterexamples.md has the format."""

import json
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.saved_options import SavedOptions
from jmlcheck.base.variants import BASIC, Variant
from jmlcheck.engines.explicit.history_monitor import LAST_LOOK
from jmlcheck.report.json import REPLAY_VERSION, SCHEMA
from jmlcheck.result import ScheduledEvent

_MOST_BYTES = 256 << 20
_T = TypeVar("_T")
_Count = Annotated[int, msgspec.Meta(ge=0, lt=1 << 16)]


class SavedRun(msgspec.Struct):
    """The paths, options and digests of the sources of the check that was saved."""

    paths: tuple[str, ...]
    options: SavedOptions
    used_processors: bool
    sources: dict[str, str]


class SavedRecording(msgspec.Struct):
    """The schedule that leads to a saved violation."""

    stage: str
    parameters: tuple[_Count, ...]
    schedule: tuple[tuple[_Count, str, str], ...]
    atomic: tuple[str, ...] = ()
    variant: Variant = BASIC

    def cues(self) -> list[ScheduledEvent]:
        # Up to version 2, the last client's look at the final state was among them.
        return [ScheduledEvent(*each) for each in self.schedule if each[1:] != ("call", LAST_LOOK)]


class SavedViolation(msgspec.Struct):
    """A violation in a saved result, with what is needed to know it again."""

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
    """The part of a JSON result that `replay` reads."""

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
