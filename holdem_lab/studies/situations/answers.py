"""How a situation's strategy or values are shown."""

import sys

import pandas as pd

from holdem_lab.analysis.scores import number_format, score_in
from holdem_lab.cards.deck import RANKS
from holdem_lab.cards.holdings import GRID_SIZE, STARTING_HANDS
from holdem_lab.support.display import Display, Section

_GRID_TITLE = "{bot}'s likeliest choice, suited above the diagonal: R raises or bets, C calls or checks, f folds"
_MARKS = {"raise": "R", "call": "C", "fold": "f"}


def answer_display(frame: pd.DataFrame, for_people: bool) -> Display:
    section, note = _values(frame) if "difference" in frame else _strategy(frame, for_people)
    return Display([section], frame.attrs, note, opening=frame.attrs["situation"])


def _values(frame: pd.DataFrame) -> tuple[Section, str]:
    facts, score = frame.attrs, score_in(frame)
    title = f"What each choice is worth to {facts['bot']}, over {facts['deals']:,} deals (95% intervals)"
    spec, measure = (number_format(score), score.unit) if score.is_match else (number_format(score, 2), "prize")
    formats = {"amount": ",.0f", "chips": "+,.1f", score.column: spec, "se": spec}
    formats |= dict.fromkeys(("difference", "low", "high"), f"+{spec}")
    note = f"The difference is the gain in {measure} over its own choice: {_mixture(facts['own_choice'])}."
    notes = [] if sys.stdout.isatty() else facts["notes"]  # a terminal has just shown them as notices
    return Section("values", title, frame, formats), "\n".join([note, *notes])


def _strategy(frame: pd.DataFrame, for_people: bool) -> tuple[Section, str]:
    note = f"A number is its percentage, where that is not 100. Of all holdings: {_mixture(frame.attrs['overall'])}."
    return Section("strategy", _GRID_TITLE.format(bot=frame.attrs["bot"]), _grid(frame) if for_people else frame), note


def _mixture(shares: dict[str, float]) -> str:
    return ", ".join(f"{kind} {share:.1%}" for kind, share in shares.items() if share)


def _grid(frame: pd.DataFrame) -> pd.DataFrame:
    shares = frame[list(_MARKS)]
    percent = (100 * shares.max(axis=1)).round().astype(int)
    cells = shares.idxmax(axis=1).map(_MARKS) + percent.astype(str).where(percent < 100, "")
    rows, ranks = cells.reindex(STARTING_HANDS, fill_value="").to_numpy().reshape(GRID_SIZE, -1), list(RANKS[::-1])
    return pd.DataFrame(rows, pd.Index(ranks, name=" "), ranks)
