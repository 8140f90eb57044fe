"""A leak in a player's words."""

from holdem_lab.bots.mended.mend import NO_LIMIT, Mend
from holdem_lab.game.table import POSITIONS

_FACING = {
    "limpers": "after a limp",
    "bet": "facing a bet",
    "raise": "facing a raise",
    "re-raise": "facing a re-raise",
    "all-in": "facing an all-in",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spot_words(mend: Mend) -> str:
    """Such as "flop, facing a bet, one opponent, under 30% equity"."""
    unopened = "first in" if mend.street == "preflop" else "no bet yet"
    words = [str(mend.street), _FACING.get(str(mend.facing), unopened)]
    if mend.position:
        words.append("in " + "/".join(POSITIONS[int(mend.position[0]) : int(min(mend.position[1], len(POSITIONS)))]))
    if mend.in_position:
        words.append("in position" if mend.in_position[0] else "out of position")
    if mend.players:
        words.append("heads-up" if mend.players[1] == 3 else f"{_counted(mend.players, 2)} players left")
    if mend.opponents:
        words.append(_counted(mend.opponents, 1) + (" opponent" if mend.opponents[1] == 2 else " opponents"))
    if mend.depth:
        words.append(_between(mend.depth, "g") + " big blinds")
    if mend.price:
        words.append("needing " + _between(mend.price, ".0%") + " to call")
    if mend.rank:
        words.append(_hands(*mend.rank))
    if mend.equity:
        words.append(_between(mend.equity, ".0%") + " equity")
    if mend.draw:
        words.append("with a draw" if mend.draw[0] else "with no draw")
    return ", ".join(words)


def took_words(mend: Mend, share_free: float) -> str:
    """`share_free` of the spot's decisions have nothing to call."""
    if mend.took == "call":
        return _calling(mend, share_free, "checks", "limps", "calls")
    return {"fold": "folds", "all-in": "moves all-in"}.get(str(mend.took), "bets" if _is_a_bet(mend) else "raises")


def better_words(mend: Mend, share_free: float) -> str:
    if mend.better == "call":
        return _calling(mend, share_free, "checking", "limping", "calling")
    if mend.better == "fold":
        return "checking or folding" if share_free else "folding"
    if mend.better == "all-in":
        return "moving all-in"
    if mend.better == "min raise":
        return "the smallest bet" if _is_a_bet(mend) else "the smallest raise"
    size = "the pot" if mend.better == "pot" else mend.better.replace(" pot", " of the pot")
    return f"betting {size}" if _is_a_bet(mend) else f"raising {size}"


def _is_a_bet(mend: Mend) -> bool:
    return mend.street != "preflop" and mend.facing == "nothing"


def _calling(mend: Mend, share_free: float, check: str, limp: str, call: str) -> str:
    paying = limp if mend.facing in ("nothing", "limpers") else call
    return check if share_free == 1 else f"{paying} or {check}" if share_free else paying


def _counted(bounds: tuple[float, float], fewest: int) -> str:
    low = max(int(bounds[0]), fewest)
    if bounds[1] == NO_LIMIT:
        return f"{_NUMBERS[low]} or more"
    high = int(bounds[1]) - 1
    return _NUMBERS[low] if low == high else f"{_NUMBERS[low]} {'or' if high == low + 1 else 'to'} {_NUMBERS[high]}"


def _between(bounds: tuple[float, float], form: str) -> str:
    low, high = bounds
    return (
        f"under {high:{form}}"
        if not low
        else f"at least {low:{form}}"
        if high == NO_LIMIT
        else f"{low:{form}} to {high:{form}}"
    )


def _hands(low: float, high: float) -> str:
    if high == NO_LIMIT:
        return f"outside the best {100 * low:g}% of hands"
    if not low:
        return "pocket aces" if high <= 0.005 else f"the best {100 * high:g}% of hands"
    return f"between the best {100 * low:g}% and {100 * high:g}% of hands"
