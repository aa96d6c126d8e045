"""Writes the listing of a Java program. A contract stands in the first function that uses it."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import cache

from jmlcheck.base.diagnostics import Diagnostic, InputError
from jmlcheck.bir.code import Body, Contract, Function, Global, Initialiser, Role, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.printer import BodyPrinter, flags, indented, name, place, string
from jmlcheck.bir.types import Array, Field, Record, Trait
from jmlcheck.bir.values import Constant
from jmlcheck.translator.classes.classfile import MODEL, STATIC, ClassFile, Method
from jmlcheck.translator.classes.descriptors import CLASS, OBJECT
from jmlcheck.translator.classes.values import text_of
from jmlcheck.translator.listing import names
from jmlcheck.translator.listing.record_writer import RecordWriter
from jmlcheck.translator.lowering.linker import Linker


def write_listing(
    linker: Linker, obligations: Sequence[Diagnostic], unchecked: Sequence[Diagnostic]
) -> str:
    """The linker must be a new one, which sees all sources."""
    head = [f"option {names.NULLABLE_BY_DEFAULT};"] if linker.options.nullable_by_default else []
    for word, diagnostics in (("obligation", obligations), ("unchecked", unchecked)):
        head += (f"{word} {string(each.message)}{place(each.place)};" for each in diagnostics)
    for field in linker.contracts.guards.fields():
        head.append(f"guarded {name(str(field.owner))}::{name(field.name)};")
    members = "\n\n".join("\n".join(indented(e)) for e in (head, *_Writer(linker).parts()) if e)
    return f"system Java for jvm {{\n{members}\n}}\n"


class _Writer:
    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self._labels: dict[Function | Contract | Selector, str] = {}
        self._uses_of_names = Counter[tuple[type, str]]()
        self._printed: set[Function | Contract] = set()
        self._pending = deque[Function | Contract]()
        self._code: list[list[str]] = []
        self._choices: dict[Selector, dict[ClassFile, str]] = {}
        self._may_bind = cache(linker.contracts.invariants.may_bind)
        self._owners: dict[str, list[str]] = {}
        for cls in linker.classes.of_user:
            for field in cls.fields.values():
                # The fields of lambdas, which are not known yet, have a `$` in their names.
                if not (field.access & STATIC or MODEL in field.annotations or "$" in field.name):
                    self._owners.setdefault(field.name, []).append(str(cls))

    def parts(self) -> list[list[str]]:
        classes = self._linker.classes
        writer = RecordWriter(self._linker, self._refer)
        records: dict[ClassFile, list[str]] = {}
        self._lower_model_methods()
        # Code makes classes for its lambdas, and a new class has more code.
        while True:
            for cls in (*classes.of_user, *classes.made):
                if cls not in records:
                    records[cls] = writer.lines(cls)
                    self._print_pending()
            for selector in list(self._choices):
                self._choose(selector, [*records, classes[OBJECT]])
            if not self._pending and len(records) == len(classes.of_user) + len(classes.made):
                return [*records.values(), *map(self._selector, self._choices), *self._code]
            self._print_pending()

    def _lower_model_methods(self) -> None:
        """A lambda is known to be part of a model method only once what holds it is lowered."""
        methods = [each for cls in self._linker.classes.of_user for each in cls.methods.values()]
        while models := [each for each in methods if MODEL in each.annotations]:
            methods = [each for each in methods if MODEL not in each.annotations]
            for method in models:
                _ = self._linker.function(method).body

    def _print_pending(self) -> None:
        """After each function come those that it is the first to refer to."""
        while self._pending:
            item, later, self._pending = self._pending.popleft(), self._pending, deque()
            if isinstance(item, Contract):
                self._code.append(list(self._contract(item)))
            elif item not in self._printed:
                self._printed.add(item)
                self._code.append(list(self._function(item)))
            later.extendleft(reversed(self._pending))
            self._pending = later

    def _label(self, item: Function | Contract | Selector) -> str:
        if item not in self._labels:
            self._uses_of_names[type(item), item.name] += 1
            count = self._uses_of_names[type(item), item.name]
            self._labels[item] = name(item.name if count == 1 else f"{item.name} #{count}")
        return self._labels[item]

    def _refer(self, item: Function | Contract) -> str:
        method = self._method_of(item)
        if method and not method.owner.source:
            _, word, heir = item.name.partition(" in ")
            return name(names.method_label(method) + word + heir)
        if item not in self._labels:
            self._pending.append(item)
        return self._label(item)

    def _method_of(self, item: object) -> Method | None:
        member = self._linker.made_for.get(item)
        return self._linker.classes[member.owner].methods[member[1:]] if member else None

    def _function(self, function: Function) -> Iterator[str]:
        body = function.body
        used = (each.operand for each in body.code if isinstance(each.operand, Contract))
        contracts = [line for each in used for line in self._contract(each)]
        return self._body(f"function {self._label(function)}", body, body.roles, contracts)

    def _contract(self, contract: Contract) -> Iterator[str]:
        if contract in self._printed:
            return
        self._printed.add(contract)
        words = (word for word in names.CONTRACT_FLAGS if getattr(contract, word))
        yield f"contract {self._label(contract)}{flags(words)} {{"
        for moment in names.BLOCKS:
            if block := getattr(contract, moment):
                yield from indented(self._body(f"{moment} atomic ", block.body, Role.NONE, ()))
        yield "}"

    def _body(self, title: str, body: Body, roles: Role, contracts: Sequence[str]) -> Iterator[str]:
        printer = BodyPrinter(body, self._spell)
        yield f"{title}{printer.parameters()}{flags(str(e.name).lower() for e in roles)} {{"
        yield from indented((*printer.variables(), *contracts, *printer.statements()))
        yield "}"

    def _spell(self, op: Op | None, operand: object) -> str:
        match operand:
            case Function() | Contract():
                return self._refer(operand)
            case Selector() if method := self._method_of(operand):
                return name(names.method_label(method))
            case Selector() if op is Op.CALL_VIRTUAL:
                self._choices.setdefault(operand, {})
                return self._label(operand)
            case Global(group, field):
                return f"{name(group.name)}.{name(field.name)}"
            case Initialiser(group, _):
                return name(group.name)
            case Field(owner, field_name):
                is_plain = op is not Op.ALLOW_FIELD and self._owners.get(field_name) == [owner]
                return name(field_name) if is_plain else f"{name(owner)}::{name(field_name)}"
            case Constant() if op is Op.CONSTANT:
                return self._constant(operand)
            case Constant() | Record() | Array():
                return name(operand.name)
        raise InputError.saying("code that calls jmlcheck's own natives has no listing")

    def _constant(self, constant: Constant) -> str:
        if (text := text_of(constant)) is not None:
            return string(text)
        if constant.type.name == names.dotted(CLASS):
            return f"class {name(names.type_text(self._linker.layout.descriptor(constant)))}"
        is_statics = isinstance(constant.type, Record) and constant.type.traits & Trait.GLOBALS
        return f"{'statics' if is_statics else 'instance'} {name(constant.type.name)}"

    def _choose(self, selector: Selector, classes: Sequence[ClassFile]) -> None:
        """The choice for Object stands for all classes that extend none of the user's."""
        choices = self._choices[selector]
        for cls in classes:
            if cls not in choices and (cls.name == OBJECT or self._can_receive(cls, selector)):
                choices[cls] = self._refer(selector.select(self._linker.layout.record(cls.name)))

    def _can_receive(self, cls: ClassFile, selector: Selector) -> bool:
        fields = self._linker.contracts.fields.accessed_by()
        hierarchy = self._linker.classes.hierarchy(cls)
        if cls.is_interface:
            return False
        if selector not in fields:
            return any(self._may_bind(each) for each in hierarchy if each.source)
        field = fields[selector]
        return field is None or field.owner in hierarchy

    def _selector(self, selector: Selector) -> list[str]:
        choices = sorted(self._choices[selector].items(), key=lambda pair: pair[0].name == OBJECT)
        lines = (
            f"{'else' if cls.name == OBJECT else name(str(cls))} = {function};"
            for cls, function in choices
        )
        return [f"selector {self._label(selector)} {{", *indented(lines), "}"]
