"""Mutants of operators, constants, conditions, results, writes and calls."""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.tools.strength.changes import (
    Change,
    changed,
    default_of,
    dropping,
    instead,
    number,
    remark,
    replacing,
    without_call,
)
from jmlcheck.tools.strength.nodes import bare, code_in, operator_of, part
from jmlcheck.tools.strength.scopes import Scopes
from jmlcheck.tools.strength.sites import COMPARISONS, OPERATORS, Site
from jmlcheck.tools.strength.subjects import Subject
from jmlcheck.translator.classes.bytecode import Insn, insn
from jmlcheck.translator.classes.descriptors import is_reference, kind_of
from jmlcheck.translator.weave.editing import Edit, descendants

_OTHER_OPERATOR = {
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
    "%": "*",
    "&": "|",
    "|": "&",
    "^": "&",
    "<<": ">>",
    ">>": "<<",
    ">>>": "<<",
}
_NEGATION = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_BOUNDARY = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
_EFFECTS = ("assignment_expression", "update_expression", "method_invocation")
_COMPOUND = tuple(
    f"{each}_expression" for each in ("binary", "ternary", "instanceof", "assignment")
)
_BITWISE = ("&", "|", "^")
_LOCKING = ("lock", "lockInterruptibly", "unlock")
_CONSOLE = ("System.out.", "System.err.")
_LARGEST = {"I": 2**31 - 1, "J": 2**63 - 1}


def sequential_changes(subject: Subject, site: Site) -> Iterator[Change]:
    makers: dict[str, Callable[[Subject, Site], Iterator[Change]]] = {
        "operator": _operator,
        "increment": _operator,
        "constant": _constant,
        "branch": _condition,
        "result": _result,
        "write": _write,
        "call": _call,
    }
    return makers[site.kind](subject, site) if site.kind in makers else iter(())


def _operator(subject: Subject, site: Site) -> Iterator[Change]:
    token = operator_of(site.node)
    if site.node.type == "unary_expression":
        yield changed(
            subject, site, "drop the minus", replacing(token, ""), lambda _: [insn("nop")]
        )
        return
    is_binary, is_update = site.node.type == "binary_expression", token.type in ("++", "--")
    other = _OTHER_OPERATOR[token.type if is_binary else token.type[:-1]]
    text = other if is_binary else other * 2 if is_update else f"{other}="

    def code(old: Insn) -> list[Insn]:
        if old.name == "increment":
            return [insn("increment", old.args[0], -old.args[1])]
        return [insn(old.name, OPERATORS[other], old.args[1])]

    edit = _swap(subject, site.node, text)
    yield changed(subject, site, f"replace {token.type} with {text}", edit, code)


def _swap(subject: Subject, node: Node, symbol: str) -> Edit:
    """Java must read the result with the same operands."""
    token, source = operator_of(node), subject.source
    around = [node.parent, *node.named_children]
    if symbol in ("&", "|") and any(map(_is_bitwise, around)):
        left, right = (
            f"({source.text_of(each)})" if _is_bitwise(each) else source.text_of(each)
            for each in (part(node, "left"), part(node, "right"))
        )
        text = f"{left} {symbol} {right}"
        return replacing(node, f"({text})" if _is_bitwise(node.parent) else text)
    would_fuse = source.text(token.end_byte, token.end_byte + 1) == symbol
    return replacing(token, f"{symbol} " if would_fuse else symbol)


def _is_bitwise(node: Node | None) -> bool:
    return bool(node and node.type == "binary_expression" and operator_of(node).type in _BITWISE)


def _constant(subject: Subject, site: Site) -> Iterator[Change]:
    node, written = site.node, subject.source.text_of(site.node)
    type_, value = subject.code.insns[site.indices[0]].args[0]
    if value == _LARGEST[type_] or (node.parent and node.parent.type == "return_statement"):
        return
    if Scopes(subject).is_truth(node):
        other, text = 1 - value, str(not value).lower()
    elif node.type.endswith(("literal", "unary_expression")):
        other, text = value + 1, f"{value + 1}{'L' if type_ == 'J' else ''}"
    else:
        other, text = (
            value + 1,
            f"(({written}) + 1)" if node.type in _COMPOUND else f"({written} + 1)",
        )
    words = f"replace {written} with {text}"
    yield changed(subject, site, words, replacing(node, text), lambda _: [number(type_, other)])


