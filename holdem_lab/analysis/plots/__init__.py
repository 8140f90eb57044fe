"""Plots. Each takes an optional `ax` to draw on and returns the figure."""

from holdem_lab.analysis.plots.chips import chip_flow, chips_won
from holdem_lab.analysis.plots.choices import leaks, review, values
from holdem_lab.analysis.plots.grid import hand_grid, strategy
from holdem_lab.analysis.plots.league import league
from holdem_lab.analysis.plots.match import match, winnings
from holdem_lab.analysis.plots.play import bluffs, played_hands, style_map
from holdem_lab.analysis.plots.push_fold import push_fold
from holdem_lab.analysis.plots.results import fit, matchups, places, prizes, win_rates
from holdem_lab.analysis.plots.solving import preflop_charts, solving
from holdem_lab.analysis.plots.studies import learning, tuning
from holdem_lab.analysis.plots.sweeps import sweep
from holdem_lab.analysis.plots.theme import PROFILE_COLOURS

__all__ = [
    "PROFILE_COLOURS",
    "bluffs",
    "chip_flow",
    "chips_won",
    "fit",
    "hand_grid",
    "league",
    "leaks",
    "learning",
    "match",
    "matchups",
    "places",
    "played_hands",
    "preflop_charts",
    "prizes",
    "push_fold",
    "review",
    "solving",
    "strategy",
    "style_map",
    "sweep",
    "tuning",
    "values",
    "win_rates",
    "winnings",
]
