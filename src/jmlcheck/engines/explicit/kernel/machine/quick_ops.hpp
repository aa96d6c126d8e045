// The instructions that Machine::interpret runs by itself. It includes this list twice: for the
// table of their addresses, and for their code. One that needs more work goes to `slow`.

// clang-format off
#define A r[in->a]
#define B r[in->b]
#define X static_cast<Word>(in->operand)
#define COMPUTE_IF(name, is_quick, value) QUICK(name, if (!(is_quick)) { goto slow; } r[in->dst] = (value); NEXT)
#define COMPUTE(name, value) COMPUTE_IF(name, true, value)
#define PASS_IF(name, is_quick) QUICK(name, if (!(is_quick)) { goto slow; } NEXT)
#define BRANCH(name, taken) QUICK(name, if (!(taken)) { NEXT } JUMP(in->operand))
#define LOAD(name, ref, slot) COMPUTE_IF(name, is_unwatched(ref, slot, frame->function->registers[in->dst], false), object(as_ref(ref)).slots()[slot])
#define STORE(name, ref, slot, from) QUICK(name, if (!is_unwatched(ref, slot, frame->function->registers[from], true)) { goto slow; } writable(as_ref(ref)).slots()[slot] = r[from]; NEXT)
#define FLOATING(kind, get) \
    COMPUTE(add_##kind, from(get(A) + get(B))) COMPUTE(sub_##kind, from(get(A) - get(B))) \
    COMPUTE(mul_##kind, from(get(A) * get(B))) COMPUTE(div_##kind, from(get(A) / get(B))) \
    COMPUTE(rem_##kind, from(std::fmod(get(A), get(B)))) COMPUTE(neg_##kind, from(-get(A))) \
    COMPUTE(compare_##kind, order(get(A), get(B), in->operand)) \
    COMPUTE(convert_##kind##_int, saturate<i32>(get(A))) \
    COMPUTE(convert_##kind##_long, saturate<i64>(get(A))) \
    COMPUTE(convert_int_##kind, from(static_cast<kind>(as_long(A)))) \
    COMPUTE(convert_long_##kind, from(static_cast<kind>(as_long(A))))

COMPUTE(constant, X) COMPUTE(move, A)
COMPUTE(add_int, from_int(A + B)) COMPUTE(add_long, A + B)
COMPUTE(sub_int, from_int(A - B)) COMPUTE(sub_long, A - B)
COMPUTE(mul_int, from_int(A * B)) COMPUTE(mul_long, A * B)
COMPUTE(neg_int, from_int(0 - A)) COMPUTE(neg_long, 0 - A)
COMPUTE_IF(div_int, B != 0, from_int(quotient(A, B))) COMPUTE_IF(div_long, B != 0, quotient(A, B))
COMPUTE_IF(rem_int, B != 0, remainder_of(A, B)) COMPUTE_IF(rem_long, B != 0, remainder_of(A, B))
COMPUTE(shl_int, from_int(A << (B & 31))) COMPUTE(shl_long, A << (B & 63))
COMPUTE(shr_int, static_cast<Word>(as_long(A) >> (B & 31)))
COMPUTE(shr_long, static_cast<Word>(as_long(A) >> (B & 63)))
COMPUTE(ushr_int, from_int(static_cast<u32>(A) >> (B & 31))) COMPUTE(ushr_long, A >> (B & 63))
COMPUTE(bit_and, A & B) COMPUTE(bit_or, A | B) COMPUTE(bit_xor, A ^ B)
COMPUTE(compare_long, order(as_long(A), as_long(B)))
COMPUTE(wrap, wrap(A, in->operand))
FLOATING(float, as_float) FLOATING(double, as_double)
COMPUTE(convert_float_double, from(double{as_float(A)}))
COMPUTE(convert_double_float, from(static_cast<float>(as_double(A))))

COMPUTE(compare_math, order(program_.math_value(A), program_.math_value(B)))
COMPUTE_IF(add_math, is_small(A) && is_small(B), A + B)
COMPUTE_IF(sub_math, is_small(A) && is_small(B), A - B)
COMPUTE_IF(convert_long_math, is_small(A), A)
COMPUTE_IF(convert_math_long, is_small(A), A)
COMPUTE_IF(convert_math_int, is_small(A), A)

COMPUTE(tracked, known_.topics.is_tracked(as_ref(A)))
COMPUTE(parameter, A < context_.settings.parameters.size() ? static_cast<Word>(context_.settings.parameters[A]) : 0)
COMPUTE(current_thread, thread_->object)
QUICK(reach, context_.reached.add(static_cast<u32>(X)); NEXT)
PASS_IF(show, !context_.tracing) PASS_IF(transform, !context_.tracing)

COMPUTE(instance_of, A != 0 && program_.is_subtype(object(as_ref(A)).type, static_cast<u32>(X)))
COMPUTE_IF(length, A != 0, object(as_ref(A)).size)
PASS_IF(require_non_null, A != 0)
PASS_IF(cast, A == 0 || object(as_ref(A)).type == X)
LOAD(get_field, A, X) LOAD(get_global, X, in->c) LOAD(get_slot, A, B)
STORE(set_field, A, X, in->b) STORE(set_global, X, in->c, in->a) STORE(set_slot, A, B, in->c)

BRANCH(jump, true)
BRANCH(if_eq, A == B) BRANCH(if_ne, A != B)
BRANCH(if_lt, as_long(A) < as_long(B)) BRANCH(if_le, as_long(A) <= as_long(B))
BRANCH(if_zero, A == 0) BRANCH(if_nonzero, A != 0)
QUICK(select, JUMP(selected(list(*in), r[in->c], in->operand)))

QUICK(call, frame->pc = static_cast<u32>(in - code); flow = call_inline(*in, static_cast<u32>(X)); RESUME)
QUICK(call_virtual, frame->pc = static_cast<u32>(in - code); flow = call_virtual(*in); RESUME)
QUICK(leave_function, flow = leave_function(in->a == kNone ? 0 : A); RESUME)

#undef A
#undef B
#undef X
#undef COMPUTE_IF
#undef COMPUTE
#undef PASS_IF
#undef BRANCH
#undef LOAD
#undef STORE
#undef FLOATING
    // clang-format on
