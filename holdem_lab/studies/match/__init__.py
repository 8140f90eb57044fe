"""Matches: fixed stacks, duplicate deals, and results in bb/100."""
