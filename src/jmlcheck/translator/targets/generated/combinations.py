"""Chooses among combinations of arguments, when there are too many to try them all."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

Row = tuple[int, ...]
"""For each parameter, the index of a value in its pool."""
_FIRST_FEW = 4


def _pairwise_rows(sizes: Sequence[int]) -> list[Row]:
    """Any two values of two parameters are together in some row."""
    places = range(len(sizes))
    missing = {
        ((one, value), (other, partner)): None
        for one, other in combinations(places, 2)
        for value in range(sizes[one])
        for partner in range(sizes[other])
    }
    rows: list[Row] = [] if len(sizes) > 1 else [(value,) for value in range(sizes[0])]
    while missing:
        row = dict(next(iter(missing)))
        for place in (each for each in places if each not in row):
            gains = [
                sum(tuple(sorted([(place, value), each])) in missing for each in row.items())
                for value in range(sizes[place])
            ]
            row[place] = gains.index(max(gains))
        for pair in combinations(sorted(row.items()), 2):
            missing.pop(pair, None)
        rows.append(tuple(row[place] for place in places))
    return rows


def few_rows(sizes: Sequence[int]) -> list[Row]:
    """Every pair of the first few values of two parameters, and each other value at least once."""
    rows = _pairwise_rows([min(each, _FIRST_FEW) for each in sizes])
    for place, size in enumerate(sizes):
        for value in range(_FIRST_FEW, size):
            # The other parameters go round their first values.
            row = [value % min(each, _FIRST_FEW) for each in sizes]
            rows.append((*row[:place], value, *row[place + 1 :]))
    return list(dict.fromkeys(rows))


def sampled_rows(sizes: Sequence[int], count: int) -> list[Row]:
    """The few rows, the pairwise ones, and then random ones, which are the same in every run."""
    random, rows = Random(0), [*few_rows(sizes), *_pairwise_rows(sizes)]
    rows += (tuple(int(random.random() * e) for e in sizes) for _ in range(count - len(rows)))
    return list(dict.fromkeys(rows))
