// Objects, laid out in one flat buffer so that copying a heap is one memcpy.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace jmlcheck {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
__extension__ using i128 = __int128;

// A register or slot. Integers are sign-extended; floating-point values are kept as their bits.
using Word = u64;

// 0 is null. With kBase set, an object of the base heap, which all states share.
using Ref = u32;
inline constexpr Ref kBase = 1u << 31;
inline bool is_base(Ref ref) { return (ref & kBase) != 0; }
inline bool is_local(Ref ref) { return ref != 0 && !is_base(ref); }

// A source line, numbered by the loader. Odd numbers are lines of the user's code.
using Site = u32;
inline bool is_users(Site site) { return (site & 1) != 0; }

struct [[gnu::may_alias]] Object {
    enum Flag : u16 {
        Published = 1,
        Immutable = 2,
        Marked = 4,
        Started = 8,
        MadeThreadSafe = 16,
        Ghost = 32,
        Unread = 256,     // it stands for a failure, and `site` is where that arose
        Freed = 1 << 15,  // it stands for all that a sweep took
    };

    u32 type;
    u32 size;
    Site site;     // where an array was made: its elements are promoted by that
    u32 identity;  // 0 until somebody asks
    // The object is fresh for the first `born` pending calls of the thread `maker`.
    Ref maker;
    u16 born;
    u16 flags;

    bool is(Flag flag) const { return (flags & flag) != 0; }
    Word* slots() { return reinterpret_cast<Word*>(this + 1); }
    const Word* slots() const { return reinterpret_cast<const Word*>(this + 1); }
    const Word* words() const { return reinterpret_cast<const Word*>(this); }
};

inline constexpr std::size_t kHeaderWords = sizeof(Object) / sizeof(Word);

// The objects with the lowest ids may be frozen: they lie in another heap, which many states share.
class Heap {
public:
    Heap() { clear(); }

    void clear(const Heap* frozen = nullptr) {
        words_.clear();
        offsets_.assign(1, 0);
        edited_.clear();
        frozen_ = frozen;
        shift_ = frozen != nullptr ? frozen->end() - 1 : 0;
        settled_end_ = 0;
    }

    // One more than the highest id.
    u32 end() const { return shift_ + static_cast<u32>(offsets_.size()); }
    u32 frozen_count() const { return shift_; }
    bool is_frozen(u32 id) const { return id <= shift_ && frozen_ != nullptr; }
    // Without those that are frozen.
    std::size_t words() const { return words_.size(); }
    // What it costs to go through it. The ids of freed objects count.
    std::size_t extent() const { return std::max(words_.size(), offsets_.size() - 1); }

    const Object& operator[](u32 id) const {
        return is_frozen(id) ? frozen_->own(id) : own(id - shift_);
    }

    // For a frozen object, it moves all objects.
    Object& edit(u32 id) {
        if (is_frozen(id)) thaw();
        if (is_as_settled(id)) {
            offsets_[id - shift_] |= kEdited;
            edited_.push_back(id - shift_);
        }
        return const_cast<Object&>(own(id - shift_));
    }

    u32 allocate(u32 type, u32 size) {
        const u32 id = end();
        offsets_.push_back(static_cast<u32>(words_.size()));
        words_.resize(words_.size() + kHeaderWords + size);
        edit(id).type = type;
        edit(id).size = size;
        return id;
    }

    // `object` must not be in this heap.
    u32 append(const Object& object) {
        offsets_.push_back(static_cast<u32>(words_.size()));
        words_.insert(words_.end(), object.words(), object.words() + kHeaderWords + object.size);
        return end() - 1;
    }

    // Frees the other objects that were made since the heap settled. No id changes or is used
    // again: theirs all lead to one header with no slots.
    void sweep(const std::vector<bool>& is_live) {
        const u32 first = std::max(settled_end_, shift_ + 1) - shift_;
        if (first == offsets_.size()) return;
        const auto begin = static_cast<u32>(
            first == 1 ? 0 : own(first - 1).slots() + own(first - 1).size - words_.data());
        std::vector<Word> kept(kHeaderWords);
        reinterpret_cast<Object*>(kept.data())->flags = Object::Freed;
        for (u32 index = first; index < offsets_.size(); ++index) {
            const Object& object = own(index);
            offsets_[index] = begin;
            if (!is_live[index + shift_] || object.is(Object::Freed)) continue;
            offsets_[index] += static_cast<u32>(kept.size());
            kept.insert(kept.end(), object.words(), object.slots() + object.size);
        }
        words_.resize(begin);
        words_.insert(words_.end(), kept.begin(), kept.end());
    }

    // From here on, edits are logged.
    void settle() { settled_end_ = end(); }
    bool is_as_settled(u32 id) const {
        return id < settled_end_ && id > shift_ && (offsets_[id - shift_] & kEdited) == 0;
    }

    // Takes back all that has happened since this was a copy of `settled`.
    void undo_to(const Heap& settled) {
        if (settled_end_ == 0) {
            *this = settled;
            return;
        }
        for (const u32 index : edited_) {
            const Object& before = settled.own(index);
            offsets_[index] = settled.offsets_[index];
            std::copy(before.words(), before.slots() + before.size, &words_[offsets_[index]]);
        }
        edited_.clear();
        offsets_.resize(settled.offsets_.size());
        words_.resize(settled.words_.size());
    }

private:
    static constexpr u32 kEdited = 1u << 31;

    const Object& own(u32 index) const {
        return *reinterpret_cast<const Object*>(&words_[offsets_[index] & ~kEdited]);
    }

    [[gnu::noinline]] void thaw() {
        Heap whole;
        for (u32 id = 1; id < end(); ++id) whole.append((*this)[id]);
        *this = std::move(whole);
    }

    std::vector<Word> words_;
    std::vector<u32> offsets_, edited_;
    const Heap* frozen_ = nullptr;
    u32 shift_ = 0, settled_end_ = 0;
};

}  // namespace jmlcheck
