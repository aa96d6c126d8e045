"""Makes the code that JUnit's runner would run for one test."""

from collections.abc import Sequence
from dataclasses import dataclass

from jmlcheck.base.diagnostics import Place
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import Catch, Code, Insn, insn
from jmlcheck.translator.classes.classfile import (
    FINAL,
    PUBLIC,
    STATIC,
    SYNTHETIC,
    ClassFile,
    Method,
)
from jmlcheck.translator.classes.constant_pool import Literal, Member
from jmlcheck.translator.classes.descriptors import CLASS, OBJECT, STRING, class_name_of, short_name
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.synthetic.invokers import NULL, number
from jmlcheck.translator.targets.junit.ends import ENDED, SKIPPED

_RUN, _TIME_LIMITED = "jmlcheck/vm/TestRun", "jmlcheck/vm/TimeLimited"
_THROWABLE = "Ljava/lang/Throwable;"
_IN_THREAD = Member(_TIME_LIMITED, "callInThread", f"(L{OBJECT};Z)L{OBJECT};")
_END, _FIRST_INSTANCE = 1, 2
"""Slots of the launcher's locals."""

_IS_SKIPPED = 2
"""As TestRun.SKIPPED."""
_PRIMITIVE_CLASS = Member(CLASS, "getPrimitiveClass", f"(L{STRING};)L{CLASS};")

# What TimeLimited.java lists, so that it is said once.
NO_TIME_OUT = "No time limit of JUnit's runs out."


@dataclass(frozen=True)
class Call:
    """One call that JUnit's runner makes: of a test, or of a method before or after it."""

    method: Member
    is_static: bool = False
    arguments: tuple[Insn, ...] = ()
    """Code that pushes them."""
    expected: str | None = None
    """The class of the exception that it must throw."""
    has_time_limit: bool = False
    in_own_thread: bool = False
    as_daemon: bool = False


@dataclass(frozen=True)
class Fixture:
    """A test class, or one that encloses it."""

    constructor: Member
    before_all: Sequence[Call]
    before_each: Sequence[Call]
    after_each: Sequence[Call]
    after_all: Sequence[Call]
    is_made_first: bool = False
    """Its instance exists before `before_all`."""


@dataclass(frozen=True)
class Script:
    """The objects to make and the calls to run for one test."""

    fixtures: Sequence[Fixture]
    """Outermost first."""
    test: Call
    aborts: Sequence[str]
    """The exceptions that stand for a failed assumption."""
    assumptions: tuple[str, ...] = ()
    clears_interrupts: bool = True

    @property
    def has_time_limit(self) -> bool:
        groups = ((f.before_all, f.before_each, f.after_each, f.after_all) for f in self.fixtures)
        calls = (call for each in groups for group in each for call in group)
        return any(call.has_time_limit for call in (self.test, *calls))


@dataclass(frozen=True)
class Delegation:
    """A test that JUnit's own runner, or the runtime's engine, must run."""

    class_name: str
    code: Sequence[Insn]
    """Runs the test, and pushes one of the ends that TestRun.java names."""
    assumptions: tuple[str, ...] = ()
    has_time_limit: bool = False


def string(text: str) -> Insn:
    return insn("literal", Literal("string", text))


def class_literal(descriptor: str) -> list[Insn]:
    if len(descriptor) > 1:
        return [insn("literal", Literal("class", class_name_of(descriptor)))]
    return [string(str(short_name(descriptor))), insn("invoke", "static", _PRIMITIVE_CLASS)]


def make_runner(script: Script | Delegation, place: Place | None, classes: Classes) -> Method:
    """A static method that takes a main's arguments."""
    if isinstance(script, Script):
        owner, code = script.fixtures[-1].constructor.owner, _Runner(script, place, classes).make()
    else:
        insns = [_helper("begin", "()V"), *script.code, insn("store", Kind.INT, _END)]
        owner, code = script.class_name, _new_code(insns, place)
    insns = code.insns
    insns += [insn("load", Kind.INT, _END), number(_IS_SKIPPED)]
    insns += [insn("branch", len(insns) + 3, "!=", 2), insn("mark", SKIPPED), insn("leave", False)]
    insns += [insn("mark", ENDED), insn("load", Kind.INT, _END)]
    insns += [insn("branch", len(insns) + 2, "==", 1), _helper("abort", "()V")]
    insns.append(insn("leave", False))
    return _define(f"{owner}$$Launcher$", OBJECT, place, classes).add_method(
        STATIC | SYNTHETIC, "<launch>", "([Ljava/lang/String;)V", code
    )


