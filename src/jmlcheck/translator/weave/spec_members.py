"""The declarations that a specification file can describe, by what identifies them."""

import os
import re
from bisect import bisect_right
from dataclasses import dataclass

from jmlcheck.translator.jml.java_types import NAME, erasure
from jmlcheck.translator.jml.syntax import JmlError
from jmlcheck.translator.weave.declarations import (
    ClassDeclaration,
    DeclaredName,
    Head,
    MethodDeclaration,
    ParameterDeclaration,
)
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.places import Fragment
from jmlcheck.translator.weave.source import Annotation, JavaSource
from jmlcheck.translator.weave.spec_parts import closed

Key = tuple[str, ...]
"""The enclosing classes and then the member, as in `("class Queue", "method put(int)")`."""

_CLASS_NAME = re.compile(rf"\b(?:class|enum|record)\s+({NAME})")
_BODILESS = re.compile(
    rf"(?P<use>(?:\bnew|[.=])\s*)?(?<![\w$])(?P<name>{NAME})\s*"
    r"\((?:[^(){};]|\([^(){};]*\))*\)(?:\s*throws\b[^(){};]*|\s*)(?=;)"
)


@dataclass(frozen=True)
class Member:
    """A class, field or method that a specification file can describe."""

    key: Key
    kind: str
    name: DeclaredName
    head: Head
    header_end: int
    """Where its body or its initialiser starts."""
    end: int
    parameters: tuple[ParameterDeclaration, ...] = ()
    result: str = ""
    before_body: range = range(0)

    @property
    def owner(self) -> Key:
        return self.key[:-1]

    @property
    def inner_zones(self) -> dict[tuple[int, int], tuple[range, int]]:
        """On its parameters and before arrays' brackets: each zone, and where to add to it."""
        heads = [self.head, *(parameter.head for parameter in self.parameters)]
        return {
            (index, which): (zone, zone.stop if which else head.start)
            for index, head in enumerate(heads)
            for which, zone in enumerate(head.zones)
            if index or which
        }


class Members:
    """The member classes, fields and methods of a file, except those that are declared in code."""

    def __init__(self, source: JavaSource, *, is_specification: bool) -> None:
        self.source = source
        self._is_specification = is_specification
        self.by_key: dict[Key, Member] = {}
        self._gaps: dict[Key, list[range]] = {}
        if is_specification:
            _give_constructors_bodies(source)
        outline = Outline(source)
        offset = outline.unreadable_offset()
        self.is_readable = offset is None
        if offset is None:
            self._add_classes(outline.classes())
        elif is_specification:  # javac judges the .java file.
            source.report(JmlError("syntax error in a declaration of this specification", offset))
            source.is_garbled = True
        if self.is_readable and not self.by_key:
            message = "a specification file needs a named class, both in it and in its .java file"
            source.report(JmlError(message, 0))
            self.is_readable = False
        self._ordered = sorted(self.by_key.values(), key=lambda member: member.head.zones[0].start)

    def runs(self) -> list[Annotation]:
        """The annotations, with those of one declaration as one, though Java stands between."""
        joined: dict[Key | int, Annotation] = {}
        for run in self.source.annotations:
            member = self.described_at(run.start)
            key = member.key if member else run.start
            first = joined.get(key, Annotation(run.start, ""))
            text = closed(first.text).ljust(run.start - first.start) + run.text
            joined[key] = Annotation(first.start, text)
        return list(joined.values())

    def described_at(self, offset: int) -> Member | None:
        """The declaration whose specification or modifiers may stand here."""
        member = self._last_from(offset)
        zones = (member.head.zones[0], member.before_body) if member else ()
        return member if any(offset in zone for zone in zones) else None

    def inner_zone_at(self, offset: int) -> tuple[Member, tuple[int, int]] | None:
        if member := self._last_from(offset):
            for key, (zone, _) in member.inner_zones.items():
                if offset in zone:
                    return member, key
        return None

    def owner_at(self, offset: int) -> Member | None:
        """The innermost class whose body has this offset."""
        member = self._last_from(offset)
        while member and not (member.kind == "class" and member.header_end <= offset < member.end):
            member = self.by_key.get(member.owner)
        return member

    def field_before(self, offset: int) -> Member | None:
        """The field that ends where the gap with this offset starts."""
        owner = self.owner_at(offset)
        gap = next((gap for gap in self._gaps[owner.key] if offset in gap), None) if owner else None
        member = self._last_from(gap.start - 1) if gap else None
        return (
            member
            if member and gap and member.kind == "field" and member.end == gap.start
            else None
        )

    def is_between_members(self, offset: int) -> bool:
        if owner := self.owner_at(offset):
            return any(offset in gap for gap in self._gaps[owner.key])
        member = self._last_from(offset)
        return not (member and member.head.start <= offset < member.end)

    def is_in_code(self, offset: int) -> bool:
        member = self._last_from(offset)
        in_header = member is not None and offset < member.header_end
        return not (in_header or self.is_between_members(offset))

    def _last_from(self, offset: int) -> Member | None:
        index = bisect_right(self._ordered, offset, key=lambda member: member.head.zones[0].start)
        return self._ordered[index - 1] if index else None

    def _add_classes(self, classes: list[ClassDeclaration]) -> None:
        keys: dict[ClassDeclaration | None, Key] = {None: ()}
        for each in classes:
            outer, head, name = each.enclosing, each.head, each.name
            if not (head and name and outer in keys):
                continue
            if outer and not any(gap.stop == head.start for gap in outer.gaps):
                continue  # A local class.
            key = keys[each] = (*keys[outer], f"{each.kind} {name.text}")
            self._gaps[key] = each.gaps
            body = each.body
            self._add(Member(key, "class", name, head, body.start, body.stop + 1, each.components))
            self._add_members(each, key)

    def _add_members(self, declaration: ClassDeclaration, owner: Key) -> None:
        ends = [gap.start for gap in declaration.gaps]
        for each in declaration.fields:
            key = (*owner, f"field {', '.join(name.text for name in each.names)}")
            name, end = each.names[0], ends[bisect_right(ends, each.head.start)]
            self._add(Member(key, "field", name, each.head, name.offset, end))
        for method in declaration.methods:
            end = ends[bisect_right(ends, method.head.start)]
            self._add(_method(method, declaration, owner, end))
            body = "".join(self.source.code[method.before_body.stop : end].split())
            if self._is_specification and body not in (";", "{}"):
                message = "a method in a specification file has `;` in the place of its body"
                self.source.report(JmlError(message, method.before_body.stop))

    def _add(self, member: Member) -> None:
        if self.by_key.setdefault(member.key, member) is not member:
            self.source.report(JmlError(f"{member.key[-1]} is declared twice", member.name.offset))


