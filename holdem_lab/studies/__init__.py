"""Questions answered by many runs or by exact analysis: compare, sweep, tune and their kin."""
