"""`simulate`: the main job."""

from functools import partial

import pandas as pd

from holdem_lab.bots.lineup import Bots, lineup
from holdem_lab.engine.frames import frames_of
from holdem_lab.engine.setup import checked_setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.playing import batches_of, play_columns
from holdem_lab.runs.run import Run
from holdem_lab.runs.source import Simulated
from holdem_lab.support.files import PathLike
from holdem_lab.support.progress import progress_bar
from holdem_lab.support.workers import Workers


def simulate(
    bots: Bots | None = None,
    *,
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    log: str = "hands",
    luck: bool = False,
    preflop_table: pd.DataFrame | PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Run:
    """Plays seeded sit-and-gos on every core.

    - `bots`: a list of names, profile files, `Profile`s or callables, or a dict of them by name. By default, the five
      personalities.
    - `log`: "standings", "hands" or "actions"; each includes those before it. It never changes play.
    - `luck`: also measure card luck, for `win_rates(adjust=True)`.
    - `preflop_table`: a frame or file for the bots to play from, instead of the shipped table.
    - `jobs`: how many workers. It never changes a result.

    >>> int(simulate(tournaments=20, seed=1).win_rates()["entries"].sum())
    100
    """
    setup = checked_setup(lineup(bots), rules=rules, seed=seed, log=log, luck=luck, preflop_table=preflop_table)
    numbers = range(checked_tournaments(tournaments))
    batches = []
    with Workers(jobs, setup.runs_python) as workers, progress_bar("Playing", len(numbers), progress) as advance:
        for batch in workers.map(partial(play_columns, setup), batches_of(numbers)):
            batches.append(batch)
            advance(len(batch["standings"]["seat"]) // setup.seats)
    return Run(Simulated(setup, numbers, frames_of(batches, setup.names)))
