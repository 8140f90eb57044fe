"""`tune`: searches for better parameters, then checks them on seeds that the search never saw."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import MAX_NAME_LENGTH, Bot, Bots, Policy, checked_name
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import Means, arena, play_candidates, seating
from holdem_lab.studies.compare import Comparison, Pairs
from holdem_lab.studies.search import Bounds, Plan, Search, plan_for
from holdem_lab.studies.tuning_store import Generation, TuningStore, tuning_store
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.errors import MAX_SEED, InputError, is_listed, shown
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar


@dataclass(frozen=True, repr=False, eq=False)
class Tuning:
    """What a search found.

    - `bot`: the tuned bot, which goes wherever a bot does. `profile` is another name for it.
    - `history`: by generation, the tournaments used so far, the candidates' mean `prize` with its `se`, and where the
      search then stood in each parameter. These scores come from the search's own seeds, and prove nothing.
    - `holdout`: the tuned bot against the one that it started from, on seeds that the search never saw.
    """

    bot: Any
    history: pd.DataFrame
    holdout: Comparison

    @property
    def profile(self) -> Any:
        """The same as `bot`."""
        return self.bot

    @property
    def improved(self) -> bool:
        """Whether the holdout shows a gain, with its interval clear of zero."""
        return self.holdout.settled and self.holdout.difference > 0

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        return f"{'A gain' if self.improved else 'No gain was shown'} on unseen seeds. {self.holdout.verdict}"

    def __repr__(self) -> str:
        return self.verdict


def tune(
    base: Bot,
    parameters: Iterable[str] | None = None,
    *,
    field: Bots | None = None,
    budget: int = 200_000,
    tournaments: int | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    name: str | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Tuning:
    """Searches with CMA-ES for the profile that takes the largest share of the prizes from `field`.

    - `parameters`: those that may change, within their bounds; by default all but `rollouts`.
    - `budget`: the most tournaments to play in all. A fifth of it goes to the check on unseen seeds.
    - `tournaments`: for each candidate. By default, as many as leave room for 24 generations.
    - `name`: of the tuned profile; by default the base's, followed by "-tuned".
    - `out`: a folder for the search and for the tuned `profile.toml`. The same call again resumes it.

    >>> tune("ada", ["aggression", "bluff"], budget=500).profile.name
    'ada-tuned'
    """
    start = policy_of(base)
    chosen = _checked_parameters(parameters, start)
    name = checked_name(f"{start.name}-tuned"[-MAX_NAME_LENGTH:] if name is None else name)
    plan = plan_for(budget, len(chosen), tournaments)
    setup = arena(start, field, rules, seed)
    total = plan.generations * plan.per_generation + 2 * plan.holdout
    with (
        Workers(jobs, setup.runs_python) as workers,
        tuning_store(out, setup, chosen, plan) as store,
        progress_bar(f"Tuning {start.name}", total, progress) as advance,
    ):
        tuned = _search(chosen, setup, plan, store, workers, advance).named(name)
        names = (name, start.name if start.name != name else f"the original {name}")
        pairs = Pairs(names, seating(setup, tuned), setup)
        holdout = store.holdout or pairs.play_up_to(plan.holdout, workers, advance)
        tuning = Tuning(tuned.bot, _history(store.generations, plan), replace(holdout, first=names[0], second=names[1]))
        store.finish(tuned, tuning.history, tuning.holdout)
    return tuning


def _checked_parameters(parameters: object, bot: Policy) -> Bounds:
    listed = [parameters] if isinstance(parameters, str) else parameters
    if listed is None:
        listed = [name for name, each in bot.parameters().items() if each.is_tuned]
    if isinstance(listed, dict) or not is_listed(listed) or not (names := list(listed)):
        raise InputError(f'parameters: list at least one by name, such as ["bluff"], not {shown(parameters)}')
    asked = {bot.parameter_called(each) for each in names}
    return {name: each.bounds for name, each in bot.parameters().items() if name in asked and each.bounds}


def _search(chosen: Bounds, setup: Setup, plan: Plan, store: TuningStore, workers: Workers, advance: Advance) -> Policy:
    # The search has a seed of its own, so that the caller's is unseen: here, and in any later comparison.
    setup = replace(setup, seed=root_stream(setup.seed) & MAX_SEED)
    search = Search(setup.bots[-1], chosen, plan.candidates, setup.seed)
    for number in range(plan.generations):
        candidates = search.propose()
        is_stored = number < len(store.generations)
        if is_stored:
            scores, se = store.generations[number].scores, store.generations[number].se
            advance(plan.per_generation)
        else:
            numbers = range(number * plan.tournaments, (number + 1) * plan.tournaments)
            scores, se = _scores([seating(setup, each) for each in candidates], numbers, workers, advance)
        if len(scores) == len(candidates):
            search.learn(scores)
        generation = Generation(scores=scores, se=se, centre=search.centre.values(chosen))
        if not is_stored:
            store.add(generation)
        elif generation != store.generations[number]:
            raise InputError(
                f"out: the search in {store.folder} does not repeat, so it cannot be resumed; it was changed, or "
                "written with another version of cma or numpy"
            )
    return search.centre


def _scores(setups: list[Setup], numbers: range, workers: Workers, advance: Advance) -> tuple[list[float], float]:
    """Each candidate's mean prize, and the standard error of their overall mean."""
    means = Means()
    for prizes in play_candidates(workers, setups, numbers, advance):
        means.add(np.vstack([prizes, prizes.mean(axis=0)]))
    frame = means.frame()
    return frame["value"].tolist()[:-1], float(frame["se"].iloc[-1])


def _history(generations: list[Generation], plan: Plan) -> pd.DataFrame:
    rows = [
        {"tournaments": number * plan.per_generation, "prize": np.mean(each.scores), "se": each.se, **each.centre}
        for number, each in enumerate(generations, start=1)
    ]
    return pd.DataFrame(rows).rename_axis("generation")
