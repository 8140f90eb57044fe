"""Turns the many ways of giving bots into one checked list of policies."""

import os
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from holdem_lab.bots.baselines import BASELINES, Baseline
from holdem_lab.bots.batched import Batched
from holdem_lab.bots.guests.policy import Guest, Terms
from holdem_lab.bots.guests.pypokerengine.policy import ForPyPokerEngine
from holdem_lab.bots.heuristic.policy import Heuristic
from holdem_lab.bots.heuristic.profile import PERSONALITIES, Profile, shipped_profiles
from holdem_lab.bots.learned.policy import SHIPPED as SHIPPED_NETS
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.mended.policy import MAX_BYTES as MAX_MENDED_BYTES
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.bots.policy import Policy
from holdem_lab.bots.policy import kind_called as kind_called
from holdem_lab.bots.python.policy import Python
from holdem_lab.bots.solved.book import SHIPPED as SHIPPED_BOOKS
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.support.errors import InputError, is_listed, shown, suggestion
from holdem_lab.support.files import as_path, offer_encoding, path_in_file, read_toml

MAX_BOTS = 100
# In the order in which they are asked to read a bot.
KINDS: dict[str, type[Policy]] = {
    kind.KIND: kind for kind in (Baseline, Batched, Python, Solved, Learned, Mended, Guest, Heuristic)
}

_WITH_CHANGES = re.compile(r"(.+):(\s*\w+\s*=[^:]*)", re.DOTALL)
_NAMES_A_FILE = re.compile(r"\.(toml|npz|py\s*(:[^:]*)?)$", re.IGNORECASE)
_BETWEEN_CHANGES = re.compile(r"(?<![0-9]),|,(?![0-9]{3})")  # any comma but that of 1,000


def policy_of(bot: object, name: object = None, changes: Mapping[str, Any] | None = None) -> Policy:
    """`bot` with any changes to its parameters, under `name` or else its own. Text may end in changes too."""
    bot, typed_changes = split_changes(bot)
    changes = {**typed_changes, **(changes or {})}
    own_name = changes.pop("name", None)
    found = bot.changed(changes) if isinstance(bot, Policy) else _read(bot, changes)
    return found.named(next(each for each in (name, own_name, found.name) if each is not None))


def split_changes(bot: object) -> tuple[Any, dict[str, str]]:
    """Parts `emil:name=bold,bluff=0.3` into the bot and its changes."""
    if not isinstance(bot, str) or not (found := _WITH_CHANGES.fullmatch(bot)) or os.path.lexists(bot):
        return bot, {}
    changes = [change.partition("=") for change in _BETWEEN_CHANGES.split(found[2])]
    if not all(equals for _, equals, _ in changes):
        raise InputError(f"{shown(bot)}: write each change as parameter=value, such as emil:bluff=0.3")
    return found[1], {name.strip(): value.strip() for name, _, value in changes}


def policy_in_file(key: str, value: object, folder: Path, name: str | None = None) -> Policy:
    """A bot as a TOML file in `folder` gives it under `key`: as text, or as a table of such a `base` and parameters."""
    if not isinstance(value, str | dict):
        raise InputError(f"{key}: a bot is a name, a file, or a table of parameters, not {shown(value)}")
    if isinstance(value, dict) and (found := _from_table(key, value, folder)):
        return policy_of(found, value.get("name") if name is None else name)
    try:
        if isinstance(value, dict) and Guest.is_written_in(value):
            return policy_of(Guest.from_values(value, folder, policy_in_file), name)
    except InputError as error:
        raise InputError(f"{key}.{error}") from None
    changes = dict(value) if isinstance(value, dict) else {}
    base, where = (changes.pop("base", Profile()), f"{key}.base") if isinstance(value, dict) else (value, key)
    base, typed_changes = split_changes(base)
    if isinstance(base, str) and _NAMES_A_FILE.search(base.strip()):
        base = str(path_in_file(where, base.strip(), folder))
    try:
        return policy_of(base, name, typed_changes | changes)
    except InputError as error:
        is_about_a_change = str(error).partition(":")[0] in changes
        raise InputError(f"{key}.{error}" if is_about_a_change else f"{where}: {error}") from error.__cause__


