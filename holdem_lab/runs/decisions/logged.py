"""`Logged`: the hands of some whole tournaments, with their players and actions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.parts import in_step
from holdem_lab.engine.frames import columns_of, frames_of
from holdem_lab.runs.source import Source
from holdem_lab.runs.unlogged_actions import played_again

_FRAMES = ("hands", "player_hands", "actions")


class Logged(NamedTuple):
    hands: pd.DataFrame
    players: pd.DataFrame
    actions: pd.DataFrame

    def between(self, start: int, stop: int) -> "Logged":
        """Only the hands of those rows, of which there must be one."""
        first, last = hand_keys(self.hands.iloc[start:stop])[[0, -1]].tolist()
        return Logged(*(frame.iloc[_before(frame, first) : _before(frame, last + 1)] for frame in self))

    def hand_rows(self, frame: pd.DataFrame) -> NDArray[np.intp]:
        """For each row of the players or the actions, that of its hand."""
        return hand_keys(self.hands).searchsorted(hand_keys(frame))

    def actor_rows(self) -> NDArray[np.intp]:
        """For each action, the row of the player who took it."""
        players, actions = (self.hand_rows(each) << 32 | each["seat"].to_numpy() for each in self[1:])
        order = players.argsort()
        return order[players.searchsorted(actions, sorter=order)]


def logged_parts(source: Source, numbers: Sequence[int] | None = None) -> Iterator[Logged]:
    """Of the tournaments `numbers`, which rise, or of all: from the log if it has the actions, or else played again."""
    if source.has("actions"):
        yield from (Logged(*frames) for frames in in_step(*(source.parts_of(name, numbers) for name in _FRAMES)))
        return
    for rows in played_again(source, numbers):
        frames = frames_of([columns_of(rows, "actions", luck=False)], source.names)
        yield Logged(*(frames[name] for name in _FRAMES))


def hand_keys(rows: pd.DataFrame | NDArray[np.void]) -> NDArray[np.int64]:
    """Each row's tournament and hand as one number, which rises as they do."""
    return np.asarray(rows["tournament"], dtype=np.int64) << 32 | np.asarray(rows["hand"])


def _before(frame: pd.DataFrame, key: int) -> int:
    """How many rows come before a hand. It reads few of them, as a part may have millions."""
    tournaments, hands = frame["tournament"].to_numpy(), frame["hand"].to_numpy()
    tournament, hand = np.array(divmod(key, 1 << 32), dtype=tournaments.dtype)
    start, stop = tournaments.searchsorted(tournament), tournaments.searchsorted(tournament, side="right")
    return int(start + hands[start:stop].searchsorted(hand))
