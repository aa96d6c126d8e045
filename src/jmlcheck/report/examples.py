"""An example's input in words."""

from collections.abc import Iterator

from jmlcheck.result.examples import Action, Datum, Example, Form, Link, Step
from jmlcheck.result.names import Names, class_text, parameter_count


def input_lines(example: Example) -> Iterator[str]:
    heap, name = example.before, Names(example.before.items)
    given: list[tuple[str, Datum]] = [("this", example.receiver)] if example.receiver else []
    given += example.arguments
    given += ((f"{class_text(e.owner)}.{e.field}", e.value) for e in heap.statics)
    yield ", ".join(f"{key} = {name(value)}" for key, value in given) or "none"
    for index, item in enumerate(heap.items):
        parts = [f"{each.field} = {name(each.value)}" for each in item.cells]
        if item.form is Form.ARRAY:
            parts.append(f"[{', '.join(map(name, item.elements or ()))}]")
        if parts and not item.is_built:
            yield f"{name(Link(index))}: {', '.join(parts)}"
    yield from (step_text(each, name) for each in example.steps)
    for answer in example.answers:
        arguments = ", ".join(name(value) for _, value in answer.arguments)
        call = f"{name(answer.receiver)}.{answer.method}({arguments})"
        yield from (f"{call} sets {step_text(each, name)}" for each in answer.writes)
        if answer.thrown:
            yield f"{call} throws {class_text(answer.thrown)}"
        elif not answer.descriptor.endswith("V"):
            yield f"{call} gives {name(answer.result)}"


def step_text(step: Step, name: Names) -> str:
    """As Java."""
    texts = [*map(name, step.arguments)]
    if step.action is Action.CALL:
        count = parameter_count(step.descriptor)
    else:
        count = int(step.action is Action.SET)
    subject = texts.pop(0) if len(texts) > count else class_text(step.owner)
    text = f"{subject}.{step.name}" if step.owner else f"{subject}[{step.name}]"
    if step.action is Action.SET:
        return f"{text} = {texts[0]}"
    if step.action is Action.CALL:
        text = f"{f'new {subject}' if step.name == '<init>' else text}({', '.join(texts)})"
    if step.throws:
        return f"{text}, which throws"
    return f"{name(step.result)} = {text}" if step.result else text
