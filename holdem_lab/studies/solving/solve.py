"""`solve`: a bot that is hard to exploit, as it was trained against nobody but itself."""

from collections.abc import Iterable, Mapping
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import Any

import pandas as pd

from holdem_lab.bots.policy import checked_name
from holdem_lab.bots.python.choices import CHOICE_KINDS
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.engine.score import PRIZE_SHARE, score_for
from holdem_lab.game.rules import Rules
from holdem_lab.studies.keeping.repeating import Result
from holdem_lab.studies.keeping.study import begin_in_own_folder, study
from holdem_lab.studies.mixtures import games_arguments, in_lists
from holdem_lab.studies.solving.folder import SolvingFolder
from holdem_lab.studies.solving.openings import checked_mixture, openings_of
from holdem_lab.studies.solving.settling import book_of, history_row
from holdem_lab.studies.solving.solver import Solver, blocks_within, deals_in, threads_for
from holdem_lab.support.display import Display, Section, a_few_rows
from holdem_lab.support.errors import InputError, checked_seed, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.progress import progress_bar

USUAL_BUDGET, LEAST_BUDGET, MOST_BUDGET = 2_000_000, 1_000, 1_000_000_000
_BLOCKS_BETWEEN_ROWS = 0.1  # of the history, as a share of those walked so far


@dataclass(frozen=True, repr=False, eq=False)
class Solving(Result):
    """What the solver made.

    - `bot`: the solved bot. It goes wherever a bot does, and `bot.save("bot.npz")` saves it.
    - `history`: after so many `deals`, the kinds of `spots` that it told apart, its mean `regret` at a decision in
      pots, and the shares of its choices that `fold`, `call` and `raise`. It has settled as far as these stop moving.
    - `unit`: what its first game is played for: "prize share", or in a match "bb/100".
    """

    bot: Solved
    history: pd.DataFrame
    unit: str = PRIZE_SHARE.measure

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        last = self.history.iloc[-1]
        earlier = self.history.iloc[(self.history["deals"] - last["deals"] / 4).abs().argmin()]
        return (
            f"{self.bot.name} tells {last['spots']:,.0f} kinds of spot apart after {last['deals']:,.0f} deals. "
            f"Its mean regret is {last['regret']:.3f} pots a decision, and was {earlier['regret']:.3f} after "
            f"{earlier['deals']:,.0f}. To see how sound it is, learn a counter to it."
        )

    def _display(self, for_people: bool) -> Display:
        history = a_few_rows(self.history) if for_people else self.history
        formats = dict.fromkeys(CHOICE_KINDS, ".1%") | {"regret": ".3f"}
        section = Section("history", "Mean regret at a decision in pots, and shares of its choices", history, formats)
        return Display([section], {"verdict": self.verdict}, self.verdict)

    def __repr__(self) -> str:
        return self.verdict


@study
def solve(
    *,
    rules: Rules | None = None,
    games: Iterable[Mapping[str, Any]] | None = None,
    budget: int = USUAL_BUDGET,
    seed: int = 0,
    name: str = "solved",
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Solving:
    """Solves a game by regret minimisation, with six seats unless `rules` says. Stacks are valued by ICM.

    - `games`: a mixture instead of one game. Each is a dict of `rules`, `seats` (a list of table sizes) and `share`.
    - `budget`: the most deals to walk. A larger one tells more kinds of spot apart.
    - `out`: a folder for the work and for `bot.npz`. The same call again resumes it, and a larger budget carries it on.
    - `jobs`: how many threads. It never changes the bot.
    """
    games = in_lists(games)
    mixture, seed, name = checked_mixture(games, rules), checked_seed(seed), checked_name(name)
    blocks, threads = blocks_within(whole_number("budget", budget, LEAST_BUDGET, MOST_BUDGET)), threads_for(jobs)
    if str(out).lower().endswith(".npz"):
        raise InputError("out: name a folder, which will hold bot.npz; to write one file, use result.bot.save")
    begin_in_own_folder("solve", out, **games_arguments(games, rules), budget=int(budget), seed=seed, name=name)
    with (
        nullcontext() if out is None else SolvingFolder(out).solving(mixture, seed, blocks) as folder,
        closing(Solver(*openings_of(mixture, seed), seed, threads)) as solver,
        progress_bar("Solving", deals_in(blocks), progress, announce=True) as advance,
    ):
        rows = folder.restore(solver) if folder else []
        resumed = solver.deals  # told with the first block, or compiling would count in the pace
        while solver.blocks < blocks:
            advance(resumed + solver.walk_block())
            resumed = 0
            if _starts_a_row(solver.blocks):
                rows.append(history_row(solver))
            if folder and solver.regrets.spot_count > 1 and (solver.blocks == blocks or folder.is_due()):
                folder.keep(solver, rows)
        if solver.regrets.spot_count == 1:
            raise InputError("rules: the blinds and antes put the players all-in, so nobody has a decision to make")
        history = pd.DataFrame(rows if _starts_a_row(blocks) else [*rows, history_row(solver)])
        result = Solving(Solved(name, book_of(solver)), history, score_for(mixture[0][0]).measure)
        if folder:
            folder.finish(result.bot, history)
    return result


def _starts_a_row(blocks: int) -> bool:
    mark = 5
    while mark < blocks:
        mark += int(_BLOCKS_BETWEEN_ROWS * mark) + 1
    return mark == blocks
