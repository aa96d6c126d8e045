// Fixed-width and floating-point arithmetic, with every case defined as the JVM defines it.
#pragma once

#include <bit>
#include <cmath>
#include <limits>

#include "store/heap.hpp"

namespace jmlcheck {

inline i64 as_long(Word word) { return static_cast<i64>(word); }
inline i32 as_int(Word word) { return static_cast<i32>(word); }
inline Ref as_ref(Word word) { return static_cast<Ref>(word); }
inline float as_float(Word word) { return std::bit_cast<float>(static_cast<u32>(word)); }
inline double as_double(Word word) { return std::bit_cast<double>(word); }

inline Word from_int(Word bits) { return static_cast<Word>(i64{as_int(bits)}); }
inline Word from(float value) { return from_int(std::bit_cast<u32>(value)); }
inline Word from(double value) { return std::bit_cast<Word>(value); }

// The divisor is not zero. Dividing by -1 is negation, which wraps where C++ would trap.
inline Word quotient(Word left, Word right) {
    return as_long(right) == -1 ? 0 - left : static_cast<Word>(as_long(left) / as_long(right));
}

inline Word remainder_of(Word left, Word right) {
    return as_long(right) == -1 ? 0 : static_cast<Word>(as_long(left) % as_long(right));
}

template <class Number>
Word order(Number left, Number right, i64 unordered = 0) {
    return static_cast<Word>(left < right ? -1 : left > right ? 1 : left == right ? 0 : unordered);
}

template <class Integer>
Word saturate(double value) {
    using Limits = std::numeric_limits<Integer>;
    if (std::isnan(value)) return 0;
    const Integer result = value <= static_cast<double>(Limits::min()) ? Limits::min()
                           : value >= static_cast<double>(Limits::max())
                               ? Limits::max()
                               : static_cast<Integer>(value);
    return static_cast<Word>(i64{result});
}

// Keeps the low |bits| bits: as a signed number if `bits` is negative.
inline Word wrap(Word word, i64 bits) {
    if (bits > 0) return word & ((Word{1} << bits) - 1);
    const i64 unused = 64 + bits;
    return static_cast<Word>(as_long(word << unused) >> unused);
}

}  // namespace jmlcheck
