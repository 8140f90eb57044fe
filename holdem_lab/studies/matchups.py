"""`matchups`: every bot against every other."""

from itertools import combinations, permutations
from typing import Any

import pandas as pd

from holdem_lab.analysis.scores import with_unit
from holdem_lab.bots.lineup import lineup
from holdem_lab.bots.policy import Bots, Policy
from holdem_lab.engine.score import score_for
from holdem_lab.engine.setup import Setup, checked_tournaments
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import Means, mean_scores, note_capped, study_setup
from holdem_lab.studies.keeping.study import begin, study
from holdem_lab.support.errors import InputError, one_of
from holdem_lab.support.files import PathLike
from holdem_lab.support.progress import progress_bar

_USUAL_SEATS = {"heads-up": 2, "table": 6}


class Pairings:
    """The games in which some bots meet two at a time, checked."""

    def __init__(self, bots: object, kind: object, rules: object, seed: object) -> None:
        self.kind = kind = one_of("kind", kind, _USUAL_SEATS)
        self.bots = {each.name: each for each in lineup(bots)}
        if len(self.bots) < 2:
            raise InputError(
                "bots: a matchup needs at least two different bots; to enter one twice, name the copy, as in "
                "ada:name=twin"
            )
        self.rules, self.seed = seated_rules(rules, _USUAL_SEATS[kind]), seed
        assert self.rules.seats is not None
        self.score = score_for(self.rules)
        self.fair_share = self.score.fair_share(self.rules.seats)
        self.is_heads_up = self.rules.seats == _USUAL_SEATS["heads-up"]
        if kind == "heads-up" and not self.is_heads_up:
            raise InputError(
                f'rules: heads-up has 2 seats, not {self.rules.seats}; leave seats out, or use kind="table"'
            )
        # Heads-up, what one bot wins the other loses, so each pairing is played once.
        self.pairs = list((combinations if self.is_heads_up else permutations)(self.bots, 2))
        self.setups = [self.against(self.bots[bot], opponent) for bot, opponent in self.pairs]

    def arguments(self) -> dict[str, Any]:
        """For `begin`."""
        return {"bots": list(self.bots.values()), "kind": self.kind, "rules": self.rules, "seed": self.setups[0].seed}

    def against(self, candidate: Policy, opponent: str) -> Setup:
        """`candidate` at a table full of one of the bots."""
        return study_setup(candidate, [self.bots[opponent].named("opponent")], self.rules, self.seed)

    def matrix(self, scores: Means) -> pd.DataFrame:
        """The results of `setups`, for every bot and opponent."""
        column, total = self.score.column, self.score.total
        table = scores.frame().rename(columns={"value": column}).set_axis(pd.MultiIndex.from_tuples(self.pairs))
        if self.is_heads_up:
            mirror = table.assign(
                **{column: total - table[column]}, low=total - table["high"], high=total - table["low"]
            )
            table = pd.concat([table, mirror.swaplevel()])
        cells = list(permutations(self.bots, 2))
        order = pd.DataFrame(cells, columns=["bot", "opponent"], dtype=pd.CategoricalDtype(list(self.bots)))
        table = table.loc[cells].set_axis(pd.MultiIndex.from_frame(order))
        table.insert(0, "tournaments", scores.tournaments)
        return self.labelled(table)

    def labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """With what its scores are to be judged by."""
        seats = {"seats": self.rules.seats} if self.score.is_match else {}
        return with_unit(table.assign(fair_share=self.fair_share, **seats), self.score)


@study
def matchups(
    bots: Bots | None = None,
    *,
    kind: str = "heads-up",
    tournaments: int = 10_000,
    seed: int = 0,
    rules: Rules | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Each bot's share of the prizes against each other bot, over `tournaments` a pairing, with luck taken out.

    `kind` is "heads-up", or "table" for one bot against a table full of the other (six seats unless `rules` says).
    The frame is indexed by bot and opponent, with `tournaments`, `prize`, `se`, `low`, `high` and `fair_share`, which
    is what a bot gets against itself. `plots.matchups` draws it. In a match `prize` gives way to `bb_per_100`.
    `out` is a folder for the work and its result, which `load` opens. The same call resumes it, or plays on for more.

    >>> matchups(["ada", "cleo"], tournaments=10).index.tolist()
    [('ada', 'cleo'), ('cleo', 'ada')]
    """
    pairings = Pairings(bots, kind, rules, seed)
    numbers = range(checked_tournaments(tournaments))
    begin("matchups", out, **pairings.arguments(), tournaments=len(numbers))
    with (
        BotWorkers(jobs, pairings.bots.values(), resumable=out is not None) as workers,
        progress_bar("Matching", len(pairings.setups) * len(numbers), progress) as advance,
    ):
        scores = mean_scores(workers, pairings.setups, numbers, advance)
    note_capped(pairings.rules, scores.capped, scores.played)
    return pairings.matrix(scores)
