"""Writes the subclass of `jmlcheck.harness.Scenario` for one class."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.base.options import ClassOptions
from jmlcheck.base.variants import BASIC, Focus, Variant
from jmlcheck.bir.code import Contract, Program
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    FINAL,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import descriptor_of
from jmlcheck.translator.contracts.methods import Caller, precondition_mark
from jmlcheck.translator.lowering.intrinsics import CATALOG
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.lowering.lowering import Lowering
from jmlcheck.translator.synthetic.callsites import adapt
from jmlcheck.translator.synthetic.invokers import number
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.catalog import Catalog
from jmlcheck.translator.targets.generated.code import (
    A_LINK,
    AN_OBJECT,
    DUPLICATE,
    RETURN,
    SCENARIO,
    TARGET,
    DryRun,
    class_literal,
    inline,
    static,
    switch,
)
from jmlcheck.translator.targets.generated.final_state import (
    FINAL_STATE,
    add_field_reader,
    invariants_check,
)
from jmlcheck.translator.targets.generated.instances import invocation
from jmlcheck.translator.targets.generated.operations import Operation, Parameter, Widen
from jmlcheck.translator.targets.generated.protocol import Parameters
from jmlcheck.translator.targets.generated.settings import Settings

_CALL, _EARLIER = insn("load", Kind.INT, 1), insn("load", Kind.REF, 2)
_VOID = class_literal(descriptor_of("java/lang/Void"))
_CONTENTS = Member("jmlcheck/harness/Contents", "ofResult", f"({AN_OBJECT})I")
_STATE = _CONTENTS._replace(name="ofState")
_ANSWER = Member(FINAL_STATE, "answer", "(I)I")
_NOTING = Member("jmlcheck/harness/FurtherCalls", "noteResult", f"({AN_OBJECT})I")
_PERFORM = f"(I{A_LINK}){AN_OBJECT}"
_MOST_GROUPS = 16
_THREADS = Parameters._fields.index("threads")


class Scenario(Struct, frozen=True):
    """A generated harness: its program, and what a search and a report need to know of it."""

    program: Program
    catalog: Catalog
    calls: Calls
    summaries: Sequence[str]
    """Each basic operation with its pools, in words."""
    required_marks: Mapping[Diagnostic, Diagnostic]
    """As for a `Plan`."""


def generate(
    linker: Linker,
    cls: ClassFile,
    options: ClassOptions,
    most_calls: int,
    *,
    is_linearizable: bool,
    widened: Widen | None = None,
    variant: Variant = BASIC,
    dry_run: DryRun | None = None,
) -> Scenario:
    """The linker must not have translated any code yet. Raises InputError.

    Any variant but the basic one gets the operations of every focus. `dry_run` tries out the ways
    to build a library's class.
    """
    settings = Settings(cls, options)
    if len(options.one_thread) > _MOST_GROUPS:
        raise InputError.saying(
            f"{settings.hint('one-thread')} may have at most {_MOST_GROUPS} groups"
        )
    linker.contracts.serve_client(cls, all_atomic=is_linearizable)
    is_extended = variant.focus is not Focus.BASIC
    calls = Calls(linker, cls, settings, most_calls, is_extended=is_extended, dry_run=dry_run)
    _refuse_unless_made(cls, calls, settings)
    settings.refuse_unused()
    if widened:
        calls.widen(widened)
    summaries = [each.text for each in calls.recipes]
    summaries += (each.summary for each in (*calls.makers, *calls.operations))
    required_marks = dict(_musts(linker, cls, calls, settings))
    if is_extended:
        # Imported here, since a check that fails needs none of it.
        from jmlcheck.translator.targets.generated.variations import vary

        vary(linker, calls, variant)
    catalog = Catalog(linker, cls, calls)
    main = _ScenarioWriter(linker, cls, calls).write()
    program = linker.program(main, catalog=catalog)
    return Scenario(program, catalog, calls, summaries, required_marks)


def _refuse_unless_made(cls: ClassFile, calls: Calls, settings: Settings) -> None:
    place = Place(cls.source, 1) if cls.source else None
    lines = filter(None, map(calls.place_of, cls.methods.values()))
    place = min(lines, default=place)
    if not (calls.operations or calls.makers or calls.recipes):
        problem = f"nothing to check: {cls} has no method or constructor that a client can call"
        raise InputError(*calls.errors or [Diagnostic(problem, place)])
    if not (calls.makers or calls.constructions):
        problem = (
            f"{cls} cannot be built: it has no constructor or factory that the harness can call; "
            "give --new with a Java expression that makes one, name a static method that does in "
            f"{settings.hint('factories')}, or list the class in `skip`"
        )
        raise InputError(*calls.errors, Diagnostic(problem, place))


def _musts(
    linker: Linker, cls: ClassFile, calls: Calls, settings: Settings
) -> Iterator[tuple[Diagnostic, Diagnostic]]:
    advice = f"give it other arguments with {settings.hint('pools')}"
    for operation in (*calls.makers, *calls.operations):
        method = operation.method
        is_inherited = method.is_virtual and operation not in calls.makers
        specs = linker.contracts.specs_binding(method, cls if is_inherited else method.owner)
        if any(case.requires for _, spec in specs for case in spec.cases):
            reason = (
                f"the precondition of {method.short_name} never held; {advice}, or allow more calls"
            )
            yield precondition_mark(method), Diagnostic(reason, calls.place_of(method))
        for parameter in (each for each in operation.parameters if each.needs_result):
            reason = (
                f"no earlier call gave {method.short_name} a value for `{parameter.name}`; allow "
                "more calls, or name a static method that makes one in "
                f"{settings.hint('factories')}"
            )
            yield result_mark(method, parameter), Diagnostic(reason, calls.place_of(method))
    if calls.makers:
        reason = (
            f"no {cls} was built, since every attempt threw or was not allowed; {advice} or "
            "`factories`"
        )
        yield MADE, Diagnostic(reason, calls.place_of(calls.makers[0].method))
    elif calls.recipes:
        yield MADE, Diagnostic(f"no {cls} was built: `{calls.recipes[0].text}` never returned")


MADE = Diagnostic("the object was built")


def result_mark(method: Method, parameter: Parameter) -> Diagnostic:
    return Diagnostic(f"{method} got a result for {parameter.name}")


class _ScenarioWriter:
    def __init__(self, linker: Linker, cls: ClassFile, calls: Calls) -> None:
        self._linker = linker
        self._class = cls
        self._calls = calls
        self._made = linker.classes.define(ClassFile(f"{SCENARIO}$", FINAL | SYNTHETIC, SCENARIO))

    def write(self) -> Method:
        """Gives its main."""
        calls, instances = self._calls, self._calls.pools.instances
        noted = [inline(_note_made)] if calls.recipes else []
        branches = [
            *(self._branch(each, self._method_call) for each in calls.operations),
            *(self._branch(each, self._maker_call) for each in calls.makers),
            *([*each.code, *noted, RETURN] for each in calls.constructions),
        ]
        self._add(
            "perform",
            _PERFORM,
            switch([_CALL, static(CATALOG, "branchOf", "(I)I")], branches),
        )
        self._add("prepare", "()V", [*instances.preparation, insn("leave", False)])
        self._add("build", f"(I){AN_OBJECT}", instances.builder())
        resolved, reference = self._linker.classes.method, insn("load", Kind.REF, 1)
        self._add_trial("tryPrivate", resolved(_CONTENTS), reference, is_private=True)
        self._add_trial("tryShared", resolved(_CONTENTS), reference)
        self._add_trial("tryNoting", resolved(_NOTING), reference)
        self._add_trial("tryCall", resolved(_ANSWER), _CALL)
        self._add_trial("tryArgument", resolved(_STATE), reference)
        self._add_trial("tryState", add_field_reader(self._linker, self._class, self._made))
        self._add(
            "isDeliberate",
            "(Ljava/lang/Throwable;)Z",
            [insn("load", Kind.REF, 1), inline(_is_marked), RETURN],
        )
        self._add("checkInvariants", "()V", self._invariants_check())
        run = insn("invoke", "virtual", Member(SCENARIO, "run", "()V"))
        return self._add(
            "<launch>", "()V", [insn("new", self._made.name), run, insn("leave", False)], STATIC
        )

    def _add(self, name: str, descriptor: str, insns: list[Insn], access: int = PUBLIC) -> Method:
        return self._made.add_method(access, name, descriptor, Code(insns))

    def _branch(self, operation: Operation, code: Callable[[Operation], list[Insn]]) -> list[Insn]:
        """What may never run is a method of its own, which is translated only if it does."""
        if operation.focus is Focus.BASIC:
            return code(operation)
        own = self._add(f"<perform {len(self._made.methods)}>", _PERFORM, code(operation))
        this = insn("load", Kind.REF, 0)
        return [this, _CALL, _EARLIER, insn("invoke", "special", own.member), RETURN]

    def _add_trial(self, name: str, tried: Method, *loads: Insn, is_private: bool = False) -> None:
        function = self._linker.function(tried)
        contract = Contract("the harness's look", None, function, is_fixed=True)
        trial = inline(partial(_try, contract, len(loads), is_private))
        self._add(name, tried.descriptor, [*loads, trial, RETURN])

    def _arguments(self, operation: Operation) -> Iterator[Insn]:
        for position, parameter in enumerate(operation.parameters):
            name = f"<{parameter.name} {len(self._made.methods)}>"
            code = switch(
                [insn("load", Kind.INT, 1)], [[*each.code, RETURN] for each in parameter.pool]
            )
            pool = self._add(name, f"({A_LINK}I){parameter.descriptor}", code, STATIC)
            yield from (_EARLIER, _CALL, number(position), static(CATALOG, "choiceOf", "(II)I"))
            yield insn("invoke", "static", pool.member)
        for position, parameter in enumerate(operation.parameters):
            if parameter.needs_result:
                depth = len(operation.parameters) - position
                yield inline(partial(_note_given, result_mark(operation.method, parameter), depth))

    def _method_call(self, operation: Operation) -> list[Insn]:
        method = operation.method
        seen_from = method.owner if operation.is_on_result else self._class
        specs = self._linker.contracts.specs_binding(method, seen_from)
        marks = [inline(partial(_exercise_atomic, spec.atomic)) for _, spec in specs if spec.atomic]
        result = [_VOID] if method.result_type == "V" else adapt(method.result_type, AN_OBJECT)
        return [
            *marks,
            *self._arguments(operation),
            inline(partial(_call_as_client, method)),
            *result,
            RETURN,
        ]

    def _maker_call(self, operation: Operation) -> list[Insn]:
        method = operation.method
        blank = [insn("new", method.owner.name), DUPLICATE] if method.is_constructor else []
        call = inline(partial(_call_as_client, method))
        return [*blank, *self._arguments(operation), call, inline(_note_made), RETURN]

    def _invariants_check(self) -> list[Insn]:
        has_object = self._calls.needs_object
        invariants = invariants_check(self._linker, self._class, has_object=has_object)
        check = inline(
            lambda lowering: lowering.out.emit(Op.CHECK, lowering.stack.pop(), operand=invariants)
        )
        return [TARGET, check, insn("leave", False)]


def _call_as_client(method: Method, lowering: Lowering) -> None:
    lowering.call(invocation(method), method, Caller.CLIENT)


def _try(contract: Contract, arguments: int, is_private: bool, lowering: Lowering) -> None:
    op = Op.PRIVATE_TRIAL if is_private else Op.TRIAL
    lowering.produce(Kind.INT, op, *lowering.stack.pop_many(arguments), operand=contract)


def _is_marked(lowering: Lowering) -> None:
    lowering.produce(Kind.INT, Op.MARKED, lowering.stack.pop())


def _note_made(lowering: Lowering) -> None:
    out = lowering.out
    with out.unless(Op.IF_NONZERO, lowering.stack.entries[-1].register):
        out.emit(Op.REJECT)
    out.emit(Op.REACH, operand=MADE)


def _note_given(mark: Diagnostic, depth: int, lowering: Lowering) -> None:
    """All arguments are on the stack, so the call is made."""
    with lowering.out.unless(Op.IF_ZERO, lowering.stack.entries[-depth].register):
        lowering.out.emit(Op.REACH, operand=mark)


def _exercise_atomic(place: Place, lowering: Lowering) -> None:
    out = lowering.out
    threads = out.compute(Kind.INT, Op.PARAMETER, out.constant(Kind.INT, _THREADS))
    with out.unless(Op.IF_LE, threads, out.constant(Kind.INT, 1)):
        out.emit(Op.REACH, operand=Diagnostic("atomic", place))
