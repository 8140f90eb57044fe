"""Tries a guest on awkward hands: whether it makes faults, how long it takes, and whether it repeats itself."""

from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import pandas as pd

from holdem_lab.bots.guests.faults import CannotPlayError, Faults, Tally, fault_lines
from holdem_lab.bots.guests.hosting import hosting
from holdem_lab.bots.guests.policy import Guest, guest_in
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.policy import Bot
from holdem_lab.engine.driver import play_batch
from holdem_lab.engine.journal import Journal
from holdem_lab.engine.setup import checked_tournaments
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import study_setup
from holdem_lab.support.display import Display, Section
from holdem_lab.support.errors import InputError
from holdem_lab.support.progress import progress_bar
from holdem_lab.support.text import counted

# Each is short, as a guest may be slow or paid by the call. The guest takes each seat in turn, from the first.
GAMES = {
    "short blinds": (Rules(stack=(25, 8, 400, 17), ante=2, max_hands=4), ["caller", "folder"]),
    "side pots": (Rules(stack=(600, 300, 90, 1_000, 45, 150), max_hands=3), ["maniac", "caller"]),
    "heads-up": (Rules(seats=2, stack=400, max_hands=4), ["caller", "random"]),
    "ten seats": (Rules(seats=10, ante=20, big_blind_ante=True, max_hands=3), ["caller", "folder", "random"]),
}
USUAL_TOURNAMENTS = 4


class _Played(NamedTuple):
    choices: list[tuple[int, ...]]
    seconds: list[float]
    faults: list[Tally]


@dataclass(frozen=True)
class Check:
    name: str
    games: pd.DataFrame  # by game: decisions, faults, median_ms, slowest_ms, repeats
    faults: pd.DataFrame
    median_ms: float

    @property
    def verdict(self) -> str:
        decisions, faults = self.games[["decisions", "faults"]].sum()
        made = f"{self.name} made {counted(faults, 'fault') if faults else 'no fault'} in {decisions:,} decisions"
        repeats = (
            "It made the same choices when the hands were played again."
            if self.games["repeats"].all()
            else "It made other choices when the hands were played again: its runs replay, but no seed repeats them."
        )
        return f"{made}, and takes about {self.median_ms:,.{2 if self.median_ms < 10 else 0}f} ms for one. {repeats}"

    def _display(self, for_people: bool) -> Display:
        formats = dict.fromkeys(("median_ms", "slowest_ms"), ",.2f")
        games = Section("games", "Awkward hands, each played twice", self.games, formats)
        facts = {"bot": self.name, "repeats": bool(self.games["repeats"].all()), "verdict": self.verdict}
        return Display([games], facts, "\n".join([*fault_lines(self.faults), self.verdict]))


def check(bot: Bot, *, tournaments: int = USUAL_TOURNAMENTS, seed: int = 0, progress: bool = True) -> Check:
    """The second plays come in reverse order, which shows up whatever it carries from one tournament to another."""
    given = policy_of(bot)
    guest = Guest.of(guest_in(given) or given, {"on_fault": "repair"})
    numbers = range(checked_tournaments(tournaments))
    plays: dict[str, list[_Played]] = {game: [] for game in GAMES}
    faults = Faults()
    with hosting(tells=False), progress_bar("Checking", 2 * len(GAMES), progress) as advance:
        for game in [*GAMES, *reversed(GAMES)]:
            plays[game].append(_play(guest, game, numbers, seed))
            faults.add(plays[game][-1].faults)
            advance(1)
    games = pd.DataFrame([_row(*plays[game]) for game in GAMES], index=pd.Index(list(GAMES), name="game"))
    seconds = [each for both in plays.values() for played in both for each in played.seconds]
    return Check(guest.name, games, faults.frame(), 1000 * median(seconds or [0]))


def _play(guest: Guest, game: str, numbers: range, seed: int) -> _Played:
    rules, field = GAMES[game]
    setup, journal = study_setup(guest, field, rules, seed, luck=False), Journal(is_timed=True)
    try:
        with hosting() as visit:
            play_batch(setup, numbers, journal)
    except CannotPlayError:
        raise
    except InputError as error:
        raise InputError(f'in the game "{game}", {error}') from error.__cause__
    # Every game numbers its tournaments from 0, so the example that is kept is that of the first game to give one.
    faults = [
        each._replace(tournament=0, example=f'the game "{game}", {each.example}') for each in visit.faults.tallies()
    ]
    return _Played(sorted(each[:4] for each in journal.choices), journal.seconds or [], faults)


def _row(first: _Played, second: _Played) -> dict[str, object]:
    seconds = first.seconds + second.seconds
    return {
        "decisions": len(seconds),
        "faults": sum(each.times for each in first.faults + second.faults),
        "median_ms": 1000 * median(seconds or [0.0]),
        "slowest_ms": 1000 * max(seconds, default=0.0),
        "repeats": first.choices == second.choices,
    }
