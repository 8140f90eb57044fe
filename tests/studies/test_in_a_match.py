"""Every study works under `reset_stacks`, in bb/100, and says nothing of prizes."""

import re

import gymnasium
import numpy as np
import pytest
from examples.players.fish_player import FishPlayer
from matplotlib.figure import Figure
from matplotlib.text import Text

import holdem_lab as hl

OF_SIT_AND_GOS = re.compile(r"prize|payout|winner takes|\bICM\b|fair share|\bpoints\b|places went", re.IGNORECASE)
MATCH = hl.Rules(reset_stacks=True, max_hands=10, stack=400)
QUIET = {"jobs": 1, "progress": False}
FLAGS = ["--reset-stacks", "--max-hands", 10, "--stack", 400, "--jobs", 1]


def words_of(plot, drawn, **options):
    figure = plot(drawn, Figure().subplots(), **options)
    figure.draw_without_rendering()
    return " ".join(text.get_text() for text in figure.findobj(Text))


def assert_in_bb_per_100(*texts):
    for text in map(str, texts):
        assert "bb/100" in text or "bb_per_100" in text, text
        assert not OF_SIT_AND_GOS.findall(text), text


@pytest.mark.slow
def test_a_league_ranks_by_winnings():
    league = hl.league(["folder", "maniac", "caller"], tournaments=30, rules=MATCH, **QUIET)
    assert league.unit == league.matrix.attrs["unit"] == "bb/100" and league.table.index[-1] == "folder"
    cell = league.matrix.loc["folder", "maniac"]
    assert abs(cell["bb_per_100"] + 75) <= 4 * cell["se"] + 1e-9 and league.matrix.loc["maniac", "folder"]["beats"]
    panels = [words_of(hl.plots.league, league, panel=panel) for panel in ("standings", "matrix")]
    assert_in_bb_per_100(league, league._repr_html_(), league.table.to_csv(), *panels)


@pytest.mark.slow
def test_the_leaks_of_a_bot_that_always_folds_are_worth_its_blinds():
    found = hl.leaks("folder", field=["folder"], tournaments=40, rules=MATCH, blueprint=False, **QUIET)
    # On the button, half the time, a raise wins a big blind in place of losing half of one.
    assert found.table.loc[1, ["gain", "times", "holds"]].tolist() == [75, 5, True]
    assert found.unit == "bb/100" and "times a session" in str(found)
    assert_in_bb_per_100(found, words_of(hl.plots.leaks, found.table))


@pytest.mark.slow
def test_a_learner_beats_a_bot_that_always_folds_and_resumes(tmp_path):
    options = {"field": ["folder"], "start": "folder", "rules": MATCH, "budget": 120, "out": tmp_path / "l", **QUIET}
    learned = hl.learn(**options)
    assert learned.unit == "bb/100" and learned.holdout.low > 30
    assert hl.learn(**options).history.equals(learned.history)
    curve = words_of(hl.plots.learning, learned.history)
    assert_in_bb_per_100(learned, curve, (tmp_path / "l/history.csv").read_text())


@pytest.mark.slow
def test_a_bot_solved_for_a_match_beats_one_that_always_calls():
    rules = hl.Rules(reset_stacks=True, seats=2, stack=200)
    solved = hl.solve(rules=rules, budget=2_000, **QUIET)
    assert solved.unit == "bb/100" and not OF_SIT_AND_GOS.search(str(solved))
    assert hl.match([solved.bot, "caller"], hands=6_000, rules=rules, **QUIET).table.loc["solved", "low"] > 0


def test_a_situation_is_worth_the_big_blinds_of_its_one_hand():
    spot = hl.Situation([2_000, 2_000], big_blind=100, rules=hl.Rules(reset_stacks=True))
    values = spot.values("folder", "7c2d", field="folder", choices="fold, raise 300", deals=40, **QUIET)
    assert values["bb_per_100"].tolist() == [-50, -50, 100] and values.unit == "bb/100"
    assert_in_bb_per_100(f"{spot}\n{values}", words_of(hl.plots.values, values))


