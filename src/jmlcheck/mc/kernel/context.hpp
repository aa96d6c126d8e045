// What all parts of one search share.
#pragma once

#include <functional>
#include <set>
#include <tuple>

#include "footprint.hpp"
#include "knowledge.hpp"
#include "program.hpp"

namespace jmlcheck {

struct Settings {
    bool reduction = true;
    bool spurious_wakeups = true;
    bool strict_entry = false;
    bool all_violations = false;
    bool allow_races = false;
    bool collect_output = false;
    double max_seconds = 0;
    u64 max_states = 0;
    u64 max_memory = 0;
};

struct Remark {
    u32 topic;
    Site site;
    Value text;
};

struct Context {
    Program& program;
    Settings settings;
    Knowledge known{};
    Footprint footprint{};
    bool tracing = false;
    bool recording_output = false;
    std::vector<Value> output{};
    Flags reached{};
    std::vector<Remark> remarks{};
    std::set<std::tuple<u32, Site, Ref>> remarked{};
    // Called now and then. Throws a Limit to end the search.
    std::function<void()> poll{};
};

}  // namespace jmlcheck
