package java.security;

import java.util.Objects;
import java.util.Random;

/** A Random that never has a seed, since one that is given only adds to the machine's own. */
public class SecureRandom extends Random {
    public SecureRandom() {}

    public SecureRandom(byte[] seed) {
        Objects.requireNonNull(seed);
    }

    public static SecureRandom getInstanceStrong() throws NoSuchAlgorithmException {
        return new SecureRandom();
    }

    public static byte[] getSeed(int length) {
        return new SecureRandom().generateSeed(length);
    }

    @Override
    public void setSeed(long seed) {}

    public void setSeed(byte[] seed) {
        Objects.requireNonNull(seed);
    }

    public byte[] generateSeed(int length) {
        if (length < 0) {
            throw new IllegalArgumentException("numBytes cannot be negative");
        }
        byte[] bytes = new byte[length];
        super.nextBytes(bytes);
        return bytes;
    }
}
