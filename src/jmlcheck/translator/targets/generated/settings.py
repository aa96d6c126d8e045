"""Reads the settings of one class's harness, and says which of them would mend a problem."""

from collections.abc import Iterable, Sequence

from jmlcheck.base.diagnostics import InputError
from jmlcheck.base.options import ClassOptions, Scalar
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    PRIMITIVES,
    descriptor_of,
    short_name,
    signature,
)

_UNBOXED = {descriptor_of(box): letter for letter, box in BOXES.items()}


def spelling(method: Method) -> str:
    parameters = ", ".join(
        short_name(each).rpartition("$")[2] for each in signature(method.descriptor)[0]
    )
    return f"{'new' if method.is_constructor else method.name}({parameters})"


def parameter_key(method: Method, name: str) -> str:
    """As `pools` names it."""
    return f"{'new' if method.is_constructor else method.name}.{name}"


def is_named(method: Method, name: str) -> bool:
    spelled = spelling(method).replace(" ", "")
    return name.replace(" ", "") in (spelled, spelled.partition("(")[0])


def names_type(name: str, descriptor: str) -> bool:
    full = PRIMITIVES.get(descriptor) or descriptor[1:-1].replace("/", ".").replace("$", ".")
    return f".{full}".endswith(f".{name.replace('$', '.')}")


class Settings:
    """The user's settings for the harness of one class."""

    def __init__(self, cls: ClassFile, options: ClassOptions) -> None:
        self.options = options
        self._class = cls
        self._unused = {
            *(("pools", k) for k in options.pools),
            *(("factories", k) for k in options.factories),
        }

    def hint(self, setting: str) -> str:
        return f'`{setting}` under [class."{self._class}"] in jmlcheck.toml'

    def values(self, descriptor: str, parameter: str = "") -> Sequence[Scalar] | None:
        """`parameter` is spelled `method.name`."""
        types = descriptor, _UNBOXED.get(descriptor, descriptor)
        keys = [key for key in self.options.pools if key == parameter]
        keys += (key for each in types for key in self.options.pools if names_type(key, each))
        self._unused -= {("pools", key) for key in keys}
        return self.options.pools[keys[0]] if keys else None

    def factories(self, descriptor: str) -> Sequence[str]:
        keys = [key for key in self.options.factories if names_type(key, descriptor)]
        self._unused -= {("factories", key) for key in keys}
        return [name for key in keys for name in self.options.factories[key]]

    def pick(self, setting: str, names: Iterable[str], methods: Sequence[Method]) -> list[Method]:
        picked = []
        for name in names:
            if not (named := [each for each in methods if is_named(each, name)]):
                from difflib import get_close_matches

                known = {text for each in methods for text in (each.name, spelling(each))}
                close = get_close_matches(name, sorted(known), n=1)
                advice = f"; did you mean `{close[0]}`?" if close else ""
                raise InputError.saying(
                    f"`{setting}` names {name}, which is no method that a client of "
                    f"{self._class} can call{advice}"
                )
            picked += named
        return picked

    def refuse_unused(self) -> None:
        """A misspelt key would leave the default in force without a word."""
        for table, key in sorted(self._unused):
            raise InputError.saying(
                f"{self.hint(table)} has `{key}`, which is no type or parameter that the "
                "harness needs"
            )
