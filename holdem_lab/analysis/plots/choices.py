"""Plots of what other choices would gain: at one decision, and over a bot's whole game."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from holdem_lab.analysis.columns import ERROR_COLUMNS
from holdem_lab.analysis.plots.fonts import in_any_script
from holdem_lab.analysis.plots.frames import INTERVALS, checked_frame
from holdem_lab.analysis.plots.intervals import WIDTH, dress, interval_of, label_rows, legend, reach, reference_line
from holdem_lab.analysis.plots.theme import figure_and_axes, literal
from holdem_lab.analysis.scores import score_in
from holdem_lab.engine.score import PRIZE_SHARE, WINNINGS, Score

_CLEAR: dict[str, Any] = {"color": "#0072B2", "marker": "o"}
_WORSE: dict[str, Any] = {"color": "#D55E00", "marker": "s"}
_MUTED: dict[str, Any] = {"color": "#999999", "marker": "o", "mfc": "white"}
_OWN: dict[str, Any] = {"color": "black", "marker": "D"}
_VALUE_MARKS = {"own choice": _OWN, "better": _CLEAR, "no clear difference": _MUTED, "worse": _WORSE}
_COST_MARKS = {"costly": _WORSE, "not clear": _MUTED, "beats the reference": _CLEAR}
_GROUP_LABELS = {"all": "all decisions", "depth": "{} big blinds", "caution": "{} a caution"}
_BEFORE_AMOUNT = {"bet": "bet {:,.0f}", "raise": "raise to {:,.0f}", "all-in": "all-in for {:,.0f}"}
_MOST_LEAKS = 12
_LETTERS_IN_A_LINE = 52


@in_any_script
def values(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `spot.values(...)`: what each choice gains over the bot's own, in points of the prizes or bb/100."""
    checked_frame(frame, "values()", [], ["action", "amount", "difference", *ERROR_COLUMNS])
    labels = [_choice(row.action, row.amount) for row in frame.itertuples()]
    kinds = [_verdict(row.action, row.low, row.high) for row in frame.itertuples()]
    figure, ax = figure_and_axes(ax, (WIDTH, 1.5 + 0.36 * len(frame)))
    score = score_in(frame)
    handles = _draw_gains(ax, interval_of(frame, "difference"), score, labels, kinds, _VALUE_MARKS)
    measure = score.unit if score.is_match else "Points of the prizes"
    dress(ax, f"What each choice is worth ({INTERVALS})", f"{measure}, against the bot's own choice", "", "x")
    legend(ax, handles)
    return figure


@in_any_script
def leaks(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws the first 12 rows of `leaks(...).table`: what mending each gains. Those that did not hold up are grey."""
    columns = ["spot", "took", "better", "times", "gain", *ERROR_COLUMNS, "holds"]
    if isinstance(frame, pd.DataFrame) and not len(frame):
        figure, ax = figure_and_axes(ax, (WIDTH, 1.5))
        ax.text(0.5, 0.5, "No leaks were found", ha="center", va="center", transform=ax.transAxes)
        ax.set_axis_off()
        return figure
    drawn = checked_frame(frame, "leaks().table", [], columns).head(_MOST_LEAKS)
    score = score_in(frame)
    labels = [_leak(row.spot, row.took, row.better, row.times, score.game) for row in drawn.itertuples()]
    held, exploit, failed = names = f"held up on fresh {score.game}s", "only exploits this field", "did not hold up"
    marks = dict(zip(names, (_CLEAR, _WORSE, _MUTED), strict=True))
    verdicts = zip(drawn["holds"].fillna(False), drawn.get("blueprint", [""] * len(drawn)), strict=True)
    kinds = [exploit if there == "only exploits" else held if holds else failed for holds, there in verdicts]
    lines = max(label.count("\n") for label in labels) + 1
    figure, ax = figure_and_axes(ax, (WIDTH + 1, 1.6 + len(drawn) * (0.14 + 0.15 * lines)))
    handles = _draw_gains(ax, interval_of(drawn, "gain"), score, labels, kinds, marks)
    ax.tick_params(axis="y", labelsize="small")
    for label, kind in zip(ax.get_yticklabels(), kinds, strict=True):
        label.set_color("black" if kind != failed else "#767676")
    note = f"\nthe first {len(drawn)} of {len(frame):,}" if len(drawn) < len(frame) else ""
    measure = score.unit if score.is_match else "Points of the prizes in a tournament"
    dress(ax, f"What mending each leak gains ({INTERVALS}){note}", measure, "", "x")
    legend(ax, handles, beneath=True)
    return figure


@in_any_script
def review(frame: pd.DataFrame, ax: Axes | None = None) -> Figure:
    """Draws `review(...).summary`: the whole cost of a player's decisions, and its parts."""
    checked_frame(frame, "review().summary", ["by", "group"], ["decisions", "cost", *ERROR_COLUMNS, "unit"])
    labels = [_GROUP_LABELS.get(by, "{}").format(group) for by, group in frame.index]
    costly, unclear, better = _COST_MARKS
    kinds = [costly if row.low > 0 else better if row.high < 0 else unclear for row in frame.itertuples()]
    score = WINNINGS if frame["unit"].iloc[0] == WINNINGS.measure else PRIZE_SHARE
    figure, ax = figure_and_axes(ax, (WIDTH, 1.8 + 0.24 * len(frame)))
    handles = _draw_gains(ax, interval_of(frame, "cost"), score, labels, kinds, _COST_MARKS)
    for row in np.flatnonzero(np.diff(frame.index.codes[0])):
        ax.axhline(row + 0.5, color="#CCCCCC", linewidth=0.8)
    measure = "Big blinds for each 100 hands" if score.is_match else "Points of the prizes in a tournament"
    dress(ax, f"What the decisions cost ({INTERVALS})", measure, "", "x")
    legend(ax, handles)
    return figure


def _draw_gains(
    ax: Axes,
    gains: pd.DataFrame,
    score: Score,
    labels: Sequence[str],
    kinds: Sequence[str],
    marks: dict[str, dict[str, Any]],
) -> dict[str, Line2D]:
    """A row for each of `gains`, in the score's unit. Gives the legend's entries for the kinds that came up."""
    points = gains.astype(float) * score.scale
    for row, kind in enumerate(kinds):
        own = points.iloc[[row]]
        ax.errorbar(own["value"], [row], xerr=reach(own), ms=5, **marks[kind])
    reference_line(ax, 0, upright=True)
    label_rows(ax, [literal(label) for label in labels])
    return {kind: Line2D([], [], ms=5, **mark) for kind, mark in marks.items() if kind in kinds}


def _choice(action: str, amount: float) -> str:
    has_amount = action in _BEFORE_AMOUNT and pd.notna(amount) and amount > 0
    return _BEFORE_AMOUNT[action].format(amount) if has_amount else action


def _verdict(action: str, low: float, high: float) -> str:
    if action == "own choice":
        return action
    return "better" if low > 0 else "worse" if high < 0 else "no clear difference"


def _leak(spot: str, took: str, better: str, times: float, game: str) -> str:
    often = f"{times:.2g}" if times < 1 else f"{times:.1f}"
    parts = str(spot), f"{took} → {better} ({often} a {game})"
    return "\n".join(textwrap.fill(part, _LETTERS_IN_A_LINE, max_lines=3, placeholder=" …") for part in parts)
