import warnings

import joblib
import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.studies.situations.hidden_cards import dealt, ranges_held

# Places go by chips after this hand, so a choice's true prize is known.
ONE_HAND = hl.Rules(max_hands=1)
pytestmark = pytest.mark.filterwarnings("ignore:max_hands stopped")
FACING_A_RAISE = hl.Situation([1000] * 3, 100, actions="fold, raise 300")


def equity(*hands):
    return hl.equity(list(hands), exact=True)["equity"].iloc[0]


def values(spot, *arguments, **options):
    return spot.values(*arguments, **{"jobs": 1} | options).set_index("action")


def raises_only_aces(view, rng):
    if view.starting_hand != "AA":
        return hl.FOLD
    return hl.raise_to(view.max_raise_to) if view.can_raise else hl.CALL


def held(spot, cards, field, ranges=None, deals=20_000):
    """The starting hands dealt, by index in stacks."""
    scene = spot._scene
    weights, _ = ranges_held(scene, scene.setup(scene.field(field), 0), cards, ranges)
    holdings = dealt(weights, 0, range(deals))[:, : len(spot.stacks)]
    assert all(
        len({name[at : at + 2] for name in row for at in (0, 2)}) == 2 * len(row)
        for row in np.take(HOLDING_NAMES, holdings[:500])
    )
    return pd.DataFrame(np.take(STARTING_HANDS, STARTING_HAND_OF[holdings]))


@pytest.mark.slow
def test_an_all_in_against_a_caller_is_worth_its_equity():
    frame = values(hl.Situation([1000, 1000], 100, rules=ONE_HAND), "folder", "AhJd", field="caller", deals=4_000)
    share, shove = equity("AhJd", "random"), frame.loc["all-in"]
    assert shove["difference"] == pytest.approx(share, abs=4 * shove["se"]) and shove["se"] < 0.004
    assert shove["chips"] == pytest.approx(2000 * share - 950, abs=4 * 2000 * shove["se"])
    assert frame.loc["fold"].tolist() == [0] * 7 and frame.index[0] == "own choice"


@pytest.mark.slow
def test_intervals_cover_the_exact_value_about_95_times_in_100():
    spot, truth = hl.Situation([1000, 1000], 100, rules=ONE_HAND), equity("7h6h", "random")
    options = {"field": "caller", "choices": "all-in", "deals": 100}
    rows = pd.DataFrame(values(spot, "folder", "7h6h", seed=seed, **options).loc["all-in"] for seed in range(200))
    covered = ((rows["low"] <= truth) & (truth <= rows["high"])).mean()
    assert covered == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 200))


@pytest.mark.slow
def test_heads_up_push_fold_play_has_the_value_of_the_solved_game():
    solved = hl.push_fold(10)
    push, call = solved.push.to_dict(), solved.call.to_dict()

    def nash(view, rng):
        if rng.random() >= (push if view.position == "BTN" else call)[view.starting_hand]:
            return hl.FOLD
        return hl.raise_to(view.max_raise_to) if view.can_raise else hl.CALL

    called = np.mean(
        [
            call[STARTING_HANDS[hand]]
            for hand, name in zip(STARTING_HAND_OF, HOLDING_NAMES, strict=True)
            if "Kh" not in name and "7d" not in name
        ]
    )
    share, deals = equity("Kh7d", solved.call_range), 2_000
    spot = hl.Situation([1000, 1000], 100, rules=ONE_HAND)
    pushing = values(spot, "folder", "Kh7d", field=nash, choices="shove", deals=deals).loc["all-in"]
    assert pushing["difference"] == pytest.approx(1 - called + called * share, abs=4 * pushing["se"])
    chips, spread = (1 - called) * 150 + called * (2000 * share - 950), 300  # more than a deal's standard deviation
    assert pushing["chips"] == pytest.approx(chips, abs=4 * spread / np.sqrt(deals))

    # The big blind's call is worth its equity against the hands that push, which nobody tells it.
    facing = hl.Situation([1000, 1000], 100, actions="shove", rules=ONE_HAND)
    calling = values(facing, "folder", "Kh7d", field=nash, deals=2_000).loc["call"]
    assert calling["difference"] == pytest.approx(equity("Kh7d", solved.push_range), abs=4 * calling["se"])
    assert abs(equity("Kh7d", "random") - calling["difference"]) > 8 * calling["se"]


