#include "program/program.hpp"

#include <algorithm>

namespace jmlcheck {

Ref Program::allocate_base(u32 type, u32 size) {
    const u32 id = base.allocate(type, size);
    base.edit(id).flags = Object::Published;
    return id | kBase;
}

void Program::load(u32 function) {
    loader().load_function(function);
    if (keeps_variables_) functions[function]->keep_variables();
}

void Program::keep_variables() {
    require_thawed();
    keeps_variables_ = true;
    for (const auto& each : functions) each->keep_variables();
}

bool Program::is_subtype(u32 sub, u32 of) const {
    if (sub == of) return true;
    const Type& source = type(sub);
    const Type& target = type(of);
    if (source.element != kNone && target.element != kNone)
        return is_subtype(source.element, target.element);
    return std::ranges::find(source.supertypes, of) != source.supertypes.end();
}

u32 Program::dispatch(u32 type, u32 selector) {
    const u64 key = u64{type} << 32 | selector;
    if (const auto found = dispatched_.find(key); found != dispatched_.end()) return found->second;
    return dispatched_[key] = loader().dispatch(type, selector);
}

Ref Program::mirror(u32 type) {
    if (types[type]->mirror == 0) types[type]->mirror = loader().mirror(type);
    return types[type]->mirror;
}

Word Program::math_word(i128 value) {
    if (value >= INT64_MIN && value < kFirstLarge) return static_cast<Word>(value);
    if (const auto found = large_words_.find(value); found != large_words_.end())
        return found->second;
    require_thawed();
    large_.push_back(value);
    return large_words_[value] = kFirstLarge + large_.size() - 1;
}

}  // namespace jmlcheck
