"""Guesses clauses for a method, from its source and from the types of its fields.

They need not be true, nor even compile. The likeliest come first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, product

from tree_sitter import Node

from jmlcheck.tools.strength.elements import element_type
from jmlcheck.tools.strength.nodes import bare, operator_of, part
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.classfile import FINAL, STATIC, SYNTHETIC, ClassFile, FieldInfo
from jmlcheck.translator.classes.descriptors import OBJECT, descriptor_of, is_reference, signature
from jmlcheck.translator.targets.generated.facts import parameter_names
from jmlcheck.translator.targets.generated.generics import Generics
from jmlcheck.translator.weave.editing import descendants

_MOST_CANDIDATES, _MOST_CONDITIONS = 400, 3
_NUMBER, _TRUTH, _ANY = "I", "Z", descriptor_of(OBJECT)
_BOXES = ("Ljava/lang/Integer;", "Ljava/lang/Long;")
_ATOMICS = {"Integer": _NUMBER, "Long": _NUMBER, "Boolean": _TRUTH, "Reference": _ANY}
_QUERIES = (
    "get",
    "size",
    "isEmpty",
    "contains",
    "containsKey",
    "peek",
    "length",
    "equals",
    "min",
    "max",
    "abs",
)
_PRIMARY = (
    "identifier",
    "field_access",
    "array_access",
    "method_invocation",
    "parenthesized_expression",
    "this",
)
_FIXED_WORDS = ("this", "null", "true", "false", "Math.min", "Math.max", "Math.abs")
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_WORD = re.compile(r"(?<![\w$])(?!\d)[\w$]+(?:\.[\w$]+)*")
_RESULT = "\\result"


@dataclass(frozen=True)
class _Term:
    text: str
    type: str
    """A descriptor, with one for all integers."""
    is_fixed: bool = False

    def fits(self, other: "_Term") -> bool:
        types = self.type, other.type
        # Two parts of the state with different types are equal mostly by both being null.
        is_passed = other.is_fixed or self.text == _RESULT
        is_vague = is_passed and all(map(is_reference, types)) and _ANY in types
        is_unboxed = is_passed and _NUMBER in types and any(each in _BOXES for each in types)
        return self.type == other.type or is_vague or is_unboxed


def candidates(subject: Subject, *, wants_frames: bool) -> list[str]:
    """Each is an `ensures` or `assignable` clause without its semicolon."""
    code, types = _FromCode(subject), _FromTypes(subject)
    facts = list(dict.fromkeys(map(_plain, [*code.facts(), *types.facts()])))
    conditions = [*islice(dict.fromkeys(code.conditions()), _MOST_CONDITIONS)]
    guards = [f"{sign}{each}" for each in conditions for sign in ("", "!")]
    guards += [_RESULT, f"!{_RESULT}"] if subject.method.result_type == _TRUTH else []
    room = _MOST_CANDIDATES // (1 + len(guards))
    guarded = (f"{guard} ==> {fact}" for fact in facts[:room] for guard in guards)
    frames = [f"assignable {each}" for each in dict.fromkeys(code.frames()) if wants_frames]
    predicates = chain(facts[: _MOST_CANDIDATES // 2], guarded)
    return [*frames, *(f"ensures {each}" for each in islice(predicates, _MOST_CANDIDATES))]


def _plain(fact: str) -> str:
    subject, _, value = fact.rpartition(" == ")
    return {"true": subject, "false": f"!{subject}"}.get(value, fact)


def _old(text: str) -> str:
    return f"\\old({text})"


class _FromCode:
    """Says what the statements do, with each local that is assigned once replaced by its value."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._text = subject.source.text_of
        self._nodes = [*descendants(subject.declaration.body)]
        self._parameters = set(parameter_names(subject.method))
        self._writes = [
            e for e in self._nodes if e.type in ("assignment_expression", "update_expression")
        ]
        assigned = {self._text(each.named_children[0]) for each in self._writes}
        self._locals = (
            {name for _, _, name, _ in subject.code.variables} - self._parameters - {"this"}
        )
        self._values = {
            name: value
            for each in self._nodes
            if each.type == "variable_declarator" and (value := each.child_by_field_name("value"))
            if (name := self._text(part(each, "name"))) not in assigned
        }

    def facts(self) -> Iterator[str]:
        for write in self._writes:
            for target, value in product(self._targets(write), self._values_stored(write)):
                yield f"\\fresh({target})" if value == "new" else f"{target} == {value}"
        for statement in (each for each in self._nodes if each.type == "return_statement"):
            for value in filter(None, map(self._operand, statement.named_children[:1])):
                # A method that changes nothing needs no `\old`.
                order = (self._at_entry(value), value)[:: 1 if self._has_effects() else -1]
                yield from (f"{_RESULT} == {each}" for each in order)

    def _has_effects(self) -> bool:
        calls = (part(e, "name") for e in self._nodes if e.type == "method_invocation")
        return bool(self._writes) or any(self._text(each) not in _QUERIES for each in calls)

    def conditions(self) -> Iterator[str]:
        tests = (e for e in self._nodes if e.type in ("if_statement", "ternary_expression"))
        for condition in (bare(part(each, "condition")) for each in tests):
            names = {self._text(e) for e in descendants(condition) if e.type == "identifier"}
            if text := self._spelled(condition):
                is_fixed = names <= self._parameters and not set(text) & set(".[")
                yield f"({text})" if is_fixed else _old(text)

    def frames(self) -> Iterator[str]:
        targets = [bare(each.named_children[0]) for each in self._writes]
        exact = [self._spelled(each) for each in targets if self._text(each) not in self._locals]
        receivers = (
            e.child_by_field_name("object")
            for e in self._nodes
            if e.type == "method_invocation" and self._text(part(e, "name")) not in _QUERIES
        )
        fields = [
            name
            for each in receivers
            if each and (name := self._text(each)) in self._subject.method.owner.fields
        ]
        known = [*dict.fromkeys(each for each in exact if each and each not in self._parameters)]
        for locations in (
            known,
            [f"{each.partition('[')[0]}[*]" if "[" in each else each for each in known],
        ):
            for more in ([], fields):
                yield ", ".join(dict.fromkeys([*locations, *more])) or "\\nothing"
        for left_out in known:
            yield ", ".join(each for each in known if each != left_out) or "\\nothing"

    def _targets(self, write: Node) -> Iterator[str]:
        target = bare(write.named_children[0])
        if self._text(target) in {*self._locals, *self._parameters}:
            return
        if target.type == "array_access":
            array, index = (self._operand(part(target, name)) for name in ("array", "index"))
            yield from [f"{array}[{self._at_entry(index)}]"] if array and index else []
        elif target.type == "field_access" and (owner := self._operand(part(target, "object"))):
            yield f"{self._at_entry(owner)}.{self._text(part(target, 'field'))}"
        yield from filter(None, [self._spelled(target)])

    def _values_stored(self, write: Node) -> Iterator[str]:
        symbol, (target, *values) = operator_of(write).type, write.named_children
        stored = self._values.get(self._text(values[-1]), values[-1]) if values else None
        if stored and stored.type.endswith("creation_expression"):
            yield "new"
        value, before = self._operand(values[-1]) if values else "1", self._spelled(target)
        if value and symbol == "=":
            yield from (self._at_entry(value), value)
        elif value and before:
            yield (
                f"({_old(before)} {symbol[:-1]} {self._at_entry(value)})"
                if symbol[0] in "&|^"
                else f"{_old(before)} {symbol[:-1]} {self._at_entry(value)}"
            )

    def _at_entry(self, text: str) -> str:
        words = _WORD.findall(_STRING.sub("", text))
        is_fixed = "[" not in text and all(map(self._is_fixed, words))
        if is_fixed:
            return text
        return _old(
            text[1:-1] if text[0] == "(" and text[-1] == ")" and text.count("(") == 1 else text
        )

    def _is_fixed(self, word: str) -> bool:
        field = self._subject.method.owner.fields.get(word)
        is_constant = (field.access & STATIC and field.access & FINAL) if field else word.isupper()
        is_constant = is_constant or ("." in word and word.rpartition(".")[2].isupper())
        return word in self._parameters or word in _FIXED_WORDS or bool(is_constant)

    def _operand(self, node: Node) -> str | None:
        node = self._values.get(self._text(node), node)
        text = self._spelled(node)
        is_primary = (
            node.type in (*_PRIMARY, "update_expression", "unary_expression")
            or node.type.endswith("literal")
            or not node.named_children
        )
        return text if text is None or is_primary else f"({text})"

    def _spelled(self, node: Node) -> str | None:
        """On one line. None if a clause could not say it."""
        text = self._text(node)
        if node.type == "identifier" and text in self._locals:
            return self._operand(node) if text in self._values else None
        if node.type == "update_expression":
            return self._spelled(node.named_children[0])
        is_call = node.type == "method_invocation"
        if is_call and self._text(part(node, "name")) not in _QUERIES:
            return None
        if (
            node.type.endswith(("creation_expression", "comment", "lambda_expression", "reference"))
            or node.type in ("assignment_expression", "switch_expression")
            or "\n" in text
            or "*/" in text
        ):
            return None
        pieces, copied = [], node.start_byte
        names = node.child_by_field_name("field"), node.child_by_field_name("name")
        for child in (each for each in node.named_children if each not in names):
            if (inner := self._spelled(child)) is None:
                return None
            pieces += [self._subject.source.text(copied, child.start_byte), inner]
            copied = child.end_byte
        return "".join([*pieces, self._subject.source.text(copied, node.end_byte)])


