"""Takes a recorded hand through the engine again, so that a page draws the engine's own chips."""

from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from holdem_lab.cards.deck import CARD_NAMES
from holdem_lab.engine import scripted
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, STREETS
from holdem_lab.histories.records import ActionRecord, HandRecord, PlayerRecord
from holdem_lab.runs.replay.text import spaced
from holdem_lab.support.errors import InputError

_CHOICES = {"fold": FOLD, "check": CALL, "call": CALL}


def seated_players(record: HandRecord) -> list[PlayerRecord]:
    """In the order of the table that `walk_through` sets up, which has no empty seats."""
    return sorted(record.players, key=attrgetter("seat"))


def choice_in(action: ActionRecord) -> int:
    return _CHOICES.get(action.action, action.amount)


def walk_through(record: HandRecord, engine: scripted.ScriptedTable) -> Iterator[int | None]:
    """Stops after the blinds, each choice and each street's cards. It gives the step of a choice, or else None."""
    players, script = seated_players(record), _script(record)
    places = {player.seat: place for place, player in enumerate(players)}
    board = [CARD_NAMES.index(card) for card in spaced(record.board)]

    def play(*moves: tuple[int, int, int, int]) -> None:
        script["moves"] = len(moves)
        if engine.play(script, np.array(list(moves), dtype=scripted.MOVE)).verdicts["fault"][0] != scripted.LEGAL:
            place = f"tournament {record.tournament}, hand {record.hand}"
            raise InputError(f"{place}: the logged actions break the rules; simulate or import the run again")
        script["start"] = scripted.SAME_HAND

    play()
    yield None
    for street, dealt, due in zip(STREETS, (0, *BOARD_CARDS_BY_STREET), BOARD_CARDS_BY_STREET, strict=False):
        if 0 < due <= len(board):
            play(*((scripted.DEALS_CARD, 0, card, 0) for card in board[dealt:due]))
            yield None
        for step, action in enumerate(record.actions):
            if action.street == street:
                play((scripted.CHOOSES, places[action.seat], choice_in(action), step))
                yield step


def _script(record: HandRecord) -> np.ndarray:
    players, script = seated_players(record), np.zeros(1, dtype=scripted.SCRIPT)
    script["tournament"], script["hand"], script["seats"] = record.tournament, record.hand, len(players)
    script["button"], script["big_blind_first"] = players.index(record.players[-1]), record.big_blind_first
    script["lists_antes"], script["stops"], script["holdings"] = True, True, UNKNOWN_HOLDING
    least_bet = record.min_bet or record.big_blind
    script["stakes"] = record.small_blind, record.big_blind, record.ante, least_bet, record.dead_antes
    for field, name in (("stacks", "stack_before"), ("antes", "ante"), ("posts", "post"), ("straddles", "straddle")):
        script[field][0, : len(players)] = [getattr(player, name) for player in players]
    return script