@pytest.mark.slow
def test_kings_facing_a_bot_that_raises_only_aces_get_their_value_against_aces():
    spot = hl.Situation([1000, 1000], 100, actions="raise 300", rules=ONE_HAND)
    frame = values(spot, "folder", "KhKd", field=raises_only_aces, choices="all-in", deals=400)
    shove, share = frame.loc["all-in"], equity("KhKd", "AA")
    assert shove["difference"] == pytest.approx(share, abs=4 * shove["se"]) and shove["se"] < 0.005
    assert shove["chips"] == pytest.approx(2000 * share - 900, abs=4 * 2000 * shove["se"]) and not frame.attrs["notes"]


@pytest.mark.slow
def test_folds_and_every_earlier_action_narrow_a_range():
    def picky(view, rng):
        keeps = view.starting_hand in ("AA", "KK", "QQ")
        if view.street == "preflop":
            return hl.CALL if keeps else hl.FOLD
        return hl.raise_to(100) if rng.random() < {"AA": 1, "KK": 0.5}.get(view.starting_hand, 0) else hl.CALL

    spot = hl.Situation([1000] * 3, actions="fold, call, check, bet 100", board="2c3d7h")
    hands = held(spot, "5s5c", picky)
    assert not hands[0].isin(["AA", "KK", "QQ"]).any() and set(hands[1]) == {"AA", "KK"}
    assert (hands[1] == "AA").mean() == pytest.approx(2 / 3, abs=4 * 0.032)  # from 48 askings of kings


def test_in_a_crowded_pot_a_bot_is_asked_in_full_only_where_it_wavers():
    asked = []

    def picky(view, rng):
        asked.append(view.starting_hand)
        return hl.CALL if rng.random() < {"AA": 1, "KK": 0.5}.get(view.starting_hand, 0) else hl.FOLD

    scene = hl.Situation([1000] * 6, actions=["shove"] * 5)._scene
    setup = scene.setup(scene.field(picky), 0)
    weights = ranges_held(scene, setup, "7c2d", dict.fromkeys(range(4), "random"))[0][4]
    hands = np.take(STARTING_HANDS, STARTING_HAND_OF)
    assert (weights[hands == "AA"] == 1).all() and not weights[~np.isin(hands, ["AA", "KK"])].any()
    assert weights[hands == "KK"].mean() == pytest.approx(0.5, abs=4 * 0.073)  # from 48 askings
    assert (asked.count("QQ"), asked.count("KK")) == (6 * 2, 6 * (2 + 8))


def test_hands_are_dealt_together_so_that_each_blocks_the_others():
    hands = held(FACING_A_RAISE, "2c2d", "ada", {"BTN": "AA,KK", 1: "AA"})
    assert (hands[0] == "AA").mean() == pytest.approx(1 / 7, abs=4 * np.sqrt(6 / 49 / len(hands)))


@pytest.mark.slow
def test_the_default_reading_stands_in_for_a_bot_that_would_never_have_acted_so():
    read = []

    def folds(view, rng):
        read[:] = read or [view.equity(1_000_000)]
        return hl.FOLD

    spot = hl.Situation([1000, 1000], 100, actions="shove", rules=ONE_HAND)
    with pytest.warns(UserWarning, match="caller would never have acted as the BTN did.* default reading"):
        frame = values(spot, folds, "Kh7d", field="caller", deals=2_000)
    calling = frame.loc["call"]
    assert calling["difference"] == pytest.approx(read[0], abs=4 * calling["se"]) and len(frame.attrs["notes"]) == 1
    assert equity("Kh7d", "random") - read[0] > 8 * calling["se"]


@pytest.mark.slow
def test_it_stands_in_too_when_two_bots_would_need_the_same_cards():
    spot = hl.Situation([1000] * 3, 100, actions="r 300, r 600", rules=ONE_HAND)
    with pytest.warns(UserWarning, match="would never have acted as the SB did"):
        assert len(values(spot, "ada", "AhAd", field=raises_only_aces, deals=20).attrs["notes"]) == 1


def test_a_choice_that_the_bot_always_makes_differs_by_nothing():
    frame = values(FACING_A_RAISE, "caller", "QQ+", deals=200)
    assert frame.loc["call", "chips":].tolist() == frame.loc["own choice", "chips":].tolist()
    assert frame.loc["call", "se"] == 0 < frame.loc["fold", "se"] and frame.attrs["own_choice"]["call"] == 1


