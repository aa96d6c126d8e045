"""What surrounds a clause: the run, the variables and earlier states in sight, and its host."""

import re
import zlib
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.java_types import JML_TYPE
from jmlcheck.translator.jml.vocabulary import COLLECTIONS, TYPE_WORDS
from jmlcheck.translator.specs import BLOCK_SIZE, SYNTHETIC_PREFIX, Specs, fragment_name
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.woven import Insertion, Origin

SPEC, VALUES = "jmlcheck.spec.Spec", "jmlcheck.spec.Values"
SEQ, ITEMS = COLLECTIONS["\\seq"], "jmlcheck.spec.Items"
RESULT_PARAMETER = f"{SYNTHETIC_PREFIX}result"
MATHEMATICAL = "\\bigint_math"
_BLOCKS = 1 << 16


@dataclass
class Run:
    """The state that all files of one program share while they are woven."""

    nullable_by_default: bool
    silent: frozenset[Origin] = frozenset()
    """The clauses whose operands are not recorded for reports."""
    specs: Specs = field(default_factory=Specs)
    taken: Container[int] = ()
    """The blocks of numbers that files outside `specs` have."""
    numbers: Iterator[int] = field(init=False)
    """For the names and keys of the file that is being woven."""

    def begin(self, path: str) -> None:
        self.numbers = self._numbers_of(path)

    def _numbers_of(self, path: str) -> Iterator[int]:
        for block in self.free_blocks(path):
            self.specs.blocks[block] = path
            yield from range(block * BLOCK_SIZE, (block + 1) * BLOCK_SIZE)

    def free_blocks(self, path: str) -> Iterator[int]:
        """They follow from the path, so that editing one file changes no other's class files."""
        block = zlib.crc32(path.encode(errors="surrogatepass"))
        while True:
            block = block % _BLOCKS + 1
            if block not in self.specs.blocks and block not in self.taken:
                yield block

    _listed: set[Diagnostic] = field(default_factory=set)

    def list_once(self, unchecked: Diagnostic) -> None:
        if unchecked not in self._listed:
            self._listed.add(unchecked)
            self.specs.listed.append(unchecked)

    def name(self, stem: str) -> str:
        """One that no name in the user's code can clash with."""
        return f"{SYNTHETIC_PREFIX}{next(self.numbers)}${stem}"


@dataclass(frozen=True)
class Moment:
    """An earlier state that `\\old` can look at."""

    distance: int
    """How many pending calls lie between the check and that entry."""
    save: Callable[[syntax.Item, str], int]
    """Arranges for Java to be evaluated there, and gives its key."""
    variables: frozenset[str] = frozenset()
    """The locals that existed there."""
    watch: Callable[[syntax.Item, Sequence[str], bool], int] | None = None
    """The same for writes inside, or outside, the locations that these bodies name."""
    on_use: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Setting:
    """The types, variables and earlier states that a clause can refer to."""

    type_bounds: Mapping[str, str]
    math: str = MATHEMATICAL
    moments: Mapping[str | None, Moment] = field(default_factory=dict)
    """By label."""
    variables: frozenset[str] = frozenset()
    """In a body: the locals in scope, which may have changed since any moment."""
    ghosts: Mapping[str, Callable[[], str]] = field(default_factory=dict)
    """The Java that reads each ghost local, and `\\count`."""
    roots: tuple[str, ...] = ()
    """In a body: the parameters, which a quantifier over objects starts from."""


class Host(Protocol):
    """The receiver of the Java that is written for clauses."""

    result_type: str | None
    thrown: str

    def add(self, clause: syntax.Item, statements: str, verdict: str | None = None) -> str:
        """Gives the name of what runs the statements, and then gives the verdict if any."""


@dataclass(frozen=True)
class Signature:
    """The parameters, type parameters and result that the methods for some clauses have."""

    static: bool
    type_parameters: str = ""
    parameters: tuple[str, ...] = ()
    """Each as `type name`."""
    result_type: str | None = None
    """None unless the method returns a value."""


class MethodHost:
    """A host that makes each clause a method of its class, inserted at `offset`."""

    thrown = f"{SYNTHETIC_PREFIX}thrown"

    def __init__(
        self, run: Run, source: JavaSource, signature: Signature, offset: int, to: list[Insertion]
    ) -> None:
        self._run = run
        self._source = source
        self._signature = signature
        self._offset = offset
        self._insertions = to
        self.result_type = signature.result_type

    def add(self, clause: syntax.Item, statements: str, verdict: str | None = None) -> str:
        signature, parameters = self._signature, list(self._signature.parameters)
        if verdict and isinstance(clause, syntax.Signals | syntax.SignalsOnly):
            parameters.append(f"java.lang.Throwable {self.thrown}")
        elif verdict and isinstance(clause, syntax.Ensures) and self.result_type:
            parameters.append(f"{self.result_type} {RESULT_PARAMETER}")
        name = f"{SYNTHETIC_PREFIX}{clause.word.lstrip('@')}${next(self._run.numbers)}"
        result, ending = ("boolean", f"return {verdict};") if verdict else ("void", "")
        static = "static " if signature.static else ""
        java = (
            f"private {static}{signature.type_parameters} {result} {name}"
            f"({', '.join(parameters)}) throws java.lang.Throwable {{ {statements} {ending} }} "
        )
        origin = origin_of(clause, self._source)
        self._insertions.append(Insertion(self._offset, java, origin))
        self._run.specs.places[name] = origin.place
        return name


class FragmentHost:
    """A host that makes each clause a fragment, and collects the fragments by when they run."""

    result_type: str | None = None

    def __init__(self, run: Run, source: JavaSource, thrown: str = "") -> None:
        self._run = run
        self._source = source
        self.thrown = thrown
        self.first: list[Insertion] = []
        """Their offsets are yet to be set."""
        self.on_return: list[Insertion] = []
        self.on_throw: list[Insertion] = []

    def add(self, clause: syntax.Item, statements: str, verdict: str | None = None) -> str:
        number = next(self._run.numbers)
        name, ending = fragment_name(number), f"{SPEC}.give({verdict});" if verdict else ""
        # The handler takes checked exceptions off javac's hands. It is not translated.
        java = (
            f"{SPEC}.begin({number}); try {{ {statements} {ending} }} "
            f"catch (java.lang.Throwable {name}) {{ throw null; }} {SPEC}.end(); "
        )
        fragments = self.first
        if verdict and isinstance(clause, syntax.Signals | syntax.SignalsOnly):
            fragments = self.on_throw
        elif verdict and isinstance(clause, syntax.Ensures):
            fragments = self.on_return
        origin = origin_of(clause, self._source)
        fragments.append(Insertion(0, java, origin))
        self._run.specs.places[name] = origin.place
        return name


def origin_of(clause: syntax.Item, source: JavaSource) -> Origin:
    return Origin(clause.word, source.place(clause.start))


def java_type_arguments(text: str) -> str:
    """An element that is a `\\bigint` may be in any box."""
    text = text.replace(syntax.BIGINT, "java.lang.Number")
    return re.sub(JML_TYPE, lambda word: TYPE_WORDS.get(word[0], word[0]), text)


def java_type(declared: str) -> str:
    if declared.startswith(tuple(COLLECTIONS)):
        return java_type_arguments(declared)
    return TYPE_WORDS.get(declared, declared).replace("\\TYPE", TYPE_WORDS["\\TYPE"])
