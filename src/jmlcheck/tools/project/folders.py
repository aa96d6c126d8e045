"""A project's folders: the standard ones, and those that `jmlcheck.toml` adds."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.translator.classes.resource import lies_openly_in
from jmlcheck.translator.source.build_layout import OUTPUT_FOLDERS, find_layout
from jmlcheck.translator.source.sources import files_in


class OwnFolders(NamedTuple):
    """The folders that the standard layout lacks, under the names of their settings."""

    source_folders: Sequence[str]
    test_folders: Sequence[str]
    resource_folders: Sequence[str]
    test_resource_folders: Sequence[str]

    @property
    def has_sources(self) -> bool:
        return bool(self.source_folders or self.test_folders)

    def under(self, root: str) -> "OwnFolders":
        return OwnFolders(*([each for each in part if _lies_in(each, [root])] for part in self))

    def test_files(self) -> list[str]:
        return _files_of(self.test_folders)


def find_sources(root: str, own: OwnFolders, options: Options) -> tuple[list[str], list[str]]:
    """The source files and the modules."""
    layout = find_layout(root, tests=options.tests, processors=bool(options.processor_path))
    if not own.has_sources:
        return files_in(layout.paths), layout.modules
    # In a module whose main folders are known, a file outside them is no longer a source.
    known = {_module_of(folder, layout.modules) for folder in own.source_folders}
    paths = [
        path
        for path in layout.paths
        if os.path.isdir(path)
        or (module := _module_of(path, layout.modules)) not in known
        or _lies_in(path, [os.path.join(module, name) for name in OUTPUT_FOLDERS])
    ]
    files, tests = [*files_in(paths), *_files_of(own.source_folders)], own.test_files()
    if not options.tests:
        # One of the two folders may lie in the other.
        inner = [each for each in own.source_folders if _lies_in(each, own.test_folders)]
        unwanted = {os.path.abspath(file) for file in tests if not _lies_in(file, inner)}
        files, tests = [file for file in files if os.path.abspath(file) not in unwanted], []
    return list(dict.fromkeys(map(os.path.normpath, (*files, *tests)))), layout.modules


def find_resources(
    modules: Sequence[str], own: OwnFolders, sources: Sequence[str], tests: bool
) -> Iterator[str]:
    """Those of the tests come first, as in a build."""

    def is_read(folder: str) -> bool:
        return tests or any(_lies_in(each, [folder]) for each in sources)

    yield from own.test_resource_folders if tests else ()
    for name in ("test", "testFixtures", "main"):
        for folder in (os.path.join(module, "src", name) for module in dict.fromkeys(modules)):
            resources = os.path.join(folder, "resources")
            if os.path.isdir(resources) and (name == "main" or is_read(folder)):
                yield os.path.relpath(resources)
    yield from own.resource_folders


def refuse_outside(resource_folders: Sequence[str], roots: Sequence[str]) -> None:
    """Whoever wrote the checkout chose them, and a report can show what a program has read."""
    for folder in resource_folders:
        if not lies_openly_in(folder, roots):
            raise InputError.saying(
                f"the resource folder {folder} leads to {os.path.realpath(folder)}, which lies "
                "outside the project or is hidden; to read it, give it with --classpath"
            )


def _files_of(folders: Sequence[str]) -> list[str]:
    for folder in folders:
        if not os.path.isdir(folder):
            raise InputError.saying(f"{folder}, a source folder of the project, does not exist")
    return files_in(folders)


def _module_of(path: str, modules: Sequence[str]) -> str:
    return max((each for each in modules if _lies_in(path, [each])), key=len, default=os.pardir)


def _lies_in(path: str, folders: Iterable[str]) -> bool:
    return any(Path(os.path.abspath(path)).is_relative_to(os.path.abspath(e)) for e in folders)
