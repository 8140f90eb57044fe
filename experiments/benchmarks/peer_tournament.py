"""The default sit-and-go as a researcher would assemble it from peers: pokerkit's rules and eval7's rollouts.

It is written to be fast, and wherever its work differs from ours it does less. Its bot reads no ranges (every opponent
holds one fixed range, parsed once), and it makes 300 heads-up rollouts and raises the result to a power, where ours
deals every opponent in each rollout. Showdowns are valued by eval7 too: pokerkit's own evaluator would take most of the
time.
"""

import random
import warnings
from collections.abc import Iterable
from functools import cache

import eval7
from pokerkit import Automation, Card, NoLimitTexasHoldem, State

import holdem_lab as hl

_ROLLOUTS = 300
_RANGE = eval7.HandRange("22+,A2s+,K9s+,Q9s+,J9s+,T9s,98s,87s,A9o+,KTo+,QTo+,JTo")
_RANK_OF = hl.preflop_table()["rank_1"].to_dict()
_RANKS = "23456789TJQKA"


@cache
def _for_eval7(card: Card) -> eval7.Card:
    return eval7.Card(repr(card))


class _Eval7Hand:
    @staticmethod
    def from_game(hole: Iterable[Card], board: Iterable[Card]) -> int:
        return eval7.evaluate([*map(_for_eval7, hole), *map(_for_eval7, board)])


class _Holdem(NoLimitTexasHoldem):
    hand_types = (_Eval7Hand,)  # type: ignore[assignment]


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
                state = _Holdem.create_state(
                    tuple(Automation), True, 0, (big_blind // 2, big_blind), big_blind, stacks, len(stacks)
                )
                while state.status:
                    _act(state, big_blind)
                    decisions += 1
                stacks, hand = [stack for stack in state.stacks[1:] + state.stacks[:1] if stack], hand + 1
    return decisions


def _act(state: State, big_blind: int) -> None:
    seat, owed = state.actor_index, state.checking_or_calling_amount or 0
    assert seat is not None
    hole, price = state.hole_cards[seat], max(state.bets)
    opponents = sum(state.statuses) - 1
    if state.street_index == 0 and price <= big_blind:
        raises = stays = _RANK_OF[_starting_hand(*hole)] <= 110 / opponents**0.7
        size = 2.5 * big_blind if state.starting_stacks[seat] > 12 * big_blind else state.starting_stacks[seat]
    else:
        board = [_for_eval7(cards[0]) for cards in state.board_cards]
        equity = eval7.py_hand_vs_range_monte_carlo([*map(_for_eval7, hole)], _RANGE, board, _ROLLOUTS)
        equity, pot = equity ** (opponents if board else 1), state.total_pot_amount
        raises, stays, size = equity > (0.7 if owed else 0.55), equity > owed / (pot + owed), price + 0.7 * (pot + owed)
    if raises and (least := state.min_completion_betting_or_raising_to_amount) is not None:
        state.complete_bet_or_raise_to(min(max(int(size), least), state.stacks[seat] + state.bets[seat]))
    elif stays or not owed:
        state.check_or_call()
    else:
        state.fold()


@cache
def _starting_hand(*hole: Card) -> str:
    high, low = sorted(map(repr, hole), key=lambda card: _RANKS.index(card[0]), reverse=True)
    return high[0] + low[0] + ("" if high[0] == low[0] else "s" if high[1] == low[1] else "o")
