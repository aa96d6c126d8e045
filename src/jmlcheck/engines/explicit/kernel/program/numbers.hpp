// The numbers that the kernel shares with Python and with the Java runtime. Their copies say what
// each member means: see bir/, and the runtime's Topics and Scenario.
//
// Each list makes the enum, and also its entry in `_kernel.NUMBERS`, by which
// tests/search/test_shared_numbers.py holds all copies to each other.
#pragma once

#include "store/heap.hpp"

// clang-format off
#define JMLCHECK_FAULTS(X) \
    X(Null, 0) X(DivisionByZero, 1) X(Index, 2) X(NegativeLength, 3) X(Cast, 4) X(Store, 5) \
    X(NotOwner, 6) X(StackOverflow, 7) X(OutOfRange, 8) X(DidNotExist, 9) X(FailedInClause, 10)
#define JMLCHECK_INIT_STATES(X) \
    X(Uninitialised, 0) X(Initialising, 1) X(Initialised, 2) X(InitFailed, 3)
#define JMLCHECK_MODES(X) \
    X(Interruptible, 1) X(Timed, 2) X(Queued, 4) X(Fair, 8) X(Uncounted, 16) X(Shared, 32) \
    X(Spurious, 64) X(Barges, 128) X(Elapsed, 512)
#define JMLCHECK_WAIT_RESULTS(X) X(Done, 0) X(TimedOut, 1) X(Interrupted, 2)
#define JMLCHECK_POSTURES(X) X(Moving, 0) X(Entering, 1) X(Waiting, 2) X(Woken, 3) X(GaveUp, 4)
#define JMLCHECK_WHOM(X) X(Any, 0) X(First, 1) X(All, 2)
#define JMLCHECK_OPTIMISM(X) X(Begin, 0) X(Validate, 1) X(Lock, 2)
#define JMLCHECK_WHEN(X) X(AnyTime, 0) X(BetweenCalls, 1) X(AtRest, 2) X(Further, 3)
#define JMLCHECK_HAPPENINGS(X) X(Begins, 1) X(Returns, 2) X(Throws, 4)
#define JMLCHECK_WAITS(X) X(Never, 0) X(Serial, 1) X(HeldUp, 2) X(Unexplained, 3) X(Ignored, 4)
#define JMLCHECK_OPENNESS(X) X(Closed, 0) X(Open, 1) X(Keyed, 2)
#define JMLCHECK_ORDERS(X) X(Auto, 0) X(Depth, 1) X(Breadth, 2) X(Bounded, 3) X(Random, 4)
#define JMLCHECK_KINDS(X) X(Number, 0) X(Reference, 1) X(Math, 2)
#define JMLCHECK_CONNECTIVES(X) \
    X(True, 0) X(Atom, 1) X(Not, 2) X(And, 3) X(Next, 4) X(Until, 5) X(Always, 6)
#define JMLCHECK_ACCESSES(X) \
    X(Volatile, 1) X(Final, 2) X(Quiet, 4) X(Internal, 8) X(Atomic, 16) X(Frozen, 32) \
    X(Library, 64) X(Structure, 128) X(Interrupt, 256) X(Reference, 512) X(Ghost, 1024) \
    X(Benign, 2048) X(Weak, 4096)
#define JMLCHECK_TRAITS(X) \
    X(Globals, 1) X(Library, 2) X(ValueLike, 4) X(Hidden, 8) X(Part, 16) X(Unordered, 32) \
    X(Extension, 64) X(Cursor, 128)
#define JMLCHECK_ROLES(X) \
    X(Query, 1) X(MakesException, 2) X(Checks, 4) X(Constructor, 8) X(ThreadSafe, 16) \
    X(VolatileMode, 32) X(PlainMode, 64) X(Harness, 128) X(TakesTimeOut, 256) \
    X(TakesPermits, 512) X(RelaysHash, 1024) X(ForgetsHash, 2048) X(Tidies, 4096) \
    X(Operation, 8192) X(InOperation, 16384) X(ComparesAndSets, 32768) X(RacesOnPurpose, 65536) \
    X(Indivisible, 131072) X(Divisible, 262144)
