"""A Java file as text: its escapes, lines and comments, and the JML in them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from jmlcheck.base.diagnostics import Diagnostic, Place
from jmlcheck.translator.jml import comments
from jmlcheck.translator.jml.comments import INFORMAL, LITERAL, blank
from jmlcheck.translator.jml.models import Separated, separate_models
from jmlcheck.translator.jml.syntax import JmlError, Node
from jmlcheck.translator.source.sources import SourceFile
from jmlcheck.translator.specs import SYNTHETIC_PREFIX
from jmlcheck.translator.weave.places import Fragment, Lines, SplicedPlaces

_HEX = "[0-9a-fA-F]"
_ESCAPE = re.compile(
    rf"\\\\|\\u+([dD][89abAB]{_HEX}{{2}})\\u+([dD][c-fC-F]{_HEX}{{2}})|\\u+({_HEX}{{4}})"
)
_LEXEME = re.compile(
    rf"""(?P<comment> //.* | /\*(?s:.*?)(?:\*/|\Z) )
       | \"\"\"(?s:(?:[^\\]|\\.)*?)(?:\"\"\"|\Z) | {LITERAL} | ["'].*""",
    re.VERBOSE,
)
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
_INFORMAL_OR_LITERAL = re.compile(rf"{LITERAL} | (?P<informal>{INFORMAL})", re.VERBOSE)
_PACKAGE = re.compile(r"\bpackage\s+([^;]*);")


