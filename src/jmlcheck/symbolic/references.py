"""Lazy initialisation. Whether a reference is null, what it equals, its class, and which object it
is, are each decided only when the code can tell."""

from collections.abc import Iterator
from contextlib import contextmanager

from jmlcheck.bir.ops import Fault
from jmlcheck.bir.types import Array, Record, Trait, Type
from jmlcheck.bir.values import Constant
from jmlcheck.result import Place
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.classes import UNBOXED, declared_as
from jmlcheck.symbolic.decisions import Dropped, Trail
from jmlcheck.symbolic.machine import Machine
from jmlcheck.symbolic.makers import is_constructor
from jmlcheck.symbolic.memory import is_subtype
from jmlcheck.symbolic.objects import (
    CannotRun,
    Cut,
    Datum,
    Declared,
    Learnt,
    Reference,
    Thing,
    Unknown,
    settled,
)
from jmlcheck.symbolic.recipes import AN_OBJECT, RECIPES
from jmlcheck.symbolic.search import Search
from jmlcheck.symbolic.terms import Number
from jmlcheck.translator.harness.generics import JavaType
from jmlcheck.translator.jvm.classfile import ABSTRACT, PUBLIC, SYNTHETIC, ClassFile, Method

_BITS = {"Z": 1, "B": -8, "C": 16, "S": -16, "I": -32, "J": -64, "F": -32, "D": -64}
_CACHED = {"Z": (0, 1), "C": (0, 127), **dict.fromkeys("BSIJ", (-128, 127))}
_SLACK = 3
"""How far past the bound an input may grow, where nothing looks but it must not be null."""


