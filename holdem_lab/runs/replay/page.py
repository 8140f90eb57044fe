"""Lays a replay out as HTML that needs no other file and no script."""

import base64
import io
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from holdem_lab.runs.replay.story import Line
from holdem_lab.runs.replay.text import spaced
from holdem_lab.support.text import NO_TYPESETTING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUITS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
_STYLE = """
.holdem-replay {font: 14px/1.4 system-ui, sans-serif; max-width: 56em; overflow-wrap: anywhere}
.holdem-replay img {max-width: 100%}
.holdem-replay details {border-top: 1px solid #8884; padding: .25em 0; overflow-x: auto}
.holdem-replay summary {cursor: pointer}
.holdem-replay table {border-collapse: collapse; margin: .4em 0 .8em 1em; font-size: inherit; table-layout: auto}
.holdem-replay table :is(td, th) {padding: .1em 1.2em .1em 0; text-align: left; white-space: nowrap}
.holdem-replay table th {padding-top: .5em}
.holdem-replay table .why {opacity: .7}
.holdem-replay .card {background: #fff; color: #111; border: 1px solid #bbb; border-radius: 3px; padding: 0 .2em}
.holdem-replay .card.d, .holdem-replay .card.h {color: #c01020}
"""


def fragment(title: str, summary: Iterable[str], chart: "Figure | None", hands: Iterable[str]) -> str:
    opening = f'<style>{_STYLE}</style><div class="holdem-replay {NO_TYPESETTING}">'
    heading = f"<h3>{escape(title)}</h3><p>{'<br>'.join(map(escape, summary))}</p>"
    return f"{opening}{heading}{'' if chart is None else _image(chart)}{''.join(hands)}</div>"


def whole_page(title: str, body: str) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"<title>{escape(title)}</title>"
    return f'<!doctype html>\n<html lang="en"><head>{head}</head><body>{body}</body></html>\n'


def hand_html(title: str, outcome: str, lines: Iterable[Line], is_open: bool) -> str:
    summary = f"<summary><b>{escape(title)}</b> · {escape(outcome)}</summary>"
    return f"<details{' open' * is_open}>{summary}<table>{''.join(map(_row, lines))}</table></details>\n"


def _row(line: Line) -> str:
    words = " ".join([escape(line.what), *map(_card, spaced(line.cards))])
    if not line.who:
        return f'<tr><th colspan="5">{words}</th></tr>'
    equity = "" if line.equity is None else f"equity {line.equity:.0%}"
    price = "" if line.price is None else f"price {line.price:.0%}"
    grounds = "".join(f'<td class="why">{text}</td>' for text in (equity, price, escape(line.reason or "")))
    thoughts = f'<tr><td></td><td colspan="4" class="why" style="white-space: normal">{escape(line.thoughts)}</td></tr>'
    return f"<tr><td>{escape(line.who)}</td><td>{words}</td>{grounds}</tr>" + thoughts * bool(line.thoughts)


def _card(name: str) -> str:
    rank, suit = name[0], name[1]
    return (
        f'<span class="card {suit}">{rank}{_SUITS[suit]}</span>' if suit in _SUITS else '<span class="card">??</span>'
    )


def _image(figure: "Figure") -> str:
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=100)
    data = base64.b64encode(picture.getvalue()).decode()
    return f'<img alt="Each player\'s chips, hand by hand" src="data:image/png;base64,{data}">'
