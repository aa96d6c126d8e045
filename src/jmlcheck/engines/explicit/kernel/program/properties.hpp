// Temporal properties, as tables. bir/properties.py says what each part means.
#pragma once

#include <string>
#include <vector>

#include "program/numbers.hpp"

namespace jmlcheck {

// A bit for each proposition that holds, and for the last signal of the transition into the state.
using Valuation = u32;

struct Proposition {
    std::string text;
    u32 contract;
    Valuation bit;
    // Marks: it was true; it was false; a quantifier in it had no object to look at; one had some.
    u32 if_true, if_false, if_quantified, if_found;
};

struct Signal {
    Valuation bit;
    u32 mark;
};

struct MonitorState {
    std::vector<i64> next;  // by signal: a state, or the complement of a claim
    i64 at_end;             // 0, or the complement of a claim
};

// A generalised Büchi automaton for the runs that break a formula. It begins in state 0.
struct Automaton {
    struct Edge {
        Valuation wanted, banned;
        u32 target;
        u64 marks;
    };
    u32 claim;
    std::vector<std::vector<Edge>> edges;
    u64 all_marks;
    u32 settled;  // the state that accepts whatever follows, if there is one
};

// A CTL formula. Operands come before their uses, and the whole comes last.
struct Branching {
    enum class Connective : u32 { JMLCHECK_CONNECTIVES(JMLCHECK_ENUMERATOR) };
    struct Node {
        Connective op;
        u32 left, right;
        bool sees_spurious;
    };
    u32 claim;
    std::vector<Node> nodes;
};

struct Properties {
    std::vector<Proposition> propositions;
    std::vector<Signal> signals;
    Valuation signal_bits = 0;
    std::vector<MonitorState> monitor;
    std::vector<Automaton> automata;
    std::vector<Branching> formulas;
    bool is_fair = false;

    bool needs_graph() const { return !automata.empty() || !formulas.empty(); }
    bool any() const { return needs_graph() || !monitor.empty(); }
};

}  // namespace jmlcheck
