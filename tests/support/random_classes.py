"""Seeded random classes with contracts, for comparing the symbolic engine with a harness.

A class is composed so that its contracts should hold, and most then get one slip. Nothing relies
on either: the harness decides which are wrong. In a piece of Java, `$` stands before each member
of the object that is acted on, `#` is a hole, and the local `v` holds the call's argument.
"""

import random
import re
from collections import namedtuple

PACKAGES = ["util", "util.concurrent", "util.concurrent.atomic", "util.function"]
NESTED = {
    "Tag": "record Tag(int n) {}",
    "Mode": "enum Mode { UP, DOWN }",
    "Sub": "static class Sub extends Base { Sub(int n) { super(n); } }",
    "Base": "static class Base { int n; Base(int n) { this.n = n; } }",
    "Key": """static final class Key { int n; Key(int n) { this.n = n; }
    public boolean equals(/*@ nullable @*/ Object o) { return o instanceof Key k && k.n == n; }
    public int hashCode() { return n; } }""",
}
# A parameter, the number that it gives, and what a slip makes of that.
ARGUMENTS = [
    *[("int x", "x", "x")] * 12,
    ("/*@ nullable @*/ Integer x", "x == null ? 0 : x", "x"),
    ("Object x", "x instanceof Integer i ? i : 0", "((String) x).length()"),
    ("String x", "x.isEmpty() ? 0 : x.charAt(0) - 'a'", "x.charAt(0) - 'a'"),
    ("int[] x", "x.length > 1 ? x[1] : 0", "x.length > 0 ? x[1] : 0"),
    ("List<Integer> x", "x.isEmpty() ? 0 : x.get(0)", "x.isEmpty() ? 0 : x.get(1)"),
    ("Optional<Integer> x", "x.orElse(0)", "x.get()"),
    ("Mode x", "x.ordinal()", "1 / x.ordinal()"),
    ("Tag x", "x.n()", "x.n()"),
]
# A type that keeps a number, how to read it, how to make it, and how a slip makes it.
INTEGER = ("Integer", "#.intValue()", "Integer.valueOf(#)")
KEY = ("Key", "#.n", "new Key(#)")
WITH_EQUALS = [
    *[INTEGER] * 3,
    KEY,
    ("Tag", "#.n()", "new Tag(#)"),
    ("Optional<Integer>", "(int) #.get()", "Optional.of(#)", "Optional.of(#).filter(o -> o != 1)"),
    ("List<Integer>", "(int) #.get(0)", "List.of(#)", "(# == 1 ? List.<Integer>of() : List.of(#))"),
    ("Number", "(int) (Integer) #", "(Number) #", "(# == 1 ? (Number) 1L : (Number) #)"),
]
ELEMENTS = [
    *WITH_EQUALS,
    ("Base", "((Sub) #).n", "new Sub(#)", "(# == 1 ? new Base(#) : new Sub(#))"),
    ("IntSupplier", "#.getAsInt()", "(IntSupplier) () -> #", "(IntSupplier) () -> -#"),
    ("int[]", "#[0]", "new int[] {#}"),
]
# How each kind of collection is made, and what it then promises: its first member is the oldest
# or the least, and it can be searched for null.
MAKERS = {
    "List": {"new ArrayList<>()": "oldest null", "new LinkedList<>()": "oldest null"},
    "Copy": {"List.of()": "oldest", "Collections.emptyList()": "oldest"},
    "Queue": {
        "new ArrayDeque<>()": "oldest null",
        "new LinkedList<>()": "oldest null",
        "Collections.asLifoQueue(new ArrayDeque<>())": "null",
        "new PriorityQueue<>((a, b) -> Integer.compare(#a, #b))": "least null",
        "new PriorityQueue<>((a, b) -> Integer.compare(#b, #a))": "null",
    },
    "Set": {
        "new HashSet<>()": "null",
        "new LinkedHashSet<>()": "oldest null",
        "ConcurrentHashMap.newKeySet()": "",
    },
    "Map": {
        "new HashMap<>()": "null",
        "new LinkedHashMap<>()": "oldest null",
        "new LinkedHashMap<>(4, 1f, true)": "null",
        "new TreeMap<>()": "least",
        "new TreeMap<>(Comparator.reverseOrder())": "",
    },
}

