import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.analysis.bluffs import bet_kinds


@pytest.fixture(scope="module")
def run():
    return hl.simulate(["bruno", "emil", "dara", "random"], tournaments=40, log="actions", rules=hl.Rules(ante=3))


def test_a_bet_is_named_by_the_cards_seen_on_its_street():
    bets = pd.DataFrame(
        [
            ("AhKh", "2c7d9sAd3c", "flop", "bluff"),
            ("AhKh", "2c7d9sAd3c", "turn", "made hand"),
            ("AhKh", "2h7h9s3cJd", "turn", "semi-bluff"),
            ("AhKh", "2h7h9s3cJd", "river", "bluff"),
            ("Th8d", "2c7d9s", "flop", "semi-bluff"),
            ("Ah7h", "2h7d9h", "flop", "made hand"),
            ("AhKh", "7c7d9s", "flop", "bluff"),
            ("6s5c", "TsThKs", "flop", "bluff"),
            ("6s5s", "TsThKs", "flop", "semi-bluff"),
            ("Kd5c", "TsThKs", "flop", "made hand"),
            ("2d2c", "TsThKs", "flop", "made hand"),
            ("Ad5c", "TsThTdTc", "turn", "bluff"),
            ("2d2c", "TsThKsKd4h", "river", "bluff"),
            ("2d2c", "5s6h7s8d9h", "river", "bluff"),
            ("3s2s", "5s6h7s8s9h", "river", "made hand"),
            (None, "2c7d9s", "flop", None),
            ("AhKh", "2c??9s", "flop", None),
        ],
        columns=["cards", "board", "street", "kind"],
    )
    kinds = bet_kinds(bets["cards"], bets["board"], bets["street"])
    assert pd.Series(kinds).astype(object).fillna("").tolist() == bets["kind"].fillna("").tolist()


def test_opening_bluffs_are_those_that_the_styles_count(run):
    opening = run.bluffs(by="action").xs(("bluff", "bet"), level=["kind", "action"])["bets"]
    counted = run.player_hands.groupby("bot", observed=True)["bluffs"].sum()
    assert opening.to_dict() == counted[counted > 0].to_dict()


def naive_bets(run):
    players = {(row.tournament, row.hand, row.seat): row for row in run.player_hands.itertuples()}
    showdowns = {(row.tournament, row.hand): row.showdown for row in run.hands.itertuples()}
    hands = {}
    for action in run.actions.itertuples():
        hands.setdefault((action.tournament, action.hand), []).append(action)
    for key, actions in hands.items():
        for step, bet in enumerate(actions):
            if bet.street != "preflop" and bet.action in ("bet", "raise"):
                player = players[*key, bet.seat]
                by_street = {each.street: each.amount for each in actions[:step] if each.seat == bet.seat}
                stack = player.stack_before - player.ante - sum(by_street.values())
                worked = all(each.action == "fold" for each in actions[step + 1 :]) and not showdowns[key]
                yield bet.bot, bet.street, 1, worked, (player.stack_after - stack) / player.big_blind


def test_what_bets_win_matches_a_walk_through_each_hand(run):
    columns = ["bets", "worked", "earned"]
    expected = pd.DataFrame(naive_bets(run), columns=["bot", "street", *columns]).groupby(["bot", "street"]).sum()
    found = run.bluffs(by="street")
    totals = found[columns].assign(bets=1).mul(found["bets"], axis=0).groupby(["bot", "street"], observed=True).sum()
    assert len(totals) == len(expected)
    for key, row in totals.iterrows():
        assert row.tolist() == pytest.approx(expected.loc[key].tolist())


def test_nobody_bluffs_a_caller():
    found = hl.simulate(["bruno", "caller"], tournaments=20, log="actions").bluffs()
    assert found.index.tolist() == [("bruno", "bluff"), ("bruno", "semi-bluff"), ("bruno", "made hand")]
    assert np.all(found["worked"] == 0)


def opening_bluffs(run):
    """By the frame of bets, and by the stored counts."""
    bets = run.bluffs(by="action").xs(("bluff", "bet"), level=["kind", "action"])["bets"]
    return bets.sum(), run.player_hands["bluffs"].sum()


@pytest.mark.filterwarnings("error")
def test_a_run_of_an_earlier_release_counts_bluffs_one_way_throughout_and_says_so(tmp_path):
    old = shutil.copytree(Path(__file__).parents[1] / "released/0.3/files/actions", tmp_path / "old")
    game = {"seed": 13, "log": "actions", "rules": hl.Rules(seats=4, ante=20, big_blind_ante=True), "tournaments": 60}
    for folder in (old, tmp_path / "new"):
        hl.simulate(**game, out=folder)
    today = opening_bluffs(hl.load(tmp_path / "new"))
    with pytest.warns(UserWarning, match="take a pair on the board for a made hand"):
        then = opening_bluffs(hl.load(old))
    assert then[0] == then[1] < today[0] == today[1]
    with pytest.warns(UserWarning, match="its bluff_rate"):
        hl.load(old).styles()


@pytest.mark.filterwarnings("error")
def test_an_import_says_so_only_if_an_earlier_release_counted_it(run, tmp_path):
    run.to_phh(tmp_path / "hands.phhs", range(3))
    hl.read_hands(tmp_path / "hands.phhs", out=tmp_path / "new")
    counted = run.player_hands.query("tournament < 3")["bluffs"].sum()
    assert opening_bluffs(hl.load(tmp_path / "new")) == (counted, counted)
    with pytest.warns(UserWarning, match="take a pair on the board for a made hand"):
        hl.load(Path(__file__).parents[1] / "released/0.3/files/imported").styles()
