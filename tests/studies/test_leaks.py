import json

import numpy as np
import pytest

import holdem_lab as hl
from experiments.scripts.leak_checks import PLANTED
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import NO_LIMIT, Mend
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.game.menu import MENU
from holdem_lab.studies.arena import study_setup
from holdem_lab.studies.leaks.finder import FALSE_ALARMS, measured, valued_decisions
from holdem_lab.studies.leaks.spots import promising_spots
from holdem_lab.studies.leaks.words import better_words, spot_words, took_words
from holdem_lab.studies.skill import skill_for
from tests.stored import assert_same_frames

GAME = {"field": ["bruno"], "rules": hl.Rules(stack=600)}


def spoilt(base, *mends):
    return Mended.of(policy_of(base), [Mend(**mend) for mend in mends], "spoilt")


@pytest.fixture(scope="module")
def found():
    return hl.leaks("dara@0.2", tournaments=1_500, **GAME)


@pytest.fixture(scope="module")
def halves():
    setup = study_setup(policy_of("dara@0.2"), **GAME, seed=0, luck=False)
    return [valued_decisions(setup, 1.0, numbers) for numbers in (range(300), range(300, 600))]


@pytest.mark.slow
def test_spots_measure_the_same_when_only_their_own_choices_are_played(halves):
    setup, spots = study_setup(policy_of("dara@0.2"), **GAME, seed=0, luck=False), list(promising_spots(halves[0][1]))
    numbers, whole = halves[1]
    _, narrow = valued_decisions(setup, 1.0, numbers, spots)
    assert 0 < np.count_nonzero(narrow.gains) < np.count_nonzero(whole.gains) / 8
    assert measured(spots, [(numbers, narrow)]).equals(measured(spots, [(numbers, whole)]))


@pytest.mark.slow
def test_the_mended_bot_is_better_on_unseen_seeds(found):
    assert found.holdout.settled and found.holdout.difference > 0.02
    assert found.holdout == hl.compare(found.bot, "dara@0.2", tournaments=1_500, **GAME)
    assert len(found.bot.mends) == found.table["holds"].sum() and found.table.loc[1, "spot"] in repr(found)


@pytest.mark.slow
def test_the_top_leaks_gain_is_what_a_real_comparison_gives(found):
    top = found.table.loc[1]
    real = hl.compare(Mended.of(policy_of("dara@0.2"), found.bot.mends[:1], "one"), "dara@0.2", seed=1, **GAME)
    assert real.low > 0 and top["gain"] == pytest.approx(real.difference, abs=4 * np.hypot(top["se"], real.se))


def test_an_example_is_a_decision_of_that_kind(found):
    top = found.table.loc[1]
    assert f"Hand {top['hand']}" in repr(found.replay(1))
    assert found.replay(1)._opening == (top["hand"], top["step"]) and top["better"] in repr(found.replay(1))
    row = found._run.replay(top["tournament"])._records[top["hand"]].actions[top["step"]]
    assert row.street == top["street"] and "candidate" in repr(found.situation(1))


def test_no_decision_is_in_two_spots(halves):
    (_, choosing), (_, fresh) = halves
    spots = list(promising_spots(choosing))
    assert len(spots) > 3 and sum(spot.fits(fresh.terms) for spot in spots).max() == 1


@pytest.mark.slow
def test_with_nothing_to_find_false_leaks_are_as_rare_as_stated(halves):
    rng, repeats, tried, alarms = np.random.default_rng(0), 60, 0, 0
    for _ in range(repeats):
        (_, choosing), (numbers, fresh) = (
            (numbers, each._replace(gains=each.gains * rng.choice([-1, 1], (len(each.gains), 1))))
            for numbers, each in halves
        )
        table = measured(list(promising_spots(choosing)), [(numbers, fresh)])
        tried, alarms = tried + len(table), alarms + table["holds"].any()
    assert tried > repeats  # chance does throw up spots, and it is the fresh tournaments that reject them
    assert alarms <= repeats * FALSE_ALARMS + 2 * (repeats * FALSE_ALARMS) ** 0.5


