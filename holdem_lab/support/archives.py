"""NumPy .npz archives of plain arrays, read so that no file can run code or take more memory than its limit."""

import io
import math
import sys
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import PathLike, as_path, replacing
from holdem_lab.support.protection import format_of, refuse_another_kind

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class ArchiveFormat:
    """A kind of file that users keep. Errors about its bytes are to follow the file's name."""

    name: str  # begins with "holdem-lab "
    version: int
    holds: str  # for messages: "a learned bot"
    max_bytes: int  # packed or unpacked

    def packed(self, entries: Mapping[str, Any]) -> bytes:
        whole: dict[str, Any] = {"format": self.name, "format_version": self.version, **entries}
        np.savez_compressed(file := io.BytesIO(), **whole)
        return file.getvalue()

    def unpacked(self, data: bytes, *needed: str) -> Arrays:
        arrays = arrays_in(data, self.max_bytes)
        if arrays.get("format", np.array(0)).tolist() != self.name:
            raise InputError(f"is not {self.holds}'s file")
        if (version := arrays.get("format_version", np.array(None)).tolist()) != self.version:
            raise InputError(f"has format version {shown(version)}, and this release reads {self.version}; upgrade it")
        if missing := set(needed) - arrays.keys():
            raise InputError(f"is damaged: it has no {min(missing)}")
        return arrays

    def save(self, given: PathLike, data: bytes) -> None:
        """In a new file, or over another of this format."""
        if (path := as_path("path", given)).suffix.lower() != ".npz":
            raise InputError(f"{given}: {self.holds}'s file must end in .npz")
        refuse_another_kind(path, self.holds, lambda path: format_of(path) == self.name)
        with replacing(path, revises=[".npz"]) as scratch:
            scratch.write_bytes(data)


def arrays_in(data: bytes, max_bytes: int) -> Arrays:
    """Arrays of numbers or text, by name. An error's message is to follow the file's name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(each.file_size for each in members) > max_bytes:
                raise InputError(f"is larger than the limit of {max_bytes:,} bytes when unpacked")
            return {each.filename.removesuffix(".npy"): _array(archive, each, max_bytes) for each in members}
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy's parser of headers raise a dozen kinds between them
        raise InputError(f"is damaged, or is not an archive of plain arrays ({shown(str(error), 100)})") from None


def _array(archive: zipfile.ZipFile, member: zipfile.ZipInfo, max_bytes: int) -> NDArray[Any]:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("NumPy does not pack it so")
    with archive.open(member) as file:
        if np.lib.format.read_magic(file) != (1, 0):
            raise ValueError("a header is too long")
        shape, _, dtype = np.lib.format.read_array_header_1_0(file)
        if dtype.kind not in "biufSU":
            raise ValueError("it holds records or a pickle")
        # An array with no bytes can still have rows without end.
        cells = math.prod(max(length, 1) for length in shape)
        if math.prod(shape) * dtype.itemsize != member.file_size - file.tell() or cells > max_bytes:
            raise ValueError("an array is not of the shape that its header gives")
        file.seek(0)
        array: NDArray[Any] = np.lib.format.read_array(file, allow_pickle=False)
    if dtype.kind == "U" and (np.frombuffer(array.tobytes(), f"{dtype.str[0]}u4") > sys.maxunicode).any():
        raise ValueError("its text is not Unicode")
    return array
