"""Random sequential Java programs. Each prints what it computes, and always ends.

Expressions have side effects, so that the order of evaluation shows in the output.
"""

import random
from collections.abc import Iterable

INTEGRAL = ("byte", "short", "char", "int", "long")
NUMERIC = (*INTEGRAL, "float", "double")
PRIMITIVE = (*NUMERIC, "boolean")
TYPES = (*PRIMITIVE, "String")
EDGES = {
    "byte": "(byte)0 (byte)-1 (byte)127 (byte)-128",
    "short": "(short)1 (short)-1 Short.MAX_VALUE Short.MIN_VALUE",
    "char": "'a' '0' '\\0' '\\u00e9' '\\uffff' '\\ud800'",
    "int": "0 1 -1 2 3 31 32 33 128 65536 16777217 Integer.MAX_VALUE Integer.MIN_VALUE",
    "long": "0L -1L 63L 64L 4294967296L 9007199254740993L Long.MAX_VALUE Long.MIN_VALUE",
    "float": "0f -0f 0.1f 2.5f 3e9f Float.NaN Float.MIN_VALUE Float.MAX_VALUE (-1f/0)",
    "double": "0d -0d 0.1 -2.5 1e19 1e-40 Double.NaN Double.MIN_VALUE Double.MAX_VALUE (1d/0)",
    "boolean": "true false",
    "String": '"" "a" "Aa" "BB" "-12" "7" "1e3" "x,y,,z" "\\u00df\\u0130" "\\ud83d\\ude00"',
}

# In a template, <type> is an expression of that type, and <small> an int from -1 to 5.
CALLS = {
    "byte": ["Byte.parseByte(<String>)", "Integer.valueOf(<int>).byteValue()"],
    "short": ["Short.reverseBytes(<short>)", "Double.valueOf(<double>).shortValue()"],
    "char": ["<String>.charAt(<small>)", "Character.toUpperCase(<char>)"],
    "int": [
        *("Math.abs(<int>)", "Math.floorMod(<int>, <int>)", "Math.addExact(<int>, <int>)"),
        *("Math.round(<float>)", "Long.numberOfLeadingZeros(<long>)", "Long.bitCount(<long>)"),
        *("Integer.rotateLeft(<int>, <int>)", "Integer.divideUnsigned(<int>, <int>)"),
        *("Double.compare(<double>, <double>)", "Float.floatToIntBits(<float>)"),
        *("Integer.parseInt(<String>)", "<String>.hashCode()", "<String>.indexOf(<String>)"),
        *("<String>.compareTo(<String>)", "list.get(<small>)", "list.indexOf(<small>)"),
        *("list.hashCode()", "deque.pop()", "map.get(<String>)", "set.higher(<long>).intValue()"),
        *("list.stream().filter(e -> e % 2 == 0).mapToInt(e -> e / 3).sum()", "(Integer) any"),
        *("new Pair(<long>, <String>).hashCode()", "(new int[<small>][<small>])[1].length"),
    ],
    "long": [
        *("Math.multiplyExact(<long>, <long>)", "Math.multiplyHigh(<long>, <long>)"),
        *("Math.round(<double>)", "Math.floorDiv(<long>, <long>)", "set.first()"),
        *("Double.doubleToLongBits(<double>)", "Long.remainderUnsigned(<long>, <long>)"),
        "java.math.BigInteger.valueOf(<long>).pow(<small>).shiftRight(40).longValue()",
    ],
    "float": ["Math.max(<float>, <float>)", "Math.ulp(<float>)", "Math.signum(<float>)"],
    "double": [
        *("Math.sqrt(<double>)", "Math.floor(<double>)", "Math.rint(<double>)"),
        *("Math.min(<double>, <double>)", "Math.nextUp(<double>)", "Double.parseDouble(<String>)"),
        *("Math.scalb(<double>, <byte>)", "Math.IEEEremainder(<double>, <double>)"),
    ],
    "boolean": [
        *("(<boolean> && <boolean>)", "(<boolean> || <boolean>)", "(<boolean> ^ <boolean>)"),
        *("!<boolean>", "<String>.equals(<String>)", "<String>.startsWith(<String>)"),
        *("Character.isLetter(<char>)", "list.add(<int>)", "set.add(<long>)", "deque.isEmpty()"),
        *("map.containsKey(<String>)", "(any instanceof Number)", "set.remove(<long>)"),
        *("(Integer.valueOf(<int>) == Integer.valueOf(<small>))", "any.equals(<any>)"),
    ],
    "String": [
        *("cut(<String> + <any>)", "cut(<any> + <String> + <any>)", "<String>.toUpperCase()"),
        *("<String>.substring(<small>)", "cut(<String>.repeat(<small>))", "<String>.strip()"),
        *("<String>.replace(<char>, <char>)", "Long.toString(<long>, 36)", "cut(text.toString())"),
        *("Integer.toHexString(<int>)", 'cut(String.join("+", <String>.split(",")))'),
        *('cut(String.format("%5d|%x|%.2f", <int>, <long>, <double>))', "(String) any"),
        *("cut(new Pair(<long>, <String>).toString())", "Color.values()[<small>].name()"),
    ],
}
EFFECTS = [
    *("list.add(<small>, <int>);", "list.remove(<small>);", "list.sort(null);"),
    *("list.removeIf(e -> e < 0);", "Collections.reverse(list);", "list.add(<small>);"),
    *("for (int e : list) if (e % 3 == 0) list.remove((Integer) e);", "deque.push(<int>);"),
    *("map.merge(<String>, <int>, Integer::sum);", "map.put(<String>, <int>);"),
    *("map.remove(<String>);", "set.headSet(<long>).clear();", "deque.addLast(<int>);"),
    *("text.append(<any>);", "text.insert(<small>, <any>);", "text.reverse();"),
    *("text.setLength(<small>);", "any = <any>;", "Arrays.sort(doubleArray);"),
    *("System.arraycopy(intArray, <small>, intArray, <small>, 2);", "show(<any>);"),
    *("((Object[]) StringArray)[<small>] = <any>;", "if (<boolean>) throw new Failure(<int>);"),
]
CAUGHT = [
    *("ArithmeticException", "Failure", "RuntimeException", "Exception"),
    "IndexOutOfBoundsException | IllegalArgumentException",
]

