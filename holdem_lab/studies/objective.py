"""The tuner's objective as a plain function."""

from holdem_lab.bots.lineup import Bot, Bots, entrant
from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import Means, arena, play_candidates
from holdem_lab.support.parallel.workers import Workers


def objective(
    bot: Bot,
    *,
    field: Bots | None = None,
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    jobs: int | None = None,
) -> float:
    """The bot's luck-adjusted share of the prizes against `field`. Higher is better.

    This is what `tune` maximises, for driving from scipy or Optuna. The same arguments give the same number, so an
    optimiser will fit the seed's noise: check what it finds with `compare` on another seed.
    """
    setup, numbers, means = arena(entrant(bot), field, rules, seed), range(checked_tournaments(tournaments)), Means()
    with Workers(jobs, setup.runs_python) as workers:
        for prizes in play_candidates(workers, [setup], numbers, lambda amount: None):
            means.add(prizes)
    return float(means.totals[0] / means.tournaments)
