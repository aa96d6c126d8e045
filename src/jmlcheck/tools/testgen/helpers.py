"""The helper methods that a test file needs, from `helpers.txt`.

There `#name` starts a helper and lists those that it calls. `~` marks a type, whose name a class of
the user's may have too, and `!` an assertion of JUnit's.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from jmlcheck.base.graphs import reachable
from jmlcheck.tools.testgen.literals import quoted
from jmlcheck.tools.testgen.scope import JUNIT, Scope

_OWN_TYPES = ("T", "Script", "Call", "FreshClasses", "Loader", "AnyValue", "AnyComparable")
_PACKAGES = {
    name: package
    for package, names in {
        "java/io/": "IOException InputStream",
        "java/lang/reflect/": "Constructor Field InvocationTargetException Method",
        "java/time/": "Duration",
        "java/util/": "ArrayList Arrays Collection List Map",
        f"{JUNIT}extension/": "ExtensionContext InvocationInterceptor ReflectiveInvocationContext",
        f"{JUNIT}function/": "Executable",
    }.items()
    for name in names.split()
}


@cache
def _templates() -> dict[str, tuple[list[str], str]]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="ascii")
    parts = (each.partition("\n") for each in re.split(r"(?m)^#", text)[1:])
    return {head.split()[0]: (head.split()[1:], body.rstrip()) for head, _, body in parts}


def helper_texts(scope: Scope, fresh_packages: Iterable[str]) -> Iterator[str]:
    def type_name(found: re.Match[str]) -> str:
        if found[1] in _OWN_TYPES:
            return scope.own_class(found[1])
        return scope.top_level(_PACKAGES.get(found[1], "java/lang/") + found[1])

    needed = reachable(scope.helpers, lambda name: _templates()[name][0])
    packages = ", ".join(quoted(each.replace("/", ".")) for each in fresh_packages)
    for name, (_, template) in _templates().items():
        if name in needed:
            text = re.sub(r"!(assert\w+|fail)", lambda e: scope.assertion(e[1])[:-2], template)
            yield re.sub(r"~(\w+)", type_name, text).replace("%PACKAGES%", packages)
