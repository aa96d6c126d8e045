/** Strings that need escapes, and their identity. */
class Texts {
    String gr\u00f6\u00dfe;

    static String odd(String text) {
        if (text == null || text.isEmpty()) return "*/ \\u000a \"\\\u00e9\ud83d\ude00\ud800\u00e9\t\0" + "1";
        if (text.charAt(0) == '\\') return "\\";
        return text.charAt(0) == '\u00ff' ? text : "";
    }

    @SuppressWarnings("all")
    static int same(String a, String b) {
        if (a == null || b == null) return -1;
        if (a == b) return 0;
        if (a.equals("x")) return a == "x" ? 1 : 2;
        return a.equals(b) ? 3 : 4;
    }

    int l\u00e4nge() {
        return gr\u00f6\u00dfe == null ? 0 : gr\u00f6\u00dfe.length();
    }

    static String label(int number) {
        return "no. " + number;
    }
}
