"""The statements that build an example's input."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jmlcheck.base.graphs import reachable
from jmlcheck.engines.symbolic.recipes import ANY_COMPARABLE, ANY_VALUE, COLLECTION, MAP
from jmlcheck.result.examples import Action, Cell, Datum, Example, Form, Item, Link, Plain, Step
from jmlcheck.result.generated_tests import NoTestError
from jmlcheck.tools.testgen.constructors import Constructors, Filling, Mark, Source
from jmlcheck.tools.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.tools.testgen.facts import is_real
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.tools.testgen.stubs import StubClasses
from jmlcheck.tools.testgen.variables import Variables
from jmlcheck.translator.classes.descriptors import (
    THROWABLE,
    descriptor_of,
    is_reference,
    signature,
)

_ANY = {f"L{ANY_VALUE};": AN_OBJECT, f"L{ANY_COMPARABLE};": "Ljava/lang/Comparable;"}


class _Recipe(NamedTuple):
    filling: Filling
    arguments: list[Datum]
    rest: list[Cell]
    """What is to be written after the constructor."""


class Inputs:
    """A writer of the statements that build one example's input.

    An item that no step gives is made on demand. So an item that only ghost fields lead to is
    never made.
    """

    def __init__(
        self,
        java: Expressions,
        example: Example,
        constructors: Constructors,
        stubs: StubClasses,
        sees_identity: bool,
    ) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self._items, self._constructors, self._stubs = example.before.items, constructors, stubs
        self.variables = Variables(java, example)
        self._made = self.variables.of_items
        self._texts = Counter(each.text for each in self._items if each.form is Form.STRING)
        self._sees_identity = sees_identity
        self._pending: set[int] = set()
        self._unfilled: list[tuple[int, Sequence[Cell]]] = []
        self.lines: list[str] = []
        self.script = ""
        """The variable that the stubs take their answers from, if there are any."""

    def is_ready(self, datum: Datum) -> bool:
        """It waits for no step."""
        is_built = isinstance(datum, Link) and self._items[datum.item].is_built
        return not (isinstance(datum, Link) and is_built) or datum.item in self._made

    def value(self, datum: Datum) -> Expression:
        if not isinstance(datum, Link):
            return self._java.constant(datum)
        if not self.is_ready(datum):
            raise NoTestError("its input needs a part of an object that no call hands out")
        if datum.item not in self._made:
            self._pending.add(datum.item)
            self._make(datum.item, self._items[datum.item])
            self._pending.remove(datum.item)
        return self._made[datum.item]

    def add(self, *lines: str) -> None:
        """They come after all that the items did not get as they were made."""
        writes: list[str] = []
        for index, cells in self._unfilled:  # The list grows as it is read.
            target = self._made[index]
            writes += (
                self._java.write(target, self._facts.field(e), self.value(e.value)) for e in cells
            )
            for at, each in enumerate(self._items[index].elements or ()):
                if each and self.is_ready(each):
                    writes.append(self._element(target, str(at), self.value(each)))
        self._unfilled.clear()
        self.lines += [*writes, *lines]

    def _element(self, array: Expression, index: str, value: Expression) -> str:
        type_ = array.type if array.type[0] == "[" else self._java.visible(array.cls)
        element = self._java.fitted(value, type_[1:])
        return f"{self._java.operand(array, type_)}[{index}] = {element};"

    def statements(self, step: Step) -> list[str]:
        java, is_call = self._java, step.action is Action.CALL
        field = (
            None if is_call or not step.owner else self._facts.classes[step.owner].fields[step.name]
        )
        if field and not is_real(field):
            return []
        if step.action is Action.SET and self._is_initial(step):
            return []
        values = [self.value(each) for each in step.arguments]
        if step.action is Action.SET:
            if not field:
                return [self._element(values[0], step.name, values[1])]
            return [java.write(values[0] if values[1:] else None, field, values[-1])]
        made = java.read(values[0], field) if field else self._call(step, values)
        if step.throws:
            thrown = java.class_of(descriptor_of(THROWABLE))
            return [f"{self._scope.assertion('assertThrows', thrown, f'() -> {made.text}')};"]
        if not isinstance(step.result, Link):
            return [f"{made.text};"]
        item = self._items[step.result.item]
        is_hidden = item.form is Form.LIBRARY or not self._scope.can_name(item.type)
        type_ = made.type if is_hidden and item.form is not Form.ARRAY else java.visible(item.type)
        name = step.name if field else ""
        return [self.variables.declare(step.result.item, java.fitted(made, type_), type_, name)]

    def _is_initial(self, assignment: Step) -> bool:
        """Its object is yet to be made, and will be made with that value."""
        owner, value = assignment.arguments[0], assignment.arguments[-1]
        if not isinstance(owner, Link) or owner.item in self._made or not assignment.arguments[1:]:
            return False
        item = self._items[owner.item]
        held = {e.field: e.value for e in item.cells} or {
            str(at): each for at, each in enumerate(item.elements or ())
        }
        return not item.is_built and self.is_ready(value) and held.get(assignment.name) == value

    def _call(self, step: Step, values: list[Expression]) -> Expression:
        method = self._facts.method(step)
        if not is_real(method):
            raise NoTestError("its input is made by code that only JML has")
        is_stub = isinstance(step.result, Link) and self._items[step.result.item].form is Form.STUB
        if is_stub and method.is_constructor:
            return self._stubs.construct(method, self._script(), values)
        target = None if method.is_static or method.is_constructor else values.pop(0)
        return self._java.call(method, target, values)

    def _links(self, index: int) -> Iterator[int]:
        item = self._items[index]
        held = (*(each.value for each in item.cells), *(item.elements or ()))
        return (each.item for each in held if isinstance(each, Link))

    def _can_come_first(self, datum: Datum) -> bool:
        """It leads to nothing that is waiting for it."""

        def needs(index: int) -> Iterable[int]:
            is_ready = index in self._made or self._items[index].is_built
            return () if is_ready else self._links(index)

        starts = [datum.item] if isinstance(datum, Link) else []
        return not any(e in self._pending and e not in self._made for e in reachable(starts, needs))

    def _make(self, index: int, item: Item) -> None:
        if item.form is Form.STRING:
            self._string(index, item)
        elif item.form is Form.ARRAY:
            self._array(index, item)
        elif item.type in _ANY:
            self._any(index, item)
        elif item.form is Form.STUB:
            self._stub(index, item)
        elif self._facts.exists(item.type[1:-1]) and not self._is_collection(item):
            self._object(index, item)
        else:
            name = item.type[1:-1].replace("/", ".")
            raise NoTestError(f"no test can make its input of the class {name}")

    def _is_collection(self, item: Item) -> bool:
        """Of the JDK. With no constructor it would be in a state that no real one has."""
        return item.type.startswith("Ljava/") and self._facts.extends(item.type, COLLECTION, MAP)

    def _declare(self, index: int, value: str, rest: Sequence[Cell] | None = None) -> None:
        self.lines.append(self.variables.declare(index, value))
        self._unfilled += [] if rest is None else [(index, rest)]

    def _string(self, index: int, item: Item) -> None:
        # Equal literals are one object, which `==` could tell.
        is_alone = self._texts[item.text] == 1 and item.text not in self._facts.literals
        if is_alone or item.is_literal or not self._sees_identity:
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
        elif all(self.is_ready(each) and self._can_come_first(each) for each in elements):
            texts = [self._java.fitted(self.value(each), element_type) for each in elements]
            self._declare(index, f"{{{', '.join(texts)}}}")
        else:
            sized = self._scope.type(item.type).replace("[]", f"[{len(elements)}]", 1)
            self._declare(index, f"new {sized}", ())

    def _any(self, index: int, item: Item) -> None:
        cls = self._scope.own_class(self._scope.helper(item.type[1:-1].rpartition("/")[2]))
        cells = {each.field: self.value(each.value).text for each in item.cells}
        texts = (cells[each] for each in ("rank", "text", "less", "greater") if each in cells)
        made = f"new {cls}({', '.join(texts)})"
        self.lines.append(self.variables.declare(index, made, _ANY[item.type]))

    def _script(self) -> str:
        if not self.script:
            self.script, type_text = self.variables.fresh("script"), self._stubs.script_class()
            self.lines.append(f"{type_text} {self.script} = new {type_text}();")
        return self.script

    def _stub(self, index: int, item: Item) -> None:
        cls, script = self._facts.classes[item.type[1:-1]], self._script()
        stub = self._stubs.of(cls)
        if cls.is_interface:
            self._declare(index, f"new {stub.name}({script})")
            return
        self._declare(index, self._allocated(f"{stub.name}.class"), _non_zero(self._cells(index)))
        self.lines.append(f"(({stub.name}) {self._made[index].text}).script = {script};")

    def _allocated(self, class_text: str) -> str:
        return f"{self._scope.helper('allocate')}({class_text})"

    def _cells(self, index: int) -> list[Cell]:
        """Later steps assign the others."""
        cells = self._facts.real_cells(self._items[index].cells)
        return [each for each in cells if self.is_ready(each.value)]

    def _object(self, index: int, item: Item) -> None:
        cls, cells = self._facts.classes[item.type[1:-1]], self._cells(index)
        fillings = self._constructors.fillings_of(cls)
        recipes = (self._recipe(e, cells) for e in fillings if self._java.can_call(e.constructor))
        best = min(filter(None, recipes), key=self._cost, default=None)
        if best is None:
            self._declare(index, self._allocated(self._java.class_of(item.type)), _non_zero(cells))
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
        non_null = filling.non_null | {0} if is_inner else filling.non_null
        if not all(given.get(each) for each in non_null):
            return None
        arguments = [
            given.get(at, None if is_reference(each) else Plain(each, 0))
            for at, each in enumerate(types)
        ]
        return _Recipe(filling, arguments, rest)

    def _fits(self, cell: Cell, parameter: str) -> bool:
        is_wide_enough = self._facts.classes.is_assignable(cell.type, parameter)
        return is_wide_enough and self._can_come_first(cell.value)


def _non_zero(cells: Sequence[Cell]) -> list[Cell]:
    return [each for each in cells if not _holds(None, each)]


def _holds(source: Source, cell: Cell) -> bool:
    """Whether a field that got the source, or else nothing, has the cell's value."""
    if source is Mark.THIS or source is Mark.OTHER:
        return False
    if is_reference(cell.type) or not isinstance(cell.value, Plain):
        return source is None and cell.value is None
    return cell.value.value == (source.value if isinstance(source, Plain) else 0)
