"""How many threads and calls the scenarios of a generated harness have."""

from typing import TypeVar

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.annotated import is_confined
from jmlcheck.translator.targets.generated.protocol import MOST_CALLS, MOST_THREADS, Parameters

_THREADS = _CALLS = _LONGEST_PREFIX = 2
_CALLS_WHEN_GROWN = 3
_MANY_CALLS = 100
_T = TypeVar("_T")


class Sizes:
    """The sizes that the user's settings ask for. Raises InputError."""

    def __init__(self, linker: Linker, cls: ClassFile, own: ClassOptions, options: Options) -> None:
        threads, calls = _first(own.threads, options.threads), _first(own.calls, options.calls)
        prefix = _first(own.prefix, options.prefix)
        self.may_grow = (threads, calls, prefix) == (None, None, None)
        self.is_linearizable = bool(_first(own.linearizable, options.linearizable))
        is_shared = self.is_linearizable or not is_confined(cls, linker.contracts.specs)
        self.threads = (_THREADS if is_shared else 1) if threads is None else threads
        self.calls = _CALLS if calls is None else calls
        if not (
            1 <= self.threads <= MOST_THREADS
            and 1 <= self.calls <= MOST_CALLS
            and 0 <= (prefix or 0) <= MOST_CALLS
        ):
            raise InputError.saying(
                f"a harness has 1 to {MOST_THREADS} threads of 1 to {MOST_CALLS} calls, after 0 "
                f"to {MOST_CALLS} calls"
            )
        self.stages = _stages(self.threads, self.calls, prefix)
        """Smallest first."""
        self._usual, self._has_prefix = self.stages, prefix is not None
        self.put_off: Parameters | None = None
        """A usual stage that is searched only as far as that is cheap."""

    def fit_to(self, calls_on_offer: int) -> None:
        """With many calls to choose from, the last stage has one call fewer in its prefix."""
        *earlier, last = self._usual
        if calls_on_offer > _MANY_CALLS and last.prefix and last.calls > 1 and not self._has_prefix:
            shorter = last._replace(prefix=last.prefix - 1)
            # One thread makes the same calls, wherever the prefix ends.
            is_covered = any(covers(each, shorter) for each in earlier) or shorter[:2] == (
                1,
                _CALLS,
            )
            self.stages, self.put_off = earlier if is_covered else [*earlier, shorter], last

    def most_calls(self, *, is_extended: bool) -> int:
        """Of one thread, as far as it can use its earlier results."""
        most = max(max(size.calls, size.prefix) for size in self._usual)
        return max(most, _CALLS_WHEN_GROWN) if is_extended and self.may_grow else most

    def allows(self, size: Parameters) -> bool:
        if self.may_grow:
            return self.threads > 1 or size.threads == 1
        return any(covers(each, size) for each in self._usual)


def covers(larger: Parameters, smaller: Parameters) -> bool:
    return all(one >= other for one, other in zip(larger, smaller, strict=True))


def words(size: Parameters) -> str:
    def counted(count: int, noun: str) -> str:
        return f"{count} {noun}{'' if count == 1 else 's'}"

    after = f", after up to {counted(size.prefix, 'call')}" if size.prefix else ""
    return f"{counted(size.threads, 'thread')} of up to {counted(size.calls, 'call')}{after}"


def _first(*settings: _T | None) -> _T | None:
    return next((each for each in settings if each is not None), None)


def _stages(threads: int, calls: int, prefix: int | None) -> list[Parameters]:
    """By default a longer prefix has fewer calls after it, since each multiplies the states."""
    long_prefix = _LONGEST_PREFIX if prefix is None else prefix
    short_prefix = 1 if prefix is None and threads > 1 else long_prefix
    wanted = [
        Parameters(1, min(calls, _CALLS), 0),
        Parameters(min(threads, _THREADS), 1, 0),
        Parameters(min(threads, _THREADS), min(calls, _CALLS), 0),
        Parameters(threads, 1, long_prefix),
        Parameters(threads, calls, short_prefix),
    ]
    return [
        size
        for index, size in enumerate(wanted)
        if not any(covers(each, size) for each in wanted[:index])
    ]
