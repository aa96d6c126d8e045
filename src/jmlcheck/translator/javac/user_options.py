"""The allow-list of the options that a user may give to javac.

They may come from a checkout or a saved result. So none names a file or a class to run, and each
goes to javac as one word that begins with its name.
"""

import re
from collections.abc import Iterator, Sequence

from jmlcheck.base.diagnostics import InputError
from jmlcheck.translator.javac.jdk import Jdk

OLDEST_RELEASE = 8
ALLOWED = "-parameters, --enable-preview, --source, --add-exports, --add-modules and -Akey=value"

_NAME = r"[A-Za-z_][\w.]*"
_WITH_VALUE = {
    "--source": ("11", r"(?:1\.)?(\d{1,3})"),
    "--add-exports": ("java.base/sun.nio.ch=ALL-UNNAMED", rf"({_NAME}/{_NAME})=[\w.,-]+"),
    "--add-modules": ("jdk.incubator.vector", rf"({_NAME}(?:,{_NAME})*)"),
}
_PLAIN = re.compile(rf"-parameters|--enable-preview|-A{_NAME}(?:=[^\0]*)?")
_WITHOUT_EFFECT = re.compile(
    r"-(?:Werror|nowarn|deprecation|proc:none|(?:g|Xlint|Xdoclint)(?::[\w,/-]+)?)"
)


def grouped(words: Sequence[str]) -> Iterator[str]:
    """With each option that takes a value as `--name=value`."""
    rest = iter(words)
    for word in rest:
        name, *value = re.split(r"[=\s]+", re.sub(r"^-source\b", "--source", word), maxsplit=1)
        yield f"{name}={value[0] if value else next(rest, '')}" if name in _WITH_VALUE else word


def allowed_options(words: Sequence[str]) -> tuple[str, ...]:
    """Without those about warnings and debugging. Raises ValueError, which says why."""
    return tuple(_allowed(each) for each in grouped(words) if not _WITHOUT_EFFECT.fullmatch(each))


def _allowed(option: str) -> str:
    name, _, value = option.partition("=")
    if _PLAIN.fullmatch(option):
        return option
    if name not in _WITH_VALUE:
        own = {"--release": "--release", "-encoding": "--encoding"}.get(name.partition(" ")[0])
        remedy = f"give {own} to jmlcheck itself" if own else f"jmlcheck takes {ALLOWED}"
        raise ValueError(f"the compiler option `{option}` is not allowed; {remedy}")
    example, pattern = _WITH_VALUE[name]
    if not (match := re.fullmatch(pattern, value)):
        raise ValueError(f"the compiler option {name} needs a value such as {example}")
    # The sources are in no module, whatever their module-info.java says.
    return f"{name}={match[1]}" + ("=ALL-UNNAMED" if name == "--add-exports" else "")


def is_for_processors(option: str) -> bool:
    """A processor can do anything with it, such as write to the file that it names."""
    return option.startswith("-A")


def javac_options(jdk: Jdk, release: int | None, words: Sequence[str]) -> tuple[str, ...]:
    """Raises InputError for what is not allowed, or what this javac would refuse."""
    try:
        options = allowed_options(words)
    except ValueError as error:
        raise InputError.saying(str(error)) from None
    values = {name: value for name, _, value in (each.partition("=") for each in options)}
    level = int(values["--source"]) if "--source" in values else release
    if level is not None and level < OLDEST_RELEASE:
        raise InputError.saying(f"Java {level} is too old to compile for; give {OLDEST_RELEASE}")
    if level is not None and level > jdk.version:
        raise InputError.saying(
            f"Java {level} needs a JDK {level} or later, but the JDK in use is {jdk.version}; "
            "give --jdk, or set JAVA_HOME"
        )
    if "--enable-preview" in values and level not in (None, jdk.version):
        raise InputError.saying(
            f"the previews of Java {level} need JDK {level}, but the JDK in use is {jdk.version}"
        )
    if release is None:
        needs_level = "--enable-preview" in values and level is None
        return (*options, f"--source={jdk.version}") if needs_level else options
    if "--source" in values:
        raise InputError.saying("give either --release or the compiler option --source")
    if "--add-exports" in values:
        raise InputError.saying(
            "javac takes no --add-exports with --release; give the compiler option --source instead"
        )
    return (*options, f"--release={release}")
