"""`learn`: a net that takes as much as it can from a field."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.bots.policy import Bot, Bots, checked_name
from holdem_lab.engine.setup import MAX_TOURNAMENTS
from holdem_lab.game.rules import Rules
from holdem_lab.runs.dispatch import BotWorkers
from holdem_lab.studies.arena import score_formats
from holdem_lab.studies.compare import Comparison, holdout_of
from holdem_lab.studies.guest_faults import MayHaveFaults
from holdem_lab.studies.keeping.study import begin_in_own_folder, study
from holdem_lab.studies.learning.games import checked_games
from holdem_lab.studies.learning.plan import plan_for
from holdem_lab.studies.learning.rounds import first_progress, play_round
from holdem_lab.studies.learning.store import learning_store
from holdem_lab.studies.mixtures import games_arguments, in_lists
from holdem_lab.support.display import Display, Section, a_few_rows
from holdem_lab.support.errors import real_number, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.progress import progress_bar

USUAL_BUDGET, LEAST_BUDGET = 30_000, 40
_MIXING_TEMPERATURE = 0.06


@dataclass(frozen=True, repr=False, eq=False)
class Learning(MayHaveFaults):
    """What a learner made.

    - `bot`: the learned bot. It goes wherever a bot does, and `bot.save("bot.npz")` saves it.
    - `history`: by round, the `tournaments` played so far, the round's `decisions`, and the learner's `prize` against
      the field, with its `se`. It strays on purpose while it learns, so the finished bot does better than this curve.
    - `holdout`: the learned bot against the one that it started from, in the first game, on seeds that it never saw.
    """

    bot: Learned
    history: pd.DataFrame
    holdout: Comparison

    @property
    def unit(self) -> str:
        """That of its results: "prize share", or in a match "bb/100", where `prize` is called `bb_per_100`."""
        return self.holdout._score.measure

    @property
    def verdict(self) -> str:
        """The result in plain words."""
        score = self.holdout._score
        share = score.text(self.holdout.first_prize) + f" of {score.whole}" * (not score.is_match)
        return f"On unseen seeds {self.bot.name} takes {share}. {self.holdout.verdict}"

    def _display(self, for_people: bool) -> Display:
        history, score = a_few_rows(self.history) if for_people else self.history, self.holdout._score
        measure = "winnings in bb/100" if score.is_match else f"share of {score.whole}"
        title = f"Its {measure} while it learnt, with some choices made at random"
        sections = [
            self.holdout._section("holdout", "On seeds that the learner never saw", for_people),
            Section("history", title, history, score_formats(score)),
        ]
        return Display(sections, {"verdict": self.verdict}, self.verdict)

    def __repr__(self) -> str:
        return self.verdict


@study
def learn(
    field: Bots | None = None,
    *,
    rules: Rules | None = None,
    games: Iterable[Mapping[str, Any]] | None = None,
    self_play: float = 0.0,
    temperature: float | None = None,
    start: Bot = "ada",
    budget: int = USUAL_BUDGET,
    seed: int = 0,
    name: str = "learned",
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Learning:
    """Learns a bot that takes as large a share of the prizes as it can from `field`, by default the five personalities.

    - `games`: a mixture instead of one game. Each is a dict of `field`, `rules`, `seats` (a list of table sizes),
      `share`, `alike` (one bot of the field fills the table), `vary` (the spread of the field's parameters) and
      `quirks` (how many random habits each bot of the field is given).
    - `self_play`: the share of games against itself. With any, the bot heeds only one habit, and by default mixes.
    - `temperature`: how much it mixes; by default 0.06 with self-play, and 0 without.
    - `start`: the bot that plays the first round. A learned one also hands over its net.
    - `budget`: the tournaments to learn from. The check on unseen seeds plays up to 10,000 more for each bot.
    - `out`: a folder for the work and for `bot.npz`. The same call again resumes it.
    """
    first, name, self_play = policy_of(start), checked_name(name), real_number("self_play", self_play, 0, 1)
    usual = _MIXING_TEMPERATURE if self_play else 0.0
    temperature = real_number("temperature", usual if temperature is None else temperature, 0, 1)
    budget = whole_number("budget", budget, LEAST_BUDGET, MAX_TOURNAMENTS)
    plan = plan_for(budget, temperature, self_play > 0)
    field, games = lineup(field, "field"), in_lists(games)
    mixture = checked_games(games, first, field, rules, seed, self_play)
    bots = [bot for game in mixture for bot in game.setup.bots]
    refuse_to_copy(bots)
    learner = {"self_play": self_play, "temperature": temperature, "start": first, "budget": budget, "name": name}
    game = games_arguments(games, rules) | {"field": field, "seed": mixture[0].setup.seed}
    begin_in_own_folder("learn", out, **game, **learner)
    with BotWorkers(jobs, bots, resumable=out is not None) as workers, learning_store(out, mixture, plan) as store:
        state = store.resumed() or first_progress(mixture, first, plan)
        with progress_bar("Learning", plan.rounds * plan.tournaments, progress) as advance:
            advance(len(state.history) * plan.tournaments)
            while len(state.history) < plan.rounds:
                play_round(state, mixture, first, plan, workers, advance)
                store.add_round(state)
        assert state.settled is not None
        bot = Learned(name, state.settled, temperature)
        with progress_bar("Checking on unseen seeds", 2 * plan.holdout, progress) as advance:
            holdout = holdout_of(bot, first.name, mixture[0].setup, plan.holdout, workers, advance, store.holdout)
        history = pd.DataFrame(state.history).rename(columns={"prize": mixture[0].setup.score.column})
        history = history.rename_axis("round")
        store.finish(bot, history, holdout)
    return Learning(bot, history, holdout)
