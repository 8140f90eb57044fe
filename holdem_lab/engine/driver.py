"""`Tables`: the one driver of the engine. Most work is its smallest case, one table."""

import os
import weakref
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem_lab.bots.guests.policy import guests_among, plays_a_program
from holdem_lab.bots.player import observes
from holdem_lab.bots.policy import NO_NUMBERS
from holdem_lab.bots.python.adviser import Adviser
from holdem_lab.bots.python.history import History
from holdem_lab.engine.desk import NO_ITEM, SEES_A_VIEW, Desk, Some
from holdem_lab.engine.global_random import DrawWatch
from holdem_lab.engine.guest_seats import GuestSeats, Hosted, SharedAdviser, answer_at_once, tables_for_guests
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.loop import advance
from holdem_lab.engine.machine import NEEDS_ANSWER, NEEDS_ROOM, NEW_TOURNAMENT, OVER, SCRATCH, WAITING
from holdem_lab.engine.python_seats import Players, PythonSeats, own_name, players_of
from holdem_lab.engine.rewards import Agents
from holdem_lab.engine.rows import LOG_LEVELS, ROW_COUNTS, ROW_TYPES, Rows
from holdem_lab.engine.score import chips_per_point
from holdem_lab.engine.setup import Setup
from holdem_lab.engine.state import STATE
from holdem_lab.game.rules import prize_shares
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.support.compiling.kernel import One
from holdem_lab.support.compiling.layout import lined_up_zeros
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.parallel.workers import stop_if_abandoned

MOST_TABLES = 512  # at once, for batched bots
_NO_AGENTS = Agents()
_NEVER = -1  # in place of the tournament at which a table stops
_FEWEST_TABLES_FOR_A_THREAD = 32  # waking one takes as long as a few decisions
_BYTES = np.dtype((np.void, STATE.itemsize))  # numpy would copy a record field by field
# Compiled code ignores Ctrl-C, so it returns to Python after about this much work: a tenth of a second.
_ROLLOUTS_PER_CALL, _MAX_STEPS_PER_CALL = 10_000_000, 50_000
# Room to start with, for each seat of each tournament: hands, player_hands and actions. It grows when needed.
_USUAL_ROWS = (12, 48, 96)


