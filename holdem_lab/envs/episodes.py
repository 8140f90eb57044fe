"""What all the environments share: tables with agents at them, each playing one episode after another."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from holdem_lab.engine.desk import NO_ITEM, Some
from holdem_lab.engine.driver import Tables
from holdem_lab.engine.machine import OVER, WAITING
from holdem_lab.engine.rewards import CHIPS, Agents
from holdem_lab.engine.setup import MAX_TOURNAMENTS, Setup
from holdem_lab.game.betting import ACTIONS, CALL, action_of, to_call
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, MENU_SIZE
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.reading.observation import observation_names
from holdem_lab.runs.live import hands_so_far, standings_so_far
from holdem_lab.runs.replay.ranges import Reading
from holdem_lab.runs.replay.story import hand_lines, hand_title, seat_labels
from holdem_lab.runs.replay.text import line_text, name_width
from holdem_lab.runs.replay.tournament import Replay, departures, standings_lines
from holdem_lab.support.errors import MAX_SEED, InputError, checked_seed, shown, whole_number

NO_SEED = -1
_USUAL_DECISIONS, _LARGEST_SEED = 128, 2**256 - 1
# Where an episode has got to. With the agents' actions, that is enough to play it again and see that it is the same.
_MARK = np.dtype(
    [*((name, np.int64) for name in ("seed", "tournament", "decisions", "hand")), ("stacks", np.int64, MAX_SEATS)]
)


class Episodes:
    """Episode t of seed s is tournament t of seed s. A lone table logs its hands; others play them again if asked."""

    def __init__(self, setup: Setup, agents: Agents, count: int = 1, threads: int = 1) -> None:
        setup = replace(setup, log="actions" if count == 1 else "standings")
        self.tables = Tables(setup, range(count), count, agents=agents, threads=threads)
        self.desk, self.names = self.tables.desk, observation_names(agents.equity)
        self.unit = "share of the chips" if agents.reward == CHIPS and not setup.score.is_match else setup.score.measure
        self.masked_actions = np.zeros((count, agents.number), dtype=np.int64)
        self._items, self._decisions = np.zeros((count, _USUAL_DECISIONS), np.int8), np.zeros(count, np.intp)
        self._finished_items, self._finished = self._items.copy(), np.zeros(count, dtype=_MARK)
        self._hands_told, self._is_over = np.zeros(count, np.intp), np.zeros(count, dtype=np.bool_)
        self.has_begun = self._is_sound = self._is_closed = False

    def reset(
        self, seeds: ArrayLike, options: object, generator: np.random.Generator, tables: Some = slice(None)
    ) -> None:
        """A table with `NO_SEED` goes on to its next tournament, or at first takes a seed from `generator`."""
        if options is not None and not isinstance(options, Mapping):
            raise InputError(f'options: must be a dict, such as {{"tournament": 3}}, not {shown(options)}')
        states, is_unseeded = self.tables.states, np.equal(seeds, NO_SEED)
        tournaments: ArrayLike = np.where(is_unseeded & self.has_begun, states["tournament"][tables] + 1, 0)
        if options and "tournament" in options:
            tournaments = whole_number("options: tournament", options["tournament"], 0, MAX_TOURNAMENTS - 1)
        if is_unseeded.any():
            own = states["settings"]["seed"] if self.has_begun else generator.integers(MAX_SEED, size=len(states))
            seeds = np.where(is_unseeded, own[tables], seeds)
        self._start(tables, seeds, tournaments)
        self._play()

    def step(self, items: NDArray[np.integer], restarting: NDArray[np.bool_] | None = None) -> None:
        """Takes an item for each table. Those that are over ignore theirs, and those `restarting` begin anew."""
        self.require_a_reset()
        (tables,) = (self.desk.status == WAITING).nonzero()
        items, slips, decisions = items[tables], self.desk.slips, self._decisions[tables]
        if decisions.max(initial=0) == self._items.shape[1]:
            self._items, self._finished_items = np.tile(self._items, 2), np.tile(self._finished_items, 2)
        self._items[tables, decisions], self._decisions[tables] = items, decisions + 1
        if len(masked := tables[~self.desk.masks[tables, items]]):
            self.masked_actions[masked, slips["bot"][masked] - self.desk.first_agent] += 1
        self._hands_told[tables] = slips["hand"][tables]
        self.desk.answer(tables, items)
        if restarting is not None and len(tables := restarting.nonzero()[0]):
            states = self.tables.states
            self._start(tables, states["settings"]["seed"][tables], states["tournament"][tables] + 1)
        self._play()

    def require_a_reset(self) -> None:
        if not self._is_sound:
            cause = "the last call was cut short" if self.has_begun else "no episode has begun"
            raise InputError(f"{cause}; call reset() first")

    def observations(self, tables: Some = slice(None)) -> NDArray[np.float32]:
        return self.desk.observations[tables, : len(self.names)].copy()

    def collect_rewards(self, keeping: NDArray[np.bool_] | None = None) -> NDArray[np.float64]:
        """By table and agent: what has been earned since they were last collected. Those `keeping` give 0."""
        owed = self.desk.accounts["reward"]
        rewards = owed.copy() if keeping is None else np.where(keeping[:, None], 0.0, owed)
        owed -= rewards
        return rewards

    def facts(self, agent: int = 0) -> dict[str, NDArray[Any]]:
        """An agent's `info`, by table."""
        return {
            "action_mask": self.desk.masks.astype(np.int8),
            "random": self.desk.slips["random"].copy(),
            "masked_actions": self.masked_actions[:, agent].copy(),
            "tournament": self.tables.states["tournament"].copy(),
            "seat": self.desk.accounts["seat"][:, agent].copy(),
        }

    def results(self, tables: NDArray[np.intp] | int, agent: int = 0) -> dict[str, NDArray[Any]]:
        """What `info` gains once the agent has finished."""
        standings, seats = self.tables.states["standings"], self.desk.accounts["seat"][tables, agent]
        score = self.tables.setup.score
        place = {} if score.is_match else {"place": standings["place"][tables, seats].astype(np.int64)}
        return place | {score.column: standings["score"][tables, seats]}

    def info(self, agent: int, has_finished: bool) -> dict[str, Any]:
        """At a lone table, in plain numbers."""
        facts = {name: each[0] if each.ndim > 1 else each.item() for name, each in self.facts(agent).items()}
        return facts | ({name: each.item() for name, each in self.results(0, agent).items()} if has_finished else {})

    def rendered(self, render_mode: str | None, table: int = 0, agent: int = 0) -> str | None:
        """What the agent has seen since the hand of the last action."""
        self.require_a_reset()
        told = self if len(self._items) == 1 else self._again(self._marks(np.array([table]))[0], self._items[table])
        text = _as_text(told.tables, agent, int(self._hands_told[table]))
        if render_mode != "human":
            return text
        print(text)
        return None

    def replay(self, table: int = 0) -> Replay:
        """Of the table's latest finished episode."""
        if not self._finished[table]["hand"]:
            raise InputError("replay: no episode has finished yet; step until one is terminated")
        if len(self._items) == 1 and self._is_over[0] and not self._is_closed:
            return _as_replay(self.tables)
        return _as_replay(self._again(self._finished[table], self._finished_items[table]).tables)

    def close(self) -> None:
        self._is_closed = True
        self.tables.close()

    def _start(self, tables: Some, seeds: ArrayLike, tournaments: ArrayLike) -> None:
        self.tables.start(tables, seeds, tournaments)
        if self._decisions[tables].size:  # a mask may name none
            self.tables.forget_rows()
        self.masked_actions[tables] = self._decisions[tables] = self._hands_told[tables] = self._is_over[tables] = 0
        self.has_begun = True

    def _play(self) -> None:
        self._is_sound = False  # a bot's error, or Ctrl-C, leaves tables between decisions
        self.tables.play()
        if len(tables := ((self.desk.status == OVER) & ~self._is_over).nonzero()[0]):
            self._finished[tables], self._finished_items[tables] = self._marks(tables), self._items[tables]
            self._is_over[tables] = True
        self._is_sound = True

    def _marks(self, tables: NDArray[np.intp]) -> NDArray[np.void]:
        marks, states = np.empty(len(tables), dtype=_MARK), self.tables.states
        marks["seed"], marks["tournament"] = states["settings"]["seed"][tables], states["tournament"][tables]
        marks["decisions"], marks["hand"] = self._decisions[tables], states["hand"][tables]
        marks["stacks"] = states["spot"]["table"]["players"]["stack"][tables]
        return marks

    def _again(self, mark: np.void, items: NDArray[np.int8]) -> "Episodes":
        again = Episodes(self.tables.setup, self.tables.agents)
        again._start(slice(None), mark["seed"], mark["tournament"])
        again._play()
        for item in items[: mark["decisions"], None]:
            again.step(item)
        if again._marks(np.array([0]))[0] != mark:
            raise InputError(
                f"tournament {mark['tournament']} went differently when played again, so a bot of the field depends on "
                "more than it is given; have it sample with its rng or its randoms"
            )
        return again


