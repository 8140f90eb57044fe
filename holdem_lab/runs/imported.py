"""The source of a run of imported hands."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from holdem_lab.engine.setup import Setup
from holdem_lab.runs.source import FramesInMemory
from holdem_lab.support.errors import InputError
from holdem_lab.support.text import counted


class ImportedHands(FramesInMemory):
    log = "actions"
    unit = ("tournament", "hand")

    def __init__(
        self, frames: dict[str, pd.DataFrame], files: Iterable[Path], skipped: Iterable[str], mismatches: Iterable[str]
    ) -> None:
        self.files = self.origin = tuple(files)
        bots = frames["player_hands"]["bot"].cat.remove_unused_categories()  # those seen only in skipped hands
        for name in ("player_hands", "actions"):
            frames[name]["bot"] = frames[name]["bot"].astype(bots.dtype)
        for name in ("hand_id", "tournament_id"):
            frames["hands"][name] = frames["hands"][name].astype(frames["hands"]["board"].dtype)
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
        text = counted(len(self.frames["hands"]), "imported hand")
        text += f", {len(self.skipped):,} skipped" if self.skipped else ""
        record = (
            "finishing_stacks" if all("finishing_stacks" in each for each in self.mismatches) else "recorded stacks"
        )
        return text + (f", {len(self.mismatches):,} not on their {record}" if self.mismatches else "")
