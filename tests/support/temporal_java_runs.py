"""Small programs in which a proposition or a signal could be missed, and their verdicts."""

from typing import NamedTuple

HOLDS, FAILS = "verified", "violated"


class Run(NamedTuple):
    members: str
    main: str
    claims: dict[str, str]
    """By the option and its formula. `fair` before them asks for fair runs."""

    @property
    def source(self):
        return (
            "import java.util.*; import java.util.concurrent.*; import jmlcheck.Verify;\n"
            "import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*;\n"
            f"public class Main {{\n{self.members}\n"
            "static Thread go(Runnable r) { Thread t = new Thread(r); t.start(); return t; }\n"
            f"public static void main(String[] args) throws Exception {{\n{self.main}\n}} }}\n"
        )


RUNS = {
    "ghost": Run(
        "//@ static ghost int g;",
        "//@ set g = 1;\n//@ set g = 0;",
        {"ltl G {g == 0}": FAILS, "ltl F {g == 1}": HOLDS},
    ),
    "ghosts of two threads": Run(
        "//@ static ghost boolean a, b;",
        "go(() -> {\n//@ set a = true;\n//@ set a = false;\n});\n"
        "//@ set b = true;\n//@ set b = false;",
        {"ltl G !(a && b)": FAILS, "ctl EF (a && b)": HOLDS},
    ),
    "inside a lock": Run(
        "static int x; static synchronized void blink() { x = 1; x = 0; }",
        "go(Main::blink); blink();",
        {"ltl G {x == 0}": FAILS, "ltl G ({x == 1} -> F {x == 0})": HOLDS},
    ),
    "atomics": Run(
        "static final AtomicInteger n = new AtomicInteger();\n"
        "static void blink() { n.incrementAndGet(); n.decrementAndGet(); }",
        "go(Main::blink); blink();",
        {"ltl G {n.get() < 2}": FAILS, "ltl F G {n.get() == 0}": HOLDS},
    ),
    "lock state": Run(
        "static final ReentrantLock a = new ReentrantLock(), b = new ReentrantLock();",
        "go(() -> { a.lock(); a.unlock(); }); b.lock(); b.unlock();",
        {"ltl G !{a.isLocked() && b.isLocked()}": FAILS, "ltl F {a.isLocked()}": HOLDS},
    ),
    "atomic section": Run(
        "static int x;",
        "gov.nasa.jpf.vm.Verify.beginAtomic(); x = 1; x = 2; gov.nasa.jpf.vm.Verify.endAtomic();"
        "x = 0;",
        {"ltl G {x != 2}": FAILS, "ltl G {x != 1}": HOLDS},
    ),
    "exit": Run(
        "static volatile int x; static void a() {} static void b() {}",
        "go(() -> { x = 1; }); a(); System.exit(0); b();",
        {"fair ltl F {x == 1}": FAILS, "ltl G {x == 0}": FAILS, "regex a b": FAILS},
    ),
    "daemon": Run(
        "static volatile int x;",
        "Thread t = new Thread(() -> { x = 1; }); t.setDaemon(true); t.start();",
        {"fair ltl F {x == 1}": FAILS, "ltl G {x == 0}": FAILS},
    ),
    "daemon cut off": Run(
        "static void a() {} static void b() {}",
        "Thread t = new Thread(() -> { a(); b(); }); t.setDaemon(true); t.start();",
        {"regex (a b)?": FAILS, "fair patterns call(a) leads to call(b)": FAILS},
    ),
    "endless with no action": Run(
        "static volatile int x;",
        "go(() -> { while (true) {} }); x = 1;",
        {"fair ltl F {x == 1}": HOLDS, "fair ltl F {x == 2}": FAILS, "ltl G {x == 0}": FAILS},
    ),
    "endless by choice": Run(
        "static int x;",
        "while (Verify.chooseBoolean()) {} x = 1;",
        {"fair ltl F {x == 1}": FAILS, "ctl EF {x == 1}": HOLDS},
    ),
    "spinning": Run(
        "static volatile boolean flag, done;",
        "go(() -> { flag = true; }); while (!flag) {} done = true;",
        {"ltl F done": FAILS, "fair ltl F done": HOLDS},
    ),
    "spurious wake-up": Run(
        "static final Object m = new Object(); static boolean sent, early;",
        "synchronized (m) {\n"
        "go(() -> { synchronized (m) { sent = true; m.notify(); } });\n"
        "m.wait(); early = !sent; }",
        {"ltl G !early": FAILS, "ctl EF early": FAILS, "ctl AG !early": FAILS},
    ),
    "spurious wake-ups end": Run(
        "static final Object m = new Object(); static boolean sent;",
        "go(() -> { synchronized (m) { sent = true; m.notify(); } });\n"
        "synchronized (m) { while (!sent) m.wait(); }",
        {"ltl F sent": HOLDS},
    ),
    "initialiser": Run(
        "static int x; static class Late { static int y = 5; static { x = 1; x = 0; } }",
        "int y = Late.y;",
        {"ltl G {x == 0}": FAILS, "ltl G {Late.y == 5}": HOLDS},
    ),
    "initialiser that a proposition needs": Run(
        "static int x; static class Late { static int y = 5; static void f() { y = 6; y = 5; } }",
        "x = 1; Late.f();",
        {"ltl G {Late.y == 5}": FAILS},
    ),
    "signal in an initialiser": Run(
        "static void a() {} static void b() {} static { b(); }",
        "a();",
        {"ltl G !call(b)": FAILS, "regex a": HOLDS, "regex a b": FAILS},
    ),
    "symmetric threads": Run(
        "static volatile int in; static final Object m = new Object();\n"
        "static void work() { while (true) synchronized (m) { in = 1; in = 0; } }",
        "go(Main::work); go(Main::work);",
        {"ltl G F {in == 1}": HOLDS, "ltl F G {in == 0}": FAILS},
    ),
    "one of symmetric threads starves": Run(
        "static final AtomicInteger done = new AtomicInteger(); static volatile int x;\n"
        "static void work() { if (done.incrementAndGet() == 1) while (true) x = 1 - x; }",
        "go(Main::work); go(Main::work);",
        {"ltl F {done.get() == 2}": FAILS, "fair ltl F {done.get() == 2}": HOLDS},
    ),
    "assumption": Run(
        "static int x;",
        "x = Verify.chooseInt(0, 2); Verify.assume(x != 2);",
        {"ltl G {x != 1}": FAILS, "ltl F G {x != 2}": HOLDS, "ctl EF {x == 2}": FAILS},
    ),
    "short-lived instance": Run(
        "/** @observable EXP Up: v == 1; */ static class Box { int v; }\nstatic Box box;",
        "Box b = new Box(); box = b; box = null; b.v = 1; b.v = 0;",
        {"ltl G !Up": FAILS},
    ),
    "instance shared by a thread": Run(
        "/** @observable EXP Up: v == 1; */ static class Box { int v; }",
        "Box b = new Box(); go(() -> { b.v = 1; b.v = 0; });",
        {"ltl G !Up": FAILS},
    ),
    "model field": Run(
        "static int a, b;\n//@ static model int sum;\n//@ static represents sum = a + b;",
        "go(() -> { a = 1; a = 0; }); b = 1; b = 0;",
        {"ltl G {sum < 2}": FAILS},
    ),
    "signal and state": Run(
        "static int x; static void a() {}",
        "go(() -> { x = 1; x = 0; }); a();",
        {"ltl G (call(a) -> {x == 0})": FAILS},
    ),
    "order that matters later": Run(
        "static void a() {} static void b() {} static void c() {}",
        "Thread s = go(Main::a), t = go(Main::b); s.join(); t.join(); c();",
        {"regex a b c | b a": FAILS, "regex b a c | a b": FAILS, "regex (a b | b a) c": HOLDS},
    ),
    "signals under locks": Run(
        "static class Box { int v; synchronized void a() { v++; } synchronized void b() { v++; } }",
        "Box p = new Box(), q = new Box(); go(p::a); q.b();",
        {"regex call(a) return(a) call(b) return(b) | call(b) return(b) call(a) return(a)": FAILS},
    ),
    "ghost after a write": Run(
        "static int x;\n//@ static ghost int g;",
        "x = 1;\n//@ set g = 1;\nx = 2;",
        {"ltl G !{x == 1 && g == 0}": HOLDS, "ltl G !{x == 1 && g == 1}": FAILS},
    ),
    "field that is read late": Run(
        "static class Box { int v; } static final Box box = new Box(); static volatile int n;",
        "go(() -> { n = 0; }); box.v = 1; for (int i = 1; i < 9; i++) n = i;",
        {"ltl G {n < 8 || box.v == 0}": FAILS},
    ),
    "assumption that comes later": Run(
        "static int x;",
        "x = Verify.chooseInt(0, 2); Verify.assume(x != 2); x = 3;",
        {"ltl F {x == 3}": HOLDS, "ctl AF {x == 3}": HOLDS, "ltl G {x != 2}": FAILS},
    ),
    "assumption that is never met": Run(
        "static int x;",
        "x = 1; Verify.assume(x == 0);",
        {"ltl F {x == 3}": "inconclusive"},
    ),
    "initialiser that chooses": Run(
        "static int x = Verify.chooseInt(0, 1);",
        "",
        {"ltl G {x == 0}": "error"},
    ),
    "initialiser that does the work": Run(
        "static class Other { static int y; } static { Other.y = 1; Other.y = 0; }",
        "",
        {"ltl G {Other.y == 0}": FAILS},
    ),
    "signals in an atomic section": Run(
        "static void a() {} static void b() {}",
        "gov.nasa.jpf.vm.Verify.beginAtomic(); b(); a(); gov.nasa.jpf.vm.Verify.endAtomic();",
        {"patterns call(a) precedes call(b)": FAILS, "patterns b precedes a": HOLDS},
    ),
    "initialiser that never runs": Run(
        "static int x; static class Late { static int y = 5; static { x = 1; } }",
        "",
        {"ltl F {Late.y == 5 && x == 1}": "error"},
    ),
    "initialiser that takes its write back": Run(
        "static int x; static class Late { static int y; static { x = 1; x = 0; } }",
        "Late.y = 0;",
        {"ltl G {x <= Late.y}": "error"},
    ),
    "initialiser that waits": Run(
        "static volatile boolean go; static class Late { static int y; static { while (!go) {} } }",
        "go = true; Late.y = 0;",
        {"ltl G {Late.y == 0}": "error"},
    ),
    "last write to an object": Run(
        "/** @observable EXP Low: n < 0; */ static class Cell { int n = 1; }",
        "Cell c = new Cell(); go(() -> c.n--).join(); c.n--;",
        {"patterns never Low": FAILS, "patterns eventually Low": HOLDS},
    ),
    "last write of a task": Run(
        "/** @observable EXP Done: is; */ static class Task implements Runnable {\n"
        "boolean is; public void run() { is = true; } }",
        "var e = Executors.newSingleThreadExecutor(); e.execute(new Task()); e.shutdown();",
        {"patterns never Done": FAILS},
    ),
    "inside the JDK's lock": Run(
        "static final BlockingQueue<Integer> q = new ArrayBlockingQueue<>(2);",
        "q.put(1); q.take();",
        {"ltl G {q.isEmpty() || q.peek() > 0}": HOLDS, "ltl G {q.isEmpty()}": FAILS},
    ),
    "callback inside the JDK's lock": Run(
        "static final BlockingQueue<Integer> q = new ArrayBlockingQueue<>(2); static int x;\n"
        "static final AtomicInteger n = new AtomicInteger();",
        "q.put(1); q.forEach(e -> { x = 1; x = 0; n.set(1); n.set(0); });",
        {"ltl G {q.size() * x == 0}": FAILS, "ltl G {q.size() * n.get() == 0}": FAILS},
    ),
    "inside the program's lock": Run(
        "static int x; static final Lock l = new ReentrantLock();\n"
        "static /*@ pure @*/ int get() { l.lock(); try { return x; } finally { l.unlock(); } }",
        "l.lock(); x = 1; x = 0; l.unlock();",
        {"ltl G {get() == 0}": FAILS},
    ),
    "thread-local value": Run(
        "static final ThreadLocal<Object> own = new ThreadLocal<>();",
        "own.set(1);",
        {"ltl G {own.get() == null}": "error"},
    ),
    "class named like an operator": Run("static class E {}", "new E();", {"ltl F E.new": HOLDS}),
    "last signal": Run(
        "static void a() {}",
        "a();",
        {"ltl G F call(a)": FAILS, "ltl F call(a)": HOLDS},
    ),
}


def options_of(claim):
    is_fair = claim.startswith("fair ")
    option, _, formula = claim.removeprefix("fair ").partition(" ")
    return is_fair, option, formula
