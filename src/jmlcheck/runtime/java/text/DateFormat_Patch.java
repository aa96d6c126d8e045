package java.text;

import java.util.Date;

abstract class DateFormat_Patch {
    /** All calls of the real one write to one position. */
    public final String format(Date date) {
        FieldPosition own = (FieldPosition) (Object) new DontCareFieldPosition_Patch();
        return ((DateFormat) (Object) this).format(date, new StringBuffer(), own).toString();
    }
}
