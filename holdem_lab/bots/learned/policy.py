"""A net as a kind of bot."""

import base64
import binascii
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Self

from pydantic import Field

from holdem_lab.bots.learned.net import MAX_BYTES, NET_FILE, Layer, Net, packed, unpacked
from holdem_lab.bots.policy import PLAYS_A_NET, Extras, Parameter, Policy, checked_name
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import read_bytes
from holdem_lab.support.settings import Number, Settings

_FOLDER = Path(__file__).with_name("shipped")
SHIPPED = tuple(sorted(path.stem for path in _FOLDER.glob("*.npz")))
_HOTTEST = 1.0


class _Parameters(Settings):
    temperature: Number = Field(ge=0, le=_HOTTEST)


@dataclass(frozen=True, repr=False)
class Learned(Policy):
    """A learned bot. At a `temperature` of 0 it takes the choice that it thinks best; above that it mixes."""

    net: Net
    temperature: float = 0.0

    KIND, FILE = "learned", "bot.npz"

    @classmethod
    def read(cls, bot: object, changes: Mapping[str, Any]) -> "Learned | None":
        if isinstance(bot, str) and bot.strip().lower() in SHIPPED:
            return _shipped(bot.strip().lower()).changed(changes)
        if not isinstance(bot, str | PathLike) or not str(bot).lower().endswith(".npz"):
            return None
        return _unpacked(read_bytes(bot, MAX_BYTES), bot).changed(changes)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a .npz file, which then names this bot wherever a profile's file may."""
        NET_FILE.save(path, self.file_bytes())

    def file_bytes(self) -> bytes:
        return packed(self.net, self.name, self.temperature)

    @property
    def remembers(self) -> bool:
        return True

    def seat(self, record: Record, extras: Extras) -> None:
        (weights, widths), net = self.net.padded, record["net"]
        record["decides"], net["weights"], net["temperature"] = PLAYS_A_NET, extras.add(weights), self.temperature
        net["layers"], net["widths"][: len(widths)] = len(widths) - 1, widths

    def parameters(self) -> dict[str, Parameter]:
        return {"temperature": Parameter(self.temperature, float, (0, _HOTTEST))}

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return replace(self, **_Parameters(**{"temperature": self.temperature, **changes}).model_dump())

    def written(self, folder: Path | None = None) -> str | dict[str, Any]:
        return self._shipped_spelling() or {self.KIND: self.record()}

    @classmethod
    def from_table(cls, table: Mapping[str, Any]) -> "Learned | None":
        return cls.restored(cls.KIND, table[cls.KIND], ()) if list(table) == [cls.KIND] else None

    def weights(self) -> tuple[Layer, ...]:
        return self.net.layers

    def record(self) -> dict[str, Any]:
        """The whole net, so that a stored run needs no other file."""
        return {"temperature": self.temperature, "npz": base64.b64encode(packed(self.net, "net", 0.0)).decode()}

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> "Learned":
        try:
            data, changes = base64.b64decode(record["npz"], validate=True), {"temperature": record["temperature"]}
        except (TypeError, KeyError, ValueError, binascii.Error):
            raise InputError(f"the record of {shown(name)} is damaged: it needs a temperature and a net") from None
        return _unpacked(data, f"the net of {shown(name)}").changed(changes).named(name)

    def differences(self, stored: Any) -> Iterator[str]:
        earlier = self.restored(self.name, stored, ())
        if earlier.temperature != self.temperature:
            yield f"its {shown(self.name)}.temperature is {earlier.temperature}, not {self.temperature}"
        if earlier.net != self.net:
            yield f"its {shown(self.name)} has another net"

    @classmethod
    def typed(cls, name: str, record: Any, spare_name: str) -> tuple[str, str]:
        bot = cls.restored(name, record, ())
        if (spelling := bot._shipped_spelling()) and spelling.partition(":")[0] == name:
            return spelling, ""
        return f"{spare_name}.npz", f"“{name}” is a learned bot: save it as {spare_name}.npz first."

    def _shipped_spelling(self) -> str | None:
        for name in SHIPPED:
            if _shipped(name).net == self.net:
                return name + f":temperature={self.temperature}" * (_shipped(name).temperature != self.temperature)
        return None

    def __repr__(self) -> str:
        return f"<Learned bot {self.name}: {'mixes its choices' if self.temperature else 'takes its best choice'}>"


@cache
def _shipped(name: str) -> Learned:
    return _unpacked((_FOLDER / f"{name}.npz").read_bytes(), name)


def _unpacked(data: bytes, source: object) -> Learned:
    try:
        net, name, temperature = unpacked(data)
        return Learned(checked_name(name), net).changed({"temperature": temperature})
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
