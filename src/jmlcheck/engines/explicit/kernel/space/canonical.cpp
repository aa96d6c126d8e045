#include "space/canonical.hpp"

namespace jmlcheck {
namespace {

constexpr u32 kLeaf = 1u << 31, kThread = 1u << 30;
constexpr u32 kRetired = kNone, kFrozenHeap = kNone - 1, kValuation = kNone - 2,
              kMonitor = kNone - 3;

Word pack(u32 high, u32 low) { return Word{high} << 32 | low; }
u32 high(Word word) { return static_cast<u32>(word >> 32); }
u32 low(Word word) { return static_cast<u32>(word); }

const Object& object_in(Blob blob) { return *reinterpret_cast<const Object*>(blob.data()); }

Word pack_status(const Thread& thread) {
    return pack(u32{thread.rank} << 16 | thread.atomic_depth,
                u32{thread.is_stirring} << 29 | u32{thread.is_spinning} << 28 |
                    static_cast<u32>(thread.status) << 24 | u32{thread.mode} << 16 |
                    u32{thread.calls_allowed} << 10 | u32{thread.result} << 8 |
                    u32{thread.wakeups} << 5 | u32{thread.goes_on} << 4 |
                    u32{thread.is_calling} << 3 | u32{thread.was_singled_out} << 2 |
                    u32{thread.is_main} << 1 | u32{thread.is_daemon});
}

void unpack_status(Word word, Thread& thread) {
    thread.rank = static_cast<u16>(high(word) >> 16);
    thread.atomic_depth = static_cast<u16>(high(word));
    thread.is_stirring = (word >> 29 & 1) != 0;
    thread.is_spinning = (word >> 28 & 1) != 0;
    thread.status = static_cast<Thread::Status>(low(word) >> 24 & 15);
    thread.mode = static_cast<u8>(word >> 16);
    thread.calls_allowed = static_cast<u8>(word >> 10 & 63);
    thread.result = static_cast<WaitResult>(word >> 8 & 3);
    thread.wakeups = static_cast<u8>(word >> 5 & 7);
    thread.goes_on = (word & 16) != 0;
    thread.is_calling = (word & 8) != 0;
    thread.was_singled_out = (word & 4) != 0;
    thread.is_main = (word & 2) != 0;
    thread.is_daemon = (word & 1) != 0;
}

void unpack_rare_parts(const Word* word, Thread& thread) {
    thread.operation_depth = high(*word) >> 1;
    thread.is_overtaken = (high(*word) & 1) != 0;
    thread.optimistic.resize(low(*word++));
    for (OptimisticRead& each : thread.optimistic) {
        const Word* reads = word + 2;
        each = {high(word[0]), low(word[0]), (word[1] & 2) != 0, (word[1] & 1) != 0};
        word = reads + high(word[1]);
        each.reads.assign(reads, word);
    }
}

}  // namespace

Key Canonicaliser::encode(const State& state) {
    const Ref frozen = state.heap.frozen_count();
    u32 frozen_heap = 0;
    if (frozen > 0 && root_finder_.finds_all(program_, state)) {
        frozen_heap = state.frozen_heap->id;
        begin_numbering(state, frozen);
        while (numbered() + 1 < state.frozen_heap->roots.back().exits_end) number(numbered() + 1);
        encode_parts(state);
    } else {
        begin_numbering(state, 0);
        encode_parts(state);
        if (state.frozen_heap != nullptr || (state.ends_set_up && settings_.parking))
            frozen_heap = encode_with_new_frozen_heap(state);
    }
    thread_ids_[0] = encode_header(state, frozen_heap);
    // Parts that change together tend to be neighbours. Dealt out in turn, they give two halves
    // that each recur in many states.
    for (u32& id : thread_ids_) id |= kThread;
    thread_ids_.insert(thread_ids_.end(), object_ids_.begin(), object_ids_.end());
    std::array<u32, 2> trees{};
    for (std::size_t half = 0; half < 2; ++half) {
        halves_[half].clear();
        for (std::size_t at = half; at < thread_ids_.size(); at += 2)
            halves_[half].push_back(thread_ids_[at]);
        trees[half] = fold(halves_[half], recent_[half]);
    }
    if (!settings_.has_client) return pack(trees[0], trees[1]);
    last_tag_ = intern(std::array<Word, 2>{state.history, calls_made_}, last_tag_);
    return pack(cores_.intern(pack(trees[0], trees[1])), last_tag_);
}

void Canonicaliser::begin_numbering(const State& state, Ref frozen) {
    numbers_.resize(std::min(frozen, frozen_) + 1);
    while (numbers_.size() <= frozen) numbers_.push_back(static_cast<Ref>(numbers_.size()));
    numbers_.resize(state.heap.end());
    frozen_ = frozen;
    order_.clear();
    keeps_numbers_ = true;
}

void Canonicaliser::encode_parts(const State& state) {
    object_ids_.clear();
    thread_ids_.assign(1, 0);
    thread_order_.clear();
    unordered_.clear();
    encode_overlays(state);
    encode_numbered_objects(state);

    remaining_.clear();
    for (const Thread& thread : state.threads)
        if (thread.is_in_state()) remaining_.push_back(&thread);
    calls_made_ = 0;
    for (u32 shift = 0; !remaining_.empty();) {
        const auto next = remaining_.begin() + static_cast<std::ptrdiff_t>(next_thread(state));
        if ((*next)->calls_allowed != 0)
            calls_made_ |= Word{(*next)->calls_made} << std::exchange(shift, shift + 8);
        thread_order_.push_back((*next)->object);
        thread_ids_.push_back(encode_thread(**next));
        remaining_.erase(next);
        encode_numbered_objects(state);
    }
    for (std::size_t next = 0; next < unordered_.size(); ++next)
        encode_unordered(state, unordered_[next]);
}

// These come last, since by then most members that anything else refers to have their numbers. As
// with threads, any order is sound.
void Canonicaliser::encode_unordered(const State& state, std::size_t index) {
    const Object& object = state.heap[order_[index]];
    members_.clear();
    for (const Word word : std::span(object.slots(), object.size))
        members_.emplace_back(shape_of(state, low(word), 4), low(word));
    std::ranges::sort(members_);
    buffer_.assign(object.words(), object.slots());
    for (const auto& member : members_) buffer_.push_back(number(member.second));
    std::sort(buffer_.begin() + kHeaderWords, buffer_.end());
    object_ids_[index] = blobs_.intern(buffer_);
    encode_numbered_objects(state);
}

// For a state that has just been encoded with nothing frozen. Gives 0 if that stands.
u32 Canonicaliser::encode_with_new_frozen_heap(const State& state) {
    std::vector<Ref> live(order_.begin() + std::ssize(header_), order_.end());
    // What was made since the set-up stays out, or the frozen heap would depend on the schedule.
    if (state.frozen_heap != nullptr)
        std::erase_if(live, [&](Ref ref) { return ref >= state.frozen_heap->objects.end(); });
    const FreezePlan plan = plan_freeze(program_, known_, state, live, settings_.parks_from);
    if (plan.frozen.empty()) return 0;
    begin_numbering(state, 0);
    for (const Ref ref : plan.frozen) number(ref);
    for (const Ref ref : plan.exits) number(ref);
    encode_parts(state);

    const auto end = object_ids_.begin() + std::ssize(plan.frozen);
    std::vector<u32> ids(object_ids_.begin(), end);
    object_ids_.erase(object_ids_.begin(), end);
    std::vector<Recent> none;
    buffer_.assign(1, fold(ids, none));
    for (const auto [object, exits_end] : plan.roots) buffer_.push_back(pack(object, exits_end));
    return blobs_.intern(buffer_);
}

u32 Canonicaliser::new_thread_index(Ref thread_object) const {
    const auto found = std::ranges::find(thread_order_, thread_object);
    return found == thread_order_.end() ? kNone : static_cast<u32>(found - thread_order_.begin());
}

// Overlays get the next numbers, so a list of their base objects is enough to restore them.
void Canonicaliser::encode_overlays(const State& state) {
    header_.clear();
    for (const Overlay& overlay : state.overlays) {
        const Object& copy = state.heap[overlay.copy];
        const Object& original = program_.base[overlay.base & ~kBase];
        if (!state.heap.is_as_settled(overlay.copy) &&
            std::equal(copy.words(), copy.slots() + copy.size, original.words()))
            continue;
        header_.push_back(overlay.base);
        number(overlay.copy);
    }
}

// The high half of a word tells an overlay, a protection and the other parts apart.
u32 Canonicaliser::encode_header(const State& state, u32 frozen_heap) {
    if (frozen_heap != 0) header_.insert(header_.begin(), pack(kFrozenHeap, frozen_heap));
    if (state.retired_identities != 0) header_.push_back(pack(kRetired, state.retired_identities));
    if (state.valuation != 0) header_.push_back(pack(kValuation, state.valuation));
    if (state.monitor != 0) header_.push_back(pack(kMonitor, state.monitor));
    const auto first = std::ssize(header_);
    for (const auto [object, lock] : state.protections)
        if (new_ref(object) != 0 && (lock == 0 || new_ref(lock) != 0))
            header_.push_back(pack(new_ref(object), new_ref(lock)));
    std::sort(header_.begin() + first, header_.end());
    return intern(header_, decoded_header_);
}

void Canonicaliser::encode_numbered_objects(const State& state) {
    while (object_ids_.size() < order_.size()) {
        const Ref ref = order_[object_ids_.size()];
        const Object& object = state.heap[ref];
        if (program_.type(object.type).is(Type::Unordered)) {
            unordered_.push_back(object_ids_.size());
            object_ids_.push_back(0);
            continue;
        }
        bool is_renumbered = number(object.maker) != object.maker;
        program_.for_each_reference_slot(object, [&](u32 slot) {
            is_renumbered |= number(low(object.slots()[slot])) != object.slots()[slot];
        });
        const std::span words(object.words(), object.slots() + object.size);
        if (!is_renumbered) {
            const Ref index = ref - decoded_frozen_ - 1;
            const u32 before = index < decoded_objects_.size() ? decoded_objects_[index] : 0;
            object_ids_.push_back(state.heap.is_as_settled(ref) ? before : intern(words, before));
            continue;
        }
        buffer_.assign(words.begin(), words.end());
        Object& copy = *reinterpret_cast<Object*>(buffer_.data());
        copy.maker = number(object.maker);
        program_.for_each_reference_slot(
            object, [&](u32 slot) { copy.slots()[slot] = number(low(object.slots()[slot])); });
        object_ids_.push_back(blobs_.intern(buffer_));
    }
}

// The highest number that was mentioned, and the last that was not given here. Those between were
// first mentioned in their order.
Word Canonicaliser::extent_since(Ref count) const {
    return pack(std::min(count, highest_), highest_);
}

// Gives the numbers that encoding an unchanged part again would give, if they are its old ones.
bool Canonicaliser::renumber_as_before(Word extent) {
    if (!keeps_numbers_ || std::min(numbered(), low(extent)) != high(extent)) return false;
    while (numbered() < low(extent)) number(numbered() + 1);
    highest_ = low(extent);
    return true;
}

u32 Canonicaliser::encode_thread(const Thread& thread) {
    if (thread.is_intact && renumber_as_before(blobs_[thread.stored_as].back()))
        return thread.stored_as;
    const Ref count = numbered();
    highest_ = 0;
    const Ref object = mention(thread.object);
    const Ref before_frames = numbered();
    highest_ = 0;
    std::size_t index = std::min<std::size_t>(thread.intact_frames, thread.frames.size());
    u32 frame_id = index == 0 ? 0 : thread.frames[index - 1].stored_as;
    if (index > 0 && !renumber_as_before(blobs_[frame_id].back())) index = frame_id = 0;
    for (; index < thread.frames.size(); ++index) {
        const Frame& frame = thread.frames[index];
        buffer_.clear();
        buffer_.push_back(frame_id);
        buffer_.push_back(pack(frame.function->id, frame.pc));
        for_each_kept(*frame.function, frame.pc, index + 1 < thread.frames.size(), [&](u32 reg) {
            const Word word = thread.registers[frame.base + reg];
            const bool is_reference = frame.function->registers[reg] == Kind::Reference;
            buffer_.push_back(is_reference ? mention(low(word)) : word);
        });
        buffer_.push_back(extent_since(before_frames));
        frame_id = intern(buffer_, frame.stored_as);
    }
    mention(thread.object);
    const Ref lock = mention(thread.lock);
    buffer_.assign({pack(object, frame_id), pack_status(thread),
                    pack(lock, mention(thread.condition)),
                    pack(low(thread.holds.size()), low(thread.calls.size()))});
    for (const Hold& hold : thread.holds)
        buffer_.push_back(pack(mention(hold.lock), u32{hold.depth} << 2 | u32{hold.is_shared} << 1 |
                                                       u32{hold.initialising}));
    // Pending contracts share the heap's numbering, so an old reference stays the same object.
    for (const Call& call : thread.calls) {
        buffer_.push_back(pack(call.contract, call.failure));
        buffer_.push_back(pack(low(call.memos.size()), call.has_written));
        for (const Memo& memo : call.memos) {
            buffer_.push_back(pack(static_cast<u32>(memo.tag), memo.value_is_reference));
            buffer_.push_back(pack(memo.index, mention(memo.object)));
            buffer_.push_back(memo.value_is_reference ? mention(low(memo.value)) : memo.value);
        }
    }
    if (thread.operation_depth != 0 || thread.is_overtaken || !thread.optimistic.empty())
        encode_rare_parts(thread);
    buffer_.push_back(extent_since(count));
    return intern(buffer_, thread.stored_as);
}

// Few threads have these, so the others do not pay a word for them.
void Canonicaliser::encode_rare_parts(const Thread& thread) {
    buffer_.push_back(pack(thread.operation_depth << 1 | u32{thread.is_overtaken},
                           low(thread.optimistic.size())));
    for (const OptimisticRead& each : thread.optimistic) {
        buffer_.push_back(pack(mention(each.lock), each.depth));
        buffer_.push_back(
            pack(low(each.reads.size()), u32{each.was_validated} << 1 | u32{each.was_returned}));
        buffer_.insert(buffer_.end(), each.reads.begin(), each.reads.end());
    }
}

// Any order is sound. This one does not depend on the threads' identities, ties apart.
std::size_t Canonicaliser::next_thread(const State& state) {
    if (!settings_.symmetry || remaining_.size() == 1) return 0;
    std::size_t best = 0;
    u64 least = ~u64{0};
    const auto consider = [&](std::size_t index, u64 rank) {
        if (rank < least) least = rank, best = index;
    };
    for (std::size_t index = 0; index < remaining_.size(); ++index) {
        if (remaining_[index]->is_main) return index;
        if (const Ref seen = new_ref(remaining_[index]->object)) consider(index, seen);
    }
    if (least != ~u64{0}) return best;
    for (std::size_t index = 0; index < remaining_.size(); ++index)
        consider(index, outline_of(*remaining_[index]));
    // The shape costs far more, and is only needed for a tie.
    const u64 outline = std::exchange(least, ~u64{0});
    const auto is_tied = [&](const Thread* thread) { return thread->outline == outline; };
    if (std::ranges::count_if(remaining_, is_tied) == 1) return best;
    for (std::size_t index = 0; index < remaining_.size(); ++index)
        if (is_tied(remaining_[index]))
            consider(index,
                     shape_of(state, *remaining_[index]) << 8 | remaining_[index]->calls_made);
    return best;
}

// A hash of all but its references.
u64 Canonicaliser::outline_of(const Thread& thread) {
    if (thread.is_intact && thread.outline != 0) return thread.outline;
    u64 hash = pack_status(thread);
    const auto add = [&](Word word, bool is_reference) {
        hash = mix(hash, is_reference ? 0 : word);
    };
    for (std::size_t index = 0; index < thread.frames.size(); ++index) {
        add(pack(thread.frames[index].function->id, thread.frames[index].pc), false);
        thread.for_each_live(index, add);
    }
    for (const Call& call : thread.calls) {
        add(pack(call.failure, call.has_written), false);
        for (const Memo& memo : call.memos) add(memo.value, memo.value_is_reference);
    }
    return thread.outline = hash;
}

// A hash of what its references lead to.
u64 Canonicaliser::shape_of(const State& state, const Thread& thread) const {
    u64 hash = shape_of(state, thread.object, 3);
    const auto add = [&](Word word, bool is_reference) {
        if (is_reference && word != thread.object) hash = mix(hash, shape_of(state, low(word), 2));
    };
    for (std::size_t index = 0; index < thread.frames.size(); ++index)
        thread.for_each_live(index, add);
    for (const Call& call : thread.calls)
        for (const Memo& memo : call.memos) add(memo.value, memo.value_is_reference);
    return hash;
}

u64 Canonicaliser::shape_of(const State& state, Ref ref, int depth) const {
    if (ref == 0 || new_ref(ref) != 0) return new_ref(ref);
    const Object& object = state.heap[ref];
    u64 hash = mix(pack(object.type, object.size), pack(object.identity, object.flags));
    constexpr u32 kSlotsLookedAt = 16;
    if (program_.type(object.type).is(Type::Unordered)) {
        for (u32 slot = 0; depth > 0 && slot < object.size; ++slot)
            hash += mix(0, shape_of(state, low(object.slots()[slot]), depth - 1));
        return hash;
    }
    for (u32 slot = 0; depth > 0 && slot < std::min(object.size, kSlotsLookedAt); ++slot) {
        const Word word = object.slots()[slot];
        const bool is_reference = program_.holds_reference(object, slot);
        hash = mix(hash, is_reference ? shape_of(state, low(word), depth - 1) : word);
    }
    return hash;
}

// The source's own pairs come back with each sibling, and the store is far out of the cache.
u32 Canonicaliser::intern_pair(Word pair) {
    Recent& known = known_pairs_[mix(0, pair) % known_pairs_.size()];
    if (known.pair != pair) known = Recent{pair, pairs_.intern(pair)};
    return known.id;
}

u32 Canonicaliser::fold(std::vector<u32>& leaves, std::vector<Recent>& recent) {
    if (leaves.empty()) return 0;
    for (u32& leaf : leaves) leaf |= kLeaf;
    if (recent.size() < leaves.size()) recent.resize(leaves.size());
    Recent* place = recent.data();
    for (std::size_t count = leaves.size(); count > 1; count = (count + 1) / 2) {
        for (std::size_t at = 0; at + 1 < count; at += 2, ++place) {
            const Word pair = pack(leaves[at], leaves[at + 1]);
            if (place->pair != pair) *place = Recent{pair, intern_pair(pair)};
            leaves[at / 2] = place->id;
        }
        if (count % 2 != 0) leaves[count / 2] = leaves[count - 1];
    }
    return leaves[0];
}

void Canonicaliser::prefetch(Key key) const {
    if (settings_.has_client) cores_.prefetch_item(core_of(key));
    else prefetch_halves(key);
}

void Canonicaliser::prefetch_halves(Word key) const {
    for (const u32 tree : {high(key), low(key)})
        if (tree != 0 && (tree & kLeaf) == 0) pairs_.prefetch_item(tree);
}

void Canonicaliser::unfold(u32 tree, std::vector<u32>& leaves) {
    if ((tree & kLeaf) != 0) {
        leaves.push_back(tree & ~kLeaf);
        blobs_.prefetch_item(leaves.back() & ~kThread);
    } else if (tree != 0) {
        const Word pair = pairs_[tree];
        known_pairs_[mix(0, pair) % known_pairs_.size()] = {pair, tree};
        prefetch_halves(pair);
        unfold(high(pair), leaves);
        unfold(low(pair), leaves);
    }
}

// It stays where it is until the next one is decoded.
const FrozenHeap& Canonicaliser::decode_frozen_heap(u32 id) {
    constexpr std::size_t kMostKept = 16;
    if (const auto found = frozen_heaps_.find(id); found != frozen_heaps_.end())
        return found->second;
    if (frozen_heaps_.size() == kMostKept) frozen_heaps_.clear();
    FrozenHeap& frozen_heap = frozen_heaps_[id];
    frozen_heap.id = id;
    std::vector<u32> ids;
    unfold(low(blobs_[id][0]), ids);
    for (const u32 each : ids) frozen_heap.objects.append(object_in(blobs_[each]));
    for (const Word word : blobs_[id].subspan(1))
        frozen_heap.roots.push_back({high(word), low(word)});
    return frozen_heap;
}

void Canonicaliser::decode(Key key, State& state) {
    if (!settings_.has_client) return decode_core(key, state);
    decode_core(cores_[core_of(key)], state);
    StateTag tag(blobs_[tag_of(key)]);
    state.history = tag.history;
    for (Thread& thread : state.threads)
        thread.calls_made =
            thread.calls_allowed == 0
                ? 0
                : static_cast<u8>(std::exchange(tag.calls_made, tag.calls_made >> 8));
}

void Canonicaliser::decode_core(Word key, State& state) {
    thread_ids_.clear();
    decoded_objects_.clear();
    for (auto& half : halves_) half.clear();
    unfold(high(key), halves_[0]);
    unfold(low(key), halves_[1]);
    for (std::size_t at = 0; at < halves_[0].size() + halves_[1].size(); ++at) {
        const u32 leaf = halves_[at % 2][at / 2];
        ((leaf & kThread) != 0 ? thread_ids_ : decoded_objects_).push_back(leaf & ~kThread);
    }
    state.overlays.clear();
    state.protections.clear();
    state.history = state.valuation = state.monitor = state.retired_identities = 0;
    state.frozen_heap = nullptr;
    Ref next_overlay = 1;
    decoded_header_ = thread_ids_[0];
    for (const Word word : blobs_[decoded_header_]) {
        if (high(word) == kFrozenHeap) {
            state.frozen_heap = &decode_frozen_heap(low(word));
            next_overlay = state.frozen_heap->roots.back().exits_end;
        } else if (high(word) == kRetired) {
            state.retired_identities = low(word);
        } else if (high(word) == kValuation) {
            state.valuation = low(word);
        } else if (high(word) == kMonitor) {
            state.monitor = low(word);
        } else if (high(word) != 0) {
            state.protections.push_back({high(word), low(word)});
        } else {
            state.overlays.push_back({low(word), next_overlay++});
        }
    }
    state.heap.clear(state.frozen_heap != nullptr ? &state.frozen_heap->objects : nullptr);
    decoded_frozen_ = state.heap.frozen_count();
    for (const u32 id : decoded_objects_) state.heap.append(object_in(blobs_[id]));
    state.heap.settle();
    state.threads.resize(thread_ids_.size() - 1);
    for (std::size_t index = 0; index < state.threads.size(); ++index)
        if (!state.threads[index].is_as_stored(thread_ids_[index + 1]))
            decode_thread(thread_ids_[index + 1], state.threads[index]);
}

void Canonicaliser::decode_thread(u32 id, Thread& thread) {
    const Word* word = blobs_[id].data();
    thread.stored_as = id;
    thread.object = high(word[0]);
    frame_ids_.clear();
    for (u32 frame = low(word[0]); frame != 0; frame = low(blobs_[frame][0]))
        frame_ids_.push_back(frame);
    thread.is_intact = true;
    thread.outline = 0;
    thread.intact_frames = static_cast<u32>(frame_ids_.size());
    unpack_status(word[1], thread);
    thread.lock = high(word[2]);
    thread.condition = low(word[2]);
    thread.holds.resize(high(word[3]));
    thread.calls.resize(low(word[3]));
    word += 4;
    for (Hold& hold : thread.holds) {
        hold = {high(*word), static_cast<u16>(low(*word) >> 2), (*word & 1) != 0, (*word & 2) != 0};
        ++word;
    }
    for (Call& call : thread.calls) {
        call.contract = high(word[0]);
        call.failure = low(word[0]);
        call.has_written = low(word[1]) != 0;
        call.first_object = 1;
        call.memos.resize(high(word[1]));
        word += 2;
        for (Memo& memo : call.memos) {
            memo = {static_cast<Memo::Tag>(high(word[0])), low(word[0]) != 0, high(word[1]),
                    low(word[1]), word[2]};
            word += 3;
        }
    }
    thread.operation_depth = 0;
    thread.is_overtaken = false;
    thread.optimistic.clear();
    if (word != &blobs_[id].back()) unpack_rare_parts(word, thread);

    thread.frames.clear();
    thread.registers.clear();
    for (std::size_t left = frame_ids_.size(); left-- > 0;) {
        const Word* saved = blobs_[frame_ids_[left]].data() + 1;
        const Frame frame{program_.functions[high(*saved)].get(), low(*saved),
                          low(thread.registers.size()), frame_ids_[left]};
        thread.frames.push_back(frame);
        thread.registers.resize(frame.base + frame.function->registers.size());
        for_each_kept(*frame.function, frame.pc, left > 0,
                      [&](u32 reg) { thread.registers[frame.base + reg] = *++saved; });
    }
}

}  // namespace jmlcheck
