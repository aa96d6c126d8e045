"""Seeded random models and formulas, as BIR, as Promela, and as a graph that Python walks."""

import random
from dataclasses import dataclass

VARIABLES, SIZE = ("x", "y", "z"), 3
ATOMS = ("x == 0", "y == 1", "z != 0", "x < y", "x == z", "y == 2")


@dataclass(frozen=True)
class Transformation:
    guard: str
    actions: tuple[tuple[str, str], ...]
    target: int | None
    """None ends the thread."""


class Model:
    """A thread is a list of locations, and a location a list of transformations."""

    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.kinds = [self._thread() for _ in range(rng.randint(1, 3))]
        self.counts = [rng.choice((1, 1, 2)) if len(self.kinds) < 3 else 1 for _ in self.kinds]
        pairs = zip(self.kinds, self.counts, strict=True)
        self.threads = [kind for kind, count in pairs for _ in range(count)]

    def _thread(self):
        rng, size = self.rng, self.rng.randint(1, 3)

        def transformation(at):
            guard = rng.choice(ATOMS) if rng.random() < 0.35 else "0 == 0"
            values = (f"{rng.choice(VARIABLES)} + {rng.randrange(SIZE)}", str(rng.randrange(SIZE)))
            actions = [(rng.choice(VARIABLES), rng.choice(values))] * (rng.random() < 0.85)
            target = rng.choices([(at + 1) % size, rng.randrange(size), None], [12, 6, 1])[0]
            return Transformation(guard, tuple(actions), target)

        return [[transformation(at) for _ in range(rng.choice((1, 1, 2)))] for at in range(size)]

    def bir(self):
        lines = ["system R {", *(f"int wrap (0, {SIZE - 1}) {each};" for each in VARIABLES)]
        for number, (kind, count) in enumerate(zip(self.kinds, self.counts, strict=True)):
            lines.append(f"active [{count}] thread T{number}() {{")
            for at, location in enumerate(kind):
                lines.append(f"loc l{at}:")
                for each in location:
                    actions = "".join(f"{name} := {value}; " for name, value in each.actions)
                    jump = "return" if each.target is None else f"goto l{each.target}"
                    lines.append(f"when {each.guard} do {{ {actions}}} {jump};")
            lines.append("}")
        return "\n".join([*lines, "}"])

    def promela(self, name):
        """A thread that ends blocks for ever, since SPIN would take a step to remove it."""
        lines = []
        for number, thread in enumerate(self.threads):
            lines.append(f"proctype {name}_{number}() {{ byte at; do")
            for at, location in enumerate(thread):
                for each in location:
                    actions = "".join(
                        f"{key} = ({value}) % {SIZE}; " for key, value in each.actions
                    )
                    target = 9 if each.target is None else each.target
                    lines.append(
                        f":: d_step {{ at == {at} && {each.guard} -> {actions}at = {target} }}"
                    )
            lines.append("od }")
        return "\n".join(lines)

    def graph(self):
        """By state, each move's thread and target. Where there is none, the run stays."""
        start = (0,) * len(VARIABLES), (0,) * len(self.threads)
        moves, work = {}, [start]
        while work:
            if (state := work.pop()) not in moves:
                moves[state] = [*self._moves(state)] or [(None, state)]
                work += (target for _, target in moves[state])
        return start, moves

    def _moves(self, state):
        values, places = state
        for number, (thread, at) in enumerate(zip(self.threads, places, strict=True)):
            for each in () if at is None else thread[at]:
                if holds(each.guard, state):
                    now = dict(zip(VARIABLES, values, strict=True))
                    for name, value in each.actions:
                        now[name] = eval(value, {}, now) % SIZE
                    moved = (*places[:number], each.target, *places[number + 1 :])
                    yield number, (tuple(now.values()), moved)


def holds(atom, state):
    return eval(atom, {}, dict(zip(VARIABLES, state[0], strict=True)))


def formula(rng, depth, unary, binary):
    """An atom, or a tuple of an operator and its operands."""
    if depth == 0:
        return rng.choice(ATOMS)
    operator = rng.choice((*unary, *binary))
    depths = [depth - 1] + [rng.randrange(depth)] * (operator in binary)
    rng.shuffle(depths)
    return operator, *(formula(rng, each, unary, binary) for each in depths)


def spelled(tree, *, for_spin=False):
    if isinstance(tree, str):
        return f"({tree})" if for_spin else f"{{{tree}}}"
    operator, *operands = tree
    parts = [spelled(each, for_spin=for_spin) for each in operands]
    if for_spin:
        operator = {"G": "[]", "F": "<>", "R": "V"}.get(operator, operator)
    if len(parts) == 1:
        return f"({operator} {parts[0]})"
    if operator[0] in "AE":
        return f"{operator[0]}[{parts[0]} {operator[1]} {parts[1]}]"
    return f"({parts[0]} {operator} {parts[1]})"
