// Remembers one word for each question, which is an array of a few words.
#pragma once

#include "store/blobs.hpp"

namespace jmlcheck {

// A transition asks a dozen times, which is too often for std::unordered_map.
template <class Question>
class Answers {
public:
    const Word* find(const Question& question) const {
        const u32 id = index_.find(hash(question), [&](u32 each) {
            return is_same_blob(entries_[each - 1].first, question);
        });
        return id == 0 ? nullptr : &entries_[id - 1].second;
    }

    void add(const Question& question, Word answer) {
        const auto count = static_cast<u32>(entries_.size());
        index_.reserve(count + 1, count, [&](u32 id) { return hash(entries_[id - 1].first); });
        entries_.emplace_back(question, answer);
        index_.add(count + 1, hash(question));
    }

private:
    static u64 hash(const Question& question) {
        u64 sum = 0;
        for (const Word word : question) sum = sum * 0x100000001B3 + word;
        return mix(mix(0, sum), 0);
    }

    Index index_;
    std::vector<std::pair<Question, Word>> entries_;
};

}  // namespace jmlcheck
