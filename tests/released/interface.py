"""Lists what a program can rely on: names, arguments, attributes, flags, JSON keys and columns."""

import inspect
import json
from enum import Enum
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from pydantic import BaseModel
from typer.main import get_command

import holdem_lab as hl
from holdem_lab.cli.app import app

from .facts import FRAMES_LOGGED, flat, printed
from .releases import offers

_SMALL = {"tournaments": 4, "jobs": 1}
_SEARCH = {"budget": 100, "tournaments": 2, "jobs": 1}
_STATISTICS = ("styles", "chips_won", "played_hands", "bluffs", "chip_flow")
_PLAYING = "--tournaments 4 --jobs 1"
_COMMAND_LINES = (
    f"simulate {_PLAYING}",
    f"simulate {_PLAYING} --luck --payouts 65,35",
    f"simulate {_PLAYING} --log standings",
    f"compare ada emil {_PLAYING}",
    f"sweep ada bluff=0,0.3 {_PLAYING}",
    "tune ada bluff --budget 100 --tournaments 2 --jobs 1",
    "run matchups.toml --jobs 1",
    "import hands.phhs",
    "equity AhKh QQ --board 2h7h9c",
    "pushfold --depth 10",
    "preflop --opponents 1",
    "casino --hands --rounds 10",
    "casino --cards AhKh",
)
_SPOT = {"stacks": [300, 200, 100], "big_blind": 20, "actions": "fold"}
_LEAKS = {"field": ["caller"], "rules": hl.Rules(stack=200), "tournaments": 40, "jobs": 1}
_LEARN = {"field": ["caller"], "rules": hl.Rules(stack=100), "budget": 40, "jobs": 1}
if offers("0.3"):
    _COMMAND_LINES += (
        "leaks folder --field caller --stack 200 --tournaments 40 --jobs 1",
        "learn --field caller --stack 100 --budget 40 --jobs 1",
        f"league ada cleo {_PLAYING}",
        f"league ada cleo --kind table {_PLAYING}",
        "situation ada --stacks 300,200,100 --big-blind 20",
        "situation ada --stacks 300,200,100 --big-blind 20 --cards AhKh --deals 10 --jobs 1",
        "pushfold --stacks 3,4,5 --payouts 2,1 --exploitability 0.01 --jobs 1",
        "fit hands.phhs ada --jobs 1",
    )


def signature(function):
    """Each argument's kind, place and default. A new argument must have a default, so those without are listed too."""
    found, required = {}, []
    for place, (name, argument) in enumerate(inspect.signature(function).parameters.items()):
        kind = argument.kind.description
        found[name] = f"{kind} {place}" if argument.kind <= argument.VAR_POSITIONAL else kind
        if argument.default is not argument.empty:
            found[name] += f" = {argument.default!r}"
        elif argument.kind not in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            required.append(name)
    return found | {"(required)": required}


def without_new_defaults(today, then):
    """A required argument may become optional, since every older call gives it. `today` as if none had."""
    if not (isinstance(today, dict) and isinstance(then, dict)):
        return today
    if "(required)" not in then or "(required)" not in today:
        return {name: without_new_defaults(each, then.get(name)) for name, each in today.items()}
    required = then["(required)"] + [name for name in today["(required)"] if name not in then["(required)"]]
    bare = {name: today[name].partition(" = ")[0] for name in then["(required)"] if name in today}
    return today | bare | {"(required)": required}


def names():
    found = {}
    modules = {"": hl, "casino.": hl.casino, "plots.": hl.plots} | ({"envs.": hl.envs} if offers("0.3") else {})
    for prefix, module in modules.items():
        for name in module.__all__:
            thing = getattr(module, name)
            is_called = inspect.isfunction(thing) or name in ("Choice", "Solution", "Situation")
            found[prefix + name] = signature(thing) if is_called else {}
    for kind in (hl.Rules, hl.Profile):
        properties = kind.model_json_schema()["properties"]
        for name, field in kind.model_fields.items():
            number = properties[name].get("anyOf", [properties[name]])[0]  # a setting may take a list as well
            spellings = {"minimum": "minimum", "ge": "minimum", "maximum": "maximum", "le": "maximum"}
            bounds = {bound: number[key] for key, bound in spellings.items() if key in number}
            found[f"{kind.__name__}({name}=)"] = {"default": repr(field.default), **bounds}
    found["InputError"] = {"is a ValueError": issubclass(hl.InputError, ValueError)}
    found["plots.PROFILE_COLOURS"] = dict(hl.plots.PROFILE_COLOURS)
    return found | (_names_of_environments() if offers("0.3") else {})


