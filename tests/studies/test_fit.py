import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.runs.decisions import walk
from holdem_lab.studies.fitting import chances, result, sample, searching
from holdem_lab.support.notices import Notice
from holdem_lab.support.parallel.workers import Workers

HIDDEN = hl.profile("emil", looseness=0.5, aggression=0.45, call_margin=0.12, push_width=0.3, bet_size=1.1)
STYLES = ["vpip", "pfr", "fold_to_bet"]
few_hands = pytest.mark.filterwarnings("ignore:.*too few to pin")


def table(player, tournaments, seed=1, log="actions"):
    bots = {"ada": "ada", "bruno": "bruno", "cleo": "cleo", "dara": "dara", "Hero": player}
    return hl.simulate(bots, tournaments=tournaments, seed=seed, log=log, progress=False)


def exported(run, folder):
    run.to_phh(folder / "hands.phhs")
    return hl.read_hands(folder / "hands.phhs")


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(
        searching, "_STAGES", [each._replace(candidates=6, generations=2) for each in searching._STAGES]
    )


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return hl.fit(exported(table(HIDDEN, 50), tmp_path_factory.mktemp("hands")), "Hero", progress=False)


@pytest.mark.slow
def test_the_fit_of_a_profile_that_is_not_shipped_has_its_style(found):
    own, fitted, emil = (
        table(bot, 600, 2, "hands").styles().loc["Hero", STYLES] for bot in (HIDDEN, found.bot, "emil")
    )
    assert (abs(fitted - own) < 0.03).all()
    assert (abs(emil - own) > 0.05).any()
    assert found.bot.bet_size == pytest.approx(HIDDEN.bet_size, abs=0.1)


def test_the_fit_agrees_more_than_any_shipped_profile_on_a_quarter_of_the_hands(found):
    agreement = found.agreement
    assert agreement.index.name == "bot" and agreement.index[0] == "fitted"
    assert set(agreement.index[1:]) == {"ada", "bruno", "cleo", "dara", "emil", "champion"}
    assert (agreement["difference_high"].iloc[1:] < 0).all() and agreement["se"].between(0.002, 0.03).all()
    assert agreement["brier"].idxmin() == "fitted"
    assert found.kept_out == found.hands // 4 and not found.cautions
    assert f"Hero plays most like {agreement.index[1]}" in repr(found) and "not clearly" not in found.verdict


def test_a_player_whom_a_profile_can_match_differs_from_the_fit_nowhere(found):
    assert found.differences.empty and "in no kind of spot" in repr(found)


def test_a_profile_that_is_not_clearly_behind_the_nearest_is_named_with_it(found):
    best = (np.arange(400) % 10 > 0).astype(float)
    agreed = {"fitted": np.ones(400), "far": best * (np.arange(400) > 60), "near": best * (np.arange(400) > 1)}
    assert result.most_alike(agreed | {"best": best}, np.arange(400)) == ("best", "near")
    assert "Not clearly behind ada: cleo." in replace(found, alike=("ada", "cleo")).verdict


def test_the_changes_turn_the_base_into_the_fit(found):
    changes = {name: type(getattr(found.bot, name))(value) for name, value in found.changes["after"].items()}
    assert hl.profile(found.base, name="Hero-fitted", **changes) == found.bot
    assert "call_margin" in changes and len(changes) < 25


def test_a_players_name_stays_text_on_display(found):
    odd = replace(found, player="<b>$x$\x1b[2J")
    assert "<b>" not in odd._repr_html_() and "\x1b" not in repr(odd)


def test_the_plot_has_a_row_for_each_bot(found):
    (ax,) = hl.plots.fit(found.agreement).axes
    assert [label.get_text() for label in ax.get_yticklabels()] == list(found.agreement.index)
    with pytest.raises(hl.InputError, match=r"fit\(\).agreement"):
        hl.plots.fit(found.changes)


def test_a_profiles_chances_are_how_often_it_chooses_so_in_play():
    bot = policy_of(hl.profile("emil", bluff=0.3, limp_trap=0.4))
    own, _ = sample.sample_of(table(bot, 150)._source, "Hero")
    with Workers(1) as workers:
        expected = chances.Judge(own, 0, workers).chances([policy_of("champion"), bot], 0)[:, 1, :3]
    assert np.allclose(expected.sum(axis=1), 1)
    taken, spot = np.eye(3)[own.taken], own.moments["spot"]["table"]
    is_by_chart = (spot["street"] == 0) & (spot["raises"] == 0) & (spot["pot"] * 10 < spot["players"]["stack"].max(1))
    assert (expected * taken).sum(axis=1)[is_by_chart].astype(bool).mean() > 0.995
    for chance in (0.3, 0.4, 0.5):
        errors = (taken - expected)[abs(expected - chance) < 0.003]
        assert len(errors) > 100 and abs(errors.mean()) < 4 * errors.std() / np.sqrt(len(errors))


