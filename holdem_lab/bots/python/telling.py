"""A view in words, for a person or a language model that has nothing else to go on."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

from holdem_lab.game.table import BOARD_CARDS_BY_STREET, STREETS
from holdem_lab.support.text import one_line

_POSITIONS = {
    "SB": "small blind",
    "BB": "big blind",
    "BTN": "button",
    "CO": "cutoff",
    "HJ": "hijack",
    "LJ": "lojack",
    "EP": "early position",
}
_DEEDS = {"fold": "folded", "check": "checked", "call": "called {0:,}", "bet": "bet {1:,}", "raise": "raised to {1:,}"}


def described(view: Any, positions: dict[int, str]) -> str:
    """`positions` has the seats that were dealt in."""
    who = {seat: "you" if seat == view.seat else f"{one_line(view.names[seat])} (seat {seat})" for seat in positions}
    lines = [
        _game(view),
        "Cards are a rank (T is ten) and a suit: c clubs, d diamonds, h hearts, s spades.",
        "Players, in the order that they act after the flop:",
        *_players(view, positions, who),
        *_betting(view, who),
        f"Your cards: {_spaced(view.cards)}. " + (f"Board: {_spaced(view.board)}." if view.board else "No board yet."),
        f"The pot is {view.pot:,}. You have {view.stack:,} left, and "
        + (f"it costs {view.to_call:,} to call." if view.to_call else "there is no bet to call."),
        _choices(view),
    ]
    return "\n".join(lines)


def _game(view: Any) -> str:
    rules = view.rules
    ante = f", and {'the big blind' if rules.big_blind_ante else 'everyone'} antes {view.ante:,}" if view.ante else ""
    shares = ", ".join(f"{payout / sum(rules.payouts):.0%}" for payout in rules.payouts)
    aim = f"It is a tournament, and {f'the places pay {shares}' if rules.payouts[1:] else 'the winner takes all'}."
    if rules.reset_stacks:
        aim = "Stacks are reset for every hand, and the aim is to win as many chips as you can over all the hands."
    return f"No-limit Texas hold'em. {aim} The blinds are {view.small_blind:,} and {view.big_blind:,}{ante}."


def _players(view: Any, positions: dict[int, str], who: dict[int, str]) -> Iterator[str]:
    stacks, bets, live = view.stacks, view.bets, view.live
    for seat in sorted(positions, key=lambda seat: (seat <= view.button, seat)):
        place = _POSITIONS[positions[seat]] + " and button" * (seat == view.button and positions[seat] != "BTN")
        state = ", folded" if not live[seat] else "" if stacks[seat] else ", all-in"
        bet = f", {bets[seat]:,} in on this street" if bets[seat] else ""
        yield f"- {who[seat]}, {place}: {stacks[seat]:,} chips left{bet}{state}"


def _betting(view: Any, who: dict[int, str]) -> Iterator[str]:
    by_street = {street: list(actions) for street, actions in groupby(view.actions, attrgetter("street"))}
    for street, size in list(zip(STREETS, BOARD_CARDS_BY_STREET, strict=True))[: STREETS.index(view.street) + 1]:
        deeds = [
            f"{who[each.seat]} {_DEEDS[each.action].format(each.to_call, each.amount)}"
            for each in by_street.get(street, ())
        ]
        cards = f" ({_spaced(view.board[: 2 * size])})" if size else ""
        yield f"{street.capitalize()}{cards}: {'; '.join(deeds) or 'you are first to act'}."


def _choices(view: Any) -> str:
    choices = ["fold", "call"] if view.to_call else ["check"]
    least, most = view.min_raise_to, view.max_raise_to
    if not view.can_raise:
        return f"Answer with one of: {', '.join(choices)}."
    if least == most:
        return f"Answer with one of: {', '.join(choices)}, all-in."
    sizes = f"N is your total for this street, from {least} to {most}"
    return f"Answer with one of: {', '.join(choices)}, raise to N, all-in. {sizes}."


def _spaced(cards: str) -> str:
    return " ".join(cards[start : start + 2] for start in range(0, len(cards), 2))
