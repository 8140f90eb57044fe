"""Compares what the rules paid with what a history records, and tells rake from a mismatch."""

from typing import NamedTuple

from holdem_lab.histories.amounts import Amount, amount_text
from holdem_lab.histories.written import UNKNOWN_STACK, WrittenHand

MOST_RAKE = 0.25  # of the pot, where a history does not state its rake
_FLOAT_ERROR = 1e-3  # of a chip


class Outcome(NamedTuple):
    """By the rules, in chips, for each player."""

    stacks: list[int]
    won: list[int]
    returned: list[int]  # a bet that nobody called


class Verdict(NamedTuple):
    rake: list[int]
    mismatch: str


def compared(hand: WrittenHand, places: int, outcome: Outcome) -> Verdict:
    none = [0] * len(outcome.won)
    rake = None
    if hand.winnings is not None:
        short = _shortfalls(outcome.won, hand.winnings, places)
        # Some sites count a bet that came back among the winnings.
        with_returned = [each + back for each, back in zip(short, outcome.returned, strict=True)]
        rake = next((each for each in (short, with_returned) if _is_rake(hand, each, outcome.won)), None)
        if rake is None:
            return Verdict(none, _other_winnings(hand, places, outcome.won, short))
    if hand.finishing_stacks is not None:
        short = _shortfalls(outcome.stacks, hand.finishing_stacks, places)
        short = [
            (rake or none)[place] if stack is UNKNOWN_STACK else short[place] for place, stack in enumerate(hand.stacks)
        ]
        if rake is None and _is_rake(hand, short, outcome.won):
            rake = short
        elif short != rake and any(short):  # stacks may be written before the rake is taken
            ours = ", ".join(amount_text(chips, places) for chips in outcome.stacks)
            theirs = ", ".join(map(str, hand.finishing_stacks))
            return Verdict(none, f"the rules give [{ours}], but finishing_stacks is [{theirs}]")
    return Verdict([int(chips) for chips in rake or none], "")


def _shortfalls(computed: list[int], recorded: list[Amount], places: int) -> list[float]:
    def gap(chips: int, amount: Amount) -> float:
        exact = chips - float(max(min(amount, 10**18), -(10**18))) * 10**places
        return round(exact) if abs(exact - round(exact)) < _FLOAT_ERROR else exact  # perhaps written from a float

    return list(map(gap, computed, recorded))


def _is_rake(hand: WrittenHand, shortfalls: list[float], won: list[int]) -> bool:
    """Rake comes from the winners alone, and leaves each of them something."""
    if not all(
        short == int(short) and 0 <= short < max(chips, 1) for short, chips in zip(shortfalls, won, strict=True)
    ):
        return False
    return sum(shortfalls) <= MOST_RAKE * sum(won) if hand.rake is None else sum(shortfalls) == hand.rake


def _other_winnings(hand: WrittenHand, places: int, won: list[int], shortfalls: list[float]) -> str:
    assert hand.winnings is not None

    def paid(amounts: list[int] | list[Amount]) -> str:
        shares = (f"{amount:,} to {name}" for name, amount in zip(hand.names, amounts, strict=True) if amount)
        return " and ".join(shares) or "nothing"

    is_split = not sum(shortfalls) and all(
        abs(short) < min(chips, len(won)) for short, chips in zip(shortfalls, won, strict=True) if short
    )
    cause = "; only odd chips differ" * (is_split and any(shortfalls))
    if hand.is_from_site:
        rake = f", with a rake of {hand.rake:,}" if hand.rake else ""
        return f"the rules pay {paid(won)}, but the site paid {paid(hand.winnings)}{rake}{cause}"
    ours = ", ".join(amount_text(chips, places) for chips in won)
    return f"the rules pay [{ours}], but winnings is [{', '.join(map(str, hand.winnings))}]{cause}"
