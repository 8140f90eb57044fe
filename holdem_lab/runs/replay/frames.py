"""A hand as the frames that a page draws: one for each beat of its story, with every chip in its place."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from holdem_lab.engine.scripted import ScriptedTable
from holdem_lab.game.pots import return_uncalled_bet
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MAX_SEATS, STREETS
from holdem_lab.histories.records import HandRecord
from holdem_lab.runs.replay.ranges import RangeReader, Reading
from holdem_lab.runs.replay.states import seated_players, walk_through
from holdem_lab.runs.replay.story import Line, hand_title, pots_at
from holdem_lab.support.compiling.kernel import One

Json = dict[str, Any]
_RESULT = len(STREETS)  # to the page, it is one more street


class Framer:
    """For the hands of one replay. Their frames refer to its `ranges` by number, since many are alike."""

    def __init__(self, records: Sequence[HandRecord], reading: Reading | None) -> None:
        self.ranges: dict[str, int] = {}
        self._chairs = sorted({player.seat for record in records for player in record.players})
        self._engine, self._reader = ScriptedTable(), reading and RangeReader(reading)
        self._table, self._before = self._engine.states[0]["spot"]["table"], self._engine.states.copy()

    def hand(self, record: HandRecord, labels: Mapping[int, str], beats: list[list[Line]], out: list[Line]) -> Json:
        """`out` tells who leaves after it."""
        players = seated_players(record)
        chairs = self._chairs if len(self._chairs) <= MAX_SEATS else [player.seat for player in players]
        self._record, self._players, self._names = record, players, [labels[player.seat] for player in players]
        *betting, result, payment = beats
        return {
            "number": record.hand,
            "title": hand_title(record),
            "chairs": len(chairs),
            "players": [
                {
                    "name": labels[player.seat],
                    "chair": chairs.index(player.seat),
                    "position": player.position,
                    "button": player is record.players[-1],
                    "cards": player.cards,
                    "shows": bool(player.showdown) and not player.mucked,
                }
                for player in players
            ],
            "frames": [*self._betting(betting), self._result(result), self._payment(payment, out)],
        }

    def _betting(self, beats: list[list[Line]]) -> list[Json]:
        frames: list[Json] = []
        words: dict[str, str] = {}
        pots, states, before = [], self._engine.states, self._before
        for step, lines in zip(walk_through(self._record, self._engine), beats, strict=True):
            if step is None:  # a street begins, so all but the blinds is in the middle
                antes = int(self._table["pot"] - self._table["players"]["bet"][: len(self._players)].sum())
                words, pots = {}, pots_at(self._table) if frames else [antes] * (antes > 0)
            if step is not None or not frames:
                words = words | _words(lines)
            frames.append(self._frame(lines, pots, words))
            if step is not None:
                actor = int(before[0]["spot"]["table"]["to_act"])
                frames[-1] |= {"step": step, "actor": actor, "why": self._why(lines[0], before, actor)}
            before.view(np.uint8)[:] = states.view(np.uint8)  # numpy is slow to copy a record field by field
        return frames

    def _result(self, lines: list[Line]) -> Json:
        return_uncalled_bet(self._table)
        self._table["players"]["bet"] = 0
        return self._frame(lines, pots_at(self._table), _words(lines)) | {"street": _RESULT, "showdown": True}

    def _payment(self, lines: list[Line], out: list[Line]) -> Json:
        """Who won what is as the engine recorded it, less any rake."""
        frame = self._frame(lines + out, [], _words(lines + out))
        for seat, player in zip(frame["seats"], self._players, strict=True):
            state = "winner" if player.won else "folded" if seat[2] == "folded" else "out" * (not player.stack_after)
            seat[:3] = player.stack_after if player.stack_known else None, 0, state
        return frame | {"street": _RESULT, "showdown": True, "pot": 0}

    def _frame(self, lines: list[Line], pots: list[int], words: Mapping[str, str]) -> Json:
        street, chips = int(self._table["street"]), self._table["players"][["stack", "bet", "live"]].tolist()
        return {
            "street": street,
            "lines": [line[:3] for line in lines],
            "board": self._record.board[: 2 * BOARD_CARDS_BY_STREET[street]],
            "pot": int(self._table["pot"]),
            "pots": pots,
            "seats": [
                [
                    stack if player.stack_known else None,
                    bet,
                    "all-in" * (not stack) if live else "folded",
                    words.get(name),
                ]
                for player, name, (stack, bet, live) in zip(self._players, self._names, chips, strict=False)
            ],
        }

    def _why(self, line: Line, before: One, actor: int) -> Json:
        read = []
        if self._reader and line.equity is not None:
            read = self._reader.read(before, self._players[actor], line.equity)
        ranges = read or line.thought.ranges
        return {
            "equity": _share(line.equity),
            "price": _share(line.price),
            "rule": line.reason,
            **line.thought._asdict(),
            "ranges": [(place, self.ranges.setdefault(digits, len(self.ranges))) for place, digits in ranges],
            "isRead": bool(read),
        }


def _share(share: float | None) -> tuple[str, float] | None:
    """Its figure, rounded as in the text, and the length of its bar."""
    return None if share is None else (f"{share:.0%}", round(share, 2))


def _words(lines: list[Line]) -> dict[str, str]:
    """What each player last did, short enough to go under their seat."""
    return {line.who: line.what.split(", ")[0].removeprefix("shows ") for line in lines if line.who}
