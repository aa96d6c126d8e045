"""Sorts the methods of a class that has no source: which to check first, and which not at all."""

from collections.abc import Mapping, Sequence

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.classes.classfile import PUBLIC, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.roles import Role, core_first, is_timed, role_of
from jmlcheck.translator.targets.generated.scenario import MADE, result_mark
from jmlcheck.translator.targets.generated.settings import spelling

_UNPROMISED = {
    Role.BULK: "bulk operations, seldom atomic",
    Role.TOTAL: "totals, seldom exact while calls overlap",
    Role.VIEW: "views and iterators, seldom atomic",
    Role.MONITORING: "for monitoring, seldom exact",
    Role.WEAK: "weak by name",
}
_MOST_OBSERVERS = 16


class LibraryMethods:
    """The public instance methods of a class, each by its spelling."""

    def __init__(self, classes: Classes, calls: Calls, *, is_linearizable: bool) -> None:
        self.left_out: dict[str, str] = {}
        """Each with the reason."""
        operations = {e.method: e for e in calls.operations if _is_public(e.method)}
        missing = [e for e in calls.uncallable if _is_public(e) and not e.is_constructor]
        roles = {each: role_of(classes, calls.cls, each) for each in (*operations, *missing)}
        for method, role in roles.items():
            if role is Role.WEAK or (is_linearizable and not role.is_one_step):
                self.left_out[spelling(method)] = _UNPROMISED[role]
            elif method in missing:
                self.left_out[spelling(method)] = (
                    f"no values for the {calls.uncallable[method]}; `factories` can give some"
                )
        steps = core_first({e: roles[e] for e in operations if roles[e].is_one_step})
        self.checked = [e for e in _spelled([*steps, *operations]) if e not in self.left_out]
        """The core comes first."""
        self.common_marks = [MADE] if calls.makers else []
        """What every search must reach to pass."""
        self.marks: Mapping[str, Sequence[Diagnostic]] = {
            spelling(method): marks
            for method, each in operations.items()
            if (marks := [result_mark(method, e) for e in each.parameters if e.needs_result])
        }
        """For a method that needs another's result: what a search reaches if it got one."""
        self.sources: Mapping[str, Sequence[str]] = {
            spelling(method): _spelled([e for e in steps if _gives(classes, calls, e, wanted)][:1])
            for method, each in operations.items()
            for wanted in (e.descriptor for e in each.parameters if e.needs_result)
        }
        """For each of those, a method that gives such a result."""
        free = [each for each in steps if spelling(each) not in self.marks]
        # Of overloads, one is enough to fill the object or to look at it.
        free = [*{e.name: e for e in reversed(free) if not is_timed(e)}.values()][::-1]
        free.sort(key=steps.index)
        changers = [each for each in free if roles[each] is not Role.READS]
        changers = [each for each in changers if "Listener" not in each.name]
        self.fillers = _spelled(sorted(changers, key=lambda each: roles[each] is not Role.ADDS))
        """The likeliest to take a new object to other states come first."""
        answering = [each for each in free if each.result_type != "V"]
        queries = [e for e in answering if roles[e] is Role.READS or not signature(e.descriptor)[0]]
        totals = (each for each in operations if roles[each] is Role.TOTAL)
        observers = [*(queries or answering)[:3], *totals, *queries]
        # With nothing else to go by, a lost update may still show in a view or in the text.
        whole = (e for e in operations if roles[e] is Role.VIEW or e.name == "toString")
        if not any(roles[each] is Role.READS for each in observers):
            observers += (each for each in whole if not signature(each.descriptor)[0])
        self.observers = _spelled(observers)[:_MOST_OBSERVERS] if is_linearizable else []
        """These are asked once all calls have ended."""
        spare = [e for e in queries if is_linearizable and spelling(e) not in self.observers]
        readers = {field: e for e in reversed(spare) for field in _fields(e, "get_field")}
        self.witnesses = {
            spelling(each): spelling(readers[field])
            for each in (steps if readers else ())
            for field in _fields(each, "put_field")
            if field in readers
        }
        """With too many queries to ask them all: for a method, one that reads what it writes."""


def _fields(method: Method, access: str) -> list[Member]:
    return [
        each.args[0] for each in (method.code.insns if method.code else ()) if each.name == access
    ]


def _is_public(method: Method) -> bool:
    return bool(method.access & PUBLIC) and not method.is_static


def _gives(classes: Classes, calls: Calls, method: Method, wanted: str) -> bool:
    return classes.is_assignable(calls.result_type(method).descriptor, wanted)


def _spelled(methods: Sequence[Method]) -> list[str]:
    return [*dict.fromkeys(map(spelling, methods))]
