"""Seeded random concurrent BIR programs with contracts.

A program has one shared object, a few methods with contracts, and two or three threads. Each
thread folds what it reads into a number, so its output shows which values it saw.
"""

import random
from contextlib import contextmanager

from jmlcheck.bir.builder import Builder
from jmlcheck.bir.code import Claim, Contract, Function, Global, Initialiser, Program, Role
from jmlcheck.bir.ops import Mode, Op, Whom
from jmlcheck.bir.types import Access, Array, Field, Kind, Primitive, Record, Trait
from jmlcheck.bir.values import Constant
from jmlcheck.result import Place


def record(name, traits=Trait.NONE, **fields):
    """A field is given by its access if it holds an int, and by a tuple of that if a reference."""
    laid_out = (
        Field(name, field, slot, None, how[0])
        if isinstance(how, tuple)
        else Field(name, field, slot, Primitive.INT, how)
        for slot, (field, how) in enumerate(fields.items())
    )
    return Record(name, tuple(laid_out), (), traits)


PLAIN, VOLATILE, FINAL = Access.PLAIN, Access.VOLATILE, Access.FINAL
NODE = record("Node", value=PLAIN)
LOCK, GATE, CONDITION = record("Lock"), record("Gate"), record("Condition")
GAUGE = record("Gauge", level=VOLATILE | Access.INTERNAL)
SHARED = record(
    "Shared",
    x=PLAIN,
    y=PLAIN,
    v=VOLATILE,
    atom=VOLATILE | Access.ATOMIC,
    ended=VOLATILE,
    total=VOLATILE,
    hits=PLAIN,
    ghost=Access.GHOST,
    node=(PLAIN,),
    posted=(VOLATILE,),
    cells=(FINAL,),
    lock=(FINAL,),
    gate=(FINAL,),
    condition=(FINAL,),
    threads=(FINAL,),
    gauge=(FINAL,),
)
THREAD = record(
    "Thread", interrupted=Access.INTERNAL | Access.INTERRUPT, role=FINAL, shared=(FINAL,)
)
LAZY = record("Lazy", Trait.GLOBALS, state=Access.QUIET, seen=PLAIN, root=(PLAIN,))
FIELDS = {
    field.name: field for each in (NODE, GAUGE, SHARED, THREAD, LAZY) for field in each.fields
}
INTS, THREADS, OBJECTS = Array(Primitive.INT), Array(THREAD), Array(record("Object"))
NODE_MIRROR = Constant("Node.class", record("Class"), (), NODE)


class Code(Builder):
    """A function whose first parameter is the shared object."""

    def __init__(self, more=()):
        super().__init__()
        self.shared = self.parameter(Kind.REF, "shared")
        self.more = [self.parameter(kind, "") for kind in more]
        self.seen = self.register(Kind.INT, "seen")

    def number(self, value):
        return self.constant(Kind.INT, value)

    def calculate(self, op, *args, operand=None):
        return self.compute(Kind.INT, op, *args, operand=operand)

    def get(self, name, owner=None):
        kind = Kind.INT if FIELDS[name].holds else Kind.REF
        owner = self.shared if owner is None else owner
        return self.compute(kind, Op.GET_FIELD, owner, operand=FIELDS[name])

    def set(self, name, value, owner=None):
        self.emit(
            Op.SET_FIELD, self.shared if owner is None else owner, value, operand=FIELDS[name]
        )

    def new(self, type_, *length):
        return self.compute(
            Kind.REF, Op.NEW_ARRAY if length else Op.NEW_RECORD, *length, operand=type_
        )

    def fold(self, value):
        mixed = self.calculate(Op.ADD, self.calculate(Op.MUL, self.seen, self.number(2)), value)
        self.emit(Op.REM, mixed, self.number(5), dst=self.seen)

    @contextmanager
    def atomic(self):
        self.emit(Op.BEGIN_ATOMIC)
        yield
        self.emit(Op.END_ATOMIC)

    def function(self, *results, roles=Role.NONE):
        self.emit(Op.LEAVE_FUNCTION, *results)
        body = self.finish(roles)
        return Function("generated", lambda: body)