SUPPORT = """
enum Color { RED, GREEN, BLUE, GREY }

record Pair(long number, String name) {}

class Failure extends RuntimeException {
    Failure(int code) { super("code " + code); }
}

record Resource(int code) implements AutoCloseable {
    public void close() {
        Program.show("closed");
        if (code % 3 == 0) throw new Failure(code);
    }
}

abstract class Program {
    List<Integer> list = new ArrayList<>(List.of(3, 1, 2));
    Map<String, Integer> map = new HashMap<>();
    TreeSet<Long> set = new TreeSet<>();
    Deque<Integer> deque = new ArrayDeque<>();
    StringBuilder text = new StringBuilder("text");
    Object any = 1;

    static final StringBuilder output = new StringBuilder();

    abstract void run();

    static String cut(String whole) { return whole.substring(0, Math.min(whole.length(), 30)); }

    static void show(Object value) {
        StringBuilder line = new StringBuilder();
        for (char c : String.valueOf(value).toCharArray()) {
            if (c < ' ' || c > '~') line.append('#').append((int) c); else line.append(c);
        }
        output.append(line).append('\\n');
    }

    /** The JVM words these two after the code that failed, and arraycopy's after its arrays. */
    static void caught(Throwable thrown) {
        boolean isWorded = thrown instanceof NullPointerException
                || thrown instanceof ClassCastException
                || String.valueOf(thrown.getMessage()).startsWith("arraycopy");
        show((isWorded ? thrown.getClass() : thrown) + " " + thrown.getSuppressed().length);
    }

    void start(int seed) {
        show("seed " + seed);
        run();
        show(Arrays.asList(list, map, set, deque, text, any));
    }
}
"""


def batch(seeds: Iterable[int]) -> str:
    """The file of a class `Batch`, whose main runs the program of each seed."""
    programs = {seed: _Generator(seed).program(f"Program{seed}") for seed in seeds}
    starts = "".join(f"new Program{seed}().start({seed});\n" for seed in programs)
    starts += "System.out.print(Program.output);\n"
    main = f"public class Batch {{ public static void main(String[] args) {{\n{starts}}} }}\n"
    return "import java.util.*;\n" + main + SUPPORT + "".join(programs.values())


