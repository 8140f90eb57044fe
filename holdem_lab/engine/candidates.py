"""Plays the same tournaments for each of a study's candidates, and only as much of them as the study needs."""

from collections.abc import Iterator, Sequence

from holdem_lab.engine.batch import Batch, play_batch
from holdem_lab.engine.equipment import new_scratch
from holdem_lab.engine.rows import Rows
from holdem_lab.engine.setup import Setup


def play_in_turn(setups: Sequence[Setup], numbers: range) -> Iterator[Rows]:
    """The rows of each setup, whose last bot is the pinned candidate. They must all have the same preflop table.

    A tournament stops once the candidate is out, and only its luck and standing are sure to be recorded. The setups
    share one memory of equities. So a candidate rolls nothing out until its first choice that no earlier one made, and
    after that only where the betting differs.
    """
    scratch = new_scratch(setups[0], 1, long_memory=len(setups) > 1)
    for setup in setups:
        if setup.is_batched:
            yield play_batch(setup, numbers)
            continue
        batch = Batch(setup, numbers, scratch)
        batch.state["settings"]["only_last"] = True
        batch.play_to_the_end()
        yield batch.rows()
