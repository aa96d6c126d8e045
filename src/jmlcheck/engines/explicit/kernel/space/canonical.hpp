// The canonical form of a state, collapsed into one word.
//
// Objects are renumbered by a traversal from the roots, so garbage and the order of allocation
// vanish. Each object, frame and thread is interned once, and so is each pair in the binary trees
// over their ids. Equal keys mean isomorphic states.
//
// A state to encode must be a new one, or stem from the last that was decoded.
#pragma once

#include <array>

#include "reduction/context.hpp"
#include "reduction/frozen_heap.hpp"
#include "store/store.hpp"

namespace jmlcheck {

using Key = u64;

// Under a generated harness, a key's halves are the ids of its core and its tag. The tag says what
// the clients have done so far, and the core is all the rest.
inline u32 core_of(Key key) { return static_cast<u32>(key >> 32); }
inline u32 tag_of(Key key) { return static_cast<u32>(key); }

struct StateTag {
    explicit StateTag(Blob words) : history(static_cast<u32>(words[0])), calls_made(words[1]) {}

    u32 history;
    Word calls_made;  // a byte for each client whose calls are counted, the first one's lowest
};

class Canonicaliser {
public:
    Canonicaliser(const Context& context, Store& store)
        : program_(context.program),
          settings_(context.settings),
          known_(context.known),
          blobs_(store.blobs),
          pairs_(store.pairs),
          cores_(store.cores) {}

    Key encode(const State& state);
    // Threads that `state` already holds are not decoded again.
    void decode(Key key, State& state);
    void prefetch(Key key) const;

    // Where the last encode put an object (0 for garbage) and a thread.
    Ref new_ref(Ref ref) const { return is_base(ref) ? ref : numbers_[ref]; }
    u32 new_thread_index(Ref thread_object) const;

private:
    // The pair that was last at some place in a tree. Most of a tree is the same as last time.
    struct Recent {
        Word pair = 0;
        u32 id = 0;
    };

    Ref numbered() const { return frozen_ + static_cast<Ref>(order_.size()); }

    Ref number(Ref ref) {
        if (!is_local(ref)) return ref;
        if (numbers_[ref] == 0) {
            order_.push_back(ref);
            numbers_[ref] = numbered();
            keeps_numbers_ &= numbers_[ref] == ref;
        }
        return numbers_[ref];
    }

    // For a thread or a frame, which records how far its references go.
    Ref mention(Ref ref) {
        const Ref its = number(ref);
        if (is_local(its)) highest_ = std::max(highest_, its);
        return its;
    }

    Word extent_since(Ref count) const;
    bool renumber_as_before(Word extent);
    u32 intern_pair(Word pair);

    u32 intern(Blob blob, u32 guess) {
        return guess != 0 && is_same_blob(blobs_[guess], blob) ? guess : blobs_.intern(blob);
    }

    // Visits the registers that count as state.
    template <class Visit>
    void for_each_kept(const Function& function, u32 pc, bool is_calling, Visit visit) const {
        if (settings_.dead_variables) return function.for_each_live(pc, is_calling, visit);
        for (u32 reg = 0; reg < function.registers.size(); ++reg) visit(reg);
    }

    void begin_numbering(const State& state, Ref frozen);
    void encode_parts(const State& state);
    u32 encode_with_new_frozen_heap(const State& state);
    const FrozenHeap& decode_frozen_heap(u32 id);
    void encode_overlays(const State& state);
    u32 encode_header(const State& state, u32 frozen_heap);
    void encode_numbered_objects(const State& state);
    void encode_unordered(const State& state, std::size_t index);
    u32 encode_thread(const Thread& thread);
    void encode_rare_parts(const Thread& thread);
    std::size_t next_thread(const State& state);
    static u64 outline_of(const Thread& thread);
    u64 shape_of(const State& state, const Thread& thread) const;
    u64 shape_of(const State& state, Ref ref, int depth) const;
    u32 fold(std::vector<u32>& leaves, std::vector<Recent>& recent);
    void prefetch_halves(Word key) const;
    void decode_core(Word key, State& state);
    void unfold(u32 tree, std::vector<u32>& leaves);
    void decode_thread(u32 id, Thread& thread);

    const Program& program_;
    const Settings& settings_;
    const Knowledge& known_;
    BlobTable& blobs_;
    WordTable &pairs_, &cores_;

    std::array<std::vector<Recent>, 2> recent_;
    std::array<std::vector<u32>, 2> halves_;
    std::vector<u32> decoded_objects_;  // a step changes few of them

    u32 decoded_frozen_ = 0, decoded_header_ = 0, last_tag_ = 0;
    Word calls_made_ = 0;

    std::array<Recent, 1 << 12> known_pairs_{};
    std::unordered_map<u32, FrozenHeap> frozen_heaps_;
    RootFinder root_finder_;

    Ref frozen_ = 0;  // so many objects keep their numbers, and are not visited

    bool keeps_numbers_ = true;  // so far, every object has the number that it was decoded with
    Ref highest_ = 0;

    // Scratch space, kept to save allocations.
    std::vector<Ref> numbers_, order_, thread_order_;
    std::vector<u32> thread_ids_, object_ids_, frame_ids_;
    std::vector<const Thread*> remaining_;
    std::vector<Word> buffer_, header_;
    std::vector<std::size_t> unordered_;
    std::vector<std::pair<u64, Ref>> members_;
};

}  // namespace jmlcheck
