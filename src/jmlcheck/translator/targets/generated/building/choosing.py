"""Chooses one or two sensible constructions of a library's class."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from msgspec.structs import replace

from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.synthetic.invokers import array_of
from jmlcheck.translator.targets.generated.building.basics import basic_value, literal
from jmlcheck.translator.targets.generated.building.callbacks import NEW_OBJECT, Callbacks
from jmlcheck.translator.targets.generated.building.recipes import Writer
from jmlcheck.translator.targets.generated.building.trials import Outcome, Trials
from jmlcheck.translator.targets.generated.building.ways import Way, Ways
from jmlcheck.translator.targets.generated.code import AN_OBJECT, DryRun, Recipe
from jmlcheck.translator.targets.generated.facts import parameter_names
from jmlcheck.translator.targets.generated.generics import Generics, JavaType
from jmlcheck.translator.targets.generated.plain_values import LETTERS

_Numbers = Sequence[int]
"""For the numeric parameters in turn. The last is repeated."""
_NUMBERS: Sequence[_Numbers] = ((1,), (2,), (4,), (1, 2, 4, 8), (2, 1), (16,), (1024,), (0,))
_MOST_WAYS = 6
"""Of one kind, for one type."""
_MOST_DEPTH = 3
_MAKES_SAFE = re.compile("concurrent|synchroni[sz]|safe", re.IGNORECASE)
_NO_SIZE = re.compile("value|seed|^id$|^x$", re.IGNORECASE)


class Chooser:
    """The search for the simplest expressions that build an object of one class."""

    def __init__(self, linker: Linker, cls: ClassFile, generics: Generics, dry_run: DryRun) -> None:
        self._classes, self._class, self._generics = linker.classes, cls, generics
        self._trials = Trials(linker, dry_run)
        self._writer = Writer(cls, generics)
        self._ways = Ways(linker.classes, generics, cls)
        worlds = linker.classes, self._trials.classes
        self._callbacks = Callbacks(worlds, generics, self._writer, self._answer)
        self._values: dict[tuple[JavaType, bool], Recipe | None] = {}
        self._being_built: list[str] = []
        self._is_answering = False
        self._stopped: dict[str, Recipe] = {}
        """By type, the first recipe that the checker could not run."""

    def constructions(self) -> list[Recipe]:
        """If none works, one that stops, so that the search says what is not supported."""
        type_ = JavaType(descriptor_of(self._class.name))
        self._being_built.append(type_.descriptor)
        for ways, is_last_resort in self._kinds():
            if is_last_resort and type_.descriptor in self._stopped:
                break  # The error says more than a check of such an object would.
            if found := self._first(type_, ways):
                first, way, numbers = found
                return [first, *islice(self._others(type_, first, way, numbers, ways), 1)]
        return [*filter(None, [self._stopped.get(type_.descriptor)])]

    def _kinds(self) -> Iterator[tuple[Sequence[Way], bool]]:
        """The best first, each with whether it may give another object than a client would get."""
        cls, ways, odd = self._class, self._ways, []
        for find in (ways.own, ways.builders, ways.constants, ways.of_others):
            found = find(cls)
            odd += [each for each in found if each.is_odd(cls) or not each.is_public]
            usual = [each for each in found if each not in odd]
            yield usual, find in (ways.constants, ways.of_others)
        yield odd, True

    def _first(self, type_: JavaType, ways: Iterable[Way]) -> tuple[Recipe, Way, _Numbers] | None:
        usable = (way for way in ways if self._recipe(type_, way, _NUMBERS[0]))
        for plain in islice(usable, _MOST_WAYS):
            for way, numbers in self._attempts(type_, plain):
                if self._trials.are_spent:
                    return None
                if not (recipe := self._recipe(type_, way, numbers)):
                    continue
                outcome = self._trials.of(recipe)
                if outcome is Outcome.WORKS:
                    return recipe, way, numbers
                if outcome is Outcome.STOPS:
                    self._stopped.setdefault(type_.descriptor, recipe)
                    break
        return None

    def _attempts(self, type_: JavaType, way: Way) -> Iterator[tuple[Way, _Numbers]]:
        """A builder may demand one of its settings, or several."""
        yield from ((way, each) for each in _NUMBERS)
        if len(way.steps) == 2:
            first, last = way.steps
            alone = {each: Way((first, each, last)) for each in self._ways.setters(way)}
            usable = [each for each in alone if self._recipe(type_, alone[each], _NUMBERS[0])]
            yield from ((alone[each], _NUMBERS[0]) for each in usable)
            yield from ((Way((first, *usable, last)), each) for each in _NUMBERS)

    def _others(
        self, type_: JavaType, first: Recipe, way: Way, numbers: _Numbers, among: Sequence[Way]
    ) -> Iterator[Recipe]:
        """The same with another size and with its flags set, such as that for fairness."""

        def shape(of: Way) -> object:
            objects = [each for each in of.parameters if each not in "IJZ"]
            return [(each.owner, each.name) for each in of.steps], objects

        def gains(of: Way) -> int:
            names = (name for step in of.steps for name in parameter_names(step))
            pairs = zip(of.parameters, names, strict=True)
            has_size = any(each in "IJ" and not _NO_SIZE.search(name) for each, name in pairs)
            return has_size + ("Z" in of.parameters)

        alike = [each for each in among if shape(each) == shape(way) and gains(each)]
        had_size = not {"I", "J"}.isdisjoint(way.parameters)
        sizes = [[2 * each for each in numbers]] if had_size else _NUMBERS[:3]
        for other in sorted(alike, key=gains, reverse=True)[:2]:
            for recipe in (self._recipe(type_, other, each, flag=True) for each in sizes):
                if recipe and recipe != first and self._trials.of(recipe) is Outcome.WORKS:
                    yield recipe

    def _recipe(
        self, type_: JavaType, way: Way, numbers: _Numbers, *, flag: bool = False
    ) -> Recipe | None:
        """None if some parameter has no value."""
        made = self._writer.constant(way.constant) if way.constant else None
        left = chain(numbers, repeat(numbers[-1]))
        for step in way.steps:
            try:
                arguments = [*self._arguments(type_, step, left, flag=flag)]
            except UnsupportedError:  # It names a class that is not on the class path.
                return None
            if None in arguments:
                return None
            made = self._writer.call(step, [*filter(None, arguments)], made)
        return made

    def _arguments(
        self, made: JavaType, step: Method, numbers: Iterator[int], *, flag: bool
    ) -> Iterator[Recipe | None]:
        owner = descriptor_of(step.owner.name)
        *types, _ = self._generics.types_of(
            step, made if made.descriptor == owner else JavaType(owner)
        )
        for type_, name in zip(types, parameter_names(step), strict=True):
            descriptor, letter = type_.descriptor, LETTERS.get(type_.descriptor)
            if letter == "Z":
                yield literal(descriptor, flag or bool(_MAKES_SAFE.search(name)))
            elif letter in ("F", "D"):  # It may be a rate, or else a fraction.
                yield literal(descriptor, 1 / max(next(numbers), 1))
            elif letter and letter != "C":
                yield literal(descriptor, next(numbers))
            else:
                yield self._value(type_)

    def _answer(self, type_: JavaType) -> Recipe | None:
        """What a callback returns must differ from what it returned before."""
        was_answering, self._is_answering = self._is_answering, True
        try:
            return self._value(type_)
        finally:
            self._is_answering = was_answering

    def _value(self, type_: JavaType) -> Recipe | None:
        descriptor, key = type_.descriptor, (type_, self._is_answering)
        if self._is_answering and descriptor == AN_OBJECT:
            return NEW_OBJECT
        if basic := basic_value(type_, self._classes, self._writer):
            return basic
        if descriptor[0] == "[":
            if not (element := self._value(replace(type_, descriptor=descriptor[1:]))):
                return None
            text = f"new {self._writer.name(descriptor)} {{{element.text}}}"
            return Recipe(text, array_of(descriptor, [[*element.code]]), element.given)
        if descriptor in self._being_built or len(self._being_built) > _MOST_DEPTH:
            return None
        if key not in self._values:
            self._being_built.append(descriptor)
            try:
                found = next(filter(None, self._objects(type_)), None)
            finally:
                self._being_built.pop()
            self._values[key] = found or self._stopped.get(descriptor)
        return self._values[key]

    def _objects(self, type_: JavaType) -> Iterator[Recipe | None]:
        """The library's own objects come before a made-up one, except for a function."""
        cls, ways = self._classes[type_.descriptor[1:-1]], self._ways

        def first(among: Iterable[Way]) -> Recipe | None:
            found = self._first(type_, among)
            return found[0] if found else None

        if self._callbacks.is_function(cls):
            yield self._callbacks.of(type_)
        own, constants = ways.own(cls), ways.constants(cls)
        yield first([*own, *constants] if self._is_answering else [*constants, *own])
        yield first(ways.builders(cls))
        yield first(ways.of_others(cls))
        yield self._callbacks.of(type_)
