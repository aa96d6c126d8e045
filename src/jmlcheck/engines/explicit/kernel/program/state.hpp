// A state in the form that the machine runs on. space/canonical.hpp turns it into a key, and back.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "program/program.hpp"
#include "store/heap.hpp"

namespace jmlcheck {

struct Frame {
    const Function* function;
    u32 pc;
    u32 base;           // of its registers in Thread::registers
    u32 stored_as = 0;  // not state: its id when it was decoded, which is likely to be its id still

    Site site() const { return function->code[pc].site; }
};

// One acquisition of a lock. The threads' lists of these are all the state that locks have.
struct Hold {
    Ref lock;
    u16 depth;  // it was taken inside this many of the calls that are still pending
    bool initialising = false;
    bool is_shared = false;
};

// Something that a pending call remembers.
struct Memo {
    enum class Tag : u8 {
        Argument,
        Guard,     // `object`'s invariants are not due while the call holds a lock
        Saved,     // `index` is the key
        Thrown,    // evaluating what would be saved under the key `index` threw `object`
        Restrict,  // the Allow memos up to the next Restrict are its frame; `index` is a Rule
        AllowSlots,
        AllowInside,
        AllowInsidesOf,
        OldSlot,   // slot `index` of `object` held `value` at entry
        Instance,  // `object` was in the range of quantifiers at entry
        Existed,
        Premise,  // a client's precondition read slot `index` of `object`
        Assumed,  // the call's code has read such a slot too
        Level,    // the entry read that slot, which is a synchronizer's
        Owed,     // the call wrote a field of `object`, which has invariants
        MustEnd,  // `index` is a Termination, and `value` the claim
    };
    enum Termination : u32 { Always, UnlessActing, Never };
    // For the first two `value` is a claim, and for the others the key to save a hit under.
    enum Rule : u32 { WriteInside, ReadInside, WatchInside, WatchOutside };
    Tag tag;
    bool value_is_reference = false;
    u32 index = 0;
    Ref object = 0;
    Word value = 0;

    bool operator==(const Memo&) const = default;

    bool outlasts_entry() const {
        return tag == Tag::Argument || tag == Tag::Assumed || tag == Tag::Owed;
    }
};

// With a contract's number, the failure of a call whose first entry was left out. Where a failure
// would be reported, that entry turns out to matter.
inline constexpr u32 kDeferred = 1u << 30;
inline bool is_deferred(u32 failure) { return failure != kNone && failure >= kDeferred; }

inline bool is_assumed(u32 claim) { return claim >= kAssumed && claim < kDeferred; }

// A call whose exit check is pending, or a class initialiser, which hides the calls below it.
struct Call {
    u32 contract = kNone;
    u32 failure = kNone;  // the claim that its last entry broke
    bool has_written = false;
    std::vector<Memo> memos{};
    Ref first_object = 1;  // not state: nothing below this id was made in the call

    bool is_initialiser() const { return contract == kNone; }

    // Makes its entry the last. Gives false if that entry failed.
    bool take_effect() {
        if (failure != kNone) return false;
        if (std::exchange(has_written, true)) return true;
        std::erase_if(memos, [](const Memo& memo) {
            return memo.tag == Memo::Tag::Premise || memo.tag == Memo::Tag::Assumed ||
                   memo.tag == Memo::Tag::Level;
        });
        return true;
    }

