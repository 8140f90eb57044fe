"""The solver keeps its own accounts, in fractions of a blind. These tests hold them to the engine's rules and play."""

import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.deck import CARD_MASKS
from holdem_lab.cards.evaluator import evaluate_masks
from holdem_lab.cards.holdings import HOLDING_OF, STARTING_HAND_OF
from holdem_lab.game.betting import CALL, FOLD, apply_choice, max_raise_to, may_raise
from holdem_lab.game.hand import seat_players, start_hand
from holdem_lab.game.places import place_after_hand
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.table import NOBODY, POSITIONS, STAKES, TABLE
from holdem_lab.odds.push_fold.game import checked_game
from holdem_lab.odds.push_fold.outcomes import change_in_worth, known_outcomes, new_ledger, outcome_of

BIG_BLIND = 252_000  # so that any pot splits evenly
STACKS, PAYOUTS, ANTE = (8, 3, 5), (65, 35), 0.2
DECISIONS = {("BTN", ""): 1, ("SB", ""): 2, ("SB", "BTN"): 3, ("BB", "BTN"): 5, ("BB", "SB"): 6, ("BB", "BTN, SB"): 7}


def played_out(stacks, ante, is_dead, wishes, values):
    """The table after a hand in which those who wish to go all-in, and the turns on which players were asked."""
    table, turns = np.zeros(1, dtype=TABLE)[0], []
    seat_players(table, np.round(np.array(stacks) * BIG_BLIND).astype(int))
    stakes = BIG_BLIND // 2, BIG_BLIND, round(ante * BIG_BLIND), BIG_BLIND, is_dead
    start_hand(table, np.array([stakes], dtype=STAKES)[0], max(len(stacks) - 3, 0), None)
    while (seat := int(table["to_act"])) != NOBODY:
        turns.append(sum(1 << each for each in range(seat + 1) if table["players"][each]["live"]))
        apply_choice(table, FOLD if not wishes[seat] else max_raise_to(table, seat) if may_raise(table, seat) else CALL)
    return_uncalled_bet(table)
    pay_pots(table, values)
    return table, turns


def prizes_at(table, payouts):
    stacks = table["players"]["stack"][: table["seats"]]
    shares = np.pad(payouts, (0, len(stacks) - len(payouts))) / sum(payouts)
    places = [place_after_hand(table, seat) for seat in range(len(stacks))]
    if_out = [shares[place - 1 : place - 1 + sharing].mean() for place, sharing in places]
    return np.where(stacks > 0, hl.icm(stacks, payouts), if_out)


@cache
def solved(stacks=STACKS):
    return hl.push_fold_icm(stacks, PAYOUTS, ANTE, exploitability=3e-4)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 11))
def test_who_is_asked_and_what_each_is_left_with_are_as_in_the_engine(players):
    rng = random.Random(players)
    for _ in range(60 if players < 7 else 6):
        stacks = rng.choices([0.1, 0.3, 0.5, 0.6, 0.8, 1, 1.1, 1.5, 2, 4, 4, 4, 5, 9], k=players)
        payouts = sorted(rng.choices([1, 2, 3, 5], k=rng.randint(1, min(players, 4))), reverse=True)
        ante = rng.choice([0, 0.1, 0.5, 1])
        is_dead, values = bool(ante) and rng.random() < 0.5, rng.choices(range(3), k=players)
        table, turns = played_out(stacks, ante, is_dead, rng.choices([0, 1, 1], k=players), values)

        game, live = checked_game(stacks, payouts, ante, is_dead, 0.5), table["players"]["live"][:players]
        lines = [1 << each | sum(1 << other for other in range(each) if live[other]) for each in range(players)]
        assert [line for line in lines if line in game.decisions] == turns
        ledger = new_ledger(game)[0]
        outcome = outcome_of(ledger, {player: values[player] for player in range(players) if live[player]})
        changes = [change_in_worth(ledger, known_outcomes(game), outcome, player) for player in range(players)]
        assert game.worth_before + changes == pytest.approx(prizes_at(table, payouts), abs=1e-6)
        named = [POSITIONS[each] for each in table["players"]["position"][:players]]
        assert [name.rstrip("1234") for name in game.positions] == named


@pytest.mark.slow
def test_bots_that_play_the_ranges_through_the_engine_get_the_solved_prizes():
    tables = [STACKS[first:] + STACKS[:first] for first in range(3)]  # the button is drawn
    charts = {
        (stacks, *decision): solved(stacks).ranges[decision].to_dict() for stacks in tables for decision in DECISIONS
    }
    asked = Counter()

    def play(view, rng):
        all_ins = [["BTN", "SB"][(each.seat - view.button) % 3] for each in view.actions if each.action != "fold"]
        asked[decision := (tables[view.button], view.position, ", ".join(all_ins))] += 1
        if rng.random() >= charts[decision][view.starting_hand]:
            return hl.FOLD
        return hl.raise_to(view.max_raise_to) if view.can_raise else hl.CALL

    rules = hl.Rules(stack=[100 * each for each in STACKS], big_blind=100, ante=20, payouts=PAYOUTS, max_hands=1)
    run = hl.simulate([play] * 3, tournaments=6_000, rules=rules, jobs=1)
    left = run.player_hands.pivot(index="tournament", columns="seat", values="stack_after").to_numpy()
    placed = run.standings.pivot(index="tournament", columns="seat", values="prize").to_numpy()
    by_icm = np.array(list(map(cache(lambda stacks: hl.icm(stacks, PAYOUTS)), map(tuple, left.tolist()))))
    prizes = np.where((left > 0).sum(axis=1, keepdims=True) > 1, by_icm, placed)
    for button, stacks in enumerate(tables):
        got = np.roll(prizes[run.hands["button"] == button], -button, axis=1)
        assert (abs(got.mean(axis=0) - solved(stacks).prizes) < 4 * got.std(axis=0) / len(got) ** 0.5).all()
        # So few hands pin the prizes only to a point or two, but show sharply whether the same lines are played.
        for row in solved(stacks).summary.itertuples():
            se = (row.chance * (1 - row.chance) / len(got)) ** 0.5
            assert asked[stacks, row.position, row.after] / len(got) == pytest.approx(row.chance, abs=4 * se + 1e-9)


