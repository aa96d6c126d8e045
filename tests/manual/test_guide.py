"""Follows the README's example, the tutorial and each page of the guide from top to bottom.

A block with `title="NAME"` is saved under that name, or as a `diff` edits that file. A `python`
block with no title is run. In a `console` block, each command after `$` is run in a shell, and
prints the lines below it first; `...` stands for any lines. `# exit N` after a command is checked.
A `cd` holds for the rest of the page.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.command import PATIENCE
from support.folders import DOCS, ROOT

BLOCK = re.compile(r'(?ms)^```(\w*)(?: title="([^"]+)")?\n(.*?)^```')
COMMAND = re.compile(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)")
PAGES = [DOCS / "tutorial.md", *sorted(DOCS.glob("guide/*.md"))]


def pages():
    for page in PAGES:
        # Such a page needs a tool that `make test` does without.
        is_slow = "<!-- slow -->" in page.read_text(encoding="utf-8")
        yield pytest.param(page, id=page.stem, marks=[pytest.mark.slow] if is_slow else [])


def edit(file, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(e[1:] for e in lines if e[0] in (sign, " ")) for sign in "-+")
    text = file.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    file.write_text(text.replace(old, new), encoding="utf-8")


def run_command(command, output, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE,
        check=False,
    )
    lines = output.splitlines(keepends=True)
    expected = "".join("(?:.*\n)*?" if each == "...\n" else re.escape(each) for each in lines)
    assert re.match(expected, done.stdout), f"$ {command}\n{done.stdout}"
    code = re.search(r"# exit (\d)$", command)
    allowed = [int(code[1])] if code else [0, 1, 3] if output else [0]
    assert done.returncode in allowed, f"$ {command}\n{done.stdout}"


def follow(text, folder):
    blocks = BLOCK.findall(text)
    assert blocks
    assert text.count("```") == 2 * len(blocks), "a block is indented, or has other attributes"
    for language, title, block in blocks:
        if language == "diff":
            edit(folder / title, block)
        elif title:
            (folder / title).parent.mkdir(parents=True, exist_ok=True)
            (folder / title).write_text(block, encoding="utf-8")
        elif language == "python":
            subprocess.run([sys.executable, "-c", block], cwd=folder, check=True, timeout=PATIENCE)
        else:
            assert (language, block[:2]) == ("console", "$ "), f"nothing runs this:\n{block}"
            for command, output in COMMAND.findall(block):
                if command.startswith("cd "):
                    folder /= command.removeprefix("cd ")
                else:
                    run_command(command, output, folder)


@pytest.mark.parametrize("page", [*pages()])
def test_the_page_does_what_it_says(page, tmp_path):
    follow(page.read_text(encoding="utf-8"), tmp_path)


def examples_of(page):
    """Outside the guide, a block may only show a command or a fragment."""
    return re.sub(r"(?ms)^```(sh|text|java)\n.*?^```", "", page.read_text(encoding="utf-8"))


def test_the_readmes_example_does_what_it_says(tmp_path):
    follow(examples_of(ROOT / "README.md"), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("page", ["semantics.md", "harnesses.md"])
def test_the_programs_that_show_a_rule_do_what_the_reference_says(page, tmp_path):
    follow(examples_of(DOCS / "reference" / page), tmp_path)
