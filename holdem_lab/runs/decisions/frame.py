"""`run.decisions()`: each decision with its observation, the choice made, and what came of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.bots.seated import new_thinking
from holdem_lab.cards.holdings import HOLDING_MASKS
from holdem_lab.engine.rows import UNKNOWN_HOLDING
from holdem_lab.game.betting import CALL, FOLD, at_stake
from holdem_lab.game.menu import ALL_IN_ITEM, CALL_ITEM, FOLD_ITEM, MENU_SIZE, MIN_RAISE_ITEM, is_offered
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, MIN_SEATS, Table, left_of
from holdem_lab.reading.features import FEATURES
from holdem_lab.reading.observation import observation_names, write_mask, write_observation
from holdem_lab.runs.decisions.logged import Logged
from holdem_lab.runs.decisions.walk import MOMENT, Stretch, charts_of, checked_player, forget_other_hands, walk
from holdem_lab.runs.source import Source
from holdem_lab.runs.storage.parts import blank_frames
from holdem_lab.support.compiling.kernel import One, inlined, kernel
from holdem_lab.support.errors import InputError, yes_or_no
from holdem_lab.support.memory import shortage

_OF_OWN_CARDS = list(FEATURES)[: list(FEATURES).index("board_paired")]


def decision_parts(source: Source, bot: object, equity: object) -> Iterator[pd.DataFrame]:
    """None is empty. Bad arguments are refused at once, and not when the first part is asked for."""
    framer = _Framer(source, yes_or_no("equity", equity))
    stretches = walk(source, None if bot is None else checked_player("bot", source, bot))
    return (framer.frame(stretch) for stretch in stretches if len(stretch.moments))


def all_decisions(source: Source, bot: object, equity: object) -> pd.DataFrame:
    parts, held = [], 0
    for part in decision_parts(source, bot, equity):
        parts.append(part)
        held += part.memory_usage().sum()
        # Imported tournaments differ too much in length to tell what is still to come.
        seen = np.searchsorted(source.numbers, part["tournament"].iloc[-1]) + 1 if len(parts) == 1 else 0
        expected = held * len(source.numbers) / seen if seen and not source.is_imported else held
        if lack := shortage(2 * expected - held):  # joining the parts holds them twice
            raise InputError(f"decisions: the whole frame needs {lack}; name one bot, or use decisions_in_parts()")
    if not parts:
        blank = blank_frames(source.names, "actions", luck=False)
        nothing = Logged(blank["hands"], blank["player_hands"], blank["actions"])
        return _Framer(source, bool(equity)).frame(Stretch(nothing, np.empty(0, dtype=MOMENT)))
    return pd.concat(parts, ignore_index=True)


class _Framer:
    def __init__(self, source: Source, with_equity: bool) -> None:
        self._minds, self._with_equity = (new_thinking(charts_of(source)), usual_reader()), with_equity
        self._names = observation_names(with_equity)
        self._needs_cards = [name in _OF_OWN_CARDS or name.startswith("hole_") for name in self._names]
        seats = source.rules.seats if source.rules else source.frame("hands")["players"].to_numpy().max(initial=0)
        self._seats = max(int(seats or 0), MIN_SEATS)

    def frame(self, stretch: Stretch) -> pd.DataFrame:
        logged, moments = stretch
        observations = np.empty((len(moments), len(self._names)), dtype=np.float32)
        masks, items = np.empty((len(moments), MENU_SIZE), dtype=bool), np.empty(len(moments), dtype=np.int8)
        stacks = np.zeros((len(moments), 1 + self._seats), dtype=np.int32)
        _observe(moments, self._minds, self._with_equity, (observations, masks, items, stacks))
        observations[np.ix_(moments["holding"] == UNKNOWN_HOLDING, self._needs_cards)] = np.nan

        action, table = logged.actions.iloc[moments["row"]], moments["spot"]["table"]
        player = logged.players.iloc[logged.actor_rows()[moments["row"]]]

        def taken(rows: pd.DataFrame, *names: str) -> dict[str, Any]:
            return {name: rows[name].array for name in names if name in rows}

        boards = pd.concat([logged.hands["board"].str[: 2 * cards] for cards in BOARD_CARDS_BY_STREET])
        effective, stack, *others = stacks.T
        after = player["stack_after"].to_numpy()
        columns = {
            **taken(action, "tournament", "hand", "step", "seat", "bot", "street"),
            **taken(player, "position", "cards", "starting_hand"),
            "board": boards.array.take(table["street"] * len(logged.hands) + logged.hand_rows(action)),
            **taken(player, "players", "big_blind"),
            **taken(action, "pot", "to_call"),
            "stack": stack,
            "effective_stack": effective,
            **{f"stack_{place}": chips for place, chips in enumerate(others, start=1)},
            **taken(player, "stack_known"),  # of imported hands only
            **taken(action, "action", "amount"),
            "choice": items,
            **taken(player, "won"),
            "gain": after - stack,
            "net": after - player["stack_before"].to_numpy(),
        }
        blocks = (
            pd.DataFrame(masks, columns=[f"mask_{item}" for item in range(MENU_SIZE)]),
            pd.DataFrame(observations, columns=[f"obs_{name}" for name in self._names], copy=False),
        )
        return pd.concat([pd.DataFrame(columns), *blocks], axis=1)


@kernel
def _observe(moments: NDArray[np.void], minds: tuple[One, One], with_equity: bool, answers: tuple) -> None:
    (observations, masks, items, stacks), thinking, reader = answers, minds[0][0], minds[1][0]
    for row in range(len(moments)):
        moment = moments[row]
        spot, table, holding = moment["spot"], moment["spot"]["table"], moment["holding"]
        forget_other_hands(moments, row, thinking["mind"])
        if holding == UNKNOWN_HOLDING:  # any that is possible will do, as all that depends on it is blanked
            holding = 0
            while HOLDING_MASKS[holding] & table["board"]:
                holding += 1
        write_observation(spot, thinking, reader, holding, moment["key"], with_equity, observations[row])
        write_mask(spot, thinking["menu"], masks[row])
        items[row] = _nearest_item(table, thinking["menu"], moment["choice"])
        _write_stacks(table, stacks[row])


@inlined
def _nearest_item(table: Table, menu: NDArray[np.int64], choice: int) -> int:
    """Of those offered. Raises are compared by the ratio of what they add, as far as an opponent can match it."""
    if choice <= CALL:
        return FOLD_ITEM if choice == FOLD and is_offered(menu, FOLD_ITEM) else CALL_ITEM
    most, nearest, least_ratio = at_stake(table, table["to_act"]), CALL_ITEM, np.inf
    added = max(min(choice, most) - table["top_bet"], 1)
    for item in range(MIN_RAISE_ITEM, ALL_IN_ITEM + 1):
        offered = max(min(menu[item], most) - table["top_bet"], 1)
        ratio = max(added / offered, offered / added)
        if is_offered(menu, item) and ratio < least_ratio:
            nearest, least_ratio = item, ratio
    return nearest


@inlined
def _write_stacks(table: Table, stacks: NDArray[np.int32]) -> None:
    """The effective stack, then the player's own, then those of the others dealt in, going left."""
    seat = table["to_act"]
    stacks[0] = max(at_stake(table, seat) - table["players"][seat]["bet"], 0)
    for place in range(table["dealt_in"]):
        stacks[1 + place] = table["players"][seat]["stack"]
        seat = left_of(table, seat)
        while table["players"][seat]["stack_before"] == 0:
            seat = left_of(table, seat)
