"""Where Maven and Gradle keep a project's sources. No build file is read or run."""

import os
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from jmlcheck.base.diagnostics import InputError

CLASS_PATH_FILE = "jmlcheck.classpath"
"""In a module's output folder, it lists the module's dependencies."""
OUTPUT_FOLDERS = ("target", "build", "out")

_BUILD_FILES = (
    *("pom.xml", "build.gradle", "build.gradle.kts"),
    *("settings.gradle", "settings.gradle.kts"),
)
_NOT_SOURCES = (*OUTPUT_FOLDERS, "buildSrc", "build-logic", "node_modules")
_MAIN_SETS = ("main",)
_TEST_SETS = ("test", "testFixtures")
_MADE_BY_PROCESSORS = ("annotations", "test-annotations", "annotationProcessor")
_COPIES_OF_SOURCES = ("delombok",)


class Layout(Struct):
    """The modules of a Maven or Gradle project, and the paths of their sources."""

    modules: list[str] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)
    """Source folders, and the files that lie in none. A folder may be empty."""


def is_build_root(folder: str) -> bool:
    files = (os.path.join(folder, name) for name in _BUILD_FILES)
    return os.path.isdir(folder or ".") and any(map(os.path.isfile, files))


def find_layout(root: str, *, tests: bool = False, processors: bool = False) -> Layout:
    """The root is empty for the current folder. Processors that run make their sources anew."""
    layout = Layout()
    sets = _MAIN_SETS + (_TEST_SETS if tests else ())
    visited: set[str] = set()
    pending = [(root, False)]
    try:
        while pending:
            folder, is_in_standard_module = pending.pop()
            if (real := os.path.realpath(folder)) in visited:
                continue
            visited.add(real)
            names = visible(folder)
            is_standard = "src" in names and _has_standard_layout(folder)
            if is_standard or folder == root or any(name in _BUILD_FILES for name in names):
                is_in_standard_module = is_standard
                layout.modules.append(folder)
                layout.paths += _generated(folder, sets, processors)
                names = [name for name in names if not _is_output(folder, name)]
            if is_standard:
                names.remove("src")
                layout.paths += _folders(os.path.join(folder, "src", name, "java") for name in sets)
            entries = [os.path.join(folder, name) for name in names]
            pending += ((each, is_in_standard_module) for each in reversed(_folders(entries)))
            if not is_in_standard_module:
                layout.paths += filter(_is_source, entries)
    except OSError as error:
        raise InputError.saying(f"cannot read {error.filename}: {error.strerror}") from error
    return layout


def _has_standard_layout(module: str) -> bool:
    sets = (*_MAIN_SETS, *_TEST_SETS)
    return any(os.path.isdir(os.path.join(module, "src", name, "java")) for name in sets)


def _is_output(module: str, name: str) -> bool:
    """A package or a module may have such a name too."""
    folder = os.path.join(module, name)
    if name not in _NOT_SOURCES or not os.path.isdir(folder):
        return False
    if name in OUTPUT_FOLDERS and (_has_standard_layout(folder) or is_build_root(folder)):
        return False
    return is_build_root(module) or not any(each.endswith(".java") for each in visible(folder))


def _generated(module: str, sets: tuple[str, ...], processors: bool) -> Iterator[str]:
    left_out = _COPIES_OF_SOURCES + (_MADE_BY_PROCESSORS if processors else ())

    def of_each_generator(*parts: str) -> list[str]:
        parent = os.path.join(module, *parts)
        names = visible(parent) if os.path.isdir(parent) else []
        return [os.path.join(parent, name) for name in names if name not in left_out]

    for name in ("generated-sources", "generated-test-sources")[: 1 + ("test" in sets)]:
        entries = of_each_generator("target", name)
        yield from (each for each in entries if os.path.isdir(each) or _is_source(each))
    for name in ("sources", "source"):
        for generator in _folders(of_each_generator("build", "generated", name)):
            # Gradle's own tasks write to java/main, and some plugins to main/java.
            by_set = (os.path.join(generator, "java"), generator)
            parent = next((each for each in by_set if _is_split_by_set(each)), None)
            yield from (
                _folders(os.path.join(parent, each) for each in sets) if parent else [generator]
            )


def _is_split_by_set(folder: str) -> bool:
    return any(os.path.isdir(os.path.join(folder, name)) for name in (*_MAIN_SETS, *_TEST_SETS))


def _is_source(path: str) -> bool:
    return path.endswith((".java", ".jml")) and not os.path.isdir(path)


def visible(folder: str) -> list[str]:
    """Editors keep locks, metadata and old copies under names that start with a dot."""
    return sorted(name for name in os.listdir(folder or ".") if not name.startswith("."))


def _folders(paths: Iterable[str]) -> list[str]:
    return [path for path in paths if os.path.isdir(path)]
