"""Leagues: every bot ranked against the others."""
