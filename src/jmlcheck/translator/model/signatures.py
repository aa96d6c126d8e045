"""Pairs the operations that a model declares with the methods of an extension."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lark import Token

from jmlcheck.base.plugins import Plugins, blaming
from jmlcheck.extensions import Extension
from jmlcheck.translator.model.scope import Scope
from jmlcheck.translator.model.sorts import ArrayOf, Extended, Null, Sort, TypeVariable
from jmlcheck.translator.source.grammars import Node


@dataclass(frozen=True)
class FunctionSort:
    """The type of a function that is passed to an operation."""

    parameters: tuple[Sort, ...]
    result: Sort


Formal = Sort | FunctionSort


@dataclass(frozen=True)
class Signature:
    """An operation as a model declares it, with the extension's method that implements it."""

    name: str
    extension: Extension
    method: Callable[..., Any]
    variables: Sequence[str]
    formals: Sequence[Formal]
    repeats_last: bool
    result: Sort | None

    def formals_for(self, count: int) -> Sequence[Formal]:
        """For a call with so many arguments, which may be the wrong number."""
        if not self.repeats_last:
            return self.formals
        return [*self.formals[:-1], *[self.formals[-1]] * (count - len(self.formals) + 1)]


def substituted(sort: Sort, bound: Mapping[str, Sort]) -> Sort:
    match sort:
        case TypeVariable(name):
            return bound[name]
        case ArrayOf(element):
            return ArrayOf(substituted(element, bound))
        case Extended(name, arguments):
            return Extended(name, tuple(substituted(each, bound) for each in arguments))
    return sort


def infer(formal: Sort, found: Sort, bound: dict[str, Sort]) -> None:
    """The first type that a variable meets is its value."""
    match formal, found:
        case TypeVariable(name), _ if not isinstance(found, Null):
            bound.setdefault(name, found)
        case ArrayOf(element), ArrayOf(other):
            infer(element, other, bound)
        case Extended(name, arguments), Extended(other_name, others) if name == other_name:
            for pair in zip(arguments, others, strict=True):
                infer(*pair, bound)


def signatures_of(scope: Scope, declaration: Node, plugins: Plugins) -> dict[str, Signature]:
    owner, dotted, *definitions = declaration.children
    class_name = dotted.children[-1]
    found = plugins.extension(str(class_name))
    if found is None:
        raise scope.text.error(
            class_name,
            f"no extension {class_name} is installed; name its Python file with --plugin",
        )
    with blaming(f"the extension {class_name}", scope.text.place_of(class_name)):
        extension = found()
    signatures: dict[str, Signature] = {}
    for each in definitions:
        if each.data != "typedef":
            signature = _signature(scope, owner, extension, each)
            scope.declare(signatures, each.children[-3], signature)
    return signatures


def _signature(scope: Scope, owner: str, extension: Extension, definition: Node) -> Signature:
    *result, name, declared, formals = definition.children
    variables = [each[1:] for each in declared.children]

    def formal(node: Node) -> Formal:
        if node.data == "function_type":
            *parameters, gives = (scope.sort(each, variables) for each in node.children)
            return FunctionSort(tuple(parameters), gives)
        if node.data == "repeated" and node is not formals.children[-1]:
            raise scope.text.error(node, "only the last parameter can be repeated")
        is_wrapped = node.data in ("repeated", "named_formal")
        return scope.sort(node.children[0] if is_wrapped else node, variables)

    method = _method(scope, extension, name)
    repeats_last = any(each.data == "repeated" for each in formals.children)
    try:
        for extra in (-1, 100) if repeats_last else (0,):
            inspect.signature(method).bind(*range(len(formals.children) + extra))
    except TypeError:
        problem = f"these parameters do not fit {method.__qualname__}{inspect.signature(method)}"
        raise scope.text.error(name, problem) from None
    return Signature(
        f"{owner}.{name}",
        extension,
        method,
        variables,
        [*map(formal, formals.children)],
        repeats_last,
        scope.sort(result[0], variables) if result else None,
    )


def _method(scope: Scope, extension: Extension, name: Token) -> Callable[..., Any]:
    """A model reaches only the methods that are marked as operations."""
    members = inspect.getmembers_static(type(extension))
    own = [
        key for key, each in members if inspect.isfunction(each) and "is_operation" in vars(each)
    ]
    names = {re.sub(r"(?<=.)_(\w)", lambda each: each[1].upper(), key): key for key in own}
    what = f"operation of {type(extension).__name__} named"
    method: Callable[..., Any] = getattr(
        extension, name if name in own else scope.look_up(names, name, what)
    )
    return method
