"""Which methods a symbolic run checks."""

import difflib
import re
from collections.abc import Iterator

from jmlcheck.bir.ops import Op
from jmlcheck.options import Options
from jmlcheck.result import InputError, Place, Target, TargetKind
from jmlcheck.translator.jvm.classfile import ABSTRACT, ENUM, MODEL, PRIVATE, SYNTHETIC, Method
from jmlcheck.translator.jvm.descriptors import short_name, signature
from jmlcheck.translator.jvm.linker import Linker
from jmlcheck.translator.specs import SYNTHETIC_PREFIX, Promises
from jmlcheck.translator.targets import Harness

_NOT_FOR_METHODS = {
    "main": "--main",
    "tests": "--tests",
    "threads": "--threads",
    "calls": "--calls",
    "prefix": "--prefix",
    "linearizable": "--linearizable",
    "solved_pools": "--solved-pools",
    "coverage": "--coverage",
    "ltl": "--ltl",
    "ctl": "--ctl",
    "patterns": "--pattern",
    "regex": "--regex",
    "modules": "--module",
    "scheduler": "--scheduler",
    "arguments": "an argument after --",
}


def name_of(method: Method) -> str:
    def type_text(descriptor: str) -> str:
        return short_name(descriptor).rpartition("$")[2]

    parameters = ", ".join(map(type_text, signature(method.descriptor)[0]))
    return f"{method.owner}.{'new' if method.is_constructor else method.name}({parameters})"


def method_of(linker: Linker, harness: Harness) -> Method:
    methods = linker.classes[harness.class_name].methods.values()
    return next(e for e in methods if _is_written(e) and name_of(e) == harness.target.name)


def harnesses_of(linker: Linker, options: Options) -> list[Harness]:
    """Raises InputError."""
    for name, flag in _NOT_FOR_METHODS.items():
        if getattr(options, name) != getattr(Options(), name):
            raise InputError.saying(f"{flag} does not go with --symbolic, which needs no harness")
    classes = sorted(linker.classes.of_user, key=str)
    methods = [each for cls in classes for each in cls.methods.values() if _is_written(each)]
    chosen = [each for name in options.checked_methods for each in _named(name, methods)]
    for name in options.classes:
        own = [each for each in methods if _matches(name, str(each.owner))]
        if not own:
            raise InputError.saying(f"--class {name} is no class of the sources")
        chosen += _by_default(linker, own)
    if not (options.checked_methods or options.classes):
        skipped = [re.sub(r"\\\*", ".*", re.escape(each)) for each in options.skip]
        kept = [
            e
            for e in methods
            if not any(
                re.fullmatch(f"(.*\\.)?{s}", str(e.owner).replace("$", ".")) for s in skipped
            )
        ]
        chosen = [*_by_default(linker, kept)]
    if not chosen:
        raise InputError.saying("nothing to check: no method has a body; see --method")
    return [_harness(each, options) for each in dict.fromkeys(chosen)]


def _is_written(method: Method) -> bool:
    """By the user, with a body."""
    is_generated = method.access & SYNTHETIC or method.name.startswith((SYNTHETIC_PREFIX, "<c"))
    is_of_enum = method.owner.access & ENUM and method.name in ("<init>", "values", "valueOf")
    is_model = MODEL in method.annotations or MODEL in method.owner.annotations
    return method.read_code is not None and not (is_generated or is_of_enum or is_model)


def _by_default(linker: Linker, methods: list[Method]) -> Iterator[Method]:
    """Those that a contract binds. If there are none, all that others can call."""
    contracts = linker.contracts

    def has_cases(method: Method) -> bool:
        return any(spec.cases for _, spec in contracts.specs_binding(method, method.owner))

    def is_open(method: Method) -> bool:
        spec, cls = contracts.own_spec(method), method.owner
        is_main = method.name == "main" and method.is_static
        is_abstract_constructor = method.is_constructor and cls.access & ABSTRACT
        is_hidden = method.access & PRIVATE or (spec and spec.helper) or not cls.simple_name
        return not (is_hidden or is_main or is_abstract_constructor)

    def has_invariants(method: Method) -> bool:
        specs = (contracts.class_specs.get(e) for e in linker.classes.hierarchy(method.owner))
        promises = (
            e
            for spec in specs
            if spec
            for e in (spec.static, spec.instance)[: 2 - method.is_static]
        )
        return any(each != Promises() for each in promises)

    def has_statements(method: Method) -> bool:
        return any(each.op is Op.ASSESS for each in linker.function(method).body.code)

    bound = [
        e
        for e in methods
        if has_cases(e) or (is_open(e) and (has_invariants(e) or has_statements(e)))
    ]
    return iter(bound) if bound else filter(is_open, methods)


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
