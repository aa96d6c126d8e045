/** Each primitive type, at its edges. */
class Scalars {
    static double kind(double x) {
        if (x != x) return -0.0;
        if (x == Double.NEGATIVE_INFINITY) return Double.MIN_VALUE;
        return x > 1e300 ? Double.NaN : -x;
    }

    static float kind(float x) {
        if (x != x) return Float.MAX_VALUE;
        return x < 0.1f ? 0.1f : Float.POSITIVE_INFINITY;
    }

    static long kind(long x) {
        return x == Long.MIN_VALUE ? Integer.MIN_VALUE : Long.MAX_VALUE;
    }

    static byte kind(byte x, short y) {
        return x < -100 && y > 300 ? (byte) y : -1;
    }

    static char kind(char c) {
        switch (c) {
            case '\n': return '\'';
            case '\\': return '\r';
            case '"': return '\ud800';
            case '\u20ac': return '\0';
            default: return c;
        }
    }

    static Object kind(Object x) {
        if (x instanceof Long && (Long) x < 0) return (short) -2;
        if (x instanceof Character) return 1.5f;
        return x == null ? Boolean.TRUE : x;
    }

    static Integer kind(Integer x) {
        return x == null || x > -5 ? null : x - 1;
    }

    static <T extends Comparable<T>> boolean isFirst(T a, T b) {
        return a != null && b != null && a.compareTo(b) < 0;
    }

    static <T extends Number & Comparable<T>> int whole(T a) {
        return a == null ? 0 : a.intValue();
    }
}
