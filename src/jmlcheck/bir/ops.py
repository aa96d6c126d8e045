"""BIR's instructions. `d` is the destination, `a`, `b`, `c` the arguments, `x` the operand.

A member's value is how the instruction is printed.
"""

from enum import Enum, IntEnum, IntFlag, unique


@unique
class Op(Enum):
    """The kind of an instruction."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and tables of these are hot.

    CONSTANT = "{d} := {x}"
    MOVE = "{d} := {a}"
    """Between kinds of the same width it keeps the bits."""
    JUMP = "goto {x}"
    SELECT = "select {a} {x}"
    IF_EQ = "if {a} == {b} goto {x}"
    IF_NE = "if {a} != {b} goto {x}"
    IF_LT = "if {a} < {b} goto {x}"
    IF_LE = "if {a} <= {b} goto {x}"
    IF_ZERO = "if !{a} goto {x}"
    IF_NONZERO = "if {a} goto {x}"

    # Arithmetic is that of the destination's kind, and behaves as on the JVM.
    ADD = "{d} := {a} + {b}"
    SUB = "{d} := {a} - {b}"
    MUL = "{d} := {a} * {b}"
    DIV = "{d} := {a} / {b}"
    REM = "{d} := {a} % {b}"
    NEG = "{d} := -{a}"
    SHL = "{d} := {a} << {b}"
    SHR = "{d} := {a} >> {b}{width}"
    USHR = "{d} := {a} >>> {b}{width}"
    """Into a `MATH`, the two right shifts take the width of Java's type as their operand."""
    BIT_AND = "{d} := {a} & {b}"
    BIT_OR = "{d} := {a} | {b}"
    BIT_XOR = "{d} := {a} ^ {b}"
    COMPARE = "{d} := compare({a}, {b}, {x})"
    """-1, 0 or 1; the operand if they are unordered."""
    CONVERT = "{d} := convert({a})"
    """To the destination's kind. A `MATH` that does not fit an integer kind is a fault."""
    WRAP = "{d} := wrap({a}, {x})"
    """Keeps that many low bits: as a signed number if the operand is negative."""

    CALL = "{assign}invoke {x}({args})"
    CALL_VIRTUAL = "{assign}invoke virtual {x}({args})"
    CALL_MIRRORED = "{assign}invoke mirrored {x}({args})"
    """Selects by the type that the first argument, a mirror, stands for."""
    LEAVE_FUNCTION = "return {args}"
    RAISE = "throw {a}"
    HOST = "{d} := host {x}({args})"

    NEW_RECORD = "{d} := new {x}"
    NEW_ARRAY = "{d} := new {x}({a})"
    NEW_MIRRORED_ARRAY = "{d} := new array({a}, {b})"
    NEW_ALIKE = "{d} := new like({a})"
    LENGTH = "{d} := length({a})"
    GET_FIELD = "{d} := {a}.{x}"
    SET_FIELD = "{a}.{x} := {b}"
    GET_GLOBAL = "{d} := global {x}"
    SET_GLOBAL = "global {x} := {a}"
    GET_SLOT = "{d} := {a}[{b}]"
    """An element of an array, or a field of a record by its number."""
    SET_SLOT = "{a}[{b}] := {c}"
    SLOT_IS_REFERENCE = "{d} := is_reference({a}, {b})"
    INSTANCE_OF = "{d} := {a} instanceof {x}"
    CAST = "cast {a} to {x}"
    REQUIRE_NON_NULL = "dereference {a}"
    MIRROR = "{d} := mirror({a})"
    IDENTITY = "{d} := identity({a}, {b})"
    """A hash that no other object has had on this path. With `b` all come in the opposite order."""
    WEAKLY_HOLDING = "{d} := weakly_holding() as {x}"
    """The objects whose `WEAK` field holds what only such fields lead to, or null if none does."""
    IS_PUBLISHED = "{d} := is_published({a})"
    COUNT_WRITE = "count_write({a})"
    """For contracts, and nothing else, this is a write to the object's first field."""
    OPTIMISTIC = "optimistic({a}, {b})"
    """Takes the `Optimism` step `b` on the lock `a`. Reads that are then validated are no races."""
    MARK = "mark({a})"
    """Every object has one bit for the translator's own use."""
    MARKED = "{d} := marked({a})"

    INITIALISE = "initialise {x}"
    """Calls the initialiser, unless it has finished or this thread is running it."""
    BEGIN_INIT = "{d} := begin_init({x})"
    """Waits while another thread initialises the globals. Gives their `InitState` before."""
    END_INIT = "end_init({x}, {a})"
    """The argument says whether it succeeded."""
    INITIALISED = "{d} := initialised({x})"

    # Any object is a re-entrant lock. A last argument is a `Mode`, and the result an `Outcome`.
    ACQUIRE = "{d} := lock({a}, {b})"
    RELEASE = "unlock({a}{mode})"
    HOLD_COUNT = "{d} := hold_count({a}{mode})"
    """The operand of these two is `Mode.SHARED`, or nothing."""
    SHARERS = "{d} := sharers({a})"
    OWNER = "{d} := owner({a})"
    QUEUED = "{d} := queued({a})"
    WAITING = "{d} := waiting({a})"
    WAIT = "{d} := wait({a}, {b}, {c})"
    """Gives up the lock `a` and waits on the condition `b`, which may be the lock itself."""
    WAKE = "notify({a}, {b}, {c})"
    """`c` is a `Whom`."""
    AWAIT_LEVEL = "{d} := await_level({a}, {b}, {c})"
    """Waits in mode `b` until the first field of `a` reaches `c`, and begins an atomic section."""
    START = "start({a}, {b})"
    """Runs the program's thread function on `a`; as a daemon if `b`."""
    JOIN = "{d} := join({a}, {b})"
    IS_ALIVE = "{d} := is_alive({a})"
    POSTURE = "{d} := posture({a})"
    """The thread's `Posture`. Once it is asked for, to begin to wait for any lock is a step."""
    AWAITED = "{d} := awaited({a})"
    """The condition that the thread waits on, or else the lock whose queue it is in, or null."""
    IS_LAST_TO_MOVE = "{d} := is_last_to_move()"
    """Whether this thread is no daemon, and every other is blocked or has ended."""
    MAY_GUARD = "{d} := may_guard()"
    """Whether the innermost function without `Role.TAKES_TIME_OUT` has `Role.HARNESS`."""
    ROUND = "round()"
    """Marks a round of a timer. Topic 16 is tracked once those alone make the states endless."""
    MAY_STAY = "{d} := may_stay()"
    """False if another thread needs a lock of this one's, or it is only in loops with an exit."""
    CURRENT_THREAD = "{d} := current_thread()"
    END_THREAD = "end_thread()"
    PAUSE = "yield()"
    BEGIN_ATOMIC = "begin_atomic()"
    END_ATOMIC = "end_atomic()"
    MAY_CHOOSE = "{d} := may_choose()"
    """False in a check, and in a library's initialiser."""
    CHOOSE = "{d} := choose({a}, {b})"
    DROP = "drop_path()"
    HALT = "halt()"

    # For a client: a thread that makes up its own calls.
    CHOOSE_CALL = "{d} := choose_call({a}, {b})"
    """Any number below `a`, as a transition begins. `b` says when: at any time (0), when no call is
    pending (1), when all other threads rest too (2), or only to see what could end a wait (3).

    There it adds `a` if the call is to be repeated many times.
    """
    ALLOW_CALLS = "allow_calls({a}, {b})"
    """The thread `a`, which has just started, runs up to its `CHOOSE_CALL`, and may pass that `b`
    times. It need not, so no wait can count on it. It gets -1 there when it is to stop."""
    CALLS_MADE = "{d} := calls_made()"
    """How often this thread has passed it."""
    RECORD = "{d} := record({a})"
    """Tells the history monitor of an event; an odd one begins a call. Gives 0, or an objection."""
    PARAMETER = "{d} := parameter({a})"
    """A number that is fixed for one search, and zero by default."""
    REJECT = "reject_path()"
    """Unlike `DROP`, it lets no pending failure count."""

    # For a model, whose transitions are guarded transformations.
    LOCATION = "location {x}"
    """A transition ends before it. Guards follow, which only read and compute.

    It goes on, though, after `GO_ON`, and in an atomic section, unless all guards are false.
    """
    CHOOSE_ENABLED = "{d} := choose_enabled({a})"
    """Ends the guards. Gives any number below `a`, and blocks while that is 0."""
    TRANSFORM = "transform {x}"
    """Tells a trace that a transformation of the location with this name begins."""
    SPAWN = "spawn {x}({args})"
    """Starts a thread whose object is the first argument. The function gets the others."""
    GO_ON = "go_on({x})"
    """Says whether the transition goes on at the next `LOCATION`."""
    LOCK_IS_FREE = "{d} := lock_is_free({a}, {x})"
    """For this thread. With an operand, the guards ask for nothing else."""
    IS_AT = "{d} := is_at({x})"
    """Whether some thread stands at the `LOCATION` with this operand."""
    OPERATE = "{assign}operate {x}({args})"
    """Runs an extension's `Operation`."""

    SIGNAL = "signal {x}"
    """An action that temporal properties can speak of. In a check it does nothing."""

    HERE = "{d} := here()"
    FRAME = "{d} := frame {x}({a})"
    """Passes the name, file and line of the frame that far out to a host function, or is null."""
    FRAME_OF = "{d} := frame_of {x}({a}, {b})"
    """The same for the thread `a`, where its last transition has left it. It is an action."""
    NARRATE = "narrate({a})"
    """Words for a trace. It leaves nothing in the state."""
    FAIL = "fail {x}({args})"
    """Its arguments, both optional, are a detail, and a line from `HERE` to report it at."""
    KEEP_FAILURE = "keep_failure {x}({a}, {b}, {c})"
    """The new text `a` stands for a failure at the line `b`, from `HERE`. It breaks the claim if it
    becomes garbage unread, or the program ends; and, if `c`, when no path reads one of its line."""
    READ_FAILURE = "read_failure({a})"
    REFUSE = "refuse({a})"
    PRINT = "print({a})"
    LABEL = "label({a}, {b})"
    """Names the object in traces, and leaves nothing in the state."""
    REMARK = "remark {x}({a})"
    REACH = "reach {x}"
    """The search reports which of these it came to."""
    COVER = "cover {x}"
    """The same, but not in a check, nor in a call whose precondition is assumed and false."""
    SKETCH = "{d} := sketch({args})"
    """For a check: a number for the values and all that they lead to, or 0 if none is wanted."""
    NOTE = "note {x}({a}, {b})"
    """The search reports each pair of heap summaries, unless the first is 0."""
    TRACKED = "{d} := tracked({a})"
    TRACK = "track({a})"
    """Topic 0 is also tracked once a thread's object has been used as a lock."""

    ENTER = "enter {x}({args})"
    """Makes a call pending, and runs its contract's entry check on the arguments."""
    LEAVE = "leave {x}({args})"
    """Runs the exit check of the innermost pending call, on its arguments and then these."""
    CHECK = "check {x}({args})"
    """Runs the exit check of a contract that has no entry."""
    ASSESS = "{d} := assess {x}({args})"
    """Like `CHECK`, but an action if one of its reads would be. Gives what the check returns."""
    TRIAL = "{d} := try {x}({args})"
    """A check that may run any code, and takes its writes back. Gives -1 if it cannot end alone."""
    PRIVATE_TRIAL = "{d} := try privately {x}({args})"
    """It also gives -1 if it uses what another thread could change."""
    DELEGATE = "delegate()"
    """Another thread will work for the pending calls, so their entries are no longer redone."""
    OWE = "owe({a})"
    """The innermost pending call, or else the one around it, must ask `NEXT_OWED` for it."""
    REDO = "redo({a})"
    """Redoes pending entries: all if `a`, or else those whose call holds no lock that it took."""

    # These are for checks only.
    GUARD = "guard({a})"
    """While this call holds a lock that it took, `DUE` is false for `a` in other threads."""
    DUE = "{d} := due({a})"
    END_DUE = "end_due()"
    NEXT_OWED = "{d} := next_owed()"
    """An object from `OWE` that no pending call has as its `GUARD`, or null when none is left."""
    BEGIN_PREMISE = "{d} := begin_premise()"
    """What is read from here on is a client's precondition. Gives whether it is assumed already."""
    END_PREMISE = "end_premise()"
    SAVE = "save({x}, {a})"
    SAVE_THROWN = "save_thrown({x}, {a})"
    SAVED = "{d} := saved({x})"
    """What the entry saved under the key, or zero. Throws what `SAVE_THROWN` stored.

    A key from 0 up is also looked for in the calls around this one.
    """
    SHOW = "show({x}, {a})"
    RESTRICT = "restrict {x}"
    """The call may write only what it makes, and what is allowed before the next `RESTRICT`."""
    RESTRICT_READS = "restrict_reads {x}"
    WATCH = "watch({x}, {a})"
    """A frame that saves 1 under the key at a write: inside it if `a`, or else outside."""
    FIRST_VISIT = "{d} := first_visit({a}, {x})"
    """Whether this frame has not yet seen the object with this number."""
    MUST_END = "must_end {x}"
    MUST_NOT_LOOP = "must_not_loop {x}"
    """The call breaks the claim if it runs for ever with no action."""
    MAY_DIVERGE = "may_diverge()"
    """It is no hang if the call never ends."""
    ALLOW_FIELD = "allow({a}.{x})"
    ALLOW_RANGE = "allow({a}[{b} .. {c}])"
    ALLOW_ALL = "allow({a}.*)"
    ALLOW_INSIDES = "allow(insides({a}))"
    BEGIN_OLD = "begin_old({x})"
    END_OLD = "end_old()"
    FRESH = "{d} := fresh({a}, {x})"
    """It and `BEGIN_OLD` ask about the entry of the call that is `x` calls further out."""
    REACHABLE = "{d} := reachable({a}) as {x}"
    INSTANCES = "{d} := instances({a}) as {x}"
    HELD_LOCKS = "{d} := held_locks({a}) as {x}"
    """Those that the thread shares if `a`, or else those that it has to itself."""
    IS_CONFINED = "{d} := is_confined({a})"
    """Whether no global and no other thread leads to the object."""
    IS_PROTECTED = "{d} := is_protected({a}, {b})"
    """Whether one lock was held at every access since it was published, and is now if `b`."""


