"""Seeded results of what release 0.3 brought: more kinds of bot, forks, situations, learning and environments."""

from functools import partial
from pathlib import Path

import numpy as np

import holdem_lab as hl

from .facts import arithmetic, checksum, figures, frame_checksums
from .games import FIVE, comparison, played, simulation, watcher_of

BATCHED, MENDED_BATCHED = "more_bots.py:cautious", "mended_batched.toml"
SHORT = hl.Rules(stack=400, payouts=(2, 1))


def _mended(release):
    """The file, over that release's Dara."""
    text = Path("mended.toml").read_text(encoding="utf-8").replace("dara", release.named("dara"))
    Path("mends.toml").write_text(text, encoding="utf-8")
    return "mends.toml"


def _kinds(release):
    """A bot of each kind that forks treat in a way of its own."""
    kinds = {"profile": release.profile("dara"), "learned": "fortress", "mended": _mended(release)}
    return kinds | {"Python": watcher_of(release), "batched": BATCHED, "mended batched": MENDED_BATCHED}


def _icm_profiles(release):
    return played([release.profile(name, icm_weight=1) for name in FIVE], 31, stack=500, payouts=(50, 30, 20))


def _every_kind(release):
    return played(_kinds(release), 32, tournaments=4, stack=600, ante=2, payouts=(65, 35))


def _to_a_precision(release):
    return comparison("maniac", release, tournaments=None, precision=0.02, rules=hl.Rules(seats=2, stack=200))


def _sweep_of_a_batched_bot(release):
    game = {"field": release.bots("ada", "cleo"), "rules": SHORT, "tournaments": 12, "seed": 33, "jobs": 1}
    return figures(hl.sweep(BATCHED, {"needs": [0, 0.2]}, **game))


def _tune(release):
    game = {"field": release.bots("ada", "cleo"), "rules": SHORT, "seed": 34, "jobs": 1}
    tuning = hl.tune(release.profile("emil"), ["bluff", "looseness"], budget=200, tournaments=4, **game)
    return {"history": figures(tuning.history), "holdout": figures(tuning.holdout.to_frame())}


def _league(kind, release):
    bots, rules = release.bots("ada", "maniac", "shark"), hl.Rules(stack=400)
    league = hl.league(bots, kind=kind, tournaments=30, seed=35, rules=rules, jobs=1)
    return {"table": figures(league.table), "matrix": figures(league.matrix), "cycles": league.cycles}


class _Timid:
    """A Python bot with plain leaks, and a memory that a fork must copy."""

    asked = 0

    def __call__(self, view, rng):
        self.asked += 1
        return hl.CALL if (self.asked + rng.integers(2)) % 5 == 0 else hl.FOLD


def _leaks(kind, opponent, tournaments, release):
    bots = _kinds(release)
    field = {"ada": release.named("ada"), "other": bots[opponent]}
    found = hl.leaks(
        {"folder": "folder", "timid": _Timid(), **bots}[kind],
        field=field,
        tournaments=tournaments,
        seed=36,
        rules=SHORT,
        jobs=1,
    )
    # The gains are sums of single-precision numbers, whose order is the processor's.
    table = found.table.apply(lambda column: column.round(5) if column.dtype.kind == "f" else column)
    return {"table": frame_checksums(table), "spots": len(table), "holdout": figures(found.holdout.to_frame())}


def learned(learning, sure_rounds):
    """Rounds up to the first that a newly fitted net plays are the same everywhere. The rest go by `arithmetic`."""
    learning.bot.save("learned.npz")
    with np.load("learned.npz") as arrays:
        net = {name: checksum(arrays[name].tolist()) for name in arrays}
    fitted = {"net": net, "history": figures(learning.history), "holdout": figures(learning.holdout.to_frame())}
    return {"history": figures(learning.history[:sure_rounds]), arithmetic(): fitted}


def _learn(start, opponent, release, **settings):
    bots = _kinds(release)
    if "games" not in settings:
        settings |= {"field": {"ada": release.named("ada"), "other": bots[opponent]}, "rules": SHORT}
    return learned(hl.learn(start=bots[start], budget=40, seed=37, jobs=1, **settings), sure_rounds=1)


def _learn_a_mixture(release):
    field = release.bots("ada", "cleo")
    games = [
        {"field": field, "rules": SHORT, "seats": [2, 3], "vary": 0.2, "quirks": 1},
        {"field": field, "alike": True},
    ]
    return _learn("profile", None, release, games=games)


def _situation(kind, release):
    bot, game = _kinds(release)[kind], {"deals": 24, "seed": 38, "jobs": 1}
    spot = hl.Situation([900, 600, 300, 200], 40, actions="fold, raise 80, call, call", board="Ts9s2d", rules=SHORT)
    field = [release.named("cleo"), release.named("emil"), bot]
    return {
        "strategy": frame_checksums(spot.strategy(bot, repeats=1, seed=38)),
        "values": figures(spot.values(bot, "AsJs", field=field, ranges={"BB": "40%"}, **game)),
    }


def _situation_after_all_ins(release):
    spot = hl.Situation([200, 300, 400, 500, 900], 40, actions="shove, shove, fold, shove", rules=SHORT)
    field = [release.named(name) for name in FIVE[1:]]
    return figures(spot.values(release.named("ada"), "QQ+,AK", field=field, deals=40, seed=39, jobs=1))


