package java.util;

import jmlcheck.vm.Draws;

final class UUID_Patch {
    private long mostSigBits;
    private long leastSigBits;

    public static UUID randomUUID() {
        return Draws.uuid();
    }

    /** The real one goes through a back door that differs between versions. */
    @Override
    public String toString() {
        HexFormat hex = HexFormat.of();
        return new StringBuilder(hex.toHexDigits(mostSigBits))
                .append(hex.toHexDigits(leastSigBits))
                .insert(20, '-')
                .insert(16, '-')
                .insert(12, '-')
                .insert(8, '-')
                .toString();
    }
}
