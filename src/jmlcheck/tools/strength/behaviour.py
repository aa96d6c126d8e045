"""Finds a call in which a mutant does what the original does not, and puts it into words."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence, Set

from jmlcheck.bir.types import Access, Array, Primitive, Trait, Type
from jmlcheck.engines.explicit.heap_summaries import HeapSummary, read_heap_summary
from jmlcheck.engines.explicit.loader import Loader
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.descriptors import PRIMITIVES
from jmlcheck.translator.classes.values import number_text, quoted, type_name
from jmlcheck.translator.contracts.methods import declared_parameters
from jmlcheck.translator.lowering.linker import Linker

Notes = Set[tuple[Hashable, int, int]]
"""Each call's method, and its sketches at entry and at exit. A call is also noted with no exit."""

_MOST_FACTS, _MOST_ELEMENTS, _MOST_TRIED = 5, 6, 50
_RESULT, _THROWN = "\\result", "\\exception"
_HIDDEN = Access.QUIET | Access.INTERNAL | Access.GHOST


def difference(
    original: Notes, mutant: Notes, changed: Method, linker: Linker, loader: Loader
) -> str | None:
    outcomes, own = _outcomes(original), _outcomes(mutant)

    new = [call for call in own if own[call] - outcomes.get(call, set())]
    stuck = [call for call in own if not own[call] and outcomes.get(call)]
    # A call that the original makes too can be shown side by side.
    calls = [call for call in new if outcomes.get(call)] or stuck or new
    told = []
    for call in sorted(calls, key=lambda call: (call[0] is not changed, call[1]))[:_MOST_TRIED]:
        method, before = call
        assert isinstance(method, Method)
        expected = outcomes.get(call, set())
        after = min(own[call] - expected, default=None)
        told.append(
            _Teller(method, linker, loader).tell(before, after, min(expected, default=None))
        )
    # A wrong result says more than a wrong field.
    return min(told, key=lambda text: " leaves " in text, default=None)


def _outcomes(notes: Notes) -> dict[tuple[Hashable, int], set[int]]:
    found = defaultdict[tuple[Hashable, int], set[int]](set)
    for method, before, after in notes:
        found[method, before] |= {after} - {0}
    return dict(found)


class _Teller:
    def __init__(self, method: Method, linker: Linker, loader: Loader) -> None:
        assert method.code
        self._method = method
        self._loader = loader
        types = {
            name: descriptor for start, _, name, descriptor in method.code.variables if not start
        }
        _, parameters = declared_parameters(method, linker.contracts.own_spec(method))
        self._arguments = [(name, PRIMITIVES.get(types.get(name, ""))) for _, name in parameters]

    def tell(self, before: int, after: int | None, expected: int | None) -> str:
        start = self._facts(before, is_exit=False)
        names = [name for name, _ in self._arguments if name != "this"]
        method = self._method
        call = f"{method.short_name.rpartition('.')[2]}({', '.join(start[name] for name in names)})"
        state = (
            []
            if method.is_constructor
            else [key for key in start if key not in (*names, "this", "")]
        )
        state = [key for key in state if start[key] != "a Object"]
        if expected is None:
            given = f" with {_listed(start, state)}" if state else ""
            return f"{call} can begin{given}, which it never does in the original"
        call += f", with {_listed(start, state)}," if state else ""
        if after is None:
            return f"{call} never returns, but the original does"
        end = self._facts(after, is_exit=True)
        other = self._facts(expected, is_exit=True)
        keys = [key for key in {**end, **other} if end.get(key) != other.get(key)]
        return f"{call} {_doing(end, keys)}, but the original {_doing(other, keys)}"

    def _facts(self, number: int, *, is_exit: bool) -> dict[str, str]:
        roots = [("", None), *self._arguments]
        if is_exit:
            type_ = self._method.result_type
            if type_ != "V":
                roots.append((_RESULT, PRIMITIVES.get(type_)))
            roots.append((_THROWN, None))
        return dict(_Flattener(read_heap_summary(self._loader, number, len(roots))).facts(roots))


