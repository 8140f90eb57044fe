"""Finds the PHH hands that were read twice.

PHH need not number its hands, and two that are alike in every field may still be two: a walk with no cards shown, or
the start of two simulations from one seed. So it is whole stretches that are compared, each a file or a tournament.
"""

from collections.abc import Hashable, Iterator, Set
from typing import NamedTuple

from holdem_lab.cards.deck import UNKNOWN_CARD
from holdem_lab.histories.phh.files import Fields
from holdem_lab.histories.written import WrittenHand

# Chance hardly ever repeats a hand with this many known cards, or this many different hands in a row.
_RARE_CARDS, _RARE_RUN = 6, 3


class Mark(NamedTuple):
    """What a hand is known again by."""

    digest: int  # of all its fields
    is_numbered: bool
    is_rare: bool


Stretch = dict[int, Mark | None]  # by serial, in the order written; None for a hand that cannot be read


def mark_of(fields: Fields, hand: WrittenHand) -> Mark:
    is_numbered = "hand" in fields or "_hand_id" in fields
    is_rare = (is_numbered and "players" in fields) or _known_cards(hand) >= _RARE_CARDS
    return Mark(hash(repr(sorted(fields.items()))), is_numbered, is_rare)


def _known_cards(hand: WrittenHand) -> int:
    return len({card for action in hand.actions for card in action.cards} - {UNKNOWN_CARD})


def copies_among(stretches: list[Stretch], refused: Set[int]) -> set[int]:
    """The serials of the further copies. Of two stretches that overlap, the longer stays whole."""
    copies: set[int] = set()
    first_seen: dict[Hashable, tuple[list[Mark | None], int]] = {}
    for stretch in sorted(stretches, key=lambda each: len(each.keys() - refused), reverse=True):
        copies.update(repeats := set(_repeats(stretch)))
        serials = [serial for serial in stretch if serial not in repeats]
        marks = [None if serial in refused else stretch[serial] for serial in serials]
        if all(mark in first_seen for mark in marks):  # picked out of others, in any order
            copies.update(serials)
            continue
        clues = dict(_clues(marks))
        seen = ((*first_seen[clue], place) for clue, place in clues.items() if clue in first_seen)
        alignments = {(id(other), there - here): other for other, there, here in seen}
        for (_, shift), other in alignments.items():
            copies.update(serials[place] for place in _shared(marks, other, shift))
        for clue, place in clues.items():
            first_seen.setdefault(clue, (marks, place))
    return copies


def _repeats(stretch: Stretch) -> Iterator[int]:
    """Within one stretch it takes a number to be sure, since a file of examples may deal the same cards often."""
    first: dict[Mark, int] = {}
    for serial, mark in stretch.items():
        if mark and mark.is_numbered and mark.is_rare and first.setdefault(mark, serial) != serial:
            yield serial


def _clues(marks: list[Mark | None]) -> Iterator[tuple[Hashable, int]]:
    """Each rare hand or run of hands, with its place."""
    for place, mark in enumerate(marks):
        if mark and mark.is_rare:
            yield mark, place
        elif len(set(run := tuple(marks[place : place + _RARE_RUN])) - {None}) == _RARE_RUN:
            yield run, place


def _shared(marks: list[Mark | None], other: list[Mark | None], shift: int) -> list[int]:
    """The places that `other` has too, `shift` further on. None are shared if the two differ anywhere they overlap."""
    overlap = range(max(-shift, 0), min(len(marks), len(other) - shift))
    if any(marks[place] and other[place + shift] not in (None, marks[place]) for place in overlap):
        return []
    return [place for place in overlap if other[place + shift] or not marks[place]]