def test_a_mend_in_the_engine_plays_as_the_same_rule_in_python():
    def by_hand(view, rng):
        choice = view.ask("dara")
        return (
            hl.FOLD if view.street == "flop" and view.to_call and choice == hl.CALL and view.equity() < 0.4 else choice
        )

    rule = {"street": "flop", "took": "call", "equity": (0, 0.4), "better": "fold"}
    bots = by_hand, spoilt("dara", rule), spoilt(lambda view, rng: view.ask("dara"), rule)
    runs = [hl.simulate({"it": bot, "other": "bruno"}, tournaments=20, jobs=1) for bot in (*bots, "dara")]
    assert_same_frames(runs[0], runs[1])
    assert_same_frames(runs[0], runs[2])
    assert not runs[0].hands.equals(runs[3].hands)


def test_mends_of_a_mended_bot_apply_to_what_it_then_does():
    calls = spoilt("maniac", {"took": "all-in", "better": "call"})
    folds = spoilt(calls, {"took": "call", "better": "fold"})
    runs = [hl.simulate({"it": bot, "other": "ada"}, tournaments=3) for bot in (folds, "folder")]
    assert_same_frames(*runs)


@pytest.mark.parametrize("base", ["emil:bluff=0.5", "random", "shark", "shark:temperature=0.5"])
def test_a_saved_bot_comes_back_the_same(base, tmp_path):
    bot = spoilt(base, {"street": "turn", "depth": (13, NO_LIMIT), "better": "pot"})
    bot.save(tmp_path / "mended.toml")
    assert policy_of(tmp_path / "mended.toml") == bot


def test_a_profile_is_not_written_over(tmp_path):
    hl.profile("ada").to_toml(tmp_path / "ada.toml")
    with pytest.raises(hl.InputError, match="not written over"):
        hl.leaks(tmp_path / "ada.toml", out=tmp_path / "ada.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('base = "ada"\n[[mends]]\nbetter = "bluff"', r"mends\[0\].better"),
        ('base = "ada"\n[[mends]]\nbetter = "fold"\nequity = [0.5, 0.2]', "must rise"),
        ('format_version = 2\nbase = "ada"\nmends = []', "format version 2"),
        ('base = "bad.toml"\nmends = []', "leads back to this file"),
        ("mends = []", "base: is missing"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, text, cause):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(hl.InputError, match=cause) as refusal:
        policy_of(tmp_path / "bad.toml")
    assert len(str(refusal.value)) < 500


def test_a_leak_reads_as_a_player_would_say_it():
    mend = Mend(street="flop", facing="bet", took="call", opponents=(0, 2), equity=(0, 0.3), better="fold")
    words = spot_words(mend), took_words(mend, 0), better_words(mend, 0)
    assert words == ("flop, facing a bet, one opponent, under 30% equity", "calls", "folding")
    assert len({better_words(mend.model_copy(update={"better": item}), 0) for item in MENU}) == len(MENU)


def test_skill_is_what_makes_a_starting_stack_worth_the_bots_share():
    assert skill_for(0.4, hl.Rules(seats=6)) == pytest.approx(0.4 * 5 / 0.6, rel=1e-3)
    assert skill_for(1 / 6, hl.Rules(seats=6, payouts=(50, 30, 20))) == pytest.approx(1, rel=1e-3)


def test_a_bot_that_never_decides_has_no_leaks():
    nothing = hl.leaks("ada", field=["ada"], rules=hl.Rules(stack=5), tournaments=20)
    assert nothing.table.empty and "No leak" in nothing.verdict and nothing.holdout.diverged == 0


@pytest.mark.slow
def test_the_command_and_an_experiment_file_give_the_same_leaks_for_any_jobs(command, tmp_path):
    words = "leaks", "dara@0.2", "--field", "bruno", "--stack", 600, "--tournaments", 400
    shown = command(
        *words, "--example", 1, "--plot", tmp_path / "leaks.png", "--out", tmp_path / "mended.toml", "--jobs", 1
    )
    (tmp_path / "it.toml").write_text(
        'tournaments = 400\nrules.stack = 600\n[leaks]\nbot = "dara@0.2"\nfield = ["bruno"]'
    )
    printed = json.loads(command("run", tmp_path / "it.toml", "--format", "json", "--jobs", 2).stdout)
    assert printed["verdict"] in shown.stdout and "Hand " in shown.stdout and (tmp_path / "leaks.png").exists()
    assert len(policy_of(tmp_path / "mended.toml").mends) == sum(row["holds"] for row in printed["leaks"]) > 0


def test_the_command_shows_no_empty_table_when_no_leak_holds_up(command):
    shown = command("leaks", "ada", "--field", "ada", "--stack", 5, "--tournaments", 20, "--jobs", 1).stdout
    assert shown.startswith("No leak held up") and shown.count("\n") == 1


def test_an_example_names_the_other_choice_and_is_called_a_leak_only_if_it_held_up(command):
    table = hl.leaks("ada", tournaments=40, jobs=1, **GAME).table
    assert table["holds"].tolist() == [True, False]
    words = "leaks", "ada", "--field", "bruno", "--stack", 600, "--tournaments", 40, "--jobs", 1
    shown = command(*words, "--example", 1, "--example", 2).stdout
    for heading, row in zip(["Leak 1", "Spot 2, which did not hold up as a leak"], table.itertuples(), strict=True):
        assert f'{heading}: {row.spot}\nThe bot, called "candidate" here, {row.took}. ' in shown
        assert f"{row.took}. The choice to weigh against that is {row.better}.\n" in shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "street", "took"),
    [("folds to every turn bet", "turn", "folds"), ("never bets the river", "river", "checks")],
)
def test_a_leak_planted_in_a_strong_bot_comes_out_on_top(fault, street, took):
    bot = Mended.of(policy_of("shark"), PLANTED[fault], "spoilt")
    top = hl.leaks(bot, field=["bruno" if street == "turn" else "dara"], tournaments=800).table.loc[1]
    assert (top["street"], top["took"], top["holds"]) == (street, took, True)


