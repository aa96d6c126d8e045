"""What a real client could do to a waiting call, and a generated harness cannot."""

from jmlcheck.translator.harness.calls import Calls
from jmlcheck.translator.jvm.classes import Classes
from jmlcheck.translator.jvm.classfile import PUBLIC, ClassFile
from jmlcheck.translator.jvm.descriptors import descriptor_of

_CONCURRENT = "java/util/concurrent/"
_SYNCHRONIZERS = tuple(
    _CONCURRENT + name
    for name in (
        *("Future", "CompletionStage", "BlockingQueue", "Semaphore", "CountDownLatch", "Phaser"),
        *("CyclicBarrier", "Exchanger", "locks/Lock", "locks/ReadWriteLock", "locks/Condition"),
        *("locks/StampedLock", "locks/AbstractOwnableSynchronizer"),
    )
)


def is_synchronizer(classes: Classes, descriptor: str) -> bool:
    if descriptor[0] != "L":
        return False
    return any(classes.extends(classes[descriptor[1:-1]], each) for each in _SYNCHRONIZERS)


def has_outside_signals(classes: Classes, cls: ClassFile, calls: Calls) -> bool:
    """A method is left out, or clients hold something that a call could wait for."""
    public = (each for owner in classes.hierarchy(cls) for each in owner.fields.values())
    held = [*_given(calls), *(each.descriptor for each in public if each.access & PUBLIC)]
    return calls.leaves_out or any(
        is_synchronizer(classes, each) or _can_signal(classes, each, cls) for each in held
    )


def has_outside_values(classes: Classes, calls: Calls) -> bool:
    """A callback may answer otherwise one day, and an argument may be changed."""
    objects = (classes[each[1:-1]] for each in _given(calls) if each[0] == "L")
    return any(e.is_interface or not e.is_jdk or e.name.startswith(_CONCURRENT) for e in objects)


def _given(calls: Calls) -> set[str]:
    parameters = (e for each in (*calls.makers, *calls.operations) for e in each.parameters)
    return {each.descriptor for each in parameters if each.name != "this" and not each.needs_result}


def _can_signal(classes: Classes, descriptor: str, served: ClassFile) -> bool:
    """Whether it is another class of the program that a thread could wait in."""
    if descriptor[0] != "L" or descriptor == descriptor_of(served.name):
        return False
    own = [each for each in classes.superclasses(classes[descriptor[1:-1]]) if not each.is_jdk]
    fields = (field.descriptor for each in own for field in each.fields.values())
    notifies = any(b"notify" in each.data for each in own)
    return notifies or any(is_synchronizer(classes, each) for each in fields)