Action = namedtuple("Action", "body ensures requires result parameter", defaults=[(), "void", ""])


def fill(template, value):
    return template.replace("#", value)


class Cell:
    """A field that holds one number, from 0 to `most`."""

    def __init__(self, draft, name):
        self.draft, self.name, self.most = draft, name, draft.rng.choice([1, 2, 2])
        (type_, get, *make), f = draft.rng.choice(ELEMENTS), f"${name}"
        new, one = draft.slip(*make), "Collections.singletonList"
        zero, atomic = fill(new, "0"), f"AtomicReference<{type_}>"
        options = [
            ("int", "0", f, " = #"),
            ("AtomicInteger", "new AtomicInteger()", f"{f}.get()", ".set(#)"),
            ("int[]", f"new int[{draft.rng.choice('24')}]", f"{f}[1]", "[1] = #"),
            ("StringBuilder", "new StringBuilder()", f"{f}.length()", ".setLength(#)"),
            (type_, zero, fill(get, f), f" = {new}"),
            (atomic, f"new {atomic}({zero})", fill(get, f"{f}.get()"), f".set({new})"),
            (f"List<{type_}>", f"{one}({zero})", fill(get, f"{f}.get(0)"), f" = {one}({new})"),
        ]
        self.type, self.initial, self.state, write = draft.rng.choice(options)
        self.write, self.modifiers = f"{f}{write};", draft.modifiers(write.startswith(" ="))
        self.frame = {"int": f, "int[]": f"{f}, {f}[*]"}.get(self.type, f"{f}, {f}.*")
        self.writers, self.others = [self.step, self.assign], [self.step, self.read, self.divide]

    def declarations(self):
        facts = [f"{self.name}.length > 1"] * self.state.endswith("[1]")
        facts.append(f"0 <= {self.state} && {self.state} <= {self.most}")
        return self.draft.field(self, self.initial, [" && ".join(facts)], 0.8)

    def step(self):
        test = f"{self.state} {self.draft.slip('<', '<=')} {self.most}"
        body = f"int n = {test} ? {self.state} + 1 : 0; {fill(self.write, 'n')}"
        return Action(body, [f"{self.state} == 0 || {self.state} == \\old({self.state}) + 1"])

    def assign(self):
        test = f"0 <= v && v <= {self.most + self.draft.slip(0, 1)}"
        return self.draft.guarded(test, fill(self.write, "v"), [f"{self.state} == v"])

    def read(self):
        claim = f"\\result <= {self.most - self.draft.slip(0, 1)}"
        return Action(f"return {self.state};", [claim], result="int")

    def divide(self):
        body = f"return 6 / ({self.most + self.draft.slip(1, 0)} - {self.state});"
        return Action(body, ["\\result > 0"], result="int")


