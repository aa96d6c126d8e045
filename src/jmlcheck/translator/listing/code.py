"""A listing's functions, contracts and selectors, by their labels. Bodies are read when needed."""

from functools import cache, partial
from typing import TYPE_CHECKING

from lark import Token

from jmlcheck.bir.code import Contract, Function, Role, Selector
from jmlcheck.bir.types import Type
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.listing import names
from jmlcheck.translator.listing.bodies import BodyReader, Listed
from jmlcheck.translator.listing.operands import Operands
from jmlcheck.translator.listing.text import Node, Text, parts, without_number

if TYPE_CHECKING:
    from jmlcheck.translator.listing.linker import ListingLinker

_CONTRACT_FLAGS = {word: word for word in names.CONTRACT_FLAGS}
_BLOCKS = {word: word for word in names.BLOCKS}


class Code:
    """The functions, contracts and selectors of one listing. The methods raise InputError."""

    def __init__(self, text: Text, linker: "ListingLinker") -> None:
        self._text, self._linker = text, linker
        self._operands = Operands(text, linker)
        self._functions: dict[str, Function] = {}
        self._contracts: dict[str, Contract] = {}
        self._selectors: dict[str, Selector] = {}
        self._readers: dict[Function, partial[Listed]] = {}
        self.read = cache(self._read)
        self._method = cache(partial(names.method_named, linker.classes))
        self.contracts: dict[Contract, Token] = {}
        self.choices: dict[Selector, dict[ClassFile | None, Token]] = {}
        """Under None, the function for classes that extend no record."""
        self.methods: dict[Function | Selector, Method] = {}
        """For those that are named after one, and not declared."""
        for node in parts(text.tree, "function"):
            label, body = node.children
            function = self._declare(without_number(text.word(label)), label, body, Role.NONE)
            text.declare(self._functions, label, function)
            for contract in parts(body, "contract"):
                self._declare_contract(contract)
        for node in parts(text.tree, "contract"):
            self._declare_contract(node)
        for node in parts(text.tree, "selector"):
            self._declare_selector(node)

    def functions(self) -> list[Function]:
        """Those with a body in the listing, the blocks of contracts included."""
        return list(self._readers)

    def own_function(self, label: Token) -> Function:
        return self._text.find(self._functions, label, "function")

    def function(self, label: Token) -> Function:
        word = self._text.word(label)
        if word in self._functions:
            return self._functions[word]
        declared, _, heir = word.partition(" in ")
        with self._text.blaming(label):
            method = self._method(declared)
            cls = self._linker.classes[names.internal_name(heir)] if heir else None
        if cls and (method, cls) not in self._linker.records.bindings:
            raise self._text.error(label, f"{cls} does not declare this as inherited")
        function = self._linker.function(method, cls, from_user=True)
        self.methods[function] = method
        return function

    def selector(self, label: Token) -> Selector:
        word = self._text.word(label)
        if word in self._selectors:
            return self._selectors[word]
        method = self._method(word)
        if not method.is_virtual:
            raise self._text.error(label, "this method is not virtual")
        selector = self._linker.selector(method, from_user=True)
        self.methods[selector] = method
        return selector

    def contract(self, label: Token) -> Contract:
        return self._text.find(self._contracts, label, "contract")

    def _read(self, function: Function) -> Listed:
        return self._readers[function]()

    def _declare(self, name: str, label: Token, body: Node, roles: Role) -> Function:
        function: Function = Function(name, lambda: self.read(function).body)
        reader = BodyReader(self._text, self._operands, label, body)
        self._readers[function] = partial(reader.read, roles)
        return function

    def _declare_contract(self, node: Node) -> None:
        text = self._text
        label, flags, *_ = node.children
        name = without_number(text.word(label))
        blocks: dict[str, Function] = {}
        for moment, body in (each.children for each in parts(node, "block")):
            if inner := next(parts(body, "contract"), None):
                raise text.error(inner.children[0], "a contract cannot be declared in another")
            title = f"{name} {text.one_of(moment, _BLOCKS)}"
            text.declare(blocks, moment, self._declare(title, moment, body, Role.CHECKS))
        if "exit" not in blocks:
            raise text.error(label, "a contract needs an exit block")
        manners = {text.one_of(each, _CONTRACT_FLAGS) for each in flags.children}
        contract = Contract(
            name,
            blocks.get("entry"),
            blocks["exit"],
            resumed=blocks.get("resumed"),
            at_rest=blocks.get("at_rest"),
            goes_on=blocks.get("goes_on"),
            **dict.fromkeys(manners, True),
        )
        text.declare(self._contracts, label, contract)
        self.contracts[contract] = label

    def _declare_selector(self, node: Node) -> None:
        label, *cases, default = node.children
        choices: dict[ClassFile | None, Token] = {None: default}
        for record, function in (each.children for each in cases):
            if (
                choices.setdefault(self._linker.records.class_named(record), function)
                is not function
            ):
                raise self._text.error(record, "this case is given twice")
        name = without_number(self._text.word(label))
        selector = Selector(name, partial(self._select, name, choices))
        self._text.declare(self._selectors, label, selector)
        self.choices[selector] = choices

    def _select(self, name: str, choices: dict[ClassFile | None, Token], type_: Type) -> Function:
        linker = self._linker
        cls = linker.layout.class_of(type_)
        if cls in choices:
            return self.own_function(choices[cls])
        body = self.own_function(choices[None]).body
        if any(each in linker.records.specified for each in linker.classes.hierarchy(cls)):
            message = f"the listing's selector {name} has no function for {cls}"
            body = linker.refusal_like(body, message)
        # As from Java, each class has a function of its own.
        return Function(f"{cls}.{name}", lambda: body)
