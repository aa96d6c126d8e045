// Memory for the large tables. Their look-ups are all over the place, so with small pages most
// would also miss the processor's cache of addresses.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>
#include <vector>

namespace jmlcheck {

// Uninitialised, and only for items that need no destructor.
class Arena {
public:
    std::size_t bytes() const { return allocated_; }

    template <class T>
    T* take(std::size_t count) {
        const std::size_t wanted = count * sizeof(T);
        if (wanted > free_) add_block(wanted);
        free_ -= wanted;
        next_ += wanted;
        return reinterpret_cast<T*>(next_ - wanted);
    }

private:
    static constexpr std::size_t kSmallBlock = 1 << 16, kLargePage = 1 << 21;

    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    void add_block(std::size_t wanted) {
        const bool is_large = allocated_ + wanted >= kLargePage;
        const std::size_t unit = is_large ? kLargePage : kSmallBlock;
        const std::size_t size = (wanted + unit - 1) / unit * unit;
        void* block = is_large ? std::aligned_alloc(kLargePage, size) : std::malloc(size);
        if (block == nullptr) throw std::bad_alloc();
        blocks_.emplace_back(block);
#ifdef MADV_HUGEPAGE
        if (is_large) madvise(block, size, MADV_HUGEPAGE);
#endif
        next_ = static_cast<std::byte*>(block);
        allocated_ += free_ = size;
    }

    std::vector<std::unique_ptr<void, Free>> blocks_;
    std::byte* next_ = nullptr;
    std::size_t free_ = 0, allocated_ = 0;
};

}  // namespace jmlcheck
