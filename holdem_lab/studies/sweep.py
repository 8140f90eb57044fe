"""`sweep`: a bot's results over a grid of parameters, rules and fields."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from holdem_lab.analysis.scores import score_in, with_unit
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots
from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import note_capped, play_candidates, scores_display, seating
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.studies.race import Race
from holdem_lab.studies.sweep_grid import checked_grid
from holdem_lab.support.display import Display
from holdem_lab.support.errors import yes_or_no
from holdem_lab.support.files import PathLike
from holdem_lab.support.progress import progress_bar


@study
def sweep(
    base: Bot,
    grid: Mapping[str, Iterable[Any]],
    *,
    field: Bots | None = None,
    tournaments: int = 10_000,
    drop_losers: bool = False,
    seed: int = 0,
    rules: Rules | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Plays every combination of the values in `grid` on the same `tournaments`, with luck taken out.

    - `base`: a profile, or a Python bot, whose parameters are the keyword arguments of its class or function.
    - `grid`: the values of each parameter. It may also vary the game: a rule, as in "rules.seats": [2, 6]; whole
      "rules", as a dict of them by name; and the "field", as a list of fields or a dict of them by name.
    - `drop_losers`: stop playing a setting once it is clearly worse than another in its game.
    - `out`: a folder for the work and its result, which `load` opens. The same call resumes it, or plays on for more.

    The frame has a row for each setting in each game: its values, `tournaments`, its score (`prize`, or `bb_per_100` in
    a match, with `se`, `low` and `high`), its paired gain over the unchanged bot (`difference`, `difference_se`,
    `difference_low`, `difference_high`), and whether it is `tied_with_best` in that game. `plots.sweep` draws it.

    >>> len(sweep("ada", {"aggression": [0.4, 0.8], "bluff": [0, 0.1, 0.2]}, tournaments=10))
    6
    """
    start = policy_of(base)
    plan = checked_grid(grid, start, field, rules, seed)
    most, drops = checked_tournaments(tournaments), yes_or_no("drop_losers", drop_losers)
    begin("sweep", out, base=start, **plan.arguments, tournaments=most, drop_losers=drops)
    candidates = [start if row == plan.unchanged else each for row, each in enumerate(plan.settings)]
    candidates += [start] * (plan.unchanged is None)
    frames = []
    with (
        BotWorkers(jobs, [bot for game in plan.games for bot in game.bots], resumable=out is not None) as workers,
        progress_bar("Sweeping", len(plan.games) * len(candidates) * most, progress) as advance,
    ):
        for game in plan.games:
            setups = [seating(game, each) for each in candidates]
            race = Race(len(plan.settings), plan.unchanged, len(plan.games), drops, game.score.widest_gap)
            for numbers in race.rounds(most):
                for scores, capped in play_candidates(workers, [setups[row] for row in race.playing], numbers, advance):
                    race.add(scores, capped)
                advance((len(setups) - len(race.playing)) * len(numbers))
            note_capped(game.rules, race.scores.capped, race.scores.played)
            frames.append(race.frame().rename(columns={"value": game.score.column}))
    figures = pd.concat(dict(enumerate(frames))).loc[plan.labels.index]
    return with_unit(pd.concat([plan.labels, figures], axis=1).reset_index(drop=True), plan.games[0].score)


def sweep_display(frame: pd.DataFrame, for_people: bool) -> Display:
    [section], score = scores_display(frame, for_people).sections, score_in(frame)
    if for_people:
        section = replace(section, frame=frame.rename(columns={"tournaments": f"{score.game}s"}))
    note = (
        "The difference is the gain over the unchanged bot, on the same cards. A setting is tied with the best unless "
        "another in its game clearly beats it."
    )
    return Display([section], {"unit": score.measure}, note)
