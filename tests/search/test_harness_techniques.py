"""Each technique for clients and their calls saves something, and hides nothing where it could."""

import pytest

pytestmark = pytest.mark.kernel

STACK = """
    import java.util.concurrent.atomic.*;

    public class Stack {
        record Node(int depth, Node next) {}

        private final AtomicReference<Node> top = new AtomicReference<>(new Node(0, null));
        private final AtomicInteger clashes = new AtomicInteger();

        public void push() {
            Node first = null;
            while (true) {
                Node old = top.get();
                if (top.compareAndSet(old, new Node(old.depth + 1, old))) return;
                FAILED
            }
        }

        public int depth() {
            return top.get().depth;
        }
    }
"""

MAP = """
    import java.util.concurrent.ConcurrentHashMap;

    public class Names {
        static final ConcurrentHashMap<String, Integer> map = new ConcurrentHashMap<>();

        CLAUSE
        static void rename() {
            map.replace("a", 2);
        }

        public static void main(String[] args) throws InterruptedException {
            map.put("a", 1);
            map.put("b", 1);
            Thread other = new Thread(() -> { OTHER });
            other.start();
            MAIN
        }
    }
"""


def kinds(result):
    assert result.verdict in ("verified", "violated"), (result.errors, result.reasons)
    return [each.kind for each in result.violations]


def check_class(check_java, source, name, **settings):
    return check_java(source, classes=(name,), repairs=False, **settings)


def names(claim="", other="", main="rename();"):
    clause = claim and f"//@ ensures {claim};"
    return MAP.replace("CLAUSE", clause).replace("OTHER", other).replace("MAIN", main)


@pytest.mark.parametrize(
    "technique", ["retry-loops", "anonymous-clients", "subsumption", "one-step-calls"]
)
def test_a_technique_saves_transitions_of_a_harness(check_java, technique):
    source = STACK.replace("FAILED", "")
    best, plain = (
        check_class(check_java, source, "Stack", threads=3, linearizable=True, without=each)
        for each in ((), (technique,))
    )
    assert kinds(best) == kinds(plain) == []
    assert best.stats.transitions < plain.stats.transitions


@pytest.mark.parametrize(
    ("failed", "kind"),
    [
        ("return;", "linearizability"),
        ("assert false;", "assertion"),
        ("assert clashes.incrementAndGet() < 2;", "assertion"),
        # The second attempt is like the first if it reads the same.
        ("assert first == null || first == old; first = old;", "assertion"),
    ],
)
def test_an_attempt_that_leaves_a_trace_can_fail(check_java, failed, kind):
    source = STACK.replace("FAILED", failed)
    assert kinds(check_class(check_java, source, "Stack", linearizable=True)) == [kind]


def test_an_operation_of_a_collection_is_one_step(check_java):
    source = names(other='map.remove("a"); map.put("c", 1);', main='map.merge("c", 1, Math::max);')
    whole, divided = (check_java(source, without=each) for each in ((), ["atomic-operations"]))
    assert kinds(whole) == kinds(divided) == []
    assert whole.stats.states * 5 < divided.stats.states


def test_another_thread_can_come_between_an_operation_and_the_exit(check_java):
    source = names('map.get("b") == \\old(map.get("b"))', other='map.put("b", 3);')
    assert kinds(check_java(source, repairs=False)) == ["postcondition"]


def test_a_thread_stops_before_its_exit_though_another_stopped_before_its_own(check_java):
    source = """
        import java.util.concurrent.ConcurrentHashMap;

        public class Relay {
            static final ConcurrentHashMap<String, Integer> map = new ConcurrentHashMap<>();
            static volatile int seen;

            //@ ensures map.containsKey("a");
            static void first() { map.replace("a", 1); }

            //@ ensures !\\result || seen != 2;
            static boolean second() { return map.replace("a", 1, 2); }

            public static void main(String[] args) {
                map.put("a", 0);
                new Thread(Relay::second).start();
                first();
                seen = map.get("a");
            }
        }
    """
    assert kinds(check_java(source, repairs=False)) == ["postcondition"]


def test_no_thread_comes_between_the_last_action_of_an_operation_and_the_exit(check_java):
    source = names('\\result == map.containsKey("c")', other='map.put("c", 3); ')
    source = source.replace("static void rename", "static boolean rename")
    source = source.replace('map.replace("a", 2);', 'return map.containsKey("c");')
    assert kinds(check_java(source)) == []


def test_a_callback_is_no_part_of_its_operation(check_java):
    main = 'map.compute("a", (key, old) -> { map.put("b", 2); map.put("b", 1); return 1; });'
    source = names(other='assert map.get("b") == 1;', main=main)
    assert kinds(check_java(source)) == ["assertion"]


@pytest.mark.parametrize(
    ("before", "found"), [("", []), ('map.put("x", 1); map.remove("x");', ["assertion"])]
)
def test_a_size_can_miss_an_update_once_two_updates_have_met(check_java, before, found):
    other = 'map.put("c", 1); map.remove("a");'
    source = names(other=other, main=before + " assert map.size() >= 2;")
    assert kinds(check_java(source)) == found


