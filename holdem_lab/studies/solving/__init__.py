"""Solving a game by regret minimisation."""
