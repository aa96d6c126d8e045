"""From the bytes of a source file to its text, in a charset that is named as for javac."""

import codecs
import re

from jmlcheck.base.diagnostics import Diagnostic, InputError, Place

DEFAULT = "UTF-8"

_JAVA_NAMES = {
    "unicode": "utf-16",
    "unicodebig": "utf-16-be",
    "unicodelittle": "utf-16-le",
    "utf-16le-bom": "utf-16-le",
    "windows-31j": "cp932",
    "sjis-0213": "shift-jisx0213",
    "iso8859-15-fdis": "iso8859-15",
    "mswin-936": "gbk",
    "maccentraleurope": "mac-latin2",
}
_CODE_PAGE = re.compile(r"^(?:windows|ms|ibm)-?0*(?=\d+$)")
_NOT_CHARSETS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "charmap", "utf-7"}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_WIDE_STARTS = re.compile(rb"\xff\xfe|\xfe\xff|\x00|.\x00", re.DOTALL)


def codec_of(name: str) -> str:
    """Python's name for the charset. Raises InputError if there is none."""
    plain = name.lower().replace("_", "-").removeprefix("x-")
    for spelling in (_JAVA_NAMES.get(plain, plain), _CODE_PAGE.sub("cp", plain)):
        try:
            "a".encode(spelling)
        except (LookupError, ValueError):
            continue
        if (codec := codecs.lookup(spelling).name) not in _NOT_CHARSETS:
            return codec
    raise InputError.saying(
        f"--encoding {name}: unknown charset; give one such as UTF-8, Cp1252, GBK or UTF-16"
    )


def decode(path: str, data: bytes, charset: str) -> str:
    """Each line ends in a line feed, and each byte that has no meaning is a lone surrogate."""
    codec = codec_of(charset)
    if problem := _mismatch(data, codec):
        raise InputError(Diagnostic(f"this file is not {charset}: {problem}", Place(path, 1)))
    if codec in ("utf-16", "utf-32") and not data.startswith(_WIDE_MARKS):
        codec += "-be"  # Java's order where no mark gives one; Python's is the machine's.
    try:
        text = data.decode(codec, errors="surrogateescape")
    except UnicodeError as error:
        message = f"this file is not {charset}: {error}"
        raise InputError(Diagnostic(message, Place(path, 1))) from None
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def legible(text: str) -> str:
    """With the replacement character for each byte that had no meaning."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def _mismatch(data: bytes, codec: str) -> str | None:
    """Says why, where javac would only list illegal characters."""
    if data.startswith(codecs.BOM_UTF8) and not codec.startswith("utf-8"):
        return "it starts with the byte-order mark of UTF-8; leave out --encoding"
    if not _WIDE_STARTS.match(data) or codec.startswith(("utf-16", "utf-32")):
        return None
    name = "UTF-32" if b"\0\0" in data[:4] else "UTF-16"
    order = "LE" if data[0] not in b"\0\xfe\xff" else ""
    return f"it looks like {name}; give --encoding {name}{order}, or save it as UTF-8"
