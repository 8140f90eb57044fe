"""Walks through a run's hands again, and stops at each decision."""
