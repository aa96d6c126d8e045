package java.lang;

final class StringUTF16_Patch {
    static final int HI_BYTE_SHIFT;
    static final int LO_BYTE_SHIFT;
    static final boolean $assertionsDisabled;

    // The translator lays string constants out with the low byte first.
    static {
        HI_BYTE_SHIFT = 0;
        LO_BYTE_SHIFT = 8;
        $assertionsDisabled = true;
    }
}
