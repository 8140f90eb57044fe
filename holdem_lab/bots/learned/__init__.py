"""Bots that `learn` makes: a small net over the features of a decision."""
