// Keeps in each state what the temporal properties need to know of it.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {
namespace {

bool is_operating(const Thread& thread) {
    return thread.operation_depth != 0 && !thread.holds.empty() &&
           thread.status != Thread::Status::Diverged;
}

bool stands_at_signal(const Thread& thread) {
    return !thread.frames.empty() &&
           thread.frames.back().function->code[thread.frames.back().pc].op == Op::signal;
}

bool stands_at_users_read(const Thread& thread) {
    const Frame& frame = thread.frames.back();
    const Op op = frame.function->code[frame.pc].op;
    return is_users(frame.site()) &&
           (op == Op::get_field || op == Op::get_global || op == Op::get_slot);
}

}  // namespace

// A signal is an action, since its order among those of other threads matters.
Flow Machine::signal(const Instr& in) {
    if (check_ != nullptr || booting()) return Flow::Next;
    if (!reducer_.act_and_close()) return Flow::Paused;
    // Even if it is alone, the program may end here.
    if (thread_->is_daemon) transition_.extent.end_before_next_action();
    const Properties& properties = program_.properties;
    const auto number = static_cast<std::size_t>(in.operand);
    context_.reached.add(properties.signals[number].mark);
    if (const Valuation bit = properties.signals[number].bit; bit != 0) {
        if (const Valuation last = state_.valuation & properties.signal_bits; last != 0)
            transition_.earlier_signals.push_back(last);
        state_.valuation = (state_.valuation & ~properties.signal_bits) | bit;
    }
    trace(Event::Kind::signal, 0, in.operand);
    if (properties.monitor.empty()) return Flow::Next;
    const i64 next = properties.monitor[state_.monitor].next[number];
    if (next < 0) return break_claim(static_cast<u32>(~next));
    state_.monitor = static_cast<u32>(next);
    return Flow::Next;
}

Flow Machine::break_claim(u32 claim) {
    transition_.breach = {claim, 0};
    trace(Event::Kind::fail, 0, claim);
    return Flow::Violation;
}

Flow Machine::watch(Flow flow, const Thread& before) {
    before_ = &before;
    if (!is_operating(*thread_)) thread_->operation_depth = 0;
    const Properties& properties = program_.properties;
    const auto has_failed = [](const Thread& each) { return each.failed_call() != kNone; };
    if (flow == Flow::Halted && std::ranges::none_of(state_.threads, has_failed)) {
        for (Thread& each : state_.threads)
            each = {.object = each.object, .status = Thread::Status::Ended};
        flow = Flow::Paused;
    }
    if (flow != Flow::Paused) return flow;
    note_overtaking();
    if (!properties.monitor.empty() && has_ended(state_))
        if (const i64 objection = properties.monitor[state_.monitor].at_end; objection < 0)
            return break_claim(static_cast<u32>(~objection));
    if (properties.propositions.empty()) return flow;
    state_.valuation = valuation();
    if (context_.tracing)
        transition_.events.push_back(
            {Event::Kind::valuation, thread_->object, 0, state_.valuation});
    return flow;
}

// A signal must not make a contract fail, by letting others move between a call's last action and
// its exit. Such exits are left to the runs in which nobody does. No reduction drops those, though
// one may put the main thread's starts and joins first.
void Machine::note_overtaking() {
    thread_->is_overtaken &= stands_at_signal(*thread_);
    if (transition_.extent.uses().only_starts_or_joins()) return;
    for (Thread& other : state_.threads) {
        if (&other == thread_ || other.calls.empty() || !stands_at_signal(other)) continue;
        other.is_overtaken = true;
        other.is_intact = false;
    }
}

Valuation Machine::valuation() {
    u32 operating = kNone;
    const Valuation now = valuation_now(operating);
    return operating == kNone ? now : valuation_after_operation(operating);
}

// A thread that asked what the propositions ask would have to wait for this one's operation, and
// would see what that leaves. So they look at a copy of the state in which it has ended.
Valuation Machine::valuation_after_operation(u32 index) {
    constexpr u32 kMostReadsInCallbacks = 1000;
    struct Aside {
        Context& context;
        Footprint footprint = std::exchange(context.footprint, {});
        bool was_tracing = std::exchange(context.tracing, false);
        bool was_recording = std::exchange(context.recording_output, false);
        ~Aside() {
            context.footprint = std::move(footprint);
            context.tracing = was_tracing;
            context.recording_output = was_recording;
        }
    } const aside{context_};
    Branch later{state_, {}};
    for (u32 reads = 0; is_operating(later.state.threads[index]);) {
        const Thread& thread = later.state.threads[index];
        if (standing_of(program_, later.state, thread).mobility != Standing::Mobility::Free) break;
        // A callback sees the collection as it is. Unless it only reads, as hashCode does, that
        // can show.
        if (thread.users_depth(thread.frames.size()) >= thread.operation_depth &&
            (!stands_at_users_read(thread) || ++reads > kMostReadsInCallbacks))
            break;
        const Flow flow = Machine(context_, later, index, state_.heap.end()).run();
        if (known_.is_stale() ||
            (flow != Flow::Paused && flow != Flow::Tick && flow != Flow::Choice))
            return state_.valuation;
        later.transition = {};
        if (flow == Flow::Choice) later.transition.choice = 0;
        context_.poll();
    }
    later.state.threads[index].operation_depth = 0;
    later.state.valuation = state_.valuation;
    later.transition.written = transition_.written;
    Machine machine(context_, later, index_, 0);
    machine.before_ = before_;
    return machine.valuation();
}

