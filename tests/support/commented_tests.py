"""JUnit tests in which a comment says what its line gives: `// kind` or `// kind: words`."""

import re


def assert_as_commented(source, result):
    lines = source.read_text(encoding="utf-8").splitlines()
    comments = (re.search(r"// (\w+)(?:: (.*))?$", line) for line in lines)
    expected = {(number, c[1]): c[2] or "" for number, c in enumerate(comments, 1) if c}
    found = {}
    for each in result.targets:
        if each.violations:
            first = each.violations[0]
            found[first.place.line, first.kind] = f"{first.message} {first.clause}"
        elif each.errors:
            found[each.errors[0].place.line, "error"] = each.errors[0].message
        else:
            found[each.target.place.line, each.verdict.value] = ""
    assert found.keys() == expected.keys(), found.keys() ^ expected.keys()
    differing = {key: text for key, text in found.items() if expected[key] not in text}
    assert not differing, differing
