"""Forks: at a decision, a copy of the table plays each choice out on the same cards and random streams.

The copy has scratch space of its own and writes no rows, so real play is as it would have been.
"""
