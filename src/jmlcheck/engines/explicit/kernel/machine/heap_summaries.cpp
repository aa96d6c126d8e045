// Copies of what a call can reach, so that two versions of a method can be compared.
#include "machine/machine.hpp"

namespace jmlcheck {

// explicit/heap_summaries.py says how the words are laid out.
Flow Machine::sketch(const Instr& in) {
    constexpr std::size_t kMostObjects = 256;
    if (!context_.settings.heap_summaries) return give(in, 0);
    std::vector<Ref> found;
    const auto numbered = [&](Word word) -> Word {
        const Ref ref = as_ref(word);
        if (ref == 0 || program_.mirrored.contains(ref)) return ref;
        const auto index = static_cast<Word>(std::ranges::find(found, ref) - found.begin());
        if (index == found.size() && index < kMostObjects) found.push_back(ref);
        return index + 1;
    };
    std::vector<Word> words;
    for (const u32 root : list(in))
        words.push_back(kind_of(root) == Kind::Reference ? numbered(reg(root)) : reg(root));
    for (std::size_t next = 0; next < found.size(); ++next) {
        const Ref ref = found[next];
        const u32 type = object(ref).type, size = object(ref).size;
        const bool is_thread = program_.is_subtype(type, program_.thread_type);
        const std::size_t first = is_thread ? program_.type(program_.thread_type).fields.size()
                                            : program_.type(type).is(Type::Globals);
        words.insert(words.end(), {type, size});
        for (u32 slot = 0; slot < size; ++slot) {
            const u32 flags = field_of(object(ref), slot).flags;
            Word value = 0;
            if (slot >= first && (flags & (Field::Quiet | Field::Internal | Field::Ghost)) == 0)
                if (const Flow flow = load(ref, slot, value); flow != Flow::Next) return flow;
            words.push_back((flags & Field::Reference) != 0 ? numbered(value) : value);
        }
    }
    return give(in, program_.heap_summaries.intern(words));
}

}  // namespace jmlcheck
