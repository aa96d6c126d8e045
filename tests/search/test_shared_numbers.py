"""Python, the kernel and the Java runtime each spell out some numbers, and must agree on them."""

import re
from pathlib import Path

import pytest

import jmlcheck
from jmlcheck.base.options import SearchOrder
from jmlcheck.bir import ops
from jmlcheck.bir.code import Role
from jmlcheck.bir.properties import Connective
from jmlcheck.bir.types import Access, Trait
from jmlcheck.engines.explicit import _kernel
from jmlcheck.engines.explicit.history_monitor import Wait
from jmlcheck.engines.explicit.search import Part
from jmlcheck.engines.findings import SPURIOUS, Refusal, RefusalCode
from jmlcheck.run.explain.refusals import reason_text
from jmlcheck.translator.targets.generated import protocol
from jmlcheck.translator.targets.generated.exceptions import Standing
from jmlcheck.translator.targets.generated.outside import Openness
from jmlcheck.translator.targets.generated.shapes import Shape

RUNTIME = Path(jmlcheck.__file__).with_name("runtime") / "jmlcheck"
PYTHONS_NAMES = {
    # The kernel's
    "INIT_FAILED": "FAILED",
    "VALUE_LIKE": "VALUE",
    "DEPTH": "DFS",
    "BREADTH": "BFS",
    # Java's
    "NULL_POINTER": "NULL",
    "NEGATIVE_SIZE": "NEGATIVE_LENGTH",
    "ARRAY_STORE": "STORE",
    "MONITOR_NOT_HELD": "NOT_OWNER",
}


def renamed(pairs):
    return {PYTHONS_NAMES.get(name, name): int(number) for name, number in pairs}


def kernel(group):
    members = _kernel.NUMBERS[group].items()
    return renamed((re.sub(r"\B(?=[A-Z])", "_", name).upper(), each) for name, each in members)


def python(enum):
    return {name: int(member) for name, member in enum.__members__.items()}


def java(path):
    text = (RUNTIME / f"{path}.java").read_text(encoding="utf-8")
    return renamed(re.findall(r"static final int (\w+) = (-?\d+);", text))


def without(numbers, *names):
    assert numbers.keys() >= set(names)
    return {name: number for name, number in numbers.items() if name not in names}


MODES = without(python(ops.Mode), "BLOCKING")
SAME = {
    "Fault": python(ops.Fault),
    "InitState": python(ops.InitState),
    "Mode": MODES,
    "WaitResult": python(ops.WaitResult),
    "Whom": python(ops.Whom),
    "Posture": python(ops.Posture),
    "Optimism": python(ops.Optimism),
    "Wait": without(python(Wait), "UNDECIDED"),
    "Happening": python(protocol.Happening),
    "Openness": python(Openness),
    "Order": {order.name: at for at, order in enumerate(SearchOrder)},
    "Connective": python(Connective),
    "Access": without(python(Access), "PLAIN") | {"REFERENCE": kernel("Access")["REFERENCE"]},
    "Trait": without(python(Trait), "NONE"),
    "Role": without(python(Role), "NONE"),
}
"""Python's copy of each of the kernel's enums."""
PARAMETERS = {name.upper(): at for at, name in enumerate(protocol.Parameters._fields)}
AFTER_PARAMETERS = {
    name: len(PARAMETERS) + at for at, name in enumerate((*Part._fields, "looks", "numbering"))
}
IN_JAVA = {
    "vm/Faults": python(ops.Fault),
    "vm/Vm": {
        **MODES,
        "GUARD": kernel("Other")["GUARD"],
        **python(ops.WaitResult),
        **python(ops.Whom),
        **python(ops.Posture),
        **python(ops.Optimism),
    },
    "harness/Catalog": without(python(Standing), "VIOLATION") | python(Shape),
    "harness/Numbers": {**python(protocol.Numbering), "ANONYMOUS": protocol.ANONYMOUS, "END": 32},
    "harness/Scenario": {
        **without(PARAMETERS, "IS_CONCURRENT"),
        "PART": AFTER_PARAMETERS["number"],
        "PARTS": AFTER_PARAMETERS["total"],
        "LOOKS": AFTER_PARAMETERS["looks"],
        "NUMBERING": AFTER_PARAMETERS["numbering"],
        **kernel("When"),
        **python(protocol.Happening),
        "NOT_LINEARIZABLE": protocol.NOT_LINEARIZABLE,
        "NOT_EXCUSED": protocol.NOT_EXCUSED,
        "MOST_CALLS": protocol.MOST_CALLS,
    },
}
"""All the constants of each of these classes."""


@pytest.mark.parametrize("group", SAME)
def test_the_kernel_has_pythons_numbers(group):
    assert kernel(group) == SAME[group]


@pytest.mark.parametrize("path", IN_JAVA)
def test_the_runtime_has_the_same_numbers(path):
    assert java(path) == IN_JAVA[path]


def test_the_kernels_topics_are_the_runtimes():
    topics = java("vm/Topics")
    assert kernel("Topic").items() <= topics.items()
    assert len(set(topics.values())) == len(topics)


def test_single_numbers_agree():
    assert kernel("Other")["SPURIOUS"] == SPURIOUS
    assert kernel("Other")["MOST_CLIENTS"] == protocol.MOST_THREADS
    assert kernel("Other")["ANONYMOUS"] == protocol.ANONYMOUS


def test_bits_that_one_side_adds_are_free():
    assert kernel("Access")["REFERENCE"] not in python(Access).values()
    assert java("vm/Waits")["LEVEL_WINS"] not in MODES.values()
    assert max(MODES.values()) < kernel("Other")["GUARD"]


def test_no_enum_of_the_kernel_goes_uncompared():
    # The loader reads the numbers of `Kind` from the kernel, so those have no copy.
    assert _kernel.NUMBERS.keys() - SAME.keys() == {"When", "Topic", "Other", "Kind"}


def test_each_of_the_kernels_refusals_has_words_of_its_own():
    assert list(RefusalCode) == _kernel.REASONS
    messages = {reason_text(Refusal(code, None, None, None, "x")) for code in RefusalCode}
    assert len(messages) == len(RefusalCode)
