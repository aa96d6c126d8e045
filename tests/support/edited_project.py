"""A small project whose files depend on each other in many ways, and edits of it.

Each `«a¦b»` is a place that an edit can change. The first choices make a correct program.
"""

import re

_CHOICE = re.compile("«(.*?)»", re.DOTALL)
_ABSENT = "absent"
_SPECIFICATION = """package p;
    public interface Counted<T> { /*@ ensures \\result %s; @*/ int count(T name); }"""

_FILES = {
    "src/p/Limits.java": """package p;
        import «java.util.List¦java.awt.List»;
        public class Limits {
            public static final int MAX = «3¦4¦1 + 2¦Integer.parseInt("3")¦q.Scale.UNIT * 3»;
            public static final String NAME = «"a"¦"b"¦"\\ud800"¦"\\0"»;
            public static List none() { return null; }
            public static «int¦long» clamp(«int¦long¦int...» n) «¦throws Exception» {
                return «MAX¦0¦MAX + 1¦missing¦"text"»;
            }
            «¦public static int clamp(short n) { return 1; }»
        }""",
    "src/q/Scale.java": """package q;
        public interface Scale {
            int UNIT = «1¦2»;
            int TWICE = p.Limits.MAX * 2;
            «default¦static» int size() { return «1¦2¦1 +»; }
        }""",
    "src/p/Base.java": """package p;
        «¦public¦final» class Base<T «¦extends Comparable<T>¦extends Number»> {
            «private¦protected¦private /*@ spec_public @*/» int level;
            //@ «ghost int calls;¦ghost long calls;¦ghost int other;¦model int calls;»
            //@ invariant level >= «0¦-1¦Limits.MAX - 9¦nothing»;
            private static class Node { int value; }
            private Node head = new Node();
            //@ invariant «true¦head.value == 0»;
            Base(int «start¦first») { «¦level = 1;¦Runnable r = () -> level++;» }
            «¦//@ requires true;¦/*@ requires level < 9; ensures level < 10; @*/»
            public void reset() { «¦level = 0;¦assert level >= 0;¦new Object() { int n; };» }
            //@ ensures \\result «>= 0¦== level»;
            public «/*@ pure @*/¦» int count(String name) { return level; }
        }""",
    "src/p/Counted.java": """package p;
        public interface Counted<T> { int count(T «name¦key»); «¦default void more() {}» }""",
    "src/p/Derived.java": """package p;
        public class Derived extends Base<String> implements Counted<String> «¦, q.Scale» {
            //@ invariant «true¦calls >= 0¦level < 99¦head.value < 9¦count("") >= 0»;
            Derived() { super(«Limits.MAX¦q.Scale.TWICE»); }
            «¦//@ also ensures true;»
            public void reset() { «super.reset();¦Limits.clamp((short) 1);¦int n; n++;» }
        }""",
    "src/p/Shape.java": """package p;
        public «sealed¦» interface Shape {
            enum Colour { «RED, BLUE¦BLUE, RED¦RED, BLUE, GREEN¦RED {}, BLUE» }
            enum Turn implements Runnable { LEFT { public void run() {} } }
            record Square(«int¦long» side) implements Shape { int area() { return «1¦2»; } }
            «¦record Dot() implements Shape {}»
        }
        class Helper { static int help() { return «1¦2»; } «¦private Helper() {}» }""",
    "src/p/Mark.java": """package p;
        import java.lang.annotation.*;
        @Retention(RetentionPolicy.«RUNTIME¦SOURCE¦CLASS»)
        public @interface Mark { int value() «default 1¦default 2¦»; }""",
    "src/p/Main.java": """package p;
        import java.util.*;
        import q.*;
        @Mark public class Main {
            static int rank(Shape.Colour colour) {
                return switch (colour) { case RED -> «1¦3»; case BLUE -> 2; };
            }
            «¦//@ requires arguments.length >= 0;»
            public static void main(String[] arguments) {
                Object made = new Base<String>(1) {}, helper = new Helper(), random = new Random();
                Object none = Limits.none(), side = new Shape.Square(1).side();
                Object turn = Shape.Turn.«LEFT¦values()»;
                long sum = Limits.clamp((short) 2) + Scale.TWICE + Limits.NAME.length();
                assert Limits.MAX == 3 «¦&& Helper.help() == 1¦&& new Derived().count("") == 0»;
                assert lib.Version.NUMBER == 1;
            }
        }""",
    "src/p/Random.java": f"«{_ABSENT}¦package p; class Random {{}}¦package q; class Random {{}}»",
    "src/p/package-info.java": f"«package p;¦@Deprecated package p;¦{_ABSENT}»",
    "src/p/Counted.jml": f"«{_ABSENT}¦{_SPECIFICATION % '>= 0'}¦{_SPECIFICATION % '> 0'}»",
    "lib/lib/Version.java": """package lib;
        public class Version { public static final int NUMBER = «1¦2»; }""",
}

EDITS = [
    ((path, choice.start()), alternative)
    for path, text in _FILES.items()
    for choice in _CHOICE.finditer(text)
    for alternative in range(1, choice[1].count("¦") + 1)
]
"""Each is a place, and what to choose there."""


def edit_to(text):
    """The first edit that writes this text."""
    return next(
        ((path, at), alternative)
        for (path, at), alternative in EDITS
        if _CHOICE.match(_FILES[path], at)[1].split("¦")[alternative] == text
    )


def files_with(edits):
    """A file that is not there has the text None."""

    def text_of(path):
        def chosen(choice):
            return choice[1].split("¦")[edits.get((path, choice.start()), 0)]

        text = _CHOICE.sub(chosen, _FILES[path])
        return None if text == _ABSENT else text

    return {path: text_of(path) for path in _FILES}
