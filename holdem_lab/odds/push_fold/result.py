"""`PushFoldIcm`: a solved push/fold game, in frames and in words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from html import escape
from textwrap import fill
from typing import Self

import numpy as np
import pandas as pd

from holdem_lab.odds.notation import range_text
from holdem_lab.odds.push_fold.evidence import Evidence
from holdem_lab.odds.push_fold.game import Floats
from holdem_lab.odds.push_fold.tally import HAND_CHANCES
from holdem_lab.odds.tables.preflop_table import hand_index
from holdem_lab.support.errors import InputError, is_listed, one_of

_MOST_SHOWN_IN_FULL = 15  # decisions, which is all of them at a table of four
_LINE_WIDTH = 100
_SHARE = "prize share"
Decision = tuple[str, str]  # position and after


@dataclass(frozen=True, repr=False, eq=False)
class PushFoldIcm:
    """An equilibrium, as measured on deals that had no part in finding it. Values are shares of the prizes.

    - `players`: by position, the `stack`, its worth `before` the hand, the expected `prize` with its `se`, and the
      player's `exploitability` with its `exploitability_se`.
    - `summary`: a row for each decision: the `position` to act, those all-in that it comes `after`, the `action` (push
      or call), the `share` of all holdings played, the `range` as text, the `chance` that the decision comes up, and
      whether it is too `rare` for its range to be trusted.
    - `ranges`: how often each starting hand is played, with a column for each (position, after).
    - `gains`, `gains_se`: in the same shape, what playing the hand gains over folding it.
    - `decision`: for a situation's equilibrium, the (position, after) of the player to act.

    For a situation in a match, `unit` is "bb/100", and `players` has `bb_per_100` in place of `before` and `prize`.
    """

    players: pd.DataFrame
    summary: pd.DataFrame
    ranges: pd.DataFrame
    gains: pd.DataFrame
    gains_se: pd.DataFrame
    _evidence: Evidence = field(repr=False)
    decision: Decision | None = None
    unit: str = _SHARE

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        """The frames that the measurements give."""
        game = evidence.game
        players = pd.DataFrame({"stack": game.stacks, "before": game.worth_before}, pd.Index(game.positions))
        players["prize"], players["se"] = evidence.prizes()
        players["exploitability"], players["exploitability_se"] = evidence.exploitability()
        summary = pd.DataFrame(map(game.label, game.decisions), columns=["position", "after"], dtype=object)
        columns = pd.MultiIndex.from_frame(summary)
        summary["action"] = np.where(summary["after"] == "", "push", "call")
        summary["share"] = (evidence.shares * HAND_CHANCES).sum(axis=1)
        summary["range"] = ["Any two" if (shares == 1).all() else range_text(shares) for shares in evidence.shares]
        summary["chance"], summary["rare"] = evidence.chances(), evidence.too_rare()
        ranges, gains, se = (
            pd.DataFrame(each.T, hand_index(), columns, copy=True) for each in (evidence.shares, *evidence.gains())
        )
        return cls(players.rename_axis("position"), summary, ranges, gains, se, evidence)

    def _in_bb_per_100(self) -> Self:
        """Where the winner takes all, a share of the prizes is the same share of the chips."""
        players, scale = self.players.copy(), 100 * self.players["stack"].sum()
        players.insert(1, "bb_per_100", players.pop("prize") - players.pop("before"))
        players[players.columns[1:]] *= scale
        return replace(self, players=players, gains=scale * self.gains, gains_se=scale * self.gains_se, unit="bb/100")

    @property
    def _is_match(self) -> bool:
        """Whether its values are in bb/100."""
        return self.unit != _SHARE

    @property
    def prizes(self) -> Floats:
        """Each player's expected share, in the order of the stacks."""
        if self._is_match:
            raise InputError('prizes: a match has none; see players["bb_per_100"]')
        return self.players["prize"].to_numpy(copy=True)

    @property
    def exploitability(self) -> float:
        """The most that any one player could add to their share by changing ranges."""
        return float(self.players["exploitability"].max())

    @property
    def exploitability_se(self) -> float:
        """Its error, which allows for the noise in choosing that player's best ranges too."""
        return float(self.players["exploitability_se"].iloc[int(self.players["exploitability"].argmax())])

    def hands(self, position: str | None = None, after: str | Iterable[str] | None = None) -> pd.DataFrame:
        """One decision by starting hand: the `share` played, its `gain` and `se`. By default, a situation's own.

        `after` names those who are all-in, as in "CO, BTN". `attrs` has the decision's row of `summary`.
        """
        if position is None and self.decision is None:
            raise InputError(f"position: name the player to act, one of {', '.join(self.players.index)}")
        rows = chosen_rows(self, position, "" if position is not None and after is None else after)
        tables = {"share": self.ranges, "gain": self.gains, "se": self.gains_se}
        frame = pd.DataFrame({name: table.iloc[:, rows.index[0]] for name, table in tables.items()})
        frame.attrs = {str(name): value for name, value in rows.to_dict("records")[0].items()}
        return frame

    def __repr__(self) -> str:
        return as_text(self, chosen_rows(self))

    def _repr_html_(self) -> str:
        rows = chosen_rows(self)
        items = "".join(f"<li><b>{escape(heading(row))}:</b> {escape(_range(row))}</li>" for _, row in rows.iterrows())
        table = _readable(self.players).to_html(border=0, index_names=False)
        return f"<div><p>{caption(self)}</p>{table}<ul>{items}</ul><p>{_closing(self, rows)}</p></div>"


