"""What a bot answers with in compiled code."""

REASONS = (
    *("value", "bluff", "semi-bluff", "pot odds", "push/fold", "slow-play", "starting hand", "no bet", "baseline"),
    *("mended", "learned", "solved"),
)
VALUE, BLUFF, SEMI_BLUFF, POT_ODDS, PUSH_FOLD, SLOW_PLAY, STARTING_HAND, NO_BET, BASELINE = range(9)
MENDED, LEARNED, SOLVED = range(9, len(REASONS))
NO_REASON = -1

# The choice (see game.betting), the equity behind it, and the reason.
Decision = tuple[int, float, int]
