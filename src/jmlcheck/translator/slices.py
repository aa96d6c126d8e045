"""The part of the sources that one target is linked against.

A target's linker sees only its slice, so its cost does not grow with the project, and its result
cannot depend on any other file. The first slice is the files nearest to the target. A linker that
is asked for a class outside raises OutsideSliceError, and the target starts again with a wider one.

The tests of a large suite all get the whole of the sources. They can then share one linker, and
translating the libraries again for each slice would cost far more than most of their searches.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from jmlcheck.base import cache
from jmlcheck.base.graphs import reachable
from jmlcheck.result import TargetKind
from jmlcheck.translator.classes.classfile import STATIC, ClassFile
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.specs import BLOCK_SIZE, CLASS_MARKER, Compiled
from jmlcheck.translator.targets.finder import Harness

_NAME_IN_DESCRIPTOR = re.compile(r"L([^;<.:]+)[;<]")
_NUMBER = re.compile(r"\d+$")
_ANNOTATION = "java/lang/annotation/Annotation"
_OF_NO_SEARCH = ("listed", "unread", "blocks")
_FIRST_SIZE = 16
"""In files. Fewer would mean more restarts, and more would mean less reuse."""
_LARGE_SUITE = 50
"""In tests."""
_COMMON = ""
"""Stands for a file that is in every slice."""


class Slices:
    """The chooser of each target's slice: the source files that the target is linked against."""

    def __init__(self, compiled: Compiled, linker: Linker, count: Callable[[], int]) -> None:
        """The linker is one of all files. `count` gives the number of the run's targets."""
        self._count = count
        self._compiled = compiled
        self._linker = linker
        self._named = {cls.name: cls for cls in linker.classes.of_user}
        self._in_file: dict[str, list[ClassFile]] = defaultdict(list)
        for cls in self._named.values():
            self._in_file[str(cls.source)].append(cls)
        self._with_annotation_types = {
            cls.source for cls in self._named.values() if _ANNOTATION in cls.interfaces
        }
        self._mentions: dict[str, list[str]] = {}
        self._digests: dict[str, str] = {}

    def files_of(self, harness: Harness, missed: Sequence[str]) -> frozenset[str]:
        """`missed` has the class that each narrower slice lacked."""
        if harness.target.kind is TargetKind.TEST and self._count() >= _LARGE_SUITE:
            return frozenset(str(cls.source) for cls in self._named.values())
        found: set[str] = set()
        meanings = self._compiled.specs.meanings.atoms.values()
        observed = (each[0] for each in meanings if isinstance(each, tuple))
        roots = self._files([harness.class_name, *self._factories(harness), *observed])
        # A test runs much of what it mentions, and each new start translates its libraries.
        first_size = (
            len(self._in_file) + 1 if harness.target.kind is TargetKind.TEST else _FIRST_SIZE
        )
        self._grow(found, [_COMMON, *roots], first_size)
        for name in missed:
            self._grow(found, self._files([name]), first_size)
        return frozenset(found - {_COMMON})

    def class_names(self, files: Iterable[str]) -> list[str]:
        return [cls.name for file in sorted(files) for cls in self._in_file[file]]

    def digest(self, files: Iterable[str]) -> str:
        """Covers their classes and their contracts."""
        return cache.key(*map(self._digest_of, [_COMMON, *sorted(files)]))

    def _grow(self, found: set[str], roots: Sequence[str], least: int) -> None:
        """Adds the roots, and then, breadth first, some of the files that they mention."""
        size = max(2 * len(found), least)
        added = deque(self._add(found, roots))
        while added:
            for file in self._mentioned_by(added.popleft()):
                if len(found) >= size:
                    return
                added += self._add(found, [file])

    def _add(self, found: set[str], files: Iterable[str]) -> list[str]:
        """A file comes with all that its contracts rest on. Gives the new ones."""

        def new(among: Iterable[str]) -> list[str]:
            return [file for file in among if file not in found]

        added = reachable(new(files), lambda file: new(self._needed_by(file)))
        found.update(added)
        return added

    def _needed_by(self, file: str) -> Iterator[str]:
        for cls in self._in_file.get(file, ()):
            yield from self._files([str(cls.super_name), *cls.interfaces])
        yield from sorted(self._binders.get(file, ()))
        # Annotation types decide how a test is run, before any linker could ask for them.
        yield from filter(self._with_annotation_types.__contains__, self._mentioned_by(file))

    def _files(self, names: Iterable[str]) -> list[str]:
        return [str(self._named[name].source) for name in names if name in self._named]

    def _factories(self, harness: Harness) -> Iterator[str]:
        settings = harness.options.class_options.values()
        tables = [dict(each.factories) for each in settings]
        texts = (text for table in tables for key in table for text in (key, *table[key]))
        if words := {word for text in texts for word in re.split(r"\W+", text)}:
            yield from (name for name in self._named if re.split(r"\W+", name)[-1] in words)

    def _mentioned_by(self, file: str) -> list[str]:
        if file not in self._mentions:
            pools = [cls.pool for cls in self._in_file.get(file, ()) if cls.pool]
            names = [name for pool in pools for name in pool.class_names()]
            texts = (text for pool in pools for text in pool.descriptors())
            names += (name for text in texts for name in _NAME_IN_DESCRIPTOR.findall(text))
            self._mentions[file] = self._files(dict.fromkeys(names))
        return self._mentions[file]

    @cached_property
    def _binders(self) -> dict[str, set[str]]:
        """By file, the others whose clauses hold for its static fields without its naming them."""
        found: dict[str, set[str]] = defaultdict(set)
        for cls in self._named.values():
            markers = (name for name, _ in cls.methods if name.startswith(CLASS_MARKER))
            for marker in markers:
                spec = self._compiled.specs.classes[int(marker.removeprefix(CLASS_MARKER))]
                methods = [guard.field for guard in spec.guards]
                methods += (clause.method for clause in spec.represents)
                methods += (member.group for member in spec.group_members)
                for method in methods:
                    field = self._linker.contracts.fields.used_by(method)[-1]
                    # What a subclass says of an instance field holds only for its own instances.
                    if field.access & STATIC:
                        is_own = field.owner.name in self._named
                        found[str(field.owner.source) if is_own else _COMMON].add(str(cls.source))
        return found

    def _digest_of(self, file: str) -> str:
        if file not in self._digests:
            classes = (cls.data for cls in self._in_file.get(file, ()))
            self._digests[file] = cache.key(file, repr(self._specs_by_file[file]), *classes)
        return self._digests[file]

    @cached_property
    def _specs_by_file(self) -> dict[str, list[object]]:
        """Whatever is not known to belong to one file counts for all."""
        specs = self._compiled.specs
        found: dict[str, list[object]] = defaultdict(list)
        for name in (each for each in specs.__struct_fields__ if each not in _OF_NO_SEARCH):
            table = getattr(specs, name)
            for key, value in table.items() if isinstance(table, dict) else [(None, table)]:
                found[self._file_of_key(key)].append((name, key, value))
        return found

    def _file_of_key(self, key: object) -> str:
        if key in self._in_file:
            return str(key)
        number = _NUMBER.search(str(key))
        block = int(number[0]) // BLOCK_SIZE if number else 0
        return self._compiled.specs.blocks.get(block, _COMMON)
