"""The features of a decision, in order, each with its meaning. All lie between -1 and 1.

A *squashed* amount x is x / (x + k) for the k given. The *rival* is the live opponent with the largest bet, or among
equals the one who has bet and raised most in this hand.
"""

from holdem_lab.game.table import STREETS
from holdem_lab.reading.description import FACED

_HAND = {
    "equity": "against the ranges read; with no raise before the flop, that of the preflop table",
    "edge": "how far that equity lies from a fair share of the pot towards a certain win",
    "equity_to_spare": "equity less the price of calling",
    "equity_cubed": "that equity to the third power",
    "rank": "the share of starting hands that are worse, for this many opponents",
    "rank_4": "that share to the 4th power",
    "rank_16": "to the 16th, which singles out the very best",
    "heads_up_equity": "the starting hand's against one random hand",
    "high_card": "the higher card's rank, from 0 for a two to 1 for an ace",
    "low_card": "the lower card's",
    "pair": "whether the two cards are a pair",
    "suited": "whether they are suited",
    "strength": "after the flop, the share of holdings that do not beat this one now",
    "strength_4": "that share to the 4th power",
    "strength_16": "to the 16th",
    "draw": "outs to a flush or straight, out of 8",
    "board_paired": "whether two board cards have one rank",
    "board_suited": "the most board cards of one suit, out of 5",
    "board_connected": "the most board ranks within one straight, out of 5",
    "board_high": "the highest board card's rank",
}
_CHIPS = {
    "price": "the equity at which a call breaks even",
    "call_share": "the call, as a share of the stack",
    "paid_share": "the share of the stack already put in",
    "pot": "in big blinds, squashed by 8",
    "depth_3": "the effective stack in big blinds, squashed by 3",
    "depth_10": "the same, squashed by 10",
    "depth_40": "the same, squashed by 40",
    "behind_1": "the effective chips left after calling, in pots, squashed by 1",
    "behind_5": "the same, squashed by 5",
    "chip_share": "the player's share of all the chips",
    "own_depth": "the player's own stack in big blinds, squashed by 15",
    "rival_depth": "the rival's",
    "rival_all_in": "whether the rival is all-in",
    "shortest_depth": "the shortest stack at the table",
    "covered_by": "the share of the other players who have more chips",
    "antes": "the hand's antes in big blinds, squashed by 1",
    "first_prize": "the winner's share of the prizes still to be won",
    "bubble": "1 over the number of players who must go out before all are paid; 0 if one is paid, or all",
    "risk_premium": "by ICM, the equity beyond a half that an even all-in against the rival needs",
}
_TABLE = {
    **{street: f"whether it is the {street}".replace("the preflop", "before the flop") for street in STREETS},
    **{f"facing_{faced.replace('-', '_')}": f"whether the player faces: {faced}" for faced in FACED},
    "button": "whether the player has the button",
    "small_blind": "whether the player is the small blind",
    "big_blind": "or the big blind",
    "in_position": "whether the player is last to act after the flop",
    "to_act_behind": "opponents yet to act on this street, squashed by 2",
    "heads_up": "whether two players were dealt in",
    "players": "players dealt in, out of 10",
    "one_opponent": "1 over the number of live opponents",
    "in_the_pot": "opponents who have entered or are all-in, squashed by 2",
    "preflop_raiser": "whether the player made the last raise before the flop",
}
_BETTING = {
    **{
        f"{street}_{name}": f"{meaning} on that street"
        for street in STREETS
        for name, meaning in {
            "own_raises": "the player's bets and raises, squashed by 1,",
            "own_checked": "whether the player checked",
            "rival_raises": "the rival's bets and raises, squashed by 1,",
            "rival_checked": "whether the rival checked",
        }.items()
    },
    "own_size": "the player's last bet or raise in pots, squashed by 1",
    "rival_size": "the rival's",
}
# Each rate starts at its usual value, which counts as this many chances.
PRIOR_CHANCES = 4.0
RATES = {
    "enters": "hands entered",
    "raises": "hands raised",
    "shoves": "hands with an all-in of over 15 big blinds",
    "folds_to_raises": "folds to a raise before the flop",
    "bets": "bets when free to, after the flop",
    "folds_to_bets": "folds to a bet after the flop",
}
USUAL_RATES = (0.35, 0.2, 0.02, 0.7, 0.35, 0.5)
_HABITS = {
    **{f"rival_{name}": f"the rival's rate of {meaning} in this tournament" for name, meaning in RATES.items()},
    **{f"mean_{name}": f"the live opponents' mean rate of {meaning}" for name, meaning in RATES.items()},
    "hands_seen": "the hands that the rival has had a decision in, squashed by 10",
}

FEATURES = _HAND | _CHIPS | _TABLE | _BETTING | _HABITS
FEATURE_COUNT = len(FEATURES)
CHIPS_START = len(_HAND)
TABLE_START = CHIPS_START + len(_CHIPS)
BETTING_START = TABLE_START + len(_TABLE)
HABITS_START = BETTING_START + len(_BETTING)
