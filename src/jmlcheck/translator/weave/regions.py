"""Weaves the parts of a body that have their own entry: `refining`, labels and loop frames."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.specs import Region, SpecCase
from jmlcheck.translator.weave.clauses import ClauseWeaver
from jmlcheck.translator.weave.context import Context, Pending
from jmlcheck.translator.weave.setting import SPEC, FragmentHost, Run, Setting
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion

Pieces = Sequence[Insertion | str]
Put = Callable[[int, Callable[[], Pieces]], None]
"""Reserves the next place at an offset for pieces that are made when the body is done."""


class RegionWeaver:
    """The weaver of one region. `inside` is the context between `open` and `close`."""

    def __init__(
        self,
        run: Run,
        source: JavaSource,
        base: Setting,
        put: Put,
        context: Context,
        labels: tuple[str, ...] = (),
    ) -> None:
        self._run = run
        self._put = put
        self._number = next(run.numbers)
        self._thrown = run.name("thrown")
        self._host = FragmentHost(run, source, self._thrown)
        self.clauses = ClauseWeaver(run, source, context.setting(base), self._host)
        self._later = ClauseWeaver(run, source, context.setting(base), self._host)
        self.inside = context.inside(Pending(labels, self._later.save_at_entry, context.variables))
        self._region = Region("")

    def open(
        self, at: int, name: str, cases: Sequence[SpecCase] = (), *, is_redone: bool = False
    ) -> None:
        self._region = Region(name, tuple(cases), is_redone=is_redone)
        start = f"{SPEC}.enter({self._number}); java.lang.Throwable {self._thrown} = null; try {{ "
        self._put(at, lambda: [*self._host.first, start])

    def close(self, at: int, *, only_falls_through: bool = False) -> None:
        """In `finally`, javac would let no clause read a variable that the region assigns first."""
        olds = tuple(old for each in self._later.olds.values() for old in each)
        self._run.specs.regions[self._number] = replace(self._region, olds=olds)
        caught, leave = self._run.name("caught"), f"{SPEC}.leave({self._thrown}, {self._number}); "
        catch = f"}} catch (final java.lang.Throwable {caught}) {{ {self._thrown} = {caught}; "
        on_return, on_throw = self._host.on_return, self._host.on_throw
        pieces: Pieces = [
            f"{catch}throw {caught}; }} finally {{ ",
            *on_return,
            *on_throw,
            f"{leave}}} ",
        ]
        if only_falls_through:
            pieces = [catch, *on_throw, f"{leave}throw {caught}; }} ", *on_return, leave]
        self._put(at, lambda: pieces)


def names_in(items: Sequence[syntax.Item]) -> frozenset[str]:
    return frozenset[str]().union(*map(syntax.free_names, items))
