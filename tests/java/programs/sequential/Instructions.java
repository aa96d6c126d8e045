/** The JVM's instructions at their edges. Operands come from arrays, so javac cannot fold them. */
public class Instructions {
    static final int[] INTS = {
        0, 1, -1, 2, -7, 31, 33, 200, 40_000, (1 << 24) + 1, Integer.MAX_VALUE, Integer.MIN_VALUE
    };
    static final long[] LONGS = {
        0, 1, -1, -7, 63, 65, 1L << 32, (1L << 60) + (1L << 36) + 1, Long.MAX_VALUE, Long.MIN_VALUE
    };
    static final float[] FLOATS = {
        0f, -0f, 1f, 2f, -2.5f, 0.1f, 3e9f, 1e19f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN,
        Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY
    };
    static final double[] DOUBLES = {
        0.0, -0.0, 1.0, -2.5, 0.1, 2147483647.5, -3e9, 1e19, 1e-46, 1e39, Double.MIN_VALUE,
        Double.MAX_VALUE, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };

    static void show(long... values) {
        StringBuilder line = new StringBuilder();
        for (long value : values) line.append(value).append(' ');
        System.out.println(line);
    }

    static long bits(float value) {
        return Float.floatToIntBits(value);
    }

    static long bits(double value) {
        return Double.doubleToLongBits(value);
    }

    static long flags(boolean... values) {
        long digits = 1;
        for (boolean value : values) digits = digits * 10 + (value ? 1 : 0);
        return digits;
    }

    static void ints() {
        for (int a : INTS) {
            show(-a, ~a, (byte) a, (short) a, (char) a, (long) a, bits((float) a), bits((double) a),
                    flags(a == 0, a != 0, a < 0, a <= 0, a > 0, a >= 0));
            for (int b : INTS) {
                show(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b,
                        b == 0 ? 3 : a / b, b == 0 ? 4 : a % b,
                        flags(a == b, a != b, a < b, a <= b, a > b, a >= b));
            }
            a += 5;
            a -= 128;
            a += 30_000;
            show(a);
        }
    }

    static void longs() {
        for (long a : LONGS) {
            show(-a, ~a, (int) a, bits((float) a), bits((double) a));
            for (long b : LONGS) {
                show(a + b, a - b, a * b, a & b, a | b, a ^ b, a << b, a >> b, a >>> b,
                        b == 0 ? 1L : a / b, b == 0 ? 0L : a % b,
                        flags(a == b, a != b, a < b, a <= b, a > b, a >= b));
            }
        }
    }

