"""What a real client could do to a waiting call, and a generated harness cannot."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from jmlcheck.translator.classes.bytecode import Insn, methods_named_by
from jmlcheck.translator.classes.classfile import ABSTRACT, PUBLIC, ClassFile, Method
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import BOXES, descriptor_of
from jmlcheck.translator.classes.hierarchy import Classes
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.operations import Operation
from jmlcheck.translator.targets.generated.plain_values import A_STRING

_NUMBERS = {each for letter in "BCSIJFD" for each in (letter, descriptor_of(BOXES[letter]))}
_POOLED = {-1, 0, 1, 2}
_TEXT_TEST = re.compile(r"java/lang/String\.(equals.*|hashCode|\w+With|contains|matches|length)")
_CONCURRENT = "java/util/concurrent/"
_SYNCHRONIZERS = tuple(
    _CONCURRENT + name
    for name in (
        *("Future", "CompletionStage", "BlockingQueue", "Semaphore", "CountDownLatch", "Phaser"),
        *("CyclicBarrier", "Exchanger", "locks/Lock", "locks/ReadWriteLock", "locks/Condition"),
        *("locks/StampedLock", "locks/AbstractOwnableSynchronizer"),
    )
)


class Openness(IntEnum):
    """What a call might do with values beyond its pools. The kernel has the same numbers."""

    CLOSED = 0
    OPEN = 1
    """If it changes the object at all, it could change it in other ways."""
    KEYED = 2
    """Its code looks for such a value."""


def is_synchronizer(classes: Classes, descriptor: str) -> bool:
    if descriptor[0] != "L":
        return False
    return any(classes.extends(classes[descriptor[1:-1]], each) for each in _SYNCHRONIZERS)


def has_outside_calls(classes: Classes, cls: ClassFile, calls: Calls) -> bool:
    """A method is left out, one runs until it is interrupted, or clients hold the locks."""
    methods = [each.method for each in calls.operations if not each.is_on_result]
    is_task = classes.extends(cls, "java/lang/Runnable") and any(e.name == "run" for e in methods)
    asks = (member.name for each in methods for member in _called_by(each))
    return (
        calls.leaves_out
        or is_task
        or not {"isInterrupted", "interrupted"}.isdisjoint(asks)
        or any(each.startswith(f"L{_CONCURRENT}locks/") for each in _held(classes, cls, calls))
    )


def has_outside_signals(classes: Classes, cls: ClassFile, calls: Calls) -> bool:
    """Clients hold something that a call could wait for."""
    held = _held(classes, cls, calls)
    return any(is_synchronizer(classes, e) or _can_signal(classes, e, cls) for e in held)


def has_outside_values(classes: Classes, calls: Calls) -> bool:
    """A callback may answer otherwise one day, and an argument may be changed."""

    def may_change(cls: ClassFile) -> bool:
        if not cls.is_interface:
            return not cls.is_jdk or cls.name.startswith(_CONCURRENT)
        methods = (e for above in classes.hierarchy(cls) for e in above.methods.values())
        return any(each.access & ABSTRACT and each.result_type != "V" for each in methods)

    return any(may_change(classes[each[1:-1]]) for each in _given(calls) if each[0] == "L")


def openness(operation: Operation) -> Openness:
    types = {each.descriptor for each in operation.parameters}
    has_numbers = not types.isdisjoint(_NUMBERS)
    insns = operation.method.code.insns if operation.method.code else []
    # A constant that the pools lack, just before a comparison.
    tests_number = any(
        (step.name == "switch" and not _POOLED.issuperset(step.args[1]))
        or (_is_unpooled(before) and step.name in ("branch", "compare"))
        for before, step in pairwise(insns)
    )
    tests_text = any(
        _TEXT_TEST.fullmatch(f"{e.owner}.{e.name}") for e in _called_by(operation.method)
    )
    if (has_numbers and tests_number) or (A_STRING in types and tests_text):
        return Openness.KEYED
    return Openness.OPEN if has_numbers or A_STRING in types else Openness.CLOSED


def _is_unpooled(step: Insn) -> bool:
    value = step.args[0].value if step.name == "literal" else None
    return isinstance(value, int | float) and value not in _POOLED


def _called_by(method: Method) -> Iterator[Member]:
    insns = method.code.insns if method.code else ()
    return (member for each in insns for member in methods_named_by(each))


def _held(classes: Classes, cls: ClassFile, calls: Calls) -> list[str]:
    fields = (each for owner in classes.hierarchy(cls) for each in owner.fields.values())
    return [*_given(calls), *(each.descriptor for each in fields if each.access & PUBLIC)]


def _given(calls: Calls) -> set[str]:
    own = (each for each in (*calls.makers, *calls.operations) if not each.is_on_result)
    parameters = (e for each in own for e in each.parameters)
    passed = {e.descriptor for e in parameters if e.name != "this" and not e.needs_result}
    return passed.union(*(each.given for each in calls.recipes))


def _can_signal(classes: Classes, descriptor: str, served: ClassFile) -> bool:
    """Whether it is another class of the program that a thread could wait in."""
    if descriptor[0] != "L" or descriptor == descriptor_of(served.name):
        return False
    own = [each for each in classes.superclasses(classes[descriptor[1:-1]]) if not each.is_jdk]
    fields = (field.descriptor for each in own for field in each.fields.values())
    notifies = any(b"notify" in each.data for each in own)
    return notifies or any(is_synchronizer(classes, each) for each in fields)
