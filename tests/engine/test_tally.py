"""The style counts, worked out again from the actions in the plainest way."""

from collections import Counter

import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import mask_of, parse_cards
from holdem_lab.engine.rows import COUNTS
from holdem_lab.game.betting import may_raise
from holdem_lab.reading.draws import has_nothing
from tests.spots import table_after


def could_raise(hand, players, earlier):
    """Replays the hand so far, with the button moved to seat 0."""
    stacks = [row.stack_before for row in sorted(players.values(), key=lambda row: (row.seat - hand.button) % 10)]
    words, street = [], "preflop"
    boards = {"flop": hand.board[:6], "turn": hand.board[6:8], "river": hand.board[8:]}
    for action in earlier:
        if action.street != street:
            words.append(boards[street := action.street])
        words.append({"fold": "f", "check": "c", "call": "c"}.get(action.action, str(action.amount)))
    table = table_after(stacks, " ".join(words[:-1]), (hand.small_blind, hand.big_blind))
    return may_raise(table, table["to_act"])


def recount(hand, players, actions):
    counts = {seat: Counter() for seat in players}
    preflop_raisers = [each.seat for each in actions if each.street == "preflop" and each.action == "raise"]
    for number, action in enumerate(actions):
        count, player = counts[action.seat], players[action.seat]
        street = [each for each in actions[:number] if each.street == action.street]
        aggressive = action.action in ("bet", "raise")

        def chance(name, chances=None, count=count, aggressive=aggressive):
            count[chances or f"{name}_chances"] += 1
            count[name] += aggressive

        if action.street == "preflop":
            count["preflop_chances"] = 1
            count["vpip"] |= action.action in ("call", "raise")
            count["pfr"] |= aggressive
            if sum(each.action == "raise" for each in street) == 1 and could_raise(
                hand, players, actions[: number + 1]
            ):
                chance("three_bet")
            if player.position in ("CO", "BTN", "SB") and all(each.action == "fold" for each in street):
                chance("steal")
            continue
        count["postflop_raises"] += aggressive
        count["postflop_calls"] += action.action == "call"
        if action.to_call:
            count["bets_faced"] += 1
            count["postflop_folds"] += action.action == "fold"
            checked = any(each.seat == action.seat and each.action == "check" for each in street)
            if checked and could_raise(hand, players, actions[: number + 1]):
                chance("check_raise")
            continue
        if action.street == "flop" and preflop_raisers[-1:] == [action.seat]:
            chance("cbet")
        board = hand.board[: {"flop": 6, "turn": 8, "river": 10}[action.street]]
        if has_nothing(mask_of(parse_cards(player.cards)), mask_of(parse_cards(board)), False):
            chance("bluffs", "bluff_chances")
    folded = {each.seat: each.street for each in actions if each.action == "fold"}
    for seat, count in counts.items():
        count["saw_flop"] = hand.board != "" and folded.get(seat) != "preflop"
        count["showdown"] = seat not in folded and len(players) - len(folded) > 1
        count["showdown_won"] = count["showdown"] and players[seat].won > 0
    return counts


@pytest.mark.slow
def test_the_counts_agree_with_a_recount_from_the_actions():
    run = hl.simulate(
        ["ada", "bruno", "dara", "emil", "emil", "random", "caller"], tournaments=12, seed=5, log="actions"
    )
    actions, players = {}, {}
    for row in run.actions.itertuples():
        actions.setdefault((row.tournament, row.hand), []).append(row)
    for row in run.player_hands.itertuples():
        players.setdefault((row.tournament, row.hand), {})[row.seat] = row
    for hand in run.hands.itertuples():
        key = hand.tournament, hand.hand
        for seat, expected in recount(hand, players[key], actions.get(key, [])).items():
            assert {name: getattr(players[key][seat], name) for name, _ in COUNTS} == {
                name: expected[name] for name, _ in COUNTS
            }
    assert all(run.player_hands[name].sum() > 0 for name, _ in COUNTS)