def mismatch(member: Member, target: Members) -> JmlError | None:
    """Why this declaration of a specification is none of the Java file's."""
    file, what, at = os.path.basename(target.source.path), member.key[-1], member.name.offset
    java = target.by_key.get(member.key)
    if java is None:
        others = (each for each in target.by_key.values() if each.owner == member.owner)
        alike = [each.key[-1] for each in others if member.name.text in _names(each)]
        advice = f", which has {' and '.join(alike)}" if alike else ""
        return JmlError(f"{what} matches nothing in {file}{advice}", at)
    if member.result != java.result:
        return JmlError(f"{what} returns {java.result} in {file}", at)
    is_static = "static" in java.head.java_modifiers
    if member.kind == "method" and ("static" in member.head.java_modifiers) != is_static:
        return JmlError(f"{what} is {'' if is_static else 'not '}static in {file}", at)
    if len(member.parameters) != len(java.parameters):
        return JmlError(f"{what} has other components in {file}", at)
    for parameter, same in zip(member.parameters, java.parameters, strict=True):
        if parameter.name.text != same.name.text:
            message = f"the parameter `{parameter.name.text}` is named `{same.name.text}` in {file}"
            return JmlError(message, parameter.name.offset)
    return None


def _names(member: Member) -> list[str]:
    return re.findall(NAME, member.key[-1].partition("(")[0])[1:]


def _method(method: MethodDeclaration, cls: ClassDeclaration, owner: Key, end: int) -> Member:
    def simple(type_text: str) -> str:
        return erasure(type_text, method.type_bounds).rpartition(".")[2]

    declared = cls.components if method.parameters is None else method.parameters
    kind = "constructor" if method.result_type is None else "method"
    types = ", ".join(simple(parameter.type) for parameter in declared)
    return Member(
        key=(*owner, f"{kind} {method.name.text}({types})"),
        kind=kind,
        name=method.name,
        head=method.head,
        header_end=method.before_body.stop,
        end=end,
        parameters=declared,
        result=simple(method.result_type or ""),
        before_body=method.before_body,
    )


def _give_constructors_bodies(source: JavaSource) -> None:
    """Java's grammar has methods without a body, but no such constructors."""
    classes = set(_CLASS_NAME.findall(source.code))
    source.splice(
        {
            found.end(): [Fragment.at(source.place(found.end()), "{}", is_java=True)]
            for found in _BODILESS.finditer(source.code)
            if found["name"] in classes and not found["use"]
        }
    )
