// The parts that states are made of.
#pragma once

#include "store/blobs.hpp"

namespace jmlcheck {

struct Store {
    BlobTable blobs;
    WordTable pairs;
    WordTable cores;       // of a generated harness's states
    WordTable inner_keys;  // of states inside a transition

    std::size_t bytes() const {
        return blobs.bytes() + pairs.bytes() + cores.bytes() + inner_keys.bytes();
    }
    u32 largest_id() const { return std::max(blobs.largest_id(), pairs.size()); }

    // Each table may grow by so many items.
    void share(u32 more) {
        blobs.share(more);
        pairs.share(more);
        cores.share(more);
        inner_keys.share(more);
    }

    void end_sharing() {
        blobs.end_sharing();
        pairs.end_sharing();
        cores.end_sharing();
        inner_keys.end_sharing();
    }
};

}  // namespace jmlcheck
