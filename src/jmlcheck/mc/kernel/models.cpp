// The guarded transformations of a model. A transition is one visible transformation, with the
// invisible ones before it.
#include "blocking.hpp"
#include "machine.hpp"

namespace jmlcheck {

Flow Machine::arrive() {
    const bool goes_on = std::exchange(thread_->goes_on, false) || thread_->atomic_depth > 0;
    if (progress_.acted && !goes_on) return Flow::Paused;
    progress_.is_in_guard = true;
    return Flow::Next;
}

Flow Machine::choose_enabled(const Instr& in) {
    if (progress_.is_probing) {
        progress_.choices = reg(in.a);
        return Flow::Paused;
    }
    progress_.is_in_guard = false;
    if (reg(in.a) == 0) {  // it came here invisibly, and has to wait
        Frame& frame = thread_->frames.back();
        while (frame.function->code[frame.pc].op != Op::location) --frame.pc;
        return Flow::Paused;
    }
    const auto picked = pick(reg(in.a));
    if (!picked) return Flow::Choice;
    progress_.acted = true;
    return give(in, *picked);
}

Flow Machine::lock_is_free(const Instr& in) {
    const Ref lock = ref_in(in.a);
    if (lock == 0) return fault(Fault::Null);
    if (in.operand != 0) progress_.awaited = lock;
    const Thread* owner = state_.owner(lock);
    return give(in, owner == nullptr || owner == thread_);
}

Flow Machine::is_at(const Instr& in) {
    const auto stands_there = [&](const Thread& thread) {
        if (thread.frames.empty()) return false;
        const Instr& next = thread.frames.back().function->code[thread.frames.back().pc];
        return next.op == Op::location && next.operand == in.operand;
    };
    return give(in, std::ranges::any_of(state_.threads, stands_there));
}

Flow Machine::spawn(const Instr& in) {
    const std::span<const u32> arguments = list(in);
    Function& function = program_.function(static_cast<u32>(in.operand));
    Word* parameter = push_frame(add_thread(ref_in(arguments[0])), function);
    for (const u32 argument : arguments.subspan(1)) *parameter++ = reg(argument);
    trace(Event::Kind::start, ref_in(arguments[0]));
    return Flow::Next;
}

}  // namespace jmlcheck
