"""A mended bot as a kind of bot. It asks the bot beneath it everything but the mends."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator

from holdem_lab.bots.mended.mend import TOP_LAYER, Mend
from holdem_lab.bots.policy import Extras, Parameter, Policy, checked_name, kind_called
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path, check_writable, read_toml, write_text
from holdem_lab.support.notices import notify
from holdem_lab.support.protection import refuse_another_kind
from holdem_lab.support.settings import Settings
from holdem_lab.support.text import counted

FORMAT, FORMAT_VERSION = "holdem-lab mended bot", 1
MAX_MENDS = 20_000
MAX_BYTES = 25_000_000  # room for that many, above the largest net

ReadBot = Callable[[str, object, Path], Policy]
_being_read: ContextVar[tuple[str, ...]] = ContextVar("mended files", default=())


class _Written(Settings):
    """A file, or a manifest's record."""

    format: str = FORMAT
    format_version: Literal[1] = 1
    name: Annotated[Any, AfterValidator(checked_name)] = None
    base: Any
    mends: list[Mend]


@dataclass(frozen=True, repr=False)
class Mended(Policy):
    """A bot that plays as another does, except in some kinds of spot."""

    base: Policy
    mends: tuple[Mend, ...]

    KIND, FILE = "mended", "mended.toml"

    @classmethod
    def of(cls, bot: Policy, mends: Sequence[Mend], name: str) -> Self:
        """Mends of a mended bot are a further layer."""
        base, earlier = (bot.base, bot.mends) if isinstance(bot, Mended) else (bot.named("base"), ())
        layer = max((mend.layer + 1 for mend in earlier), default=0)
        return cls(checked_name(name), base, (*earlier, *(mend.model_copy(update={"layer": layer}) for mend in mends)))

    @staticmethod
    def is_written_in(values: Mapping[str, Any]) -> bool:
        return "mends" in values or values.get("format") == FORMAT

    @classmethod
    def from_file(cls, path: Path, values: Mapping[str, Any], read_bot: ReadBot) -> Self:
        """In place of `read`, as the base may be of any kind. `values` are the file's."""
        return cls.from_values(values, path, path.stem, lambda: _base_of(path, values["base"], read_bot))

    @classmethod
    def from_values(cls, values: Mapping[str, Any], source: object, name: str, base: Callable[[], Policy]) -> Self:
        """From a TOML table, whose `base` is read once the rest is found sound. `name` is for one that has none."""
        written = _checked_values(values, source)
        for number, mend in enumerate(written.mends):
            for doubt in mend.doubts():
                notify(f"{source}: mends[{number}].{doubt}")
        found = cls.of(base(), (), name if written.name is None else written.name)
        above = max((mend.layer + 1 for mend in found.mends), default=0)
        own = (mend.model_copy(update={"layer": mend.layer + above}) for mend in written.mends)
        mends = (*found.mends, *sorted(own, key=lambda mend: mend.layer))
        _refuse_too_many(mends, source)
        return replace(found, mends=mends)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .toml file, which then names this bot wherever a profile's file may."""
        path = checked_file(path)
        write_text(path, self.file_text(path.absolute().parent), revises=[".toml"])

    @property
    def player(self) -> Callable[..., Any] | None:
        return self.base.player

    @property
    def remembers(self) -> bool:
        return self.base.remembers

    def seat(self, record: Record, extras: Extras) -> None:
        self.base.seat(record, extras)
        if self.mends:
            record["mends"] = extras.add(np.array([mend.numbers() for mend in self.mends]))

    def parameters(self) -> dict[str, Parameter]:
        return self.base.parameters()

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, base=self.base.changed(changes))

    def refusal(self, cause: str) -> InputError:
        return self.base.refusal(cause)

    def weights(self) -> tuple[NDArray[np.float32], ...]:
        return self.base.weights()

    def as_released(self, release: str) -> Self:
        return replace(self, base=self.base.as_released(release))

    def file_text(self, folder: Path | None = None) -> str:
        import tomli_w

        heading = {"format": FORMAT, "format_version": FORMAT_VERSION, "name": self.name}
        values = heading | {"base": self.base.written(folder), "mends": self._plain_mends()}
        _checked_values(values, f"{shown(self.name)} cannot be saved")
        return tomli_w.dumps(values)

    def record(self) -> dict[str, Any]:
        return {"base": {self.base.KIND: self.base.record()}, "mends": self._plain_mends()}

    def _plain_mends(self) -> list[dict[str, Any]]:
        return [mend.model_dump(mode="json", exclude_defaults=True) for mend in self.mends]

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Self:
        kind, base, mends = _parts(name, record)
        bases = [each.base if isinstance(each, Mended) else each for each in supplied]
        return cls(name, kind_called(kind, name).restored(name, base, bases).named("base"), mends)

    def differences(self, stored: Any) -> Iterator[str]:
        kind, base, mends = _parts(self.name, stored)
        # Release 0.3 stored mends that can never apply. Its runs carry on once they are deleted from the file.
        then, now = ([mend for mend in each if not any(mend.impossible_bounds())] for each in (mends, self.mends))
        if then != now or kind != self.base.KIND:
            yield f"its {shown(self.name)} has other mends, or mends another kind of bot"
        else:
            yield from self.base.named(self.name).differences(base)

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        return f"{spare_name}.toml", f"“{name}” is a mended bot: save it as {spare_name}.toml first."

    def __repr__(self) -> str:
        return f"<Mended bot {self.name}: {counted(len(self.mends), 'mend')}>"


