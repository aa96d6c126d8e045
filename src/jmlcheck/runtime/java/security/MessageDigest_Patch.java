package java.security;

import jmlcheck.vm.Refusal;

abstract class MessageDigest_Patch {
    public static MessageDigest getInstance(String algorithm) {
        throw Refusal.of("an algorithm from a security provider");
    }
}