class Store:
    """A field whose collection holds up to `most` numbers, none of them negative."""

    def __init__(self, draft, name):
        self.draft, self.name, self.most = draft, name, draft.rng.choice([1, 2, 2])
        rng, slip, f = draft.rng, draft.slip, f"${name}"
        kind = rng.choice([*MAKERS, "Set", "Map"])
        options = {"Set": WITH_EQUALS + [KEY] * 4, "List": ELEMENTS + [INTEGER] * 6}
        type_, self.get, *make = rng.choice(options.get(kind, ELEMENTS))
        new, self.member = fill(slip(*make), "v"), fill(self.get, "e")
        self.type, self.members, self.add = f"{kind}<{type_}>", f, f"{f}.add({new});"
        self.state, self.first, self.frame = f"{f}.size()", f"{f}First()", f"{f}, {f}.*"
        first = {"Queue": "", "Set": f"{f}.iterator().next()"}.get(kind, "0")
        self.drop = f"{f}.remove({first});"
        if kind == "Copy":
            frozen = rng.choice(["List.copyOf(c)", "Collections.unmodifiableList(c)"])
            change = f"{{ var c = new ArrayList<>({f}); c.#; {f} = {frozen}; }}"
            self.type, self.add = f"List<{type_}>", fill(change, f"add({new})")
            self.drop = slip(fill(change, "remove(0)"), self.drop)
        elif kind == "Map":
            self.add, key = f"{f}.put(v, {new});", f"{f}.keySet().iterator().next()"
            self.drop = slip(f"{f}.remove({key});", *[f"{f}.put({key}, null);"] * 2)
            if draft.chance(0.3):
                type_, self.member, self.frame = f"List<{type_}>", fill(self.get, "e.get(0)"), ""
                one = f"Collections.singletonList({new})"
                start = f"{f}.put(v, {slip(f'new ArrayList<>({one})', one, one)});"
                self.add = f"if ({f}.containsKey(v)) {f}.get(v).add({new}); else {start}"
            self.type, self.members = f"Map<Integer, {type_}>", f"{f}.values()"
        self.makers, self.relied_on = MAKERS[kind], set()
        self.maker, self.traits = rng.choice([*self.makers.items()])
        self.is_reassigned = draft.chance(0.25) or kind == "Copy"
        self.modifiers = draft.modifiers(self.is_reassigned)
        self.writers = [self.put, *[self.evict] * ("oldest" in self.traits)]
        self.others = [self.take, self.take, self.read, self.count, self.clear]
        self.others += [self.probe] * ("null" in self.traits)
        self.others += [self.merge] * ("static" not in self.modifiers)
        pairs = {"Set<Key>": [self.rekey, self.take], "List<Integer>": [self.view, self.replace]}
        if draft.chance(0.7):
            self.others = pairs.get(self.type, self.others)

    def make(self, *wrong):
        """A slip takes a maker that breaks a promise on which some method relies."""
        rivals = [each for each, it in self.makers.items() if self.relied_on - {*it.split()}]
        maker = self.draft.slip(self.maker, *rivals, *wrong)
        return re.sub(r"#(\w)", lambda found: fill(self.get, found[1]), maker)

    def declarations(self):
        name, member, loop = self.name, self.member, f"for (var e : {self.members})"
        self.draft.helpers |= {
            f"int {name}First()": f"{loop} return {member}; return 0;",
            f"boolean {name}Has(int v)": f"{loop} if ({member} == v) return true; return false;",
            f"boolean {name}Valid()": f"{loop} if ({member} < 0) return false; return true;",
        }
        facts = [f"{self.state} <= {self.most}", f"{name}Valid()"]
        return self.draft.field(self, self.make(), facts, 0.5)

    def put(self):
        slip, size, first = self.draft.slip, self.state, self.first
        claims = [f"${self.name}Has(v)", f"{size} <= \\old({size}) + 1"]
        claims += [f"\\old({size}) == 0 || {first} == \\old({first})"] * ("oldest" in self.traits)
        claims += [f"{first} <= v"] * ("least" in self.traits)
        self.relied_on |= {*self.traits.split()} - {"null"}
        test = f"v >= {slip(0, -1)} && {size} {slip('<', '<=')} {self.most}"
        return self.draft.guarded(test, self.add, claims)

    def evict(self):
        self.relied_on.add("oldest")
        body = f"{self.add} if ({self.state} > {self.most + self.draft.slip(0, 1)}) {self.drop}"
        return self.draft.guarded("v >= 0", body, [f"${self.name}Has(v)"])

    def take(self):
        test = f"{self.state} {self.draft.slip('>', '>=')} 0"
        return self.draft.guarded(test, self.drop, [f"{self.state} == \\old({self.state}) - 1"])

    def read(self):
        return Action(f"return {self.first};", ["\\result >= 0"], result="int")

    count = Cell.read

    def clear(self):
        frozen = [self.type.partition("<")[0] + ".of()"] * 3 * ("Queue" not in self.type)
        body = f" = {self.make(*frozen)}" if self.is_reassigned else ".clear()"
        return Action(f"${self.name}{body};", [f"{self.state} == 0"])

    def probe(self):
        self.relied_on.add("null")
        method = "containsKey" if self.type.startswith("Map") else "contains"
        return Action(f"return ${self.name}.{method}(null);", ["!\\result"], result="boolean")

    def rekey(self):
        f, self.frame = f"${self.name}", ""
        change = self.draft.slip(f"{f}.remove(k); k.n = v; {f}.add(k);", *["k.n = v;"] * 6)
        body = f"Key k = {f}.iterator().next(); {change}"
        return self.draft.guarded(f"v >= 0 && {self.state} > 0", body, [])

    def merge(self):
        members, size = (each.replace("$", "other.") for each in (self.members, self.state))
        each = f"int v = {self.member}; if ({self.state} < {self.most}) {{ {self.add} }}"
        body, claim = f"for (var e : {members}) {{ {each} }}", f"{size} == \\old({size})"
        apart = f"other.{self.name} != ${self.name}"
        return Action(body, [claim], [apart], parameter=f"{self.draft.name} other")

    def view(self):
        copy = self.draft.slip("List.copyOf", *["Collections.unmodifiableList"] * 6)
        claim = f"\\result.size() == {self.state}"
        return Action(f"return {copy}(${self.name});", [claim], result=self.type)

    def replace(self):
        body = f"while ({self.state} > 0) {self.drop} for (int v : all) {{ {self.add} }}"
        tests = [f"all != ${self.name} && all.size() <= {self.most}"]
        tests.append("(\\forall int i; 0 <= i && i < all.size(); all.get(i) >= 0)")
        claim = f"{self.state} == \\old(all.size())"
        return Action(body, [claim], tests, parameter="List<Integer> all")


