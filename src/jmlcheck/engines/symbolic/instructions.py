"""The instructions on objects and classes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function, Instruction, Topic
from jmlcheck.bir.ops import Fault, InitState
from jmlcheck.bir.types import Array, Primitive, Record, Trait, Type
from jmlcheck.bir.values import Constant, Object, Value
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.heap import holds_reference, is_subtype
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    LIBRARY_TIME,
    Datum,
    Reference,
    SymbolicObject,
    Thrown,
    settled,
)
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.engines.symbolic.terms import Number, Term
from jmlcheck.translator.classes.classfile import ClassFile
from jmlcheck.translator.classes.descriptors import THROWABLE

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path


class Constants:
    """Literals and static fields, and the initialisation of classes."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._search = path, path.heap, path.search
        self._own: dict[Constant, SymbolicObject] = {}

    def statics(self) -> list[SymbolicObject]:
        """Of the user's classes."""
        return [each for each in self._own.values() if each.type.traits & Trait.GLOBALS]

    def of(self, constant: Constant) -> SymbolicObject:
        """The user's are made again for each path."""
        type_ = constant.type
        is_users = isinstance(type_, Record) and not type_.traits & Trait.LIBRARY
        table = self._own if is_users else self._search.library
        if constant not in table:
            if is_users and self._heap.start and type_.traits & Trait.GLOBALS:
                learn(self._search.lessons.initialised, self._path.class_of_statics(type_))
            size = len(type_.fields if isinstance(type_, Record) else constant.slots)
            birth = 0 if is_users else LIBRARY_TIME
            obj = table[constant] = SymbolicObject(type_, birth, size, constant=constant)
            for slot, each in enumerate(constant.slots):
                blank = None if holds_reference(type_, slot) else 0
                value = self.of(each) if isinstance(each, Constant) else each or blank
                obj.writes[slot] = [(birth, value)]
        return table[constant]

    def initialise(self, cls: ClassFile) -> None:
        linker = self._path.linker
        self.of(linker.layout.statics(cls))
        if function := linker.initialisers.function(cls):
            self._initialise(linker.layout.statics(cls), function)

    def _initialise(self, group: Constant, function: Function) -> None:
        heap, path = self._heap, self._path
        if heap.read(self.of(group), 0) in (InitState.INITIALISED, InitState.INITIALISING):
            return
        if not group.type.traits & Trait.LIBRARY:
            if heap.start:
                learn(self._search.lessons.initialised, path.class_of_statics(group.type))
            outer, path.checks.check = path.checks.check, None
            path.interpreter.run(function, [])
            path.checks.check = outer
            return
        with heap.stopped_at(LIBRARY_TIME), path.checks.suspended():
            # Only the first path comes here, and the others must count as it does.
            changes, objects, heap.objects = heap.changes, heap.objects, []
            try:
                path.interpreter.run(function, [])
            except BaseException as stop:
                if not isinstance(stop, Thrown):  # No later path may find it half done.
                    self._search.library.clear()
                raise
            heap.changes, heap.objects = changes, objects

    def of_enum(self, enum: ClassFile) -> list[SymbolicObject]:
        self.initialise(enum)
        fields = map(self._path.layout.static, self._path.classes.constants_of(enum))
        return [self._heap.read(self.of(group), field.slot) for group, field in fields]

    def op_constant(self, instruction: Instruction) -> SymbolicObject:
        return self.of(instruction.operand)

    def op_get_global(self, instruction: Instruction) -> Datum:
        group, field = instruction.operand
        self._path.statics.note_use(self.of(group), field.slot)
        return self._path.checks.load(self.of(group), field.slot)

    def op_set_global(self, instruction: Instruction, value: Datum) -> None:
        group, field = instruction.operand
        self._path.statics.note_use(self.of(group), field.slot)
        self._path.checks.store(self.of(group), field.slot, value)

    def op_initialise(self, instruction: Instruction) -> None:
        self._initialise(*instruction.operand)

    def op_begin_init(self, instruction: Instruction) -> Datum:
        group = self.of(instruction.operand)
        found = self._heap.read(group, 0)
        if found == InitState.UNINITIALISED:
            self._heap.write(group, 0, int(InitState.INITIALISING))
        return found

    def op_end_init(self, instruction: Instruction, has_succeeded: int) -> None:
        state = InitState.INITIALISED if has_succeeded else InitState.FAILED
        self._heap.write(self.of(instruction.operand), 0, int(state))

    def op_initialised(self, instruction: Instruction) -> int:
        return int(self._heap.read(self.of(instruction.operand), 0) == InitState.INITIALISED)


