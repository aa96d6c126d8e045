"""Makes up the classes of ``java.lang.reflect.Proxy``. They inherit their interfaces' contracts."""

from collections.abc import Callable

from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Catch, Code, insn
from jmlcheck.translator.classes.classfile import FINAL, PUBLIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import (
    BOXES,
    OBJECT,
    THROWABLE,
    descriptor_of,
    package_of,
    signature,
)
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.callsites import adapt, loads
from jmlcheck.translator.synthetic.declarations import Declarations
from jmlcheck.translator.synthetic.invokers import NULL, array_of, number

_PROXY = "java/lang/reflect/Proxy"
_OBJECT = descriptor_of(OBJECT)
_CONSTRUCTOR = Member(_PROXY, "<init>", "(Ljava/lang/reflect/InvocationHandler;)V")
_DISPATCH = Member(_PROXY, "dispatch", f"(L{_PROXY};I[{_OBJECT}){_OBJECT}")
_UNDECLARED = Member(_PROXY, "undeclared", f"(L{THROWABLE};)L{THROWABLE};")
_UNCHECKED = ("java/lang/Error", "java/lang/RuntimeException")
_OF_OBJECT = ("hashCode", "equals", "toString")
_THIS = insn("load", Kind.REF, 0)


class Proxies:
    """The maker of one program's proxy classes."""

    def __init__(
        self, classes: Classes, declared: Declarations, number_of: Callable[[Method], int]
    ) -> None:
        self._classes = classes
        self._declared = declared
        self._number_of = number_of

    def define(self, names: tuple[str, ...]) -> ClassFile | None:
        """None if no class could implement all of these interfaces."""
        interfaces = [self._classes[name] for name in names]
        packages = {package_of(each.name) for each in interfaces if not each.modifiers & PUBLIC}
        methods = self._methods(names)
        if len(packages) > 1 or self._results_clash([group[0][1] for group in methods]):
            return None
        access = FINAL if packages else PUBLIC | FINAL
        name = f"{packages.pop() if packages else 'jdk/proxy1'}/$Proxy".lstrip("/")
        made = ClassFile(name, access, _PROXY, names)
        made.source = next(filter(None, (each.source for each in interfaces)), None)
        made.origin = next(filter(None, (each.origin for each in interfaces)), None)
        self._classes.define(made)
        passing_on = [_THIS, insn("load", Kind.REF, 1), insn("invoke", "special", _CONSTRUCTOR)]
        made.add_method(PUBLIC, *_CONSTRUCTOR[1:], Code([*passing_on, insn("leave", False)]))
        for group in methods:
            interface, first = group[0]
            shown = self._declared.public_method(interface, first)
            code = self._forward(first, shown, self._allowed([method for _, method in group]))
            made.add_method(PUBLIC | FINAL, first.name, first.descriptor, code)
        return made

    def _methods(self, interfaces: tuple[str, ...]) -> list[list[tuple[str, Method]]]:
        """For each signature, the types that have it, each with its method."""
        found: dict[tuple[str, str], list[tuple[str, Method]]] = {}
        for name in (OBJECT, *interfaces):
            for method in self._declared.public_methods(name):
                if not method.is_static and (name != OBJECT or method.name in _OF_OBJECT):
                    found.setdefault((method.name, method.descriptor), []).append((name, method))
        return list(found.values())

    def _results_clash(self, methods: list[Method]) -> bool:
        results: dict[object, list[str]] = {}
        for method in methods:
            parameters, result = signature(method.descriptor)
            results.setdefault((method.name, parameters), []).append(result)
        return not all(
            any(all(self._classes.is_assignable(one, other) for other in group) for one in group)
            for group in results.values()
        )

    def _allowed(self, methods: list[Method]) -> list[str]:
        """The checked exceptions that all of them may throw."""
        lists = [self._declared.details(method).throws for method in methods]
        return [
            name
            for name in dict.fromkeys(name for each in lists for name in each)
            if all(any(self._extends(name, other) for other in each) for each in lists)
        ]

    def _extends(self, name: str, other: str) -> bool:
        return self._classes.is_assignable(descriptor_of(name), descriptor_of(other))

    def _forward(self, method: Method, shown: Method, allowed: list[str]) -> Code:
        boxed = [[*load, *adapt(each, _OBJECT)] for each, load in loads(method.descriptor, 1)]
        insns = [_THIS, number(self._number_of(shown))]
        insns += array_of(f"[{_OBJECT}", boxed) if boxed else [NULL]
        insns.append(insn("invoke", "static", _DISPATCH))
        end, result = len(insns), method.result_type
        if result in BOXES:
            insns.append(insn("cast", BOXES[result]))
        insns += [] if result == "V" else adapt(_OBJECT, result)
        insns.append(insn("leave", result != "V"))
        wrap = len(insns)
        insns += [insn("invoke", "static", _UNDECLARED), insn("throw"), insn("throw")]
        passed = [Catch(0, end, wrap + 2, name) for name in (*_UNCHECKED, *allowed)]
        return Code(insns, [*passed, Catch(0, end, wrap, None)])
