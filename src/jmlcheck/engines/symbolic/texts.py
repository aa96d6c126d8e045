"""Strings and characters. What code asks most is answered by one term, with no fork."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import islice
from typing import TYPE_CHECKING

from jmlcheck.bir.code import Function
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Trait
from jmlcheck.bir.values import Constant
from jmlcheck.engines.symbolic import terms
from jmlcheck.engines.symbolic.endings import End, Reason
from jmlcheck.engines.symbolic.heap import slot_of
from jmlcheck.engines.symbolic.objects import (
    LIBRARY_TIME,
    Datum,
    SymbolicObject,
    Text,
    Unknown,
    settled,
)
from jmlcheck.engines.symbolic.search import learn
from jmlcheck.engines.symbolic.terms import Number, Term
from jmlcheck.translator.classes.descriptors import STRING
from jmlcheck.translator.classes.values import string_hash, text_of

if TYPE_CHECKING:
    from jmlcheck.engines.symbolic.paths import Path

LONGEST_STRING = 12
"""Where the search only looks for telling arguments."""
_LONGEST_TERM, _MOST_WORDS = 64, 32
_FOREIGN = (0x100, 0x101, 0x130, 0x660, 0x2003, 0x20AC, 0x4E2D)
"""Letters of both cases, one whose lower case is longer, a digit, a space, a sign, an ideograph."""
_CLASSIFIED = "a character whose kind or case matters is of Latin-1, or one of seven others"
_CONVERSION = re.compile(r"%(?:[%n]|(?:-?[1-9]\d?)?([sdx])|(?:[1-9]\d?)?(?:\.\d)?(f))")
_INTEGRAL = tuple(f"java.lang.{each}" for each in ("Byte", "Short", "Integer", "Long"))
_ACCEPTED = {"d": _INTEGRAL, "x": _INTEGRAL, "f": ("java.lang.Float", "java.lang.Double")}
_Arguments = Sequence[Datum]


class Texts:
    """Stand-ins for strings' methods. One that gives `NotImplemented` lets the real code run."""

    def __init__(self, path: "Path") -> None:
        self._path, self._heap, self._condition, self._search = (
            path,
            path.heap,
            path.condition,
            path.search,
        )
        self._object_of = path.inputs.object_of

    def make_unknown(self, string: SymbolicObject) -> None:
        search, variable = self._search, self._condition.variable
        words = [] if self._path.inputs.is_completing else [*search.lessons.words]
        length: Number
        pairs: list[tuple[Number, Number]]
        if picked := self._condition.choose(len(words) + 1):
            units = _units(words[picked - 1])
            length, pairs = len(units), [(each & 0xFF, each >> 8) for each in units]
        else:
            most = LONGEST_STRING if search.is_sampling else search.bound
            length, highest = variable(0, most), 0 if search.is_sampling else 0xFF
            # An example's numbers are near zero, and its letters near `a`.
            pairs = [(terms.add(variable(-97, 158), 97), variable(0, highest)) for _ in range(most)]
        string.text = Text(length, [terms.add(low, terms.mul(high, 256)) for low, high in pairs])
        string.fill = partial(self._lay_out, string, pairs)

    def _lay_out(self, string: SymbolicObject, pairs: Sequence[tuple[Number, Number]]) -> None:
        """As the JDK does: with two bytes for each character only if one of them needs it."""
        assert string.text
        heap, length = self._heap, string.text.length
        highs = Text(length, [high for _, high in pairs])
        is_wide = not self._condition.decide(_each(highs, lambda high: terms.equal(high, 0)))
        if not is_wide:
            string.text = Text(length, [low for low, _ in pairs])
        with heap.stopped_at(string.birth):
            content = heap.allocate(self._path.layout.type("[B"), terms.mul(length, 1 + is_wide))
            for slot, each in enumerate(e for pair in pairs for e in pair[: 1 + is_wide]):
                heap.write(content, slot, terms.wrap(each, -8))
            heap.write(string, slot_of(string, "value"), content)
            heap.write(string, slot_of(string, "coder"), int(is_wide))

    def text_of(self, string: SymbolicObject) -> Text | None:
        """None if it is too long for a term."""
        if string.text is None:
            read = self._heap.read
            content, coder = (read(string, slot_of(string, e)) for e in ("value", "coder"))
            length = terms.shr(content.length, self._heap.pinned(coder))
            if (most := terms.bounds(length)[1]) > _LONGEST_TERM and isinstance(length, Term):
                return None
            units = [terms.wrap(read(content, at), 8) for at in range(most * (1 + coder))]
            pairs = zip(units[::2], units[1::2], strict=False)
            wide = [terms.add(low, terms.mul(high, 256)) for low, high in pairs if coder]
            string.text = Text(length, wide if coder else units)
        return string.text

    def _texts(self, *strings: Datum) -> list[Text] | None:
        """An input can be a word that the code looks for, even one that is over the bound."""
        texts = [*filter(None, (self.text_of(self._object_of(each)) for each in strings))]
        words = [_spelled(each) for each in texts]
        if None in words:
            self._learn([each for each in words if each])
        return texts if len(texts) == len(strings) else None

    def _learn(self, words: Sequence[str]) -> None:
        known = self._search.lessons.words
        words = [each for each in words if len(each) > self._search.bound]
        if words and not (self._search.is_sampling or self._path.inputs.is_completing):
            most = f"one of the first {_MOST_WORDS} longer texts that the code compares one with"
            self._path.bound(f"a string can also be {most}")
            learn(known, *[each for each in words if each not in known][: _MOST_WORDS - len(known)])

    def are_equal(self, one: SymbolicObject, other: SymbolicObject) -> Number:
        if not (texts := self._texts(one, other)):
            takes_chars = "(Ljava/lang/CharSequence;)Z"
            is_equal: Number = self._path.interpreter.invoke(
                one, "contentEquals", takes_chars, other
            )
            return terms.is_nonzero(is_equal)
        return _are_equal(*texts)

    def equals(self, _: Function, arguments: _Arguments) -> Datum:
        this, other = self._object_of(arguments[0]), arguments[1]
        if not self._path.inputs.is_instance(other, this.type):
            return 0
        return 1 if this is self._object_of(other) else self.are_equal(this, self._object_of(other))

    def compare(self, _: Function, arguments: _Arguments) -> Datum:
        if self._path.inputs.is_null(arguments[1]) or not (texts := self._texts(*arguments)):
            return NotImplemented
        one, other = texts
        result = terms.sub(one.length, other.length)
        for at, (left, right) in reversed([*enumerate(zip(one.chars, other.chars, strict=False))]):
            is_inside = terms.both(terms.less(at, one.length), terms.less(at, other.length))
            differs = terms.both(is_inside, terms.negation(terms.equal(left, right)))
            result = terms.choice(differs, terms.sub(left, right), result)
        return result

    def search(self, _: Function, arguments: _Arguments) -> Datum:
        """The real method runs, once the words are known."""
        other = settled(arguments[1])
        is_string = other and other.type is self._object_of(arguments[0]).type
        if is_string and not self._path.inputs.is_null(other):
            self._texts(*arguments[:2])
        return NotImplemented

    def length(self, function: Function, arguments: _Arguments) -> Datum:
        text = self._object_of(arguments[0]).text
        if text is None:
            return NotImplemented
        return terms.equal(text.length, 0) if "isEmpty" in function.name else text.length

    def char_at(self, _: Function, arguments: _Arguments) -> Datum:
        text, index = self._object_of(arguments[0]).text, arguments[1]
        if not text or not self._condition.decide(
            terms.both(terms.at_most(0, index), terms.less(index, text.length))
        ):
            return NotImplemented
        if isinstance(index, int):
            return text.chars[index]
        return reduce(
            lambda rest, e: terms.choice(terms.equal(index, e[0]), e[1], rest),
            enumerate(text.chars),
            text.chars[0],
        )

    def wide_char(self, _: Function, arguments: _Arguments) -> Datum:
        """A sum suits the solver better than the real method's bits."""
        content, at = self._object_of(arguments[0]), terms.mul(arguments[1], 2)
        low, high = (self._path.checks.load(content, terms.add(at, each)) for each in (0, 1))
        return terms.add(terms.wrap(low, 8), terms.mul(terms.wrap(high, 8), 256))

    def hash(self, _: Function, arguments: _Arguments) -> Datum:
        if not (text := self.text_of(self._object_of(arguments[0]))):
            return NotImplemented
        if _spelled(text) is None and (labels := self._case_labels()):
            self._learn(labels)
            for label in labels:
                if self._condition.decide(
                    _are_equal(text, Text(len(units := _units(label)), units))
                ):
                    return string_hash(label)
            return min({*range(len(labels) + 1)} - {*map(string_hash, labels)})
        result: Number = 0
        for at, each in enumerate(text.chars):
            more = terms.wrap(terms.add(terms.mul(result, 31), each), -32)
            result = terms.choice(terms.less(at, text.length), more, result)
        return result

    def _case_labels(self) -> list[str]:
        """Of the switch on a string, if that is what has asked for the hash."""
        frame = self._path.interpreter.frames[-1]
        code = frame.code.body.code
        after = (e for e in code[frame.index + 1 :] if e.op not in (Op.MOVE, Op.COVER))
        selects = (each for each in islice(after, 1) if each.op is Op.SELECT)
        keys = {key for each in selects for key in each.operand.targets}
        texts = (text_of(e.operand) for e in code if keys and isinstance(e.operand, Constant))
        labels = [each for each in texts if each is not None and string_hash(each) in keys]
        return labels if {*map(string_hash, labels)} == keys else []

    def is_blank(self, _: Function, arguments: _Arguments) -> Datum:
        if not (text := self.text_of(self._object_of(arguments[0]))):
            return NotImplemented
        linker = self._path.linker
        test = linker.function(
            linker.classes["java/lang/Character"].methods["isWhitespace", "(I)Z"]
        )
        self.change_case(test, arguments)
        return _each(text, lambda e: terms.is_nonzero(self._path.interpreter.call(test, [e])))

    def change_case(self, _: Function, arguments: _Arguments) -> Datum:
        """The real method runs, on characters that the tables are known for."""
        text = self.text_of(self._object_of(arguments[0]))
        self._keep_to_known([e for e in (text.chars if text else ()) if isinstance(e, Term)])
        return NotImplemented

    def _keep_to_known(self, chars: Sequence[Number]) -> None:
        def is_known(char: Number) -> Number:
            is_foreign = terms.any_of(terms.equal(char, each) for each in _FOREIGN)
            return terms.either(terms.is_within(char, 0, 0xFF), is_foreign)

        if not self._condition.assume(terms.all_of(map(is_known, chars))):
            raise End(Reason.BOUND, _CLASSIFIED)
        if any(low < 0 or high > 0xFF for low, high in map(terms.bounds, chars)):
            self._path.bound(_CLASSIFIED)

    def classify(self, function: Function, arguments: _Arguments) -> Datum:
        """The real method's answers for all known characters, as one term."""
        unknowns = [at for at, each in enumerate(arguments) if isinstance(each, Term)]
        if unknowns != [at := int("CharacterData" in function.name)]:
            return NotImplemented
        char, before, after = arguments[at], arguments[:at], arguments[at + 1 :]
        self._keep_to_known([char])

        def tabulate() -> list[tuple[int, int, int]]:
            with self._heap.stopped_at(self._heap.clock), self._path.checks.suspended():
                known = [*range(0x100), *_FOREIGN[: 0 if at else None]]
                run = self._path.interpreter.run
                return [*_pieces([(e, run(function, [*before, e, *after])) for e in known])]

        result: Number | None = None
        for last, slope, offset in reversed(self._search.once((function, *after), tabulate)):
            value = terms.add(char, offset) if slope else offset
            is_inside = terms.at_most(char, last)
            result = value if result is None else terms.choice(is_inside, value, result)
        return result

    def spell(self, function: Function, arguments: _Arguments) -> Datum:
        """Spelling a number out would fork on each digit, mostly for a message. So it waits."""
        given = [*arguments]
        if ".format(" in function.name:
            pattern, more = map(settled, given)
            if not (
                isinstance(pattern, SymbolicObject)
                and pattern.constant
                and isinstance(more, SymbolicObject)
            ):
                return NotImplemented
            slots = range(self._heap.pinned(more.length))
            given = [settled(self._heap.read(more, each)) for each in slots]
            names = [each and each.type.name for each in given]
            if not _surely_formats(text_of(pattern.constant) or "", names):
                return NotImplemented
        objects = [each for each in map(settled, given) if not isinstance(each, int | Term | None)]
        is_fixed = all(each.type.traits & Trait.VALUE for each in objects)
        is_plain = all(getattr(each, "constant", None) for each in objects)
        if not is_fixed or (is_plain and not any(isinstance(each, Term) for each in given)):
            return NotImplemented
        return self._later(partial(self._path.interpreter.run, function, arguments))

    def append(self, function: Function, arguments: _Arguments) -> Datum:
        """A builder waits in the same way, until something reads it."""
        heap, builder, given = self._heap, self._object_of(arguments[0]), settled(arguments[-1])
        if heap.is_stopped or self._path.checks.check or builder.keepers:
            return NotImplemented
        if len(arguments) == 1:
            run = partial(self._path.interpreter.run, function, arguments)
            return self._later(run) if builder.fill else NotImplemented
        is_unknown = isinstance(given, Term | Unknown) or (
            isinstance(given, SymbolicObject) and given.fill
        )
        # An iteration that stands for all has to show what it writes.
        if not (is_unknown or builder.fill) or self._path.induction.is_running:
            return NotImplemented
        self._path.checks.note_write(builder, slot_of(builder, "count"))
        earlier, now = builder.fill, heap.tick()
        heap.changes += 1

        def fill() -> None:
            if earlier:
                earlier()
            with heap.stopped_at(now), self._path.checks.suspended():
                self._path.interpreter.run(function, arguments)

        builder.fill = fill
        return builder

    def _later(self, make: Callable[[], Datum]) -> SymbolicObject:
        heap = self._heap
        string, now = heap.allocate(self._path.layout.record(STRING)), heap.clock

        def fill() -> None:
            with heap.stopped_at(now), self._path.checks.suspended():
                made = self._object_of(make())
                heap.read(made, 0)  # It may be waiting too.
                string.writes = {
                    slot: [(LIBRARY_TIME, heap.read(made, slot))] for slot in made.writes
                }

        string.fill = fill
        return string

    def hide_message(self, exception: SymbolicObject) -> None:
        def refuse() -> None:
            raise End(Reason.REFUSED, "the message of an exception about an index or a length")

        self._heap.write(exception, slot_of(exception, "message"), self._later(refuse))


