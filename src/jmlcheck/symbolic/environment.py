"""Locks, choices and the JDK's special cases, for a thread that is alone."""

import re
from collections.abc import Sequence
from functools import partial

from jmlcheck.bir.code import Function, Instruction, Topic
from jmlcheck.bir.ops import Fault, Mode, Outcome
from jmlcheck.bir.types import Record, Trait
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.checks import READ_ONLY
from jmlcheck.symbolic.decisions import Dropped, Trail
from jmlcheck.symbolic.objects import (
    CannotRun,
    Cut,
    Datum,
    Learnt,
    Reference,
    Thing,
    Thrown,
    Unknown,
    settled,
)
from jmlcheck.symbolic.runtime import Runtime
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number, Term
from jmlcheck.symbolic.texts import (
    COMPARING,
    FORMATTING,
    HASHING,
    SPELLING,
    case_labels,
    surely_formats,
)
from jmlcheck.translator.jvm.descriptors import STRING
from jmlcheck.translator.jvm.values import text_of

_BOXING = re.compile(
    r"java\.lang\.(?:Boolean|Byte|Character|Short|Integer|Long)\.valueOf\([a-z]+\)"
)
_CHANGING = re.compile(r"\.(?:add|remove|put|clear|set|sort|replace|retain|compute|merge)\w*\(")
_ASKING = re.compile(r"\.(?:contains\w*|get|getOrDefault|indexOf|lastIndexOf)\(Object[,)]")
_FIRST_LARGE = 1 << 62
_ALONE = "and no other thread can wake it; check it with a harness"
_LOCKS, _STRING = "java.util.concurrent.locks.", "java.lang.String"
Hold = tuple[Reference, bool]
"""A lock, and whether it is shared."""


