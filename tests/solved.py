"""A solved bot that takes a moment to make."""

from functools import cache

import holdem_lab as hl

SMALL_GAME = {"rules": hl.Rules(seats=3, stack=300, max_hands=6), "progress": False}


@cache
def small_solved_bot():
    return hl.solve(**SMALL_GAME, budget=3_000, jobs=1).bot