@dataclass(frozen=True)
class Annotation:
    """A run of JML comments with no Java between them, stripped down to their JML."""

    start: int
    text: str
    is_expression: bool = False
    """It is part of a statement of a model method, where the code has a placeholder for it."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class JavaSource:
    """The text of one Java file, with its comments and JML.

    Offsets are into `text`, which has Unicode escapes resolved, unless they are called raw. `raw`
    is what javac gets. JML from elsewhere may be spliced in, and then models are revealed.
    """

    def __init__(self, file: SourceFile) -> None:
        self.path = file.path
        self.raw = file.text()
        self._encoding = file.encoding
        self._escape_ends = [0]
        self._escape_savings = [0]
        self.text = _ESCAPE.sub(self._resolve_escape, self.raw)
        self.code = _LEXEME.sub(_blank_lexeme, self.text)
        """The text with comments blanked, and each literal turned into a plain string."""
        lines = Lines(self.path, self.raw, self._escape_ends, self._escape_savings)
        self.place: Callable[[int], Place] = lines.place
        """Where an offset was written, which for spliced JML is in another file."""
        self.annotations: list[Annotation] = []
        self.errors: list[Diagnostic] = []
        self.unread: list[Diagnostic] = []
        """The JML that a specification file overrides, or that a formatter broke."""
        self.is_garbled = False
        """After such an error, what javac has to say would only mislead."""
        self._find_annotations()
        self._refuse_unusable_text()
        self.has_jml = bool(self.annotations or file.specifications)

    @property
    def package(self) -> str:
        declaration = _PACKAGE.search(self.code)
        return "".join(declaration[1].split()) if declaration else ""

    @property
    def after_package(self) -> int:
        declaration = _PACKAGE.search(self.code)
        return declaration.end() if declaration else 0

    def comments(self) -> list[re.Match[str]]:
        return [each for each in _LEXEME.finditer(self.text) if each["comment"]]

    def doc_comments(self) -> list[re.Match[str]]:
        return [each for each in self.comments() if each[0].startswith("/**")]

    def raw_offset(self, offset: int) -> int:
        return offset + self._escape_savings[bisect_right(self._escape_ends, offset) - 1]

    def offset_of_raw(self, raw_offset: int) -> int:
        return bisect_right(range(len(self.text) + 1), raw_offset, key=self.raw_offset) - 1

    def report(self, error: JmlError) -> None:
        self.errors.append(Diagnostic(_printable(error.message), self.place(error.offset)))

    def splice(self, additions: Mapping[int, Sequence[Fragment]]) -> None:
        """Adds text before these offsets, which lie outside annotations. No line of `raw` moves."""
        added = [(at, part) for at in sorted(additions) for part in additions[at]]
        offsets = [at for at, _ in added]
        shifts = [0, *accumulate(len(part.text) for _, part in added)]
        java = [part.text if part.is_java else blank(part.text) for _, part in added]
        self.raw = _inserted(self.raw, map(self.raw_offset, offsets), java)
        self.code = _inserted(self.code, offsets, java)
        self.text = _inserted(self.text, offsets, (part.text for _, part in added))
        self._escape_ends = [end + shifts[bisect_left(offsets, end)] for end in self._escape_ends]
        placed = [(at + shift, part) for (at, part), shift in zip(added, shifts, strict=False)]
        self.place = SplicedPlaces(self.place, placed).place
        moved = [
            replace(run, start=run.start + shifts[bisect_right(offsets, run.start)])
            for run in self.annotations
        ]
        new = [Annotation(start, part.text) for start, part in placed if not part.is_java]
        self._join_runs(sorted([*moved, *new], key=lambda run: run.start))

    def _join_runs(self, runs: Iterable[Annotation]) -> None:
        self.annotations = []
        for run in runs:
            last = self.annotations[-1] if self.annotations else None
            if last and not self.code[last.end : run.start].strip():
                text = last.text.ljust(run.start - last.start, "\n") + run.text
                self.annotations[-1] = Annotation(last.start, text)
            else:
                self.annotations.append(run)
        self.annotations = [run for run in self.annotations if run.text.strip()]

    def excerpt(self, node: Node) -> str:
        """The JML of the node, on one line."""
        index = bisect_right(self.annotations, node.start, key=lambda run: run.start) - 1
        run = self.annotations[index]
        return _printable(
            comments.one_line(run.text[node.start - run.start : node.end - run.start])
        )

    def _resolve_escape(self, escape: re.Match[str]) -> str:
        if escape.lastindex is None:
            return escape[0]  # A backslash after a backslash starts no escape.
        saved = self._escape_savings[-1] + len(escape[0]) - 1
        self._escape_ends.append(escape.end() - saved)
        self._escape_savings.append(saved)
        units = bytes.fromhex("".join(filter(None, escape.groups())))
        return units.decode("utf-16-be", errors="surrogatepass").replace("\r", "\n")

    def _find_annotations(self) -> None:
        pieces: list[str] = []
        start = end = 0
        for lexeme in _LEXEME.finditer(self.text):
            if pieces and self.code[end : lexeme.end()].strip():
                self._add_annotation(start, pieces)
                pieces = []
            if not lexeme["comment"]:
                continue
            try:
                previous = pieces[-1] if pieces else ""
                text = comments.annotation_text(lexeme[0], lexeme.start(), previous)
            except JmlError as error:
                self.report(error)
                continue
            if text is not None:
                if pieces:
                    pieces.append(re.sub(".", " ", self.text[end : lexeme.start()]))
                else:
                    start = lexeme.start()
                pieces.append(text)
                end = lexeme.end()
        if pieces:
            self._add_annotation(start, pieces)

    def _add_annotation(self, start: int, pieces: list[str]) -> None:
        try:
            text = comments.without_inner_comments("".join(pieces), start)
        except JmlError as error:
            self.report(error)
            return
        if text.strip():
            self.annotations.append(Annotation(start, text))

    def reveal_models(self) -> None:
        """Makes model methods, classes and imports part of `raw` and `code`."""
        runs, self.annotations = self.annotations, []
        names = frozenset(re.findall(r"(?<![\w$.])[\w$]+", self.code) if runs else ())
        for run in runs:
            if not (found := separate_models(run.text)):
                self.annotations.append(run)
                continue
            for refused in found.refused:
                self.report(JmlError(refused.message, run.start + refused.offset))
                self.is_garbled = True
            self._reveal(run.start, _without_capturing_imports(found, names))
            for span in sorted([*found.jml, *found.expressions], key=lambda span: span.start):
                text = run.text[span.start : span.stop]
                self.annotations.append(
                    Annotation(run.start + span.start, text, span in found.expressions)
                )

    def _reveal(self, start: int, java: str) -> None:
        end = start + len(java)
        self.code = self.code[:start] + _LEXEME.sub(_blank_lexeme, java) + self.code[end:]
        pieces = []
        for offset, character in enumerate(java, start):
            spelled = self.raw[self.raw_offset(offset) : self.raw_offset(offset + 1)]
            is_kept = spelled == "\n" or (character == self.text[offset] and spelled != " ")
            pieces.append(spelled if is_kept else character.ljust(len(spelled)))
        before, after = self.raw[: self.raw_offset(start)], self.raw[self.raw_offset(end) :]
        self.raw = "".join([before, *pieces, after])

    def _refuse_unusable_text(self) -> None:
        for start, text in [(0, self.code), *((run.start, run.text) for run in self.annotations)]:
            if (reserved := text.find(SYNTHETIC_PREFIX)) >= 0:
                self.report(
                    JmlError(f"`{SYNTHETIC_PREFIX}` is reserved in names", start + reserved)
                )
                self.is_garbled = True
        if _UNDECODED_BYTE.search(self.raw):
            self._refuse_undecoded_bytes()

    def _refuse_undecoded_bytes(self) -> None:
        """They are harmless in comments and informal text. Elsewhere their meaning is lost."""
        meaningful = [(0, _LEXEME.sub(lambda match: _blank_group(match, "comment"), self.text))]
        for run in self.annotations:
            formal = _INFORMAL_OR_LITERAL.sub(
                lambda match: _blank_group(match, "informal"), run.text
            )
            meaningful.append((run.start, formal))
        for start, text in meaningful:
            for byte in _UNDECODED_BYTE.finditer(text):
                if self.raw[self.raw_offset(start + byte.start())] == byte[0]:
                    message = (
                        f"this line has bytes that are not {self._encoding}; "
                        "name the file's charset with --encoding"
                    )
                    self.is_garbled = True
                    self.report(JmlError(message, start + byte.start()))
                    return


def _without_capturing_imports(found: Separated, names_in_code: frozenset[str]) -> str:
    """A name that the Java code uses keeps the meaning that it has there."""
    java = found.java
    for span in found.imports:
        name = java[span.start : span.stop].rstrip("; ").rpartition(".")[2].strip()
        if name != "*" and name in names_in_code:
            java = java[: span.start] + " " * len(span) + java[span.stop :]
    return java


def _inserted(text: str, offsets: Iterable[int], additions: Iterable[str]) -> str:
    pieces, copied = [], 0
    for offset, addition in zip(offsets, additions, strict=True):
        pieces += [text[copied:offset], addition]
        copied = offset
    return "".join([*pieces, text[copied:]])


def _blank_lexeme(lexeme: re.Match[str]) -> str:
    spaces = blank(lexeme[0])
    return spaces if lexeme["comment"] or len(spaces) < 2 else f'"{spaces[2:]}"'


def _blank_group(match: re.Match[str], group: str) -> str:
    return blank(match[0]) if match[group] else match[0]


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
