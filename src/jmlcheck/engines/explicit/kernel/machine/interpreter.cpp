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

// Runs until the frame above `floor` returns, or something ends the run.
Flow Machine::interpret(std::size_t floor) {
    const std::size_t outer_floor = std::exchange(floor_, floor);
    Flow flow = Flow::Jumped;
    while (flow == Flow::Jumped) {
        Frame& frame = thread_->frames.back();
        const Instr* const code = frame.function->code.data();
        const Instr* in = code + frame.pc;
        Word* const r = thread_->registers.data() + frame.base;
        const Kind* const kinds = frame.function->registers.data();

        // clang-format off
#define A r[in->a]
#define B r[in->b]
#define COMPUTE(name, value) case Op::name: r[in->dst] = (value); ++in; continue;
#define BRANCH(name, taken) case Op::name: if (!(taken)) { ++in; continue; } target = in->operand; break;
#define DIVIDE(name, value) case Op::name: if (B == 0) { goto slow; } r[in->dst] = (value); ++in; continue;
#define SMALL(name, value) case Op::name: if (!is_small(A) || !is_small(B)) { goto slow; } r[in->dst] = (value); ++in; continue;
#define LOAD(name, ref, slot) case Op::name: if (!is_unwatched(ref, slot, kinds[in->dst], false)) { goto slow; } r[in->dst] = object(as_ref(ref)).slots()[slot]; ++in; continue;
#define STORE(name, ref, slot, from) case Op::name: if (!is_unwatched(ref, slot, kinds[from], true)) { goto slow; } writable(as_ref(ref)).slots()[slot] = r[from]; ++in; continue;
#define X static_cast<Word>(in->operand)
#define FLOATING(kind, get) \
    COMPUTE(add_##kind, from(get(A) + get(B))) COMPUTE(sub_##kind, from(get(A) - get(B))) \
    COMPUTE(mul_##kind, from(get(A) * get(B))) COMPUTE(div_##kind, from(get(A) / get(B))) \
    COMPUTE(rem_##kind, from(std::fmod(get(A), get(B)))) COMPUTE(neg_##kind, from(-get(A))) \
    COMPUTE(compare_##kind, order(get(A), get(B), in->operand)) \
    COMPUTE(convert_##kind##_int, saturate<i32>(get(A))) \
    COMPUTE(convert_##kind##_long, saturate<i64>(get(A))) \
    COMPUTE(convert_int_##kind, from(static_cast<kind>(as_long(A)))) \
    COMPUTE(convert_long_##kind, from(static_cast<kind>(as_long(A))))
        for (;;) {
            i64 target = 0;
            switch (in->op) {
                COMPUTE(constant, static_cast<Word>(in->operand))
                COMPUTE(move, A)
                COMPUTE(add_int, from_int(A + B)) COMPUTE(add_long, A + B)
                COMPUTE(sub_int, from_int(A - B)) COMPUTE(sub_long, A - B)
                COMPUTE(mul_int, from_int(A * B)) COMPUTE(mul_long, A * B)
                COMPUTE(neg_int, from_int(0 - A)) COMPUTE(neg_long, 0 - A)
                DIVIDE(div_int, from_int(quotient(A, B))) DIVIDE(div_long, quotient(A, B))
                DIVIDE(rem_int, remainder_of(A, B)) DIVIDE(rem_long, remainder_of(A, B))
                COMPUTE(shl_int, from_int(A << (B & 31))) COMPUTE(shl_long, A << (B & 63))
                COMPUTE(shr_int, static_cast<Word>(as_long(A) >> (B & 31)))
                COMPUTE(shr_long, static_cast<Word>(as_long(A) >> (B & 63)))
                COMPUTE(ushr_int, from_int(static_cast<u32>(A) >> (B & 31)))
                COMPUTE(ushr_long, A >> (B & 63))
                COMPUTE(bit_and, A & B) COMPUTE(bit_or, A | B) COMPUTE(bit_xor, A ^ B)
                COMPUTE(compare_long, order(as_long(A), as_long(B)))
                COMPUTE(compare_math, order(program_.math_value(A), program_.math_value(B)))
                SMALL(add_math, A + B) SMALL(sub_math, A - B)
                case Op::convert_long_math:
                case Op::convert_math_long:
                case Op::convert_math_int:
                    if (!is_small(A)) goto slow;
                    r[in->dst] = A; ++in; continue;
                COMPUTE(tracked, known_.topics.is_tracked(as_ref(A)))
                COMPUTE(parameter, A < context_.settings.parameters.size() ? static_cast<Word>(context_.settings.parameters[A]) : 0)
                COMPUTE(current_thread, thread_->object)
                COMPUTE(instance_of, A != 0 && program_.is_subtype(object(as_ref(A)).type, static_cast<u32>(X)))
                case Op::require_non_null: if (A == 0) goto slow; ++in; continue;
                case Op::cast: if (A != 0 && object(as_ref(A)).type != X) goto slow; ++in; continue;
                case Op::length: if (A == 0) goto slow; r[in->dst] = object(as_ref(A)).size; ++in; continue;
                case Op::show: if (context_.tracing) goto slow; ++in; continue;
                case Op::reach: context_.reached.add(static_cast<u32>(in->operand)); ++in; continue;
                FLOATING(float, as_float) FLOATING(double, as_double)
                COMPUTE(convert_float_double, from(double{as_float(A)}))
                COMPUTE(convert_double_float, from(static_cast<float>(as_double(A))))
                COMPUTE(wrap, wrap(A, in->operand))
                LOAD(get_field, A, X) LOAD(get_global, X, in->c) LOAD(get_slot, A, B)
                STORE(set_field, A, X, in->b) STORE(set_global, X, in->c, in->a) STORE(set_slot, A, B, in->c)
                case Op::transform: if (context_.tracing) goto slow; ++in; continue;
                BRANCH(jump, true)
                BRANCH(if_eq, A == B) BRANCH(if_ne, A != B)
                BRANCH(if_lt, as_long(A) < as_long(B)) BRANCH(if_le, as_long(A) <= as_long(B))
                BRANCH(if_zero, A == 0) BRANCH(if_nonzero, A != 0)
                case Op::select: {
                    // The list holds the sorted keys, and then their targets.
                    const auto keys = list(*in).first(in->b / 2);
                    const auto key = std::ranges::lower_bound(keys, as_int(r[in->c]), {}, as_int);
                    const bool found = key != keys.end() && as_int(*key) == as_long(r[in->c]);
                    target = found ? (&*key)[keys.size()] : in->operand;
                    break;
                }
                default: goto slow;
            }
            const bool backwards = code + target <= in;
            in = code + target;
            if (!backwards) continue;
            if (context_.tracing) [[unlikely]] note_loop(static_cast<u32>(target));
            if (--transition_.fuel < 0) break;
        }
#undef A
#undef B
#undef COMPUTE
#undef BRANCH
#undef DIVIDE
#undef SMALL
#undef LOAD
#undef STORE
#undef X
#undef FLOATING
        // clang-format on
        frame.pc = static_cast<u32>(in - code);
        flow = tick();
        continue;

    slow:
        frame.pc = static_cast<u32>(in - code);
        if (in->op == Op::leave_function) {
            const Word result = in->a == kNone ? 0 : r[in->a];
            pop_frame();
            flow = Flow::Next;
            if (thread_->frames.size() == floor) {
                returned_ = result;
                break;
            }
            const Frame& caller = thread_->frames.back();
            const Instr& calling = caller.function->code[caller.pc];
            if (calling.dst != kNone) reg(calling.dst) = result;
            // These called an initialiser that their check needs, and are tried again.
            if (calling.op == Op::enter || calling.op == Op::check || calling.op == Op::trial ||
                calling.op == Op::private_trial || (calling.op == Op::assess && check_ == nullptr))
                flow = Flow::Jumped;
        } else if (in->op == Op::call) {
            flow = call(*in, static_cast<u32>(in->operand));
        } else if (in->op == Op::call_virtual) {
            flow = call_virtual(*in);
        } else {
            flow = perform(*in);
        }
        if (flow == Flow::Next) {
            ++thread_->frames.back().pc;
            flow = Flow::Jumped;
        }
    }
    floor_ = outer_floor;
    return flow;
}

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
    context_.poll();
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
        case Op::frame: return describe_frame(in);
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

Flow Machine::call(const Instr& in, u32 function) {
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

Flow Machine::call_virtual(const Instr& in) {
    const Ref receiver = ref_in(list(in)[0]);
    if (receiver == 0) return fault(Fault::Null);
    const u32 type = object(receiver).type;
    u64 cached = in.cache.both.load(std::memory_order_relaxed);
    if (cached >> 32 != type) {
        cached = u64{type} << 32 | program_.dispatch(type, static_cast<u32>(in.operand));
        in.cache.both.store(cached, std::memory_order_relaxed);
    }
    return call(in, static_cast<u32>(cached));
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
