package java.util;

final class Collections_Patch {
    /** The real one keeps its generator in a plain static field. */
    public static void shuffle(List<?> list) {
        Collections.shuffle(list, new Random());
    }
}
