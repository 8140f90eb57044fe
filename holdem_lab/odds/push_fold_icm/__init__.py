"""Push/fold for any stacks and payouts: each player in turn folds or moves all-in, and ICM values what is left."""
