import java.lang.ref.*;
import java.util.*;

/** The comment on each line is the verdict, or the violation's kind. */
public class References {
    static final ThreadLocal<Object> LOCAL = ThreadLocal.withInitial(Object::new);
    static volatile /*@ nullable @*/ Object shared;

    static void isThere(Reference<?> reference) {
        assert reference.get() != null;
    }

    static void heldByALocal() {
        for (String earlier : List.of("a slot that two variables share")) earlier.length();
        Object first = new Object(), second = new Object();
        Map<Object, Integer> map = new WeakHashMap<>(Map.of(first, 1));
        map.put(second, 2);
        System.gc();
        assert map.size() == 2;
    }

    static void droppedByALocal() {
        Object key = new Object();
        Map<Object, Integer> map = new WeakHashMap<>();
        map.put(key, 1);
        key = null;
        assert map.size() == 1;
    }

    static void droppedByAnother() {
        shared = new Object();
        Reference<Object> reference = new WeakReference<>(shared);
        new Thread(() -> shared = null).start();
        isThere(reference);
    }

    static void readOnce() {
        Reference<Object> reference = new WeakReference<>(new Object());
        Object held = reference.get();
        assert held == null || reference.get() != null;
    }

    static void together() {
        Object referent = new Object();
        Reference<Object> first = new WeakReference<>(referent), second = new WeakReference<>(referent);
        referent = null;
        assert first.get() != null || second.get() == null;
    }

    static void awaitCollections() {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        for (int i = 0; i < 3; i++) {
            Reference<Object> weak = new WeakReference<>(new Object());
            while (weak.get() != null) System.gc();
            Reference<Object> phantom = new PhantomReference<>(new Object(), queue);
            while (queue.poll() != phantom) System.gc();
        }
    }

    static void queued() {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> reference = new WeakReference<>(new Object(), queue);
        assert queue.poll() == null;
    }

    static void softlyHeld() {
        Object referent = new Object();
        Reference<Object> soft = new SoftReference<>(referent), weak = new WeakReference<>(referent);
        referent = null;
        System.gc();
        assert weak.get() != null || soft.get() == null;
    }

    //@ assignable \nothing;
    static int sizeOf(Map<Object, Integer> map) {
        return map.size();
    }

    static void queried() {
        Map<Object, Integer> map = new WeakHashMap<>();
        map.put(new Object(), 1);
        sizeOf(map);
    }

    //@ requires args.length == 1;
    public static void main(String[] args) {
        switch (args[0]) {
            case "weak" -> isThere(new WeakReference<>(new Object())); // assertion
            case "soft" -> isThere(new SoftReference<>(new Object())); // assertion
            case "literal" -> isThere(new WeakReference<>("text")); // verified
            case "thread-local" -> isThere(new WeakReference<>(LOCAL.get())); // verified
            case "local" -> heldByALocal(); // verified
            case "dropped" -> droppedByALocal(); // assertion
            case "dropped-by-another" -> droppedByAnother(); // assertion
            case "read-once" -> readOnce(); // verified
            case "together" -> together(); // verified
            case "awaited" -> awaitCollections(); // verified
            case "queued" -> queued(); // assertion
            case "softly-held" -> softlyHeld(); // verified
            case "query" -> queried(); // verified
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
