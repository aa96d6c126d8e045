package java.util.concurrent;

import jmlcheck.vm.Internal;

/** Queries tidy the links too, so only an insertion counts as a write: see Slots.INSERTS. */
final class ConcurrentLinkedDeque$Node_Patch {
    @Internal Object prev;
    @Internal Object next;
}
