// The loaded program: types, code and the base heap. It grows as the search reaches new code.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <unordered_map>
#include <vector>

#include "program/numbers.hpp"
#include "program/operations.hpp"
#include "program/ops.hpp"
#include "program/properties.hpp"
#include "program/report.hpp"
#include "store/answers.hpp"
#include "store/heap.hpp"
#include "store/store.hpp"

namespace jmlcheck {

inline constexpr u32 kNone = ~0u;

struct Field {
    enum Flag : u32 { JMLCHECK_ACCESSES(JMLCHECK_ENUMERATOR) };
    u32 id = 0;
    u32 flags = 0;
};

struct Type {
    enum Flag : u32 { JMLCHECK_TRAITS(JMLCHECK_ENUMERATOR) };
    u32 flags = 0;
    bool is_array = false;
    u32 element = kNone;  // of an array of references
    std::vector<u32> supertypes;
    std::vector<Field> fields;
    std::vector<u32> reference_slots;
    Ref mirror = 0;

    bool is(Flag flag) const { return (flags & flag) != 0; }
};

struct Instr {
    Op op;
    Site site;
    u32 dst, a, b, c;  // registers, or for `a` and `b` a span of Function::lists
    i64 operand;
    // The receiver's type at the last virtual call, and the function that it selected.
    struct Cache {
        Cache() = default;
        Cache(const Cache&) {}
        Cache& operator=(const Cache&) = delete;
        std::atomic<u64> both = u64{kNone} << 32;
    };
    mutable Cache cache{};
};

struct Handler {
    u32 begin, end, target, type, exception;
};

struct Function {
    enum Flag : u32 { JMLCHECK_ROLES(JMLCHECK_ENUMERATOR) };
    u32 id = 0;
    u32 flags = 0;
    bool loaded = false;
    std::vector<Kind> registers{};
    std::vector<Instr> code{};
    std::vector<u32> lists{};
    std::vector<Handler> handlers{};
    // Two bit sets for each instruction: the registers live before it, and while it calls. A last
    // one has the variables that hold references.
    std::vector<u64> live{};

    void keep_variables() {
        const std::size_t width = (registers.size() + 63) / 64;
        for (std::size_t at = 0; at + width < live.size(); ++at)
            live[at] |= live[live.size() - width + at % width];
    }

    template <class Visit>
    void for_each_live(u32 pc, bool calling, Visit visit) const {
        const std::size_t width = (registers.size() + 63) / 64;
        const u64* bits = live.data() + (2 * std::size_t{pc} + calling) * width;
        for (std::size_t word = 0; word < width; ++word)
            for (u64 rest = bits[word]; rest != 0; rest &= rest - 1)
                visit(static_cast<u32>(word * 64 + __builtin_ctzll(rest)));
    }
};

// As bir.code.Contract describes it.
struct Contract {
    u32 entry = kNone, exit = kNone, resumed = kNone, at_rest = kNone, goes_on = kNone;
    bool after_lock = false;
    bool constructs = false;
    bool is_fixed = false;
    bool writes = false;
    bool looks_back = false;
};

// Supplies what the program has not loaded yet, by calling back into Program.
class Loader {
public:
    virtual ~Loader() = default;
    virtual void load_function(u32 function) = 0;
    virtual u32 dispatch(u32 type, u32 selector) = 0;
    virtual Ref mirror(u32 type) = 0;
    virtual Word host(u32 host, const std::vector<Value>& arguments) = 0;
    virtual Reply operate(u32 operation, const std::vector<Value>& arguments) = 0;
    // As bir.flow.has_exit describes it.
    virtual bool has_exit(u32 function, u32 head) = 0;
    // As explicit.history_monitor.HistoryMonitor describes them.
    virtual i64 advance(u32 history, Word event) = 0;
    virtual i64 judge_wait(u32 history) = 0;
    virtual u32 weigh(Word event) = 0;
};

class Program {
public:
    explicit Program(Loader& loader) : loader_(loader) {}
    Program(const Program&) = delete;

    u32 main_function = 0, thread_function = 0, fault_function = 0;
    u32 thread_type = 0, interrupt_slot = 0;
    bool is_model = false;    // its transitions are guarded transformations
    bool has_indivisible = false;  // some loaded function has that role
    bool has_set_up = false;  // the first state and its transitions are none of the model's own
    Properties properties;
    Operations operations;
    Heap base;
    std::vector<std::unique_ptr<Type>> types;
    std::vector<std::unique_ptr<Function>> functions;
    std::vector<Contract> contracts;
    std::unordered_map<Ref, u32> mirrored;  // the type that a mirror stands for
    BlobTable heap_summaries;

    const Type& type(u32 id) const { return *types[id]; }
    u32 denoted_by(Ref mirror) const {
        const auto found = mirrored.find(mirror);
        if (found == mirrored.end()) throw Refusal{Reason::not_a_mirror};
        return found->second;
    }

    Function& function(u32 id) {
        if (!functions[id]->loaded) load(id);
        return *functions[id];
    }

    // Once a program can tell what is garbage, a variable holds its object until the function ends.
    bool keeps_variables() const { return keeps_variables_; }
    void keep_variables();

    // Once a program asks for a thread's posture, to begin to wait for any lock is a step.
    bool shows_postures = false;

    // While workers run, nothing may be added.
    bool is_frozen = false;

    void require_thawed() const {
        if (is_frozen) throw NeedsLeader{};
    }

    Loader& loader() {
        require_thawed();
        return loader_;
    }

    Ref allocate_base(u32 type, u32 size);
    bool is_subtype(u32 type, u32 of) const;
    u32 dispatch(u32 type, u32 selector);
    Ref mirror(u32 type);

    // A host function's id and arguments. Its answer never changes.
    using HostCall = std::array<Word, 5>;
    // `describe` gives the arguments as the loader needs them.
    template <class Describe>
    Word host(const HostCall& call, Describe describe) {
        if (const Word* known = host_results_.find(call)) return *known;
        const Word result = loader().host(static_cast<u32>(call[0]), describe());
        host_results_.add(call, result);
        return result;
    }

    // A mathematical integer is its own word if it is small, and otherwise an entry of a table.
    Word math_word(i128 value);
    i128 math_value(Word word) const {
        const auto small = static_cast<i64>(word);
        if (small < kFirstLarge) return small;
        const auto index = static_cast<std::size_t>(small - kFirstLarge);
        if (index >= large_.size()) throw Refusal{Reason::made_up_integer};
        return large_[index];
    }

    template <class Visit>
    void for_each_reference_slot(const Object& object, Visit visit) const {
        const Type& its = type(object.type);
        if (its.element != kNone)
            for (u32 slot = 0; slot < object.size; ++slot) visit(slot);
        else
            for (const u32 slot : its.reference_slots) visit(slot);
    }

    bool holds_reference(const Object& object, u32 slot) const {
        const Type& its = type(object.type);
        return its.is_array ? its.element != kNone : (its.fields[slot].flags & Field::Reference);
    }

private:
    static constexpr i64 kFirstLarge = i64{1} << 62;

    void load(u32 function);

    Loader& loader_;
    bool keeps_variables_ = false;
    std::unordered_map<u64, u32> dispatched_;
    Answers<HostCall> host_results_;
    std::vector<i128> large_;
    std::map<i128, Word> large_words_;
};

}  // namespace jmlcheck
