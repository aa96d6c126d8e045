package jmlcheck.spec;

import java.util.Collection;
import jmlcheck.vm.Vm;
import org.jmlspecs.models.JMLCollection;

/**
 * What woven clauses call. The translator gives the native methods their meaning.
 *
 * <p>A method that passes a value through has an overload for each primitive and each box, so that
 * the expression keeps its type. A generic result would change the type of {@code b ? x : 0.5}.
 */
public final class Spec {
    private Spec() {}

    // The identity. An index from 0 up records the value for the report of a failure. The index -1
    // only keeps javac from folding constants, which would wrap.
    public static native boolean show(int index, boolean value);
    public static native byte show(int index, byte value);
    public static native char show(int index, char value);
    public static native short show(int index, short value);
    public static native int show(int index, int value);
    public static native long show(int index, long value);
    public static native float show(int index, float value);
    public static native double show(int index, double value);
    public static native Boolean show(int index, Boolean value);
    public static native Byte show(int index, Byte value);
    public static native Character show(int index, Character value);
    public static native Short show(int index, Short value);
    public static native Integer show(int index, Integer value);
    public static native Long show(int index, Long value);
    public static native Float show(int index, Float value);
    public static native Double show(int index, Double value);
    public static native <T> T show(int index, T value);
    public static native <T extends Items<?>> T show(int index, T value);

    // Explicit casts, which wrap. javac emits nothing for a cast to the operand's own type.
    public static native int castInt(int value);
    public static native long castLong(long value);

    // The result of an operation under Java's arithmetic, which wraps.
    public static native int wrapped(int value);
    public static native long wrapped(long value);
    public static native float wrapped(float value);
    public static native double wrapped(double value);
    public static native String wrapped(String value);

    // The result of an operation under safe arithmetic, which throws if it does not fit.
    public static native int exact(int value);
    public static native long exact(long value);
    public static native float exact(float value);
    public static native double exact(double value);
    public static native String exact(String value);

    // Between a mathematical integer and the word that a variable keeps for it.
    public static native long pack(long value);
    public static native long unpack(long word);

    // A fragment, its result, and the ends of a region.
    public static native void begin(int fragment);
    public static native void give(boolean holds);
    public static native void end();

    /** Starts the body of a lambda in a clause. */
    public static native void inClause(int number);
    public static native void enter(int region);
    public static native void leave(Throwable thrown, int region);

    /** Lets fragments stand where Java wants an expression. It gives true. */
    public static native boolean pass(int ignored);

    /** Gives its first argument, so that fragments can run just after that is evaluated. */
    public static native <T> T then(T value, boolean ignored);

    /** Fails if the value is null. */
    public static native <T> T nonNull(T value, int trap);

    /** Always fails. */
    public static native <T> T stray(T value, int trap);

    /** Whether the frame that was watched under this key has seen a write. */
    public static native boolean wasHit(int key);

    public static native boolean fresh(Object object, int distance);

    /** The empty array tells the static type. */
    @SafeVarargs
    public static native <T> boolean invariantFor(T object, T... none);

    public static native boolean staticInvariantFor(Class<?> literal);

    // Stores the value of an old expression at entry.
    public static native void keep(int key, boolean value);
    public static native void keep(int key, int value);
    public static native void keep(int key, long value);
    public static native void keep(int key, float value);
    public static native void keep(int key, double value);
    public static native void keep(int key, Object value);

    /** Jumps to the next call of saved, so that its last argument only gives it a type. */
    public static native int skip();

    // The value that keep stored.
    public static native boolean saved(int key, int token, boolean value);
    public static native byte saved(int key, int token, byte value);
    public static native char saved(int key, int token, char value);
    public static native short saved(int key, int token, short value);
    public static native int saved(int key, int token, int value);
    public static native long saved(int key, int token, long value);
    public static native float saved(int key, int token, float value);
    public static native double saved(int key, int token, double value);
    public static native Boolean saved(int key, int token, Boolean value);
    public static native Byte saved(int key, int token, Byte value);
    public static native Character saved(int key, int token, Character value);
    public static native Short saved(int key, int token, Short value);
    public static native Integer saved(int key, int token, Integer value);
    public static native Long saved(int key, int token, Long value);
    public static native Float saved(int key, int token, Float value);
    public static native Double saved(int key, int token, Double value);
    public static native <T> T saved(int key, int token, T value);

    /** From here to endOld, reads see the heap at the entry of the call that is this far out. */
    public static native int beginOld(int distance);

    public static native boolean endOld(int token, boolean value);
    public static native byte endOld(int token, byte value);
    public static native char endOld(int token, char value);
    public static native short endOld(int token, short value);
    public static native int endOld(int token, int value);
    public static native long endOld(int token, long value);
    public static native float endOld(int token, float value);
    public static native double endOld(int token, double value);
    public static native Boolean endOld(int token, Boolean value);
    public static native Byte endOld(int token, Byte value);
    public static native Character endOld(int token, Character value);
    public static native Short endOld(int token, Short value);
    public static native Integer endOld(int token, Integer value);
    public static native Long endOld(int token, Long value);
    public static native Float endOld(int token, Float value);
    public static native Double endOld(int token, Double value);
    public static native <T> T endOld(int token, T value);

