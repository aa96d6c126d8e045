// Initialising a group of globals once. Its first slot holds an InitState.
#include "machine.hpp"

namespace jmlcheck {

Flow Machine::initialise(const Instr& in) {
    const auto globals = static_cast<Ref>(in.operand);
    const Word state = object(globals).slots()[0];
    if (state == Initialised) return Flow::Next;
    if (state == Initialising && (booting() || thread_->owns(globals))) return Flow::Next;
    const bool is_library = program_.type(object(globals).type).is(Type::Library);
    return is_library && !booting() ? initialise_base(in.c) : call(in, in.c);
}

// A library's initialiser builds on the base heap, so that who ran it never tells states apart.
Flow Machine::initialise_base(u32 function) {
    Branch scratch;
    Thread& thread = scratch.state.threads.emplace_back();
    Machine machine(context_, scratch, 0, 0);
    machine.boot_start_ = program_.base.end();
    thread.object =
        machine.allocate(program_.thread_type, program_.type(program_.thread_type).fields.size());
    push_frame(thread, program_.function(function));
    try {
        if (machine.run() != Flow::Next) refuse("a library's initialiser failed");
    } catch (Refusal& refusal) {
        refusal.site = thread_->users_site();
        known_.stale = false;  // the initialiser is half done, so another pass would go astray
        throw;
    }
    return known_.stale ? Flow::Stale : Flow::Next;
}

void Machine::set_init_state(Ref globals, Word state) {
    if (check_ != nullptr) check_->undo.push_back({globals, 0, object(globals).slots()[0]});
    writable(globals).slots()[0] = state;
}

// Gives the state that it found. Having found Uninitialised, the thread must reach end_init.
Flow Machine::begin_init(const Instr& in) {
    const auto globals = static_cast<Ref>(in.operand);
    const Word state = object(globals).slots()[0];
    if (state == Initialising && check_ == nullptr) return block();
    if (!act(true)) return Flow::Paused;
    close();
    if (state != Uninitialised) return give(in, state);
    set_init_state(globals, Initialising);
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
    if (!act(false)) return Flow::Paused;
    close();
    set_init_state(globals, reg(in.a) != 0 ? Initialised : InitFailed);
    if (check_ != nullptr) {
        --check_->initialisers;
    } else if (!booting()) {
        std::erase_if(thread_->holds, [&](const Hold& hold) { return hold.lock == globals; });
        pop_call();
    }
    return Flow::Next;
}

}  // namespace jmlcheck
