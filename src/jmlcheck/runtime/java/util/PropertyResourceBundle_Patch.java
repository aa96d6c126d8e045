package java.util;

class PropertyResourceBundle_Patch {
    /** The real initialiser reads a system property. */
    private static final String encoding = String.valueOf("");
}
