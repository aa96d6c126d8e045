"""Weaves the files of a program and compiles them."""

import os
from collections.abc import Mapping, Sequence

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.javac.compiler import JavacOutput, SearchPath
from jmlcheck.translator.javac.incremental import compile_edited
from jmlcheck.translator.javac.jdk import Jdk
from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.jml.vocabulary import TYPE_REFUSALS
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Compiled, CompiledClass, Question, Specs
from jmlcheck.translator.weave.diagnostics import explain, failed_clauses, of_plain_java
from jmlcheck.translator.weave.java_annotations import read_java_annotations
from jmlcheck.translator.weave.lookalikes import lookalikes
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.setting import Run
from jmlcheck.translator.weave.source import JavaSource
from jmlcheck.translator.weave.spec_files import attach_specifications
from jmlcheck.translator.weave.weaver import weave_file
from jmlcheck.translator.weave.weavings import Weavings
from jmlcheck.translator.weave.woven import WovenFile

_MAX_ERRORS = 100


def build_program(
    files: Sequence[SourceFile],
    jdk: Jdk,
    library: Mapping[str, bytes],
    search: SearchPath,
    questions: Sequence[Question] = (),
    *,
    nullable_by_default: bool,
    weaver_key: str,
) -> Compiled:
    """`library` has the classes of jmlcheck that programs may use.

    `weaver_key` covers the weaver's code and its options.
    """
    everything = _load(files)
    sources = _one_info_a_package([each for each in everything if _is_compiled(each, library)])
    outlines = {source: Outline(source) for source in sources if _is_woven(source)}

    def fail(javac_errors: Sequence[Diagnostic] = ()) -> InputError:
        errors = [*(error for source in everything for error in source.errors), *javac_errors]
        return InputError(*_in_order(errors, files))

    if any(source.is_garbled for source in everything):
        raise fail()
    if any(outline.has_syntax_errors for outline in outlines.values()):
        unwoven = [WovenFile(source, []) for source in sources]
        if java_errors := of_plain_java(_compile(unwoven, jdk, library, search).errors, unwoven):
            for source, outline in outlines.items():
                if not outline.has_syntax_errors:  # Weaving finds the errors in its JML.
                    _weave(Run(nullable_by_default), source, outline)
            raise fail(explain(java_errors, unwoven))

    weavings = Weavings(weaver_key, files)

    def weave(run: Run, source: JavaSource) -> WovenFile:
        if source not in outlines:
            return WovenFile(source, [])
        return weavings.woven(run, source, lambda own: _weave(own, source, outlines[source]))

    def attempt(run: Run) -> tuple[Specs, list[WovenFile], JavacOutput]:
        woven = [weave(run, source) for source in sources]
        if questions:
            # Imported here, since most runs have no temporal property.
            from jmlcheck.translator.weave.questions import with_answers

            woven = [with_answers(run, e, outlines.get(e.source), questions) for e in woven]
        if any(source.is_garbled for source in sources) or (
            not sources and any(source.errors for source in everything)
        ):
            raise fail()
        return run.specs, woven, _compile(woven, jdk, library, search)

    specs, woven, output = attempt(Run(nullable_by_default))
    weavings.save()
    if failed := failed_clauses(output.errors, woven):
        # Recording an operand can upset type inference, and it blurs javac's messages.
        specs, woven, output = attempt(Run(nullable_by_default, silent=failed))
    if output.errors or any(source.errors for source in everything):
        raise fail(explain(output.errors, woven))
    _refuse_generated_jml(output.generated)
    specs.unread += (each for source in sources for each in source.unread)
    classes = {
        name: CompiledClass(compiled.data, compiled.generated or sources[compiled.source].path)
        for name, compiled in output.classes.items()
    }
    for name in sorted(classes.keys() & library.keys()):
        message = f"the class {name.replace('/', '.')} is one of jmlcheck's own; rename it"
        raise InputError(Diagnostic(message, Place(classes[name].source, 1)))
    return Compiled(classes, specs)


