package java.time;

/** The offsets that ZoneOffset shares, made beforehand so that asking for one writes nothing. */
final class QuarterHours {
    static final int LENGTH = 15 * 60;
    static final int LIMIT = 18 * 60 * 60;

    private static final ZoneOffset[] OFFSETS = new ZoneOffset[2 * LIMIT / LENGTH];

    static {
        for (int index = 0; index < OFFSETS.length; index++) {
            OFFSETS[index] = ZoneOffset_Patch.uncached(index * LENGTH - LIMIT);
        }
    }

    private QuarterHours() {}

    static ZoneOffset offset(int seconds) {
        return OFFSETS[(seconds + LIMIT) / LENGTH];
    }
}
