"""Reads what a player does in one line. The same few lines recur, so each is worked out once."""

import re
from functools import lru_cache
from typing import NamedTuple

from holdem_lab.cards.deck import parse_cards
from holdem_lab.game.table import MAX_CHIPS
from holdem_lab.histories.written import WrittenAction
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.numerals import typed_whole_number

_CURRENCIES = "$€£"  # converters write tournament chips as money
CHIPS = rf"[{_CURRENCIES}]?[0-9]+(?:[,.'’ \u202f][0-9]+)*"
_ALL_IN = r"(?: and is all-in)?"
_FORCED_BET = re.compile(rf"(?:posts (?:the )?(ante|small blind|big blind)|(?:posts )?(straddle)) ({CHIPS}){_ALL_IN}")
_WAGER = re.compile(rf"(calls|bets|raises ({CHIPS}) to) ({CHIPS})({_ALL_IN})")
_WITH_CARDS = re.compile(r"(folds|shows|mucks)(?: hand)?(?: \[([^]]*)\])?(?: \(.*\))?")
_IDLE = ("doesn't show hand", "doesn’t show hand", "sits out", "is sitting out")


@lru_cache(maxsize=50_000)
def chips(text: str) -> int:
    try:
        number = typed_whole_number(text.lstrip(_CURRENCIES))
    except InputError as error:
        raise InputError(f"a number of chips: {error}") from None
    if number > MAX_CHIPS:
        raise InputError(f"{shown(text)} exceeds the limit of {MAX_CHIPS:,} chips")
    return number


@lru_cache(maxsize=30_000)
def cards_of(text: str) -> tuple[int, ...]:
    return tuple(parse_cards(text))


def hole_cards(text: str) -> tuple[int, ...]:
    if len(cards := cards_of(text)) > 2:
        raise InputError(f"a player holds 2 cards, not {len(cards)}")
    return cards


@lru_cache(maxsize=5_000)
def forced_bet(line: str) -> tuple[str, str, int] | None:
    """Who posts what, and how much."""
    name, _, words = line.strip().rpartition(": ")
    if found := _FORCED_BET.fullmatch(" ".join(words.split())):
        return name.rstrip(), found[1] or found[2], chips(found[3])
    if words.startswith("posts ") and not is_chat(line):
        raise InputError(f"{shown(line.strip())} is not a bet that is known")
    return None


@lru_cache(maxsize=50_000)
def action(player: int, words: str) -> WrittenAction | None:
    words = " ".join(words.split())
    if words == "checks":
        return WrittenAction("cc", player)
    if found := _WAGER.fullmatch(words):
        if not (amount := chips(found[3])):
            return None
        return WrittenAction("cc", player) if found[1] == "calls" else WrittenAction("cbr", player, amount)
    if found := _WITH_CARDS.fullmatch(words):
        cards = hole_cards(found[2] or "")
        verb = {"folds": "f", "mucks": "muck", "shows": "show" if cards else "seen"}[found[1]]
        return WrittenAction(verb, player, cards=cards)
    return WrittenAction("", player) if words in _IDLE else None


class Wager(NamedTuple):
    """What a line says of a check, call, bet or raise, beyond what the engine needs."""

    verb: str
    amount: int = 0
    raised_by: int = 0
    is_all_in: bool = False


@lru_cache(maxsize=50_000)
def wager(words: str) -> Wager:
    if not (found := _WAGER.fullmatch(" ".join(words.split()))):
        return Wager("checks")
    return Wager(found[1].split()[0], chips(found[3]), chips(found[2] or "0"), bool(found[4]))


def is_chat(line: str) -> bool:
    return ' said, "' in line
