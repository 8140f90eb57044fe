"""Plots. Each takes an optional `ax` to draw on and returns the figure."""

from holdem_lab.analysis.plots.grid import hand_grid

__all__ = ["hand_grid"]