@pytest.fixture(scope="module")
def naive():
    """Deals with one hand for each player, paid by the engine: each player's prize and the gain by going all-in."""
    payoffs = np.zeros((8, 3, 3, 3, 3))
    for wishes, *values in product(range(8), range(3), range(3), range(3)):
        table, _ = played_out(STACKS, ANTE, False, [wishes >> seat & 1 for seat in range(3)], values)
        payoffs[wishes, *values] = prizes_at(table, PAYOUTS)
    rng, deals = np.random.default_rng(0), 1_000_000
    cards = rng.permuted(np.tile(np.arange(52, dtype=np.int8), (deals, 1)), axis=1)[:, :11].T
    hands, chances = STARTING_HAND_OF[HOLDING_OF[cards[:3], cards[3:6]]], rng.random((3, deals))
    values, masks = np.zeros(3 * deals, dtype=np.uint32), CARD_MASKS[cards]
    evaluate_masks((masks[:3] | masks[3:6] | masks[6:].sum(axis=0)).ravel(), 7, values)
    ranks = (values.reshape(3, 1, deals) > values.reshape(3, deals)).sum(axis=1)

    def play(ranges):
        """`ranges` are by line and starting hand."""
        all_ins, lines = np.zeros(deals, dtype=int), []
        for seat in range(3):
            lines.append(1 << seat | all_ins)
            all_ins = all_ins | (chances[seat] < ranges[lines[seat], hands[seat]]) << seat
        return payoffs[all_ins, *ranks], lines

    return play, hands


def by_line(solution):
    ranges = np.ones((8, 169))
    ranges[list(DECISIONS.values())] = solution.ranges[list(DECISIONS)].to_numpy().T
    return ranges


def with_range(ranges, seat, own):
    return np.where(np.arange(8)[:, None] >> seat == 1, own, ranges)


def naive_gains(naive, ranges, seat):
    """For each deal, what going all-in gains, and the line and hand as one number."""
    play, hands = naive
    (pushing, lines), (folding, _) = (play(with_range(ranges, seat, share)) for share in (1, 0))
    return (pushing - folding)[:, seat], lines[seat] * 169 + hands[seat]


def best_response_gain(naive, ranges, seat):
    """Chosen on half of the deals, and scored on the rest."""
    gains, cells = (each.reshape(2, -1) for each in naive_gains(naive, ranges, seat))
    best = np.bincount(cells[0], gains[0], ranges.size) > 0
    added = (best - ranges.ravel())[cells[1]] * gains[1]
    return added.mean(), added.std() / len(added) ** 0.5


@pytest.mark.slow
def test_the_prizes_are_those_of_a_million_naive_deals(naive):
    prizes, _ = naive[0](by_line(solved()))
    se = np.hypot(prizes.std(axis=0) / len(prizes) ** 0.5, solved().players["se"])
    assert (abs(prizes.mean(axis=0) - solved().prizes) < 4 * se).all()


@pytest.mark.slow
@pytest.mark.parametrize("seat", range(3))
def test_a_naive_best_response_gains_no_more_than_is_stated_but_does_punish_a_tight_range(naive, seat):
    ranges, stated = by_line(solved()), solved().players.iloc[seat]
    gain, se = best_response_gain(naive, ranges, seat)
    assert gain < stated["exploitability"] + 4 * np.hypot(se, stated["exploitability_se"])
    tight = with_range(ranges, seat, ranges * (hl.preflop_table()["rank_1"].to_numpy() < 25))
    gain, se = best_response_gain(naive, tight, seat)
    assert gain > solved().exploitability + 4 * se


@pytest.mark.slow
@pytest.mark.parametrize("decision", DECISIONS, ids=str)
def test_each_hands_gain_is_that_of_the_naive_deals(naive, decision):
    line, hands = DECISIONS[decision], solved().hands(*decision)
    gains, cells = naive_gains(naive, by_line(solved()), line.bit_length() - 1)
    count, total, squares = (np.bincount(cells, gains**power, 8 * 169).reshape(8, 169)[line] for power in range(3))
    gaps = (total / count - hands["gain"]) / np.hypot(np.sqrt(squares - total**2 / count) / count, hands["se"])
    assert abs((gaps**2).mean() - 1) < 4 * (2 / 169) ** 0.5
    assert hands.attrs["chance"] == pytest.approx(count.sum() / len(cells), abs=0.004)
