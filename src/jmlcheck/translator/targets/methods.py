"""Which methods a symbolic run checks."""

import difflib
import re
from collections.abc import Iterator

from jmlcheck.base.diagnostics import InputError, Place
from jmlcheck.base.options import Options
from jmlcheck.result import Target, TargetKind
from jmlcheck.translator.classes.classfile import (
    ABSTRACT,
    ENUM,
    MODEL,
    PRIVATE,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.descriptors import short_name, signature
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Specs
from jmlcheck.translator.targets.annotated import AnnotatedClasses
from jmlcheck.translator.targets.finder import Harness, skip_pattern

_CALL_OF_SUPER = 3
"""Instructions."""
_NOT_FOR_METHODS = {
    "main": "--main",
    "tests": "--tests",
    "new": "--new",
    "threads": "--threads",
    "calls": "--calls",
    "prefix": "--prefix",
    "linearizable": "--linearizable",
    "solved_pools": "--solved-pools",
    "ltl": "--ltl",
    "ctl": "--ctl",
    "patterns": "--pattern",
    "regex": "--regex",
    "modules": "--module",
    "scheduler": "--scheduler",
    "arguments": "an argument after --",
}


def name_of(method: Method) -> str:
    def parameters(each: Method) -> list[str]:
        return [short_name(e).rpartition("$")[2] for e in signature(each.descriptor)[0]]

    shown = parameters(method)
    rivals = (e for e in method.owner.methods.values() if e.name == method.name and is_written(e))
    if sum(parameters(each) == shown for each in rivals) > 1:
        full = signature(method.descriptor)[0]
        shown = [
            e.lstrip("[")[1:-1].replace("/", ".") + "[]" * e.count("[")
            if e.endswith(";")
            else short_name(e)
            for e in full
        ]
    return f"{method.owner}.{'new' if method.is_constructor else method.name}({', '.join(shown)})"


def method_of(linker: Linker, harness: Harness) -> Method:
    methods = linker.classes[harness.class_name].methods.values()
    return next(e for e in methods if is_written(e) and name_of(e) == harness.target.name)


def harnesses_of(linker: Linker, specs: Specs, options: Options) -> list[Harness]:
    """Raises InputError."""
    for name, flag in _NOT_FOR_METHODS.items():
        if getattr(options, name) != getattr(Options(), name):
            raise InputError.saying(f"{flag} does not go with --symbolic, which needs no harness")
    classes = sorted(linker.classes.of_user, key=str)
    methods = [each for cls in classes for each in cls.methods.values() if is_written(each)]
    chosen = [each for name in options.checked_methods for each in _named(name, methods)]
    for name in options.classes:
        if not (named := [each for each in classes if _matches(name, str(each))]):
            raise InputError.saying(f"--class {name} is no class of the sources")
        chosen += _by_default(linker, named)
    if not (options.checked_methods or options.classes):
        annotated = AnnotatedClasses(linker.classes, specs)
        files = {each.source for each in classes if annotated.has_jml(each)}
        kept = [each for each in classes if each.source in files or not files]
        skipped = [*map(skip_pattern, options.skip)]
        chosen = [
            each
            for each in _by_default(linker, kept)
            if not any(e.fullmatch(str(each.owner).replace("$", ".")) for e in skipped)
        ]
    if not chosen:
        raise InputError.saying("nothing to check: no method has a body; see --method")
    return [_harness(each, options) for each in dict.fromkeys(chosen)]


def is_written(method: Method) -> bool:
    """By the user, with a body."""
    is_generated = method.access & SYNTHETIC or method.name.startswith((SYNTHETIC_PREFIX, "<c"))
    is_of_enum = method.owner.access & ENUM and method.name in ("<init>", "values", "valueOf")
    is_model = MODEL in method.annotations or MODEL in method.owner.annotations
    return method.read_code is not None and not (is_generated or is_of_enum or is_model)


def is_compiler_made(method: Method) -> bool:
    """A record's `equals`, `hashCode` or `toString`, or an accessor that only gives its field."""
    if method.owner.super_name != "java/lang/Record" or not method.code:
        return False
    names = [each.name for each in method.code.insns]
    sites = (each.args[0] for each in method.code.insns if each.name == "dynamic")
    is_accessor = method.name in method.owner.fields and names == ["load", "get_field", "leave"]
    return is_accessor or any(each.bootstrap.owner.endswith("/ObjectMethods") for each in sites)


def _by_default(linker: Linker, classes: list[ClassFile]) -> Iterator[Method]:
    """Inherited ones too, since they can break a subclass's invariants."""
    own = {*linker.classes.of_user}
    for cls in dict.fromkeys(e for each in classes for e in linker.classes.hierarchy(each)):
        methods = filter(is_written, cls.methods.values()) if cls in own else ()
        yield from (each for each in methods if _is_due(linker, each))


def _is_due(linker: Linker, method: Method) -> bool:
    contracts, cls = linker.contracts, method.owner
    if any(spec.cases for _, spec in contracts.specs_binding(method, cls)):
        return True
    spec = contracts.own_spec(method)
    if method.access & PRIVATE or (spec and spec.helper) or not cls.simple_name:
        return False
    if is_compiler_made(method):
        return False
    if method.is_constructor:
        is_empty = method.code is not None and len(method.code.insns) <= _CALL_OF_SUPER
        has_invariants = contracts.invariants.declarers(cls, static=False)
        return not cls.access & ABSTRACT and bool(has_invariants or not is_empty)
    return not (method.name == "main" and method.is_static)


def _matches(wanted: str, name: str) -> bool:
    return f".{name.replace('$', '.')}".endswith(f".{wanted.replace('$', '.')}")


def _named(wanted: str, methods: list[Method]) -> list[Method]:
    """All overloads, unless the parameters are given."""
    spelled = re.sub(r"\s", "", wanted)
    names = {each: name_of(each).replace(" ", "") for each in methods}
    names = {e: name if "(" in spelled else name.partition("(")[0] for e, name in names.items()}
    if found := [each for each, name in names.items() if _matches(spelled, name)]:
        return found
    short = [".".join(re.split(r"[.$]", e.partition("(")[0])[-2:]) for e in names.values()]
    close = difflib.get_close_matches(spelled, short, n=1)
    advice = f"; did you mean {close[0]}?" if close else ""
    raise InputError.saying(f"--method {wanted} is no method of the sources with a body{advice}")


def _harness(method: Method, options: Options) -> Harness:
    cls, lines = method.owner, method.code.lines.values() if method.code else ()
    place = Place(cls.source, min(lines, default=1)) if cls.source else None
    target = Target(TargetKind.METHOD, name_of(method), place)
    return Harness(target, cls.name, options, expects_jml=False)
