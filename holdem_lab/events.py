"""What a `Player` is told: `Seating` by `start`, and the other four by `observe`. Each is a named tuple."""

from holdem_lab.bots.player import HandStart, Seating, Street
from holdem_lab.bots.python.history import Action, PastHand

__all__ = ["Action", "HandStart", "PastHand", "Seating", "Street"]
