"""Seeded random classes for several threads, with contracts, to run under a generated harness.

A class takes a few methods from one or two parts, and perhaps a slip. Nothing relies on a class
with no slip being right, or on one with a slip being wrong.
"""

import random
import re
import textwrap
from typing import NamedTuple

from support.shared_class_parts import GUARDED, UNGUARDED, WAITING

PACKAGES = ["util", "util.concurrent", "util.concurrent.atomic", "util.concurrent.locks"]
CHOICE = re.compile(r"\[\[(.*?)\]\]", re.DOTALL)
SECTION = re.compile(r"(WRITE|READ|TRY|NONE)\{(.*?)\}END", re.DOTALL)
ONE_SECTION = re.compile(
    r"(\w+ \w+\([\w ]*\)[\w ]*\{)\s*(?:WRITE|READ)\{(.*)\}END\s*\}$", re.DOTALL
)


class Guard(NamedTuple):
    """How a class protects its sections. In each kind of section, `@` stands for the body."""

    fields: str
    sections: dict[str, str]
    signals: dict[str, str] | None = None


def _monitor(fields, on):
    section = f"synchronized ({on}) {{@}}"
    sections = {"WRITE": section, "READ": section, "TRY": f"if (true) {section}"}
    calls = {"WAIT_A_WHILE": "wait(1)", "WAIT": "wait()", "WAKE_ONE": "notify()"}
    calls["WAKE_ALL"] = "notifyAll()"
    return Guard(fields, sections, {word: f"{on}.{call}" for word, call in calls.items()})


def _held(take, give):
    return f"{{ {take}; try {{@}} finally {{ {give}; }} }}"


def _tried(attempt, give):
    return f"if ({attempt}) try {{@}} finally {{ {give}; }}"


def _lock(kind, write, read, tried):
    fields = f"final {kind} lock = new {kind}([[false ~ false ~ true]]);\n"
    fields += f"final Condition changed = {write}.newCondition();"
    sections = {
        "WRITE": _held(f"{write}.lock()", f"{write}.unlock()"),
        "READ": _held(f"{read}.lock()", f"{read}.unlock()"),
        "TRY": _tried(f"{tried}.tryLock()", f"{tried}.unlock()"),
    }
    calls = {"WAIT_A_WHILE": "awaitNanos(1)", "WAIT": "await()", "WAKE_ONE": "signal()"}
    calls["WAKE_ALL"] = "signalAll()"
    return Guard(fields, sections, {word: f"changed.{call}" for word, call in calls.items()})


def _mutex(fields, take, attempt, give):
    held = _held(take, give)
    return Guard(fields, {"WRITE": held, "READ": held, "TRY": _tried(attempt, give)})


METHODS = _monitor("", "this")
"""A method that is one section is `synchronized`."""
_WRITE, _READ, _SEIZE = "lock.writeLock()", "lock.readLock()", "taken.compareAndSet(false, true)"
GUARDS = [
    *[METHODS] * 4,
    _monitor("final Object lock = new Object();", "lock"),
    *[_lock("ReentrantLock", "lock", "lock", "lock")] * 3,
    *[_lock("ReentrantReadWriteLock", _WRITE, _READ, _WRITE)] * 3,
    _lock("ReentrantReadWriteLock", _WRITE, _READ, _READ),
    _mutex(
        "final Semaphore mutex = new Semaphore(1);",
        "mutex.acquireUninterruptibly()",
        "mutex.tryAcquire()",
        "mutex.release()",
    ),
    _mutex(
        "final AtomicBoolean taken = new AtomicBoolean();",
        f"while (!{_SEIZE}) Thread.onSpinWait()",
        _SEIZE,
        "taken.set(false)",
    ),
]
PARTS = GUARDED | WAITING | UNGUARDED
NAMES = [*PARTS, "pair", "pair", "buffer", "buffer", "gate", "map", "map", "future"]
# In these, only the order of the earlier calls tells a right exception or wait from a wrong one.
NAMES += ["stock", "tokens"] * 2


def random_shared_class(seed):
    """The source of the class `C<seed>`."""
    draw = random.Random(seed)
    names = list(dict.fromkeys(draw.choices(NAMES, k=draw.choice([1, 1, 1, 2]))))
    waits = any(name in WAITING for name in names)
    guard = draw.choice([each for each in GUARDS if each.signals or not waits])
    fields, methods = [], []
    for name in names:
        own, *offered = textwrap.dedent(PARTS[name]).strip().split("\n\n")
        taken = [each[1:] for each in offered if each.startswith("+")]
        others = [each for each in offered if not each.startswith("+")]
        wanted = max(draw.choice([2, 2, 3]) + 1 - len(names) - len(taken), 0)
        fields.append(own)
        methods += taken + draw.sample(others, min(wanted, len(others)))
    if any(name not in UNGUARDED for name in names):
        fields.append(guard.fields)
    text = _chosen("\n\n".join(["\n".join(fields), *methods]), draw)
    share = draw.choice([0, 0, 0.5, 1])
    text = re.sub("ATOMIC ", lambda _: "/*@ atomic @*/ " * (draw.random() < share), text)
    members = "\n\n".join(_guarded(each, guard) for each in text.split("\n\n"))
    imports = " ".join(f"import java.{package}.*;" for package in PACKAGES)
    return f"{imports}\npublic class C{seed} {{\n{textwrap.indent(members, '    ')}\n}}\n"


def _chosen(text, draw):
    """Makes every choice. At most one is a slip."""
    sites = [each.start() for each in CHOICE.finditer(text) if "~ ?" in each[1]]
    slipped = draw.choice(sites) if sites and draw.random() < 0.55 else None

    def choose(match):
        options = [each.strip() for each in match[1].split("~")]
        fitting = [each for each in options if each.startswith("?") == (match.start() == slipped)]
        return draw.choice(fitting).removeprefix("?")

    return CHOICE.sub(choose, text)


def _guarded(member, guard):
    if guard is METHODS and member.count("}END") == 1:
        member = ONE_SECTION.sub(r"synchronized \1\2}", member)
    sections = {"NONE": "{@}", **guard.sections}
    member = SECTION.sub(lambda match: sections[match[1]].replace("@", match[2]), member)
    for word, call in (guard.signals or {}).items():
        member = member.replace(word, call)
    return member
