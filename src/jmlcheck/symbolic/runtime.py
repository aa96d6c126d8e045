"""The instructions on objects and classes."""

from collections.abc import Iterable

from jmlcheck.bir.code import Function, Instruction, Topic
from jmlcheck.bir.ops import Fault, InitState
from jmlcheck.bir.types import Access, Array, Primitive, Record, Trait, Type
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.checks import Checks
from jmlcheck.symbolic.decisions import Trail
from jmlcheck.symbolic.memory import holds_reference, is_subtype
from jmlcheck.symbolic.objects import (
    LIBRARY_TIME,
    CannotRun,
    Cut,
    Datum,
    Learnt,
    Reference,
    Thing,
    Thrown,
    settled,
)
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number, Term
from jmlcheck.translator.jvm.classfile import ClassFile


class Runtime(Checks):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search)
        self.is_repeatable = True
        self._own: dict[Constant, Thing] = {}
        self._identities: dict[Thing, int] = {}

    def statics(self) -> Iterable[Thing]:
        return [each for each in self._own.values() if each.type.traits & Trait.GLOBALS]

    def constant(self, constant: Constant) -> Thing:
        """The user's are made again for each path."""
        type_ = constant.type
        is_users = isinstance(type_, Record) and not type_.traits & Trait.LIBRARY
        table = self._own if is_users else self.search.library
        if constant not in table:
            size = len(type_.fields if isinstance(type_, Record) else constant.slots)
            birth = 0 if is_users else LIBRARY_TIME
            thing = table[constant] = Thing(type_, birth, size, constant=constant)
            for slot, each in enumerate(constant.slots):
                blank = None if holds_reference(type_, slot) else 0
                value = self.constant(each) if isinstance(each, Constant) else each or blank
                thing.writes[slot] = [(birth, value)]
            if is_users and self.start and type_.traits & Trait.GLOBALS:
                self.forget_variables(thing)
        return table[constant]

    def forget_variables(self, statics: Thing) -> None:
        """The call may come at any time, so a static field that is not final is an input."""
        assert isinstance(statics.type, Record)
        statics.depth, statics.birth = 0, self.start
        for each in statics.type.fields:
            if each.access & (Access.FINAL | Access.QUIET):
                statics.writes.setdefault(each.slot, [(0, 0 if each.holds else None)])
            else:
                statics.writes.pop(each.slot, None)

    def initialise(self, cls: ClassFile) -> None:
        if function := self.linker.initialisers.function(cls):
            self._initialise(self.layout.statics(cls), function)

    def _initialise(self, group: Constant, function: Function) -> None:
        if self.read(self.constant(group), 0) in (InitState.INITIALISED, InitState.INITIALISING):
            return
        if group.type.traits & Trait.LIBRARY:
            with self.building_at(LIBRARY_TIME):
                # Only the first path comes here, and the others must count as it does.
                changes, things, self.things = self.changes, self.things, []
                try:
                    self.run(function, [])
                except BaseException as stop:
                    if not isinstance(stop, Thrown):  # No later path may find it half done.
                        self.search.library.clear()
                    raise
                self.changes, self.things = changes, things
        elif self.start:
            self.search.initialised[self.linker.classes[group.name.replace(".", "/")]] = None
            raise Learnt
        else:
            outer, self.check = self.check, None
            self.run(function, [])
            self.check = outer

    def constants_of(self, enum: ClassFile) -> list[Thing]:
        self.initialise(enum)
        fields = map(self.layout.static, self.classes.constants_of(enum))
        return [self.read(self.constant(group), field.slot) for group, field in fields]

    def exported(self, value: Datum) -> Value:
        """For the host, which takes numbers, strings and classes."""
        if isinstance(value, Term):
            raise CannotRun("a native method with an argument that depends on the input")
        if isinstance(value, int) or self.is_null(value):
            return value if isinstance(value, int) else None
        thing = self.thing(value)
        if thing.constant or not (thing.type.traits & Trait.VALUE or isinstance(thing.type, Array)):
            return thing.constant or Object(thing.type, 0, None)
        size = self.exported(thing.length)
        assert isinstance(size, int)
        return Object(thing.type, 0, tuple(self.exported(self.read(thing, e)) for e in range(size)))

    def _element(self, reference: Reference, index: Number) -> Thing:
        thing, decide = self.thing(reference), self.trail.decide
        if not decide(terms.both(terms.at_most(0, index), terms.less(index, thing.length))):
            raise self.fault(Fault.INDEX)
        return thing

    def op_constant(self, instruction: Instruction) -> Thing:
        return self.constant(instruction.operand)

    def op_call_virtual(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self.call(self._selected(instruction, self.thing(arguments[0]).type), arguments)

    def op_call_mirrored(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self.call(self._selected(instruction, _denoted(arguments[0])), arguments)

    def _selected(self, instruction: Instruction, type_: Type) -> Function:
        key, known = (instruction.operand, type_), self.search.selected
        return known.get(key) or known.setdefault(key, instruction.operand.select(type_))

    def op_host(self, instruction: Instruction, *arguments: Datum) -> Datum:
        result = instruction.operand.compute([*map(self.exported, arguments)])
        return self.constant(result) if isinstance(result, Constant) else result

    def op_new_record(self, instruction: Instruction) -> Thing:
        return self._new(instruction.operand, 0)

    def op_new_array(self, instruction: Instruction, length: Number) -> Thing:
        return self._new(instruction.operand, length)

    def op_new_mirrored_array(self, _: Instruction, mirror: Thing, length: Number) -> Thing:
        return self._new(_denoted(mirror), length)

    def op_new_alike(self, _: Instruction, reference: Reference) -> Thing:
        model = self.thing(reference)
        made = self._new(model.type, model.length)
        made.is_marked = model.is_marked
        return made

    def _new(self, type_: Type, length: Number) -> Thing:
        if self.trail.decide(terms.less(length, 0)):
            raise self.fault(Fault.NEGATIVE_LENGTH)
        made = self.allocate(type_, length)
        made.is_ghost = bool(self.check and self.check.writes)
        return made

    def op_length(self, _: Instruction, array: Reference) -> Number:
        return self.thing(array).length

    def op_get_field(self, instruction: Instruction, owner: Reference) -> Datum:
        return self.load(self.thing(owner), instruction.operand.slot)

    def op_set_field(self, instruction: Instruction, owner: Reference, value: Datum) -> None:
        self.store(self.thing(owner), instruction.operand.slot, value)

    def op_get_global(self, instruction: Instruction) -> Datum:
        return self.load(self.constant(instruction.operand.group), instruction.operand.field.slot)

    def op_set_global(self, instruction: Instruction, value: Datum) -> None:
        self.store(self.constant(instruction.operand.group), instruction.operand.field.slot, value)

    def op_get_slot(self, _: Instruction, owner: Reference, index: Number) -> Datum:
        thing = self._element(owner, index)
        return self.load(thing, index if isinstance(thing.type, Array) else self.pinned(index))

    def op_set_slot(self, _: Instruction, owner: Reference, index: Number, value: Datum) -> None:
        thing = self._element(owner, index)
        if isinstance(thing.type, Record):
            index = self.pinned(index)
        elif not (
            isinstance(thing.type.element, Primitive) or self._fits(value, thing.type.element)
        ):
            raise self.fault(Fault.STORE, value)
        elif (
            thing.depth is not None and holds_reference(thing.type, 0) and self.is_made(thing.birth)
        ):
            raise Cut("an array that the code has made may be of a narrower type")
        self.store(thing, index, value)

    def _fits(self, reference: Reference, type_: Type) -> bool:
        known = settled(reference)
        if known is None or is_subtype(known.type, type_):
            return True
        return self.is_null(known) or self.is_instance(known, type_)

    def op_slot_is_reference(self, _: Instruction, owner: Reference, index: Number) -> int:
        type_ = self._element(owner, index).type
        return int(holds_reference(type_, 0 if isinstance(type_, Array) else self.pinned(index)))

    def op_instance_of(self, instruction: Instruction, reference: Reference) -> int:
        return int(self.is_instance(reference, instruction.operand))

    def op_cast(self, instruction: Instruction, reference: Reference) -> None:
        if not self._fits(reference, instruction.operand):
            target = self.constant(self.program.mirror(instruction.operand))
            raise self.fault(Fault.CAST, reference, target)

    def op_require_non_null(self, _: Instruction, reference: Reference) -> None:
        if self.is_null(reference):
            raise self.fault(Fault.NULL)

    def op_mirror(self, _: Instruction, reference: Reference) -> Thing:
        thing, frame = self.thing(reference), self.frames[-1]
        if thing in self.samples and not frame.function.is_library:
            # It may be compared with any class literal.
            for each in (each.operand for each in frame.code.body.code):
                if isinstance(each, Constant) and each.denotes:
                    self.widen(thing, each.denotes)
        return self.constant(self.program.mirror(thing.type))

    def op_identity(self, _: Instruction, reference: Reference, _mirrored: Number) -> int:
        if self.is_null(reference):
            return 0
        self.is_repeatable = False
        self.search.remark(Topic.ASSUMPTION, "identity hashes are 1, 2, 3 and so on")
        return self._identities.setdefault(self.thing(reference), len(self._identities) + 1)

    def op_weakly_holding(self, _: Instruction) -> None:
        self.search.remark(Topic.ASSUMPTION, "the garbage collector clears no reference")

    def op_frame(self, _: Instruction, _depth: Number) -> None:
        """Its frames are not those of a real call, so it shows none."""

    def op_is_published(self, _: Instruction, reference: Reference) -> int:
        """Inputs are, and whatever has been stored in something that is."""
        thing = self.thing(reference)
        if thing.birth <= self.start and self.start:
            return 1
        found = {*self.statics(), *(e for e in self.things if self.start and e.birth <= self.start)}
        work = [*found]
        while work and thing not in found:
            held = {settled(e) for writes in work.pop().writes.values() for _, e in writes}
            work += (e for e in held - found if isinstance(e, Thing) and e.birth != LIBRARY_TIME)
            found.update(work)
        return int(thing in found)

    def op_count_write(self, _: Instruction, reference: Reference) -> None:
        thing = self.thing(reference)
        if self.check:
            self.store(thing, 0, self.read(thing, 0))
        else:
            self.note_write(thing, 0)

    def op_mark(self, _: Instruction, reference: Reference) -> None:
        self.thing(reference).is_marked = True

    def op_marked(self, _: Instruction, reference: Reference) -> int:
        return int(self.thing(reference).is_marked)

    def op_initialise(self, instruction: Instruction) -> None:
        self._initialise(*instruction.operand)

    def op_begin_init(self, instruction: Instruction) -> Datum:
        group = self.constant(instruction.operand)
        found = self.read(group, 0)
        if found == InitState.UNINITIALISED:
            self.write(group, 0, int(InitState.INITIALISING))
        return found

    def op_end_init(self, instruction: Instruction, has_succeeded: int) -> None:
        state = InitState.INITIALISED if has_succeeded else InitState.FAILED
        self.write(self.constant(instruction.operand), 0, int(state))

    def op_initialised(self, instruction: Instruction) -> int:
        return int(self.read(self.constant(instruction.operand), 0) == InitState.INITIALISED)


def _denoted(mirror: Reference) -> Type:
    known = settled(mirror)
    if not (isinstance(known, Thing) and known.constant and known.constant.denotes):
        raise CannotRun("a class that depends on the input")
    return known.constant.denotes
