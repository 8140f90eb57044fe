"""A program, as the bot beneath a guest."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Self

from holdem_lab.bots.guests.process import Command
from holdem_lab.bots.policy import ASKS_PYTHON, MAX_NAME_LENGTH, Extras, Policy, checked_name
from holdem_lab.support.compiling.kernel import Record
from holdem_lab.support.errors import InputError, shown


@dataclass(frozen=True)
class Program(Policy):
    command: Command

    KIND = "program"

    @classmethod
    def of(cls, words: object, folder: Path) -> Self:
        """Named after its own file."""
        if not isinstance(words, list | tuple) or not words:
            raise InputError(f'command: must be a list of words, such as ["node", "bot.js"], not {shown(words)}')
        for word in words:
            if not isinstance(word, str | PathLike) or "\0" in str(word):
                raise InputError(f"command: each word must be text in quotes, not {shown(word)}")
        if os.name != "posix":
            raise InputError("command: programs play on Linux and macOS; on Windows, use WSL")
        command = Command(tuple(map(os.fspath, words)), os.path.abspath(folder))  # noqa: PTH100 (it drops "..")
        first = command.words[0]
        if not shutil.which(folder.absolute() / first if "/" in first else first):
            raise InputError(f"command: {shown(first, 200)} {_why_it_cannot_run(first, folder)}")
        return cls(checked_name(Path(_own_file(command) or first).stem[:MAX_NAME_LENGTH]), command)

    def seat(self, record: Record, extras: Extras) -> None:
        record["decides"] = ASKS_PYTHON

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"command": list(self.command.words)}
        if (own := _own_file(self.command)) and os.access(own, os.R_OK):
            with own.open("rb") as file:
                record["sha256"] = hashlib.file_digest(file, "sha256").hexdigest()
        return record

    @classmethod
    def restored(cls, name: str, record: Any, supplied: Sequence[Policy]) -> Policy:
        """Never from the record's own command: opening a folder must not run anything."""
        for each in supplied:
            if isinstance(each, cls) and each.record() == record:
                return each.named(name)
        raise InputError(f"its program {shown(name)} is not among those supplied")

    def differences(self, stored: Any) -> Iterator[str]:
        words, asked = stored.get("command") if isinstance(stored, dict) else None, self.record()
        if words != asked["command"]:
            yield f"its {shown(self.name)} has the command {shown(words, 200)}, not {shown(asked['command'], 200)}"
        elif stored != asked:
            yield f"its {shown(self.name)} was played by another version of {_own_file(self.command) or words[0]}"


def _own_file(command: Command) -> Path | None:
    """Such as ./bot, or the bot.js of `node bot.js`. Any other file in a command may be one that it writes."""
    first, *arguments = command.words
    words = [first] if "/" in first and not first.startswith("/") else [*arguments, *[first] * ("/" in first)]
    return next(filter(os.path.isfile, (Path(command.folder, word) for word in words)), None)


def _why_it_cannot_run(first: str, folder: Path) -> str:
    if os.path.isfile(folder / first):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        if "/" not in first:
            return f"is not on the PATH; write ./{first} for the file here, or name its interpreter first"
        return "cannot be run; make it executable, or name its interpreter first"
    if " " in first:
        return 'is not found; no shell reads a command, so give each word apart, as in ["node", "bot.js"]'
    return f"is not found in {folder.absolute()}" if "/" in first else "is not installed, or not on the PATH"
