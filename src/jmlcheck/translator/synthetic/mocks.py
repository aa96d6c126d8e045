"""Makes up the classes of Mockito's mocks, and says how Mockito's own code counts in a search.

A mock's class is one of the library's, so it inherits no contract from the type that it stands for.
"""

from collections.abc import Iterator

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.base.stubs import MOCK_MARK
from jmlcheck.bir.code import Role
from jmlcheck.bir.types import Kind
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    FINAL,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    SYNCHRONIZED,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    CLASS,
    OBJECT,
    descriptor_of,
    package_of,
    signature,
)
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.synthetic.callsites import adapt, loads
from jmlcheck.translator.synthetic.declarations import Declarations
from jmlcheck.translator.synthetic.invokers import Invokers, array_of, number
from jmlcheck.translator.synthetic.members import Members

_VARARGS = 0x80
_MOCKITO = "org/mockito/"
_OBJECT = descriptor_of(OBJECT)
_INTERCEPTOR = "org/mockito/internal/model/Interceptor"
_FIELD = "mockitoInterceptor", descriptor_of(_INTERCEPTOR)
_INTERCEPT = Member(_INTERCEPTOR, "intercept", f"({_FIELD[1]}{_OBJECT}I[{_OBJECT}){_OBJECT}")
_IDENTITY = {
    ("equals", f"({_OBJECT})Z"): Member(_INTERCEPTOR, "isSame", f"({_OBJECT}{_OBJECT})Z"),
    ("hashCode", "()I"): Member("java/lang/System", "identityHashCode", f"({_OBJECT})I"),
}
_THIS = insn("load", Kind.REF, 0)
# These wait, keep state with no lock, or work on the user's objects, which may be the JDK's.
_ORDINARY = LazyPattern(
    r"org/mockito/internal/(model/(RealMethods\.call|Waiting\..*)|stubbing/answers/AnswersWithDelay\..*"
    r"|stubbing/(answers/ReturnsElementsOf|defaultanswers/ForwardsInvocations)\.answer"
    r"|stubbing/defaultanswers/ReturnsDeepStubs\.(answer|deepStub)"
    r"|util/reflection/\w+MemberAccessor\.invoke"
    r"|matchers/(Equality|text/ValuePrinter)\b.*)"
)
_CAPTURING = LazyPattern(
    r"org/mockito/internal/matchers/(Vararg)?CapturingMatcher\.(captureFrom|get(Last|All)\w+)"
)


def _is_ordinary(method: Method) -> bool:
    spelled = f"{method.owner.name}.{method.name}"
    if _CAPTURING.fullmatch(spelled):
        return "lock" not in method.owner.fields  # Only old releases have none.
    return bool(_ORDINARY.fullmatch(spelled))


def mocking_roles(method: Method) -> Role:
    """A call into Mockito is one action. The code that it calls back is ordinary code.

    For a contract, its writes are those of a cache.
    """
    owner = method.owner
    if owner.name.startswith(_MOCKITO) and MOCK_MARK not in owner.name and not owner.is_of_sources:
        if _is_ordinary(method):
            return Role.DIVISIBLE | Role.TAKES_TIME_OUT
        return Role.INDIVISIBLE | Role.TAKES_TIME_OUT | Role.TIDIES | Role.QUERY
    is_jars = owner.origin or (owner.is_jdk and owner.name.startswith("org/junit/"))
    return Role.DIVISIBLE if is_jars else Role.NONE


