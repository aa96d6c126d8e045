"""Regular expressions that cost nothing at start-up."""

import re
from collections.abc import Callable
from functools import cached_property


class LazyPattern:
    """A pattern that is compiled when it is first matched, since many runs never match it."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._pattern, self._flags = pattern, flags

    @cached_property
    def fullmatch(self) -> Callable[[str], re.Match[str] | None]:
        return re.compile(self._pattern, self._flags).fullmatch
