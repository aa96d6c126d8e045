"""Java's run-time annotations in a listing, in both directions."""

from collections.abc import Iterable

from lark import Token

from jmlcheck.bir.printer import name, string
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import to_bits
from jmlcheck.translator.classes.attributes import Annotation, Element
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import PRIMITIVES, descriptor_of, kind_of
from jmlcheck.translator.listing.names import descriptor_from, internal_name, type_text
from jmlcheck.translator.listing.text import INTS, LONGS, Node, Text

_MOST_NESTING = 40
_TAGS = {str(holds): tag for tag, holds in PRIMITIVES.items()} | {"string": "s", "class": "c"}
_WORDS = {tag: word for word, tag in _TAGS.items()}
_RANGES = {
    "Z": range(2),
    "B": range(-(1 << 7), 1 << 7),
    "C": range(1 << 16),
    "S": range(-(1 << 15), 1 << 15),
    "I": INTS,
    "J": LONGS,
}


def annotations_text(annotations: Iterable[Annotation]) -> str:
    return "".join(f"{element_text(Element('@', each))} " for each in annotations)


def element_text(element: Element) -> str:
    match element.value:
        case Annotation(descriptor, values):
            pairs = (f"{name(key)} = {element_text(each)}" for key, each in values.items())
            return f"@{name(type_text(descriptor))}({', '.join(pairs)})"
        case Member(_, constant, descriptor):
            return f"{name(type_text(descriptor))}::{name(constant)}"
        case Literal(_, number):
            return f"{_WORDS[element.tag]} {number!r}"
        case str(text):
            return (
                f"{_WORDS[element.tag]} {string(type_text(text) if element.tag == 'c' else text)}"
            )
        case elements:
            return f"[{', '.join(map(element_text, elements))}]"


def read_annotations(text: Text, node: Node) -> list[Annotation]:
    return [_annotation(text, each, 0) for each in node.children]


def read_element(text: Text, node: Node, owner: Token, depth: int = 0) -> Element:
    """`owner` names what it is the value of."""
    if depth > _MOST_NESTING:
        raise text.error(owner, f"this is nested deeper than the limit of {_MOST_NESTING}")
    if node.data == "annotation":
        return Element("@", _annotation(text, node, depth))
    if node.data == "elements":
        return Element("[", [read_element(text, each, owner, depth + 1) for each in node.children])
    first, second = node.children
    if node.data == "enum_constant":
        with text.blaming(first):
            enum = internal_name(text.word(first))
        return Element("e", Member(enum, text.word(second), descriptor_of(enum)))
    tag = text.one_of(first, _TAGS)
    if tag == "c":
        with text.blaming(second):
            return Element(tag, descriptor_from(text.word(second), may_be_void=True))
    return Element(tag, text.word(second) if tag == "s" else read_number(text, second, tag))


def read_number(text: Text, token: Token, letter: str) -> Literal:
    """As a constant pool holds a value of that primitive type."""
    if letter in _RANGES:
        return Literal(
            "I" if kind_of(letter) is Kind.INT else "J", text.integer(token, _RANGES[letter])
        )
    try:
        to_bits(text.real(token), PRIMITIVES[letter])
    except OverflowError:
        raise text.error(token, "this is too large for a float") from None
    return Literal(letter, text.real(token))


def _annotation(text: Text, node: Node, depth: int) -> Annotation:
    type_, *pairs = node.children
    values: dict[str, Element] = {}
    for key, value in (pair.children for pair in pairs):
        text.declare(values, key, read_element(text, value, key, depth + 1))
    with text.blaming(type_):
        return Annotation(descriptor_of(internal_name(text.word(type_))), values)
