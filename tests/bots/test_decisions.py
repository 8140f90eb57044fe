import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.game.betting import CALL, FOLD
from holdem_lab.game.prices import price_of_calling
from tests.spots import CHARTS, ask, decisions, holding, new_mind, seated_bot, spot_after, table_after

FIVE = ["ada", "bruno", "cleo", "dara", "emil"]
DEEP = [1500] * 6
CHECKED_TO = "c c Kd8s3c c"  # heads-up, and the button may bet


def choices(spot, bot, **changes):
    mind, record = new_mind(), seated_bot(bot, **changes)
    return np.array([ask(spot, mind, record, held, held)[0] for held in range(1326)])


@pytest.mark.slow
@pytest.mark.parametrize("bot", FIVE)
def test_later_position_plays_more_hands(bot):
    played = [(choices(spot_after(DEEP, "f " * folds), bot) != FOLD).mean() for folds in range(5)]
    assert (np.diff(played) > 0).all()


def test_looseness_is_a_share_of_combinations():
    played = choices(spot_after(DEEP, "f f"), "ada", looseness=0.3) != FOLD
    assert played.mean() == pytest.approx(0.3, abs=6 / 1326)


def test_more_opponents_move_the_ranking_towards_the_one_against_three():
    table = hl.preflop_table()
    one_of_each = np.unique(STARTING_HAND_OF, return_index=True)[1]
    order = [np.argsort(np.argsort(-CHARTS["strength"][0, n, one_of_each].astype(int))) + 1 for n in (1, 2, 4, 9)]
    assert order[0].tolist() == table["rank_1"].tolist()
    assert (np.diff([np.abs(ranks - table["rank_3"]).sum() for ranks in order]) < 0).all()
    assert order[0][STARTING_HANDS.index("JTs")] > order[3][STARTING_HANDS.index("JTs")]


@pytest.mark.parametrize("bot", FIVE)
@pytest.mark.parametrize(
    ("stacks", "script", "expected"),
    [
        pytest.param([240, 1500, 1500], "", {FOLD, 240}, id="its own stack"),
        pytest.param([1500, 240, 100], "", {FOLD, 1500}, id="the largest opponent's"),
        pytest.param([1500, 1500, 240], "f", {FOLD, 1500}, id="only live opponents"),
        pytest.param([1500, 1500, 240], "c c", {CALL, 240}, id="a free check"),
        pytest.param([1500, 1500, 240], "40 f", {FOLD, CALL, 240}, id="facing a raise"),
    ],
)
def test_at_twelve_big_blinds_there_are_no_small_raises(bot, stacks, script, expected):
    assert set(choices(spot_after(stacks, script), bot)) == expected


def test_just_above_twelve_big_blinds_raises_are_small():
    assert choices(spot_after([241, 1500, 1500]), "ada").max() == 50


def test_shorter_stacks_push_more_hands():
    pushed = [(choices(spot_after([stack, 1500, 1500]), "ada") > 0).mean() for stack in (240, 160, 80)]
    assert (np.diff(pushed) > 0).all()


def test_the_price_counts_only_chips_that_can_be_won():
    table = table_after([1000, 1000, 100], "1000 c")
    assert price_of_calling(table, 2) == 80 / 300


def test_a_bot_calls_when_its_equity_beats_the_price():
    spot = spot_after([200, 200], "c c Kd8s3c c c 2h c c Js 180")
    answers = decisions(spot, "4c4h", times=50, call_margin=0, risk_margin=0)
    answers += decisions(spot, "KsQd", times=50, call_margin=0, risk_margin=0)
    assert {choice for choice, _, _ in answers} == {CALL, FOLD}
    assert all((choice == CALL) == (equity >= 180 / 400) for choice, equity, _ in answers)


def test_before_the_flop_players_yet_to_act_add_a_margin_instead_of_a_hand():
    def answer(stacks, script, **changes):
        return decisions(spot_after(stacks, script), "AhQd", **changes)[0]

    stacks = [200] * 6
    assert answer(stacks, "200")[1] == answer(stacks, "200 f f f f")[1]
    assert answer(stacks, "200", waiting_margin=0)[0] == CALL
    assert answer(stacks, "200", waiting_margin=0.1)[0] == FOLD