class Environment(Runtime):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search)
        self._thread = self.allocate(search.program.thread_type)
        self.holds: list[Hold] = []
        self._large: list[Number] = []

    def call(self, function: Function, arguments: Sequence[Datum]) -> Datum:
        """Spelling a symbolic number out would fork on each digit, mostly for a message."""
        special = self.search.special
        if function not in special:
            special[function] = _special(function.name)
        if not (kind := special[function]):
            return super().call(function, arguments)
        if kind == "box" and isinstance(arguments[0], Term):
            box = self.allocate(
                self.layout.record(function.name.partition(".valueOf")[0].replace(".", "/"))
            )
            box.is_canonical = True
            self.write(box, 0, arguments[0])
            return box
        if kind == "spell" and self._can_wait(function, arguments):
            return self._later(partial(super().call, function, arguments))
        if kind == "collection" and self.read_only:
            self._spare_read_only(function, arguments)
        self.is_repeatable &= kind != "clock"
        if kind == "compare":
            self.learn_words(function, [*map(settled, arguments)])
        return super().call(function, arguments)

    def _spare_read_only(self, function: Function, arguments: Sequence[Datum]) -> None:
        """The real one throws even where its stand-in would change nothing."""
        this = settled(arguments[0]) if arguments else None
        if self.is_clock_stopped or not any(this is each for each in self.read_only):
            return
        if _CHANGING.search(function.name):
            raise CannotRun(f"a change to {READ_ONLY}")
        if _ASKING.search(function.name) and self.is_null(arguments[1]):
            raise CannotRun(f"a search for null in {READ_ONLY}")

    def learn_words(self, function: Function, strings: Sequence[Reference]) -> None:
        """An input can be a word that the code looks for, even one that is over the bound."""
        if not any(isinstance(each, Unknown) or each in self.declarations for each in strings):
            return
        words = [each.constant for each in strings if isinstance(each, Thing) and each.constant]
        if function.name == HASHING and not self.frames[-1].function.is_library:
            words += case_labels(self.frames[-1].code.body)
        words = [e for e in words if e.type.name == _STRING and e not in self.search.words]
        if new := [each for each in words if len(text_of(each) or "") > self.search.bound]:
            self.search.words |= dict.fromkeys(new)
            raise Learnt

    def _can_wait(self, function: Function, arguments: Sequence[Datum]) -> bool:
        """Its arguments depend on the input, and their text can never change."""
        given = [*arguments]
        if function.name == FORMATTING:
            pattern, more = map(settled, given)
            if not (isinstance(pattern, Thing) and pattern.constant and isinstance(more, Thing)):
                return False
            given = [settled(self.read(more, slot)) for slot in range(self.pinned(more.length))]
            if not surely_formats(
                text_of(pattern.constant) or "", [e and e.type.name for e in given]
            ):
                return False
        objects = [each for each in map(settled, given) if not isinstance(each, int | Term | None)]
        is_fixed = all(each.type.traits & Trait.VALUE for each in objects)
        is_plain = all(getattr(each, "constant", None) for each in objects)
        return is_fixed and (not is_plain or any(isinstance(each, Term) for each in given))

    def _later(self, make: "partial[Datum]") -> Thing:
        string = self.allocate(self.layout.record(STRING))

        def fill() -> None:
            with self.building_at(string.birth):
                made = self.thing(make())
                self.read(made, 0)  # It may be waiting too.
                string.writes = made.writes

        string.fill = fill
        return string

    def fault(self, fault: Fault, subject: Reference = None, target: Reference = None) -> Thrown:
        thrown = super().fault(fault, subject, target)
        if fault in (Fault.INDEX, Fault.NEGATIVE_LENGTH):
            assert isinstance(thrown.thing.type, Record)
            slot = next(each.slot for each in thrown.thing.type.fields if each.name == "message")
            self.write(thrown.thing, slot, self._later(partial(_refuse_message)))
        return thrown

    def op_acquire(self, _: Instruction, lock: Reference, mode: int) -> int:
        self.op_require_non_null(_, lock)
        if self.check is None:
            self.holds.append((lock, bool(mode & Mode.SHARED)))
        return int(Outcome.DONE)

    def op_release(self, instruction: Instruction, lock: Reference) -> None:
        self.op_require_non_null(instruction, lock)
        if self.check is None:
            self.holds.remove(self._hold_on(lock, bool(instruction.operand)))

    def _hold_on(self, lock: Reference, is_shared: bool = False) -> Hold:
        holds = sorted(self.holds, key=lambda each: settled(each[0]) is settled(lock))
        for each in reversed(holds):
            if each[1] == is_shared and self.is_same(each[0], lock):
                return each
        raise self.fault(Fault.NOT_OWNER)

    def _held(self, is_shared: bool, asked: Reference = None) -> list[Reference]:
        """An entry does not see the lock that its own call took."""
        if self.replaced and (asked is None or asked.type.name.startswith(_LOCKS)):
            raise Cut("a callee may have kept a lock")
        holds, call = self.holds, self.calls[-1] if self.calls else None
        if (
            self.check
            and not self.check.is_exit
            and call
            and call.contract
            and call.contract.after_lock
        ):
            holds = holds[:-1]
        return [lock for lock, shared in holds if shared == is_shared]

    def op_hold_count(self, instruction: Instruction, lock: Reference) -> int:
        return sum(self.is_same(each, lock) for each in self._held(bool(instruction.operand), lock))

    def op_sharers(self, _: Instruction, lock: Reference) -> int:
        return sum(self.is_same(each, lock) for each in self._held(True, lock))

    def op_owner(self, _: Instruction, lock: Reference) -> Reference:
        is_held = any(self.is_same(each, lock) for each in self._held(False, lock))
        return self._thread if is_held else None

    def op_held_locks(self, instruction: Instruction, is_shared: int) -> Thing:
        locks = dict.fromkeys(map(self.thing, self._held(bool(is_shared))))
        return self.array_of(instruction, [*locks])

    def op_wake(self, _: Instruction, lock: Reference, *__: Datum) -> None:
        self._hold_on(lock)

    def op_wait(self, _: Instruction, lock: Reference, *__: Datum) -> None:
        self._hold_on(lock)
        raise Cut(f"the call waits, {_ALONE}")

    def op_await_level(self, _: Instruction, gauge: Reference, __: int, level: Number) -> int:
        if self.trail.decide(terms.less(self.read(self.thing(gauge), 0), level)):
            raise Cut(f"the call blocks, {_ALONE}")
        return int(Outcome.DONE)

    def pack(self, _: Instruction, number: Number) -> Number:
        """The `long` that stands for a `\\bigint`."""
        low, high = terms.bounds(number)
        if low >= -(1 << 63) and high < (1 << 63 if isinstance(number, Term) else _FIRST_LARGE):
            return number
        self._large.append(number)
        return _FIRST_LARGE + len(self._large) - 1

    def unpack(self, _: Instruction, word: Number) -> Number:
        if isinstance(word, int):
            return self._large[word - _FIRST_LARGE] if word >= _FIRST_LARGE else word
        if word.name and word.high >= _FIRST_LARGE:
            self.search.remark(Topic.BOUND, "a \\bigint that is an input has 64 bits")
        return word

    def op_current_thread(self, _: Instruction) -> Thing:
        return self._thread

    def op_may_guard(self, _: Instruction) -> int:
        return 0

    def op_may_choose(self, _: Instruction) -> int:
        return int(self.is_checked)

    def op_choose(self, _: Instruction, low: Number, high: Number) -> Number:
        self.is_repeatable = False
        self.changes += 1
        value = self.trail.variable(terms.bounds(low)[0], terms.bounds(high)[1])
        if not self.trail.decide(terms.both(terms.at_most(low, value), terms.at_most(value, high))):
            raise Dropped
        return value

    def op_drop(self, _: Instruction) -> None:
        raise Dropped

    def op_halt(self, _: Instruction) -> None:
        raise CannotRun("an exit from the program")

    def op_refuse(self, _: Instruction, message: Reference) -> None:
        raise CannotRun(f"this: {text_of(self.exported(message))}")

    def op_remark(self, instruction: Instruction, message: Reference) -> None:
        self.search.remark(instruction.operand, text_of(self.exported(message)) or "", self.place)

    def op_reach(self, instruction: Instruction) -> None:
        self.search.reached.add(instruction.operand)

    def op_tracked(self, *_: Datum) -> int:
        return 1

    def _zero(self, *_: Datum) -> int:
        return 0

    op_here = op_parameter = op_sketch = op_queued = op_waiting = _zero


def _special(name: str) -> str:
    if _BOXING.fullmatch(name):
        return "box"
    if name.startswith("java.util.") and (_CHANGING.search(name) or _ASKING.search(name)):
        return "collection"
    if name.startswith("jmlcheck.vm.Clock.beginReading("):
        return "clock"
    if COMPARING.fullmatch(name) or name == HASHING:
        return "compare"
    return "spell" if SPELLING.fullmatch(name) or name == FORMATTING else ""


def _refuse_message() -> None:
    raise CannotRun("the message of an exception about an index or a length")
