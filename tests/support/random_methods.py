"""Seeded random methods, for comparing the symbolic engine with the kernel."""

import struct

PARAMETERS = {"i": "int", "j": "int", "l": "long", "b": "byte", "c": "char", "d": "double"}
DECLARED = ", ".join(f"{type_} {name}" for name, type_ in PARAMETERS.items())
_EDGES = [0, 1, -1, 2, 7, 31, 32, 33, 63, 64, 255, -128, 2**31 - 1, -(2**31), 2**63 - 1, -(2**63)]
_REALS = [0.0, -0.0, 0.5, -2.5, 1e10, -1e19, 1e300, float("inf"), float("nan"), 16777217.0]
_BITS = {"int": 32, "long": 64, "byte": 8, "char": 16}


def literal(type_, value):
    if type_ == "double":
        return f"Double.longBitsToDouble({value}L)"
    return f"{value}L" if type_ == "long" else f"({type_}) {value}"


def some_value(rng, type_):
    """A double is given as its bits."""
    if type_ == "double":
        return struct.unpack("q", struct.pack("d", rng.choice(_REALS)))[0]
    bits = _BITS[type_]
    value = rng.choice([*_EDGES, rng.getrandbits(bits)]) % 2**bits
    return value - 2**bits * (type_ != "char" and value >= 2 ** (bits - 1))


def integral(rng, depth):
    if depth == 0:
        type_ = rng.choice(["int", "long"])
        return rng.choice([*"ijlbcij", f"({literal(type_, some_value(rng, type_))})"])
    left, right = integral(rng, depth - 1), integral(rng, rng.randrange(depth))
    operator = rng.choice(["+", "-", "*", "&", "|", "^", "<<", ">>", ">>>"])
    comparison = rng.choice(["<", "<=", "==", "!="])
    type_ = rng.choice(["int", "long", "byte", "short", "char"])
    real = rng.choice(["d", "(float) d", "-d", f"d {rng.choice('+-*/')} (float) {right}"])
    return rng.choice(
        [
            *[f"({left} {operator} {right})"] * 4,
            f"({left} {rng.choice('/%')} ({right} | 1))",
            f"({rng.choice('-~')}{left})",
            f"(({type_}) {left})",
            f"({left} {comparison} {right} ? {left} : 3)",
            rng.choice([f"(({type_}) ({real}))", f"({real} {comparison} {left} ? 1 : 2)"]),
        ]
    )


def heap_method(rng, name):
    """Of two nodes `a` and `b`. Each clause and each statement has a line."""

    def node():
        return rng.choice("ab") + ".next" * rng.choice([0, 0, 0, 1, 1, 2])

    def test(old=str):
        return rng.choice(
            [
                f"{node()} {rng.choice(['==', '!='])} {old(rng.choice([node(), node(), 'null']))}",
                f"{node()}.value {rng.choice(['==', '<='])} {old(f'{node()}.value')}",
                f"{node()} instanceof Marked",
            ]
        )

    def statement():
        simple = [
            f"{node()}.next = {rng.choice([node(), node(), 'null', 'new Node()'])};",
            f"{node()}.value = {rng.choice([f'{node()}.value', '1'])};",
            f"assert {test()} || {test()} || {test()};",
        ]
        return f"if ({test()}) " * rng.randrange(2) + rng.choice(simple)

    def promise():
        reach = [f"\\old(\\reach(a)).has({node()})", f"!\\fresh({node()})"]
        return rng.choice([*[test(lambda each: f"\\old({each})")] * 4, *reach])

    clauses = [f"requires {node()} != null && {test()};"] * rng.randrange(2)
    clauses += [f"assignable a.next, {node()}.value, {node()}.next;"] * rng.randrange(2)
    clauses += [f"ensures {promise()} || {promise()} || {promise()};" for _ in range(2)]
    lines = [f"//@ {each}" for each in clauses]
    body = [statement() for _ in range(rng.randint(1, 3))]
    return "\n".join([*lines, f"static void {name}(Node a, Node b) {{", *body, "}"])
