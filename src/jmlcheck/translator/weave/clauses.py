"""Turns clauses into synthetic methods, as `specs.py` describes them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import PlainCase
from jmlcheck.translator.jml.syntax import RESULT, Expression, JmlError
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Clause, Frame, SavedOld, SpecCase, Specs
from jmlcheck.translator.weave.expressions import SPEC, ExpressionWriter, Scope
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, Origin

_RESULT_PARAMETER = f"{SYNTHETIC_PREFIX}result"
_THROWN_PARAMETER = f"{SYNTHETIC_PREFIX}thrown"


@dataclass
class Run:
    """What the files of one program share."""

    nullable_by_default: bool
    silent: frozenset[Origin] = frozenset()
    """The clauses whose operands are not recorded for reports."""
    specs: Specs = field(default_factory=Specs)
    numbers: Iterator[int] = field(default_factory=itertools.count)
    """For method names and keys."""


@dataclass(frozen=True)
class Signature:
    """What a clause can see."""

    static: bool
    type_bounds: Mapping[str, str]
    type_parameters: str = ""
    parameters: tuple[str, ...] = ()
    """Each as `type name`."""
    result_type: str | None = None
    """None unless the method returns a value."""


class ClauseWeaver:
    """Weaves the clauses of one declaration. Their methods go to `offset`, in its class."""

    def __init__(self, run: Run, source: JavaSource, signature: Signature, offset: int) -> None:
        self._run = run
        self._source = source
        self._signature = signature
        self._offset = offset
        self._predicates: dict[syntax.Item, Clause] = {}
        self._frames: dict[syntax.Item, Frame] = {}
        self._olds: dict[syntax.Item, list[SavedOld]] = {}
        self.insertions: list[Insertion] = []

    def invariant(self, clause: syntax.Invariant) -> Clause:
        self._weave(clause)
        return self._predicates[clause]

    def case(self, case: PlainCase) -> SpecCase:
        for clause in case.clauses:
            if clause not in self._olds:
                self._weave(clause)
        frames = [clause for clause in case.clauses if isinstance(clause, syntax.Assignable)]
        return SpecCase(
            place=self._source.place(case.offset),
            behavior=case.behavior,
            requires=self._woven(case.clauses, syntax.Requires),
            ensures=self._woven(case.clauses, syntax.Ensures),
            signals=self._woven(case.clauses, syntax.Signals, syntax.SignalsOnly),
            frames=()
            if _allow_everything(frames)
            else tuple(self._frames[part] for part in frames),
            olds=tuple(old for clause in case.clauses for old in self._olds[clause]),
        )

    def _woven(
        self, clauses: Sequence[syntax.Item], *kinds: type[syntax.Item]
    ) -> tuple[Clause, ...]:
        return tuple(self._predicates[clause] for clause in clauses if isinstance(clause, kinds))

    def _weave(self, clause: syntax.Item) -> None:
        self._olds[clause] = []
        source = self._source
        writer = ExpressionWriter(
            clause,
            self._signature.type_bounds,
            source.excerpt,
            self._run.specs.shown,
            lambda java: self._save_at_entry(clause, java),
        )
        text, place = source.excerpt(clause).removesuffix(";").rstrip(), source.place(clause.start)
        try:
            self._inspect(clause)
            if isinstance(clause, syntax.Assignable):
                bodies = filter(None, (_location(part, writer) for part in clause.locations))
                methods = tuple(self._method(clause, "void", body) for body in bodies)
                self._frames[clause] = Frame(text, place, methods)
            else:
                self._predicates[clause] = Clause(text, place, self._predicate(clause, writer))
        except JmlError as error:
            raise JmlError(error.message, clause.start) from None

    def _inspect(self, clause: syntax.Item) -> None:
        """Lists informal text, and refuses what has no meaning in this kind of clause."""
        at_exit = isinstance(clause, syntax.Ensures | syntax.Signals)
        for node in dict.fromkeys(clause.walk()):
            problem = None
            if isinstance(node, syntax.Informal):
                informal = self._source.excerpt(node), self._source.place(clause.start)
                self._run.specs.informal.append(informal)
            elif isinstance(node, syntax.Old | syntax.Fresh) and not at_exit:
                word = "\\old" if isinstance(node, syntax.Old) else "\\fresh"
                problem = f"`{word}` can be used only in `ensures` and `signals`"
            elif isinstance(node, syntax.Old):
                if any(isinstance(part, syntax.Fresh) for part in node.walk()):
                    problem = "`\\fresh` cannot be used inside `\\old`"
            elif isinstance(node, syntax.Name) and node.name == RESULT:
                if not isinstance(clause, syntax.Ensures):
                    problem = "`\\result` can be used only in `ensures`"
                elif self._signature.result_type is None:
                    problem = "`\\result` cannot be used in a constructor or a void method"
            if problem:
                raise JmlError(problem, node.start)

    def _predicate(self, clause: syntax.Item, writer: ExpressionWriter) -> str:
        extra, prelude = None, ""
        scope = Scope(silent=self._origin(clause) in self._run.silent)
        if isinstance(clause, syntax.Signals | syntax.SignalsOnly):
            extra = f"java.lang.Throwable {_THROWN_PARAMETER}"
        elif isinstance(clause, syntax.Ensures) and self._signature.result_type:
            extra = f"{self._signature.result_type} {_RESULT_PARAMETER}"
            scope = replace(scope, renamed={RESULT: _RESULT_PARAMETER})
        match clause:
            case syntax.SignalsOnly(types=types):
                # JML defines this clause over Exception, so it says nothing of an Error.
                tests = [f"!{_is_thrown('java.lang.Exception')}", *map(_is_thrown, types)]
                java = " || ".join(tests)
            case syntax.Signals(type=exception, name=name, predicate=predicate):
                variable = writer.local(name or "exception")
                prelude = (
                    f"if (!{_is_thrown(exception)}) return true; "
                    f"{exception} {variable} = ({exception}) {_THROWN_PARAMETER}; "
                )
                scope = replace(scope, renamed={name: variable} if name else {})
                java = writer.value(predicate, scope) if predicate else "true"
            case syntax.Requires() | syntax.Ensures() | syntax.Invariant():
                java = writer.value(clause.predicate, scope)
            case _:
                raise JmlError(f"JML `{clause.word}` is not supported", clause.start)
        return self._method(clause, "boolean", f"{prelude}return {java};", extra)

    def _save_at_entry(self, clause: syntax.Item, java: str) -> int:
        key = next(self._run.numbers)
        method = self._method(clause, "void", f"{SPEC}.keep({key}, {java});")
        self._olds[clause].append(SavedOld(key, method, self._source.place(clause.start)))
        return key

    def _method(self, clause: syntax.Item, result: str, body: str, extra: str | None = None) -> str:
        signature = self._signature
        name = f"{SYNTHETIC_PREFIX}{clause.word}${next(self._run.numbers)}"
        parameters = ", ".join([*signature.parameters, extra] if extra else signature.parameters)
        java = (
            f"private {'static ' if signature.static else ''}{signature.type_parameters} {result} "
            f"{name}({parameters}) throws java.lang.Throwable {{ {body} }} "
        )
        self.insertions.append(Insertion(self._offset, java, self._origin(clause)))
        return name

    def _origin(self, clause: syntax.Item) -> Origin:
        return Origin(clause.word, self._source.place(clause.start))


def _is_thrown(exception: str) -> str:
    return f"({_THROWN_PARAMETER} instanceof {exception})"


def _allow_everything(frames: Sequence[syntax.Assignable]) -> bool:
    return any(
        isinstance(location, syntax.LocationKeyword) and location.word == "\\everything"
        for frame in frames
        for location in frame.locations
    )


def _location(node: Expression, writer: ExpressionWriter) -> str | None:
    """The body of the method that names a location. javac only types what follows `if (false)`."""

    def java(part: Expression) -> str:
        return writer.plain(part, Scope(silent=True))

    def in_array(array: Expression, call: str) -> str:
        return f"if (false) {{ var {writer.local('element')} = {java(array)}[0]; }} {SPEC}.{call};"

    match node:
        case syntax.LocationKeyword():
            return None
        case syntax.Name(name) | syntax.Field(name=name) if name not in ("this", "super"):
            return f"{SPEC}.field({java(node)});"
        case syntax.Element(array, index):
            return in_array(array, f"range({java(array)}, {java(index)}, {java(index)})")
        case syntax.ElementRange(array, None):
            return in_array(array, f"elements({java(array)})")
        case syntax.ElementRange(array, Expression() as low, high):
            last = java(high) if high else f"{java(array)}.length - 1"
            return in_array(array, f"range({java(array)}, {java(low)}, {last})")
        case syntax.AllFields(syntax.Name("super")):
            raise JmlError(
                "`super.*` is not supported; list the fields, or use `this.*`", node.start
            )
        case syntax.AllFields(target):
            return f"{SPEC}.fields({writer.reference(target, Scope(silent=True))});"
    message = (
        "a location is a field, `a[i]`, `a[i .. j]`, `a[*]`, `o.*`, `\\nothing` or `\\everything`"
    )
    raise JmlError(message, node.start)
