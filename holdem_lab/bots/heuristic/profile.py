"""`Profile`: the numbers that turn the one decision procedure into a personality."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from holdem_lab.bots.policy import EARLIER_RELEASES, checked_name
from holdem_lab.support.errors import InputError, shown, suggestion
from holdem_lab.support.files import PathLike, as_path, offer_encoding, read_toml, write_text
from holdem_lab.support.protection import refuse_another_kind
from holdem_lab.support.settings import Number, Settings, Whole

PERSONALITIES = ("ada", "bruno", "cleo", "dara", "emil")
_FOLDER = Path(__file__).with_name("profiles")


@dataclass(frozen=True)
class _Origin:
    """The shipped profile that another was made from, and the parameters that were given. Equality ignores it."""

    base: str | None = field(default=None, compare=False)
    given: frozenset[str] = field(default=frozenset(), compare=False)


def _parameter(default: float, low: float, high: float, meaning: str) -> Any:
    return Field(default=default, ge=low, le=high, description=meaning)


class Profile(Settings):
    """A bot as data: a name and bounded parameters. `profile()` makes one; `Profile.model_fields` describes them.

    A hand's *edge* is how far its equity lies from a fair share of the pot (0) towards a certain win (1).
    """

    name: Annotated[str, AfterValidator(checked_name)] = "custom"
    _origin: _Origin = _Origin()

    looseness: Number = _parameter(0.25, 0.01, 0.95, "Share of hands played first in with three opponents left.")
    position: Number = _parameter(0.9, 0, 1, "How much that share widens as opponents fold; 0 is not at all.")
    heads_up: Number = _parameter(0.5, 0, 0.95, "Further widening when only two players are dealt in.")
    blind_battle: Number = _parameter(0, 0, 0.95, "Further widening when only the blinds are left, heads-up included.")
    defence: Number = _parameter(0.8, 0.05, 3, "Hands that may call a raise with chips behind, relative to first in.")
    bargain: Number = _parameter(0.12, 0, 0.5, "Equity to spare at which any other hand may call such a raise too.")
    push_fold_depth: Number = _parameter(12, 0, 50, "Big blinds at or below which any preflop raise is all-in.")
    push_width: Number = _parameter(0.55, 0.02, 0.98, "Share of hands pushed against one opponent at 10 big blinds.")
    push_caution: Number = _parameter(1.35, 0, 5, "How much each further opponent narrows a push.")
    priced_in: Number = _parameter(0, 0, 5, "Big blinds left to lose at or below which the price can justify a push.")
    limp_depth: Number = _parameter(0, 0, 50, "Big blinds at or below which it raises or folds, and never limps.")

    aggression: Number = _parameter(0.6, 0, 1, "Share of played hands raised first in; also thins value bets.")
    limping: Number = _parameter(1, 0, 1, "Share of the other played hands that it limps with; it raises the rest.")
    bet_edge: Number = _parameter(0.9, 0, 1, "Edge needed to bet for value, multiplied by 1 - aggression.")
    raise_edge: Number = _parameter(0.3, 0, 1, "Further edge needed to raise after the flop.")
    called_equity: Number = _parameter(0, 0, 1, "Equity against the hands that would call, to bet the river for value.")
    reraise_edge: Number = _parameter(0.5, 0, 1, "Edge needed to re-raise before the flop, times 1 - aggression.")
    initiative: Number = _parameter(0.15, 0, 1, "Edge that the preflop raiser does without when betting the flop.")
    bluff: Number = _parameter(0.12, 0, 1, "Chance of betting a weak hand with no draw, at each opportunity.")
    semi_bluff: Number = _parameter(0.4, 0, 1, "Chance of betting a flush or straight draw, at each opportunity.")
    bluff_raise: Number = _parameter(0.25, 0, 1, "Share of those two chances kept when it takes a raise, not a bet.")
    bluff_opponents: Whole = _parameter(2, 1, 9, "The most opponents that a bluff is tried against.")
    trap: Number = _parameter(0.1, 0, 1, "Chance of checking a hand fit to raise, when someone is yet to act.")
    limp_trap: Number = _parameter(0, 0, 1, "Chance of limping with a hand fit to raise before the flop.")

    foresight: Number = _parameter(0, 0, 1, "How far a price counts side pots, and the calls of those in the pot.")
    call_margin: Number = _parameter(0.0, -0.3, 0.3, "Equity needed beyond the price to call after the flop.")
    preflop_margin: Number = _parameter(0.02, -0.3, 0.3, "The same before the flop.")
    future_margin: Number = _parameter(0.03, -0.2, 0.3, "Further equity needed while more betting can follow.")
    waiting_margin: Number = _parameter(0.015, 0, 0.1, "Further equity needed preflop for each player yet to act.")
    pending_margin: Number = _parameter(0, 0, 0.1, "Further equity needed for each opponent in the pot yet to call.")
    risk_margin: Number = _parameter(0.02, -0.1, 0.3, "Further equity needed to call the whole stack; pro rata below.")
    icm_weight: Number = _parameter(0, 0, 20, "How much the payouts weigh in calling and making all-ins; 1 is by ICM.")

    open_size: Number = _parameter(2.5, 2, 6, "The first preflop raise in big blinds, plus one for each limper.")
    bet_size: Number = _parameter(0.65, 0.2, 2, "A bet, as a fraction of the pot.")
    raise_size: Number = _parameter(0.85, 0.3, 2, "A raise, as a fraction of the pot after calling.")
    commitment: Number = _parameter(0.5, 0.1, 1, "A bet of this share of the effective stack becomes all-in.")
    call_commitment: Number = _parameter(1, 0.1, 1, "A preflop call of this share of it becomes all-in or a fold.")

    rollouts: Whole = _parameter(300, 1, 100_000, "Deals behind each equity estimate.")
    read_open: Number = _parameter(0.22, 0.02, 0.95, "Share of hands credited to a raiser with three opponents left.")
    read_limp: Number = _parameter(0.38, 0.02, 0.95, "The same for a player who limps or calls before the flop.")
    read_push: Number = _parameter(0.55, 0.02, 0.98, "The same for a push against one opponent at 10 big blinds.")
    read_push_caution: Number = _parameter(1.35, 0, 5, "How much each further opponent is taken to narrow a push.")
    read_short: Number = _parameter(13, 0, 50, "Big blinds at or below which an all-in is read as a push, so as wide.")
    read_bet: Number = _parameter(0.5, 0.05, 1, "Share of holdings, by strength on the board, behind a tiny bet.")
    read_call: Number = _parameter(0.7, 0.05, 1, "The same for calling a tiny bet.")
    read_raise: Number = _parameter(0.42, 0.05, 1, "What each earlier raise on the street multiplies a share by.")
    read_size: Number = _parameter(0.75, 0.05, 0.95, "How much of a share the very largest bet takes away.")
    read_check: Number = _parameter(0.45, 0.02, 1, "Weight that a hand fit to bet keeps when its holder checks.")
    read_bluffs: Number = _parameter(0.75, 0.02, 1, "How much weight hands outside the credited share keep.")
    read_draws: Number = _parameter(0.8, 0, 1, "How much weight a draw of eight outs keeps.")
    read_blur: Number = _parameter(0.6, 0.02, 1, "Width of a range's soft edge, relative to the share credited.")

    def to_toml(self, path: PathLike | None = None) -> str:
        """The profile as TOML, with every parameter. With `path`, it is saved there too."""
        import tomli_w

        text = tomli_w.dumps(self.model_dump())
        if path is not None:
            refuse_all_but_a_profile(as_path("path", path))
            write_text(path, text, revises=[".toml"])
        return text


PARAMETERS = tuple(name for name in Profile.model_fields if name != "name")


def bounds(parameter: str) -> tuple[float, float]:
    limits = Profile.model_fields[parameter].metadata
    return limits[0].ge, limits[1].le


def profile(base: str | PathLike | Profile, /, *, encoding: str | None = None, **changes: Any) -> Profile:
    """A shipped profile by name, or one from a TOML file, with any of its parameters or its name changed.

    "ada" is today's Ada, and "ada@0.2" is Ada as release 0.2 shipped her. `encoding` is that of a file that is not
    UTF-8.

    >>> profile("emil", name="bold", bluff=0.3).bluff
    0.3
    """
    found = base if isinstance(base, Profile) else _find(base, encoding)
    made = Profile(**found.model_dump() | changes)
    made._origin = _Origin(found._origin.base, found._origin.given | set(changes))
    return made


def as_released(made: Profile, release: str) -> Profile:
    """What the call that made this profile gave in an earlier release."""
    base, shipped = made._origin.base, shipped_profiles()
    if base is None or f"{base}@{release}" not in shipped:
        return made
    changes = {
        name: value for name, value in made if name in made._origin.given or value != getattr(shipped[base], name)
    }
    return profile(shipped[f"{base}@{release}"], **changes | {"name": made.name})


@cache
def shipped_profiles() -> dict[str, Profile]:
    """Today's, then each as earlier releases shipped it. One that has not changed since needs no second file."""
    files = {path.stem: Profile(**tomllib.loads(path.read_text("utf-8"))) for path in sorted(_FOLDER.glob("*.toml"))}
    todays = {name: found for name, found in files.items() if "@" not in name}
    earlier = {
        f"{name}@{release}": files.get(f"{name}@{release}") or profile(found, name=f"{name}@{release}")
        for release in EARLIER_RELEASES
        for name, found in todays.items()
    }
    for name, found in todays.items():
        found._origin = _Origin(name)
    return todays | earlier


