"""The files of a search or a learner: checking its index, and saving its results without losing a user's edit."""

import math
import tomllib
from collections.abc import Collection
from pathlib import Path

import pandas as pd
import tomli_w

from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Policy
from holdem_lab.studies.compare import Comparison
from holdem_lab.support.errors import InputError
from holdem_lab.support.files import read_text, read_toml, replacing, write_text
from holdem_lab.support.notices import notify
from holdem_lab.support.protection import HISTORY_FILE

_MAX_BYTES = 100_000_000


def check_progress(done: int, planned: float, holdout: Comparison | None) -> None:
    """For an index's validator. `done` and `planned` count generations or rounds."""
    if done > planned or (holdout and done != planned):
        raise ValueError("what it has done does not fit its plan")
    if holdout:
        figures = holdout.first_prize, holdout.second_prize, holdout.difference, holdout.se, holdout.low, holdout.high
        is_counted = 0 <= holdout.diverged <= holdout.tournaments < 2**63 and holdout.tournaments > 0
        if not (is_counted and 0 <= holdout.capped <= 2 * holdout.tournaments and all(map(math.isfinite, figures))):
            raise ValueError("its holdout is not the result of a comparison")


def save_results(
    folder: Path, bot: Policy, history: pd.DataFrame, earlier_name: str, recorded: Collection[str] = ()
) -> None:
    save_tuned(folder / str(bot.FILE), bot, earlier_name, recorded)
    path, text = folder / HISTORY_FILE, history.to_csv(lineterminator="\n")
    if not path.exists():
        write_text(path, text)
    elif _text(path) != text:
        _tell_kept(path)


def remove_results(folder: Path, bot: Policy, history: pd.DataFrame) -> None:
    """To make way for those of a longer search. A file that was edited stays."""
    path = folder / str(bot.FILE)
    if _text(path) == bot.file_text() if path.suffix == ".toml" else holds(path, bot):
        path.unlink()
    if _text(path := folder / HISTORY_FILE) == history.to_csv(lineterminator="\n"):
        path.unlink()


def save_tuned(path: Path, tuned: Policy, earlier_name: str, recorded: Collection[str] = ()) -> None:
    """`earlier_name` is what it was called when last saved, and `recorded` are the parameters that it had then."""
    if path.exists():
        if holds(path, tuned, recorded):
            return
        # A new name alone may replace it, if there is no comment to lose.
        is_renamed = holds(path, tuned.named(earlier_name), recorded)
        if not is_renamed or (
            path.suffix == ".toml" and _text(path) != tomli_w.dumps(read_toml(path, max_bytes=_MAX_BYTES))
        ):
            _tell_kept(path)
            return
    with replacing(path) as scratch:
        scratch.write_bytes(tuned.file_bytes())


def holds(path: Path, bot: Policy, required: Collection[str] = ()) -> bool:
    """Whether the file gives this bot's values. One from an earlier release lacks the parameters added since."""
    try:
        if path.suffix != ".toml":
            return policy_of(path) == bot
        expected, found = tomllib.loads(bot.file_text()), read_toml(path, max_bytes=_MAX_BYTES)
    except InputError:
        return False
    return found == {key: value for key, value in expected.items() if key in found or key in (*required, "name")}


def _text(path: Path) -> str | None:
    try:
        return read_text(path, _MAX_BYTES)
    except InputError:
        return None


def _tell_kept(path: Path) -> None:
    notify(f"{path} was edited, so it is kept as it is. To get the study's own back, move it and repeat the study")
