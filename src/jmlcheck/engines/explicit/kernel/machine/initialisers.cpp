// Initialising a group of globals once. Its first slot holds an InitState.
#include "machine/machine.hpp"

namespace jmlcheck {

Flow Machine::initialise(const Instr& in) {
    const auto globals = static_cast<Ref>(in.operand);
    const Word state = object(globals).slots()[0];
    if (state == Initialised) return Flow::Next;
    if (state == Initialising && (booting() || thread_->owns(globals))) return Flow::Next;
    if (check_ != nullptr) {
        if (std::ranges::count(check_->undo, globals, &Check::Undo::object) > 0 &&
            state == Initialising)
            return Flow::Next;
        if (state == Initialising && check_->proposition != nullptr) return Flow::Paused;
        if (check_->initialisers == 0) check_->initialiser = {globals, in.c};
    }
    const bool is_library = program_.type(object(globals).type).is(Type::Library);
    return is_library && !booting() ? initialise_base(in.c) : call(in, in.c);
}

// A library's initialiser builds on the base heap, so that who ran it never tells states apart.
Flow Machine::initialise_base(u32 function) {
    program_.require_thawed();
    Branch scratch;
    Thread& thread = scratch.state.threads.emplace_back();
    Machine machine(context_, scratch, 0, 0);
    machine.boot_start_ = program_.base.end();
    machine.reducer_.ignore_actions();
    thread.object =
        machine.allocate(program_.thread_type, program_.type(program_.thread_type).fields.size());
    push_frame(thread, program_.function(function));
    try {
        if (machine.run() != Flow::Next) refuse(Reason::base_initialiser_failed);
    } catch (Refusal& refusal) {
        place(refusal);
        known_.cancel_restart();  // the initialiser is half done, so another pass would go astray
        throw;
    }
    return known_.is_stale() ? Flow::Stale : Flow::Next;
}

void Machine::set_init_state(Ref globals, Word state) {
    if (check_ != nullptr) check_->undo.push_back({globals, 0, object(globals).slots()[0]});
    writable(globals).slots()[0] = state;
}

// Gives the state that it found. Having found Uninitialised, the thread must reach end_init.
Flow Machine::begin_init(const Instr& in) {
    const auto globals = static_cast<Ref>(in.operand);
    Word state = object(globals).slots()[0];
    if (state == Initialising) {
        if (check_ == nullptr) return block();
        // A check cannot wait. It runs the initialiser itself, to learn what to do next time.
        check_->met_other_initialiser = true;
        state = Uninitialised;
    }
    if (!reducer_.act_first()) return Flow::Paused;
    reducer_.close();
    if (state != Uninitialised) return give(in, state);
    set_init_state(globals, Initialising);
    // A library's initialiser does this for all states, and those so far have had to themselves.
    known_.restart_if(booting() && !program_.type(object(globals).type).is(Type::Library));
    if (check_ != nullptr) {
        ++check_->initialisers;
    } else if (!booting()) {
        thread_->holds.push_back({globals, 0, true});
        thread_->calls.push_back({.first_object = state_.heap.end()});
    }
    return give(in, state);
}

Flow Machine::end_init(const Instr& in) {
    const auto globals = static_cast<Ref>(in.operand);
    if (!reducer_.act_and_close()) return Flow::Paused;
    set_init_state(globals, reg(in.a) != 0 ? Initialised : InitFailed);
    if (check_ != nullptr) return end_init_in_check(reg(in.a) != 0);
    if (!booting()) {
        std::erase_if(thread_->holds, [&](const Hold& hold) { return hold.lock == globals; });
        pop_call();
    }
    return Flow::Next;
}

// What a check initialises is undone, so its objects are not the ones that the program will see.
// Where nobody can tell when the initialiser runs, the next pass runs it before the entry instead.
Flow Machine::end_init_in_check(bool succeeded) {
    if (--check_->initialisers > 0 || !succeeded) return Flow::Next;
    if (check_->proposition != nullptr) {
        require_no_side_effects();
        return Flow::Next;
    }
    if (!check_->timing_matters) {
        Recall& recall = known_.recall(thread_->calls[check_->call].contract);
        if (recall.initialisers.insert(check_->initialiser).second) return learnt();
    }
    if (check_->met_other_initialiser) refuse(Reason::initialiser_in_other_thread);
    return Flow::Next;
}

void Machine::note_initialiser_access(Ref ref, u32 slot, bool is_write) {
    const Object& target = object(ref);
    const Type& type = program_.type(target.type);
    if ((is_local(ref) && ref >= check_->first_object) ||
        (type.is(Type::Globals) && target.slots()[0] == Initialising))
        return;
    const u32 flags = field_of(target, slot).flags;
    const bool is_variable =
        type.is(Type::Globals) && !type.is(Type::Library) && (flags & Field::Final) == 0;
    check_->timing_matters |= (flags & Field::Quiet) == 0 && (is_write || is_variable);
}

// Gives Next if there is none left to run. Otherwise the instruction is tried again afterwards.
Flow Machine::initialise_for_checks(const Instr& in) {
    for (const auto& [globals, function] :
         known_.recall(static_cast<u32>(in.operand)).initialisers) {
        const Word state = object(globals).slots()[0];
        if (state == Initialised || state == InitFailed || thread_->owns(globals)) continue;
        push_frame(*thread_, program_.function(function));
        return Flow::Jumped;
    }
    return Flow::Next;
}

}  // namespace jmlcheck
