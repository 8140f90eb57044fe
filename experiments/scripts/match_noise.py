"""How much noise do duplicate deals and luck terms take out of a match, at what cost in time, and is there any bias?

Run: python -m experiments.scripts.match_noise [HANDS]
"""

import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import holdem_lab as hl
from experiments.scripts.publish import publish
from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.match_luck.scoring import QUICK, THOROUGH, luck_terms
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.score import weighted_luck
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.runs.decisions.logged import hand_keys

Result = TypeVar("Result")

HANDS, SEED = 100_000, 281
RULES = hl.Rules(reset_stacks=True, stack=2_000)
GAMES = (
    ("ada", "bruno"),
    ("ada", "cleo"),
    ("blueprint", "ada"),
    ("blueprint", "bruno"),
    ("blueprint", "cleo"),
    PERSONALITIES,
    ("blueprint", *PERSONALITIES),
)


def timed(work: Callable[..., Result], *arguments: Any) -> tuple[Result, float]:
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def in_the_loop(setup: Setup, count: int) -> Rows:
    """With `luck`, by the terms of a sit-and-go, even in a match."""
    with Tables(setup, range(count)) as tables:
        tables.play()
        return tables.rows()


def three_ways(setup: Setup, count: int) -> list[tuple[Rows, float]]:
    """Plain, with a sit-and-go's terms, and with the actions that a match's terms need."""
    setups = setup, replace(setup, luck=True), replace(setup, log="actions")
    for each in setups:
        in_the_loop(each, 1)  # so that no time counts compiling
    luck_terms(
        setups[-1], in_the_loop(replace(setups[-1], rules=setup.rules.model_copy(update={"max_hands": 1})), 1), QUICK
    )
    return [timed(in_the_loop, each, count) for each in setups]


def match_rows(bots: tuple[str, ...], hands: int) -> Iterator[dict[str, Any]]:
    """For the first bot."""
    seats = len(bots)
    setup = replace(checked_setup(lineup(bots), rules=RULES, seed=SEED, log="hands"), rotations=seats)
    (_, plain_time), (old, old_time), (rows, logging_time) = three_ways(setup, hands // (100 * seats) * seats)
    is_first = rows.player_hands["bot"] == 0
    won = (rows.player_hands["stack_after"] - rows.player_hands["stack_before"])[is_first]
    ways = {"none": (np.zeros(len(won)), plain_time), "sit-and-go": (old.player_hands["luck"][is_first], old_time)}
    for name, effort in [("match", QUICK), ("match, as beside Python", THOROUGH)][: 1 + ("blueprint" in bots)]:
        terms, seconds = timed(luck_terms, setup, rows, effort)
        ways[name] = terms.sum(axis=1).ravel()[is_first], logging_time + seconds
    for name, (luck, seconds) in ways.items():
        left, by_deal = (each.reshape(-1, seats, 100).sum(axis=1) for each in (won - luck, luck))
        cut = seats * won.var() / left.var()
        yield {
            "bots": " ".join(bots),
            "terms": name,
            "cut_alone": won.var() / (won - luck).var(),
            "cut": cut,
            "time": seconds / plain_time,
            "cut_per_time": cut * plain_time / seconds,
            "bias_in_se": by_deal.mean() / (by_deal.std() or 1) * by_deal.size**0.5,
        }


def luck_in_wins(setup: Setup, rows: Rows) -> NDArray[np.float64]:
    """A sit-and-go's standings by a match's terms. Each hand is measured as if the empty seats were not there."""
    luck, hands = np.zeros((len(rows.standings) // setup.seats, setup.seats)), hand_keys(rows.hands)
    for count in range(2, setup.seats + 1):
        some = rows.hands[rows.hands["players"] == count]
        players = rows.player_hands[rows.player_hands["players"] == count]
        actions = rows.actions[rows.hands["players"][hands.searchsorted(hand_keys(rows.actions))] == count]
        some["button"] = (players["seat"].reshape(-1, count) < some["button"][:, None]).sum(axis=1)
        terms = luck_terms(setup, Rows(rows.standings, some, players, actions), QUICK)
        np.add.at(luck, (players["tournament"], players["seat"]), terms.sum(axis=1).ravel())
    return luck.ravel() / (setup.rules.stack * np.ones(setup.seats)).sum()


def sit_and_go_rows(hands: int) -> Iterator[dict[str, Any]]:
    setup = checked_setup(lineup(None), seed=SEED)
    (_, plain_time), (old, old_time), (rows, logging_time) = three_ways(setup, hands // 50)
    new, seconds = timed(luck_in_wins, setup, rows)
    won = rows.standings["win"]
    ways = {"sit-and-go": (weighted_luck(old.standings["win_luck"]), old_time), "match": (new, logging_time + seconds)}
    for name, (luck, seconds) in ways.items():
        cut = won.var() / (won - luck).var()
        times = {"time": seconds / plain_time, "cut_per_time": cut * plain_time / seconds}
        yield {"bots": "the default sit-and-go", "terms": name, "cut_alone": cut, "cut": cut} | times


def main(hands: int = HANDS) -> None:
    rows = [row for bots in GAMES for row in match_rows(bots, hands)]
    publish("match-noise", pd.DataFrame([*rows, *sit_and_go_rows(hands)]).round(2))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
