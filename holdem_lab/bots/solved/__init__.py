"""Bots that `solve` makes: a table of chances, by kind of spot and class of hand."""
