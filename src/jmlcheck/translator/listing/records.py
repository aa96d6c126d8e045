"""Reads a listing's records as classes that have no bytecode."""

from dataclasses import dataclass
from functools import partial

from lark import Token

from jmlcheck.translator.classes.attributes import Attributes, Details
from jmlcheck.translator.classes.bytecode import Code
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    BENIGN_RACE,
    FINAL,
    GHOST,
    MODEL,
    NATIVE,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Literal
from jmlcheck.translator.classes.descriptors import PRIMITIVES, STRING, descriptor_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.listing import names
from jmlcheck.translator.listing.annotations import read_annotations, read_element, read_number
from jmlcheck.translator.listing.text import Node, Text, parts
from jmlcheck.translator.specs import CLASS_MARKER

MOST_GENERATIONS = 100
_RELATIONS = {
    **dict.fromkeys(("nest_host", "declaring_class", "enclosing_class"), 1),
    "enclosing_method": 2,
    **dict.fromkeys(("member_classes", "permitted"), None),
}
"""Each is a field of `Attributes`, with the number of names that it takes."""


@dataclass(frozen=True)
class Binding:
    """What a method runs in instances of one class. Each token is a label."""

    name: Token
    flags: int
    function: Token | None
    check: Token | None = None
    """The contract that follows a `new` with this constructor."""
    enter: Token | None = None
    before: Token | None = None
    after: Token | None = None


