"""Weaves the JML that stands between the members of one class."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import Member, misplaced
from jmlcheck.translator.jml.syntax import BIGINT, Expression, JmlError, Modifier
from jmlcheck.translator.jml.vocabulary import COLLECTIONS, REDUNDANT
from jmlcheck.translator.specs import (
    FIELD_MARKER,
    ClassSpec,
    Clause,
    Constraint,
    Effect,
    GroupMember,
    Guard,
    Promises,
    Storage,
    Variable,
)
from jmlcheck.translator.weave.clauses import ClauseWeaver, reporting
from jmlcheck.translator.weave.declarations import ClassDeclaration, DeclaredName, Head
from jmlcheck.translator.weave.functions import IDENTICAL
from jmlcheck.translator.weave.guards import LockGuard, guarded_by, holds
from jmlcheck.translator.weave.placement import Placement
from jmlcheck.translator.weave.setting import (
    SPEC,
    MethodHost,
    Run,
    Setting,
    Signature,
    java_type,
    origin_of,
)
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.statements import StatementWeaver, initial_value
from jmlcheck.translator.weave.woven import Insertion, mark

_LOCK_DISCIPLINE = "lock-discipline"


@dataclass(frozen=True)
class _Field:
    variable: Variable
    is_static: bool


class MemberWeaver:
    """The weaver of one class's own JML, such as invariants and ghost fields."""

    def __init__(
        self,
        run: Run,
        source: JavaSource,
        placement: Placement,
        declaration: ClassDeclaration,
        setting: Setting,
    ) -> None:
        self._run = run
        self._source = source
        self._placement = placement
        self._class = declaration
        self._setting = setting
        self._fields: dict[str, _Field] = {}
        self._fields_at: dict[int, list[_Field]] = {}
        self._member_starts: list[int] = []
        self._promises: dict[tuple[type, bool], list[Clause]] = defaultdict(list)
        self._constraints: dict[bool, list[Constraint]] = defaultdict(list)
        self._represents: list[Clause] = []
        self._group_members: list[GroupMember] = []
        self._guards: list[Guard] = []
        self.insertions: list[Insertion] = []
        """These go last in the class."""
        self.initialisers: list[Insertion] = []
        """These go before whatever else is inserted at their offsets."""

    def add_field(self, variable: Variable, declared_at: int, *, is_static: bool) -> None:
        self._fields[variable.name] = field = _Field(variable, is_static)
        self._fields_at.setdefault(declared_at, []).append(field)

    def guard(
        self, name: DeclaredName, head: Head, monitored: Modifier | None, *, is_static: bool
    ) -> None:
        guards = list(guarded_by(self._source, head, itself=name.text))
        if monitored:
            owner = self._class.name
            lock = f"{owner.text}.class" if is_static and owner else "this"
            word, start, end = monitored.word, monitored.start, monitored.end
            guards.append(LockGuard(word, lock, f"{word} {name.text}", start=start, end=end))
        clauses = self._clauses(is_static)
        for guard in guards:
            named = clauses.clause(clauses.writer(guard), f"{SPEC}.field({name.text});", text="")
            on_read, on_write = (holds(clauses, guard, is_write=each) for each in (False, True))
            self._guards.append(Guard(named.method, _LOCK_DISCIPLINE, on_read, on_write))

    def weave(self, members: Sequence[Member], nullable_by_default: bool) -> ClassSpec:
        ordered = sorted(members, key=lambda member: member.item.start)
        for member in ordered:
            if isinstance(member.item, syntax.Declaration):
                self._placement.check_modifiers(member.modifiers, "ghost or model field")
                for variable in member.item.variables:
                    with reporting(self._source):
                        self._declare(member, variable, nullable_by_default)
        self._member_starts = sorted(
            [*self._fields_at, *(m.head.start for m in self._class.methods)]
        )
        for member in ordered:
            with reporting(self._source):
                if isinstance(member.item, syntax.GroupClause):
                    self._placement.check_modifiers(member.modifiers, "`in` or `maps` clause")
                    self._add_to_groups(member.item)
                elif not isinstance(member.item, syntax.Declaration):
                    self._placement.check_modifiers(member.modifiers, "class clause")
                    self._weave_clause(member.item, member.has("static"))
        instance, static = (
            Promises(
                tuple(self._promises[syntax.Invariant, each]),
                tuple(self._promises[syntax.Initially, each]),
                tuple(self._constraints[each]),
            )
            for each in (False, True)
        )
        return ClassSpec(
            instance,
            static,
            tuple(field.variable for field in self._fields.values()),
            tuple(self._represents),
            tuple(self._group_members),
            tuple(self._guards),
        )

    def _clauses(self, is_static: bool) -> ClauseWeaver:
        end = self._class.body.stop
        host = MethodHost(self._run, self._source, Signature(is_static), end, self.insertions)
        return ClauseWeaver(self._run, self._source, self._setting, host)

    def _declare(self, member: Member, declarator: syntax.Declarator, is_nullable: bool) -> None:
        name, storage = declarator.name, Storage(member.item.word)
        if name in self._fields:
            raise JmlError(f"the field `{name}` is declared twice", declarator.start)
        is_static = member.has("static") or (
            self._class.kind == "interface"
            and storage is Storage.GHOST
            and not member.has("instance")
        )
        non_null = member.has("non_null") or not (is_nullable or member.has("nullable"))
        non_null &= not declarator.type.startswith(tuple(COLLECTIONS))  # It starts out empty.
        place = self._source.place(declarator.start)
        variable = Variable(name, place, non_null, storage, declarator.type == BIGINT)
        self.add_field(variable, member.item.start, is_static=is_static)
        static = "static " if is_static else ""
        declared = f"{static}{mark(member.item.start)}{java_type(declarator.type)}"
        java = f"private {declared} {FIELD_MARKER}{name}() {{ throw null; }} "
        origin = origin_of(member.item, self._source)
        self.insertions.append(Insertion(self._class.body.stop, java, origin))
        if declarator.value and storage is Storage.MODEL:
            raise JmlError("a model field gets its value from `represents`", declarator.value.start)
        if declarator.value:
            self._initialise(member.item, declarator, is_static)

    def _initialise(
        self, clause: syntax.Item, variable: syntax.Declarator, is_static: bool
    ) -> None:
        kind = self._class.kind
        if kind in ("interface", "record") and not is_static:
            message = f"an instance ghost field of a {kind} cannot have an initialiser; use `set`"
            raise JmlError(message.replace("a interface", "an interface"), variable.start)
        fragments = StatementWeaver(self._run, self._source, self._setting).statement(
            clause,
            Effect.SET,
            lambda writer: f"{variable.name} = {initial_value(writer, variable)};",
        )
        opening, closing = "static { " if is_static else "{ ", "} "
        if kind == "interface":  # It can have no initialiser block.
            opening = f"int {self._run.name('initialised')} = switch (0) {{ default -> {{ "
            closing = "yield 0; } }; "
        starts = (gap.start for gap in self._class.gaps if clause.start in gap)
        at = max(next(starts, 0), self._class.members_start)
        pieces = [Insertion(at, opening), *fragments, Insertion(at, closing)]
        target = self.insertions if at == self._class.body.stop else self.initialisers
        target += (replace(piece, offset=at) for piece in pieces)

    def _weave_clause(self, clause: syntax.Item, is_static: bool) -> None:
        named = getattr(clause, "field", None)
        if isinstance(named, syntax.Name) and named.name in self._fields:
            is_static |= self._fields[named.name].is_static
        clauses = self._clauses(is_static)
        match clause:
            case syntax.Constraint():
                woven = clauses.predicate(clause, clause.predicate)
                olds = tuple(clauses.olds.get(clause, ()))
                self._constraints[is_static].append(Constraint(woven, olds))
            case syntax.Predicate():
                woven = clauses.predicate(clause, clause.predicate)
                self._promises[type(clause), is_static].append(woven)
            case syntax.Represents():
                self._represent(clauses, clause, is_static)
            case syntax.MonitorsFor():
                on_read, on_write = (_all_held(clauses, clause, each) for each in ("false", "true"))
                field = _naming(clauses, clause, clause.field)
                self._guards.append(Guard(field, _LOCK_DISCIPLINE, on_read, on_write))
            case syntax.AccessCondition():
                woven = clauses.predicate(clause, clause.predicate)
                sides = (woven, None) if clause.word == "readable" else (None, woven)
                self._guards.append(
                    Guard(_naming(clauses, clause, clause.field), "assertion", *sides)
                )

    def _represent(self, clauses: ClauseWeaver, clause: syntax.Represents, is_static: bool) -> None:
        _require_own_field(clause.field)
        if clause.is_relation:
            typed = clauses.predicate(clause, clause.value)
            message = f"no value can be computed from this, so it is not checked: {typed.text}"
            self._run.specs.listed.append(Diagnostic(message, typed.place))
        elif REDUNDANT in clause.word:
            operands = clause.field, clause.value
            same = syntax.Function(
                IDENTICAL, operands, start=clause.field.start, end=clause.value.end
            )
            self._promises[syntax.Invariant, is_static].append(clauses.predicate(clause, same))
        else:
            writer = clauses.writer(clause)
            field, value = (
                writer.plain(e, writer.scope.quiet()) for e in (clause.field, clause.value)
            )
            self._represents.append(
                clauses.clause(writer, f"{field} = {mark(clause.value.start)}{value};")
            )

    def _add_to_groups(self, clause: syntax.GroupClause) -> None:
        earlier = bisect_left(self._member_starts, clause.start)
        fields = self._fields_at.get(self._member_starts[earlier - 1]) if earlier else None
        if not fields:
            raise misplaced(clause, "here: it belongs just after a field")
        names = (each.variable.name for each in fields)
        own = [syntax.Name(name, start=clause.start, end=clause.start) for name in names]
        clauses = self._clauses(fields[0].is_static)
        frame = clauses.frame(clause, clause.locations or own)
        if frame is None:
            raise JmlError("a data group cannot hold everything", clause.start)
        for group in clause.groups:
            self._group_members.append(GroupMember(_naming(clauses, clause, group), frame))


def _require_own_field(node: Expression) -> None:
    match node:
        case syntax.Name() | syntax.Field(syntax.Name("this" | "super")):
            return
        case syntax.Field(syntax.Name(name)) if name[0].isupper():
            return
    raise JmlError("the name of a field of this class belongs here", node.start)


def _naming(clauses: ClauseWeaver, clause: syntax.Item, field: Expression) -> str:
    _require_own_field(field)
    writer = clauses.writer(clause)
    return clauses.clause(writer, f"{SPEC}.field({writer.plain(field, writer.scope)});").method


def _all_held(clauses: ClauseWeaver, clause: syntax.MonitorsFor, is_write: str) -> Clause:
    writer = clauses.writer(clause)
    locks = (writer.reference(lock, writer.scope) for lock in clause.locks)
    return clauses.clause(writer, "", " && ".join(f"{SPEC}.holds({e}, {is_write})" for e in locks))