def _units(word: str) -> list[int]:
    return [*memoryview(word.encode("utf-16-le", "surrogatepass")).cast("H")]


def word_of(units: Sequence[int]) -> str:
    return b"".join(each.to_bytes(2, "little") for each in units).decode(
        "utf-16-le", "surrogatepass"
    )


def _spelled(text: Text) -> str | None:
    units = [each for each in text.chars if isinstance(each, int)]
    return word_of(units) if len(units) == len(text.chars) == text.length else None


def _each(text: Text, test: Callable[[Number], Number]) -> Number:
    tests = (
        terms.either(terms.at_most(text.length, at), test(e)) for at, e in enumerate(text.chars)
    )
    return terms.all_of(tests)


def _are_equal(one: Text, other: Text) -> Number:
    if (same_length := terms.equal(one.length, other.length)) == 0:
        return 0
    length = other.length if isinstance(other.length, int) else one.length
    pairs = Text(length, [*map(terms.equal, one.chars, other.chars)])
    return terms.both(same_length, _each(pairs, lambda each: each))


def _pieces(points: Sequence[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Each stretch on which the value is constant or keeps step: its end, slope and offset."""
    at = 0
    while at < len(points):
        first, value = points[at]
        slope = int(points[at + 1 : at + 2] == [(first + 1, value + 1)] and value > 1)
        while at < len(points) and points[at][1] == value + slope * (points[at][0] - first):
            at += 1
        yield points[at - 1][0], slope, value - slope * first


def _surely_formats(pattern: str, classes: Sequence[str | None]) -> bool:
    """`String.format` throws for no arguments of these classes. None stands for null."""
    letters = [letter for each in _CONVERSION.findall(pattern) if (letter := "".join(each))]
    if "%" in _CONVERSION.sub("", pattern) or len(letters) > len(classes):
        return False
    pairs = zip(letters, classes, strict=False)
    return all(name is None or name in _ACCEPTED.get(letter, (name,)) for letter, name in pairs)