def test_it_says_when_max_hands_stopped_its_tournaments():
    # Whether it folds or raises a player who always folds, both have chips left: two tournaments a deal.
    spot, options = hl.Situation([1000, 1000], 100, rules=ONE_HAND), {"choices": "raise 300", "deals": 250}
    with pytest.warns(UserWarning, match="max_hands stopped 500 of 500 tournaments after 1 hand"):
        values(spot, "folder", "AhJd", field="folder", **options)
    with warnings.catch_warnings(action="error"):
        values(hl.Situation([1000, 1000], 100), "maniac", "AhJd", field="caller", **options)


def test_where_all_prizes_are_equal_no_choice_differs_even_by_rounding():
    spot = hl.Situation([1000] * 3, 20, rules=hl.Rules(payouts=(1, 1, 1)))
    frame = values(spot, "ada", "AhJd", field="maniac", deals=60)
    assert (frame[["difference", "se", "low", "high"]] == 0).all(axis=None)


def test_a_value_depends_on_neither_the_workers_nor_the_other_choices():
    def frame(choices, **options):
        return FACING_A_RAISE.values("ada", "AhJd", choices=choices, deals=450, **options)

    sizes = list(range(500, 1000, 50))
    many, one = frame(["fold", *sizes, "f"], jobs=1), frame([950], jobs=1)
    assert many["amount"].tolist()[1:] == [0, *sizes]
    np.testing.assert_allclose(many.iloc[-1, 1:].astype(float), one.iloc[-1, 1:].astype(float), atol=1e-12)
    assert frame([950], jobs=2).equals(one) and not frame([950], jobs=1, seed=1).equals(one)


def test_a_cluster_gives_the_same_values():
    distributed = pytest.importorskip("distributed")
    from tests.support.test_cluster import local_cluster

    with local_cluster(1, processes=False) as cluster, distributed.Client(cluster), joblib.parallel_config("dask"):
        there = FACING_A_RAISE.values("ada", "AhJd", deals=250)
    assert there.equals(FACING_A_RAISE.values("ada", "AhJd", deals=250, jobs=1))


def test_it_plays_until_the_precision_is_reached_or_says_that_it_was_not():
    spot, options = hl.Situation([1000, 1000], 100, rules=ONE_HAND), {"field": "caller", "choices": "all-in"}
    frame = values(spot, "folder", "AhJd", **options)
    assert 0.002 < (frame["high"] - frame["difference"]).max() <= 0.003 and frame.attrs["deals"] > 2_000
    with pytest.warns(UserWarning, match="limit of 300 deals came before a precision of 0.001"):
        values(spot, "folder", "AhJd", precision=0.001, deals=300, **options)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"field": ["cleo"]}, r"field: there are 1 bots for 2 other players \(BTN, SB\)"),
        ({"field": ["cleo"] * 3}, "3 bots for 2 other players"),
        ({"bot": None}, "bot: none was given"),
        ({"cards": None}, "cards: say what the player holds"),
        ({"cards": "AhAh"}, "cards: .*Ah appears twice"),
        ({"cards": "Jc9d"}, "cards: 'Jc9d' needs Jc, already on the board"),
        ({"ranges": {"SB": "AhQh"}}, r"ranges\['SB'\]: 'AhQh' needs Ah"),
        ({"ranges": {"SB": "QsQh", "BTN": "QsQd"}}, "ranges: they need the same cards"),
        ({"ranges": {"CO": "AA"}}, r"'CO' is nobody here; give an index or a position from 0 \(BTN\), 1 \(SB\)"),
        ({"ranges": {"BB": "AA"}}, "is the player to act"),
        ({"ranges": {3: "AA"}}, "an index in stacks"),
        ({"ranges": {0: "AA", "btn": "KK"}}, "the same player"),
        ({"choices": "call, raise 150"}, "choices: 'raise 150': the smallest bet or raise is to 200"),
        ({"choices": "check"}, "choices: 'check': there is no checking"),
        ({"choices": []}, "choices: list 1 to"),
        ({"deals": 0}, "deals: must be"),
        ({"precision": 0}, "precision: must be"),
        ({"seed": -1}, "seed: must be"),
    ],
)
def test_an_impossible_question_is_refused_with_the_cause(changes, cause):
    spot = hl.Situation([1000] * 3, actions="f, c, x, bet 100", board="Jc3d5c")
    with pytest.raises(hl.InputError, match=cause):
        spot.values(**{"bot": "ada", "cards": "AhKd"} | changes)
