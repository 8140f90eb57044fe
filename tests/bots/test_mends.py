"""Each fault of release 0.2's five: `@0.2` still shows it, and today's profile does not."""

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.heuristic.decide import least_equity_when_called, showdown_odds
from holdem_lab.bots.heuristic.profile import PERSONALITIES
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.reading.ranges import counted_opponents, equity_of
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.compiling.streams import root_stream
from tests.bots.faults import fault_counts
from tests.spots import ask, decisions, holding, new_mind, seated_bot, spot_after

DEEP = [1500] * 5
KEY = root_stream(1)
CHECKED_RIVER = "f f 50 c c 3dQcAh c c 98 f c Ts c c 9s c"


def then_and_now(bot):
    return f"{bot}@0.2", bot


def choices(spot, cards, bot, times=40, **changes):
    return np.array([choice for choice, _, _ in decisions(spot, cards, bot, times, **changes)])


def every_hand(spot, bot, **changes):
    mind, record = new_mind(), seated_bot(bot, **changes)
    return np.array([ask(spot, mind, record, held, held)[0] for held in range(1326)])


@pytest.mark.parametrize(
    ("stacks", "script", "blinds", "cards"),
    [
        pytest.param([3479, 870, 1741, 1410], "f c 870", (40, 80), "AsKh", id="an all-in"),
        pytest.param([962, 1382, 1743, 1244, 2169], "c 140", (20, 40), "AdKs", id="a small raise"),
    ],
)
def test_a_limper_who_counts_as_an_opponent_counts_as_calling(stacks, script, blinds, cards):
    then, now = (choices(spot_after(stacks, script, blinds), cards, bot) for bot in then_and_now("emil"))
    assert (then == FOLD).mean() > 0.2
    assert FOLD not in now


@pytest.mark.parametrize("bot", PERSONALITIES)
def test_a_tiny_all_in_does_not_scare_a_good_hand_out_of_the_side_pot(bot):
    spot = spot_after([200, 200, 200, 5], "c 200 f")
    then, now = (choices(spot, "AhJd", each, rollouts=3000) for each in then_and_now(bot))
    assert (set(then), set(now)) == ({FOLD}, {CALL})


def test_after_the_flop_too_those_yet_to_call_count_as_calling():
    spot = spot_after([120] * 3, "c c c Kd8s3c 100")
    equity = decisions(spot, "Kh5h", "ada")[0][1]

    def answer(bot, price, **changes):
        """Margins are set so that the hand calls at this price and no higher."""
        return choices(spot, "Kh5h", bot, 1, call_margin=equity - price, risk_margin=0, **changes)[0]

    assert [answer("ada@0.2", 100 / 260 + step) for step in (-0.001, 0.001)] == [FOLD, CALL]
    assert [answer("ada", 100 / 360 + step, pending_margin=0) for step in (-0.001, 0.001)] == [FOLD, CALL]
    assert [answer("ada", 100 / 360 + step, pending_margin=0.05) for step in (0.049, 0.051)] == [FOLD, CALL]


@pytest.mark.parametrize("bot", PERSONALITIES)
def test_a_blind_that_is_nearly_all_in_calls_with_any_hand(bot):
    spot = spot_after([94, 7406], blinds=(80, 160))
    then, now = (every_hand(spot, each) for each in then_and_now(bot))
    assert then[holding("3d2h")] == FOLD
    assert set(now) == {CALL}


@pytest.mark.parametrize("bot", PERSONALITIES)
def test_a_big_stack_does_not_fold_to_a_big_blind_with_a_chip_behind(bot):
    then, now = (choices(spot_after([1500, 21]), "4d2h", each, rollouts=3000) for each in then_and_now(bot))
    assert (set(then), set(now)) == ({FOLD}, {1500})


def test_a_price_does_not_change_pushes_with_real_chips_behind():
    spot = spot_after([100, 1500])
    assert (every_hand(spot, "cleo") == every_hand(spot, "cleo@0.2")).all()


@pytest.mark.parametrize("bot", PERSONALITIES)
def test_a_call_of_half_the_stack_before_the_flop_is_all_in_or_a_fold(bot):
    spot = spot_after([3276, 3684, 540], "400 f", (80, 160))
    then, now = (set(every_hand(spot, each)) for each in then_and_now(bot))
    assert CALL in then
    assert now == {FOLD, 540}


def test_a_call_that_commits_is_priced_as_the_all_in_that_it_is():
    spot = spot_after([1500, 1500, 200], "100 f")
    plain = {"preflop_margin": 0, "risk_margin": 0, "reraise_edge": 1}
    answers = [each for cards in ("9s7c", "Ks9c", "AsTc") for each in decisions(spot, cards, "cleo", 30, **plain)]
    assert {choice for choice, _, _ in answers} == {FOLD, 200}
    assert all((choice == 200) == (equity >= 180 / 410) for choice, equity, _ in answers)


@pytest.mark.parametrize("bot", PERSONALITIES)
@pytest.mark.parametrize(
    ("stacks", "script", "blinds"),
    [
        pytest.param([2084, 991, 2408, 10, 2007], "c f f", (40, 80), id="completing the small blind"),
        pytest.param([300, 1500, 1500], "", (10, 20), id="first in"),
    ],
)
def test_nobody_limps_at_fifteen_big_blinds_or_less(bot, stacks, script, blinds):
    then, now = (every_hand(spot_after(stacks, script, blinds), each) for each in then_and_now(bot))
    assert CALL in then
    assert CALL not in now


def test_just_above_fifteen_big_blinds_a_limper_limps():
    assert CALL in every_hand(spot_after([301, 1500, 1500]), "dara")


