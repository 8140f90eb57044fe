"""The files of a search or a learner: reading its index, and saving its results without losing a user's edit."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

import tomli_w
from pydantic import BaseModel, ValidationError

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Policy
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_text, read_toml, replacing, write_text
from holdem_lab.support.notices import notify

_MAX_BYTES = 100_000_000

Index = TypeVar("Index", bound=BaseModel)


def read_index(path: Path, model: type[Index], max_bytes: int) -> Index:
    try:
        return model.model_validate_json(read_text(path, max_bytes))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise InputError(f"{path}: is damaged, or from a later release: {where} {first['msg']}") from None


def save_tuned(path: Path, tuned: Policy, earlier_name: str, recorded: Collection[str] = ()) -> None:
    """`earlier_name` is what it was called when last saved, and `recorded` are the parameters that it had then."""
    if path.exists():
        if holds(path, tuned, recorded):
            return
        # A new name alone may replace it, if there is no comment to lose.
        is_renamed = holds(path, tuned.named(earlier_name), recorded)
        if not is_renamed or (path.suffix == ".toml" and _text(path) != tomli_w.dumps(read_toml(path))):
            _tell_kept(path)
            return
    with replacing(path) as scratch:
        scratch.write_bytes(tuned.file_bytes())


def holds(path: Path, bot: Policy, required: Collection[str] = ()) -> bool:
    """Whether the file gives this bot's values. One from an earlier release lacks the parameters added since."""
    try:
        if path.suffix != ".toml":
            return policy_of(path) == bot
        expected, found = tomllib.loads(bot.file_text()), read_toml(path)
    except InputError:
        return False
    return found == {key: value for key, value in expected.items() if key in found or key in (*required, "name")}


def save_unless_edited(path: Path, text: str) -> None:
    if not path.exists():
        write_text(path, text)
    elif _text(path) != text:
        _tell_kept(path)


def _text(path: Path) -> str | None:
    try:
        return read_text(path, _MAX_BYTES)
    except InputError:
        return None


def _tell_kept(path: Path) -> None:
    notify(f"{path} was edited, so it is kept as it is. To get the search's own back, move it and repeat the search")
