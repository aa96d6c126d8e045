package jdk.internal.misc;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/**
 * Memory outside the heap. An address is a block's number and then an offset. A small block is one
 * array. A large one has only the pages that were touched, so a pool's chunk of megabytes costs little.
 */
final class OffHeap {
    private static final int PAGE = 1024;
    private static final int LARGEST_WHOLE = 16384;
    private static final int NUMBER_SHIFT = 32;

    private static final class Block {
        final long number;
        final long size;
        @Quiet Block next;
        /** Null if it has pages. */
        final byte[] whole;
        /** In the order of their indices. Making one is an action, or threads that each made it would not conflict. */
        @Internal Page pages;
        /** An ordinary field, so that freeing races with an access. */
        boolean isFreed;

        Block(long number, long size, Block next) {
            this.number = number;
            this.size = size;
            whole = size <= LARGEST_WHOLE ? new byte[(int) size] : null;
            this.next = next;
        }
    }

    private static final class Page {
        final long index;
        final byte[] bytes = new byte[PAGE];
        @Internal Page next;

        Page(long index, Page next) {
            this.index = index;
            this.next = next;
        }
    }

    /** In the order of their numbers. */
    @Quiet private static Block first;

    private OffHeap() {}

    static long allocate(long size) {
        if (size >> NUMBER_SHIFT != 0) {
            throw Refusal.of("a block of 4 GiB or more");
        }
        Vm.assumption("Off-heap memory starts as zeros, never runs out, and is freed only by the program.");
        long number = 1;
        Block before = null;
        Block after = first;
        for (; after != null && after.number == number; after = after.next) {
            before = after;
            number++;
        }
        Block made = new Block(number, size, after);
        if (before == null) {
            first = made;
        } else {
            before.next = made;
        }
        return number << NUMBER_SHIFT;
    }

    static void free(long address) {
        Block block = blockAt(address, 0);
        if (offsetOf(address) != 0) {
            Vm.failAssertion("the address that is freed is not the start of a block of off-heap memory");
        }
        block.isFreed = true;
        if (first == block) {
            first = block.next;
        }
        for (Block each = first; each != null; each = each.next) {
            if (each.next == block) {
                each.next = block.next;
            }
        }
    }

    static long sizeOf(long address) {
        return blockAt(address, 0).size;
    }

    /** The array that holds the byte at the address. A read makes a page too, so that a write conflicts with it. */
    static byte[] arrayAt(long address, int length) {
        Block block = blockAt(address, length);
        if (block.whole != null) {
            return block.whole;
        }
        long index = offsetOf(address) / PAGE;
        Vm.beginAtomic();
        Page before = null;
        Page after = block.pages;
        for (; after != null && after.index < index; after = after.next) {
            before = after;
        }
        if (after == null || after.index != index) {
            after = new Page(index, after);
            if (before == null) {
                block.pages = after;
            } else {
                before.next = after;
            }
        }
        Vm.endAtomic();
        return after.bytes;
    }

    private static Block blockAt(long address, long length) {
        Block block = first;
        while (block != null && block.number != address >> NUMBER_SHIFT) {
            block = block.next;
        }
        if (block == null || block.isFreed || offsetOf(address) + length > block.size) {
            Vm.failAssertion("off-heap memory is used outside its block, or after it was freed");
        }
        return block;
    }

    static long offsetOf(long address) {
        return address & (1L << NUMBER_SHIFT) - 1;
    }
}
