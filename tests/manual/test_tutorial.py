"""Follows docs/tutorial.md: its file, its edits, and its commands with their output."""

import re
import shlex

from support.command import run
from support.folders import DOCS

TUTORIAL = DOCS / "tutorial.md"


def test_the_tutorial_does_what_it_says(tmp_path):
    source, exits = tmp_path / "Account.java", []
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", TUTORIAL.read_text(encoding="utf-8"))
    for language, block in blocks:
        lines = block.splitlines(keepends=True)
        if language == "java":
            source.write_text(block, encoding="utf-8")
        elif language == "diff":
            old, new = ("".join(e[1:] for e in lines if e[0] == sign) for sign in "-+")
            text = source.read_text(encoding="utf-8")
            assert text.count(old) == 1
            source.write_text(text.replace(old, new), encoding="utf-8")
        else:
            done = run(*shlex.split(lines[0].removeprefix("$ jmlcheck")), cwd=tmp_path)
            expected = "".join(".*" if each == "...\n" else re.escape(each) for each in lines[1:])
            assert re.match(expected, done.stdout, re.DOTALL), done.stdout
            exits.append(done.returncode)
    assert exits == [0, 0, 1, 0, 1, 1]
    assert "deposit" in (tmp_path / "account.html").read_text(encoding="utf-8")
