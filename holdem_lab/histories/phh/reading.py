"""Checks one hand's fields, and that its cards could come from one deck. The engine checks the betting."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from holdem_lab.cards.deck import CARD_NAMES, UNKNOWN_CARD, card_text
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.rules import MAX_HANDS
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.histories.amounts import Amount, checked_amount
from holdem_lab.histories.phh.actions import WrittenAction, parse_action
from holdem_lab.histories.phh.files import Fields
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.text import normal_name

UNNAMED = "unnamed"


@dataclass(slots=True)
class WrittenHand:
    """Lists run from the player left of the button to the button."""

    stacks: list[Amount]
    antes: list[Amount]
    dead_antes: bool
    small_blind: Amount
    big_blind: Amount
    min_bet: Amount
    level: int
    names: list[str]
    seats: list[int]
    texts: list[str]
    actions: list[WrittenAction]
    holdings: list[int]
    finishing_stacks: list[Amount] | None

    def amounts(self) -> list[Amount]:
        bets = [action.amount for action in self.actions if action.amount]
        return [*self.stacks, *self.antes, self.small_blind, self.big_blind, self.min_bet, *bets]


def action_place(texts: list[str], index: int) -> str:
    return f"action {index + 1}, {shown(texts[index])}"


def written_hand(fields: Fields) -> WrittenHand:
    fields = {name.lower(): value for name, value in fields.items()}
    variant = _required(fields, "variant")
    if not isinstance(variant, str) or variant.strip().upper() != "NT":
        raise InputError(f'variant {shown(variant)} is not supported; only no-limit hold\'em, "NT", is')
    stacks = _amounts(fields, "starting_stacks")
    players = len(stacks)
    if not MIN_SEATS <= players <= MAX_SEATS or not all(stacks):
        raise InputError(f"starting_stacks must list {MIN_SEATS} to {MAX_SEATS} players, each with chips")
    small_blind, big_blind = _blinds(fields, players)
    antes = _forced_bets(fields, "antes", players)[:: -1 if players == 2 else 1]
    trims_antes = fields.get("ante_trimming_status", False)
    if not isinstance(trims_antes, bool):
        raise InputError(f"ante_trimming_status must be true or false, not {shown(trims_antes)}")
    min_bet = checked_amount("min_bet", _required(fields, "min_bet"))
    if not min_bet:
        raise InputError("min_bet must be above 0")
    texts, level = _list(fields, "actions"), fields.get("level")
    actions, holdings = _actions_and_holdings(texts, players)
    return WrittenHand(
        stacks=stacks,
        antes=antes,
        dead_antes=any(antes) and (not trims_antes or antes.count(0) == players - 1),  # a lone ante is for the table
        small_blind=small_blind,
        big_blind=big_blind,
        min_bet=min_bet,
        level=level if type(level) is int and 1 <= level <= MAX_HANDS else 1,
        names=_names(fields, players),
        seats=_seats(fields.get("seats"), players),
        texts=texts,
        actions=actions,
        holdings=holdings,
        finishing_stacks=_finishing_stacks(fields, players),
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


def _amounts(fields: Fields, name: str) -> list[Amount]:
    return [checked_amount(name, value) for value in _list(fields, name)]


def _forced_bets(fields: Fields, name: str, players: int) -> list[Amount]:
    """As pokerkit writes them too: one number is for every player, and a short list ends in zeros."""
    if isinstance(_required(fields, name), int | Decimal):
        return [checked_amount(name, fields[name])] * players
    bets = _amounts(fields, name)
    if len(bets) > players:
        raise InputError(f"{name} has {len(bets)} entries for {players} players")
    return bets + [0] * (players - len(bets))


def _blinds(fields: Fields, players: int) -> tuple[Amount, Amount]:
    small, big, *others = _forced_bets(fields, "blinds_or_straddles", players)
    if any(others):
        raise InputError("blinds_or_straddles: a straddle or a third blind is not supported")
    if not big or small > big:
        raise InputError(f"blinds_or_straddles: a small blind must be followed by a big blind, not {small} by {big}")
    return small, big


def _names(fields: Fields, players: int) -> list[str]:
    names = _list(fields, "players", players) if "players" in fields else [""] * players
    if not all(isinstance(name, str | int) for name in names):
        raise InputError(f"players must be a list of names, not {shown(names)}")
    return [normal_name(str(name)) or UNNAMED for name in names]


def _seats(seats: object, players: int) -> list[int]:
    """From 0. The file's own count only if they go once round a table of ours."""
    if isinstance(seats, list) and len(seats) == players and all(type(seat) is int for seat in seats):
        wraps = sum(seat <= before for before, seat in zip(seats[-1:] + seats, seats, strict=False))
        if wraps == 1 and min(seats) >= 1 and max(seats) <= MAX_SEATS:
            return [seat - 1 for seat in seats]
    return list(range(players))


def _finishing_stacks(fields: Fields, players: int) -> list[Amount] | None:
    if "finishing_stacks" not in fields:
        return None
    stacks = _list(fields, "finishing_stacks", players)
    if not all(type(stack) is int or (isinstance(stack, Decimal) and stack.is_finite()) for stack in stacks):
        raise InputError(f"finishing_stacks must be a list of amounts, not {shown(stacks)}")
    return stacks


def _actions_and_holdings(texts: list[Any], players: int) -> tuple[list[WrittenAction], list[int]]:
    actions: list[WrittenAction] = []
    held: dict[int, set[int]] = {}
    seen: set[int] = set()
    has_begun = False
    for index, text in enumerate(texts):
        try:
            if not isinstance(text, str):
                raise InputError("an action must be text")
            action = parse_action(text)
            if action.player >= players:
                raise InputError(f"there are only {players} players")
            if action.verb == "dh" and (has_begun or action.player in held):
                raise InputError("each player is dealt cards once, before anything else happens")
            if action.cards:
                _take_cards(action, seen, set() if action.verb == "db" else held.setdefault(action.player, set()))
        except InputError as error:
            raise InputError(f"{action_place(texts, index)}: {error}") from None
        has_begun |= action.verb not in ("dh", "")
        actions.append(action)
    known = [tuple(held.get(player, ())) for player in range(players)]
    return actions, [HOLDING_OF.item(cards) if len(cards) == 2 else UNKNOWN_HOLDING for cards in known]


def _take_cards(action: WrittenAction, seen: set[int], own: set[int]) -> None:
    """Adds the action's cards to those `seen` in the hand, and to those that their holder is known to `own`."""
    before = set(own)
    for card in action.cards:
        if card != UNKNOWN_CARD:
            if (card in seen and card not in before) or action.cards.count(card) > 1:
                raise InputError(f"{CARD_NAMES[card]} is dealt twice")
            seen.add(card)
            own.add(card)
    if action.verb == "show" and len(own) > 2:
        raise InputError(f"p{action.player + 1} was dealt {card_text(sorted(before, reverse=True))}")
