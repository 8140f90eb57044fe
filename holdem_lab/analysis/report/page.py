"""Fills the report's template."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

_TEMPLATE = Path(__file__).with_name("page.html")


class Page(str):
    """HTML as text, which a notebook shows as a page and a prompt does not spell out."""

    def __repr__(self) -> str:
        return f"<report: {len(self):,} characters of HTML>"

    def _repr_html_(self) -> str:
        inside = escape(self.replace("<head>", '<head><base href="about:srcdoc">', 1))  # or its links would leave it
        allowed = '="allow-scripts"' * ("<script>" in self)
        return f'<iframe title="Report" sandbox{allowed} width="100%" height="700" srcdoc="{inside}"></iframe>'


def page(**content: Any) -> Page:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.filters["digest"] = lambda text: b64encode(sha256(text.encode()).digest()).decode()
    return Page(environment.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(content))
