// Instructions that tell the caller something, and the events of a trace.
#include "machine/callers.hpp"
#include "machine/machine.hpp"
#include "machine/snapshots.hpp"
#include "program/describe.hpp"

namespace jmlcheck {

Value Machine::describe(Ref ref, int depth) const {
    return jmlcheck::describe(program_, state_, ref, depth);
}

Value Machine::describe_word(Word word, bool is_reference) const {
    if (is_reference) return describe(as_ref(word));
    Value value;
    value.number = as_long(word);
    return value;
}

Value Machine::describe_register(u32 index) const {
    if (index == kNone) return describe(Ref{0});
    const Word word = thread_->registers[thread_->frames.back().base + index];
    Value value = describe_word(word, kind_of(index) == Kind::Reference);
    if (kind_of(index) == Kind::Math) value.number = program_.math_value(word);
    return value;
}

void Machine::trace(Event::Kind kind, Ref subject, i64 number, Value value) {
    if (!context_.tracing) return;
    // An indivisible call says in its own words what it does.
    const bool is_detail = kind == Event::Kind::read || kind == Event::Kind::write ||
                           kind == Event::Kind::final_read || kind == Event::Kind::lock ||
                           kind == Event::Kind::unlock;
    if (is_detail && reducer_.indivisible_depth() != 0) return;
    transition_.events.push_back({kind, thread_->object, thread_->users_site(), number,
                                  describe(subject, 0), std::move(value)});
    if (const Function* called = thread_->called_by_user())
        transition_.events.back().through = called->id;
    if (static_cast<i64>(transition_.events.size()) > context_.first_snapshot &&
        has_snapshot(kind) && !booting())
        transition_.events.back().snapshot = snapshot_of(context_, state_, index_);
}

void Machine::trace_access(Event::Kind kind, Ref ref, u32 slot, Word value) {
    const Object& target = object(ref);
    const u32 flags = field_of(target, slot).flags;
    if ((flags & Field::Final) != 0 && kind != Event::Kind::write) {
        if ((flags & Field::Reference) != 0 && check_ == nullptr && is_local(as_ref(value)))
            trace(Event::Kind::final_read, ref, slot, describe(as_ref(value), 0));
        return;
    }
    if (!target.is(Object::Published) || is_constant(ref, target) || (flags & Field::Quiet) != 0)
        return;
    if (check_ != nullptr && check_->invariant_of != 0 && !check_->is_exit) return;
    trace(kind, ref, slot,
          is_dead(target, slot) ? Value::null()
                                : describe_word(value, (flags & Field::Reference) != 0));
}

void Machine::refuse(Reason reason, Value detail, std::string subject) const {
    Refusal refusal{reason, 0, std::move(detail), std::move(subject)};
    place(refusal);
    throw refusal;
}

void Machine::place(Refusal& refusal) const {
    refusal.site = thread_->users_site();
    if (const Function* called = thread_->called_by_user()) refusal.through = called->id;
}

Flow Machine::observe(const Instr& in) {
    const auto operand = static_cast<u32>(in.operand);
    switch (in.op) {
        case Op::here:
            for (auto frame = thread_->frames.rbegin(); frame != thread_->frames.rend(); ++frame) {
                const Site site = frame->site();
                if (is_users(site) && (frame->function->flags & Function::MakesException) == 0)
                    return give(in, site);
            }
            return give(in, 0);
        case Op::fail: {
            const Site site = in.b == kNone ? thread_->users_site() : static_cast<Site>(reg(in.b));
            // The code that a clause calls is not being checked, and cannot be trusted to go on.
            if (check_ != nullptr &&
                (thread_->frames.back().function->flags & Function::Checks) == 0)
                return fault(Fault::FailedInClause);
            transition_.breach = {operand, site};
            if (check_ != nullptr && is_of_caller(operand))
                transition_.breach.site =
                    caller_of(*thread_, check_->call).value_or(thread_->users_site(floor_ - 1));
            if (context_.tracing && check_ != nullptr)
                trace(Event::Kind::called_from, 0, thread_->users_site(floor_ - 1));
            if (context_.tracing) trace(Event::Kind::fail, 0, operand, describe_register(in.a));
            return Flow::Violation;
        }
        case Op::refuse: refuse(Reason::requested, describe_register(in.a));
        case Op::print:
            if (check_ != nullptr || booting()) break;
            if (context_.recording_output) context_.output.push_back(describe_register(in.a));
            if (context_.tracing) trace(Event::Kind::print, 0, 0, describe_register(in.a));
            break;
        case Op::narrate:
            if (context_.tracing) trace(Event::Kind::narrate, 0, 0, describe_register(in.a));
            break;
        case Op::label:
            if (context_.tracing)
                trace(Event::Kind::label, ref_in(in.a), 0, describe_register(in.b));
            break;
        case Op::cover:
            if (check_ == nullptr && !thread_->breaks_assumption()) context_.reached.add(operand);
            break;
        case Op::note:
            if (reg(in.a) != 0 && !thread_->breaks_assumption())
                context_.notes.insert({operand, as_ref(reg(in.a)), as_ref(reg(in.b))});
            break;
        case Op::remark:
            if (const Site site = thread_->users_site(); transition_.is_in_guard)
                transition_.warning = {operand, site, ref_in(in.a)};
            else if (context_.remarked
                         .insert({operand, site, is_base(ref_in(in.a)) ? ref_in(in.a) : 0})
                         .second)
                context_.remarks.push_back({operand, site, describe_register(in.a)});
            break;
        default:
            if (context_.tracing) trace(Event::Kind::show, 0, operand, describe_register(in.a));
    }
    return Flow::Next;
}

}  // namespace jmlcheck