class References(Machine):
    def __init__(self, trail: Trail, search: Search) -> None:
        super().__init__(trail, search.program, search.codes)
        self.search, self.classes, self.poll = search, search.classes, search.poll
        self.linker, self.layout = search.classes.linker, search.classes.layout
        self.start = 0
        """The time of the call. Inputs are born then."""
        self.unknowns: list[Unknown] = []
        self.aliases: list[Thing] = []
        """What an input can be, if it is no new object."""
        self.declarations: dict[Thing, JavaType] = {}
        """The generic type of each input."""
        self.samples: dict[Thing, Type] = {}
        """The inputs that stand for any object of a type of the JDK."""
        self.components: dict[Reference, list[Unknown]] = {}
        """What the constructor of each input record was given."""
        self.read_only: list[Thing] = []
        """The input collections that stand for unmodifiable ones."""
        self.replaced: dict[Method, None] = {}
        """The methods with a body that this path did not run."""
        self.summarised: dict[Place | None, None] = {}
        """The invariants that stood in for a loop on this path."""
        self.is_completing = False

    def make(self, unknown: Unknown, type_: Type, birth: int) -> Thing:
        raise NotImplementedError

    def is_made(self, time: int) -> bool:
        """Whether code that was not run may have made what dates from then, beyond any bound."""
        return time > self.start and bool(self.replaced or self.summarised)

    def constants_of(self, enum: ClassFile) -> list[Thing]:
        raise NotImplementedError

    def constant(self, constant: Constant) -> Thing:
        raise NotImplementedError

    @contextmanager
    def building_at(self, time: int) -> Iterator[None]:
        """What the block does counts as done then, and outside any contract."""
        saved, self.clock, self.is_clock_stopped = (self.clock, self.is_clock_stopped), time, True
        try:
            yield
        finally:
            self.clock, self.is_clock_stopped = saved

    def unknown(self, declared: Declared, era: int, depth: int) -> Datum:
        if bits := _BITS.get(declared.descriptor):
            return self.trail.variable(
                *terms.range_of(bits), is_number=declared.descriptor not in "FD"
            )
        type_ = self.layout.type(declared.descriptor)
        makers, keeper = declared.makers, declared.keeper
        is_null = False if declared.is_never_null and not self.is_made(era) else None
        self.unknowns.append(Unknown(declared, type_, era, depth, makers, keeper, is_null))
        return self.unknowns[-1]

    def unknown_in(self, thing: Thing, slot: int, time: int) -> Datum:
        type_, depth = thing.type, (thing.depth or 0) + 1 if time <= self.start else 1
        if isinstance(type_, Array):
            plain = JavaType(self.layout.descriptor(type_))
            array = self.declarations.get(thing, plain)
            return self.unknown(
                declared_as(JavaType(array.descriptor[1:], array.arguments)), time, depth
            )
        field = type_.fields[slot]
        value = self.unknown(
            self.classes.declared_field(field, self.declarations.get(thing)), time, depth
        )
        if field.name.startswith("this$") and self.classes.info_of(field).access & SYNTHETIC:
            value.is_null = False
        return value

    def is_null(self, reference: Reference) -> bool:
        reference = settled(reference)
        if isinstance(reference, Unknown) and reference.is_null is None:
            reference.is_null = self.trail.choose(2) == 0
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
        if isinstance(other, Unknown) and (
            isinstance(one, Thing) or is_subtype(one.type, other.type)
        ):
            one, other = other, one
        for sample, rival in ((one, other), (other, one)) if self.samples else ():
            if (
                isinstance(rival, Unknown)
                or rival in self.declarations
                or rival.type.traits & Trait.VALUE
            ):
                self._widen_for(sample, rival)
        if isinstance(one, Thing):
            return isinstance(other, Thing) and self._are_one_box(one, other)
        if isinstance(other, Unknown) and not is_subtype(other.type, one.type):
            may_overlap = any(self.layout.class_of(e.type).is_interface for e in (one, other))
            return may_overlap and self.is_same(self.thing(one), other)
        if isinstance(other, Thing) and other.is_canonical:
            return self.is_same(self.thing(one), other)
        if self._may_be(one, other) and self.trail.choose(2) == 1:
            self._merge(one, other)
            return True
        one.distinct.append(other)
        return False

    def is_cached(self, box: Thing) -> Number:
        """Whether `valueOf` always gives one object for its value."""
        letter = UNBOXED.get(box.type.name.replace(".", "/"), "")
        if letter not in _CACHED or not (box.is_canonical or box.birth < 0):
            return 0
        (low, high), value = _CACHED[letter], self.read(box, 0)
        return terms.both(terms.at_most(low, value), terms.at_most(value, high))

    def _are_one_box(self, one: Thing, other: Thing) -> bool:
        if one.type is not other.type or 0 in (self.is_cached(one), self.is_cached(other)):
            return False
        are_equal = terms.equal(self.read(one, 0), self.read(other, 0))
        return self.trail.decide(terms.both(are_equal, self.is_cached(one)))

    def _may_be(self, unknown: Unknown, other: Thing | Unknown) -> bool:
        if isinstance(other, Thing) and other.birth > unknown.era:
            return False
        if not is_subtype(other.type, unknown.type) or other in map(settled, unknown.distinct):
            return False
        if other in self.components and self._is_made_of(other, unknown):
            return False
        if unknown.keeper and other.keeper not in (None, unknown.keeper):
            return False
        if isinstance(other, Thing) and other.recipe and all(map(is_constructor, unknown.makers)):
            names = (each.owner for each in unknown.makers if each)
            if self.layout.class_of(other.type).name not in names:
                return False
        type_ = other.declared.type if isinstance(other, Unknown) else self.declarations.get(other)
        if type_ and type_.arguments and not self.classes.can_share(unknown.declared.type, type_):
            return False
        knowers = (each for each in self.unknowns if each.distinct and settled(each) is other)
        if any(unknown in map(settled, each.distinct) for each in knowers):
            return False
        return not any(is_subtype(other.type, each) for each in unknown.banned)

    def _is_made_of(self, record: Reference, part: Unknown) -> bool:
        """A record's components are older than it is."""
        inner = [settled(each) for each in self.components.get(record, ())]
        return any(each is part or self._is_made_of(each, part) for each in inner)

    def require_distinct(self, box: Thing) -> None:
        """Its value may not make it a box that the path has told from it."""
        pairs = ((settled(one), settled(other)) for one in self.unknowns for other in one.distinct)
        for one, other in [each for each in pairs if box in each]:
            is_pair = isinstance(one, Thing) and isinstance(other, Thing)
            if is_pair and self.is_same(one, other):
                raise Dropped

    def _merge(self, unknown: Unknown, other: Thing | Unknown) -> None:
        unknown.target, other.keeper = other, other.keeper or unknown.keeper
        if isinstance(other, Unknown):
            other.distinct += unknown.distinct
            other.banned += unknown.banned
            told = [each for each in (other.makers, unknown.makers) if None not in each]
            other.makers = sum(told or [other.makers, unknown.makers], ())
            other.era, other.depth = min(other.era, unknown.era), min(other.depth, unknown.depth)
        elif other.depth is not None and unknown.era <= self.start:
            other.depth = min(other.depth, unknown.depth)

    def widen(self, sample: Thing | Unknown, wanted: Type) -> None:
        """The code asks whether it has a type that was not among those to pick from."""
        type_ = self.samples.get(sample) if isinstance(sample, Thing) else None
        if type_ is None or not is_subtype(wanted, type_):
            return
        more = self.search.more_kinds.setdefault(type_, {})
        if new := [e for e in self.classes.kinds_of(wanted) if e not in self._all_kinds(type_)]:
            more |= dict.fromkeys(new)
            raise Learnt

    def _widen_for(self, sample: Thing | Unknown, rival: Thing | Unknown) -> None:
        """So that the two can be one object."""
        self.widen(sample, rival.type)
        for each in rival.makers if isinstance(rival, Unknown) else ():
            if each and each.owner in RECIPES:
                self.widen(sample, self.layout.record(each.owner))

    def _all_kinds(self, type_: Type) -> list[Type]:
        return [*self.classes.kinds_of(type_), *self.search.more_kinds.get(type_, ())]

    def is_instance(self, reference: Reference, type_: Type) -> bool:
        if self.is_null(reference):
            return False
        known = settled(reference)
        assert known
        is_users = not self.frames[-1].function.is_library
        if known in self.samples and (is_users or type_.traits & Trait.VALUE):
            self.widen(known, type_)
        if is_subtype(known.type, type_) or isinstance(known, Thing):
            return is_subtype(known.type, type_)
        if any(is_subtype(type_, each) for each in known.banned):
            return False
        cls = self.layout.class_of(type_)
        is_hidden = cls.is_jdk and not cls.access & PUBLIC  # No input has such a class.
        if is_hidden or not (is_subtype(type_, known.type) and self.is_open(known.type)):
            return is_subtype(self.thing(known).type, type_)
        if self.trail.choose(2) == 0:
            known.type = type_
            return True
        known.banned.append(type_)
        return False

    def is_open(self, type_: Type) -> bool:
        """The list of its classes is only a sample, so each test of the code adds one."""
        return isinstance(type_, Record) and self.layout.class_of(type_).is_jdk

    def thing(self, reference: Reference) -> Thing:
        if isinstance(reference, Thing):
            return reference
        if self.is_null(reference):
            raise self.fault(Fault.NULL)
        known = settled(reference)
        assert known
        return known if isinstance(known, Thing) else self._resolve(known)

    def complete(self) -> None:
        """Decides what the path has left open, as simply as it can."""
        self.is_completing = True
        while open_ := [each for each in self.unknowns if settled(each) is each]:
            required = next((each for each in open_ if each.is_null is False), None)
            for each in () if required else open_:
                each.is_null = True
            if required:
                self._resolve(required)

    def _resolve(self, unknown: Unknown) -> Thing:
        old = [
            e for enum in self.classes.enums_below(unknown.type) for e in self.constants_of(enum)
        ]
        for sample in [e for e in self.samples if e.recipe and e.length]:  # such as a collection
            self._widen_for(sample, unknown)
        old += map(self.constant, self.search.words)
        old += self.aliases if unknown.era <= self.start else self._since_the_start()
        old = [each for each in dict.fromkeys(old) if self._may_be(unknown, each)]
        if unknown.type is self.layout.type(AN_OBJECT) and not self.is_made(unknown.era):
            # A collection that holds itself has no hash, which would be all that a run finds.
            old = [each for each in old if not (each.recipe and each.length)]
        eras = {each.era for each in self.unknowns} | {each.time for each in self.wipes}
        births = [self.start, *sorted(each for each in eras if self.start < each <= unknown.era)]
        new = [(kind, birth) for kind in self._kinds(unknown) for birth in births]
        picked = self.trail.choose(len(new) + len(old))
        if picked >= len(new):
            self._merge(unknown, old[picked - len(new)])
            return old[picked - len(new)]
        return self.make(unknown, *new[picked])

    def _since_the_start(self) -> list[Thing]:
        """Code that was not run can also have come to what the initialisers made."""
        has_skipped = bool(self.replaced or self.summarised)
        made = (
            e for e in self.things if e.birth > self.start or (has_skipped and e.birth < self.start)
        )
        return [*self.aliases, *made]

    def _is_closed(self, type_: Type) -> bool:
        """Whether the inputs of that type are all that code can make of it."""
        cls = self.layout.class_of(type_)
        is_plain = not (cls.is_jdk or cls.access & ABSTRACT)
        return is_plain or isinstance(type_, Array) or cls.name in UNBOXED

    def _kinds_by_makers(self, unknown: Unknown) -> list[Type]:
        field = unknown.declared.field
        if field and not self.is_completing and self.classes.gets_a_closure(field):
            raise CannotRun(f"the lambda in the field `{field.name}`, which captures variables")
        made = self.classes.kinds_made_by(unknown.makers)
        kinds = [each for each in made if is_subtype(each, unknown.type)]
        if len(made) < len(unknown.makers) or not kinds:
            kinds += self._all_kinds(unknown.type)
        return [*dict.fromkeys(kinds)]

    def _kinds(self, unknown: Unknown) -> list[Type]:
        try:
            kinds = self._kinds_by_makers(unknown)
        except CannotRun:
            empty = self.classes.empty_one(unknown.type) if self.is_completing else None
            if empty is None:
                raise
            kinds = [empty]
        is_near = unknown.depth <= self.search.bound + _SLACK * self.is_completing
        if self.is_made(unknown.era) and not (is_near and self._is_closed(unknown.type)):
            raise Cut("an object that the code has made may be unlike any input")
        kinds = [each for each in kinds if is_near or each.traits & Trait.VALUE]
        return [e for e in kinds if not any(is_subtype(e, banned) for banned in unknown.banned)]
