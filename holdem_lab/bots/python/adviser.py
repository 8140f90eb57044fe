"""Lends the compiled bots' judgement to Python."""

from collections.abc import Hashable, Mapping
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.heuristic.profile import Profile, as_released
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import RELEASE, Extras, Numbers
from holdem_lab.bots.reasons import Decision
from holdem_lab.bots.seated import decide, new_thinking, seated, with_mends
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.odds.notation import parse_range
from holdem_lab.reading.charts import HOLDING_ROOM
from holdem_lab.reading.features import Features
from holdem_lab.reading.observation import observation_names, write_observation
from holdem_lab.reading.ranges import assume_range, counted_opponents, equity_against, forget_ranges
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.lanes import FULL
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.errors import InputError, shown, whole_number

_MOST_REMEMBERED = 1_000  # a bot may make a new profile for every decision
USUAL_ROLLOUTS, _MOST_ROLLOUTS = 300, 10_000_000
_OBSERVATION_SIZES = {with_equity: len(observation_names(with_equity)) for with_equity in (False, True)}
# Masks of the seats whose weights are given, and of those that count in rollouts for that reason.
_GIVEN_RANGES = np.dtype(
    [("seats", np.int64), ("counted", np.int64), ("weights", np.uint16, (MAX_SEATS, HOLDING_ROOM))]
)


@kernel
def decision_in(spot: One, thinking: One, bot: One, extras: Numbers, holding: int, key: int) -> Decision:
    """The decision that the bot would have made in play."""
    forget_ranges(thinking[0]["mind"])
    own = decide(spot[0], thinking[0], bot[0], extras, holding, key)
    return with_mends(spot[0], thinking[0], bot[0], extras, holding, key, own)


@kernel
def _equity_in(spot: One, mind: One, reader: One, given: One, holding: int, key: int) -> float:
    forget_ranges(mind[0])
    for seat in range(MAX_SEATS):
        if given[0]["seats"] >> seat & 1:
            assume_range(spot[0], mind[0], reader[0], seat, given[0]["weights"][seat])
    opponents = counted_opponents(spot[0]["table"]) | given[0]["counted"]
    return equity_against(spot[0], mind[0], reader[0], opponents, holding, key)


@kernel
def _observation_in(
    spot: One, thinking: One, reader: One, holding: int, key: int, with_equity: bool, observation: Features
) -> None:
    forget_ranges(thinking[0]["mind"])
    write_observation(spot[0], thinking[0], reader[0], holding, key, with_equity, observation)


def usual_reader() -> One:
    """The default profile's, by which every observation is read."""
    return _usual_seat()["reader"].copy()


@cache
def _usual_seat() -> One:
    return seated([policy_of(Profile())])


@lru_cache(maxsize=_MOST_REMEMBERED)
def _weights(text: str) -> NDArray[np.float64]:
    return parse_range(text)


class Adviser:
    """For one thread. Shipped profiles are those of `release`."""

    def __init__(self, charts: One, release: str) -> None:
        self._thinking, self._release = new_thinking(charts), release
        self._mind = self._thinking["mind"]
        self._reader, self._given = usual_reader(), np.zeros(1, dtype=_GIVEN_RANGES)
        self._usual_reader = self._reader.copy()
        self._rollouts, self._given_seats = self._reader["rollouts"], self._given["seats"]
        self._records: dict[object, tuple[One, Numbers]] = {}

    def equity(self, spot: One, holding: int, key: int, rollouts: int, ranges: Mapping[int | None, str]) -> float:
        """With no `ranges`, what the default profile would have estimated in play."""
        is_plain = type(rollouts) is int and rollouts == USUAL_ROLLOUTS
        self._rollouts[0] = rollouts if is_plain else whole_number("rollouts", rollouts, 1, _MOST_ROLLOUTS)
        if ranges or self._given_seats[0]:
            self._give(ranges, dead=HOLDING_MASKS[holding] | spot[0]["table"]["board"])
        return call_in_turn(_equity_in, spot, self._mind, self._reader, self._given, holding, key)

    def observation(self, spot: One, holding: int, key: int, with_equity: bool) -> Features:
        observation = np.empty(_OBSERVATION_SIZES[with_equity], dtype=np.float32)
        asked = spot, self._thinking, self._usual_reader, holding, key
        call_in_turn(_observation_in, *asked, with_equity, observation)
        return observation

    def _give(self, ranges: Mapping[int | None, str], dead: int) -> None:
        given = self._given[0]
        given["seats"] = given["counted"] = 0
        for seat, text in ranges.items():
            weights = (_weights(text) if isinstance(text, str) else parse_range(text)) * (HOLDING_MASKS & dead == 0)
            if not weights.any():
                raise InputError(f"ranges: the bot's cards and the board leave no holding of {shown(text)}")
            given["weights"][slice(None) if seat is None else seat, :HOLDING_COUNT] = weights * (FULL / weights.max())
            given["seats"] |= (1 << MAX_SEATS) - 1 if seat is None else 1 << seat
            given["counted"] |= 0 if seat is None else 1 << seat

    def decision(self, bot: object, spot: One, holding: int, key: int) -> Decision:
        return call_in_turn(decision_in, spot, self._thinking, *self._record(bot), holding, key)

    def _record(self, bot: object) -> tuple[One, Numbers]:
        # Equal profiles may have been made from different shipped ones, which matters only for an earlier release.
        key = as_released(bot, self._release) if isinstance(bot, Profile) and self._release != RELEASE else bot
        record = self._records.get(key) if isinstance(key, Hashable) else None
        if record is None:
            asked = policy_of(bot).as_released(self._release)
            if asked.runs_python:
                raise InputError(
                    f"ask: takes a bot that the engine plays, not {shown(bot)}; call a Python bot directly"
                )
            if len(self._records) == _MOST_REMEMBERED:
                self._records.clear()
            extras = Extras()
            record = self._records[key] = seated([asked], extras), extras.arrays()
        return record
