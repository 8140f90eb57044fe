"""Tables of the 169 starting hands: the shipped ones, computing them again, and reading a user's."""
