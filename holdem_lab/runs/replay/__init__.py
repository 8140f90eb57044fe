"""Tells a tournament hand by hand."""

from holdem_lab.runs.replay.pair import ReplayPair, side_by_side
from holdem_lab.runs.replay.tournament import Replay, replay

__all__ = ["Replay", "ReplayPair", "replay", "side_by_side"]
