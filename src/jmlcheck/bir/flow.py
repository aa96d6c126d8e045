"""Control flow and liveness within a function."""

from collections.abc import Iterator, Sequence

from jmlcheck.bir.code import Body, Instruction
from jmlcheck.bir.ops import BEGIN_CHECKS, BRANCHES, NO_SUCCESSOR, Op

_WRITES = {Op.GET_FIELD: Op.SET_FIELD, Op.GET_GLOBAL: Op.SET_GLOBAL}
_CANNOT_FAIL = frozenset({Op.CONSTANT, Op.MOVE, Op.ADD, Op.SUB, Op.WRAP})


def jump_targets(instruction: Instruction) -> tuple[int, ...]:
    if instruction.op is Op.JUMP or instruction.op in BRANCHES:
        return (instruction.operand,)
    if instruction.op is Op.SELECT:
        return (*instruction.operand.targets.values(), instruction.operand.default)
    return ()


def successors(instruction: Instruction, index: int) -> tuple[int, ...]:
    targets = jump_targets(instruction)
    if targets and instruction.op not in BRANCHES:
        return targets
    return targets if instruction.op in NO_SUCCESSOR else (index + 1, *targets)


def has_exit(body: Body, head: int) -> bool:
    """Whether the loop that jumps back to `head` can be left, other than by an exception."""
    code = body.code
    last = max(index for index, each in enumerate(code) if head in jump_targets(each))
    seen, work = {head}, [head]
    while work:
        index = work.pop()
        if code[index].op is Op.LEAVE_FUNCTION:
            return True
        for target in successors(code[index], index):
            goes_round_another = target <= index and (target < head or index > last)
            if goes_round_another:
                return True
            if target not in seen:
                seen.add(target)
                work.append(target)
    return False


def live_registers(body: Body) -> tuple[list[int], list[int]]:
    """Bit sets for each instruction: the registers live before it, and while it is in a call."""
    count = len(body.code)
    catchers: list[tuple[tuple[int, int], ...]] = [()] * count
    for handler in body.handlers:
        for index in range(handler.begin, handler.end):
            catchers[index] += ((handler.target, ~(1 << handler.exception)),)

    facts = []
    has_loop = any(handler.target < handler.end for handler in body.handlers)
    for index, instruction in enumerate(body.code):
        used = body.pinned
        for argument in instruction.args:
            used |= 1 << argument
        kept = -1 if instruction.dst is None else ~(1 << instruction.dst)
        following = successors(instruction, index)
        has_loop = has_loop or (bool(following) and min(following) <= index)
        facts.append((index, used, kept, following, catchers[index]))
    facts.reverse()

    before, during = [0] * count, [0] * count
    while True:
        previous = before.copy()
        for index, used, kept, following, its_catchers in facts:
            live = 0
            for successor in following:
                live |= before[successor]
            live = live & kept | body.pinned
            for target, without_exception in its_catchers:
                live |= before[target] & without_exception
            # These are tried again after any initialiser that their checks need.
            during[index] = live | used if body.code[index].op in BEGIN_CHECKS else live
            before[index] = live | used
        if not has_loop or before == previous:
            return before, during


def self_feeding_reads(body: Body, live_after: Sequence[int]) -> Iterator[int]:
    """The reads whose value goes nowhere but back where it came from, as in `hits++`."""
    for start, read in enumerate(body.code):
        if read.op not in _WRITES or read.dst is None:
            continue
        derived = 1 << read.dst
        owners = {*read.args} - {read.dst}
        for index in range(start + 1, len(body.code)):
            each = body.code[index]
            if each.op is _WRITES[read.op] and each.operand == read.operand:
                if owners.issuperset(each.args[:-1]) and not derived & live_after[index]:
                    yield start
                break
            is_global = each.op is Op.INITIALISE and read.op is Op.GET_GLOBAL
            if is_global and each.operand.group is read.operand.group:
                continue  # It was done before the read.
            if each.op not in _CANNOT_FAIL or each.dst is None:
                break
            is_derived = any(derived >> argument & 1 for argument in each.args)
            is_owner = each.op is Op.MOVE and each.args[0] in owners
            owners = owners | {each.dst} if is_owner else owners - {each.dst}
            derived = derived & ~(1 << each.dst) | is_derived << each.dst
