"""Weaves one loop, so that its invariants are checked before each test and nowhere else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tree_sitter import Node

from jmlcheck.translator.jml import syntax
from jmlcheck.translator.jml.cases import PlainCase, misplaced
from jmlcheck.translator.jml.syntax import Item, Modifier
from jmlcheck.translator.specs import Behavior, Effect
from jmlcheck.translator.weave.clauses import reporting
from jmlcheck.translator.weave.context import Context
from jmlcheck.translator.weave.expressions import ExpressionWriter
from jmlcheck.translator.weave.outline import part_of
from jmlcheck.translator.weave.regions import RegionWeaver
from jmlcheck.translator.weave.setting import SPEC
from jmlcheck.translator.weave.statements import GhostLocal
from jmlcheck.translator.weave.woven import Insertion

if TYPE_CHECKING:
    from jmlcheck.translator.weave.bodies import BodyWeaver

LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_SEQUENCES = ("block", "constructor_body", "switch_block_statement_group")
_AS_EXPRESSION = f"{SPEC}.pass(switch (0) {{ default -> {{ ", "yield 0; } })"


class LoopWeaver:
    """The weaver of one loop's invariants, variants and frame."""

    def __init__(
        self, body: "BodyWeaver", outer: Node, loop: Node, clauses: Sequence[Item]
    ) -> None:
        """`outer` is the loop with its labels."""
        self._out = body
        self._outer = outer
        self._loop = loop
        self._body = part_of(loop, "body")
        self._clauses = list(clauses)
        self._labels = body.source.code[outer.start_byte : loop.start_byte].replace("\n", " ")
        self._count = body.run.name("count")
        self._is_counted = False
        self._variants: dict[syntax.Decreases, GhostLocal] = {}
        self._has_changing_test = loop.type != "do_statement" and any(
            map(_assigns, loop.children_by_field_name("condition"))
        )
        """As `while (n-- > 0)` has. A variant then measures the test too."""
        self._region: RegionWeaver | None = None
        self._outside = Context()
        is_in_block = outer.parent is not None and outer.parent.type in _SEQUENCES
        # Braces would end the scope of a pattern variable that the condition leaves behind.
        is_bare = is_in_block and loop.type in ("while_statement", "do_statement")
        self._opening, self._closing = ("", "") if is_bare else ("{ ", "} ")

    def weave(self, context: Context) -> None:
        self._outside = context
        if not (self._clauses or self._mentions(r"\\count|\\index|Loop(?:Init|Body)")):
            self._leave_as_it_is(context)
            return
        self._variants = {
            clause: GhostLocal(self._out.run.name("variant"), is_unbounded=True)
            for clause in self._clauses
            if isinstance(clause, syntax.Decreases)
        }
        {
            "for_statement": self._for,
            "enhanced_for_statement": self._for_each,
            "while_statement": self._while,
            "do_statement": self._do,
        }[self._loop.type](context)
        if self._region:
            self._region.close(self._loop.end_byte)
        if self._region or self._closing:
            self._out.refuse_hidden(self._outer)
        self._out.put(self._loop.end_byte, self._closing)

    def _leave_as_it_is(self, context: Context) -> None:
        context = self._initialise(context)
        for child in self._loop.named_children:
            if child == self._body:
                self._run_body(context)
            elif child not in self._loop.children_by_field_name("init"):
                self._out.walk(child, context)

    def _for(self, context: Context) -> None:
        out, loop = self._out, self._loop
        opening = loop.children[1].end_byte
        out.put(self._outer.start_byte, "{ ", removes=opening - self._outer.start_byte)
        context = self._initialise(context)
        inits = loop.children_by_field_name("init")
        is_declaration = bool(inits) and inits[0].type == "local_variable_declaration"
        semicolon = inits[0] if is_declaration else next(c for c in loop.children if c.type == ";")
        for comma in loop.children:
            if comma.type == "," and comma.start_byte < semicolon.start_byte:
                out.put(comma.start_byte, ";", removes=1)
        context = self._begin(semicolon.end_byte, context)
        first = *self._invariants(context), *self._before_test(context)
        out.put(semicolon.end_byte, *first, f"{self._labels} for (;")
        updates = loop.children_by_field_name("update")
        for part in (*loop.children_by_field_name("condition"), *updates):
            out.walk(part, context)
        out.put(loop.children[-2].start_byte, ", " if updates else "")
        self._between_iterations(loop.children[-2].start_byte, context)
        self._iteration(context)

    def _while(self, context: Context) -> None:
        out, start, condition = self._out, self._outer.start_byte, part_of(self._loop, "condition")
        out.put(start, self._opening, removes=condition.start_byte - start)
        context = self._begin(start, context)
        first = *self._invariants(context), *self._before_test(context)
        out.put(start, *first, f"{self._labels} for (; ")
        out.walk(condition, context)
        out.put(condition.end_byte, "; ")
        self._between_iterations(condition.end_byte, context)
        out.put(condition.end_byte, ")")
        self._iteration(context)

    def _do(self, context: Context) -> None:
        out, loop, condition = self._out, self._loop, part_of(self._loop, "condition")
        out.put(self._outer.start_byte, self._opening)
        context = self._begin(self._outer.start_byte, context)
        if out.text(condition).strip("() ") == "true":  # It must stay a constant.
            out.put(loop.start_byte, "for (;; ", removes=len("do"))
            self._between_iterations(loop.start_byte, context)
            out.put(loop.start_byte, ")")
            self._iteration(context)
            out.put(self._body.end_byte, removes=loop.end_byte - self._body.end_byte)
            return
        self._iteration(context)
        out.put(condition.start_byte, "(")
        self._between_iterations(condition.start_byte, context)
        out.put(condition.start_byte, " && ")
        out.walk(condition, context)
        out.put(condition.end_byte, ")")

    def _for_each(self, context: Context) -> None:
        out, items = self._out, part_of(self._loop, "value")
        out.put(self._outer.start_byte, "{ ")
        context = self._begin(self._outer.start_byte, context)
        out.put(items.start_byte, f"{SPEC}.then(")
        out.walk(items, context)
        out.put(
            items.end_byte,
            ", ",
            _AS_EXPRESSION[0],
            *self._invariants(context),
            _AS_EXPRESSION[1],
            ")",
        )
        label = out.run.name("iteration")
        out.put(self._body.start_byte, f"{{ {label}: if (true) ")
        self._iteration(context)
        for jump in self._continues(self._body, is_nested=False):
            out.put(jump.start_byte, f"break {label};", removes=jump.end_byte - jump.start_byte)
        self._between_iterations(self._body.end_byte, context)
        out.put(self._body.end_byte, "; } ")

    def _initialise(self, context: Context) -> Context:
        for init in self._loop.children_by_field_name("init"):
            if init.type != "local_variable_declaration":
                self._out.walk(init, context)
                continue
            items = self._out.placement.take(range(self._loop.start_byte, init.start_byte))
            for other in (each for each in items if not isinstance(each, Modifier)):
                self._out.source.report(misplaced(other, "inside the head of a loop"))
            modifiers = [each for each in items if isinstance(each, Modifier)]
            context = self._out.variables.declaration(init, modifiers, context)
        return context

    def _run_body(self, context: Context) -> None:
        out = self._out
        out.put(self._body.start_byte, "{ ")
        out.substatement(self._body, self._with_element(context))
        out.put(self._body.end_byte, "} ")

    def _with_element(self, context: Context) -> Context:
        if self._loop.type != "enhanced_for_statement":
            return context
        return self._out.variables.element(self._loop, self._body.start_byte, context)

    def _begin(self, at: int, context: Context) -> Context:
        """Declares what the clauses keep from one iteration to the next, and fixes the frame."""
        out = self._out
        out.put_later(at, lambda: [f"int {self._count} = 0; "] if self._is_counted else [])
        out.put(at, *(f"long {each.java_name} = 0; " for each in self._variants.values()))
        context = replace(context, count=self._use_count)
        frames = [each for each in self._clauses if isinstance(each, syntax.Locations)]
        if not (frames or self._mentions("LoopInit")):
            return context
        self._region = region = out.region(context, "LoopInit")
        assignable = (
            syntax.Assignable(e.word, e.locations, start=e.start, end=e.end) for e in frames
        )
        start = frames[0].start if frames else at
        case = region.clauses.case(PlainCase(start, Behavior.ANY, tuple(assignable)))
        region.open(at, f"the loop at line {out.source.place(self._loop.start_byte).line}", [case])
        if not case.frames or not any(isinstance(each, syntax.LoopFrame) for each in frames):
            return region.inside
        listed = {
            each.name for f in frames for each in f.locations if isinstance(each, syntax.Name)
        }
        # A `for` may assign what its own head assigns.
        heads = (
            *self._loop.children_by_field_name("init"),
            *self._loop.children_by_field_name("update"),
        )
        listed |= {out.text(each.named_children[0]) for each in heads if each.named_children}
        frozen = {
            name: out.trap(
                "assignable",
                f"the loop assigns {name}, outside its frame",
                case.frames[0].text,
                start,
            )
            for name in sorted(self._outside.variables - listed)
        }
        return replace(region.inside, frozen={**context.frozen, **frozen})

    def _use_count(self) -> str:
        self._is_counted = True
        return self._count

    def _invariants(self, context: Context) -> list[Insertion]:
        pieces = []
        for clause in self._clauses:
            if isinstance(clause, syntax.LoopInvariant):
                with reporting(self._out.source):
                    statements = self._out.statements(context)
                    pieces += statements.demand(clause, "loop-invariant", "loop invariant is false")
        return pieces

    def _iteration(self, context: Context) -> None:
        out, at = self._out, self._body.start_byte
        out.put(at, "{ ")
        context = self._with_element(context)
        for clause, variant in self._variants.items():
            with reporting(out.source):
                out.put(at, *self._start_variant(clause, variant, context))
        labels = "LoopBody", "LoopBodyBegin"
        region = out.region(context, *labels) if self._mentions("LoopBody") else None
        if region:
            region.open(at, f"the loop's body at line {out.source.place(at).line}")
        out.substatement(self._body, region.inside if region else context)
        if region:
            region.close(self._body.end_byte)
        out.put(self._body.end_byte, "} ")

    def _before_test(self, context: Context) -> list[Insertion]:
        pieces = []
        for clause in self._variants if self._has_changing_test else ():
            with reporting(self._out.source):
                pieces += self._keep(clause, context)
        return pieces

    def _keep(self, clause: syntax.Decreases, context: Context) -> list[Insertion]:
        def keep(writer: ExpressionWriter) -> str:
            java = writer.value(clause.predicate, writer.scope.quiet())
            return self._variants[clause].assigned(java)

        return self._out.statements(context).statement(clause, Effect.SET, keep)

    def _start_variant(
        self, clause: syntax.Decreases, variant: GhostLocal, context: Context
    ) -> list[Insertion]:
        statements, text = self._out.statements(context), self._out.source.excerpt(clause.predicate)

        def is_natural(writer: ExpressionWriter) -> str:
            return f"{writer.show(text, variant.read())} >= 0"

        message = "the loop's variant is negative as an iteration starts"
        kept = [] if self._has_changing_test else self._keep(clause, context)
        return kept + statements.statement(
            clause, Effect.DEMAND, is_natural, "loop-variant", message
        )

    def _end_variant(
        self, clause: syntax.Decreases, variant: GhostLocal, context: Context
    ) -> list[Insertion]:
        text = self._out.source.excerpt(clause.predicate)

        def is_smaller(writer: ExpressionWriter) -> str:
            before = writer.show(f"{text} before the iteration", variant.read())
            now = writer.plain(clause.predicate, writer.scope.quiet())
            return f"{before} > {writer.show(f'{text} after it', now)}"

        message = "the loop's variant did not decrease"
        return self._out.statements(context).statement(
            clause, Effect.DEMAND, is_smaller, "loop-variant", message
        )

    def _between_iterations(self, at: int, context: Context) -> None:
        """Puts one expression there."""
        out = self._out
        out.put(at, _AS_EXPRESSION[0])
        out.put_later(at, lambda: [f"{self._count}++; "] if self._is_counted else [])
        out.put(at, *self._invariants(context))
        for clause, variant in self._variants.items():
            with reporting(out.source):
                out.put(at, *self._end_variant(clause, variant, context))
        out.put(at, *self._before_test(context), _AS_EXPRESSION[1])

    def _continues(self, node: Node, *, is_nested: bool) -> Iterator[Node]:
        if node.type == "continue_statement":
            labels = [label.strip() for label in self._labels.split(":")]
            target = node.named_children
            if self._out.text(target[0]) in labels if target else not is_nested:
                yield node
        elif node.type not in ("class_body", "lambda_expression") and "continue" in self._out.text(
            node
        ):
            for child in node.named_children:
                yield from self._continues(child, is_nested=is_nested or node.type in LOOPS)

    def _mentions(self, pattern: str) -> bool:
        start = min((clause.start for clause in self._clauses), default=self._outer.start_byte)
        in_clauses = (self._out.source.excerpt(clause) for clause in self._clauses)
        return any(re.search(pattern, text) for text in in_clauses) or self._out.mentions(
            pattern, start, self._loop.end_byte
        )


def _assigns(node: Node) -> bool:
    is_assignment = node.type in ("assignment_expression", "update_expression")
    return is_assignment or any(map(_assigns, node.named_children))
