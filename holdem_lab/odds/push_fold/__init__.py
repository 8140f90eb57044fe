"""Push/fold equilibria: heads-up in chips, and for any stacks and payouts by ICM."""
