"""Tells a tournament hand by hand."""

from holdem_lab.runs.replay.tournament import Replay, replay

__all__ = ["Replay", "replay"]
