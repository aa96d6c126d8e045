"""Small BIR models, for tests."""

from support.folders import DOCS, TESTS

CASES = TESTS / "cases" / "bir"


def one_step(actions, declarations="", guard="true"):
    return (
        f"system S {{ {declarations}\n"
        f"main thread T() {{ loc a: when {guard}\n"
        f"do {{ {actions} }} return; }} }}"
    )


def program(statements, declarations=""):
    """The statements begin on line 2."""
    return f"system S {{ {declarations} main thread T() {{\n{statements} }} }}"


def kinds(result):
    assert not result.errors, result.errors
    return [each.kind for each in result.violations]


def only_error(result):
    assert result.verdict == "error", result
    return result.errors[0]


def blocks_of(page, language):
    parts = (DOCS / page).read_text(encoding="utf-8").split("```")[1::2]
    return [each.partition("\n")[2] for each in parts if each.partition("\n")[0] == language]
