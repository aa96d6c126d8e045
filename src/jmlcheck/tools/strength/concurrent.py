"""Mutants of locks, waits, volatile fields and compare-and-set."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tree_sitter import Node

from jmlcheck.bir.types import Kind
from jmlcheck.tools.strength.changes import (
    Change,
    changed,
    dropping,
    number,
    preceded_by,
    remark,
    replacing,
    sequence,
    without_call,
)
from jmlcheck.tools.strength.nodes import bare, code_in, part
from jmlcheck.tools.strength.sites import Site
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.classfile import SYNCHRONIZED, VOLATILE
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import signature
from jmlcheck.translator.lowering.mutation import Mutation
from jmlcheck.translator.weave.editing import Edit, descendants

_WAITS = ("wait", "await", "awaitNanos", "awaitUninterruptibly", "awaitUntil")
_WAKES_ONE = {"notifyAll": "notify", "signalAll": "signal"}
_LOOPS = ("while_statement", "do_statement", "for_statement", "labeled_statement")
_THIS = insn("load", Kind.REF, 0)


@dataclass(frozen=True)
class _Section:
    body: Node
    pause: Sequence[Insn]
    """Gives the lock up, and takes it again."""


class ConcurrentChanges:
    """A maker of the changes to one method's locks, waits and compare-and-set calls."""

    def __init__(self, subject: Subject, sites: Sequence[Site]) -> None:
        self._subject = subject
        self._sites = sites
        self._insns = subject.code.insns
        self._text = subject.source.text_of
        self._sections: list[_Section] = []

    def all(self) -> Iterator[Change]:
        yield from self._without_monitor()
        for site in self._sites:
            if site.kind == "lock":
                yield self._without_block(site)
            elif site.kind == "call":
                yield from self._of_call(site, self._text(part(site.node, "name")))
        yield from self._splits()

    def _without_monitor(self) -> Iterator[Change]:
        subject, method = self._subject, self._subject.method
        declaration = subject.declaration.body.parent
        if not method.access & SYNCHRONIZED or not declaration:
            return
        lock = insn("literal", Literal("class", method.owner.name)) if method.is_static else _THIS
        self._sections.append(_Section(subject.declaration.body, _pause(lock)))
        word = next(e for e in declaration.children[0].children if e.type == "synchronized")
        edit = Edit(word.start_byte, word.end_byte + 1, "")
        yield self._change("drop the lock", [edit], Mutation(drops_monitor=True))

    def _without_block(self, site: Site) -> Change:
        """javac keeps the lock in a local, which it stores just before it locks."""
        insns = {}
        for index in site.indices:
            store, load = self._insns[index - 1], insn("load", *self._insns[index - 1].args)
            insns[index] = dropping(1)
            for at in range(index + 1, len(self._insns)):
                if self._insns[at] == store:
                    break
                if self._insns[at].name == "unlock" and self._insns[at - 1] == load:
                    insns[at] = dropping(1)
        body = part(site.node, "body")
        if len(site.indices) == 1:
            self._sections.append(_Section(body, _pause(load)))
        edit = Edit(site.node.start_byte, body.start_byte, "")
        return self._change("drop the lock", [edit], Mutation(insns))

    def _of_call(self, site: Site, name: str) -> Iterator[Change]:
        how, member = self._insns[site.indices[0]].args
        parameters, _ = signature(member.descriptor)
        if name in ("lock", "lockInterruptibly") and member.descriptor == "()V":
            yield from self._without_lock(site)
        elif name in _WAITS:
            yield from self._waiting_once(site)
        elif name == "notifyAll" or (name == "signalAll" and member.owner.startswith("java/")):
            other = _WAKES_ONE[name]
            edit, call = replacing(part(site.node, "name"), other), member._replace(name=other)
            words = f"replace {name} with {other}"
            yield changed(self._subject, site, words, edit, lambda _: [insn("invoke", how, call)])
        elif name == "compareAndSet" and _has_plain_set(member):
            setter = "setVolatile" if member.owner.endswith("VarHandle") else "set"
            descriptor = f"({''.join(parameters[:-2])}{parameters[-1]})V"
            call = Member(member.owner, setter, descriptor)
            code = [dropping(1, under=1), insn("invoke", how, call), number("I", 1)]
            edit = remark(site.node, "always sets, and gives true")
            yield changed(
                self._subject, site, "replace compareAndSet with set", edit, lambda _: code
            )

    def _without_lock(self, site: Site) -> Iterator[Change]:
        receiver = self._text(site.node).rpartition(".")[0]
        later = (
            e for e in self._sites if e.kind == "call" and e.node.start_byte > site.node.start_byte
        )
        calls = [site]
        for each in sorted(later, key=lambda each: each.node.start_byte):
            if self._text(each.node) == self._text(site.node):
                break
            if self._text(each.node) == f"{receiver}.unlock()":
                calls.append(each)
        statement = site.node.parent
        if len(calls) == 1 or not statement:
            return
        insns = {at: sequence(*without_call(self._insns[at])) for e in calls for at in e.indices}
        edits = [replacing(each.node.parent or each.node, "") for each in calls]
        yield self._change("drop the lock", edits, Mutation(insns))
        index, guarded = site.indices[0], statement.next_named_sibling
        fetch = self._insns[index - 2 : index] if self._insns[index - 1].name == "get_field" else []
        if guarded and guarded.type == "try_statement" and fetch[:1] == [_THIS]:
            pause = [*fetch, self._insns[calls[1].indices[0]], *fetch, self._insns[index]]
            self._sections.append(_Section(part(guarded, "body"), pause))

    def _waiting_once(self, site: Site) -> Iterator[Change]:
        loop = site.node.parent
        while loop and loop.type not in (*_LOOPS, "enhanced_for_statement"):
            loop = loop.parent
        index = site.indices[0]
        jumps = {
            at: each.args[0]
            for at, each in enumerate(self._insns)
            if each.name == "goto" and each.args[0] <= index < at
        }
        is_while = loop is not None and loop.type == "while_statement"
        if loop and is_while and jumps and bare(part(loop, "condition")).type != "true":
            back = [at for at, head in jumps.items() if head == max(jumps.values())]
            insns = dict.fromkeys(back, insn("goto", back[-1] + 1))
            edit = replacing(loop.children[0], "if")
            yield self._change("replace while with if", [edit], Mutation(insns))

    def _splits(self) -> Iterator[Change]:
        subject, words = self._subject, "split the critical section"
        for site in self._sites:
            section = self._section_around(site.node) if site.kind == "write" else None
            if section and self._is_update(site.node):
                edit = remark(site.node, "unlock and lock between the read and the write")
                yield changed(subject, site, words, edit, preceded_by(section.pause))
        for section in self._sections:
            statements = code_in(section.body)
            # A part that uses only locals does the same on either side of a split.
            sharing = [at for at, each in enumerate(statements) if self._uses_the_heap(each)]
            statements = statements[sharing[0] : sharing[-1] + 1] if sharing else []
            for before, after in pairwise(statements):
                line = subject.source.line(after.start_byte)
                starts = [at for at, each in subject.code.lines.items() if each == line]
                is_alone = subject.source.line(before.end_byte - 1) < line
                if starts and is_alone and after.type not in _LOOPS:
                    insns = {min(starts): sequence(*section.pause, self._insns[min(starts)])}
                    yield self._change(words, [remark(after, "unlock and lock")], Mutation(insns))

    def _uses_the_heap(self, statement: Node) -> bool:
        locals_ = {name for _, _, name, _ in self._subject.code.variables}
        return any(
            each.type == "array_access"
            or (each.type == "identifier" and self._text(each) not in locals_)
            for each in descendants(statement)
        )

    def _is_update(self, write: Node) -> bool:
        target, *values = write.named_children
        reads = (self._text(each) for value in values for each in descendants(value))
        return write.children[1].type != "=" or self._text(target) in reads

    def _section_around(self, node: Node) -> _Section | None:
        around = (
            e for e in self._sections if e.body.start_byte <= node.start_byte < e.body.end_byte
        )
        return max(around, key=lambda each: each.body.start_byte, default=None)

    def _change(self, words: str, edits: Sequence[Edit], mutation: Mutation) -> Change:
        return Change(self._subject, self._subject.place(edits[0].start), words, edits, mutation)


def volatile_changes(subject: Subject) -> Iterator[Change]:
    """For the fields of its own class that the method uses."""
    owner, source = subject.method.owner, subject.source
    accesses = (args[0] for name, args in subject.code.insns if name.startswith(("get_", "put_")))
    for member in dict.fromkeys(each for each in accesses if each.owner == owner.name):
        field = owner.fields.get(member.name)
        for declaration in subject.declarer.fields if field and field.access & VOLATILE else ():
            head = declaration.head
            at = source.text(head.start, head.type_start).find("volatile")
            if member.name in (each.text for each in declaration.names) and at >= 0:
                edit = Edit(head.start + at, head.start + at + len("volatile "), "")
                words = f"drop volatile from {member.name}"
                yield Change(subject, subject.place(edit.start), words, [edit], Mutation(), member)


def _pause(lock: Insn) -> list[Insn]:
    return [lock, insn("unlock"), lock, insn("lock")]


def _has_plain_set(member: Member) -> bool:
    is_atomic = member.owner.startswith("java/util/concurrent/atomic/")
    is_paired = member.owner.endswith(("StampedReference", "MarkableReference"))
    return (is_atomic and not is_paired) or member.owner == "java/lang/invoke/VarHandle"
