"""Java and JML in, class files and contracts out. A repeated request is answered from the cache."""

import time
from collections.abc import Mapping, Sequence

from jmlcheck.base import cache
from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.base.files import PACKAGE
from jmlcheck.base.options import Options
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.javac import lombok, templates
from jmlcheck.translator.javac.compiler import SOURCE_ROOT, SearchPath, compiler_key, run_javac
from jmlcheck.translator.javac.jdk import Jdk
from jmlcheck.translator.javac.processors import find_processors
from jmlcheck.translator.javac.reads import load_if_current, save_if_current
from jmlcheck.translator.javac.user_options import javac_options
from jmlcheck.translator.source import charsets
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Compiled, Question
from jmlcheck.translator.weave.advice import with_advice

_RUNTIME = PACKAGE / "runtime"
_RUNTIME_OPTIONS = (
    *("--patch-module", f"java.base={SOURCE_ROOT}", "-XDstringConcat=inline"),
    *("--add-modules", "java.management", "--add-reads", "java.base=java.management"),
)
_LIBRARY_PACKAGES = ("jmlcheck/", "gov/", "org/jmlspecs/")
"""The part of the runtime that the user's code is compiled against."""

_LOWERING_CODE = (
    *("base/graphs.py", "base/patterns.py", "bir/*.py", "translator/specs.py"),
    *(f"translator/{e}/*.py" for e in ("classes", "contracts", "javac", "lowering", "synthetic")),
)
_WEAVER_CODE = (
    *("base/diagnostics.py", "bir/code.py", "result/__init__.py"),
    *("translator/specs.py", "translator/source/*.py"),
    *("translator/jml/*.py", "translator/jml/*.lark", "translator/weave/*.py"),
    *(f"runtime/{package}**/*.java*" for package in _LIBRARY_PACKAGES),
)


def compile_sources(
    files: Sequence[SourceFile],
    jdk: Jdk,
    class_path: ClassPath,
    *,
    nullable_by_default: bool,
    encoding: str = charsets.DEFAULT,
    processor_path: Sequence[str] = (),
    release: int | None = None,
    compiler_options: Sequence[str] = (),
    questions: Sequence[Question] = (),
) -> Compiled:
    """Weaves and compiles the files. Raises InputError for any bad input."""
    codec = charsets.codec_of(encoding)
    processors = None
    if processor_path:
        processors = find_processors(processor_path, [file.path for file in files], jdk.version)
    else:
        lombok.refuse_unprocessed(files, class_path.locations)
    options = javac_options(jdk, release, compiler_options)
    search = SearchPath(class_path.locations, processors, options)
    weaver_key = cache.key(cache.code_key(*_WEAVER_CODE), str(nullable_by_default), codec)

    def build() -> Compiled:
        # Imported here, since a cached answer needs no parser.
        from jmlcheck.translator.weave.build import build_program

        try:
            return build_program(
                files,
                jdk,
                library_classes(jdk),
                search,
                questions,
                nullable_by_default=nullable_by_default,
                weaver_key=weaver_key,
            )
        except InputError as error:
            raise InputError(*with_advice(error.diagnostics, files)) from None

    if processors:
        return build()  # A processor may read anything, so no key could cover it.
    key = cache.key(
        "program",
        compiler_key(jdk),
        weaver_key,
        cache.key(*map(str, class_path.locations)),
        cache.key(*options),
        repr([(each, each.start.column, each.start.text) for each in questions]),
        *(
            cache.key(part.path, part.data)
            for file in files
            for part in (file, *file.specifications)
        ),
    )
    if kept := load_if_current(key, Compiled):
        return kept[0]
    started = time.time_ns()
    compiled = build()
    save_if_current(key, compiled, search.reads, started)
    return compiled


def runtime_classes(jdk: Jdk) -> Mapping[str, bytes]:
    """The class files of the runtime, by internal name."""
    code = cache.code_key("runtime/**/*.java*")
    key = cache.key("runtime", compiler_key(jdk), code, *_RUNTIME_OPTIONS)
    return cache.memoized(key, lambda: _compile_runtime(jdk), dict[str, bytes])


def library_classes(jdk: Jdk) -> dict[str, bytes]:
    """Those of the runtime that the user's code may name."""
    classes = runtime_classes(jdk).items()
    return {name: data for name, data in classes if name.startswith(_LIBRARY_PACKAGES)}


def translation_key(jdk: Jdk, models: Mapping[str, bytes], options: Options) -> str:
    """Covers all that the BIR of a JDK method depends on."""
    code = cache.code_key(*_LOWERING_CODE)
    settings = repr((options.fixed_environment, sorted(options.stubs)))
    return cache.key("bir", jdk.fingerprint, code, settings, *models.values())


def _compile_runtime(jdk: Jdk) -> dict[str, bytes]:
    sources = {
        path.relative_to(_RUNTIME).as_posix(): path.read_bytes()
        for path in sorted(_RUNTIME.rglob("*.java"))
    }
    for path in sorted(_RUNTIME.rglob(f"*{templates.SUFFIX}")):
        sources.update(templates.expand(path.relative_to(_RUNTIME).as_posix(), path.read_bytes()))
    output = run_javac(jdk, sources, {}, _RUNTIME_OPTIONS)
    if output.errors:
        error = output.errors[0]
        where = "" if error.source is None else f"{list(sources)[error.source]}:{error.line}: "
        problem = f"jmlcheck's runtime does not compile with JDK {jdk.version}"
        raise InputError(Diagnostic(f"{problem}: {where}{error.message}"))
    # javac lets no source join a package of java.management, so such a package has the suffix too.
    return {name.replace("_Patch/", "/"): made.data for name, made in output.classes.items()}