// A thread of their own evaluates the propositions, so it does not matter which one moved last.
// Gives up if one of them meets a thread's operation.
Valuation Machine::valuation_now(u32& operating) {
    struct Aside {
        Machine& machine;
        Transition transition = std::exchange(machine.transition_, {.extent = Extent::alone()});
        bool was_tracing = std::exchange(machine.context_.tracing, false);
        ~Aside() {
            machine.state_.threads.pop_back();
            machine.thread_ = &machine.state_.threads[machine.index_];
            machine.transition_ = std::move(transition);
            machine.context_.tracing = was_tracing;
        }
    };
    const auto size = static_cast<u32>(program_.type(program_.thread_type).fields.size());
    state_.threads.emplace_back().object = state_.heap.allocate(program_.thread_type, size);
    const Aside aside{*this};
    Machine observer(context_, branch_, static_cast<u32>(state_.threads.size() - 1), 0);
    observer.before_ = before_;
    transition_.written = aside.transition.written;
    Valuation valuation = state_.valuation;
    for (const Proposition& each : program_.properties.propositions) {
        const std::optional<bool> holds = observer.evaluate(each);
        operating = observer.operating_;
        if (known_.is_stale() || operating != kNone) break;
        if (holds) context_.reached.add(*holds ? each.if_true : each.if_false);
        if (holds) valuation = *holds ? valuation | each.bit : valuation & ~each.bit;
    }
    return valuation;
}

// Gives nothing while a class that it needs is being initialised, or if it meets an operation.
std::optional<bool> Machine::evaluate(const Proposition& proposition) {
    const u32 function = program_.contracts[proposition.contract].exit;
    thread_->frames.clear();
    thread_->registers.clear();
    thread_->calls.assign(1, {.contract = proposition.contract, .first_object = state_.heap.end()});
    push_frame(*thread_, program_.function(function));
    Check check{0, false, false, state_.heap.end()};
    check.proposition = &proposition;
    const Flow flow = run_check(check, function, {});
    if (flow == Flow::Violation) refuse_proposition(proposition, Reason::proposition_fails);
    // It keeps its value while the initialiser really runs, so it would miss those writes.
    for (const auto& slot : check.restored)
        if (std::ranges::count(check.read, slot) > 0)
            refuse_proposition(proposition, Reason::proposition_initialiser_writes);
    return flow == Flow::Next ? std::optional(returned_ != 0) : std::nullopt;
}

void Machine::note_watched_read(Ref ref, u32 slot) {
    if (check_->initialisers > 0) return;
    if (ref == thread_->object && (field_of(object(ref), slot).flags & Field::Quiet) != 0)
        refuse(Reason::proposition_reads_thread, Value::null(), check_->proposition->text);
    check_->read.emplace_back(ref, slot);
}

// Until its first write, an operation leaves the collection as the last one did. That state must
// be seen, even if the program holds the lock across both.
void Machine::note_watched_write(Ref ref, u32 flags) {
    transition_.written.push_back(ref);
    if (check_ != nullptr || (flags & (Field::Quiet | Field::Internal)) != 0) return;
    const std::size_t depth = thread_->frames.size(), users = thread_->users_depth(depth);
    const bool is_in_operation = users < depth && !thread_->holds.empty();
    thread_->operation_depth = is_in_operation ? static_cast<u32>(users + 1) : 0;
}

// Whether a proposition needs this lock, and its owner is halfway through an operation.
bool Machine::meets_operation(Ref lock) {
    const Thread* owner = check_->proposition != nullptr ? state_.owner(lock) : nullptr;
    if (owner == nullptr || !is_operating(*owner)) return false;
    operating_ = static_cast<u32>(owner - state_.threads.data());
    return true;
}

// The class may never be loaded, so no proposition may see what its initialiser does to others.
void Machine::require_no_side_effects() {
    std::set<std::pair<Ref, u32>> met;
    for (const auto& [ref, slot, old] : check_->undo) {
        const Object& target = object(ref);
        const bool is_own =
            (is_local(ref) && ref >= check_->first_object) ||
            (program_.type(target.type).is(Type::Globals) && (slot == 0 || met.contains({ref, 0})));
        const bool is_first = met.emplace(ref, slot).second;
        if (is_own || target.slots()[slot] == old ||
            (field_of(target, slot).flags & Field::Quiet) != 0)
            continue;
        if (is_first)
            refuse_proposition(*check_->proposition, Reason::proposition_initialiser_writes);
        check_->restored.emplace_back(ref, slot);
    }
}

Site Machine::site_of(const Proposition& proposition) {
    return program_.function(program_.contracts[proposition.contract].exit).code[0].site;
}

void Machine::refuse_proposition(const Proposition& proposition, Reason reason, Value detail) {
    throw Refusal{reason, site_of(proposition), std::move(detail), proposition.text};
}

// What threads have in common and can still reach. Only its changes are sure to end a step.
// What the last step held or wrote counts too, or no state would show an object's last write.
std::vector<Ref> Machine::published_objects() {
    std::vector<Ref> found = roots(Recall::Scope::Globals);
    const auto add_roots = [&](const Thread& thread) {
        found.push_back(thread.object);
        for (std::size_t frame = 0; frame < thread.frames.size(); ++frame)
            thread.for_each_live(frame, [&](Word word, bool is_reference) {
                if (is_reference) found.push_back(as_ref(word));
            });
    };
    for (const Thread& thread : state_.threads)
        if (&thread != thread_ && thread.is_in_state()) add_roots(thread);
    if (before_ != nullptr) add_roots(*before_);
    found.insert(found.end(), transition_.written.begin(), transition_.written.end());
    close_over(found, true);
    std::erase_if(found, [&](Ref ref) {
        return (object(ref).flags & (Object::Published | Object::Immutable)) == 0;
    });
    return found;
}

}  // namespace jmlcheck
