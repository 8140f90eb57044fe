"""Reads one hand's fields into the neutral form."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from holdem_lab.cards.deck import BOARD_SIZE, UNKNOWN_CARD, parse_cards
from holdem_lab.game.rules import MAX_HANDS
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.histories.amounts import Amount, checked_amount
from holdem_lab.histories.phh.files import Fields
from holdem_lab.histories.written import (
    PHH_PLAYERS,
    UNKNOWN_STACK,
    UNNAMED,
    Blinds,
    WrittenAction,
    WrittenHand,
    action_place,
    checked_holdings,
    table_seats,
)
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.text import normal_name

_PLAYER = re.compile(r"p([0-9]{1,2})")
_AMOUNT = re.compile(r"[0-9]+\.?[0-9]*|\.[0-9]+")
_FORMS = "d dh p1 AcKd, d db Jc3d5c, p1 f, p1 cc, p1 cbr 600, p1 sm AcKd, p1 sm - or p1 sm"


def written_hand(heading: str, fields: Fields) -> WrittenHand:
    fields = {name.lower(): value for name, value in fields.items()}
    variant = _required(fields, "variant")
    if not isinstance(variant, str) or variant.strip().upper() != "NT":
        raise InputError(f'variant {shown(variant)} is not supported; only no-limit hold\'em, "NT", is')
    stacks = [_stack(value) for value in _list(fields, "starting_stacks")]
    players = len(stacks)
    if not MIN_SEATS <= players <= MAX_SEATS or not all(stacks):
        raise InputError(f"starting_stacks must list {MIN_SEATS} to {MAX_SEATS} players, each with chips")
    listed_antes = [checked_amount("antes", ante) for ante in _forced_bets(fields, "antes", players)]
    antes = listed_antes[:: -1 if players == 2 else 1]
    trims_antes = fields.get("ante_trimming_status", False)
    if not isinstance(trims_antes, bool):
        raise InputError(f"ante_trimming_status must be true or false, not {shown(trims_antes)}")
    min_bet = checked_amount("min_bet", _required(fields, "min_bet"))
    if not min_bet:
        raise InputError("min_bet must be above 0")
    blinds = _blinds(fields, [stack - ante for stack, ante in zip(stacks, antes, strict=True)], min_bet)
    if not (blinds.big or any(antes) or any(blinds.straddles)):
        raise InputError("antes and blinds_or_straddles are all 0, so there is nothing to play for")
    texts, level = _list(fields, "actions"), fields.get("level")
    actions = _actions(texts, players)
    return WrittenHand(
        stacks=stacks,
        antes=antes,
        dead_antes=any(antes) and (not trims_antes or antes.count(0) == players - 1),  # a lone ante is for the table
        blinds=blinds,
        min_bet=min_bet,
        level=level if type(level) is int and 1 <= level <= MAX_HANDS else 1,
        names=_names(fields, players),
        seats=table_seats(fields.get("seats"), players),
        texts=texts,
        actions=actions,
        holdings=checked_holdings(actions, texts, PHH_PLAYERS[:players]),
        hand_id=_id(fields, "_hand_id") or _id(fields, "hand") or heading,
        tournament_id=_id(fields, "_tournament_id"),
        finishing_stacks=_finishing_stacks(fields, stacks),
        winnings=_winnings(fields, players),
        sitting_out=_sitting_out(fields, players),
    )


def _required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise InputError(f"{name} is missing")
    return fields[name]


def _list(fields: Fields, name: str, length: int | None = None) -> list[Any]:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise InputError(f"{name} must be a list, not {shown(values)}")
    if length not in (None, len(values)):
        raise InputError(f"{name} has {len(values)} entries for {length} players")
    return values


def _id(fields: Fields, name: str) -> str | None:
    return str(fields[name]) if isinstance(fields.get(name), str | int) else None


def _stack(value: object) -> Amount:
    return UNKNOWN_STACK if value == UNKNOWN_STACK else checked_amount("starting_stacks", value)


def _forced_bets(fields: Fields, name: str, players: int) -> list[Any]:
    """As pokerkit writes them too: one number is for every player, and a short list ends in zeros."""
    if isinstance(_required(fields, name), int | Decimal):
        return [fields[name]] * players
    bets = _list(fields, name)
    if len(bets) > players:
        raise InputError(f"{name} has {len(bets)} entries for {players} players")
    return bets + [0] * (players - len(bets))


def _blinds(fields: Fields, behind: list[Amount], min_bet: Amount) -> Blinds:
    """`behind` is what the antes leave. A negative amount is a newcomer's post."""
    name, players = "blinds_or_straddles", len(behind)
    blinds: list[Amount] = [0] * players
    posts = blinds.copy()
    for place, bet in enumerate(_forced_bets(fields, name, players)):
        if (type(bet) is int or (isinstance(bet, Decimal) and bet.is_finite())) and bet < 0:
            posts[place] = checked_amount(name, bet.copy_abs() if isinstance(bet, Decimal) else -bet)
        else:
            blinds[place] = checked_amount(name, bet)
    if players == 2:
        behind, posts = behind[::-1], posts[::-1]
    small, big, *straddles = blinds
    # A second player whom the ante left with nothing is a big blind who posted none of it.
    if big_is_first := bool(small and not big and players > 2 and (behind[1] > 0 or small >= min_bet)):
        small, big = 0, small
    if (small or big) and big >= behind[0 if big_is_first else 1]:  # all-in, and perhaps written as posted
        big = max(big, small, min_bet)
    if small > big:
        raise InputError(f"{name}: a small blind must be followed by a big blind, not {small} by {big}")
    return Blinds(small, big, big_is_first, posts, [0, 0, *straddles])


