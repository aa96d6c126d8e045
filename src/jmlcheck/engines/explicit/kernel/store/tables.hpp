// Exact interning tables. Hashes only find candidates: equality is always of the whole content.
//
// Between `share` and `end_sharing`, several threads may intern at once. Nothing moves then, so
// they look up with no lock.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "store/heap.hpp"
#include "store/pages.hpp"

namespace jmlcheck {

inline constexpr std::size_t kCacheLine = 64;

// A worker has met something that only the search's own thread may do.
struct NeedsLeader {};

inline u64 mix(u64 hash, u64 word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15ull;
    return hash ^ (hash >> 32);
}

// An array that grows without moving, so its peak memory is its size.
template <class T>
class Chunked {
public:
    std::size_t size() const { return size_; }
    std::size_t bytes() const { return arena_.bytes(); }
    T operator[](std::size_t index) const { return chunks_[index / kChunk][index % kChunk]; }

    void prefetch(std::size_t index) const {
        __builtin_prefetch(&chunks_[index / kChunk][index % kChunk]);
    }

    void reserve(std::size_t size) {
        if (size / kChunk >= chunks_.size()) chunks_.resize(2 * (size / kChunk) + 1);
    }

    void push_back(T value) {
        if (size_ % kChunk == 0) {
            reserve(size_);
            chunks_[size_ / kChunk] = arena_.take<T>(kChunk);
        }
        chunks_[size_ / kChunk][size_ % kChunk] = value;
        ++size_;
    }

private:
    static constexpr std::size_t kChunk = 1 << 13;
    std::vector<T*> chunks_;
    alignas(kCacheLine) std::size_t size_ = 0;
    Arena arena_;
};

// An open-addressing index of the ids 1 to n. The bits of a cell that ids do not need yet hold
// bits of the hash, which saves most looks at the contents.
class Index {
public:
    Index() { make_cells(256); }

    std::size_t bytes() const { return size() * sizeof(u32); }

    // Returns 0 if there is no such id.
    template <class Matches>
    u32 find(u64 hash, Matches matches) const {
        for (u32 at = hash & mask_;; at = (at + 1) & mask_) {
            const u32 cell = cells_[at].load(std::memory_order_acquire);
            if (cell == 0) return 0;
            if ((cell & ~mask_) == tag(hash) && matches(cell & mask_)) return cell & mask_;
        }
    }

    void prefetch(u64 hash) const { __builtin_prefetch(&cells_[hash & mask_]); }

    // Makes room for ids up to `last`. There are `count` now.
    template <class HashOf>
    void reserve(u32 last, u32 count, HashOf hash_of) {
        constexpr u32 kAhead = 16;
        std::size_t wanted = size();
        while (last > wanted / 4 * 3) wanted *= 2;
        if (wanted == size()) return;
        make_cells(wanted);
        u64 hashes[kAhead];
        for (u32 id = 1; id <= count + kAhead; ++id) {
            if (id > kAhead) add(id - kAhead, hashes[id % kAhead]);
            if (id <= count) prefetch(hashes[id % kAhead] = hash_of(id));
        }
    }

    void add(u32 id, u64 hash) {
        u32 at = hash & mask_;
        while (cells_[at].load(std::memory_order_relaxed) != 0) at = (at + 1) & mask_;
        cells_[at].store(tag(hash) | id, std::memory_order_release);
    }

private:
    std::size_t size() const { return std::size_t{mask_} + 1; }
    u32 tag(u64 hash) const { return static_cast<u32>(hash >> 32) & ~mask_; }

    void make_cells(std::size_t count) {
        arena_ = {};  // freed first: the contents are enough to rebuild it
        cells_ = arena_.take<std::atomic<u32>>(count);
        std::uninitialized_value_construct_n(cells_, count);
        mask_ = static_cast<u32>(count - 1);
    }

    u32 mask_ = 0;
    std::atomic<u32>* cells_ = nullptr;
    Arena arena_;
};

// It is held for a few nanoseconds, which is far less than putting a thread to sleep takes.
class alignas(kCacheLine) SpinLock {
public:
    void lock() {
        constexpr int kSpins = 2000;
        while (is_held_.exchange(true, std::memory_order_acquire))
            for (int spins = 0; is_held_.load(std::memory_order_relaxed); ++spins)
                if (spins > kSpins) std::this_thread::yield();
    }
    void unlock() { is_held_.store(false, std::memory_order_release); }

private:
    std::atomic<bool> is_held_ = false;
};

// Numbers words from 1, in order of arrival.
class WordTable {
public:
    u32 size() const { return static_cast<u32>(words_.size()); }
    std::size_t bytes() const { return words_.bytes() + index_.bytes(); }
    Word operator[](u32 id) const { return words_[id - 1]; }

    u32 find(Word word) const {
        return index_.find(hash(word), [&](u32 id) { return (*this)[id] == word; });
    }
    void prefetch(Word word) const { index_.prefetch(hash(word)); }
    void prefetch_item(u32 id) const { words_.prefetch(id - 1); }

    u32 intern(Word word) {
        if (const u32 id = find(word)) return id;
        if (shared_until_ == 0) {
            reserve(size() + 1);
            return add(word);
        }
        const std::lock_guard guard(lock_);
        if (const u32 id = find(word)) return id;
        if (size() == shared_until_) throw NeedsLeader{};
        return add(word);
    }

    void share(u32 more) {
        reserve(size() + more);
        words_.reserve(size() + more);
        shared_until_ = size() + more;
    }

    void end_sharing() { shared_until_ = 0; }

private:
    static u64 hash(Word word) { return mix(mix(0, word), 0); }

    void reserve(u32 last) {
        index_.reserve(last, size(), [&](u32 id) { return hash((*this)[id]); });
    }

    u32 add(Word word) {
        words_.push_back(word);
        index_.add(size(), hash(word));
        return size();
    }

    Index index_;
    u32 shared_until_ = 0;
    Chunked<Word> words_;
    SpinLock lock_;
};

}  // namespace jmlcheck