def _environments():
    import gymnasium

    game = {"id": "holdem_lab.envs:SitAndGo-v0", "field": ["caller"]}
    single, vector = gymnasium.make(**game).unwrapped, gymnasium.make_vec(**game, num_envs=2, jobs=1)
    return {"SitAndGo": single, "SitAndGoVector": vector, "aec_env": hl.envs.aec_env(seats=2)}


def _names_of_environments():
    single, vector, aec = _environments().values()
    aec.reset(seed=0)
    found = {"envs.ACTIONS": list(hl.envs.ACTIONS)}
    found |= {f"envs.observation_names({equity})": list(hl.envs.observation_names(equity)) for equity in (True, False)}
    for name, env, (observation, info) in [
        ("SitAndGo", single, single.reset(seed=0)),
        ("SitAndGoVector", vector, vector.reset(seed=0)),
        ("aec_env", aec, aec.last()[::4]),
    ]:
        spaces = env.observation_space, env.action_space
        found[f"envs: {name}"] = {
            "arguments": {} if env is aec else signature(type(env)),
            "spaces": [str(space("player_0") if env is aec else space) for space in spaces],
            "observation": f"{observation.dtype} {observation.shape}",
            "info": {key: f"{np.asarray(value).dtype} {np.shape(value)}" for key, value in info.items()},
            "render_modes": dict.fromkeys(env.metadata["render_modes"], True),
            **{name: signature(getattr(env, name)) for name in ("reset", "step", "render", "replay", "action_masks")},
        }
    vector.close()
    return found


@cache
def _results_since_0_3():
    spot, run = hl.Situation(**_SPOT), hl.simulate(**_SMALL, log="actions")
    return {
        "Situation": spot,
        "Leaks": hl.leaks("folder", **_LEAKS),
        "Learning": hl.learn(**_LEARN),
        "League": hl.league(["ada", "caller"], exploit=True, budget=40, rules=hl.Rules(stack=100), **_SMALL),
        "Fit": hl.fit(run, "ada", jobs=1),
        "PushFoldICM": hl.push_fold_icm([3, 4, 5], [2, 1], exploitability=0.01, jobs=1),
    }


def _frames_since_0_3(run):
    spot, leaks, learning, league, fit, solved = _results_since_0_3().values()
    return {
        "run.decisions()": run.decisions(),
        "read_hands().decisions()": hl.read_hands("hands.phhs").decisions(equity=False),
        "Situation.to_frame()": spot.to_frame(),
        "Situation.strategy()": spot.strategy("ada", repeats=1),
        "Situation.values()": spot.values("ada", "AhKh", deals=10, jobs=1),
        "leaks().table": leaks.table,
        "learn().history": learning.history,
        "league().table": league.table,
        "league().matrix": league.matrix,
        **{f"fit().{name}": getattr(fit, name) for name in ("agreement", "differences", "changes")},
        **{
            f"push_fold_icm().{name}": getattr(solved, name)
            for name in dir(solved)
            if name[0] != "_" and isinstance(getattr(solved, name), pd.DataFrame)
        },
        "push_fold_icm().hands()": solved.hands("BTN"),
        "push_fold_losses(stacks=)": hl.push_fold_losses(stacks=[3, 4, 5], bots=["ada"], exploitability=0.01, jobs=1),
    }


def _members(thing):
    """Its own public members. Those of a library's base class are that library's to change."""
    bases = [base for base in (BaseModel, int, tuple) if isinstance(thing, base)]
    found = {f"(is a {base.__name__})": True for base in bases}
    for name in sorted(set(dir(thing)).difference(*map(dir, bases))):
        if not name.startswith("_") or name == "_repr_html_":
            is_method = inspect.isfunction(inspect.getattr_static(thing, name, None))
            found[name] = signature(getattr(thing, name)) if is_method else "attribute"
    if isinstance(thing, tuple):
        found["(unpacks as)"] = list(thing._fields)
    return found


def members():
    views = []

    def keeps_views(view, rng):
        views.append(view)
        return view.ask("folder")

    run = hl.simulate(["caller", keeps_views], tournaments=1, rules=hl.Rules(max_hands=3), jobs=1)
    past = views[-1].history[0]
    examples = {
        "Run": run,
        "Replay": run.replay(0),
        "View": views[-1],
        "PastHand": past,
        "Action": past.actions[0],
        "Choice": hl.raise_to(60),
        "Rules": hl.Rules(),
        "Profile": hl.profile("ada"),
        "HandValue": hl.evaluate("AhKhQhJhTh"),
        "Comparison": hl.compare("ada", "emil", **_SMALL),
        "Tuning": hl.tune("ada", ["bluff"], **_SEARCH),
        "PushFold": hl.push_fold(10),
        "Solution": hl.casino.solve(),
    }
    found = {}
    if offers("0.3"):
        examples |= _results_since_0_3()
        # The rest of a bot's members are the package's own business.
        found = {f"{kind}.bot.save": signature(examples[kind].bot.save) for kind in ("Leaks", "Learning")}
    return found | {
        f"{kind}.{name}": each for kind, thing in examples.items() for name, each in _members(thing).items()
    }


