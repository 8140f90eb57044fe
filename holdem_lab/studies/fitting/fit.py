"""`fit`: the profile whose choices best match a recorded player's."""

import math
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import parallel_config
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.profile import Profile, refuse_all_but_a_profile, shipped_profiles
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Policy, derived_name
from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.game.betting import FOLD
from holdem_lab.game.menu import MENU, MENU_SIZE
from holdem_lab.reading.description import EQUITY, PRICE, TERMS, describe, equity_after_flop
from holdem_lab.reading.ranges import new_mind
from holdem_lab.runs.decisions.walk import checked_player, forget_other_hands
from holdem_lab.runs.run import Run
from holdem_lab.studies.fitting.chances import Judge
from holdem_lab.studies.fitting.result import FITTED, Fit, agreement_table, most_alike, scores_of
from holdem_lab.studies.fitting.sample import Sample, sample_of
from holdem_lab.studies.fitting.searching import STEPS, Searcher
from holdem_lab.studies.keeping.study import begin, hands_arguments, names_a_file, study
from holdem_lab.studies.leaks.spots import Decisions, promising_spots
from holdem_lab.studies.leaks.words import spot_words, took_words
from holdem_lab.studies.tune import changes_of
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.errors import InputError, checked_seed, shown
from holdem_lab.support.files import PathLike, as_path, check_writable
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar
from holdem_lab.support.text import printable

_JUDGING_DRAWS = range(-4, 0)  # the search has those from 0 up
_COLUMNS = {"spot": str, "street": str, "choice": str, "decisions": int}
_COLUMNS |= dict.fromkeys(("player", "fitted", "difference", "se"), float)
_CLEAR_IN_ALL, _CLEAR_IN_THOSE_KEPT_OUT = 4.0, 1.5  # standard errors; the spot was the best of hundreds


