"""The annotation processors that the user asked for, and the files that configure them."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.classes.classpath import ClassPath

LOMBOK_CONFIG = "lombok.config"
_STOP_BUBBLING = re.compile(rb"^\s*config\.stopBubbling\s*=\s*true", re.MULTILINE | re.IGNORECASE)
_IMPORT = re.compile(rb"^\s*import\s", re.MULTILINE)


class Processors(Struct, frozen=True):
    """The annotation processors of a compilation, with Lombok's configuration files."""

    locations: Sequence[Path]
    lombok_configs: Mapping[str, bytes]
    """By source file. Lombok looks above a source, but javac gets a copy in another folder."""


def find_processors(entries: Sequence[str], files: Sequence[str], release: int) -> Processors:
    path = ClassPath(entries, release, called="processor path")
    try:
        folders = {file: Path(os.path.abspath(file)).parent for file in files}
        by_folder = {folder: _lombok_config(folder) for folder in set(folders.values())}
        configs = {file: by_folder[folder] for file, folder in folders.items()}
    except OSError as error:
        raise InputError.saying(f"cannot read {error.filename}: {error.strerror}") from error
    return Processors(path.locations, configs)


def _lombok_config(folder: Path) -> bytes:
    """All that apply, as one file in which the nearest has the last word."""
    texts = [b"config.stopBubbling = true"]
    for file in (each / LOMBOK_CONFIG for each in (folder, *folder.parents)):
        if file.is_file():
            texts.append(file.read_bytes())
            if _IMPORT.search(texts[-1]):
                raise InputError.saying(f"{file}: `import` is not supported in {LOMBOK_CONFIG}")
            if _STOP_BUBBLING.search(texts[-1]):
                break
    return b"\n".join(reversed(texts))
