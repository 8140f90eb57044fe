"""`leaks`: where a bot gives its prizes away, and the bot with that mended."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.policy import Mended, checked_file
from holdem_lab.bots.policy import Bot, Bots, derived_name
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import MAX_TOURNAMENTS, Setup
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers, batches_of, hand_out
from holdem_lab.runs.on_demand import PlayedOnDemand
from holdem_lab.runs.run import Run
from holdem_lab.studies.arena import mean_scores, on_its_own_seed, study_setup
from holdem_lab.studies.compare import Comparison, holdout_of
from holdem_lab.studies.leaks.measuring import measured
from holdem_lab.studies.leaks.spots import Decisions, promising_spots
from holdem_lab.studies.skill import skill_for
from holdem_lab.support import memory
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar
from holdem_lab.support.text import NO_TYPESETTING, counted

if TYPE_CHECKING:
    from holdem_lab.runs.replay import Replay
    from holdem_lab.studies.situations.situation import Situation

USUAL_TOURNAMENTS = 10_000
_FEWEST_TOURNAMENTS = 20
_PILOT_SHARE = 0.1  # more tournaments, with no forks, that tell what the bot's chips are worth
_BYTES_PER_TOURNAMENT = 20_000  # of decisions, with room to search them
_MOST_TOLD = 10


@dataclass(frozen=True, repr=False, eq=False)
class Leaks:
    """What the leak finder found.

    - `table`: a row for each leak, ranked from 1: the `spot` and its `street`, what the bot `took` there and how many
      `times` a tournament, the `better` choice, and the `gain` in its share of the prizes (with `se`, `low`, `high`).
      `holds` says whether it stood up on fresh tournaments. `tournament`, `hand` and `step` mark an example.
    - `bot`: the bot with the leaks that hold mended. It goes wherever a bot does, and `bot.save(path)` saves it.
    - `holdout`: that bot against the original, on seeds that the finder never saw.
    """

    table: pd.DataFrame
    bot: Mended
    holdout: Comparison
    _run: Run = field(repr=False)

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        if not (count := int(self.table["holds"].sum())):
            return "No leak held up on fresh tournaments. More tournaments would find smaller ones."
        return f"{counted(count, 'leak')} held up. On unseen seeds: {self.holdout.verdict}"

    def replay(self, rank: int = 1) -> "Replay":
        """The example hand of a leak. The bot is called "candidate" there."""
        tournament, hand, _ = self._example(rank)
        return self._run.replay(tournament).hand(hand)

    def situation(self, rank: int = 1) -> "Situation":
        """The decision in that hand, to ask for the bot's `strategy` or the `values` of its choices."""
        tournament, hand, step = self._example(rank)
        return self._run.situation(tournament, hand=hand, step=step)

    def _example(self, rank: object) -> list[int]:
        if self.table.empty:
            raise InputError("rank: no leak was found, so there is no example")
        place = self.table.loc[whole_number("rank", rank, 1, len(self.table)), ["tournament", "hand", "step"]]
        if place.isna().any():
            raise InputError(f"rank: spot {rank} never came up in the fresh tournaments")
        return place.tolist()

    def _sentences(self) -> list[str]:
        gap, unit = self.holdout._score.gap, self.holdout._score.unit
        return [
            f"{row.spot}: {row.took} {row.times:.2g} times a tournament; {row.better} gains {gap(row.gain)} "
            f"{unit} ({gap(row.low)} to {gap(row.high)})"
            for row in self.table[self.table["holds"]].head(_MOST_TOLD).itertuples()
        ]

    def __repr__(self) -> str:
        return "\n".join([*(f"{rank}. {text}" for rank, text in enumerate(self._sentences(), 1)), self.verdict])

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(text)}</li>" for text in self._sentences())
        return f'<div class="{NO_TYPESETTING}"><ol>{items}</ol><p>{escape(self.verdict)}</p></div>'


def leaks(
    bot: Bot,
    *,
    field: Bots | None = None,
    tournaments: int = USUAL_TOURNAMENTS,
    seed: int = 0,
    rules: Rules | None = None,
    name: str | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Leaks:
    """Finds the kinds of spot where always making another choice would win `bot` more against `field`, and mends them.

    Every decision in `tournaments` is played again with each choice of a short menu. Half of them choose the spots and
    half measure them; then the mended bot, called `name`, is compared with the original over as many again.
    `out` is a .toml file to save it in.
    """
    original = policy_of(bot)
    name = derived_name(original.name, "mended", name)
    setup = study_setup(original, field, rules, seed)
    count = whole_number("tournaments", tournaments, _FEWEST_TOURNAMENTS, MAX_TOURNAMENTS // 2)
    if lack := memory.shortage(count // 2 * _BYTES_PER_TOURNAMENT):
        raise InputError(f"tournaments: the decisions of {count:,} need {lack}; play fewer")
    out = None if out is None else checked_file(out)
    search = on_its_own_seed(setup)
    with BotWorkers(jobs, setup.bots) as workers:
        with progress_bar(f"Forking {original.name}'s decisions", count, progress) as advance:
            skill = _skill(search, range(count, count + int(_PILOT_SHARE * count)), workers)
            forking = partial(_forked, replace(search, luck=False), skill, workers, advance)
            choosing = [decisions for _, decisions in forking(range(count // 2))]
            spots = list(promising_spots(Decisions(*map(np.concatenate, zip(*choosing, strict=True)))))
            table = measured(spots, forking(range(count // 2, count)))
        table = table.sort_values(["holds", "gain"], ascending=False, kind="stable")
        mended = Mended.of(original, [spots[index] for index in table.index[table["holds"]]], name)
        with progress_bar("Proving the mends", 2 * count, progress) as advance:
            holdout = holdout_of(mended, original.name, setup, count, workers, advance)
    if out is not None:
        mended.save(out)
    table = table.set_axis(pd.RangeIndex(1, len(table) + 1, name="rank"))
    return Leaks(table, mended, holdout, Run(PlayedOnDemand(replace(search, luck=False), range(count))))


def _skill(setup: Setup, numbers: range, workers: Workers) -> float:
    scores = mean_scores(workers, [setup], numbers)
    return skill_for(scores.totals[0] / scores.tournaments, setup.rules)


def _forked(
    setup: Setup, skill: float, workers: Workers, advance: Advance, numbers: range
) -> Iterator[tuple[range, Decisions]]:
    tasks = ((setup, skill, batch) for batch in batches_of(numbers, [setup]))
    for batch, decisions in hand_out(workers, valued_decisions, tasks):
        advance(len(batch))
        yield batch, decisions


def valued_decisions(setup: Setup, skill: float, numbers: range) -> tuple[range, Decisions]:
    """One worker's task."""
    rows: Any = TournamentForks(setup, numbers, skill).forked()
    places = np.column_stack([rows["tournament"], rows["hand"], rows["step"]])
    gains = rows["score"][:, :OWN] - rows["score"][:, OWN:]
    return numbers, Decisions(places, rows["terms"].copy(), gains.astype(np.float32))
