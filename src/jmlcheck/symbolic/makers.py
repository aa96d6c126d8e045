"""What the sources store in their fields. No invariant can say how a collection was made."""

import re
from collections import defaultdict
from collections.abc import Iterator

from jmlcheck.symbolic.objects import ANY_MAKER, Makers
from jmlcheck.symbolic.recipes import IMPLEMENTATIONS, RECIPES
from jmlcheck.translator.jvm.bytecode import Insn, targets_of
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import FINAL, PRIVATE, STATIC, ClassFile, FieldInfo, Method
from jmlcheck.translator.jvm.pool import Member

_COPYING = re.compile(
    r"java/util/(?:(?:List|Set|Map)\.(?:of|ofEntries|copyOf)|stream/Stream\.toList"
    r"|Collections\.(?:empty|singleton)\w*)"
)
_WRAPPING = re.compile(r"java/util/(?:Collections\.unmodifiable\w+|Arrays\.asList)")
_VIEWING = re.compile(
    r"java/util/[\w/]+\.(?:keySet|values|entrySet|navigableKeySet|reversed"
    r"|(?:sub|head|tail|descending)(?:List|Set|Map|KeySet))"
)
_CONTAINERS = {f"L{each};" for each in (*RECIPES, *IMPLEMENTATIONS)}
_STORES = ("put_field", "put_static")
_HANDING_ON = (*_STORES, "leave", "goto", "store", "store_element")
_TRANSIENT, _LAMBDAS = 0x80, "java/lang/invoke/LambdaMetafactory"
_Site = tuple[Method, int]


def _is_like(pattern: re.Pattern[str], maker: Member | None) -> bool:
    return bool(maker and pattern.fullmatch(f"{maker.owner}.{maker.name}"))


def is_constructor(maker: Member | None) -> bool:
    return bool(maker and maker.name == "<init>")


def is_read_only(maker: Member | None) -> bool:
    return _is_like(_COPYING, maker) or _is_like(_WRAPPING, maker)


def is_view(maker: Member | None) -> bool:
    return _is_like(_VIEWING, maker)


def are_unshared(makers: Makers) -> bool:
    """Nothing can change what they give, but by way of the field that gets it."""
    return all(is_constructor(each) or _is_like(_COPYING, each) for each in makers)


