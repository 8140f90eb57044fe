"""Which of a tuned bot's parameters matter: each alone is put back to its first value, on unseen seeds."""

from collections.abc import Iterable, Sequence

import numpy as np
from pydantic import BaseModel, FiniteFloat

from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.studies.arena import play_candidates, seating
from holdem_lab.studies.gaps import Gaps
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance


class Effect(BaseModel):
    effect: FiniteFloat = 0.0
    se: FiniteFloat = 0.0
    low: FiniteFloat = 0.0
    high: FiniteFloat = 0.0
    matters: bool = False


class Effects(BaseModel):
    tournaments: int  # for each bot in each field
    of: dict[str, Effect]


def measure_effects(
    tuned: Policy, names: Iterable[str], games: Sequence[Setup], tournaments: int, workers: Workers, advance: Advance
) -> Effects:
    """The candidate of `games` has the first values. With several, each bot's score is that of its own worst."""
    before = games[0].bots[-1].values(names)
    effects = dict.fromkeys(before, Effect())
    moved = [name for name, value in tuned.values(before).items() if value != before[name]]
    advance((len(before) - len(moved)) * len(games) * tournaments)
    if moved and tournaments:
        bots = [tuned, *(tuned.changed({name: before[name]}) for name in moved)]
        setups = [seating(game, bot) for bot in bots for game in games]
        gaps, rows = Gaps(len(setups)), np.arange(len(setups))
        for scores, _ in play_candidates(workers, setups, range(tournaments), advance):
            gaps.add(scores, rows)
        worst = rows[:: len(games)] + gaps.totals.reshape(len(bots), -1).argmin(axis=1)
        for name, lead in zip(moved, gaps.leads(worst[0], worst[1:]).itertuples(), strict=True):
            effects[name] = Effect(effect=lead.value, se=lead.se, low=lead.low, high=lead.high, matters=lead.is_clear)
    return Effects(tournaments=tournaments, of=effects if tournaments else {})
