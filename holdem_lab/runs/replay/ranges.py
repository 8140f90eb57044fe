"""The ranges that a bot read at a decision. Logs do not hold them, so they are read again."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.engine.addresses import decision_key
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import key_of_tournament
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.histories.records import PlayerRecord
from holdem_lab.reading.charts import make_charts
from holdem_lab.reading.ranges import counted_opponents, equity_against, forget_ranges, new_mind
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.streams import substream

_Sums = NDArray[np.float64]
_HEAVIEST = 9


class Reading(NamedTuple):
    """All that a run's reading of ranges depended on. A bot with none of the `readers` has the usual one."""

    seed: int
    rotations: int
    preflop_table: pd.DataFrame
    readers: Mapping[str, One]

    @classmethod
    def of(cls, setup: Setup) -> "Reading":
        readers = {bot.name: setup.seated[0]["reader"][[index]] for index, bot in enumerate(setup.bots)}
        return cls(setup.seed, setup.rotations, setup.preflop_table, readers)


class RangeReader:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._usual = reading, usual_reader()
        self._mind = new_mind(make_charts(reading.preflop_table))

    def read(self, states: One, player: PlayerRecord, equity: float) -> list[tuple[int, str]]:
        """The `grids` of `player`, who is to act.

        There are none unless they give the very `equity` that was logged: otherwise the bot went by something else.
        """
        states["settings"]["seed"], states["settings"]["rotations"] = self._reading.seed, self._reading.rotations
        weights, counts = np.zeros((MAX_SEATS, len(STARTING_HANDS))), np.zeros(len(STARTING_HANDS))
        reader, holding = self._reading.readers.get(player.bot, self._usual), HOLDING_NAMES.index(player.cards or "")
        if np.float32(_read(states, self._mind, reader, player.seat, holding, weights, counts)) != np.float32(equity):
            return []
        return grids(weights, counts)


def grids(weights: _Sums, counts: _Sums) -> list[tuple[int, str]]:
    """Each opponent's place at the table and range, the narrowest first, from sums by starting hand.

    A range has a digit for each starting hand, 9 for the likeliest, or "-" for one that cannot be held.
    """
    places = np.flatnonzero(weights.any(axis=1))
    shares = weights[places] / np.maximum(counts, 1)
    shares /= shares.max(axis=1, keepdims=True)
    letters = np.where(counts > 0, ord("0") + np.rint(_HEAVIEST * shares), ord("-")).astype(np.uint8)
    return [(int(places[row]), letters[row].tobytes().decode()) for row in (shares @ counts).argsort(kind="stable")]


@kernel
def _read(states: One, minds: One, readers: One, seat: int, holding: int, weights: _Sums, counts: _Sums) -> float:
    """Gives the equity, and adds up the possible holdings by starting hand. `seat` is the one it really had."""
    state, mind = states[0], minds[0]
    table = state["spot"]["table"]
    hand_key, opponents = substream(key_of_tournament(state), state["hand"]), counted_opponents(table)
    key = decision_key(hand_key, seat, table["street"], table["players"][table["to_act"]]["decisions"])
    forget_ranges(mind)
    equity = equity_against(state["spot"], mind, readers[0], opponents, holding, key)
    for other in range(HOLDING_COUNT):
        if not HOLDING_MASKS[other] & (HOLDING_MASKS[holding] | table["board"]):
            counts[STARTING_HAND_OF[other]] += 1
            for place in range(table["seats"]):
                if opponents >> place & 1:
                    weights[place, STARTING_HAND_OF[other]] += mind["ranges"][place]["weights"][other]
    return equity