@pytest.mark.slow
def test_a_habit_that_no_profile_has_is_the_first_difference(briefly):
    habit = Mend(street="preflop", facing="nothing", rank=(0.8, 1.1), better="min raise")
    found = hl.fit(table(Mended.of(policy_of("ada"), [habit], "Hero"), 100), "Hero", progress=False)
    first = found.differences.loc[1]
    assert first["spot"].startswith("preflop, first in") and first["spot"].endswith("outside the best 80% of hands")
    assert first["choice"] == "raises" and first["player"] > 0.9 and first["fitted"] < 0.2
    assert found.nearest == "ada" and first["spot"] in repr(found)


@pytest.mark.slow
@few_hands
def test_the_seed_decides_the_fit_whatever_the_jobs(briefly, monkeypatch):
    monkeypatch.setattr(chances, "_DECISIONS_PER_TASK", 70)
    run = table(HIDDEN, 10)
    one, three, other = (hl.fit(run, "hero", seed=s, jobs=j, progress=False) for s, j in ((1, 1), (1, 3), (2, 1)))
    assert one.bot == three.bot != other.bot
    pd.testing.assert_frame_equal(one.agreement, three.agreement, check_exact=True)


@pytest.mark.slow
@few_hands
def test_the_search_never_sees_the_hands_kept_out(briefly, monkeypatch):
    run = table(HIDDEN, 10)
    before = hl.fit(run, "Hero", progress=False)
    own, _ = sample.sample_of(run._source, "Hero")
    own.moments["choice"][own.kept_out(0)] = -1
    monkeypatch.setattr("holdem_lab.studies.fitting.fit.sample_of", lambda source, player: (own, []))
    after = hl.fit(run, "Hero", progress=False)
    assert after.bot == before.bot and after.agreement["agreement"].max() < 0.6


def test_too_few_hands_get_a_warning_and_far_too_few_a_refusal(briefly):
    with pytest.warns(Notice, match="hands are too few to pin a profile down"):
        assert "too few" in repr(hl.fit(table(HIDDEN, 5), "Hero", progress=False))
    short = hl.simulate(["ada", "cleo"], tournaments=1, rules=hl.Rules(max_hands=20), progress=False)
    with pytest.raises(hl.InputError, match=r"player: too few hands: 'ada' has \d+ .* at least 50"):
        hl.fit(short, "ada")


def hide_cards(run, tournaments):
    """Of all but Hero, and but at showdowns, as a site does."""
    players = run._source.frames["player_hands"]
    is_hidden = (players["bot"] != "Hero") & (players["showdown"] == 0) & players["tournament"].isin(tournaments)
    players.loc[is_hidden, "cards"] = np.nan


@pytest.mark.slow
@pytest.mark.parametrize("a_file_each", [False, True])
def test_cards_known_only_at_showdowns_are_refused(tmp_path, a_file_each):
    run = exported(table(HIDDEN, 20), tmp_path)
    hide_cards(run, range(20))
    for frame in run._source.frames.values() if a_file_each else ():
        frame["tournament"] = frame["tournament"] * 1000 + frame["hand"]
    with pytest.raises(hl.InputError, match=r"cards of 'dara' are known only at showdowns, .* such as 'Hero'"):
        hl.fit(run, "dara")


def test_tournaments_with_cards_known_only_at_showdowns_are_left_out(tmp_path):
    run = exported(table(HIDDEN, 10), tmp_path)
    hide_cards(run, range(4))
    own, cautions = sample.sample_of(run._source, "dara")
    assert set(own.moments["tournament"]) == set(range(4, 10)) and "only at showdowns" in cautions[0]


def test_hands_that_a_player_sat_out_are_left_out_of_their_fit_alone(tmp_path):
    run = exported(table(HIDDEN, 10), tmp_path)
    ada, _ = sample.sample_of(run._source, "ada")
    players = run._source.frames["player_hands"]
    players["sitting_out"] = (players["bot"] == "Hero") & (players["hand"] % 3 == 0)
    own, cautions = sample.sample_of(run._source, "Hero")
    assert set(own.moments["hand"] % 3) == {1, 2} and f"left out ({players['sitting_out'].sum()})" in cautions[0]
    assert sample.sample_of(run._source, "ada")[0].hands == ada.hands
    players["sitting_out"] = True
    with pytest.raises(hl.InputError, match=r"too few hands.*in which they sat out do not count"):
        hl.fit(run, "Hero")


def test_mixing_as_the_player_does_costs_no_agreement_and_has_the_best_brier_score():
    taken = np.array([0] * 7 + [2] * 3)
    mixing, folding, torn = (
        result.Scores(*map(np.mean, result.scores_of(np.tile(each, (10, 1)), taken)))
        for each in ([0.7, 0, 0.3], [1, 0, 0], [0.5, 0.5, 0])
    )
    assert mixing == pytest.approx((0.7, 0.58, 0.42)) and folding == pytest.approx((0.7, 0.7, 0.6))
    assert torn.agrees == pytest.approx(0.35)


