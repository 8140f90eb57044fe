"""Measures `blueprint` on seeds, and against bots, that had no part in making it. The learners resume if stopped.

Run: python -m experiments.scripts.blueprint [counters] [challengers] [fields] [charts]
"""

import sys

import pandas as pd

import holdem_lab as hl
from experiments.bots import exploiters
from experiments.scripts.learned_fields import SIX, plain_shares, styles_against_the_five
from experiments.scripts.publish import DATA, publish
from holdem_lab.analysis.plots.theme import save_figure
from holdem_lab.bots.lineup import shipped_names
from holdem_lab.studies.learning.learn import USUAL_BUDGET

_RUNS = DATA.parent / "runs" / "blueprint counters"
_GAMES = {
    "six seats": SIX,
    "heads-up": hl.Rules(seats=2),
    "nine seats": hl.Rules(seats=9),
    "50/30/20": hl.Rules(seats=6, payouts=(50, 30, 20)),
}
_LEARNERS = (  # each has a game, a budget and a seed
    *(("six seats", USUAL_BUDGET, seed) for seed in (1, 2, 3)),
    *((game, USUAL_BUDGET, 2) for game in list(_GAMES)[1:]),
    ("six seats", 4 * USUAL_BUDGET, 1),
)


def counters() -> None:
    rows = {}
    for game, budget, seed in _LEARNERS:
        out = _RUNS / f"{game.replace('/', '-')}, {budget}, {seed}"
        learner = hl.learn(["blueprint"], rules=_GAMES[game], budget=budget, seed=seed, out=out).bot
        rows[game, budget, seed] = plain_shares([learner], ["blueprint"], _GAMES[game], 20_000)
        publish("blueprint-counters", pd.concat(rows, names=["game", "budget", "seed"]).droplevel(-1).reset_index())


def challengers() -> None:
    """Every other bot that ships, against a table of it."""
    shipped = {name: name for name in shipped_names() if name != "blueprint" and "@" not in name}
    python = {f"{bot.__name__} (Python)": bot for bot in exploiters.ALL}
    rows = {
        (game, name): plain_shares([bot], ["blueprint"], _GAMES[game], tournaments)
        for game in ("six seats", "heads-up")
        for bots, tournaments in ((shipped, 6_000), (python, 2_000))
        for name, bot in bots.items()
    }
    publish("blueprint-challengers", pd.concat(rows, names=["game", "bot"]).droplevel(-1).reset_index())


def fields() -> None:
    rows = {
        game: plain_shares(["blueprint"], None, rules, 40_000 if rules == SIX else 6_000)
        for game, rules in _GAMES.items()
    }
    publish("blueprint-against-the-five", pd.concat(rows, names=["game"]).droplevel(-1).reset_index())
    publish("blueprint-style", styles_against_the_five(["blueprint"]))


def charts() -> None:
    frame = hl.preflop_charts(facing="all")
    publish("blueprint-charts", frame.reset_index())
    save_figure(hl.plots.preflop_charts(hl.preflop_charts(depths=(10, 25, 100))), DATA.parent / "docs/first-in.png")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (charts, fields, challengers, counters)}
    for name in sys.argv[1:] or parts:
        parts[name]()
