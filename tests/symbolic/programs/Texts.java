public class Texts {
    //@ ensures !\result;
    static boolean isAdmin(String role) { return role.equals("administrator"); } // postcondition: "administrator"

    //@ ensures !\result;
    static boolean isSecure(String url) { return url.startsWith("https:"); } // postcondition: "https:"

    //@ ensures \result >= 0;
    static int costOf(String command) { // postcondition: "refund"
        switch (command) {
            case "purchase": return 1;
            case "refund": return -1;
            default: return 0;
        }
    }

    static String row(String name, int n, double d) { return String.format("%-8s %5d %.2f%%%n", name, n, d); } // verified

    static String mistyped(String name) { return String.format("%d items", name); } // exception

    static String lacking(String name) { return String.format("%s of %s", name); } // exception

    //@ normal_behavior requires true;
    static String given(String pattern) { return String.format(pattern); } // signals: %

    //@ normal_behavior requires true;
    static String character(int code) { return Character.toString(code); } // signals

    //@ ensures \result != "true";
    static String truth(boolean is) { return String.valueOf(is); } // postcondition: is = true
}
