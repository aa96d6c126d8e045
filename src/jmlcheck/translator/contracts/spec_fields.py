"""Ghost fields, model fields and data groups. The class files know nothing of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Body, Function, Selector
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.classfile import (
    GHOST,
    MODEL,
    PUBLIC,
    STATIC,
    ClassFile,
    FieldInfo,
    Method,
)
from jmlcheck.translator.classes.descriptors import kind_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.classes.object_layout import Layout
from jmlcheck.translator.contracts.blocks import Block
from jmlcheck.translator.contracts.cases import NULL_POINTER
from jmlcheck.translator.specs import FIELD_MARKER, ClassSpec, Clause, Frame, Storage

_ACCESSES = ("get_field", "get_static", "put_field", "put_static")
_Define = Callable[[Block, FieldInfo | None, ClassFile], Body]


class SpecFields:
    """The ghost fields, model fields and data groups of a program, with the code that uses them."""

    def __init__(
        self,
        specs: Mapping[ClassFile, ClassSpec],
        classes: Classes,
        layout: Layout,
        methods: Mapping[str, Method],
        clause_function: Callable[[str], Function],
    ) -> None:
        """Adds the fields to their classes, which must not be laid out yet."""
        self._classes = classes
        self._layout = layout
        self._methods = methods
        self._clause_function = clause_function
        self.errors: list[Diagnostic] = []
        self.unbounded: set[FieldInfo] = set()
        self._represents: dict[FieldInfo, dict[ClassFile, Clause]] = defaultdict(dict)
        self._members: dict[FieldInfo, list[tuple[ClassFile, Frame]]] = defaultdict(list)
        self._selectors: dict[tuple[str, FieldInfo | None], Selector] = {}
        self._functions: dict[tuple[str, FieldInfo | None, ClassFile], Function] = {}
        self._numbers: dict[FieldInfo, int] = {}
        for cls, spec in specs.items():
            self._declare(cls, spec)
        for cls in classes.of_user:
            self._take_over_from_interfaces(cls)
        for cls, spec in specs.items():
            self._index(cls, spec)

    def used_by(self, method: str) -> list[FieldInfo]:
        """The field of each access in a woven method."""
        code = self._methods[method].code
        assert code
        return [self._classes.field(args[0]) for name, args in code.insns if name in _ACCESSES]

    def named_by(self, method: str, place: Place) -> FieldInfo | None:
        accesses = self.used_by(method)
        if not accesses:
            self.errors.append(Diagnostic("this must name a field that is no constant", place))
        return accesses[-1] if accesses else None

    def is_indirect(self, declared: FieldInfo) -> bool:
        """Whether it has no slot that is the same in all instances."""
        is_of_interface = declared.owner.is_interface and not declared.access & STATIC
        return MODEL in declared.annotations or is_of_interface

    def is_represented(self, declared: FieldInfo) -> bool:
        return bool(self._represents.get(declared))

    def representation(self, declared: FieldInfo, cls: ClassFile) -> Clause | None:
        """The nearest that instances of the class have."""
        clauses = self._represents.get(declared, {})
        nearest = clauses if declared.access & STATIC else reversed(self._classes.hierarchy(cls))
        return next((clauses[each] for each in nearest if each in clauses), None)

    def accessed_by(self) -> dict[Selector, FieldInfo | None]:
        """The field of each selector so far, or None if it is for all groups of any object."""
        return {selector: declared for (_, declared), selector in self._selectors.items()}

    def emit_read(
        self, out: Builder, declared: FieldInfo, this: Sequence[int], dst: int | None = None
    ) -> int:
        """`this` is empty for a static field."""
        dst = out.register(kind_of(declared.descriptor)) if dst is None else dst
        if self.is_indirect(declared):
            self._emit_call(out, self._read, declared, this, dst)
        elif this:
            out.emit(Op.GET_FIELD, *this, operand=self._layout.field(declared), dst=dst)
        else:
            out.emit(Op.GET_GLOBAL, operand=self._layout.static(declared), dst=dst)
        return dst

    def emit_write(self, out: Builder, declared: FieldInfo, this: int, value: int) -> None:
        """For a ghost field of an interface."""
        self._emit_call(out, self._write, declared, [this, value])

    def emit_allow(self, out: Builder, declared: FieldInfo, this: Sequence[int]) -> None:
        """For an indirect field: adds it, or its data group, to the open frame."""
        self._emit_call(out, self._allow, declared, this)

    def emit_allow_groups(self, out: Builder, this: int) -> None:
        if self._members:
            with out.unless(Op.IF_ZERO, this):
                self._emit_call(out, self._allow_groups, None, [this])

    def _declare(self, cls: ClassFile, spec: ClassSpec) -> None:
        for variable in spec.fields:
            if variable.storage is Storage.JAVA:
                continue
            marker = self._marker(cls, variable.name)
            kind = GHOST if variable.storage is Storage.GHOST else MODEL
            access = PUBLIC | marker.access & STATIC
            declared = FieldInfo(cls, access, variable.name, marker.result_type, None, {kind: 0})
            cls.fields[variable.name] = declared
            self._numbers[declared] = len(self._numbers)
            if variable.is_unbounded:
                self.unbounded.add(declared)

    def _marker(self, cls: ClassFile, name: str) -> Method:
        return next(each for each in cls.methods.values() if each.name == FIELD_MARKER + name)

    def _take_over_from_interfaces(self, cls: ClassFile) -> None:
        """The first class that implements an interface keeps its ghost fields."""
        if cls.is_interface or not cls.super_name or not cls.interfaces or not self._numbers:
            return
        inherited = self._classes.hierarchy(self._classes[cls.super_name])
        for each in self._classes.hierarchy(cls):
            for declared in (
                each.fields.values() if each.is_interface and each not in inherited else ()
            ):
                if GHOST in declared.annotations and not declared.access & STATIC:
                    name = _copy_name(declared)
                    cls.fields[name] = FieldInfo(
                        cls, PUBLIC, name, declared.descriptor, None, {GHOST: 0}
                    )

    def _index(self, cls: ClassFile, spec: ClassSpec) -> None:
        for clause in spec.represents:
            if declared := self._model_field(clause.method, clause.place):
                if cls in self._represents[declared]:
                    message = f"the model field {declared.name} is represented twice in this class"
                    self.errors.append(Diagnostic(message, clause.place))
                self._represents[declared][cls] = clause
        for member in spec.group_members:
            if declared := self._model_field(member.group, member.frame.place):
                self._members[declared].append((cls, member.frame))

    def _model_field(self, method: str, place: Place) -> FieldInfo | None:
        declared = self.named_by(method, place)
        if declared is None:
            return None
        if MODEL not in declared.annotations:
            problem = "is not a model field"
        elif declared.access & STATIC and not self._methods[method].is_static:
            problem = "is static, so what stands for it must be static too"
        else:
            return declared
        self.errors.append(Diagnostic(f"{declared.name} {problem}", place))
        return None

    def _emit_call(
        self,
        out: Builder,
        define: _Define,
        declared: FieldInfo | None,
        arguments: Sequence[int],
        dst: int | None = None,
    ) -> None:
        kinds = [out.registers[each].kind for each in arguments]
        function = partial(self._function, define, declared, kinds)
        if declared and declared.access & STATIC:
            out.emit(Op.CALL, operand=function(declared.owner), dst=dst)
            return
        key = define.__name__, declared
        if key not in self._selectors:
            self._selectors[key] = Selector(
                _name(*key), lambda type_: function(self._layout.class_of(type_))
            )
        out.emit(Op.CALL_VIRTUAL, *arguments, operand=self._selectors[key], dst=dst)

    def _function(
        self, define: _Define, declared: FieldInfo | None, kinds: Sequence[Kind], cls: ClassFile
    ) -> Function:
        def body() -> Body:
            return define(
                Block([(kind, "") for kind in kinds], self._clause_function), declared, cls
            )

        key = define.__name__, declared, cls
        if key not in self._functions:
            self._functions[key] = Function(f"{cls}.{_name(*key[:2])}", body)
        return self._functions[key]

    def _read(self, out: Block, declared: FieldInfo | None, cls: ClassFile) -> Body:
        assert declared
        kind = kind_of(declared.descriptor)
        if clause := self.representation(declared, cls):
            out.exercise(clause.place, clause.text)
            function = self._clause_function(clause.method)
            return out.body(out.compute(kind, Op.CALL, *out.arguments, operand=function))
        if copy := self._copy(declared, cls):
            return out.body(self.emit_read(out, copy, out.arguments))
        return self._refusal(out, declared, cls)

    def _write(self, out: Block, declared: FieldInfo | None, cls: ClassFile) -> Body:
        assert declared
        if copy := self._copy(declared, cls):
            out.emit(Op.SET_FIELD, *out.arguments, operand=self._layout.field(copy))
            return out.body()
        return self._refusal(out, declared, cls)

    def _allow(self, out: Block, declared: FieldInfo | None, cls: ClassFile) -> Body:
        assert declared
        if copy := self._copy(declared, cls):
            out.emit(Op.ALLOW_FIELD, *out.arguments, operand=self._layout.field(copy))
        subject = out.arguments[0] if out.arguments else out.constant(Kind.REF, None)
        is_new = out.compute(Kind.INT, Op.FIRST_VISIT, subject, operand=self._numbers[declared])
        with out.unless(Op.IF_ZERO, is_new):
            for owner, frame in self._members.get(declared, ()):
                if declared.access & STATIC or owner in self._classes.hierarchy(cls):
                    out.allow(frame, out.arguments, self._layout.record(NULL_POINTER))
        return out.body()

    def _allow_groups(self, out: Block, _: FieldInfo | None, cls: ClassFile) -> Body:
        for declared in self._members:
            if declared.owner in self._classes.hierarchy(cls) and not declared.access & STATIC:
                self.emit_allow(out, declared, out.arguments)
        return out.body()

    def _copy(self, declared: FieldInfo, cls: ClassFile) -> FieldInfo | None:
        copies = (each.fields.get(_copy_name(declared)) for each in self._classes.superclasses(cls))
        return next(filter(None, copies), None)

    def _refusal(self, out: Block, declared: FieldInfo, cls: ClassFile) -> Body:
        message = f"{cls} is not among the sources, so it has no ghost field {declared.name}"
        if MODEL in declared.annotations:
            message = (
                f"the model field {declared.name} has no value in {cls}; "
                f"give that class a clause `represents {declared.name} = ...;`"
            )
        out.emit(Op.REFUSE, out.constant(Kind.REF, self._layout.string(message)))
        return out.finish()


def _copy_name(declared: FieldInfo) -> str:
    return f"{declared.owner}.{declared.name}"


def _name(job: str, declared: FieldInfo | None) -> str:
    return f"<{job.strip('_')} {declared.name}>" if declared else f"<{job.strip('_')}>"