class MakerIndex:
    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._uses: dict[tuple[str, str], list[_Site]] = defaultdict(list)
        """Of members, by name and descriptor."""
        self._constructors: dict[str, dict[str, None]] = defaultdict(dict)
        for method in (each for cls in classes.of_user for each in cls.methods.values()):
            for at, instruction in enumerate(_code(method)):
                if member := _member(instruction):
                    self._uses[member.name, member.descriptor].append((method, at))
                    if is_constructor(member):
                        self._constructors[member.owner][member.descriptor] = None

    def constructors_of(self, name: str) -> list[str]:
        """The descriptors of those that are called anywhere."""
        return [*self._constructors.get(name, ())]

    def of_field(self, field: FieldInfo) -> Makers:
        stores = self._sites(field, _STORES) if field.descriptor in _CONTAINERS else []
        found = [e for site in stores for e in self._of_value(*site, field.descriptor, ())]
        is_closed = found and field.access & (FINAL | PRIVATE)
        return tuple(dict.fromkeys(found if is_closed else [*found, None]))

    def of_member(self, home: ClassFile | None, descriptor: str) -> Makers:
        """For a collection inside one that a field of that class holds."""
        if home is None or descriptor not in _CONTAINERS:
            return ANY_MAKER
        loose = (e for each in home.methods.values() for e in self._loose(each, descriptor))
        return None, *dict.fromkeys(filter(is_constructor, loose))

    def is_never_null(self, field: FieldInfo) -> bool:
        """It only gets new objects, and each constructor begins by giving it one."""
        stores = self._sites(field, _STORES)
        if field.access & _TRANSIENT or not (stores and field.access & (FINAL | PRIVATE)):
            return False
        if not all(_gives_an_object(_producer(*each)) for each in stores):
            return False
        name = "<clinit>" if field.access & STATIC else "<init>"
        starters = [each for each in field.owner.methods.values() if each.name == name]
        return bool(field.access & FINAL or starters) and all(
            field.access & FINAL or _sets_at_once(each, stores) for each in starters
        )

    def gets_a_closure(self, field: FieldInfo) -> bool:
        """A lambda that captures something, which it may well write."""
        producers = (_producer(*each) for each in self._sites(field, _STORES))
        sites = (each.args[0] for each in producers if each and each.name == "dynamic")
        return any(
            each.bootstrap.owner == _LAMBDAS and not each.descriptor.startswith("()")
            for each in sites
        )

    def is_handed_on(self, field: FieldInfo) -> bool:
        """Of a static field, whether the code keeps its value elsewhere too."""
        users = (_code(method)[at + 1] for method, at in self._sites(field, ("get_static",)))
        return any(each.name in _HANDING_ON or is_constructor(_member(each)) for each in users)

    def _sites(self, field: FieldInfo, names: tuple[str, ...]) -> list[_Site]:
        return [
            (method, at)
            for method, at in self._uses.get((field.name, field.descriptor), ())
            if (use := _code(method)[at]).name in names
            and self._classes.field(use.args[0]) is field
        ]

    def _of_value(self, method: Method, at: int, type_: str, outer: tuple[Method, ...]) -> Makers:
        """Of what is on top of the stack before that instruction."""
        producer = _producer(method, at)
        if producer and producer.name == "literal":
            return ()
        called = _member(producer) if producer and producer.name == "invoke" else None
        if _is_maker(called):
            return (called,)
        if called and (callee := self._own_method(called)) and callee not in outer:
            returns = (at for at, each in enumerate(_code(callee)) if each.name == "leave")
            found = [
                e for at in returns for e in self._of_value(callee, at, type_, (*outer, callee))
            ]
            can_be_overridden = callee.is_virtual and not callee.access & FINAL
            return *found, *[None] * can_be_overridden
        # It came by way of a local, a wrapper, a condition or a parameter.
        near = [method]
        if any(each in _CONTAINERS for each in method.parameter_types):
            near += (caller for caller, _ in self._uses.get((method.name, method.descriptor), ()))
        return None, *(maker for each in near for maker in self._loose(each, type_))

    def _own_method(self, member: Member) -> Method | None:
        is_own = any(each.name == member.owner for each in self._classes.of_user)
        method = self._classes.method(member) if is_own else None
        return method if method and method.code and not method.owner.is_jdk else None

    def _loose(self, method: Method, type_: str) -> Iterator[Member]:
        """Its makers of that type, but for those whose object goes straight into a field."""
        code = _code(method)
        for at, each in enumerate(code):
            maker = _member(each) if each.name == "invoke" else None
            if not (maker and _is_maker(maker)) or is_view(maker):
                continue
            made = f"L{maker.owner};" if is_constructor(maker) else maker.descriptor.split(")")[1]
            is_stored = code[at + 1].name in _STORES and _producer(method, at + 1)
            if not is_stored and self._may_fit(made, type_) and _is_new(method, maker):
                yield maker

    def _may_fit(self, made: str, type_: str) -> bool:
        return self._classes.exists(made[1:-1]) and self._classes.is_assignable(made, type_)


def _code(method: Method) -> list[Insn]:
    return method.code.insns if method.code else []


def _member(instruction: Insn) -> Member | None:
    last = instruction.args[-1] if instruction.args else None
    return last if isinstance(last, Member) else None


def _is_maker(member: Member | None) -> bool:
    return is_constructor(member) or is_read_only(member) or is_view(member)


def _is_new(method: Method, maker: Member) -> bool:
    """A call of `super(...)` or `this(...)` is not."""
    return not is_constructor(maker) or Insn("new", (maker.owner,)) in _code(method)


def _producer(method: Method, at: int) -> Insn | None:
    """None where branches meet."""
    joins = {target for each in _code(method) for target in targets_of(each)}
    return None if at in joins else _code(method)[at - 1]


def _gives_an_object(instruction: Insn | None) -> bool:
    if instruction is None:
        return False
    return instruction.name in ("new_array", "dynamic") or (
        instruction.name == "invoke" and _is_maker(_member(instruction))
    )


def _sets_at_once(constructor: Method, stores: list[_Site]) -> bool:
    if not _is_new(constructor, own := Member(constructor.owner.name, "<init>", "")):
        called = (_member(each) for each in _code(constructor))
        if any(each and each[:2] == own[:2] for each in called):
            return True  # It leaves that to another.
    first = min((at for method, at in stores if method is constructor), default=None)
    return first is not None and not any(map(targets_of, _code(constructor)[:first]))
