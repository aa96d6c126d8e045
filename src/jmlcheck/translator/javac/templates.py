"""Expands the templates of Java classes that differ only in a type.

No generic base class can cover both `AtomicInteger` and `AtomicLong`, or say that a raw
`JMLValueSet` gives back a `JMLValueSet`. So such a family is one `.java.in` file. Each `${Word}` in
the file's name is a key of `_CHOICES`, and each choice gives the words that fill in the text.
"""

from collections.abc import Iterator
from itertools import product
from string import Template

SUFFIX = ".java.in"


def _kinds(name: str) -> list[dict[str, str]]:
    return [
        {
            name: kind,
            f"{name}_kind": f"Kind.{kind.upper()}",
            f"{name}_bound": " extends JMLType" if kind == "Value" else "",
            f"{name}_marker": "JMLValueType" if kind == "Value" else "JMLObjectType",
        }
        for kind in ("Object", "Equals", "Value")
    ]


def _numbers(name: str, **primitives: str) -> list[dict[str, str]]:
    return [{name: box, f"{name}_type": primitive} for box, primitive in primitives.items()]


_CHOICES = {
    "K": _kinds("K"),
    "V": _kinds("V"),
    "Shape": [{"Shape": shape} for shape in ("Set", "Sequence", "Bag")],
    "Whole": _numbers("Whole", Byte="byte", Short="short", Integer="int", Long="long"),
    "Real": _numbers("Real", Float="float", Double="double"),
    "Integral": [
        {"Integral": "Integer", "Integral_type": "int", "Integral_word": "Int"},
        {"Integral": "Long", "Integral_type": "long", "Integral_word": "Long"},
    ],
    "Tagged": [
        {
            "Tagged": "Markable",
            "Tag": "Mark",
            "Tag_type": "boolean",
            "Tag_field": "mark",
            "Tag_getter": "isMarked",
        },
        {
            "Tagged": "Stamped",
            "Tag": "Stamp",
            "Tag_type": "int",
            "Tag_field": "stamp",
            "Tag_getter": "getStamp",
        },
    ],
}


def expand(path: str, data: bytes) -> Iterator[tuple[str, bytes]]:
    """The path and text of each Java file that a template stands for."""
    name, text = Template(path.removesuffix(".in")), Template(data.decode())
    for choices in product(*(_CHOICES[each] for each in name.get_identifiers())):
        words = {key: word for choice in choices for key, word in choice.items()}
        yield name.substitute(words), text.substitute(words).encode()
