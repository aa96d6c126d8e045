"""Makes the new object that an unknown reference has turned out to be."""

from jmlcheck.bir.code import Topic
from jmlcheck.bir.types import Array, Record, Type
from jmlcheck.symbolic import terms
from jmlcheck.symbolic.classes import UNBOXED
from jmlcheck.symbolic.decisions import Dropped
from jmlcheck.symbolic.makers import is_read_only
from jmlcheck.symbolic.memory import holds_reference, is_subtype
from jmlcheck.symbolic.objects import CannotRun, Datum, Declared, Failure, Thing, Thrown, Unknown
from jmlcheck.symbolic.recipes import AN_OBJECT, ONE_BUCKET, PLAIN_TRAITS, RECIPES, SORTED, Recipe
from jmlcheck.symbolic.references import References
from jmlcheck.symbolic.terms import Number
from jmlcheck.translator.jvm.classfile import STATIC, ClassFile
from jmlcheck.translator.jvm.descriptors import STRING, signature
from jmlcheck.translator.jvm.pool import Member

_LONGEST = (1 << 31) - 1
_MEMBERS = "an input collection holds no null, and its members are as they were when it got them"
_RECORDS = "an input record is as its constructor would make it just before the call"
_COMPARABLE = "Ljava/lang/Comparable;"


class Inputs(References):
    def assume_invariants(self, thing: Thing) -> None:
        raise NotImplementedError

    def make(self, unknown: Unknown, type_: Type, birth: int) -> Thing:
        with self.building_at(birth):
            most = _LONGEST if self.is_made(birth) else self.search.bound
            length = self.trail.variable(0, most) if isinstance(type_, Array) else 0
            made = unknown.target = self.allocate(type_, length)
            self.aliases.append(made)
            self.changes += 1  # Its invariants may make a call that is under way, and still end.
            self.declarations[made] = self.classes.instance_type(unknown.declared, type_)
            made.keeper = unknown.keeper
            if self.is_open(unknown.type) and None in unknown.makers:
                self.samples[made] = unknown.type
            try:
                self._fill(made, unknown)
            except (Failure, Thrown):
                raise Dropped from None
        if not self.is_made(birth):
            self.assume_invariants(made)
        return made

    def invoke(self, thing: Thing, name: str, descriptor: str, *arguments: Datum) -> Datum:
        member = Member(self.layout.class_of(thing.type).name, name, descriptor)
        function = self.linker.function(self.linker.classes.method(member))
        return self.run(function, [thing, *arguments])

    def _fill(self, made: Thing, unknown: Unknown) -> None:
        cls = self.layout.class_of(made.type)
        if isinstance(made.type, Array):
            made.depth = unknown.depth
            if holds_reference(made.type, 0):
                self.search.remark(Topic.BOUND, "an input array has exactly its declared type")
        elif cls.super_name == "java/lang/Record" and not cls.is_jdk:
            self._construct(made, cls, unknown.depth)
        elif not cls.is_jdk or cls in self.classes.stubs:
            made.depth, made.is_marked = unknown.depth, True
        elif cls.name == STRING:
            self.fill_string(made)
        elif cls.name in UNBOXED:
            made.is_canonical = True
            self.write(made, 0, self.unknown(Declared(UNBOXED[cls.name]), made.birth, 0))
            self.require_distinct(made)
        else:
            self._build(made, self._recipe(cls, unknown), unknown)

    def _construct(self, record: Thing, cls: ClassFile, depth: int) -> None:
        """No record comes to be without its canonical constructor."""
        components = [each for each in cls.fields.values() if not each.access & STATIC]
        declared = (
            self.classes.declared_field(self.layout.field(e), self.declarations[record])
            for e in components
        )
        # What is known of a field need not hold for the argument.
        arguments = (Declared(each.descriptor, each.generic) for each in declared)
        values = [self.unknown(each, record.birth, depth + 1) for each in arguments]
        self.components[record] = [each for each in values if isinstance(each, Unknown)]
        self.invoke(record, "<init>", f"({''.join(e.descriptor for e in components)})V", *values)
        record.is_marked = True
        self.search.remark(Topic.BOUND, _RECORDS)

    def fill_string(self, string: Thing) -> None:
        """As the JDK keeps it: with two bytes for each character only if one of them needs it."""
        self.search.remark(Topic.BOUND, "an input string that is read is not a literal's object")
        length, is_wide = self.trail.variable(0, self.search.bound), self.trail.variable(0, 1)
        is_possible = terms.equal(is_wide, 0)
        size = terms.choice(is_possible, length, terms.mul(length, 2))
        content = self.give_bytes(string, size, is_wide)
        for index in range(self.search.bound):
            is_high = terms.is_nonzero(self.read(content, 2 * index + 1))
            is_possible = terms.either(is_possible, terms.both(terms.less(index, length), is_high))
        if not self.trail.decide(is_possible):
            raise Dropped

    def give_bytes(self, string: Thing, size: Number, is_wide: Number) -> Thing:
        assert isinstance(string.type, Record)
        slots = {each.name: each.slot for each in string.type.fields}
        content = self.allocate(self.layout.type("[B"), size)
        content.depth = 0
        self.write(string, slots["value"], content)
        self.write(string, slots["coder"], is_wide)
        return content

    def _recipe(self, cls: ClassFile, unknown: Unknown) -> Recipe:
        try:
            recipes = self.classes.recipes_for(cls, unknown.makers)
        except CannotRun:
            if not self.is_completing:
                raise
            return RECIPES[cls.name]
        if recipes == [RECIPES.get(cls.name)] and cls.name in PLAIN_TRAITS:
            self.search.remark(Topic.BOUND, f"an input {cls.simple_name} {PLAIN_TRAITS[cls.name]}")
        return recipes[self.trail.choose(len(recipes))]

    def _build(self, made: Thing, recipe: Recipe, unknown: Unknown) -> None:
        def some(descriptor: str, index: int) -> Datum:
            member = self.declarations[made].argument(index)
            argument = self.classes.declared_member(member, unknown.declared.field)
            declared = argument if descriptor == AN_OBJECT else Declared(descriptor)
            return self.unknown(declared, made.birth, unknown.depth + 1)

        rest = signature(recipe.constructor)[0][len(recipe.arguments) :]
        given = [*recipe.arguments, *(some(each, 0) for each in rest)]
        made.recipe = recipe.constructor, given, []
        self.invoke(made, "<init>", recipe.constructor, *given)
        if not recipe.adder or self.is_completing:
            return
        self.read_only += [made] * any(map(is_read_only, unknown.makers))
        self.search.remark(Topic.BOUND, _MEMBERS)
        if recipe.arguments == ONE_BUCKET:
            self.search.remark(Topic.BOUND, "an input hash table was made with a capacity of 1")
        for count in range(self.trail.choose(self.search.bound + 1)):
            members = [some(each, at) for at, each in enumerate(signature(recipe.adder[1])[0])]
            for each in members:
                each.is_null = False
            self._require_order(made, members[0])
            made.recipe[2].extend(members)
            self.invoke(made, *recipe.adder, *members)
            if self.invoke(made, "size", "()I") == count:
                raise Dropped  # A smaller input has the same members.

    def _require_order(self, collection: Thing, member: Unknown) -> None:
        """Else only the empty one could be built."""
        cls, comparable = self.layout.class_of(collection.type), self.layout.type(_COMPARABLE)
        if cls.name not in SORTED or is_subtype(member.type, comparable):
            return
        if not any(is_subtype(each, comparable) for each in self.classes.kinds_of(member.type)):
            raise CannotRun(f"an input {cls.simple_name} whose members have no natural order")
