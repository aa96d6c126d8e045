package jmlcheck.vm;

import java.util.Arrays;

/** The patterns of SLF4J and Log4j 2. Each {} takes an argument, but not a Throwable that comes last. */
public final class Placeholders {
    private Placeholders() {}

    public static Throwable thrown(Object[] arguments) {
        int count = arguments == null ? 0 : arguments.length;
        return count > 0 && arguments[count - 1] instanceof Throwable last ? last : null;
    }

    public static String fill(String pattern, Object[] arguments) {
        int count = arguments == null ? 0 : arguments.length - (thrown(arguments) == null ? 0 : 1);
        String rest = String.valueOf(pattern);
        StringBuilder text = new StringBuilder();
        for (int used = 0, at; used < count && (at = rest.indexOf("{}")) >= 0; ) {
            boolean follows = rest.startsWith("\\", at - 1);
            boolean isEscaped = follows && !rest.startsWith("\\", at - 2);
            text.append(rest, 0, follows ? at - 1 : at);
            text.append(isEscaped ? "{}" : describe(arguments[used++]));
            rest = rest.substring(at + 2);
        }
        return text.append(rest).toString();
    }

    private static String describe(Object argument) {
        try {
            if (argument == null || !argument.getClass().isArray()) {
                return String.valueOf(argument);
            }
            String bracketed = Arrays.deepToString(new Object[] {argument});
            return bracketed.substring(1, bracketed.length() - 1);
        } catch (Throwable ignored) {
            return "[FAILED toString()]";
        }
    }
}
