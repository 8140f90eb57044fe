"""Reads who sits where, who posted what before the cards, and who is away."""

import re
from operator import itemgetter, sub
from typing import NamedTuple

from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.histories.amounts import Amount
from holdem_lab.histories.sites.heading import Stakes
from holdem_lab.histories.sites.lines import CHIPS, chips, forced_bet
from holdem_lab.histories.written import Blinds
from holdem_lab.support.errors import InputError, shown

_BUTTON = re.compile(r"Seat +#([0-9]{1,3}) +is +the +button")
_SEAT = re.compile(rf'\n[ \t]*Seat +([0-9]{{1,3}}): +(.*\S) +\(({CHIPS}) +in +chips\b[^)\n]*\)([^"\n]*)$', re.MULTILINE)
_PRESENCE = re.compile(r"(.*?)( has returned| has timed out[a-z ]*|:? is sitting out|: sits out)")
_FORCED_BETS = ("ante", "small blind", "big blind", "straddle")


class Seating(NamedTuple):
    """Of those dealt in, from left of the button."""

    names: list[str]
    numbers: list[int]
    stacks: list[Amount]
    antes: list[Amount]
    blinds: Blinds
    all_in: set[int]  # those whom the antes and blinds left with nothing


Seat = tuple[int, str, int]  # its number, and its player's name and stack
Posted = dict[str, dict[str, int]]  # by the kind of bet, then by name in the order of posting


def seating_of(opening: str, play: str, stakes: Stakes) -> Seating:
    others = _SEAT.split("\n" + opening)  # a seat's four parts stand between each two other stretches
    posted, seats = _posted("".join(others[::5])), []
    for number, name, stack, note in zip(others[1::5], others[2::5], others[3::5], others[4::5], strict=True):
        # In a tournament, a player who sits out is usually dealt in, and folds.
        is_absent = "out of hand" in note or ("sitting out" in note and f"{name}:" not in opening + play)
        if not is_absent and (held := chips(stack)):
            seats.append((int(number), name, held))
    _check(seats, posted)
    numbers, names, stacks = map(list, zip(*_from_the_button(sorted(seats), opening, posted), strict=True))
    antes: list[Amount] = [posted["ante"].get(name, 0) for name in names]
    behind = list(map(sub, stacks, antes))
    all_in = {place for place, left in enumerate(behind) if not left} if 0 in behind else set()
    for name, blind in (*posted["small blind"].items(), *posted["big blind"].items()):
        if blind >= behind[place := names.index(name)]:
            all_in.add(place)
    return Seating(names, numbers, stacks, antes, _blinds(names, behind, posted, stakes), all_in)


def sitting_out(body: str, names: list[str]) -> list[int]:
    """The places of those who were away, or ran out of time, at a turn of theirs. The site then chooses for them."""
    if "sitting out" not in body and "timed out" not in body and "sits out" not in body:
        return []
    away, absent = set(), set()
    for line in map(str.strip, body.split("\n")):
        if seat := "sitting out" in line and _SEAT.fullmatch(f"\n{line}"):
            if "sitting out" in seat[4]:
                away.add(seat[2])
        elif news := _PRESENCE.fullmatch(line):
            (away.discard if news[2] == " has returned" else away.add)(news[1])
        elif (name := line.rpartition(": ")[0]) in away and line[len(name) :].startswith((": folds", ": checks")):
            absent.add(name)
    return [place for place, name in enumerate(names) if name in absent]


def _posted(text: str) -> Posted:
    posted: Posted = {kind: {} for kind in _FORCED_BETS}
    for bet in map(forced_bet, text.split("\n")):
        if bet:
            name, kind, amount = bet
            posted[kind][name] = amount
    return posted


def _check(seats: list[Seat], posted: Posted) -> None:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise InputError(f"it must seat {MIN_SEATS} to {MAX_SEATS} players with chips, not {len(seats)}")
    stacks = {name: stack for _, name, stack in seats}
    if len(stacks) < len(seats) or len(set(map(itemgetter(0), seats))) < len(seats):
        raise InputError("two of its players have the same name or seat")
    for kind, bets in posted.items():
        for name, bet in bets.items():
            if bet > stacks.get(name, -1):
                lack = f"only {stacks[name]:,} chips" if name in stacks else "no seat"
                raise InputError(f"{shown(name)} posts {bet:,} as the {kind}, but has {lack}")


def _from_the_button(seats: list[Seat], opening: str, posted: Posted) -> list[Seat]:
    """The button may be on an empty seat, so where the small blind was posted, that decides."""
    names, is_heads_up = list(map(itemgetter(1), seats)), len(seats) == 2
    if posted["small blind"]:
        first = names.index(next(iter(posted["small blind"]))) - is_heads_up
    elif is_heads_up and posted["big blind"]:
        first = names.index(next(iter(posted["big blind"])))
    elif button := _BUTTON.search(opening):
        first = sum(number <= int(button[1]) for number, _, _ in seats)
    else:
        raise InputError("it does not say which seat is the button")
    return seats[first:] + seats[:first]


def _blinds(names: list[str], behind: list[int], posted: Posted, stakes: Stakes) -> Blinds:
    """`behind` is what the antes leave. A player who is all-in may have posted less than the level's blind, or none."""
    smalls, bigs = posted["small blind"], dict(posted["big blind"])
    big_is_first = len(names) > 2 and not smalls and next(iter(bigs), None) == names[0]
    small_seat, big_seat = (1, 0) if len(names) == 2 or big_is_first else (0, 1)

    def due(seat: int, paid: int, usual: int) -> int:
        return max(paid, usual) if paid >= behind[seat] else paid

    small = 0 if big_is_first else due(small_seat, smalls.get(names[small_seat], 0), stakes.small_blind)
    big = due(big_seat, bigs.pop(names[big_seat], 0), stakes.big_blind)
    if small > big or len(smalls) > 1 or (not big and (bigs or not posted["ante"])):
        raise InputError("its blinds are missing, or were not posted by the players after the button")

    def by_seat(bets: dict[str, int]) -> list[Amount]:
        return [bets.get(name, 0) for name in names] if bets else [0] * len(names)

    return Blinds(small, big, big_is_first, by_seat(bigs), by_seat(posted["straddle"]))
