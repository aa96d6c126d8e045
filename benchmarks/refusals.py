"""Ranks what jmlcheck refuses in the classes of any jars, so that the commonest is mended first.

It initialises each class and calls its simple public members, all inside the checker.
"""

import argparse
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import jmlcheck

_DRIVER = Path(__file__).resolve().with_name("programs") / "Touch.java"
_CALLING, _LAST = "calling ", "nothing more"
_MOST_STOPS = 6
"""For one class. Its further refusals are seldom new."""
_ASIDES = re.compile(r" \(reached through .*|; to get past it.*|; \S+ needs it")


def class_names(jar: str) -> list[str]:
    with zipfile.ZipFile(jar) as archive:
        paths = (each for each in archive.namelist() if re.fullmatch(r"[\w/]+\.class", each))
        return sorted(each.removesuffix(".class").replace("/", ".") for each in paths)


def refusals(name: str, class_path: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each with the member that met it. A member that stops the run is left out of the next."""
    left_out: list[str] = []
    for _ in range(_MOST_STOPS):
        options = jmlcheck.Options(
            arguments=(name, *left_out),
            classpath=tuple(class_path),
            allow_races=True,
            fixed_environment=True,
            preemptions=0,
            collect_output=True,
            repairs=False,
            max_states=200,
            max_seconds=10,
        )
        result = jmlcheck.check([_DRIVER], options)
        called = [e.removeprefix(_CALLING) for e in result.output if e.startswith(_CALLING)]
        member = called[-1] if called else "<clinit>"
        yield from ((_ASIDES.sub("", each.message), member) for each in result.errors)
        if not called or _LAST in called:
            return
        left_out.append(member)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", nargs="+")
    parser.add_argument("--classpath", default="", help="what those jars depend on")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth class")
    given = parser.parse_args()
    class_path = [*given.jars, *filter(None, given.classpath.split(os.pathsep))]
    names = [name for jar in given.jars for name in class_names(jar)][:: given.every]
    met: dict[str, dict[str, str]] = defaultdict(dict)
    for name in names:
        for message, member in refusals(name, class_path):
            met[message].setdefault(name, member)
    for message, classes in sorted(met.items(), key=lambda each: -len(each[1])):
        print(f"{len(classes):5}  {message}\n       as in {'.'.join(next(iter(classes.items())))}")
    refused = {name for classes in met.values() for name in classes}
    print(f"{len(names) - len(refused)} of {len(names)} classes meet no refusal")


if __name__ == "__main__":
    main()
