package java.time.format;

final class TextStyle_Patch {
    /** The tables of names have these keys. Their order must not be tried both ways. */
    @Override
    public int hashCode() {
        return ((TextStyle) (Object) this).ordinal();
    }
}