def checked_file(given: object) -> Path:
    """Where a mended bot may be saved: in a new .toml file, or over another mended bot."""
    path = as_path("path", given)
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: a mended bot's file must end in .toml")
    refuse_another_kind(path, "a mended bot", lambda path: "mends" in read_toml(path, max_bytes=MAX_BYTES))
    check_writable("path", path, revises=[".toml"])
    return path


def _checked_values(values: Mapping[str, Any], source: object) -> _Written:
    """Those of a file, to be read or written. A stored run is not held to this, since it must always open."""
    if (form := values.get("format", FORMAT)) != FORMAT:
        raise InputError(f'{source}: format: is {shown(form)}, not "{FORMAT}"; correct it, or name another file')
    if (version := values.get("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise InputError(f"{source}: has format version {shown(version)}, and this release reads {FORMAT_VERSION}")
    written = _Written.from_mapping(values, source)
    _refuse_too_many(written.mends, source)
    for number, mend in enumerate(written.mends):
        if fault := next(mend.impossible_bounds(), None):
            raise InputError(f"{source}: mends[{number}].{fault}")
    return written


def _refuse_too_many(mends: Sequence[Mend], source: object) -> None:
    if len(mends) > MAX_MENDS or any(mend.layer > TOP_LAYER for mend in mends):
        raise InputError(
            f"{source}: mends: with those of its base, there may be {MAX_MENDS:,}, in layers up to {TOP_LAYER:,}; "
            "leave some out"
        )


def _base_of(path: Path, base: object, read_bot: ReadBot) -> Policy:
    if (real := os.path.realpath(path)) in (above := _being_read.get()):
        raise InputError(f"{path}: leads back to this file")
    token = _being_read.set((*above, real))
    try:
        return read_bot(f"{path}: base", base, path.parent)
    except RecursionError:
        if above:
            raise
        raise InputError(
            f"{path}: base: too many files each name the next; put their mends in one, as layers"
        ) from None
    finally:
        _being_read.reset(token)


def _parts(name: str, record: object) -> tuple[str, Any, tuple[Mend, ...]]:
    """The kind of the bot beneath, its record, and the mends."""
    if not isinstance(record, dict) or not isinstance(record.get("base"), dict) or len(record["base"]) != 1:
        raise InputError(f"the record of {shown(name)} is damaged: it needs a base and mends")
    ((kind, base),) = record["base"].items()
    return kind, base, tuple(_Written.from_mapping(record, shown(name)).mends)
