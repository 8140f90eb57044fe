import json
import subprocess
import sys
import time
from contextlib import closing

import numba
import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from experiments.scripts.solver_checks import PUBLISHED, evidence_of, heads_up_losses
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.solved.pressure import PRESSURE, first_share
from holdem_lab.game.betting import CALL, FOLD, apply_choice
from holdem_lab.game.table import RIVER, TABLE
from holdem_lab.studies.solving.deal import DEAL, OPENING, TRIED, start_deal, value_the_end
from holdem_lab.studies.solving.openings import checked_mixture, openings_of
from holdem_lab.studies.solving.regrets import PLAYED
from holdem_lab.studies.solving.solver import Solver, deals_in
from tests.solved import SMALL_GAME, small_solved_bot


@pytest.mark.slow
@pytest.mark.parametrize("depth", [5, 10, 15])
def test_pushing_and_folding_it_finds_the_exact_equilibrium(depth):
    assert all(-1e-9 < loss < 0.005 for loss in heads_up_losses(depth, 60_000))


@pytest.mark.slow
@pytest.mark.parametrize(("stacks", "payouts", "ante", "published"), PUBLISHED)
def test_pushing_and_folding_it_finds_the_published_prizes(stacks, payouts, ante, published):
    prizes, _ = evidence_of(stacks, payouts, ante, 100_000).prizes()
    assert 100 * prizes == pytest.approx(published, abs=0.05)


@pytest.mark.parametrize("payouts", [(65, 35), (50, 30, 20), (40, 30, 20, 10)])
def test_one_players_share_is_that_of_the_chip_model(payouts):
    stacks, table, pressure = [700, 120, 3_000, 1_500, 45], np.zeros(1, TABLE)[0], np.zeros(1, PRESSURE)[0]
    table["prizes"][: len(payouts)], pressure["places"] = np.divide(payouts, 100), len(payouts)
    pressure["icm"]["chips"][:5] = stacks
    assert first_share(pressure, table, 5) == pytest.approx(hl.icm(stacks, np.divide(payouts, 100))[0])


@pytest.mark.slow
def test_one_seed_gives_one_bot_for_any_jobs():
    assert hl.solve(**SMALL_GAME, budget=3_000, jobs=2).bot == small_solved_bot()
    assert hl.solve(**SMALL_GAME, budget=3_000, seed=1).bot != small_solved_bot()


@pytest.mark.slow
def test_the_history_shows_it_settling():
    solved = hl.solve(**SMALL_GAME, budget=20_000)
    history = solved.history
    assert history["deals"].is_monotonic_increasing and 19_000 < history["deals"].iloc[-1] <= 20_000
    assert history["regret"].iloc[-1] < history["regret"].iloc[0] / 2
    assert history[["fold", "call", "raise"]].sum(axis=1).tolist() == pytest.approx([1] * len(history))
    assert len(hl.plots.solving(history).axes[0].lines) == 4 and "kinds of spot" in repr(solved)


@pytest.mark.slow
def test_a_larger_budget_carries_a_folder_on_to_the_same_bot(tmp_path):
    hl.solve(**SMALL_GAME, budget=1_500, out=tmp_path)
    carried, whole = hl.solve(**SMALL_GAME, budget=3_000, out=tmp_path), hl.solve(**SMALL_GAME, budget=3_000)
    assert carried.bot == whole.bot == policy_of(tmp_path / "bot.npz")
    pd.testing.assert_frame_equal(carried.history, whole.history)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "history.csv"), whole.history)


