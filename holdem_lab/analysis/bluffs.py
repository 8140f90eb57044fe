"""How often bets after the flop work, and what they earn."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from holdem_lab.analysis.chips import in_big_blinds
from holdem_lab.analysis.columns import side_by_side
from holdem_lab.analysis.estimates import estimates, pooled, ratio_sums
from holdem_lab.analysis.parts import HAND_KEY, in_step, rows_of
from holdem_lab.cards.deck import BOARD_SIZE, CARD_MASKS, CARD_NAMES
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES
from holdem_lab.game.table import BOARD_CARDS_BY_STREET, FLOP, STREETS
from holdem_lab.reading.draws import has_draw, has_made_hand
from holdem_lab.support.compiling.kernel import kernel

GROUPINGS = ("street", "action", "reason")
_PLAYER_KEY = (*HAND_KEY, "seat")
ACTION_COLUMNS = (*_PLAYER_KEY, "bot", "amount", *GROUPINGS)
PLAYER_COLUMNS = (*_PLAYER_KEY, "cards", "stack_before", "stack_after", "ante", "big_blind")
HAND_COLUMNS = (*HAND_KEY, "board", "showdown")
Parts = Iterable[pd.DataFrame]
KINDS = pd.CategoricalDtype(["bluff", "semi-bluff", "made hand"], ordered=True)
_UNKNOWN, _BLUFF, _SEMI_BLUFF, _MADE_HAND = range(-1, len(KINDS.categories))

# A card's mask by its two letters, read as one number. Anything else, such as "??", has no bit.
_MASK_OF_LETTERS = np.zeros(2**16, dtype=np.int64)
_MASK_OF_LETTERS[np.array(CARD_NAMES, dtype="S2").view(np.uint16)] = CARD_MASKS


def bluffs(
    actions: Parts, player_hands: Parts, hands: Parts, by: Sequence[str], unit: Sequence[str], board_makes_a_hand: bool
) -> pd.DataFrame:
    """A row for each bot, kind of hand and group."""
    groups = ["bot", "kind", *by]

    def sums(frames: tuple[pd.DataFrame, ...]) -> pd.DataFrame:
        bets = _bets(board_makes_a_hand, *frames).dropna(subset=groups)
        ratios = {"worked": (bets["worked"], 1), "earned": in_big_blinds(bets["gain"], bets["big_blind"])}
        return ratio_sums(bets, groups, ratios, unit)

    total = pooled(map(sums, in_step(actions, player_hands, hands)))
    is_share = total.index.get_level_values("statistic") == "worked"
    return side_by_side(estimates(total, is_share), "bets", "worked", "earned")


def _bets(
    board_makes_a_hand: bool, actions: pd.DataFrame, player_hands: pd.DataFrame, hands: pd.DataFrame
) -> pd.DataFrame:
    """Each bet or raise after the flop, with its kind, whether it ended the hand, and the gain from then on."""
    moves = actions[actions["action"] != "fold"]
    hand_row, player_row = rows_of(hands, moves), rows_of(player_hands, moves, _PLAYER_KEY)
    amount = pd.Series(moves["amount"].to_numpy(np.int64))
    added = amount - amount.groupby([player_row, moves["street"].cat.codes.to_numpy()]).shift(fill_value=0)
    # Whoever bets after the flop has acted before it, so their blind is part of an earlier amount.
    spent = (added.groupby(player_row).cumsum() - added).to_numpy()
    is_last = np.diff(hand_row, append=-1) != 0

    is_bet = (moves["action"].isin(["bet", "raise"]) & (moves["street"] != "preflop")).to_numpy()
    bets, player, hand = moves[is_bet], player_hands.iloc[player_row[is_bet]], hands.iloc[hand_row[is_bet]]
    stack_then = (player["stack_before"] - player["ante"]).to_numpy() - spent[is_bet]
    return bets.assign(
        kind=bet_kinds(player["cards"], hand["board"], bets["street"], board_makes_a_hand),
        worked=is_last[is_bet] & ~hand["showdown"].to_numpy(),
        gain=player["stack_after"].to_numpy() - stack_then,
        big_blind=player["big_blind"].to_numpy(),
    )


def bet_kinds(
    cards: pd.Series, final_boards: pd.Series, streets: pd.Series, board_makes_a_hand: bool = False
) -> pd.Categorical:
    """What each bettor held on that street; missing where a card is unknown."""
    holdings = pd.Categorical(cards, categories=HOLDING_NAMES).codes
    letters = final_boards.to_numpy(f"S{2 * BOARD_SIZE}").view(np.uint16).reshape(-1, BOARD_SIZE)
    kinds = np.full(len(holdings), _UNKNOWN)
    for street, size in zip(STREETS[FLOP:], BOARD_CARDS_BY_STREET[FLOP:], strict=True):
        seen = np.bitwise_or.reduce(_MASK_OF_LETTERS[letters[:, :size]], axis=1)
        rows = (streets == street).to_numpy() & (holdings >= 0) & (np.bitwise_count(seen) == size)
        holes, boards = HOLDING_MASKS[holdings[rows]], seen[rows]
        found = np.empty(len(holes), dtype=np.int64)
        _sort_hands(holes, boards, board_makes_a_hand, found)
        kinds[rows] = found
    return pd.Categorical.from_codes(kinds, dtype=KINDS)


@kernel
def _sort_hands(
    holes: NDArray[np.int64], boards: NDArray[np.int64], board_makes_a_hand: bool, kinds: NDArray[np.int64]
) -> None:
    for row in range(len(holes)):
        if has_made_hand(holes[row], boards[row], board_makes_a_hand):
            kinds[row] = _MADE_HAND
        else:
            kinds[row] = _SEMI_BLUFF if has_draw(holes[row], boards[row]) else _BLUFF