BRANCHES = frozenset({Op.IF_EQ, Op.IF_NE, Op.IF_LT, Op.IF_LE, Op.IF_ZERO, Op.IF_NONZERO})
BEGIN_CHECKS = frozenset({Op.ENTER, Op.CHECK, Op.ASSESS, Op.TRIAL, Op.PRIVATE_TRIAL})
NO_SUCCESSOR = frozenset(
    {Op.LEAVE_FUNCTION, Op.RAISE, Op.END_THREAD, Op.DROP, Op.REJECT, Op.HALT, Op.FAIL, Op.REFUSE}
)


class Mode(IntFlag):
    """The way in which a thread takes a lock or waits."""

    BLOCKING = 0
    INTERRUPTIBLE = 1
    TIMED = 2
    QUEUED = 4
    FAIR = 8
    UNCOUNTED = 16
    """It redoes no entry, and excuses no invariant."""
    SHARED = 32
    SPURIOUS = 64
    """An `AWAIT_LEVEL` may end for no reason, as if timed out."""
    BARGES = 128
    """With `FAIR`, a newcomer passes the queue, but a sharer lets an exclusive head go first."""
    ELAPSED = 512
    """The time of a `WAIT` is up as it begins, so it has no spurious wake-up.

    A number in the bits above this one is the length of a guard: a time-out that runs out only if
    the wait could not end otherwise.
    """


