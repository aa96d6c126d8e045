"""Writes `monitored` and `@GuardedBy` as clauses that say which lock must be held."""

from collections.abc import Iterator
from dataclasses import dataclass

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.parser import parse_expression
from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.specs import Clause
from jmlcheck.translator.weave.clauses import ClauseWeaver
from jmlcheck.translator.weave.declarations import Head
from jmlcheck.translator.weave.setting import SPEC
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import mark

_LOCK_PARTS = syntax.Name | syntax.Field | syntax.Call | syntax.Literal | syntax.Element


@dataclass(frozen=True, eq=False)
class LockGuard(syntax.Item):
    """A clause that the weaver makes up, which says that a lock must be held."""

    lock: str
    """As Java."""
    text: str


def guarded_by(source: JavaSource, head: Head, itself: str | None) -> Iterator[LockGuard]:
    """`itself` is the name of the field, if the head is a field's."""
    for value in head.guarded_by:
        spelled = source.text[value.start : value.stop]
        lock = spelled.strip('"').strip()
        if lock in ("itself", "<self>") and itself:
            lock = itself
        if spelled.startswith('"') and _names_an_object(lock):
            text = f"@GuardedBy({spelled})"
            yield LockGuard("@GuardedBy", lock, text, start=value.start, end=value.stop)
        else:
            forms = '"this", "lock", "Outer.this", "Name.class" or "getLock()"'
            source.report(JmlError(f"`@GuardedBy` takes a string such as {forms}", value.start))


def holds(clauses: ClauseWeaver, guard: LockGuard, *, is_write: bool) -> Clause:
    java = f"{SPEC}.holds({mark(guard.start)}{guard.lock}, {str(is_write).lower()})"
    return clauses.clause(clauses.writer(guard), "", java, text=guard.text)


def _names_an_object(text: str) -> bool:
    try:
        parsed = parse_expression(text, 0).predicate
    except JmlError:
        return False
    is_java = "\\" not in text and ";" not in text
    return is_java and all(isinstance(part, _LOCK_PARTS) for part in parsed.walk())
