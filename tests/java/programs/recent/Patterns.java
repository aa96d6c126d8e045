import java.util.*;

/** Java 21. It has JML, so the weaver must find its way through the new syntax too. */
public class Patterns {
    sealed interface Shape permits Circle, Pair, Suit {}

    record Circle(double radius) implements Shape {
        //@ ensures \result == radius;
        public double radius() {
            if (radius < 0) {
                throw new IllegalStateException("negative");
            }
            return radius;
        }
    }

    record Pair<A>(/*@ nullable @*/ A left, Shape right) implements Shape {}

    enum Suit implements Shape {
        CLUBS,
        HEARTS {},
        SPADES
    }

    //@ ensures \result.length() > 0;
    static String describe(/*@ nullable @*/ Object value) {
        return switch (value) {
            case null -> "null";
            case Patterns.Circle(double radius) when radius > 10 -> "big";
            case Circle(final var radius) -> "circle " + radius;
            case Pair<?>(String text, Patterns.Pair<?>(var left, Shape right)) -> text + left;
            case Pair<?> pair when new Object() {
                //@ ensures \result == (pair.left() == null);
                boolean isEmpty() {
                    return pair.left() == null;
                }
            }.isEmpty() -> "half";
            case final int[] numbers when numbers.length > 0 -> "ints";
            case CharSequence[] texts -> "texts";
            case Suit.HEARTS, Suit.CLUBS -> "love or clubs";
            case Comparable<?> other -> "comparable " + other;
            default -> "other";
        };
    }

    static int rank(Suit suit) {
        return switch (suit) {
            case CLUBS -> 1;
            case Suit other when other.ordinal() > 1 -> 2;
            case HEARTS -> 3;
            case Suit other -> 4;
        };
    }

    static String constants(Character letter, Integer number, /*@ nullable @*/ String text) {
        String found = switch (letter) {
            case 'a', 'b' -> "early";
            case Character other when other > 'x' -> "late";
            default -> "middle";
        };
        switch (number) {
            case 1, 1000:
                found += " round";
                break;
            case Integer other when other < 0:
                found += " negative";
            default:
                found += " odd";
        }
        return found + switch (text) {
            case "Aa" -> 1;
            case String other when other.hashCode() == "Aa".hashCode() -> 2;
            case null, default -> 3;
        };
    }

    public static void main(String[] args) {
        Circle unit = new Circle(1);
        for (Object value : Arrays.asList(null, unit, new Circle(11), new Circle(-1),
                new Pair<>("a", new Pair<>(2, unit)), new Pair<>(null, unit), new Pair<>(1, unit),
                new int[1], new int[0], new String[0], Suit.CLUBS, Suit.HEARTS, Suit.SPADES, 5L)) {
            try {
                System.out.println(describe(value));
            } catch (MatchException failed) {
                System.out.println(failed + " from " + failed.getCause());
            }
            if (value instanceof Patterns.Pair<?>(Integer left, Patterns.Circle(var radius))) {
                System.out.println(left + radius);
            }
        }
        for (Suit suit : Suit.values()) {
            System.out.println(rank(suit));
        }
        System.out.println(constants('b', 1000, "Aa") + constants('z', -1, "BB"));
        System.out.println(constants('m', 2, null) + new ArrayList<>(List.of(1, 2)).reversed());
    }
}
