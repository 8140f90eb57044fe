"""`guest`: makes a guest of a Python bot or a program."""

import re
from collections.abc import Sequence
from pathlib import Path

from holdem_lab.bots.guests.policy import Guest
from holdem_lab.bots.guests.program import Program
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot
from holdem_lab.support.errors import InputError, shown


def guest(
    bot: Bot | Sequence[str],
    *,
    name: str | None = None,
    timeout: float | None = None,
    concurrency: int | None = None,
    on_fault: str | None = None,
    remembers: bool | None = None,
) -> Guest:
    """Seats a bot that may be slow or go wrong. Its faults are repaired and counted, and its choices kept for replays.

    `bot` is a function or `Player`, which may be async and may answer in words, or the command of a program as a list
    of words. The command is run as it stands, with your rights, and never by a shell.

    - `timeout`: seconds for a decision. By default 10 for a program, and no limit in Python.
    - `concurrency`: how many of its decisions may be under way at once, each at a table of its own. By default 1.
    - `on_fault`: "repair", the default, plays the nearest legal raise, or else checks or folds. "stop" raises an error.
    - `remembers=False` declares that each choice depends on that decision alone. A program is then sent no events, and
      may be used in studies that ask about hands which never happened.

    >>> guest(lambda view, rng: "raise to 60", name="sixty")
    <Guest sixty>
    """
    terms = {"timeout": timeout, "concurrency": concurrency, "on_fault": on_fault, "remembers": remembers}
    is_command = isinstance(bot, list | tuple) and not callable(bot)
    if isinstance(bot, str) and " " in bot.strip() and not re.search(r"\.(py\s*:|toml)", bot, re.IGNORECASE):
        raise InputError(f"bot: no shell reads a command, so give its words as a list: {shown(bot.split(), 200)}")
    base = Program.of(bot, Path()) if is_command else policy_of(bot)
    found = Guest.of(base, {key: value for key, value in terms.items() if value is not None})
    return found if name is None else found.named(name)
