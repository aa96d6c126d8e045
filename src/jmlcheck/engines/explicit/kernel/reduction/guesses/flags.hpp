// What the guesses are about, and the sets that they are kept in.
#pragma once

#include <set>
#include <utility>
#include <vector>

#include "program/program.hpp"

namespace jmlcheck {

// A class of slots: a field by its declaration, or the elements of the arrays made at one site.
using Location = u32;
inline Location field_location(u32 field) { return field << 1; }
inline Location element_location(Site site) { return site << 1 | 1; }

// The checks of one contract that run at the same kind of point, or the invariants in them. 0 is no
// check.
using CheckId = u32;
enum class CheckPoint : u32 { FirstEntry = 1, Exit, Other, InInvariant = 4 };
inline CheckId check_id(u32 contract, CheckPoint point) {
    return contract << 3 | static_cast<u32>(point);
}

// A set of small numbers.
class Flags {
public:
    bool has(u32 index) const { return index < set_.size() && set_[index] != 0; }

    u32 end() const { return static_cast<u32>(set_.size()); }

    // Returns whether it is new.
    bool add(u32 index) {
        if (has(index)) return false;
        if (index >= set_.size()) set_.resize(index + 1);
        set_[index] = 1;
        return true;
    }

    void add_all(const Flags& others) {
        if (others.set_.size() > set_.size()) set_.resize(others.set_.size());
        for (std::size_t index = 0; index < others.set_.size(); ++index)
            set_[index] |= others.set_[index];
    }

    bool operator==(const Flags&) const = default;

private:
    std::vector<u8> set_;
};

}  // namespace jmlcheck
