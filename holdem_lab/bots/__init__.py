"""The kinds of bot. `policy` says what each must provide, and `lineup` finds the kind that a user means."""