def chosen_rows(
    solved: PushFoldIcm, position: object = None, after: object = None, *, in_full: bool = False
) -> pd.DataFrame:
    """Of the summary. Unless asked for, those of a large table that follow several all-ins are left out."""
    rows, positions = solved.summary, list(solved.players.index)
    if position is None and after is None and solved.decision:
        position, after = solved.decision
    if position is not None:
        position = _position("position", position, positions)
        rows = rows[rows["position"] == position]
    if after is not None:
        words = re.findall(r"[^\s,+]+", str(after)) if not is_listed(after) else after
        named = {_position("after", word, positions) for word in words}
        after = ", ".join(each for each in positions if each in named)
        rows = rows[rows["after"] == after]
    elif len(rows) > _MOST_SHOWN_IN_FULL and not in_full:
        choosers = set(solved.summary["position"])  # the others are all-in by posting
        rows = rows[[len(choosers & set(each.split(", "))) <= 1 for each in rows["after"]]]
    if rows.empty and (position or after is not None):
        line = "" if after is None else f" after all-ins by {after}" if after else " when all before have folded"
        raise InputError(f"{f'the {position} has no' if position else 'nobody has a'} decision{line}; see the summary")
    # Each push is followed by the answers to it.
    lines = [
        [positions.index(each) for each in f"{row.after} {row.position}".replace(",", "").split()]
        for row in rows.itertuples()
    ]
    return rows.iloc[sorted(range(len(rows)), key=lambda row: (lines[row][0], len(lines[row]), lines[row]))]


def _position(name: str, value: object, positions: list[str]) -> str:
    also = {"UTG": positions[0], "SB": positions[-2]}
    return also.get(str(value).strip().upper()) or one_of(name, value, positions)


def caption(solved: PushFoldIcm) -> str:
    game = solved._evidence.game
    paid = np.trim_zeros(np.array(game.payouts), "b")
    prizes = "the winner takes all" if len(paid) == 1 else "prizes " + "/".join(f"{100 * each:.3g}" for each in paid)
    goal = "a match" if solved._is_match else prizes
    ante = f", {'big-blind ante' if game.big_blind_ante else 'ante'} {game.ante:.4g}" if game.ante else ""
    return f"Push/fold at {', '.join(f'{stack:.4g}' for stack in game.stacks)} big blinds{ante}; {goal}"


def heading(row: pd.Series) -> str:
    deed = f"calls {row['after']} with" if row["after"] else "pushes"
    return f"{row['position']} {deed} {row['share']:.1%}" + " (too rare to estimate)" * bool(row["rare"])


def as_text(solved: PushFoldIcm, rows: pd.DataFrame) -> str:
    table = _readable(solved.players).to_string(index_names=False)
    ranges = [
        fill(f"{heading(row)}: {_range(row)}", _LINE_WIDTH, subsequent_indent="    ", break_on_hyphens=False)
        for _, row in rows.iterrows()
    ]
    return "\n".join([caption(solved), table, "", *ranges, "", _closing(solved, rows)])


def _range(row: pd.Series) -> str:
    return str(row["range"] or "no hand")


def _readable(players: pd.DataFrame) -> pd.DataFrame:
    if "bb_per_100" in players:
        return players[["stack", "bb_per_100", "se"]].round(2)
    columns = {
        "stack": [f"{stack:.4g}" for stack in players["stack"]],
        "ICM before": [f"{share:.2%}" for share in players["before"]],
        "expected prize": [f"{share:.2%}" for share in players["prize"]],
        "se": [f"{se:.3%}" for se in players["se"]],
    }
    return pd.DataFrame(columns, index=players.index)


def _closing(solved: PushFoldIcm, rows: pd.DataFrame) -> str:
    left_out = len(solved.summary) - len(rows)
    form, unit = (".3f", solved.unit) if solved._is_match else (".5%", "of the prizes")
    return (
        f"Exploitability: {solved.exploitability:{form}} {unit} (se {solved.exploitability_se:{form}})."
        + f" Not shown: {left_out} of the {len(solved.summary)} decisions." * (left_out > 0)
    )