    static void floats() {
        for (float a : FLOATS) {
            show(bits(-a), (int) a, (long) a, bits((double) a), (char) a, (byte) a);
            for (float b : FLOATS) {
                show(bits(a + b), bits(a - b), bits(a * b), bits(a / b), bits(a % b),
                        flags(a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b), !(a > b)));
            }
        }
    }

    static void doubles() {
        for (double a : DOUBLES) {
            show(bits(-a), (int) a, (long) a, bits((float) a), (short) a);
            for (double b : DOUBLES) {
                show(bits(a + b), bits(a - b), bits(a * b), bits(a / b), bits(a % b),
                        flags(a == b, a != b, a < b, a <= b, a > b, a >= b, !(a < b), !(a > b)));
            }
        }
    }

    boolean z;
    byte b;
    char c;
    short s;
    int i;
    long j;
    float f;
    double d;
    String text;
    static byte sharedByte;
    static long sharedLong;

    static long twice(long value) {
        return value * 2;
    }

    static float half(float value) {
        return value / 2;
    }

    static double third(double value) {
        return value / 3;
    }

    /** Compound assignments whose values are used bring out each form of dup. */
    static void stack() {
        Instructions o = new Instructions();
        int[] ints = {5, 6};
        long[] longs = {7, 8};
        double[] doubles = {0.5, 1.5};
        show(o.i++, ++o.i, o.i = 9, o.j++, o.j += 1L << 40, o.j = -3, sharedLong++, --sharedLong);
        show(ints[0]++, ints[1] *= 3, longs[0]++, longs[1] <<= 33, longs[0] = ints[0] = 11);
        show(bits(doubles[0] += 2), bits(doubles[1]--), bits(o.d = o.f = half(3)), bits(third(1)));
        show(o.b += 200, o.c -= 1, o.s += 40_000, flags(o.z ^= true, o.z), sharedByte -= 129);
        show(o.b, o.c, o.s, sharedByte, ints[0], ints[1], longs[0], longs[1], bits(doubles[1]));
        twice(o.j);
        half(o.f);
        String[] words = {"a"};
        System.out.println((words[0] += o.i) + (o.text += 'x') + o.text);
        int chosen = o.i + (o.z ? ints[0] > 3 ? 1 : 2 : 3) * (o.text == null ? 4 : 5);
        int spilled = o.i + switch (o.i) {
            case 9 -> {
                try {
                    yield 1 / (o.i - 9);
                } catch (ArithmeticException e) {
                    yield 77;
                }
            }
            default -> 0;
        };
        show(chosen, spilled);
        int first = 1;
        show(first + (first = 10) + first++ + first, first);
    }

    static void arrays() {
        boolean[] z = new boolean[2];
        byte[] b = new byte[2];
        char[] c = new char[2];
        short[] s = new short[2];
        float[] f = new float[2];
        for (int value : INTS) {
            z[1] = value < 0;
            b[1] = (byte) value;
            c[1] = (char) value;
            s[1] = (short) value;
            f[1] = value;
            show(flags(z[0], z[1]), b[0], b[1], c[0], c[1], s[0], s[1], bits(f[0]), bits(f[1]));
        }
        long[][][] box = new long[2][3][4];
        box[1][2][3] = 5;
        String[][][] ragged = new String[2][1][];
        int[][] hollow = new int[0][7];
        show(box.length, box[1].length, box[1][2].length, box[1][2][3], box[0][2][3],
                hollow.length, flags(box[0] == box[1], box[0] != box[1], ragged[1][0] == null));
        Object[] all = {z, box, box[0], ragged, ragged[0], new Runnable[0], "text", null};
        for (Object o : all) {
            show(flags(o instanceof Object[], o instanceof Object[][], o instanceof long[][],
                    o instanceof CharSequence[][], o instanceof Cloneable[], o instanceof Cloneable,
                    o instanceof java.io.Serializable, o instanceof boolean[], o instanceof byte[]));
        }
    }

    enum Colour { RED, GREEN, BLUE }

    static void switches() {
        for (int value : INTS) {
            int dense = 0;
            switch (value) {
                case -1: dense += 1;
                case 0: dense += 10; break;
                case 2: dense += 100;
                default: dense += 1000;
                case 3: dense += 10_000;
            }
            int sparse = switch (value) {
                case Integer.MIN_VALUE -> 1;
                case -7, 200 -> 2;
                case Integer.MAX_VALUE -> 3;
                default -> 4;
            };
            int top = switch (value) {
                case Integer.MAX_VALUE - 2 -> 1;
                case Integer.MAX_VALUE - 1 -> 2;
                case Integer.MAX_VALUE -> 3;
                default -> 4;
            };
            show(dense, sparse, top);
        }
        for (String word : new String[] {"Aa", "BB", "C#", ""}) {
            show(switch (word) {
                case "Aa" -> 1;
                case "BB" -> 2;
                case "" -> 3;
                default -> 4;
            });
        }
        for (Colour colour : Colour.values()) {
            show(switch (colour) {
                case BLUE -> 1;
                case RED, GREEN -> 2;
            });
        }
    }

    static void attempt(boolean withMessage, Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (RuntimeException | Error e) {
            System.out.println(withMessage ? e.toString() : e.getClass().getName());
        }
    }

    static int endless(int depth) {
        return endless(depth + 1) + 1;
    }

    static void faults() {
        Instructions nobody = null;
        int[] none = null;
        int zero = INTS[0];
        Object word = "word";
        Object[] strings = new String[1];
        attempt(true, () -> show(1 / zero));
        attempt(true, () -> show(1 % zero));
        attempt(true, () -> show(1L / zero));
        attempt(true, () -> show(1L % zero));
        attempt(true, () -> show(INTS[zero - 1]));
        attempt(true, () -> LONGS[LONGS.length] = 0);
        attempt(true, () -> show(new int[zero - 2].length));
        attempt(true, () -> show(new String[zero - 3].length));
        attempt(true, () -> show(new int[zero][zero - 4].length));
        attempt(true, () -> strings[0] = 1);
        attempt(true, () -> strings[1] = 1);
        attempt(true, () -> strings[0] = null);
        attempt(false, () -> show((Integer) word));
        attempt(false, () -> show(((Integer[]) strings).length));
        attempt(false, () -> System.out.println((Runnable) (Object) nobody));
        attempt(false, () -> show(nobody.i));
        attempt(false, () -> nobody.j = 1);
        attempt(false, () -> nobody.i = 1 / zero);
        attempt(false, () -> nobody.toString());
        attempt(false, () -> ((Runnable) (Object) nobody).run());
        attempt(false, () -> show(none.length));
        attempt(false, () -> none[-1] = 0);
        attempt(false, () -> { throw null; });
        attempt(false, () -> { synchronized (nobody) { show(); } });
        attempt(false, () -> show(endless(0)));
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "ints" -> ints();
            case "longs" -> longs();
            case "floats" -> floats();
            case "doubles" -> doubles();
            case "stack" -> stack();
            case "arrays" -> arrays();
            case "switches" -> switches();
            case "faults" -> faults();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
