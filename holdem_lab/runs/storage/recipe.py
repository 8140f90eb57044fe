"""What decides play, as the manifest records it: writing it down, comparing it, and making a `Setup` of it again."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from holdem_lab import __version__
from holdem_lab.bots.baselines import BASELINES
from holdem_lab.bots.heuristic.profile import Profile
from holdem_lab.bots.lineup import Entrant, entrant
from holdem_lab.bots.python.files import FileBot, python_name
from holdem_lab.bots.python.fingerprint import fingerprint
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.runs.storage.manifest import MANIFEST, BotRecord, Manifest, PythonRecord
from holdem_lab.runs.storage.parts import blank_frames
from holdem_lab.support.errors import InputError, one_of, shown


def new_manifest(setup: Setup, tournaments: int) -> Manifest:
    return Manifest(
        behaviour_version=BEHAVIOUR_VERSION,
        written_by=f"holdem-lab {__version__}",
        tournaments=tournaments,
        seed=setup.seed,
        log=setup.log,
        luck=setup.luck,
        rules=setup.rules.model_dump(mode="json"),
        bots=[bot_record(each) for each in setup.entrants],
        columns={name: list(frame) for name, frame in blank_frames(setup.names, setup.log, setup.luck).items()},
        preflop_table={str(name): column.tolist() for name, column in setup.preflop_table.reset_index().items()},
        parts=[],
    )


def bot_record(bot: Entrant) -> BotRecord:
    """Everything that identifies a bot, as plain data."""
    if isinstance(bot.player, Profile):
        return BotRecord(name=bot.name, profile=bot.player.model_dump(exclude={"name"}))
    if isinstance(bot.player, str):
        return BotRecord(name=bot.name, baseline=bot.player)
    given_as = repr(bot.player) if isinstance(bot.player, FileBot) else python_name(bot.player)
    return BotRecord(name=bot.name, python=PythonRecord(given_as=given_as, sha256=fingerprint(bot.player)))


def differences(stored: Manifest, asked: Manifest) -> Iterator[str]:
    """Each way in which `asked` is another run than `stored`, in words. Its size is none of them."""
    for name in ("behaviour_version", "seed", "log", "luck"):
        yield from _changes("", {name: getattr(stored, name)}, {name: getattr(asked, name)})
    names = [[bot.name for bot in manifest.bots] for manifest in (stored, asked)]
    if names[0] != names[1]:
        yield f"its bots are {shown(names[0], 200)}, not {shown(names[1], 200)}"
        return
    for old, new in zip(stored.bots, asked.bots, strict=True):
        if old.profile and new.profile:
            yield from _changes(f"{shown(old.name)}.", Profile().model_dump() | old.profile, new.profile)
        elif old.python and new.python and old.python.sha256 != new.python.sha256:
            yield _other_code(old.name, old.python)
        elif (old.baseline, bool(old.python)) != (new.baseline, bool(new.python)):
            yield f"its {shown(old.name)} is another kind of bot"
    yield from _changes("rules.", Rules().model_dump(mode="json") | stored.rules, asked.rules)
    if stored.preflop_table != asked.preflop_table:
        yield "it was played from another preflop_table"
    if stored.columns != asked.columns:
        yield f"it has other columns, as {stored.written_by} wrote them"


def _changes(prefix: str, stored: Mapping[str, Any], asked: Mapping[str, Any]) -> Iterator[str]:
    for key, value in asked.items():
        if stored[key] != value:
            yield f"its {prefix}{key} is {shown(stored[key])}, not {shown(value)}"


def _other_code(name: str, python: PythonRecord) -> str:
    return f"its Python bot {shown(name)} (given as {python.given_as}) had other source code or settings"


def stored_rules(manifest: Manifest, folder: Path) -> Rules:
    known = {name: value for name, value in manifest.rules.items() if name in Rules.model_fields}
    return Rules.from_mapping(known, f"{folder / MANIFEST}: rules")


def restored_setup(manifest: Manifest, folder: Path, supplied: Sequence[Entrant]) -> Setup:
    """The setup that played a stored run, with its Python bots taken from `supplied`."""
    try:
        if manifest.behaviour_version != BEHAVIOUR_VERSION:
            raise InputError(
                f"it has behaviour version {manifest.behaviour_version} (from {manifest.written_by}), and the same "
                f"seed plays differently in this release's version {BEHAVIOUR_VERSION}"
            )
        by_hash = {fingerprint(each.player): each for each in supplied if callable(each.player)}
        entrants = tuple(_restored_bot(bot, by_hash) for bot in manifest.bots)
        return checked_setup(
            entrants,
            rules=manifest.rules,
            seed=manifest.seed,
            log=manifest.log,
            luck=manifest.luck,
            preflop_table=pd.DataFrame(manifest.preflop_table),
        )
    except InputError as error:
        raise InputError(f"{folder} cannot be played again: {error}") from None


def _restored_bot(bot: BotRecord, by_hash: Mapping[str, Entrant]) -> Entrant:
    if bot.python is None:
        if bot.profile is not None:
            return entrant(Profile.from_mapping({**bot.profile, "name": bot.name}, shown(bot.name)))
        # Checked first, since `entrant` would run a Python file that a manifest named here.
        return entrant(one_of("baseline", bot.baseline, BASELINES), bot.name)
    if bot.python.sha256 in by_hash:
        return entrant(by_hash[bot.python.sha256], bot.name)
    if any(each.name in (bot.name, bot.python.given_as) for each in by_hash.values()):
        raise InputError(f"{_other_code(bot.name, bot.python)} than the one supplied")
    raise InputError(
        f"its Python bot {shown(bot.name)} (given as {bot.python.given_as}) is not among those supplied; "
        "pass it, unchanged, with load(folder, bots=[...]), or on the command line after the folder"
    )
