"""What decides play, as the manifest records it: writing it down, comparing it, and making a `Setup` of it again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import pandas as pd

from holdem_lab import __version__
from holdem_lab.bots.guests.hosting import current_visit
from holdem_lab.bots.lineup import kind_called
from holdem_lab.bots.policy import EARLIER_RELEASES, RELEASE, Policy, changed_values
from holdem_lab.engine.setup import Setup, checked_setup
from holdem_lab.engine.state import BEHAVIOUR_VERSION
from holdem_lab.game.rules import Rules
from holdem_lab.runs.storage.manifest import MANIFEST, BotRecord, Manifest
from holdem_lab.runs.storage.parts import blank_frames
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.folders import Index, WorkFolder
from holdem_lab.support.notices import notify


def new_manifest(setup: Setup, tournaments: int) -> Manifest:
    blanks = blank_frames(setup.names, setup.log, setup.luck, setup.score)
    return Manifest(
        behaviour_version=BEHAVIOUR_VERSION,
        written_by=f"holdem-lab {__version__}",
        profiles_of=setup.release,
        board_makes_a_hand=setup.board_makes_a_hand,
        tournaments=tournaments,
        seed=setup.seed,
        log=setup.log,
        luck=setup.luck,
        rotations=setup.rotations if setup.rotations > 1 else None,
        rules=setup.rules.model_dump(mode="json"),
        bots=[bot_record(each) for each in setup.bots],
        columns={name: list(frame) for name, frame in blanks.items()},
        preflop_table={str(name): column.tolist() for name, column in setup.preflop_table.reset_index().items()},
        parts=[],
    )


class PlayedFolder(WorkFolder[Index]):
    """Work that plays tournaments. It is the same work only with the same bots, rules and seed."""

    _setups: Sequence[Setup]

    def recipes(self, index: Index) -> Sequence[Manifest]:
        """The `new_manifest` of each setup that it plays."""
        raise NotImplementedError

    def as_it_began(self, setups: Sequence[Setup]) -> list[Setup]:
        """As the release that began the folder understood them, so that the same call carries on with the same bots."""
        if not (begun := self.begun()):
            return list(setups)
        recipe = self.recipes(begun)[0]
        if recipe.profiles_of in EARLIER_RELEASES:
            setups = [setup.as_released(recipe.profiles_of) for setup in setups]
        return [replace(setup, board_makes_a_hand=recipe.board_makes_a_hand) for setup in setups]

    @contextmanager
    def playing(self, setups: Sequence[Setup], asked: Index) -> Iterator[Self]:
        """`claimed`, for the `setups` that `as_it_began` gave and `asked` describes."""
        self._setups = setups
        with self.claimed(asked):
            if (release := setups[0].release) != RELEASE:
                notify(
                    f"{self.path} was begun by release {release}, so it carries on with the bots and parameters that "
                    f'it holds: there, "ada" means ada@{release}, and so on. For today\'s, choose a new folder.'
                )
            if visit := current_visit.get():
                visit.faults.add(getattr(self.index, "faults", None) or ())
            yield self

    def commit(self, **changes: Any) -> None:
        """An index that has `faults` keeps those of the work so far, for its result after resuming."""
        if changes and "faults" in self.MODEL.model_fields and (visit := current_visit.get()):
            changes["faults"] = visit.faults.tallies() or None
        super().commit(**changes)

    def differences(self, stored: Index, asked: Index) -> Iterator[str]:
        for old, new, setup in zip(self.recipes(stored), self.recipes(asked), self._setups, strict=False):
            yield from _differences(old, new, setup.bots)
        yield from super().differences(stored, asked)


def bot_record(bot: Policy) -> BotRecord:
    return BotRecord(name=bot.name, **{bot.KIND: bot.record()})


def kind_of(bot: BotRecord) -> type[Policy]:
    return kind_called(bot.kind, bot.name)


def _differences(stored: Manifest, asked: Manifest, bots: Sequence[Policy]) -> Iterator[str]:
    """Each way in which `asked`, the manifest of `bots`, is another run than `stored`. Its size is none."""
    for name in ("behaviour_version", "profiles_of", "seed", "log", "luck"):
        yield from changed_values("", {name: getattr(stored, name)}, {name: getattr(asked, name)})
    if bool(stored.rotations) != bool(asked.rotations):
        yield f"its deals are {'' if stored.rotations else 'not '}duplicate"
    names = [[bot.name for bot in manifest.bots] for manifest in (stored, asked)]
    if names[0] != names[1]:
        yield f"its bots are {shown(names[0], 200)}, not {shown(names[1], 200)}"
        return
    for old, new in zip(stored.bots, bots, strict=True):
        if old.kind == new.KIND:
            yield from new.differences(old.content)
        else:
            yield f"its {shown(old.name)} is another kind of bot"
    yield from changed_values("rules.", Rules().model_dump(mode="json") | stored.rules, asked.rules)
    if stored.preflop_table != asked.preflop_table:
        yield "it was played from another preflop_table"
    if stored.columns != asked.columns:
        yield f"it has other columns, as {stored.written_by} wrote them"


def stored_rules(manifest: Manifest, folder: Path) -> Rules:
    known = {name: value for name, value in manifest.rules.items() if name in Rules.model_fields}
    return Rules.from_mapping(known, f"{folder / MANIFEST}: rules")


def restored_setup(manifest: Manifest, folder: Path, supplied: Sequence[Policy]) -> Setup:
    """The setup that played a stored run, with its Python bots taken from `supplied`."""
    try:
        if manifest.behaviour_version != BEHAVIOUR_VERSION:
            raise InputError(
                f"it has behaviour version {manifest.behaviour_version} (from {manifest.written_by}), and the same "
                f"seed plays differently in this release's version {BEHAVIOUR_VERSION}"
            )
        if manifest.profiles_of not in (RELEASE, *EARLIER_RELEASES):
            raise InputError(f"it was played with the profiles of {manifest.written_by}; upgrade this release")
        supplied = [each.as_released(manifest.profiles_of) for each in supplied]
        setup = checked_setup(
            tuple(kind_of(bot).restored(bot.name, bot.content, supplied) for bot in manifest.bots),
            rules=manifest.rules,
            seed=manifest.seed,
            log=manifest.log,
            luck=manifest.luck,
            preflop_table=pd.DataFrame(manifest.preflop_table),
        )
        setup = replace(setup, rotations=manifest.rotations or 1)
        return replace(setup, release=manifest.profiles_of, board_makes_a_hand=manifest.board_makes_a_hand)
    except InputError as error:
        raise InputError(f"{folder} cannot be played again: {error}") from None