@pytest.mark.slow
def test_limping_aces_comes_out_on_top_where_it_is_the_only_leak():
    """The opponent calls anything before the flop and folds after it, so the largest raise and a bet win the most."""
    opponent = spoilt("caller", {"street": "flop", "better": "fold"})
    sound = spoilt("caller", {"street": "preflop", "better": "160% pot"}, {"street": "flop", "better": "min raise"})
    game = {"field": [opponent], "rules": hl.Rules(max_hands=3), "tournaments": 12_000}
    top = hl.leaks(Mended.of(sound, PLANTED["limps aces"], "limper"), **game).table.loc[1]
    assert top["spot"].startswith("preflop") and top["took"] in ("limps", "checks")
    assert (top["better"], top["holds"]) == ("raising 160% of the pot", True)


def test_a_saved_python_bot_keeps_its_parameters_and_moves_with_its_folder(tmp_path):
    (folder := tmp_path / "here").mkdir()
    (folder / "bot.py").write_text("def play(view, rng, hands='QQ+,AK', bold=0.1, others=('AA',)):\n    pass")
    spoilt(f"{folder}/bot.py:play:bold=0.5").save(folder / "mended.toml")
    moved = policy_of(folder.rename(tmp_path / "there") / "mended.toml")
    assert moved.values(["hands", "bold"]) == {"hands": "QQ+,AK", "bold": 0.5}
    with pytest.warns(UserWarning, match="cannot hold play's value of others"):
        moved.changed({"others": ("KK",)}).save(tmp_path / "other.toml")
    with pytest.raises(hl.InputError, match="call a Python bot directly"):
        hl.simulate([lambda view, rng: view.ask(moved), "ada"], tournaments=1, jobs=1)


def test_folding_the_best_hands_is_a_leak_against_blueprint_too():
    bot = spoilt("cleo", {"better": "fold", "street": "preflop", "rank": (0, 0.15)})
    top = hl.leaks(bot, tournaments=600, **GAME).table.loc[1]
    assert (top["took"], top["blueprint"]) == ("folds", "holds")


def test_raising_with_anything_only_exploits_one_who_always_folds():
    game = {"field": ["folder"], "rules": hl.Rules(stack=300), "tournaments": 400}
    table, alone = hl.leaks("cleo", **game).table, hl.leaks("cleo", blueprint=False, **game)
    held, others = table[table["holds"]], table[~table["holds"]]
    assert "only exploits" in set(held["blueprint"]) <= {"holds", "only exploits", "unclear"}
    assert not others["blueprint"].any() and others["blueprint_gain"].isna().all()
    assert not alone.table["blueprint"].any() and alone.table["gain"].equals(table["gain"])
    assert "blueprint" not in repr(alone)


@pytest.mark.slow
def test_a_leaks_gain_against_blueprint_is_what_a_real_comparison_gives(found):
    top, game = found.table.loc[1], GAME | {"field": ["blueprint"]}
    real = hl.compare(Mended.of(policy_of("dara@0.2"), found.bot.mends[:1], "one"), "dara@0.2", seed=1, **game)
    assert top["blueprint_gain"] == pytest.approx(real.difference, abs=4 * np.hypot(top["blueprint_se"], real.se))
