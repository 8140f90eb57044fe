"""What each choice is worth: all are played to the end of the tournament, on the same deals."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.python.choices import CHOICE_KINDS, kinds_of
from holdem_lab.bots.python.history import History
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import SituationForks
from holdem_lab.engine.setup import Setup
from holdem_lab.game.betting import CALL, FOLD, max_raise_to
from holdem_lab.game.menu import MENU_SIZE, fill_menu, is_offered
from holdem_lab.runs.dispatch import BotWorkers, Goal, cut, hand_out
from holdem_lab.studies.arena import Means, note_capped
from holdem_lab.studies.keeping.ledger import Batch, recalled
from holdem_lab.studies.situations.action_words import read_actions
from holdem_lab.studies.situations.hidden_cards import Ranges, dealt
from holdem_lab.studies.situations.stage import Stage
from holdem_lab.studies.situations.typed import choice_at
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError, real_number, shown, whole_number
from holdem_lab.support.progress import progress_bar

OWN_CHOICE = "own choice"
_USUAL_PRECISION, _MOST_DEALS, _MOST_CHOICES = 0.003, 10_000_000, 200
_USUAL_BB_PER_100 = 10.0  # the precision in a match: a tenth of a big blind


class _Pace(NamedTuple):
    """In deals. Cards are drawn by the batch, so its size may depend on nothing but the bots."""

    batch: int
    first_round: int
    usual_cap: int


_COMPILED_PACE, _PYTHON_PACE = _Pace(200, 2_000, 200_000), _Pace(20, 500, 5_000)


class Offer(NamedTuple):
    """A choice, with the words and the amount of its row."""

    choice: int
    action: str
    amount: int


def checked_goal(setup: Setup, deals: object, precision: object) -> Goal:
    usual, widest = (_USUAL_BB_PER_100, 1e9) if setup.score.is_match else (_USUAL_PRECISION, 1)
    if deals is None and precision is None:
        return Goal(_pace(setup).usual_cap, usual)
    most = _MOST_DEALS if deals is None else whole_number("deals", deals, 2, _MOST_DEALS)
    return Goal(most, None if precision is None else real_number("precision", precision, 1e-6, widest))


def _pace(setup: Setup) -> _Pace:
    return _PYTHON_PACE if setup.runs_python else _COMPILED_PACE


def offers_at(stage: Stage, choices: object) -> list[Offer]:
    """Those of `choices` that differ, or else the menu."""
    if choices is None:
        fill_menu(stage.table, menu := np.zeros(MENU_SIZE, dtype=np.int64))
        return [_offer(stage, int(menu[item])) for item in range(MENU_SIZE) if is_offered(menu, item)]
    offers, asked = [], read_actions("choices", choices)
    if not 1 <= len(asked) <= _MOST_CHOICES:
        raise InputError(f'choices: list 1 to {_MOST_CHOICES}, such as "fold, call, raise 800", not {len(asked)}')
    for said in asked:
        try:
            offers.append(_offer(stage, choice_at(said, stage)))
        except InputError as error:
            raise InputError(f"choices: {shown(said.text)}: {error}") from None
    return list(dict.fromkeys(offers))


def _offer(stage: Stage, choice: int) -> Offer:
    made = stage.tried(choice)
    if made.action in ("bet", "raise"):
        return Offer(choice, "all-in" if choice == max_raise_to(stage.table, stage.seat) else made.action, choice)
    return Offer(FOLD if made.action == "fold" else CALL, made.action, made.amount * (made.action == "call"))


@dataclass(frozen=True, eq=False)
class Trial:
    """One worker's task is to call it with a batch of deals."""

    setup: Setup
    states: One
    history: History
    ranges: Ranges
    choices: list[int]

    def __call__(self, numbers: range) -> tuple[NDArray[np.float64], list[int], NDArray[np.int64]]:
        """Sums of chips, score, difference and its square, own choice first; that choice's kinds; and the `endings`."""
        holdings, passes, endings = dealt(self.ranges, self.setup.seed, numbers), [], np.zeros(2, dtype=np.int64)
        for start in range(0, len(self.choices), MENU_SIZE):
            choices = self.choices[start : start + MENU_SIZE]
            forks = SituationForks(self.setup, numbers, self.states[0], self.history, holdings, choices)
            rows = forks.forked()
            endings += forks.endings()
            kept = [*[OWN] * (start == 0), *range(len(choices))]
            gains = rows["score"][:, kept] - rows["score"][:, [OWN]]
            passes.append(np.sum([rows["chips"][:, kept], rows["score"][:, kept], gains, gains**2], axis=1))
        return np.hstack(passes), kinds_of(rows["choices"][:, OWN]).tolist(), endings


def values_frame(trial: Trial, offers: list[Offer], goal: Goal, jobs: object, progress: bool) -> pd.DataFrame:
    pace, played, reach, kinds = _pace(trial.setup), 0, math.inf, Counter[int]()
    sums, endings = np.zeros((4, len(offers) + 1)), np.zeros(2, dtype=np.int64)

    def play(batches: Iterable[range]) -> Iterator[Batch]:
        return ([part, np.array(own_kinds), ended] for part, own_kinds, ended in hand_out(workers, trial, zip(batches)))

    with BotWorkers(jobs, trial.setup.bots) as workers:
        for numbers in goal.rounds(pace.first_round, lambda precision: (reach / precision) ** 2, pace.batch):  # noqa: B023
            with progress_bar("Playing each choice", len(numbers), progress, announce=True) as advance:
                for part, own_kinds, ended in recalled("values", cut(numbers, pace.batch), play):
                    sums += part
                    endings += ended
                    kinds.update(own_kinds.tolist())
                    advance(len(own_kinds))
            frame = _frame(offers, sums, played := numbers.stop, trial.setup.score.column)
            reach = (frame["high"] - frame["difference"]).max()
    note_capped(trial.setup.rules, *endings.tolist())
    frame.attrs = {
        "deals": played,
        "own_choice": {kind: kinds[number] / played for number, kind in enumerate(CHOICE_KINDS)},
    }
    frame.attrs["notes"] = []
    if goal.precision is not None and reach > goal.precision:
        frame.attrs["notes"].append(
            f"The limit of {played:,} deals came before a precision of {goal.precision:g}: the widest interval reaches "
            f"{float(f'{reach:.2g}'):g} each way. deals= (--deals) sets another limit."
        )
    return frame


def _frame(offers: list[Offer], sums: NDArray[np.float64], deals: int, column: str) -> pd.DataFrame:
    chips, score, gain, gain_squared = sums
    columns = {
        "action": [OWN_CHOICE, *(offer.action for offer in offers)],
        "amount": [math.nan, *(offer.amount for offer in offers)],
        "chips": chips / deals,
        column: score / deals,
    }
    return pd.DataFrame(columns).join(Means(deals, gain, gain_squared).frame().rename(columns={"value": "difference"}))
