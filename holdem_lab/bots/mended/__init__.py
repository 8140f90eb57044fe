"""A bot with some of its choices replaced: what `leaks` gives back."""
