"""`tune`: searches for better parameters, then checks them on seeds that the search never saw."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy, derived_name
from holdem_lab.engine.score import Score
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import Means, column_for, on_its_own_seed, play_candidates, seating, study_setup
from holdem_lab.studies.compare import Comparison, holdout_of
from holdem_lab.studies.guest_faults import MayHaveFaults, counts_faults
from holdem_lab.studies.search import Bounds, Plan, Search, plan_for
from holdem_lab.studies.tuning_store import Generation, TuningStore, as_the_search_began, tuning_store
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError, is_flat_list, is_listed, shown
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar

_MOST_TOLD = 5


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(MayHaveFaults):
    """What a search found.

    - `bot`: the tuned bot, which goes wherever a bot does. `profile` is another name for it.
    - `parameters`: the tuned values, by name.
    - `changes`: by parameter, its value `before` and `after`, the `change`, and that as a `share_of_range`, the largest
      first. A parameter that matters little drifts too, so a move is a lead and not a proof.
    - `history`: by generation, the tournaments used so far, the candidates' mean `prize` with its `se`, and where the
      search then stood in each parameter. These scores come from the search's own seeds, and prove nothing.
    - `holdout`: the tuned bot against the one that it started from, on seeds that the search never saw.
    """

    bot: Any
    parameters: dict[str, Any]
    changes: pd.DataFrame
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

    def _display(self, for_people: bool) -> Display:
        name, changes = self.holdout.first, self.changes.rename(columns={"after": "tuned"})
        formats = {"before": "g", "tuned": "g", "change": "+.4g", "share_of_range": "+.0%"}
        sections = [
            self.holdout._section("holdout", "On seeds that the search never saw", for_people),
            Section("parameters", f"The parameters of {name}, the largest moves first", changes, formats),
        ]
        profile = {"name": name} | {key: each.value for key, each in policy_of(self.bot).parameters().items()}
        return Display(sections, {"improved": self.improved, "verdict": self.verdict, "profile": profile}, self.verdict)

    def __repr__(self) -> str:
        moved = self.changes[self.changes["change"] != 0]
        moves = [f"{row.Index} {row.before:g} to {row.after:g}" for row in moved.head(_MOST_TOLD).itertuples()]
        more = f", and {len(moved) - _MOST_TOLD} more in .changes" if len(moved) > _MOST_TOLD else ""
        return f"{self.verdict}\nChanged: {', '.join(moves) or 'nothing'}{more}."


@counts_faults
def tune(
    base: Bot,
    parameters: Iterable[str] | Mapping[str, tuple[float, float] | None] | None = None,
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
    """Searches with CMA-ES for the parameters with which `base` takes the largest share of the prizes from `field`.

    - `base`: a profile, or a Python bot, whose parameters are the keyword arguments of its class or function.
    - `parameters`: those that may change, with their bounds: {"bluff": (0, 0.5)}. A profile's have bounds of their own,
      so a list of names will do, and by default all but `rollouts` and `icm_weight` change.
    - `budget`: the most tournaments to play in all. A fifth of it goes to the check on unseen seeds.
    - `tournaments`: for each candidate. By default, as many as leave room for 24 generations.
    - `name`: of the tuned bot; by default the base's, followed by "-tuned".
    - `out`: a folder for the search and for the tuned `profile.toml`, or a Python bot's `parameters.toml`. The same
      call again resumes it.

    >>> tune("ada", ["aggression", "bluff"], budget=500).bot.name
    'ada-tuned'
    """
    start = policy_of(base)
    name = derived_name(start.name, "tuned", name)
    setup, bounds = study_setup(start, field, rules, seed), _checked_bounds(parameters, start)
    setup, bounds = as_the_search_began(out, setup, bounds, is_default=parameters is None)
    plan = plan_for(budget, len(bounds), tournaments)
    total = plan.generations * plan.per_generation + 2 * plan.holdout
    with (
        BotWorkers(jobs, setup.bots, resumable=out is not None) as workers,
        tuning_store(out, setup, bounds, plan) as store,
        progress_bar(f"Tuning {start.name}", total, progress) as advance,
    ):
        tuned = _search(bounds, setup, plan, store, workers, advance).named(name)
        holdout = holdout_of(tuned, start.name, setup, plan.holdout, workers, advance, store.holdout)
        history = _history(store.generations, plan, setup.score)
        store.finish(tuned, history, holdout)
    return Tuning(tuned.bot, tuned.values(bounds), changes_of(setup.bots[-1], tuned, bounds), history, holdout)


def _checked_bounds(parameters: object, bot: Policy) -> Bounds:
    """In the bot's own order."""
    known = bot.parameters()
    listed = [parameters] if isinstance(parameters, str) else parameters
    if listed is None:
        listed = [name for name, each in known.items() if each.is_tuned] or [None]
    if not is_listed(listed) or not (names := list(listed)):
        raise bot.refusal(f'parameters: list at least one by name, such as ["bluff"], not {shown(parameters)}')
    asked = {bot.parameter_called(name): listed[name] if isinstance(listed, Mapping) else None for name in names}
    return {name: _checked_range(bot, name, asked[name]) for name in known if name in asked}


