"""`tune`: searches for better parameters, then checks them on seeds that the search never saw."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from holdem_lab.bots.heuristic.profile import MAX_NAME_LENGTH, PARAMETERS, Profile, checked_name, profile
from holdem_lab.bots.lineup import Bots, entrant
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import Means, arena, play_candidates, seating
from holdem_lab.studies.compare import Pairs
from holdem_lab.studies.search import Plan, Search, plan_for
from holdem_lab.studies.tuning import Tuning
from holdem_lab.studies.tuning_store import Generation, TuningStore, tuning_store
from holdem_lab.support.compiling.streams import root_stream
from holdem_lab.support.errors import MAX_SEED, InputError, is_listed, one_of, shown
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

# More rollouts always help a little, so tuning them would only buy strength with time.
STRATEGY_PARAMETERS = tuple(name for name in PARAMETERS if name != "rollouts")


def tune(
    base: str | PathLike | Profile,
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
    start, chosen = profile(base), _checked_parameters(parameters)
    name = checked_name(f"{start.name}-tuned"[-MAX_NAME_LENGTH:] if name is None else name)
    plan = plan_for(budget, len(chosen), tournaments)
    setup = arena(entrant(start), field, rules, seed)
    total = plan.generations * plan.per_generation + 2 * plan.holdout
    with (
        Workers(jobs, setup.runs_python) as workers,
        tuning_store(out, setup, chosen, plan) as store,
        progress_bar(f"Tuning {start.name}", total, progress) as advance,
    ):
        tuned = profile(_search(start, chosen, setup, plan, store, workers, advance), name=name)
        names = (name, start.name if start.name != name else f"the original {name}")
        pairs = Pairs(names, seating(setup, entrant(tuned)), setup)
        holdout = store.holdout or pairs.play_up_to(plan.holdout, workers, advance)
        tuning = Tuning(tuned, _history(store.generations, plan), replace(holdout, first=names[0], second=names[1]))
        store.finish(tuning)
    return tuning


def _checked_parameters(parameters: object) -> list[str]:
    if parameters is None:
        return list(STRATEGY_PARAMETERS)
    listed = [parameters] if isinstance(parameters, str) else parameters
    if isinstance(listed, dict) or not is_listed(listed) or not (names := list(listed)):
        raise InputError(f'parameters: list at least one by name, such as ["bluff"], not {shown(parameters)}')
    asked = {one_of("parameters", each, PARAMETERS) for each in names}
    return [name for name in PARAMETERS if name in asked]


def _search(
    start: Profile, chosen: list[str], setup: Setup, plan: Plan, store: TuningStore, workers: Workers, advance: Advance
) -> Profile:
    # The search has a seed of its own, so that the caller's is unseen: here, and in any later comparison.
    setup = replace(setup, seed=root_stream(setup.seed) & MAX_SEED)
    search = Search(start, chosen, plan.candidates, setup.seed)
    for number in range(plan.generations):
        candidates = search.propose()
        is_stored = number < len(store.generations)
        if is_stored:
            scores, se = store.generations[number].scores, store.generations[number].se
            advance(plan.per_generation)
        else:
            numbers = range(number * plan.tournaments, (number + 1) * plan.tournaments)
            scores, se = _scores([seating(setup, entrant(each)) for each in candidates], numbers, workers, advance)
        if len(scores) == len(candidates):
            search.learn(scores)
        generation = Generation(scores=scores, se=se, centre=search.centre.model_dump(include=set(chosen)))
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
