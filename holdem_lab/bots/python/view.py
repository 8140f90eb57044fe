"""`View`: all that a Python bot may know when it decides."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.policy import Bot
from holdem_lab.bots.python.adviser import USUAL_ROLLOUTS, Adviser
from holdem_lab.bots.python.choices import Choice, choice_of
from holdem_lab.bots.python.history import Action, History, PastHand, Question
from holdem_lab.bots.python.telling import described
from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.cards.deck import board_text
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.menu import MENU_SIZE, fill_menu, is_offered
from holdem_lab.game.prices import price_of_calling
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import POSITIONS, STREETS, Table
from holdem_lab.reading.spot import SPOT
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.errors import InputError, shown, whole_number, yes_or_no


class Watched(NamedTuple):
    """What the views of one tournament share."""

    history: History
    tournament: int
    rules: Rules
    adviser: Adviser


class View:
    """A bot's own cards and the public state, at one decision. It never changes, so a bot may keep it.

    Amounts are chips. Tuples have an entry for each seat, including those whose player is out.
    """

    def __init__(self, watched: Watched, spot: bytes, question: Question) -> None:
        self._watched, self._spot, self._question = watched, spot, question
        self._equity = math.nan
        self._advice: dict[int, tuple[float, int]] = {}

    @property
    def cards(self) -> str:
        """The bot's own two cards, such as "AhKd"."""
        return HOLDING_NAMES[self._question.holding]

    @property
    def starting_hand(self) -> str:
        """Their row in the preflop table, such as "AKo"."""
        return STARTING_HANDS[STARTING_HAND_OF[self._question.holding]]

    @property
    def board(self) -> str:
        """The board so far, such as "Jc3d5c"; empty before the flop."""
        return board_text(self._table()["board_cards"].tolist())

    @property
    def street(self) -> str:
        """One of preflop, flop, turn and river."""
        return STREETS[self._number("street")]

    @property
    def tournament(self) -> int:
        """This tournament's number in the run, from 0."""
        return self._watched.tournament

    @property
    def hand(self) -> int:
        """This hand's number in the tournament, from 0."""
        return self._question.hand

    @property
    def seat(self) -> int:
        """The bot's own seat."""
        return self._question.seat

    @property
    def position(self) -> str:
        """One of SB, BB, BTN, CO, HJ, LJ and EP."""
        return POSITIONS[self._by_seat("position")[self.seat]]

    @property
    def button(self) -> int:
        """The button's seat."""
        return self._number("button")

    @property
    def names(self) -> tuple[str, ...]:
        """Who sits in each seat."""
        return self._watched.history.names

    @property
    def stack(self) -> int:
        """The chips that the bot has left to bet."""
        return self.stacks[self.seat]

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips that each seat has left to bet."""
        return self._by_seat("stack")

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in on this street, blinds included."""
        return self._by_seat("bet")

    @property
    def live(self) -> tuple[bool, ...]:
        """Whether each seat was dealt in and has not folded."""
        return self._by_seat("live")

    @property
    def pot(self) -> int:
        """All the chips put in so far, this street's bets included."""
        return self._number("pot")

    @property
    def small_blind(self) -> int:
        """This hand's small blind."""
        return self._number("small_blind")

    @property
    def big_blind(self) -> int:
        """This hand's big blind."""
        return self._number("big_blind")

    @property
    def ante(self) -> int:
        """This hand's ante."""
        return self._number("ante")

    @property
    def rules(self) -> Rules:
        """The tournament's rules, with its payouts and the growth of its blinds."""
        return self._watched.rules

    @property
    def to_call(self) -> int:
        """What `CALL` costs, at most the bot's stack. `FOLD` and `CALL` are always legal."""
        return self._question.to_call

    @property
    def price(self) -> float:
        """The equity at which a call breaks even, counting only chips that the bot can win; 0 for a check."""
        return float(price_of_calling(self._table(), self.seat)) if self.to_call else 0.0

    @property
    def can_raise(self) -> bool:
        """Whether a bet or raise is legal."""
        return self._question.can_raise

    @property
    def min_raise_to(self) -> int:
        """The least to raise to, when `can_raise`."""
        return self._question.min_raise_to

    @property
    def max_raise_to(self) -> int:
        """The most to raise to, when `can_raise`: all-in."""
        return self._question.max_raise_to

    @property
    def actions(self) -> tuple[Action, ...]:
        """This hand's actions so far, each with street, seat, bot, action, amount, to_call and pot."""
        return self._watched.history.actions_of(self._question.hand, self._question.seen_actions)

    @property
    def history(self) -> tuple[PastHand, ...]:
        """This tournament's earlier hands as a spectator saw them: with no cards but those shown down."""
        return self._watched.history.hands_before(self._question.hand, self._question.seen_actions)

    def equity(self, rollouts: int = USUAL_ROLLOUTS, ranges: Mapping[int, str] | str | None = None) -> float:
        """The bot's expected share of the pot, from `rollouts` deals against the ranges that the betting suggests.

        Before the flop only opponents who have entered or are all-in count, or all of them while there is none.
        `ranges` replaces that reading: {seat: "QQ+, AKs"} for some opponents, who then count too, or one range for all.
        """
        is_usual = ranges is None and rollouts == USUAL_ROLLOUTS
        if is_usual and not math.isnan(self._equity):
            return self._equity
        asked = self._spots(), self._question.holding, self._question.key
        equity = self._watched.adviser.equity(*asked, rollouts, self._by_opponent(ranges))
        self._equity = equity if is_usual else self._equity
        return equity

    def _by_opponent(self, ranges: object) -> Mapping[int | None, str]:
        """None stands for every opponent who counts."""
        if ranges is None or isinstance(ranges, str):
            return {} if ranges is None else {None: ranges}
        if not isinstance(ranges, Mapping):
            raise InputError(f'ranges: must be a range, or ranges by seat such as {{2: "QQ+"}}, not {shown(ranges)}')
        for seat in ranges:
            if not self.live[whole_number("ranges: a seat", seat, 0, len(self.names) - 1)] or seat == self.seat:
                raise InputError(f"ranges: seat {seat} holds no opponent who is still in the hand")
        return {int(seat): text for seat, text in ranges.items()}

    def observation(self, equity: bool = True) -> NDArray[np.float32]:
        """What an environment shows its agent here, in the order of `hl.envs.observation_names(equity)`."""
        asked = self._spots(), self._question.holding, self._question.key
        return self._watched.adviser.observation(*asked, yes_or_no("equity", equity))

    @property
    def menu(self) -> tuple[Choice | None, ...]:
        """The choice that each of an environment's eight actions stands for here; None for one that is masked."""
        menu = np.empty(MENU_SIZE, dtype=np.int64)
        fill_menu(self._table(), menu)
        return tuple(choice_of(int(menu[item])) if is_offered(menu, item) else None for item in range(MENU_SIZE))

    def ask(self, bot: Bot) -> Choice:
        """What a bot that the engine plays would do here: exactly what it would have done in this seat."""
        number, equity, reason = self._watched.adviser.decision(
            bot, self._spots(), self._question.holding, self._question.key
        )
        self._advice[number] = equity, reason
        return choice_of(number)

    def to_dict(self) -> dict[str, Any]:
        """This decision as JSON can hold it, under the names of the attributes. It is what a program is sent."""
        return self._plain_state() | {"actions": [action._asdict() for action in self.actions]}

    def _plain_state(self) -> dict[str, Any]:
        table, question, names = self._table(), self._question, self.names
        players = table["players"][: len(names)]
        stacks = players["stack"].tolist()
        return {
            "tournament": self.tournament,
            "hand": question.hand,
            "seat": question.seat,
            "position": POSITIONS[players["position"][question.seat]],
            "button": int(table["button"]),
            "names": list(names),
            "cards": self.cards,
            "starting_hand": self.starting_hand,
            "board": board_text(table["board_cards"].tolist()),
            "street": STREETS[table["street"]],
            "stack": stacks[question.seat],
            "stacks": stacks,
            "bets": players["bet"].tolist(),
            "live": players["live"].tolist(),
            "pot": int(table["pot"]),
            "small_blind": int(table["small_blind"]),
            "big_blind": int(table["big_blind"]),
            "ante": int(table["ante"]),
            "to_call": question.to_call,
            "can_raise": question.can_raise,
            "min_raise_to": question.min_raise_to,
            "max_raise_to": question.max_raise_to,
        }

    def describe(self) -> str:
        """This decision in a player's words, ending with the legal answers. A guest may answer in the same words."""
        seats = enumerate(zip(self._by_seat("position"), self._by_seat("stack_before"), strict=True))
        return described(self, {seat: POSITIONS[position] for seat, (position, chips) in seats if chips})

    def _grounds_for(self, number: int) -> tuple[float, int]:
        """The equity and reason to record with a choice: those of a profile that advised it, if any did."""
        return self._advice.get(number) or (self._equity, NO_REASON)

    def _spots(self) -> One:
        return np.frombuffer(self._spot, dtype=SPOT)

    def _table(self) -> Table:
        return self._spots()[0]["table"]

    def _number(self, name: str) -> int:
        return int(self._table()[name])

    def _by_seat(self, name: str) -> tuple[Any, ...]:
        return tuple(self._table()["players"][name][: len(self.names)].tolist())

    def __deepcopy__(self, memo: dict[int, Any]) -> "View":
        return self

    def __repr__(self) -> str:
        place = f"hand {self.hand}, {self.position} with {self.cards}, {self.board or 'preflop'}"
        return f"<View: {place}, pot {self.pot}, {self.to_call} to call>"
