"""Runs many scenarios in one search, each on a path of its own.

A comment `// fails: KIND` marks each line that must be reported.
"""

import re

import jmlcheck

_HARNESS = """
class Harness {{
    public static void main(String[] args) throws Throwable {{
        switch (jmlcheck.Verify.chooseInt(0, {last})) {{ {arms} }}
    }}
}}
"""


def search(path, source, calls, **options):
    arms = " ".join(f"case {index} -> {{ {call}; }}" for index, call in enumerate(calls))
    path.write_text(source + _HARNESS.format(last=len(calls) - 1, arms=arms), encoding="utf-8")
    result = jmlcheck.check([path], jmlcheck.Options(all_violations=True, **options))
    assert not result.errors, "\n".join(f"{e.place}: {e.message}" for e in result.errors)
    return result


def marked(source):
    return {
        (number, kind)
        for number, line in enumerate(source.split("\n"), 1)
        for kind in re.findall(r"// fails: ([\w-]+)", line)
    }


def reported(result):
    return {(each.place.line if each.place else 0, each.kind) for each in result.violations}


def unexercised(result):
    """`pure` counts as exercised only when code, and not a clause, calls the method."""
    return [
        (each.place.line, each.message) for each in result.unexercised if each.message != "pure"
    ]
