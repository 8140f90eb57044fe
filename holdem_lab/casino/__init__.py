"""The dealer game, known in casinos as Texas Hold'em Bonus: solve it, ask for the best action, or play rounds."""

from holdem_lab.casino.rounds import simulate, summary
from holdem_lab.casino.solution import Solution, best_action, solve

__all__ = ["Solution", "best_action", "simulate", "solve", "summary"]