@pytest.mark.slow
def test_it_resumes_after_a_kill(tmp_path):
    small_solved_bot()  # compiles
    call = f"hl.solve(rules=hl.Rules(seats=3, stack=300, max_hands=6), budget=10**8, out={str(tmp_path)!r}, jobs=1)"
    index, blocks = tmp_path / "solving.json", 0
    with subprocess.Popen([sys.executable, "-c", f"import holdem_lab as hl; {call}"]) as process:
        while not blocks and process.poll() is None:
            time.sleep(0.05)
            blocks = json.loads(index.read_text())["blocks"] if index.exists() else 0
        process.kill()
    budget = deals_in(json.loads(index.read_text())["blocks"]) + 2_000
    assert (
        blocks and hl.solve(**SMALL_GAME, budget=budget, out=tmp_path).bot == hl.solve(**SMALL_GAME, budget=budget).bot
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [({"seed": 1}, "another seed"), ({"rules": hl.Rules(seats=2)}, "other rules"), ({"budget": 1_000}, "more than")],
)
def test_other_work_is_refused_and_the_folder_left_alone(tmp_path, change, cause):
    hl.solve(**SMALL_GAME, budget=1_500, out=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(hl.InputError, match=cause):
        hl.solve(**SMALL_GAME | {"budget": 1_500, "out": tmp_path} | change)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*.*")}


@pytest.mark.slow
def test_damaged_regrets_are_refused_by_name(tmp_path):
    hl.solve(**SMALL_GAME, budget=1_500, out=tmp_path)
    (regrets,) = tmp_path.glob("rounds/*")
    regrets.write_bytes(regrets.read_bytes()[:-9])
    with pytest.raises(hl.InputError, match=f"{regrets.name}: is damaged"):
        hl.solve(**SMALL_GAME, budget=3_000, out=tmp_path)


def test_a_mixture_deals_each_game_by_its_share():
    games = [{"seats": [2, 4], "share": 3}, {"rules": {"seats": 3, "ante": 5, "stack": 100}}]
    openings, draws = openings_of(checked_mixture(games, hl.Rules(stack=100)), 0)
    dealt = pd.Series(openings["seats"][draws]).value_counts(normalize=True).to_dict()
    assert dealt == pytest.approx({2: 0.375, 4: 0.375, 3: 0.25}, abs=1e-4)
    assert ((openings["stakes"]["ante"] > 0) == (openings["seats"] == 3)).all()
    assert (openings["stacks"].sum(axis=1) == 100 * openings["seats"]).all()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"budget": 5}, "budget"),
        ({"games": [{"field": ["ada"]}]}, r"games\[0\].*field"),
        ({"games": []}, "games"),
        ({"name": ""}, "name"),
        ({"out": "mine.npz"}, "name a folder"),
    ],
)
def test_bad_settings_are_named(options, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.solve(**{"budget": 1_000} | options)


@pytest.mark.slow
def test_a_game_with_no_decision_is_refused_and_its_folder_can_still_be_used(tmp_path):
    with pytest.raises(hl.InputError, match="nobody has a decision"):
        hl.solve(rules=hl.Rules(seats=2, stack=5), budget=1_000, out=tmp_path)
    assert hl.solve(**SMALL_GAME, budget=3_000, out=tmp_path).bot == small_solved_bot()


@pytest.mark.slow
def test_a_seed_learns_what_it_always_has():
    """Stored work resumes on this. A change that moves it must raise the `method` of the folder's index."""
    assert small_solved_bot().book.digest[:16] == "60240d8a42ac6e1d"


@pytest.mark.slow
def test_short_stacks_beside_huge_ones_overflow_no_sum():
    rules = hl.Rules(stack=[10**7, 10**7, 60, 60], payouts=[50, 30, 20], max_hands=1)
    with closing(Solver(*openings_of(checked_mixture(None, rules), 0), 0, 1)) as solver:
        for _ in range(20):
            solver.walk_block()
        solver.blocks = 1_000  # a long block
        solver.walk_block()
        assert solver.regrets.totals[: solver.regrets.row_count, PLAYED].min() >= 0


@pytest.mark.slow
def test_the_command_and_an_experiment_file_make_the_same_bot(command, tmp_path):
    game = "--seats", 3, "--stack", 300, "--max-hands", 6, "--budget", "3,000"
    ran = command("solve", *game, "--out", tmp_path / "a", "--plot", tmp_path / "settling.png")
    assert "kinds of spot" in ran.stdout and (tmp_path / "settling.png").exists()
    (path := tmp_path / "b.toml").write_text("[rules]\nseats = 3\nstack = 300\nmax_hands = 6\n[solve]\nbudget = 3_000")
    assert policy_of(tmp_path / "a/bot.npz") == hl.run_experiment(path).bot == small_solved_bot()


@pytest.mark.slow
def test_a_split_pot_is_worth_the_stack_that_is_kept_and_not_an_even_chance_of_more():
    """Four equal stacks each have a quarter of the prizes. Two move all-in, and the board is a royal flush."""
    deal, opening, values = np.zeros(1, DEAL), np.zeros(1, OPENING), np.zeros(TRIED, np.float32)
    opening["stacks"][0, :4], opening["prizes"][0, :3], opening["seats"] = 1_000, (0.5, 0.3, 0.2), 4
    opening["stakes"] = (5, 10, 0, 10, 0)
    _value_a_chop(deal, opening, values)
    # The blinds have folded, so each of the two has won 7 or 8 chips.
    assert values / deal["prize_worth"] == pytest.approx(hl.icm([1_007, 1_008, 995, 990], [0.5, 0.3, 0.2])[0], abs=1e-3)


@numba.njit
def _value_a_chop(deals, openings, values):
    deal = deals[0]
    start_deal(deal, openings[0], 1)
    for choice in (1_000, CALL, FOLD, FOLD):
        apply_choice(deal["table"], choice)
    deal["table"]["street"], deal["values"][:] = RIVER, 1
    value_the_end(deal, deal["table"], 0, np.zeros((1, 1), np.float32), values)
