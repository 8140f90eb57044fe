"""Scratch space whose arrays start on the processor's cache lines. A vector that straddles two takes twice as long."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

_LINE = 64  # bytes


def lined_up(fields: list[tuple[Any, ...]]) -> np.dtype[np.void]:
    """A record type that fills whole lines, and in which each field of a line or more starts one."""
    packed, offsets, end = np.dtype(fields), [], 0
    names = packed.names or ()
    for name in names:
        offsets.append(end + -end % (_LINE if packed[name].itemsize >= _LINE else packed[name].alignment))
        end = offsets[-1] + packed[name].itemsize
    formats = [packed[name] for name in names]
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": end + -end % _LINE}, True)


def lined_up_zeros(count: int, kind: np.dtype[Any]) -> NDArray[Any]:
    room = np.zeros(count * kind.itemsize + _LINE, dtype=np.uint8)
    return np.ndarray(count, kind, room, offset=-room.ctypes.data % _LINE)


def lined_up_copy(values: NDArray[Any]) -> NDArray[Any]:
    copy = lined_up_zeros(len(values), values.dtype)
    copy[:] = values
    return copy
