"""A listing as the input of a run."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.options import Options
from jmlcheck.result import Inputs
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.image import Image
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.listing.names import NULLABLE_BY_DEFAULT
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.translations import Translations
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Specs
from jmlcheck.translator.targets.finder import Harness, TargetFinder
from jmlcheck.translator.targets.launcher import find_main
from jmlcheck.translator.weave.compile import runtime_classes, translation_key

if TYPE_CHECKING:
    from jmlcheck.translator.listing.linker import ListingLinker

MAX_LISTING_BYTES = 16 << 20
_GAP = rb"(?:\s++|//[^\n]*+)"
_HEADER = re.compile(
    rb"(?:\xef\xbb\xbf)?%b*+system%b++(?:[\w$]++|`[^`\n]*+`)%b++for%b++jvm\b" % ((_GAP,) * 4)
)
_NEEDS_JAVA = {
    "classes": "--class",
    "new": "--new",
    "class_options": "a setting for a class",
    "discover": "finding the classes with JML",
    "tests": "--tests",
    "threads": "--threads",
    "calls": "--calls",
    "prefix": "--prefix",
    "linearizable": "--linearizable",
    "solved_pools": "--solved-pools",
    "coverage": "--coverage",
    "scheduler": "--scheduler",
    **{name: f"--{name.removesuffix('s')}" for name in ("ltl", "ctl", "patterns", "regex")},
}
_NULLABLE = Diagnostic("references may be null unless they are marked non_null")


def names_listing(paths: Sequence[str]) -> bool:
    """A file that cannot be read is left to whoever would open it otherwise."""
    for path in paths:
        if path.endswith(".bir") and os.path.isfile(path):
            with suppress(OSError):
                if _HEADER.match(_read(path)):
                    return True
    return False


class ListingSources:
    """A listing as the input of a run.

    The constructor and the methods raise InputError for anything that cannot be checked.
    """

    def __init__(self, paths: Sequence[str], options: Options) -> None:
        # Imported here, since Java needs no such parser.
        from jmlcheck.translator.listing.text import Text, parts
        from jmlcheck.translator.listing.verifier import verify

        self._file, self._options = _only_file(paths, options), options
        self._text = text = Text(self._file.path, self._file.text())
        self.obligations, self.listed = (
            [
                Diagnostic(text.word(message), place and text.place(place))
                for message, place in (each.children for each in parts(text.tree, kind))
            ]
            for kind in ("obligation", "unchecked")
        )
        known = {NULLABLE_BY_DEFAULT: _NULLABLE}
        assumed = [text.one_of(each.children[0], known) for each in parts(text.tree, "option")]
        self.listed[:0] = assumed
        if options.nullable_by_default and not assumed:
            raise InputError.saying(
                f"--nullable-by-default changes the translation, and {text.path} was made "
                "without it; give it to `jmlcheck translate`"
            )
        self._jdk = jdk = find_jdk(options.jdk)
        self._class_path = ClassPath(
            options.classpath, jdk.version, resource_roots=options.resource_roots
        )
        self._models = runtime_classes(jdk)
        self._translations = Translations(translation_key(jdk, self._models, options))
        self._image = Image(jdk.home / "lib" / "modules")
        linker = self._link(options)
        verify(text, linker)
        self._classes = linker.classes

    def harnesses(self) -> list[Harness]:
        classes, version = self._classes, self._jdk.version
        if not (self._options.main or any(find_main(classes, e, version) for e in classes.of_user)):
            raise InputError.saying(
                f"nothing to check: {self._file.path} has no main method that this JDK can launch, "
                "and a generated harness needs the Java sources"
            )
        return TargetFinder(classes, Specs(), self._options, version).harnesses()

    def text_of(self, path: str) -> str:
        """The names of Java files in a listing are only labels, which anyone could have written."""
        return ""

    def inputs(self) -> Inputs:
        path = self._file.path
        return Inputs((path,), self._options, ((path, self._file.digest()),))

    def link(self, harness: Harness, missed: Sequence[str]) -> Linker:
        """A listing has no slices."""
        return self.link_all(harness)

    def link_all(self, harness: Harness) -> Linker:
        return self._link(harness.options)

    def release(self, linker: Linker) -> None:
        """Its searches are over."""
        linker.jvm_math.close()
        self._translations.save()

    def _link(self, options: Options) -> "ListingLinker":
        from jmlcheck.translator.listing.linker import ListingLinker

        classes = Classes({}, self._models, self._image, self._class_path)
        return ListingLinker(self._text, classes, options, self._translations)


def _only_file(paths: Sequence[str], options: Options) -> SourceFile:
    path = paths[0]
    if len(paths) > 1:
        raise InputError.saying("a .bir file is checked alone; give no other path with it")
    for field, flag in _NEEDS_JAVA.items():
        if getattr(options, field) != getattr(Options(), field):
            raise InputError.saying(f"{flag} needs the Java sources, and {path} is a listing")
    try:
        data = _read(path)
    except OSError as error:
        raise InputError.saying(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_LISTING_BYTES:
        raise InputError.saying(
            f"{path}: the listing is larger than the limit of {MAX_LISTING_BYTES >> 20} MiB"
        )
    return SourceFile(path, data)


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_LISTING_BYTES + 1)
