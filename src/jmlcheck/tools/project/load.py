"""Puts together what to check from the caller's settings, `jmlcheck.toml` and the layout."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from msgspec import Struct

from jmlcheck.base.declarations import declarations
from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import ClassOptions, Options
from jmlcheck.tools.project.dependencies import class_path_files_of, read_class_path_files
from jmlcheck.tools.project.files import CONFIG_FILE
from jmlcheck.tools.project.folders import OwnFolders, find_resources, find_sources, refuse_outside
from jmlcheck.translator.javac.user_options import is_for_processors
from jmlcheck.translator.model.source import names_model
from jmlcheck.translator.source.build_layout import find_layout, is_build_root
from jmlcheck.translator.source.project_root import project_root
from jmlcheck.translator.source.sources import source_text
from jmlcheck.translator.targets.strays import refuse_strays

ALLOW_PROCESSORS = "JMLCHECK_ALLOW_PROCESSORS"
_TARGETS = ("main", "classes", "tests")
_OF_HARNESSES = tuple(
    name
    for name, own in declarations(ClassOptions).items()
    if hasattr(Options, name) and not own.key
)
_OF_RUNS = ("ltl", "ctl", "patterns", "regex", "fair", "coverage", "scheduler", "preemptions")


class Project(Struct, frozen=True):
    """The sources to check, with the options to check them by."""

    paths: tuple[str, ...]
    options: Options
    files_read: tuple[str, ...] = ()
    """The file of its settings, and its class-path files."""


def load_project(
    paths: Sequence[str | os.PathLike[str]] = (),
    *,
    config: str | os.PathLike[str] | bool = True,
    classpath_files: Sequence[str] = (),
    methods: Sequence[str] = (),
    **given: Any,  # noqa: ANN401
) -> Project:
    """What `jmlcheck check` would check. `given` has keywords of `Options`, which win.

    `config` is a file, True for `jmlcheck.toml` if the current folder has one, or False for none.
    Raises InputError for bad input.
    """
    if isinstance(paths, str):
        raise TypeError("paths must be a sequence of paths, not one string")
    spelled = [os.fspath(path) for path in paths]
    if names_model(spelled) and isinstance(config, bool):
        return Project(tuple(spelled), Options(**given))  # It is of no project.
    file = _config_file(config)
    settings = _settings_in(file)
    if "processor_path" not in given:
        _refuse_unasked_processors(str(file), settings.get("processor_path", ()))
    if "compiler_options" not in given and (settings | given).get("processor_path"):
        _refuse_unasked_processor_options(str(file), settings.get("compiler_options", ()))
    return project_from(settings, file, spelled, given, classpath_files, methods)


def project_from(
    settings: dict[str, Any],
    file: str | None,
    paths: Sequence[str],
    given: Mapping[str, Any],
    classpath_files: Sequence[str] = (),
    methods: Sequence[str] = (),
) -> Project:
    """As `load_project`, with the settings of a file that is trusted. They are used up."""
    listed_paths = settings.pop("paths", ())
    own = OwnFolders(*(settings.pop(name, ()) for name in OwnFolders._fields))
    listed_files = [settings.pop("classpath_file")] if "classpath_file" in settings else []
    if given.get("symbolic"):
        settings = _without(settings, *_TARGETS, "arguments", *_OF_RUNS)
    if any(key in given for key in _TARGETS):
        settings = _without(settings, *_TARGETS, "arguments")
    if "classpath" in given or classpath_files:
        settings, listed_files = _without(settings, "classpath"), list(classpath_files)
    _move_bounds_to_all_classes(settings)
    options = Options(discover=not paths)
    options = replace(options, **{**settings, **given})
    options = replace(options, class_options=_overridden(options, given, tuple(methods)))

    root = os.path.dirname(file or "")
    has_class_path = bool(options.classpath or listed_files)
    if paths or listed_paths:
        sources = list(paths or listed_paths)
        modules = [module for path in sources for module in _modules_of(path)]
    else:
        sources, modules = _discover(root, own, options, has_class_path)
    lists = listed_files if has_class_path else class_path_files_of(modules)
    entries = read_class_path_files(lists)
    is_narrowed = bool(paths) and os.path.realpath(root) not in map(os.path.realpath, sources)
    is_partial = file is not None and (is_narrowed or not sources)
    if own.has_sources:
        sources = [each for path in sources for each in _with_own_folders(path, root, own, options)]
    resources = list(find_resources(modules, own, sources, options.tests))
    roots = (*_project_roots(file, paths), *given.get("classpath", ()))
    refuse_outside(resources, roots)
    options = replace(options, resource_roots=roots)
    class_path = (*resources, *options.classpath, *entries)
    options = replace(options, classpath=tuple(dict.fromkeys(class_path)), is_partial=is_partial)
    return Project(tuple(sources), options, (*filter(None, [file]), *lists))


def _project_roots(file: str | None, paths: Sequence[str]) -> list[str]:
    """Only what the user has named counts, and not the paths in the file."""
    starts = [*paths, os.path.dirname(file or "")] if file or not paths else paths
    return list(dict.fromkeys(map(project_root, starts)))


def _config_file(config: str | os.PathLike[str] | bool) -> str | None:
    if isinstance(config, bool):
        return CONFIG_FILE if config and os.path.lexists(CONFIG_FILE) else None
    return os.fspath(config)


def _settings_in(file: str | None) -> dict[str, Any]:
    if file is None:
        return {}
    # Imported here, since it needs a parser.
    from jmlcheck.tools.project.config import read_config

    return read_config(file)


def _refuse_unasked_processors(file: str, entries: Sequence[str]) -> None:
    """Whoever wrote the checkout wrote that file, so it cannot ask for code to run."""
    if entries and os.environ.get(ALLOW_PROCESSORS) != "1":
        raise InputError.saying(
            f"{file} names annotation processors, which would run with your rights; if you trust "
            f"them, set {ALLOW_PROCESSORS}=1 or give --processor-path {os.pathsep.join(entries)}"
        )


def _refuse_unasked_processor_options(file: str, options: Sequence[str]) -> None:
    """A processor that the user trusts may still write wherever an option tells it to."""
    if any(map(is_for_processors, options)) and os.environ.get(ALLOW_PROCESSORS) != "1":
        raise InputError.saying(
            f"{file} has -A options, which steer the annotation processors; if you trust them, "
            f"set {ALLOW_PROCESSORS}=1 or give them with --compiler-option"
        )


def _without(settings: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key not in keys}


def _move_bounds_to_all_classes(settings: dict[str, Any]) -> None:
    """There they are no error in a run that generates no harness."""
    if common := {key: settings.pop(key) for key in _OF_HARNESSES if key in settings}:
        tables = settings.setdefault("class_options", {})
        table = tables.get("*", ClassOptions())
        unset = {key: value for key, value in common.items() if getattr(table, key) is None}
        tables["*"] = replace(table, **unset)


def _overridden(
    options: Options, given: Mapping[str, Any], methods: tuple[str, ...]
) -> dict[str, ClassOptions]:
    """A class's table would otherwise win over what the caller asks for."""
    asked = {key: given[key] for key in _OF_HARNESSES if key in given}
    tables = dict(options.class_options)
    if methods:
        asked |= {"methods": methods, "skip_methods": ()}
        tables.setdefault("*", ClassOptions())
    for name, table in tables.items():
        is_named = any(_may_be_same(name, each) for each in given.get("classes", ()))
        # One thread is a fact about a class, not a bound to widen along with the others.
        is_kept = table.threads == 1 and name != "*" and not is_named
        tables[name] = replace(table, **(_without(asked, "threads") if is_kept else asked))
    return tables


