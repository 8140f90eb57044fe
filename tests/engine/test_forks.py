import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import lineup
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import checked_setup
from holdem_lab.game.betting import FOLD


class Moody:
    """Its choices depend on its memory, its generator and the history, so a fork that shared any would show."""

    def __init__(self):
        self.decisions = 0

    def __call__(self, view, rng):
        self.decisions += 1
        seen = len(view.actions) + sum(len(hand.actions) for hand in view.history[-1:])
        return view.ask("bruno" if (self.decisions + seen + rng.integers(2)) % 2 else "dara")


CASES = {
    "profiles": (["ada", "bruno", "random", "dara"], {}),
    "payouts and antes": (["cleo", "maniac", "emil", "dara"], {"payouts": (50, 30, 20), "ante": 5}),
    "python": ({"a": "ada", "b": Moody(), "c": Moody()}, {"stack": 500}),
}


@pytest.fixture(scope="module", params=CASES)
def forked(request):
    bots, rules = CASES[request.param]
    run = hl.simulate(bots, tournaments=12, rules=rules, log="actions", luck=True, jobs=1)
    forks = TournamentForks(checked_setup(lineup(bots), rules=rules, luck=True), range(12), skill=1.0)
    return run, forks.forked(), forks.rows().standings


@pytest.mark.slow
def test_forks_never_change_real_play(forked):
    run, rows, standings = forked
    own = run.actions[run.actions["bot"] == run.bots[-1]]
    assert rows[["tournament", "hand", "step", "seat"]].tolist() == list(
        own[["tournament", "hand", "step", "seat"]].itertuples(index=False)
    )
    assert standings["score"].tolist() == run.standings.loc[run.standings["bot"] == run.bots[-1], "prize"].tolist()


def test_forcing_the_bots_own_choice_reproduces_the_real_hand(forked):
    run, rows, _ = forked
    keys = ["tournament", "hand", "seat"]
    # A branch settles an all-in by its expected shares, so those hands are left out.
    last_streets = run.actions.groupby(keys[:2])["street"].max().rename("last_street")
    own = pd.DataFrame({key: rows[key] for key in keys}).assign(chips=rows["chips"][:, OWN], street=rows["terms"][:, 0])
    first = own.drop_duplicates(keys).merge(run.player_hands).join(last_streets, on=keys[:2])
    first = first.merge(run.hands[[*keys[:2], "small_blind", "showdown"]], on=keys[:2], suffixes=("", "_at_all"))
    first = first[~first["showdown_at_all"] | (first["last_street"] == "river")]
    is_small = (first["position"] == "SB") | ((first["position"] == "BTN") & (first["players"] == 2))
    posted = first["ante"] + first["small_blind"] * is_small + first["big_blind"] * (first["position"] == "BB")
    assert len(first) > 50 and first["showdown"].any()
    assert (first["chips"] == first["stack_after"] - first["stack_before"] + posted).all()


def test_a_fold_costs_nothing_more_and_equal_choices_have_equal_values(forked):
    _, rows, _ = forked
    assert (rows["chips"][rows["choices"] == FOLD] == 0).all()
    same = rows["choices"][:, :OWN] == rows["choices"][:, OWN:]
    assert same.any() and (rows["score"][:, :OWN] == rows["score"][:, OWN:])[same].all()


def test_with_no_skill_and_one_prize_a_branch_is_worth_its_share_of_the_chips():
    rows = TournamentForks(checked_setup(lineup(["ada", "maniac", "dara"])), range(20), skill=1.0).forked()
    gains = rows["score"] - rows["score"][:, OWN:], rows["chips"] - rows["chips"][:, OWN:]
    np.testing.assert_allclose(gains[0], gains[1] / 4_500, atol=1e-12)
