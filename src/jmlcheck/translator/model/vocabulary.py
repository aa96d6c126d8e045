"""What the atoms of a temporal property stand for in a model."""

import difflib

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Function
from jmlcheck.bir.ops import Op
from jmlcheck.translator.model.calls import Calls
from jmlcheck.translator.model.declarations import Declarations, Routine
from jmlcheck.translator.model.expressions import Setting
from jmlcheck.translator.model.parser import Text
from jmlcheck.translator.model.sorts import Boolean
from jmlcheck.translator.source.grammars import Node
from jmlcheck.translator.temporal.syntax import Atom, AtomKind


class ModelVocabulary:
    """The meanings of temporal atoms in one model.

    It tells the declarations which signals to give, so it must be used before any code is made.
    """

    def __init__(self, names: Declarations, system: Node) -> None:
        self._names = names
        routines = [each for each in names.callables.values() if isinstance(each, Routine)]
        self._funs = [each.name for each in routines if each.node.data == "fun"]
        self._functions = [each.name for each in routines if each.node.data == "function"]
        calls = (each.children for each in system.iter_subtrees_topdown() if each.data == "call")
        given = (
            each for name, arguments in calls if name == "event" for each in arguments.children
        )
        self._events = [each.children[0][1:-1] for each in given if each.data == "string"]

    def __call__(self, atom: Atom) -> Function | str:
        kind, text = atom.kind, atom.text
        if kind is AtomKind.NAME:
            if not atom.wants_signal and text in (*self._names.globals, *self._funs):
                return self._proposition(atom, f"{text}()" if text in self._funs else text)
            kind = AtomKind.EVENT if text in self._events else AtomKind.CALL
        if kind is AtomKind.EXPRESSION:
            return self._proposition(atom, text)
        if text not in (self._events if kind is AtomKind.EVENT else self._functions):
            raise self._unknown(atom)
        self._names.signals.add(f"{kind}({text})")
        return f"{kind}({text})"

    def _unknown(self, atom: Atom) -> Exception:
        what, known = "function", self._functions
        if atom.kind is AtomKind.EVENT:
            what, known = "event", self._events
        elif atom.kind is AtomKind.NAME and atom.wants_signal:
            what, known = "event or function", [*self._events, *known]
        elif atom.kind is AtomKind.NAME:
            what = "global, fun, event or function"
            known = [*self._names.globals, *self._funs, *self._events, *known]
        close = difflib.get_close_matches(atom.text, known, n=1)
        advice = f"; did you mean `{close[0]}`?" if close else ""
        return atom.error(f"the model has no {what} `{atom.text}`{advice}")

    def _proposition(self, atom: Atom, expression: str) -> Function:
        text, out = Text.inside(atom.place, expression), Builder(atom.place)
        [node] = text.parse("proposition", self._names.extensions).children
        code = Calls(self._names.reading(text), out, Setting.PROPOSITION)
        out.emit(Op.LEAVE_FUNCTION, code.value_for(node, Boolean()))
        return Function(str(atom), out.finish)
