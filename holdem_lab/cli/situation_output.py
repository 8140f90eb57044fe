"""Prints a situation with its strategy or values, whether a command or an experiment file asked for them."""

import sys
from typing import TYPE_CHECKING

from holdem_lab.cli.options import Format
from holdem_lab.cli.output import print_result
from holdem_lab.support.display import Section

if TYPE_CHECKING:
    import pandas as pd

    from holdem_lab.studies.situations.situation import Situation

_VALUE_FORMATS = {"amount": ",.0f", "chips": "+,.1f", "prize": ".2%", "se": ".2%"}
_VALUE_FORMATS |= dict.fromkeys(("difference", "low", "high"), "+.2%")
_GRID_TITLE = "{bot}'s likeliest choice, suited above the diagonal: R raises or bets, C calls or checks, f folds"
_MARKS = {"raise": "R", "call": "C", "fold": "f"}


def print_situation(spot: "Situation", form: Format) -> None:
    if form is Format.TABLE:
        print(spot)
    else:
        print_result(form, Section("players", "", spot.to_frame()), facts={"situation": str(spot)})


def print_answer(frame: "pd.DataFrame", form: Format) -> None:
    """A frame from `strategy` or `values`."""
    facts = frame.attrs
    if form is Format.TABLE:
        print(facts["situation"], end="\n\n")
    if "difference" in frame:
        title = f"What each choice is worth to {facts['bot']}, over {facts['deals']:,} deals (95% intervals)"
        note = f"The difference is the gain in prize over its own choice: {_mixture(facts['own_choice'])}."
        notes = [] if sys.stdout.isatty() else facts["notes"]  # a terminal has just shown them as notices
        section, note = Section("values", title, frame, _VALUE_FORMATS), "\n".join([note, *notes])
    elif form is Format.TABLE:
        section = Section("strategy", _GRID_TITLE.format(bot=facts["bot"]), _grid(frame))
        note = f"A number is its percentage, where that is not 100. Of all holdings: {_mixture(facts['overall'])}."
    else:
        section, note = Section("strategy", "", frame), ""
    print_result(form, section, facts=facts, note=note)


def _mixture(shares: dict[str, float]) -> str:
    return ", ".join(f"{kind} {share:.1%}" for kind, share in shares.items() if share)


def _grid(frame: "pd.DataFrame") -> "pd.DataFrame":
    import pandas as pd

    from holdem_lab.cards.deck import RANKS
    from holdem_lab.cards.holdings import GRID_SIZE, STARTING_HANDS

    shares = frame[list(_MARKS)]
    percent = (100 * shares.max(axis=1)).round().astype(int)
    cells = shares.idxmax(axis=1).map(_MARKS) + percent.astype(str).where(percent < 100, "")
    rows, ranks = cells.reindex(STARTING_HANDS, fill_value="").to_numpy().reshape(GRID_SIZE, -1), list(RANKS[::-1])
    return pd.DataFrame(rows, pd.Index(ranks, name=" "), ranks)
