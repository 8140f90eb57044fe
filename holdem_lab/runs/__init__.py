"""Runs: simulating, storing, replaying, importing and exporting them."""
