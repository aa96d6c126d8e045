"""Picks a few arguments for the paths that a method's pools do not reach."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from jmlcheck.base.options import Scalar
from jmlcheck.engines.symbolic import floats, terms
from jmlcheck.engines.symbolic.encodings import NoEncodingError
from jmlcheck.engines.symbolic.pool_paths import Demand, Value
from jmlcheck.engines.symbolic.solver import Solver, UndecidedError
from jmlcheck.engines.symbolic.terms import Number, Values
from jmlcheck.engines.symbolic.texts import LONGEST_STRING
from jmlcheck.result.examples import Plain
from jmlcheck.result.names import real_of

MOST_VALUES = 6
"""For all parameters of a method together."""
_WIDTHS = {"F": 32, "D": 64}
_LEGIBLE = (ord("a"), ord("!"), 0)


class _Input:
    """The inputs that take a path, narrowed wish by wish."""

    def __init__(self, solver: Solver, path: Demand) -> None:
        self._solver, self._conditions = solver, [*path.conditions]
        self.value = Values(path.model)

    def grants(self, wish: Number) -> bool:
        if isinstance(wish, int):
            return bool(wish)
        model = self.value.model if self.value(wish) else None
        if model is None:
            with suppress(UndecidedError, NoEncodingError):
                model = self._solver.solve([*self._conditions, wish], self.value.model)
        if model is not None:
            self._conditions.append(wish)
            self.value = Values(model)
        return model is not None

    def settle(self, number: Number, floors: Sequence[int]) -> int:
        """The least from the first floor that has any, so that no whim of the solver decides."""
        floor = next((each for each in floors if self.grants(terms.at_most(each, number))), None)
        rising, low = (terms.sub(0, number), 0) if floor is None else (number, floor)
        # Most paths ask for one value, which a single question shows.
        if not self.grants(terms.less(rising, self.value(rising))):
            low = self.value(rising)
        middle = low
        while low < self.value(rising):
            if not self.grants(terms.at_most(rising, middle)):
                low = middle + 1
            middle = (low + self.value(rising)) // 2
        self.grants(terms.equal(number, self.value(number)))
        return self.value(number)


class Picker:
    """Chooses the simplest arguments that take one path."""

    def __init__(
        self, solver: Solver, letters: Sequence[str | None], pools: Iterable[Sequence[Scalar]]
    ) -> None:
        """By parameter: a primitive's letter, `L` for a string, or None for any other type."""
        self._solver, self._letters = solver, letters
        self._pools = [[*each] for each in pools]
        self.added: list[list[Scalar]] = [[] for _ in letters]
        self.is_capped = False

    def serve(self, paths: Sequence[Demand], *, only_new_branches: bool = False) -> None:
        """Paths that take the same turns count as one."""
        reached: set[frozenset[object]] = set()
        for path in paths:
            if path.turns not in reached and self._is_reached(path):
                reached.add(path.turns)
        left = [each for each in paths if each.turns not in reached]
        while left:
            # The cap goes to what fails, and then to the branches that nothing takes yet.
            taken = frozenset[object]().union(*reached)
            best = max(left, key=lambda e: (e.fails, bool(e.turns - taken), not e.is_cut))
            if (best.is_cut or only_new_branches) and best.turns <= taken:
                return
            alike = [each for each in left if each.turns == best.turns]
            left = [each for each in left if each.turns != best.turns]
            if any(map(self._is_reached, alike)) or self._add(best):
                reached.add(best.turns)
            elif sum(map(len, self.added)) == MOST_VALUES:
                return

    def _wishes(self, path: Demand) -> dict[int, Number]:
        """By parameter, that its argument is in its pool."""
        return {
            at: terms.any_of(_equal(letter, value, each) for each in self._pools[at])
            for at, (letter, value) in enumerate(zip(self._letters, path.values, strict=True))
            if letter and value
        }

    def _is_reached(self, path: Demand) -> bool:
        return _Input(self._solver, path).grants(terms.all_of(self._wishes(path).values()))

    def _add(self, path: Demand) -> bool:
        """All the values that it needs, or none."""
        given = _Input(self._solver, path)
        needed = [at for at, wish in self._wishes(path).items() if not given.grants(wish)]
        if sum(map(len, self.added)) + len(needed) > MOST_VALUES:
            self.is_capped = True
            return False
        for at in needed:
            value = _settled(given, self._letters[at] or "", path.values[at] or ())
            if repr(value) not in map(repr, self._pools[at]):
                self._pools[at].append(value)
                self.added[at].append(value)
        return True


def _equal(letter: str, value: Value, scalar: Scalar) -> Number:
    numbers: list[int]
    if letter == "L":
        text = str(scalar)
        if len(text) > LONGEST_STRING or any(ord(each) > 0xFF for each in text):
            return 0
        numbers = [len(text), *map(ord, text)]
    elif letter in _WIDTHS:
        numbers = [floats.bits_of(_WIDTHS[letter], float(scalar))]
    else:
        numbers = [ord(scalar) if isinstance(scalar, str) else int(scalar)]
    return terms.all_of(map(terms.equal, value, numbers))


def _settled(given: _Input, letter: str, value: Value) -> Scalar:
    first, *units = value
    if letter == "L":
        length = given.settle(first, [0])
        return "".join(chr(given.settle(each, _LEGIBLE)) for each in units[:length])
    if letter == "C":
        return chr(given.settle(first, _LEGIBLE))
    if letter in _WIDTHS:
        return real_of(Plain(letter, given.settle(first, [0, terms.bounds(first)[0]])))
    number = given.settle(first, [0])
    return bool(number) if letter == "Z" else number