def _columns(frame):
    frame = pd.DataFrame(frame)
    # Text is "object" or "str", by the version of pandas.
    types = {
        str(name): "text" if str(kind) in ("object", "str") else str(kind) for name, kind in flat(frame).dtypes.items()
    }
    return {"(index)": list(frame.index.names), **types}


def _exported():
    run = hl.simulate(**_SMALL, log="actions", luck=True)
    run.to_phh("hands.phhs")
    return run


def columns():
    run, rounds, solved = _exported(), hl.casino.simulate(10, "pairs", jobs=1), hl.push_fold(10)
    frames = {}
    for label, each in {"run": run, "imported": hl.read_phh("hands.phhs")}.items():
        frames |= {f"{label}.{name}": getattr(each, name) for name in FRAMES_LOGGED["actions"][1:]}
        frames |= {f"{label}.{name}()": getattr(each, name)() for name in _STATISTICS}
    for name in ("styles", "chips_won", "played_hands"):
        frames[f"run.{name}(by=)"] = getattr(run, name)(by=["position", "level", "players"])
    for name in ("win_rates", "prizes"):
        frames |= {f"run.{name}({adjust=})": getattr(run, name)(adjust) for adjust in (False, True)}
    frames |= {
        "run.standings": run.standings,
        "run.places()": run.places(),
        "run.styles(detail=True)": run.styles(detail=True),
        "run.bluffs(by=)": run.bluffs(by=["street", "action", "reason"]),
        "compare().to_frame()": hl.compare("ada", "maniac", tournaments=12, jobs=1).to_frame(),
        "sweep()": hl.sweep("ada", {"bluff": [0, 0.3], "bluff_opponents": [1]}, **_SMALL),
        "tune().history": hl.tune("ada", ["bluff"], **_SEARCH).history,
        "matchups()": hl.matchups(["ada", "cleo"], **_SMALL),
        "equity()": hl.equity(["AhKh", "QQ"], board="2h7h9c"),
        "preflop_table()": hl.preflop_table(),
        "compute_preflop_table()": hl.compute_preflop_table(1),
        "heads_up_matrix()": hl.heads_up_matrix(),
        "push_fold().push": solved.push,
        "push_fold().call": solved.call,
        "push_fold_losses()": hl.push_fold_losses(10, bots=["ada"]),
        "casino.solve().hands": hl.casino.solve().hands,
        "casino.simulate()": rounds,
        "casino.summary()": hl.casino.summary(rounds).to_frame().T,
    }
    frames |= _frames_since_0_3(run) if offers("0.3") else {}
    return {name: _columns(frame) for name, frame in frames.items()}


def flags():
    found, group = {}, get_command(app)
    for name, command in {"holdem-lab": group, **group.commands}.items():
        found[name] = {"(required)": []}
        places = iter(range(len(command.params)))
        for each in command.params:
            is_option = each.opts[0].startswith("-")
            spellings = [*each.opts, *each.secondary_opts] if is_option else [f"argument {next(places)}"]
            is_switch = is_option and each.is_flag
            takes = "switch" if is_switch else "many" if each.multiple or each.nargs == -1 else "one"
            default = each.default.value if isinstance(each.default, Enum) else each.default
            found[name] |= dict.fromkeys(spellings, takes if each.required else f"{takes} = {default}")
            found[name]["(required)"] += spellings[:1] if each.required else []
    return found


def _keys(value):
    """The keys at every depth. A table's rows are all alike."""
    if isinstance(value, list):
        return {"(each)": _keys(value[0])} if value and isinstance(value[0], dict) else {"(list)": {}}
    return {key: _keys(item) for key, item in value.items()} if isinstance(value, dict) else {}


def outputs():
    _exported()
    Path("matchups.toml").write_text('bots = ["ada", "cleo"]\ntournaments = 4\n[matchups]\n', encoding="utf-8")
    found = {}
    for line in _COMMAND_LINES:
        header = printed(f"{line} --format csv").splitlines()[0].split(",")
        found[f"{line} --format csv"] = {name: {} for name in header}
        found[f"{line} --format json"] = _keys(json.loads(printed(f"{line} --format json")))
    return found


LISTS = {each.__name__: each for each in (names, members, columns, flags, outputs)}