class Tables:
    """`count` tables share out the tournaments `numbers`. By default that is one, or many for a batched bot
    or a concurrent guest.

    `play` has the bots play them all. To answer for Python's seats in another way, call `questions` until there are
    none. With `agents`, call `start`, and then `play` and `desk.answer` in turn.
    """

    def __init__(
        self,
        setup: Setup,
        numbers: range,
        count: int | None = None,
        *,
        agents: Agents = _NO_AGENTS,
        threads: int = 1,
        scratch: NDArray[np.void] | None = None,
        journal: Journal | None = None,
    ) -> None:
        count = count or max(min(len(numbers), _usual_tables(setup)), 1)
        self.setup, self.agents = setup, agents
        self.desk = Desk(setup, count, agents, list(map(own_name, setup.bots)))
        players = players_of(setup, self.desk.sees == SEES_A_VIEW)
        is_watched, self._is_observed = any(each is not None for each in players), any(map(observes, players))
        self._blank = _blank_state(setup, is_watched)
        self.states = self._blank.view(_BYTES).repeat(count).view(STATE)
        # A slow guest's tables take one tournament at a time, so that none is left with all the long ones.
        shared = numbers[:count] if tables_for_guests(setup) > 1 and not agents.number else numbers
        self._unbegun = numbers[len(shared) :]
        if not agents.number:
            firsts = shared.start + len(shared) * np.arange(count + 1) // count
            self.states["tournament"], self.states["settings"]["stop"] = firsts[:-1], firsts[1:]
        self._hosted = Hosted(setup) if guests_among(setup.bots) else None
        self.seats = self._new_seats(players, journal) if is_watched else []
        if is_watched:
            weakref.finalize(self, _close_all, self.seats, self._hosted)
        self._asking: list[int] = []  # the tables whose questions have been handed out
        # By table, while no array is replaced: making the arguments anew would slow a quick Python bot.
        self._repeated: dict[int, tuple[Any, ...]] = {}
        self._buffers, self._unwatched = _new_buffers(setup, len(numbers)), History(())
        self._forks: tuple[Any, ...] | None = None
        self._compiled_setup, self._desk = self._least_to_compile(self.desk.is_used)
        rollouts = int(setup.seated[0]["reader"]["rollouts"].max())
        self._steps = min(_ROLLOUTS_PER_CALL // rollouts, _MAX_STEPS_PER_CALL)
        self._stops_after_hands = self._is_observed
        # Tables share their rows, and Python bots their interpreter.
        is_apart = agents.number and setup.log == "standings" and not is_watched
        threads = max(min(threads, count // _FEWEST_TABLES_FOR_A_THREAD), 1) if is_apart else 1
        self._shares = list(pairwise(count * thread // threads for thread in range(threads + 1)))
        self._scratch = [
            new_scratch(setup, long_memory=setup.rotations > 1) if scratch is None else scratch for _ in self._shares
        ]
        self._tables = [(self.states, self.desk.slips, np.zeros(1, dtype=ROW_COUNTS)) for _ in self._shares]
        self._written = self._tables[0][-1]
        self._pool: ThreadPoolExecutor | None = None
        self._pool_owner = os.getpid()  # a forked child has the pool, but not its threads
        self._draws = DrawWatch(setup.bots[: len(setup.bots) - agents.number])

    def start(self, tables: Some, seeds: ArrayLike, tournaments: ArrayLike) -> None:
        """Begins an agent's tournament at each. Whatever they were playing is given up."""
        self.states.view(_BYTES)[tables] = self._blank.view(_BYTES)[0]
        self.states["settings"]["seed"][tables], self.states["tournament"][tables] = seeds, tournaments
        self.desk.answer(tables, NO_ITEM)
        self._asking = []

    def play(self) -> None:
        """Until every table is over, or waits for an agent."""
        with self._draws.watching():
            while self.questions():
                if self._hosted and tables_for_guests(self.setup) > 1:
                    answer_at_once(self._asking, self._seats_in_play, self._asks_again)
                    continue
                for table in self._asking:
                    self._seats_in_play(table).ask_the_bot()
                    while self._play_tables(table, table + 1) == NEEDS_ANSWER:
                        self._seats_in_play(table).ask_the_bot()

    def questions(self) -> list[PythonSeats]:
        """Plays on as far as it can, and gives the seats of every table that needs an answer to a view.

        They may be answered in any order. One that has not been by the next call is given again.
        """
        while True:
            if self.seats:  # each has a transcript of its own, so it is played alone
                asking, waiting = [], []
                for table in self._asking or np.flatnonzero(self.desk.status < WAITING).tolist():
                    if self._play_tables(table, table + 1) == NEEDS_ANSWER:
                        asking.append(table)
                        waiting.append(self._seats_in_play(table))
                self._asking = asking
                if waiting:
                    return waiting
            else:
                self._play_the_shares()
            if not self.desk.ask_the_batched_bots():
                return []
            stop_if_abandoned()

    def advance(self, first: int, stop: int, steps: int, thread: int = 0) -> int:
        """One call of the compiled loop."""
        if call := self._repeated.get(first):
            return advance(*call)
        history = self.seats[first].history if self.seats else self._unwatched
        hands = self.seats[first].room_for_hands() if self._stops_after_hands else history.hands
        tables, logs = self._tables[thread], (*self._buffers, hands, history.actions)
        call = tables, self._scratch[thread], self._compiled_setup, logs, self._desk, self._forks, (first, stop, steps)
        if (status := call_in_turn(advance, *call)) == NEEDS_ANSWER:
            self._repeated[first] = call
        return status

    def rows(self) -> Rows:
        """What has been recorded so far, by tournament. For agents, the standings are those of the seats now."""
        rows = self._buffers.up_to(self._written[0])
        if self.agents.number:
            rows = rows._replace(standings=self.states["standings"][:, : self.setup.seats].flatten())
        return Rows(*map(self._by_tournament, rows))

    def forget_rows(self) -> None:
        self._written[0] = 0

    def close(self) -> None:
        """Ends its threads, and closes its players."""
        if self._pool:
            self._pool.shutdown()
        self._pool = None
        _close_all(self.seats, self._hosted)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> object:
        if self.seats:
            raise TypeError("a table with Python bots cannot be copied; make another, and start it from the same seed")
        return vars(self) | {"_pool": None}

    def _new_seats(self, players: Players, journal: Journal | None) -> list[PythonSeats]:
        setup, each_state = self.setup, [self.states[table:][:1] for table in range(len(self.states))]
        adviser = (SharedAdviser if self._hosted else Adviser)(setup.charts, setup.release)
        if self._hosted:
            return [GuestSeats(setup, state, players, adviser, journal, self._hosted) for state in each_state]
        return [PythonSeats(setup, state, players, adviser, journal) for state in each_state]

    def _asks_again(self, table: int) -> bool:
        return self._play_tables(table, table + 1) == NEEDS_ANSWER

    def _least_to_compile(self, needs_everything: bool) -> tuple[tuple[Any, ...], tuple[Any, ...] | None]:
        """The `CompiledSetup` and the desk of one of three loops: plain play, that with luck, or any bots at all."""
        bots, extras = self.setup.seated
        if extras is None and not needs_everything:
            return (bots, None, self.setup.levels, self.setup.luck or None), None
        return (bots, extras or NO_NUMBERS, self.setup.levels, True), self.desk.arrays

    def _by_tournament(self, rows: NDArray[np.void]) -> NDArray[np.void]:
        return rows if len(self.states) == 1 else rows.take(rows["tournament"].argsort(kind="stable"))

    def _play_the_shares(self) -> None:
        if len(self._shares) == 1:
            self._play_tables(*self._shares[0])
            return
        if not self._pool or self._pool_owner != os.getpid():
            self._pool, self._pool_owner = ThreadPoolExecutor(len(self._shares) - 1), os.getpid()
        others = [self._pool.submit(self._play_tables, *share, at) for at, share in enumerate(self._shares) if at]
        try:
            self._play_tables(*self._shares[0])
        finally:
            for other in others:
                other.result()

    def _play_tables(self, first: int, stop: int, thread: int = 0) -> int:
        while True:
            status = self.advance(first, stop, self._steps, thread)
            if status == NEEDS_ANSWER:
                if self._is_observed:
                    self._seats_in_play(first).tell_the_news()
                return status
            self._repeated.clear()
            if status == NEEDS_ROOM:
                self._make_room(first)
            elif status == NEW_TOURNAMENT:
                self._start_watching(first)
            if self._is_observed:
                self._seats_in_play(first).tell_the_news()
            if status == OVER:
                if self.seats and not self.states[first]["in_tournament"]:
                    self.seats[first].close()
                    if self._unbegun:
                        self._take_the_next(first)
                        continue
                return status
            stop_if_abandoned()

    def _take_the_next(self, table: int) -> None:
        state, number, self._unbegun = self.states[table], self._unbegun[0], self._unbegun[1:]
        state["tournament"], state["settings"]["stop"] = number, number + 1
        self.desk.answer(table, NO_ITEM)

    def _start_watching(self, table: int) -> None:
        self.seats[table].start_tournament()

    def _seats_in_play(self, table: int) -> PythonSeats:
        return self.seats[table]

    def _make_room(self, table: int) -> None:
        """For at least one more hand."""
        if self.seats:
            self._seats_in_play(table).make_room()
        for name, buffer in list(self._buffers._asdict().items())[1:]:
            if self._written[0][name] + MAX_SEATS > len(buffer):
                self._buffers = self._buffers._replace(**{name: np.concatenate([buffer, np.empty_like(buffer)])})


def play_batch(setup: Setup, numbers: range, journal: Journal | None = None) -> Rows:
    return _played(setup, numbers, journal)


def play_in_turn(setups: Sequence[Setup], numbers: range, journal: Journal | None = None) -> Iterator[Rows]:
    """The rows of each setup, whose last bot is the pinned candidate. They must all have the same preflop table.

    A tournament stops once the candidate is out, and only its standing is recorded. The setups share one memory of
    equities. So a candidate rolls nothing out until its first choice that no earlier one made, and after that only
    where the betting differs.
    """
    scratch = new_scratch(setups[0], long_memory=len(setups) > 1)
    for setup in setups:
        yield _played(setup, numbers, journal, only_last=True, scratch=scratch)


def _played(setup: Setup, numbers: range, journal: Journal | None, only_last: bool = False, **options: Any) -> Rows:
    if setup.luck and setup.rules.reset_stacks:
        from holdem_lab.engine.match_luck.scoring import played_with_luck

        if journal:
            journal.keeps_notes = setup.log == "actions"
        return played_with_luck(setup, numbers, partial(_played, journal=journal, only_last=only_last, **options))
    with Tables(setup, numbers, journal=journal, **options) as tables:
        tables.states["settings"]["only_last"] = only_last
        tables.play()
        return tables.rows()


def new_scratch(setup: Setup, long_memory: bool = False) -> NDArray[np.void]:
    """A `long_memory` of equities is for playing the same tournaments, or the same deals, many times over."""
    scratch = lined_up_zeros(1, SCRATCH)
    mind = scratch["thinking"]["mind"]
    mind["charts"], mind["memory"]["is_long"] = setup.charts, long_memory
    return scratch


def _usual_tables(setup: Setup) -> int:
    has_programs = any(map(plays_a_program, setup.bots))
    return MOST_TABLES if setup.is_batched and not has_programs else min(tables_for_guests(setup), MOST_TABLES)


def _blank_state(setup: Setup, is_watched: bool) -> One:
    states = np.zeros(1, dtype=STATE)
    table, settings = states[0]["spot"]["table"], states[0]["settings"]
    table["seats"], table["prizes"] = setup.seats, prize_shares(setup.rules)
    settings["seed"], settings["stop"], settings["log"] = setup.seed, _NEVER, LOG_LEVELS.index(setup.log)
    settings["luck"], settings["pin_last"], settings["is_watched"] = setup.luck, setup.pin_last, is_watched
    settings["hands_per_level"], settings["max_hands"] = setup.rules.hands_per_level, setup.rules.max_hands
    settings["reset_stacks"], settings["chips_per_point"] = setup.rules.reset_stacks, chips_per_point(setup.rules)
    settings["rotations"] = setup.rotations
    settings["board_makes_a_hand"] = setup.board_makes_a_hand
    settings["stacks"][: setup.seats] = setup.rules.stack
    settings["chips"] = settings["stacks"].sum()
    return states


def _new_buffers(setup: Setup, tournaments: int) -> Rows:
    entries, is_logged = tournaments * setup.seats, setup.log != "standings"
    sizes = [entries, *(rows * entries * is_logged + 2 * MAX_SEATS for rows in _USUAL_ROWS)]
    return Rows(*(np.empty(size, dtype=kind) for size, kind in zip(sizes, ROW_TYPES, strict=True)))


def _close_all(tables: Sequence[PythonSeats], hosted: Hosted | None) -> None:
    with ExitStack() as stack:
        if hosted:
            stack.callback(hosted.close)
        for seats in tables:
            stack.callback(seats.close)
