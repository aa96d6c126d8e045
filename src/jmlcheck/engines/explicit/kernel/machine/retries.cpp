// Loops that read an atomic variable, and try again until a compare-and-set of it succeeds.
//
// If an attempt that fails leaves no trace, it might as well not have been made. One that succeeds
// might as well have read just before it wrote. So the two actions can be one step (rule 12).
#include "machine/machine.hpp"

namespace jmlcheck {
namespace {

bool stands_as_before(const Thread& now, const Thread& before) {
    const auto is_same_place = [](const Frame& one, const Frame& other) {
        return one.function == other.function && one.pc == other.pc;
    };
    const auto is_same_call = [](const Call& one, const Call& other) {
        return one.contract == other.contract && one.failure == other.failure &&
               one.has_written == other.has_written && one.memos == other.memos;
    };
    if (!std::ranges::equal(now.frames, before.frames, is_same_place) ||
        !std::ranges::equal(now.calls, before.calls, is_same_call) ||
        now.is_calling != before.is_calling || !now.optimistic.empty() ||
        !before.optimistic.empty())
        return false;
    bool is_same = true;
    for (std::size_t index = 0; index < now.frames.size(); ++index) {
        const Frame& frame = now.frames[index];
        frame.function->for_each_live(frame.pc, index + 1 < now.frames.size(), [&](u32 reg) {
            is_same &= now.registers[frame.base + reg] == before.registers[frame.base + reg];
        });
    }
    return is_same;
}

}  // namespace

// For a read of an atomic variable that has just been admitted.
void Machine::begin_attempt(Ref variable, Word value) {
    if (!reducer_.begin_attempt()) return;
    context_.before_attempt = *thread_;
    attempt_ = {variable, value, state_.heap.end()};
}

// For the atomic section of a function that the thread has just called.
bool Machine::completes_attempt() {
    const Function& function = *thread_->frames.back().function;
    if ((function.flags & Function::ComparesAndSets) == 0 || attempt_.first_object == 0 ||
        ref_in(0) != attempt_.variable || attempt_.variable == 0 || reg(1) != attempt_.value ||
        !reducer_.is_in_attempt())
        return false;

    thread_local Branch failing;  // It keeps its memory.
    failing = branch_;
    Machine trial(context_, failing, index_, shared_end_);
    trial.attempt_ = {0, 0, attempt_.first_object};
    trial.is_failing_attempt_ = true;
    trial.pop_frame();
    Frame& caller = trial.thread_->frames.back();
    if (const u32 result = caller.function->code[caller.pc++].dst; result != kNone)
        trial.reg(result) = false;
    try {
        if (trial.interpret(0) != Flow::Paused) return false;
    } catch (const Refusal&) {
        return false;  // The search meets it again, if the attempt can really fail.
    }
    return trial.attempt_.first_object != 0 && trial.reducer_.is_in_attempt() &&
           stands_as_before(*trial.thread_, context_.before_attempt);
}

}  // namespace jmlcheck
