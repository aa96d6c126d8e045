#include "reduction/footprint.hpp"

#include <algorithm>

namespace jmlcheck {

void Footprint::clear() {
    touches.clear();
    next_accesses.clear();
    root_writes.clear();
    root_readers.clear();
    hidden_writes.clear();
    exposing_reads.clear();
    asked.clear();
    covered.clear();
    excused.clear();
    twins.clear();
}

void Footprint::find_conflicts(Knowledge& known) {
    for (const NextAccess& late : next_accesses)
        if (late.is_late)
            for (const NextAccess& other : next_accesses)
                if (late.races_with(other)) known.restart_if(known.access_modes.learn_late_race());

    for (const Touch& write : root_writes)
        for (const Touch& reader : root_readers)
            if (can_overlap(write, reader)) known.conflicts.learn_promoted(write.location);

    std::ranges::sort(hidden_writes);
    hidden_writes.erase(std::unique(hidden_writes.begin(), hidden_writes.end()),
                        hidden_writes.end());
    for (const Touch& write : hidden_writes)
        for (const Touch& read : exposing_reads)
            if (can_overlap(write, read)) known.conflicts.learn_observed(write.location);

    if (touches.empty() || (touches.front().thread == touches.back().thread && twins.empty()))
        return;
    const Opening first = touches.front().opening;
    const auto is_under_it = [&](const Touch& touch) { return touch.opening == first; };
    if (first.excludes(first) && std::ranges::all_of(touches, is_under_it)) return;
    std::ranges::sort(touches);
    touches.erase(std::unique(touches.begin(), touches.end()), touches.end());
    for (auto group = touches.begin(); group != touches.end();) {
        const auto end = std::find_if(group, touches.end(), [&](const Touch& touch) {
            return touch.object != group->object || touch.slot != group->slot;
        });
        for (auto write = group; write != end; ++write) {
            if (!write->is_write) continue;
            for (auto other = group; other != end; ++other) {
                if (!can_overlap(*write, *other)) continue;
                if (write->check == 0 && other->check == 0) {
                    known.conflicts.learn_promoted(write->location);
                    continue;
                }
                for (const CheckId check : {write->check, other->check})
                    if (check != 0) known.conflicts.learn_observer(check, write->location);
                // An invariant never sees the middle of a critical section that excuses it, so
                // that section need not stop.
                if (other->is_write || other->excuse == 0 || other->excuse != write->excuse)
                    known.conflicts.learn_observed(write->location);
            }
        }
        group = end;
    }
}

bool Footprint::could_excuse(const Dueness& cover) const {
    return std::ranges::any_of(asked, [&](const Dueness& ask) {
        return ask.object == cover.object && can_overlap(ask, cover);
    });
}

}  // namespace jmlcheck
