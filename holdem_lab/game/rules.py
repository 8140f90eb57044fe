"""`Rules`: the settings of a sit-and-go, or of a match."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, TypeAdapter, field_validator, model_validator

from holdem_lab.game.table import MAX_CHIPS, MAX_SEATS, MIN_SEATS, STAKES
from holdem_lab.odds.payouts import note_rising_prizes
from holdem_lab.support.errors import InputError, is_flat_list, shown
from holdem_lab.support.numerals import typed_whole_number
from holdem_lab.support.settings import Number, Settings, Whole

MAX_HANDS = 1_000_000
MATCH_DEFAULTS = {"blind_growth": 1.0, "max_hands": 100}
_GROWTH_SETTINGS = ("small_blind", "big_blind", "ante", "blind_growth")

Blind = Annotated[Whole, Field(ge=1, le=MAX_CHIPS)]
Ante = Annotated[Whole, Field(ge=0, le=MAX_CHIPS)]


def _with_ante(level: Any) -> Any:
    if not isinstance(level, list | tuple) or len(level) not in (2, 3):
        raise ValueError(f"must be (small blind, big blind) or (small blind, big blind, ante), not {shown(level)}")
    return (*level, 0)[:3]


Level = Annotated[tuple[Blind, Blind, Ante], BeforeValidator(_with_ante)]
Stack = Annotated[Whole, Field(ge=1, le=MAX_CHIPS // MIN_SEATS)]


@cache
def _stack_checker(is_list: bool) -> TypeAdapter[Any]:
    """One at a time, since a union would report the faults of both."""
    return TypeAdapter(tuple[Stack, ...] if is_list else Stack)


@cache
def _yes_or_no() -> TypeAdapter[bool]:
    return TypeAdapter(bool)


class Rules(Settings):
    """The settings of a sit-and-go, or of a match. Every argument is optional.

    - `seats`: 2 to 10; by default one for each bot, or for each of a list of stacks.
    - `stack`: each player's starting chips, or a list with those of each seat.
    - `small_blind`, `big_blind`, `ante`: at the first level. Give one blind, and the other is half or double it.
    - `blind_growth`: what blinds and antes are multiplied by at each new level.
    - `levels`: instead of those four, a list of (small blind, big blind[, ante]) whose last one repeats.
    - `hands_per_level`: how long a level lasts.
    - `big_blind_ante`: the big blind pays one ante for the table, rather than everyone paying one.
    - `payouts`: the prizes from first place down, on any scale.
    - `max_hands`: after this many, places go by chips and the result is flagged as `capped`.
    - `reset_stacks`: a match. Every hand begins with the starting stacks, at the same blinds, and bots are scored in
      big blinds won for each 100 hands. A tournament is then a session of `max_hands` hands, by default 100.
    """

    seats: Annotated[Whole, Field(ge=MIN_SEATS, le=MAX_SEATS)] | None = None
    stack: Stack | tuple[Stack, ...] = 1_500
    small_blind: Blind = 10
    big_blind: Blind = 20
    ante: Ante = 0
    blind_growth: Number = Field(default=2.0, ge=1, le=1_000)
    levels: Annotated[tuple[Level, ...], Field(min_length=1)] | None = None
    hands_per_level: Whole = Field(default=10, ge=1, le=MAX_HANDS)
    big_blind_ante: bool = False
    payouts: tuple[Annotated[Number, Field(ge=0, le=1e15)], ...] = (1.0,)
    max_hands: Whole = Field(default=10_000, ge=1, le=MAX_HANDS)
    reset_stacks: bool = False

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_a_match(cls, values: Any) -> Any:
        if isinstance(values, Mapping) and values.get("reset_stacks") is not None:
            with suppress(ValueError):  # the field itself says what is wrong
                return MATCH_DEFAULTS | dict(values) if _yes_or_no().validate_python(values["reset_stacks"]) else values
        return values

    @model_validator(mode="before")
    @classmethod
    def _infer_the_other_blind(cls, values: Any) -> Any:
        if isinstance(values, Mapping) and ("small_blind" in values) != ("big_blind" in values):
            with suppress(TypeError, ValueError, OverflowError):  # the field itself says what is wrong
                typed = values.get("small_blind", values.get("big_blind"))
                given = typed_whole_number(typed) if isinstance(typed, str) else int(typed)
                if 1 <= given <= MAX_CHIPS:
                    return {"small_blind": max(given // 2, 1), "big_blind": min(2 * given, MAX_CHIPS), **values}
        return values

    @field_validator("stack", mode="before")
    @classmethod
    def _one_stack_or_one_each(cls, value: Any) -> Any:
        if not is_flat_list(value):
            return _stack_checker(False).validate_python(value)
        stacks = _stack_checker(True).validate_python(tuple(value))
        if not MIN_SEATS <= len(stacks) <= MAX_SEATS:
            raise ValueError(f"list one for each of {MIN_SEATS} to {MAX_SEATS} seats, not {len(stacks)}")
        return stacks

    @field_validator("levels", "payouts", "stack", mode="before")
    @classmethod
    def _in_order(cls, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            raise ValueError("must be a list, since a set has no order")
        return value

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        for name in ("payouts", "levels", "blind_growth", "hands_per_level") if self.reset_stacks else ():
            if getattr(self, name) != MATCH_DEFAULTS.get(name, type(self).model_fields[name].default):
                cause = "nobody goes out" if name == "payouts" else "the blinds never rise"
                raise ValueError(f"{name}: in a match (reset_stacks) {cause}, so leave it out")
        for name in _GROWTH_SETTINGS if self.levels else ():
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"levels: sets every blind and ante, so leave out {', '.join(_GROWTH_SETTINGS)}")
        for number, (small, big, _) in enumerate(self._first_levels()):
            if small > big:
                where = f"levels[{number}]" if self.levels else "small_blind"
                raise ValueError(f"{where}: the small blind of {small:,} is above the big blind of {big:,}")
        if self.big_blind_ante and not any(ante for _, _, ante in self._first_levels()):
            raise ValueError("big_blind_ante: there is no ante to pay; set ante as well")
        if not any(self.payouts):
            raise ValueError("payouts: at least one prize must be above 0")
        listed = self.stack if isinstance(self.stack, tuple) else ()
        if listed and self.seats not in (None, len(listed)):
            raise ValueError(f"stack: there are {len(listed)} stacks but {self.seats} seats; list one for each seat")
        if sum(listed) > MAX_CHIPS:
            raise ValueError(f"stack: together they exceed the limit of {MAX_CHIPS:,} chips")
        if len(self.payouts) > (seats := self.seats or len(listed) or MAX_SEATS):
            raise ValueError(f"payouts: there are {len(self.payouts)} prizes but only {seats} seats")
        if self.seats and isinstance(self.stack, int) and self.seats * self.stack > MAX_CHIPS:
            raise ValueError(f"stack: {self.seats} stacks of {self.stack:,} exceed the limit of {MAX_CHIPS:,} chips")
        note_rising_prizes(self.payouts)
        return self

    def _first_levels(self) -> tuple[tuple[int, int, int], ...]:
        return self.levels or ((self.small_blind, self.big_blind, self.ante),)


def seated_rules(rules: object, bot_count: int, subject: str = "bots:") -> Rules:
    """`rules` (None, a mapping or `Rules`) checked, and with `seats` filled in. `subject` blames a bad count."""
    if rules is not None and not isinstance(rules, Rules | Mapping):
        raise InputError(f"rules: must be a Rules, such as Rules(seats=6), not {shown(rules)}")
    values = {str(key): value for key, value in dict(rules or {}).items()}
    if values.get("seats") is None and is_flat_list(values.get("stack")):
        values["stack"] = Rules(stack=values["stack"]).stack
        values["seats"] = len(values["stack"])
    if values.get("seats") is None:
        if not MIN_SEATS <= bot_count <= MAX_SEATS:
            raise InputError(
                f"{subject} a table has {MIN_SEATS} to {MAX_SEATS} seats, one for each bot, and there would be "
                f"{bot_count}; change the bots, or set seats"
            )
        values["seats"] = bot_count
    return Rules(**values)


def prize_shares(rules: Rules) -> NDArray[np.float64]:
    """Each place's fraction of the prizes, for MAX_SEATS places."""
    shares = np.zeros(MAX_SEATS)
    shares[: len(rules.payouts)] = np.divide(rules.payouts, sum(rules.payouts))
    return shares


def blind_levels(rules: Rules, seats: int) -> NDArray[np.void]:
    """The stakes of each level that can be reached; the last one repeats. Nothing exceeds all the chips in play."""
    chips = sum(rules.stack) if isinstance(rules.stack, tuple) else seats * rules.stack
    levels = [tuple(map(float, level)) for level in rules._first_levels()]
    if not rules.levels and rules.blind_growth > 1:
        # Growth compounds before rounding, so that small blinds with slow growth still rise.
        while len(levels) * rules.hands_per_level < rules.max_hands and any(0 < bet < chips for bet in levels[-1]):
            levels.append(tuple(min(bet * rules.blind_growth, chips) for bet in levels[-1]))
    rounded = ([min(int(bet + 0.5), chips) for bet in level] for level in levels)
    return np.array([(small, big, ante, big, rules.big_blind_ante) for small, big, ante in rounded], dtype=STAKES)
