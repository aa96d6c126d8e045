package java.util.concurrent;

import jmlcheck.vm.Internal;

/** Queries update these shortcuts too, which is no write for a contract. */
final class ConcurrentSkipListMap$Index_Patch {
    @Internal Object right;
}