    // The location of the field that was read just before the call, if one was.
    public static native void field(boolean value);
    public static native void field(byte value);
    public static native void field(char value);
    public static native void field(short value);
    public static native void field(int value);
    public static native void field(long value);
    public static native void field(float value);
    public static native void field(double value);
    public static native void field(Object value);

    /** The locations of the elements with an index in the inclusive range. */
    public static native void range(Object array, long from, long to);

    /** The locations of all elements. */
    public static native void elements(Object array);

    /** The locations of all fields. */
    public static native void fields(Object object);

    /** The locations of the fields that the class of the clause inherits. */
    public static native void fieldsAbove(Object self);

    public static native void statics(Class<?> literal);

    public static ObjectSet reach(Object root) {
        return new ObjectSet(Vm.reachable(root));
    }

    public static Object[] members(ObjectSet set) {
        return set.members;
    }

    public static LockSet lockset() {
        return new LockSet(Vm.heldLocks(false), Vm.heldLocks(true));
    }

    /** Whether a field that this lock guards may be used. Null guards nothing. */
    public static boolean holds(Object lock, boolean isWrite) {
        return lock == null || lockset().has(lock, isWrite);
    }

    public static boolean threadLocal(Object object) {
        return Vm.isConfined(object);
    }

    public static boolean lockProtected(Object object, boolean mustHoldNow) {
        return Vm.isProtected(object, mustHoldNow);
    }

    /** The body of a model method that cannot be run. */
    public static Error unsupported(String message) {
        Vm.unsupported(message);
        return null;
    }

    // The candidates for a quantified variable. The clause itself tests its range.

    public static Object[] instances(Class<?> type) {
        return type.isEnum() ? Vm.enumValues(type) : Vm.instances(type);
    }

    /** Of anything with a method {@code has}. Only JML's own sets are known to mean membership by it. */
    public static Object[] instances(Class<?> type, Object set) {
        if (set instanceof JMLCollection<?> collection) {
            return instances(type, distinct(elementsOf(collection), false));
        }
        return set instanceof ObjectSet reached ? instances(type, reached.members) : instances(type);
    }

    public static Object[] instances(Class<?> type, Object[] objects) {
        int count = 0;
        for (Object object : objects) {
            count += type.isInstance(object) ? 1 : 0;
        }
        Object[] instances = new Object[count];
        int next = 0;
        for (Object object : objects) {
            if (type.isInstance(object)) {
                instances[next++] = object;
            }
        }
        return instances;
    }

    public static Object[] contents(Collection<?> collection) {
        return distinct(collection.toArray(), true);
    }

    public static Object[] contents(JMLCollection<?> collection) {
        return distinct(elementsOf(collection), true);
    }

    public static Object[] contents(Items<?> collection) {
        return distinct(collection.inEveryBox(), true);
    }

    private static Object[] elementsOf(JMLCollection<?> collection) {
        Object[] elements = new Object[collection.int_size()];
        int next = 0;
        for (Object element : collection) {
            elements[next++] = element;
        }
        return elements;
    }

    /** Puts null in the place of each repeat. */
    private static Object[] distinct(Object[] all, boolean byEquals) {
        for (int later = 0; later < all.length; later++) {
            for (int earlier = 0; earlier < later && all[later] != null; earlier++) {
                if (byEquals ? all[later].equals(all[earlier]) : all[later] == all[earlier]) {
                    all[later] = null;
                }
            }
        }
        return all;
    }

    // These narrow one end of an interval of candidates. They may leave it too wide, never too narrow.

    public static long atLeast(long low, long bound) {
        return bound > low ? bound : low;
    }

    public static long above(long low, long bound) {
        return atLeast(low, bound == Long.MAX_VALUE ? bound : bound + 1);
    }

    public static long atMost(long high, long bound) {
        return bound < high ? bound : high;
    }

    public static long below(long high, long bound) {
        return atMost(high, bound == Long.MIN_VALUE ? bound : bound - 1);
    }

    public static long atLeast(long low, double bound) {
        return atLeast(low, (long) (bound * (bound < 0 ? 1 + ROUNDING : 1 - ROUNDING)));
    }

    public static long above(long low, double bound) {
        return atLeast(low, bound);
    }

    public static long atMost(long high, double bound) {
        return atMost(high, (long) (bound * (bound < 0 ? 1 - ROUNDING : 1 + ROUNDING)));
    }

    public static long below(long high, double bound) {
        return atMost(high, bound);
    }

    /** The relative error of an integer that is rounded to be compared with a float. */
    private static final double ROUNDING = 0x1p-23;
}
