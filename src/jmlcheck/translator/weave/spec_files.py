"""Splices the JML of specification files into the Java source, before what it describes.

The weaver then sees one file, and `JavaSource.place` still knows where each part was written.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.translator.jml.comments import blank, one_line, quoted
from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.jml.vocabulary import SPEC_VISIBILITY
from jmlcheck.translator.weave.places import Fragment
from jmlcheck.translator.weave.source import Annotation, JavaSource
from jmlcheck.translator.weave.spec_members import Key, Member, Members, mismatch
from jmlcheck.translator.weave.spec_parts import SECTIONS, closed, cut

_REFINE = re.compile(r'(?<![\w$.])refines?\s*"([^"\n]*)"\s*;?')
_IMPORT = re.compile(r"\bimport\b[^;]*;")
_GUARD = re.compile(r"@[\w\s.]*\bGuardedBy\b")


def attach_specifications(java: JavaSource, specifications: Sequence[JavaSource]) -> None:
    """Errors and what is overridden are noted in `java`."""
    files = [java, *specifications]
    names = {os.path.basename(file.path) for file in files}
    refinements = [_take_refinements(file, names) for file in files]
    if not specifications:
        return
    target = Members(java, is_specification=False)
    described = [Members(file, is_specification=True) for file in specifications]
    if all(members.is_readable for members in (target, *described)):
        is_chain = any(refinements) or not all(
            each.path.endswith(".jml") for each in specifications
        )
        splicer = _Splicer(target)
        if is_chain:
            splicer.lift_own()
        else:
            _override(target, described[0])
        for members in described:
            splicer.add(members)
        java.splice(splicer.additions())
    for file in specifications:
        java.errors += file.errors
        java.is_garbled |= file.is_garbled


def _take_refinements(source: JavaSource, names: set[str]) -> bool:
    """Removes the `refine` statements, which stand before the first class."""
    found = False
    for run in [run for run in source.annotations if "refine" in run.text]:
        if "{" in source.code[: run.start]:
            break
        for statement in _REFINE.finditer(run.text):
            found = True
            if statement[1].removeprefix("./") not in names:
                message = (
                    f"cannot refine {statement[1]}: no such file stands beside this one, "
                    "with the same name and the suffix of a specification"
                )
                source.report(JmlError(message, run.start + statement.start(1)))
        _rewrite(source, run, _REFINE.sub(lambda statement: blank(statement[0]), run.text))
    return found


def _rewrite(source: JavaSource, run: Annotation, text: str) -> None:
    index = source.annotations.index(run)
    source.annotations[index : index + 1] = [Annotation(run.start, text)] if text.strip() else []


def _override(target: Members, specification: Members) -> None:
    """Nothing is lost with visibility, which is not enforced, or with what the file repeats."""
    java, name = target.source, os.path.basename(specification.source.path)
    runs = specification.source.annotations
    repeated = {said for run in runs for said in _said(specification, run)}
    kept = []
    for run in java.annotations:
        if target.is_in_code(run.start):
            kept.append(run)
        elif not repeated.issuperset(_said(target, run)):
            place = java.place(run.end - len(run.text.lstrip()))
            message = (
                f"not checked, since {name} gives this file's specification; "
                f"move it there: {quoted(run.text)}"
            )
            java.unread.append(Diagnostic(message, place))
    java.annotations = kept


def _said(members: Members, run: Annotation) -> Iterator[tuple[object, str]]:
    """Its text, with the declaration that it stands at."""
    inner = members.inner_zone_at(run.start)
    member = inner[0] if inner else members.described_at(run.start) or members.owner_at(run.start)
    words = (word for word in one_line(run.text).split(" ") if word not in SPEC_VISIBILITY)
    if text := " ".join(words):
        yield (member and member.key, inner and inner[1]), text


@dataclass
class _Gathered:
    """What all the files say of one declaration."""

    of_class: list[Fragment] = field(default_factory=list)
    cases: list[tuple[str, Fragment]] = field(default_factory=list)
    modifiers: list[Fragment] = field(default_factory=list)

    def fragments(self) -> Iterator[Fragment]:
        yield from self.of_class
        previous = None
        for section, case in sorted(self.cases, key=lambda entry: SECTIONS.index(entry[0])):
            joint = "also" if section == previous else section
            yield Fragment.at(case.place(0), f"{joint} ")
            yield case
            previous = section
        yield from self.modifiers


class _Splicer:
    def __init__(self, target: Members) -> None:
        self._target = target
        self._loose: dict[int, list[Fragment]] = defaultdict(list)
        self._gathered: dict[Key, _Gathered] = defaultdict(_Gathered)

    def additions(self) -> dict[int, list[Fragment]]:
        for key, gathered in self._gathered.items():
            self._loose[self._target.by_key[key].head.start] += gathered.fragments()
        return self._loose

    def lift_own(self) -> None:
        """Takes the cases and modifiers out of the Java file, to be joined with the others."""
        java = self._target.source
        lifted: dict[Key, int] = {}
        for run in self._target.runs():
            if member := self._target.described_at(run.start):
                self._gather_own(java, run, member.key)
                lifted[member.key] = run.start + cut(run.text).of_class.stop
        for run in list(java.annotations):
            if member := self._target.described_at(run.start):
                kept = run.text[: max(lifted[member.key] - run.start, 0)]
                # It keeps its length, since revealing a model replaces whole comments.
                _rewrite(java, run, kept.ljust(len(run.text)))

    def add(self, members: Members) -> None:
        source = members.source
        if source.package != self._target.source.package:
            message = "this specification is not in the package of its .java file"
            source.report(JmlError(message, max(source.after_package - 1, 0)))
        for guard in _GUARD.finditer(source.code):
            message = "`@GuardedBy` is read only in the .java file; write `monitors_for` here"
            source.report(JmlError(message, guard.start()))
        for found in _IMPORT.finditer(source.code):
            if "jmlspecs.annotation" not in found[0]:
                self._loose[self._target.source.after_package] += [
                    Fragment.at(source.place(found.start()), "model "),
                    _copy(source, found.start(), found[0]),
                ]
        matched = {key for key, member in members.by_key.items() if self._matches(members, member)}
        for run in members.runs():
            self._add_run(members, run, matched)
        for key in [key for key in members.by_key if key in matched]:
            self._add_nullable_annotations(source, members.by_key[key])

    def _matches(self, members: Members, member: Member) -> bool:
        if member.owner and member.owner not in self._target.by_key:
            return False  # Its class is reported.
        error = mismatch(member, self._target)
        if error:
            members.source.report(error)
        return error is None

    def _add_run(self, members: Members, run: Annotation, matched: set[Key]) -> None:
        source = members.source
        if inner := members.inner_zone_at(run.start):
            member, zone = inner
            zones = self._target.by_key[member.key].inner_zones if member.key in matched else None
            if zones and zone in zones:
                self._loose[zones[zone][1]].append(_copy(source, run.start, run.text))
            elif zones is not None:
                message = "the .java file has no array brackets here for this JML to stand before"
                source.report(JmlError(message, run.start))
            return
        parts = cut(run.text)
        described, owner = members.described_at(run.start), members.owner_at(run.start)
        previous = members.field_before(run.start)
        has_own = bool(parts.cases or parts.modifiers)
        is_between = members.is_between_members(run.start)
        is_stray = bool(run.text[: parts.of_previous_field.stop].strip()) and not previous
        if is_stray or not (described or (is_between and not has_own)):
            offset = parts.of_class.stop if is_between and not is_stray else 0
            offset += len(run.text[offset:]) - len(run.text[offset:].lstrip())
            message = "this JML describes no declaration of the specification file"
            source.report(JmlError(message, run.start + offset))
            return
        if previous and previous.key in matched:
            after = self._target.by_key[previous.key].end
            self._loose[after].append(_clauses(source, run, parts.of_previous_field))
        of_class = _clauses(source, run, parts.of_class)
        if owner is None:  # Model imports must come before every class.
            self._gathered[next(iter(self._target.by_key))].of_class.append(of_class)
        elif described and described.key in matched:
            self._gathered[described.key].of_class.append(of_class)
        elif owner.key in matched:
            self._loose[self._target.by_key[owner.key].end - 1].append(of_class)
        if described and described.key in matched:
            self._gather_own(source, run, described.key)

    def _gather_own(self, source: JavaSource, run: Annotation, key: Key) -> None:
        parts, gathered = cut(run.text), self._gathered[key]
        gathered.cases += ((section, _clauses(source, run, span)) for section, span in parts.cases)
        gathered.modifiers.append(
            _copy(source, run.start + parts.modifiers.start, run.text[parts.modifiers.start :])
        )

    def _add_nullable_annotations(self, source: JavaSource, member: Member) -> None:
        """Any Java annotation named `Nullable` means `nullable`."""
        java = self._target.by_key[member.key]
        word = Fragment.at(source.place(member.name.offset), "nullable ")
        if member.head.annotated_nullable and member.kind != "class":
            self._gathered[member.key].modifiers.append(word)
        for parameter, same in zip(member.parameters, java.parameters, strict=True):
            if parameter.head.annotated_nullable:
                self._loose[same.head.start].append(word)


def _clauses(source: JavaSource, run: Annotation, span: range) -> Fragment:
    return _copy(source, run.start + span.start, closed(run.text[span.start : span.stop]))


def _copy(source: JavaSource, start: int, text: str) -> Fragment:
    place = source.place
    return Fragment(f"{text}\n", lambda offset: place(start + offset))
