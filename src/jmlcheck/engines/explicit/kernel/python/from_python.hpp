// What Python gives the kernel in several parts: properties, replies and modules.
#pragma once

#include "python/to_python.hpp"

namespace jmlcheck {

template <class... Columns>
auto rows(nb::handle table) {
    return nb::cast<std::vector<std::tuple<Columns...>>>(table);
}

// As explicit/properties.py lays them out.
inline Properties properties_from(const nb::dict& tables) {
    Properties made;
    made.is_fair = nb::cast<bool>(tables["is_fair"]);
    for (auto& [text, contract, bit, marks] :
         rows<std::string, u32, u32, std::array<u32, 4>>(tables["propositions"]))
        made.propositions.push_back({text, contract, bit, marks[0], marks[1], marks[2], marks[3]});
    for (auto& [bit, mark] : rows<u32, u32>(tables["signals"])) {
        made.signals.push_back({bit, mark});
        made.signal_bits |= bit;
    }
    for (auto& [next, at_end] : rows<std::vector<i64>, i64>(tables["monitor"]))
        made.monitor.push_back({next, at_end});
    for (auto& [claim, states, all_marks, settled] :
         rows<u32, nb::list, u64, u32>(tables["automata"])) {
        Automaton& automaton = made.automata.emplace_back(Automaton{claim, {}, all_marks, settled});
        for (const nb::handle state : states) {
            auto& edges = automaton.edges.emplace_back();
            for (auto& [wanted, banned, target, marks] : rows<u32, u32, u32, u64>(state))
                edges.push_back({wanted, banned, target, marks});
        }
    }
    for (auto& [claim, nodes] : rows<u32, nb::list>(tables["formulas"])) {
        Branching& formula = made.formulas.emplace_back(Branching{claim, {}});
        for (auto& [op, left, right, sees_spurious] : rows<u32, u32, u32, bool>(nodes))
            formula.nodes.push_back(
                {static_cast<Branching::Connective>(op), left, right, sees_spurious});
    }
    return made;
}

// As explicit/operations.py lays it out.
inline Reply reply_from(const nb::object& raw) {
    Reply reply{nb::cast<u32>(raw[0]), {}, {}};
    for (const i64 word : nb::cast<std::vector<i64>>(raw[1]))
        reply.arguments.push_back(static_cast<Word>(word));
    for (auto& [claim, result, made, writes] :
         rows<u32, i64, std::vector<std::pair<u32, u32>>, nb::list>(raw[2])) {
        Effect& effect =
            reply.effects.emplace_back(Effect{claim, static_cast<Word>(result), made, {}});
        for (auto& [object, slot, value] : rows<Ref, u32, i64>(writes))
            effect.writes.push_back({object, slot, static_cast<Word>(value)});
    }
    return reply;
}

// For plans.hooks.hooks.Hooks.
class PythonModules final : public Modules {
public:
    explicit PythonModules(nb::handle hooks) : hooks_(hooks) {
        if (hooks.is_none()) return;
        schedules = nb::cast<bool>(hooks.attr("schedules"));
        ranks = nb::cast<bool>(hooks.attr("ranks"));
        identifies = nb::cast<bool>(hooks.attr("identifies"));
        listens = nb::cast<bool>(hooks.attr("listens"));
    }

    Settings added_to(Settings settings) {
        settings.modules = hooks_.is_none() ? nullptr : this;
        return settings;
    }

private:
    std::vector<bool> schedule(const Snapshot& snapshot) override {
        return nb::cast<std::vector<bool>>(call(hooks_.attr("schedule"), to_python(snapshot)));
    }

    void begin_pass() override { call(hooks_.attr("begin_pass")); }

    std::optional<double> meet(u32 state, const Snapshot& snapshot) override {
        return nb::cast<std::optional<double>>(
            call(hooks_.attr("meet"), state, to_python(snapshot)));
    }

    void move(u32 source, u32 target, u32 thread, int flow) override {
        call(hooks_.attr("move"), source, target, thread, name_of(static_cast<Flow>(flow)));
    }

    nb::handle hooks_;
};

}  // namespace jmlcheck