    // The claim that it breaks if it never exits.
    u32 must_end(Memo::Termination when = Memo::Always) const {
        for (const Memo& memo : memos)
            if (memo.tag == Memo::Tag::MustEnd && memo.index == when)
                return static_cast<u32>(memo.value);
        return kNone;
    }
};

// The reads that one line makes of one location.
using Read = u64;

// What a thread has read since it took a stamp of the lock, and has yet to validate.
struct OptimisticRead {
    Ref lock;
    u32 depth;  // how many frames the thread has in the function that holds the stamp
    bool was_validated = false;
    bool was_returned = false;  // the function that took the stamp has returned
    std::vector<Read> reads{};  // sorted
};

struct Thread {
    enum class Status : u8 {
        Running,
        Waiting,   // for `condition`
        Entering,  // needs `lock` to finish the instruction that it stands at
        Diverged,  // runs for ever without an action
        Ended,     // stays in the state only because it still holds a lock
    };
    Ref object = 0;
    Status status = Status::Running;
    bool is_main = false;
    bool is_daemon = false;
    bool is_calling = false;       // the last event that it recorded began a call
    bool was_singled_out = false;  // by a notify that could have woken another
    bool is_spinning = false;      // it is in a queue, and its next step is to park there
    bool is_stirring = false;      // it has woken but changed nothing yet, and seems to wait
    bool goes_on = false;          // in a model: its transition does not end at the next location
    WaitResult result = Done;
    u8 mode = 0;
    u8 wakeups = 0;  // spurious ones, in the waits where they are bounded
    // For a client whose calls the kernel counts. The count is part of a state's tag.
    u8 calls_allowed = 0, calls_made = 0;
    u16 rank = 0;  // its place in a first-in, first-out queue
    u16 atomic_depth = 0;
    Ref lock = 0;
    Ref condition = 0;  // if there is one, any holds that it has on `lock` are given up
    // Not state: its id when it was decoded, whether it is still as it was, and how many of its
    // outermost frames are.
    u32 stored_as = 0;
    bool is_intact = false;
    u32 intact_frames = 0;
    mutable u64 outline = 0;  // not state: while it is intact, Canonicaliser::outline_of or 0
    std::vector<Frame> frames{};
    std::vector<Word> registers{};
    std::vector<Hold> holds{};
    std::vector<Call> calls{};
    std::vector<OptimisticRead> optimistic{};
    // For propositions: it is halfway through a library's operation, which has written under a
    // lock. That ends when the thread has fewer frames than this.
    u32 operation_depth = 0;
    // Another thread has moved while it stood at a signal, where no other run would have let it.
    bool is_overtaken = false;

    bool waits_in_order() const { return status == Status::Waiting && condition != lock; }

    // A condition serves in order, so it matters when a waiter that gives up leaves it. For a
    // lock's own wait set, leaving and taking the lock back can be one action, unless it is Queued.
    bool gives_up_before_lock() const {
        return waits_in_order() || (status == Status::Waiting && (mode & Queued) != 0);
    }

    // It is about to run its top frame.
    void touch() {
        is_intact = false;
        intact_frames =
            std::min(intact_frames, static_cast<u32>(std::max<std::size_t>(frames.size(), 1) - 1));
    }

    // Between transitions, that is only so after a collection's operation.
    bool stands_at_exit_check() const {
        if (frames.empty()) return false;
        const Op next = frames.back().function->code[frames.back().pc].op;
        return next == Op::leave || next == Op::check;
    }

    bool is_as_stored(u32 id) const { return is_intact && stored_as == id; }
    bool is_in_state() const { return status != Status::Ended || !holds.empty(); }

    bool has(const Hold& hold) const { return condition == 0 || hold.lock != lock; }

    Word hold_count(Ref wanted, bool shared) const {
        return static_cast<Word>(std::ranges::count_if(holds, [&](const Hold& hold) {
            return hold.lock == wanted && hold.is_shared == shared && has(hold);
        }));
    }

    bool owns(Ref wanted, bool shared = false) const { return hold_count(wanted, shared) > 0; }

    // How many of its pending calls hold a lock that they took.
    u32 locking_depth() const {
        u32 depth = 0;
        for (const Hold& hold : holds)
            if (!hold.initialising && has(hold)) depth = std::max<u32>(depth, hold.depth);
        return depth;
    }

    // The index of the outermost call whose last entry failed.
    u32 failed_call() const {
        for (u32 index = 0; index < calls.size(); ++index)
            if (calls[index].failure != kNone) return index;
        return kNone;
    }

    bool breaks_assumption() const {
        return std::ranges::any_of(calls, is_assumed, &Call::failure);
    }

    u32 must_end(Memo::Termination when = Memo::Always) const {
        for (const Call& call : calls)
            if (const u32 claim = call.must_end(when); claim != kNone) return claim;
        return kNone;
    }

    bool may_diverge() const { return must_end(Memo::Never) != kNone; }

    template <class Visit>
    void for_each_live(std::size_t frame_index, Visit visit) const {
        const Frame& frame = frames[frame_index];
        frame.function->for_each_live(frame.pc, frame_index + 1 < frames.size(), [&](u32 reg) {
            visit(registers[frame.base + reg], frame.function->registers[reg] == Kind::Reference);
        });
    }

