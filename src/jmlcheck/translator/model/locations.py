"""The body of a routine in low-level BIR."""

from collections.abc import Sequence

from lark import Tree

from jmlcheck.bir.builder import Label
from jmlcheck.bir.code import Body
from jmlcheck.bir.flow import live_registers
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.model.actions import Actions, Guard
from jmlcheck.translator.model.expressions import Setting
from jmlcheck.translator.source.grammars import Node


class Locations:
    """The writer of a body that is made of locations and their transformations."""

    def __init__(self, code: Actions, parts: Sequence[Node]) -> None:
        self._code, self._out, self._names = code, code.out, code.names
        self._locations = [each for each in parts if each.data == "location"]
        self._catchers = [each for each in parts if each.data == "catcher"]
        self._labels: dict[str, Label] = {}
        self._spans: dict[str, range] = {}
        for location in self._locations:
            self._names.declare(self._labels, location.children[0], Label())

    def write(self) -> None:
        self._code.setting = Setting.ACTION
        for location in self._locations:
            self._location(location)
        for catcher in self._catchers:
            with self._code.at(catcher):
                self._catcher(catcher)

    def check_live_sets(self, body: Body) -> None:
        """The search works out what is live, so a set is a claim and changes nothing."""
        sets = [each.children[:2] for each in self._locations if each.children[1]]
        before = live_registers(body)[0] if sets else []
        for name, live in sets:
            span, locals_ = self._spans[name], self._code.locals
            named = {self._names.look_up(locals_, each, "local").register for each in live.children}
            used = {register for index in span for register in body.code[index].args}
            for local, (register, _) in locals_.items():
                if before[span.start] >> register & 1 and register not in named | used:
                    problem = f"`{local}` is live here, since a later location needs its value"
                    raise self._names.text.error(live, problem)

    def _location(self, location: Node) -> None:
        code, out = self._code, self._out
        name, _, *transformations = location.children
        out.place = self._names.text.line_of(location)
        begin = out.here(self._labels[name]).index
        starts = code.stop(str(name), [*map(self._guard, transformations)])
        for each, start in zip(transformations, starts, strict=True):
            with code.at(each):
                out.here(start)
                out.emit(Op.TRANSFORM, operand=str(name))
                self._transformation(each)
        self._spans[name] = range(begin, len(out.code))

    def _guard(self, transformation: Node) -> Guard:
        actions = transformation.children[2].children if transformation.data == "block" else []
        lock = self._code.awaited_lock(actions[0]) if actions else None
        return Guard(transformation, transformation.children[0], lock)

    def _transformation(self, node: Node) -> None:
        code, (_, visibility, *effect, jump) = self._code, node.children
        if visibility and visibility.children == ["invisible"]:
            self._out.emit(Op.GO_ON, operand=True)
        match effect:
            case [actions]:
                for action in actions.children:
                    self._out.place = self._names.text.line_of(action)
                    code.action(action)
            case [target, call]:
                with code.standing_in(Setting.STATEMENT):
                    if target:
                        code.assign(Tree("name", [target], node.meta), call)  # type: ignore[attr-defined]
                    else:
                        code.called(call)
        self._jump(jump)

    def _jump(self, jump: Node) -> None:
        [target] = jump.children
        if jump.data == "leave":
            self._code.leave(jump, target)
        else:
            self._out.emit(Op.JUMP, operand=self._names.look_up(self._labels, target, "location"))

    def _catcher(self, catcher: Node) -> None:
        names, out = self._names, self._out
        record, local, *places, jump = catcher.children
        caught, variable = names.throwable(record), names.look_up(self._code.locals, local, "local")
        names.require(record, caught, variable.sort)
        handler, thrown = out.here(), out.register(Kind.REF)
        for span in (names.look_up(self._spans, each, "location") for each in places):
            out.catch(span.start, span.stop, handler, caught.type, thrown)
        out.emit(Op.GO_ON, operand=False)
        out.emit(Op.MOVE, thrown, dst=variable.register)
        self._jump(jump)
