"""The decision at which two plays of a tournament part, in a player's words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from holdem_lab.engine.driver import play_in_turn
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.setup import Setup
from holdem_lab.histories.records import ActionRecord, HandRecord
from holdem_lab.runs.hand_records import records_of
from holdem_lab.runs.unlogged_actions import stretches

_RAISES = ("bet", "raise")


class Parting(NamedTuple):
    street: str
    facing: str  # in the words of a mend
    first: str
    second: str


def partings_of(setups: Sequence[Setup], numbers: Sequence[int]) -> list[Parting | None]:
    """One worker's task. It has None for a tournament that both play alike."""
    logged, found = [replace(each, log="actions", luck=False) for each in setups], list[Parting | None]()
    for stretch in stretches(numbers):
        plays = list(play_in_turn(logged, stretch))
        found += (_parting([_only(rows, "tournament", number) for rows in plays], setups[0]) for number in stretch)
    return found


def _only(rows: Rows, column: str, number: int) -> Rows:
    return Rows(rows.standings, *(each[slice(*each[column].searchsorted([number, number + 1]))] for each in rows[1:]))


def _parting(plays: list[Rows], setup: Setup) -> Parting | None:
    one, other = (rows.actions[: min(len(each.actions) for each in plays)] for rows in plays)
    if not len(differing := np.flatnonzero((one["action"] != other["action"]) | (one["amount"] != other["amount"]))):
        return None
    hand, step = one[differing[0]][["hand", "step"]].item()
    first, second = (next(records_of(_only(rows, "hand", hand), setup.names)) for rows in plays)
    mine, theirs, at_stake = first.actions[step], second.actions[step], _at_stake(first, step)
    words = ["all-in" if each.action in _RAISES and each.amount >= at_stake else each.action for each in (mine, theirs)]
    if words[0] == words[1]:
        sizes = ("larger", "smaller") if mine.amount > theirs.amount else ("smaller", "larger")
        words = [f"{size} {words[0]}" for size in sizes]
    return Parting(mine.street, _facing(first, step, at_stake), *words)


def _at_stake(record: HandRecord, step: int) -> int:
    """The most that the player to act can bet on this street and have called."""
    action, before = record.actions[step], record.actions[:step]
    chips = {player.seat: player.stack_before - player.ante for player in record.players}
    for (_, seat), total in {
        (each.street, each.seat): each.amount for each in before if each.street != action.street
    }.items():
        chips[seat] -= total
    out = {action.seat} | {each.seat for each in before if each.action == "fold"}
    return min(chips[action.seat], max(stack for seat, stack in chips.items() if seat not in out))


def _facing(record: HandRecord, step: int, at_stake: int) -> str:
    action = record.actions[step]
    before: list[ActionRecord] = [each for each in record.actions[:step] if each.street == action.street]
    is_preflop = action.street == "preflop"
    if action.to_call and at_stake <= max([record.big_blind * is_preflop, *(each.amount for each in before)]):
        return "all-in"
    if raises := sum(each.action in _RAISES for each in before):
        return ("bet", "raise", "re-raise")[min(raises - (not is_preflop), 2)]
    return "limpers" if any(each.action == "call" for each in before) else "nothing"
