// The guarded transformations of a model. A transition is one visible transformation, with the
// invisible ones before it.
#include "machine/blocking.hpp"
#include "machine/machine.hpp"

namespace jmlcheck {

Flow Machine::arrive() {
    const bool goes_on = std::exchange(thread_->goes_on, false) || thread_->atomic_depth > 0;
    if (transition_.extent.has_acted() && !goes_on) return Flow::Paused;
    transition_.is_in_guard = true;
    return Flow::Next;
}

Flow Machine::choose_enabled(const Instr& in) {
    if (transition_.is_probing) {
        transition_.choices = reg(in.a);
        return Flow::Paused;
    }
    transition_.is_in_guard = false;
    if (reg(in.a) == 0) {  // it came here invisibly, and has to wait
        Frame& frame = thread_->frames.back();
        while (frame.function->code[frame.pc].op != Op::location) --frame.pc;
        return Flow::Paused;
    }
    const auto picked = pick(reg(in.a));
    if (!picked) return Flow::Choice;
    reducer_.transform();
    return give(in, *picked);
}

Flow Machine::lock_is_free(const Instr& in) {
    const Ref lock = ref_in(in.a);
    if (lock == 0) return fault(Fault::Null);
    const Thread* owner = state_.owner(lock);
    const bool is_free = owner == nullptr || owner == thread_;
    if (in.operand != 0 && !is_free) transition_.awaited = lock;
    return give(in, is_free);
}

Flow Machine::is_at(const Instr& in) {
    // A frame that waits or has called is in the middle of a location's code.
    const auto is_there = [&](const Frame& frame) {
        for (u32 pc = frame.pc + 1; pc-- > 0;)
            if (const Instr& each = frame.function->code[pc]; each.op == Op::location)
                return each.operand == in.operand;
        return false;
    };
    return give(in, std::ranges::any_of(state_.threads, [&](const Thread& thread) {
                    return std::ranges::any_of(thread.frames, is_there);
                }));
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