def _situation_in_a_run(release):
    run = hl.simulate(release.bots("ada", "bruno", "shark"), tournaments=2, seed=40, rules=SHORT, log="actions", jobs=1)
    spot = run.situation(*run.actions.query("street == 'flop'").iloc[-1][["tournament", "hand", "step"]])
    return {"table": figures(spot.to_frame()), "values": figures(spot.values(deals=40, seed=40, jobs=1))}


def _decisions(release):
    game = {"tournaments": 3, "seed": 41, "rules": SHORT, "jobs": 1}
    run = hl.simulate(release.bots("ada", "dara", "shark", "random"), **game)
    return {"all": frame_checksums(run.decisions()), "cheap": frame_checksums(run.decisions("dara", equity=False))}


class _Trajectory:
    """All that an agent is told. It answers by a checksum of that, and now and then with a masked action."""

    def __init__(self):
        self.told = {}

    def add(self, observation, info, **more):
        info = {
            key: info[key]
            for key in ("action_mask", "masked_actions", "random", "tournament", "seat", "place", "prize")
            if key in info
        }
        for key, value in ({"observation": observation} | info | more).items():
            self.told.setdefault(key, []).append((np.asarray(value, dtype=float).round(8) + 0.0).tolist())
        draws = np.array([checksum(row.tolist()) for row in np.atleast_2d(observation)])
        return np.where(draws % 3, 1, draws // 3 % 8)

    def checksums(self):
        return {key: checksum(values) for key, values in self.told.items()}


def _field(opponent, release):
    return {"ada": release.named("ada"), "other": _kinds(release)[opponent]}


def _single(opponent, release, **settings):
    import gymnasium

    env = gymnasium.make("holdem_lab.envs:SitAndGo-v0", field=_field(opponent, release), rules=SHORT, **settings)
    seen = _Trajectory()
    for seed in (42, None, None, None):
        actions, terminated = seen.add(*env.reset(seed=seed)), False
        while not terminated:
            observation, reward, terminated, truncated, info = env.step(int(actions[0]))
            actions = seen.add(observation, info, reward=reward, terminated=terminated, truncated=truncated)
    return seen.checksums() | {"replay": checksum(str(env.unwrapped.replay()))}


def _vector(opponent, release, **settings):
    import gymnasium

    game = {"field": _field(opponent, release), "rules": SHORT, "jobs": 1}
    envs, seen = gymnasium.make_vec("holdem_lab.envs:SitAndGo-v0", num_envs=5, **game, **settings), _Trajectory()
    actions = seen.add(*envs.reset(seed=43))
    for _ in range(40):
        observations, rewards, terminated, truncated, info = envs.step(actions)
        actions = seen.add(observations, info, reward=rewards, terminated=terminated, truncated=truncated)
    envs.close()
    return seen.checksums()


def _self_play(opponent, release, **settings):
    env, seen = hl.envs.aec_env(seats=5, field=_field(opponent, release), rules=SHORT, **settings), _Trajectory()
    for seed in (44, None):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, info = env.last()
            ending = {"terminated": terminated, "truncated": truncated}
            actions = seen.add(observation, info, agent=checksum(agent), reward=reward, **ending)
            env.step(None if terminated else int(actions[0]))
    return seen.checksums()


STUDIES = {
    "shark and fortress": partial(simulation, (*FIVE[:3], "shark", "fortress"), 30, payouts=(65, 35)),
    "profiles that heed the payouts": _icm_profiles,
    "a batched bot": partial(simulation, ("ada", "cleo", BATCHED, MENDED_BATCHED), 45, stack=600),
    "every kind of bot": _every_kind,
    "compare to a precision": _to_a_precision,
    "compare a mended batched bot": partial(comparison, MENDED_BATCHED, rules=SHORT),
    "sweep a batched bot": _sweep_of_a_batched_bot,
    "tune": _tune,
    "league heads-up": partial(_league, "heads-up"),
    "league at a table": partial(_league, "table"),
    "leaks": partial(_leaks, "folder", "learned", 200),
    "leaks of a profile": partial(_leaks, "profile", "mended", 200),
    "leaks of a Python bot": partial(_leaks, "timid", "batched", 120),
    "leaks of a mended batched bot": partial(_leaks, "mended batched", "batched", 100),
    "learn": partial(_learn, "profile", "mended"),
    "learn against a batched bot": partial(_learn, "learned", "batched"),
    "learn by self-play": partial(_learn, "profile", "profile", self_play=0.5),
    "learn a mixture of games": _learn_a_mixture,
    **{f"situation: {kind}": partial(_situation, kind) for kind in ("profile", "learned", "Python", "mended batched")},
    "situation after all-ins": _situation_after_all_ins,
    "situation in a run": _situation_in_a_run,
    "decisions": _decisions,
    "one table": partial(_single, "learned"),
    "one table with a Python bot": partial(_single, "Python", reward="icm", adjust=True),
    "one table with a batched bot": partial(_single, "mended batched", reward="chips", equity=False),
    "many tables": partial(_vector, "mended", reward="chips", adjust=True),
    "many tables with a Python bot": partial(_vector, "Python", adjust=True),
    "many tables with a batched bot": partial(_vector, "batched", reward="icm", autoreset_mode="SameStep"),
    "self-play": partial(_self_play, "profile"),
    "self-play with a batched bot": partial(_self_play, "batched", reward="icm", adjust=True),
}
