"""Measures shark and fortress, beside Ada, against many fields, on seeds that they did not learn from.

Run: python -m experiments.scripts.learned_fields
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

import holdem_lab as hl
from experiments.bots import exploiters
from experiments.scripts.publish import publish
from holdem_lab.bots.baselines import BASELINES
from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.bots.lineup import policy_of
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import mean_scores, seating, study_setup

SEED, BOTS, SIX = 915, ("ada", "shark", "fortress"), hl.Rules(seats=6)


def plain_shares(bots: Any, field: Any, rules: hl.Rules, tournaments: int) -> pd.DataFrame:
    """With luck left in."""
    setup = study_setup(policy_of("ada"), field, rules, SEED, luck=False)
    with BotWorkers(None, setup.bots) as workers:
        shares = mean_scores(workers, [seating(setup, policy_of(bot)) for bot in bots], range(tournaments))
    return shares.frame().rename(columns={"value": "prize"}).assign(tournaments=tournaments)


def styles_against_the_five(bots: Sequence[str]) -> pd.DataFrame:
    """With deep stacks."""
    runs = {bot: hl.simulate([*PERSONALITIES, bot], tournaments=1_000, seed=SEED, progress=False) for bot in bots}
    return pd.concat([run.styles(min_players=5, min_depth=30).loc[[bot]] for bot, run in runs.items()]).reset_index()


def _random_profiles(count: int) -> list[hl.Profile]:
    """Every parameter is drawn evenly from its whole range, which no game in its learning did."""
    generator, profiles = np.random.default_rng(SEED), []
    for number in range(count):
        values = {
            name: each.kind(generator.uniform(*each.bounds))
            for name, each in policy_of("ada").parameters().items()
            if each.is_tuned and each.bounds
        }
        profiles.append(hl.Profile(name=f"random{number}", **values))
    return profiles


def _games() -> Iterator[tuple[str, Any, hl.Rules, int]]:
    yield "the five", None, SIX, 20_000
    for name in (*PERSONALITIES, "champion", "maniac"):
        yield f"five of {name}", [name], SIX, 2_000
    yield "the baselines", BASELINES, SIX, 4_000
    yield "random profiles", _random_profiles(60), SIX, 3_000
    for words, seats in (("three", 3), ("nine", 9), ("ten", 10)):
        yield f"{words} seats", None, hl.Rules(seats=seats), 2_000
    yield "50/30/20", None, hl.Rules(seats=6, payouts=(50, 30, 20)), 2_000
    for exploiter in exploiters.ALL:
        yield f"five of {exploiter.__name__} (Python)", [exploiter], SIX, 1_000
    for name in (*PERSONALITIES, "champion", *BASELINES, "shark"):
        yield f"heads-up with {name}", [name], hl.Rules(seats=2), 2_000


def main() -> None:
    parts = {
        game: plain_shares(BOTS, field, rules, tournaments).set_axis(BOTS)
        for game, field, rules, tournaments in _games()
    }
    publish("learned-fields", pd.concat(parts, names=["game", "bot"]).reset_index())
    publish("learned-styles", styles_against_the_five(BOTS[1:]))


if __name__ == "__main__":
    main()
