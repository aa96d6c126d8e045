"""The local variables of one test."""

from collections import Counter

from jmlcheck.result.examples import Example, Link
from jmlcheck.tools.testgen.expressions import Expression, Expressions
from jmlcheck.tools.testgen.scope import unused
from jmlcheck.translator.classes.descriptors import class_name_of, short_name


class Variables:
    """The variables of one test, named after its parameters and types."""

    def __init__(self, java: Expressions, example: Example) -> None:
        self._java, self._taken = java, set(java.scope.reserved)
        self._items = (example.after or example.before).items
        self.of_items: dict[int, Expression] = {}
        self._names = {
            value.item: name
            for name, value in reversed(example.arguments)
            if isinstance(value, Link) and "$" not in name
        }
        if isinstance(example.receiver, Link):
            self._names[example.receiver.item] = _noun(self._items[example.receiver.item].type)
        others = (each for at, each in enumerate(self._items) if at not in self._names)
        self._totals = Counter(_noun(each.type) for each in others)
        self._counts = Counter[str]()

    def fresh(self, wanted: str) -> str:
        self._taken.add(name := unused(wanted, self._taken))
        return name

    def declare(self, index: int, value: str, type_: str = "", name: str = "") -> str:
        """The statement that gives the item its variable. By default that has the item's type."""
        descriptor = self._items[index].type
        if not (name := self._names.get(index, name)):
            self._counts[noun := _noun(descriptor)] += 1
            is_alone = self._totals[noun] == 1 and noun not in self._taken
            name = noun if is_alone else f"{noun}{self._counts[noun]}"
        name, visible = self.fresh(name), type_ or self._java.visible(descriptor)
        self.of_items[index] = Expression(name, visible, class_name_of(descriptor))
        return f"{self._java.scope.type(visible)} {name} = {value};"


def _noun(descriptor: str) -> str:
    name = short_name(descriptor.lstrip("[")).rpartition("$")[2].lstrip("0123456789") or "object"
    name = "value" if descriptor.startswith("Ljmlcheck/") else name
    name = name.lower() if name.isupper() else name[0].lower() + name[1:]
    return f"{name}s" if descriptor[0] == "[" else name
