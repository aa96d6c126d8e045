package jmlcheck.vm;

import java.util.Collection;
import java.util.ImmutableCollections_Patch;
import java.util.Map;
import jmlcheck.harness.Scenario;

/**
 * The orders that differ from one JVM run to the next. Each is chosen as a path begins, as on a JVM,
 * but only if some path iterates in it. translator/jvm/orders.py reports the iterations.
 */
public final class Orders {
    @Quiet private static boolean mirrorsHashes;

    private Orders() {}

    public static void choose() {
        if (Vm.tracked(Topics.HASH_ORDER)) {
            Vm.bound("the order of identity hashes is tried forwards and backwards");
            mirrorsHashes = Vm.choose(0, 1) == 1;
        }
        if (Vm.tracked(Topics.IMMUTABLE_ORDER)) {
            Vm.bound("the order of Set.of and Map.of is tried forwards and backwards");
            ImmutableCollections_Patch.iterateForwards(Vm.choose(0, 1) == 0);
        }
    }

    public static int identityHashCode(Object object) {
        Vm.assumption("Identity hashes are fixed, and no two objects on one path share one.");
        if (Vm.mayChoose() && !Vm.tracked(Topics.IDENTITY_HASHES) && !isForTestTool()) {
            Vm.track(Topics.IDENTITY_HASHES);
        }
        return Vm.identity(object, mirrorsHashes);
    }

    /**
     * Under a generated harness, gives a possible key its hash at once. Otherwise the order of a set
     * would depend on which call asked first, and a serial run could miss a concurrent run's order.
     */
    public static void hashEarly(Object key) {
        if (Vm.parameter(Scenario.THREADS) != 0 && Vm.tracked(Topics.IDENTITY_HASHES) && Vm.mayChoose()) {
            Vm.identity(key, false);
        }
    }

    /** Any key's hash may be made from an identity hash, so every table counts. */
    static void iterateTable() {
        if (Vm.tracked(Topics.IDENTITY_HASHES) && Vm.mayChoose()) {
            if (!Vm.tracked(Topics.HASH_ORDER) && !isForTestTool()) {
                Vm.track(Topics.HASH_ORDER);
            }
            if (mirrorsHashes) {
                Vm.narrate("identity hashes come in another order");
            }
        }
    }

    /** The tables of Mockito and JUnit hold caches, mocks and annotations, whose order decides nothing. */
    private static boolean isForTestTool() {
        String[] frame;
        for (int depth = 0; (frame = Vm.frame(depth)) != null; depth++) {
            if (frame.length > 0 && !Mocks.onlyRelays(frame[0])) {
                return Mocks.isMockitos(frame[0]) || TestRun.isMachinery(frame[0]);
            }
        }
        return false;
    }

    static void iterateImmutable(Object setOrMap) {
        int size = setOrMap instanceof Map<?, ?> map ? map.size() : ((Collection<?>) setOrMap).size();
        if (size < 2 || !Vm.mayChoose()) {
            return;
        }
        Vm.track(Topics.IMMUTABLE_ORDER);
        Vm.narrate("iterate in an order that varies between runs");
    }
}
