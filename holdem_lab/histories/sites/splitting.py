"""Cuts a file's text into hands, wherever one starts: after a hand that was cut off, that is in mid-line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from holdem_lab.histories.sites.foreign import foreign_hands

# Chat is quoted, so a heading's line never ends in a quotation mark.
_HEADING = re.compile(
    r"Poker(?:(Stars) +(?:[A-Z]\w+ +){0,2}(?:Hand|Game) +#| +Hand +#(?=[A-Za-z]))([A-Za-z_]{0,12}[0-9]++)\b"
    r'(?![^\n]*"[^\S\n]*$)',
    re.MULTILINE,
)
_SUMMARY = re.compile(r"\*\*\* +SUMMARY +\*\*\*[^\S\n]*$((?:\s*(?:Seat|Total|Board) [^\n]*)*)", re.MULTILINE)
# Files that were joined keep their byte-order marks, and a web page or a word processor leaves the others.
_TYPESET = {"\ufeff": "", "\xa0": " ", " \u2013 ": " - ", " \u2014 ": " - ", "\u201c": '"', "\u201d": '"'}


class SiteText(NamedTuple):
    site: str
    hand_id: str
    heading: str
    body: str
    summary: str | None  # None if the hand is cut off


class Unreadable(NamedTuple):
    line: int
    cause: str


def has_site_hands(text: str) -> bool:
    return bool(_HEADING.search(_plain(text)))


def _plain(text: str) -> str:
    for typeset, plain in _TYPESET.items():
        text = text.replace(typeset, plain)
    return text


def site_texts(whole: str) -> Iterator[SiteText | Unreadable]:
    line = 1
    for text in _stretches(_plain(whole)):
        rest = text
        if found := _HEADING.match(text):
            summary = _SUMMARY.search(text)
            heading, _, body = (text[: summary.start()] if summary else text).partition("\n")
            yield SiteText("PokerStars" if found[1] else "GGPoker", found[2], heading, body, summary and summary[1])
            rest = text[summary.end() :] if summary else ""
        if rest and not rest.isspace():
            counted, counted_to = line, 0
            for start, cause in foreign_hands(rest):
                start += len(text) - len(rest)
                counted, counted_to = counted + text.count("\n", counted_to, start), start
                yield Unreadable(counted, cause)
        line += text.count("\n")


def _stretches(text: str) -> Iterator[str]:
    """The whole text, cut before each heading."""
    start = 0
    for heading in _HEADING.finditer(text):
        yield text[start : heading.start()]
        start = heading.start()
    yield text[start:]
