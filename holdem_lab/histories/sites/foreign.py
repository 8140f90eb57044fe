"""Names the formats and languages that are not read."""

import re
from collections.abc import Iterator
from itertools import pairwise

WHAT_IS_READ = "only PokerStars and GGPoker tournament histories and PHH are"
_SITES = {
    "Winamax": r"Winamax Poker - ",
    "Full Tilt": r"Full ?Tilt ?Poker Game #",
    "888poker": r"\*+ (?:888|Pacific|Cassava)[\w. ]* Hand History",
    "partypoker": r"\*+ Hand History [Ff]or Game",
    "Ignition or Bovada": r"(?:Ignition|Bovada|Bodog)[\w. ]* Hand #",
    "Winning Poker Network": r"(?:Game )?Hand #\d+ - |Game started at: ",
    "iPoker": r"<session |GAME #\d",
    "CoinPoker": r"CoinPoker Hand #",
    "Unibet": r"Unibet Hand #",
    "PokerStars": r"(?!PokerStars Tournament|Transcript)[^\n\"]{0,20}PokerStars[^\n\"]{0,30}?\d{5,} ?:",
}
_HEADING = re.compile("^[ \t]*(?:" + "|".join(f"({mark})" for mark in _SITES.values()) + ")", re.MULTILINE)
# By their words for a tournament, and for a seat.
_LANGUAGES = {
    "German": r"Turnier\b|^(?:Platz|Sitz) \d",
    "French": r"Tournoi\b|^(?:Siège|Place) \d",
    "Portuguese": r"Torneio\b|^(?:Lugar|Assento) \d",
    "Spanish": r"^Asiento \d",
    "Italian": r"^Posto \d",
    "Dutch": r"Toernooi\b|^(?:Plaats|Stoel) \d",
    "Polish": r"Turniej\b|^Miejsce \d",
    "Russian": r"Турнир\b|^Место \d",
}
_PART_OF_A_HAND = re.compile(r"\*\* ?[^\W\d]{2}|\bposts\b")


def foreign_hands(text: str) -> Iterator[tuple[int, str]]:
    """Where each hand starts in text that has no heading of ours, and why it is not read."""
    headings = list(_HEADING.finditer(text))
    starts = [*(heading.start() for heading in headings), len(text)]
    if _PART_OF_A_HAND.search(text, 0, starts[0]):
        yield len(text) - len(text.lstrip()), f"is in no known format, or has lost its heading; {WHAT_IS_READ} read"
    for heading, (start, stop) in zip(headings, pairwise(starts), strict=True):
        site = list(_SITES)[(heading.lastindex or 0) - 1]
        if site == "PokerStars":
            yield start, language_fault(text[start:stop]) or _not_in_english("another language")
        else:
            yield start, f"is in the format of {site}, which is not supported; {WHAT_IS_READ}"


def names_a_site(text: str) -> bool:
    return bool(_HEADING.search(text))


def language_fault(hand: str) -> str | None:
    opening = "\n".join(hand.strip().split("\n", 4)[:4])
    found = (name for name, words in _LANGUAGES.items() if re.search(words, opening, re.MULTILINE))
    return next(map(_not_in_english, found), None)


def _not_in_english(language: str) -> str:
    return f"is written in {language}, and only English is read; have the site save its histories in English"