class WaitResult(IntEnum):
    """The way in which a wait, or an attempt on a lock, ended."""

    DONE = 0
    TIMED_OUT = 1
    INTERRUPTED = 2


class Posture(IntEnum):
    """Where a thread stands in a lock's queue or in a `WAIT`."""

    MOVING = 0
    """Also for a step after it has joined a `QUEUED` lock's queue, or a condition's."""
    ENTERING = 1
    WAITING = 2
    """Also after a spurious wake-up or `GAVE_UP` at a monitor, until it writes or unlocks."""
    WOKEN = 3
    """It needs its lock back."""
    GAVE_UP = 4
    """It needs its lock back, after a time-out or an interrupt."""


class Whom(IntEnum):
    """The waiters that a `WAKE` wakes."""

    ANY = 0
    FIRST = 1
    ALL = 2


class Optimism(IntEnum):
    """A step of reading under a stamp instead of a lock."""

    BEGIN = 0
    VALIDATE = 1
    LOCK = 2
    """The thread takes the lock after all."""


class InitState(IntEnum):
    """The stage that the initialisation of a group of globals has reached."""

    UNINITIALISED = 0
    INITIALISING = 1
    INITIALISED = 2
    FAILED = 3


class Fault(IntEnum):
    """Why an instruction failed: the first argument of the program's fault function."""

    NULL = 0
    DIVISION_BY_ZERO = 1
    INDEX = 2
    NEGATIVE_LENGTH = 3
    CAST = 4
    STORE = 5
    NOT_OWNER = 6
    STACK_OVERFLOW = 7
    OUT_OF_RANGE = 8
    DID_NOT_EXIST = 9
    FAILED_IN_CLAUSE = 10
