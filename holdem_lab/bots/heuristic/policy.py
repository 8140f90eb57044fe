"""A profile as a kind of bot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np

from holdem_lab.bots.heuristic.profile import (
    PARAMETERS,
    Profile,
    as_released,
    bounds,
    names_a_file,
    profile,
    shipped_profiles,
)
from holdem_lab.bots.policy import (
    PLAYS_A_PROFILE,
    Extras,
    Parameter,
    Policy,
    changed_values,
    renaming_caveat,
    with_changes,
)
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown

# More rollouts would only buy strength with time, and under one prize the payouts' weight would only drift.
_TUNED_ONLY_BY_NAME = ("rollouts", "icm_weight")


@dataclass(frozen=True)
class Heuristic(Policy):
    profile: Profile  # with the default name, so that equality is by play

    KIND, FILE = "profile", "profile.toml"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> Self | None:
        if not isinstance(bot, str | PathLike | Profile):
            return None
        if not names_a_file(bot) and str(bot).strip().lower() not in shipped_profiles():
            return None
        found = profile(bot, **changes)
        return cls(found.name, profile(found, name=Profile.model_fields["name"].default))

    @property
    def bot(self) -> Profile:
        return profile(self.profile, name=self.name)

    def seat(self, record: Record, extras: Extras) -> None:
        seat_profile(record, self.profile)
        if self.profile.icm_weight:
            extras.add(np.empty(0, dtype=np.float32))  # ICM is compiled only for a table that has extras

    def parameters(self) -> dict[str, Parameter]:
        return {
            name: Parameter(value, type(value), bounds(name), is_tuned=name not in _TUNED_ONLY_BY_NAME)
            for name, value in self.record().items()
        }

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, profile=profile(self.profile, **changes))

    def as_released(self, release: str) -> Self:
        return replace(self, profile=as_released(self.profile, release))

    def written(self, folder: Path | None = None) -> dict[str, Any]:
        return self.record()

    def file_text(self) -> str:
        return self.bot.to_toml()

    def record(self) -> dict[str, Any]:
        return {name: Profile.model_fields[name].annotation(getattr(self.profile, name)) for name in PARAMETERS}  # type: ignore[misc]

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Self:
        return cls(name, Profile.from_mapping(_with_defaults(name, record), shown(name)))

    def differences(self, stored: Any) -> Iterator[str]:
        return changed_values(f"{shown(self.name)}.", _with_defaults(self.name, stored), self.record())

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        """The shortest spelling, as a shipped profile with changes."""
        # These characters separate a profile's changes, and the ends of a value are stripped.
        typed = name if name == name.strip() and not set(name) & set(",:") else spare_name
        values = _with_defaults(name, record) | {"name": typed}

        def spelling(base: Profile) -> str:
            usual = base.model_dump()
            return with_changes(base.name, {key: value for key, value in values.items() if value != usual.get(key)})

        return min(map(spelling, shipped_profiles().values()), key=len), renaming_caveat(name, typed)


def _with_defaults(name: str, record: object) -> dict[str, Any]:
    """A record lacks the parameters that came after it, whose defaults play as it did."""
    if not isinstance(record, dict):
        raise InputError(f"the record of {shown(name)} is damaged: {shown(record)} is not a table of parameters")
    return Profile().model_dump() | record


def seat_profile(record: Record, numbers: Profile) -> None:
    record["decides"] = PLAYS_A_PROFILE
    for part in (record["profile"], record["reader"]):
        for name in set(part.dtype.names) & set(PARAMETERS):
            part[name] = getattr(numbers, name)
