import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl

KINDS = ["fold", "call", "raise"]


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "step"), [("bruno", 0), ("dara", 1)])
def test_strategy_agrees_with_logged_play(bot, step):
    run = hl.simulate([bot] * 3, tournaments=20_000, rules={"max_hands": 1}, log="actions", jobs=1)
    opened = run.actions.query("step == 0 and action == 'fold'")["tournament"]
    rows = run.actions[(run.actions["step"] == step) & (run.actions["tournament"].isin(opened) | (step == 0))]
    rows = rows.merge(run.player_hands[["tournament", "seat", "starting_hand"]])
    asked = hl.Situation([1500] * 3, actions=["fold"] * step).strategy(bot, repeats=200)
    assert len(asked) == 169 and np.allclose(asked[KINDS].sum(axis=1), 1)
    for kind in KINDS:
        logged = (rows["action"] == kind).groupby(rows["starting_hand"].astype(str)).agg(["mean", "size"])
        share, samples = asked[kind][logged.index], 1 / (1 / logged["size"] + 1 / 800)
        assert ((logged["mean"] - share).abs() <= 4 * np.sqrt(share * (1 - share) / samples) + 2 / samples).all()
    raises = rows.query("action == 'raise'")
    expected = asked["amount"][raises["starting_hand"].astype(str)].mean()
    assert raises["amount"].mean() == pytest.approx(expected, abs=4 * raises["amount"].sem() + 1e-9)


@pytest.mark.slow
def test_strategy_never_depends_on_hidden_cards():
    runs = [hl.simulate(["caller"] * 3, tournaments=1, seed=seed, log="actions") for seed in range(12)]
    spots = [run.situation(0, 0, 2) for run in runs if run.hands["button"][0] == runs[0].hands["button"][0]]
    assert len({spot.cards for spot in spots}) > 1
    for spot in spots[1:]:
        pd.testing.assert_frame_equal(spot.strategy("dara", repeats=2), spots[0].strategy("dara", repeats=2))


def test_after_the_flop_each_hand_counts_only_the_holdings_that_are_left():
    def bets_hearts(view, rng):
        return hl.raise_to(50) if view.cards[1::2] == "hh" else hl.CALL

    spot = hl.Situation([1000, 1000], actions="limp, check", board="AhAsAd")
    frame = spot.strategy(bets_hearts, repeats=1)
    assert len(frame) == 168 and "AA" not in frame.index
    assert frame.loc["KQs"].tolist() == [0, 0.75, 0.25, 50] and frame.loc["AKs", "call"] == 1
    assert np.isnan(frame.loc["KK", "amount"])


def test_a_seed_repeats_a_strategy_and_a_python_bot_gets_what_a_profile_does():
    spot = hl.Situation([1000] * 3, actions="r 60")
    first, other = spot.strategy("bruno", repeats=2), spot.strategy("bruno", repeats=2, seed=1)
    assert first.equals(spot.strategy(lambda view, rng: view.ask("bruno"), repeats=2)) and not first.equals(other)