def _refuse_generated_jml(generated: Mapping[str, bytes]) -> None:
    """A processor's sources come too late to be woven."""
    for path, data in generated.items():
        source = JavaSource(SourceFile(path, data))
        for annotation in source.annotations[:1]:
            message = (
                "JML in a processor's output cannot be checked; "
                "let the build generate this file, and leave the processor off the processor path"
            )
            raise InputError(Diagnostic(message, source.place(annotation.start)))


def _load(files: Sequence[SourceFile]) -> list[JavaSource]:
    """Each Java file with all its JML, wherever and however that was written."""
    read: dict[str, JavaSource] = {}
    unreadable: list[Diagnostic] = []
    for part in (part for file in files for part in (file, *file.specifications)):
        try:
            read[part.path] = JavaSource(part)
        except InputError as error:
            unreadable += error.diagnostics
    if unreadable:
        raise InputError(*unreadable[:_MAX_ERRORS])
    read_java_annotations(list(read.values()))
    for file in files:
        for part in (file, *file.specifications):
            read[file.path].unread += lookalikes(read[part.path])
        attach_specifications(read[file.path], [read[part.path] for part in file.specifications])
        read[file.path].reveal_models()
    return [read[file.path] for file in files]


def _is_compiled(source: JavaSource, library: Mapping[str, bytes]) -> bool:
    """Programs run outside modules, and on our own `Verify` and `org.jmlspecs` classes."""
    name = os.path.basename(source.path)
    is_ours = f"{source.package.replace('.', '/')}/{name.removesuffix('.java')}" in library
    is_replaced = is_ours and (name == "Verify.java" or source.package.startswith("org.jmlspecs."))
    if not is_replaced and name != "module-info.java":
        return True
    for annotation in source.annotations[:1]:
        source.report(JmlError(f"JML cannot stand in {name}, which is not used", annotation.start))
    return False


def _one_info_a_package(sources: Sequence[JavaSource]) -> list[JavaSource]:
    """Modules that share a package may each annotate it, which one javac call would refuse."""
    infos = [each for each in sources if os.path.basename(each.path) == "package-info.java"]
    first = {each.package: each for each in reversed(infos)}
    repeated = {each for each in infos if first[each.package] is not each and not each.has_jml}
    return [each for each in sources if each not in repeated]


def _is_woven(source: JavaSource) -> bool:
    return source.has_jml or "GuardedBy" in source.code


def _weave(run: Run, source: JavaSource, outline: Outline) -> WovenFile:
    if (offset := outline.unreadable_offset()) is not None:
        source.report(JmlError("this Java syntax is not supported in a file with JML", offset))
        source.is_garbled = True
        return WovenFile(source, [])
    return weave_file(run, source, outline.classes())


def _compile(
    files: Sequence[WovenFile], jdk: Jdk, library: Mapping[str, bytes], search: SearchPath
) -> JavacOutput:
    if not files:
        raise InputError(Diagnostic("nothing to check: the files declare no class to compile"))
    # A folder for each, since files in different folders may have one name.
    names = (os.path.basename(file.path).encode(errors="replace").decode() for file in files)
    sources = {f"{index}/{name}": files[index].data for index, name in enumerate(names)}
    return compile_edited(jdk, sources, library, search, [file.path for file in files])


def _in_order(errors: Sequence[Diagnostic], files: Sequence[SourceFile]) -> list[Diagnostic]:
    """Each once, by file, line and column."""
    paths = (part.path for file in files for part in (file, *file.specifications))
    ranks = {path: rank for rank, path in enumerate(paths)}

    def position(error: Diagnostic) -> tuple[int, int, int]:
        place = error.place
        return (ranks.get(place.file, -1), place.line, place.column or 0) if place else (-1, 0, 0)

    distinct = {(position(error), error.message): error for error in errors}
    ordered = sorted(distinct.values(), key=position)
    # A refused type is one fault, however often it is used.
    first = {error.message: error for error in reversed(ordered)}
    ordered = [e for e in ordered if e.message not in TYPE_REFUSALS or first[e.message] is e]
    if (more := len(ordered) - _MAX_ERRORS) > 0:
        ordered[_MAX_ERRORS:] = [Diagnostic(f"and {more:,} more")]
    return ordered
