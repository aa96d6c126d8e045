#include "space/endings.hpp"

namespace jmlcheck {

Ending ending_of(const Expander& expander, bool has_client) {
    const State& source = expander.source();
    const std::vector<Standing>& standings = expander.standings();
    if (!has_client) {
        if (!deadlocked(source, standings).empty()) return Ending::Deadlock;
        return has_ended(source) ? Ending::Finished : Ending::None;
    }
    // Only the calls matter: the object's own threads may be idle, or go on for ever.
    const std::vector<u32> cycle = blocking_cycle(standings);
    const auto is_calling = [&](u32 thread) { return source.threads[thread].is_calling; };
    if (!cycle.empty() && std::ranges::none_of(cycle, is_calling)) return Ending::Deadlock;
    if (std::ranges::count(standings, Standing::Mobility::Free, &Standing::mobility) > 0)
        return Ending::None;
    return source.has_caller() ? Ending::Stall : Ending::Finished;
}

std::set<Site> waiting_sites(const Expander& expander, bool has_client) {
    std::set<Site> sites;
    for (const u32 index : stuck_threads(expander.source(), expander.standings(), has_client))
        if (expander.standings()[index].why != Event::Kind::blocked_in_join)
            sites.insert(expander.source().threads[index].users_site());
    return sites;
}

}  // namespace jmlcheck
