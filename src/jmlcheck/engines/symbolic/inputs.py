"""Lazy initialisation. Whether a reference is null, what it equals, its class, and which object it
is, are each decided only when the code can tell."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function
from jmlcheck.bir.ops import Fault
from jmlcheck.bir.types import Array, Record, Trait, Type
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.classes import UNBOXED
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.heap import is_subtype
from jmlcheck.engines.symbolic.objects import (
    ENTRY,
    Datum,
    Holder,
    Origin,
    Reference,
    SymbolicObject,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.recipes import COMPLETE
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.engines.symbolic.terms import Number
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PRIVATE,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
)
from jmlcheck.translator.targets.generated.generics import JavaType

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

_BITS = {"Z": 1, "B": -8, "C": 16, "S": -16, "I": -32, "J": -64, "F": -32, "D": -64}
_CACHED = {"Z": (0, 1), "C": (0, 127), **dict.fromkeys("BSIJ", (-128, 127))}
_ASKS_EQUALS_NEXT = re.compile(r"java\.util\.(Objects\.equals|(concurrent\.Concurrent)?HashMap\b)")
_SLACK = 3
"""How far past the bound an input may grow, where nothing looks but it must not be null."""


class Inputs:
    """The references that a path did not make. `Maker` makes what they turn out to be."""

    def __init__(self, path: "Path") -> None:
        self._path, self._condition, self._heap, self._search = (
            path,
            path.condition,
            path.heap,
            path.search,
        )
        self._classes, self._layout, self._lessons = path.classes, path.layout, path.search.lessons
        self.aliases: list[SymbolicObject] = []
        """What an input can be, if it is no new object."""
        self.guessed: dict[ClassFile, None] = {}
        """The path has read a final field of theirs that no constructor wrote."""
        self.doubted: dict[Holder, None] = {}
        """Their code may never let the input be as it is on this path."""
        self.shared: set[SymbolicObject | Unknown] = set()
        """What a second reference has turned out to be."""
        self.eras: dict[SymbolicObject, int] = {}
        """Each unknown string or box, with the time by which it had been made."""
        self.is_completing = False
        self._unknowns: list[Unknown] = []
        self._apart: list[tuple[Reference, Reference]] = []

    def is_value(self, type_: Type) -> bool:
        """It never changes, so its identity can wait until the code asks."""
        return bool(type_.traits & Trait.VALUE) or type_ in self._classes.any_values

    def unknown(self, declared: JavaType, time: int, origin: Origin, erased: str = "") -> Datum:
        """The array in a `T[]` has the erased type."""
        descriptor = declared.descriptor
        if bits := _BITS.get(descriptor):
            return self._condition.variable(*terms.range_of(bits), is_number=descriptor not in "FD")
        type_ = self._layout.type(erased if erased.startswith("[") else descriptor)
        self._unknowns.append(Unknown(declared, type_, max(time, ENTRY), origin))
        return self._unknowns[-1]

    def unknown_in(self, obj: SymbolicObject, slot: int, time: int) -> Datum:
        way, type_ = obj.origin or Origin(), obj.type
        if isinstance(type_, Array):
            array = obj.declared or JavaType(self._layout.descriptor(type_))
            element = JavaType(array.descriptor[1:], array.arguments)
            way = Origin(way.root, way.holder, (*way.chain, element), way.is_private, True)
            if way.holder and way.is_private and isinstance(type_.element, Array):
                self.doubted[way.holder] = None  # Few classes ever replace a matrix's rows.
            return self.unknown(element, time, way)
        info = self._classes.info_of(type_.fields[slot])
        declared = self._classes.declared_field(info, obj.declared)
        if obj.constant:
            way, cls = Origin(info, info), info.owner
        else:
            cls = self._layout.class_of(type_)
        holder, is_private = way.holder or (None if cls.is_jdk else cls), info.access & PRIVATE
        is_guess = obj.is_lazy and not cls.is_jdk
        if is_guess and info.access & FINAL:
            self.guessed[cls] = None
        # With no JML, no invariant can say what the field holds.
        is_unsaid = not self._path.linker.contracts.invariants.is_specified(info.owner)
        is_hidden = is_private or way.is_private
        if holder and is_hidden and is_unsaid and (not cls.is_jdk or declared.descriptor[0] == "L"):
            self.doubted[holder] = None
        if holder and is_hidden and declared.descriptor[1:-1] in COMPLETE:
            self.doubted[holder] = None
        guessed = (cls, info) if is_guess else None
        way = Origin(way.root, holder, (*way.chain, declared), bool(is_hidden), True, guessed)
        value = self.unknown(declared, time, way, info.descriptor)
        if isinstance(value, Unknown):
            value.default = self._heap.peek(obj, slot, time)[1] if time < ENTRY else None
            if info.name.startswith("this$") and info.access & SYNTHETIC:
                value.is_null = False
        return value

    def is_null(self, reference: Reference) -> bool:
        reference = settled(reference)
        if isinstance(reference, Unknown) and reference.is_null is None:
            reference.is_null = self._condition.choose(2) == 0
            return reference.is_null
        return reference is None

    def is_same(self, left: Reference, right: Reference) -> bool:
        if settled(left) is settled(right):
            return True
        nulls = self.is_null(left), self.is_null(right)
        if any(nulls):
            return all(nulls)
        one, other = settled(left), settled(right)
        assert one
        assert other
        if (one.type.traits | other.type.traits) & Trait.GLOBALS:
            return False
        if self.is_value(one.type) or self.is_value(other.type):
            return self._are_one_value(*sorted((one, other), key=lambda e: self.is_value(e.type)))
        if isinstance(other, Unknown) and (
            isinstance(one, SymbolicObject) or is_subtype(one.type, other.type)
        ):
            one, other = other, one
        for sample, rival in ((one, other), (other, one)):
            if isinstance(sample, SymbolicObject):
                self.consider_sharing(sample, rival.type)
            if (
                isinstance(sample, SymbolicObject)
                and rival.origin
                and is_subtype(sample.type, rival.type)
            ):
                self._path.statics.note_comparison(sample)
        if isinstance(one, SymbolicObject):
            self._path.abstraction.note_comparison(one, other)
            self._path.calculations.note_comparison(one)
            return False
        if isinstance(other, Unknown) and not is_subtype(other.type, one.type):
            may_overlap = any(self._layout.class_of(e.type).is_interface for e in (one, other))
            return may_overlap and self.is_same(self.object_of(one), other)
        if (
            self._may_be(one, other)
            and other not in self._rivals(one)
            and self._condition.choose(2)
        ):
            self._merge(one, other)
            return True
        self._apart.append((one, other))
        return False

    def _are_one_value(
        self, any_: SymbolicObject | Unknown, value: SymbolicObject | Unknown
    ) -> bool:
        frames, decide = self._path.interpreter.frames, self._condition.decide
        if frames and _ASKS_EQUALS_NEXT.match(frames[-1].function.name):
            return False
        if not self.is_instance(any_, value.type):
            return False
        pair = self.twin_of(self.object_of(any_)), self.twin_of(self.object_of(value))
        one, other = sorted(pair, key=lambda each: each.origin is None)
        if one is other or one.type is not other.type:
            return one is other
        is_cached = self.is_cached(one)
        if 0 not in (is_cached, self.is_cached(other)) and decide(
            terms.both(is_cached, self.are_equal(one, other))
        ):
            self._note_cached(one, other)
            return True
        # Code that makes a string makes a new one, which only a later unknown can be.
        era = self.eras.get(one, ENTRY)
        is_older = other.birth < self._heap.start or ENTRY < other.birth <= era
        can_be_one = one.origin and (other.origin or other.constant or is_older)
        if not can_be_one or other in self._rivals(one) or not decide(self.are_equal(one, other)):
            return False
        if self._condition.choose(2):
            one.twin = other
        else:
            self._apart.append((one, other))
        return one.twin is other

    def _note_cached(self, *boxes: SymbolicObject) -> None:
        for era in (self.eras[each] for each in boxes if each in self.eras):
            if self._path.has_skipped_to(era):
                raise End(Reason.UNCOVERED, "the code may have made a box with `new`")
            self._path.bound("a box that is passed in comes from `valueOf`")

    def twin_of(self, obj: SymbolicObject) -> SymbolicObject:
        return self.twin_of(obj.twin) if obj.twin else obj

    def are_equal(self, one: SymbolicObject, other: SymbolicObject) -> Number:
        """Of two values of one class."""
        if one.type.name == "java.lang.String":
            return self._path.texts.are_equal(one, other)
        return terms.equal(self._heap.read(one, 0), self._heap.read(other, 0))

    def is_cached(self, box: SymbolicObject) -> Number:
        """Whether `valueOf` always gives one object for its value."""
        letter = UNBOXED.get(box.type.name.replace(".", "/"), "")
        if letter not in _CACHED or not (box.is_canonical or box.birth < 0):
            return 0
        (low, high), value = _CACHED[letter], self._heap.read(box, 0)
        return terms.is_within(value, low, high)

    def _rivals(self, reference: SymbolicObject | Unknown) -> list[Reference]:
        """What the path has told from it."""
        pairs = ([settled(one), settled(other)] for one, other in self._apart)
        ends = (
            [self.twin_of(e) if isinstance(e, SymbolicObject) else e for e in pair]
            for pair in pairs
        )
        return [pair[pair[0] is reference] for pair in ends if reference in pair]

    def _may_be(self, unknown: Unknown, other: SymbolicObject | Unknown) -> bool:
        if not is_subtype(other.type, unknown.type):
            return False
        if isinstance(other, SymbolicObject) and not (
            other.birth <= unknown.era and self._path.maker.is_at_hand(other, unknown.origin)
        ):
            return False
        if not self._classes.can_be(unknown.declared, other.type):
            return False
        type_ = other.declared
        if type_ and type_.arguments and not self._classes.can_share(unknown.declared, type_):
            return False
        return not any(is_subtype(other.type, each) for each in unknown.banned)

    def _merge(self, unknown: Unknown, other: SymbolicObject | Unknown) -> None:
        unknown.target, one, way = other, unknown.origin, other.origin or unknown.origin
        self.shared.add(other)
        is_part = isinstance(other.type, Array) or other.type.traits & Trait.LIBRARY
        is_sentinel = isinstance(way.holder, FieldInfo) and one.holder
        is_foreign = one.root is not way.root and not is_sentinel
        # Only the code can tell whether it ever lets two owners share what it keeps private.
        if (one.is_private or way.is_private) and (is_part or is_foreign):
            self.doubted |= dict.fromkeys(filter(None, (one.holder, way.holder)))
        if isinstance(other, Unknown):
            other.banned += unknown.banned
            other.era, other.default = min(other.era, unknown.era), None
            nearer = min(one.chain, way.chain, key=len)
            way = way if way.holder else one
            other.origin = replace(way, chain=nearer, needs=one.needs + other.origin.needs)

    def consider(self, sample: SymbolicObject, wanted: Type) -> None:
        """The code asks whether it has a class that was not among those to pick from."""
        type_ = sample.sampled
        if type_ and not is_subtype(sample.type, wanted) and not self.is_completing:
            known = self._classes.kinds_of(type_)
            kinds = (e for e in self._classes.kinds_within(type_, wanted) if e not in known)
            learn(self._lessons.kinds, *((type_, each) for each in kinds))

    def consider_sharing(self, sample: SymbolicObject, type_: Type) -> None:
        """A reference of that type could be to it, if it had another class."""
        cls = self._layout.class_of(type_)
        is_made_here = not cls.is_jdk or cls.access & ABSTRACT or self._classes.recipe_for(cls)
        if sample.sampled and (is_made_here or isinstance(type_, Array) or self.is_value(type_)):
            self.consider(sample, type_)

    def consider_narrower(self, array: SymbolicObject) -> None:
        """The code stores into it, which an array of a subtype may not allow."""
        if array.is_lazy and self._path.has_skipped_to(array.birth):
            raise End(Reason.UNCOVERED, "an array that the code has made may be of a narrower type")
        if isinstance(array.sampled, Array):
            kinds = self._classes.narrower(array.sampled)
            learn(self._lessons.kinds, *((array.sampled, each) for each in kinds))

    def compare_any(self, _: Function, arguments: Sequence[Datum]) -> Datum:
        """An object of the other's own class could equal it."""
        if other := settled(arguments[1]):
            self.consider_sharing(self.object_of(arguments[0]), other.type)
        return NotImplemented

    def is_instance(self, reference: Reference, type_: Type) -> bool:
        if self.is_null(reference):
            return False
        known = settled(reference)
        assert known
        if isinstance(known, Unknown) and not is_subtype(known.type, type_):
            if any(is_subtype(type_, each) for each in known.banned):
                return False
            cls = self._layout.class_of(type_)
            is_hidden = cls.is_jdk and not cls.modifiers & PUBLIC  # No input is asked for as such.
            if is_subtype(type_, known.type) and self.is_open(known.type) and not is_hidden:
                if self._condition.choose(2):
                    known.banned.append(type_)
                    return False
                known.type = type_
            else:
                known = self.object_of(known)
        is_telling = type_.traits & Trait.VALUE or type_.name == "java.lang.Comparable"
        if isinstance(known, SymbolicObject) and (
            is_telling or not self._path.interpreter.is_in_library
        ):
            self.consider(known, type_)
        return is_subtype(known.type, type_)

    def is_open(self, type_: Type) -> bool:
        """The list of its classes is only a sample, so each test of the code adds to it."""
        cls = self._layout.class_of(type_)
        return isinstance(type_, Record) and cls.is_jdk and not cls.access & FINAL

    def object_of(self, reference: Reference) -> SymbolicObject:
        if isinstance(reference, SymbolicObject):
            return reference
        if self.is_null(reference):
            raise self._path.interpreter.fault(Fault.NULL)
        known = settled(reference)
        assert known
        return known if isinstance(known, SymbolicObject) else self._resolve(known)

    def chosen(self) -> list[Reference]:
        """What the unknown references have turned out to be."""
        return [*map(settled, self._unknowns)]

    def complete(self) -> None:
        """Decides what the path has left open, as simply as it can."""
        self.is_completing = True
        while open_ := [each for each in self._unknowns if settled(each) is each]:
            for each in open_:
                default = settled(each.default)
                if (
                    default
                    and not (each.banned or each in self.shared)
                    and is_subtype(default.type, each.type)
                ):
                    each.target = default if default is not each else None
                    if isinstance(default, Unknown) and each.is_null is False:
                        default.is_null = False
                each.default = None
            required = [e for e in open_ if settled(e) is e and e.is_null is False]
            for each in () if required else open_:
                each.is_null = each.target is None
            if required:
                self._resolve(required[0])

    def _resolve(self, unknown: Unknown) -> SymbolicObject:
        self._heed_holder(unknown)
        heap, type_ = self._heap, unknown.type
        for each in self.aliases if self.is_open(type_) and not unknown.origin.is_slot else ():
            if (
                each.sampled
                and each.type.traits & Trait.LIBRARY
                and type_.name != "java.lang.Object"
            ):
                self.consider_sharing(each, type_)
        for each in self.aliases if isinstance(type_, Array) and not unknown.origin.is_slot else ():
            if isinstance(each.sampled, Array) and is_subtype(type_, each.sampled):
                self.consider_sharing(each, type_)
        learnt = [kind for asked, kind in self._lessons.kinds if asked is type_]
        kinds = self._kinds(unknown, learnt)
        enums = (each for kind in (type_, *learnt) for each in self._classes.enums_below(kind))
        old = [e for each in enums for e in self._path.constants.of_enum(each)]
        old += self._candidates(unknown, learnt)
        if type_.name == "java.lang.Enum" and not self.is_completing:
            self._path.bound(
                "an Enum that is passed in is a DayOfWeek, or of an enum of the sources"
            )
        rivals = self._rivals(unknown) if old else ()
        old = [e for e in dict.fromkeys(old) if e not in rivals and self._may_be(unknown, e)]
        births = [heap.start]
        if unknown.era > ENTRY:
            eras = {each.era for each in self._unknowns} | {each.time for each in heap.wipes}
            births += sorted(each for each in eras if ENTRY < each <= unknown.era)
        new = [(e, birth) for e in kinds for birth in births[: 1 if self.is_value(e) else None]]
        if not (new or old):
            raise self._why_none(unknown)
        picked = self._condition.choose(len(new) + len(old))
        if picked >= len(new):
            self._merge(unknown, old[picked - len(new)])
            return old[picked - len(new)]
        made = self._path.maker.make(unknown, *new[picked])
        if made in self._rivals(made):  # A factory gave what it had given before.
            raise End(Reason.COVERED)
        return made

    def _heed_holder(self, unknown: Unknown) -> None:
        """Only real code can tell what a field holds, if a new input cannot stand for that."""
        way, type_ = unknown.origin, unknown.type
        cls = self._layout.class_of(type_)
        if self._path.has_skipped_to(unknown.era):
            is_closed = not (cls.is_jdk or cls.access & ABSTRACT) or cls.name in UNBOXED
            if not ((is_closed or isinstance(type_, Array)) and self._is_near(unknown)):
                raise End(Reason.UNCOVERED, "the code may have made an object unlike any input")
        elif way.holder and way.is_slot:
            is_plain = self._classes.is_plain(type_)
            if way.guessed and not (
                is_plain and not (isinstance(type_, Array) and way.guessed[1].access & FINAL)
            ):
                learn(self._lessons.constructed, way.guessed[0])
            if not (is_plain or self.is_completing):
                learn(self._lessons.built, way.holder)

    def _is_near(self, unknown: Unknown) -> bool:
        """Only a recursive type comes up again and again."""
        most = self._search.bound + _SLACK * self.is_completing
        return unknown.origin.chain.count(unknown.declared) <= most

    def _kinds(self, unknown: Unknown, learnt: Sequence[Type]) -> list[Type]:
        def allowed(kinds: Sequence[Type]) -> list[Type]:
            return [e for e in kinds if not any(is_subtype(e, ban) for ban in unknown.banned)]

        classes, type_ = self._classes, unknown.type
        more = [e for e in learnt if not classes.constants_of(self._layout.class_of(e))]
        if isinstance(type_, Array) and not self._path.client.may_be_narrower(unknown):
            more = []
        # What it is compared with may be of another class than it is.
        is_foreign = (
            unknown.declared.descriptor == "Ljava/lang/Comparable;"
            and unknown.declared.argument(0).descriptor
            not in ("Ljava/lang/Comparable;", "Ljava/lang/Object;")
        )
        kinds = allowed(
            [
                *(
                    classes.stub_of
                    if is_foreign and type_.name == "java.lang.Comparable"
                    else classes.kinds_of
                )(type_),
                *more,
            ]
        )
        if not kinds and unknown.banned:
            kinds = allowed(classes.kinds_within(type_, None))[:1]
        kinds = [each for each in kinds if classes.can_be(unknown.declared, each)]
        return [each for each in kinds if self._is_near(unknown) or self.is_value(each)]

    def _candidates(self, unknown: Unknown, learnt: Sequence[Type]) -> list[SymbolicObject]:
        """The objects that exist already."""
        heap, found = self._heap, [*self.aliases]
        if unknown.era > ENTRY:
            # Code that was not run can also have come to what no client has.
            is_free = self._path.has_skipped_to(unknown.era)
            found += (each for each in heap.objects if each.birth > ENTRY or is_free)
        is_any = any(e in self._classes.any_values for e in self._classes.kinds_of(unknown.type))
        return [e for e in found if not self.is_value(e.type) and (not is_any or e.type in learnt)]

    def _why_none(self, unknown: Unknown) -> End:
        if not self._is_near(unknown):
            steps = f"up to {self._search.bound} steps through each recursive type"
            return End(Reason.BOUND, f"an input's chains of references take {steps}")
        if self.is_open(unknown.type):
            return End(Reason.UNCOVERED, f"no input of the type {unknown.type.name} is known")
        return End(Reason.COVERED)  # Each object that it can be has a path of its own.
