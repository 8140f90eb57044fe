"""The five personalities over whole tournaments."""

import pytest

import holdem_lab as hl
from holdem_lab.bots.heuristic.profile import PERSONALITIES

# VPIP, PFR / VPIP and AF, each from low to high.
BANDS = {
    "ada": ((0.18, 0.26), (0.70, 1), (2.2, 99)),
    "bruno": ((0.32, 0.45), (0.65, 1), (2.5, 99)),
    "cleo": ((0.12, 0.20), (0, 0.55), (0, 1.3)),
    "dara": ((0.36, 0.52), (0, 0.40), (0, 1.2)),
    "emil": ((0.24, 0.33), (0.50, 0.85), (1.4, 3.0)),
}


@pytest.fixture(scope="module")
def run():
    return hl.simulate(tournaments=4000, seed=11, log="actions")


@pytest.fixture(scope="module")
def styles(run):
    return run.styles(min_players=5, min_depth=30)


@pytest.mark.slow
@pytest.mark.parametrize("bot", BANDS)
def test_each_profile_falls_in_its_bands(styles, bot):
    style = styles.loc[bot]
    for value, (low, high) in zip((style.vpip, style.pfr / style.vpip, style.af), BANDS[bot], strict=True):
        assert low <= value <= high


def test_each_profile_leads_in_its_own_statistic(styles):
    assert styles["bluff_rate"].idxmax() == "bruno"
    assert styles["bluff_rate"].idxmin() == "cleo"
    assert styles["fold_to_bet"].idxmin() == styles["wtsd"].idxmax() == "dara"
    assert styles["check_raise"].idxmax() == "emil"


def test_profiles_never_fold_when_a_check_is_free(run):
    assert run.actions.query("action == 'fold'")["to_call"].min() > 0


def test_every_action_carries_an_equity_and_a_reason(run):
    assert run.actions["equity"].between(0, 1).all()
    assert run.actions["reason"].notna().all()
    assert {"value", "bluff", "semi-bluff", "pot odds", "push/fold", "slow-play"} <= set(run.actions["reason"])


@pytest.mark.slow
@pytest.mark.parametrize("baseline", ["caller", "folder", "maniac", "random"])
def test_no_baseline_wins_a_fair_share(baseline):
    tournaments = 4000 if baseline == "maniac" else 500
    run = hl.simulate([*PERSONALITIES, baseline], tournaments=tournaments, seed=12, log="standings")
    assert run.win_rates().loc[baseline, "high"] < 1 / 6


@pytest.mark.slow
def test_with_five_copies_of_a_profile_each_seat_wins_a_fifth():
    wins = hl.simulate(["emil"] * 5, tournaments=3000, seed=13, log="standings").standings.groupby("seat")["win"].mean()
    assert (wins - 0.2).abs().max() < 4 * (0.2 * 0.8 / 3000) ** 0.5


@pytest.mark.parametrize(
    ("parameter", "statistic"), [("aggression", "af"), ("bluff", "bluff_rate"), ("looseness", "vpip")]
)
def test_raising_a_parameter_moves_its_statistic(parameter, statistic):
    raised = hl.profile("emil", name="raised", **{parameter: getattr(hl.profile("emil"), parameter) + 0.2})
    details = hl.simulate(["emil", raised, "ada", "dara"], tournaments=400, seed=14).styles(detail=True)
    assert details.loc[("raised", statistic), "low"] > details.loc[("emil", statistic), "high"]


def test_a_profiles_name_changes_nothing():
    renamed = {f"bot {number}": name for number, name in enumerate(PERSONALITIES)}
    first, second = (hl.simulate(bots, tournaments=30).player_hands.drop(columns="bot") for bots in (None, renamed))
    assert first.equals(second)
