"""Makes up the subclasses behind AssertJ's soft assertions and assumptions.

AssertJ has ByteBuddy write them. Here too, each method hands its call to AssertJ's own interceptor.
"""

from collections.abc import Callable, Iterator

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import LAMBDA_FACTORY, CallSite, Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    FINAL,
    PRIVATE,
    PROTECTED,
    PUBLIC,
    SYNTHETIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Handle, HandleKind, Literal, Member
from jmlcheck.translator.classes.descriptors import OBJECT, descriptor_of, is_reference, signature
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes, can_override
from jmlcheck.translator.synthetic.callsites import adapt, loads
from jmlcheck.translator.synthetic.invokers import NULL, number

_API = "org/assertj/core/api/"
_DISPATCHER, _COLLECTOR = f"{_API}ProxifyMethodChangingTheObjectUnderTest", f"{_API}ErrorCollector"
_ASSUMER = f"{_API}Assumptions$AssumptionMethodInterceptor"
_FIELDS = {descriptor_of(_DISPATCHER): "dispatcher", descriptor_of(_COLLECTOR): "errorCollector"}
_OBJECT, _CALLABLE = descriptor_of(OBJECT), "Ljava/util/concurrent/Callable;"
_SHARED_METHOD = Member("jmlcheck/vm/Members", "sharedMethod", "(I)Ljava/lang/reflect/Method;")
_THIS = insn("load", Kind.REF, 0)


class AssertionClasses:
    """The maker of one program's intercepting subclasses of assertion classes."""

    def __init__(self, classes: Classes, number_of: Callable[[Method], int]) -> None:
        self._classes = classes
        self._number_of = number_of

    def define(self, name: str, is_soft: bool) -> ClassFile:
        cls = self._classes[name]
        setup = (f"{_API}AssertJProxySetup",) if is_soft else ()
        # AssertJ knows the frames of such a class by this name.
        made = ClassFile(f"{name}$ByteBuddy$", PUBLIC, name, setup, cls.source, cls.origin)
        self._classes.define(made)
        if is_soft:
            _add_setup(made)
        for each in cls.methods.values():
            if each.is_constructor and not each.access & PRIVATE:
                code = Code([*_call_super(cls, each), insn("leave", False)])
                made.add_method(PUBLIC, each.name, each.descriptor, code)
        changing = self._names_in("METHODS_CHANGING_THE_OBJECT_UNDER_TEST")
        excluded = self._names_in("METHODS_NOT_TO_PROXY")
        for each in self._overridable(made, cls):
            stem = each.name.removesuffix("ForProxy")
            is_changing = each.access & PUBLIC if stem == each.name else each.access & PROTECTED
            if is_soft and is_changing and {stem, each.name} & changing:
                self._intercept(made, cls, each, _DISPATCHER)
            elif each.name not in excluded:
                self._intercept(made, cls, each, _COLLECTOR if is_soft else _ASSUMER)
        return made

    def _names_in(self, field: str) -> set[object]:
        """Each release has its own lists, so they are read from the code that builds them."""
        initialiser = self._classes.unpatched(f"{_API}SoftProxies").methods.get(("<clinit>", "()V"))
        names: set[object] = set()
        for name, args in initialiser.code.insns if initialiser and initialiser.code else ():
            if name == "literal":
                names.add(args[0].value)
            elif name == "put_static" and args[0].name == field:
                return names
            elif name == "put_static":
                names = set()
        raise UnsupportedError("soft assertions of this release of AssertJ are not supported")

    def _overridable(self, made: ClassFile, cls: ClassFile) -> Iterator[Method]:
        declared = (e for above in self._classes.hierarchy(cls) for e in above.methods.values())
        virtual = (each for each in declared if can_override(made, each) and each.name[0] != "<")
        for each in dict.fromkeys(self._classes.select(cls, each) for each in virtual):
            # A bridge that only makes an inherited method public stands for that method.
            calls = (args[0] for name, args in _insns(each) if name == "invoke")
            is_own = "special" in calls if each.is_bridge else not each.access & SYNTHETIC
            if is_own and not each.access & FINAL and each.name != "finalize":
                yield each

    def _intercept(self, made: ClassFile, cls: ClassFile, method: Method, owner: str) -> None:
        target = next(e for e in self._classes[owner].methods.values() if e.name == "intercept")
        result = method.result_type
        insns, others = [], [[_THIS], _zero(result)]
        for each in signature(target.descriptor)[0]:
            if each in _FIELDS:
                insns += [_THIS, insn("get_field", Member(made.name, _FIELDS[each], each))]
            elif each == _CALLABLE:
                insns += _callable(made, cls, method)
            elif each == signature(_SHARED_METHOD.descriptor)[1]:
                insns += [number(self._number_of(method)), insn("invoke", "static", _SHARED_METHOD)]
            else:
                insns += others.pop(0)
        insns.append(insn("invoke", "static", target.member))
        insns += [] if result == "V" else adapt(_OBJECT, result)
        code = Code([*insns, insn("leave", result != "V")])
        access = method.access & (PUBLIC | PROTECTED)
        made.add_method(access, method.name, method.descriptor, code).is_model = True


def _insns(method: Method) -> list[Insn]:
    return method.code.insns if method.code else []


def _arguments(method: Method) -> list[Insn]:
    return [_THIS, *(each for _, load in loads(method.descriptor, 1) for each in load)]


def _call_super(cls: ClassFile, method: Method) -> list[Insn]:
    return [*_arguments(method), insn("invoke", "special", method.member._replace(owner=cls.name))]


def _callable(made: ClassFile, cls: ClassFile, method: Method) -> list[Insn]:
    """Code that makes a lambda, which calls the overridden method."""
    parameters, result = signature(method.descriptor)
    boxing = [NULL] if result == "V" else adapt(result, _OBJECT)
    body = made.add_method(
        PRIVATE | SYNTHETIC,
        f"{method.name}$accessor{len(made.methods)}",
        f"({''.join(parameters)}){_OBJECT}",
        Code([*_call_super(cls, method), *boxing, insn("leave", True)]),
    )
    type_ = Literal("method type", f"(){_OBJECT}")
    site = CallSite(
        Member(LAMBDA_FACTORY, "metafactory", ""),
        (type_, Literal("handle", Handle(HandleKind.SPECIAL, body.member)), type_),
        "call",
        f"({''.join(body.parameter_types)}){_CALLABLE}",
    )
    return [*_arguments(method), insn("dynamic", site)]


def _zero(descriptor: str) -> list[Insn]:
    if descriptor == "V" or is_reference(descriptor):
        return [NULL]
    return [number(0), *adapt("I", descriptor), *adapt(descriptor, _OBJECT)]


def _add_setup(made: ClassFile) -> None:
    insns = []
    for slot, (descriptor, name) in enumerate(_FIELDS.items(), 1):
        made.fields[name] = FieldInfo(made, PRIVATE, name, descriptor)
        field = Member(made.name, name, descriptor)
        insns += [_THIS, insn("load", Kind.REF, slot), insn("put_field", field)]
    code = Code([*insns, insn("leave", False)])
    made.add_method(PUBLIC, "assertj$setup", f"({''.join(_FIELDS)})V", code)
