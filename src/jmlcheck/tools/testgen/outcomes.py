"""The statements that call the method, and assert what it did."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from jmlcheck.base.graphs import reachable
from jmlcheck.engines.symbolic.recipes import ATOMICS, COLLECTION, IMMUTABLE, MAP
from jmlcheck.result.examples import Cell, Datum, Example, Form, Item, Link, Plain
from jmlcheck.tools.testgen.constructors import Constructors
from jmlcheck.tools.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.tools.testgen.variables import Variables
from jmlcheck.translator.classes.classfile import FINAL, SYNTHETIC
from jmlcheck.translator.classes.descriptors import descriptor_of, is_reference
from jmlcheck.translator.targets.methods import is_compiler_made

_LONGEST_STRING = 20_000
"""A constant may take 65,535 bytes, and a character three."""
_OPTIONAL = "Ljava/util/Optional;"
_STATELESS = (AN_OBJECT, "Ljava/util/concurrent/locks/", "Ljmlcheck/")
_EQUALS = "equals", f"({AN_OBJECT})Z"
_UNORDERED = "of a collection with no order that holds new objects, only the size is asserted"
_OF_THE_JDK = "what an object of the JDK holds after the call is not asserted"
_TOO_LONG = "the content of a long array or string is not asserted"


class OutcomeWriter:
    """A writer of one test's call, and of the assertions on its result and effects."""

    def __init__(
        self, java: Expressions, example: Example, variables: Variables, constructors: Constructors
    ) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self._example, self._after = example, example.after or example.before
        self._variables, self._constructors = variables, constructors
        self._known = variables.of_items
        self._inputs = sorted(self._known)
        self._new: deque[int] = deque()
        self.doubts: dict[str, None] = {}

    def lines(self, call: Expression) -> Iterator[str]:
        yield from self._ending(call)
        yield from self._of_changes(is_changed=True)
        if unchanged := [*self._of_changes(is_changed=False)]:
            yield from ("", "// Unchanged:", *unchanged)

    def _ending(self, call: Expression) -> Iterator[str]:
        example = self._example
        if example.thrown:
            thrown = self._java.throwable(descriptor_of(example.thrown))
            yield self._assert("assertThrowsExactly", thrown, f"() -> {call.text}")
        elif example.method == "<init>" and call.cls and isinstance(example.result, Link):
            yield self._variables.declare(example.result.item, call.text)
            self._new.append(example.result.item)
        elif example.descriptor.endswith("V") and example.method != "<init>":
            yield f"{call.text};"
        else:
            name = self._variables.fresh("result")
            yield f"{self._scope.type(call.type)} {name} = {call.text};"
            yield ""
            yield from self._is(example.result, Expression(name, call.type))
            return
        yield ""

    def _of_changes(self, *, is_changed: bool) -> Iterator[str]:
        before = self._example.before
        yield from self._of_new_items()
        for index in self._inputs:
            item, old = self._after.items[index], before.items[index]
            if item.type.startswith(("Ljmlcheck/", *(f"L{each}" for each in IMMUTABLE))):
                continue
            differs = (item.content, item.elements) != (old.content, old.elements)
            held = *(item.content or ()), *(item.elements or ())
            if (differs or any(map(self._is_changed_part, held))) == is_changed:
                yield from self._content(self._known[index], item)
            cells = [
                each
                for each in item.cells
                if (each not in old.cells or self._is_changed_part(each.value)) == is_changed
                if not self._facts.field(each).access & FINAL or self._can_change(each.value)
            ]
            yield from self._cells(self._known[index], cells)
            yield from self._of_new_items()
        statics = [e for e in self._after.statics if (e not in before.statics) == is_changed]
        yield from self._cells(None, statics)
        yield from self._of_new_items()

    def _parts(self, datum: Datum) -> list[int]:
        """The items that it leads to, and that the test has not made itself."""

        def new(held: Iterable[Datum]) -> list[int]:
            return [e.item for e in held if isinstance(e, Link) and e.item not in self._inputs]

        def parts(index: int) -> list[int]:
            item = self._after.items[index]
            return new([*(e.value for e in item.cells), *(item.content or item.elements or ())])

        return reachable(new([datum]), parts)

    def _is_changed_part(self, datum: Datum) -> bool:
        before, after = self._example.before.items, self._after.items
        return any(before[at : at + 1] != after[at : at + 1] for at in self._parts(datum))

    def _can_change(self, datum: Datum) -> bool:
        """Whether a final field that holds it is worth an assertion."""
        items = (self._after.items[each] for each in self._parts(datum))
        return any(
            each.form is Form.ARRAY
            or (self._has_library_state(each) and not each.type[1:].startswith(IMMUTABLE))
            or any(not self._facts.field(cell).access & FINAL for cell in each.cells)
            for each in items
        )

    def _has_library_state(self, item: Item) -> bool:
        if item.form is Form.OBJECT and self._facts.extends(item.type, COLLECTION, MAP):
            owners = self._facts.classes.superclasses(self._facts.classes[item.type[1:-1]])
            return any(
                each.is_jdk and each.fields and "Abstract" not in each.name for each in owners
            )
        if item.content is None and self._facts.extends(item.type, COLLECTION, MAP):
            return False  # The path has not looked into it.
        is_lambda = item.content is None and not self._facts.exists(item.type[1:-1])
        return item.form is Form.LIBRARY and not (is_lambda or item.type.startswith(_STATELESS))

    def _of_new_items(self) -> Iterator[str]:
        while self._new:
            item, variable = self._after.items[index := self._new.popleft()], self._known[index]
            yield from self._content(variable, item)
            yield from self._cells(variable, list(item.cells))

    def _content(self, holder: Expression, item: Item) -> Iterator[str]:
        if item.form is Form.ARRAY:
            yield from self._elements(holder, item)
        elif item.content is None:
            self.doubts |= {_OF_THE_JDK: None} if self._has_library_state(item) else {}
        elif item.type == _OPTIONAL or item.type[1:-1] in ATOMICS:
            getter = "orElse(null)" if item.type == _OPTIONAL else "get()"
            text = f"{self._java.operand(holder, item.type)}.{getter}"
            held = Expression(text, ATOMICS.get(item.type[1:-1], AN_OBJECT))
            yield from self._is(item.content[0], held)
        else:
            yield from self._members(holder, item, item.content)

    def _members(self, holder: Expression, item: Item, content: Sequence[Datum]) -> Iterator[str]:
        values, width = [self._value(each) for each in content], 1 + item.is_map
        is_ordered = item.is_ordered or len(content) <= width
        if all(values):
            verb = "assertHolds" if is_ordered else "assertHoldsInAnyOrder"
            helper = self._scope.helper(verb if content else "assertEmpty")
            texts = self._java.variable_arguments([*filter(None, values)])
            yield f"{helper}({', '.join([holder.text, *texts])});"
            return
        whole = self._java.operand(holder, descriptor_of(MAP if item.is_map else COLLECTION))
        yield self._assert("assertEquals", str(len(content) // width), f"{whole}.size()")
        for at, each in enumerate(content):
            if is_ordered:
                is_list = self._facts.extends(holder.type, "java/util/List")
                members = whole if is_list else f"{self._scope.helper('contentOf')}({holder.text})"
                yield from self._is(each, Expression(f"{members}.get({at})", AN_OBJECT))
            elif not (item.is_map and all(values[::2])):
                self.doubts[_UNORDERED] = None
            elif at % 2 and (key := values[at - 1]):
                yield from self._is(each, Expression(f"{whole}.get({key.text})", AN_OBJECT))

    def _value(self, datum: Datum) -> Expression | None:
        """An expression that is that object, or that equals it as a value does."""
        if not isinstance(datum, Link):
            return self._java.constant(datum)
        item = self._after.items[datum.item]
        if item.form is Form.STRING and len(item.text) <= _LONGEST_STRING:
            return Expression(quoted(item.text), item.type)
        if datum.item in self._known:
            return self._known[datum.item]
        if item.type == _OPTIONAL and item.content and (held := self._value(item.content[0])):
            made = f"of({held.text})" if item.content[0] else "empty()"
            return Expression(f"{self._scope.top_level(item.type[1:-1])}.{made}", item.type)
        if item.form is not Form.OBJECT or not self._scope.can_name(item.type):
            return None
        cls = self._facts.classes[item.type[1:-1]]
        constructor, equals = self._constructors.implicit(cls), cls.methods.get(_EQUALS)
        if not (constructor and equals and is_compiler_made(equals)):
            return None
        parts = [self._value(each.value) for each in self._facts.real_cells(item.cells)]
        return self._java.call(constructor, None, [*filter(None, parts)]) if all(parts) else None

    def _cells(self, target: Expression | None, cells: list[Cell]) -> Iterator[str]:
        for cell in self._facts.real_cells(cells):
            if not (field := self._facts.field(cell)).access & SYNTHETIC:
                yield from self._is(cell.value, self._java.read(target, field), field.name)

    def _elements(self, array: Expression, item: Item) -> Iterator[str]:
        if item.elements is None:
            self.doubts[_TOO_LONG] = None
        elif is_reference(item.type[1:]):
            yield self._assert("assertEquals", str(len(item.elements)), f"{array.text}.length")
            for at, each in enumerate(item.elements):
                yield from self._is(each, Expression(f"{array.text}[{at}]", array.type[1:]))
        else:
            texts = (self._java.constant(e).text for e in item.elements if isinstance(e, Plain))
            expected = f"new {self._scope.type(item.type)} {{{', '.join(texts)}}}"
            if not any(isinstance(each, Plain) and each.value for each in item.elements):
                expected = f"new {self._scope.type(item.type[1:])}[{len(item.elements)}]"
            yield self._assert("assertArrayEquals", expected, array.text)

    def _assert(self, name: str, *arguments: str) -> str:
        return f"{self._scope.assertion(name, *arguments)};"

    def _is(self, expected: Datum, actual: Expression, name: str = "") -> Iterator[str]:
        if isinstance(expected, Link):
            yield from self._is_item(expected.item, actual, name)
        elif expected is None:
            yield self._assert("assertNull", actual.text)
        elif isinstance(expected, Plain) and actual.type == "Z":
            yield self._assert("assertTrue" if expected.value else "assertFalse", actual.text)
        else:
            verb = "assertEquals" if isinstance(expected, Plain) else "assertSame"
            yield self._assert(verb, self._java.constant(expected).text, actual.text)

    def _is_item(self, index: int, actual: Expression, name: str) -> Iterator[str]:
        item = self._after.items[index]
        if value := self._value(Link(index)):
            verb = "assertSame" if value is self._known.get(index) else "assertEquals"
            yield self._assert(verb, value.text, actual.text)
        elif item.content is not None:
            # Which class holds the content is the method's own affair.
            if not (actual.text.isidentifier() or all(map(self._value, item.content))):
                kinds = (MAP, "java/util/List", COLLECTION, item.type[1:-1])
                kind = next(f"L{each};" for each in kinds if self._facts.extends(item.type, each))
                yield self._variables.declare(index, self._java.fitted(actual, kind), kind, name)
                actual = self._known[index]
            elif actual.text.isidentifier():
                self._known[index] = actual
            yield from self._content(actual, item)
        elif item.form is Form.ARRAY or (
            item.form is Form.OBJECT
            and self._facts.exists(item.type[1:-1])
            and (self._scope.can_name(item.type) or not self._has_library_state(item))
        ):
            yield self._declaration(index, actual, name)
        else:
            self.doubts |= {_TOO_LONG: None} if item.form is Form.STRING else {}
            yield from self._content(actual, item)
            # Which of its hidden classes the JDK picks is its own affair, and a lambda has no name.
            if self._scope.can_name(item.type) and not self._facts.extends(
                item.type, COLLECTION, MAP
            ):
                yield self._assert("assertInstanceOf", self._java.class_of(item.type), actual.text)
            else:
                yield self._assert("assertNotNull", actual.text)

    def _declaration(self, index: int, actual: Expression, name: str) -> str:
        item = self._after.items[index]
        texts = [self._java.class_of(item.type), actual.text]
        if index < len(self._example.before.items):  # It is an inner part of an input.
            checked = self._scope.assertion("assertInstanceOf", *texts)
        else:
            others = [e for at, e in self._known.items() if self._after.items[at].type == item.type]
            texts += self._java.variable_arguments(others)
            checked = f"{self._scope.helper('assertNew')}({', '.join(texts)})"
        if item.form is Form.ARRAY and not self._scope.can_name(item.type):
            checked = self._java.cast(Expression(checked, AN_OBJECT), f"[{AN_OBJECT}")
        self._new.append(index)
        return self._variables.declare(index, checked, name=name if item.form is Form.ARRAY else "")