class Mocks:
    """The implementation of `jmlcheck.vm.Mocks`."""

    def __init__(self, classes: Classes, layout: Layout, members: Members) -> None:
        self._classes = classes
        self._layout = layout
        self._members = members
        self._declared = Declarations(classes)
        self._made: dict[tuple[str, bool], ClassFile] = {}

    def mock_class(self, types: str, is_inline: bool) -> str:
        if (types, is_inline) not in self._made:
            mocked, *extras = (each[1:] for each in types.split(";")[:-1])
            self._made[types, is_inline] = self._define(self._classes[mocked], extras, is_inline)
        return descriptor_of(self._made[types, is_inline].name)

    def allocator(self, cls: str) -> Constant:
        made = self._classes[cls[1:-1]]
        code = [self._initialise(made), insn("new", made.name)]
        return Invokers(self._classes, self._layout).giving(code)

    def interceptor_slot(self, cls: str) -> int:
        made = self._classes[cls[1:-1]] if MOCK_MARK in cls and cls[0] == "L" else None
        is_mock = made and made in self._made.values()
        return self._layout.field(made.fields[_FIELD[0]]).slot if made and is_mock else -1

    def is_mockitos(self, class_name: str) -> bool:
        return class_name.startswith("org.mockito.") or MOCK_MARK in class_name

    def only_relays(self, class_name: str) -> bool:
        return (
            class_name.startswith(("java.", "jdk.", "sun.", "jmlcheck.")) or MOCK_MARK in class_name
        )

    def describe_call(self, method: int) -> str:
        return f"call the mock's {self._members.name(method)}"

    def _define(self, mocked: ClassFile, extras: list[str], is_inline: bool) -> ClassFile:
        name = f"{_MOCKITO}codegen/{mocked.simple_name}" if mocked.is_jdk else mocked.name
        name += f"{MOCK_MARK}Mock{mocked.simple_name}"  # A trace shows only the last part.
        if mocked.is_interface:
            made = ClassFile(name, PUBLIC, OBJECT, (mocked.name, *extras))
        else:
            made = ClassFile(name, PUBLIC, mocked.name, tuple(extras))
        self._classes.define(made)
        made.fields[_FIELD[0]] = FieldInfo(made, PRIVATE, *_FIELD, annotations={"Quiet": 0})
        for each in self._declared.constructors(str(made.super_name)):
            code = [self._initialise(made), *_passing_on(each, "special", each.member)]
            made.add_method(PUBLIC | each.access & _VARARGS, each.name, each.descriptor, Code(code))
        for each in self._overridable(made, is_inline):
            self._override(made, each, is_inline)
        # The inline mock maker changes a concrete class itself, and makes no subclass.
        if is_inline and not extras and not mocked.access & ABSTRACT:
            code = [insn("literal", Literal("class", mocked.name)), insn("leave", True)]
            made.add_method(PUBLIC, "getClass", f"(){descriptor_of(CLASS)}", Code(code))
        return made

    def _initialise(self, made: ClassFile) -> Insn:
        parent = self._classes[str(made.super_name)]
        return insn("nop") if parent.is_jdk else insn("initialise", parent)

    def _overridable(self, made: ClassFile, is_inline: bool) -> Iterator[Method]:
        found: dict[tuple[str, str], Method] = {}
        for each in self._inherited(made):
            # Such a bridge only makes a hidden superclass's method public.
            if each.is_virtual and not (each.is_bridge and _target(each)[1:] == each.member[1:]):
                found.setdefault((each.name, each.descriptor), each)
        for key, each in found.items():
            is_seen = each.access & (PUBLIC | PROTECTED) or (
                package_of(each.owner.name) == package_of(made.name)
            )
            is_objects = each.owner.name == OBJECT and each.name != "toString"
            is_left = key == ("finalize", "()V") or (is_objects and key not in _IDENTITY)
            if is_seen and not is_left and (is_inline or not each.access & FINAL):
                yield each

    def _inherited(self, made: ClassFile) -> Iterator[Method]:
        """Each comes before those that it overrides."""
        name = made.super_name
        while name:
            yield from self._declared.methods(name)
            name = self._declared[name].super_name
        for name in (str(made.super_name), *made.interfaces):
            yield from self._declared.public_methods(name)

    def _override(self, made: ClassFile, method: Method, is_inline: bool) -> None:
        key, access = (method.name, method.descriptor), PUBLIC
        if key in _IDENTITY:
            code = _passing_on(method, "static", _IDENTITY[key])
        elif method.is_bridge:
            code = _passing_on(method, "virtual", _target(method)._replace(owner=made.name))
            access |= SYNTHETIC
        else:
            code = self._interception(made, method)
            access |= method.access & SYNCHRONIZED if is_inline else 0
        made.add_method(access, *key, Code(code))

    def _interception(self, made: ClassFile, method: Method) -> list[Insn]:
        owner, result = method.owner.name, method.result_type
        member = self._members.methods(descriptor_of(owner))[
            self._declared.methods(owner).index(method)
        ]
        boxed = [[*load, *adapt(each, _OBJECT)] for each, load in loads(method.descriptor, 1)]
        code = [_THIS, insn("get_field", Member(made.name, *_FIELD)), _THIS, number(member)]
        code += [*array_of(f"[{_OBJECT}", boxed), insn("invoke", "static", _INTERCEPT)]
        if result in BOXES:
            code.append(insn("cast", BOXES[result]))
        code += [] if result == "V" else adapt(_OBJECT, result)
        return [*code, insn("leave", result != "V")]


def _target(bridge: Method) -> Member:
    calls = (
        (each.args[1] for each in bridge.code.insns if each.name == "invoke") if bridge.code else ()
    )
    return next((each for each in calls if each.name == bridge.name), bridge.member)


def _passing_on(method: Method, how: str, callee: Member) -> list[Insn]:
    """Code that calls the other method with the same receiver and arguments."""
    wanted = signature(callee.descriptor)[0][how == "static" :]
    code = [_THIS]
    for (given, load), each in zip(loads(method.descriptor, 1), wanted, strict=True):
        code += [*load, *adapt(given, each)]
    return [*code, insn("invoke", how, callee), insn("leave", method.result_type != "V")]
