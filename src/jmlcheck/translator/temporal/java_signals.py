"""Finds the methods and events that a temporal property names in Java sources."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.classfile import ABSTRACT, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Handle
from jmlcheck.translator.lowering import signals
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.specs import Callee
from jmlcheck.translator.temporal.syntax import Atom, AtomKind


def dotted(name: str) -> str:
    return name.replace("/", ".").replace("$", ".")


def is_named(owner: str, member: str, text: str) -> bool:
    """The text may leave out the package, outer classes, or the whole class."""
    qualifier, _, name = text.rpartition(".")
    return name == member and (
        not qualifier or f".{dotted(owner)}".endswith(f".{dotted(qualifier)}")
    )


class SignalNames:
    """The methods and events of the Java sources that a temporal property can name."""

    def __init__(self, linker: Linker) -> None:
        """The linker is one of all files."""
        self._linker, self._classes = linker, linker.classes
        self._simple_names = Counter(each.simple_name for each in self._classes.of_user)
        self._signal_of: dict[tuple[AtomKind, ClassFile, Method], str] = {}
        self.callees: dict[str, Callee] = {}

    def short_name(self, cls: ClassFile) -> str:
        is_enough = cls.simple_name and self._simple_names[cls.simple_name] == 1
        return cls.simple_name if is_enough else dotted(cls.name)

    @cached_property
    def methods(self) -> list[tuple[ClassFile, str]]:
        """As a formula spells them."""
        found = (e for cls in self._classes.of_user for e in signals.written_methods(cls))
        return [*dict.fromkeys((e.owner, "new" if e.is_constructor else e.name) for e in found)]

    @cached_property
    def events(self) -> dict[str | None, Place]:
        """None stands for a name that is not constant."""
        using = (cls for cls in self._classes.of_user if signals.EVENT.owner.encode() in cls.data)
        found = [e for cls in using for method in cls.methods.values() for e in _events(method)]
        return dict(reversed(found))

    def event(self, name: str) -> str | None:
        if None in self.events:
            raise InputError(Diagnostic(signals.NOT_CONSTANT, self.events[None]))
        return f"event({name})" if name in self.events else None

    def call(self, atom: Atom, kind: AtomKind) -> str | None:
        """None if no method has that name."""
        found = [cls for cls, name in self.methods if is_named(cls.name, name, atom.text)]
        qualifier, _, name = atom.text.rpartition(".")
        if qualifier:
            found = [cls for cls in found if dotted(cls.name) == dotted(qualifier)] or found
        elif name != "new":
            found = [cls for cls in found if not self._only_overrides(cls, name, found)]
        if len(found) > 1:
            names = sorted(f"{self.short_name(cls)}.{name}" for cls in found)
            raise atom.error(f"`{atom.text}` is ambiguous; write one of {', '.join(names[:8])}")
        if not found:
            self._refuse_inherited(atom)
            return None
        text = f"{self.short_name(found[0])}.{name}"
        callee, signal = (
            Callee(found[0].name, "<init>" if name == "new" else name),
            f"{kind}({text})",
        )
        inherited = []
        for cls, method in self._implementations(callee):
            if (other := self._signal_of.setdefault((kind, cls, method), signal)) != signal:
                raise atom.error(signals.overlap(other, signal))
            if method.access & ABSTRACT or self._classes.extends(method.owner, callee.owner):
                continue
            if method.owner not in self._classes.of_user:
                raise atom.error(
                    f"{cls} implements {text} with {method}, which is not in the sources; "
                    "override that method to let its calls be seen"
                )
            inherited.append(method.member)
        self.callees[text] = Callee(callee.owner, callee.name, tuple(dict.fromkeys(inherited)))
        return signal

    def _implementations(self, callee: Callee) -> Iterator[tuple[ClassFile, Method]]:
        owner = self._classes[callee.owner]
        heirs = [cls for cls in self._classes.of_user if self._is_below(cls, owner)]
        for declared in signals.declared_by(self._linker, callee):
            for cls in heirs if declared.is_virtual else [owner]:
                method = signals.implementation(self._linker, cls, declared)
                if method.owner.is_interface or not cls.is_interface:
                    yield cls, method

    def _is_below(self, cls: ClassFile, above: ClassFile) -> bool:
        return above in self._classes.hierarchy(cls)

    def _only_overrides(self, cls: ClassFile, name: str, among: list[ClassFile]) -> bool:
        above = [Callee(each.name, name) for each in among if each is not cls]
        return all(
            any(signals.is_call_of(self._linker, method, each) for each in above)
            for method in signals.declared_by(self._linker, Callee(cls.name, name))
        )

    def _refuse_inherited(self, atom: Atom) -> None:
        name = atom.text.rpartition(".")[2]
        heirs = [cls for cls in self._classes.of_user if is_named(cls.name, name, atom.text)]
        for owner in (cls for cls, each in self.methods if each == name != "new"):
            if any(self._is_below(cls, owner) for cls in heirs):
                raise atom.error(
                    f"this class only inherits `{name}`; write {self.short_name(owner)}.{name}"
                )


def _events(method: Method) -> Iterator[tuple[str | None, Place]]:
    if not method.code:
        return
    line = 1
    for index, (name, args) in enumerate(method.code.insns):
        line = method.code.lines.get(index, line)
        place = Place(str(method.owner.source), line)
        if name == "invoke" and args[1] == signals.EVENT:
            yield signals.constant_before(method, index), place
        elif name == "dynamic":
            values = (each.value for each in args[0].arguments)
            if any(isinstance(e, Handle) and e.member == signals.EVENT for e in values):
                yield None, place
