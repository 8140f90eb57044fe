"""Refuses a hand whose text disagrees with itself.

The neutral form has one verb for a check and a call, and no amount for either, so the engine cannot see these faults.
"""

import re
from operator import sub

from holdem_lab.cards.deck import board_text
from holdem_lab.histories.amounts import Amount
from holdem_lab.histories.records import blinds_due
from holdem_lab.histories.sites.lines import Wager, cards_of, wager
from holdem_lab.histories.written import WrittenHand, action_place
from holdem_lab.support.errors import InputError

_BRACKETS = re.compile(r"\[([^][]+)\]")
_SUMMARY_BOARD = re.compile(r"^[ \t]*Board +\[([^][\n]+)\]", re.MULTILINE)
_BOARD_SIZES = {"FLOP": 3, "TURN": 4, "RIVER": 5}


def refuse_contradictions(hand: WrittenHand, summary: str) -> None:
    blinds, players = hand.blinds, len(hand.stacks)
    behind = list(map(sub, hand.stacks, hand.antes))  # as the street began
    due = blinds_due(int(blinds.small), int(blinds.big), blinds.big_is_first, players)
    bets = list(map(min, map(sum, zip(due, blinds.posts, blinds.straddles, strict=True)), behind))
    # Behind a short big blind, some sites ask for the full blind, and some for what was posted.
    tops = max(bets), max(*bets, blinds.big)
    board: tuple[int, ...] = ()
    for index, (verb, player, amount, cards) in enumerate(hand.actions):
        fault = ""
        if verb == "db":
            board += cards
            behind, bets, tops = list(map(sub, behind, bets)), [0] * players, (0, 0)
            fault = _street_fault(hand.texts[index], cards, board)
        elif verb in ("cc", "cbr"):
            said = wager(hand.texts[index].rpartition(": ")[2])
            fault = _wager_fault(said, bets[player], behind[player], tops)
            bets[player] = amount or bets[player] + said.amount
            tops = max(tops[0], bets[player]), max(tops[1], bets[player])
            if said.is_all_in and bets[player] < behind[player]:
                fault = fault or f"is not all-in, as it leaves {behind[player] - bets[player]:,} chips"
        if fault:
            raise InputError(f"{action_place(hand.texts, index)}: {fault}")
    if (found := _SUMMARY_BOARD.search(summary)) and sorted(cards_of(found[1])) != sorted(board):
        raise InputError(f"its summary has the board [{found[1]}], but {_dealt(board)}")


def _wager_fault(said: Wager, bet: Amount, most: Amount, tops: tuple[Amount, Amount]) -> str:
    """The player has `bet` in front of them, of the `most` that they could."""
    low, top = tops
    owed = min(low, most) - bet, min(top, most) - bet
    if said.verb == "checks" and owed[0]:
        return f"checks facing a bet, with {owed[1]:,} to call"
    if said.verb == "calls" and said.amount not in owed:
        return f"the call is {owed[1]:,}, not {said.amount:,}" if owed[1] else "there is no bet to call"
    if said.verb == "bets" and low:
        return f"there is already a bet of {top:,}, which can only be called or raised"
    # Converters may count all that the player adds as the raise.
    if said.verb == "raises" and said.amount > top and said.amount - said.raised_by not in (low, top, bet):
        return f"the bet is {top:,}, so that is a raise of {said.amount - top:,}, not {said.raised_by:,}"
    return ""


def _street_fault(line: str, new: tuple[int, ...], board: tuple[int, ...]) -> str:
    street, listed = line.split()[1], cards_of(" ".join(_BRACKETS.findall(line)))
    if len(board) != _BOARD_SIZES[street]:
        return f"the {street.lower()} makes a board of {_BOARD_SIZES[street]} cards, not {len(board)}"
    if listed not in (new, board) and sorted(listed) != sorted(board):
        return f"repeats another board: {_dealt(board[: -len(new)])}"
    return ""


def _dealt(board: tuple[int, ...]) -> str:
    return f"{board_text(board)} was dealt" if board else "none was dealt"
