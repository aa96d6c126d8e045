"""Runs the user's javac, through the small Java program in `driver/`."""

import io
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct, field

from jmlcheck.base import cache
from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.translator.javac.jdk import Jdk
from jmlcheck.translator.javac.processors import LOMBOK_CONFIG, Processors
from jmlcheck.translator.javac.reads import Reads

if TYPE_CHECKING:
    from subprocess import CompletedProcess

SOURCE_ROOT = "src"
"""The folder that holds the sources, as javac's options must spell it."""

GENERATED_ROOT = "<generated>"
"""Stands for the folder of the sources that processors make, which are not kept."""

_DRIVER_SOURCES = Path(__file__).parent / "driver"
_JAVAC_PACKAGES = [
    f"jdk.compiler/com.sun.tools.javac.{name}"
    for name in ("api", "code", "comp", "jvm", "parser", "tree", "util")
]
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"]
_COMMON_OPTIONS = ["-g", "-implicit:none", "-nowarn", "-Xlint:none"]
_FOREIGN_SETTINGS = {
    "CLASSPATH",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "JDK_JAVAC_OPTIONS",
}


class SearchPath(Struct, frozen=True):
    """The libraries, annotation processors and options that the user gave a compilation."""

    classes: Sequence[Path] = ()
    processors: Processors | None = None
    options: Sequence[str] = ()
    reads: Reads = field(default_factory=Reads)
    """Each run of javac adds to it."""


class JavacError(Struct, frozen=True):
    """An error that javac reported, with its place if it has one."""

    source: int | None
    """An index into the sources."""
    line: int | None
    offset: int | None
    message: str


class JavacClass(Struct, frozen=True):
    """A class file that javac wrote, with the index of its source."""

    source: int
    data: bytes
    generated: str = ""
    """The path of its source, if a processor made that. Then `source` means nothing."""


class Outline(NamedTuple):
    """All that the classes of other sources can depend on in one source."""

    declarations: str
    opened_types: str
    """Those that its clauses may name only because the driver makes them public."""


class Earlier(NamedTuple):
    """What is known of a source from the last compilation, which had no errors."""

    outline: Outline
    is_edited: bool


class JavacOutput(Struct):
    """The result of one run of javac."""

    classes: dict[str, JavacClass] = field(default_factory=dict)
    """By internal name."""
    errors: list[JavacError] = field(default_factory=list)
    generated: dict[str, bytes] = field(default_factory=dict)
    """The sources that processors made, by path."""
    outlines: dict[int, Outline] = field(default_factory=dict)
    """By index, for each source that was compiled, if `earlier` was given."""


def compiler_key(jdk: Jdk) -> str:
    """Covers javac, and how it is run."""
    code = cache.code_key("translator/javac/*.py", "translator/javac/driver/*.java")
    return cache.key(jdk.fingerprint, code)


def run_javac(
    jdk: Jdk,
    sources: Mapping[str, bytes],
    library: Mapping[str, bytes],
    options: Sequence[str] = (),
    search: SearchPath | None = None,
    *,
    originals: Sequence[str] = (),
    earlier: Sequence[Earlier] | None = None,
) -> JavacOutput:
    """Compiles UTF-8 sources, given by relative path, against the JDK and the library's classes.

    `originals` are the user's files that the sources were made from. `earlier` has an entry for
    each source, or none at all. While no outline changes, only the edited sources are compiled.
    """
    search = search or SearchPath()
    try:
        with tempfile.TemporaryDirectory(prefix="jmlcheck-") as name:
            folder = Path(name)
            paths = {f"{SOURCE_ROOT}/{path}": data for path, data in sources.items()}
            # Lombok and `--patch-module` need real files, which take long to make.
            on_disk = bool(search.processors or options)
            _write_files(folder, paths if on_disk else {})
            _write_files(folder, {f"lib/{name}.class": data for name, data in library.items()})
            _write_request(folder, dict.fromkeys(paths, b"") if on_disk else paths, earlier)
            class_path = os.pathsep.join(["lib", *map(str, search.classes)])
            copies = dict(zip(originals, paths, strict=False))
            processing = _prepare_processing(folder, search.processors, copies)
            arguments = [*_COMMON_OPTIONS, "-classpath", class_path, *processing]
            arguments += (*search.options, *options)
            output = _read_reply(_run_driver(jdk, folder, arguments), search.reads)
            for file in sorted((folder / "generated").rglob("*.java")):
                path = f"{GENERATED_ROOT}/{file.relative_to(folder / 'generated').as_posix()}"
                output.generated[path] = file.read_bytes()
    except OSError as error:
        raise InputError(Diagnostic(f"cannot run the javac of {jdk.home}: {error}")) from error
    return output


def _write_request(
    folder: Path, sources: Mapping[str, bytes], earlier: Sequence[Earlier] | None
) -> None:
    def write(name: str, fields: Iterable[bytes]) -> None:
        (folder / name).write_bytes(b"".join(len(each).to_bytes(4) + each for each in fields))

    write("request", (each for path, data in sources.items() for each in (path.encode(), data)))
    if earlier is not None:
        write(
            "earlier", (text.encode() for e in earlier for text in (*e.outline, str(e.is_edited)))
        )


