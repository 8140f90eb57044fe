"""`simulate`: the main job."""

import pandas as pd

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.engine.frames import frames_of
from holdem_lab.engine.setup import Setup, checked_setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.gathering import Gathering
from holdem_lab.runs.playing import bytes_of, play_in_order, tapering_batches
from holdem_lab.runs.run import Run
from holdem_lab.runs.source import Simulated
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike
from holdem_lab.support.memory import shortage
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar

_LEAST_BYTES_PER_SEAT = 30  # a row of the standings
_HEADROOM = 2  # the size is only an estimate, and working with the frames takes room too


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
    out: PathLike | None = None,
    progress: bool = True,
) -> Run:
    """Plays seeded sit-and-gos on every core.

    - `bots`: a list of names, profile files, `Profile`s or callables, or a dict of them by name. By default, the five
      personalities.
    - `log`: "standings", "hands" or "actions"; each includes those before it. It never changes play.
    - `luck`: also measure card luck, for `win_rates(adjust=True)`.
    - `preflop_table`: a frame or file for the bots to play from, instead of the shipped table.
    - `jobs`: how many workers. It never changes a result.
    - `out`: a folder to stream the run into, which `load` opens. The same call again resumes it, and a larger
      `tournaments` extends it.

    >>> int(simulate(tournaments=20, seed=1).win_rates()["entries"].sum())
    100
    """
    setup = checked_setup(lineup(bots), rules=rules, seed=seed, log=log, luck=luck, preflop_table=preflop_table)
    count, workers = checked_tournaments(tournaments), Workers(jobs, setup.runs_python)
    if out is None:
        return Run(_play_into_memory(setup, count, workers, progress))
    from holdem_lab.runs.storage.streaming import play_into_folder

    return Run(play_into_folder(out, setup, count, workers, progress))


def _play_into_memory(setup: Setup, tournaments: int, workers: Workers, progress: bool) -> Simulated:
    _refuse_if_too_large(setup, tournaments, _LEAST_BYTES_PER_SEAT * setup.seats)
    gathered, held, next_check = Gathering(), 0, 0
    with workers, progress_bar("Playing", tournaments, progress) as advance:
        for numbers, played in play_in_order(setup, tapering_batches(range(tournaments)), workers):
            held += bytes_of(played)
            # Only play shows how long these bots' tournaments last, and the first batch all but settles it.
            if numbers.stop > next_check:
                _refuse_if_too_large(setup, tournaments, held / numbers.stop, held)
                next_check = 4 * numbers.stop
            gathered.add(played, numbers.stop / tournaments)
            advance(len(numbers))
    return Simulated(setup, range(tournaments), frames_of([gathered.take()], setup.names))


def _refuse_if_too_large(setup: Setup, tournaments: int, bytes_each: float, held: int = 0) -> None:
    if lack := shortage(_HEADROOM * tournaments * bytes_each, held):
        raise InputError(
            f'tournaments: {tournaments:,} with log="{setup.log}" need {"" if held else "for the standings alone "}'
            f'{lack}; stream them to a folder with out= (--out), or keep less with log= (--log), down to "standings"'
        )