def test_a_decision_of_a_duplicate_match_is_valued_from_its_own_hand():
    run = hl.match(["folder", "maniac"], hands=40, rules=MATCH, log="actions", **QUIET).run
    fold = run.actions.query("bot == 'folder' and step == 0").iloc[-1]
    spot = run.situation(fold["tournament"], fold["hand"])
    assert spot.values(choices="fold", deals=20, **QUIET)["bb_per_100"].tolist() == [-50, -50]
    assert "rotation 1 of session 1, hand" in str(spot).lower()


@pytest.mark.slow
def test_a_situations_equilibrium_has_the_value_of_push_fold():
    solved = hl.Situation([1_000, 1_000], big_blind=100, rules=hl.Rules(reset_stacks=True)).equilibrium(**QUIET)
    # Ten big blinds deep, the small blind's published loss is 0.045 big blinds a hand.
    assert solved.players["bb_per_100"].tolist() == pytest.approx([-4.5, 4.5], abs=0.2)
    assert_in_bb_per_100(solved)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["simulate", "random", "caller", "--tournaments", 3, "--luck"],
        ["matchups", "random", "caller", "--tournaments", 3],
        ["league", "random", "caller", "--kind", "table", "--seats", 3, "--tournaments", 3],
        ["compare", "random", "caller", "--field", "maniac", "--tournaments", 12],
        ["leaks", "caller", "--field", "maniac", "--tournaments", 40],
        ["learn", "--field", "maniac", "--budget", 40],
        ["sweep", "ada", "bluff=0,0.5", "--field", "maniac", "--tournaments", 3],
    ],
    ids=lambda arguments: arguments[0],
)
def test_no_command_speaks_of_prizes(command, arguments):
    printed = command(*arguments, *FLAGS)
    assert printed.returncode == 0, printed.stderr
    assert_in_bb_per_100(printed.stdout + printed.stderr)


@pytest.mark.slow
def test_the_report_of_a_match_gives_winnings():
    result = hl.match(["maniac", "caller"], hands=600, rules=MATCH, log="actions", **QUIET)
    page = re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", result.run.report())
    assert "with the session as the independent unit" in page and "2 rotations" in page
    assert_in_bb_per_100(
        page, result.run._repr_html_(), result._repr_html_(), words_of(hl.plots.winnings, result.positions)
    )
    assert "luck taken out" in words_of(hl.plots.match, result)


@pytest.mark.parametrize("adjust", [False, True])
def test_an_agent_that_loses_its_stack_plays_on_and_its_rewards_add_up_to_its_score(adjust):
    env = gymnasium.make(
        "holdem_lab.envs:SitAndGo-v0", field=["maniac"], rules=MATCH, adjust=adjust, render_mode="ansi"
    )
    env.reset(seed=0)
    rewards, is_over = [], False
    while not is_over:
        _, reward, is_over, _, info = env.step(hl.envs.ACTIONS.index("call"))
        rewards.append(reward)
    run = hl.simulate(["maniac", "caller"], tournaments=1, rules=MATCH, **QUIET)
    own = run.standings.set_index("bot").loc["caller"]
    assert (run.player_hands.query("bot == 'caller'")["stack_after"].iloc[:-1] == 0).any()
    if adjust:  # every hand is all-in, and the luck of the board is most of it
        won = run.player_hands.query("bot == 'caller'").eval("stack_after - stack_before")
        assert np.std(rewards) < won.std() * 100 / MATCH.max_hands / MATCH.big_blind / 2
    else:
        assert sum(rewards) == pytest.approx(own["bb_per_100"])
    assert info["bb_per_100"] == own["bb_per_100"] and "place" not in info
    assert_in_bb_per_100(env.unwrapped.unit, env.render(), env.unwrapped.replay())


def test_a_pypokerengine_player_plays_as_the_baseline_that_it_equals():
    guest, own = (
        hl.match({"mine": bot, "other": "random"}, hands=60, rules=MATCH, **QUIET)
        for bot in (hl.guest(FishPlayer), "caller")
    )
    assert guest.faults.empty
    np.testing.assert_array_equal(guest.run.standings["bb_per_100"], own.run.standings["bb_per_100"])
