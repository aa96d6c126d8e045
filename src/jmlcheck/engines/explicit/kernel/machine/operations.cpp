// Asks an extension what an operation does, and does it.
#include "machine/machine.hpp"

namespace jmlcheck {
namespace {

constexpr std::size_t kMostBytesOfReplies = 64 << 20;
constexpr std::size_t kLongRequest = 64;
constexpr u32 kMostNestedOperations = 100;

// The arguments of an operation, with nothing of the state that it may not see.
class Request {
public:
    Request(const Program& program, const State& state, u32 operation)
        : program_(program), state_(state), key_{operation} {}

    void add(Word word, bool is_reference, bool opens) {
        parts_.push_back({word, is_reference, opens});
        add_to_key(parts_.back());
    }

    const std::vector<Word>& key() const { return key_; }

    std::vector<Value> values() {
        std::vector<Value> values;
        for (const Part& part : parts_) values.push_back(value_of(part));
        return values;
    }

    void add_made(Ref ref) { objects_.push_back(ref); }
    u32 count() const { return static_cast<u32>(objects_.size()); }
    Ref object(Word number) const {
        return is_local(as_ref(number)) ? objects_[number - 1] : as_ref(number);
    }

private:
    struct Part {
        Word word;
        bool is_reference, opens;
    };

    bool is_open(const Part& part, const Object& object) const {
        return part.opens || program_.type(object.type).is(Type::Part);
    }

    Part slot_of(const Object& object, u32 slot) const {
        return {object.slots()[slot], program_.holds_reference(object, slot), false};
    }

    Ref number(Ref ref) {
        const auto found = std::ranges::find(objects_, ref) - objects_.begin();
        if (found == std::ssize(objects_)) objects_.push_back(ref);
        return static_cast<Ref>(found + 1);
    }

    void add_to_key(const Part& part) {
        if (!part.is_reference || !is_local(as_ref(part.word))) return key_.push_back(part.word);
        const Object& object = state_.heap[as_ref(part.word)];
        key_.push_back(Word{object.type} << 32 | number(as_ref(part.word)));
        if (!is_open(part, object)) return;
        key_.push_back(object.size);
        for (u32 slot = 0; slot < object.size; ++slot) add_to_key(slot_of(object, slot));
    }

    Value value_of(const Part& part) {
        if (!part.is_reference) return {.number = as_long(part.word)};
        const Ref ref = as_ref(part.word);
        if (ref == 0) return Value::null();
        const Object& object = state_.object(program_, ref);
        if (is_base(ref)) return {true, false, ref, object.type};
        Value value{true, is_open(part, object), number(ref), object.type};
        for (u32 slot = 0; value.has_slots && slot < object.size; ++slot)
            value.slots.push_back(value_of(slot_of(object, slot)));
        return value;
    }

    const Program& program_;
    const State& state_;
    std::vector<Word> key_;
    std::vector<Part> parts_;
    std::vector<Ref> objects_;
};

const Reply& reply_to(Program& program, Request& request) {
    Operations& all = program.operations;
    if (const auto found = all.replies.find(request.key()); found != all.replies.end())
        return found->second;
    Reply reply = program.loader().operate(static_cast<u32>(request.key()[0]), request.values());
    if (all.bytes > kMostBytesOfReplies) all.replies.clear(), all.bytes = 0;
    all.bytes += 2 * sizeof(Reply) + request.key().size() * sizeof(Word);
    for (const Effect& each : reply.effects)
        all.bytes += 2 * sizeof(Effect) + each.writes.size() * sizeof(Effect::Write);
    return all.replies[request.key()] = std::move(reply);
}

}  // namespace

Flow Machine::operate(const Instr& in) {
    const auto operation = static_cast<u32>(in.operand);
    Request request(program_, state_, operation);
    for (std::size_t at = 0; const u32 argument : list(in))
        request.add(reg(argument), kind_of(argument) == Kind::Reference,
                    program_.operations.opens[operation][at++]);
    const Reply* reply = &reply_to(program_, request);
    for (; reply->function != kNone; reply = &reply_to(program_, request)) {
        if (applying_ == kMostNestedOperations) refuse(Reason::operations_too_deep);
        if (context_.poll && request.key().size() > kLongRequest) context_.poll();
        // Its first register is of the kind of its result.
        Function& function = program_.function(reply->function);
        const std::size_t floor = thread_->frames.size();
        Word* parameters = push_frame(*thread_, function);
        for (std::size_t at = 0; const Word word : reply->arguments) {
            ++at;
            parameters[at] =
                function.registers[at] == Kind::Reference ? request.object(word) : word;
        }
        ++applying_;
        const Flow flow = interpret(floor);
        --applying_;
        if (flow != Flow::Next) return flow;
        request.add(returned_, function.registers[0] == Kind::Reference, false);
    }

    const std::vector<Effect>& effects = reply->effects;
    if (is_only_looking() &&
        (effects.size() > 1 || !effects[0].writes.empty() || !effects[0].made.empty()))
        refuse(effects.size() > 1 ? Reason::operation_chooses : Reason::operation_writes);
    const auto picked = pick(effects.size());
    if (!picked) return Flow::Choice;
    const Effect& effect = effects[*picked];
    if (effect.claim != kNone) {
        transition_.breach = {effect.claim, thread_->users_site()};
        trace(Event::Kind::fail, 0, effect.claim);
        return Flow::Violation;
    }
    for (const auto& [type, size] : effect.made) request.add_made(allocate(type, size));
    for (const auto& [number, slot, value] : effect.writes) {
        Object& target = writable(request.object(number));
        target.slots()[slot] =
            program_.holds_reference(target, slot) ? request.object(value) : value;
    }
    if (in.dst != kNone)
        reg(in.dst) =
            kind_of(in.dst) == Kind::Reference ? request.object(effect.result) : effect.result;
    if (context_.tracing && !is_only_looking())
        trace(Event::Kind::operate, 0, operation, describe_register(in.dst));
    return Flow::Next;
}

}  // namespace jmlcheck
