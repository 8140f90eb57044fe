"""Nothing here depends on just how `blueprint` plays, but that it never folds aces and wins from a caller."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import HOLDING_COUNT, STARTING_HAND_OF
from holdem_lab.game.betting import CALL
from holdem_lab.studies.review import grading
from holdem_lab.studies.review.ranges import Play, likelihood
from holdem_lab.studies.review.sums import _habit
from holdem_lab.studies.situations.hidden_cards import dealt
from holdem_lab.support.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore:Only the (first|last)")
MATCH = hl.Rules(reset_stacks=True, stack=400)
FOLDED_ACES = ("????", "????", "AhAs", "p3 f", "p1 f")
FOLDED_RAGS = ("????", "????", "7h2s", "p3 f", "p1 f")
# Hero, on the button, calls off 96 big blinds on the river with a hand that cannot even tie.
CALLED_OFF = ("????", "{rival}", "3h2d", "p3 cbr 8", "p1 f", "p2 cc", "d db KsQs4s", "p2 cc", "p3 cc", "d db 9d")
CALLED_OFF += ("p2 cc", "p3 cc", "d db 7c", "p2 cbr 192", "p3 cc", "p2 sm {rival}", "p3 sm 3h2d")


def written(tmp_path, *hands, hero="Hero", rival="AsJs", stacks=(200, 200, 200)):
    """Each hand is its three holdings, and then its actions."""
    tables = []
    for number, hand in enumerate(hands, 1):
        words = [word.format(rival=rival) for word in hand]
        actions = [f"d dh p{seat} {cards}" for seat, cards in enumerate(words[:3], 1)] + words[3:]
        tables.append(
            f'[{number}]\nvariant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n'
            f"starting_stacks = {list(stacks)}\nplayers = {json.dumps(['small', 'big', hero])}\nactions = {actions}\n"
        )
    (tmp_path / "hands.phhs").write_text("".join(tables))
    return hl.read_hands(tmp_path / "hands.phhs")


def review(run, player="Hero", **options):
    return hl.review(run, player, **{"deals": 200, "jobs": 1, "progress": False} | options)


def against_blueprint(bot, rules, tournaments):
    lineup = {"Hero": bot, "one": "blueprint", "two": "blueprint"}
    return hl.simulate(lineup, tournaments=tournaments, rules=rules, log="actions", progress=False)


@pytest.fixture(scope="module")
def caller():
    return review(against_blueprint("caller", MATCH, 2), deals=60)


def test_planted_blunders_come_out_on_top(tmp_path):
    found = review(written(tmp_path, FOLDED_RAGS, FOLDED_ACES, CALLED_OFF, FOLDED_RAGS), deals=1_000)
    first, second = found.decisions.loc[1], found.decisions.query("street == 'preflop'").iloc[0]
    assert (first.hand, first.step, first.took, first.better) == (2, 8, "call 192", "fold")
    assert first.gain == pytest.approx(96, abs=3) and first.cost == pytest.approx(first.fold * first.gain, abs=3)
    assert (second.cards, second.took) == ("AsAh", "fold") and second.cost > 2 and second.better != "fold"
    assert found.cost == pytest.approx(100 * found.decisions["cost"].sum() / 4) and found.unit == "bb/100"


def test_payouts_value_the_stacks_by_icm(tmp_path):
    called = review(written(tmp_path, CALLED_OFF), rules=hl.Rules(payouts=(50, 30, 20)), deals=1_000)
    after_folding = hl.icm([199, 209, 192], [0.5, 0.3, 0.2])[2]
    assert called.decisions.loc[1, "gain"] == pytest.approx(after_folding - 0.2, abs=0.005)
    assert called.unit == "prize share" and np.isnan(called.se) and "nan" not in repr(called)
    assert "no interval" in called.verdict and "clearly" not in called.verdict


def test_cards_that_the_player_could_not_see_change_no_grade(tmp_path):
    seen = review(written(tmp_path, CALLED_OFF)).decisions
    other_holdings = review(written(tmp_path, ("AcAd", *CALLED_OFF[1:]), rival="5c2c")).decisions
    pd.testing.assert_frame_equal(seen, other_holdings)
    other_river = review(written(tmp_path, [each.replace("db 7c", "db 3c") for each in CALLED_OFF])).decisions
    before, after = (each.query("street != 'river'").set_index("step").sort_index() for each in (seen, other_river))
    pd.testing.assert_frame_equal(before, after)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [MATCH, hl.Rules(stack=300, payouts=(65, 35))], ids=["match", "sit-and-go"])
def test_the_references_own_mean_cost_is_zero(rules):
    found = review(against_blueprint("blueprint", rules, 30), hands=200, deals=20)
    assert abs(found.cost) < 3.5 * found.se and not found.habits["holds"].any()


@pytest.mark.slow
def test_the_costs_add_up_to_what_is_lost_at_a_table_of_the_reference():
    """Heads-up a bot that always folds can lose no more than its blinds, so long play gives a tight figure."""
    match = hl.match(["folder", "blueprint"], hands=20_000, depth=20, progress=False)
    won, found = match.table.loc["folder"], review(match, "folder", hands=400, deals=100)
    assert abs(found.cost + won.bb_per_100) < 3.5 * np.hypot(found.se, won.se) < found.cost


@pytest.mark.slow
def test_each_split_adds_up_to_the_whole_and_a_match_has_no_word_of_prizes(caller):
    assert caller.summary["cost"].groupby("by").sum().tolist() == pytest.approx([caller.cost] * 5)
    assert caller.summary["decisions"].groupby("by").sum().tolist() == [len(caller.decisions)] * 5
    assert caller.hands == 200 and caller.decisions["cost"].is_monotonic_decreasing
    assert "prize" not in repr(caller) + caller._repr_html_()
    assert "Big blinds" in hl.plots.review(caller.summary).axes[0].get_xlabel()


@pytest.mark.slow
def test_what_recurs_is_told_in_a_players_words(caller):
    habit = caller.habits.query("spot.str.endswith('with a hand to fold')").iloc[0]
    assert habit.habit in ("calls", "limps") and habit.times == habit.decisions > 2 * habit.expected
    assert caller.decisions.loc[habit.example, "kind"] == "call"
    assert " times in " in repr(caller)


@pytest.mark.slow
def test_a_row_opens_at_its_decision_with_its_cost(caller):
    row, replay = caller.decisions.loc[2], caller.replay(2)
    assert replay._opening == (row.hand, row.step) and f"costs {row.cost:.2f} ± " in repr(replay)
    assert f"costs {row.cost:.2f} " in replay.to_html()
    assert repr(pickle.loads(pickle.dumps(caller)).replay(2)) == repr(replay)


def test_the_references_chances_are_told_in_a_players_words(tmp_path):
    remarks = [line for line in repr(review(written(tmp_path, CALLED_OFF)).replay(1)).splitlines() if "»" in line]
    assert remarks[1:3] and not any("call " in line or "raise " in line for line in remarks[1:3])  # nobody had bet


def test_a_row_shows_the_ranges_that_its_grade_assumed(tmp_path, monkeypatch):
    assumed = []
    monkeypatch.setattr(grading, "dealt", lambda ranges, *rest: assumed.append(ranges) or dealt(ranges, *rest))
    play = review(written(tmp_path, CALLED_OFF)).replay(1)._play()
    ((place, number),) = next(each for each in play["hands"][0]["frames"] if each.get("step") == 8)["why"]["ranges"]
    weights = pd.Series(assumed[-1][1]).loc[lambda each: each > 0].groupby(lambda each: STARTING_HAND_OF[each]).mean()
    assert play["hands"][0]["players"][place]["name"] == "big"
    assert list(map(int, play["ranges"][number])) == pytest.approx(list(9 * weights / weights.max()), abs=0.501)


@pytest.mark.slow
def test_a_grade_depends_on_neither_the_workers_nor_the_other_hands(caller):
    few = review(hl.Run(caller._hands.source), deals=60, hands=30, jobs=2).decisions.set_index(
        ["tournament", "hand", "step"]
    )
    pd.testing.assert_frame_equal(few, caller.decisions.set_index(few.index.names).loc[few.index])


@pytest.mark.slow
def test_the_gain_of_the_better_play_is_not_flattered_by_choosing_it(tmp_path):
    """On a few deals the best of several choices is mostly luck. Its measured gain stays below the true best's."""
    run = written(tmp_path, *[FOLDED_ACES] * 100)
    best = review(run, hands=1, deals=20_000).decisions.loc[1]
    gains = review(run, deals=10).decisions["gain"]
    assert gains.mean() < best.gain + 3.5 * np.hypot(gains.sem(), best.gain_se)


