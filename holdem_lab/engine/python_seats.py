"""Seats Python's players at a table: asks for their choices, checks them, and tells them what happens."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from copy import copy, deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.guests.faults import kept_text
from holdem_lab.bots.guests.policy import ROLES
from holdem_lab.bots.player import Event, HandStart, Player, Seating, Street, observes
from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.choices import Choice, number_of
from holdem_lab.bots.python.files import FileBot, PythonBot, failure_text
from holdem_lab.bots.python.history import History, Question
from holdem_lab.bots.python.policy import python_name
from holdem_lab.bots.python.view import View, Watched
from holdem_lab.cards.deck import board_text
from holdem_lab.cards.holdings import HOLDING_NAMES
from holdem_lab.engine.addresses import PYTHON_BOT_STREAM, tournament_key
from holdem_lab.engine.journal import Journal, Kept
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, PREFLOP, STREETS
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.compiling.streams import substream
from holdem_lab.support.errors import InputError, shown

Players = Sequence[PythonBot | None]  # by place in the lineup: those that are copied into seats


def players_of(setup: Setup, see_a_view: Iterable[bool]) -> Players:
    players = (bot.player if sees_one else None for bot, sees_one in zip(setup.bots, see_a_view, strict=True))
    return [player.loaded() if isinstance(player, FileBot) else player for player in players]


def own_name(bot: Policy) -> str:
    """For messages. A study seats its bots under names such as "candidate", which tell the user nothing."""
    return python_name(bot.player) if bot.player is not None and ROLES.fullmatch(bot.name) else bot.name


class PythonSeats:
    """The seats of one table that Python answers for."""

    def __init__(self, setup: Setup, states: One, players: Players, adviser: Adviser, journal: Journal | None) -> None:
        self._journal = journal
        self._setup, self._players, self._adviser, self.history = setup, players, adviser, History(())
        self._original: PythonSeats | None = None
        self._observers: tuple[int, ...] = ()
        self._sit_at(states)

    def _sit_at(self, states: One) -> None:
        self._state, self._spot = states[0], states["spot"]
        self._question, self._answer = states["question"], states["answer"]
        # Read after every step, where reading a record's fields one by one would be slow.
        self._progress = states[["in_hand", "seen_hands", "seen_actions"]]
        self._street_dealt = self._spot["table"]["street"]
        self._seated: dict[int, tuple[PythonBot, np.random.Generator]] = {}
        self._to_close: list[int] = []
        self._branch: tuple[int, PythonSeats] | None = None

    def start_tournament(self) -> None:
        """A `Player` sits down now, and a plain function when it is first asked."""
        self.close()
        self._tournament, self.history = int(self._state["tournament"]), History(self.names())
        self._watched = Watched(self.history, self._tournament, self._setup.rules, self._adviser)
        # What the observers have been told of: a hand, its street, the tournament's actions, and that hand's end.
        self._hand, self._street, self._actions, self._has_ended = -1, PREFLOP, 0, True
        self._seated = {}
        for seat, bot in enumerate(self._state["bot"][: self._setup.seats].tolist()):
            if isinstance(self._players[bot], Player):
                self._call(seat, "start", Seating(self._setup.rules, self.history.names, seat, self._tournament))
                self._observers += (seat,) * observes(self._players[bot])

    def in_branch(self, number: int, copies: NDArray[np.void], table: int) -> "PythonSeats":
        """For a copy of the table. Its bots are copied too, with their memories and generators, once needed."""
        if self._branch and self._branch[0] == number:
            return self._branch[1]
        if self._branch:
            self._branch[1].close()
        seats = copy(self)
        seats._sit_at(copies[table:][:1])
        seats._original, self._branch = self, (number, seats)
        self.history.forget_from(self._state["seen_hands"])
        return seats

    def close(self) -> None:
        """Every player is closed once, even if another fails to."""
        if self._branch or self._to_close:
            with ExitStack() as stack:
                for seat in self._to_close:
                    stack.callback(self._call, seat, "close")
                if self._branch:
                    stack.callback(self._branch[1].close)
                self._to_close, self._branch, self._observers = [], None, ()

    def make_room(self) -> None:
        self.history.make_room(self._state["seen_hands"], self._state["seen_actions"])

    def names(self) -> tuple[str, ...]:
        """Who sits in each seat of the latest tournament."""
        return tuple(self._setup.bots[number].name for number in self._state["bot"][: self._setup.seats])

    def view(self) -> View:
        """Of the seat that the engine waits for."""
        return View(self._watched, self._spot.tobytes(), Question._make(self._question.item()))

    def ask_the_bot(self) -> None:
        view = self.view()
        bot, rng = self._seated.get(view.seat) or self._sit_down(view.seat)
        try:
            choice = bot(view, rng)
        except (Exception, SystemExit) as error:
            raise self._fault(f"raised {failure_text(error)}", view) from error
        self.answer(view, choice)

    def answer(self, view: View, choice: object, is_kept: bool = False) -> None:
        if not isinstance(choice, Choice):
            raise self._fault(f"returned {shown(choice)}, which is not a choice", view)
        if choice.amount and not (view.can_raise and view.min_raise_to <= choice.amount <= view.max_raise_to):
            raise self._fault(f"chose {choice!r}, which is not legal", view)
        number = number_of(choice)
        grounds = view._grounds_for(number)
        self._answer[0] = (number, *grounds, True, False)
        if self._journal and (is_kept or (choice.note and self._setup.log == "actions" and self._journal.keeps_notes)):
            place = self._tournament, view.hand, int(self._state["step"])
            self._journal.choices.append(Kept(*place, number, *grounds, kept_text(choice.note)))

    def tell_the_news(self) -> None:
        """Call this before each question and after each hand. A player hears of each hand that it is dealt into."""
        for event in self._news() if self._observers else ():
            if isinstance(event, HandStart):
                self._observers = tuple(seat for seat in self._observers if event.stacks[seat])
                for seat in self._observers:
                    self._call(seat, "observe", event._replace(cards=HOLDING_NAMES[self._state["holding"][seat]]))
            else:
                for seat in self._observers:
                    self._call(seat, "observe", event)

    def room_for_hands(self) -> NDArray[np.void]:
        """The loop returns when the transcript is full. So room for just one hand stops it before the next deal."""
        return self.history.hands[: self._progress.item()[1] + 1] if self._observers else self.history.hands

    def _news(self) -> list[Event]:
        (in_hand, hands, actions), street = self._progress.item(), self._street_dealt.item()
        news: list[Event] = []
        if self._hand != (hand := hands if in_hand else hands - 1):
            self._hand, self._street, self._has_ended = hand, PREFLOP, False
            self._actions = actions - len(self.history.actions_of(hand, actions))  # a situation begins within a hand
            table = self._state["spot"]["table"]
            stakes = (int(table[name]) for name in ("button", "small_blind", "big_blind", "ante"))
            stacks = tuple(table["players"]["stack_before"][: self._setup.seats].tolist())
            news.append(HandStart(hand, "", stacks, *stakes))
        if self._has_ended:
            return news
        for action in self.history.actions_between(self._actions, actions):
            if self._street < street:
                news += self._streets_up_to(STREETS.index(action.street))
            news.append(action)
        self._actions = actions
        if self._street < street:
            news += self._streets_up_to(street)
        if not in_hand:
            self._has_ended = True
            news.append(self.history.hands_before(hands, actions)[-1])
        return news

    def _streets_up_to(self, street: int) -> Iterator[Street]:
        while self._street < street:
            self._street += 1
            cards = self._state["spot"]["table"]["board_cards"][: BOARD_CARDS_BY_STREET[self._street]]
            yield Street(STREETS[self._street], board_text(cards.tolist()))

    def _call(self, seat: int, method: str, *arguments: object) -> None:
        player, _ = self._seated.get(seat) or self._sit_down(seat)
        try:
            getattr(player, method)(*arguments)
        except (Exception, SystemExit) as error:
            who = f"{self._who(seat)} in tournament {self._tournament}"
            raise InputError(f"{who} raised {failure_text(error)}, in its {method}()") from error

    def _sit_down(self, seat: int) -> tuple[PythonBot, np.random.Generator]:
        """A fresh copy and a generator of its own, so that nothing depends on which tournaments share a batch."""
        if self._original and seat in self._original._seated:
            self._seated[seat] = self._copy(seat, *self._original._seated[seat])
        else:
            seed, player = int(self._state["settings"]["seed"]), self._players[self._state["bot"][seat]]
            session = self._tournament // self._setup.rotations
            key = substream(substream(tournament_key(seed, session), PYTHON_BOT_STREAM), seat)
            self._seated[seat] = self._copy(seat, player, None)[0], np.random.Generator(np.random.PCG64(key % 2**64))
        if isinstance(self._seated[seat][0], Player):
            self._to_close.append(seat)
        return self._seated[seat]

    def _copy(self, seat: int, player: Any, rng: Any) -> tuple[Any, Any]:
        """Together, as a player may hold its generator."""
        memo: dict[int, Any] = {}
        try:
            return deepcopy(player, memo), deepcopy(rng, memo)
        except (Exception, SystemExit) as error:
            raise InputError(
                f"{self._who(seat)} cannot be copied, and each seat and fork needs a copy "
                f"({type(error).__name__}: {error}); keep locks, open files and the like outside the bot, "
                "or give its class a __deepcopy__"
            ) from error

    def _who(self, seat: int) -> str:
        return f"bot {own_name(self._setup.bots[self._state['bot'][seat]])!r}"

    def _fault(self, what: str, view: View) -> InputError:
        place = f"tournament {self._tournament}, hand {view.hand}"
        return InputError(f"{self._who(view.seat)} in {place} {what}; the legal choices were {_legal_text(view)}")


def _legal_text(view: View) -> str:
    call = f"CALL (for {view.to_call})" if view.to_call else "CALL (a check)"
    if not view.can_raise:
        return f"FOLD and {call}"
    least, most = view.min_raise_to, view.max_raise_to
    return f"FOLD, {call} and raise_to({least})" + (f" up to raise_to({most})" if most > least else "")
