"""Making projects on disk, in the current folder."""

from pathlib import Path


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


def touch(*names):
    write(dict.fromkeys(names, ""))