class _Generator:
    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self._pick = self._random.choice
        self._methods: list[tuple[str, str, list[str]]] = []
        self._locals: dict[str, str] = {}
        self._loops: list[str] = []
        self._result = "void"
        self._names = 0

    def program(self, name: str) -> str:
        members = []
        for each in TYPES:
            values = ", ".join(self._literal(each) for _ in range(5))
            members.append(f"{each}[] {each}Array = {{{values}}};")
            members.append(f"{self._pick(['', 'static '])}{each} {each}Field = {each}0();")
            members.append(f"static {each} {each}0() {{ return {self._literal(each)}; }}")
        members += (self._method() for _ in range(2))
        self._result, self._locals = "void", {}
        body = [self._declare(each, self._literal(each)) for each in TYPES]
        body += (self._guarded(self._statement(2)) for _ in range(8))
        shown = [*self._locals, *(f"{each}Field" for each in TYPES)]
        shown += (f"{each}Array" for each in TYPES)
        body.append(f"show(Arrays.deepToString(new Object[] {{{', '.join(shown)}}}));")
        lines = [f"class {name} extends Program {{", *members, "void run() {", *body, "}}\n"]
        return "\n".join(lines)

    def _method(self) -> str:
        name, self._result = self._name("method"), self._pick(TYPES)
        self._locals = {self._name("p"): self._pick(TYPES) for _ in range(3)}
        parameters = ", ".join(f"{type_} {each}" for each, type_ in self._locals.items())
        body = f"{self._block(1)} return {self._expression(self._result, 2)};"
        self._methods.append((name, self._result, list(self._locals.values())))
        return (
            f"{self._pick(['', 'synchronized '])}{self._result} {name}({parameters}) {{ {body} }}"
        )

    def _name(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def _declare(self, type_: str, value: str) -> str:
        name = self._name("v")
        self._locals[name] = type_
        return f"{type_} {name} = {value};"

    def _guarded(self, statement: str) -> str:
        name = self._name("thrown")
        return f"try {{ {statement} }} catch (RuntimeException {name}) {{ caught({name}); }}"

    # Statements

    def _block(self, depth: int) -> str:
        outer, type_ = dict(self._locals), self._pick(TYPES)
        statements = [self._declare(type_, self._expression(type_, 1))]
        statements += (self._statement(depth - 1) for _ in range(self._random.randint(1, 3)))
        self._locals = outer
        return "{\n" + "\n".join(statements) + "\n}"

    def _statement(self, depth: int) -> str:
        if depth > 0 and self._random.random() < 0.7:
            return self._pick([self._branch, self._loop, self._switch, self._try])(depth)
        chance = self._random.random()
        if chance < 0.35:
            return f"show({self._assignment(self._pick(TYPES), 3)});"
        if chance < 0.55:
            return self._fill("show(<any>);", 4)
        jumps = [f"{word} {label};" for label in self._loops for word in ("break", "continue")]
        jumps += [] if self._result == "void" else [f"return <{self._result}>;"]
        if jumps and chance < 0.7:
            return self._fill(f"if (<boolean>) {self._pick(jumps)}", 2)
        return self._fill(self._pick(EFFECTS), 2)

    def _branch(self, depth: int) -> str:
        head = self._pick(["if (<boolean>)", "if (<boolean>) {} else", "synchronized (list)"])
        return f"{self._fill(head, 3)} {self._block(depth)}"

    def _loop(self, depth: int) -> str:
        label, n, test = self._name("loop"), self._name("n"), self._expression("boolean", 1)
        self._loops.append(label)
        body = self._block(depth)
        self._loops.pop()
        return self._pick(
            [
                f"{label}: for (int {n} = 0; {n} < 3; {n}++) {body}",
                f"{label}: for (var {n} : longArray) {body}",
                f"{{ int {n} = 0; {label}: while ({n}++ < 4 && ({n} < 2 || {test})) {body} }}",
                f"{{ long {n} = 3; {label}: do {body} while (--{n} > 0 && {test}); }}",
            ]
        )

    def _switch(self, depth: int) -> str:
        subject, labels = self._pick(
            [
                ("<small>", ["-1", "0", "1", "2", "3"]),
                ("<int>", ["Integer.MIN_VALUE", "-1", "0", "32", "65536"]),
                ("<String>", ['""', '"a"', '"Aa"', '"BB"']),
                ("Color.values()[<int> & 3]", ["RED", "GREEN", "BLUE"]),
            ]
        )
        heads = [f"case {label}:" for label in self._random.sample(labels, 2)] + ["default:"]
        self._random.shuffle(heads)
        cases = (f"{head} {self._block(depth - 1)} {self._pick(['', 'break;'])}" for head in heads)
        return f"switch ({self._fill(subject, 2)}) {{ {' '.join(cases)} }}"

    def _try(self, depth: int) -> str:
        name = self._name("x")
        resource = self._fill(f"(Resource {name} = new Resource(<small>))", 1)
        catch = f"catch ({self._pick(CAUGHT)} {name}) {{ caught({name}); {self._statement(0)} }}"
        last = f"finally {self._block(depth - 1)}"
        ending = self._pick([catch, last, f"{catch} {last}"])
        return f"try {self._pick(['', '', resource])} {self._block(depth)} {ending}"

    # Expressions

    def _fill(self, template: str, depth: int) -> str:
        for hole in ("small", "any", *TYPES):
            while f"<{hole}>" in template:
                template = template.replace(f"<{hole}>", self._expression(hole, depth - 1), 1)
        return template

    def _expression(self, type_: str, depth: int) -> str:
        """One that has exactly this type, and needs no brackets around it."""
        if type_ == "small":
            value = self._expression("int", depth)
            return f"({value} & 3)" if self._random.random() < 0.8 else f"(({value} >>> 1) % 7 - 1)"
        type_ = self._pick(TYPES) if type_ == "any" else type_
        if depth <= 0:
            return self._variable(type_, 0) if self._random.random() < 0.6 else self._literal(type_)
        forms = [self._operation] * 5 + [self._assignment, self._call, self._call, self._choice]
        return f"({self._pick(forms)(type_, depth)})"

    def _literal(self, type_: str) -> str:
        if type_ in NUMERIC and self._random.random() < 0.5:
            whole = self._random.getrandbits(self._pick([3, 9, 30, 62])) * self._pick([1, -1])
            return f"(({type_}) {whole}L)" if type_ in INTEGRAL else f"(({type_}) {whole / 7!r})"
        return f"({self._pick(EDGES[type_].split())})"

    def _variable(self, type_: str, depth: int) -> str:
        names = [name for name, each in self._locals.items() if each == type_]
        index = self._expression("small", depth - 1) if depth > 1 else self._random.randrange(5)
        return self._pick([*names, *names, f"{type_}Field", f"{type_}Array[{index}]"])

    def _operation(self, type_: str, depth: int) -> str:
        if type_ == "String":
            return self._call(type_, depth)
        one, other = self._pick(NUMERIC), self._pick(NUMERIC)
        if type_ == "boolean":
            relation = self._pick(["<", "<=", "==", "!=", ">=", ">"])
            return self._fill(f"<{one}> {relation} <{other}>", depth)
        forms = [f"<{type_}> {sign} <{other}>" for sign in "+-*/%"] + [f"-<{one}>", f"<{one}>"]
        if type_ in INTEGRAL:
            signs = "&", "|", "^", "<<", ">>", ">>>"
            forms += [f"<{type_}> {sign} <{self._pick(INTEGRAL)}>" for sign in signs]
            forms.append(f"~<{type_}>")
        return f"({type_}) ({self._fill(self._pick(forms), depth)})"

    def _assignment(self, type_: str, depth: int) -> str:
        forms = [f"# = <{type_}>"]
        if type_ in NUMERIC:
            forms += ["#++", "--#", *(f"# {sign}= <{self._pick(NUMERIC)}>" for sign in "+-*/%")]
        if type_ in INTEGRAL:
            forms += [f"# {sign}= <{self._pick(INTEGRAL)}>" for sign in ("^", "<<", ">>", ">>>")]
        if type_ == "boolean":
            forms += ["# &= <boolean>", "# |= <boolean>"]
        return self._fill(self._pick(forms), depth).replace("#", self._variable(type_, depth), 1)

    def _call(self, type_: str, depth: int) -> str:
        own = [
            f"{name}({', '.join(f'<{each}>' for each in parameters)})"
            for name, result, parameters in self._methods
            if result == type_
        ]
        call = self._pick(own if own and self._random.random() < 0.5 else CALLS[type_])
        return f"({type_}) ({self._fill(call, depth)})"  # the cast unboxes

    def _choice(self, type_: str, depth: int) -> str:
        value = f"<{type_}>"
        # No try statement stands in a switch expression here, because javac 17 crashes on some.
        switch = f"({type_}) switch (<small>) {{ case 0, 2 -> {value}; default -> {value}; }}"
        return self._fill(self._pick([f"<boolean> ? {value} : {value}"] * 3 + [switch]), depth)
