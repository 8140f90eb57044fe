"""`sweep`: a bot's results over a grid of parameters."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.analysis.columns import estimate_columns
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy
from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import Means, column_for, note_capped, play_candidates, seating, study_setup
from holdem_lab.studies.guest_faults import counts_faults
from holdem_lab.support.errors import InputError, is_flat_list, shown
from holdem_lab.support.progress import progress_bar

MAX_SETTINGS = 2_000


@counts_faults
def sweep(
    base: Bot,
    grid: Mapping[str, Iterable[Any]],
    *,
    field: Bots | None = None,
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays every combination of the values in `grid` on the same `tournaments`, with luck taken out.

    `base` is a profile, or a Python bot, whose parameters are the keyword arguments of its class or function.

    The frame has a row for each setting: its parameters, `tournaments`, its share of the prizes (`prize`, `se`, `low`,
    `high`), and its paired gain over the unchanged bot (`difference`, `difference_se`, `difference_low`,
    `difference_high`). `plots.sweep` draws it.

    >>> len(sweep("ada", {"aggression": [0.4, 0.8], "bluff": [0, 0.1, 0.2]}, tournaments=10))
    6
    """
    start = policy_of(base)
    axes = _checked_grid(grid, start)
    candidates = [start.changed(dict(zip(axes, values, strict=True))) for values in product(*axes.values())]
    # As text, since a Python bot's own value may be one that cannot be hashed.
    start_setting, *settings = (repr(each.values(axes)) for each in (start, *candidates))
    if len(set(settings)) < len(settings):
        raise InputError("grid: a value is given twice")
    distinct = dict(zip(settings, candidates, strict=True)) | {start_setting: start}
    row_of = {setting: row for row, setting in enumerate(distinct)}
    setup, numbers = study_setup(start, field, rules, seed), range(checked_tournaments(tournaments))
    setups = [seating(setup, each) for each in distinct.values()]

    scores, gains, rows = Means(), Means(), [row_of[each] for each in settings]
    with (
        BotWorkers(jobs, setup.bots) as workers,
        progress_bar("Sweeping", len(setups) * len(numbers), progress) as advance,
    ):
        for batch, capped in play_candidates(workers, setups, numbers, advance):
            scores.add(batch[rows], capped)
            gains.add(batch[rows] - batch[row_of[start_setting]])
    note_capped(setup.rules, scores.capped, scores.played)
    values = pd.DataFrame([each.values(axes) for each in candidates]).rename(
        columns=lambda name: column_for(name, setup.score)
    )
    differences = gains.frame().set_axis(estimate_columns("difference"), axis=1)
    shares = scores.frame().rename(columns={"value": setup.score.column})
    return pd.concat([values.assign(tournaments=len(numbers)), shares, differences], axis=1)


def _checked_grid(grid: object, bot: Policy) -> dict[str, list[Any]]:
    if not isinstance(grid, Mapping) or not grid:
        raise InputError(
            f'grid: give at least one parameter and its values, such as {{"bluff": [0, 0.1]}}, not {shown(grid)}'
        )
    axes = {}
    for name, values in grid.items():
        parameter = bot.parameter_called(name, "grid")
        listed = list(values) if is_flat_list(values) else []
        if not listed or not all(np.isscalar(value) for value in listed):
            raise bot.refusal(f"grid: {parameter} needs a list of at least one value, not {shown(values)}")
        if parameter in axes:
            raise InputError(f"grid: {parameter} is given twice")
        axes[parameter] = listed
    if (size := math.prod(map(len, axes.values()))) > MAX_SETTINGS:
        raise InputError(f"grid: {size:,} settings are more than the limit of {MAX_SETTINGS:,}; try tune instead")
    return axes
