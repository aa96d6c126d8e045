"""The methods of `jmlcheck.harness.Catalog`: facts about calls, and a number for each value."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from jmlcheck.base.variants import BASIC, Focus, Variant
from jmlcheck.translator.classes.classfile import ClassFile, Method
from jmlcheck.translator.classes.descriptors import BOXES, descriptor_of, short_name
from jmlcheck.translator.classes.values import quoted
from jmlcheck.translator.lowering.linker import Linker
from jmlcheck.translator.targets.generated import outside
from jmlcheck.translator.targets.generated.calls import Calls
from jmlcheck.translator.targets.generated.exceptions import Exceptions, Standing
from jmlcheck.translator.targets.generated.excerpts import Excerpts, excerpt_key
from jmlcheck.translator.targets.generated.facts import fields_read_by
from jmlcheck.translator.targets.generated.handles import Handles
from jmlcheck.translator.targets.generated.menus import Menu
from jmlcheck.translator.targets.generated.operations import Operation
from jmlcheck.translator.targets.generated.protocol import MOST_CALLS, Event, Happening, Mishap
from jmlcheck.translator.targets.generated.shapes import Shape, Shapes
from jmlcheck.translator.targets.generated.values import Values

_LETTERS = {descriptor_of(box): letter for letter, box in BOXES.items()}


class Catalog:
    """The implementation of `jmlcheck.harness.Catalog` for one class under test."""

    def __init__(self, linker: Linker, cls: ClassFile, calls: Calls) -> None:
        self._linker = linker
        self._classes = linker.classes
        self._class = cls
        self._calls = calls
        self._operations = [*calls.operations, *calls.makers]
        self._firsts = [0, *accumulate(each.count for each in self._operations)]
        self._handles = Handles(linker, cls)
        self._menu_numbers: dict[object, int] = {}
        self.menus: list[Menu] = []
        self._exceptions = Exceptions(linker, cls, calls.generics)
        self._shapes = Shapes(linker, cls)
        self.values = Values()
        self.nothing()
        self.last_look = self.method_calls() + self.maker_calls()
        self.marked_atomic = linker.contracts.atomic_methods(
            each.method for each in calls.operations if not each.is_on_result
        )
        self.has_preconditions = any(
            case.requires
            for each in calls.operations
            for _, spec in linker.contracts.specs_binding(each.method, cls)
            for case in spec.cases
        )
        self.has_groups = bool(calls.groups)
        self.has_background_threads = False
        """Some path so far has started one."""
        self.kept: set[str] = set()
        """The methods that have given a result for a later call to take."""

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts(self._calls)

    def menu_for(self, variant: Variant, *, is_solo: bool) -> int:
        """Its index in `menus`. With `is_solo`, there is only one client."""
        key = variant.focus, variant.is_thinned, excerpt_key(variant), is_solo
        if key not in self._menu_numbers:
            if variant.most_calls:
                whole = self.menus[self.menu_for(BASIC, is_solo=is_solo)]
                menu = whole.with_courses(self.excerpts.courses(variant))
            else:
                menu = Menu(self._calls, variant, is_solo=is_solo)
            self._menu_numbers[key] = len(self.menus)
            self.menus.append(menu)
        return self._menu_numbers[key]

    def queries_that_read_as(self, clause: str) -> set[str]:
        """The methods with a result that read a field which this woven method reads."""
        # A region's clause has no method of its own, and says nothing of the call's end.
        methods = (each for cls in self._classes.of_user for each in cls.methods.values())
        woven = [each for each in methods if each.name == clause]
        read = fields_read_by(self._classes, woven)
        return {
            each.short_name
            for each in (operation.method for operation in self._calls.operations)
            if each.result_type != "V" and read & fields_read_by(self._classes, [each])
        }

    def method_of(self, call: int) -> Method | None:
        """None for what is no call of a method or a constructor."""
        return self._operation(call).method if call < self._firsts[-1] else None

    def method_name(self, call: int) -> str | None:
        """None for the making of the object, and for the last look at it."""
        return self._operation(call).method.short_name if call < self.method_calls() else None

    def describe(self, word: int) -> str:
        event = Event.of(word)
        if event.happening is not Happening.BEGINS:
            text = self.spelling(event.number)
            return f"{'throw' if self.values.is_thrown(event.number) else 'return'} {text}".rstrip()
        if event.call < self._firsts[-1]:
            return f"call {self._text(event.call)}"
        return f"begin with {self._calls.constructions[event.call - self._firsts[-1]].text}"

    def weigh(self, word: int) -> int:
        """A pool begins with its plainest values."""
        call = Event.of(word).call
        if call >= self._firsts[-1]:
            return 0
        operation = self._operation(call)
        return sum(operation.choices(self._index(call))) + (operation.mishap is Mishap.INTERRUPT)

    # Java calls the rest.

    def method_calls(self) -> int:
        return self._firsts[len(self._calls.operations)]

    def maker_calls(self) -> int:
        return self._firsts[-1] - self.method_calls() + len(self._calls.constructions)

    def branch_of(self, call: int) -> int:
        return bisect_right(self._firsts, call) - 1 + max(call - self._firsts[-1], 0)

    def choice_of(self, call: int, position: int) -> int:
        return self._operation(call).choices(self._index(call))[position]

    def group_of(self, call: int) -> int:
        method = self._operation(call).method
        return next(
            (index for index, group in enumerate(self._calls.groups) if method in group), -1
        )

    def offered(self, menu: int, course: int) -> int:
        return len(self.menus[menu][course])

    def offer(self, menu: int, course: int, index: int) -> int:
        return self.menus[menu][course][index]

    def repeats(self, menu: int) -> bool:
        return self.menus[menu].focus is Focus.REPEATED

    def may_stop_after(self, repetitions: int) -> bool:
        return repetitions in self._calls.repetitions

    def hands_over(self, menu: int) -> bool:
        return self.menus[menu].focus is Focus.CLIENTS

    def has_second(self, menu: int) -> bool:
        return self.hands_over(menu) and self._calls.has_second

    def mishap_of(self, call: int) -> int:
        return self._operation(call).mishap

    def is_handle(self, type_: str) -> bool:
        return self._handles.is_handle(self._classes[type_[1:-1]])

    def is_shareable(self, type_: str) -> bool:
        return self._handles.is_shareable(self._classes[type_[1:-1]])

    def call_back_text(self, call: int) -> str:
        return f"the callback calls {self._text(call)}"

    def gives_arguments(self, call: int) -> bool:
        operation = self._operation(call)
        return operation.method in self._calls.sources[operation.focus]

    def takes_result(self, call: int) -> bool:
        return any(each.earlier == 1 for each in self._operation(call).arguments(self._index(call)))

    def without_gaps(self, call: int, kept: int) -> int:
        operation = self._operation(call)
        indices = [index for index in range(MOST_CALLS) if kept >> index & 1]
        closer = {old + 1: old - new for new, old in enumerate(indices)}
        choices = operation.choices(self._index(call))
        # A pool lists the earlier results together, and in their order.
        moved = [
            choice - closer.get(parameter.pool[choice].earlier, 0)
            for parameter, choice in zip(operation.parameters, choices, strict=True)
        ]
        return call - self._index(call) + operation.index_of(moved)

    def switch_of(self, call: int) -> int:
        return self._linker.contracts.switches.of(self._operation(call).method.short_name)

    def has_outside_calls(self) -> bool:
        return outside.has_outside_calls(self._classes, self._class, self._calls)

    def has_outside_signals(self) -> bool:
        return outside.has_outside_signals(self._classes, self._class, self._calls)

    def has_outside_values(self) -> bool:
        return outside.has_outside_values(self._classes, self._calls)

    def note_background_thread(self) -> int:
        self.has_background_threads = True
        return 0

    def is_synchronizer(self, type_: str) -> bool:
        return outside.is_synchronizer(self._classes, type_)

    def classify(self, call: int, thrown: str, is_deliberate: bool) -> int:
        if call >= self._firsts[-1]:
            return Standing.VIOLATION
        method, cls = self._operation(call).method, self._classes[thrown[1:-1]]
        if self._operation(call).is_on_result and not self._handles.is_accident(method, cls):
            return Standing.DECLARED
        is_of_object = method.is_virtual and call < self.method_calls()
        seen_from = self._class if is_of_object else method.owner
        return self._exceptions.standing(method, seen_from, cls, is_deliberate=is_deliberate)

    def excuse(self, call: int, thrown: str) -> str:
        name = self._operation(call).method.short_name
        return f"{name} throws {short_name(thrown)}, as it also does when no calls overlap"

    def nothing(self) -> int:
        return self.values.number(("void",), "")

    def absent(self) -> int:
        return self.values.number(("null",), "null")

    def primitive(self, box: str, bits: int) -> int:
        return self.values.primitive(_LETTERS[box], bits)

    def bits(self, type_: str, slot: int, bits: int) -> int:
        if type_[0] == "[":
            return self.values.primitive(type_[1], bits)
        declared = self._shapes.declared(self._classes[type_[1:-1]], slot)
        return self.values.primitive(declared.descriptor, bits)

    def text(self, text: str) -> int:
        return self.values.number(("text", text), quoted(text))

    def constant(self, type_: str, name: str) -> int:
        return self.values.number(("constant", type_, name), name)

    def shared(self, index: int) -> int:
        name = "this" if index < 0 else self._calls.pools.instances.shared_names[index]
        return self.values.number(("shared", index), name)

    def outer(self, levels: int) -> int:
        return self.values.number(("outer", levels), "...")

    def thrown(self, type_: str) -> int:
        return self.values.thrown(type_[1:-1].replace("/", "."))

    def instance(self, type_: str) -> int:
        name = "lambda" if "$$Lambda$" in type_ else short_name(type_).rpartition("$")[2]
        name = "" if type_.endswith(("/FinalState;", "/Map$Entry;")) else name
        return self.values.number(("object", type_), name)

    def with_part(self, whole: int, part: int, is_ordered: bool) -> int:
        return self.values.with_part(whole, part, is_ordered=is_ordered)

    def field(self, type_: str, slot: int, value: int) -> int:
        declared = self._shapes.declared(self._classes[type_[1:-1]], slot)
        return value if declared.owner.is_jdk else self.values.titled(f"{declared.name} =", value)

    def titled(self, title: int, value: int) -> int:
        return self.values.titled(self.spelling(title), value)

    def title(self, text: str) -> int:
        return self.values.number(("title", text), text)

    def state_title(self) -> int:
        return self.title("the object is")

    def shared_title(self, index: int) -> int:
        return self.title(f"{self.spelling(self.shared(index))} is")

    def query_title(self, call: int) -> int:
        return self.title(f"{self._text(call)} ==")

    def result_title(self, key: int) -> int:
        thread, index = divmod(key, MOST_CALLS)
        return self.title(f"result {index + 1} of {f'client {thread}' if thread else 'main'} is")

    def why_not_compared(self, title: int) -> str:
        return (
            f"once all calls have ended, {self.spelling(title)} too large to be compared with a "
            "serial run's, or cannot be read without waiting"
        )

    def spelling(self, value: int) -> str:
        return self.values.spelling(value)

    def keeps(self, call: int, value: int) -> bool:
        operation, text = self._operation(call), self.spelling(value)
        is_handle = (
            operation.focus is Focus.CLIENTS and operation.method in self._calls.handle_sources
        )
        if text == "null" or (not is_handle and self._is_pooled(text, operation.focus)):
            return False
        self.kept.add(operation.method.short_name)
        return True

    def _is_pooled(self, text: str, focus: Focus) -> bool:
        """A pool's numbers, strings and shared objects are spelled as results are."""
        own = (e for e in self._calls.operations if e.focus is focus and not e.is_on_result)
        pools = (each.pool for operation in own for each in operation.parameters)
        typed = [pool for pool in pools if any(each.earlier for each in pool)]
        return all(any(each.text == text for each in pool) for pool in typed)

    def shape(self, type_: str) -> int:
        return Shape.LIBRARY if type_[0] == "[" else self._shapes.shape(self._classes[type_[1:-1]])

    def is_of_jdk(self, type_: str) -> bool:
        return self._classes[type_[1:-1]].is_jdk

    def has_identity(self, type_: str) -> bool:
        """A collection may make its view twice."""
        is_view = type_.startswith("Ljava/") and "$" in type_
        return self.shape(type_) != Shape.VALUE and not is_view

    def is_compared(self, type_: str, slot: int, only_if_read: bool) -> bool:
        return self._shapes.is_compared(self._classes[type_[1:-1]], slot, only_if_read=only_if_read)

    def _text(self, call: int) -> str:
        return self._operation(call).text(self._index(call))

    def _operation(self, call: int) -> Operation:
        return self._operations[bisect_right(self._firsts, call) - 1]

    def _index(self, call: int) -> int:
        return call - self._firsts[bisect_right(self._firsts, call) - 1]