@pytest.mark.parametrize("bot", ["ada", "bruno"])
def test_a_river_hand_that_only_better_hands_call_is_checked(bot):
    spot = spot_after([1490, 1450, 1530, 1530, 1500], CHECKED_RIVER)
    then, now = (decisions(spot, "5s5d", each, 20, rollouts=2000) for each in then_and_now(bot))
    assert [{reason for _, _, reason in answers} for answers in (then, now)] == [{"value"}, {"no bet"}]
    assert [equity for _, equity, _ in then] == [equity for _, equity, _ in now]
    assert {reason for _, _, reason in decisions(spot, "AsQd", bot, 20)} == {"value"}


def test_a_river_hand_that_only_better_hands_would_call_a_raise_with_just_calls():
    spot = spot_after([1500] * 2, "c c Kd8s3c c c 2h c c Js 20")
    then, now = (choices(spot, "Jh9d", bot, rollouts=3000, bluff=0) for bot in then_and_now("bruno"))
    assert then.min() > CALL
    assert set(now) == {CALL}


@pytest.mark.parametrize("bot", ["ada", "bruno"])
@pytest.mark.parametrize("script", ["", "f f", "f f f", "c"])
def test_the_aggressive_profiles_raise_or_fold(bot, script):
    then, now = (every_hand(spot_after(DEEP, script), each) for each in then_and_now(bot))
    assert CALL in then
    assert CALL not in now


def test_ada_plays_most_heads_up_buttons_and_defends_more_blinds():
    for script, least, most in [("", 0.4, 0.2), ("50", 0.55, 0.5)]:
        then, now = ((every_hand(spot_after([1500] * 2, script), bot) == FOLD).mean() for bot in then_and_now("ada"))
        assert then > least
        assert now < most


@pytest.mark.parametrize("bot", ["cleo", "dara", "emil"])
def test_a_profile_that_limps_first_in_sometimes_does_it_with_aces(bot):
    then, now = (decisions(spot_after(DEEP), "AsAh", each, 2000) for each in then_and_now(bot))
    assert CALL not in [choice for choice, _, _ in then]
    chance, limps = hl.profile(bot).limp_trap, [reason for choice, _, reason in now if choice == CALL]
    assert set(limps) == {"slow-play"}
    assert len(limps) / 2000 == pytest.approx(chance, abs=4 * (chance * (1 - chance) / 2000) ** 0.5)


def _odds(spot, mind, reader, held, bet):
    return showdown_odds(spot, mind, reader, counted_opponents(spot["table"]), bet, held, KEY)


def _equity(spot, mind, reader, held, opponents):
    return equity_of(spot, mind, reader, opponents, held, KEY)


def asking(spot, cards):
    return spot, new_mind()[0], seated_bot("ada", rollouts=1000)[0]["reader"], holding(cards)


@pytest.mark.parametrize(
    ("stacks", "script", "ante", "price"),
    [
        pytest.param(DEEP, "c 100", 0, 100 / 330, id="a limper calls, and the blinds do not"),
        pytest.param([1500, 1500, 1500, 60, 1500], "c 100", 0, 100 / 290, id="a short limper calls for less"),
        pytest.param([50, 1500, 1500, 1500, 1500], "c 100", 0, 50 / 180, id="a short caller wins only what it matches"),
        pytest.param(DEEP, "c 100", 5, 100 / 355, id="antes"),
    ],
)
def test_the_foreseen_price_is_the_call_over_the_final_pot(stacks, script, ante, price):
    assert _odds(*asking(spot_after(stacks, script, ante=ante), "AhJd"), 100)[0] == pytest.approx(price)


def test_each_pot_is_valued_against_those_who_can_win_it():
    question = asking(spot_after([200, 80, 200, 30], "30 200 c"), "AhJd")
    everyone, two, one = (_equity(*question, seats) for seats in (0b1011, 0b0011, 0b0001))
    price, side_pots = _odds(*question, 200)
    assert price == pytest.approx(180 / 510)
    assert everyone + side_pots == pytest.approx((120 * everyone + 150 * two + 240 * one) / 510)


@kernel
def _called_and_whole_range(spot, mind, bot, held, bet):
    when_called = least_equity_when_called(spot[0], mind[0], bot[0]["reader"], bet, held, KEY)
    return when_called, equity_of(spot[0], mind[0], bot[0]["reader"], counted_opponents(spot[0]["table"]), held, KEY)


@pytest.mark.slow
def test_a_bigger_bet_is_called_by_better_hands_and_the_shared_ranges_are_left_alone():
    question = spot_after(DEEP, CHECKED_RIVER).base, new_mind(), seated_bot("ada", rollouts=3000), holding("Qh8d")
    when_called, whole_range = zip(*(_called_and_whole_range(*question, bet) for bet in (50, 350, 1300)), strict=True)
    assert whole_range[0] > when_called[0] > when_called[1] > when_called[2]
    assert len(set(whole_range)) == 1


@pytest.fixture(scope="module")
def faults():
    lineups = zip(*map(then_and_now, PERSONALITIES), strict=True)
    runs = [hl.simulate(list(bots), tournaments=3000, seed=15, log="actions") for bots in lineups]
    return [fault_counts(run).groupby("fault").sum() for run in runs]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "most"),
    [
        ("folds AQ+ or TT-QQ to one raise behind a limper", 0.02),
        ("puts in half its stack before the flop and then folds", 0.0002),
        ("limps and folds to a raise at 15 big blinds or less", 0),
        ("loses a called river value bet made at 70% or less", 0.5),
    ],
)
def test_whole_tournaments_no_longer_show_the_fault(faults, fault, most):
    then, now = (counts.loc[fault, "count"] / counts.loc[fault, "chances"] for counts in faults)
    assert then > most >= now
