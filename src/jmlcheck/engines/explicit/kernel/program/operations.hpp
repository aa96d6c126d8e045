// The operations of extensions. Python computes each once for each shape of its arguments.
#pragma once

#include <unordered_map>

#include "store/tables.hpp"

namespace jmlcheck {

// In a request and its reply, the objects of the state are numbered from 1 as they are met, and new
// objects get the numbers after those.
struct Effect {
    struct Write {
        Ref object;
        u32 slot;
        Word value;
    };
    u32 claim;  // if the operation fails
    Word result;
    std::vector<std::pair<u32, u32>> made;  // each type and size
    std::vector<Write> writes;
};

// Either a function whose result the request must be made again with, or all that can happen.
struct Reply {
    u32 function;
    std::vector<Word> arguments;
    std::vector<Effect> effects;
};

struct WordsHash {
    std::size_t operator()(const std::vector<Word>& words) const {
        u64 hash = 0;
        for (const Word word : words) hash = mix(hash, word);
        return hash;
    }
};

struct Operations {
    std::vector<std::vector<bool>> opens;  // for each, the arguments whose slots it gets
    std::unordered_map<std::vector<Word>, Reply, WordsHash> replies;
    std::size_t bytes = 0;
};

}  // namespace jmlcheck
