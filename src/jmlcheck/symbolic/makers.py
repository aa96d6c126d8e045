"""How the sources make the JDK's collections. No invariant can say that, and inputs follow it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jmlcheck.symbolic.objects import ANY_MAKER, Makers
from jmlcheck.symbolic.recipes import IMPLEMENTATIONS, RECIPES
from jmlcheck.translator.jvm.bytecode import Code, Insn, targets_of
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, FieldInfo
from jmlcheck.translator.jvm.pool import Member

_READ_ONLY = re.compile(
    r"java/util/(?:(?:List|Set|Map)\.(?:of|ofEntries|copyOf)|stream/Stream\.toList"
    r"|Collections\.(?:empty|singleton|unmodifiable)\w*)"
)
_CONTAINERS = {f"L{each};" for each in (*RECIPES, *IMPLEMENTATIONS)}


def is_read_only(maker: Member | None) -> bool:
    return bool(maker and _READ_ONLY.fullmatch(f"{maker.owner}.{maker.name}"))


class MakerIndex:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._stored: dict[FieldInfo, dict[Member | None, None]] = defaultdict(dict)
        self._constructors: dict[str, dict[str, None]] = defaultdict(dict)
        for cls in [*classes.of_user]:
            for code in filter(None, (each.code for each in cls.methods.values())):
                self._read(code)

    def of_field(self, field: FieldInfo) -> Makers:
        found = tuple(self._stored.get(field, ANY_MAKER))
        return found if field.access & (FINAL | PRIVATE) else (*found, None)

    def constructors_of(self, name: str) -> list[str]:
        """The descriptors of those that are called anywhere."""
        return [*self._constructors.get(name, ())]

    def _read(self, code: Code) -> None:
        made = {at: maker for at, each in enumerate(code.insns) if (maker := _maker(each))}
        for each in made.values():
            self._constructors[each.owner][each.descriptor] = None
        joins = {target for each in code.insns for target in targets_of(each)}
        stores = dict(self._stores(code))
        direct = {at: made.pop(at - 1) for at in stores if at - 1 in made and at not in joins}
        for at, field in stores.items():
            if at in direct:
                self._stored[field][direct[at]] = None
            elif at in joins or code.insns[at - 1].name != "literal":
                # It came by way of a local, a wrapper or a condition, or from elsewhere.
                fitting = (e for e in made.values() if self._fits(e, field))
                self._stored[field] |= dict.fromkeys([None, *fitting])

    def _stores(self, code: Code) -> Iterator[tuple[int, FieldInfo]]:
        for at, (name, args) in enumerate(code.insns):
            if name in ("put_field", "put_static") and args[0].descriptor in _CONTAINERS:
                yield at, self._classes.field(args[0])

    def _fits(self, maker: Member, field: FieldInfo) -> bool:
        result = f"L{maker.owner};" if maker.name == "<init>" else maker.descriptor.split(")")[1]
        return self._classes.is_assignable(result, field.descriptor)


def _maker(instruction: Insn) -> Member | None:
    called = instruction.args[1] if instruction.name == "invoke" else None
    return called if called and (called.name == "<init>" or is_read_only(called)) else None