def _from_table(key: str, table: dict[str, Any], folder: Path) -> Policy | None:
    """A bot that a table holds whole: a net, a book, or the mends of another."""
    if "base" in table and isinstance(table.get("mends"), list):
        base = policy_in_file(f"{key}.base", table["base"], folder)
        return Mended.from_values(table, key, base.name, lambda: base)
    unnamed = {name: value for name, value in table.items() if name != "name"}
    return next(filter(None, (kind.from_table(unnamed) for kind in KINDS.values())), None)


def shipped_names() -> list[str]:
    return [*shipped_profiles(), *SHIPPED_NETS, *SHIPPED_BOOKS, *BASELINES]


def _read(bot: object, changes: Mapping[str, Any]) -> Policy:
    if foreign := ForPyPokerEngine.recognised(bot):
        return Guest(foreign.name, foreign, Terms()).changed(changes)
    is_toml = isinstance(bot, str | PathLike) and str(bot).lower().endswith(".toml")
    if is_toml and (over_another := _over_another(as_path("bot", bot), dict(changes))):
        return over_another
    for kind in KINDS.values():
        if (found := kind.read(bot, changes)) is not None:
            return Guest.if_needed(found)
    if not isinstance(bot, str):
        raise InputError(f"a bot is a name, a profile file, a Profile or a callable, not {shown(bot)}")
    files = (os.path.join(bot, str(kind.FILE)) for kind in (Heuristic, Learned, Mended))  # noqa: PTH118
    if found_file := next(filter(os.path.isfile, files), None):  # Path's own test raises on long names
        way_out = f"did you mean {shown(found_file)}?"
    elif os.path.isfile(bot) or bot.startswith("./") or bot.endswith(".js"):  # noqa: PTH113
        way_out = 'to seat a program, name a file such as bot.toml, with a line such as command = ["node", "bot.js"]'
    else:
        way_out = "write a bot in a file as my_bot.py:function" if ":" in bot else suggestion(bot, shipped_names())
    raise InputError(f"no bot is called {shown(bot)}; {way_out}")


def _over_another(path: Path, changes: dict[str, Any]) -> Policy | None:
    """The mended bot or the guest in a TOML file. None for a profile, whose own reader tells of a guessed encoding."""
    guesses: list[str] = []
    values = read_toml(path, changes.pop("encoding", None), guesses.append, MAX_MENDED_BYTES)
    for kind in (Mended, Guest):
        if kind.is_written_in(values):
            for guess in guesses:
                offer_encoding(guess)
            return kind.from_file(path, values, policy_in_file).changed(changes)
    return None


def is_one_bot(given: object) -> bool:
    """Where a list of bots would do too. Some kinds of bot can be iterated over, so that is no test."""
    return isinstance(given, str | PathLike | Profile | Policy) or callable(given) or hasattr(given, "declare_action")


def lineup(bots: object, argument: str = "bots") -> tuple[Policy, ...]:
    """The policies that `bots` lists, or maps names to. None means the five personalities."""
    if bots is None:
        bots = PERSONALITIES
    elif is_one_bot(bots):
        bots = [bots]
    if isinstance(bots, set | frozenset) or not is_listed(bots):  # a set's order differs between runs
        raise InputError(f"{argument}: must be a list of bots or a dict of them by name, not {shown(bots)}")
    named = list(bots.items()) if isinstance(bots, Mapping) else [(None, bot) for bot in bots]
    if not 1 <= len(named) <= MAX_BOTS:
        raise InputError(f"{argument}: name 1 to {MAX_BOTS} bots, not {len(named)}")
    policies: list[Policy] = []
    for number, (name, bot) in enumerate(named):
        try:
            policies.append(policy_of(bot, name))
        except InputError as error:
            raise InputError(f"{argument}[{number if name is None else shown(name)}]: {error}") from None
    refuse_shared_names(policies)
    return tuple(policies)


def refuse_shared_names(policies: Iterable[Policy]) -> None:
    first_of: dict[str, Policy] = {}
    for each in policies:
        if first_of.setdefault(each.name, each) != each:
            raise InputError(
                f"two different bots are called {shown(each.name)}; give one another name= (as in "
                "emil:name=bold,bluff=0.3 on the command line), or pass a dict of bots"
            )
