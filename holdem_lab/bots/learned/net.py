"""`Net`: the weights of a learned bot, and the one file that holds them."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.learned.decide import MAX_LAYERS, MAX_WIDTH, ROWS_AT_ONCE
from holdem_lab.game.menu import MENU, MENU_SIZE
from holdem_lab.reading.features import FEATURE_COUNT, FEATURES
from holdem_lab.support.archives import ArchiveFormat, Arrays
from holdem_lab.support.compiling.floats import FLOAT_WIDTH
from holdem_lab.support.errors import InputError

MAX_BYTES = 8_000_000  # packed or unpacked: more than the widest and deepest net needs
NET_FILE = ArchiveFormat("holdem-lab learned bot", 1, "a learned bot", MAX_BYTES)
_LARGEST_WEIGHT = 1e3  # so that no sum can overflow

Layer = NDArray[np.float32]  # a row of biases, then a row for each input


@dataclass(frozen=True, eq=False)
class Net:
    """Rectified layers from the features to an opinion of each item of the menu."""

    layers: tuple[Layer, ...]

    @cached_property
    def padded(self) -> tuple[NDArray[np.float32], list[int]]:
        """All the weights in a row, and the widths, as compiled code takes them."""
        widths = [FEATURE_COUNT + -FEATURE_COUNT % ROWS_AT_ONCE]
        widths += [layer.shape[1] + -layer.shape[1] % FLOAT_WIDTH for layer in self.layers]
        layers = (
            np.pad(layer, [(0, 1 + inputs - len(layer)), (0, outputs - layer.shape[1])])
            for layer, inputs, outputs in zip(self.layers, widths, widths[1:], strict=False)
        )
        return np.concatenate([layer.ravel() for layer in layers]), widths

    @cached_property
    def digest(self) -> str:
        return sha256(repr(self.padded[1]).encode() + self.padded[0].astype("<f4").tobytes()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Net) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __getstate__(self) -> dict[str, Any]:
        return {"layers": self.layers}


def packed(net: Net, name: str, temperature: float) -> bytes:
    """A NumPy .npz archive of plain arrays."""
    entries = {"name": name, "temperature": temperature, "features": list(FEATURES), "menu": MENU}
    return NET_FILE.packed(entries | layers_of(net))


def unpacked(data: bytes) -> tuple[Net, object, object]:
    """The net, and its name and temperature, which the caller checks."""
    entries = NET_FILE.unpacked(data, "name", "temperature", "features", "menu")
    if entries["features"].tolist() != list(FEATURES) or entries["menu"].tolist() != list(MENU):
        raise InputError("has features or choices that this release does not know; upgrade it")
    return net_in(entries), entries["name"].tolist(), entries["temperature"].tolist()


def layers_of(net: Net) -> dict[str, Any]:
    return {f"layer_{number}": layer for number, layer in enumerate(net.layers)}


def net_in(entries: Arrays) -> Net:
    """The way back from `layers_of`, checked, since compiled code checks nothing."""
    if not (count := sum(name.startswith("layer_") for name in entries)):
        raise InputError("is damaged: it has no layer_0")
    layers, inputs = [entries.get(f"layer_{number}", np.empty(0)) for number in range(count)], FEATURE_COUNT
    for number, layer in enumerate(layers):
        if layer.dtype.kind != "f" or layer.ndim != 2 or len(layer) != inputs + 1 or not layer.size:
            raise InputError(f"is damaged: layer_{number} is not a table of numbers that fits the one before")
        if not (np.abs(layer) <= _LARGEST_WEIGHT).all():
            raise InputError(f"is damaged: layer_{number} holds NaN, or a weight beyond ±{_LARGEST_WEIGHT:,.0f}")
        if (inputs := layer.shape[1]) > MAX_WIDTH or count > MAX_LAYERS:
            raise InputError(f"is too large: a net has at most {MAX_LAYERS} layers of {MAX_WIDTH}")
    if inputs != MENU_SIZE:
        raise InputError(f"is damaged: its last layer has {inputs} outputs for {MENU_SIZE} choices")
    return Net(tuple(np.ascontiguousarray(layer, dtype=np.float32) for layer in layers))
