package java.util.concurrent;

import jmlcheck.vm.Internal;

/** Keeping track of iterators is no write for a contract. */
final class ArrayBlockingQueue$Itrs$Node_Patch {
    @Internal Object next;
}