def test_a_play_is_shown_as_better_only_if_it_gained_on_the_other_deals(tmp_path):
    found = review(written(tmp_path, FOLDED_ACES, FOLDED_ACES, FOLDED_RAGS))
    found.decisions.loc[2, "gain"] = -0.1
    assert found._costliest().frame["better"].tolist() == [found.decisions.loc[1, "better"], "unclear", "unclear"]
    assert "better: " in repr(found.replay(1)) and "better: " not in repr(found.replay(2))


def test_a_raise_between_two_sizes_is_read_as_partly_each():
    table = hl.Situation([10_000, 10_000], 100)._scene.stage.table
    chances = np.zeros((HOLDING_COUNT, 8))
    chances[:, 0], chances[:3] = 1, np.eye(8)[[2, 5, 7]]
    play = Play(np.array([-1, 0, 200, 200, 200, 500, 500, 10_000]), chances, 7)
    assert likelihood(play, table, 300)[:4] == pytest.approx([0.5, 0.5, 0, 0], abs=0.04)  # it adds twice 100, half 400
    assert likelihood(play, table, 10_000)[:4] == pytest.approx([0, 0, 1, 0], abs=0.04)
    never = likelihood(play, table, CALL)
    assert never[0] > 10 * never[3] > 0


def test_a_line_that_the_reference_never_takes_is_graded_with_a_caution(tmp_path):
    war = [f"p{1 + turn % 3} cbr {2 * turn}" for turn in range(2, 14)]
    run = written(tmp_path, ("????", "????", "AhAs", *war, "p3 f", "p1 f"), stacks=[800] * 3)
    last = review(run).decisions.sort_values("step").iloc[-1]
    assert last.caution in ("odd line", "rare spot") and np.isfinite(last.cost)


