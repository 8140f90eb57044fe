"""`matchups`: every bot against every other."""

from itertools import combinations, permutations

import pandas as pd

from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots
from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.runs.workers import BotWorkers
from holdem_lab.studies.arena import Means, arena, play_candidates
from holdem_lab.support.errors import InputError, one_of
from holdem_lab.support.progress import progress_bar

_USUAL_SEATS = {"heads-up": 2, "table": 6}


def matchups(
    bots: Bots | None = None,
    *,
    kind: str = "heads-up",
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Each bot's share of the prizes against each other bot, over `tournaments` a pairing, with luck taken out.

    `kind` is "heads-up", or "table" for one bot against a table full of the other (six seats unless `rules` says).
    The frame is indexed by bot and opponent, with `tournaments`, `prize`, `se`, `low`, `high` and `fair_share`, which
    is what a bot gets against itself. `plots.matchups` draws it.

    >>> matchups(["ada", "cleo"], tournaments=10).index.tolist()
    [('ada', 'cleo'), ('cleo', 'ada')]
    """
    kind = one_of("kind", kind, _USUAL_SEATS)
    by_name = {each.name: each for each in lineup(bots)}
    if len(by_name) < 2:
        raise InputError("bots: a matchup needs at least two different bots")
    seated = seated_rules(rules, _USUAL_SEATS[kind])
    assert seated.seats is not None
    is_heads_up = seated.seats == _USUAL_SEATS["heads-up"]
    if kind == "heads-up" and not is_heads_up:
        raise InputError(f'rules: heads-up has 2 seats, not {seated.seats}; leave seats out, or use kind="table"')

    # Heads-up, what one bot wins the other loses, so each pairing is played once.
    pairs = list((combinations if is_heads_up else permutations)(by_name, 2))
    fields = {name: [each.named("opponent")] for name, each in by_name.items()}
    setups = [arena(by_name[bot], fields[opponent], seated, seed) for bot, opponent in pairs]
    numbers, prizes = range(checked_tournaments(tournaments)), Means()
    with (
        BotWorkers(jobs, by_name.values()) as workers,
        progress_bar("Matching", len(setups) * len(numbers), progress) as advance,
    ):
        for batch in play_candidates(workers, setups, numbers, advance):
            prizes.add(batch)

    table = prizes.frame().rename(columns={"value": "prize"}).set_axis(pd.MultiIndex.from_tuples(pairs))
    if is_heads_up:
        mirror = table.assign(prize=1 - table["prize"], low=1 - table["high"], high=1 - table["low"])
        table = pd.concat([table, mirror.swaplevel()])
    order = pd.DataFrame(
        permutations(by_name, 2), columns=["bot", "opponent"], dtype=pd.CategoricalDtype(list(by_name))
    )
    table = table.loc[list(permutations(by_name, 2))].set_axis(pd.MultiIndex.from_frame(order))
    table.insert(0, "tournaments", len(numbers))
    return table.assign(fair_share=1 / seated.seats)
