// Which accesses can be one half of a race.
//
// An optimistic read is none if the thread goes on to validate it. The search guesses that it
// will, and learns of each read that some path leaves unvalidated.
#include "machine/machine.hpp"

namespace jmlcheck {

// For an access by code to a promoted location.
void Machine::note_access(Ref ref, u32 slot, bool is_write, u32 flags, bool is_first) {
    const u32 roles = thread_->frames.back().function->flags;
    const bool in_volatile_mode = (roles & Function::VolatileMode) != 0;
    const bool in_section = thread_->atomic_depth > 0;
    const Location location = location_of(object(ref), slot);
    if ((flags & Field::Internal) != 0 || thread_->atomic_depth > u16{in_volatile_mode} ||
        (!reducer_.has_plain_accesses(location) && is_vouched_for(ref, flags)))
        return;
    if (reducer_.indivisible_depth() != 0) return;
    if (!is_write && !thread_->optimistic.empty() && is_optimistic(location)) return;
    if (!reducer_.is_contended(ref) || !(is_first || in_section) || thread_->breaks_assumption())
        return;
    const bool is_plain =
        (roles & Function::PlainMode) != 0 || !(in_volatile_mode || (flags & Field::Volatile) != 0);
    context_.footprint.next_accesses.push_back(
        {ref, slot, index_, is_write, thread_->users_site(), is_plain, (flags & Field::Benign) != 0,
         (roles & Function::RacesOnPurpose) != 0, in_section && transition_.is_section_late,
         transition_.records[0]});
}

// The library vouches for its globals and what their initialisers built. A thread-safe class does
// so for its own fields and arrays, but not for an array that it was given, nor for an iterator.
bool Machine::is_vouched_for(Ref ref, u32 flags) const {
    const Object& target = object(ref);
    const Type& type = program_.type(target.type);
    if (is_base(ref)) return !type.is(Type::Globals) || type.is(Type::Library);
    return (thread_->frames.back().function->flags & Function::ThreadSafe) != 0 &&
           !type.is(Type::Cursor) &&
           ((flags & Field::Library) != 0 || target.is(Object::MadeThreadSafe));
}

bool Machine::is_optimistic(Location location) {
    const Read read = Read{thread_->users_site()} << 32 | location;
    if (!known_.optimistic_reads.trust(read)) return false;
    for (OptimisticRead& each : thread_->optimistic) {
        const auto place = std::ranges::lower_bound(each.reads, read);
        if (place == each.reads.end() || *place != read) each.reads.insert(place, read);
    }
    return true;
}

Flow Machine::step_optimistically(const Instr& in) {
    if (check_ != nullptr || booting()) return Flow::Next;
    const Ref lock = ref_in(in.a);
    const Optimism step{reg(in.b)};
    std::vector<OptimisticRead>& all = thread_->optimistic;
    if (const auto open = std::ranges::find(all, lock, &OptimisticRead::lock); open != all.end()) {
        // Code may see that its values are useless, and go for the lock without validating them.
        const bool falls_back =
            step == Optimism::Lock && !open->was_validated && !open->was_returned;
        if (step == Optimism::Validate || falls_back) settle_reads(open->reads);
        // A stamp can be validated again, after more reads.
        if (step == Optimism::Validate) open->was_validated = true;
        else end_optimistic(static_cast<std::size_t>(open - all.begin()));
    }
    if (step == Optimism::Begin)
        all.push_back({lock, static_cast<u32>(thread_->frames.size() - 1)});
    return Flow::Next;
}

void Machine::settle_reads(std::vector<Read> reads) {
    known_.optimistic_reads.note_validated(reads);
    for (OptimisticRead& each : thread_->optimistic)
        std::erase_if(each.reads, [&](Read read) { return std::ranges::count(reads, read) > 0; });
}

void Machine::end_optimistic(std::size_t index) {
    std::vector<OptimisticRead>& all = thread_->optimistic;
    const std::vector<Read> reads = std::move(all[index].reads);
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(index));
    for (const Read read : reads) {
        const auto has_it = [&](const OptimisticRead& other) {
            return std::ranges::count(other.reads, read) > 0;
        };
        if (std::ranges::none_of(all, has_it))
            known_.restart_if(known_.optimistic_reads.learn_unvalidated(read));
    }
}

// A function may hand its stamp to its caller, so only the outermost of the user's must validate.
void Machine::return_from_optimistic() {
    const auto depth = static_cast<u32>(thread_->frames.size());
    for (std::size_t index = thread_->optimistic.size(); index-- > 0;) {
        OptimisticRead& each = thread_->optimistic[index];
        if (depth >= each.depth) continue;
        each.depth = depth;
        each.was_returned = true;
        if (each.was_validated || (!each.reads.empty() && thread_->users_depth(depth) == 0))
            end_optimistic(index);
    }
}

}  // namespace jmlcheck