class Instructions:
    """The instructions that make, read, write and test objects."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._search = path, path.heap, path.search
        self._inputs, self._checks = path.inputs, path.checks
        self._object_of, self._fault = path.inputs.object_of, path.interpreter.fault
        self._sampled: dict[Type, Type] = {}
        """Input arrays whose class the code has read, perhaps to make a copy of that class."""

    def exported(self, value: Datum) -> Value:
        """For the host, which takes numbers, strings and classes."""
        if isinstance(value, Term):
            raise End(Reason.REFUSED, "a native method with an argument that depends on the input")
        if isinstance(value, int) or self._inputs.is_null(value):
            return value if isinstance(value, int) else None
        obj = self._object_of(value)
        if obj.constant or not (obj.type.traits & Trait.VALUE or isinstance(obj.type, Array)):
            return obj.constant or Object(obj.type, 0, None)
        size = self.exported(obj.length)
        assert isinstance(size, int)
        slots = (self.exported(self._heap.read(obj, each)) for each in range(size))
        return Object(obj.type, 0, tuple(slots))

    def array_of(self, type_: Type, elements: Sequence[SymbolicObject]) -> SymbolicObject:
        array = self._heap.allocate(type_, len(elements))
        for slot, each in enumerate(elements):
            self._heap.write(array, slot, each)
        return array

    def _element(self, reference: Reference, index: Number) -> SymbolicObject:
        obj = self._object_of(reference)
        is_inside = terms.both(terms.at_most(0, index), terms.less(index, obj.length))
        if not self._path.condition.decide(is_inside):
            raise self._fault(Fault.INDEX)
        return obj

    def op_call_virtual(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self._dispatch(instruction, self._object_of(arguments[0]).type, arguments)

    def op_call_mirrored(self, instruction: Instruction, *arguments: Datum) -> Datum:
        return self._dispatch(instruction, _denoted(arguments[0]), arguments)

    def _dispatch(self, instruction: Instruction, type_: Type, arguments: Sequence[Datum]) -> Datum:
        key, known = (instruction.operand, type_), self._search.known
        function = known.get(key) or known.setdefault(key, instruction.operand.select(type_))
        return self._path.interpreter.call(function, arguments)

    def op_host(self, instruction: Instruction, *arguments: Datum) -> Datum:
        result = instruction.operand.compute([*map(self.exported, arguments)])
        return self._path.constants.of(result) if isinstance(result, Constant) else result

    def op_new_record(self, instruction: Instruction) -> SymbolicObject:
        made, classes = self._new(instruction.operand, 0), self._path.classes
        if self._path.condition.supposed and classes.extends(
            self._path.layout.class_of(made.type), THROWABLE
        ):
            raise Thrown(made)  # Its message is of no use on a way that no input may take.
        return made

    def op_new_array(self, instruction: Instruction, length: Number) -> SymbolicObject:
        return self._new(instruction.operand, length)

    def op_new_mirrored_array(
        self, _: Instruction, mirror: SymbolicObject, length: Number
    ) -> SymbolicObject:
        made = self._new(_denoted(mirror), length)
        made.sampled = self._sampled.get(made.type)
        return made

    def op_new_alike(self, _: Instruction, reference: Reference) -> SymbolicObject:
        model = self._object_of(reference)
        made = self._new(model.type, model.length)
        made.is_marked, made.sampled = model.is_marked, model.sampled
        return made

    def _new(self, type_: Type, length: Number) -> SymbolicObject:
        if self._path.condition.decide(terms.less(length, 0)):
            raise self._fault(Fault.NEGATIVE_LENGTH)
        made, check = self._heap.allocate(type_, length), self._checks.check
        made.is_ghost = bool(check and check.writes)
        return made

    def op_length(self, _: Instruction, array: Reference) -> Number:
        return self._object_of(array).length

    def op_get_field(self, instruction: Instruction, owner: Reference) -> Datum:
        obj = self._object_of(owner)
        value = self._checks.load(obj, instruction.operand.slot)
        if obj.is_marked and instruction.operand.holds is None and self._checks.is_in_the_call:
            self._checks.parts[value, obj] = None
        return value

    def op_set_field(self, instruction: Instruction, owner: Reference, value: Datum) -> None:
        self._checks.store(self._object_of(owner), instruction.operand.slot, value)

    def op_get_slot(self, _: Instruction, owner: Reference, index: Number) -> Datum:
        obj = self._element(owner, index)
        if isinstance(obj.type, Record):
            return self._checks.load(obj, self._heap.pinned(index))
        if (bucket := self._path.tables.scanned(obj, index)) is not NotImplemented:
            return bucket
        return self._checks.load(obj, index)

    def op_set_slot(self, _: Instruction, owner: Reference, index: Number, value: Datum) -> None:
        obj = self._element(owner, index)
        if isinstance(obj.type, Record):
            index = self._heap.pinned(index)
        elif not isinstance(obj.type.element, Primitive):
            self._inputs.consider_narrower(obj)
            if not self._fits(value, obj.type.element):
                raise self._fault(Fault.STORE, value)
        self._checks.store(obj, index, value)

    def _fits(self, reference: Reference, type_: Type) -> bool:
        known = settled(reference)
        if known is None or is_subtype(known.type, type_):
            return True
        return self._inputs.is_null(known) or self._inputs.is_instance(known, type_)

    def op_slot_is_reference(self, _: Instruction, owner: Reference, index: Number) -> int:
        type_ = self._element(owner, index).type
        slot = 0 if isinstance(type_, Array) else self._heap.pinned(index)
        return int(holds_reference(type_, slot))

    def op_instance_of(self, instruction: Instruction, reference: Reference) -> int:
        return int(self._inputs.is_instance(reference, instruction.operand))

    def ask_class(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        """The real method runs, once the object can have the class."""
        mirror, given = settled(arguments[0]), arguments[1]
        wanted = isinstance(mirror, SymbolicObject) and mirror.constant and mirror.constant.denotes
        if wanted and not self._inputs.is_null(given):
            self._inputs.consider(self._object_of(given), wanted)
        return NotImplemented

    def op_cast(self, instruction: Instruction, reference: Reference) -> None:
        if not self._fits(reference, instruction.operand):
            if self._path.client.breaks_a_bound(self._object_of(reference)):
                raise End(Reason.COVERED)  # javac lets no caller pass it.
            target = self._path.constants.of(self._search.program.mirror(instruction.operand))
            raise self._fault(Fault.CAST, reference, target)

    def op_require_non_null(self, _: Instruction, reference: Reference) -> None:
        if self._inputs.is_null(reference):
            raise self._fault(Fault.NULL)

    def op_mirror(self, _: Instruction, reference: Reference) -> SymbolicObject:
        obj, frames = self._object_of(reference), self._path.interpreter.frames
        caller = frames[-2:][0]  # The last is `getClass`, or a method of `Class`.
        if isinstance(obj.sampled, Array):
            self._sampled[obj.type] = obj.sampled
        if obj.sampled and not caller.function.is_library:
            self._path.bound("an object whose class is read has one that the code around it names")
            for each in self._types_in_sight():
                self._inputs.consider_sharing(obj, each)
        return self._path.constants.of(self._search.program.mirror(obj.type))

    def _types_in_sight(self) -> Iterator[Type]:
        """The class literals of running methods and of initialisers, and the types at hand."""
        linker, frames = self._path.linker, self._path.interpreter.frames
        users = [each for each in frames if not each.function.is_library]
        initialisers = map(
            linker.classes.__getitem__,
            (e.type.name.replace(".", "/") for e in self._path.constants.statics()),
        )
        methods = (each.methods.get(("<clinit>", "()V")) for each in initialisers)
        bodies = [*(e.code.body for e in users), *(linker.function(e).body for e in methods if e)]
        literals = (each.operand for body in bodies for each in body.code)
        yield from (
            each.denotes for each in literals if isinstance(each, Constant) and each.denotes
        )
        for each in (settled(register) for frame in users for register in frame.registers):
            if isinstance(each, SymbolicObject):
                yield (each.constant and each.constant.denotes) or each.type

    def op_weakly_holding(self, _: Instruction) -> None:
        self._search.remark(Topic.ASSUMPTION, "the garbage collector clears no reference")

    def op_frame(self, _: Instruction, _depth: Number) -> None:
        """Its frames are not those of a real call, so it shows none."""

    def op_is_published(self, _: Instruction, reference: Reference) -> int:
        """Inputs are, and whatever has been stored in something that is."""
        obj, heap = self._object_of(reference), self._heap
        if obj.birth <= heap.start and heap.start:
            return 1
        inputs = (each for each in heap.objects if each.birth < ENTRY <= heap.clock)
        return int(obj in heap.held_by([*self._path.constants.statics(), *inputs]))

    def op_count_write(self, _: Instruction, reference: Reference) -> None:
        obj = self._object_of(reference)
        if self._checks.check:
            self._checks.store(obj, 0, self._heap.read(obj, 0))
        else:
            self._checks.note_write(obj, 0)

    def op_mark(self, _: Instruction, reference: Reference) -> None:
        self._object_of(reference).is_marked = True

    def op_marked(self, _: Instruction, reference: Reference) -> int:
        return int(self._object_of(reference).is_marked)


def _denoted(mirror: Reference) -> Type:
    known = settled(mirror)
    if not (isinstance(known, SymbolicObject) and known.constant and known.constant.denotes):
        raise End(Reason.REFUSED, "a class that depends on the input")
    return known.constant.denotes
