"""Checks all of a listing for what the kernel takes on trust, reachable or not."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lark import Token

from jmlcheck.bir.code import Contract, Function, Instruction, Selector
from jmlcheck.bir.flow import successors
from jmlcheck.bir.ops import BEGIN_CHECKS, Mode, Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import SYNCHRONIZED, ClassFile, Method
from jmlcheck.translator.classes.descriptors import kind_of
from jmlcheck.translator.listing.bodies import Listed
from jmlcheck.translator.listing.kinds import can_pass, has_right_kinds
from jmlcheck.translator.listing.linker import ListingLinker
from jmlcheck.translator.listing.nesting import Nesting
from jmlcheck.translator.listing.records import Binding
from jmlcheck.translator.listing.text import Text

Kinds = tuple[Kind, ...]


class Signature(NamedTuple):
    """The kinds of a function's parameters and results."""

    parameters: Kinds
    results: Kinds | None
    """None if it never returns."""


def verify(text: Text, linker: ListingLinker) -> None:
    """Raises InputError for the first fault."""
    _Verifier(text, linker).run()


class _Verifier:
    def __init__(self, text: Text, linker: ListingLinker) -> None:
        self._text, self._linker, self._code = text, linker, linker.code
        self._signature = cache(self._signature_of)
        self._saved: dict[int, Kind] = {}
        self._listed = {each: self._code.read(each) for each in self._code.functions()}
        self._statements = {each.exit for each in self._code.contracts if each.writes}
        self._given_lines = {
            contract.exit
            for contract in self._code.contracts
            if not contract.entry and any(map(_names_line, contract.exit.body.code))
        }

    def run(self) -> None:
        records = self._linker.records
        for selector in self._code.choices:
            self._signature(selector)
        for contract, label in self._code.contracts.items():
            self._contract(contract, label)
        for function, listed in self._listed.items():
            self._function(function, listed)
        for (method, _), binding in records.bindings.items():
            self._binding(method, binding)
        for cls, node in records.nodes.items():
            self._record(cls, node.children[1])

    def _require(self, is_right: object, token: Token, problem: str) -> None:
        if not is_right:
            raise self._text.error(token, problem)

    # Signatures

    def _signature_of(self, callee: Function | Selector) -> Signature:
        if isinstance(callee, Function) and callee in self._listed:
            return self._own_signature(self._listed[callee])
        if callee in self._code.methods:
            return _of_method(self._code.methods[callee])
        assert isinstance(callee, Selector)
        found = {
            e: self._signature(self._code.own_function(e))
            for e in self._code.choices[callee].values()
        }
        common = max(found.values(), key=lambda each: each.results is not None)
        for label, each in found.items():
            is_alike = each in (common, common._replace(results=None))
            problem = "a selector's functions must have one signature, with a receiver"
            self._require(is_alike and each.parameters[:1] == (Kind.REF,), label, problem)
        return common

    def _own_signature(self, listed: Listed) -> Signature:
        kinds = tuple(each.kind for each in listed.body.registers)
        results = None
        for instruction, token in zip(listed.body.code, listed.statements, strict=True):
            if instruction.op is Op.LEAVE_FUNCTION:
                given = tuple(kinds[each] for each in instruction.args)
                self._require(len(given) <= 1, token, "a function returns at most one value")
                problem = (
                    f"this returns {_spelled(given)}, but an earlier `return` {_spelled(results)}"
                )
                self._require(results in (None, given), token, problem)
                results = given
        return Signature(kinds[: listed.body.parameters], results)

    def _call(
        self, token: Token, callee: Function | Selector, given: Kinds, kept: Kinds | None
    ) -> None:
        """`kept` is where the results go, or None if nobody looks at them."""
        parameters, results = self._signature(callee)
        if not can_pass(given, parameters):
            problem = f"takes {_spelled(parameters)}, but is given {_spelled(given)}"
            raise self._text.error(token, f"{callee.name} {problem}")
        if not (kept is None or results is None or can_pass(results, kept)):
            problem = f"returns {_spelled(results)}, but {_spelled(kept)} is expected"
            raise self._text.error(token, f"{callee.name} {problem}")

    # Contracts

    def _contract(self, contract: Contract, label: Token) -> None:
        halfway = [*filter(None, (contract.resumed, contract.at_rest, contract.goes_on))]
        if contract.entry is None:
            is_plain = not (halfway or contract.after_lock)
            self._require(is_plain and not contract.constructs, label, "this needs an entry block")
            return
        parameters = self._signature(contract.entry).parameters
        for block in halfway:
            self._call(self._listed[block].name, block, parameters, None)
        is_begun = self._signature(contract.exit).parameters[: len(parameters)] == parameters
        problem = "the exit's parameters must begin with the entry's"
        self._require(is_begun, self._listed[contract.exit].name, problem)
        has_object = parameters[:1] == (Kind.REF,) or not contract.constructs
        self._require(has_object, label, "what it constructs must be its first parameter")

    def _use(
        self, token: Token, op: Op, contract: Contract, given: Kinds, kept: Kinds | None = None
    ) -> None:
        wants_entry = op in (Op.ENTER, Op.LEAVE)
        problem = f"the contract {contract.name} must have {'an' if wants_entry else 'no'} entry"
        self._require(bool(contract.entry) == wants_entry, token, problem)
        if contract.entry and op is Op.ENTER:
            self._call(token, contract.entry, given, None)
        else:
            remembered = self._signature(contract.entry).parameters if contract.entry else ()
            self._call(token, contract.exit, remembered + given, kept)

    # Code

    def _function(self, function: Function, listed: Listed) -> None:
        body, nesting = listed.body, Nesting(self._text, listed)
        self._signature(function)
        for index, (each, token) in enumerate(zip(body.code, listed.statements, strict=True)):
            given = tuple(body.registers[argument].kind for argument in each.args)
            kept = () if each.dst is None else (body.registers[each.dst].kind,)
            if not has_right_kinds(each, body):
                problem = f"cannot take {_spelled(given)} and give {_spelled(kept)} in this way"
                raise self._text.error(token, f"`{each.op.name.lower()}` {problem}")
            stays = all(successor < len(body.code) for successor in successors(each, index))
            self._require(stays, token, "control leaves the function here without a return")
            if each.op in (Op.CALL, Op.CALL_VIRTUAL):
                # A `set` statement's function may return nothing, which is read as 0.
                is_zero = function in self._statements and not self._signature(each.operand).results
                self._call(token, each.operand, given, None if is_zero else kept or None)
            elif each.op in BEGIN_CHECKS or each.op is Op.LEAVE:
                self._use(token, each.op, each.operand, given, kept or None)
            elif each.op in (Op.SAVE, Op.SAVED, Op.WATCH):
                self._save(token, each.operand, (given or kept)[0])
            self._sequence(function, nesting, index)
        nesting.check()

    def _save(self, token: Token, key: int, kind: Kind) -> None:
        kind = Kind.INT if kind is Kind.MATH else kind
        known = self._saved.setdefault(key, kind)
        self._require(known is kind, token, f"elsewhere the key {key} holds a `{known}`")

    def _sequence(self, function: Function, nesting: Nesting, index: int) -> None:
        """Some instructions rely on the one before them."""
        listed = self._listed[function]
        each, token = listed.body.code[index], listed.statements[index]
        if each.op is Op.ACQUIRE:
            is_blocking = nesting.constant_in(index, each.args[1]) == Mode.BLOCKING
            self._require(is_blocking, token, "just before a `lock`, its mode must be set to 0")
        elif each.op is Op.ENTER and each.operand.after_lock:
            problem = "a contract that is `after_lock` is entered just after a `lock`"
            self._require(nesting.just_before(index, Op.ACQUIRE), token, problem)
        elif each.op is Op.BEGIN_INIT:
            is_own = index == 0 and self._initialiser_of(each.operand.name) is function
            self._require(is_own, token, "only a record's initialiser begins with this")
        elif each.op in BEGIN_CHECKS and each.operand.exit in self._given_lines:
            here = nesting.just_before(index, Op.HERE)
            problem = "this contract's first argument must come from a `here()` just before"
            self._require(here and each.args[:1] == (here.dst,), token, problem)
        has_line = function in self._given_lines
        if _names_line(each):
            problem = "the line of a `fail` must be the first parameter of a lone exit block"
            self._require(has_line and each.args[1] == 0, token, problem)
        self._require(not has_line or each.dst != 0, token, "this would overwrite a line")

    def _initialiser_of(self, name: str) -> Function | None:
        cls = self._linker.classes[name.replace(".", "/")]
        return self._linker.initialisers.function(cls)

    # Records

    def _binding(self, method: Method, binding: Binding) -> None:
        parameters, results = _of_method(method)
        assert results is not None
        if binding.function:
            function = self._code.own_function(binding.function)
            self._call(binding.function, function, parameters, results)
        uses = [
            (binding.check, Op.CHECK, (Kind.REF,)),
            (binding.before, Op.CHECK, parameters),
            (binding.after, Op.CHECK, results),
            (binding.enter, Op.ENTER, parameters),
            (binding.enter, Op.LEAVE, (*results, Kind.REF)),
        ]
        for label, op, given in uses:
            if label:
                contract = self._code.contract(label)
                self._use(label, op, contract, given)
                is_locked = method.access & SYNCHRONIZED or not contract.after_lock
                fits = is_locked and contract.exit not in self._given_lines
                self._require(fits, label, "this contract relies on an instruction before it")

    def _record(self, cls: ClassFile, name: Token) -> None:
        with self._text.blaming(name):
            self._linker.layout.record(cls.name)
        if label := self._linker.records.initialisers.get(cls):
            function = self._code.own_function(label)
            self._call(label, function, (), ())
            is_begun = function.body.code[0].op is Op.BEGIN_INIT
            is_own = is_begun and function.body.code[0].operand is self._linker.layout.statics(cls)
            self._require(is_own, label, f"this must begin with `begin_init` of {cls}")
        if cls.super_name == "java/lang/Enum":
            values = cls.methods.get(("values", f"()[L{cls.name};"))
            self._require(values and values.is_static, name, "an enum needs its `values()`")


def _names_line(instruction: Instruction) -> bool:
    return instruction.op is Op.FAIL and len(instruction.args) == 2


def _of_method(method: Method) -> Signature:
    results = () if method.result_type == "V" else (kind_of(method.result_type),)
    return Signature(tuple(map(kind_of, method.parameter_types)), results)


def _spelled(kinds: Sequence[Kind] | None) -> str:
    return f"({', '.join(kinds)})" if kinds else "nothing"