def _condition(subject: Subject, site: Site) -> Iterator[Change]:
    node, written = site.node, subject.source.text_of(site.node)
    token = operator_of(node) if node.type == "binary_expression" else None

    def relating(table: dict[str, str]) -> Callable[[Insn], list[Insn]]:
        return lambda old: [insn("branch", old.args[0], table[old.args[1]], old.args[2])]

    if token and token.type in COMPARISONS:
        for table in (table for table in (_NEGATION, _BOUNDARY) if token.type in table):
            words = f"replace {token.type} with {table[token.type]}"
            yield changed(
                subject, site, words, replacing(token, table[token.type]), relating(table)
            )
    else:
        edit = replacing(node, f"!({written})" if node.type in _COMPOUND else f"!{written}")
        yield changed(subject, site, "negate the condition", edit, relating(_NEGATION))
    if _decides_a_loop(node) or _has_effects(node):
        return
    target, relation, operands = subject.code.insns[site.indices[0]].args
    jumps_if = relation == (token.type if token and token.type in COMPARISONS else "!=")
    for truth in (True, False) if len(site.indices) == 1 else ():
        code = [dropping(operands), insn("goto", target) if truth == jumps_if else insn("nop")]
        text = str(truth).lower()
        words = f"replace the condition with {text}"
        yield changed(subject, site, words, replacing(node, text), instead(code))


def _decides_a_loop(node: Node) -> bool:
    """Such a loop would only run for ever, or be the same as with its condition negated."""
    while node.parent and node.type.endswith(("expression", "invocation", "identifier", "access")):
        node = node.parent
    return node.type in ("while_statement", "do_statement", "for_statement")


def _result(subject: Subject, site: Site) -> Iterator[Change]:
    type_ = subject.method.result_type
    value = code_in(site.node)[0]
    written = subject.source.text_of(value)
    if value.type in _COMPOUND:
        written = f"({written})"
    if type_ == "Z":
        words, text = (
            "negate the result",
            {"true": "false", "false": "true"}.get(written, f"!{written}"),
        )
        code = [number("I", 1), insn("bitwise", Op.BIT_XOR, Kind.INT)]
    elif not is_reference(type_):
        narrowing = {"B": ("byte", -8), "S": ("short", -16), "C": ("char", 16)}.get(type_)
        words, text = "add 1 to the result", f"{written} + 1"
        code = [number(type_, 1), insn("arithmetic", Op.ADD, kind_of(type_))]
        if narrowing:
            text, code = f"({narrowing[0]}) ({text})", [*code, insn("narrow", narrowing[1])]
    elif value.type != "null_literal":
        words, text, code = "return null", "null", [dropping(1), default_of(type_)]
    else:
        return
    is_lost = is_reference(type_) and _has_effects(value)
    edit = remark(site.node, "then return null") if is_lost else replacing(value, text)
    yield changed(subject, site, words, edit, lambda old: [*code, old])


def _write(subject: Subject, site: Site) -> Iterator[Change]:
    target = subject.source.text_of(bare(site.node.named_children[0]))
    counts = {"put_static": 1, "put_field": 2, "store_element": 3}
    edit = _removal(site.node, "not stored")
    words = f"drop the write to {target}"
    yield changed(subject, site, words, edit, lambda old: [dropping(counts[old.name])])


def _call(subject: Subject, site: Site) -> Iterator[Change]:
    node, text = site.node, subject.source.text_of
    name = text(part(node, "name"))
    is_statement = node.parent is not None and node.parent.type == "expression_statement"
    if is_statement and name not in _LOCKING and not text(node).startswith(_CONSOLE):
        edit = _removal(node, f"{name} is not called")
        yield changed(subject, site, f"drop the call of {name}", edit, without_call)


def _removal(node: Node, otherwise: str) -> Edit:
    """The operands are still evaluated, so only a statement without other effects can go."""
    statement = node.parent
    assert statement
    if statement.type != "expression_statement" or any(map(_has_effects, node.named_children)):
        return remark(node, otherwise)
    is_in_block = statement.parent and statement.parent.type in ("block", "constructor_body")
    return replacing(statement, "" if is_in_block else ";")


def _has_effects(node: Node) -> bool:
    return any(each.type in _EFFECTS for each in descendants(node))