def test_of_very_many_hands_a_simulation_gives_its_first_and_a_person_their_last(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "MOST_HANDS", 60)
    monkeypatch.setattr(walk, "HANDS_AT_A_TIME", 25)
    run = table(HIDDEN, 6)
    hands = run.actions.query("bot == 'Hero'")[["tournament", "hand"]].drop_duplicates().to_numpy().tolist()
    for source, expected in ((run._source, hands[:60]), (exported(run, tmp_path)._source, hands[-60:])):
        own, cautions = sample.sample_of(source, "Hero")
        assert sorted(map(list, set(own.moments[["tournament", "hand"]].tolist()))) == expected
        assert "60 hands of Hero are used" in cautions[0]


def test_bad_arguments_are_refused_and_no_other_file_is_lost(tmp_path):
    run, other = table(HIDDEN, 1), tmp_path / "experiment.toml"
    other.write_text("tournaments = 5\n")
    for arguments, cause in (
        ({"run": "histories/"}, "run: must be a Run"),
        ({"player": "Her0"}, "player: nobody in this run is called 'Her0'"),
        ({"out": tmp_path / "hero.txt"}, "must end in .toml"),
        ({"out": other}, "holds something other than a profile"),
        ({"seed": -1}, "seed: "),
        ({"jobs": 0}, "jobs: "),
        ({"name": ""}, "a bot's name"),
    ):
        with pytest.raises(hl.InputError, match=cause):
            hl.fit(**{"run": run, "player": "Hero"} | arguments)


@pytest.mark.slow
@few_hands
def test_the_command_saves_a_profile_that_sits_and_is_tuned_against(briefly, command, tmp_path):
    table(HIDDEN, 5).to_phh(tmp_path / "histories")
    saved = tmp_path / "hero.toml"
    told = command("fit", tmp_path / "histories", "Hero", "--out", saved, "--plot", tmp_path / "fit.png")
    assert told.returncode == 0 and "Hero plays most like" in told.stdout and "too few" in told.stderr
    assert (tmp_path / "fit.png").exists()

    hl.read_hands(tmp_path / "histories", out=tmp_path / "run")
    facts = json.loads(command("fit", tmp_path / "run", "Hero", "--format", "json").stdout)
    assert hl.Profile(**facts["profile"]) == hl.profile(saved) and len(facts["agreement"]) == 7
    assert "name it alone" in command("fit", tmp_path / "run", tmp_path / "histories", "Hero").stderr

    assert hl.simulate([saved, "ada"], tournaments=2, progress=False).bots == ("Hero-fitted", "ada")
    assert hl.tune("ada", ["bluff"], field=[saved], budget=400, progress=False).bot.name == "ada-tuned"


@few_hands
def test_an_experiment_file_fits_as_the_function_does(briefly, command, tmp_path):
    run = exported(table(HIDDEN, 5), tmp_path)
    (file := tmp_path / "fit.toml").write_text(
        'seed = 3\nout = "me.toml"\n[fit]\nhands = "hands.phhs"\nplayer = "Hero"\n'
    )
    assert "Hero plays most like" in command("run", file).stdout
    assert hl.profile(tmp_path / "me.toml") == hl.fit(run, "Hero", seed=3, progress=False).bot


def test_a_simulations_first_hands_are_taken_even_where_its_first_part_is_short(tmp_path, monkeypatch):
    monkeypatch.setattr(sample, "MOST_HANDS", 60)
    for tournaments in (1, 30):
        run = hl.simulate({"Hero": "caller", "ada": "ada"}, tournaments=tournaments, log="actions", out=tmp_path)
    first = run.actions.query("bot == 'Hero'")[["tournament", "hand"]].drop_duplicates()[:60]
    own, _ = sample.sample_of(run._source, "Hero")
    assert sorted(map(list, set(own.moments[["tournament", "hand"]].tolist()))) == first.to_numpy().tolist()


def test_nobody_is_suggested_for_their_cards_where_none_are_known(tmp_path):
    def steal(number):
        names = ["Bob", f"Player {number % 9}", "Amy"]
        return (
            f"[{number}]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n"
            f"starting_stacks = [99, 99, 99]\nplayers = {names}\nactions = ['p3 cbr 6', 'p1 f', 'p2 f']\n"
        )

    (tmp_path / "hands.phhs").write_text("".join(map(steal, range(60))))
    run = hl.read_hands(tmp_path)
    with pytest.raises(hl.InputError, match=r"never known .* own histories these are$"):
        hl.fit(run, "Amy")
    with pytest.raises(hl.InputError, match=r"nobody in this run is called 'xyzzy'; run.bots lists them$"):
        hl.fit(run, "xyzzy")
