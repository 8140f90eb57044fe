"""The calls that began the folders in `files`, and what is asked of each. They work in a copy of that folder.

Bots go by their plain names here, as they did in a program written for release 0.2.
"""

import tomllib
from pathlib import Path

import holdem_lab as hl

from .facts import checksum, figures, printed, run_checksums
from .files.own_bots import Tilts
from .games import bots, played

FILES = Path(__file__).with_name("files")
BEGUN, EXTENDED = 3, 5  # tournaments
INTERRUPTED = 100  # how many the unfinished run was to have
PROFILE_FILES = ("all_parameters.toml", "few_parameters.toml", "finished_search/profile.toml")
SEARCHES = {
    "finished_search": {"base": "ada", "seed": 21},
    "unfinished_search": {"base": "dara", "seed": 22},
}
_PYTHON_BOTS = {"file_bot": ["own_bots.py:two_minds"], "object_bot": [Tilts(0.8)]}
# Long tournaments and luck columns, so that even a few standings show a small change in what a Python bot is advised.
_TELLING = {"log": "standings", "luck": True, "rules": hl.Rules(stack=6_000, hands_per_level=25)}
_SIMULATIONS = {
    "standings": {"seed": 11, "log": "standings"},
    "hands": {"bots": ["ada", "champion", "random"], "seed": 12, "luck": True, "rules": hl.Rules(payouts=(2, 1))},
    "actions": {"seed": 13, "log": "actions", "rules": hl.Rules(seats=4, ante=20, big_blind_ante=True)},
    "file_bot": {"bots": ["bruno", "cleo", *_PYTHON_BOTS["file_bot"]], "seed": 14, **_TELLING},
    "object_bot": {"bots": ["bruno", "dara", *_PYTHON_BOTS["object_bot"]], "seed": 15, **_TELLING},
    "interrupted": {"seed": 17, "log": "standings"},
}
RUNS = (*_SIMULATIONS, "experiment", "command")


def play(name, tournaments):
    """The one call that begins, resumes and extends the run."""
    if name == "experiment":
        return hl.run_experiment("experiment.toml", tournaments=tournaments, jobs=1)
    if name == "command":
        players = "ada emil:name=bold,bluff=0.3 all_parameters.toml"
        printed(f"simulate {players} --tournaments {tournaments} --seed 18 --log standings --jobs 1 --out command")
        return load(name)
    return hl.simulate(**_SIMULATIONS[name], tournaments=tournaments, jobs=1, out=name)


def load(name):
    return hl.load(name, bots=_PYTHON_BOTS.get("file_bot" if name == "experiment" else name))


def loaded(name):
    """Without its Python bots, which only playing needs."""
    run = hl.load(name)
    settings = {key: getattr(run, key) for key in ("tournaments", "seed", "log", "partial", "behaviour_version")}
    return {"bots": list(run.bots), "rules": run.rules.model_dump(mode="json"), **settings, **run_checksums(run)}


def retold(name):
    """Its last tournament as a replay, and its first and last as PHH."""
    run = load(name)
    run.to_phh("exported.phhs", [0, run.tournaments - 1])
    hands = list(tomllib.loads(Path("exported.phhs").read_text(encoding="utf-8")).values())
    exported = {key: checksum([hand[key] for hand in hands]) for key in hands[0]}
    return {"replay": checksum(str(run.replay(run.tournaments - 1))), "export": exported}


def carried_on(name):
    run = play(name, INTERRUPTED if name == "interrupted" else EXTENDED)
    return {"returned": run_checksums(run), "loaded": loaded(name), "retold": retold(name)}


def searched(name):
    """The one call that begins and resumes the search."""
    tuning = hl.tune(**SEARCHES[name], budget=400, tournaments=2, jobs=1, out=name)
    return {
        "profile": tuning.profile.model_dump(),
        "history": figures(tuning.history),
        "holdout": figures(tuning.holdout.to_frame()),
        "saved": hl.profile(f"{name}/profile.toml").model_dump(),
        "play": played({"tuned": tuning.profile} | bots("bruno", "cleo"), 23, tournaments=10)["actions"],
    }


def profile_played(path):
    return {"profile": hl.profile(path).model_dump(), **played({"mine": path} | bots("bruno", "cleo", "dara"), 24)}


def table_played():
    game = {"tournaments": 40, "seed": 25, "log": "actions", "jobs": 1}
    return run_checksums(hl.simulate(bots("ada", "bruno", "dara"), **game, preflop_table="preflop.csv"))
