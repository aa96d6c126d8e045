package java.lang;

import jmlcheck.vm.Refusal;

final class Math_Patch {
    public static double random() {
        throw Refusal.of("a random number without a seed (Math.random)");
    }
}
