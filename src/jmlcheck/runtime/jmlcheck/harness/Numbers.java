package jmlcheck.harness;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;

/**
 * The numbers by which events say whose call they are of. The launcher has 0.
 *
 * <p>The fields here change only along with a call's beginning or end.
 */
final class Numbers {
    // Which clients have a number of their own, as protocol.Numbering describes it.
    static final int NONE = 0;
    static final int KEEPERS = 1;
    static final int ALL = 2;

    /** From here up, a number lasts for one call, and only pairs its two events. */
    static final int ANONYMOUS = 9;
    private static final int END = 32;

    /** A bit for each number. */
    @Quiet private static int taken;
    /** Four bits for each group of methods: the number of the thread that calls them. */
    @Quiet private static long owners;

    private Numbers() {}

    /** Ends the path if another client has it. */
    static int take(int number) {
        if ((taken >> number & 1) != 0) {
            Vm.reject();
        }
        taken |= 1 << number;
        return number;
    }

    static int takeLowest() {
        int number = 1;
        while ((taken >> number & 1) != 0) {
            number++;
        }
        return take(number);
    }

    /** The call decides the number if it can, so that the order in which calls began is no state. */
    static int takeFor(int call) {
        int number = ANONYMOUS + call % (END - ANONYMOUS);
        while ((taken >> number & 1) != 0) {
            number = number + 1 == END ? ANONYMOUS : number + 1;
        }
        return take(number);
    }

    static void giveBack(int number) {
        taken &= ~(1 << number);
    }

    static void claimGroup(int number, int group) {
        if (group >= 0 && number != 0) {
            long owner = owners >> 4 * group & 15;
            if (owner != 0 && owner != number) {
                Vm.reject();
            }
            owners |= (long) number << 4 * group;
        }
    }
}
