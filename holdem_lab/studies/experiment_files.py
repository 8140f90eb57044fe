"""Finds the bots and files that an experiment names. A relative path starts at the experiment's own folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from holdem_lab.bots.heuristic.profile import names_a_file, profile, profile_from_mapping
from holdem_lab.bots.lineup import MAX_BOTS, Entrant, entrant
from holdem_lab.bots.python.files import names_python_file
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import as_path


@dataclass(frozen=True)
class ExperimentFiles:
    """`key` is where a value stands in the experiment, such as "bots[2]". Errors start with it."""

    folder: Path

    def path(self, key: str, value: object) -> Path:
        return self.folder / as_path(key, value.replace("\\", "/") if isinstance(value, str) else value)

    def bots(self, key: str, value: object) -> list[Entrant]:
        """A list of bots, or a table of them by name."""
        if not isinstance(value, list | dict) or not 1 <= len(value) <= MAX_BOTS:
            raise InputError(f'{key}: must list 1 to {MAX_BOTS} bots, as in ["ada", "bruno"], not {shown(value)}')
        if isinstance(value, dict):
            return [self.bot(f"{key}.{name}", each, name) for name, each in value.items()]
        return [self.bot(f"{key}[{number}]", each) for number, each in enumerate(value)]

    def bot(self, key: str, value: object, name: str | None = None) -> Entrant:
        """A shipped bot's name, a profile file, `file.py:function`, or a table of `base` and parameters."""
        if isinstance(value, dict):
            value = self._inline_profile(key, value)
        elif not isinstance(value, str):
            raise InputError(f"{key}: a bot is a name, a file, or a table of parameters, not {shown(value)}")
        elif names_python_file(value) or names_a_file(value.strip()):
            value = str(self.path(key, value.strip()))
        try:
            return entrant(value, name)
        except InputError as error:
            raise InputError(f"{key}: {error}") from error.__cause__

    def _inline_profile(self, key: str, values: dict[str, Any]) -> object:
        if isinstance(base := values.get("base"), str) and names_a_file(base):
            try:
                start = profile(self.path("base", base)).model_dump()
            except InputError as error:
                raise InputError(f"{key}.base: {error}") from None
            values = start | {parameter: value for parameter, value in values.items() if parameter != "base"}
        try:
            return profile_from_mapping(values, key)
        except InputError as error:
            raise InputError(str(error).replace(f"{key}: ", f"{key}.", 1)) from None
