"""The checks that stand in the middle of a method: statements, and the ends of regions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from jmlcheck.bir.code import Body, Contract, Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.descriptors import THROWABLE
from jmlcheck.translator.classes.fragments import SPEC, Fragment, Local, fragments_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.cases import CaseChecks
from jmlcheck.translator.specs import Effect, Region, Specs, Statement, fragment_name


class End(Struct, frozen=True):
    """The entry or the exit of a region."""

    fragments: Sequence[Fragment]
    locals: Sequence[Local]
    """What it is given: all that its fragments read."""

    @staticmethod
    def of(fragments: Sequence[Fragment]) -> "End":
        return End(fragments, sorted({local for each in fragments for local in each.reads}))

    def locals_at(self, copies: Iterable[Fragment]) -> list[Local | None]:
        """javac copies `finally` blocks and initialisers, and each copy has slots of its own."""
        originals = {each.number: each for each in self.fragments}
        moved = {
            original: local
            for copy in copies
            if copy.number in originals
            for original, local in zip(originals[copy.number].reads, copy.reads, strict=True)
        }
        return [moved.get(local) for local in self.locals]


class RegionChecks(Struct, frozen=True):
    """The contract of a region, with the fragments that run at its entry and at its exit."""

    contract: Contract
    entry: End
    exit: End


class Bodies:
    """The maker of the checks for the JML statements and regions in method bodies."""

    def __init__(
        self,
        specs: Specs,
        classes: Classes,
        layout: Layout,
        lower: Callable[[Fragment, Function, Sequence[Local]], Body],
        has_probes: bool,
    ) -> None:
        """`lower` makes a fragment a function of these locals."""
        self._specs = specs
        self._layout = layout
        self._lower = lower
        self._has_probes = has_probes
        self._first: dict[str, Fragment] = {}
        if specs.statements or specs.regions:
            woven = (cls for cls in classes.of_user if SPEC.encode() in cls.data)
            methods = (method for cls in woven for method in cls.methods.values())
            for fragment in (each for method in methods for each in fragments_of(method)):
                self._first.setdefault(fragment_name(fragment.number), fragment)
        self._statements: dict[int, Contract] = {}
        self._regions: dict[int, RegionChecks] = {}

    def functions(self) -> Iterator[Function]:
        """One for each fragment, whose body shows any error in it."""
        return (self._function(each, each.reads) for each in self._first.values())

    def statement(self, number: int) -> Contract:
        if number not in self._statements:
            statement, fragment = self._specs.statements[number], self._first[fragment_name(number)]
            name, writes = (
                f"the statement at {statement.clause.place}",
                statement.effect is Effect.SET,
            )
            check = Function(name, partial(self._check_statement, statement, fragment))
            self._statements[number] = Contract(
                name, None, check, writes=writes, looks_back=statement.looks_back
            )
        return self._statements[number]

    def region(self, number: int) -> RegionChecks:
        if number not in self._regions:
            self._regions[number] = self._region_checks(self._specs.regions[number])
        return self._regions[number]

    def _function(self, fragment: Fragment, locals_: Sequence[Local]) -> Function:
        made: Function = Function(
            fragment_name(fragment.number), lambda: self._lower(fragment, made, locals_)
        )
        return made

    def _block(self, parameters: Iterable[Kind], end: End) -> Block:
        functions = {
            fragment_name(each.number): self._function(each, end.locals) for each in end.fragments
        }
        return Block([(kind, "") for kind in parameters], functions.__getitem__)

    def _check_statement(self, statement: Statement, fragment: Fragment) -> Body:
        out = self._block((kind for _, kind in fragment.reads), End.of([fragment]))
        clause = statement.clause
        if statement.effect is Effect.DEMAND:
            out.demand(clause, statement.kind, statement.message, out.arguments)
            return out.body(out.constant(Kind.INT, 1))
        function = out.clause_function(clause.method)
        kind = fragment.assigns[0][1] if fragment.assigns else Kind.INT
        out.place, begin = clause.place, len(out.code)
        result = out.compute(kind, Op.CALL, *out.arguments, operand=function)
        out.undefined_if_thrown(begin, clause, function)
        return out.body(result)

    def _region_checks(self, region: Region) -> RegionChecks:
        cases = CaseChecks(
            self._layout,
            region.name,
            [(case, [THROWABLE]) for case in region.cases],
            self._has_probes,
            {},
        )
        last = {clause.method for case in region.cases for clause in (*case.ensures, *case.signals)}
        first = [old.method for old in region.olds]
        for case in region.cases:
            first += (each.method for each in (*case.requires, *case.implied))
            first += (old.method for old in case.olds)
            first += (each.method for each in (*case.diverges, *case.when, *case.measures))
            frames = *case.frames, *case.readable, *(watch.frame for watch in case.watches)
            first += (method for frame in frames for method in frame.methods)
        entry, exit_ = (
            End.of([self._first[name] for name in sorted(names)]) for names in (first, last)
        )
        kinds = [kind for _, kind in entry.locals]

        def enter() -> Body:
            out = self._block(kinds, entry)
            out.save(region.olds, out.arguments)
            cases.begin(out, cases.choose(out))
            return out.body()

        def resume() -> Body:
            out = self._block(kinds, entry)
            cases.save_when(out)
            return out.body()

        def leave() -> Body:
            out = self._block([*kinds, *(kind for _, kind in exit_.locals), Kind.REF], exit_)
            *now, thrown = out.arguments[len(kinds) :]
            cases.read_probes(out)
            with out.unless(Op.IF_NONZERO, thrown):
                cases.check_return(out, now)
            with out.unless(Op.IF_ZERO, thrown):
                cases.check_throw(out, now, thrown)
            return out.body()

        name = region.name
        contract = Contract(
            name,
            Function(f"{name} entry", enter),
            Function(f"{name} exit", leave),
            resumed=Function(f"{name} resumed", resume) if cases.has_when else None,
            is_fixed=not region.is_redone,
            looks_back=True,
        )
        return RegionChecks(contract, entry, exit_)