class _FromTypes:
    """Relates the result and the new state to the parameters and the old state."""

    def __init__(self, subject: Subject) -> None:
        method = self._method = subject.method
        self._classes = subject.linker.classes
        self._generics = Generics(self._classes)
        types = map(_sort, signature(method.descriptor)[0])
        names = parameter_names(method)
        self._parameters = [_Term(*each, True) for each in zip(names, types, strict=False)]
        self._fields = [
            (each, f"this.{each.name}" if each.name in names else each.name)
            for each in _fields_of(method.owner)
            if each.access & STATIC or not method.is_static
        ]
        self._counts = [name for field, name in self._fields if field.descriptor == "I"]

    def facts(self) -> Iterator[str]:
        indices = [*self._counts, *(f"{each} - 1" for each in self._counts)]
        indices += (each.text for each in self._parameters if each.type == _NUMBER)
        state = [term for field, name in self._fields for term in self._terms(field, name, indices)]
        has_past = not self._method.is_constructor
        olds = [e if e.is_fixed else _Term(_old(e.text), e.type) for e in state if has_past]
        changing = [each for each in state if not each.is_fixed or not has_past]
        if self._method.result_type != "V":
            result = _Term(_RESULT, _sort(self._method.result_type))
            yield from self._equations(result, [*self._parameters, *olds, *state])
        for term in changing:
            yield from self._of_term(term, has_past=has_past)
        at_old_counts = [_old(each) for each in self._counts if has_past]
        for field, name in self._fields:
            changing += (e for e in self._terms(field, name, at_old_counts) if "\\old" in e.text)
        for term in changing:
            yield from self._equations(term, self._parameters)
        for term in changing:
            yield from self._equations(term, olds)

    def _of_term(self, term: _Term, *, has_past: bool) -> Iterator[str]:
        if has_past:
            yield f"{term.text} == {_old(term.text)}"
            amounts = ["1", *(each.text for each in self._parameters if each.type == _NUMBER)]
            for sign, amount in product("+-", amounts) if term.type == _NUMBER else ():
                yield f"{term.text} == {_old(term.text)} {sign} {amount}"

    def _equations(self, term: _Term, others: list[_Term]) -> Iterator[str]:
        yield from (
            f"{term.text} == {e.text}" for e in others if term.fits(e) and e.text != term.text
        )
        if term.type == _TRUTH:
            yield from (term.text, f"!{term.text}")
            yield from (f"{term.text} == !{each.text}" for each in others if each.type == _TRUTH)
        elif is_reference(term.type):
            yield from (f"{term.text} == null", f"{term.text} != null")
        else:
            yield f"{term.text} == 0"

    def _terms(self, field: FieldInfo, name: str, indices: list[str]) -> Iterator[_Term]:
        descriptor = field.descriptor
        if not is_reference(descriptor) or not field.access & FINAL:
            yield _Term(name, _sort(descriptor), bool(field.access & FINAL))
        if descriptor[0] == "[":
            yield from (_Term(f"{name}[{each}]", _sort(descriptor[1:])) for each in indices)
        elif descriptor[0] == "L":
            element = element_type(self._generics, field)
            yield from self._insides(self._classes[descriptor[1:-1]], element, name, indices)

    def _insides(
        self, cls: ClassFile, element: str, name: str, indices: list[str]
    ) -> Iterator[_Term]:
        def is_a(interface: str) -> bool:
            return self._classes.extends(cls, f"java/util/{interface}")

        keys = [each.text for each in self._parameters]
        if type_ := _ATOMICS.get(cls.name.removeprefix("java/util/concurrent/atomic/Atomic")):
            yield _Term(f"{name}.get()", element if type_ == _ANY else type_)
        elif is_a("Collection"):
            yield _Term(f"{name}.size()", _NUMBER)
            yield from (_Term(f"{name}.contains({each})", _TRUTH) for each in keys)
            ends = ["peek()"] if is_a("Queue") else []
            if is_a("Deque"):
                ends.append("peekLast()")
            if is_a("List"):
                ends += (f"get({each})" for each in ("0", f"{name}.size() - 1", *indices))
            yield from (_Term(f"{name}.{each}", element) for each in ends)
        elif is_a("Map"):
            yield _Term(f"{name}.size()", _NUMBER)
            yield from (_Term(f"{name}.containsKey({each})", _TRUTH) for each in keys[:1])
            yield from (_Term(f"{name}.get({each})", element) for each in keys[:1])
        elif cls.source:
            own = (each for each in _fields_of(cls) if not each.access & STATIC)
            yield from (_Term(f"{name}.{each.name}", _sort(each.descriptor)) for each in own)


def _fields_of(cls: ClassFile) -> Iterator[FieldInfo]:
    fields = cls.fields.values()
    return (
        e
        for e in fields
        if not (e.access & SYNTHETIC or e.constant or e.annotations or "$" in e.name)
    )


def _sort(descriptor: str) -> str:
    return _NUMBER if descriptor in ("B", "S", "C", "I", "J") else descriptor