def program_of(main, thread):
    fault = Builder(Place("fault", 1))
    for kind in (Kind.INT, Kind.LONG, Kind.LONG, Kind.REF, Kind.REF):
        fault.parameter(kind, "")
    fault.emit(Op.FAIL, operand=Claim("fault", ""))
    body = fault.finish(Role.CHECKS)
    return Program(
        main,
        thread,
        Function("fault", lambda: body),
        THREAD,
        FIELDS["interrupted"],
        lambda _: NODE_MIRROR,
    )


def random_program(seed):
    return _Generator(random.Random(seed)).program()


class _Generator:
    def __init__(self, rng):
        self.rng = rng
        self.line = 0
        self.workers = rng.choice((1, 2, 2))
        # Workers that nobody can tell apart are what thread symmetry merges.
        self.anonymous = rng.random() < 0.3
        fair = Mode.QUEUED | Mode.FAIR
        self.gate_mode = rng.choice((Mode.BLOCKING, Mode.BLOCKING, fair, fair | Mode.BARGES))
        self.variables = rng.sample(
            ("x", "x", "y", "v", "cell", "node", "posted"), rng.randint(1, 3)
        )
        # Races make the reduction give up, so most programs keep to a lock nearly everywhere.
        self.discipline = rng.choice((0, 0.8, 1, 1))
        # Each program uses few features, so that those few meet each other often.
        optional = [
            *(
                self.try_lock,
                self.wait,
                self.wait,
                self.swap,
                self.choose,
                self.assume,
                self.demand,
            ),
            *(self.demand, self.spin, self.pause, self.publish, self.lazy_global, self.section),
            *(self.count, self.count),
            *(self.inspect, self.halt, self.diverge, self.leak_lock),
            *(self.read_locked, self.read_locked, self.take_permit),
            *(self.assess, self.assess, self.set_ghost, self.set_ghost),
            *([] if self.anonymous else [self.interrupt, self.is_alive, self.join]),
        ]
        self.statements = [self.read, self.write, self.write, self.locked, self.locked, self.branch]
        self.statements += [self.flicker] * rng.randint(0, 2)
        self.statements += rng.sample(optional, rng.randint(0, 3))
        self.using_variables = (
            *(self.read, self.write, self.branch, self.assume, self.demand, self.publish),
            *(self.wait, self.wake, self.section, self.halt, self.diverge, self.flicker),
            *(self.set_ghost, self.count),
        )
        if self.wait in self.statements:
            self.statements.append(self.wake)
        if self.take_permit in self.statements:
            self.statements.append(self.give_permit)
        self.group = Constant("Lazy", LAZY)
        self.initialiser = self.make_initialiser()
        self.invariant = self.predicate() if rng.random() < 0.4 else None
        self.methods = []
        for _ in range(rng.randint(1, 3)):
            self.methods.append(self.method())
            self.statements += [self.call] * 2

    def place(self, out):
        self.line += 1
        out.place = Place("generated", self.line)
        return out.place

    def program(self):
        roles = [self.role() for _ in range(self.workers)]
        thread = Code()
        shared, role = thread.get("shared"), thread.get("role")
        for index, function in enumerate(roles):
            with thread.unless(Op.IF_NE, role, thread.number(index)):
                thread.emit(Op.CALL, shared, operand=function)
        thread.emit(Op.END_THREAD)

        main = Code()
        main.emit(Op.MOVE, main.new(SHARED), dst=main.shared)
        for name, type_ in (("lock", LOCK), ("gate", GATE), ("condition", CONDITION)):
            main.set(name, main.new(type_))
        main.set("gauge", main.new(GAUGE))
        main.set("node", main.new(NODE))
        main.set("posted", main.new(NODE))
        main.set("cells", main.new(INTS, main.number(2)))
        main.set("threads", main.new(THREADS, main.number(self.workers)))
        workers = [main.new(THREAD) for _ in roles]
        names_threads = {self.interrupt, self.is_alive, self.join} & {*self.statements}
        for index, worker in enumerate(workers):
            main.set("shared", main.shared, worker)
            main.set("role", main.number(0 if self.anonymous else index), worker)
            if names_threads:
                main.emit(Op.SET_SLOT, main.get("threads"), main.number(index), worker)
        for worker in workers:
            main.emit(Op.START, worker, main.number(self.rng.random() < 0.1))
        for worker in workers[: self.rng.choice((0, 0, 1, 2))]:
            main.calculate(Op.JOIN, worker, main.number(Mode.INTERRUPTIBLE))
        main.emit(Op.CALL, main.shared, operand=self.role())
        main.emit(Op.END_THREAD)
        return program_of(main.function(), thread.function())

    def role(self):
        """A thread's work. The last thread to finish prints the final outcome."""
        out = Code()
        self.block(out, 2, [], most=4 - self.workers)
        self.place(out)
        out.emit(Op.PRINT, out.calculate(Op.SUB, out.number(-10 * self.line), out.seen))
        if self.rng.random() < 0.15:
            return out.function()  # so that a thread can end just after any kind of step
        with out.atomic():
            share = out.calculate(
                Op.SHL, out.number(1), out.calculate(Op.MUL, out.seen, out.number(2))
            )
            out.set("total", outcome := out.calculate(Op.ADD, out.get("total"), share))
            out.set("ended", ended := out.calculate(Op.ADD, out.get("ended"), out.number(1)))
            with out.unless(Op.IF_LE, ended, out.number(self.workers)):
                for variable in (*self.variables, "atom"):
                    shifted = out.calculate(Op.MUL, outcome, out.number(3))
                    outcome = out.calculate(Op.ADD, shifted, self.load(out, variable))
                out.emit(Op.PRINT, outcome)
        return out.function()

    def block(self, out, depth, held, most=2):
        for _ in range(self.rng.randint(1, most)):
            self.place(out)
            statement = self.rng.choice(self.statements if depth > 0 else (self.read, self.write))
            is_exposed = "this" not in held and statement in self.using_variables
            if is_exposed and self.rng.random() < self.discipline:
                out.calculate(Op.ACQUIRE, out.shared, out.number(Mode.BLOCKING))
                statement(out, depth - 1, [*held, "this"])
                out.emit(Op.RELEASE, out.shared)
            else:
                statement(out, depth - 1, held)

    def load(self, out, variable):
        if variable == "cell":
            return out.calculate(Op.GET_SLOT, out.get("cells"), out.number(0))
        return (
            out.get("value", out.get(variable))
            if variable in ("node", "posted")
            else out.get(variable)
        )

    # Statements

    def read(self, out, depth, held):
        out.fold(self.load(out, self.rng.choice(self.variables)))

    def write(self, out, depth, held):
        variable, value = self.rng.choice(self.variables), out.number(self.rng.randint(0, 2))
        if self.rng.random() < 0.4:
            value = out.calculate(
                Op.REM,
                out.calculate(Op.ADD, self.load(out, variable), out.number(1)),
                out.number(3),
            )
        self.store(out, variable, value, self.rng.random() < 0.2)

    def count(self, out, depth, held):
        """Some programs never look at the count, and some only on one path."""
        if self.rng.random() < 0.3:
            with self.sometimes(out):
                out.fold(out.get("hits"))
        elif self.rng.random() < 0.2:
            with self.sometimes(out):
                copy = out.new(SHARED)
                out.set("hits", out.get("hits"), copy)
                out.fold(out.get("hits", copy))
        elif self.spin in self.statements or self.wait in self.statements:
            out.set("hits", out.number(self.rng.randint(1, 2)))
        else:
            out.set("hits", out.calculate(Op.ADD, out.get("hits"), out.number(1)))

    def flicker(self, out, depth, held):
        """Only a read that falls between the two writes can see the value."""
        variable = self.rng.choice(self.variables)
        before = self.load(out, variable)
        self.store(out, variable, out.number(self.rng.randint(1, 2)))
        self.store(out, variable, before)

    def store(self, out, variable, value, index=0):
        if variable == "cell":
            out.emit(Op.SET_SLOT, out.get("cells"), out.number(index), value)
        elif variable in ("node", "posted"):
            out.set("value", value, out.get(variable))
        else:
            out.set(variable, value)

    def branch(self, out, depth, held):
        with out.unless(
            Op.IF_NE,
            self.load(out, self.rng.choice(self.variables)),
            out.number(self.rng.randint(0, 1)),
        ):
            self.block(out, depth, held)

    def lock_and_mode(self, out, name):
        lock = out.shared if name == "this" else out.get(name)
        return lock, self.gate_mode if name == "gate" else Mode.BLOCKING

    def locked(self, out, depth, held, extra=Mode.BLOCKING, inside=None):
        name = self.rng.choice(("this", "this", "this", "lock", "gate"))
        lock, mode = self.lock_and_mode(out, name)
        if self.interrupt in self.statements and self.rng.random() < 0.5:
            extra |= Mode.INTERRUPTIBLE
        result = out.calculate(Op.ACQUIRE, lock, out.number(mode | extra))
        with out.unless(Op.IF_NONZERO, result):
            (inside or self.block)(out, depth, [*held, name])
            out.emit(Op.RELEASE, lock)
        if extra:
            out.fold(result)

    def try_lock(self, out, depth, held):
        self.locked(out, depth, held, Mode.TIMED)

    def read_locked(self, out, depth, held):
        lock, mode = self.lock_and_mode(out, self.rng.choice(("this", "gate")))
        out.calculate(Op.ACQUIRE, lock, out.number(mode | Mode.SHARED))
        self.rng.choice((self.read, self.read, self.block))(out, depth, held)
        out.emit(Op.RELEASE, lock, operand=Mode.SHARED)

    def take_permit(self, out, depth, held):
        mode = Mode.INTERRUPTIBLE | self.rng.choice((0, Mode.TIMED, Mode.SPURIOUS))
        gauge = out.get("gauge")
        result = out.calculate(Op.AWAIT_LEVEL, gauge, out.number(mode), out.number(1))
        with out.unless(Op.IF_NONZERO, result):
            out.set("level", out.number(0), gauge)
        out.emit(Op.REDO, out.number(1))
        out.emit(Op.END_ATOMIC)
        out.fold(result)

    def give_permit(self, out, depth, held):
        out.set("level", out.number(1), out.get("gauge"))

    def leak_lock(self, out, depth, held):
        out.calculate(Op.ACQUIRE, out.get("lock"), out.number(Mode.BLOCKING))

    def inspect(self, out, depth, held):
        with out.unless(Op.IF_ZERO, out.compute(Kind.REF, Op.OWNER, out.get("gate"))):
            out.fold(out.calculate(Op.QUEUED, out.get("gate")))
            out.fold(out.number(1))

    def wait(self, out, depth, held):
        if not held:
            self.locked(out, depth, held, inside=self.wait)
            return
        lock, mode = self.lock_and_mode(out, held[-1])
        condition = out.get("condition") if held[-1] == "gate" else lock
        mode |= Mode.INTERRUPTIBLE
        if self.rng.random() < 0.4:
            mode |= Mode.TIMED
        again = out.here()
        with out.unless(Op.IF_NONZERO, self.load(out, self.variables[0])):
            result = out.calculate(Op.WAIT, lock, condition, out.number(mode))
            if self.rng.random() < 0.5:
                out.emit(Op.IF_ZERO, result, operand=again)
            out.fold(result)

    def wake(self, out, depth, held):
        if not held:
            self.locked(out, depth, held, inside=self.wake)
            return
        lock, _ = self.lock_and_mode(out, held[-1])
        is_gate = held[-1] == "gate"
        whom = self.rng.choice((Whom.FIRST if is_gate else Whom.ANY, Whom.ALL))
        out.emit(Op.WAKE, lock, out.get("condition") if is_gate else lock, out.number(whom))
        self.write(out, depth, held)

    def swap(self, out, depth, held):
        expected = out.get("atom") if self.rng.random() < 0.5 else out.number(0)
        with out.atomic():
            found = out.get("atom")
            with out.unless(Op.IF_NE, found, expected):
                out.set("atom", out.calculate(Op.SUB, out.number(1), found))
        with out.unless(Op.IF_NE, found, expected):
            self.block(out, depth, held)

    def section(self, out, depth, held):
        with out.atomic():
            self.block(out, 0, ["this"])  # so that it takes no lock

    def choose(self, out, depth, held):
        with out.unless(Op.IF_ZERO, out.calculate(Op.CHOOSE, out.number(0), out.number(1))):
            self.block(out, depth, held)

    def sometimes(self, out):
        return out.unless(
            Op.IF_NE,
            self.load(out, self.rng.choice(self.variables)),
            out.number(self.rng.randint(0, 2)),
        )

    def assume(self, out, depth, held):
        with self.sometimes(out):
            out.emit(Op.DROP)

    def demand(self, out, depth, held):
        with self.sometimes(out):
            out.emit(Op.FAIL, operand=Claim("assertion", "", out.place))

    def assess(self, out, depth, held):
        check = Code()
        name = self.rng.choice((*self.variables, "ghost"))
        self.run_statement(out, check.function(self.load(check, name), roles=Role.CHECKS))

    def set_ghost(self, out, depth, held):
        check = Code()
        value = check.number(self.rng.randint(0, 2))
        if self.rng.random() < 0.5:
            value = check.calculate(Op.SUB, check.number(2), check.get("ghost"))
        check.set("ghost", value)
        self.run_statement(out, check.function(value, roles=Role.CHECKS), writes=True)

    def run_statement(self, out, check, *, writes=False):
        contract = Contract("statement", None, check, writes=writes)
        out.fold(out.calculate(Op.ASSESS, out.shared, operand=contract))

    def halt(self, out, depth, held):
        with self.sometimes(out):
            out.emit(Op.HALT)

    def diverge(self, out, depth, held):
        with self.sometimes(out):
            out.emit(Op.JUMP, operand=out.here())

    def spin(self, out, depth, held):
        again = out.here()
        out.emit(Op.IF_ZERO, self.load(out, self.variables[0]), operand=again)

    def pause(self, out, depth, held):
        out.emit(Op.PAUSE)

    def publish(self, out, depth, held):
        node = out.new(NODE)
        self.read(out, depth, held)
        out.set(self.rng.choice(("node", "posted")), node)
        if self.rng.random() < 0.5:
            out.set("value", out.number(1), node)

    def make_initialiser(self):
        out = Builder(Place("initialiser", 1))
        with out.unless(Op.IF_NONZERO, out.compute(Kind.INT, Op.BEGIN_INIT, operand=self.group)):
            one = out.constant(Kind.INT, 1)
            out.emit(Op.SET_GLOBAL, one, operand=Global(self.group, FIELDS["seen"]))
            out.emit(Op.END_INIT, one, operand=self.group)
        out.emit(Op.LEAVE_FUNCTION)
        body = out.finish()
        return Initialiser(self.group, Function("initialiser", lambda: body))

    def lazy_global(self, out, depth, held):
        out.emit(Op.INITIALISE, operand=self.initialiser)
        out.fold(out.calculate(Op.GET_GLOBAL, operand=Global(self.group, FIELDS["seen"])))
        if self.rng.random() < 0.5:
            out.set("value", out.number(2), node := out.new(NODE))
            out.emit(Op.SET_GLOBAL, node, operand=Global(self.group, FIELDS["root"]))

    def worker(self, out):
        return out.compute(
            Kind.REF, Op.GET_SLOT, out.get("threads"), out.number(self.rng.randrange(self.workers))
        )

    def interrupt(self, out, depth, held):
        out.set("interrupted", out.number(1), self.worker(out))

    def is_alive(self, out, depth, held):
        out.fold(out.calculate(Op.IS_ALIVE, self.worker(out)))

    def join(self, out, depth, held):
        mode = Mode.INTERRUPTIBLE | (Mode.TIMED if self.rng.random() < 0.3 else 0)
        out.fold(out.calculate(Op.JOIN, self.worker(out), out.number(mode)))

    def call(self, out, depth, held):
        out.fold(out.calculate(Op.CALL, out.shared, operand=self.rng.choice(self.methods)))

    # Contracts

    def predicate(self):
        """Two variables, and a sum that they must not have."""
        return self.rng.choices(self.variables, k=2), self.rng.randint(1, 4), self.place(Code())

    def check(self, out, kind, predicate):
        variables, forbidden, out.place = predicate
        total = out.calculate(Op.ADD, *(self.load(out, variable) for variable in variables))
        self.fail_if_equal(out, kind, total, out.number(forbidden))

    def fail_if_equal(self, out, kind, left, right):
        with out.unless(Op.IF_NE, left, right):
            out.emit(Op.FAIL, operand=Claim(kind, "", out.place))

    def check_invariant(self, out):
        if self.invariant:
            with out.unless(Op.IF_ZERO, out.calculate(Op.DUE, out.shared)):
                self.check(out, "invariant", self.invariant)
                out.emit(Op.END_DUE)

    def contract(self, after_lock):
        rng, entry, exit_ = self.rng, Code(), Code([Kind.INT])
        entry.emit(Op.GUARD, entry.shared)
        if rng.random() < 0.3:
            self.check(entry, "precondition", self.predicate())
        self.check_invariant(entry)
        if rng.random() < 0.25:
            entry.emit(Op.RESTRICT, operand=Claim("assignable", "", None, None, self.place(entry)))
            for name in rng.sample(("x", "y", "v", "atom", "node", "posted"), 5):
                entry.emit(Op.ALLOW_FIELD, entry.shared, operand=FIELDS[name])
            entry.emit(Op.ALLOW_ALL, entry.get(rng.choice(("node", "posted", "cells"))))
        for key in range(rng.randint(0, 2)):
            self.place(exit_)
            self.postcondition(entry, exit_, key)
        self.check_invariant(exit_)
        checks = (out.function(roles=Role.CHECKS) for out in (entry, exit_))
        return Contract("method", *checks, after_lock=after_lock)

    def postcondition(self, entry, out, key):
        variable = self.rng.choice(self.variables)
        match self.rng.choice(("saved", "saved", "snapshot", "result", "state", "fresh", "all")):
            case "saved":
                entry.emit(Op.SAVE, self.load(entry, variable), operand=key)
                left = out.calculate(Op.SAVED, operand=key)
            case "snapshot":
                out.emit(Op.BEGIN_OLD)
                left = self.load(out, variable)
                out.emit(Op.END_OLD)
            case "result":
                left = out.more[0]
            case "fresh":
                left = out.calculate(Op.FRESH, out.get(self.rng.choice(("node", "posted"))))
            case "all":
                mirror = out.constant(Kind.REF, NODE_MIRROR)
                left = out.calculate(
                    Op.LENGTH, out.compute(Kind.REF, Op.INSTANCES, mirror, operand=OBJECTS)
                )
            case _:
                left = out.number(0)
        difference = out.calculate(Op.SUB, self.load(out, variable), left)
        self.fail_if_equal(
            out, "postcondition", difference, out.number(self.rng.choice((-3, -2, -1, 1, 2)))
        )

    def method(self):
        out, is_synchronized = Code(), self.rng.random() < 0.4
        contract = self.contract(is_synchronized)
        self.place(out)
        if is_synchronized:
            out.calculate(Op.ACQUIRE, out.shared, out.number(Mode.BLOCKING))
        out.emit(Op.ENTER, out.shared, operand=contract)
        if self.rng.random() < 0.3:
            out.emit(Op.PAUSE)  # so that only its clauses read the variables
        else:
            self.block(out, 1 if self.methods else 2, ["this"] * is_synchronized)
        if is_synchronized:
            out.emit(Op.RELEASE, out.shared)
        out.emit(Op.LEAVE, out.seen, operand=contract)
        return out.function(out.seen)
