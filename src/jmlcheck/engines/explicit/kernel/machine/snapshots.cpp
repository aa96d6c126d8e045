#include "machine/snapshots.hpp"

#include <unordered_set>

#include "program/describe.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kMostObjects = 100, kMostFrames = 24;
constexpr u32 kMostElements = 32;

class Painter {
public:
    // With standings, it leaves nothing out.
    Painter(const Context& context, const State& state, const std::vector<Standing>* standings)
        : context_(context), program_(context.program), state_(state), standings_(standings) {}

    std::shared_ptr<Snapshot> paint(u32 running) {
        auto snapshot = std::make_shared<Snapshot>();
        for (const Overlay& overlay : state_.overlays)
            if (is_users_globals(overlay.base)) mention(overlay.base);
        if (running != kNone) snapshot->threads.push_back(actor(state_.threads[running], true));
        for (u32 index = 0; index < state_.threads.size(); ++index)
            if (index != running) snapshot->threads.push_back(actor(state_.threads[index], false));
        add_found(*snapshot);
        for (const Thread& thread : state_.threads)
            if (standings_ == nullptr) mention_unnamed(thread);
        add_found(*snapshot);
        snapshot->is_partial = found_.size() > most(kMostObjects);
        return snapshot;
    }

private:
    std::size_t most(std::size_t limit) const { return standings_ != nullptr ? kNone : limit; }

    void add_found(Snapshot& snapshot) {
        while (snapshot.objects.size() < std::min(found_.size(), most(kMostObjects)))
            snapshot.objects.push_back(whole(found_[snapshot.objects.size()]));
    }

    // The live variables of the user's code do not lead to all that a reader looks for: at a
    // method's end not even `this` is live, and the library may be at work on the only reference.
    void mention_unnamed(const Thread& thread) {
        for (const Call& call : thread.calls)
            for (const Memo& memo : call.memos)
                if (memo.value_is_reference) mention_if_present(memo.value);
        for (std::size_t depth = 0; depth < thread.frames.size(); ++depth) {
            const Frame& frame = thread.frames[depth];
            if (!is_users(frame.site())) {
                thread.for_each_live(depth, [&](Word word, bool is_reference) {
                    if (is_reference) mention_if_present(word);
                });
                continue;
            }
            // A dead register is null in a decoded state, and else was live in this transition.
            for (u32 reg = 0; reg < frame.function->registers.size(); ++reg)
                if (frame.function->registers[reg] == Kind::Reference)
                    mention_if_present(thread.registers[frame.base + reg]);
        }
        if (!is_local(thread.object)) return;
        // What it was given to run.
        const Object& object = state_.heap[thread.object];
        for (const u32 slot : program_.type(object.type).reference_slots) {
            const Ref held = static_cast<Ref>(object.slots()[slot]);
            if (!is_local(held)) continue;
            const Type& type = program_.type(state_.heap[held].type);
            if (!type.is_array && !type.is(Type::Library)) mention(held);
        }
    }

    void mention_if_present(Word word) {
        if (word != 0 && word < state_.heap.end()) mention(static_cast<Ref>(word));
    }

    bool is_users_globals(Ref ref) const {
        const Type& type = program_.type(state_.object(program_, ref).type);
        return type.is(Type::Globals) && !type.is(Type::Library);
    }

    // Adds the object to the picture, unless it is a value or belongs to the library.
    Value mention(Ref ref) {
        const bool is_drawn = is_local(ref)
                                  ? !program_.type(state_.heap[ref].type).is(Type::ValueLike)
                                  : ref != 0 && is_users_globals(ref);
        if (is_drawn && seen_.insert(ref).second) found_.push_back(ref);
        return describe(program_, state_, ref, 0);
    }

    Value value(Word word, bool is_reference) {
        return is_reference ? mention(static_cast<Ref>(word))
                            : Value{.number = static_cast<i64>(word)};
    }

    Snapshot::Actor actor(const Thread& thread, bool is_running) {
        Snapshot::Actor actor{describe(program_, state_, thread.object, 0)};
        actor.has_ended = thread.status == Thread::Status::Ended;
        if (standings_ != nullptr) mention(thread.object);
        const Standing standing =
            standings_ != nullptr
                ? (*standings_)[static_cast<std::size_t>(&thread - state_.threads.data())]
            : is_running && thread.status == Thread::Status::Running
                ? Standing{}
                : standing_of(program_, state_, thread);
        if (thread.status == Thread::Status::Waiting) {
            actor.why = Event::Kind::blocked_in_wait;
            actor.awaited = mention(thread.condition);
        } else if (standing.mobility != Standing::Mobility::Free &&
                   (standing.subject != 0 || standings_ != nullptr)) {
            actor.why = standing.why;
            actor.awaited = describe(program_, state_, standing.subject, 0);
        }
        for (std::size_t depth = thread.frames.size();
             depth-- > 0 && actor.frames.size() < most(kMostFrames);) {
            const Frame& frame = thread.frames[depth];
            if (!is_users(frame.site())) continue;
            auto& activation = actor.frames.emplace_back(
                Snapshot::Activation{frame.function->id, frame.site(), frame.pc});
            // The other registers may hold what is no longer there.
            frame.function->for_each_live(frame.pc, depth + 1 < thread.frames.size(), [&](u32 reg) {
                activation.locals.emplace_back(
                    reg, value(thread.registers[frame.base + reg],
                               frame.function->registers[reg] == Kind::Reference));
            });
        }
        for (const Hold& hold : thread.holds)
            if (thread.has(hold) && !hold.initialising) actor.locks.push_back(mention(hold.lock));
        return actor;
    }

    // A long array is cut short, and its number says how long it is.
    Value whole(Ref ref) {
        const Object& object = state_.object(program_, ref);
        const Type& type = program_.type(object.type);
        const bool is_thread = program_.is_subtype(object.type, program_.thread_type);
        Value copy{true, true, ref, object.type, object.size};
        const std::size_t size =
            std::min<std::size_t>(object.size, type.is_array ? most(kMostElements) : kNone);
        for (u32 slot = 0; slot < size; ++slot) {
            const bool is_left_out =
                (is_thread && slot < program_.type(program_.thread_type).fields.size()) ||
                (!type.is_array && object.is(Object::Published) &&
                 context_.is_dead(type.fields[slot]));
            copy.slots.push_back(
                is_left_out ? Value::null()
                            : value(object.slots()[slot], program_.holds_reference(object, slot)));
        }
        return copy;
    }

    const Context& context_;
    const Program& program_;
    const State& state_;
    const std::vector<Standing>* standings_;
    std::vector<Ref> found_;
    std::unordered_set<Ref> seen_;
};

}  // namespace

std::shared_ptr<Snapshot> snapshot_of(const Context& context, const State& state, u32 running) {
    return Painter(context, state, nullptr).paint(running);
}

std::shared_ptr<Snapshot> whole_snapshot_of(const Context& context, const State& state,
                                            const std::vector<Standing>& standings) {
    return Painter(context, state, &standings).paint(kNone);
}

}  // namespace jmlcheck
