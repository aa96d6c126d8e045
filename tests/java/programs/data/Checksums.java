import java.security.*;
import java.util.*;
import java.util.zip.*;

/** Digests and checksums. */
public class Checksums {
    public static void main(String[] args) throws Exception {
        byte[] bytes = "The same bytes, over more than one block. ".repeat(5).getBytes();
        for (String name : "MD2 md5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA-512/256 SHA3-256 SHA3-512".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            digest.update((byte) 1);
            MessageDigest copy = (MessageDigest) digest.clone();
            System.out.println(digest.getAlgorithm() + " " + digest.getDigestLength() + " " + HexFormat.of().formatHex(digest.digest(bytes))
                    + " " + MessageDigest.isEqual(copy.digest(), digest.digest()));
        }
        try {
            MessageDigest.getInstance("absent");
        } catch (NoSuchAlgorithmException absent) {
            System.out.println(absent.getMessage());
        }
        for (Checksum sum : List.of(new CRC32(), new Adler32(), new CRC32C())) {
            sum.update(-1);
            sum.update(bytes, 3, 200);
            System.out.println(sum.getValue());
        }
        System.out.println(UUID.nameUUIDFromBytes(bytes));
    }
}
