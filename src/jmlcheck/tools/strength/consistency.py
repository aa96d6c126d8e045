"""Finds the clauses that contradict others, or add nothing to them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from jmlcheck.base.diagnostics import Place
from jmlcheck.result.strength import ClauseFinding
from jmlcheck.tools.strength.logic import AFTER, BEFORE, Formula, Logic, follows, is_satisfiable
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.specs import Clause, SpecCase

_Id = tuple[Place, str]
_Stated = Sequence[tuple[Clause, Formula]]


def clause_findings(subjects: Sequence[Subject]) -> list[ClauseFinding]:
    found: list[ClauseFinding] = []
    for subject in subjects:
        contract = _Contract(subject)
        found += (e for _, e in _findings(contract.invariants(BEFORE), [], "the other invariants"))
        if not is_satisfiable(_formulas(contract.invariants(BEFORE))):
            continue
        found += _of_cases(contract)
    return sorted(dict.fromkeys(found), key=lambda each: each.place)


def _of_cases(contract: "_Contract") -> Iterator[ClauseFinding]:
    """A clause that nested cases share is redundant only if it is so in each of them."""
    uses, redundant = Counter[_Id](), defaultdict[_Id, list[ClauseFinding]](list)
    for case in contract.cases:
        uses.update((each.place, each.text) for each in (*case.requires, *case.ensures))
        for clause, finding in _of_case(contract, case):
            if finding.kind == "redundant":
                redundant[clause.place, clause.text].append(finding)
            else:
                yield finding
    yield from (found[0] for clause, found in redundant.items() if len(found) >= uses[clause])


def _of_case(contract: "_Contract", case: SpecCase) -> Iterator[tuple[Clause, ClauseFinding]]:
    requires, given = contract.stated(case.requires, BEFORE), contract.given()
    yield from _findings(requires, given, "the other preconditions and the invariants")
    given = [*given, *_formulas(requires)]
    if is_satisfiable(given):
        yield from _findings(
            contract.stated(case.ensures, AFTER), given, "the rest of the contract"
        )


def without_implied(subject: Subject, clauses: Sequence[str]) -> list[str]:
    """Those that follow neither from the others, nor from a contract with one case."""
    contract, kept = _Contract(subject), list(clauses)
    given = contract.given()
    for case in contract.cases if len(contract.cases) == 1 else ():
        given += _formulas(
            [*contract.stated(case.requires, BEFORE), *contract.stated(case.ensures, AFTER)]
        )
    formulas = {text: contract.logic.clause(text, AFTER) for text in clauses}
    for text in reversed(clauses):
        others = [formulas[each] for each in kept if each != text and formulas[each] is not None]
        if formulas[text] is not None and follows(formulas[text], [*given, *others]):
            kept.remove(text)
    return kept


class _Contract:
    def __init__(self, subject: Subject) -> None:
        self._method, contracts = subject.method, subject.linker.contracts
        self._own = contracts.own_spec(subject.method)
        self._class = contracts.class_specs.get(subject.method.owner)
        self.logic = Logic(subject)
        cases = self._own.cases if self._own else ()
        # Those under `implies_that` are meant to be redundant.
        self.cases: list[SpecCase] = [each for each in cases if not each.is_consequence]

    def stated(self, clauses: Sequence[Clause], state: str, *, of_class: bool = False) -> _Stated:
        meant = (each for each in clauses if "_redundantly" not in each.text.partition(" ")[0])
        pairs = ((e, self.logic.clause(e.text, state, sees_parameters=not of_class)) for e in meant)
        return [(clause, formula) for clause, formula in pairs if formula is not None]

    def invariants(self, state: str) -> _Stated:
        clauses = self._class.instance.invariants if self._class else ()
        return self.stated(clauses, state, of_class=True)

    def given(self) -> list[Formula]:
        method, is_helper = self._method, self._own and self._own.helper
        is_bound = not (method.is_static or method.is_constructor or is_helper)
        return _formulas(self.invariants(BEFORE)) if is_bound else []


def _formulas(stated: _Stated) -> list[Formula]:
    return [formula for _, formula in stated]


def _findings(
    stated: _Stated, given: Sequence[Formula], others: str
) -> Iterator[tuple[Clause, ClauseFinding]]:
    for count, (clause, formula) in enumerate(stated, 1):
        if not is_satisfiable([*given, *_formulas(stated[:count])]):
            why = f"contradicts {others}" if is_satisfiable([formula]) else "can never hold"
            yield clause, ClauseFinding("contradictory", clause.place, f"`{clause.text}` {why}")
            return
    kept = list(range(len(stated)))
    for index, (clause, formula) in reversed([*enumerate(stated)]):
        if follows(formula, [*given, *(stated[at][1] for at in kept if at != index)]):
            kept.remove(index)
            why = "is always true" if follows(formula, []) else f"follows from {others}"
            yield clause, ClauseFinding("redundant", clause.place, f"`{clause.text}` {why}")
