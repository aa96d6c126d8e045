package sun.util.locale.provider;

import java.text.spi.DateFormatProvider;
import java.text.spi.DateFormatSymbolsProvider;
import java.text.spi.NumberFormatProvider;
import java.util.List;
import java.util.Locale;
import jmlcheck.vm.Refusal;
import sun.text.spi.JavaTimeDateTimePatternProvider;
import sun.util.resources.LocaleData;
import sun.util.spi.CalendarProvider;

/** Hands out the JDK's own providers, each made anew. Those that are left out are refused. */
final class CldrAdapter extends LocaleProviderAdapter_Patch implements ResourceBundleBasedAdapter {
    public LocaleProviderAdapter.Type getAdapterType() {
        return LocaleProviderAdapter.Type.CLDR;
    }

    public NumberFormatProvider getNumberFormatProvider() {
        return new NumberFormatProviderImpl(getAdapterType(), null);
    }

    public DateFormatProvider getDateFormatProvider() {
        return new DateFormatProviderImpl(getAdapterType(), null);
    }

    public DateFormatSymbolsProvider getDateFormatSymbolsProvider() {
        return new DateFormatSymbolsProviderImpl(getAdapterType(), null);
    }

    public CalendarProvider getCalendarProvider() {
        return new CalendarProviderImpl(getAdapterType(), null);
    }

    public JavaTimeDateTimePatternProvider getJavaTimeDateTimePatternProvider() {
        return new JavaTimeDateTimePatternImpl(getAdapterType(), null);
    }

    public LocaleResources getLocaleResources(Locale locale) {
        return new LocaleResources(this, locale);
    }

    @Override
    public LocaleData getLocaleData() {
        return new LocaleData(getAdapterType());
    }

    @Override
    public List<Locale> getCandidateLocales(String baseName, Locale locale) {
        throw Refusal.of("locale data other than that of numbers and dates");
    }
}
