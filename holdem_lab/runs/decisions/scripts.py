"""Logged hands as the scripts that `engine/scripted.py` plays."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.cards.deck import BOARD_SIZE, CARD_NAMES, UNKNOWN_CARD
from holdem_lab.engine import scripted
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.betting import BET, CALL, FOLD, FOLDED
from holdem_lab.game.table import BIG_BLIND, BOARD_CARDS_BY_STREET, STAKES, STREETS
from holdem_lab.runs.decisions.logged import Logged

_STREET_OF_CARD = np.searchsorted(BOARD_CARDS_BY_STREET, np.arange(BOARD_SIZE), side="right")
_CARD_OF_LETTERS = np.full(1 << 16, UNKNOWN_CARD, dtype=np.int8)
_CARD_OF_LETTERS[np.array(CARD_NAMES, dtype="S2").view(np.uint16)] = range(len(CARD_NAMES))


def codes_of(column: pd.Series) -> NDArray[Any]:
    return column.cat.codes.to_numpy()


def scripts_of(logged: Logged, seats: NDArray[Any], size: int, is_imported: bool) -> NDArray[np.void]:
    """A script for each hand, at a table of `size`. `seats` says where each row of the players sits there."""
    hands, players, _ = logged
    scripts, hand = np.zeros(len(hands), dtype=scripted.SCRIPT), logged.hand_rows(players)
    for name in ("tournament", "hand", "level"):
        scripts[name] = hands[name]
    for name in STAKES.names or ():
        scripts["stakes"][name] = hands[name if name in hands else "big_blind"]  # only imported hands have a min_bet
    scripts["seats"], scripts["lists_antes"], scripts["holdings"] = size, is_imported, UNKNOWN_HOLDING
    has_button = players["seat"].to_numpy() == hands["button"].to_numpy()[hand]
    scripts["button"][hand[has_button]] = seats[has_button]
    scripts["stacks"][hand, seats], scripts["antes"][hand, seats] = players["stack_before"], players["ante"]
    scripts["holdings"][hand, seats] = codes_of(players["cards"])
    for field, column in (("posts", "post"), ("straddles", "straddle")):
        scripts[field][hand, seats] = players.get(column, 0)
    if is_imported:  # each hand's rows start left of the button
        first = codes_of(players["position"])[hand.searchsorted(np.arange(len(hands)))]
        scripts["big_blind_first"] = (first == BIG_BLIND) & (hands["players"] > 2)
    return scripts


def moves_of(logged: Logged, seats: NDArray[Any]) -> tuple[NDArray[np.void], NDArray[np.intp]]:
    """All the hands' moves in order, and how many each hand has. A choice's `source` is its row of the actions."""
    hands, players, actions = logged
    letters = hands["board"].to_numpy(object).astype(f"S{2 * BOARD_SIZE}").view(np.uint16)
    boards = _CARD_OF_LETTERS[letters].reshape(len(hands), BOARD_SIZE)
    dealt_in, place = np.nonzero(boards != UNKNOWN_CARD)
    taken = codes_of(actions["action"])
    choices = np.where(taken >= BET, actions["amount"], np.where(taken == FOLDED, FOLD, CALL))
    shown = np.flatnonzero(players["showdown"])
    shown = shown[players["won"].to_numpy()[shown].argsort(kind="stable")]  # the last to muck takes an unclaimed pot
    ends = np.where(has_mucked(players)[shown], scripted.MUCKS, scripted.SHOWS)
    chosen_in, chosen_by, rows = logged.hand_rows(actions), seats[logged.actor_rows()], np.arange(len(actions))
    kinds = (  # the hand and the street, then the fields of a move
        (dealt_in, _STREET_OF_CARD[place], scripted.DEALS_CARD, 0, boards[dealt_in, place], 0),
        (chosen_in, codes_of(actions["street"]), scripted.CHOOSES, chosen_by, choices, rows),
        (logged.hand_rows(players)[shown], len(STREETS), ends, seats[shown], 0, 0),
    )
    hand, street, *fields = np.hstack([np.broadcast_arrays(*kind) for kind in kinds])
    moves, order = np.zeros(len(hand), dtype=scripted.MOVE), np.lexsort((street, hand))
    for name, values in zip(("kind", "seat", "value", "source"), fields, strict=True):
        moves[name] = values[order]
    return moves, np.bincount(hand, minlength=len(hands))


def has_mucked(players: pd.DataFrame) -> NDArray[np.bool_]:
    return players["mucked"].to_numpy() if "mucked" in players else np.zeros(len(players), dtype=bool)
