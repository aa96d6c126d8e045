package java.security;

import java.util.Objects;
import jmlcheck.vm.Refusal;
import sun.security.provider.Digests;

/** The JDK's own digests, with no provider behind them. */
abstract class MessageDigest_Patch {
    static {}

    public static MessageDigest getInstance(String algorithm) throws NoSuchAlgorithmException {
        MessageDigestSpi digest = Digests.named(Objects.requireNonNull(algorithm, "null algorithm name"));
        return (MessageDigest) (Object) new MessageDigest$Delegate$CloneableDelegate_Patch(digest, algorithm, null);
    }

    public static MessageDigest getInstance(String algorithm, String provider) throws NoSuchAlgorithmException {
        if (!"SUN".equals(provider)) {
            throw Refusal.of("the security provider " + provider);
        }
        return getInstance(algorithm);
    }

    public final Provider getProvider() {
        throw Refusal.of("a security provider");
    }

    private String getProviderName() {
        return "SUN";
    }
}
