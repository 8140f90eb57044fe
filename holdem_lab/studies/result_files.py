"""Saves a search's results without ever losing a user's edit to them."""

import tomllib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import tomli_w

from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Policy
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_text, read_toml, write_text
from holdem_lab.support.notices import notify

_MAX_BYTES = 100_000_000


def save_tuned(path: Path, tuned: Policy, earlier_name: str, recorded: Collection[str]) -> None:
    """`earlier_name` is what it was called when last saved, and `recorded` are the parameters that it had then."""
    if not path.exists():
        write_text(path, tuned.file_text())
    elif not holds(path, tuned, recorded):
        if holds(path, tuned.named(earlier_name), recorded) and _text(path) == tomli_w.dumps(read_toml(path)):
            write_text(path, tuned.file_text())  # only the name changes, and there is no comment to lose
        else:
            _tell_kept(path)


def holds(path: Path, bot: Policy, required: Collection[str] = ()) -> bool:
    """Whether the file gives this bot's values. One from an earlier release lacks the parameters added since."""
    expected = tomllib.loads(bot.file_text())
    try:
        found = read_toml(path)
    except InputError:
        return False
    return found == {key: value for key, value in expected.items() if key in found or key in (*required, "name")}


def save_unless_edited(path: Path, text: str) -> None:
    if not path.exists():
        write_text(path, text)
    elif _text(path) != text:
        _tell_kept(path)


def save_bot_unless_edited(path: Path, bot: Learned) -> None:
    """A file that holds this net under another name is only renamed."""
    with suppress(InputError):
        if not path.exists() or policy_of(path, bot.name) == bot:
            bot.save(path)
            return
    _tell_kept(path)


def _text(path: Path) -> str | None:
    try:
        return read_text(path, _MAX_BYTES)
    except InputError:
        return None


def _tell_kept(path: Path) -> None:
    notify(f"{path} was edited, so it is kept as it is. To get the search's own back, move it and repeat the search")
