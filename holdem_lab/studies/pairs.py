"""`Pairs`: two candidates' results on the same tournaments, kept so that any pair can be opened."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.estimates import mean_estimates
from holdem_lab.engine.journal import Kept
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.dispatch import BotWorkers, cut, hand_out
from holdem_lab.runs.on_demand import PlayedOnDemand
from holdem_lab.runs.recalling import with_kept_choices
from holdem_lab.studies.arena import ROUNDING, Means, play_and_listen
from holdem_lab.studies.keeping.repeating import HoldsBots
from holdem_lab.studies.partings import Parting, partings_of
from holdem_lab.support import memory
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

if TYPE_CHECKING:
    from holdem_lab.runs.replay import ReplayPair

_PAIRS_IN_A_TASK = 100
_SAME_RESULT = 1e-6
_BYTES_PER_PAIR = 16
_NOT_AGAIN = "not repeated"


class Pairs(HoldsBots):
    """Only their scores are kept, and a guest's choices. The rest is played again when it is asked for."""

    def __init__(self, names: tuple[str, str], first: Setup, second: Setup) -> None:
        self.names, self.setups = names, (first, second)
        self.means, self.diverged = Means(), 0
        self.scores = np.empty((2, 0))
        self._choices: list[list[str]] = []  # of the first pairs, where `play_and_listen` keeps any: JSON for each play
        self._partings: pd.DataFrame | None = None

    def play_up_to(self, tournaments: int, workers: Workers, advance: Advance) -> None:
        if lack := memory.shortage(tournaments * _BYTES_PER_PAIR):
            raise InputError(f"tournaments: the results of {tournaments:,} pairs need {lack}; play fewer")
        numbers = range(self.means.tournaments, tournaments)
        scores = np.pad(self.scores[:, : numbers.start], [(0, 0), (0, len(numbers))])
        for (first, second), capped, choices in play_and_listen(workers, self.setups, numbers, advance):
            scores[:, self.means.tournaments :][:, : len(first)] = first, second
            self.means.add(np.array([first, second, first - second]), capped)
            self.diverged += int(np.count_nonzero(abs(first - second) > ROUNDING))
            self._choices += choices[:, choices[0] != b""].T.astype(str).tolist()
        self.scores = scores

    def fill(self, tournaments: int) -> None:
        """A search's or a learner's folder holds only the totals of its holdout."""
        if self.means.tournaments < tournaments:
            with self._workers(None) as workers, progress_bar("Playing the pairs", 2 * tournaments) as advance:
                self.play_up_to(tournaments, workers, advance)

    def frame(self) -> pd.DataFrame:
        first, second = self.scores
        columns = {"tournament": np.arange(len(first)), "first": first.copy(), "second": second.copy()}
        return pd.DataFrame(columns | {"difference": self._differences()}, copy=False)

    def replay(self, number: object, tournaments: int) -> "ReplayPair":
        from holdem_lab.runs.replay import replay, side_by_side

        number = whole_number("tournament", number, 0, tournaments - 1)
        plays = []
        for side, setup in enumerate(self._to_repeat([number])):
            source = PlayedOnDemand(replace(setup, log="actions"), range(number, number + 1))
            notes = {(each.hand, each.step): each.note for each in self._kept(side, [number]) if each.note}
            plays.append(replay(source, number)._remarked(notes))
            self._check(side, number, source)
        return side_by_side(plays[0], plays[1], self.names)

    def partings(self, jobs: object, progress: bool) -> pd.DataFrame:
        if self._partings is None:
            if not self._share_a_field():
                raise InputError("partings: each bot is in its own worst field here; ask one of the search's holdouts")
            differences = self._differences()
            self._partings = _summed(differences, self._parted(np.flatnonzero(differences), jobs, progress))
        return self._partings.copy()

    def _share_a_field(self) -> bool:
        one, other = (setup.bots[:-1] for setup in self.setups)
        is_same = (
            first is second or first.record() == second.record() for first, second in zip(one, other, strict=True)
        )
        return len(one) == len(other) and all(is_same)

    def _differences(self) -> NDArray[np.float64]:
        differences = self.scores[0] - self.scores[1]
        differences[abs(differences) <= ROUNDING] = 0
        return differences

    def _parted(self, numbers: NDArray[np.intp], jobs: object, progress: bool) -> dict[Parting, list[NDArray[np.intp]]]:
        """The tournaments of each kind of parting."""
        batches = [numbers[each.start : each.stop] for each in cut(range(len(numbers)), _PAIRS_IN_A_TASK)]
        tasks = ((self._to_repeat(batch.tolist()), batch.tolist()) for batch in batches)
        found: dict[Parting, list[NDArray[np.intp]]] = {}
        with self._workers(jobs) as workers, progress_bar("Finding where they part", len(numbers), progress) as advance:
            for batch, partings in zip(batches, hand_out(workers, partings_of, tasks), strict=True):
                for kind in dict.fromkeys(partings):
                    rows = batch[[each == kind for each in partings]]
                    found.setdefault(kind or Parting(*[_NOT_AGAIN] * 4), []).append(rows)
                advance(len(batch))
        return found

    def _workers(self, jobs: object) -> Workers:
        return BotWorkers(jobs, [bot for setup in self._to_repeat([self.means.tournaments - 1]) for bot in setup.bots])

    def _kept(self, side: int, numbers: Sequence[int]) -> list[Kept]:
        held = (self._choices[number][side] for number in numbers if 0 <= number < len(self._choices))
        return [Kept(*each) for text in held for each in json.loads(text)]

    def _to_repeat(self, numbers: Sequence[int]) -> list[Setup]:
        """Where a guest's choices in these tournaments were kept, they answer for it."""
        if not 0 <= numbers[-1] < len(self._choices):
            return list(self.setups)
        return [with_kept_choices(setup, self._kept(side, numbers)) for side, setup in enumerate(self.setups)]

    def _check(self, side: int, number: int, source: PlayedOnDemand) -> None:
        if number < self.means.tournaments and source.playable_setup().runs_python:
            row = source.tournament("standings", number).iloc[number % self.setups[side].seats]
            column = source.score.column
            if abs(row[column] - row.get(f"{column}_luck", 0) - self.scores[side, number]) > _SAME_RESULT:
                notify(
                    f"{self.names[side]}'s tournament {number} ended differently when it was played again, so a bot "
                    "there depends on more than its view and rng, and this is not the play that was counted"
                )


def _summed(differences: NDArray[np.float64], parted: dict[Parting, list[NDArray[np.intp]]]) -> pd.DataFrame:
    """Each kind's share of the mean difference is itself a mean over all pairs, with zero for those of other kinds."""
    rows: list[tuple[Any, ...]] = []
    for kind, parts in parted.items():
        own = differences[numbers := np.concatenate(parts)]
        typical = numbers[np.argmax(own if own.sum() > 0 else -own)]
        rows.append((*kind, len(own), typical, own.sum(), (own**2).sum()))
    columns = dict.fromkeys(Parting._fields, "str") | {
        "pairs": "int64",
        "example": "int64",
        "total": float,
        "square": float,
    }
    table = pd.DataFrame(rows, columns=list(columns)).astype(columns)
    added = mean_estimates(len(differences), table.pop("total"), table.pop("square")).rename(columns={"value": "adds"})
    table = table.drop(columns="example").join(added).assign(example=table["example"])
    return table.sort_values("adds", key=abs, ascending=False, kind="stable", ignore_index=True)