def names_a_file(text: object) -> bool:
    return not isinstance(text, str) or text.lower().endswith(".toml")


def _find(base: object, encoding: str | None) -> Profile:
    if names_a_file(base):
        path = as_path("profile", base)
        return _from_table({"name": path.stem} | read_toml(path, encoding, offer_encoding), path)
    return _shipped(base)


def _shipped(name: object) -> Profile:
    found = shipped_profiles().get(str(name).strip().lower())
    if found is None:
        raise InputError(f"no profile is called {shown(name)}; {suggestion(name, shipped_profiles())}")
    return found


def _from_table(values: dict[str, Any], source: object) -> Profile:
    """A profile from a TOML table, whose optional `base` names the shipped profile that fills in the rest."""
    values = dict(values)
    try:
        start = _shipped(values.pop("base")) if "base" in values else Profile()
    except InputError as error:
        raise InputError(f"{source}: base: {error}") from None
    if "encoding" in values:  # it would pass for the argument of that name
        raise InputError(f"{source}: encoding: no such parameter; leave it out, and save the file as UTF-8")
    try:
        return profile(start, **values)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def refuse_all_but_a_profile(path: Path) -> None:
    """Experiments, mended bots and other programs' settings are TOML too."""
    if path.suffix.lower() == ".toml":
        refuse_another_kind(path, "a profile", lambda path: set(read_toml(path)) <= {"name", "base", *PARAMETERS})
