"""Java and JML in, BIR out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import Options
from jmlcheck.bir.ops import Op
from jmlcheck.result import Inputs, Target, TargetKind
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes, fingerprint
from jmlcheck.translator.classes.image import Image
from jmlcheck.translator.contracts.obligations import obligations
from jmlcheck.translator.contracts.probes import has_own_lines
from jmlcheck.translator.javac.jdk import find_jdk
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.translations import Translations
from jmlcheck.translator.slices import Slices
from jmlcheck.translator.source.build_layout import is_build_root
from jmlcheck.translator.source.charsets import legible
from jmlcheck.translator.source.sources import SourceFile, read_sources
from jmlcheck.translator.specs import Compiled, Specs
from jmlcheck.translator.synthetic import stubs
from jmlcheck.translator.targets.finder import Harness, TargetFinder
from jmlcheck.translator.targets.strays import refuse_strays
from jmlcheck.translator.weave.compile import (
    compile_sources,
    library_classes,
    runtime_classes,
    translation_key,
)

Compilation = tuple[dict[str, SourceFile], Compiled]


class JavaSources:
    """Java sources as the input of a run: woven, compiled and ready to link.

    The constructor and the methods raise InputError for anything that cannot be checked.
    """

    def __init__(
        self,
        paths: Sequence[str],
        options: Options,
        texts: Mapping[str, str] | None = None,
        *,
        compilation: Compilation | None = None,
    ) -> None:
        """`texts` stand in for what some of the files hold, and `compilation` for all files."""
        self._paths, self.options = paths, options
        self.files: dict[str, SourceFile] = {}
        self.jdk = jdk = find_jdk(options.jdk)
        self._class_path = ClassPath(
            options.classpath, jdk.version, resource_roots=options.resource_roots
        )
        compile_files = partial(
            compile_sources,
            jdk=jdk,
            class_path=self._class_path,
            nullable_by_default=options.nullable_by_default,
            encoding=options.encoding,
            processor_path=options.processor_path,
            release=options.release,
            compiler_options=options.compiler_options,
        )
        if compilation:
            self.files, compiled = compilation
        elif paths or not ((options.classpath and options.main) or options.classes):
            has_processors = bool(options.processor_path)
            read = read_sources(
                paths, options.encoding, tests=options.tests, processors=has_processors
            )
            self.files = {file.path: file for file in read}
            for root in filter(is_build_root, paths):
                refuse_strays(root, self.files, options.encoding)
            for path, text in (texts or {}).items():
                self.files[path] = self.files[path].with_text(text)
            compiled = compile_files([*self.files.values()])
        else:
            compiled = Compiled({}, Specs())
        self._models = runtime_classes(jdk)
        self.environment_key = translation_key(jdk, self._models, options)
        """Covers the JDK and the models of its classes."""
        self.translations = Translations(self.environment_key)
        self._fingerprints: dict[str, str | None] = {}
        self._with_new: set[str] = set()
        self._image = Image(jdk.home / "lib" / "modules")
        self._adopt(compiled)
        if options.has_properties and not compilation:
            # Imported here, since most runs have none.
            from jmlcheck.translator.temporal.java_names import compiled_for_properties

            weave = partial(compile_files, [*self.files.values()])
            found = self.linker, self.harnesses(), self.files
            self._adopt(compiled_for_properties(*found, compiled, weave))

    def _adopt(self, compiled: Compiled) -> None:
        self._compiled, self.specs = compiled, compiled.specs
        self.listed = sorted(dict.fromkeys([*self.specs.listed, *self.specs.unread]), key=_by_place)
        self.linker = self._link(self.options, self._compiled.classes)
        """It sees all sources, and runs no search."""
        stubs.check(self.linker.classes, self.options.stubs, is_partial=self.options.is_partial)
        if errors := self.linker.contracts.errors():
            raise InputError(*sorted(errors, key=_by_place))
        self.obligations = sorted(obligations(self._compiled.specs), key=_by_place)
        """All JML that a search can exercise, as the operands of `REACH` spell it."""

    def with_texts(self, texts: Mapping[str, str], options: Options) -> "JavaSources":
        self.translations.save()
        return JavaSources(self._paths, options, texts)

    def compilation(self) -> Compilation:
        return self.files, self._compiled

    def libraries(self) -> list[bytes]:
        """The class path, as jars."""
        return self._class_path.as_jars()

    @cached_property
    def _all_files(self) -> dict[str, SourceFile]:
        return {e.path: e for file in self.files.values() for e in (file, *file.specifications)}

    def text_of(self, path: str) -> str:
        """Empty for a library's file."""
        return legible(self._all_files[path].text()) if path in self._all_files else ""

    def inputs(self) -> Inputs:
        digests = tuple((path, file.digest()) for path, file in self._all_files.items())
        return Inputs(tuple(self._paths), self.options, digests)

    def lines_with_code(self) -> set[Place]:
        """With the option `coverage`, those that a search can report as reached."""
        methods = (method for cls in self.linker.classes.of_user for method in cls.methods.values())
        bodies = (self.linker.function(each).body for each in methods if has_own_lines(each))
        return {each.operand.place for body in bodies for each in body.code if each.op is Op.COVER}

    def constructor_specs(self) -> set[int | None]:
        """Their keys in `Specs.methods`."""
        methods = (method for cls in self.linker.classes.of_user for method in cls.methods.values())
        return {each.annotations.get("Specified") for each in methods if each.is_constructor}

    def harnesses(self) -> list[Harness]:
        if self.options.symbolic:
            # Imported here, since other runs need none of it.
            from jmlcheck.translator.targets.methods import harnesses_of

            return harnesses_of(self.linker, self.specs, self.options)
        return self.target_finder().harnesses()

    def _compile_new(self, harness: Harness) -> None:
        """Its classes join the class path, so the sources stay as the user gave them."""
        name = harness.class_name
        if (text := harness.options.class_options[name].new) is None or name in self._with_new:
            return
        # Imported here, since most runs have none.
        from jmlcheck.translator.targets.new_expressions import Expression

        cls = self.linker.classes[name]
        label = "--new" if self.options.new is not None else f"<new of {cls}>"
        library = library_classes(self.jdk)
        library |= {name: each.data for name, each in self._compiled.classes.items()}
        classes = Expression(text, label, cls).compile(self.jdk, self._class_path, library)
        self._class_path.adopt(classes, label)
        self._with_new.add(name)

    def harness_of(self, target: Target) -> Harness:
        """The one of that kind and name, which the run must have."""
        return self._harnesses[target.kind, target.name]

    @property
    def target_count(self) -> int:
        return len(self._harnesses)

    @cached_property
    def _harnesses(self) -> dict[tuple[TargetKind, str], Harness]:
        return {(e.target.kind, e.target.name): e for e in self.harnesses()}

    def target_finder(self) -> TargetFinder:
        specs = self._compiled.specs
        return TargetFinder(
            self.linker.classes, specs, self.options, self.jdk.version, self._compile_new
        )

    @cached_property
    def slices(self) -> Slices:
        return Slices(self._compiled, self.linker, lambda: self.target_count)

    def link(self, harness: Harness, missed: Sequence[str]) -> Linker:
        files = self.slices.files_of(harness, missed)
        return self._link(harness.options, self.slices.class_names(files))

    def link_all(self, harness: Harness) -> Linker:
        return self._link(harness.options, self._compiled.classes)

    def asked_by_finder(self, harness: Harness) -> Mapping[str, str | None]:
        """How a test is run was settled when it was found."""
        return self.linker.classes.asked if harness.target.kind is TargetKind.TEST else {}

    def libraries_answer(self, asked: Mapping[str, str | None]) -> bool:
        """Whether looking for these classes would give what it gave."""
        return all(
            name not in self._compiled.classes and (not answer or answer == self._answer(name))
            for name, answer in asked.items()
        )

    def as_answered_here(self, asked: Mapping[str, str | None]) -> dict[str, str | None]:
        """For what was asked of a copy of the class path."""
        return {name: answer and self._answer(name) for name, answer in asked.items()}

    def _answer(self, name: str) -> str | None:
        if answer := self.linker.classes.answer(name):
            return answer
        if name not in self._fingerprints:
            try:
                self._fingerprints[name] = fingerprint(self._class_path.read(name))
            except UnsupportedError:
                self._fingerprints[name] = None
        return self._fingerprints[name]

    def release(self, linker: Linker) -> None:
        """Its searches are over."""
        linker.jvm_math.close()
        self.translations.keep()

    def as_bir(self) -> str:
        """The user's classes, with their checks. The library's functions are only named."""
        if self.specs.unread:  # A check of the listing could pass.
            raise InputError(*self.specs.unread)
        # Imported here, since a check needs none of it.
        from jmlcheck.translator.listing.writer import write_listing

        linker = self._link(replace(self.options, coverage=False), self._compiled.classes)
        return write_listing(linker, self.obligations, self.listed)

    def _link(self, options: Options, names: Iterable[str]) -> Linker:
        compiled = self._compiled.classes
        own = {name: compiled[name] for name in names}
        classes = Classes(own, self._models, self._image, self._class_path, compiled)
        return Linker(classes, self._compiled.specs, options, self.translations)


def _by_place(diagnostic: Diagnostic) -> tuple[str, int]:
    return (diagnostic.place.file, diagnostic.place.line) if diagnostic.place else ("", 0)
