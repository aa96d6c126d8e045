package java.util;

import jmlcheck.vm.Draws;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Replaces;

/** One with a seed runs as it is. */
public final class SplittableRandom_Patch {
    /** Only the constructor sets it. */
    @Quiet private boolean unseeded;

    private long seed;

    // The real initialiser serves only the making of seeds.
    static {}

    public SplittableRandom_Patch(long seed) {}

    @Replaces
    public SplittableRandom_Patch() {
        this(0);
        unseeded = true;
    }

    /** A real draw writes the seed. So does this one, since that can race. */
    public boolean drawsUnseeded() {
        if (unseeded) {
            seed = 0;
        }
        return unseeded;
    }

    public SplittableRandom split() {
        return drawsUnseeded() ? new SplittableRandom() : real$split();
    }

    public boolean nextBoolean() {
        return drawsUnseeded() ? Draws.bits(1) != 0 : nextInt() < 0;
    }

    private long nextSeed() {
        return drawsUnseeded() ? Draws.wide() : real$nextSeed();
    }

    public native int nextInt();

    private native SplittableRandom real$split();

    private native long real$nextSeed();
}
