"""The calls that began the folders in a release's `files`, and what is asked of each. They work in a copy.

Bots go by their plain names here, as they did in a program written for that release.
"""

import tomllib
from pathlib import Path

import holdem_lab as hl

from .facts import arithmetic, checksum, figures, frame_checksums, printed, run_checksums
from .games import played
from .inputs.own_bots import Tilts
from .releases import offers
from .studies import BATCHED, MENDED_BATCHED, SHORT, learned

BEGUN, EXTENDED = 3, 5  # tournaments
INTERRUPTED = 100  # how many the unfinished run was to have
BOT_FILES = ["all_parameters.toml", "few_parameters.toml", "finished_search/profile.toml"]
SEARCHES = {
    "finished_search": {"base": "ada", "seed": 21},
    "unfinished_search": {"base": "dara", "seed": 22},
}
LEARNINGS, IMPORTS = {}, []
_PYTHON_BOTS = {"file_bot": lambda: ["own_bots.py:two_minds"], "object_bot": lambda: [Tilts(0.8)]}
# Long tournaments and luck columns, so that even a few standings show a small change in what a Python bot is advised.
_TELLING = {"log": "standings", "luck": True, "rules": hl.Rules(stack=6_000, hands_per_level=25)}
_SIMULATIONS = {
    "standings": {"seed": 11, "log": "standings"},
    "hands": {"bots": ["ada", "champion", "random"], "seed": 12, "luck": True, "rules": hl.Rules(payouts=(2, 1))},
    "actions": {"seed": 13, "log": "actions", "rules": hl.Rules(seats=4, ante=20, big_blind_ante=True)},
    "file_bot": {"bots": ["bruno", "cleo"], "seed": 14, **_TELLING},
    "object_bot": {"bots": ["bruno", "dara"], "seed": 15, **_TELLING},
    "interrupted": {"seed": 17, "log": "standings"},
}
if offers("0.3"):
    from holdem_lab.bots.lineup import policy_of

    from .inputs.more_bots import Holds, Model

    BOT_FILES += ["leaks.toml", "leaks_of_a_batched_bot.toml", "finished_learning/bot.npz"]
    LEARNINGS["finished_learning"] = {"seed": 26}
    LEARNINGS["unfinished_learning"] = {"field": ["bruno", "mended.toml"], "start": "small.npz", "seed": 27}
    IMPORTS += ["imported"]
    _PYTHON_BOTS |= {
        "batched_bots": lambda: [BATCHED, MENDED_BATCHED, hl.batched(Model(3), equity=False, name="model")],
        "holding_bot": lambda: [Holds([policy_of("small.npz"), policy_of("mended.toml"), "caller"], SHORT)],
    }
    _SIMULATIONS |= {
        "learned_bot": {"bots": ["ada", "emil", "small.npz"], "seed": 51, **_TELLING},
        "mended_bots": {"bots": ["ada", "mended.toml", "leaks.toml"], "seed": 52, **_TELLING},
        "batched_bots": {"bots": ["cleo"], "seed": 53, **_TELLING},
        "holding_bot": {"bots": ["emil"], "seed": 54, **_TELLING},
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
    game = _SIMULATIONS[name]
    if name in _PYTHON_BOTS:
        game = game | {"bots": game["bots"] + _PYTHON_BOTS[name]()}
    return hl.simulate(**game, tournaments=tournaments, jobs=1, out=name)


def load(name):
    made = _PYTHON_BOTS.get("file_bot" if name == "experiment" else name)
    return hl.load(name, bots=made and made())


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


def searched(name, release):
    """The one call that begins and resumes the search."""
    tuning = hl.tune(**SEARCHES[name], budget=400, tournaments=2, jobs=1, out=name)
    return {
        "profile": tuning.profile.model_dump(),
        "history": figures(tuning.history),
        "holdout": figures(tuning.holdout.to_frame()),
        "saved": hl.profile(f"{name}/profile.toml").model_dump(),
        "play": played({"tuned": tuning.profile} | release.bots("bruno", "cleo"), 23, tournaments=10)["actions"],
    }


def learning(name):
    """The one call that begins and resumes the learning. Its second and last round is played by a stored net."""
    result = hl.learn(**LEARNINGS[name], rules=SHORT, budget=40, jobs=1, out=name)
    facts = learned(result, sure_rounds=2)
    return facts.pop(arithmetic()) if name == "finished_learning" else facts


def imported(name):
    run = hl.load(name)
    frames = {frame: frame_checksums(getattr(run, frame)) for frame in ("hands", "player_hands", "actions")}
    told = {"replay": checksum(str(run.replay(0))), "decisions": frame_checksums(run.decisions())}
    return {"bots": list(run.bots), "styles": frame_checksums(run.styles()), **frames, **told}


def file_played(path, release):
    if path == "preflop.csv":
        return _table_played(release)
    facts = played({"mine": path} | release.bots("bruno", "cleo", "dara"), 24)
    return (
        facts
        if path.startswith("leaks") or path.endswith(".npz")
        else {"profile": hl.profile(path).model_dump(), **facts}
    )


def _table_played(release):
    game = {"tournaments": 40, "seed": 25, "log": "actions", "jobs": 1}
    return run_checksums(hl.simulate(release.bots("ada", "bruno", "dara"), **game, preflop_table="preflop.csv"))
