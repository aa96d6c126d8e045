"""The members of a system, as far as code needs to know them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import dropwhile

from jmlcheck.base.plugins import Plugins
from jmlcheck.bir.code import Body, Function, Global
from jmlcheck.bir.types import Access, Field, Primitive, Record, Trait
from jmlcheck.bir.values import Constant
from jmlcheck.translator.model.parser import MAX_DEPTH, Text
from jmlcheck.translator.model.scope import Scope, Variable
from jmlcheck.translator.model.shapes import Shapes
from jmlcheck.translator.model.signatures import Signature, signatures_of
from jmlcheck.translator.model.sorts import (
    THREAD,
    THROWABLE,
    Enumeration,
    RecordOf,
    Sort,
    holds,
)
from jmlcheck.translator.source.grammars import Node


@dataclass(eq=False, frozen=True)
class Routine:
    """A thread, a function or a fun."""

    node: Node
    function: Function
    parameters: Sequence[Variable]
    locals: Sequence[Variable]
    """A thread's function takes them too, so that it begins at its first location."""
    result: Sort | None
    thread_type: Record

    @property
    def name(self) -> str:
        return self.function.name


def slots_in(expression: Node) -> set[str]:
    """The variables, fields and elements that it reads, each by its last name."""
    return {name for each in expression.iter_subtrees_topdown() if (name := _slot(each))}


def _late_assignments(members: Sequence[Node]) -> Iterator[Node]:
    """All but those that a main thread makes before it starts or calls anything."""
    threads = [each for each in members if each.data == "thread"]
    first = [each for each in threads if each.children[0] or each.children[2]]
    for member in members:
        nodes = member.iter_subtrees_topdown()
        if len(first) == 1 and member is first[0] and any(member.find_data("main")):
            nodes = dropwhile(lambda each: each.data not in ("start_thread", "call"), nodes)
        yield from (each for each in nodes if each.data == "assign")


def _slot(node: Node) -> str:
    match node.data, node.children:
        case "name", [name]:
            return str(name)
        case "field", [_, name]:
            return f".{name}"
        case "element_at", [array, _]:
            return f"{_slot(array)}[]"
    return ""


