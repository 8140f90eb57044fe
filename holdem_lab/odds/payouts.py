"""A check on prizes, wherever they are given."""

from collections.abc import Sequence

from holdem_lab.support.notices import notify


def note_rising_prizes(prizes: Sequence[float]) -> None:
    """They are allowed, but are most often listed backwards, or are 2,500 read as two."""
    for place in range(1, len(prizes)):
        if prizes[place] > prizes[place - 1]:
            notify(
                f"payouts: place {place + 1} wins more than place {place}; if that is not meant, list the prizes from "
                "first place down, with no commas inside a number"
            )
            return
