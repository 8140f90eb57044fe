"""Rebuilds a decision of a run, with the hands before it, from what a replay would show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

import pandas as pd

from holdem_lab.bots.policy import Policy
from holdem_lab.cards.deck import parse_cards
from holdem_lab.cards.holdings import HOLDING_OF
from holdem_lab.engine import scripted
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, NOBODY, STREETS
from holdem_lab.histories.records import ActionRecord, HandRecord
from holdem_lab.runs.hand_records import checked_tournament, hand_records
from holdem_lab.runs.situations.scene import Scene, rules_from_here
from holdem_lab.runs.situations.stage import Move, Stage, new_script
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.recipe import kind_of
from holdem_lab.runs.storage.stored import Stored
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError, whole_number

Seats = dict[int, int]  # from a record's seat to the table's


def recorded_scene(source: Source, tournament: object, hand: object, step: object, rules: object) -> Scene:
    is_imported = source.rules is None
    if rules is not None and not is_imported:
        raise InputError("rules: this run has its own, so leave them out")
    records = _hands_up_to(source, checked_tournament("tournament", source, tournament), hand)
    record = records[-1]
    if not record.actions:
        raise InputError(f"hand: in hand {record.hand} the blinds put the players all-in, so nobody had a decision")
    step = whole_number("step", step, 0, len(record.actions) - 1)

    names, seatings = _seated_by_name(records) if is_imported else _seated_as_played(records)
    stage = Stage(names)
    for past, seats in zip(records[-len(seatings) : -1], seatings, strict=False):
        script = _with_shown_cards(_script(past, seats, len(names), is_imported), past, seats)
        stage.play_past_hand(script, _moves(past, seats))
    stage.begin(script := _script(record, seatings[-1], len(names), is_imported))
    board = parse_cards(record.board)
    for action in record.actions[:step]:
        stage.choose(_choice(action))
        if stage.seat == NOBODY:
            street = stage.table["street"]
            stage.deal(board[BOARD_CARDS_BY_STREET[street] : BOARD_CARDS_BY_STREET[street + 1]])

    origin = f"tournament {record.tournament}, hand {record.hand}, step {step}"
    cards = next(player.cards for player in record.players if player.seat == record.actions[step].seat)
    if source.rules is None:
        stacks = script["stacks"][0, : len(names)].tolist()
        return Scene(stage, rules_from_here(rules, stacks, _stakes_from_here(record)), origin, cards)
    bots, table, release = _players_of(source)
    return Scene(stage, source.rules, origin, cards, tuple(map(bots.get, names)), table, release)


def _hands_up_to(source: Source, tournament: int, hand: object) -> list[HandRecord]:
    records = list(hand_records(source, [tournament]))
    number = whole_number("hand", hand, records[0].hand, records[-1].hand)
    records = [record for record in records if record.hand <= number]
    if records[-1].hand != number:
        raise InputError(f"hand: {number} was left out of the import; run.skipped says why")
    return records


def _seated_as_played(records: Sequence[HandRecord]) -> tuple[list[str], list[Seats]]:
    names = [player.bot for player in sorted(records[0].players)]
    return names, [{seat: seat for seat in range(len(names))}] * len(records)


def _seated_by_name(records: Sequence[HandRecord]) -> tuple[list[str], list[Seats]]:
    """For as many of the last hands as follow one another, and have their players in one order round a table."""
    last = records[-1]
    names, kept = [player.bot for player in last.players], [last]
    if len(set(names)) < len(names):
        return names, [{player.seat: seat for seat, player in enumerate(last.players)}]
    for record in reversed(records[:-1]):
        is_next = record.hand == kept[0].hand - 1 and record.unit == last.unit
        if not is_next or not (wider := _fitted(names, [player.bot for player in record.players])):
            break
        names, kept = wider, [record, *kept]
    return names, [{player.seat: names.index(player.bot) for player in record.players} for record in kept]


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


def _script(record: HandRecord, seats: Seats, size: int, is_imported: bool) -> One:
    """An imported hand counts as the first of its level, since nothing says when the blinds will rise."""
    stakes = record.small_blind, record.big_blind, record.ante, record.min_bet or record.big_blind, record.dead_antes
    place = {"level": 1} if is_imported else {"hand": record.hand, "level": record.level}
    script = new_script([0] * size, seats[record.button], stakes, lists_antes=is_imported, **place)
    for player in record.players:
        seat = seats[player.seat]
        script["stacks"][0, seat], script["antes"][0, seat] = player.stack_before, player.ante
    return script


def _with_shown_cards(script: One, record: HandRecord, seats: Seats) -> One:
    for player in record.players:
        if player.showdown and player.cards and not player.mucked:
            script["holdings"][0, seats[player.seat]] = HOLDING_OF[tuple(parse_cards(player.cards))]
    return script


def _moves(record: HandRecord, seats: Seats) -> list[Move]:
    board = parse_cards(record.board)

    def moves() -> Iterator[Move]:
        for street, (dealt, size) in zip(STREETS, pairwise((0, *BOARD_CARDS_BY_STREET)), strict=True):
            yield from ((scripted.DEALS_CARD, 0, card) for card in board[dealt:size])
            actions = (action for action in record.actions if action.street == street)
            yield from ((scripted.CHOOSES, seats[action.seat], _choice(action)) for action in actions)
        # The last to muck takes a pot that nobody claims.
        for player in sorted(record.players, key=lambda player: player.won):
            if player.showdown:
                yield scripted.MUCKS if player.mucked else scripted.SHOWS, seats[player.seat], 0

    return list(moves())


def _choice(action: ActionRecord) -> int:
    return {"fold": FOLD, "check": CALL, "call": CALL}.get(action.action, action.amount)


def _stakes_from_here(record: HandRecord) -> dict[str, Any]:
    """As near as `Rules` can say: a hand may have no small blind, or dead antes from everyone."""
    big = max(record.big_blind, record.small_blind, 1)
    is_one_ante = record.dead_antes and sum(player.ante > 0 for player in record.players) == 1
    small = record.small_blind or max(big // 2, 1)
    return {"small_blind": small, "big_blind": big, "ante": record.ante, "big_blind_ante": bool(is_one_ante)}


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
        return bots, pd.DataFrame(manifest.preflop_table), manifest.profiles_of
    return {bot.name: bot for bot in setup.bots}, setup.preflop_table, setup.release
