"""Names the classes behind JML's own types in the Java of model methods."""

import re
from collections.abc import Iterator

from jmlcheck.translator.jml.vocabulary import TYPE_CLASSES
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion

_REVEALED = re.compile(rf"\$(?:{'|'.join(word[1:] for word in TYPE_CLASSES)})\b")
"""A model's Java has `$` for the backslash, since the name of the class would not fit."""


def types_in_models(source: JavaSource) -> Iterator[Insertion]:
    for found in _REVEALED.finditer(source.code):
        if java := TYPE_CLASSES.get(source.text[found.start() : found.end()]):
            yield Insertion(found.start(), java, removes=len(found[0]))


def spelled_out(revealed: str) -> str:
    """For a copy of a part of a model method's signature."""
    return _REVEALED.sub(lambda found: TYPE_CLASSES[found[0].replace("$", "\\")], revealed)
