// Exact interning tables. Hashes only find candidates: equality is always of the whole content.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "heap.hpp"

namespace jmlcheck {

inline u64 mix(u64 hash, u64 word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ull;
    return hash ^ (hash >> 32);
}

// A vector that grows without moving, so its peak memory is its size.
template <class T>
class Chunked {
public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return chunks_.size() * kChunk * sizeof(T); }
    T operator[](std::size_t index) const { return chunks_[index / kChunk][index % kChunk]; }

    void push_back(T value) {
        if (size_ % kChunk == 0) chunks_.emplace_back(new T[kChunk]);
        chunks_.back()[size_++ % kChunk] = value;
    }

private:
    static constexpr std::size_t kChunk = 1 << 13;
    std::vector<std::unique_ptr<T[]>> chunks_;
    std::size_t size_ = 0;
};

// An open-addressing index of the ids 1 to n. The bits of a cell that ids do not need yet hold
// bits of the hash, which saves most looks at the contents.
class Index {
public:
    std::size_t bytes() const { return cells_.size() * sizeof(u32); }

    // Returns 0 if there is no such id.
    template <class Matches>
    u32 find(u64 hash, Matches matches) const {
        for (u32 at = hash & mask(); cells_[at] != 0; at = (at + 1) & mask())
            if ((cells_[at] & ~mask()) == tag(hash) && matches(cells_[at] & mask()))
                return cells_[at] & mask();
        return 0;
    }

    template <class HashOf>
    void add(u32 id, u64 hash, HashOf hash_of) {
        if (id > cells_.size() / 4 * 3) {
            const std::size_t size = cells_.size() * 2;
            cells_ = std::vector<u32>();  // freed first: the contents are enough to rebuild it
            cells_.resize(size);
            for (u32 old = 1; old < id; ++old) place(old, hash_of(old));
        }
        place(id, hash);
    }

private:
    u32 mask() const { return static_cast<u32>(cells_.size() - 1); }
    u32 tag(u64 hash) const { return static_cast<u32>(hash >> 32) & ~mask(); }

    void place(u32 id, u64 hash) {
        u32 at = hash & mask();
        while (cells_[at] != 0) at = (at + 1) & mask();
        cells_[at] = tag(hash) | id;
    }

    std::vector<u32> cells_ = std::vector<u32>(256);
};

// Numbers words from 1, in order of arrival.
class WordTable {
public:
    u32 size() const { return static_cast<u32>(words_.size()); }
    std::size_t bytes() const { return words_.bytes() + index_.bytes(); }
    u64 operator[](u32 id) const { return words_[id - 1]; }

    u32 find(u64 word) const {
        return index_.find(hash(word), [&](u32 id) { return (*this)[id] == word; });
    }

    u32 intern(u64 word) {
        if (const u32 id = find(word)) return id;
        words_.push_back(word);
        index_.add(size(), hash(word), [&](u32 id) { return hash((*this)[id]); });
        return size();
    }

private:
    static u64 hash(u64 word) { return mix(mix(0, word), 0); }

    Chunked<u64> words_;
    Index index_;
};

// Numbers sequences of words from 1.
class BlobTable {
public:
    using Blob = std::span<const Word>;

    u32 size() const { return static_cast<u32>(starts_.size()); }
    std::size_t bytes() const {
        return allocated_ * sizeof(Word) + starts_.bytes() + index_.bytes();
    }

    Blob operator[](u32 id) const {
        const Word* start = starts_[id - 1];
        return {start + 1, static_cast<std::size_t>(*start)};
    }

    static bool equal(Blob left, Blob right) {
        // Blobs are a few words long, too short for memcmp to pay for its call.
        if (left.size() != right.size()) return false;
        Word difference = 0;
        for (std::size_t at = 0; at < left.size(); ++at) difference |= left[at] ^ right[at];
        return difference == 0;
    }

    u32 intern(Blob blob) {
        const u64 its_hash = hash(blob);
        if (const u32 id = index_.find(its_hash, [&](u32 id) { return equal((*this)[id], blob); }))
            return id;
        Word* start = reserve(blob.size() + 1);
        *start = blob.size();
        std::ranges::copy(blob, start + 1);
        starts_.push_back(start);
        index_.add(size(), its_hash, [&](u32 id) { return hash((*this)[id]); });
        return size();
    }

private:
    static constexpr std::size_t kChunk = 1 << 13;

    static u64 hash(Blob blob) {
        u64 result = blob.size();
        for (const Word word : blob) result = mix(result, word);
        return mix(result, 0);
    }

    Word* reserve(std::size_t count) {
        if (count > free_) {
            free_ = std::max(count, kChunk);
            next_ = chunks_.emplace_back(new Word[free_]).get();
            allocated_ += free_;
        }
        free_ -= count;
        next_ += count;
        return next_ - count;
    }

    std::vector<std::unique_ptr<Word[]>> chunks_;
    Word* next_ = nullptr;
    std::size_t free_ = 0, allocated_ = 0;
    Chunked<const Word*> starts_;
    Index index_;
};

}  // namespace jmlcheck
