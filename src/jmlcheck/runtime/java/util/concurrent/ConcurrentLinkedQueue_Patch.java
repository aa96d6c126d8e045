package java.util.concurrent;

import jmlcheck.vm.Internal;

/** Queries update these shortcuts too, which is no write for a contract. */
final class ConcurrentLinkedQueue_Patch {
    @Internal Object head;
    @Internal Object tail;
}
