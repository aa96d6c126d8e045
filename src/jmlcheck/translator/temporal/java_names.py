"""Settles what the atoms of temporal properties stand for in Java sources.

The sources are compiled as they are first, since the harnesses and names come from their classes.
"""

import difflib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from msgspec import structs

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.classfile import STATIC, SYNTHETIC, ClassFile, FieldInfo
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Compiled, Meanings, Question
from jmlcheck.translator.targets.finder import Harness
from jmlcheck.translator.temporal.java_signals import SignalNames, dotted, is_named
from jmlcheck.translator.temporal.syntax import Atom, AtomKind, atoms_of
from jmlcheck.translator.weave.observables import Observable, observables_of

_BOOLEANS = ("Z", "Ljava/lang/Boolean;")


def compiled_for_properties(
    linker: Linker,
    harnesses: Sequence[Harness],
    files: Mapping[str, SourceFile],
    plain: Compiled,
    weave: Callable[..., Compiled],
) -> Compiled:
    """`weave` compiles the files with some `questions`. Raises InputError."""
    atoms = atoms_of(linker.options)
    for harness in harnesses:
        if harness.is_generated:
            raise InputError.saying(
                "temporal properties are about the runs of a main or a test, and "
                f"{harness.target.name} would get a generated harness; use --main or --tests"
            )
    names, meanings = _Names(linker, files), Meanings()
    scopes = [linker.classes[name] for name in dict.fromkeys(e.class_name for e in harnesses)]
    questions: dict[str, Question] = {}
    try:
        for scope in scopes:
            for atom in atoms:
                meaning, key = names.meaning(atom, scope), key_of(atom, scope.name)
                if isinstance(meaning, Question):
                    questions.setdefault(meaning.key, meaning)
                meanings.atoms[key] = (
                    meaning if isinstance(meaning, str) else (meaning.owner, meaning.key)
                )
        compiled = weave(questions=[*questions.values()]) if questions else plain
    except InputError as error:
        raise InputError(*error.diagnostics, *_advice(scopes)) from None
    meanings.callees = names.signals.callees
    return structs.replace(compiled, specs=structs.replace(compiled.specs, meanings=meanings))


def key_of(atom: Atom, harness_class: str) -> tuple[str, str, bool]:
    return harness_class, str(atom), atom.wants_signal


def _advice(scopes: Sequence[ClassFile]) -> list[Diagnostic]:
    if len(scopes) == 1:
        return []
    listed = ", ".join(map(str, scopes[:4])) + (", ..." if len(scopes) > 4 else "")
    message = (
        f"a property is read in the class of each harness ({listed}); "
        "write Class.member, or choose one with --main or `skip`"
    )
    return [Diagnostic(message)]


class _Names:
    def __init__(self, linker: Linker, files: Mapping[str, SourceFile]) -> None:
        self._classes, self._files = linker.classes, files
        self.signals = SignalNames(linker)

    def meaning(self, atom: Atom, scope: ClassFile) -> Question | str:
        found: Question | str | None = None
        if atom.kind is AtomKind.EXPRESSION:
            found = self._question(atom, scope, atom.text)
        elif atom.kind is AtomKind.EVENT:
            found = self.signals.event(atom.text)
        elif atom.kind is not AtomKind.NAME:
            found = self.signals.call(atom, atom.kind)
        elif atom.wants_signal:
            found = self._signal(atom) or self._proposition(atom, scope)
        else:
            found = self._proposition(atom, scope) or self._signal(atom)
        if found is None:
            raise self._unknown(atom, scope)
        return found

    def _signal(self, atom: Atom) -> str | None:
        if atom.text in self.signals.events:
            return self.signals.event(atom.text)
        return self.signals.call(atom, AtomKind.CALL)

    def _proposition(self, atom: Atom, scope: ClassFile) -> Question | None:
        observables = [e for e in self._observables if is_named(e.owner, e.name, atom.text)]
        if observables:
            owner = self._only_owner(atom, [each.owner for each in observables])
            first, *others = (each for each in observables if each.owner == owner)
            if others:
                message = f"the observable {first.name} is declared twice"
                raise InputError(Diagnostic(message, others[0].place))
            return first.question()
        flags = [e for e in self._flags if is_named(e.owner.name, e.name, atom.text)]
        if "." not in atom.text:
            above = reversed(self._classes.hierarchy(scope))
            flags = [each for cls in above for each in flags if each.owner is cls][:1]
        if not flags:
            return None
        owner = self._only_owner(atom, [each.owner.name for each in flags])
        return self._question(atom, self._classes[owner], flags[0].name)

    def _only_owner(self, atom: Atom, owners: Sequence[str]) -> str:
        qualifier, _, name = atom.text.rpartition(".")
        exact = {each for each in owners if qualifier and dotted(each) == dotted(qualifier)}
        first, *others = sorted(exact or set(owners))
        if others:
            names = ", ".join(f"{dotted(each)}.{name}" for each in (first, *others[:7]))
            raise atom.error(f"`{atom.text}` is ambiguous; write one of {names}")
        return first

    def _question(self, atom: Atom, owner: ClassFile, text: str) -> Question:
        def place(offset: int) -> Place:
            return replace(atom.place, column=(atom.place.column or 1) + offset)

        if owner.origin or owner.source not in self._files:
            raise atom.error(f"{atom} is compiled as a part of {owner}, whose source is not given")
        return Question(str(owner.source), owner.name, str(atom), text, True, atom.place, place)

    @cached_property
    def _observables(self) -> list[Observable]:
        tagged = (file for file in self._files.values() if "@observable" in file.text())
        return [each for file in tagged for each in observables_of(file)]

    @cached_property
    def _fields(self) -> list[FieldInfo]:
        fields = (each for cls in self._classes.of_user for each in cls.fields.values())
        return [each for each in fields if not (each.access & SYNTHETIC and "$" in each.name)]

    @cached_property
    def _flags(self) -> list[FieldInfo]:
        return [e for e in self._fields if e.access & STATIC and e.descriptor in _BOOLEANS]

    def _unknown(self, atom: Atom, scope: ClassFile) -> InputError:
        short = self.signals.short_name
        events = {name: name for name in self.signals.events if name is not None}
        members = [*self.signals.methods]
        what = "method"
        if atom.kind is AtomKind.EVENT:
            what, members = "event", []
        elif atom.kind is not AtomKind.NAME:
            events = {}
        elif atom.wants_signal:
            what = "event or method"
        else:
            what = "observable, static boolean field, event or method"
            members += ((self._classes[e.owner], e.name) for e in self._observables if e.owner)
        known = {e: e for cls, name in members for e in (name, f"{short(cls)}.{name}")} | events
        advice = ""
        if atom.kind is AtomKind.NAME and not atom.wants_signal:
            for flag in self._flags:
                full = known[f"{short(flag.owner)}.{flag.name}"] = (
                    f"{short(flag.owner)}.{flag.name}"
                )
                known.setdefault(flag.name, flag.name if flag.owner is scope else full)
            others = (each for each in self._fields if each not in self._flags)
            if any(is_named(each.owner.name, each.name, atom.text) for each in others):
                advice = "; for any other field, write an expression in braces, or an @observable"
        if not advice and (close := difflib.get_close_matches(atom.text, known, n=1)):
            advice = f"; did you mean `{known[close[0]]}`?"
        return atom.error(f"the sources have no {what} `{atom.text}`{advice}")
