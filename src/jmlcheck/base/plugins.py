"""Finds the Python classes that a run names. Only the command line can name code to import."""

import hashlib
import importlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.files import PACKAGE
from jmlcheck.extensions import Extension, SetModule

EXTENSIONS, MODULES = "jmlcheck.extensions", "jmlcheck.modules"
"""The groups of entry points."""


@contextmanager
def blaming(
    culprit: str, place: Place | None = None, unless: type[BaseException] = KeyboardInterrupt
) -> Iterator[None]:
    """Whatever the block raises becomes an error. Even an exit must not pass for a verdict."""
    try:
        yield
    except (KeyboardInterrupt, unless):
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        foreign = [e for e in frames if not e.filename.startswith((str(PACKAGE), "<"))]
        foreign = [
            e
            for e in foreign
            if not e.filename.endswith(("contextlib.py", "importlib/__init__.py"))
        ]
        where = f" (at {foreign[-1].filename}:{foreign[-1].lineno})" if foreign else ""
        text = traceback.format_exception_only(error)[-1].strip()
        if isinstance(error, SyntaxError):
            where = f" (at {error.filename}:{error.lineno})"
        raise InputError(Diagnostic(f"{culprit} raised {text}{where}", place)) from None


class Plugins:
    """The plug-ins of a run, in which classes are looked up by name. Raises InputError."""

    def __init__(self, plugins: Sequence[str | type]) -> None:
        if isinstance(plugins, str):
            raise TypeError("plugins must be a sequence, not one string")
        self._namespaces = [_namespace(each) for each in plugins]

    def extension(self, name: str) -> type[Extension] | None:
        found = self._find(name, EXTENSIONS, Extension)
        return found or {"SetModule": SetModule}.get(name)

    def module(self, name: str) -> type | None:
        return self._find(name, MODULES, object)

    def _find(self, name: str, group: str, kind: type) -> type | None:
        def fits(found: object) -> bool:
            return isinstance(found, type) and issubclass(found, kind)

        candidates = [found for each in self._namespaces if fits(found := each.get(name))]
        if not candidates:
            # Imported here, since it is slow to.
            from importlib.metadata import entry_points

            with blaming(f"the installed plug-in {name}"):
                candidates = [each.load() for each in entry_points(group=group, name=name)]
        if len({id(each) for each in candidates}) > 1:
            raise InputError.saying(f"two plug-ins have a class named {name}; leave one out")
        if not all(map(fits, candidates)):
            raise InputError.saying(
                f"the installed plug-in {name} is no subclass of {kind.__name__}"
            )
        return next((each for each in candidates if isinstance(each, type)), None)


def _namespace(plugin: str | type) -> Mapping[str, object]:
    if isinstance(plugin, type):
        return {plugin.__name__: plugin}
    if plugin.endswith(".py") and not os.path.isfile(plugin):
        raise InputError.saying(f"--plugin {plugin}: there is no such file")
    with blaming(f"the plug-in {plugin}"):
        if not plugin.endswith(".py"):
            return vars(importlib.import_module(plugin))
        with open(plugin, "rb") as file:
            text = file.read()
        # Named by its content, so that it runs once however often a run asks for it.
        name = f"jmlcheck_plugin_{hashlib.sha256(text).hexdigest()[:16]}"
        if name not in sys.modules:
            spec = importlib.util.spec_from_file_location(name, plugin)
            assert spec
            module = sys.modules[name] = importlib.util.module_from_spec(spec)
            try:
                exec(compile(text, plugin, "exec"), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return vars(sys.modules[name])
