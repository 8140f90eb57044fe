"""The luck of a match, worked out from the rows of its hands once they have been played."""
