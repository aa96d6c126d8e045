/** A computed string that is new to the pool is the one that the pool keeps. */
public class Interning {
    static String computed(String stem, int number) {
        return stem + number;
    }

    static String later() {
        return "literal1";
    }

    static void intern(String argument) {
        String first = computed("fresh", 1);
        String twin = computed("fresh", 1);
        String wide = computed("\u03bb\ud83d", 2);
        System.out.println((first.intern() == first) + " " + (first.intern() == first));
        System.out.println((twin.intern() == twin) + " " + (twin.intern() == first));
        System.out.println((wide.intern() == wide) + " " + (new String(wide).intern() == wide));
        System.out.println((computed("literal", 1).intern() == later()) + " " + (later().intern() == later()));
        System.out.println((argument.intern() == "pool") + " " + (argument == "pool"));
        String name = Interning.class.getName();
        System.out.println(new String(name).intern() == name);
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "pool" -> intern(args[0]);
        }
    }
}
