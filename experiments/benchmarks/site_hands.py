"""Imports site histories from the command line, in a process of its own: start-up and printing count too."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import holdem_lab as hl
from experiments.benchmarks.scale import cost_of
from experiments.benchmarks.site_text import site_hands
from experiments.benchmarks.timing import RELEASED_FIVE, Measure

_FEWEST_HANDS_IN_A_TOURNAMENT = 40


def measures(hands: int = 100_000) -> Iterator[Measure]:
    """Nine-seat tournaments with antes, all in one file."""
    rules, tournaments = hl.Rules(seats=9, ante=2), hands // _FEWEST_HANDS_IN_A_TOURNAMENT + 1
    run = hl.simulate(RELEASED_FIVE, tournaments=tournaments, rules=rules, log="actions", progress=False)
    assert len(run.hands) >= hands
    with TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        path.write_text(next(site_hands(run)), encoding="utf-8")
        hl.read_hands(path)  # compiles, if need be
        for site in ("PokerStars", "GGPoker"):
            with path.open("w", encoding="utf-8", newline="\r\n") as file:
                file.writelines(islice(site_hands(run, site), hands))
            taken, peak_bytes = cost_of("import", path)
            name = f"Importing {hands:,} {site} hands ({path.stat().st_size / 1e6:,.0f} MB)"
            yield Measure(name, taken, "s", "at most 30")
            yield Measure(f"{name}: peak memory", peak_bytes / 1e6, "MB", "at most 600")
