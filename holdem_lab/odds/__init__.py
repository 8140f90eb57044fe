"""Ranges, rollouts, exact equity, the preflop tables, push/fold equilibrium and ICM."""
