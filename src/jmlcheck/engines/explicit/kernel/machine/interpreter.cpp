// Control flow and arithmetic.
#include "machine/machine.hpp"

namespace jmlcheck {

// A mathematical integer that fits an int is its own word.
static bool is_small(Word word) { return as_int(word) == as_long(word); }

State Machine::initial_state(Context& context) {
    Program& program = context.program;
    Branch branch;
    State& state = branch.state;
    Thread& main = state.threads.emplace_back();
    const auto size = static_cast<u32>(program.type(program.thread_type).fields.size());
    main.object = state.heap.allocate(program.thread_type, size);
    main.is_main = true;
    state.heap.edit(main.object).flags = Object::Published | Object::Started;
    push_frame(main, program.function(program.main_function));
    if (!program.properties.propositions.empty() && !program.has_set_up)
        state.valuation = Machine(context, branch, 0, 0).valuation();
    return std::move(state);
}

// Whether the access needs nothing of what `load` and `store` do besides making it.
[[gnu::always_inline]] inline bool Machine::is_unwatched(Word word, Word slot, Kind kind,
                                                         bool is_write) const {
    const Ref ref = as_ref(word);
    if (ref == 0 || context_.tracing) return false;
    if (program_.is_model) return is_base(ref) || slot < state_.heap[ref].size;
    if (is_base(ref) || known_.features.limits_reads ||
        (check_ != nullptr && (is_write || check_->old_frame != 0 || check_->initialisers > 0 ||
                               ref == thread_->object)))
        return false;
    const Object& target = state_.heap[ref];
    if (slot >= target.size) return false;
    const Field field = field_of(target, static_cast<u32>(slot));
    const bool is_reference = (field.flags & Field::Reference) != 0;
    if (is_reference != (kind == Kind::Reference) ||
        (field.flags & (Field::Atomic | Field::Frozen)) != 0 ||
        (check_ != nullptr && (field.flags & Field::Internal) != 0))
        return false;
    if (target.is(Object::Published))
        return !is_write && (field.flags & (Field::Final | Field::Quiet)) == Field::Final &&
               known_.constants.is_final(field_location(field.id));
    return !is_write ||
           (thread_->calls.empty() && !(is_reference && program_.type(target.type).is_array));
}

[[gnu::always_inline]] inline Flow Machine::call_inline(const Instr& in, u32 function) {
    ++context_.steps;
    if (--transition_.fuel < 0) return tick();
    // Only the fault handler's own frames go past the limit.
    if (thread_->frames.size() - floor_ == kMaxFrames) return fault(Fault::StackOverflow);
    const std::span<const u32> arguments =
        in.op == Op::initialise ? std::span<const u32>() : list(in);
    const u32 base = thread_->frames.back().base;
    Word* parameter = push_frame(*thread_, program_.function(function));
    for (const u32 argument : arguments) *parameter++ = thread_->registers[base + argument];
    return Flow::Jumped;
}

Flow Machine::call(const Instr& in, u32 function) { return call_inline(in, function); }

[[gnu::always_inline]] inline Flow Machine::call_virtual(const Instr& in) {
    const Ref receiver = ref_in(list(in)[0]);
    if (receiver == 0) return fault(Fault::Null);
    const u32 type = object(receiver).type;
    u64 cached = in.cache.both.load(std::memory_order_relaxed);
    if (cached >> 32 != type) {
        cached = u64{type} << 32 | program_.dispatch(type, static_cast<u32>(in.operand));
        in.cache.both.store(cached, std::memory_order_relaxed);
    }
    return call_inline(in, static_cast<u32>(cached));
}

// Gives Next if that was the last frame above the floor.
[[gnu::always_inline]] inline Flow Machine::leave_function(Word result) {
    pop_frame();
    if (thread_->frames.size() == floor_) {
        returned_ = result;
        return Flow::Next;
    }
    Frame& caller = thread_->frames.back();
    const Instr& calling = caller.function->code[caller.pc];
    if (calling.dst != kNone) reg(calling.dst) = result;
    // These called an initialiser that their check needs, and are tried again.
    const bool is_tried_again = calling.op == Op::enter || calling.op == Op::check ||
                                calling.op == Op::trial || calling.op == Op::private_trial ||
                                (calling.op == Op::assess && check_ == nullptr);
    caller.pc += !is_tried_again;
    return Flow::Jumped;
}

// The list holds the sorted keys, and then their targets.
static i64 selected(std::span<const u32> list, Word value, i64 otherwise) {
    const auto keys = list.first(list.size() / 2);
    const auto key = std::ranges::lower_bound(keys, as_int(value), {}, as_int);
    return key != keys.end() && as_int(*key) == as_long(value) ? (&*key)[keys.size()] : otherwise;
}

using Addresses = std::array<const void*, std::size(kOpNames)>;

static Addresses by_op(std::initializer_list<std::pair<Op, const void*>> quick, const void* slow) {
    Addresses addresses;
    addresses.fill(slow);
    for (const auto& [op, address] : quick) addresses[static_cast<u16>(op)] = address;
    return addresses;
}

// Each instruction jumps straight to the next one's code, which a processor predicts far better
// than one switch for all. GCC and Clang both have this extension.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"

// Runs until the frame above `floor` returns, or something ends the run.
Flow Machine::interpret(std::size_t floor) {
#define QUICK(name, ...) {Op::name, &&on_##name},
    static const Addresses addresses = by_op(
        {
#include "machine/quick_ops.hpp"
        },
        &&slow);
#undef QUICK

    const std::size_t outer_floor = std::exchange(floor_, floor);
    Flow flow = Flow::Jumped;
    Frame* frame;
    const Instr *code, *in;
    Word* r;
    i64 target;

    // clang-format off
#define DISPATCH goto* addresses[static_cast<u16>(in->op)];
#define NEXT ++in; DISPATCH
#define JUMP(to) target = (to); if (code + target <= in) { goto jump_back; } in = code + target; DISPATCH
#define RESUME \
    if (flow != Flow::Jumped) { floor_ = outer_floor; return flow; } \
    frame = &thread_->frames.back(); \
    code = frame->function->code.data(); \
    in = code + frame->pc; \
    r = thread_->registers.data() + frame->base; \
    DISPATCH
#define QUICK(name, ...) on_##name: __VA_ARGS__

    RESUME
#include "machine/quick_ops.hpp"

jump_back:
    in = code + target;
    if (context_.tracing) [[unlikely]] note_loop(static_cast<u32>(target));
    ++context_.steps;
    if (--transition_.fuel >= 0) DISPATCH
    frame->pc = static_cast<u32>(target);
    flow = tick();
    RESUME

slow:
    frame->pc = static_cast<u32>(in - code);
    flow = perform(*in);
    if (flow == Flow::Next) {
        ++thread_->frames.back().pc;
        flow = Flow::Jumped;
    }
    RESUME

#undef DISPATCH
#undef NEXT
#undef JUMP
#undef RESUME
#undef QUICK
    // clang-format on
}

#pragma GCC diagnostic pop

// Checks, guards and library initialisers cannot be interrupted, so they only see to the limits.
Flow Machine::tick() {
    if (!is_only_looking() && !booting()) return Flow::Tick;
    transition_.fuel = kFuel;
    if (check_ != nullptr && (check_->spins += kFuel) > kMaxSpins) throw Limit::EndlessCheck;
    if (in_trial() &&
        (check_->spins > kMaxSpinsOfATrial || (check_->is_private && check_->read_shared)))
        return Flow::Rejected;
    if (check_ != nullptr && check_->proposition != nullptr && check_->initialisers > 0 &&
        check_->spins > kMaxSpinsOfAnInitialiser)
        refuse(Reason::proposition_endless_initialiser, Value::null(), check_->proposition->text);
    // A library's initialiser that a limit left half done would spoil the next search.
    constexpr u64 kSpinsBeforePolling = kMaxSpins / 4;
    if (!booting() || (transition_.spins += kFuel) > kSpinsBeforePolling) context_.poll();
    return Flow::Jumped;
}

void Machine::note_loop(u32 head) {
    if (is_only_looking() || booting()) return;
    const Function& function = *thread_->frames.back().function;
    const Site own = function.code[head].site;
    const std::size_t depth = thread_->frames.size();
    const Loop loop{depth, head, function.id, is_users(own) ? own : thread_->users_site(depth - 1)};
    if (std::ranges::count(transition_.loops, loop) == 0) transition_.loops.push_back(loop);
}

// These use their first argument as an object, with no fault for null.
static bool needs_object(Op op) {
    return op == Op::mark || op == Op::marked || op == Op::is_published || op == Op::new_alike ||
           op == Op::count_write || op == Op::await_level || op == Op::start ||
           op == Op::read_failure;
}

Flow Machine::perform(const Instr& in) {
    const auto operand = static_cast<u32>(in.operand);
    if (needs_object(in.op) && reg(in.a) == 0) refuse(Reason::null_object);
    // A check would see the variable unchanged, and a report must not come from a made-up failure.
    if (is_failing_attempt_ && (other_uses(in.op) != 0 || in.op == Op::cover || in.op == Op::round))
        return Flow::Rejected;
    reducer_.perform(in.op);
    switch (in.op) {
        case Op::call_mirrored:
            return call(in, program_.dispatch(program_.denoted_by(ref_in(list(in)[0])), operand));
        case Op::host: return call_host(in);
        case Op::raise:
            if (--transition_.fuel < 0) return tick();
            return reg(in.a) == 0 ? fault(Fault::Null) : raise(ref_in(in.a));
        case Op::div_int:
        case Op::div_long:
        case Op::rem_int:
        case Op::rem_long: return fault(Fault::DivisionByZero);

        case Op::get_field: return access_field(in, ref_in(in.a), operand, kNone);
        case Op::set_field: return access_field(in, ref_in(in.a), operand, in.b);
        case Op::get_global: return access_field(in, operand, in.c, kNone);
        case Op::set_global: return access_field(in, operand, in.c, in.a);
        case Op::get_slot:
        case Op::set_slot:
        case Op::slot_is_reference: return access_slot(in);
        case Op::length: return fault(Fault::Null);
        case Op::new_record:
            collect_if_due(0);
            return give(in, allocate(operand, program_.type(operand).fields.size()));
        case Op::new_array: return new_array(in, operand, reg(in.a));
        case Op::new_mirrored_array:
            return new_array(in, program_.denoted_by(ref_in(in.a)), reg(in.b));
        case Op::new_alike: {
            const Object model = object(ref_in(in.a));
            collect_if_due(model.size);
            const Ref made = allocate(model.type, model.size, model.site);
            writable(made).flags |= model.flags & Object::Marked;
            return give(in, made);
        }
        case Op::cast:
            if (program_.is_subtype(object(ref_in(in.a)).type, operand)) return Flow::Next;
            return fault(Fault::Cast, 0, 0, ref_in(in.a), program_.mirror(operand));
        case Op::require_non_null: return fault(Fault::Null);
        case Op::mirror:
            if (reg(in.a) == 0) return fault(Fault::Null);
            return give(in, program_.mirror(object(ref_in(in.a)).type));
        case Op::identity: return give(in, identity(ref_in(in.a), reg(in.b) != 0));
        case Op::weakly_holding: return weakly_holding(in);
        case Op::frame: return describe_frame(in, *thread_, reg(in.a));
        case Op::is_published: return give(in, object(ref_in(in.a)).is(Object::Published));
        case Op::count_write:
            if (object(ref_in(in.a)).size == 0) refuse(Reason::no_fields);
            if (check_ != nullptr && !is_ghost(ref_in(in.a), 0))
                return store_in_check(ref_in(in.a), 0, object(ref_in(in.a)).slots()[0]);
            return account_write(ref_in(in.a), 0);
        case Op::optimistic: return step_optimistically(in);
        case Op::mark:
            if (object(ref_in(in.a)).is(Object::Published)) reducer_.close();
            writable(ref_in(in.a)).flags |= Object::Marked;
            return Flow::Next;
        case Op::marked: return give(in, object(ref_in(in.a)).is(Object::Marked));

        case Op::initialise: return initialise(in);
        case Op::begin_init: return begin_init(in);
        case Op::end_init: return end_init(in);
        case Op::initialised: return give(in, object(operand).slots()[0] == Initialised);

        case Op::acquire: return acquire(in);
        case Op::release:
            if (in_trial()) return synchronize_in_trial(in);
            return release(ref_in(in.a), (operand & Shared) != 0);
        case Op::hold_count:
        case Op::owner:
        case Op::sharers:
        case Op::queued:
        case Op::waiting: return inspect_lock(in);
        case Op::posture:
        case Op::awaited:
        case Op::frame_of: return inspect_thread(in);
        case Op::is_last_to_move: return is_last_to_move(in);
        case Op::may_guard: return may_guard(in);
        case Op::round:
            ++transition_.rounds;
            known_.features.has_rounds = true;
            return Flow::Next;
        case Op::may_stay: return give(in, may_stay());
        case Op::is_alive: return is_alive(in);
        case Op::pause:
            if (in_trial()) return synchronize_in_trial(in);
            return check_ != nullptr || (!comes_to_rest() && reducer_.act()) ? Flow::Next
                                                                             : Flow::Paused;
        case Op::begin_atomic:
            if (check_ != nullptr) return Flow::Next;
            if (!reducer_.begin_atomic_section() && !completes_attempt()) return Flow::Paused;
            ++thread_->atomic_depth;
            return Flow::Next;
        case Op::end_atomic:
            if (check_ == nullptr && thread_->atomic_depth > 0) --thread_->atomic_depth;
            return transition_.met_premise && thread_->atomic_depth == 0 && check_ == nullptr
                       ? assume_premise()
                       : Flow::Next;
        case Op::may_choose: return give(in, check_ == nullptr && !booting());
        case Op::track:
            if (reg(in.a) < 32) transition_.topics |= 1u << reg(in.a);
            known_.restart_if(known_.topics.learn_tracked(as_ref(reg(in.a))));
            return known_.is_stale() && !booting() ? Flow::Stale : Flow::Next;

        case Op::location: return arrive();
        case Op::choose_enabled: return choose_enabled(in);
        case Op::transform: trace(Event::Kind::transform, 0, operand); return Flow::Next;
        case Op::spawn: return spawn(in);
        case Op::go_on: thread_->goes_on = operand != 0; return Flow::Next;
        case Op::lock_is_free: return lock_is_free(in);
        case Op::is_at: return is_at(in);
        case Op::operate: return operate(in);
        case Op::signal: return signal(in);
        case Op::keep_failure: return keep_failure(in);
        case Op::read_failure: return read_failure(in);

        case Op::choose_call: return choose_call(in);
        case Op::allow_calls: return allow_calls(in);
        case Op::calls_made: return give(in, thread_->calls_made);
        case Op::record: return record(in);
        case Op::reject: return Flow::Rejected;
        case Op::enter: return enter(in);
        case Op::redo:
            if (check_ != nullptr) return Flow::Next;
            return reg(in.a) != 0 ? redo_entries(0, true) : redo_entries(thread_->locking_depth());
        case Op::leave: return leave(in);
        case Op::check: return check_now(in);
        case Op::assess: return assess(in);
        case Op::trial:
        case Op::private_trial: return trial(in);
        case Op::delegate: return delegate();
        case Op::owe: return owe(ref_in(in.a));
        case Op::sketch: return sketch(in);
        case Op::cover:
        case Op::note:
        case Op::here:
        case Op::fail:
        case Op::refuse:
        case Op::print:
        case Op::narrate:
        case Op::remark:
        case Op::show:
        case Op::label: return observe(in);

        case Op::wait:
        case Op::wake:
        case Op::start:
        case Op::join:
        case Op::end_thread:
        case Op::await_level:
        case Op::choose:
        case Op::drop:
        case Op::halt:
            if (in_trial()) return synchronize_in_trial(in);
            if (check_ != nullptr || booting())
                refuse(check_ != nullptr ? Reason::instruction_in_check
                                         : Reason::instruction_in_base_initialiser,
                       Value::null(), kOpNames[static_cast<u16>(in.op)]);
            switch (in.op) {
                case Op::wait: return wait(in);
                case Op::wake: return wake(in);
                case Op::await_level: return await_level(in);
                case Op::start: return start(in);
                case Op::join: return join(in);
                case Op::end_thread: return end_thread();
                case Op::choose: return choose(in);
                case Op::drop: return Flow::Dropped;
                default: return halt();
            }

        case Op::guard:
        case Op::due:
        case Op::end_due:
        case Op::next_owed:
        case Op::begin_premise:
        case Op::end_premise:
        case Op::save:
        case Op::save_thrown:
        case Op::saved:
        case Op::restrict:
        case Op::allow_field:
        case Op::allow_range:
        case Op::allow_all:
        case Op::allow_insides:
        case Op::begin_old:
        case Op::end_old:
        case Op::fresh:
        case Op::reachable:
        case Op::instances:
        case Op::restrict_reads:
        case Op::watch:
        case Op::first_visit:
        case Op::must_end:
        case Op::must_not_loop:
        case Op::may_diverge:
        case Op::held_locks:
        case Op::is_confined:
        case Op::is_protected:
            if (check_ == nullptr) refuse(Reason::outside_check);
            return memo_op(in);
        default: return math(in);
    }
}

Flow Machine::math(const Instr& in) {
    const i128 left =
        in.op == Op::convert_long_math ? as_long(reg(in.a)) : program_.math_value(reg(in.a));
    const i128 right = in.b == kNone ? 0 : program_.math_value(reg(in.b));
    i128 result = left;
    bool overflow = false;
    switch (in.op) {
        case Op::add_math: overflow = __builtin_add_overflow(left, right, &result); break;
        case Op::sub_math: overflow = __builtin_sub_overflow(left, right, &result); break;
        case Op::mul_math: overflow = __builtin_mul_overflow(left, right, &result); break;
        case Op::neg_math: overflow = __builtin_sub_overflow(i128{0}, left, &result); break;
        case Op::div_math:
            if (right == 0) return fault(Fault::DivisionByZero);
            if (right == -1) overflow = __builtin_sub_overflow(i128{0}, left, &result);
            else result = left / right;
            break;
        case Op::rem_math:
            if (right == 0) return fault(Fault::DivisionByZero);
            result = right == -1 ? 0 : left % right;
            break;
        case Op::bit_and_math: result = left & right; break;
        case Op::bit_or_math: result = left | right; break;
        case Op::bit_xor_math: result = left ^ right; break;
        case Op::shr_math: result = left >> (right & (in.operand - 1)); break;
        case Op::ushr_math: {
            // Only a negative number has a width to shift zeros into.
            const i128 count = right & (in.operand - 1), modulus = i128{1} << in.operand;
            if (left < -modulus / 2) return fault(Fault::OutOfRange);
            result = (left < 0 && count > 0 ? left + modulus : left) >> count;
            break;
        }
        case Op::convert_math_int:
        case Op::convert_math_long: {
            const auto word = static_cast<Word>(left);
            const i128 kept = in.op == Op::convert_math_int ? as_int(word) : as_long(word);
            return kept == left ? give(in, word) : fault(Fault::OutOfRange);
        }
        case Op::convert_math_float: return give(in, from(static_cast<float>(left)));
        case Op::convert_math_double: return give(in, from(static_cast<double>(left)));
        case Op::wrap_math: return give(in, wrap(static_cast<Word>(left), in.operand));
        default: break;
    }
    if (overflow) refuse(Reason::integer_too_large);
    return give(in, program_.math_word(result));
}

Flow Machine::call_host(const Instr& in) {
    const std::span<const u32> registers = list(in);
    Program::HostCall call{static_cast<Word>(in.operand)};
    bool is_lasting = registers.size() < call.size();
    for (std::size_t at = 0; is_lasting && at < registers.size(); ++at) {
        call[at + 1] = reg(registers[at]);
        // Such a reference means another object in the next state.
        is_lasting = kind_of(registers[at]) != Kind::Reference || !is_local(ref_in(registers[at]));
    }
    const auto describe = [&] {
        std::vector<Value> arguments;
        for (const u32 argument : registers) arguments.push_back(describe_register(argument));
        return arguments;
    };
    return give(in, is_lasting ? program_.host(call, describe)
                               : program_.loader().host(static_cast<u32>(in.operand), describe()));
}

Flow Machine::fault(Fault fault, Word first, Word second, Ref subject, Ref target) {
    Word* parameters = push_frame(*thread_, program_.function(program_.fault_function));
    std::ranges::copy(std::array<Word, 5>{static_cast<Word>(fault), first, second, subject, target},
                      parameters);
    return Flow::Jumped;
}

Flow Machine::raise(Ref exception) {
    const u32 type = object(exception).type;
    for (; thread_->frames.size() > floor_; pop_frame()) {
        if (check_ != nullptr && check_->old_frame == thread_->frames.size()) check_->old_frame = 0;
        Frame& frame = thread_->frames.back();
        for (const Handler& handler : frame.function->handlers) {
            if (frame.pc < handler.begin || frame.pc >= handler.end) continue;
            if (handler.type != kNone && !program_.is_subtype(type, handler.type)) continue;
            frame.pc = handler.target;
            reg(handler.exception) = exception;
            return Flow::Jumped;
        }
    }
    if (check_ != nullptr && check_->proposition != nullptr)
        refuse_proposition(*check_->proposition, Reason::proposition_throws,
                           describe(exception, 2));
    refuse(Reason::library_failed, describe(exception, 2));
}

}  // namespace jmlcheck
