"""Tables that fork: at every decision of whole tournaments, or at one situation on many deals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.guests.policy import refuse_to_copy
from holdem_lab.bots.mended.amend import MEND_SIZE
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.python.history import History
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.forks.branches import FORK, FORKED
from holdem_lab.engine.forks.decisions import LEARNER
from holdem_lab.engine.forks.situations import SITUATION
from holdem_lab.engine.loop import ForkArrays
from holdem_lab.engine.python_seats import PythonSeats
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.table import MAX_SEATS

_USUAL_DECISIONS = 64  # of a studied seat in a tournament; there is room for more when needed
# A better player's edge shrinks as the blinds rise: to under a third, once they are sixteen times as high.
_SKILL_FADES = 0.45


class _ForkedTables(Tables):
    """The setup must log only standings."""

    def __init__(self, setup: Setup, numbers: range, room: int) -> None:
        refuse_to_copy(setup.bots)
        super().__init__(setup, numbers)
        if self._is_observed:  # a branch may begin or end at any step
            self._steps, self._stops_after_hands = 1, False
        self._compiled_setup, self._desk = self._least_to_compile(needs_everything=True)
        self._arrays = ForkArrays(
            forks=np.zeros(len(self.states), dtype=FORK),
            copies=np.zeros(len(self.states), dtype=STATE),
            found=np.zeros(room, dtype=FORKED),
            written=np.zeros(1, dtype=np.int64),
            skills=np.ones(1),
            mends=np.zeros((0, MEND_SIZE), dtype=np.float32),
            learner=np.zeros(0, dtype=LEARNER),
            situation=np.zeros(0, dtype=SITUATION),
            deals=np.zeros((0, MAX_SEATS), dtype=np.int64),
        )

    def forked(self) -> NDArray[np.void]:
        """Plays to the end, and gives a FORKED row for each decision."""
        with self:
            self.play()
        return self._by_tournament(self._arrays.found[: self._arrays.written[0]])

    def _use(self, **arrays: NDArray) -> None:
        self._arrays = self._arrays._replace(**arrays)
        self._forks = tuple(self._arrays)

    def _seats_in_play(self, table: int) -> PythonSeats:
        fork, seats = self._arrays.forks[table], self.seats[table]
        return seats.in_branch(fork["branches_begun"], self._arrays.copies, table) if fork["is_open"] else seats

    def _make_room(self, table: int) -> None:
        super()._make_room(table)
        if self._arrays.written[0] == len(found := self._arrays.found):
            self._use(found=np.concatenate([found, np.zeros_like(found)]))


class TournamentForks(_ForkedTables):
    """Forks every decision of the lineup's last bot over the menu, each to the end of the hand.

    A branch's `score` is that of the chip model, in which the bot's chips count `skill` times over at the first level.
    A tournament stops once that bot is out, and only its standings are kept. A learner gives its share of `straying`.
    In a match, `score` is what the hand adds to the session's bb/100, whatever the skill.
    With `mends`, only the choices that they would make are valued.
    """

    def __init__(
        self, setup: Setup, numbers: range, skill: float, straying: float | None = None, mends: Sequence[Mend] = ()
    ) -> None:
        super().__init__(setup, numbers, _USUAL_DECISIONS * len(numbers))
        blinds = setup.levels["big_blind"]
        self._use(skills=1 + (skill - 1) * np.minimum(blinds[0] / blinds, 1) ** _SKILL_FADES)
        if mends:
            self._use(mends=np.array([mend.numbers() for mend in mends]))
        if straying is not None:
            self._use(learner=np.array([(straying,)], dtype=LEARNER))


class SituationForks(_ForkedTables):
    """Starts each of `numbers` from a copy of `situation`, a state that waits for a decision.

    The setup has a bot for each seat, and `holdings` a row of MAX_SEATS for each deal. Each of up to MENU_SIZE legal
    `choices`, and the bot's own, is played to the end of the tournament: `score` is the real one, less its luck. With
    no choices, the bot is only asked for its own. `history` holds the situation's transcript. In a match this hand
    is the whole session, since the next would begin alike after any choice.
    Unless it `plays_on`, a branch stops with this hand, and its `score` is that of the chip model.
    """

    def __init__(
        self,
        setup: Setup,
        numbers: range,
        situation: np.void,
        history: History,
        holdings: NDArray[np.int64],
        choices: Sequence[int],
        plays_on: bool = True,
    ) -> None:
        super().__init__(setup, numbers, len(numbers) + 1)
        self._use(situation=np.zeros(1, dtype=SITUATION), deals=np.array(holdings, dtype=np.int64, order="C"))
        self._scratch[0]["thinking"]["mind"]["memory"]["is_long"] = True  # branches are dealt the same hands
        self._past, asked, blank = history, self._arrays.situation[0], self._blank[0]
        asked["state"], asked["first_deal"], asked["plays_on"] = situation, numbers.start, plays_on
        asked["choices"][: len(choices)], asked["choice_count"] = choices, len(choices)
        asked["are_forgetful"] = not any(bot.remembers for bot in setup.bots)
        start, table = asked["state"], asked["state"]["spot"]["table"]
        start["settings"], table["prizes"] = blank["settings"], blank["spot"]["table"]["prizes"]
        start["settings"]["chips"] = table["players"]["stack_before"][: setup.seats].sum()
        if setup.rules.reset_stacks:
            start["settings"]["max_hands"] = start["hand"] + 1
            start["settings"]["chips_per_point"] = table["big_blind"] / 100
        start["written"], start["bot"], start["studied"] = 0, np.arange(MAX_SEATS), 1 << table["to_act"]
        start["in_tournament"], start["ignored"] = True, ~start["studied"]
        if not self.seats:
            start["seen_hands"] = start["seen_actions"] = 0

    def endings(self) -> tuple[int, int]:
        """How many branches `max_hands` stopped, and how many were played to their end."""
        asked = self._arrays.situation[0]
        return int(asked["capped"]), int(asked["played_out"])

    def _start_watching(self, table: int) -> None:
        super()._start_watching(table)
        history = self.seats[table].history
        history.hands, history.actions = self._past.hands.copy(), self._past.actions.copy()