def _may_be_same(first: str, second: str) -> bool:
    shorter, longer = sorted((f".{name}".replace("$", ".") for name in (first, second)), key=len)
    return longer.endswith(shorter)


def _modules_of(path: str) -> Iterator[str]:
    if is_build_root(path):
        yield from find_layout(path).modules
    else:
        above = filter(is_build_root, map(str, Path(os.path.abspath(path)).parents))
        yield from list(above)[:1]


def _with_own_folders(path: str, root: str, own: OwnFolders, options: Options) -> list[str]:
    """Left as it is, the root of a build would stand for its standard layout alone."""
    if not is_build_root(path):
        return [path]
    if os.path.realpath(path) != os.path.realpath(root):
        own = own.under(path)
    files, _ = find_sources(path, own, options)
    if not files:
        raise InputError.saying(f"{path}: nothing to check: this project has no main sources")
    refuse_strays(path, [*files, *own.test_files()], options.encoding)
    return files


def _discover(
    root: str, own: OwnFolders, options: Options, has_class_path: bool
) -> tuple[list[str], list[str]]:
    """The sources and the modules. A class of the JDK or of a library needs no sources."""
    named = [*options.classes, *filter(None, [options.main])]
    has_factories = any(table.factories for table in options.class_options.values())
    may_need_none = bool(named) and not (options.tests or has_factories)
    if may_need_none and all(name.startswith("java.") for name in named):
        return [], []
    files, modules = find_sources(root, own, options)
    declaring = (_may_declare(file, name, options.encoding) for file in files for name in named)
    if may_need_none and has_class_path and not any(declaring):
        return [], []
    if not files and not class_path_files_of(modules if named else ()):
        raise InputError.saying(
            f"nothing to check: {root or 'the current folder'} has no Java sources; "
            "run this in the root of a project, or give a PATH: a .java file, or a folder of them"
        )
    refuse_strays(root, [*files, *own.test_files()], options.encoding)
    return files, modules


def _may_declare(file: str, class_name: str, encoding: str) -> bool:
    """The name may leave out the start of the package, and may go on to a nested class."""
    words, stem = re.split(r"[.$]", class_name), Path(file).stem
    if stem not in words:
        return False
    package = re.search(r"(?m)^\s*package\s+([\w.]+)", source_text(file, encoding))
    return f".{package[1] if package else ''}".endswith(".".join(["", *words[: words.index(stem)]]))