def checked_item(action: Any) -> NDArray[np.intp]:
    """As an array of one. A model gives its action as an array of no dimensions."""
    action = action.item() if getattr(action, "shape", None) in ((), (1,)) else action
    is_plain = type(action) is int and 0 <= action < MENU_SIZE  # the full check costs as much as a step of play
    return np.array([action if is_plain else whole_number("action", action, 0, MENU_SIZE - 1)])


def seed_if_given(seed: object) -> int | None:
    """Gymnasium's own seeds have 128 bits."""
    is_large = isinstance(seed, int) and MAX_SEED < seed <= _LARGEST_SEED
    return seed if seed is None or is_large else checked_seed(seed)  # type: ignore[return-value]


def table_seed(seed: int | None) -> int:
    return NO_SEED if seed is None else seed & MAX_SEED


def seed_to_play(seed: object, episodes: Episodes, env: Any) -> int | None:
    """An environment that is never seeded plays its `np_random_seed`, so that this repeats it. -1 is not known."""
    is_first = seed is None and not episodes.has_begun and env.np_random_seed >= 0
    return seed_if_given(env.np_random_seed if is_first else seed)


def _as_text(tables: Tables, agent: int, first_hand: int) -> str:
    """Its hands from `first_hand` on, with no cards that it has not seen; then its actions on offer, or its place."""
    state, rows, account, slip = tables.states[0], tables.rows(), tables.desk.accounts[0, agent], tables.desk.slips[0]
    seat, placed = int(account["seat"]), standings_so_far(tables)
    labels = seat_labels(dict(enumerate(tables.setup.bots[bot].name for bot in state["bot"][: tables.setup.seats])))
    blocks, width = [], name_width(labels.values())
    for record in hands_so_far(tables.states, rows, tables.setup.names, first_hand):
        if any(player.seat == seat for player in record.players):
            is_over = record.hand < state["hand"]
            lines = hand_lines(record, labels, viewer=seat) + departures(record, labels, placed if is_over else [])
            blocks.append("\n".join([hand_title(record), *(line_text(line, width) for line in lines)]))
    if not account["is_in"]:
        blocks += standings_lines([row for row in placed if row.seat == seat], labels)
    elif slip["status"] == WAITING and slip["bot"] == state["bot"][seat]:
        offered = (f"{item} {_words(tables, item)}" for item in np.flatnonzero(tables.desk.masks[0]).tolist())
        blocks.append(f"{labels[seat]} to act: {', '.join(offered)}")
    return "\n\n".join(blocks)


def _as_replay(tables: Tables) -> Replay:
    """The bots play on without the agents, so that every place is known."""
    tables.desk.answer(tables.states["in_tournament"], NO_ITEM)
    tables.play()
    rows, state = tables.rows(), tables.states[0]
    title = f"{tables.setup.score.game.capitalize()} {state['tournament']} of seed {state['settings']['seed']}"
    records = hands_so_far(tables.states, rows, tables.setup.names)
    return Replay(title, records, standings_so_far(tables), _reading=Reading.of(tables.setup))


def _words(tables: Tables, item: int) -> str:
    table, choice = tables.states[0]["spot"]["table"], tables.desk.slips[0]["menu"][item]
    action, owed = ACTIONS[action_of(table, table["to_act"], choice)], to_call(table, table["to_act"])
    if choice <= CALL:
        return f"{action} {owed:,}" if item == CALL_ITEM and owed else action
    return f"{'all-in' if item == ALL_IN_ITEM else action}{' to' * (action == 'raise')} {choice:,}"