    template <class Visit>
    void for_each_reference(Visit visit) const {
        const auto visit_word = [&](Word word, bool is_reference) {
            if (is_reference) visit(static_cast<Ref>(word));
        };
        for (const Ref ref : {object, lock, condition}) visit(ref);
        for (std::size_t index = 0; index < frames.size(); ++index)
            for_each_live(index, visit_word);
        for (const Hold& hold : holds) visit(hold.lock);
        for (const OptimisticRead& each : optimistic) visit(each.lock);
        for (const Call& call : calls) {
            for (const Memo& memo : call.memos) {
                visit(memo.object);
                visit_word(memo.value, memo.value_is_reference);
            }
        }
    }

    // How many frames there are up to the innermost of the user's, among the first `count`.
    std::size_t users_depth(std::size_t count) const {
        while (count > 0 && !is_users(frames[count - 1].site())) --count;
        return count;
    }

    bool is_tidying() const {
        return std::ranges::any_of(
            std::span(frames).subspan(users_depth(frames.size())),
            [](const Frame& frame) { return (frame.function->flags & Function::Tidies) != 0; });
    }

    // The depth of the outermost frame of the indivisible call that the thread is in, or 0. The
    // library code that it calls belongs to it, but the user's code and divisible functions do not.
    u32 indivisible_depth() const {
        u32 found = 0;
        for (auto depth = static_cast<u32>(frames.size()); depth > 0; --depth) {
            const Frame& frame = frames[depth - 1];
            if ((frame.function->flags & Function::Indivisible) != 0) found = depth;
            else if ((frame.function->flags & Function::Divisible) != 0 || is_users(frame.site()))
                break;
        }
        return found;
    }

    Site users_site(std::size_t count) const {
        const std::size_t depth = users_depth(count);
        return depth == 0 ? 0 : frames[depth - 1].site();
    }

    Site users_site() const { return users_site(frames.size()); }

    // The library's function that the user's code is calling, if any.
    const Function* called_by_user() const {
        const std::size_t depth = users_depth(frames.size());
        return depth == 0 || depth == frames.size() ? nullptr : frames[depth].function;
    }
};

// This state's own copy of a base object that it has written.
struct Overlay {
    Ref base;
    u32 copy;
};

// The lock was held at every access to the object. A lock of 0 says that there was an access.
struct Protection {
    Ref object;
    Ref lock;
};

struct FrozenHeap;

struct State {
    Heap heap;
    std::vector<Overlay> overlays;  // sorted by base
    std::vector<Thread> threads;
    std::vector<Protection> protections;  // they keep nothing alive
    u32 history = 0;                      // what the history monitor makes of the events so far
    u32 retired_identities = 0;           // no new object gets a hash up to this
    Valuation valuation = 0;
    u32 monitor = 0;  // what the regular expressions make of the signals so far
    const FrozenHeap* frozen_heap = nullptr;  // as it was decoded; the heap may have taken it back
    bool ends_set_up = false;  // not state: this transition started the second thread

    bool breaks_assumption() const {
        return std::ranges::any_of(threads, &Thread::breaks_assumption);
    }
    bool has_caller() const { return std::ranges::any_of(threads, &Thread::is_calling); }

    const Object& object(const Program& program, Ref ref) const {
        if (!is_base(ref)) return heap[ref];
        for (const Overlay& overlay : overlays)
            if (overlay.base == ref) return heap[overlay.copy];
        return program.base[ref & ~kBase];
    }

    Object& writable(const Program& program, Ref ref) {
        if (!is_base(ref)) return heap.edit(ref);
        auto place = std::ranges::lower_bound(overlays, ref, {}, &Overlay::base);
        if (place == overlays.end() || place->base != ref)
            place = overlays.insert(place, {ref, heap.append(program.base[ref & ~kBase])});
        return heap.edit(place->copy);
    }

    const Thread* owner(Ref lock) const {
        for (const Thread& thread : threads)
            if (thread.owns(lock)) return &thread;
        return nullptr;
    }

    const Thread* alive(Ref object) const {
        for (const Thread& thread : threads)
            if (thread.object == object && thread.status != Thread::Status::Ended) return &thread;
        return nullptr;
    }
};

}  // namespace jmlcheck