def _prepare_processing(
    folder: Path, processors: Processors | None, copies: Mapping[str, str]
) -> list[str]:
    """Gives javac's options."""
    if processors is None:
        # With no processor path, javac would start the plugins that it finds on the class path.
        return ["-proc:none", "-processorpath", "none"]
    for original, copy in copies.items():
        (folder / copy).with_name(LOMBOK_CONFIG).write_bytes(processors.lombok_configs[original])
    for name in ("generated", "resources"):
        (folder / name).mkdir()
    path = os.pathsep.join(map(str, processors.locations)) or "none"
    return ["-processorpath", path, "-s", "generated", "-d", "resources"]


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _run_driver(jdk: Jdk, folder: Path, options: list[str]) -> bytes:
    jar = _driver_jar(jdk, folder)
    reply, new_archive = folder / "reply", folder / "classes.jsa"
    # A class-data archive halves javac's start-up. It is valid for one jar file only.
    archive_key = cache.key("class data", jdk.fingerprint, str(jar), str(jar.stat().st_mtime_ns))
    if archive := cache.find(archive_key):
        sharing = [f"-XX:SharedArchiveFile={archive}"]
    else:
        sharing = [] if jar.parent == folder else [f"-XX:ArchiveClassesAtExit={new_archive.name}"]
    command = [*QUICK_START, "-jar", jar.name if jar.parent == folder else str(jar), *options]
    finished = _run_tool(jdk, "java", [*sharing, *command], folder)
    if sharing and not reply.exists():  # Some JVMs refuse to start when they cannot share.
        finished = _run_tool(jdk, "java", command, folder)
    if not reply.exists():
        raise _tool_failure(jdk, finished)
    if finished.returncode == 0 and new_archive.exists():
        cache.store(archive_key, new_archive.read_bytes())
    return reply.read_bytes()


def _driver_jar(jdk: Jdk, folder: Path) -> Path:
    sources = {path.name: path.read_bytes() for path in sorted(_DRIVER_SOURCES.glob("*.java"))}
    jar_key = cache.key("driver", jdk.fingerprint, *_JAVAC_PACKAGES, *sources.values())
    if jar := cache.find(jar_key):
        return jar
    data = _build_driver(jdk, folder / "driver", sources)
    # The JVM would split a path at the separator of class paths.
    if (jar := cache.store(jar_key, data)) and os.pathsep not in str(jar):
        return jar
    (folder / "driver.jar").write_bytes(data)
    return folder / "driver.jar"


def _build_driver(jdk: Jdk, folder: Path, sources: Mapping[str, bytes]) -> bytes:
    _write_files(folder, sources)
    arguments = [
        *(f"-J{flag}" for flag in QUICK_START),
        *(f"--add-exports={package}=ALL-UNNAMED" for package in _JAVAC_PACKAGES),
        *("-proc:none", "-XDstringConcat=inline", *sources),
    ]
    finished = _run_tool(jdk, "javac", arguments, folder)
    if finished.returncode != 0:
        raise _tool_failure(jdk, finished)
    import zipfile

    packages = "\n  ".join(_JAVAC_PACKAGES)
    jar = io.BytesIO()
    with zipfile.ZipFile(jar, "w") as archive:
        manifest = f"Manifest-Version: 1.0\nMain-Class: Driver\nAdd-Opens: {packages}\n"
        archive.writestr(zipfile.ZipInfo("META-INF/MANIFEST.MF"), manifest)
        for path in sorted(folder.glob("*.class")):
            archive.writestr(zipfile.ZipInfo(path.name), path.read_bytes())
    return jar.getvalue()


def tool_environment() -> dict[str, str]:
    environment = {name: text for name, text in os.environ.items() if name not in _FOREIGN_SETTINGS}
    # The locale decides how the JVM decodes file names, and the language of its messages.
    return environment | {"LC_ALL": "C.UTF-8"}


def _run_tool(jdk: Jdk, tool: str, arguments: list[str], folder: Path) -> "CompletedProcess[bytes]":
    # Imported here, since a run whose sources are compiled already starts no tool.
    import subprocess

    return subprocess.run(
        [jdk.home / "bin" / tool, *arguments],
        cwd=folder,
        env=tool_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )


def _tool_failure(jdk: Jdk, finished: "CompletedProcess[bytes]") -> InputError:
    said = finished.stdout.decode(errors="replace").strip()[:500]
    detail = said or f"exit status {finished.returncode}"
    return InputError(Diagnostic(f"cannot run the javac of {jdk.home}: {detail}"))


def _read_reply(reply: bytes, reads: Reads) -> JavacOutput:
    output = JavacOutput()
    for kind, source, first, second, body in zip(*[_fields(reply)] * 5, strict=True):
        if kind == b"class":
            output.classes[first.decode()] = JavacClass(int(source), body, second.decode())
        elif kind == b"outline":
            output.outlines[int(source)] = Outline(first.decode(), second.decode())
        elif kind == b"entry":
            reads.entries.add(first.decode())
        elif kind == b"package":
            reads.packages.add(first.decode())
        else:
            error = JavacError(_known(source), _known(first), _known(second), body.decode())
            output.errors.append(error)
    return output


def _fields(reply: bytes) -> Iterator[bytes]:
    stream = io.BytesIO(reply)
    while length := stream.read(4):
        yield stream.read(int.from_bytes(length))


def _known(number: bytes) -> int | None:
    return int(number) if int(number) >= 0 else None
