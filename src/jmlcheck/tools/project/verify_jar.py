"""`jmlcheck.Verify` as a jar, so that a harness compiles and runs in the user's own build."""

import io
import os
import zipfile
from pathlib import Path

from jmlcheck.base.diagnostics import InputError
from jmlcheck.tools.project.files import write_file
from jmlcheck.translator.javac.compiler import run_javac
from jmlcheck.translator.javac.jdk import Jdk, find_jdk

_SOURCE = Path(__file__).parent / "resources" / "Verify.java"
_MANIFEST = b"Manifest-Version: 1.0\r\nAutomatic-Module-Name: jmlcheck\r\n\r\n"
_OLD_RELEASES = (8, 11, 17)


def write_verify_jar(file: str | os.PathLike[str], jdk: str | None = None) -> None:
    """One JDK always gives the same bytes. Raises InputError if the jar cannot be written."""
    file = os.fspath(file)
    if not file.endswith(".jar"):
        raise InputError.saying(f"{file}: the name of a jar must end in .jar")
    entries = {"META-INF/MANIFEST.MF": _MANIFEST, "jmlcheck/Verify.class": _compile(find_jdk(jdk))}
    jar = io.BytesIO()
    with zipfile.ZipFile(jar, "w") as archive:
        for name, data in entries.items():
            entry = zipfile.ZipInfo(name)  # with a fixed date
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data)
    write_file(file, jar.getvalue(), replaces=True)


def _compile(jdk: Jdk) -> bytes:
    """For the oldest release that this JDK still knows."""
    for release in (*_OLD_RELEASES, jdk.version):
        output = run_javac(
            jdk, {_SOURCE.name: _SOURCE.read_bytes()}, {}, ("--release", str(release))
        )
        if not output.errors:
            return output.classes["jmlcheck/Verify"].data
    raise InputError.saying(f"cannot compile jmlcheck.Verify: {output.errors[0].message}")