class Draft:
    """One class. A seed gives the same draft whichever slip is `taken`, but for that slip."""

    def __init__(self, name, seed, taken=None):
        self.name, self.rng, self.taken = name, random.Random(seed), taken
        self.slips, self.helpers, self.lambdas = 0, {}, []

    def slip(self, right, *wrong):
        """A wrong option that is given several times is the likelier for it."""
        first, self.slips = self.slips, self.slips + len(wrong)
        return wrong[self.taken - first] if self.taken in range(first, self.slips) else right

    def chance(self, probability):
        return self.rng.random() < probability

    def some(self, options, probability):
        return [each for each in options if self.chance(probability)]

    def modifiers(self, is_reassigned):
        access = self.rng.choice([*["private "] * 5, "", "protected ", "public "])
        is_final = self.chance(0.8) and not is_reassigned
        return access + "static " * self.chance(0.25) + "final " * is_final

    def field(self, field, initial, facts, share):
        """Others can write a field that is not private, so its invariants must say it all."""
        facts = self.some(facts, share if "private" in field.modifiers else 1)
        line = f"{field.modifiers}{field.type} {field.name} = {initial};"
        return [line, *(f"//@ invariant {each};" for each in facts)]

    def guarded(self, test, body, claims):
        """Who sees to the test: the caller, an `if`, or an exception."""
        options = [
            Action(body, claims, [test]),
            Action(f"if ({test}) {{ {body} }}", [f"\\old({test}) ==> {each}" for each in claims]),
            Action(f"if (!({test})) throw new IllegalStateException(); {body}", claims),
        ]
        return self.rng.choice(options)

    def clauses(self, field, action, *, may_frame):
        """Some claims are left out, so that a slip may show only in a later call."""
        is_query = action.result != "void"
        clauses = [f"requires {each}" for each in action.requires]
        clauses += [f"ensures {each}" for each in self.some(action.ensures, 1 if is_query else 0.7)]
        if "throw" in action.body and self.chance(0.7):
            before = self.slip(f"\\old({field.state})", "0")
            clauses.append(f"signals (IllegalStateException e) {field.state} == {before}")
        if self.chance(0.25) and may_frame and field.frame:
            frame = "\\nothing" if is_query else self.slip(field.frame, "\\nothing")
            clauses.append(f"assignable {frame}")
        return clauses

    def through_lambda(self, route, name, body):
        argument = "v" if re.search(r"\bv\b", body) else "0"
        if route == "closure":
            self.lambdas.append(f"private final IntConsumer {name} = v -> {{ {body} }};")
            return f"{name}.accept({argument});"
        if route == "plain":
            field = f"private static final ObjIntConsumer<{self.name}> {name}"
            self.lambdas.append(f"{field} = (it, v) -> {{ {body.replace('$', 'it.')} }};")
            return f"{name}.accept(this, {argument});"
        self.lambdas.append(f"private final List<Runnable> {name} = new ArrayList<>();")
        return f"{name}.forEach(Runnable::run); {name}.clear(); {name}.add(() -> {{ {body} }});"

    def method(self, name, field, action, asides):
        """`asides` are statements on another field."""
        body, parameters, route = action.body, [action.parameter] * bool(action.parameter), ""
        clauses = self.clauses(field, action, may_frame=not asides)
        if not parameters and action.result == "void":
            route = self.rng.choice([*[""] * 7, "other", "closure", "plain", "deferred"])
        if route == "other":
            parameters.append(f"{self.name} other")
        elif route == "deferred" and not action.requires and "throw" not in body:
            body, clauses = self.through_lambda(route, f"{name}Due", body), []
        elif route in {"closure", "plain"}:
            body = self.through_lambda(route, f"{name}Body", body)
        if re.search(r"\bv\b", body) and not action.parameter:
            parameter, right, wrong = self.rng.choice(ARGUMENTS)
            parameters.append(parameter)
            body = f"int v = {self.slip(right, wrong)}; {body}"
            clauses = [re.sub(r"\bv\b", f"({right})", each) for each in clauses]
        lines = [f"//@ {each};" for each in clauses]
        lines.append(f"public {action.result} {name}({', '.join(parameters)}) {{")
        lines += [*(f"  {{ {each} }}" for each in asides), f"  {body}", "}"]
        return [each.replace("$", "other." * (route == "other")) for each in lines]

    def source(self):
        rng, methods = self.rng, []
        names = rng.choice(["f", "f", "fg"])
        main, *rest = fields = [rng.choice([Store, Store, Cell])(self, each) for each in names]
        plan = [rng.choice(main.writers), *rng.sample(main.others, 2)]
        if rest and self.chance(0.6):
            plan[2] = rng.choice(rest[0].writers + rest[0].others)
        for at, act in enumerate(plan[: rng.choice([2, 3, 3, 3])]):
            cells = [each for each in rest if isinstance(each, Cell) and each is not act.__self__]
            asides = [each.step().body for each in self.some(cells, 0.6)]
            methods += self.method(f"m{at}", act.__self__, act(), asides)
        lines = [line for each in fields for line in each.declarations()] + self.lambdas + methods
        for head, body in self.helpers.items():
            if re.search(r"\w+\(", head)[0] in "".join(lines):
                lines.append(f"private /*@ pure helper @*/ {head} {{ {body} }}")
        for name, declaration in NESTED.items():
            lines += [declaration] * bool(re.search(rf"\b{name}\b", " ".join(lines)))
        imports = "".join(f"import java.{each}.*;\n" for each in PACKAGES)
        members = "".join(f"  {each}\n" for each in lines).replace("$", "")
        return f"{imports}public class {self.name} {{\n{members}}}\n"


def random_class(rng, name):
    seed = rng.getrandbits(32)
    right = (draft := Draft(name, seed)).source()
    near_misses = [Draft(name, seed, at).source() for at in range(draft.slips)]
    near_misses = [each for each in near_misses if each != right]
    return rng.choice(near_misses) if near_misses and rng.random() < 0.65 else right
