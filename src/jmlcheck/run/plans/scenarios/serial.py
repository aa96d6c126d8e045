"""Builds the automaton of a class's calls and results when no two calls overlap."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from msgspec import Struct, field

from jmlcheck.base.graphs import reachable
from jmlcheck.engines.explicit.history_monitor import SerialOrders
from jmlcheck.translator.targets.generated.protocol import Event

Call = tuple[int, int]
"""A thread, and the number of what it calls."""
_FIRST_STATE, _NOWHERE = 1, 0


class Node(Struct, eq=False):
    """A state of the automaton. Most serial runs that allow the same continuations share one."""

    results: dict[Call, dict[int, "Node"]] = field(default_factory=dict)
    waiting: frozenset[Call] = frozenset()
    """The calls that can wait for ever, even if they begin once the object's threads have settled.

    One that waits only if it begins before those threads have done their work has lost a wake-up.
    """

    def all_nodes(self) -> list["Node"]:
        return reachable(
            [self], lambda node: (e for each in node.results.values() for e in each.values())
        )

    def all_results(self) -> frozenset[tuple[int, int]]:
        """Each call's number with each result that it has in some run."""
        calls = (each for node in self.all_nodes() for each in node.results.items())
        return frozenset((call, result) for (_, call), results in calls for result in results)


def automaton(edges: Sequence[int]) -> Node:
    """`edges` are those of a serial search, as `Findings` gives them."""
    return _Builder(edges).first_node()


def serial_orders(first: Node, compared: Sequence[bool] = ()) -> SerialOrders:
    """`compared` says for each call whether its result counts. By default, all do."""
    numbers = {node: number for number, node in enumerate(first.all_nodes())}
    edges = array("I")
    for node, number in numbers.items():
        for call, results in node.results.items():
            for result, target in results.items():
                edges.extend((number, *call, result, numbers[target]))
        for call in node.waiting:
            edges.extend((number, *call, SerialOrders.WAITS, 0))
    return SerialOrders(edges.tobytes(), compared)


class _Builder:
    def __init__(self, edges: Sequence[int]) -> None:
        self._silent: dict[int, list[int]] = defaultdict(list)
        self._begins: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._ends: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._by_states: dict[frozenset[int], Node] = {}
        self._unbuilt: list[tuple[frozenset[int], Node]] = []
        self._event = cache(Event.of)
        before: dict[int, list[int]] = defaultdict(list)
        ending, cut = set(), set()
        for signed, target, begins, ends in zip(*[iter(edges)] * 4, strict=True):
            source, is_spurious = abs(signed), signed < 0
            if begins:
                self._begins[source].append((begins, ends, target))
                continue
            if ends:
                self._ends[source].append((ends, target))
            elif target != _NOWHERE:
                self._silent[source].append(target)
            else:
                cut.add(source)
            if is_spurious:
                continue
            if ends or target == _NOWHERE:
                ending.add(source)
            else:
                before[target].append(source)
        earlier = _predecessors(self._silent.keys(), self._silent)
        self._can_wait = _closure(set(edges[1::4]) - _closure(ending, before), earlier)
        self._can_be_cut = _closure(cut, earlier)
        self._can_return = _closure(self._ends, earlier)

    def first_node(self) -> Node:
        first = self._node_after([_FIRST_STATE])
        for states, node in self._unbuilt:  # The list grows during the loop.
            self._build(states, node)
        _merge_equal([node for _, node in self._unbuilt])
        return first

    def _node_after(self, states: Iterable[int]) -> Node:
        """The object's own threads may have moved on from those states."""
        reached = _closure(states, self._silent)
        if reached not in self._by_states:
            self._by_states[reached] = node = Node()
            self._unbuilt.append((reached, node))
        return self._by_states[reached]

    def _build(self, states: frozenset[int], node: Node) -> None:
        targets: dict[Call, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        under_way: dict[Call, list[tuple[int, int]]] = defaultdict(list)
        returns_from: dict[Call, set[int]] = defaultdict(set)
        for state in states:
            for begins, ends, target in self._begins.get(state, ()):
                call = self._event(begins)[1:3]
                if ends:
                    targets[call][self._event(ends).number].append(target)
                    returns_from[call].add(state)
                else:
                    under_way[call].append((state, target))
        waiting = set()
        for call, starts in under_way.items():
            waits_from = {state for state, first in starts if first in self._can_wait}
            returns_from[call] |= {state for state, first in starts if first in self._can_return}
            if self._is_ever_last(waits_from, returns_from[call] - waits_from):
                waiting.add(call)
            inside = _closure((first for _, first in starts), self._silent)
            for ends, target in (edge for state in inside for edge in self._ends.get(state, ())):
                targets[call][self._event(ends).number].append(target)
        node.results = {
            call: {result: self._node_after(after) for result, after in by_result.items()}
            for call, by_result in targets.items()
        }
        node.waiting = frozenset(waiting)

    def _is_ever_last(self, states: set[int], others: set[int]) -> bool:
        """Whether the object's threads can settle among `states`, and not go on to `others`."""
        if not (states and others):
            return bool(states)
        reached = _closure(states, self._silent)
        earlier = _predecessors(reached, self._silent)
        # Threads that go round for ever never settle, so a state that recurs counts as a last one.
        left_for_good = (others & reached) - _closure(states, earlier)
        passing = states & _closure(left_for_good, earlier)
        # Where the bound on timers cuts a path, nobody knows how it would have gone on.
        return not passing or bool(states - passing - self._can_be_cut)


def _merge_equal(nodes: Sequence[Node]) -> None:
    """The nodes are in breadth-first order. One pass back finds all but those on cycles."""
    by_future: dict[object, Node] = {}
    merged: dict[Node, Node] = {}

    def redirect(node: Node) -> None:
        for results in node.results.values():
            for result, target in results.items():
                results[result] = merged.get(target, target)

    for node in reversed(nodes):
        redirect(node)
        future = frozenset((c, *pair) for c, each in node.results.items() for pair in each.items())
        if (equal := by_future.setdefault((future, node.waiting), node)) is not node:
            merged[node] = equal
    for node in nodes:
        redirect(node)


def _predecessors(
    sources: Iterable[int], following: Mapping[int, list[int]]
) -> dict[int, list[int]]:
    """The edges that leave the sources, reversed."""
    earlier: dict[int, list[int]] = defaultdict(list)
    for source in sources:
        for target in following.get(source, ()):
            earlier[target].append(source)
    return earlier


def _closure(starts: Iterable[int], following: Mapping[int, list[int]]) -> frozenset[int]:
    return frozenset(reachable(starts, lambda state: following.get(state, ())))
