#include "machine/blocking.hpp"

#include "machine/machine.hpp"

namespace jmlcheck {
namespace {

using Mobility = Standing::Mobility;
using Status = Thread::Status;

u32 index_of(const State& state, const Thread& thread) {
    return static_cast<u32>(&thread - state.threads.data());
}

bool needs_lock_to_give_up(const Thread& thread) {
    return thread.condition != 0 && !thread.gives_up_before_lock();
}

// `ways_out` are the modes that let a thread do something other than block.
Standing standing_before(const Program& program, const State& state, const Thread& thread,
                         u32 ways_out = Timed | Queued) {
    const Frame& frame = thread.frames.back();
    const Instr& in = frame.function->code[frame.pc];
    const auto word = [&](u32 reg) { return thread.registers[frame.base + reg]; };
    const auto value = [&](u32 reg) { return as_ref(word(reg)); };
    const auto can_give_up = [&] {
        return (value(in.b) & ways_out) != 0 || is_interrupted(program, state, thread, value(in.b));
    };
    if (in.op == Op::acquire && value(in.a) != 0 && !can_give_up() && !program.shows_postures) {
        if (auto others = blockers(state, thread, value(in.a), value(in.b)); !others.empty())
            return {Mobility::Stuck, Event::Kind::blocked_on_lock, value(in.a), std::move(others)};
    } else if (in.op == Op::join && !can_give_up()) {
        if (const Thread* target = state.alive(value(in.a)))
            return {Mobility::Stuck,
                    Event::Kind::blocked_in_join,
                    value(in.a),
                    {index_of(state, *target)}};
    } else if (in.op == Op::await_level && !can_give_up()) {
        if (as_long(state.object(program, value(in.a)).slots()[0]) < as_long(word(in.c)))
            return {(value(in.b) & Spurious) != 0 ? Mobility::OnlySpuriously : Mobility::Stuck,
                    Event::Kind::blocked_on_level, value(in.a)};
    } else if (in.op == Op::choose_call && !has_turn(program, state, thread)) {
        return {Mobility::Stuck};
    } else if (is_idle_client(thread)) {
        return {Mobility::ByNewCall};
    } else if (in.op == Op::begin_init) {
        const auto globals = static_cast<Ref>(in.operand);
        if (const Thread* owner = state.owner(globals))
            return {
                Mobility::Stuck, Event::Kind::blocked_on_init, globals, {index_of(state, *owner)}};
    }
    return {};
}

// Extends `path` to a cycle of blocked threads, which it leaves there.
bool find_cycle(const std::vector<Standing>& standings, std::vector<u32>& path,
                std::vector<bool>& seen, u32 at) {
    if (const auto start = std::ranges::find(path, at); start != path.end()) {
        path.erase(path.begin(), start);
        return true;
    }
    if (seen[at] || standings[at].guard != 0) return false;
    seen[at] = true;
    path.push_back(at);
    for (const u32 next : standings[at].blockers)
        if (find_cycle(standings, path, seen, next)) return true;
    path.pop_back();
    return false;
}

// Among the thread's registers, the mode of the wait that it stands at; or kNone.
u32 mode_register(const Thread& thread) {
    const Frame& frame = thread.frames.back();
    const Instr& in = frame.function->code[frame.pc];
    if (in.op == Op::wait) return frame.base + in.c;
    const bool waits = in.op == Op::acquire || in.op == Op::join || in.op == Op::await_level;
    return waits ? frame.base + in.b : kNone;
}

Standing standing_in_queue(const Program& program, const State& state, const Thread& thread) {
    const bool can_give_up =
        (thread.mode & Timed) != 0 || is_interrupted(program, state, thread, thread.mode);
    const bool is_waiting = thread.status == Status::Waiting;
    if (thread.is_spinning || (can_give_up && !needs_lock_to_give_up(thread))) return {};
    const auto why =
        is_waiting && !can_give_up ? Event::Kind::blocked_in_wait : Event::Kind::blocked_on_lock;
    if (auto others = blockers(state, thread, thread.lock, thread.mode); !others.empty())
        return {Mobility::Stuck, why, thread.lock, std::move(others)};
    return {is_waiting && !can_give_up ? Mobility::OnlySpuriously : Mobility::Free, why,
            thread.lock};
}

}  // namespace

u32 guard_of(const Thread& thread) {
    if (thread.frames.empty() || (thread.status == Status::Entering && thread.condition != 0))
        return 0;
    const u32 mode = mode_register(thread);
    return mode == kNone ? 0 : static_cast<u32>(thread.registers[mode]) >> kGuardShift;
}

void run_guard_out(Thread& thread) {
    if (thread.status == Status::Running) thread.registers[mode_register(thread)] |= Timed;
    else thread.mode |= Timed;
}

bool is_interrupted(const Program& program, const State& state, const Thread& thread, u32 mode) {
    return (mode & Interruptible) != 0 &&
           state.object(program, thread.object).slots()[program.interrupt_slot] != 0;
}

u32 queue_length(const State& state, Ref lock) {
    return static_cast<u32>(std::ranges::count_if(state.threads, [&](const Thread& thread) {
        return thread.status == Status::Entering && thread.lock == lock;
    }));
}

std::vector<u32> blockers(const State& state, const Thread& thread, Ref lock, u32 mode) {
    const bool is_shared = (mode & Shared) != 0;
    if (thread.owns(lock) || (is_shared && thread.owns(lock, true))) return {};
    const auto is_ahead = [&](const Thread& other) {
        if ((mode & Fair) == 0 || &other == &thread || other.status != Status::Entering ||
            other.lock != lock)
            return false;
        if (thread.status == Status::Entering) return other.rank < thread.rank;
        return (mode & Barges) == 0 || (is_shared && other.rank == 0 && (other.mode & Shared) == 0);
    };
    std::vector<u32> found;
    for (const Thread& other : state.threads)
        if (other.owns(lock) || (!is_shared && other.owns(lock, true)) || is_ahead(other))
            found.push_back(index_of(state, other));
    return found;
}

Standing standing_of(const Program& program, const State& state, const Thread& thread) {
    if (thread.status == Status::Diverged || thread.status == Status::Ended)
        return {Mobility::Stuck};
    Standing standing = thread.status == Status::Running
                            ? standing_before(program, state, thread)
                            : standing_in_queue(program, state, thread);
    if (standing.mobility != Mobility::Free &&
        (standing.blockers.empty() || !needs_lock_to_give_up(thread)))
        standing.guard = guard_of(thread);
    return standing;
}

bool gives_way(const Program& program, const State& state, const Thread& thread) {
    if (thread.status != Status::Running) return true;
    const Frame& frame = thread.frames.back();
    return frame.function->code[frame.pc].op == Op::pause ||
           standing_before(program, state, thread, Queued).mobility != Mobility::Free;
}

bool has_ended(const State& state) {
    return std::ranges::all_of(state.threads, [](const Thread& thread) {
        return thread.is_daemon || thread.status == Status::Ended;
    });
}

std::vector<u32> blocking_cycle(const std::vector<Standing>& standings) {
    const auto count = static_cast<u32>(standings.size());
    std::vector<u32> threads;
    std::vector<bool> seen;
    for (u32 first = 0; first < count; ++first) {
        const auto is_blocked = [&](u32 index) { return !standings[index].blockers.empty(); };
        if (std::ranges::none_of(standings[first].blockers, is_blocked)) continue;
        seen.resize(count);
        if (find_cycle(standings, threads, seen, first)) return threads;
    }
    return {};
}

std::vector<u32> deadlocked(const State& state, const std::vector<Standing>& standings) {
    const auto count = static_cast<u32>(standings.size());
    std::vector<u32> threads = blocking_cycle(standings);
    if (!threads.empty()) return threads;
    for (u32 index = 0; index < count; ++index)
        if (standings[index].mobility == Mobility::Free ||
            state.threads[index].status == Status::Diverged)
            return {};
    if (has_ended(state)) return {};
    for (u32 index = 0; index < count; ++index)
        if (state.threads[index].status != Status::Ended) threads.push_back(index);
    return threads;
}

std::vector<u32> stuck_threads(const State& state, const std::vector<Standing>& standings,
                               bool has_client) {
    if (!has_client || !blocking_cycle(standings).empty()) return deadlocked(state, standings);
    std::vector<u32> threads;
    for (u32 index = 0; index < state.threads.size(); ++index)
        if (state.threads[index].is_calling) threads.push_back(index);
    return threads;
}

}  // namespace jmlcheck