class Declarations(Scope):
    """The members that a system declares, by name.

    A constant or an alias must come before its uses in others. All else may come anywhere.
    """

    def __init__(self, text: Text, system: Node, plugins: Plugins) -> None:
        super().__init__(text)
        name, *members = system.children
        self.name = str(name)
        self.written_by_threads = {_slot(each.children[0]) for each in _late_assignments(members)}
        """What can be assigned while several threads run."""
        self.globals: dict[str, tuple[Global, Sort]] = {}
        self.threads: dict[str, Routine] = {}
        self.callables: dict[str, Routine | Node] = {}
        """A node is a virtual table."""
        self.extensions: dict[str, dict[str, Signature]] = {}
        self.shapes = Shapes()
        self.bodies: dict[str, Body] = {}
        self.signals: set[str] = set()
        """Those that some property speaks of."""

        def having(*kinds: str) -> list[Node]:
            return [each for each in members if each.data in kinds]

        for member in having("record", "enum", "extension"):
            self._name_types(member)
        for member in having("constants", "alias"):
            self._add_definition(member)
        self._lay_out_all(having("record"))
        for member in having("extension"):
            signatures = signatures_of(self, member, plugins)
            self.declare(self.extensions, member.children[0], signatures)
        self.variables = [*map(self.variable, having("variable"))]
        self.group = self._add_globals()
        for member in having("thread", "function", "fun", "table"):
            self._add_code(member)

    def _name_types(self, member: Node) -> None:
        match member.data, member.children:
            case "record", [_, name, *_]:
                self.declare(self.sorts, name, RecordOf(Record(str(name))))
            case "enum", [name, *names]:
                sort = Enumeration(Record(str(name)), {})
                for each in names:
                    self.declare(sort.members, each, Constant(str(each), sort.type))
                self.declare(self.sorts, name, sort)
                self.declare(self.constants, name, {})
                self.constants[name] |= {key: (each, sort) for key, each in sort.members.items()}
            case _, [owner, _, *definitions]:
                for name, variables in (e.children for e in definitions if e.data == "typedef"):
                    whole = name.update(value=f"{owner}.{name}")
                    self.declare(self.typedefs, whole, len(variables.children))

    def _add_definition(self, member: Node) -> None:
        name, *parts = member.children
        if member.data == "alias":
            self.declare(self.sorts, name, self.sort(parts[0]))
            return
        self.declare(self.constants, name, {})
        for each, value in (constant.children for constant in parts):
            self.declare(self.constants[name], each, self.evaluate(value))

    def _lay_out_all(self, records: Sequence[Node]) -> None:
        nodes = {self.record(each.children[1]): each for each in records}
        parents = {e: [*map(self.record, node.children[2].children)] for e, node in nodes.items()}
        try:
            for record in TopologicalSorter(parents).static_order():
                self._lay_out(record, nodes[record], parents[record])
        except CycleError as error:
            first = error.args[1][0]
            raise self.text.error(nodes[first].children[2], f"{first} extends itself") from None

    def _lay_out(self, record: RecordOf, node: Node, parents: Sequence[RecordOf]) -> None:
        throwable, name, extends, *declared = node.children
        if any(each.type.fields for each in parents[1:]):
            problem = "only the first record after `extends` may have fields, or be throwable"
            raise self.text.error(extends, problem)
        fields = [*parents[0].type.fields] if parents else []
        record.fields |= parents[0].fields if parents else {}
        supertypes = [e for parent in parents for e in (parent.type, *parent.type.supertypes)]
        if len(supertypes) > MAX_DEPTH:
            raise self.text.error(extends, f"a record has at most {MAX_DEPTH} ancestors")
        if throwable and THROWABLE not in supertypes:
            if fields:
                raise self.text.error(extends, f"{parents[0]} has fields, so it must be throwable")
            fields, supertypes = [*THROWABLE.fields], [*supertypes, THROWABLE]
        for each in map(self.variable, declared):
            fields.append(Field(str(name), str(each.name), len(fields), holds(each.sort)))
            self.declare(record.fields, each.name, (fields[-1], each.sort))
        record.type = Record(str(name), tuple(fields), tuple(dict.fromkeys(supertypes)))

    def _add_globals(self) -> Constant:
        state = Field(self.name, "$state", 0, Primitive.INT, Access.QUIET)
        fields = [
            Field(self.name, str(each.name), slot, holds(each.sort))
            for slot, each in enumerate(self.variables, 1)
        ]
        record = Record(self.name, (state, *fields), traits=Trait.GLOBALS)
        group = Constant(self.name, record, (0, *(each.initial for each in self.variables)))
        for field, each in zip(fields, self.variables, strict=True):
            self.declare(self.globals, each.name, (Global(group, field), each.sort))
        return group

    def _add_code(self, member: Node) -> None:
        name = member.children[member.data == "thread"]
        if name in self.threads or name in self.callables:
            raise self.text.error(name, f"`{name}` is declared twice")
        match member.data, member.children:
            case "table", [name, *_]:
                self.callables[name] = member
            case "thread", [_, name, _, parameters, _]:
                self.threads[name] = self._routine(member, name, parameters, None)
            case _, [name, parameters, result, _]:
                self.callables[name] = self._routine(member, name, parameters, result)

    def _routine(self, node: Node, name: str, parameters: Node, result: Node | None) -> Routine:
        return Routine(
            node,
            Function(str(name), partial(self.bodies.__getitem__, str(name))),
            [*map(self.variable, parameters.children)],
            [self.variable(e) for e in node.iter_subtrees_topdown() if e.data == "variable"],
            self.sort(result) if result else None,
            Record(str(name), (), (THREAD.type,)),
        )