def _names(fields: Fields, players: int) -> list[str]:
    names = _list(fields, "players", players) if "players" in fields else [""] * players
    if not all(isinstance(name, str | int) for name in names):
        raise InputError(f"players must be a list of names, not {shown(names)}")
    return [normal_name(str(name)) or UNNAMED for name in names]


def _finishing_stacks(fields: Fields, before: list[Amount]) -> list[Amount] | None:
    if "finishing_stacks" not in fields:
        return None
    stacks = _list(fields, "finishing_stacks", len(before))
    if not all(type(stack) is int or (isinstance(stack, Decimal) and not stack.is_nan()) for stack in stacks):
        raise InputError(f"finishing_stacks must be a list of amounts, not {shown(stacks)}")
    return stacks


def _winnings(fields: Fields, players: int) -> list[Amount] | None:
    """Somebody wins every hand, so all zeros are a converter's way to say that it does not know."""
    listed = _list(fields, "winnings", players) if "winnings" in fields else []
    winnings = [checked_amount("winnings", value) for value in listed]
    return winnings if any(winnings) else None


def _sitting_out(fields: Fields, players: int) -> list[int]:
    numbers = _list(fields, "_sitting_out") if "_sitting_out" in fields else []
    if not all(type(number) is int and 1 <= number <= players for number in numbers):
        raise InputError(f"_sitting_out must list players' numbers from 1 to {players}, not {shown(numbers)}")
    return [number - 1 for number in numbers]


def _actions(texts: list[Any], players: int) -> list[WrittenAction]:
    actions: list[WrittenAction] = []
    dealt, has_begun = [0] * players, False
    for index, text in enumerate(texts):
        try:
            if not isinstance(text, str):
                raise InputError("an action must be text")
            action = parse_action(text)
            if action.player >= players:
                raise InputError(f"there are only {players} players")
            if action.verb == "dh":
                dealt[action.player] += len(action.cards)
                if has_begun or dealt[action.player] > 2:
                    raise InputError("each player is dealt cards once, two in all, before anything else happens")
        except InputError as error:
            raise InputError(f"{action_place(texts, index)}: {error}") from None
        has_begun |= action.verb not in ("dh", "")
        actions.append(action)
    if 1 in dealt:
        raise InputError(f"p{dealt.index(1) + 1} is dealt 1 card, but a player holds 2; write ?? for an unknown one")
    return actions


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
