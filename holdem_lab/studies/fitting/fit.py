"""`fit`: the profile whose choices best match a recorded player's."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import parallel_config

from holdem_lab.bots.heuristic.profile import PARAMETERS, Profile, shipped_profiles
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Policy, derived_name
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.runs.decisions.walk import checked_player
from holdem_lab.runs.run import Run
from holdem_lab.studies.fitting.chances import Judge
from holdem_lab.studies.fitting.differences import differences
from holdem_lab.studies.fitting.result import FITTED, Fit, agreement_table, most_alike, scores_of
from holdem_lab.studies.fitting.sample import sample_of
from holdem_lab.studies.fitting.searching import STEPS, Searcher
from holdem_lab.studies.tune import changes_of
from holdem_lab.support.errors import InputError, checked_seed, shown
from holdem_lab.support.files import PathLike, as_path, check_writable, read_toml
from holdem_lab.support.notices import notify
from holdem_lab.support.parallel.workers import Workers
from holdem_lab.support.progress import progress_bar
from holdem_lab.support.text import printable

_JUDGING_DRAWS = range(-4, 0)  # the search has those from 0 up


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
    is called `name`, by default the player's followed by "-fitted", and `out` is a .toml file to save it in.

    It refuses a player whose cards are known only at showdowns, or in fewer than 50 hands, and warns below 1,000.
    Hands in which the site checked or folded for an absent player are left out.
    """
    if not isinstance(run, Run):
        raise InputError(f"run: must be a Run, as from read_hands, simulate or load, not {shown(run)}")
    player, seed = checked_player("player", run._source, player), checked_seed(seed)
    name = derived_name(printable(player), FITTED, name)
    out, workers = None if out is None else checked_profile_file(out), Workers(jobs)
    sample, cautions = sample_of(run._source, player)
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
    if out is not None:
        result.bot.to_toml(out)
    return result


def checked_profile_file(given: object) -> Path:
    """Where a profile may be saved: in a new .toml file, or over another profile."""
    path = as_path("out", given)
    if path.suffix.lower() != ".toml":
        raise InputError(f"out: {path} must end in .toml, as a profile's file does")
    check_writable("out", path, revises=[".toml"])
    if os.path.lexists(path) and not set(read_toml(path)) <= {"name", "base", *PARAMETERS}:
        raise InputError(f"out: {path} holds something other than a profile, so it is not written over; name another")
    return path


def _changes(start: Policy, found: Policy) -> pd.DataFrame:
    bounds = {name: each.bounds for name, each in start.parameters().items() if each.bounds}
    table = changes_of(start, found, bounds)
    return table[table["change"] != 0]
