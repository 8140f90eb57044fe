"""`simulate`: the main job."""

import pandas as pd

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.engine.frames import frames_of
from holdem_lab.engine.setup import Setup, checked_setup, checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers, Played, bytes_of, play_in_waves
from holdem_lab.runs.gathering import Gathering
from holdem_lab.runs.run import Run
from holdem_lab.runs.source import Simulated, Source
from holdem_lab.support import memory
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

_LEAST_BYTES_PER_SEAT = 30  # a row of the standings
_HEADROOM = 2  # the size is only an estimate, and working with the frames takes room too
_SAMPLE_TOURNAMENTS, _SAMPLE_BYTES = 100, 30_000_000  # either is enough play to estimate it from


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
    return played(setup, checked_tournaments(tournaments), jobs, out, progress)


def played(
    setup: Setup, count: int, jobs: object, out: PathLike | None, progress: bool, so_far: Run | None = None
) -> Run:
    """Tournaments 0 to `count` - 1, in memory or in the folder `out`. `so_far` is what a shorter call gave."""
    workers = BotWorkers(jobs, setup.bots, resumable=out is not None)
    if out is None:
        source = _play_into_memory(setup, range(so_far.tournaments if so_far else 0, count), workers, progress)
        return Run(_joined(so_far._source, source) if so_far else source)
    from holdem_lab.runs.storage.streaming import play_into_folder

    return Run(play_into_folder(out, setup, count, workers, progress))


def _joined(earlier: Source, later: Simulated) -> Simulated:
    setup, count = later.playable_setup(), len(earlier.numbers) + len(later.numbers)
    if lack := memory.shortage(_HEADROOM * sum(earlier.frame(name).memory_usage().sum() for name in later.frames)):
        raise _too_large(setup, count, lack)
    frames = {name: pd.concat([earlier.frame(name), rows], ignore_index=True) for name, rows in later.frames.items()}
    return Simulated(setup, range(count), frames)


def _play_into_memory(setup: Setup, numbers: range, workers: Workers, progress: bool) -> Simulated:
    tournaments = len(numbers)
    if lack := memory.shortage(_HEADROOM * tournaments * _LEAST_BYTES_PER_SEAT * setup.seats):
        raise _too_large(setup, tournaments, f"for the standings alone {lack}")
    with workers, progress_bar("Playing", tournaments, progress) as advance:
        try:
            return Simulated(setup, numbers, frames_of([_gathered(setup, numbers, workers, advance)], setup.names))
        except MemoryError:
            raise _too_large(setup, tournaments, "more memory than is free") from None


def _gathered(setup: Setup, wanted: range, workers: Workers, advance: Advance) -> Played:
    """Only play shows how long these bots' tournaments last, so the run's size is judged as it goes."""
    gathered, held, free, next_check = Gathering(), 0, None, _SAMPLE_TOURNAMENTS
    tournaments = len(wanted)
    for numbers, batch in play_in_waves(setup, [wanted], workers):
        held, done = held + bytes_of(batch), numbers.stop - wanted.start
        if done >= next_check or (free is None and held >= _SAMPLE_BYTES):
            # Asked once, and no room is set aside before: `ulimit -v` counts that room as taken.
            free, next_check = free or memory.free_bytes() + held, 4 * done
            if lack := memory.shortage(_HEADROOM * tournaments * held / done, free):
                raise _too_large(setup, tournaments, lack)
        gathered.add(batch, 1 if free is None else done / tournaments)
        advance(len(numbers))
    return gathered.take()


def _too_large(setup: Setup, tournaments: int, need: str) -> InputError:
    is_match = setup.rules.reset_stacks
    size = f"{tournaments * setup.rules.max_hands:,} hands" if is_match else f"tournaments: {tournaments:,}"
    return InputError(
        f'{size} with log="{setup.log}" need {need}; stream them to a folder with out= (--out), '
        'or keep less with log= (--log), down to "standings"'
    )
