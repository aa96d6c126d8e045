// Whether a path ends in the expander's source state, and how.
#pragma once

#include <set>

#include "space/expander.hpp"

namespace jmlcheck {

enum class Ending {
    None,
    Finished,
    Deadlock,
    Stall,  // no thread can move, and a client's call is pending
};

Ending ending_of(const Expander& expander, bool has_client);

// Deadlocks differ by the lines where their threads wait, joins aside.
std::set<Site> waiting_sites(const Expander& expander, bool has_client);

}  // namespace jmlcheck
