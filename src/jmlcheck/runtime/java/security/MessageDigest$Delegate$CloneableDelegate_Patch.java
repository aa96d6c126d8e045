package java.security;

/** Changes nothing. It lets the models name the private class that wraps a digest. */
final class MessageDigest$Delegate$CloneableDelegate_Patch {
    MessageDigest$Delegate$CloneableDelegate_Patch(MessageDigestSpi digest, String algorithm, Provider provider) {}
}
