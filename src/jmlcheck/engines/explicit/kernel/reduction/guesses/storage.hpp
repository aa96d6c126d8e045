// The guesses that make states smaller, or fewer.
#pragma once

#include "reduction/guesses/flags.hpp"

namespace jmlcheck {

// What never changes, so that reading it is no action.
//
// Guess: the library's base objects are constant.
// Refuted by: a write to one.
//
// Guess: a final field is written only before its object is published.
// Refuted by: a later write.
class Constants {
public:
    bool is_constant(Ref base_object) const { return !written_base_.has(base_object & ~kBase); }
    bool is_final(Location location) const { return !escaped_finals_.has(location); }

    [[nodiscard]] bool learn_written(Ref base_object) {
        return written_base_.add(base_object & ~kBase);
    }
    [[nodiscard]] bool learn_late_write(Location location) { return escaped_finals_.add(location); }

    void keep_written_base_of(const Constants& other) { written_base_ = other.written_base_; }

    bool operator==(const Constants&) const = default;

private:
    Flags written_base_, escaped_finals_;
};

// Fields that are stored as zero.
//
// Guess: a field that is written beside other threads, and was not read in the first states, is
// never read.
// Refuted by: a read of it.
class DeadFields {
public:
    bool is_dead(u32 field) const { return dead_.has(field) && !read_.has(field); }

    void note_write(u32 field) { written_.add(field); }

    [[nodiscard]] bool learn_read(u32 field) { return read_.add(field) && dead_.has(field); }
    // Makes the guess. The states so far hold those fields' values, so the pass must start again.
    [[nodiscard]] bool clear_unread() {
        bool is_new = false;
        for (u32 field = 0; field < written_.end(); ++field)
            if (written_.has(field) && !read_.has(field)) is_new |= dead_.add(field);
        return is_new;
    }

    bool operator==(const DeadFields&) const = default;

private:
    Flags written_, read_, dead_;
};

// Which kinds of object may go into a frozen heap.
//
// Guess: a large structure that exists when the second thread starts never changes.
// Refuted by: a write to a frozen object. Its kind is then left out.
class Freezing {
public:
    bool may_freeze(u32 kind) const { return !changing_.has(kind); }

    [[nodiscard]] bool learn_written(u32 kind) {
        changing_.add(kind);
        return true;
    }

    bool operator==(const Freezing&) const = default;

private:
    Flags changing_;
};

}  // namespace jmlcheck