def test_after_the_flop_every_live_opponent_counts():
    def equity(seats):
        return decisions(spot_after([1500] * seats, "c " * seats + "Kd8s3c"), "8h7h", rollouts=5000)[0][1]

    assert equity(2) > equity(3) + 0.1 > equity(6) + 0.2


def test_ties_count_as_their_share():
    assert decisions(spot_after([1500] * 3, "c c c AsKsQs c c c Js c c c Ts"), "2c3d")[0][1] == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("script", "cards", "parameter", "reason"),
    [
        (CHECKED_TO, "6h2d", "bluff", "bluff"),
        ("c c Kd8d3c c", "6d2d", "semi_bluff", "semi-bluff"),
        ("c c Kd8s7c c", "6h5d", "semi_bluff", "semi-bluff"),
        ("c c Kd8s3c", "KhKs", "trap", "slow-play"),
    ],
)
@pytest.mark.parametrize("chance", [0, 0.3, 1])
def test_bluffs_and_traps_are_probabilities_for_each_opportunity(script, cards, parameter, reason, chance):
    answers = decisions(spot_after([1500] * 2, script), cards, times=2000, aggression=0.2, **{parameter: chance})
    share = np.mean([given == reason for _, _, given in answers])
    assert abs(share - chance) <= 4 * (chance * (1 - chance) / 2000) ** 0.5


@pytest.mark.parametrize(
    "script",
    ["c c Kd8d3d c c Qd c", "c c 9d8s7c c c Tc c", "c c Kd8h3h c c Qs c c Jh c"],
    ids=["flush", "straight", "river"],
)
def test_a_draw_on_the_board_alone_is_no_semi_bluff(script):
    answers = decisions(spot_after([1500] * 2, script), "4c2h", times=20, semi_bluff=1, bluff=0)
    assert {reason for _, _, reason in answers} == {"no bet"}


@pytest.mark.parametrize(("raiser", "bluffs"), [(1500, True), (60, False)])
def test_nobody_bluffs_a_raiser_who_is_all_in(raiser, bluffs):
    answers = decisions(spot_after([raiser, 1500, 1500], "60"), "9h8h", times=20, bluff=1, bluff_raise=1, defence=3)
    assert ({reason for _, _, reason in answers} == {"bluff"}) == bluffs


@pytest.mark.parametrize("bot", FIVE)
def test_no_hand_is_too_poor_to_call_a_chip_into_a_large_pot(bot):
    spot = spot_after([1500, 1500, 1500, 21, 1500, 1500], "21 c c c c")
    assert FOLD not in choices(spot, bot, preflop_margin=0, future_margin=0)


def test_a_strong_hand_bets_its_usual_size_for_value():
    choice, _, reason = decisions(spot_after([1500] * 2, CHECKED_TO), "KhKs", bet_size=0.75)[0]
    assert (choice, reason) == (30, "value")


def test_the_baselines_do_what_their_names_say():
    facing, free = spot_after([1500] * 2, "60"), spot_after([1500] * 2, "c")
    assert [set(choices(spot, "caller")) for spot in (facing, free)] == [{CALL}, {CALL}]
    assert [set(choices(spot, "folder")) for spot in (facing, free)] == [{FOLD}, {CALL}]
    assert [set(choices(spot, "maniac")) for spot in (facing, free)] == [{1500}, {1500}]


def test_the_random_baseline_is_uniform_over_kinds_and_then_sizes():
    picked = np.array(
        [answer[0] for answer in decisions(spot_after([1500, 103], "60"), holding("AsAh"), "random", 6000)]
    )
    chances = {FOLD: 1 / 3, CALL: 1 / 3, 100: 1 / 12, 101: 1 / 12, 102: 1 / 12, 103: 1 / 12}
    assert set(picked) == set(chances)
    for choice, chance in chances.items():
        assert abs((picked == choice).mean() - chance) < 4 * (chance * (1 - chance) / len(picked)) ** 0.5
