"""Compiles only the sources that were edited since the last compilation of the same files.

javac still reads the declarations of every source, so each name means what it means in a full
compilation. The classes of an unedited source depend on the others only through their `Outline`.
So they are kept while no outline changes, and otherwise the driver compiles everything.
"""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jmlcheck.base import cache
from jmlcheck.translator.javac.compiler import (
    Earlier,
    JavacClass,
    JavacOutput,
    Outline,
    SearchPath,
    compiler_key,
    run_javac,
)
from jmlcheck.translator.javac.jdk import Jdk
from jmlcheck.translator.javac.reads import Reads, load_if_current, save_if_current


class _Compilation(NamedTuple):
    digests: list[str]
    outlines: dict[int, Outline]
    classes: dict[str, JavacClass]


def compile_edited(
    jdk: Jdk,
    sources: Mapping[str, bytes],
    library: Mapping[str, bytes],
    search: SearchPath,
    originals: Sequence[str],
) -> JavacOutput:
    """Gives the classes and the errors that `run_javac` gives for all the sources."""
    # A processor may read anything, and a single source leaves nothing to keep.
    if search.processors or len(sources) == 1:
        return run_javac(jdk, sources, library, search=search, originals=originals)
    key = cache.key(
        "last compilation",
        compiler_key(jdk),
        cache.key(*map(str, search.classes)),
        cache.key(*search.options),
        cache.key(*library.values()),
        *originals,
    )
    started = time.time_ns()
    digests = [cache.key(*source) for source in sources.items()]
    last, reads = load_if_current(key, _Compilation) or (_Compilation([], {}, {}), Reads())
    earlier = [
        Earlier(last.outlines[index], is_edited=digest != digests[index])
        for index, digest in enumerate(last.digests)
    ]
    output = JavacOutput()
    if digests != last.digests:
        output = run_javac(jdk, sources, library, search=search, earlier=earlier)
    if output.errors:
        return output
    if len(output.outlines) < len(sources):
        search.reads.update(reads)
    kept = {name: e for name, e in last.classes.items() if e.source not in output.outlines}
    # The order must not tell which were kept.
    classes = sorted((kept | output.classes).items(), key=lambda e: (e[1].source, e[0]))
    now = _Compilation(digests, last.outlines | output.outlines, dict(classes))
    save_if_current(key, now, search.reads, started)
    return JavacOutput(now.classes)
