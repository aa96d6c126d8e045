"""Turns the properties of a run into what a search checks."""

from collections.abc import Callable
from functools import cache, partial

from jmlcheck.base.diagnostics import Place
from jmlcheck.base.options import Options
from jmlcheck.bir.code import Claim, Function
from jmlcheck.bir.properties import Automaton, Properties, Proposition
from jmlcheck.translator.source.grammars import Node
from jmlcheck.translator.temporal.automata import TooLargeError, automaton_of
from jmlcheck.translator.temporal.branching import Branching
from jmlcheck.translator.temporal.linear import Formulas
from jmlcheck.translator.temporal.monitors import Expression, monitor_of
from jmlcheck.translator.temporal.patterns import Patterns
from jmlcheck.translator.temporal.syntax import Atom, Logic, Property, properties_of

Vocabulary = Callable[[Atom], Function | str]
"""Gives a proposition's function, or the operand of a `SIGNAL`. Raises InputError."""

_MOST_BITS = 32


def compile_properties(options: Options, meaning: Vocabulary, place: Place | None) -> Properties:
    """A broken one is reported at `place`. Raises InputError."""
    return _Compiler(meaning, place).compile(options)


class _Compiler:
    def __init__(self, meaning: Vocabulary, place: Place | None) -> None:
        self._meaning, self._place = cache(meaning), place
        self._bits: dict[str, Proposition | str] = {}
        self._signals: dict[str, None] = {}

    def compile(self, options: Options) -> Properties:
        automata, formulas, expressions = [], [], []
        for each in properties_of(options):
            claim = partial(self._claim, each)
            if each.logic is Logic.REGEX:
                expressions.append(Expression(each.tree, partial(self._signal, each), claim))
            elif each.logic is Logic.CTL:
                formula = Branching(each, partial(self._bit, each))
                formulas.append((claim("the CTL property is false"), formula.parts()))
            else:
                noun = "pattern" if each.logic is Logic.PATTERN else "LTL property"
                automata.append((claim(f"a run breaks the {noun}"), self._automaton(each)))
        bits, signals = [*self._bits.values()], [*self._signals]
        monitor = monitor_of(expressions, signals)
        return Properties(bits, signals, automata, formulas, monitor, options.fair)

    def _claim(self, source: Property, message: str) -> Claim:
        return Claim("temporal", message, self._place, source.text)

    def _automaton(self, source: Property) -> Automaton:
        make = Formulas()
        read = partial(make.of, source, bit_of=partial(self._bit, source))

        def has_signal(node: Node) -> bool:
            atoms = (each for each in node.iter_subtrees_topdown() if each.data == "atom")
            return any(isinstance(self._meaning(source.atom(each)), str) for each in atoms)

        if source.logic is Logic.PATTERN:
            formula = Patterns(source, make, read, has_signal).formula()
        else:
            formula = read(source.tree)
        try:
            return automaton_of(make.not_(formula))
        except TooLargeError:
            problem = "the automaton for this is too large; give its parts as separate properties"
            raise source.error(source.tree, problem) from None

    def _signal(self, source: Property, node: Node) -> str:
        signal = self._meaning(source.atom(node))
        if not isinstance(signal, str):
            raise source.error(node, "this is true of states; a call or an event is needed here")
        self._signals[signal] = None
        return signal

    def _bit(self, source: Property, node: Node) -> int:
        atom = source.atom(node)
        meaning = self._meaning(atom)
        if isinstance(meaning, str):
            key = self._bits[meaning] = self._signal(source, node)
        else:
            key = str(atom)
            self._bits.setdefault(key, Proposition(key, meaning))
        if len(self._bits) > _MOST_BITS:
            raise source.error(node, f"a run has at most {_MOST_BITS} different propositions")
        return 1 << [*self._bits].index(key)