@pytest.mark.parametrize(("stack", "caution"), [(200, ""), (2_000, "deep stacks"), (np.inf, "unknown stack")])
def test_stacks_that_the_reference_does_not_know_are_marked(tmp_path, stack, caution):
    assert review(written(tmp_path, FOLDED_ACES, stacks=[stack] * 3)).decisions.loc[1, "caution"] == caution


def test_a_player_who_is_known_only_at_showdowns_is_graded_with_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="known in only 1 of 2 hands"):
        assert review(written(tmp_path, CALLED_OFF, FOLDED_ACES), "big").hands == 1


def test_a_name_stays_text_in_a_notebooks_cautions(tmp_path):
    name = "\u202eHero"  # it would turn the rest of the line round
    with pytest.warns(UserWarning, match="known in only"):
        found = review(written(tmp_path, FOLDED_ACES, ("????", "????", "????", "p3 f", "p1 f"), hero=name), name)
    assert "The cards of \\u202eHero are" in found._repr_html_() and name not in found._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"player": "Heros"}, 'did you mean "Hero"'),
        ({"player": "small"}, "never known; those with most known cards are Hero"),
        ({"reference": "ada"}, "not a solved bot"),
        ({"deals": 1}, "deals"),
        ({"hands": 0}, "hands"),
        ({"rules": "icm"}, "rules: must be a Rules"),
        ({"run": "histories"}, "run: must be a Run"),
    ],
)
def test_bad_input_is_refused_by_name(tmp_path, arguments, cause):
    with pytest.raises(InputError, match=cause):
        review(**{"run": written(tmp_path, FOLDED_ACES)} | arguments)