@study
def fit(
    run: Run,
    player: str,
    *,
    seed: int = 0,
    name: str | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Fit:
    """Searches for the profile whose choices best match those of `player`, in the hands of `run` with their cards.

    A random quarter of the hands is kept out of the search, to measure the fit and each shipped profile on. The profile
    is called `name`, by default the player's followed by "-fitted", and `out` is a .toml file to save it in. Or it is a
    folder for that, the work and the result, which the same call resumes.

    It refuses a player whose cards are known only at showdowns, or in fewer than 50 hands, and warns below 1,000.
    Hands in which the site checked or folded for an absent player are left out.
    """
    if not isinstance(run, Run):
        raise InputError(f"run: must be a Run, as from read_hands, simulate or load, not {shown(run)}")
    player, seed = checked_player("player", run._source, player), checked_seed(seed)
    name = derived_name(printable(player), FITTED, name)
    file, workers = checked_profile_file(out) if names_a_file(out) else None, Workers(jobs)
    sample, cautions = sample_of(run._source, player)
    begin("fit", None if file else out, **hands_arguments("hands", run._source), player=player, seed=seed, name=name)
    for caution in cautions:
        notify(caution)
    shipped = [policy_of(each) for each in shipped_profiles() if "@" not in each]
    is_kept_out = sample.kept_out(seed)
    # The decisions take far longer to send than to judge, so they stay in this process.
    with parallel_config("threading"), workers, progress_bar(f"Fitting {name}", STEPS, progress) as advance:
        start, found = Searcher(Judge(sample.only(~is_kept_out), seed, workers), seed).fitted(shipped, advance)
        judge, bots = Judge(sample, seed, workers), [found.named(FITTED), *shipped]
        chances = np.mean([judge.chances(bots, draw)[..., : len(CHOICE_KINDS)] for draw in _JUDGING_DRAWS], axis=0)

    taken, hands_kept_out = sample.taken[is_kept_out], sample.hand[is_kept_out]
    scores = {bot.name: scores_of(chances[is_kept_out, place], taken) for place, bot in enumerate(bots)}
    result = Fit(
        bot=Profile(**found.record(), name=name),
        agreement=agreement_table(scores, hands_kept_out),
        differences=differences(sample, chances[:, 0], is_kept_out),
        changes=_changes(start, found),
        base=start.name,
        alike=most_alike({bot: each.agrees for bot, each in scores.items()}, hands_kept_out),
        player=player,
        hands=sample.hands,
        kept_out=len(np.unique(hands_kept_out)),
        cautions=tuple(cautions),
    )
    if file:
        result.bot.to_toml(file)
    return result


def checked_profile_file(given: object) -> Path:
    """Where a profile may be saved: in a new .toml file, or over another profile."""
    path = as_path("out", given)
    if path.suffix.lower() != ".toml":
        raise InputError(f"out: {path} must end in .toml, as a profile's file does")
    check_writable("out", path, revises=[".toml"])
    refuse_all_but_a_profile(path)
    return path


def _changes(start: Policy, found: Policy) -> pd.DataFrame:
    bounds = {name: each.bounds for name, each in start.parameters().items() if each.bounds}
    table = changes_of(start, found, bounds)
    return table[table["change"] != 0]


# The kinds of spot in which a player makes some choice more often than the fitted profile would.


def differences(sample: Sample, chances: NDArray[np.float32], is_kept_out: NDArray[np.bool_]) -> pd.DataFrame:
    """The leak finder's search picks spots in the hands that were fitted, and those kept out must bear each out.

    `chances` are the fit's, by decision and kind.
    """
    terms = np.zeros((len(sample.moments), len(TERMS)), dtype=np.float32)
    _describe(sample.moments, new_mind(sample.charts), usual_reader(), terms)
    taken = np.eye(len(CHOICE_KINDS))[sample.taken]
    surplus = np.zeros((len(terms), MENU_SIZE), dtype=np.float32)
    surplus[:, : len(CHOICE_KINDS)] = taken - chances  # the menu starts with a fold, a call and a raise
    seen, rows = ~is_kept_out, []
    for found in promising_spots(Decisions(np.zeros((seen.sum(), 0), np.int32), terms[seen], surplus[seen])):
        kind, is_in = MENU.index(found.better), found.fits(terms)
        (total, se), (unseen, unseen_se) = (
            _summed(surplus[each, kind], chances[each, kind]) for each in (is_in, is_in & is_kept_out)
        )
        if total > _CLEAR_IN_ALL * se and unseen > _CLEAR_IN_THOSE_KEPT_OUT * unseen_se:
            spot = found.model_copy(update={"took": CHOICE_KINDS[kind]})
            words = spot_words(spot), spot.street, took_words(spot, float((terms[is_in, PRICE] == 0).mean()))
            count, shares = is_in.sum(), (taken[is_in, kind].mean(), chances[is_in, kind].mean())
            rows.append((*words, count, *shares, total / count, se / count))
    table = pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
    table = table.iloc[np.argsort(-table["decisions"] * table["difference"], kind="stable")]
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="rank"))


def _summed(surplus: NDArray[np.float32], chances: NDArray[np.float32]) -> tuple[float, float]:
    """With its standard error, which is at least that of the fit's own mixing, though a rare choice never came up."""
    return float(surplus.sum()), math.sqrt(max((surplus**2).sum(), (chances * (1 - chances)).sum()))


@kernel
def _describe(moments: NDArray[np.void], mind: One, reader: One, terms: NDArray[np.float32]) -> None:
    """As if every choice were the same, so that no spot is told apart by it."""
    for row in range(len(moments)):
        spot, holding, key = moments[row]["spot"], moments[row]["holding"], moments[row]["key"]
        forget_other_hands(moments, row, mind[0])
        describe(spot, mind[0], holding, FOLD, terms[row])
        terms[row, EQUITY] = equity_after_flop(spot, mind[0], reader[0], holding, key, math.nan)
