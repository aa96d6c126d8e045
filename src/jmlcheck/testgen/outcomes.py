"""The statements that call the method, and assert what it did."""

from collections import deque
from collections.abc import Iterator

from jmlcheck.examples import Cell, Datum, Example, Form, Heap, Item, Link, Plain
from jmlcheck.symbolic.recipes import RECIPES
from jmlcheck.testgen.expressions import AN_OBJECT, Expression, Expressions
from jmlcheck.testgen.literals import quoted
from jmlcheck.testgen.variables import Variables
from jmlcheck.translator.jvm.descriptors import descriptor_of, is_reference

_LONGEST_STRING = 20_000
"""A constant may take 65,535 bytes, and a character three."""
_STATELESS = (AN_OBJECT, "Ljava/util/concurrent/locks/ReentrantLock;")
_OF_THE_JDK = "what an object of the JDK holds after the call is not asserted"
_TOO_LONG = "the content of a long array or string is not asserted"


class Outcome:
    def __init__(
        self, java: Expressions, example: Example, after: Heap, variables: Variables
    ) -> None:
        self._java, self._scope, self._facts = java, java.scope, java.scope.facts
        self._example, self._after, self._variables = example, after, variables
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
            if item.content is not None:
                if (item.content != old.held) == is_changed:
                    yield from self._content(self._known[index], item)
            elif item.form is Form.BUILT and item.type not in _STATELESS:
                self.doubts[_OF_THE_JDK] = None
            elif item.form is Form.ARRAY and (item.elements != old.elements) == is_changed:
                yield from self._elements(self._known[index], item)
            cells = [each for each in item.cells if (each not in old.cells) == is_changed]
            # Nothing can write a final field.
            yield from self._cells(self._known[index], self._facts.variable_cells(cells))
            yield from self._of_new_items()
        statics = [e for e in self._after.statics if (e not in before.statics) == is_changed]
        yield from self._cells(None, statics)
        yield from self._of_new_items()

    def _of_new_items(self) -> Iterator[str]:
        while self._new:
            item, variable = self._after.items[index := self._new.popleft()], self._known[index]
            if item.form is Form.ARRAY:
                yield from self._elements(variable, item)
            elif item.content is not None:
                yield from self._content(variable, item)
            yield from self._cells(variable, list(item.cells))

    def _content(self, holder: Expression, item: Item) -> Iterator[str]:
        content = item.content or ()
        if getter := RECIPES[item.type[1:-1]].getter:
            yield from self._is(content[0], Expression(f"{holder.text}.{getter}()", AN_OBJECT))
            return
        views = ("keySet().", "values().") if item.is_map else ("",)
        yield self._assert("assertEquals", str(len(content) // len(views)), f"{holder.text}.size()")
        for index, each in enumerate(content):
            at, view = divmod(index, len(views))
            element = (
                f"get({at})" if item.type.endswith("List;") else f"{views[view]}toArray()[{at}]"
            )
            yield from self._is(each, Expression(f"{holder.text}.{element}", AN_OBJECT))

    def _cells(self, target: Expression | None, cells: list[Cell]) -> Iterator[str]:
        for cell in self._facts.real_cells(cells):
            yield from self._is(cell.value, self._java.read(target, self._facts.field(cell)))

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
            yield self._assert("assertArrayEquals", expected, array.text)

    def _assert(self, name: str, *arguments: str) -> str:
        return f"{self._scope.assertion(name, *arguments)};"

    def _is(self, expected: Datum, actual: Expression) -> Iterator[str]:
        if isinstance(expected, Link):
            yield self._is_item(expected.item, actual)
        elif expected is None:
            yield self._assert("assertNull", actual.text)
        elif isinstance(expected, Plain) and actual.type == "Z":
            yield self._assert("assertTrue" if expected.value else "assertFalse", actual.text)
        else:
            name = "assertEquals" if isinstance(expected, Plain) else "assertSame"
            yield self._assert(name, self._java.constant(expected).text, actual.text)

    def _is_item(self, index: int, actual: Expression) -> str:
        item = self._after.items[index]
        if item.form is Form.STRING and len(item.text) <= _LONGEST_STRING:
            return self._assert("assertEquals", quoted(item.text), actual.text)
        if index in self._known:
            return self._assert("assertSame", self._known[index].text, actual.text)
        is_own = item.form in (Form.OBJECT, Form.ARRAY) or item.content is not None
        if not is_own and item.type not in _STATELESS and self._facts.exists(item.type[1:-1]):
            self.doubts[_TOO_LONG if item.form is Form.STRING else _OF_THE_JDK] = None
        # Which of its hidden classes the JDK picks is its own affair, and a lambda has no name.
        is_anonymous = item.form is Form.OBJECT and not self._facts.exists(item.type[1:-1])
        if is_anonymous or not (is_own or self._scope.can_name(item.type)):
            return self._assert("assertNotNull", actual.text)
        if not is_own:
            return self._assert("assertInstanceOf", self._java.class_of(item.type), actual.text)
        others = [e for at, e in self._known.items() if self._after.items[at].type == item.type]
        texts = [self._java.class_of(item.type), actual.text]
        texts += self._java.variable_arguments(others)
        checked = f"{self._scope.helper('assertNew')}({', '.join(texts)})"
        if item.form is Form.ARRAY and not self._scope.can_name(item.type):
            checked = self._java.cast(Expression(checked, AN_OBJECT), f"[{AN_OBJECT}")
        self._new.append(index)
        return self._variables.declare(index, checked)
