"""Plays a run again without its guests: the choices that were kept answer for them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from holdem_lab.bots.guests.policy import guest_in, guests_among
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.bots.policy import OpenSeat, Policy
from holdem_lab.bots.python.choices import Choice, choice_of
from holdem_lab.bots.python.view import View
from holdem_lab.bots.reasons import NO_REASON
from holdem_lab.engine.journal import Kept
from holdem_lab.engine.setup import Setup
from holdem_lab.runs.source import Source

_Place = tuple[int, int, int]  # a tournament, a hand and a step


@dataclass(frozen=True)
class _Recalled(OpenSeat):
    kept: dict[_Place, tuple[int, float, int]] = field(compare=False)

    @property
    def player(self) -> Any:
        return lambda view, rng: self._choice(view)  # a function, which is not copied into each seat

    def _choice(self, view: View) -> Choice:
        number, equity, reason = self.kept[view.tournament, view.hand, len(view.actions)]
        view._advice[number] = equity, reason
        return choice_of(number)


def setup_to_repeat(source: Source, numbers: range) -> Setup:
    """Plays those tournaments as they were played, and logs their actions."""
    setup = replace(source.playable_setup(), log="actions", luck=False)
    if not guests_among(setup.bots):
        return setup
    rows = pd.concat(source.parts_of("choices", numbers))
    columns = rows.assign(reason=rows["reason"].cat.codes)[list(Kept._fields)]
    return with_kept_choices(setup, map(Kept._make, columns.itertuples(index=False, name=None)))


def with_kept_choices(setup: Setup, choices: Iterable[Kept]) -> Setup:
    kept: dict[_Place, tuple[int, float, int]] = {each[:3]: each[3:6] for each in choices}

    def stand_in(bot: Policy) -> Policy:
        return replace(bot, base=stand_in(bot.base)) if isinstance(bot, Mended) else _Recalled(bot.name, kept)

    return replace(setup, bots=tuple(stand_in(bot) if guest_in(bot) else bot for bot in setup.bots))


def with_logged_choices(setup: Setup, choices: Mapping[_Place, int]) -> Setup:
    """Those answer for every Python bot, so that none need be repeatable."""
    kept = {place: (choice, math.nan, NO_REASON) for place, choice in choices.items()}
    bots = tuple(_Recalled(bot.name, kept) if bot.runs_python else bot for bot in setup.bots)
    return replace(setup, bots=bots, log="actions", luck=False)
