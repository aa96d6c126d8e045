"""The kernel's folders are layers, as the Python packages are."""

import re
from pathlib import Path

import jmlcheck.engines.explicit

KERNEL = Path(jmlcheck.engines.explicit.__file__).with_name("kernel")
LAYERS = (
    *("python", "search", "liveness", "trace", "space"),
    *("machine", "reduction", "program", "store"),
)
"""Highest first. A folder inside a layer belongs to that layer."""
SOURCES = {
    path.relative_to(KERNEL).as_posix(): path.read_text(encoding="utf-8")
    for path in KERNEL.rglob("*")
    if path.is_file()
}


def layer_of(name):
    return name.partition("/")[0]


def includes():
    """Each file with each of the kernel's files that it includes, in quotes or in brackets."""
    for name, text in SOURCES.items():
        for quote, included in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', text, re.MULTILINE):
            if quote == '"' or layer_of(included) in LAYERS:
                yield name, included


def test_every_file_is_in_a_layer_and_every_layer_has_files():
    assert set(map(layer_of, SOURCES)) == set(LAYERS)


def test_includes_name_files_from_the_kernels_root():
    assert [each for each in includes() if each[1] not in SOURCES] == []


def test_a_layer_includes_only_itself_and_those_under_it():
    upwards = [
        (name, included)
        for name, included in includes()
        if LAYERS.index(layer_of(included)) < LAYERS.index(layer_of(name))
    ]
    assert upwards == []


def test_the_machine_leaves_the_guesses_about_interleaving_to_the_reducer():
    knowledge = SOURCES["reduction/knowledge.hpp"]
    section = knowledge.partition("// guesses/interleaving.hpp")[2].partition("\n\n")[0]
    members = re.findall(r"(\w+);", section)
    assert "conflicts" in members
    use = re.compile(rf"\bknown_?\.({'|'.join(members)})\b")
    users = {layer_of(name) for name, text in SOURCES.items() if use.search(text)}
    assert "reduction" in users
    assert "machine" not in users
