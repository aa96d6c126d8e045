"""The statements that build an example's input."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jmlcheck.examples import Cell, Datum, Example, Form, Item, Link, Plain
from jmlcheck.testgen.constructors import Constructors, Filling, Mark, Source
from jmlcheck.testgen.expressions import AN_OBJECT, NULL, Expression, Expressions
from jmlcheck.testgen.literals import quoted
from jmlcheck.testgen.result import NoTestError
from jmlcheck.testgen.stubs import StubClasses
from jmlcheck.testgen.variables import Variables
from jmlcheck.translator.jvm.classfile import PUBLIC, ClassFile
from jmlcheck.translator.jvm.descriptors import is_reference, signature
from jmlcheck.translator.jvm.pool import Member

_MOST_CAPACITY = 1_000_000
_CHECKED_RECORD = "skipped if a record's constructor rejects or changes the input's values"


class _Recipe(NamedTuple):
    filling: Filling
    arguments: list[Datum]
    rest: list[Cell]
    """What is to be written after the constructor."""


class Inputs:
    """Items are made on demand, so those that only ghost fields lead to are not made at all."""

    def __init__(
        self, java: Expressions, example: Example, constructors: Constructors, stubs: StubClasses
    ) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self._items, self._constructors, self._stubs = example.before.items, constructors, stubs
        self.variables = Variables(java, example)
        self._made = self.variables.of_items
        self._texts = Counter(each.text for each in self._items if each.form is Form.STRING)
        self._pending: set[int] = set()
        self._unfilled: list[tuple[int, Sequence[Cell]]] = []
        self.lines: list[str] = []
        self.script = ""
        """The variable that the stubs take their answers from, if there are any."""
        self.doubts: dict[str, None] = {}

    def value(self, datum: Datum) -> Expression:
        if not isinstance(datum, Link):
            return self._java.constant(datum)
        if datum.item not in self._made:
            if datum.item in self._pending:
                raise NoTestError("its input has a record that holds itself")
            self._pending.add(datum.item)
            self._make(datum.item, self._items[datum.item])
            self._pending.remove(datum.item)
        return self._made[datum.item]

    def finish(self) -> None:
        """Writes what the items did not get as they were made."""
        writes: list[str] = []
        additions: list[str] = []  # They come last, since a set or a map looks at its keys.
        # The list grows as it is read.
        for index, cells in self._unfilled:
            target = self._made[index]
            writes += (
                self._java.write(target, self._facts.field(e), self.value(e.value)) for e in cells
            )
            if (item := self._items[index]).form is Form.BUILT:
                name = "put" if item.is_map else "add"
                given = (", ".join(self.value(e).text for e in each) for each in item.additions)
                additions[:0] = [f"{target.text}.{name}({each});" for each in given]
            elif not cells:
                writes += self._fill(target, item)
        self.lines += [*writes, *additions]

    def _fill(self, target: Expression, item: Item) -> Iterator[str]:
        for index, each in enumerate(item.elements or ()):
            if each:
                value = self._java.fitted(self.value(each), target.type[1:])
                yield f"{target.text}[{index}] = {value};"

    def _links(self, index: int) -> Iterator[int]:
        item = self._items[index]
        held = (*(each.value for each in item.cells), *(item.elements or ()), *item.arguments)
        return (each.item for each in held if isinstance(each, Link))

    def _can_come_first(self, datum: Datum) -> bool:
        """It leads to nothing that is waiting for it."""
        work, seen = [datum.item] if isinstance(datum, Link) else [], set()
        while work:
            if (index := work.pop()) not in seen and index not in self._made:
                seen.add(index)
                work += self._links(index)
        return not seen & self._pending

    def _make(self, index: int, item: Item) -> None:
        if item.form is Form.STRING:
            self._string(index, item)
        elif item.form is Form.ARRAY:
            self._array(index, item)
        elif item.form is Form.BUILT:
            self._built(index, item)
        elif item.form is Form.STUB:
            self._stub(index, item)
        elif item.form is Form.OBJECT and self._facts.exists(item.type[1:-1]):
            self._object(index, item)
        else:
            raise NoTestError(f"no test can make its input of the class {_dotted(item)}")

    def _declare(self, index: int, value: str, rest: Sequence[Cell] | None = None) -> None:
        self.lines.append(self.variables.declare(index, value))
        self._unfilled += [] if rest is None else [(index, rest)]

    def _string(self, index: int, item: Item) -> None:
        # Equal literals are one object, which `==` could tell.
        is_alone = self._texts[item.text] == 1 and item.text not in self._facts.literals
        if is_alone or item.is_literal:
            self._made[index] = Expression(quoted(item.text), item.type)
        else:
            self._declare(index, f"new {self._scope.type(item.type)}({quoted(item.text)})")

    def _array(self, index: int, item: Item) -> None:
        elements, element_type = item.elements or (), item.type[1:]
        if not self._scope.can_name(item.type):
            maker = self._scope.top_level("java/lang/reflect/Array")
            made = f"{maker}.newInstance({self._java.class_of(element_type)}, {len(elements)})"
            cast = self._java.cast(Expression(made, AN_OBJECT), f"[{AN_OBJECT}")
            self._declare(index, cast, ())
        elif all(map(self._can_come_first, elements)):
            texts = [self._java.fitted(self.value(each), element_type) for each in elements]
            self._declare(index, f"{{{', '.join(texts)}}}")
        else:
            sized = self._scope.type(item.type).replace("[]", f"[{len(elements)}]", 1)
            self._declare(index, f"new {sized}", ())

    def _built(self, index: int, item: Item) -> None:
        constructor = self._facts.classes.method(
            Member(item.type[1:-1], "<init>", item.constructor)
        )
        if not (self._scope.can_name(item.type) and constructor.access & PUBLIC):
            raise NoTestError(f"no test can make its input of the class {_dotted(item)}")
        if isinstance(item.capacity, Plain) and item.capacity.value > _MOST_CAPACITY:
            raise NoTestError("its input has a queue whose array may not fit in memory")
        values = [self.value(each) for each in item.arguments]
        self._declare(index, self._java.call(constructor, None, values).text, ())

    def _stub(self, index: int, item: Item) -> None:
        cls = self._facts.classes[item.type[1:-1]]
        stub = self._stubs.of(cls)
        if not self.script:
            self.script, type_text = self.variables.fresh("script"), self._stubs.script_class()
            self.lines.append(f"{type_text} {self.script} = new {type_text}();")
        if cls.is_interface:
            self._declare(index, f"new {stub.name}({self.script})")
            return
        self._declare(index, self._allocated(f"{stub.name}.class"), self._non_zero(item))
        self.lines.append(f"(({stub.name}) {self._made[index].text}).script = {self.script};")

    def _allocated(self, class_text: str) -> str:
        return f"{self._scope.helper('allocate')}({class_text})"

    def _non_zero(self, item: Item) -> list[Cell]:
        return [e for e in self._facts.real_cells(item.cells) if not _holds(None, e)]

    def _object(self, index: int, item: Item) -> None:
        cls, cells = self._facts.classes[item.type[1:-1]], self._facts.real_cells(item.cells)
        if cls.super_name == "java/lang/Record":
            self._record(index, cls, cells)
            return
        fillings = self._constructors.fillings_of(cls)
        recipes = (self._recipe(e, cells) for e in fillings if self._java.can_call(e.constructor))
        best = min(filter(None, recipes), key=self._cost, default=None)
        if best is None:
            self._declare(
                index, self._allocated(self._java.class_of(item.type)), self._non_zero(item)
            )
            return
        values = [self.value(each) for each in best.arguments]
        self._declare(
            index, self._java.call(best.filling.constructor, None, values).text, best.rest
        )

    def _cost(self, recipe: _Recipe) -> tuple[int, int, int]:
        reflected = sum(not self._java.can_write(self._facts.field(e)) for e in recipe.rest)
        return reflected, len(recipe.rest), len(recipe.arguments)

    def _recipe(self, filling: Filling, cells: Sequence[Cell]) -> _Recipe | None:
        types, given, rest = signature(filling.constructor.descriptor)[0], dict[int, Datum](), []
        for cell in cells:
            source = filling.fields.get(self._facts.field(cell))
            if not isinstance(source, int):
                rest += [] if _holds(source, cell) else [cell]
            elif not (
                self._fits(cell, types[source])
                and given.setdefault(source, cell.value) == cell.value
            ):
                rest.append(cell)
        is_inner = self._facts.is_inner(filling.constructor.owner)
        if not all(given.get(each) for each in (*filling.non_null, *[0] * is_inner)):
            return None
        arguments = [
            given.get(at, None if is_reference(each) else Plain(each, 0))
            for at, each in enumerate(types)
        ]
        return _Recipe(filling, arguments, rest)

    def _fits(self, cell: Cell, parameter: str) -> bool:
        is_wide_enough = self._facts.classes.is_assignable(cell.type, parameter)
        return is_wide_enough and self._can_come_first(cell.value)

    def _record(self, index: int, cls: ClassFile, cells: Sequence[Cell]) -> None:
        """Not even reflection writes a record's fields, so its constructor has to."""
        canonical = cls.methods["<init>", f"({''.join(each.type for each in cells)})V"]
        values = [self.value(each.value) for each in cells]
        copied = {self._facts.field(each): at for at, each in enumerate(cells)}
        is_plain = any(
            each.constructor is canonical
            and each.fields == copied
            and all(values[at] is not NULL for at in each.non_null)
            for each in self._constructors.fillings_of(cls)
        )
        if is_plain:
            made = self._java.call(canonical, None, values)
            self._declare(index, self._java.fitted(made, self._java.visible(f"L{cls.name};")))
            return
        self.doubts[_CHECKED_RECORD] = None
        texts = [self._java.class_of(f"L{cls.name};"), *self._java.variable_arguments(values)]
        self._declare(index, f"{self._scope.helper('recordOf')}({', '.join(texts)})")


def _holds(source: Source, cell: Cell) -> bool:
    """Whether a field that got the source, or else nothing, has the cell's value."""
    if source is Mark.THIS or source is Mark.OTHER:
        return False
    if is_reference(cell.type) or not isinstance(cell.value, Plain):
        return source is None and cell.value is None
    return cell.value.value == (source.value if isinstance(source, Plain) else 0)


def _dotted(item: Item) -> str:
    return item.type[1:-1].replace("/", ".")
