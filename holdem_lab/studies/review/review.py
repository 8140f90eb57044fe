"""`review`: what each of a player's decisions cost, beside a solved bot's play."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.engine.setup import checked_setup
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.game.table import MAX_SEATS, POSITIONS, STREETS
from holdem_lab.runs.decisions.logged import hand_keys
from holdem_lab.runs.decisions.walk import checked_player
from holdem_lab.runs.dispatch import BotWorkers, cut, hand_out
from holdem_lab.runs.source import Source
from holdem_lab.studies.keeping.ledger import Batch, recalled
from holdem_lab.studies.keeping.study import begin, hands_arguments, study
from holdem_lab.studies.review.grading import Grade, Grader
from holdem_lab.studies.review.hands import PLACE, chosen_hands, seen_hands
from holdem_lab.studies.review.replays import HandsInMemory
from holdem_lab.studies.review.result import Review
from holdem_lab.studies.review.sums import Sums
from holdem_lab.support.errors import InputError, shown, whole_number
from holdem_lab.support.files import PathLike
from holdem_lab.support.notices import notify
from holdem_lab.support.progress import progress_bar

UNKNOWN_STACK = "unknown stack"
_FEWEST_DEALS, _MOST_DEALS, _MOST_HANDS = 10, 100_000, 1_000_000
_HANDS_IN_A_TASK = 10


@study
def review(
    run: Any,
    player: str,
    *,
    reference: Bot = "blueprint",
    hands: int = 10_000,
    deals: int = 2_000,
    rules: Rules | None = None,
    seed: int = 0,
    out: PathLike | None = None,
    jobs: int | None = None,
    progress: bool = True,
) -> Review:
    """Values each decision of `player` in a run, a match or imported hands, and adds up what they cost.

    A solved bot, the `reference`, plays every seat from there to the end of the hand, on that many `deals`. Opponents
    hold what it would hold after their actions, never what they really held. A decision's cost is the value of the
    reference's own play, less that of the choice made.

    - `hands`: the most to review: a run's first, or the last that were imported.
    - `rules`: only for imported hands, which do not say what the prizes are. With several `payouts` stacks are valued
      by ICM, and otherwise in big blinds.
    - `out`: a folder for the work and the result, which the same call resumes.
    """
    source = getattr(getattr(run, "run", run), "_source", None)  # `Run` imports this file, for its report
    if not isinstance(source, Source):
        raise InputError(f"run: must be a Run, as from read_hands, simulate, match or load, not {shown(run)}")
    solved = policy_of(reference)
    if not isinstance(solved, Solved):
        raise InputError(f'reference: {shown(solved.name)} is not a solved bot; give "blueprint", or one from solve')
    player, game = checked_player("player", source, player), _game(source, rules)
    is_in_prizes = len(game.payouts) > 1 if source.is_imported else not source.score.is_match
    setup = checked_setup((solved,) * (game.seats or MAX_SEATS), rules=game, seed=seed)
    grader = Grader(setup, solved.book, whole_number("deals", deals, _FEWEST_DEALS, _MOST_DEALS), is_in_prizes)
    workers = BotWorkers(jobs, [solved])
    chosen, cautions = chosen_hands(source, player, hands := whole_number("hands", hands, 1, _MOST_HANDS))
    asked = {"player": player, "reference": solved, "hands": hands, "deals": grader.deals, "seed": setup.seed}
    begin("review", out, **hands_arguments("run", source), **asked, rules=None if rules is None else game)
    for caution in cautions:
        notify(caution)

    grades = _grades(source, chosen, grader, workers, progress)
    if not grades:
        raise InputError(f"player: {shown(player)} had no decision in these hands, so there is nothing to review")
    decisions = _ranked(source, pd.DataFrame(grades))
    sums = Sums(chosen, decisions, is_in_prizes, source)
    return Review(
        decisions=decisions,
        summary=sums.summary(),
        habits=sums.habits(),
        player=player,
        reference=solved.name,
        hands=len(chosen),
        unit=sums.unit,
        cautions=tuple(cautions),
        _hands=HandsInMemory(source, grader),
    )


def _game(source: Source, rules: object) -> Rules:
    """All that a hand's value depends on beyond its own table: the seats, as the walk lays them out, and the prizes."""
    if source.rules is None:
        return Rules(seats=MAX_SEATS, payouts=seated_rules(rules, MAX_SEATS).payouts)
    if rules is not None:
        raise InputError("rules: this run has its own, so leave them out")
    return Rules(seats=source.rules.seats, payouts=source.rules.payouts)


def _grades(source: Source, chosen: pd.DataFrame, grader: Grader, workers: BotWorkers, progress: bool) -> list[Grade]:
    keys = np.unique(hand_keys(chosen))

    def tasks(batches: Iterable[range]) -> Iterator[tuple[list[NDArray[np.void]]]]:
        batches = list(batches)
        hands = seen_hands(source, chosen[hand_keys(chosen) >= keys[batches[0].start]])
        return ((list(islice(hands, len(batch))),) for batch in batches)

    def play(batches: Iterable[range]) -> Iterator[Batch]:
        for count, grades in hand_out(workers, grader, tasks(batches)):
            advance(count)
            yield [np.array([json.dumps(grades, default=np.generic.item).encode()])]

    with workers, progress_bar("Reviewing hands", len(keys), progress, announce=True) as advance:
        parts = recalled((keys[0], grader.deals), cut(range(len(keys)), _HANDS_IN_A_TASK), play, advance)
        return [grade for (text,) in parts for grade in json.loads(text.item())]


def _ranked(source: Source, grades: pd.DataFrame) -> pd.DataFrame:
    if source.is_imported:
        players = source.frame("player_hands")
        has_unknown_stack = pd.Series(hand_keys(grades)).isin(hand_keys(players[~players["stack_known"]]))
        grades.loc[has_unknown_stack, "caution"] = UNKNOWN_STACK
        grades = grades.merge(source.frame("hands")[[*PLACE, "hand_id"]], on=PLACE, how="left")
    orders = {"street": STREETS, "position": POSITIONS}
    grades = grades.astype({name: pd.CategoricalDtype(order, ordered=True) for name, order in orders.items()})
    ranked = grades.sort_values("cost", ascending=False, kind="stable")
    return ranked.set_axis(pd.RangeIndex(1, len(ranked) + 1, name="rank"))
