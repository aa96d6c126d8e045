#include "reduction/frozen_heap.hpp"

namespace jmlcheck {

FreezePlan plan_freeze(const Program& program, const Knowledge& known, const State& state,
                       std::span<const Ref> live, u64 least_words) {
    enum Role : u8 { Stays, Eligible, Frozen, Exit };
    std::vector<Role> roles(state.heap.end(), Stays);
    for (const Ref ref : live) {
        const Object& object = state.heap[ref];
        if (object.maker == 0 && known.freezing.may_freeze(kind_of_object(program, object)) &&
            !program.is_subtype(object.type, program.thread_type))
            roles[ref] = Eligible;
    }
    FreezePlan plan;
    const auto claim_children = [&](Ref ref, Role from, Role to, std::vector<Ref>& claimed) {
        program.for_each_reference_slot(state.heap[ref], [&](u32 slot) {
            const auto child = static_cast<Ref>(state.heap[ref].slots()[slot]);
            if (!is_local(child) || roles[child] != from) return;
            roles[child] = to;
            claimed.push_back(child);
        });
    };
    for (const Ref root : live) {
        if (roles[root] != Eligible) continue;
        const std::size_t first = plan.frozen.size();
        u64 words = 0;
        roles[root] = Frozen;
        plan.frozen.push_back(root);
        for (std::size_t at = first; at < plan.frozen.size(); ++at) {
            words += kHeaderWords + state.heap[plan.frozen[at]].size;
            claim_children(plan.frozen[at], Eligible, Frozen, plan.frozen);
        }
        if (words < least_words) {
            for (; plan.frozen.size() > first; plan.frozen.pop_back())
                roles[plan.frozen.back()] = Eligible;
            continue;
        }
        for (std::size_t at = first; at < plan.frozen.size(); ++at)
            claim_children(plan.frozen[at], Stays, Exit, plan.exits);
        plan.roots.push_back({static_cast<Ref>(first + 1), static_cast<Ref>(plan.exits.size())});
    }
    for (FrozenHeap::Root& root : plan.roots)
        root.exits_end += static_cast<Ref>(plan.frozen.size() + 1);
    return plan;
}

bool RootFinder::finds_all(const Program& program, const State& state) {
    frozen_heap_ = state.frozen_heap;
    frozen_ = state.heap.frozen_count();
    missing_ = frozen_heap_->roots.size();
    is_found_.assign(missing_, false);
    is_seen_.assign(state.heap.end() - frozen_, false);
    work_.clear();
    std::size_t next = 0;
    const auto close_over = [&] {
        for (; missing_ > 0 && next < work_.size(); ++next) {
            const Object& object = state.heap[work_[next]];
            program.for_each_reference_slot(
                object, [&](u32 slot) { reach(static_cast<Ref>(object.slots()[slot])); });
        }
    };
    for (const Overlay& overlay : state.overlays) reach(overlay.copy);
    close_over();
    for (const Thread& thread : state.threads) {
        if (missing_ == 0) break;
        if (!thread.is_in_state()) continue;
        thread.for_each_reference([&](Ref ref) { reach(ref); });
        close_over();
    }
    return missing_ == 0;
}

void RootFinder::reach(Ref ref) {
    if (!is_local(ref)) return;
    if (ref > frozen_) {
        if (!std::exchange(is_seen_[ref - frozen_], true)) work_.push_back(ref);
        return;
    }
    const auto& roots = frozen_heap_->roots;
    const auto root = std::ranges::lower_bound(roots, ref, {}, &FrozenHeap::Root::object);
    if (root == roots.end() || root->object != ref ||
        std::exchange(is_found_[static_cast<std::size_t>(root - roots.begin())], true))
        return;
    --missing_;
    for (Ref exit = root == roots.begin() ? frozen_ + 1 : root[-1].exits_end;
         missing_ > 0 && exit < root->exits_end; ++exit)
        reach(exit);
}

}  // namespace jmlcheck
