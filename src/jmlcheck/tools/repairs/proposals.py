"""Proposes edits that may repair a violation, with the likeliest first."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass

from tree_sitter import Node

from jmlcheck.base.diagnostics import Place
from jmlcheck.result import Interference
from jmlcheck.translator.jml import syntax
from jmlcheck.translator.weave.declarations import ClassDeclaration, MethodDeclaration
from jmlcheck.translator.weave.editing import Edit, EditableSource, descendants

_WRITES = ("assignment_expression", "update_expression")
_WORD = re.compile(r"[\w$]+")
_LOCKING = ("lock", "lockInterruptibly")


@dataclass(frozen=True)
class Proposal:
    """A repair that has not been checked yet."""

    kind: str
    text: str
    source: EditableSource
    edits: Sequence[Edit]


def proposals(
    interference: Interference,
    source_of: Callable[[str], EditableSource | None],
    passed: Set[Place],
) -> Iterator[Proposal]:
    """`passed` has the lines that the failing thread ran."""
    exit_ = interference.exit
    source = source_of(exit_.file) if exit_ else None
    found = source.method_at(exit_.line) if source and exit_ else None
    if not (source and found) or found[1].result_type is None:
        return
    cls, method = found
    yield from _on_region(source, cls, method, passed)
    yield from _wider_lock(source, cls, method, interference.writer)


def _modifier(method: MethodDeclaration, text: str) -> Edit:
    """It must stand before any type parameters."""
    declaration = method.body.parent
    assert declaration
    start = next(each for each in declaration.children if each.type != "modifiers").start_byte
    return Edit(start, start, text)


def _wider_lock(
    source: EditableSource, cls: ClassDeclaration, method: MethodDeclaration, writer: Place | None
) -> Iterator[Proposal]:
    other = source.method_at(writer.line) if writer and writer.file == source.path else None
    methods = [method, *([other[1]] if other and other[0] is cls and other[1] != method else [])]
    unlocked = [
        each
        for each in methods
        if "synchronized" not in each.head.java_modifiers and each.result_type is not None
    ]
    if unlocked and cls.kind != "interface":
        text = f"make {' and '.join(each.name.text for each in unlocked)} `synchronized`"
        yield Proposal("lock", text, source, [_modifier(e, "synchronized ") for e in unlocked])


def _on_region(
    source: EditableSource, cls: ClassDeclaration, method: MethodDeclaration, passed: Set[Place]
) -> Iterator[Proposal]:
    specification = source.specification(method)
    clauses = [each for each in specification if isinstance(each, syntax.Ensures)]
    region = _innermost_region(source, method.body)
    has_one_case = not any(isinstance(e, syntax.Also | syntax.NestedCases) for e in specification)
    if not (clauses and region and has_one_case):
        return
    # Elsewhere the clauses would pass, by no longer speaking of what went wrong.
    words = {word for each in clauses for word in _WORD.findall(source.excerpt(each))}
    if not _was_run(source, region, passed) or words & _written_outside(source, method, region):
        return
    # Blanking keeps the annotation's own line breaks and margins.
    removals = [
        Edit(each.start, each.end, "\n" * source.text(each.start, each.end).count("\n"))
        for each in clauses
    ]
    moved = " ".join(f"{source.excerpt(each).removesuffix(';')};" for each in clauses)
    if helper := _helper_that_ends(source, cls, region):
        start = helper.head.start
        text = f"move the `ensures` to {helper.name.text}, which runs inside the lock"
        yield Proposal("region", text, source, [*removals, Edit(start, start, f"/*@ {moved} @*/ ")])
    elif not any(syntax.RESULT in syntax.free_names(each) for each in clauses):
        start, end = region.start_byte + 1, region.end_byte - 1
        text = f"move the `ensures` inside the lock of line {source.line(start)}, as `refining`"
        inside = [Edit(start, start, f" /*@ refining {moved} @*/ {{"), Edit(end, end, "} ")]
        yield Proposal("region", text, source, [*removals, *inside])


def _was_run(source: EditableSource, region: Node, passed: Set[Place]) -> bool:
    statement = region.parent or region
    lines = range(source.line(statement.start_byte), source.line(statement.end_byte - 1) + 1)
    return any(each.file == source.path and each.line in lines for each in passed)


def _written_outside(source: EditableSource, method: MethodDeclaration, region: Node) -> set[str]:
    """The names of the variables and arrays that it assigns, apart from its parameters."""
    writes = (each for each in descendants(method.body) if each.type in _WRITES)
    outside = (e for e in writes if not region.start_byte <= e.start_byte < region.end_byte)
    targets = (source.text_of(each.named_children[0]).removeprefix("this.") for each in outside)
    names = {word for each in targets for word in _WORD.findall(each)[:1]}
    return names - {each.name.text for each in method.parameters or ()}


def _innermost_region(source: EditableSource, body: Node) -> Node | None:
    """The block that runs under all of the method's locks, if they are taken one inside another."""
    regions = [block for node in descendants(body) if (block := _locked_block(source, node))]
    is_nested = all(each.end_byte >= regions[-1].end_byte for each in regions)
    return regions[-1] if regions and is_nested else None


def _locked_block(source: EditableSource, node: Node) -> Node | None:
    if node.type == "synchronized_statement":
        return node.child_by_field_name("body")
    before = node.prev_named_sibling if node.type == "try_statement" else None
    call = before.named_children[0] if before and before.type == "expression_statement" else None
    name = call.child_by_field_name("name") if call else None
    return node.child_by_field_name("body") if name and source.text_of(name) in _LOCKING else None


def _helper_that_ends(
    source: EditableSource, cls: ClassDeclaration, region: Node
) -> MethodDeclaration | None:
    """A method with no contract that the region's last statement calls with its own names."""
    statements = [each for each in region.named_children if not each.type.endswith("comment")]
    last = statements[-1] if statements else None
    if not last or last.type not in ("return_statement", "expression_statement"):
        return None
    written = ["".join(source.text_of(each).split()) for each in last.named_children[:1]]
    for method in cls.methods:
        names = ",".join(each.name.text for each in method.parameters or ())
        if written == [f"{method.name.text}({names})"] and not source.specification(method):
            return method
    return None
