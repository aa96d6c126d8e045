"""What a harness needs to know of the contracts of the methods that it calls."""

from collections.abc import Iterable, Iterator

from jmlcheck.base.graphs import reachable
from jmlcheck.translator.classes.bytecode import methods_named_by
from jmlcheck.translator.classes.classfile import ClassFile, FieldInfo, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import is_reference, signature, slots_of
from jmlcheck.translator.classes.fragments import fragments_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.contracts.resolver import Contracts
from jmlcheck.translator.specs import Clause, SpecCase


def parameter_names(method: Method) -> Iterator[str]:
    variables = method.code.variables if method.code else ()
    names = {slot: name for start, slot, name, _ in variables if start == 0}
    slot = int(not method.is_static)
    for position, descriptor in enumerate(signature(method.descriptor)[0]):
        yield names.get(slot, f"arg{position}")
        slot += slots_of(descriptor)


def nullable_parameters(contracts: Contracts, method: Method, cls: ClassFile) -> list[bool]:
    types = signature(method.descriptor)[0]
    specs = contracts.specs_binding(method, cls)
    spec = contracts.own_spec(method) or (specs[-1][1] if specs else None)
    if spec is None:
        # In a file with JML, javac wrote it: a record's constructor, or an inner class's.
        is_free = not contracts.invariants.is_specified(method.owner)
        names, own = parameter_names(method), contracts.class_specs.get(method.owner)
        is_record = method.is_constructor and method.owner.super_name == "java/lang/Record"
        nullable = {each.name for each in own.fields if not each.non_null} if own else set()
        return [
            (is_free or (is_record and name in nullable)) and is_reference(each) and "$" not in name
            for each, name in zip(types, names, strict=True)
        ]
    allowed = [False] * (len(types) - len(spec.parameters)) + [
        not each.non_null for each in spec.parameters
    ]
    return [is_reference(each) and may for each, may in zip(types, allowed, strict=True)]


def clause_texts(
    contracts: Contracts, classes: Classes, method: Method, cls: ClassFile
) -> Iterator[str]:
    """Of its own contract, and of its class's."""
    cases = (case for _, spec in contracts.specs_binding(method, cls) for case in spec.cases)
    clauses = (
        *(each for case in cases for each in _of_case(case)),
        *_of_class(contracts, classes, cls),
    )
    return (clause.text for clause in clauses)


def has_jml(contracts: Contracts, classes: Classes, cls: ClassFile) -> bool:
    """`@GuardedBy` is none."""
    methods = [method for each in classes.hierarchy(cls) for method in each.methods.values()]
    return (
        any(_of_class(contracts, classes, cls))
        or any(
            e.cases or e.pure or e.atomic for e in filter(None, map(contracts.own_spec, methods))
        )
        or any(any(fragments_of(each)) for each in methods if each.owner.source)
    )


def fields_read_by_clauses(
    contracts: Contracts, classes: Classes, cls: ClassFile
) -> frozenset[FieldInfo]:
    """By those of the class and of its methods."""
    return fields_read_by(classes, _woven_methods(contracts, classes, cls))


def fields_read_by(classes: Classes, methods: Iterable[Method]) -> frozenset[FieldInfo]:
    """The fields that the methods read, with all that they can call outside the JDK."""
    read: set[FieldInfo] = set()

    def visit(method: Method) -> Iterator[Method]:
        for each in method.code.insns if method.code else ():
            if each.name in ("get_field", "get_static"):
                read.add(classes.field(each.args[0]))
            called = (e for member in methods_named_by(each) for e in callees(classes, member))
            yield from (callee for callee in called if not callee.owner.is_jdk)

    reachable(methods, visit)
    return frozenset(each for each in read if not each.owner.is_jdk)


def callees(classes: Classes, member: Member) -> Iterator[Method]:
    resolved = classes.method(member)
    yield resolved
    for cls in classes.of_user if resolved.is_virtual else ():
        own = cls.methods.get((member.name, member.descriptor))
        if own and resolved.owner in classes.hierarchy(cls):
            yield own


def clause_methods(contracts: Contracts, method: Method, cls: ClassFile) -> list[Method]:
    """The woven methods of its own contract."""
    cases = [case for _, spec in contracts.specs_binding(method, cls) for case in spec.cases]
    names = [each.method for case in cases for each in _of_case(case)]
    names += (old.method for case in cases for old in case.olds)
    return [*map(contracts.clause_method, names)]


def _woven_methods(contracts: Contracts, classes: Classes, cls: ClassFile) -> Iterator[Method]:
    methods = (method for each in classes.hierarchy(cls) for method in each.methods.values())
    cases = [case for spec in filter(None, map(contracts.own_spec, methods)) for case in spec.cases]
    specs = filter(None, map(contracts.class_specs.get, classes.hierarchy(cls)))
    constraints = (
        e for spec in specs for e in (*spec.instance.constraints, *spec.static.constraints)
    )
    names = (
        *(each.method for case in cases for each in _of_case(case)),
        *(old.method for case in cases for old in case.olds),
        *(each.method for each in _of_class(contracts, classes, cls)),
        *(old.method for each in constraints for old in each.olds),
    )
    return map(contracts.clause_method, names)


def _of_case(case: SpecCase) -> tuple[Clause, ...]:
    return (*case.requires, *case.implied, *case.ensures, *case.signals, *case.when)


def _of_class(contracts: Contracts, classes: Classes, cls: ClassFile) -> Iterator[Clause]:
    for spec in filter(None, map(contracts.class_specs.get, classes.hierarchy(cls))):
        yield from spec.represents
        for promises in (spec.instance, spec.static):
            yield from (*promises.invariants, *promises.initially)
            yield from (constraint.clause for constraint in promises.constraints)