def _doing(facts: dict[str, str], keys: Sequence[str]) -> str:
    if facts[_THROWN] != "null" and _THROWN in keys:
        return f"throws {facts[_THROWN].removeprefix('a ')}"
    if _RESULT in keys or _THROWN in keys:
        return f"returns {facts.get(_RESULT, 'normally')}"
    present = [key for key in keys if key in facts]
    return f"leaves {_listed(facts, present) or 'other objects'}"


def _listed(facts: dict[str, str], keys: Sequence[str]) -> str:
    """What an object holds says more than its class."""
    keys = [key for key in keys if not (key.endswith("]") and facts[key] == "null")] or keys
    leaves = [key for key in keys if not any(e.startswith((f"{key}.", f"{key}[")) for e in keys)]
    shown = ", ".join(f"{key} = {facts[key]}" for key in leaves[:_MOST_FACTS])
    return f"{shown}, ..." if len(leaves) > _MOST_FACTS else shown


_Slot = tuple[str, Primitive | None, int]


class _Flattener:
    """Gives each slot by its shortest path."""

    def __init__(self, sketch: HeapSummary) -> None:
        self._sketch = sketch

    def facts(self, roots: Sequence[tuple[str, Primitive | None]]) -> Iterator[tuple[str, str]]:
        pending = deque((*root, word) for root, word in zip(roots, self._sketch.roots, strict=True))
        paths: dict[int, str] = {}
        taken = {path for path, _ in roots}
        while pending:
            path, holds, word = pending.popleft()
            if (text := self._plain(holds, word)) is not None:
                yield path, text
            elif word in paths:
                yield path, paths[word]
            else:
                paths[word] = path
                type_, slots = self._sketch.objects[word - 1]
                yield path, f"a {type_name(type_)}"
                # A parameter may hide a field.
                pending += (
                    (f"{path or 'static'}.{name}" if name in taken else name, kind, slot)
                    for name, kind, slot in _slots("" if path == "this" else path, type_, slots)
                )

    def _plain(self, holds: Primitive | None, word: int, depth: int = 0) -> str | None:
        """None for an object whose slots have paths of their own."""
        objects = self._sketch.objects
        if holds or not word:
            return number_text(word, holds) if holds else "null"
        if word > len(objects):
            return constant.name if (constant := self._sketch.constants.get(word)) else "..."
        type_, slots = objects[word - 1]
        if isinstance(type_, Array):
            element = type_.element if isinstance(type_.element, Primitive) else None
            texts = (
                [self._plain(element, each, depth + 1) for each in slots] if depth < 2 else [None]
            )
            used = max((at + 1 for at, each in enumerate(texts) if each != "null"), default=0)
            shown = _MOST_ELEMENTS if len(texts) <= _MOST_ELEMENTS else min(used, _MOST_ELEMENTS)
            more = ", ..." if len(texts) > shown else ""
            return (
                None
                if None in texts
                else f"{{{', '.join(map(str, texts[:shown]))}{more}}}".replace("{, ", "{", 1)
            )
        named = {field.name: slots[field.slot] for field in reversed(type_.fields)}
        if type_.name == "java.lang.String" and 0 < named["value"] <= len(objects):
            data = bytes(each & 0xFF for each in objects[named["value"] - 1][1])
            return quoted(data.decode("utf-16-le" if named["coder"] else "latin-1", "replace"))
        if any(each.name == "java.lang.Enum" for each in type_.supertypes):
            return (self._plain(None, named["name"]) or "").strip('"')
        is_box = type_.traits & Trait.VALUE and slots and type_.fields[0].holds
        return self._plain(type_.fields[0].holds, slots[0]) if is_box else None


def _slots(path: str, type_: Type, slots: Sequence[int]) -> Iterator[_Slot]:
    if isinstance(type_, Array):
        yield from ((f"{path}[{index}]", None, word) for index, word in enumerate(slots))
        return
    for field in type_.fields[bool(type_.traits & Trait.GLOBALS) :]:
        is_constant = type_.traits & Trait.GLOBALS and field.access & Access.FINAL and field.holds
        if (
            not (field.access & _HIDDEN or is_constant or field.name == "modCount")
            and not field.name.startswith("$")
            and field.owner != "java.lang.Thread"
        ):
            yield f"{path}.{field.name}".removeprefix("."), field.holds, slots[field.slot]
