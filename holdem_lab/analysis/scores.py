"""How the frames of studies show their score: a share of the prizes, or bb/100."""

import pandas as pd

from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS, Score


def score_in(frame: object) -> Score:
    """By its columns, or by the `unit` that a frame of gains alone carries."""
    if not isinstance(frame, pd.DataFrame):
        return PRIZE_SHARE
    return WINNINGS if WINNINGS.column in frame or frame.attrs.get("unit") == WINNINGS.measure else PRIZE_SHARE


def with_unit(frame: pd.DataFrame, score: Score) -> pd.DataFrame:
    """As `frame.unit`, and in its `attrs`, which go with a copy."""
    frame.attrs["unit"] = score.measure
    if "unit" not in frame:  # a swept parameter may have that name
        object.__setattr__(frame, "unit", score.measure)
    return frame


def number_format(score: Score, places: int = 1) -> str:
    """Such as ".1%". A sign may go before it."""
    return f",.{places}f" if score.is_match else f".{places}%"


def seats_in(frame: pd.DataFrame) -> int:
    """Of matchups or a league. Only those of a match need a column for it, as their fair share is always 0."""
    return int(frame["seats"].iloc[0]) if "seats" in frame else round(1 / frame["fair_share"].iloc[0])
