"""A result as one HTML page that needs nothing else. Its parts are in the folder `page`."""

import base64
import hashlib
import html
import json
import re
from importlib import resources
from string import Template

from jmlcheck.report.lines import inert_json
from jmlcheck.report.page.content import content_of
from jmlcheck.report.text import render_text
from jmlcheck.result import Result

# They share one scope, and each uses only those before it.
_SCRIPTS = (
    *("dom", "trace", "folding", "layout", "drawing", "tree", "graphs", "heap", "steps", "source"),
    *("threads", "finding", "summary", "paths", "gallery", "player", "keys", "main"),
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def render_html(result: Result) -> str:
    """All in ASCII, so that no choice of encoding can spoil the hashes."""
    style = _part("page.css") + _part("paths.css")
    script = "\n".join(_part(f"{name}.js") for name in _SCRIPTS)
    script = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], script)
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; "
        "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
    )
    page = Template(_part("page.html")).substitute(
        policy=policy,
        style=style,
        script=script,
        content=_embedded(content_of(result)),
        text=html.escape(render_text(result)),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _part(name: str) -> str:
    return resources.files("jmlcheck.report.page").joinpath(name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _embedded(content: object) -> str:
    """With no `<`, JSON can neither end its element nor open a comment."""
    return inert_json(json.dumps(content, separators=(",", ":"))).replace("<", "\\u003c")
