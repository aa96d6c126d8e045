import java.math.*;
import java.text.*;
import java.util.*;

/** Locales, and the formats of numbers and messages. */
public class NumberFormats {
    static final List<Locale> WITH_DATA = List.of(Locale.US, Locale.ROOT, Locale.ENGLISH, Locale.UK,
            Locale.GERMANY, Locale.GERMAN, Locale.FRANCE, Locale.FRENCH, Locale.ITALY, Locale.ITALIAN);

    public static class Texts extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"hello", "Hello"}, {"bye", "Bye"}};
        }
    }

    static void show(Object... values) {
        for (Object value : values) {
            System.out.print((value instanceof byte[] bytes ? Arrays.toString(bytes) : value) + "|");
        }
        System.out.println();
    }

    static void locales() {
        Locale turkish = new Locale("TR", "tr");
        show(turkish, turkish.hashCode(), "I".toLowerCase(turkish), Locale.CHINA.toLanguageTag());
        show(Locale.forLanguageTag("en-US") == Locale.US, new Locale("de").equals(Locale.GERMAN), Locale.US.hashCode());
        show(new Locale.Builder().setLanguage("sr").setScript("latn").build(), new Locale("iw"));
        Locale.setDefault(Locale.GERMANY);
        show(String.format("%,.2f", 1234.5));
        Locale.setDefault(Locale.US);
    }

    static void numbers() throws ParseException {
        for (Locale locale : WITH_DATA) {
            show(locale, NumberFormat.getInstance(locale).format(-1234567.8915), NumberFormat.getPercentInstance(locale).format(0.256),
                    NumberFormat.getCurrencyInstance(locale).format(12.5), NumberFormat.getIntegerInstance(locale).parse("12,345.6"),
                    String.format(locale, "%,d %.1f", 1234567, 0.25), Currency.getInstance("USD").getSymbol(locale),
                    new DecimalFormat("0.0E0\u2030", DecimalFormatSymbols.getInstance(locale)).format(Double.NEGATIVE_INFINITY));
        }
        DecimalFormat format = new DecimalFormat("#,##0.00;(#)");
        show(format.format(-0.125), format.format(new BigDecimal("1e20")), format.format(Long.MIN_VALUE), format.format(Double.NaN));
        format.setRoundingMode(RoundingMode.UP);
        show(format.format(0.001), format.toPattern(), format.parse("(1,5.25)"), format.equals(format.clone()));
        show(NumberFormat.getInstance().format(0.5), new DecimalFormat().format(1e3), new DecimalFormat("0.###E0").format(12345));
        show(NumberFormat.getCompactNumberInstance().format(12000), NumberFormat.getCompactNumberInstance(Locale.GERMANY, NumberFormat.Style.LONG).format(2e6));
        Scanner scanner = new Scanner("12 1,000 2.5 word\nrest");
        show(scanner.nextInt(), scanner.nextLong(), scanner.nextDouble(), scanner.hasNextInt(), scanner.nextLine(), scanner.next());
        show(new Scanner(new java.io.ByteArrayInputStream("a;b".getBytes())).useDelimiter(";").tokens().toList());
    }

    static void messages() {
        show(MessageFormat.format("{0} isn''t {1,number,#.#} {2} {3,choice,0#none|1#one|1<{3} more} {4}", "it", 2.55, 12345, 3));
        show(MessageFormat.format("{0} {0,date,long} {0,time,HH:mm}", new Date(0)));
        ResourceBundle bundle = ResourceBundle.getBundle("NumberFormats$Texts", Locale.FRANCE);
        show(bundle.getString("hello"), bundle.getLocale(), new TreeSet<>(bundle.keySet()));
        try {
            ResourceBundle.getBundle("absent.Texts");
        } catch (MissingResourceException missing) {
            show(missing.getMessage());
        }
    }

    public static void main(String[] args) throws ParseException {
        locales();
        numbers();
        messages();
    }
}
