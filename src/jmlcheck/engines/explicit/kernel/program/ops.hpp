// The kernel's instruction set. bir/ops.py says what each instruction means; the loader finds
// an opcode by its name, with the kinds of the registers appended where they matter.
#pragma once

#include <cstdint>

// clang-format off
#define JMLCHECK_NUMERIC_OPS(X, kind) \
    X(add_##kind) X(sub_##kind) X(mul_##kind) X(div_##kind) X(rem_##kind) X(neg_##kind)

#define JMLCHECK_OPS(X) \
    X(constant) X(move) X(jump) X(select) \
    X(if_eq) X(if_ne) X(if_lt) X(if_le) X(if_zero) X(if_nonzero) \
    JMLCHECK_NUMERIC_OPS(X, int) JMLCHECK_NUMERIC_OPS(X, long) JMLCHECK_NUMERIC_OPS(X, math) \
    JMLCHECK_NUMERIC_OPS(X, float) JMLCHECK_NUMERIC_OPS(X, double) \
    X(shl_int) X(shr_int) X(ushr_int) X(shl_long) X(shr_long) X(ushr_long) \
    X(bit_and) X(bit_or) X(bit_xor) \
    X(bit_and_math) X(bit_or_math) X(bit_xor_math) X(shr_math) X(ushr_math) \
    X(compare_long) X(compare_math) X(compare_float) X(compare_double) \
    X(convert_int_float) X(convert_int_double) X(convert_long_float) X(convert_long_double) \
    X(convert_float_int) X(convert_float_long) X(convert_float_double) \
    X(convert_double_int) X(convert_double_long) X(convert_double_float) \
    X(convert_long_math) X(convert_math_int) X(convert_math_long) \
    X(convert_math_float) X(convert_math_double) X(wrap) X(wrap_math) \
    X(call) X(call_virtual) X(call_mirrored) X(leave_function) X(raise) X(host) \
    X(new_record) X(new_array) X(new_mirrored_array) X(new_alike) X(length) \
    X(get_field) X(set_field) X(get_global) X(set_global) X(get_slot) X(set_slot) \
    X(slot_is_reference) X(instance_of) X(cast) X(require_non_null) X(mirror) X(identity) \
    X(is_published) X(count_write) X(mark) X(marked) X(initialise) X(begin_init) X(end_init) X(initialised) \
    X(acquire) X(release) X(hold_count) X(owner) X(sharers) X(queued) X(waiting) X(wait) X(wake) \
    X(await_level) X(start) X(join) X(is_alive) X(is_last_to_move) X(current_thread) X(end_thread) X(pause) \
    X(begin_atomic) X(end_atomic) X(may_choose) X(choose) X(drop) X(halt) \
    X(here) X(fail) X(refuse) X(print) X(remark) X(label) X(reach) X(tracked) X(track) \
    X(enter) X(leave) X(check) X(redo) X(guard) X(due) X(end_due) X(save) X(save_thrown) X(saved) \
    X(show) X(restrict) X(allow_field) X(allow_range) X(allow_all) X(allow_insides) \
    X(begin_old) X(end_old) X(fresh) X(reachable) X(instances) X(assess) X(restrict_reads) \
    X(watch) X(first_visit) X(must_end) X(held_locks) X(is_confined) X(is_protected) \
    X(weakly_holding) X(frame) X(narrate) X(round) X(may_stay) \
    X(posture) X(awaited) X(frame_of) \
    X(choose_call) X(allow_calls) X(calls_made) X(record) X(parameter) X(reject) \
    X(cover) X(sketch) X(note) \
    X(trial) X(private_trial) X(begin_premise) X(end_premise) X(delegate) X(owe) X(next_owed) \
    X(location) X(choose_enabled) X(transform) X(spawn) X(go_on) X(lock_is_free) X(is_at) \
    X(operate) X(signal) X(may_guard) X(must_not_loop) X(may_diverge) X(optimistic) X(keep_failure) X(read_failure)
// clang-format on

namespace jmlcheck {

enum class Op : std::uint16_t {
#define X(name) name,
    JMLCHECK_OPS(X)
#undef X
};

inline constexpr const char* kOpNames[] = {
#define X(name) #name,
    JMLCHECK_OPS(X)
#undef X
};

}  // namespace jmlcheck
