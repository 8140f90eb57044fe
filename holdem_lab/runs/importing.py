"""`read_phh`: hand histories as a `Run`."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import pandas as pd

from holdem_lab.engine.frames import Columns, frames_of
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_CHIPS
from holdem_lab.histories.amounts import amount_text, places_for
from holdem_lab.histories.phh.files import hands_in, phh_files
from holdem_lab.histories.phh.reading import written_hand
from holdem_lab.histories.playing import Entry, play_entries
from holdem_lab.runs.run import Run
from holdem_lab.runs.source import FramesInMemory
from holdem_lab.support.decoding import checked_encoding
from holdem_lab.support.errors import InputError, is_listed, shown, yes_or_no
from holdem_lab.support.files import PathLike, advise_utf8, as_path, offer_encoding

_HANDS_PER_BATCH = 2_000
_UNSEEN: object = object()


class ImportedHands(FramesInMemory):
    log = "actions"
    unit = ("tournament", "hand")

    def __init__(
        self, frames: dict[str, pd.DataFrame], files: list[Path], skipped: list[str], mismatches: list[str]
    ) -> None:
        self.files = tuple(files)
        bots = frames["player_hands"]["bot"].cat.remove_unused_categories()  # those seen only in skipped hands
        for name in ("player_hands", "actions"):
            frames[name]["bot"] = frames[name]["bot"].astype(bots.dtype)
        self.frames, self.skipped, self.mismatches = frames, tuple(skipped), tuple(mismatches)
        self.names, self.numbers = list(bots.cat.categories), frames["hands"]["tournament"].unique().tolist()

    def playable_setup(self) -> Setup:
        raise InputError("imported hands have no seed or bots, so they cannot be played again")

    def has(self, name: str) -> bool:
        return name in self.frames

    def require(self, name: str) -> None:
        if not self.has(name):
            raise InputError("imported hands have no standings, so no places or win rates; styles() and the hands work")

    def describe(self) -> str:
        hands = len(self.frames["hands"])
        text = f"{hands:,} imported hand{'' if hands == 1 else 's'}"
        text += f", {len(self.skipped):,} skipped" if self.skipped else ""
        return text + (f", {len(self.mismatches):,} not on their finishing_stacks" if self.mismatches else "")


def read_phh(path: PathLike | Iterable[PathLike], *, skip_invalid: bool = False, encoding: str | None = None) -> Run:
    """Plays the hands of a .phh or .phhs file, a folder of them, or a list of those, through the engine.

    Stacks are computed, and `run.mismatches` lists the hands whose `finishing_stacks` disagree. An illegal, unfinished
    or unsupported hand is an error; with `skip_invalid` it is left out, and listed in `run.skipped`. Each file counts
    as a tournament. Decimal amounts become whole chips, each worth `run.hands["unit"]`.

    `encoding`, such as "cp1251", is that of any text that is not UTF-8. Without it a warning says what was guessed.
    """
    given = list(path) if is_listed(path) else [path]
    if not given:
        raise InputError("path: name at least one file or folder")
    reader = _Reader(yes_or_no("skip_invalid", skip_invalid), checked_encoding(encoding))
    files = [file for each in given for file in phh_files(as_path("path", each))]
    once_each = {os.path.realpath(file): file for file in files}  # named by itself and through its folder, say
    entries = (entry for file in once_each.values() for entry in reader.entries(file))
    bot_numbers: dict[str, int] = {}
    batches: list[dict[str, Columns]] = []
    mismatches = []
    while (batch := list(islice(entries, _HANDS_PER_BATCH))) or not batches:
        played = play_entries(batch, bot_numbers)
        for entry, refusal in played.refusals:
            reader.refuse(entry.tournament, entry.number, refusal)
        reader.stop_if_refused()
        batches.append(played.columns)
        mismatches += played.mismatches
    reader.tell_guesses()
    frames = frames_of(batches, list(bot_numbers))
    return Run(ImportedHands(frames, list(map(Path, once_each)), reader.refusals(), mismatches))


class _Reader:
    """Numbers the hands of one file after another, and keeps the refusals."""

    def __init__(self, skip_invalid: bool, encoding: str | None) -> None:
        self._skip_invalid, self._encoding, self._tournament = skip_invalid, encoding, -1
        self._guesses: list[str] = []
        self._refused: list[tuple[int, int, str]] = []

    def refuse(self, tournament: int, number: int, message: str) -> None:
        self._refused.append((tournament, number, message))

    def refusals(self) -> list[str]:
        return [message for *_, message in sorted(self._refused)]

    def tell_guesses(self) -> None:
        if not self._guesses:
            return
        first, *others = self._guesses
        guess = first + (f", and so for {len(others):,} more file{'s' * (len(others) > 1)}" if others else "")
        if self._encoding:
            advise_utf8(guess)
        else:
            offer_encoding(guess, "encoding= (--encoding)")

    def stop_if_refused(self) -> None:
        if self._refused and not self._skip_invalid:
            raise InputError(f"{self.refusals()[0]} (skip_invalid=True or --skip-invalid leaves such hands out)")

    def entries(self, file: Path) -> Iterator[Entry]:
        if self._refused and not self._skip_invalid:
            return
        entries = list(self._unscaled_entries(file))
        places = max((entry.places for entry in entries), default=0)
        for entry in entries:
            if max(sum(entry.hand.stacks), *entry.hand.amounts()) * 10**places <= MAX_CHIPS:
                yield entry._replace(places=places)
            else:
                limit = f"the limit of {MAX_CHIPS:,} chips of {amount_text(1, places)}"
                self.refuse(entry.tournament, entry.number, f"{entry.label}: the stacks or a bet exceed {limit}")

    def _unscaled_entries(self, file: Path) -> Iterator[Entry]:
        self._tournament += 1
        try:
            tables = hands_in(file, self._encoding, self._guesses.append)
        except InputError as error:
            if not self._skip_invalid or not os.path.lexists(file):
                raise
            self.refuse(self._tournament, 0, str(error))
            return
        number, marked = 0, _UNSEEN
        for name, fields in tables:
            label = f"{file}: hand {name if name.isdigit() else shown(name)}"
            try:
                if isinstance(fields, InputError):
                    raise fields
                if marked not in (_UNSEEN, fields.get("_tournament")):  # our exports mark their tournaments
                    self._tournament, number = self._tournament + 1, 0
                marked = fields.get("_tournament")
                hand = written_hand(fields)
            except InputError as error:
                self.refuse(self._tournament, number, f"{label}: {error}")
            else:
                yield Entry(label, self._tournament, number, places_for(hand.amounts()), hand)
            number += 1