@pytest.mark.slow
def test_the_command_and_an_experiment_file_give_the_functions_result(command, tmp_path):
    found = review(written(tmp_path, FOLDED_ACES, CALLED_OFF, hero="<b>"), "<b>")
    assert "<b>" not in found._repr_html_()
    (tmp_path / "review.toml").write_text('[review]\nrun = "hands.phhs"\nplayer = "<b>"\ndeals = 200\n')
    asked = "review", tmp_path / "hands.phhs", "<b>", "--deals", 200
    for words in (asked, ("run", tmp_path / "review.toml")):
        assert json.loads(command(*words, "--format", "json").stdout)["cost"] == found.cost
    assert "better: fold" in command(*asked, "--example", 1).stdout
    assert command(*asked, "--page", tmp_path / "worst.html").returncode == 0
    assert "better: fold" in (tmp_path / "worst.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("words", "cause"), [([], "then the player's name"), (["Hero", "--example", 0], "from 1")])
def test_the_command_refuses_before_it_reads_the_hands(command, words, cause):
    assert cause in command("review", "no-such-hands", *words).stderr


@pytest.mark.slow
def test_a_stored_review_opens_resumes_without_playing_and_repeats_from_its_file(tmp_path, monkeypatch):
    run, out = written(tmp_path, FOLDED_ACES, CALLED_OFF), tmp_path / "review"
    found = review(run, out=out, rules=hl.Rules(payouts=(65, 35)))
    loaded, repeated = hl.load(out), hl.run_experiment(out / "experiment.toml", jobs=1)
    monkeypatch.delattr("holdem_lab.studies.review.grading.SituationForks")
    resumed = review(run, out=out, rules=hl.Rules(payouts=(65, 35)))
    for other in (loaded, repeated, resumed):
        pd.testing.assert_frame_equal(other.decisions, found.decisions)
        assert repr(other) == repr(found)
    with pytest.raises(InputError, match="repeat it with the same out="):
        loaded.replay()
    with pytest.raises(InputError, match="seed"):
        review(run, out=out, rules=hl.Rules(payouts=(65, 35)), seed=1)


@pytest.mark.slow
def test_the_report_on_imported_hands_opens_with_the_review_and_draws_no_cards_from_showdowns(tmp_path):
    html = written(tmp_path, FOLDED_ACES, CALLED_OFF, hero="<q>").report()
    assert html.index("Review of &lt;q&gt;") < html.index("call 192") < html.index(">Findings<") and "<q>" not in html
    assert html.index("nor for prizes") < html.index("call 192")
    of_cards = html[html.index(">Starting hands</h2>") :]
    assert of_cards.count("<img") == 1 and "No bet after the flop" in of_cards  # the only one is that of "big"


@pytest.mark.parametrize(
    ("facing", "costs", "is_listed"),
    [("nothing", [1, -0.9], False), ("raise", [1, -0.9], True), ("nothing", [1, 1], True)],
)
def test_raising_where_the_reference_limps_is_a_habit_only_if_it_clearly_costs(facing, costs, is_listed):
    spot = {"tournament": 0, "facing": facing, "to_call": 20, "board": "", "cards": "AsAh", "usual": "call"}
    rows = pd.DataFrame(spot | {"hand": range(20), "kind": "raise", "raise": 0.1, "cost": costs * 10})
    assert (_habit(rows, 0.025) is not None) == is_listed
