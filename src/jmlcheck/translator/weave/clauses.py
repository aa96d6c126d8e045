"""Turns the clauses of one declaration or region into Java, as `specs.py` describes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import PlainCase, plain_cases
from jmlcheck.translator.jml.syntax import RESULT, Expression, JmlError
from jmlcheck.translator.jml.vocabulary import REDUNDANT, SAME
from jmlcheck.translator.specs import Clause, Frame, Relation, SavedOld, SpecCase, Watch
from jmlcheck.translator.weave.expressions import ExpressionWriter
from jmlcheck.translator.weave.locations import is_in_heap, location_bodies
from jmlcheck.translator.weave.setting import (
    RESULT_PARAMETER,
    SPEC,
    Host,
    MethodHost,
    Moment,
    Run,
    Setting,
)
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import mark

_LOOKS_BACK = syntax.Ensures | syntax.Signals | syntax.Constraint
_T = TypeVar("_T")


@contextmanager
def reporting(source: JavaSource) -> Iterator[None]:
    """Notes an error and goes on, so that one run finds the errors of all clauses."""
    try:
        yield
    except JmlError as error:
        source.report(error)


def _is_same(node: syntax.Node) -> bool:
    predicate = node.predicate if isinstance(node, syntax.Requires) else None
    return isinstance(predicate, syntax.Name) and predicate.name == SAME


class ClauseWeaver:
    """The weaver of one declaration's or region's clauses. It reports and omits a faulty clause."""

    def __init__(self, run: Run, source: JavaSource, setting: Setting, host: Host) -> None:
        self._run = run
        self._source = source
        self._setting = setting
        self._host = host
        self._woven: dict[syntax.Item, Clause | Frame | None] = {}
        self.olds: dict[syntax.Item, list[SavedOld]] = {}
        """What each clause needs from the entry."""
        self._measure_key = next(run.numbers)
        self._watches: dict[syntax.Item, list[Watch]] = {}

    def cases(self, specification: Sequence[syntax.Item]) -> tuple[SpecCase, ...]:
        with reporting(self._source):
            return tuple(map(self.case, plain_cases(specification)))
        return ()

    def case(self, case: PlainCase) -> SpecCase:
        clauses = [
            e for e in case.clauses if not (_is_same(e) and isinstance(self._host, MethodHost))
        ]
        is_same = len(clauses) < len(case.clauses)
        for extra in [each for each in clauses if isinstance(each, syntax.MeasuredBy)][1:]:
            self._source.report(JmlError("a case can have only one `measured_by`", extra.start))
        for clause in clauses:
            if clause not in self._woven:  # Cases may share it.
                self._woven[clause] = None
                with reporting(self._source):
                    self._woven[clause] = self._weave(clause)
        implied = [c for c in clauses if isinstance(c, syntax.Requires) and REDUNDANT in c.word]
        return SpecCase(
            place=self._source.place(case.offset),
            behavior=case.behavior,
            requires=self._all([c for c in clauses if c not in implied], Clause, syntax.Requires),
            implied=self._all(implied, Clause, syntax.Requires),
            ensures=self._all(clauses, Clause, syntax.Ensures),
            signals=self._all(clauses, Clause, syntax.Signals, syntax.SignalsOnly),
            diverges=self._all(clauses, Clause, syntax.Diverges),
            measures=self._all(clauses, Clause, syntax.MeasuredBy),
            when=self._all(clauses, Clause, syntax.When),
            frames=self._frames(clauses, syntax.Assignable),
            readable=self._frames(clauses, syntax.Accessible),
            olds=tuple(old for clause in clauses for old in self.olds.get(clause, ())),
            watches=tuple(each for clause in clauses for each in self._watches.get(clause, ())),
            is_consequence=case.is_consequence or is_same,
            is_inherited=case.is_inherited,
            is_same=is_same,
        )

    def relations(
        self, specification: Sequence[syntax.Item], *, is_model: bool
    ) -> Iterator[Relation]:
        for item in (each for each in specification if isinstance(each, syntax.Relation)):
            text, place = self.text(item), self._source.place(item.start)
            is_disjoint = item.relation.endswith("disjoint")
            if is_model or item.relation == "implementable":
                self._run.list_once(Diagnostic(f"this is not checked: {text}", place))
            elif is_disjoint and any(_is_same(e) for each in specification for e in each.walk()):
                message = f"a case with `requires {SAME}` overlaps the others"
                self._source.report(JmlError(message, item.start))
            else:
                yield Relation(text, place, is_disjoint, item.relation.startswith("local"))

    def predicate(self, clause: syntax.Item, predicate: Expression) -> Clause:
        return self.written(clause, lambda writer: writer.value(predicate, writer.scope))

    def written(self, clause: syntax.Item, verdict: Callable[[ExpressionWriter], str]) -> Clause:
        writer = self.writer(clause)
        return self.clause(writer, "", mark(clause.start) + verdict(writer))

    def clause(
        self,
        writer: ExpressionWriter,
        statements: str,
        verdict: str | None = None,
        text: str | None = None,
    ) -> Clause:
        """What the writer's clause becomes, once the writer has made its Java."""
        clause = writer.clause
        if writer.ranges_over_heap:
            uses = (f"var {self._run.name('root')} = {name};" for name in self._setting.roots)
            statements = " ".join([*uses, statements])
        name = self._host.add(clause, statements, verdict)
        return Clause(
            self.text(clause) if text is None else text, self._source.place(clause.start), name
        )

    def frame(self, clause: syntax.Item, locations: Sequence[Expression]) -> Frame | None:
        """None if it allows everything."""
        bodies = location_bodies(self.writer(clause), locations)
        if bodies is None:
            return None
        named = (each for each in locations if is_in_heap(each, self._setting.variables))
        texts = tuple(map(self._source.excerpt, named))
        return structs.replace(self._frame_of(clause, bodies), locations=texts)

    def writer(self, clause: syntax.Item) -> ExpressionWriter:
        setting = self._setting
        if isinstance(clause, _LOOKS_BACK):
            watch = None if isinstance(clause, syntax.Constraint) else self._watch
            entry = Moment(0, self.save_at_entry, setting.variables, watch)
            moments = {"Pre": entry, **setting.moments, None: entry, "Old": entry}
            setting = replace(setting, moments=moments)
        return ExpressionWriter(self._run, self._source, clause, setting)

    def save_at_entry(self, clause: syntax.Item, java: str) -> int:
        key = next(self._run.numbers)
        method = self._host.add(clause, f"{SPEC}.keep({key}, {java});")
        old = SavedOld(key, method, self._source.place(clause.start))
        self.olds.setdefault(clause, []).append(old)
        return key

    def text(self, clause: syntax.Item) -> str:
        text = self._source.excerpt(clause).removesuffix(";").rstrip()
        return f"{clause.word} {text}" if isinstance(clause, syntax.Declaration) else text

    def _watch(self, clause: syntax.Item, bodies: Sequence[str], inside: bool) -> int:
        watch = Watch(next(self._run.numbers), self._frame_of(clause, bodies), inside)
        self._watches.setdefault(clause, []).append(watch)
        return watch.key

    def _frame_of(self, clause: syntax.Item, bodies: Sequence[str]) -> Frame:
        methods = tuple(self._host.add(clause, body) for body in bodies)
        return Frame(self.text(clause), self._source.place(clause.start), methods)

    def _all(
        self, clauses: Sequence[syntax.Item], result: type[_T], *kinds: type[syntax.Item]
    ) -> tuple[_T, ...]:
        woven = (self._woven[clause] for clause in clauses if isinstance(clause, kinds))
        return tuple(each for each in woven if isinstance(each, result))

    def _frames(self, clauses: Sequence[syntax.Item], kind: type[syntax.Item]) -> tuple[Frame, ...]:
        if any(self._woven[clause] is None for clause in clauses if isinstance(clause, kind)):
            return ()
        return self._all(clauses, Frame, kind)

    def _weave(self, clause: syntax.Item) -> Clause | Frame | None:
        match clause:
            case syntax.Locations(locations=locations):
                return self.frame(clause, locations)
            case syntax.CaseVariables(variables=(variable,)):
                writer = self.writer(clause)
                name = self._run.name(variable.name)
                return self.clause(writer, writer.declaration(variable, name, writer.scope))
            case syntax.SignalsOnly(types=types):
                # JML defines this clause over Exception, so it says nothing of an Error.
                tests = [f"!{self._is_thrown('java.lang.Exception')}", *map(self._is_thrown, types)]
                return self.written(clause, lambda _: " || ".join(tests))
            case syntax.MeasuredBy():
                return self._measure(clause)
            case syntax.Signals():
                return self.written(clause, lambda writer: self._signals(clause, writer))
        assert isinstance(clause, syntax.Predicate)
        has_result = isinstance(clause, syntax.Ensures) and self._host.result_type
        result = {RESULT: RESULT_PARAMETER} if has_result else {}
        return self.written(
            clause, lambda writer: writer.value(clause.predicate, writer.scope.binding(result))
        )

    def _measure(self, clause: syntax.MeasuredBy) -> Clause:
        """All cases share one key. What is saved is odd, so zero means no enclosing call."""
        writer, key = self.writer(clause), self._measure_key
        now = writer.value(clause.predicate, writer.scope)
        saver = self._host.add(clause, f"{SPEC}.keep({key}, 2L * {now} + 1);")
        self.olds[clause] = [SavedOld(key, saver, self._source.place(clause.start))]
        saved = f"{SPEC}.saved({key}, {SPEC}.skip(), 0L)"
        outer = writer.show("the enclosing call's measure", f"({saved} - 1) / 2")
        return self.clause(writer, "", f"{saved} == 0 || 0 <= {now} & {now} < {outer}")

    def _signals(self, clause: syntax.Signals, writer: ExpressionWriter) -> str:
        variable = self._run.name(clause.name or "exception")
        scope = writer.scope.binding(dict.fromkeys(["\\exception", clause.name or ""], variable))
        holds = writer.value(clause.predicate, scope) if clause.predicate else "true"
        # Through Object, since javac may reject a pattern that always matches.
        caught = f"(java.lang.Object) {self._host.thrown} instanceof {clause.type} {variable}"
        return f"{self._is_thrown(clause.type)} && {caught} ? ({holds} ? true : false) : true"

    def _is_thrown(self, exception: str) -> str:
        return f"({self._host.thrown} instanceof {exception})"
