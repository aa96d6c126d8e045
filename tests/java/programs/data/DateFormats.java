import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;

/** Calendars, time zones, and the formats of dates. */
public class DateFormats {
    static final Date WHEN = new Date(1_720_000_000_123L);
    static final List<Locale> WITH_DATA = List.of(Locale.US, Locale.ROOT, Locale.ENGLISH, Locale.UK,
            Locale.GERMANY, Locale.GERMAN, Locale.FRANCE, Locale.FRENCH, Locale.ITALY, Locale.ITALIAN);

    static void show(Object... values) {
        for (Object value : values) {
            System.out.print((value instanceof byte[] bytes ? Arrays.toString(bytes) : value) + "|");
        }
        System.out.println();
    }

    static void formats() throws ParseException {
        ZonedDateTime time = WHEN.toInstant().atZone(ZoneId.of("UTC"));
        for (Locale locale : WITH_DATA) {
            SimpleDateFormat format = new SimpleDateFormat("G yyyy MMM MMMM LLL d E EEEE a h:mm:ss.SSS w W z Z XXX", locale);
            show(locale, format.format(WHEN), format.parse(format.format(WHEN)).getTime());
            show(DateFormat.getDateTimeInstance(DateFormat.LONG, DateFormat.MEDIUM, locale).format(WHEN),
                    DateFormat.getDateInstance(DateFormat.SHORT, locale).format(WHEN), WeekFields.of(locale));
            show(DateTimeFormatter.ofPattern("MMM MMMM MMMMM LLLL E EEEE a QQQ w z", locale).format(time),
                    DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).withLocale(locale).format(time),
                    String.format(locale, "%tc %<tB %<tp", WHEN));
        }
        show(new SimpleDateFormat().format(WHEN), new SimpleDateFormat("zzzz").format(WHEN), DateTimeFormatter.RFC_1123_DATE_TIME.format(time));
        show(LocalDate.parse("3 March 2020", DateTimeFormatter.ofPattern("d MMMM yyyy")), Month.MAY.getDisplayName(TextStyle.SHORT, Locale.US));
        show(DateTimeFormatter.ofPattern("G GGGG").format(time), DateTimeFormatter.ofPattern("G", Locale.ROOT).format(time));
        SimpleDateFormat strict = new SimpleDateFormat("dd/MM/yy");
        show(strict.parse("31/02/99"), strict.parse("01/01/1200").getTime(), strict.equals(strict.clone()));
        strict.setLenient(false);
        try {
            strict.parse("31/02/99");
        } catch (ParseException wrong) {
            show(wrong.getMessage());
        }
    }

    static void calendars() {
        Calendar calendar = new GregorianCalendar(2024, Calendar.JANUARY, 31, 23, 59);
        calendar.add(Calendar.MONTH, 1);
        calendar.roll(Calendar.HOUR_OF_DAY, 2);
        show(calendar.getTime(), calendar.get(Calendar.WEEK_OF_YEAR), calendar.getActualMaximum(Calendar.DAY_OF_YEAR),
                calendar.getDisplayName(Calendar.MONTH, Calendar.LONG, Locale.US), calendar.toInstant());
        show(new Date(-20_000_000_000_000L), new GregorianCalendar(1500, 1, 29).getTimeInMillis());
    }

    static void zones() {
        for (String id : List.of("UTC", "GMT", "GMT+5:30", "America/New_York", "PST", "EST", "Asia/Tokyo", "Nowhere")) {
            TimeZone zone = TimeZone.getTimeZone(id);
            SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd HH:mm Z");
            format.setTimeZone(zone);
            show(zone.getID(), zone.getRawOffset(), zone.useDaylightTime(), zone.toZoneId(), format.format(WHEN), zone.getOffset(5_000_000_000_000L));
        }
        for (String id : List.of("GMT", "GMT-3", "America/New_York")) {
            show(TimeZone.getTimeZone(id).getDisplayName(), TimeZone.getTimeZone(id).getDisplayName(false, TimeZone.SHORT));
        }
        show(LocalDateTime.of(2030, 3, 31, 2, 30).atZone(ZoneId.of("Europe/Paris")), ZoneId.getAvailableZoneIds().size());
        try {
            ZoneId.of("Mars/Olympus");
        } catch (DateTimeException unknown) {
            show(unknown);
        }
        TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
        show(WHEN, ZoneId.systemDefault());
    }

    public static void main(String[] args) throws ParseException {
        formats();
        calendars();
        zones();
    }
}
