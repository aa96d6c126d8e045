"""Finds readings of the clock and random draws that cannot matter, and gives them to `Idle`.

A value is idle if, within its method, it goes only to output, to `sleep` (a draw) or to one
generator's seed (a reading). It may pass through arithmetic, locals, boxes, conversions,
concatenation, format arguments and a supplier. Any other use, such as a branch, a field, a return
or another call, makes it matter.

The same flow tells which identity hashes are only printed, and so need not be retired.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jmlcheck.base.patterns import LazyPattern
from jmlcheck.bir.ops import Op
from jmlcheck.bir.types import Kind
from jmlcheck.translator.classes.bytecode import CallSite, Catch, Insn, successors_of
from jmlcheck.translator.classes.classfile import Method
from jmlcheck.translator.classes.constant_pool import Handle, Literal, Member
from jmlcheck.translator.classes.descriptors import (
    STRING,
    descriptor_of,
    is_reference,
    signature,
    slots_of,
)
from jmlcheck.translator.classes.errors import UnsupportedError
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.lowering.protocols import Emitter
from jmlcheck.translator.synthetic import callsites

_IDLE = "jmlcheck/vm/Idle"
_GENERATOR = "java/util/random/RandomGenerator"
_STAND_IN = Member(_IDLE, "standIn", f"(L{_GENERATOR};)L{_GENERATOR};")
_NEW_DATE = Member("java/util/Date", "<init>", "()V")
_FORGET_SEED = Member(_IDLE, "forgetSeed", "(Ljava/util/Random;)V")
_SUPPLIER = "Ljava/util/function/Supplier;"
_CONCATENATION = "makeConcatWithConstants"
_MOST_STEPS = 20_000
_HAS_SEEDED = -1
"""Among the derived locals, marks a path on which the latest reading has been used as a seed."""

# These match the declaring class, the name and the descriptor: java/lang/Math.abs(I)I.
_READING = LazyPattern(
    r"""java/lang/System\.(nanoTime|currentTimeMillis)\(.* | java/util/Date\.<init>\(\)V
    | java/time/(Instant|LocalDate|LocalTime|LocalDateTime)\.now\(\).*""",
    re.VERBOSE,
)
_STATIC_DRAW = LazyPattern(r"java/(lang/(Strict)?Math\.random|util/UUID\.randomUUID)\(.*")
_DRAW = LazyPattern(
    r"""java/util/(Random|SplittableRandom|concurrent/ThreadLocalRandom|random/RandomGenerator)
    \.next(Int|Long|Float|Double|Gaussian|Exponential)\(.*""",
    re.VERBOSE,
)
_SLEEP_DRAW = LazyPattern(r".*(Math\.random|\.next[A-Z]\w+)\(.*")
_SIGNED_DRAW = LazyPattern(r".*\.next(Int\(\)|Long\(\)|Gaussian\().*")
_MAY_SHOW_HASH = LazyPattern(
    r"""java/lang/(Object\.(hashCode|toString)\( | System\.identityHashCode\(
    | String\.valueOf\(Ljava/lang/Object;).*""",
    re.VERBOSE,
)
_SEEDING = LazyPattern(r"java/util/(Splittable)?Random\.(<init>|setSeed)\(J\)V")
_SLEEP = LazyPattern(r"java/(lang/Thread|util/concurrent/TimeUnit)\.sleep\(.*")
_OUTPUT = LazyPattern(
    r"""java/io/PrintStream\.(print|println|printf|format|append)\(.*
    | (java/util/logging/|java/lang/System\$|org/slf4j/|org/apache/logging/log4j/)Logger
      \.(logp?|fatal|severe|error|warn(ing)?|info|config|debug|trace|fine(r|st)?)\(.*""",
    re.VERBOSE,
)
_CONVERSION = LazyPattern(
    r"""java/lang/(Integer|Long|Float|Double|Short|Byte)
      \.(valueOf\([IJFDSB]\)|[a-z]+Value\(|to(Hex)?String\(.?\)).*
    | java/lang/String\.(valueOf\((.|Ljava/lang/Object;)\)|format\(|formatted\(|concat\().*
    | java/lang/Math\.(abs|min|max|round|floor|ceil)\(.*
    | java/util/concurrent/TimeUnit\.(to[A-Z]|convert\(J).*
    | java/time/Duration\.(between|of(Millis|Nanos)|to(Nanos|Millis|Seconds)|getSeconds)\(.*
    | java/(time/\w+|util/(Date|UUID))\.(toString|toEpochMilli|getTime)\(\).*""",
    re.VERBOSE,
)
_BUILDER = LazyPattern(r"java/lang/StringBuilder\.(<init>\(\)|append\((.|L[^;]*;)\)|toString\().*")


class _Word(NamedTuple):
    """One word of the operand stack."""

    is_derived: bool = False
    made_at: int | None = None
    """For a new array or object that only the stack refers to, the instruction that made it."""
    is_wide: bool = False
    """It is half of a long or double."""


class _State(NamedTuple):
    position: int
    stack: tuple[_Word, ...]
    derived_locals: frozenset[int]

    @property
    def has_derived(self) -> bool:
        return bool(self.derived_locals) or any(word.is_derived for word in self.stack)


class _MattersError(Exception):
    pass


def lower(lowering: Emitter, how: str, callee: Method) -> bool:
    """Lowers the call if its result or its seed is idle, and says whether it did."""
    if lowering.method.owner.is_jdk:
        return False
    spelled, classes = _spelled(callee), lowering.linker.classes
    if _SEEDING.fullmatch(spelled):
        return _lower_seeding(lowering, how, callee)
    if how != "special" and _MAY_SHOW_HASH.fullmatch(spelled) and _only_prints(lowering):
        owner, place = lowering.method.owner, lowering.out.place
        lowering.call("static", callsites.for_output(classes, owner, how, callee, place))
        return True
    is_draw = how == "virtual" and _DRAW.fullmatch(spelled)
    if not (is_draw or _READING.fullmatch(spelled) or _STATIC_DRAW.fullmatch(spelled)):
        return False
    flow = _flow_from(lowering, lowering.index, spelled)
    if not flow.is_idle():
        return False
    purpose = "ForSleep" if flow.sleeps else ""
    if is_draw:
        stack = lowering.stack
        arguments = stack.pop_words(_words(callee.parameter_types[1:]))
        lowering.call("static", classes.method(_STAND_IN._replace(name=f"standIn{purpose}")))
        stack.entries += arguments
        lowering.call(how, classes.method(Member(_GENERATOR, callee.name, callee.descriptor)))
    elif callee.is_constructor:
        lowering.call("static", classes.method(Member(_IDLE, "currentTimeMillis", "()J")))
        lowering.call(how, classes.method(_NEW_DATE._replace(descriptor="(J)V")))
    else:
        name = f"now{callee.owner.simple_name}" if callee.name == "now" else callee.name + purpose
        lowering.call("static", classes.method(Member(_IDLE, name, callee.descriptor)))
    return True


def is_output(lowering: Emitter, site: CallSite) -> bool:
    """Whether it joins texts, among them an object's, and only prints the result."""
    parameters = signature(site.descriptor)[0]
    has_object = any(is_reference(each) and each != descriptor_of(STRING) for each in parameters)
    return has_object and site.bootstrap.name == _CONCATENATION and _only_prints(lowering)


def _flow_from(lowering: Emitter, index: int, source_call: str = "") -> "_Flow":
    code = lowering.method.code
    assert code
    return _Flow(lowering.linker.classes, lowering.insns, code.catches, index, source_call)


def _only_prints(lowering: Emitter) -> bool:
    """For the result of the instruction that is being lowered."""
    if not lowering.method.owner.source or lowering.is_mathematical:
        return False
    entries = lowering.stack.entries
    stack = tuple(_Word(is_wide=each.words == 2) for each in entries for _ in range(each.words))
    flow = _flow_from(lowering, lowering.index)
    return flow.is_idle_from(_State(lowering.index, stack, frozenset()), skips_unrelated=True)


def _lower_seeding(lowering: Emitter, how: str, callee: Method) -> bool:
    """A generator whose seed is an idle reading counts as one with no seed."""
    classes = lowering.linker.classes
    flows = (
        _flow_from(lowering, position, spelled)
        for position, (name, args) in enumerate(lowering.insns)
        if name == "invoke" and _READING.fullmatch(spelled := "{}.{}{}".format(*args[1]))
    )
    if not any(flow.is_idle() and lowering.index in flow.seeded for flow in flows):
        return False
    lowering.stack.pop_words(2)
    if callee.is_constructor:
        lowering.call(how, classes.method(Member(callee.owner.name, "<init>", "()V")))
    else:
        lowering.call("static", classes.method(_FORGET_SEED))
    return True


def _spelled(method: Method) -> str:
    return f"{method.owner.name}.{method.name}{method.descriptor}"


def _words(descriptors: tuple[str, ...]) -> int:
    return sum(slots_of(each) for each in descriptors if each != "V")


def _size(kind: Kind) -> int:
    return 2 if kind in (Kind.LONG, Kind.DOUBLE) else 1


class _Flow:
    """Follows the result of one call, or a lambda's parameters, along every path of a method."""

    def __init__(
        self,
        classes: Classes,
        insns: Sequence[Insn],
        catches: Sequence[Catch],
        source: int | None = None,
        source_call: str = "",
    ) -> None:
        self.sleeps = False
        self.seeded: set[int] = set()
        """The instructions that seed a generator with the value."""
        self._seeded_otherwise: set[int] = set()
        self._classes = classes
        self._insns = insns
        self._catches = catches
        self._source = source
        self._source_call = source_call
        self._may_be_negative = bool(_SIGNED_DRAW.fullmatch(source_call))
        self._position = 0
        self._stack: list[_Word] = []
        self._locals: set[int] = set()

    def is_idle(self, derived_parameters: frozenset[int] = frozenset()) -> bool:
        return self.is_idle_from(_State(0, (), derived_parameters))

    def is_idle_from(self, start: _State, *, skips_unrelated: bool = False) -> bool:
        work = [start]
        seen = set(work)
        try:
            while work and len(seen) < _MOST_STEPS:
                following = set(self._successors(work.pop())) - seen
                seen |= following
                work += (each for each in following if each.has_derived or not skips_unrelated)
        except (_MattersError, UnsupportedError):
            return False
        may_throw = self.sleeps and self._may_be_negative
        return not (work or may_throw or self.seeded & self._seeded_otherwise)

    def _successors(self, state: _State) -> Iterator[_State]:
        for catch in self._catches:
            if catch.begin <= state.position < catch.end:
                yield _State(catch.target, (_Word(),), state.derived_locals)
        self._position = state.position
        self._stack, self._locals = list(state.stack), set(state.derived_locals)
        instruction = self._insns[state.position]
        self._execute(instruction.name, instruction.args)
        if instruction.name != "fail_assertion":
            for position in successors_of(instruction, state.position):
                yield _State(position, tuple(self._stack), frozenset(self._locals))

    def _execute(self, name: str, args: tuple[object, ...]) -> None:
        stack = self._stack
        match name, *args:
            case ("nop" | "goto" | "increment" | "cast", *_):
                pass
            case "literal", Literal(type=letter):
                self._push(2 if letter in ("J", "D") else 1)
            case "load", Kind() as kind, int(slot):
                self._push(_size(kind), slot in self._locals)
            case "store", Kind() as kind, int(slot):
                (self._locals.add if self._take(_size(kind)) else self._locals.discard)(slot)
            case "discard", int(words):
                del stack[-words:]
            case "duplicate", int(words), int(under):
                stack[-words - under : -words - under] = stack[-words:]
            case ("swap",):
                stack[-2:] = stack[-1], stack[-2]
            case "arithmetic" | "bitwise", Op() as op, Kind() as kind:
                self._compute(op, kind)
            case "convert", Kind() as source, Kind() as target:
                self._push(_size(target), self._take(_size(source)))
            case "narrow", _:
                self._push(1, self._take(1))
            case "new", _:
                stack.append(_Word(made_at=self._position))
            case "new_array", _, int(dimensions):
                self._use(dimensions)
                stack.append(_Word(made_at=self._position))
            case "store_element", str(letter):
                is_derived = self._take(slots_of(letter))
                self._use(1)
                self._fill(stack.pop(), is_derived)
            case "invoke", str(how), Member() as member:
                self._invoke(how, member)
            case "dynamic", CallSite() as site:
                self._dynamic(site)
            case "leave", _ if self._source is None:
                pass  # a supplier's result goes where the supplier does
            case _:
                taken, given = self._effect(name, args)
                self._use(taken)
                self._push(given)

    def _effect(self, name: str, args: tuple[object, ...]) -> tuple[int, int]:
        """How many words an instruction that makes its operands matter takes and gives."""
        match name, *args:
            case "get_static" | "get_field", Member() as field:
                return int(name == "get_field"), slots_of(field.descriptor)
            case "put_static" | "put_field", Member() as field:
                return int(name == "put_field") + slots_of(field.descriptor), 0
            case "load_element", str(letter):
                return 2, slots_of(letter)
            case "branch", _, _, int(operands):
                return operands, 0
            case "compare", _:
                return 4 if self._stack[-1].is_wide else 2, 1
            case ("length" | "instance_of", *_):
                return 1, 1
            case ("switch" | "lock" | "unlock", *_):
                return 1, 0
            case ("leave" | "throw" | "fail_assertion", *_):
                return len(self._stack), 0
        raise _MattersError

    def _compute(self, op: Op, kind: Kind) -> None:
        size = _size(kind)
        right = 0 if op is Op.NEG else 1 if op in (Op.SHL, Op.SHR, Op.USHR) else size
        if op in (Op.DIV, Op.REM) and kind in (Kind.INT, Kind.LONG):
            self._use(right)  # a divisor decides whether it throws
            right = 0
        is_derived = self._take(size + right)
        self._may_be_negative &= not (is_derived and op in (Op.BIT_AND, Op.USHR))
        self._push(size, is_derived)

    def _dynamic(self, site: CallSite) -> None:
        parameters, result = signature(site.descriptor)
        count = _words(parameters)
        captured = self._stack[len(self._stack) - count :]
        derived = frozenset(slot for slot, word in enumerate(captured) if word.is_derived)
        is_text = site.bootstrap.name == _CONCATENATION
        if derived and not (is_text or (result == _SUPPLIER and self._only_returns(site, derived))):
            raise _MattersError
        self._push(_words((result,)), self._take(count) or self._position == self._source)

    def _only_returns(self, site: CallSite, slots: frozenset[int]) -> bool:
        """Whether the site makes a lambda in which these slots go only to its result or output."""
        handle = site.arguments[1].value if site.bootstrap.name == "metafactory" else None
        if not (isinstance(handle, Handle) and handle.member.name.startswith("lambda$")):
            return False
        code = self._classes.method(handle.member).code
        return code is not None and _Flow(self._classes, code.insns, code.catches).is_idle(slots)

    def _invoke(self, how: str, member: Member) -> None:
        try:
            callee = self._classes.method(member)
        except UnsupportedError:
            parameters, result = signature(member.descriptor)
            self._use(_words(parameters) + (how != "static"))
            self._push(_words((result,)))
            return
        spelled = _spelled(callee)
        if self._position == self._source:
            self._locals.discard(_HAS_SEEDED)
        taken, given = _words(callee.parameter_types), _words((callee.result_type,))
        if self._position == self._source and callee.is_constructor:
            self._fill(self._stack.pop(), True)
        elif self._position == self._source:
            self._use(taken)
            self._push(given, True)
        elif _BUILDER.fullmatch(spelled):
            is_derived = self._take(taken - 1)
            self._fill(self._stack[-1], is_derived)
            self._stack.extend([self._stack.pop()] * given)
        elif _CONVERSION.fullmatch(spelled):
            is_derived = self._take(taken)
            self._may_be_negative &= not (is_derived and callee.name in ("abs", "max"))
            self._push(given, is_derived)
        elif _SEEDING.fullmatch(spelled) and _READING.fullmatch(self._source_call):
            self._seed()
        elif _SLEEP.fullmatch(spelled) and _SLEEP_DRAW.fullmatch(self._source_call):
            self.sleeps |= self._take(taken)
        elif self._is_output(callee):
            self._take(taken)
            self._push(given)
        else:
            self._use(taken)
            self._push(given)

    def _seed(self) -> None:
        if not self._take(2):
            self._seeded_otherwise.add(self._position)
        elif _HAS_SEEDED in self._locals:
            raise _MattersError  # two generators with one seed must agree
        else:
            self.seeded.add(self._position)
            self._locals.add(_HAS_SEEDED)
        self._use(1)

    def _is_output(self, callee: Method) -> bool:
        # A logger of the user's own may keep what it is given.
        return bool(_OUTPUT.fullmatch(_spelled(callee))) and not any(
            self._classes.extends(cls, callee.owner.name) for cls in self._classes.of_user
        )

    def _push(self, words: int, is_derived: bool = False) -> None:
        self._stack += [_Word(is_derived, is_wide=words == 2)] * words

    def _take(self, words: int) -> bool:
        """Pops words, and says whether any is derived. Others may now refer to their objects."""
        taken = [self._stack.pop() for _ in range(words)]
        let_go = {word.made_at for word in taken}
        self._stack[:] = (
            word._replace(made_at=None) if word.made_at in let_go else word for word in self._stack
        )
        return any(word.is_derived for word in taken)

    def _use(self, words: int) -> None:
        if self._take(words):
            raise _MattersError

    def _fill(self, container: _Word, is_derived: bool) -> None:
        """Something is put into an array or object."""
        if is_derived:
            if container.made_at is None:
                raise _MattersError
            filled = _Word(True, container.made_at)
            self._stack[:] = (filled if w.made_at == filled.made_at else w for w in self._stack)
