"""Weaves the expressions of temporal properties. They are no JML of the file that gets them."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from jmlcheck.base.diagnostics import Diagnostic
from jmlcheck.bir.code import Part
from jmlcheck.result import VacuityKind
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.comments import without_inner_comments
from jmlcheck.translator.jml.parser import parse_expression
from jmlcheck.translator.jml.syntax import Expression, JmlError
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import Question
from jmlcheck.translator.weave.clauses import reporting
from jmlcheck.translator.weave.declarations import ClassDeclaration
from jmlcheck.translator.weave.expressions import ExpressionWriter
from jmlcheck.translator.weave.outline import Outline
from jmlcheck.translator.weave.setting import SPEC, MethodHost, Moment, Run, Setting, Signature
from jmlcheck.translator.weave.source import Annotation, JavaSource
from jmlcheck.translator.weave.woven import Insertion, Origin, WovenFile, mark

_OF_OWN_THREAD = re.compile(r"currentThread|holdsLock|is\w+ByCurrentThread|get\w*HoldCount")
_MESSAGE = re.compile(r"[\s)]*(?=:)")
"""The parser reads an `assert`, which may have one."""


def with_answers(
    run: Run, file: WovenFile, outline: Outline | None, questions: Sequence[Question]
) -> WovenFile:
    """Errors are added to those of the source."""
    source = file.source
    own = [each for each in questions if each.file == source.path]
    if not own:
        return file
    outline = outline or Outline(source)
    classes = outline.classes() if outline.unreadable_offset() is None else []
    named = {internal_name(source, each): each for each in classes if each.kind != "@interface"}
    insertions = [*file.insertions]
    run.begin(source.path)
    for question in own:
        if question.owner not in named:
            message = (
                f"{question.label} cannot be compiled in {question.owner.replace('/', '.')}: it "
                "is a local class or an annotation, or its file has syntax that is not supported"
            )
            source.errors.append(Diagnostic(message, question.start))
            continue
        quoted = _Quotation(question, source)
        with reporting(quoted):
            insertions += _answer(run, question, quoted, named[question.owner], len(source.text))
    return WovenFile(source, insertions)


def internal_name(source: JavaSource, declaration: ClassDeclaration) -> str | None:
    """None for a local or anonymous class, which javac numbers."""
    outer, name = declaration.enclosing, declaration.name
    if outer is None:
        simple = name.text if name else os.path.basename(source.path).removesuffix(".java")
        return "/".join(filter(None, [*source.package.split("."), simple]))
    code = [*outer.other_code, *(method.body for method in outer.methods)]
    if name is None or any(each.start_byte <= name.offset < each.end_byte for each in code):
        return None
    around = internal_name(source, outer)
    return around and f"{around}${name.text}"


class _Quotation(JavaSource):
    """A source that is one expression, written elsewhere."""

    def __init__(self, question: Question, host: JavaSource) -> None:
        super().__init__(SourceFile(question.start.file, b""))
        self.text, self.place, self.errors = question.text, question.place, host.errors
        self.annotations = [Annotation(0, question.text)]


class _Writer(ExpressionWriter):
    """It records nothing for reports or for coverage."""

    def show(self, text: str, java: str, role: Part | VacuityKind = Part.VALUE) -> str:
        return f"{SPEC}.show(-1, {java})"

    def moment(self, label: str | None, word: str, node: Expression) -> Moment:
        raise JmlError(f"`{word}` cannot be used here: a proposition sees one state", node.start)

    def list_as_unchecked(self, node: Expression) -> None:
        raise JmlError("a proposition needs a value, and this has none", node.start)


def _answer(
    run: Run, question: Question, quoted: JavaSource, owner: ClassDeclaration, end_of_file: int
) -> list[Insertion]:
    clause = _parsed(question.text)
    writer = _Writer(run, quoted, clause, Setting(owner.type_bounds))
    verdict = mark(clause.predicate.start) + writer.value(clause.predicate, writer.scope.quiet())
    made: list[Insertion] = []
    end = owner.body.stop
    host = MethodHost(run, quoted, Signature(question.is_static), end, made)
    run.specs.answers[question.key] = host.add(clause, "", verdict)
    origin = Origin(question.label, question.start)
    # The semicolon ends an enum's constants. Only an implicit class can end in a comment.
    opening = Insertion(end, "\n" if end == end_of_file else "; ")
    return [opening, *(replace(each, origin=origin, quotes=quoted) for each in made)]


def _parsed(text: str) -> syntax.Predicate:
    text = without_inner_comments(text, 0)
    start = len(text) - len(text.lstrip())
    if not text.strip("; \n"):
        raise JmlError("an expression belongs here", start)
    clause = parse_expression(text[start:], start)
    message_at = _MESSAGE.match(text, clause.predicate.end)
    if rest := text[message_at.end() if message_at else clause.end :].lstrip():
        raise JmlError("JML syntax error: the expression ends before this", len(text) - len(rest))
    for node in clause.predicate.walk():
        if isinstance(node, syntax.Name | syntax.Call) and (
            node.name == "\\lockset"
            or (isinstance(node, syntax.Call) and _OF_OWN_THREAD.fullmatch(node.name))
        ):
            message = f"`{node.name}` cannot be used here: a proposition belongs to no thread"
            raise JmlError(message, node.start)
    return replace(clause, word="proposition")