@pytest.mark.parametrize(
    ("fields", "call"),
    [
        ("Thread last;", "last = Thread.currentThread();"),
        ("final ThreadLocal<Boolean> seen = new ThreadLocal<>();", "seen.set(true);"),
        ("long last;", "last = Thread.currentThread().getId();"),
        ("final ReentrantLock lock = new ReentrantLock();", "lock.tryLock();"),
    ],
)
def test_clients_that_a_class_can_tell_apart_are_not_confused(check_java, fields, call):
    knows = {
        "Thread": "last == Thread.currentThread()",
        "final ThreadLocal<Boolean>": "seen.get() != null",
        "long": "last == Thread.currentThread().getId()",
        "final ReentrantLock": "lock.isHeldByCurrentThread()",
    }[fields.partition(" =")[0].rpartition(" ")[0]]
    source = f"""
        import java.util.concurrent.locks.ReentrantLock;

        public class Door {{
            {fields}
            volatile boolean wasKnocked;

            public synchronized void knock() {{ {call} }}

            public boolean knows() {{
                wasKnocked = true;
                synchronized (this) {{ return {knows}; }}
            }}
        }}
    """
    settings = {"linearizable": True, "prefix": 0}
    assert kinds(check_class(check_java, source, "Door", **settings)) == []
    wrong = source.replace("wasKnocked = true;", f"synchronized (this) {{ assert !({knows}); }}")
    assert kinds(check_class(check_java, wrong, "Door", **settings)) == ["assertion"]


def test_a_client_that_the_object_knows_can_end(check_java):
    source = """
        public class Lease {
            private Thread holder;

            public synchronized void take() {
                assert holder == null || holder.isAlive();
                holder = Thread.currentThread();
            }
        }
    """
    assert kinds(check_class(check_java, source, "Lease", prefix=0)) == ["assertion"]


@pytest.mark.parametrize(("step", "found"), [("1", []), ("ticket % 7", ["linearizability"])])
def test_a_client_passes_on_what_it_got_after_calls_that_changed_nothing(check_java, step, found):
    source = f"""
        public class Tickets {{
            private volatile int next = 40;
            private volatile boolean isOpen = true;

            public boolean isOpen() {{ return isOpen; }}

            public int take() {{
                synchronized (this) {{ return next++ + (isOpen ? 0 : 1); }}
            }}

            public void redeem(int ticket) {{
                if (ticket / 20 > 1 && {step} > 1) next = next + 2;
            }}
        }}
    """
    settings = {"linearizable": True, "calls": 3, "prefix": 0}
    assert kinds(check_class(check_java, source, "Tickets", **settings)) == found


def test_a_call_that_waits_for_a_polling_call_is_judged(check_java):
    source = """
        public class Gate {
            private volatile boolean isOpen;

            public synchronized void pass() {
                while (!isOpen) Thread.onSpinWait();
            }

            public void open() { isOpen = true; }

            public synchronized void inspect() {}
        }
    """
    assert kinds(check_class(check_java, source, "Gate")) == ["deadlock"]


@pytest.mark.parametrize(
    ("section", "read", "found"),
    [
        ("a = 1; a = 0;", "c", ["invariant"]),
        ("a = 1; c = 1;", "c", ["invariant"]),
        ("a = 1; a = 0;", "other", []),
    ],
)
def test_a_read_past_a_lock_sees_the_middle_of_a_section(check_java, section, read, found):
    source = f"""
        public class Flip {{
            int a;
            volatile int c, other;
            //@ invariant a == c;

            synchronized void flip() {{ {section} }}

            int look() {{ return {read}; }}
        }}
    """
    assert kinds(check_class(check_java, source, "Flip", strict_entry=True)) == found


@pytest.mark.parametrize(
    ("members", "first", "second", "found"),
    [
        pytest.param(
            "//@ constraint flag >= \\old(flag);\n int get() { return flag; }",
            "get();",
            "flag = -1;",
            ["constraint"],
            id="a constraint's old value",
        ),
        pytest.param(
            """//@ ensures \\result == (\\old(count.get()) == 0);
            boolean take() {
                while (true) {
                    int seen = count.get();
                    if (seen > 0) return false;
                    if (count.compareAndSet(seen, 1)) return true;
                }
            }""",
            "take();",
            "take();",
            ["postcondition"],
            id="the entry of a call that comes last",
        ),
        pytest.param(
            """//@ ensures !\\result ==> count.get() == seen;
            boolean bump(int seen) { return count.compareAndSet(seen, seen + 1); }""",
            "while (!bump(count.get())) continue;",
            "count.set(7);",
            ["postcondition"],
            id="a check after a failed attempt",
        ),
        pytest.param(
            "//@ ensures \\old(flag) == 1 || count.get() == 0;\n void put() { map.put(1, 1); }",
            "put();",
            "flag = 1; if (map.get(1) == 0) count.set(1);",
            ["postcondition"],
            id="a redo inside an operation",
        ),
        pytest.param(
            "",
            "for (int seen; !count.compareAndSet(seen = count.get(), seen + 1); ) Math.random();",
            "count.get();",
            [],
            id="an attempt that cannot fail",
        ),
    ],
)
def test_merging_keeps_what_a_check_can_tell(check_java, members, first, second, found):
    source = f"""
        import java.util.concurrent.*;
        import java.util.concurrent.atomic.*;

        public class Two {{
            final ConcurrentMap<Integer, Integer> map = new ConcurrentHashMap<>();
            final AtomicInteger count = new AtomicInteger();
            volatile int flag;
            {members}

            /*@ helper @*/ private void race() {{
                map.put(1, 0);
                new Thread(() -> {{ {first} }}).start();
                new Thread(() -> {{ {second} }}).start();
            }}

            public static void main(String[] args) {{
                new Two().race();
            }}
        }}
    """
    assert kinds(check_java(source, repairs=False)) == found
