"""Random rules and random legal play."""

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.game.betting import CALL, FOLD, apply_choice, max_raise_to, may_raise, min_raise_to
from holdem_lab.game.hand import open_next_street
from holdem_lab.game.pots import pay_pots, return_uncalled_bet
from holdem_lab.game.table import NOBODY, RIVER
from tests.spots import table_after


def random_rules(rng):
    seats, big_blind = int(rng.integers(2, 11)), int(rng.integers(1, 200))
    ante = int(rng.choice([0, rng.integers(1, 2 * big_blind + 1)]))
    return hl.Rules(
        seats=seats,
        stack=int(rng.choice([rng.integers(1, 50), rng.integers(50, 5000), 200_000_000])),
        small_blind=int(rng.integers(1, big_blind + 1)),
        big_blind=big_blind,
        ante=ante,
        big_blind_ante=bool(ante and rng.integers(2)),
        blind_growth=float(rng.uniform(1.1, 3)),
        hands_per_level=int(rng.integers(1, 12)),
        payouts=sorted(rng.integers(1, 100, rng.integers(1, seats + 1)).tolist(), reverse=True),
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(60))
def test_whole_tournaments_keep_the_invariants(seed):
    rng = np.random.default_rng(seed)
    rules = random_rules(rng)
    bots = rng.choice(["random", "random", "caller", "folder", "maniac", "bruno", "dara"], rng.integers(1, 12)).tolist()
    run = hl.simulate(bots, tournaments=16, seed=seed, rules=rules, log="actions", jobs=1)
    players, standings, chips = run.player_hands, run.standings, rules.seats * rules.stack

    totals = players.groupby(["tournament", "hand"])[["stack_before", "stack_after", "won"]].sum()
    assert (totals[["stack_before", "stack_after"]] == chips).all(axis=None)
    assert totals["won"].tolist() == run.hands["pot"].tolist()
    assert (players["stack_after"] >= 0).all()
    assert (players["stack_before"] > 0).all()
    carried = players.groupby(["tournament", "seat"])["stack_after"].shift(fill_value=rules.stack)
    assert carried.tolist() == players["stack_before"].tolist()

    big_blinds = players[players["position"] == "BB"]
    assert len(big_blinds) == len(run.hands)
    assert (big_blinds.groupby("tournament")["seat"].diff() != 0).all()
    assert (run.hands["big_blind"] <= chips).all()

    assert not standings["capped"].any()
    assert np.allclose(standings.groupby("tournament")[["prize", "win"]].sum(), 1)
    last = players.groupby(["tournament", "seat"]).last()
    order = last["hand"].astype("int64") * 4 * chips + last["stack_before"] + last["stack_after"].astype("int64")
    assert order.groupby("tournament").rank(method="min", ascending=False).tolist() == standings["place"].tolist()
    assert (last["hand"] + 1).tolist() == standings["hands_played"].tolist()


def offered(table, rng):
    seat, choices = table["to_act"], [FOLD, CALL, CALL, CALL]
    if may_raise(table, seat):
        least, most = min_raise_to(table, seat), max_raise_to(table, seat)
        assert table["top_bet"] < least <= most
        choices += [least, most, rng.integers(least, most + 1)]
    return choices


@pytest.mark.parametrize("seed", range(4))
def test_every_offered_action_applies(seed):
    rng = np.random.default_rng(seed)
    for _ in range(40):
        rules = random_rules(rng)
        stacks = rng.integers(1, 8 * rules.big_blind + 2, rules.seats)
        table = table_after(stacks, "", (rules.small_blind, rules.big_blind), rules.ante, rules.big_blind_ante)
        while table["to_act"] != NOBODY or (table["live"] > 1 and table["street"] < RIVER):
            if table["to_act"] == NOBODY:
                return_uncalled_bet(table)
                open_next_street(table)
                continue
            choices = offered(table, rng)
            for choice in set(choices):
                trial = np.array([table])[0]
                apply_choice(trial, choice)
                assert (trial["players"]["stack"] >= 0).all()
                assert trial["players"]["stack"].sum() + trial["pot"] == stacks.sum()
                assert trial["to_act"] != table["to_act"]
            apply_choice(table, rng.choice(choices))
        return_uncalled_bet(table)
        pay_pots(table, rng.integers(1, 4, rules.seats).astype(np.uint32))
        assert table["players"]["stack"].sum() == stacks.sum()


def test_at_the_cap_places_go_by_chips_and_a_shared_first_place_counts_in_part():
    run = hl.simulate(["folder"] * 4, tournaments=3, rules=hl.Rules(max_hands=4, payouts=(70, 30)))
    assert run.standings[["place", "prize", "win", "capped"]].drop_duplicates().values.tolist() == [
        [1, 0.25, 0.25, True]
    ]
    assert run.win_rates()["win_rate"].tolist() == [0.25]
    after_one = hl.simulate(["folder"] * 4, tournaments=1, rules=hl.Rules(max_hands=1, payouts=(70, 30))).standings
    assert sorted(zip(after_one["place"], after_one["prize"], strict=True)) == [(1, 0.7), (2, 0.15), (2, 0.15), (4, 0)]
