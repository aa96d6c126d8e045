"""Packs the compiled program for a worker, so that the worker needs none of the run's files."""

import pickle
from dataclasses import replace
from pathlib import Path

from jmlcheck.base import cache
from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import Options
from jmlcheck.base.version import VERSION
from jmlcheck.engines.explicit import _kernel
from jmlcheck.translator.java import JavaSources
from jmlcheck.translator.javac.jdk import find_jdk

_CODE = ("**/*.py", "**/*.java*", "**/*.lark")


def pack(sources: JavaSources) -> bytes:
    """The outer layer is of plain values, so that any release can read it."""
    contents = pickle.dumps((sources.compilation(), sources.libraries(), sources.options))
    return pickle.dumps((VERSION, _code_key(), sources.jdk.build, contents))


def unpack(shipment: bytes, folder: Path) -> JavaSources:
    """Raises InputError if this machine could give another answer."""
    version, code_key, jdk_build, contents = pickle.loads(shipment)
    if code_key != _code_key():
        raise InputError.saying(f"its jmlcheck ({VERSION}) is not the same as this one ({version})")
    if jdk_build != (jdk := find_jdk()).build:
        raise InputError.saying(f"its JDK, {jdk.home}, is another build than the one in use here")
    compilation, libraries, options = pickle.loads(contents)
    jars = [folder / f"library-{index}.jar" for index in range(len(libraries))]
    for jar, data in zip(jars, libraries, strict=True):
        jar.write_bytes(data)
    own: Options = replace(options, jdk=None, classpath=tuple(map(str, jars)))
    return JavaSources((), own, compilation=compilation)


def _code_key() -> str:
    return cache.key(_kernel.SOURCE_DIGEST, cache.code_key(*_CODE))
