"""What the code of the sources does with a field."""

from collections import defaultdict

from jmlcheck.bir.ops import Op
from jmlcheck.translator.jvm.bytecode import LAMBDA_FACTORY, Insn, joins_of, member_of, targets_of
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, STATIC, VOLATILE, FieldInfo, Method
from jmlcheck.translator.jvm.pool import Member

STORES = ("put_field", "put_static")
_FACTORIES = ("java/util/List", "java/util/Set", "java/util/Map")
"""Their static methods never give null."""
_GROWTH = {
    **dict.fromkeys(("literal", "load", "get_static"), 1),
    **dict.fromkeys(("get_field", "length", "convert", "narrow"), 0),
    **dict.fromkeys(("arithmetic", "bitwise", "load_element"), -1),
}
"""Of the stack, by the instructions of a simple index."""
_INDEXING = {("length", 0), ("load_element", 1), ("store_element", 2)}
"""Each with how many operands lie above its array."""
_TRANSIENT = 0x80
Site = tuple[Method, int]


class FieldUses:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self.uses: dict[tuple[str, str], list[Site]] = defaultdict(list)
        """Of fields and methods, by name and descriptor."""
        for method in (each for cls in classes.of_user for each in cls.methods.values()):
            for at, instruction in enumerate(code_of(method)):
                if member := member_of(instruction):
                    self.uses[member.name, member.descriptor].append((method, at))

    def is_never_null(self, field: FieldInfo) -> bool:
        """It only gets new objects, and each constructor begins by giving it one."""
        stores = self.sites(field, STORES)
        if field.access & (_TRANSIENT | VOLATILE) or not (
            stores and field.access & (FINAL | PRIVATE)
        ):
            return False
        if not all(_gives_an_object(producer_of(*each)) for each in stores):
            return False
        name = "<clinit>" if field.access & STATIC else "<init>"
        starters = [each for each in field.owner.methods.values() if each.name == name]
        return bool(field.access & FINAL or starters) and all(
            field.access & FINAL or _sets_at_once(each, stores) for each in starters
        )

    def gets_a_closure(self, field: FieldInfo) -> bool:
        """A lambda that captures something, which it may well write."""
        producers = (producer_of(*each) for each in self.sites(field, STORES))
        sites = (each.args[0] for each in producers if each and each.name == "dynamic")
        return any(
            each.bootstrap.owner == LAMBDA_FACTORY and not each.descriptor.startswith("()")
            for each in sites
        )

    def is_handed_on(self, field: FieldInfo) -> bool:
        """Of a static field, whether the code keeps its value elsewhere too."""
        return not all(_only_indexes(*each) for each in self.sites(field, ("get_static",)))

    def sites(self, field: FieldInfo, names: tuple[str, ...]) -> list[Site]:
        return [
            (method, at)
            for method, at in self.uses.get((field.name, field.descriptor), ())
            if (use := code_of(method)[at]).name in names
            and self._classes.field(use.args[0]) is field
        ]


def code_of(method: Method) -> list[Insn]:
    return method.code.insns if method.code else []


def producer_of(method: Method, at: int) -> Insn | None:
    """None where branches meet."""
    return None if at in joins_of(code_of(method)) else code_of(method)[at - 1]


def _gives_an_object(instruction: Insn | None) -> bool:
    if instruction is None:
        return False
    called = member_of(instruction) if instruction.name == "invoke" else None
    is_made = called and (called.name == "<init>" or called.owner in _FACTORIES)
    return instruction.name in ("new_array", "dynamic") or bool(
        is_made and instruction.args[0] != "virtual"
    )


def _only_indexes(method: Method, at: int) -> bool:
    """The array that this instruction loads goes nowhere."""
    above = 0
    for name, args in code_of(method)[at + 1 :]:
        if (name, above) in _INDEXING or (
            above == 0 and name == "invoke" and args[1][1] == "clone"
        ):
            return True
        growth = 0 if name == "arithmetic" and args[0] is Op.NEG else _GROWTH.get(name)
        if growth is None or (growth < 1 and above + growth < 1):
            break
        above += growth
    return False


def _meets_its_like(constructor: Method) -> bool:
    name, code = constructor.owner.name, code_of(constructor)
    results = (each.descriptor.rpartition(")")[2] for each in map(member_of, code) if each)
    is_typed = f"L{name};" in (*constructor.parameter_types[1:], *results)
    return is_typed or any(each in code for each in (Insn("new", (name,)), Insn("cast", (name,))))


def _sets_at_once(constructor: Method, stores: list[Site]) -> bool:
    if not is_new(constructor, own := Member(constructor.owner.name, "<init>", "")):
        called = (member_of(each) for each in code_of(constructor))
        if any(each and each[:2] == own[:2] for each in called):
            return True  # It leaves that to another.
    # A store may not be skipped, nor go to another object of the class.
    if (constructor.code and constructor.code.catches) or _meets_its_like(constructor):
        return False
    first = min((at for method, at in stores if method is constructor), default=None)
    return first is not None and not any(map(targets_of, code_of(constructor)[:first]))


def is_new(method: Method, maker: Member) -> bool:
    """A call of `super(...)` or `this(...)` is not."""
    return maker.name != "<init>" or Insn("new", (maker.owner,)) in code_of(method)
