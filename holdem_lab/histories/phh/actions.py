"""Reads one PHH action."""

import re
from decimal import Decimal
from functools import lru_cache

from holdem_lab.cards.deck import BOARD_SIZE, UNKNOWN_CARD, parse_cards
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.histories.amounts import Amount, checked_amount
from holdem_lab.histories.written import WrittenAction
from holdem_lab.support.errors import InputError, shown

_PLAYER = re.compile(r"p([0-9]{1,2})")
_AMOUNT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_FORMS = "d dh p1 AcKd, d db Jc3d5c, p1 f, p1 cc, p1 cbr 600, p1 sm AcKd, p1 sm - or p1 sm"


@lru_cache(maxsize=50_000)
def parse_action(text: str) -> WrittenAction:
    match text.partition("#")[0].lower().split():
        case []:
            return WrittenAction("")
        case ["d", "dh", player, *cards]:
            return WrittenAction("dh", _player(player), cards=_hole_cards(cards, fewest=1))
        case ["d", "db", *cards]:
            return WrittenAction("db", cards=_board_cards(cards))
        case [player, "f" | "cc" as verb]:
            return WrittenAction(verb, _player(player))
        case [player, "cbr", amount]:
            return WrittenAction("cbr", _player(player), _amount(amount))
        case [player, "sm"]:
            return WrittenAction("muck", _player(player))
        case [player, "sm", *cards]:
            return WrittenAction("show", _player(player), cards=() if cards == ["-"] else _hole_cards(cards))
    raise InputError(f"is not an action of no-limit hold'em; those look like {_FORMS}")


def _player(word: str) -> int:
    found = _PLAYER.fullmatch(word)
    if not found or not 1 <= int(found[1]) <= MAX_SEATS:
        raise InputError(f"{shown(word)} is not a player; they run from p1 to at most p{MAX_SEATS}")
    return int(found[1]) - 1


def _amount(word: str) -> Amount:
    amount = checked_amount("a bet", Decimal(word)) if _AMOUNT.fullmatch(word) else 0
    if not amount:
        raise InputError(f"{shown(word)} is not a bet; write a number above 0, such as 600 or 2.50")
    return amount


def _hole_cards(words: list[str], fewest: int = 2) -> tuple[int, ...]:
    cards = parse_cards(words, allow_unknown=True)
    if not fewest <= len(cards) <= 2:
        raise InputError(f"a player holds 2 cards, not {len(cards)}")
    return tuple(cards)


def _board_cards(words: list[str]) -> tuple[int, ...]:
    cards = parse_cards(words, allow_unknown=True)
    if UNKNOWN_CARD in cards:
        raise InputError("unknown board cards are not supported")
    if not 1 <= len(cards) <= BOARD_SIZE:
        raise InputError(f"deals {len(cards)} cards to the board")
    return tuple(cards)
