"""What each bot wins in a match. The independent unit is the session, with all its rotations."""

from collections.abc import Iterable, Iterator

import pandas as pd

from holdem_lab.analysis.columns import ERROR_COLUMNS, side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums

RATE, MBB = "bb_per_100", "mbb_per_hand"
MBB_IN_A_POINT = 10
HAND_COLUMNS = ("tournament", "hand", "bot", "position", "stack_before", "stack_after", "big_blind")
_POINTS_OF_A_CURVE = 500


def by_session(parts: Iterable[pd.DataFrame], rotations: int) -> Iterator[pd.DataFrame]:
    """The same rows with the session's number as their `tournament`, in parts that split no session.

    Its hands are numbered deal by deal, so that the rotations of each come together.
    """
    held = None
    for part in parts:
        session, rotation = divmod(part["tournament"], rotations)
        rows = part.assign(
            tournament=session, **{"hand": part["hand"] * rotations + rotation} if "hand" in part else {}
        )
        rows = rows if held is None else pd.concat([held, rows])
        last = rows["tournament"].searchsorted(rows["tournament"].iloc[-1]) if len(rows) else 0
        if last:
            yield rows.iloc[:last]
        held = rows.iloc[last:]
    if held is not None:
        yield held


def won_in_sessions(standings: pd.DataFrame) -> pd.DataFrame:
    """Adds the `hands` of each row, the big blinds `won`, and any `luck` in those."""
    hands = standings["hands_played"]
    rows = standings.assign(hand=0, hands=hands, won=standings[RATE] * hands / 100)
    return rows.assign(luck=rows[f"{RATE}_luck"] * hands / 100) if f"{RATE}_luck" in rows else rows


def won_in_hands(players: pd.DataFrame) -> pd.DataFrame:
    """As `won_in_sessions`, for the rows of `player_hands`."""
    rows = players.assign(hands=1, won=(players["stack_after"] - players["stack_before"]) / players["big_blind"])
    return rows.assign(luck=rows["luck"].astype(float) / rows["big_blind"]) if "luck" in rows else rows


def winnings(parts: Iterable[pd.DataFrame], by: list[str], adjust: bool) -> pd.DataFrame:
    """For each bot and group: hands, and its rate in both of the usual units."""

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        won = part["won"] - part["luck"] if adjust else part["won"]
        return ratio_sums(part, ["bot", *by], {RATE: (100 * won, part["hands"])})

    table = side_by_side(estimates(pooled(map(sums, parts))), "hands", RATE)
    table[MBB] = MBB_IN_A_POINT * table[RATE]
    return table.assign(**{f"{MBB}_{name}": MBB_IN_A_POINT * table[name] for name in ERROR_COLUMNS})


def curve(parts: Iterable[pd.DataFrame], sessions: int, session_hands: int, rotations: int) -> pd.DataFrame:
    """Indexed by bot and its `hands` so far: the big blinds `won`, and with luck taken out, `adjusted`.

    `session_hands` counts every rotation. Those of one deal fall at the same point, so that their luck cancels there.
    """
    hands_in_a_point = rotations * -(-sessions * session_hands // rotations // _POINTS_OF_A_CURVE)

    def sums(part: pd.DataFrame) -> pd.DataFrame:
        point = (part["tournament"].astype("int64") * session_hands + part["hand"]) // hands_in_a_point
        return part.filter(["hands", "won", "luck"]).groupby([part["bot"], point], observed=True).sum()

    points = pd.concat(map(sums, parts)).groupby(level=[0, 1], observed=True).sum()
    totals = points.groupby(level="bot", observed=True).cumsum().droplevel(1).set_index("hands", append=True)
    return totals.assign(adjusted=totals["won"] - totals.pop("luck")) if "luck" in totals else totals
