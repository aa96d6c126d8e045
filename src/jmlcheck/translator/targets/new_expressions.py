"""Compiles the expression of `--new`, which builds the object that a harness calls."""

import re
import time
from collections.abc import Iterator, Mapping

from jmlcheck.base import cache
from jmlcheck.base.diagnostics import Diagnostic, InputError, Place
from jmlcheck.translator.classes.classfile import PRIVATE, PUBLIC, ClassFile
from jmlcheck.translator.classes.classpath import ClassPath
from jmlcheck.translator.classes.constant_pool import Member
from jmlcheck.translator.classes.descriptors import OBJECT, descriptor_of, package_of
from jmlcheck.translator.javac.compiler import JavacError, SearchPath, compiler_key, run_javac
from jmlcheck.translator.javac.jdk import Jdk
from jmlcheck.translator.javac.reads import load_if_current, save_if_current

IMPORTED = (
    *("java/util", "java/util/function", "java/time"),
    *(f"java/util/concurrent{each}" for each in ("", "/atomic", "/locks")),
)
_BEFORE = """{header} final class {name} {{
static java.lang.Object make$() throws java.lang.Throwable {{ {result} made$ = (
"""
_AFTER = "\n); return made$; } }\n"
_TOKEN = re.compile(
    r"""//[^\r\n]* | /\*.*?\*/ | \"\"\"(?:\\.|[^\\])*?\"\"\"
      | (?P<unclosed>/\*|\"\"\") | "(?:\\.|[^"\\\r\n])*" | '(?:\\.|[^'\\\r\n])*' | [^\s]""",
    re.VERBOSE | re.DOTALL,
)
# javac reads such an escape before anything else, so it could be a bracket or a quote.
_HIDDEN = re.compile(r"(?<!\\)(?:\\\\)*(\\u+00[0-7][\da-fA-F])|([\0\x1a\ud800-\udfff])")
_COMMENTS = ("//", "/*")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_DETAILS = 3


def maker_of(cls: ClassFile) -> Member:
    """The static method that evaluates the class's expression."""
    return Member(_wrapper_of(cls), "make$", f"(){descriptor_of(OBJECT)}")


def in_one_line(text: str) -> str:
    """For reports, without its comments."""
    bare = _TOKEN.sub(lambda token: " " if token[0].startswith(_COMMENTS) else token[0], text)
    return " ".join(filter(None, map(str.strip, bare.splitlines())))


def _wrapper_of(cls: ClassFile) -> str:
    return f"{cls.name.replace('/', '$') if cls.is_jdk else cls.name}$$New"


class Expression:
    """The user's expression for one class. `label` stands for its file in messages."""

    def __init__(self, text: str, label: str, cls: ClassFile) -> None:
        self._text, self._label, self._class = text, label, cls

    def compile(
        self, jdk: Jdk, class_path: ClassPath, library: Mapping[str, bytes]
    ) -> dict[str, bytes]:
        """The class files, by internal name. Raises InputError."""
        for offset, problem in self._flaws():
            raise InputError(Diagnostic(problem, self._place(offset)))
        before, search = self._before(), SearchPath(class_path.locations)
        source = (before + self._text + _AFTER).encode()
        locations = cache.key(*map(str, class_path.locations))
        key = cache.key("new", compiler_key(jdk), source, locations, *library.values())
        if kept := load_if_current(key, dict[str, bytes]):
            return kept[0]
        started = time.time_ns()
        output = run_javac(jdk, {"New.java": source}, library, search=search)
        if output.errors:
            # The errors after one of syntax are mostly about the text around the expression.
            raise InputError(self._restated(output.errors[0], len(before)))
        classes = {name: each.data for name, each in output.classes.items()}
        save_if_current(key, classes, search.reads, started)
        return classes

    def _before(self) -> str:
        """In the class's own package, which wins over the imports, unless that is the JDK's."""
        cls = self._class
        package, dotted = package_of(cls.name).replace("/", "."), str(cls).replace("$", ".")
        if cls.is_jdk:
            header = f"import {package}.*; import {str(cls).partition('$')[0]};"
        else:
            header = f"package {package};" if package else ""
        header += "".join(f"import {each.replace('/', '.')}.*;" for each in IMPORTED)
        is_hidden = cls.modifiers & PRIVATE or (cls.is_jdk and not cls.modifiers & PUBLIC)
        has_name = not (is_hidden or re.search(r"\$[\d$]|\$$", cls.name))
        is_nested = cls.simple_name != cls.name.rpartition("/")[2]
        return _BEFORE.format(
            header=header,
            name=_wrapper_of(cls).rpartition("/")[2],
            result=(dotted if is_nested else str(cls)) if has_name else "java.lang.Object",
        )

    def _flaws(self) -> Iterator[tuple[int, str]]:
        """While its brackets match, the text cannot leave the parentheses that it is put in."""
        if hidden := _HIDDEN.search(self._text):
            if hidden[1]:
                yield hidden.start(1), "write this character itself, and not as a Unicode escape"
            yield hidden.start(2), "this character cannot be part of an expression"
        opened: list[re.Match[str]] = []
        tokens = [*_TOKEN.finditer(self._text)]
        for token in tokens:
            text = token[0]
            if token["unclosed"] or text in ('"', "'"):
                yield token.start(), f"this `{text}` is never closed"
            elif text in _CLOSERS:
                opened.append(token)
            elif text in _CLOSERS.values() and not (opened and _CLOSERS[opened.pop()[0]] == text):
                yield token.start(), f"this `{text}` closes nothing"
            elif text in ";," and not opened and (text == ";" or "<" not in self._text):
                yield token.start(), f"write exactly one expression, without this `{text}`"
        if opened:
            yield opened[-1].start(), f"this `{opened[-1][0]}` is never closed"
        if all(each[0].startswith(_COMMENTS) for each in tokens):
            yield 0, f"write an expression that gives a {self._class.simple_name}"

    def _restated(self, error: JavacError, start: int) -> Diagnostic:
        lines = (" ".join(line.split()) for line in error.message.strip().split("\n"))
        own = _wrapper_of(self._class).rpartition("/")[2]
        summary, *details = (e for at, e in enumerate(lines) if not (at and own in e))
        message = f"{summary} ({'; '.join(details[:_MOST_DETAILS])})" if details else summary
        offset = min(max((error.offset or 0) - start, 0), len(self._text))
        return Diagnostic(re.sub(r"\bjava\.lang\.(?=[A-Z])", "", message), self._place(offset))

    def _place(self, offset: int) -> Place:
        text = re.sub("[\ud800-\udfff]", "?", self._text)
        *above, start = text[:offset].split("\n")
        return Place(self._label, len(above) + 1, len(start) + 1, text.split("\n")[len(above)])
