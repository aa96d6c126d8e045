"""Reading and writing a project's small files."""

import os
from pathlib import Path

from jmlcheck.base.diagnostics import InputError

CONFIG_FILE = "jmlcheck.toml"


def read_text(file: str) -> str:
    try:
        return Path(file).read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError.saying(f"cannot read {file}: {error.strerror}") from error
    except UnicodeDecodeError:
        raise InputError.saying(f"{file} is not UTF-8 text; save it as UTF-8") from None


def write_file(file: str, data: bytes, *, replaces: bool) -> None:
    try:
        os.makedirs(os.path.dirname(file) or ".", exist_ok=True)
        with open(file, "wb" if replaces else "xb") as stream:
            stream.write(data)
    except OSError as error:
        raise InputError.saying(f"cannot write {file}: {error.strerror}") from error
