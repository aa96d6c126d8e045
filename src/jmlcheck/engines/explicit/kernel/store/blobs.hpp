// An interning table for sequences of words, which can be shared as those of tables.hpp can.
#pragma once

#include "store/tables.hpp"

namespace jmlcheck {

using Blob = std::span<const Word>;

inline bool is_same_blob(Blob left, Blob right) {
    // Blobs are a few words long, too short for memcmp to pay for its call.
    if (left.size() != right.size()) return false;
    Word difference = 0;
    for (std::size_t at = 0; at < left.size(); ++at) difference |= left[at] ^ right[at];
    return difference == 0;
}

// An id says where the blob lies, which saves a miss of the cache for each use. None is 0.
class BlobTable {
public:
    BlobTable() { make_cells(256); }

    u32 largest_id() const { return next_; }
    std::size_t bytes() const { return contents_.bytes() + index_.bytes(); }

    Blob operator[](u32 id) const { return {at(id) + 1, static_cast<std::size_t>(*at(id))}; }
    void prefetch_item(u32 id) const { __builtin_prefetch(at(id)); }

    u32 intern(Blob blob) {
        const u32 hash = hash_of(blob);
        if (const u32 id = find(blob, hash)) return id;
        if (!is_shared_) {
            make_room(1, blob.size());
            return add(blob, hash);
        }
        const std::lock_guard guard(lock_);
        if (const u32 id = find(blob, hash)) return id;
        if (!has_cells(1) || !has_chunks(blob.size())) throw NeedsLeader{};
        return add(blob, hash);
    }

    void share(u32 more) {
        constexpr std::size_t kWordsEach = 64;
        make_room(more, more * kWordsEach);
        is_shared_ = true;
    }

    void end_sharing() { is_shared_ = false; }

private:
    // A place is two words, so that ids below 2^30 reach 16 GiB.
    static constexpr u32 kPlaceWords = 2, kChunk = 1 << 12;

    static u32 hash_of(Blob blob) {
        u64 result = blob.size();
        for (const Word word : blob) result = mix(result, word);
        return static_cast<u32>(mix(result, 0));
    }

    Word* at(u32 id) const { return chunks_[id / kChunk] + id % kChunk * kPlaceWords; }

    // A cell holds a hash and an id.
    u32 find(Blob blob, u32 hash) const {
        for (u32 place = hash & mask_;; place = (place + 1) & mask_) {
            const u64 cell = cells_[place].load(std::memory_order_acquire);
            const auto id = static_cast<u32>(cell);
            if (id == 0 || (cell >> 32 == hash && is_same_blob((*this)[id], blob))) return id;
        }
    }

    void add_cell(u64 cell) {
        u32 place = cell >> 32 & mask_;
        while (cells_[place].load(std::memory_order_relaxed) != 0) place = (place + 1) & mask_;
        cells_[place].store(cell, std::memory_order_release);
    }

    u32 add(Blob blob, u32 hash) {
        const auto places = static_cast<u32>(blob.size() / kPlaceWords + 1);
        if (next_ + places > end_) {
            // Of a blob that is longer than a chunk, only the start is ever looked up.
            const u32 size = std::max(places, kChunk);
            next_ = (end_ / kChunk + 1) * kChunk;
            end_ = next_ + kChunk - 1;
            chunks_[next_ / kChunk] = contents_.take<Word>(std::size_t{size} * kPlaceWords);
        }
        const u32 id = std::exchange(next_, std::min(next_ + places, end_));
        *at(id) = blob.size();
        std::ranges::copy(blob, at(id) + 1);
        ++count_;
        add_cell(u64{hash} << 32 | id);
        return id;
    }

    bool has_cells(u32 more) const { return count_ + more <= (std::size_t{mask_} + 1) / 4 * 3; }
    bool has_chunks(std::size_t words) const {
        return end_ / kChunk + 2 + words / kChunk < chunks_.size();
    }

    void make_room(u32 blobs, std::size_t words) {
        while (!has_chunks(words)) chunks_.resize(2 * chunks_.size() + 4);
        while (!has_cells(blobs)) {
            const std::span old(cells_, std::size_t{mask_} + 1);
            const Arena kept = std::exchange(index_, {});
            make_cells(2 * old.size());
            for (const auto& cell : old)
                if (const u64 word = cell.load(std::memory_order_relaxed)) add_cell(word);
        }
    }

    void make_cells(std::size_t count) {
        cells_ = index_.take<std::atomic<u64>>(count);
        std::uninitialized_value_construct_n(cells_, count);
        mask_ = static_cast<u32>(count - 1);
    }

    std::vector<Word*> chunks_;
    std::atomic<u64>* cells_ = nullptr;
    u32 mask_ = 0;
    bool is_shared_ = false;
    SpinLock lock_;
    u32 count_ = 0, next_ = 0, end_ = 0;
    Arena contents_, index_;
};

}  // namespace jmlcheck