#define JMLCHECK_TOPICS(X) \
    X(ThreadMonitors, 0) X(Clock, 6) X(EndlessRounds, 16) X(FewerRounds, 17) X(Tests, 19) \
    X(FurtherCalls, 40) X(OutsideSignals, 41) X(OutsideValues, 42) X(OutsideCalls, 43) \
    X(Preemptions, 63)

#define JMLCHECK_SHARED_ENUMS(X) \
    X(Fault, JMLCHECK_FAULTS) X(InitState, JMLCHECK_INIT_STATES) X(Mode, JMLCHECK_MODES) \
    X(WaitResult, JMLCHECK_WAIT_RESULTS) X(Whom, JMLCHECK_WHOM) X(Optimism, JMLCHECK_OPTIMISM) \
    X(When, JMLCHECK_WHEN) X(Wait, JMLCHECK_WAITS) X(Openness, JMLCHECK_OPENNESS) \
    X(Order, JMLCHECK_ORDERS) X(Kind, JMLCHECK_KINDS) X(Connective, JMLCHECK_CONNECTIVES) \
    X(Access, JMLCHECK_ACCESSES) X(Trait, JMLCHECK_TRAITS) X(Role, JMLCHECK_ROLES) \
    X(Topic, JMLCHECK_TOPICS) X(Happening, JMLCHECK_HAPPENINGS) X(Posture, JMLCHECK_POSTURES)
// clang-format on

#define JMLCHECK_ENUMERATOR(name, value) name = value,

namespace jmlcheck {

enum class Fault { JMLCHECK_FAULTS(JMLCHECK_ENUMERATOR) };
enum InitState : Word { JMLCHECK_INIT_STATES(JMLCHECK_ENUMERATOR) };
enum Mode : u32 { JMLCHECK_MODES(JMLCHECK_ENUMERATOR) };
enum WaitResult : u8 { JMLCHECK_WAIT_RESULTS(JMLCHECK_ENUMERATOR) };
enum class Posture : Word { JMLCHECK_POSTURES(JMLCHECK_ENUMERATOR) };
enum class Whom : Word { JMLCHECK_WHOM(JMLCHECK_ENUMERATOR) };
enum class Optimism : Word { JMLCHECK_OPTIMISM(JMLCHECK_ENUMERATOR) };
enum class When : Word { JMLCHECK_WHEN(JMLCHECK_ENUMERATOR) };
enum class Happening { JMLCHECK_HAPPENINGS(JMLCHECK_ENUMERATOR) };
enum class Wait : i64 { JMLCHECK_WAITS(JMLCHECK_ENUMERATOR) };
enum Openness : u32 { JMLCHECK_OPENNESS(JMLCHECK_ENUMERATOR) };
enum class Order { JMLCHECK_ORDERS(JMLCHECK_ENUMERATOR) };
enum class Kind : u8 { JMLCHECK_KINDS(JMLCHECK_ENUMERATOR) };

// Those of the runtime's Topics that the kernel tracks or asks about itself.
struct Topic {
    enum : u32 { JMLCHECK_TOPICS(JMLCHECK_ENUMERATOR) };
};

// The bits of a mode from here up say how long a time-out is that only guards against a hang.
inline constexpr u32 kGuardShift = 10;
// In a trace, beside the WaitResults.
inline constexpr i64 kSpurious = 3;
// The highest number of a client. In an event, any higher number is a client's that has none.
inline constexpr u32 kMostClients = 8, kAnonymous = kMostClients + 1;
// In the number of a claim: it is an assumption about a client, so breaking it rejects the path.
inline constexpr u32 kAssumed = 1u << 29;
// In the number of a claim: the site of its breach is the caller's.
inline constexpr u32 kOfCaller = 1u << 28;

}  // namespace jmlcheck
