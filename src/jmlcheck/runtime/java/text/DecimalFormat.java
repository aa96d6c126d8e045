package java.text;

/** Has no methods, so that each is refused by name, and not for the locale data that it needs. */
public abstract class DecimalFormat extends NumberFormat {
    private DecimalFormat() {}
}
