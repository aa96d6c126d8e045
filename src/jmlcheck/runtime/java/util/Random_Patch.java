package java.util;

import java.util.concurrent.atomic.AtomicLong;
import jmlcheck.vm.Draws;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Replaces;

/** A Random with a seed runs as it is. */
public class Random_Patch {
    private final AtomicLong seed;
    @Internal public boolean unseeded;

    // The real initialiser serves only serialisation and the making of seeds.
    static {}

    @Replaces
    public Random_Patch() {
        seed = new AtomicLong();
        unseeded = true;
        // The real constructor hands a subclass its seed.
        if (!Host.isJdkClass(getClass())) {
            setSeed(Draws.wide());
        }
    }

    public void setSeed(long value) {
        real$setSeed(value);
        unseeded = false;
    }

    protected int next(int bits) {
        return unseeded ? Draws.bits(bits) : real$next(bits);
    }

    public int nextInt(int bound) {
        return Draws.isChoice(this, 0, bound) ? (int) Draws.choice(0, bound) : real$nextInt(bound);
    }

    private native void real$setSeed(long value);

    private native int real$next(int bits);

    private native int real$nextInt(int bound);
}
