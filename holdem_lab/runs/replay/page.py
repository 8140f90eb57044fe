"""Lays replays out as HTML that needs no other file. It holds them as text, which its script hides to draw a table."""

import base64
import gzip
import io
import json
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from holdem_lab.support.files import PathLike, write_text
from holdem_lab.support.text import NO_TYPESETTING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WEB = Path(__file__).with_name("web")
_STYLES = ("layout.css", "table.css")
_SCRIPTS = ("elements.js", "table.js", "why.js", "timeline.js", "stepping.js", "viewer.js")


class Script(NamedTuple):
    tag: str  # of the elements that it draws
    code: str


def drawn(content: Mapping[str, Any], text: str) -> str:
    """`content` is what the script draws, and `text` the HTML that stays where scripts do not run."""
    tag = script().tag
    packed = base64.b64encode(gzip.compress(json.dumps(content, separators=(",", ":")).encode(), 6, mtime=0)).decode()
    return f'<{tag} data-content="{packed}"><div class="{NO_TYPESETTING}">{text}</div></{tag}>'


def with_script(elements: str) -> str:
    return f"<script>{script().code}</script>{elements}"


def whole_page(title: str, body: str, path: PathLike | None) -> str:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title><style>body {{margin: 4px; font-family: system-ui, sans-serif}}</style>"
    )
    html = f'<!doctype html>\n<html lang="en"><head>{head}</head><body data-one-replay>{body}</body></html>\n'
    if path is not None:
        write_text(path, html)
    return html


def scriptless(title: str, summary: Iterable[str], chart: "Figure | None", parts: Iterable[str]) -> str:
    heading = f"<h3>{escape(title)}</h3><p>{'<br>'.join(map(escape, summary))}</p>"
    return f"{heading}{'' if chart is None else _image(chart)}{''.join(parts)}"


def hand_html(title: str, outcome: str, text: str, is_open: bool) -> str:
    summary = f"<summary><b>{escape(title)}</b> · {escape(outcome)}</summary>"
    return f'<details{" open" * is_open}>{summary}<pre style="overflow-x: auto">{escape(text)}</pre></details>\n'


@cache
def script() -> Script:
    """The tag follows the code, as one notebook may show those of two releases."""
    style, markup, code = (
        "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)
        for names in (_STYLES, ["markup.html"], _SCRIPTS)
    )
    inside = json.dumps(f"<style>{style}</style>{markup}").replace("<", r"\x3c")
    tag = f"holdem-replay-{zlib.crc32((inside + code).encode()):x}"
    return Script(tag, f'(() => {{\n"use strict";\nconst TAG = "{tag}";\nconst MARKUP = {inside};\n{code}}})();')


def _image(figure: "Figure") -> str:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=80)
    data = base64.b64encode(picture.getvalue()).decode()
    return f'<img alt="Each player\'s chips, hand by hand" style="max-width: 100%" src="data:image/png;base64,{data}">'
