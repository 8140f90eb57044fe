"""Turns the many ways of naming bots into one checked list, and that into records for the engine."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.baselines import BASELINES
from holdem_lab.bots.heuristic.profile import (
    PARAMETERS,
    PERSONALITIES,
    READING_PARAMETERS,
    Profile,
    checked_name,
    names_a_file,
    profile,
    shipped_profiles,
)
from holdem_lab.bots.python.files import checked_callable, file_bot, names_python_file, python_name
from holdem_lab.bots.strategy import FROM_PYTHON, PLAYS_A_PROFILE, STRATEGY
from holdem_lab.support.errors import InputError, is_listed, shown, suggestion

MAX_BOTS = 100

Bot = str | PathLike[str] | Profile | Callable[..., Any]
Bots = Iterable[Bot] | Mapping[str, Bot]


@dataclass(frozen=True)
class Entrant:
    """A named bot: a profile, the name of a baseline, or a Python callable."""

    name: str
    player: Profile | str | Callable[..., Any]

    @property
    def runs_python(self) -> bool:
        return callable(self.player)


def entrant(bot: object, name: object = None) -> Entrant:
    """`bot` resolved, under `name` or else its own."""
    if isinstance(bot, Entrant):
        own_name, player = bot.name, bot.player
    elif isinstance(bot, str) and bot.strip().lower() in BASELINES:
        own_name = player = bot.strip().lower()
    elif callable(bot) or (isinstance(bot, str | PathLike) and names_python_file(str(bot))):
        player = checked_callable(bot) if callable(bot) else file_bot(str(bot))
        own_name = python_name(player)
    elif isinstance(bot, str | PathLike | Profile):
        if not names_a_file(bot) and str(bot).strip().lower() not in shipped_profiles():
            raise InputError(f"no bot is called {shown(bot)}; {_way_out(str(bot))}")
        player = profile(bot)
        own_name = player.name
    else:
        raise InputError(f"a bot is a name, a profile file, a Profile or a callable, not {shown(bot)}")
    return Entrant(checked_name(own_name if name is None else name), player)


def _way_out(unknown: str) -> str:
    if os.path.isfile(tuned := os.path.join(unknown, "profile.toml")):  # noqa: PTH113, PTH118 (Path raises on long names)
        return f"did you mean {shown(tuned)}?"
    if ":" in unknown:
        return "write a bot in a file as my_bot.py:function"
    return suggestion(unknown, [*shipped_profiles(), *BASELINES])


def lineup(bots: object, argument: str = "bots") -> tuple[Entrant, ...]:
    """The entrants that `bots` lists, or maps names to. None means the five personalities."""
    if bots is None:
        bots = PERSONALITIES
    elif isinstance(bots, str | PathLike | Profile) or callable(bots):
        bots = [bots]
    if isinstance(bots, set | frozenset) or not is_listed(bots):  # a set's order differs between runs
        raise InputError(f"{argument}: must be a list of bots or a dict of them by name, not {shown(bots)}")
    named = list(bots.items()) if isinstance(bots, Mapping) else [(None, bot) for bot in bots]
    if not 1 <= len(named) <= MAX_BOTS:
        raise InputError(f"{argument}: name 1 to {MAX_BOTS} bots, not {len(named)}")
    entrants: list[Entrant] = []
    for number, (name, bot) in enumerate(named):
        try:
            entrants.append(entrant(bot, name))
        except InputError as error:
            raise InputError(f"{argument}[{number if name is None else shown(name)}]: {error}") from None
    refuse_shared_names(entrants)
    return tuple(entrants)


def refuse_shared_names(entrants: Iterable[Entrant]) -> None:
    first_of: dict[str, Entrant] = {}
    for each in entrants:
        if first_of.setdefault(each.name, each) != each:
            raise InputError(
                f"two different bots are called {shown(each.name)}; give one another name= (as in "
                "emil:name=bold,bluff=0.3 on the command line), or pass a dict of bots"
            )


def bot_names(entrants: Iterable[Entrant]) -> list[str]:
    """Each name once, in order."""
    return list(dict.fromkeys(each.name for each in entrants))


def strategy_records(entrants: tuple[Entrant, ...]) -> NDArray[np.void]:
    records = np.zeros(len(entrants), dtype=STRATEGY)
    names, readers = bot_names(entrants), []
    for record, each in zip(records, entrants, strict=True):
        numbers = each.player if isinstance(each.player, Profile) else Profile()
        for parameter in PARAMETERS:
            record[parameter] = getattr(numbers, parameter)
        readers.append([getattr(numbers, parameter) for parameter in READING_PARAMETERS])
        record["reader"] = readers.index(readers[-1])
        record["bot"] = names.index(each.name)
        if isinstance(each.player, str):
            record["kind"] = BASELINES.index(each.player)
        else:
            record["kind"] = FROM_PYTHON if each.runs_python else PLAYS_A_PROFILE
    return records