class _Runner:
    def __init__(self, script: Script, place: Place | None, classes: Classes) -> None:
        self._script = script
        self._place = place
        self._classes = classes
        self._code = _new_code([], place)
        self._instances = 0

    def make(self) -> Code:
        self._code.insns += [_helper("begin", "()V"), number(0), insn("store", Kind.INT, _END)]
        self._class_level(0)
        return self._code

    def _class_level(self, level: int) -> None:
        fixture = self._script.fixtures[level]
        unmade = self._construct(level) if fixture.is_made_first else []
        stopped = [jump for call in fixture.before_all for jump in self._step(call, level)]
        if level + 1 < len(self._script.fixtures):
            self._class_level(level + 1)
        else:
            self._method_level(level)
        if self._script.clears_interrupts:
            self._code.insns.append(_helper("clearInterrupt", "()V"))
        self._land(stopped)
        for call in fixture.after_all:
            self._land(self._step(call, level))
        self._land(unmade)

    def _method_level(self, innermost: int) -> None:
        fixtures = list(enumerate(self._script.fixtures))
        unmade, stopped = self._construct(innermost), []
        for level, fixture in fixtures:
            stopped += [jump for call in fixture.before_each for jump in self._step(call, level)]
        self._land(stopped + self._step(self._script.test, innermost))
        for level, fixture in reversed(fixtures):
            for call in fixture.after_each:
                self._land(self._step(call, level))
        self._land(unmade)

    def _construct(self, last: int) -> list[int]:
        insns, begin = self._code.insns, len(self._code.insns)
        for level in range(self._instances, last + 1):
            constructor = self._script.fixtures[level].constructor
            insns += [insn("new", constructor.owner), insn("duplicate", 1, 0)]
            insns += [_instance(level - 1)] if level else []
            insns.append(insn("invoke", "special", constructor))
            insns.append(insn("store", Kind.REF, _FIRST_INSTANCE + level))
        self._instances = last + 1
        return self._guard(begin) if len(insns) > begin else []

    def _step(self, call: Call, level: int) -> list[int]:
        """Gives the jumps that are taken if it throws."""
        insns, begin = self._code.insns, len(self._code.insns)
        if call.in_own_thread:
            body = _new_code([*_invoke(call, insn("load", Kind.REF, 1)), NULL], self._place)
            body.insns.append(insn("leave", True))
            name = f"{self._script.fixtures[-1].constructor.owner}$$TimeLimited$"
            made = _define(name, _TIME_LIMITED, self._place, self._classes)
            made.add_method(PUBLIC | SYNTHETIC, "call", f"(L{OBJECT};)L{OBJECT};", body)
            insns += [insn("new", made.name), NULL if call.is_static else _instance(level)]
            insns += [number(call.as_daemon), insn("invoke", "virtual", _IN_THREAD)]
            insns.append(insn("discard", 1))
        else:
            insns += _invoke(call, _instance(level))
        if call.expected:
            end = len(insns)
            insns.append(insn("literal", Literal("class", call.expected)))
            insns += [_helper("notThrown", f"(L{CLASS};){_THROWABLE}"), insn("throw")]
            self._code.catches.append(Catch(begin, end, len(insns), call.expected))
            insns.append(insn("discard", 1))
        return self._guard(begin)

    def _guard(self, begin: int) -> list[int]:
        insns, end = self._code.insns, len(self._code.insns)
        passed = self._jump()
        self._code.catches += [Catch(begin, end, len(insns), name) for name in self._script.aborts]
        insns += [insn("discard", 1), number(1), insn("store", Kind.INT, _END)]
        aborted = self._jump()
        self._code.catches.append(Catch(begin, end, len(insns), None))
        tears_down = any(each.after_each or each.after_all for each in self._script.fixtures)
        insns.append(_helper("failBeforeTearDown" if tears_down else "fail", f"({_THROWABLE})V"))
        failed = self._jump()
        self._land([passed])
        return [aborted, failed]

    def _jump(self) -> int:
        """Keeps room for a jump, which `_land` fills in."""
        self._code.insns.append(insn("nop"))
        return len(self._code.insns) - 1

    def _land(self, jumps: list[int]) -> None:
        for index in jumps:
            self._code.insns[index] = insn("goto", len(self._code.insns))


def _new_code(insns: list[Insn], place: Place | None) -> Code:
    return Code(insns, lines={0: place.line} if place else {})


def _define(name: str, parent: str, place: Place | None, classes: Classes) -> ClassFile:
    source = place.file if place else None
    return classes.define(ClassFile(name, FINAL | SYNTHETIC, parent, (), source))


def _invoke(call: Call, receiver: Insn) -> list[Insn]:
    if call.is_static:
        return [*call.arguments, insn("invoke", "static", call.method)]
    return [receiver, *call.arguments, insn("invoke", "virtual", call.method)]


def _instance(level: int) -> Insn:
    return insn("load", Kind.REF, _FIRST_INSTANCE + level)


def _helper(name: str, descriptor: str) -> Insn:
    return insn("invoke", "static", Member(_RUN, name, descriptor))
