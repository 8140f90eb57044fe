"""Reads the lines before the cards: who sits where, and who posted what."""

import re
from typing import NamedTuple

from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.histories.amounts import Amount
from holdem_lab.histories.sites.heading import Stakes
from holdem_lab.histories.sites.lines import CHIPS, chips, forced_bet, is_chat
from holdem_lab.histories.written import Blinds
from holdem_lab.support.errors import InputError, shown

_BUTTON = re.compile(r"Seat +#([0-9]{1,3}) +is +the +button")
_SEAT = re.compile(rf"Seat +([0-9]{{1,3}}): +(.*\S) +\(({CHIPS}) +in +chips\b[^)]*\)(.*)")


class Seat(NamedTuple):
    number: int
    name: str
    stack: int


class Seating(NamedTuple):
    players: list[Seat]  # those dealt in, from left of the button
    antes: list[Amount]
    blinds: Blinds
    all_in: set[int]  # those whom the antes and blinds left with nothing


Posted = dict[str, dict[str, int]]  # by the kind of bet, then by name in the order of posting


def seating_of(opening: str, play: str, stakes: Stakes) -> Seating:
    seats: list[Seat] = []
    posted: Posted = {kind: {} for kind in ("ante", "small blind", "big blind", "small & big blinds", "straddle")}
    for line in map(str.strip, opening.split("\n")):
        if line.startswith("Seat ") and (found := _SEAT.match(line)) and not is_chat(line):
            number, name, stack, note = found.groups()
            # In a tournament, a player who sits out is usually dealt in, and folds.
            is_absent = "out of hand" in note or ("sitting out" in note and f"{name}:" not in opening + play)
            if not is_absent and chips(stack):
                seats.append(Seat(int(number), name, chips(stack)))
        else:
            name, _, words = line.rpartition(": ")
            if bet := forced_bet(words):
                posted[bet[0]][name.rstrip()] = bet[1]
            elif words.startswith("posts") and not is_chat(line):
                raise InputError(f"{shown(line)} is not a bet that is known")
    players = _from_the_button(_checked(seats, posted), opening, posted)
    antes: list[Amount] = [posted["ante"].get(player.name, 0) for player in players]
    if posted["small & big blinds"]:
        raise InputError("a dead small blind is not supported")
    small, big = posted["small blind"], posted["big blind"]
    all_in = {
        place
        for place, (_, name, stack) in enumerate(players)
        if stack <= antes[place] + small.get(name, 0) + big.get(name, 0)
    }
    return Seating(players, antes, _blinds(players, antes, posted, stakes), all_in)


def _checked(seats: list[Seat], posted: Posted) -> list[Seat]:
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise InputError(f"it must seat {MIN_SEATS} to {MAX_SEATS} players with chips, not {len(seats)}")
    stacks = {name: stack for _, name, stack in seats}
    if len(stacks) < len(seats) or len({seat.number for seat in seats}) < len(seats):
        raise InputError("two of its players have the same name or seat")
    for kind, bets in posted.items():
        for name, bet in bets.items():
            if bet > stacks.get(name, -1):
                lack = f"only {stacks[name]:,} chips" if name in stacks else "no seat"
                raise InputError(f"{shown(name)} posts {bet:,} as the {kind}, but has {lack}")
    return seats


def _from_the_button(seats: list[Seat], opening: str, posted: Posted) -> list[Seat]:
    """The button may be on an empty seat, so where the small blind was posted, that decides."""
    seats = sorted(seats)
    names, is_heads_up = [seat.name for seat in seats], len(seats) == 2
    if posted["small blind"]:
        first = names.index(next(iter(posted["small blind"]))) - is_heads_up
    elif is_heads_up and posted["big blind"]:
        first = names.index(next(iter(posted["big blind"])))
    elif button := _BUTTON.search(opening):
        first = sum(seat.number <= int(button[1]) for seat in seats)
    else:
        raise InputError("it does not say which seat is the button")
    return seats[first:] + seats[:first]


def _blinds(players: list[Seat], antes: list[Amount], posted: Posted, stakes: Stakes) -> Blinds:
    """A player who is all-in may have posted less than the level's blind, or none of it."""
    names, bigs = [player.name for player in players], dict(posted["big blind"])
    big_is_first = len(players) > 2 and not posted["small blind"] and next(iter(bigs), None) == names[0]
    small_seat, big_seat = (1, 0) if len(players) == 2 or big_is_first else (0, 1)

    def due(seat: int, paid: int, usual: int) -> int:
        return max(paid, usual) if paid >= players[seat].stack - antes[seat] else paid

    small = 0 if big_is_first else due(small_seat, posted["small blind"].get(names[small_seat], 0), stakes.small_blind)
    big = due(big_seat, bigs.pop(names[big_seat], 0), stakes.big_blind)
    if small > big or len(posted["small blind"]) > 1 or (not big and (bigs or not any(antes))):
        raise InputError("its blinds are missing, or were not posted by the players after the button")
    posts: list[Amount] = [bigs.get(name, 0) for name in names]
    return Blinds(small, big, big_is_first, posts, [posted["straddle"].get(name, 0) for name in names])
