"""`Scene`: all that is known of a situation, and the bots that take its seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import pandas as pd

from holdem_lab.bots.lineup import is_one_bot, lineup, policy_of
from holdem_lab.bots.policy import RELEASE, Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.odds.tables.preflop_table import checked_preflop_table
from holdem_lab.studies.situations.stage import Stage
from holdem_lab.support.errors import InputError, checked_seed, shown

_NEVER_ASKED = "folder"  # for a seat that is empty, or whose bot does not matter


@dataclass(frozen=True, eq=False)
class Scene:
    stage: Stage
    rules: Rules  # by which the tournament goes on
    origin: str = ""  # its place in a run, whose players have names
    cards: str | None = None  # of the player to act
    bots: tuple[Policy | None, ...] = (None,) * MAX_SEATS  # the run's own, by seat, as far as they are at hand
    preflop_table: pd.DataFrame | None = None
    release: str = RELEASE
    unknown_stacks: frozenset[int] = frozenset()  # the seats whose chips are only a stand-in

    def opponents(self) -> list[int]:
        return [seat for seat in self.stage.order() if seat != self.stage.seat]

    def label(self, seat: int) -> str:
        name = self.stage.history.names[seat]
        return f"{self.stage.position(seat)} ({name})" if self.origin else self.stage.position(seat)

    def player(self, bot: object) -> Policy:
        """The bot for the seat that is to act."""
        if bot is not None:
            return policy_of(bot)
        if (own := self.bots[self.stage.seat]) is None:
            lack = f"there is none at hand for {self.label(self.stage.seat)}" if self.origin else "none was given"
            raise InputError(f'bot: {lack}; name one, such as "ada"')
        return own

    def field(self, bots: object) -> dict[int, Policy]:
        """A bot for each opponent's seat."""
        seats = self.opponents()
        if bots is None:
            five = cycle(lineup(None))
            return {seat: self.bots[seat] or next(five) for seat in seats}
        policies = lineup(bots, "field")
        if is_one_bot(bots):
            return dict.fromkeys(seats, policies[0])
        if len(policies) != len(seats):
            positions = ", ".join(map(self.stage.position, seats))
            raise InputError(
                f"field: there are {len(policies)} bots for {len(seats)} other players ({positions}); list one for "
                "each, folded or not, or give one bot for all"
            )
        return dict(zip(seats, policies, strict=True))

    def stand_ins(self) -> list[str]:
        """A note of who plays for those of a run's opponents that are not at hand."""
        seated = self.field(None).items()
        parts = [f"{bot.name} for {self.label(seat)}" for seat, bot in seated if self.origin and not self.bots[seat]]
        return [f"Other bots play on: {', '.join(parts)}; field= (--field) chooses them."] if parts else []

    def stack_notes(self) -> list[str]:
        """A note of what stands in for the stacks that an imported hand does not give."""
        stacks = self.stage.table["players"]["stack_before"]
        unknown = (seat for seat in self.stage.order() if seat in self.unknown_stacks)
        parts = [f"{stacks[seat]:,} chips for {self.label(seat)}" for seat in unknown]
        return [f"Stacks that are unknown are played as deep ones: {', '.join(parts)}."] if parts else []

    def setup(self, seated: Mapping[int, Policy], seed: object, names: Sequence[str] = ()) -> Setup:
        """With a bot for every seat. Those not in `seated` have only their names."""
        idle = policy_of(_NEVER_ASKED)
        bots = tuple(
            seated.get(seat) or replace(idle, name=name) for seat, name in enumerate(names or self.stage.history.names)
        )
        # What a Python bot means by "ada" depends on the release that played it.
        is_the_runs = any(bot.runs_python and bot is self.bots[seat] for seat, bot in seated.items())
        table, release = checked_preflop_table(self.preflop_table), self.release if is_the_runs else RELEASE
        return Setup(bots, self.rules, checked_seed(seed), "standings", True, table, release=release)


def rules_from_here(rules: object, stacks: list[int], given: Mapping[str, Any]) -> Rules:
    """`rules` for a tournament whose first level is this hand's. `given` are those of its stakes that are known.

    There is a stack for each seat, with 0 for an empty one.
    """
    if rules is not None and not isinstance(rules, Rules | Mapping):
        raise InputError(f"rules: must be a Rules, such as Rules(payouts=(65, 35)), not {shown(rules)}")
    values = {str(key): value for key, value in dict(rules or {}).items()}
    dead_antes = values.pop("big_blind_ante", False)  # it needs an ante, which may be among those given
    general = Rules(**values)
    if len(general.payouts) > (players := sum(map(bool, stacks))):
        raise InputError(
            f"payouts: there are {len(general.payouts)} prizes but only {players} players; list those still to be won"
        )
    levels = general._first_levels()
    blinds = {name: given[name] for name in ("small_blind", "big_blind") if name in given}
    now = Rules(**blinds) if blinds else Rules(small_blind=levels[0][0], big_blind=levels[0][1])
    reached = [level for level in levels if level[1] <= now.big_blind] or [levels[0]]
    small, big, ante = reached[-1] if blinds else levels[0]
    small = small if big == now.big_blind and "small_blind" not in given else now.small_blind
    stakes: dict[str, Any] = {"small_blind": small, "big_blind": now.big_blind}
    stakes["ante"] = Rules(ante=given.get("ante", ante)).ante
    if general.levels:
        later = [level for level in levels if level[1] > now.big_blind] if blinds else levels[1:]
        stakes = {"levels": [tuple(stakes.values()), *later]}
    table: dict[str, Any] = {"seats": len(stacks), "stack": max(sum(stacks) // len(stacks), 1)}
    return Rules(**dict(general) | table | stakes | {"big_blind_ante": given.get("big_blind_ante", dead_antes)})
