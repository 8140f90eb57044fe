"""`tune`: searches for better parameters, then checks them on seeds that the search never saw."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from numbers import Real

import numpy as np
import pandas as pd

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot, Bots, Policy, derived_name
from holdem_lab.engine.score import Score
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import Means, column_for, game_of, on_its_own_seed, play_candidates, seating, study_setup
from holdem_lab.studies.compare import Comparison, compared, holdout_of
from holdem_lab.studies.effects import Effect, Effects, measure_effects
from holdem_lab.studies.fields import Fields, in_order, named_fields
from holdem_lab.studies.keeping.study import begin_in_own_folder, study
from holdem_lab.studies.pairs import Pairs
from holdem_lab.studies.search import Bounds, Plan, Search, plan_for, tournaments_for_effects
from holdem_lab.studies.tuning_result import Tuning
from holdem_lab.studies.tuning_store import (
    Generation,
    TuningStore,
    as_the_search_began,
    tournaments_to_carry_on,
    tuning_store,
)
from holdem_lab.support.errors import InputError, is_flat_list, is_listed, shown
from holdem_lab.support.files import PathLike
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import Advance, progress_bar


@study
def tune(
    base: Bot,
    parameters: Iterable[str] | Mapping[str, tuple[float, float] | None] | None = None,
    *,
    field: Bots | None = None,
    fields: Fields | None = None,
    budget: int = 200_000,
    tournaments: int | None = None,
    effect_tournaments: int | None = None,
    seed: int = 0,
    rules: Rules | None = None,
    name: str | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Tuning:
    """Searches with CMA-ES for the parameters with which `base` scores most against `field`.

    - `base`: a profile, or a Python bot, whose parameters are the keyword arguments of its class or function.
    - `parameters`: those that may change, with their bounds: {"bluff": (0, 0.5)}. A profile's have bounds of their own,
      so a list of names will do, and by default all but `rollouts` and `icm_weight` change.
    - `fields`: instead of `field`, a list of them or a dict by name. It tunes for the worst, all at one size of table.
    - `budget`: the most tournaments for the search and its holdout, which gets a fifth.
    - `tournaments`: for each candidate in each field. By default, as many as leave room for 24 generations.
    - `effect_tournaments`: beyond the budget, for each parameter in each field, to learn whether it matters. By default
      as many as in the holdout, but at most half the budget in all. 0 leaves that out.
    - `name`: of the tuned bot; by default the base's, followed by "-tuned".
    - `out`: a folder for the search and for the tuned `profile.toml`, or a Python bot's `parameters.toml`. The same
      call again resumes it, a larger `budget` adds generations of the same size, and `load` opens it.

    >>> tune("ada", ["aggression", "bluff"], budget=500).bot.name
    'ada-tuned'
    """
    start = policy_of(base)
    name = derived_name(start.name, "tuned", name)
    by_name, bounds = _games(start, field, fields, rules, seed), _checked_bounds(parameters, start)
    games, bounds = as_the_search_began(out, list(by_name.values()), bounds, is_default=parameters is None)
    plan = plan_for(budget, len(bounds), tournaments, len(games))
    if tournaments is None and (tournaments := tournaments_to_carry_on(out, plan)):
        plan = plan_for(budget, len(bounds), tournaments, len(games))
    for_effects = tournaments_for_effects(effect_tournaments, budget, len(bounds), len(games), plan)
    asked = game_of(games[0]) | {"budget": int(budget), "tournaments": tournaments, "effect_tournaments": for_effects}
    if fields is not None:
        bots = {key: game.bots[:-1] for key, game in zip(by_name, games, strict=True)}
        asked |= {"field": None, "fields": in_order(bots)}
    first = games[0].bots[-1].named(start.name)
    experiment = begin_in_own_folder("tune", out, base=first, parameters=bounds, name=name, **asked)
    in_each_field = plan.generations * plan.per_generation + 2 * plan.holdout + (len(bounds) + 1) * for_effects
    with (
        BotWorkers(jobs, [bot for game in games for bot in game.bots], resumable=out is not None) as workers,
        tuning_store(out, games, bounds, plan) as store,
        progress_bar(f"Tuning {start.name}", len(games) * in_each_field, progress) as advance,
    ):
        tuned = _search(bounds, games, plan, store, workers, advance).named(name)
        holdouts = _holdouts(tuned, start.name, dict(zip(by_name, games, strict=True)), plan, store, workers, advance)
        effects = store.effects
        if effects is None or effects.tournaments != for_effects:
            effects = measure_effects(tuned, bounds, games, for_effects, workers, advance)
        history = _history(store.generations, plan.per_generation * len(games), games[0].score)
        store.finish(tuned, history, holdouts, effects)
    changes = _with_effects(changes_of(first, tuned, bounds), effects)
    vars(holdouts[-1]).setdefault("experiment", experiment)  # no one comparison gives the worst of several
    by_field = {} if fields is None else dict(zip(by_name, holdouts, strict=False))
    return Tuning(tuned.bot, tuned.values(bounds), changes, history, holdouts[-1], by_field)


def _games(start: Policy, field: object, fields: object, rules: object, seed: object) -> dict[str, Setup]:
    if fields is None:
        return {"": study_setup(start, field, rules, seed)}
    if field is not None:
        raise InputError("fields: takes the place of field, so give only one of them")
    named = named_fields(fields, "fields")
    # Scores at tables of different sizes could not be set against each other.
    rules = seated_rules(rules, max(map(len, named.values())) + 1, "fields: with the candidate,")
    return {name: study_setup(start, bots, rules, seed) for name, bots in named.items()}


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


def _with_effects(changes: pd.DataFrame, effects: Effects) -> pd.DataFrame:
    unmeasured = dict.fromkeys(Effect.model_fields, np.nan) | {"matters": False}
    rows = [dict(effects.of.get(name, unmeasured)) for name in changes.index]
    return changes.join(pd.DataFrame(rows, index=changes.index))


def _search(
    bounds: Bounds, games: Sequence[Setup], plan: Plan, store: TuningStore, workers: Workers, advance: Advance
) -> Policy:
    games = [on_its_own_seed(game) for game in games]
    search = Search(games[0].bots[-1], bounds, plan.candidates, games[0].seed)
    for number in range(plan.generations):
        candidates = search.propose()
        is_stored = number < len(store.generations)
        if is_stored:
            scores, se = store.generations[number].scores, store.generations[number].se
            advance(plan.per_generation * len(games))
        else:
            numbers = range(number * plan.tournaments, (number + 1) * plan.tournaments)
            by_field = [
                _scores([seating(game, bot) for bot in candidates], numbers, workers, advance) for game in games
            ]
            scores = np.min([means for means, _ in by_field], axis=0).tolist()
            _, se = min(by_field, key=lambda each: sum(each[0]))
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


def _holdouts(
    tuned: Policy,
    original: str,
    games: dict[str, Setup],
    plan: Plan,
    store: TuningStore,
    workers: Workers,
    advance: Advance,
) -> list[Comparison]:
    """One for each field. Several are followed by one more, in which each bot is in the field where it did worst."""
    stored = iter(store.holdouts)
    found = {
        name: holdout_of(tuned, original, game, plan.holdout, workers, advance, next(stored, None))
        for name, game in games.items()
    }
    if len(games) == 1:
        return list(found.values())
    now, before = (min(found, key=lambda name: getattr(found[name], each)) for each in ("first_prize", "second_prize"))
    names = f"{found[now].first} against {now}", f"{found[now].second} against {before}"
    setups = seating(games[now], tuned), games[before]
    worst = (
        found[now] if now == before else next(stored, None) or compared(names, *setups, plan.holdout, workers, advance)
    )
    worst = replace(worst, first=names[0], second=names[1], _scored_by=games[now].score)
    return [*found.values(), worst._with(Pairs(names, *setups))]


def _history(generations: list[Generation], per_generation: int, score: Score) -> pd.DataFrame:
    rows = [
        {"tournaments": number * per_generation, score.column: np.mean(each.scores), "se": each.se}
        | {column_for(name, score): value for name, value in each.centre.items()}
        for number, each in enumerate(generations, start=1)
    ]
    return pd.DataFrame(rows).rename_axis("generation")