class Records:
    """The records of one listing, which are added to `classes`. Raises InputError."""

    def __init__(self, text: Text, classes: Classes) -> None:
        self._text, self._classes = text, classes
        self.bindings: dict[tuple[Method, ClassFile], Binding] = {}
        self.initialisers: dict[ClassFile, Token] = {}
        self.specified: set[ClassFile] = set()
        self._by_name: dict[str, ClassFile] = {}
        self._instance_fields: dict[str, list[FieldInfo]] = {}
        self.nodes = {self._record(node): node for node in parts(text.tree, "record")}
        self._generations: dict[ClassFile, int] = {}
        for cls in self.nodes:
            self._check_supertypes(cls, 0)
        for cls, node in self.nodes.items():
            for inherited in parts(node, "inherited"):
                self._inherited(cls, inherited)
        self.guarded = {self.field(*node.children) for node in parts(text.tree, "guarded")}

    def class_named(self, token: Token) -> ClassFile:
        with self._text.blaming(token):
            return self._classes[self._class_name(token)]

    def descriptor(self, token: Token, *, may_be_void: bool = False) -> str:
        with self._text.blaming(token):
            return names.descriptor_from(self._text.word(token), may_be_void=may_be_void)

    def field(self, owner: Token | None, name: Token) -> FieldInfo:
        if owner:
            return self._text.find(self.class_named(owner).fields, name, "field")
        found = self._text.find(self._instance_fields, name, "field")
        if len(found) > 1:
            raise self._text.error(name, f"several records have this field; write RECORD::{name}")
        return found[0]

    def _class_name(self, token: Token) -> str:
        with self._text.blaming(token):
            return names.internal_name(self._text.word(token))

    def _class_names(self, node: Node | None) -> tuple[str, ...]:
        return tuple(map(self._class_name, node.children if node else ()))

    def _record(self, node: Node) -> ClassFile:
        text = self._text
        annotations, name, parent, interfaces, file, flags, *_ = node.children
        # The JDK's translations are kept for other runs, so they must never see such a class.
        if self._classes.is_of_jdk(self._class_name(name)):
            raise text.error(name, f"{name} is a class of the JDK, which a listing cannot replace")
        bits = text.bits(flags, names.CLASS_FLAGS)
        cls = ClassFile(self._class_name(name), bits & names.JVM_FLAGS, self._class_name(parent))
        cls.interfaces, cls.source = self._class_names(interfaces), text.file(file)
        cls.simple_name, cls.modifiers = cls.name.rpartition("/")[2], cls.access
        cls.attributes = found = Attributes(Details(read_annotations(text, annotations)))
        text.declare(self._by_name, name, cls)
        self._classes.adopt(cls)
        if bits & names.IS_SPECIFIED:
            self.specified.add(cls)
        self._reflected(cls, found, node)
        for field in parts(node, "field"):
            self._field(cls, found, field)
        for method in parts(node, "method"):
            self._method(cls, found, method)
        for (label,) in (each.children for each in parts(node, "initialiser")):
            if self.initialisers.setdefault(cls, label) is not label:
                raise text.error(label, "a record has only one initialiser")
        return cls

    def _reflected(self, cls: ClassFile, found: Attributes, node: Node) -> None:
        text = self._text
        for simple_name, flags in (each.children for each in parts(node, "named")):
            cls.simple_name = text.word(simple_name)
            cls.modifiers = text.bits(flags, names.CLASS_FLAGS) & names.JVM_FLAGS
        for word, *others in (each.children for each in parts(node, "relation")):
            count = text.one_of(word, _RELATIONS)
            if count not in (None, len(others)):
                raise text.error(word, f"{word} takes {'one name' if count == 1 else 'two names'}")
            if count == 2:
                found.enclosing_method = text.word(others[0]), text.word(others[1])
            else:
                related = list(map(self._class_name, others))
                setattr(found, text.word(word), related[0] if count else related)
        for annotations, type_, name in (each.children for each in parts(node, "component")):
            details = Details(read_annotations(text, annotations))
            found.components[text.word(name), self.descriptor(type_)] = details
        found.literals = [text.word(e) for each in parts(node, "literals") for e in each.children]

    def _field(self, cls: ClassFile, found: Attributes, node: Node) -> None:
        text = self._text
        annotations, type_, name, flags, value = node.children
        bits = text.bits(flags, names.FIELD_FLAGS)
        field = FieldInfo(cls, bits & names.JVM_FLAGS, text.word(name), self.descriptor(type_))
        if bits & names.IS_GHOST:
            field.annotations[GHOST] = 0
        if bits & names.IS_BENIGN:
            field.annotations[BENIGN_RACE] = 0
        if value and field.descriptor in PRIMITIVES:
            field.constant = read_number(text, value, field.descriptor)
        elif value and (field.descriptor, value.type) == (descriptor_of(STRING), "STRING"):
            field.constant = Literal("string", text.word(value))
        elif value:
            raise text.error(value, "this value does not fit the type of the field")
        text.declare(cls.fields, name, field)
        found.members[field.name, field.descriptor] = Details(read_annotations(text, annotations))
        if not bits & STATIC:
            self._instance_fields.setdefault(field.name, []).append(field)

    def _method(self, cls: ClassFile, found: Attributes, node: Node) -> None:
        text = self._text
        annotations, result, name, parameters, throws, flags, *rest = node.children
        default, check, function, line = rest
        bits = text.bits(flags, names.METHOD_FLAGS)
        declared = "".join(map(self.descriptor, parameters.children if parameters else ()))
        key = text.word(name), f"({declared}){self.descriptor(result, may_be_void=True)}"
        method = Method(cls, bits & names.JVM_FLAGS, *key)
        if cls.methods.setdefault(key, method) is not method:
            raise text.error(name, f"{name} is declared twice")
        if method.name.startswith(CLASS_MARKER):
            raise text.error(name, "this is not the name of a method")
        if bool(function) == bool(bits & (ABSTRACT | NATIVE)):
            raise text.error(name, "a method has a function, unless it is abstract or native")
        if method.is_constructor and (method.is_static or method.result_type != "V"):
            raise text.error(name, "a constructor is void, and is not static")
        if bits & names.IS_MODEL:
            method.annotations[MODEL] = 0
        if function:
            method.read_code = partial(Code, [], lines={0: text.line(line)})
        found.members[key] = Details(
            read_annotations(text, annotations),
            list(self._class_names(throws)),
            default and read_element(text, default, name),
        )
        self.bindings[method, cls] = Binding(name, bits, function, check)

    def _check_supertypes(self, cls: ClassFile, below: int) -> int:
        """Gives the length of the longest chain of records above it."""
        if cls in self._generations:
            return self._generations[cls]
        _, name, parent, interfaces, *_ = self.nodes[cls].children
        generations = 0
        for token in (parent, *(interfaces.children if interfaces else ())):
            above = self.class_named(token)
            if above.is_interface == (token is parent) or above.access & FINAL:
                wanted = "a class that is not final" if token is parent else "an interface"
                raise self._text.error(token, f"this must be {wanted}")
            if above in self.nodes and below <= MOST_GENERATIONS:
                generations = max(generations, 1 + self._check_supertypes(above, below + 1))
        if max(generations, below) > MOST_GENERATIONS:
            problem = f"is its own supertype, or has more than the limit of {MOST_GENERATIONS}"
            raise self._text.error(name, f"{name} {problem} above it")
        self._generations[cls] = generations
        return generations

    def _inherited(self, cls: ClassFile, node: Node) -> None:
        text = self._text
        name, flags, function, *contracts = node.children
        with text.blaming(name):
            method = names.method_named(self._classes, text.word(name))
        is_inherited = method.owner in self._classes.hierarchy(cls)[:-1]
        if not (is_inherited and method.is_virtual and method.read_code):
            raise text.error(name, f"{cls} inherits no such code")
        if bool(function) != bool(method.owner.source) or (function and any(contracts)):
            raise text.error(name, "a record's method takes a function, and a library's contracts")
        binding = Binding(name, text.bits(flags, names.INHERITED_FLAGS), function, None, *contracts)
        if self.bindings.setdefault((method, cls), binding) is not binding:
            raise text.error(name, f"{name} is declared twice")
