"""Rebuilds a decision of a run, with the hands before it, from what a replay would show."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.guests.policy import is_at_hand
from holdem_lab.bots.policy import Policy
from holdem_lab.engine import scripted
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.runs.decisions.logged import Logged, logged_parts
from holdem_lab.runs.decisions.scripts import has_mucked, moves_of, scripts_of
from holdem_lab.runs.hand_records import checked_tournament
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.recipe import kind_of
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.studies.situations.scene import Scene, rules_from_here
from holdem_lab.studies.situations.stage import Move, Stage
from holdem_lab.support.errors import InputError, whole_number

# The names round the table, the hands that were played there, and the seat of each row of their players.
Seating = tuple[list[str], Logged, NDArray[Any]]


def recorded_scene(source: Source, tournament: object, hand: object, step: object, rules: object) -> Scene:
    is_imported = source.is_imported
    if rules is not None and not is_imported:
        raise InputError("rules: this run has its own, so leave them out")
    tournament = checked_tournament("tournament", source, tournament)
    logged = _hands_up_to(source, tournament, hand)
    last = logged.between(len(logged.hands) - 1, len(logged.hands))
    hand = last.hands["hand"].item()
    if last.actions.empty:
        raise InputError(f"hand: in hand {hand} the blinds put the players all-in, so nobody had a decision")
    step = whole_number("step", step, 0, len(last.actions) - 1)

    names, logged, seats = _seated_by_name(logged) if is_imported else _seated_as_played(logged)
    stage = _staged(names, logged, seats, is_imported, step)
    origin = f"{source.called(tournament)}, hand {hand}, step {step}"
    cards = last.players["cards"].iloc[last.actor_rows()[step]]
    cards = cards if isinstance(cards, str) else None
    if source.rules is None:
        stacks = stage.table["players"]["stack_before"][: len(names)].tolist()
        onward = rules_from_here(rules, stacks, _stakes_from_here(last))
        unknown = seats[-len(last.players) :][~last.players["stack_known"].to_numpy()]
        return Scene(stage, onward, origin, cards, unknown_stacks=frozenset(unknown.tolist()))
    bots, table, release = _players_of(source)
    return Scene(stage, source.rules, origin, cards, tuple(map(bots.get, names)), table, release)


def _hands_up_to(source: Source, tournament: int, hand: object) -> Logged:
    (logged,) = logged_parts(source, [tournament])
    numbers = logged.hands["hand"].tolist()
    number = whole_number("hand", hand, numbers[0], numbers[-1])
    if number not in numbers:
        raise InputError(f"hand: {number} was left out of the import; run.skipped says why")
    return logged.between(0, numbers.index(number) + 1)


def _staged(names: list[str], logged: Logged, seats: NDArray[Any], is_imported: bool, step: int) -> Stage:
    """At a step of the last hand, with no cards known but those that were shown down before it."""
    scripts, hand = scripts_of(logged, seats, len(names), is_imported), logged.hand_rows(logged.players)
    is_hidden = (logged.players["showdown"].to_numpy() == 0) | has_mucked(logged.players) | (hand == hand[-1])
    scripts["holdings"][hand[is_hidden], seats[is_hidden]] = UNKNOWN_HOLDING
    scripts["tournament"] = 0
    if is_imported:  # each counts as the first of its level, since nothing says when the blinds will rise
        scripts["hand"], scripts["level"] = 0, 1
    moves, counts = moves_of(logged, seats)
    *earlier, latest = (each[["kind", "seat", "value"]].tolist() for each in np.split(moves, counts.cumsum()[:-1]))
    stage = Stage(names)
    for number, own in enumerate(earlier):
        stage.play_past_hand(scripts[number : number + 1], own)
    stage.begin(scripts[-1:])
    _play_up_to(stage, latest, step)
    return stage


def _play_up_to(stage: Stage, moves: Sequence[Move], step: int) -> None:
    stop = [index for index, (kind, *_) in enumerate(moves) if kind == scripted.CHOOSES][step]
    for kind, alike in groupby(moves[:stop], key=lambda move: move[0]):
        values = [value for *_, value in alike]
        if kind == scripted.DEALS_CARD:
            stage.deal(values)
        else:
            for choice in values:
                stage.choose(choice)


def _seated_as_played(logged: Logged) -> Seating:
    return logged.between(0, 1).players["bot"].tolist(), logged, logged.players["seat"].to_numpy()


def _seated_by_name(logged: Logged) -> Seating:
    """For as many of the last hands as follow one another, and have their players in one order round a table."""
    numbers, units = logged.hands["hand"].tolist(), logged.hands["unit"].tolist()
    tables = np.split(logged.players["bot"].to_numpy(object), logged.hands["players"].cumsum().iloc[:-1])
    first, names = len(numbers) - 1, tables[-1].tolist()
    if len(set(names)) < len(names):
        return names, logged.between(first, len(numbers)), np.arange(len(names))
    while first and numbers[first - 1] == numbers[first] - 1 and units[first - 1] == units[-1]:
        if not (wider := _fitted(names, tables[first - 1].tolist())):
            break
        first, names = first - 1, wider
    kept = logged.between(first, len(numbers))
    return names, kept, np.array([names.index(name) for name in kept.players["bot"]])


def _fitted(seating: list[str], players: list[str]) -> list[str] | None:
    """`seating` with a seat for each of `players` that lacks one. None if they cannot have sat at that table."""
    known = [seating.index(name) for name in players if name in seating]
    laps = sum(seat >= following for seat, following in pairwise([*known, *known[:1]]))
    if laps != 1 or len(set(players)) < len(players) or len({*seating, *players}) > MAX_SEATS:
        return None
    first, wider = players.index(seating[known[0]]), list(seating)
    for neighbour, name in pairwise(players[first:] + players[:first]):
        if name not in wider:
            wider.insert(wider.index(neighbour) + 1, name)
    return wider


def _stakes_from_here(last: Logged) -> dict[str, Any]:
    """As near as `Rules` can say: a hand may have no small blind, or dead antes from everyone."""
    small, big, ante, dead = (last.hands[name].item() for name in ("small_blind", "big_blind", "ante", "dead_antes"))
    big = max(big or last.hands["min_bet"].item(), small, 1)
    is_one_ante = dead and (last.players["ante"] > 0).sum() == 1
    small = small or max(big // 2, 1)
    return {"small_blind": small, "big_blind": big, "ante": ante, "big_blind_ante": bool(is_one_ante)}


def _players_of(source: Source) -> tuple[dict[str, Policy], pd.DataFrame, str]:
    """Those of the run's bots that are at hand, with its preflop table and release."""
    try:
        setup = source.playable_setup()
    except InputError:
        if not isinstance(source, Stored):
            raise
        bots, manifest = {}, source.manifest
        for bot in manifest.bots:
            with suppress(InputError):
                bots[bot.name] = kind_of(bot).restored(bot.name, bot.content, [])
        bots = {name: bot for name, bot in bots.items() if is_at_hand(bot)}
        return bots, pd.DataFrame(manifest.preflop_table), manifest.profiles_of
    return {bot.name: bot for bot in setup.bots if is_at_hand(bot)}, setup.preflop_table, setup.release