def _checked_range(bot: Policy, name: str, given: object) -> tuple[float, float]:
    parameter = bot.parameters()[name]
    if parameter.kind not in (int, float):
        raise bot.refusal(f"parameters: {name} is not a number, so it cannot be tuned; sweep it instead")
    if not isinstance(parameter.value, Real):
        raise bot.refusal(f"parameters: {name} is {shown(parameter.value)}; give it a number to start from")
    if given is None:
        if parameter.bounds is None:
            raise bot.refusal(f'parameters: give bounds for {name}, as in {{"{name}": (0, 3)}} or {name}=0..3')
        return parameter.bounds
    if not is_flat_list(given) or isinstance(given, Set) or len(ends := list(given)) != 2:
        raise bot.refusal(f"parameters: the bounds of {name} must be (low, high), not {shown(given)}")
    low, high = (bot.changed({name: end}).values([name])[name] for end in ends)
    if not low < high:
        raise bot.refusal(f"parameters: the bounds of {name} must rise from low to high, not go {low:g} to {high:g}")
    return low, high


def changes_of(start: Policy, tuned: Policy, bounds: Bounds) -> pd.DataFrame:
    changes = pd.DataFrame({"before": start.values(bounds), "after": tuned.values(bounds)}, dtype=float)
    changes["change"] = changes["after"] - changes["before"]
    changes["share_of_range"] = changes["change"] / [high - low for low, high in bounds.values()]
    return changes.sort_values("share_of_range", key=abs, ascending=False, kind="stable").rename_axis("parameter")


def _search(bounds: Bounds, setup: Setup, plan: Plan, store: TuningStore, workers: Workers, advance: Advance) -> Policy:
    setup = on_its_own_seed(setup)
    search = Search(setup.bots[-1], bounds, plan.candidates, setup.seed)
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
        generation = Generation(scores=scores, se=se, centre=search.centre.values(bounds))
        if not is_stored:
            store.add(generation)
        elif generation != store.generations[number]:
            raise InputError(
                f"out: the search in {store.folder} does not repeat, so it cannot be resumed; it was changed, or "
                "written with another version of cma or numpy"
            )
    return search.centre


def _scores(setups: list[Setup], numbers: range, workers: Workers, advance: Advance) -> tuple[list[float], float]:
    """Each candidate's mean score, and the standard error of their overall mean."""
    means = Means()
    for scores, capped in play_candidates(workers, setups, numbers, advance):
        means.add(np.vstack([scores, scores.mean(axis=0)]), capped)
    frame = means.frame()
    return frame["value"].tolist()[:-1], float(frame["se"].iloc[-1])


def _history(generations: list[Generation], plan: Plan, score: Score) -> pd.DataFrame:
    rows = [
        {"tournaments": number * plan.per_generation, score.column: np.mean(each.scores), "se": each.se}
        | {column_for(name, score): value for name, value in each.centre.items()}
        for number, each in enumerate(generations, start=1)
    ]
    return pd.DataFrame(rows).rename_axis("generation")
