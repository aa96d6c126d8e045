"""A counterexample state by state, as the HTML report shows it. It imports nothing of jmlcheck."""

from enum import StrEnum

from msgspec import Struct


class Slot(Struct, frozen=True):
    """A field, an element or a local variable."""

    name: str
    text: str
    target: int | None = None
    """The `id` of the object that it refers to, unless that is a string, a box or a constant."""


class ObjectView(Struct, frozen=True):
    """An object or array in a snapshot."""

    id: int
    """The same for the same object throughout one trace."""
    name: str
    is_library: bool
    slots: tuple[Slot, ...]
    left_out: int = 0
    """The elements of a long array that `slots` lacks."""
    is_array: bool = False
    class_name: str = ""
    """`name` may lack it, since an object of the JDK is named after the field that holds it."""


class FrameView(Struct, frozen=True):
    """A stack frame in a snapshot."""

    method: str
    file: str
    line: int
    locals: tuple[Slot, ...]
    """Those that the code will still use."""


class Activity(StrEnum):
    """The status of a thread in a snapshot."""

    RUNNABLE = "runnable"
    WAITING = "waiting"
    """It is in the wait set of `awaited`."""
    BLOCKED = "blocked"
    ENDED = "ended"


class ThreadView(Struct, frozen=True):
    """A thread in a snapshot, with its locks and its stack."""

    name: str
    activity: Activity
    awaited: str | None
    """The lock, condition or thread that keeps it from moving."""
    locks: tuple[str, ...]
    frames: tuple[FrameView, ...]
    """Those in the user's code, innermost first."""


class Snapshot(Struct, frozen=True):
    """The threads and objects of one state."""

    threads: tuple[ThreadView, ...]
    """A thread that has ended may be absent."""
    objects: tuple[ObjectView, ...]
    """What the threads and the static fields lead to. A class's static fields are one object."""
    is_partial: bool = False
    """There were too many objects, so a slot's `target` may be absent."""


class Moment(Struct, frozen=True):
    """One event of a trace, with the state that follows it."""

    thread: str
    file: str | None
    line: int | None
    text: str
    matters: bool
    """The text report would give it a high priority."""
    snapshot: Snapshot | None
    """The state just after it. The early moments of a very long trace have none."""
    entry: int | None
    """The index of the moment whose state `\\old` means here, if a contract is pending."""


class SnapshotTrace(Struct, frozen=True):
    """A counterexample as a list of moments, with the sources that they refer to."""

    moments: tuple[Moment, ...]
    sources: tuple[tuple[str, str], ...]
    """Each file that it mentions and that could be read, with its text."""
