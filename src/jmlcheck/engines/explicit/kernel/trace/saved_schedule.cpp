#include "trace/saved_schedule.hpp"

#include "trace/labels.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kMostPaths = 32;
constexpr std::size_t kDetours = 50'000, kNodesPerEvent = 8;

class ScheduleFollower {
public:
    ScheduleFollower(Context& context, const SavedSchedule& schedule)
        : context_(context), schedule_(schedule), space_(context) {
        context_.tracing = space_.expander.expires_all = true;
    }

    ~ScheduleFollower() { context_.tracing = false; }

    std::vector<std::vector<u32>> run() {
        nodes_.push_back({kNone, 0});
        stack_.push_back(
            {0, space_.canonicaliser.encode(Machine::initial_state(context_)), 0, Labels()});
        std::size_t most = kDetours + kNodesPerEvent * schedule_.actors.size();
        while (!stack_.empty() && nodes_.size() < most && paths_.size() < kMostPaths &&
               !context_.known.is_stale()) {
            const Open open = std::move(stack_.back());
            stack_.pop_back();
            if (open.position >= schedule_.actors.size()) keep_path_to(open.node);
            else expand(open);
            if (!paths_.empty()) most = std::min(most, nodes_.size() + kDetours / 50);
            context_.poll();
        }
        return std::move(paths_);
    }

private:
    struct Node {
        u32 parent, successor;
    };

    struct Open {
        u32 node;
        Key key;
        u32 position;
        Labels labels;
        int promise = 0;
    };

    void expand(const Open& from) {
        const auto first = static_cast<std::ptrdiff_t>(stack_.size());
        u32 number = 0;
        space_.expander.load(from.key);
        space_.expander.expand([&](const Successor& successor) {
            consider(from, number++, successor);
            return true;
        });
        std::reverse(stack_.begin() + first, stack_.end());
        std::ranges::stable_sort(stack_.begin() + first, stack_.end(), {}, &Open::promise);
    }

    void consider(const Open& from, u32 number, const Successor& successor) {
        if (successor.flow == Flow::Rejected) return;
        Labels labels = from.labels;
        std::vector<Event> events = successor.branch.transition.events;
        for (Event& event : events) labels.apply(event);
        const i64 reached = schedule_.advance(from.position, events);
        if (reached < 0) return;
        const auto position = static_cast<u32>(reached);
        if (successor.flow != Flow::Paused) {
            if (position >= schedule_.actors.size()) keep_path_to(from.node);
            return;
        }
        if (!seen_.insert({successor.target, position}).second) return;
        Event moves{Event::Kind::end, successor.branch.state.threads[successor.thread].object};
        labels.apply(moves);
        labels.carry(space_.canonicaliser);
        const int promise =
            position > from.position ? 2 : moves.actor == schedule_.actors[from.position];
        nodes_.push_back({from.node, number});
        stack_.push_back({static_cast<u32>(nodes_.size() - 1), successor.target, position,
                          std::move(labels), promise});
    }

    void keep_path_to(u32 node) {
        std::vector<u32>& path = paths_.emplace_back();
        for (; node != 0; node = nodes_[node].parent) path.push_back(nodes_[node].successor);
        std::ranges::reverse(path);
    }

    Context& context_;
    const SavedSchedule& schedule_;
    Space space_;
    std::vector<Node> nodes_;
    std::vector<Open> stack_;
    std::set<std::pair<Key, u32>> seen_;
    std::vector<std::vector<u32>> paths_;
};

}  // namespace

std::vector<std::vector<u32>> follow_schedule(Context& context, const SavedSchedule& schedule) {
    return ScheduleFollower(context, schedule).run();
}

}  // namespace jmlcheck
