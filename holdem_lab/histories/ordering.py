"""Puts hands in order within their tournaments, and keeps one copy of each, which knows what all of them tell."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from holdem_lab.histories.phh.copies import Mark, Stretch, copies_among
from holdem_lab.histories.written import WrittenAction, WrittenHand, checked_holdings
from holdem_lab.support.errors import InputError


class SitePlace(NamedTuple):
    """It sorts in the order of play, within a tournament."""

    time: int
    digits: int  # so that numbers of any length sort as numbers
    number: str


class Numbering(NamedTuple):
    """By the serial of each hand, in the order read."""

    tournament: NDArray[np.int32]  # -1 for a hand with no place
    hand: NDArray[np.int32]
    counts: NDArray[np.bool_]  # False for a further copy
    phh_copies: int


class Ledger:
    """Gives each hand a serial as it is read, refused or not, and its place in the run once all have been."""

    def __init__(self) -> None:
        self._serials = 0
        self._fuller: set[int] = set()
        self._as_written: list[Stretch] = []
        self._by_site: defaultdict[Hashable, list[tuple[SitePlace, int]]] = defaultdict(list)

    def unplaced(self) -> int:
        self._serials += 1
        return self._serials - 1

    def begin_tournament(self) -> None:
        self._as_written.append({})

    def next_as_written(self, mark: Mark | None) -> int:
        self._as_written[-1][serial := self.unplaced()] = mark
        return serial

    def at_site(self, tournament: Hashable, place: SitePlace) -> int:
        self._by_site[tournament].append((place, serial := self.unplaced()))
        return serial

    def prefer(self, serial: int) -> None:
        """It knows more than every earlier copy of its hand."""
        self._fuller.add(serial)

    def numbering(self, refused: set[int]) -> Numbering:
        """PHH comes first, then the sites' tournaments as they began. A refused hand leaves a gap in its own."""
        tournament, hand = np.full((2, self._serials), -1, dtype=np.int32)
        counts, played = np.ones(self._serials, dtype=np.bool_), []
        copies = copies_among(self._as_written, refused)
        counts[list(copies)] = False
        # A file with no hands keeps its number, but one of nothing but copies takes none.
        written = [sorted(each.keys() - copies) for each in self._as_written if not each or each.keys() - copies]
        for places in self._by_site.values():
            best: dict[str, tuple[SitePlace, int]] = {}
            for place, serial in sorted(
                places, key=lambda pair: (pair[1] in refused, -pair[1] * (pair[1] in self._fuller))
            ):
                counts[serial] = best.setdefault(place.number, (place, serial))[1] == serial
            in_order = sorted(best.values())
            if first := next((place for place, serial in in_order if serial not in refused), None):
                played.append((first, [serial for _, serial in in_order]))
        for number, serials in enumerate([*written, *(serials for _, serials in sorted(played))]):
            tournament[serials], hand[serials] = number, np.arange(len(serials))
        return Numbering(tournament, hand, counts, len(copies - refused))


class Pool:
    """The hole cards that copies of a site's hand have told. Each player's own file shows only their own."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[int, tuple[tuple[int, int], ...]]] = {}  # its play; each player and card
        self.differing: list[str] = []

    def tells_more(self, key: Hashable, hand: WrittenHand, label: str) -> bool:
        """Whether `hand` adds to its earlier copies. If so, it is given the cards that they told."""
        betting = [action[:3] for action in hand.actions if action.verb in ("f", "cc", "cbr")]
        board = [action.cards for action in hand.actions if action.verb == "db"]
        play = hash((*hand.names, *hand.stacks, *betting, *board))
        own = {(action.player, card) for action in hand.actions if action.verb != "db" for card in action.cards}
        earlier_play, told = self._known.setdefault(key, (play, tuple(own)))
        if play != earlier_play:
            self.differing.append(label)
            return False
        if own.issubset(told):
            return False
        actions = hand.actions + [WrittenAction("seen", player, cards=(card,)) for player, card in told]
        texts = hand.texts + ["a card that an earlier copy tells"] * len(told)
        try:
            hand.holdings = checked_holdings(actions, texts, hand.names)
        except InputError:
            self.differing.append(label)
            return False
        hand.actions, hand.texts, self._known[key] = actions, texts, (play, tuple(own.union(told)))
        return True
