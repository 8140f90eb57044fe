"""The default sit-and-go as a researcher would assemble it from peers: pokerkit's rules and eval7's rollouts.

It is written to be fast, and wherever its work differs from ours it does less. Its bot reads no ranges (every opponent
holds one fixed range, parsed once), and it makes 300 heads-up rollouts and raises the result to a power, where ours
deals every opponent in each rollout.
"""

import random
import warnings
from functools import cache

import eval7
from pokerkit import Automation, NoLimitTexasHoldem, State

import holdem_lab as hl

_ROLLOUTS = 300
_RANGE = eval7.HandRange("22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,A9o+,KTo+,QTo+,JTo")
_RANK_OF = hl.preflop_table()["rank_1"].to_dict()
_RANKS = "23456789TJQKA"
_CARD = cache(eval7.Card)


def play(tournaments: int, seats: int = 6) -> int:
    """Returns how many decisions were made."""
    random.seed(0)  # pokerkit shuffles with the global generator
    decisions = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _ in range(tournaments):
            stacks, hand = [1500] * seats, 0
            while len(stacks) > 1:
                big_blind = 20 * 2 ** (hand // 10)
                state = NoLimitTexasHoldem.create_state(
                    tuple(Automation), True, 0, (big_blind // 2, big_blind), big_blind, stacks, len(stacks)
                )
                while state.status:
                    _act(state, big_blind)
                    decisions += 1
                stacks, hand = [stack for stack in state.stacks[1:] + state.stacks[:1] if stack], hand + 1
    return decisions


def _act(state: State, big_blind: int) -> None:
    seat, owed, pot = state.actor_index, state.checking_or_calling_amount or 0, state.total_pot_amount
    assert seat is not None
    hole, price = [repr(card) for card in state.hole_cards[seat]], max(state.bets)
    opponents = sum(state.statuses) - 1
    if state.street_index == 0 and price <= big_blind:
        raises = stays = _RANK_OF[_starting_hand(hole)] <= 110 / opponents**0.7
        size = 2.5 * big_blind if state.starting_stacks[seat] > 12 * big_blind else state.starting_stacks[seat]
    else:
        board = [_CARD(repr(cards[0])) for cards in state.board_cards]
        equity = eval7.py_hand_vs_range_monte_carlo([_CARD(card) for card in hole], _RANGE, board, _ROLLOUTS)
        equity **= opponents if board else 1
        raises, stays, size = equity > (0.7 if owed else 0.55), equity > owed / (pot + owed), price + 0.7 * (pot + owed)
    least, most = state.min_completion_betting_or_raising_to_amount, state.max_completion_betting_or_raising_to_amount
    if raises and least is not None and most is not None:
        state.complete_bet_or_raise_to(min(max(int(size), least), most))
    elif stays or not owed:
        state.check_or_call()
    else:
        state.fold()


def _starting_hand(hole: list[str]) -> str:
    high, low = sorted(hole, key=lambda card: _RANKS.index(card[0]), reverse=True)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")
