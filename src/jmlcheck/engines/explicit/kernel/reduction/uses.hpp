// What one transition used, in so few bits that comparing two costs nothing.
#pragma once

#include "program/ops.hpp"
#include "store/tables.hpp"

namespace jmlcheck {

// A bit for each of the first threads of a state, whose transition leads nowhere new.
using Sleepers = u8;
inline constexpr u32 kMostSleepers = 8;

struct Uses {
    enum Other : u8 { Threads = 1, Anything = 2 };

    // Shared slots and locks, hashed. A clash only hides that two transitions commute.
    u64 reads = 0, writes = 0;
    u8 other = 0;

    void add(Ref object, u32 slot, bool is_write) {
        (is_write ? writes : reads) |= u64{1} << (mix(object, u64{slot} << 32) >> 58);
    }
    void add_lock(Ref lock) { add(lock, ~0u, true); }

    bool commutes_with(const Uses& uses) const {
        return (other | uses.other) == 0 &&
               ((writes & (uses.reads | uses.writes)) | (reads & uses.writes)) == 0;
    }
    bool only_starts_or_joins() const { return other == Threads && (reads | writes) == 0; }
};

// What an instruction can use besides the slots and locks that the machine adds. A new one counts
// as using anything until it is listed here.
constexpr u8 other_uses(Op op) {
    switch (op) {
        case Op::call:
        case Op::call_virtual:
        case Op::call_mirrored:
        case Op::raise:
        case Op::get_field:
        case Op::set_field:
        case Op::get_global:
        case Op::set_global:
        case Op::get_slot:
        case Op::set_slot:
        case Op::slot_is_reference:
        case Op::length:
        case Op::new_record:
        case Op::new_array:
        case Op::new_mirrored_array:
        case Op::instance_of:
        case Op::cast:
        case Op::require_non_null:
        case Op::mirror:
        case Op::initialise:
        case Op::acquire:
        case Op::release:
        case Op::hold_count:
        case Op::current_thread:
        case Op::pause:
        case Op::optimistic:
        case Op::begin_atomic:
        case Op::end_atomic:
        case Op::may_choose:
        case Op::may_guard:
        case Op::tracked:
        case Op::parameter:
        case Op::cover:
        case Op::narrate:
        case Op::round:
        case Op::label: return 0;
        case Op::start:
        case Op::join: return Uses::Threads;
        default: return Uses::Anything;
    }
}

}  // namespace jmlcheck
