import numpy as np
import pandas as pd
import pytest
import tomli_w

import holdem_lab as hl
from holdem_lab.reading.observation import observation_names
from holdem_lab.runs.decisions import frame, walk
from holdem_lab.support import memory

RULES = hl.Rules(seats=4, stack=400, ante=2, payouts=(65, 35))
HAND = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
min_bet = 20
starting_stacks = [1000, 600, 2000]
players = ["Ann", "Bob", "Cat"]
actions = [
  "d dh p1 {ann}", "d dh p2 ????", "d dh p3 AhKd", "p3 cbr 60", "p1 cc", "p2 f", "d db Kc7d2s",
  "p1 cc", "p3 cbr {bet}", "p1 f",
]
"""


def written(tmp_path, ann="????", bet=90):
    (path := tmp_path / "hand.phh").write_text(HAND.format(ann=ann, bet=bet))
    return hl.read_phh(path)


@pytest.fixture(scope="module")
def run():
    return hl.simulate(
        ["ada", "cleo", "cleo", "maniac"], tournaments=6, rules=RULES, seed=5, log="actions", progress=False
    )


@pytest.mark.slow
@pytest.mark.parametrize("equity", [True, False])
@pytest.mark.parametrize("rules", [RULES, hl.Rules(seats=4, stack=300, ante=20, big_blind_ante=True)])
def test_a_row_holds_what_the_player_saw_at_that_decision(rules, equity, monkeypatch):
    seen = []

    def watcher(view, rng):
        view.equity(rollouts=7)  # which must leave the observation alone
        item = rng.choice([item for item, choice in enumerate(view.menu) if choice])
        seen.append((view, view.observation(equity), item))
        return view.menu[item] if view.hand % 3 == 2 else view.ask("dara")

    monkeypatch.setattr(walk, "HANDS_AT_A_TIME", 7)  # the counts of how each has played must carry over
    run = hl.simulate(
        [watcher, "ada", "cleo", "cleo"], tournaments=8, rules=rules, log="actions", jobs=1, progress=False
    )
    rows = run.decisions("watcher", equity=equity)
    assert len(rows) == len(seen) > 80
    assert list(rows.filter(like="obs_")) == [f"obs_{name}" for name in observation_names(equity)]
    assert np.array_equal(rows.filter(like="obs_"), [observation for _, observation, _ in seen])
    assert np.array_equal(rows.filter(like="mask_"), [list(map(bool, view.menu)) for view, *_ in seen])
    for row, (view, _, item) in zip(rows.itertuples(), seen, strict=True):
        for name in ("tournament", "hand", "seat", "street", "position", "cards", "board", "pot", "to_call", "stack"):
            assert getattr(row, name) == getattr(view, name), name
        assert row.choice == item or view.hand % 3 != 2


def test_every_action_has_a_row_whose_choice_was_offered(run):
    rows, shared = run.decisions(), ["tournament", "hand", "step", "seat", "bot", "street", "action", "amount", "pot"]
    pd.testing.assert_frame_equal(rows[shared], run.actions[shared])
    assert rows.filter(like="mask_").to_numpy()[rows.index, rows["choice"]].all()
    assert np.array_equal(rows["choice"] >= 2, rows["action"].isin(["bet", "raise"]))
    pd.testing.assert_frame_equal(run.decisions("Cleo"), rows[rows["bot"] == "cleo"].reset_index(drop=True))


@pytest.mark.slow
def test_the_rows_are_the_same_whatever_was_logged_and_however_they_are_read(run, tmp_path, monkeypatch):
    rows, same = run.decisions(), {"rules": RULES, "seed": 5, "progress": False}
    bots = ["ada", "cleo", "cleo", "maniac"]
    pd.testing.assert_frame_equal(hl.simulate(bots, tournaments=6, log="standings", **same).decisions(), rows)
    hl.simulate(bots, tournaments=6, log="actions", out=tmp_path / "run", **same)
    monkeypatch.setattr(walk, "HANDS_AT_A_TIME", 10)
    parts = list(hl.load(tmp_path / "run").decisions_in_parts())
    assert max(len(part.groupby(["tournament", "hand"])) for part in parts) == 10
    pd.testing.assert_frame_equal(pd.concat(parts, ignore_index=True), rows)
    some = hl.load(tmp_path / "run", tournaments=[1, 4]).decisions()
    pd.testing.assert_frame_equal(some, rows[rows["tournament"].isin([1, 4])].reset_index(drop=True))


def test_exported_hands_give_the_same_observations_but_for_the_noise_of_rollouts(tmp_path):
    run = hl.simulate(
        ["ada", "cleo", "dara"], tournaments=4, rules=hl.Rules(stack=500, ante=3), log="actions", progress=False
    )
    run.to_phh(tmp_path / "hands.phhs")
    played, imported = run.decisions(equity=False), hl.read_phh(tmp_path / "hands.phhs").decisions(equity=False)
    pd.testing.assert_frame_equal(
        imported.drop(columns=["seat", "bot", "stack_known"]), played.drop(columns=["seat", "bot"])
    )


def test_a_written_hand_gives_its_stacks_and_winnings(tmp_path):
    rows = written(tmp_path).decisions()
    columns = ["bot", "board", "stack", "effective_stack", "stack_1", "stack_2", "won", "gain", "net"]
    assert rows[columns].to_numpy().tolist() == [
        ["Cat", "", 2000, 1000, 990, 580, 140, 80, 80],
        ["Ann", "", 990, 990, 580, 1940, 0, -50, -60],
        ["Bob", "", 580, 580, 1940, 940, 0, 0, -20],
        ["Ann", "Kc7d2s", 940, 940, 580, 1940, 0, 0, -60],
        ["Cat", "Kc7d2s", 1940, 940, 940, 580, 140, 140, 80],
        ["Ann", "Kc7d2s", 940, 940, 580, 1850, 0, 0, -60],
    ]


@pytest.mark.parametrize(("bet", "item"), [(20, 2), (35, 3), (90, 4), (120, 5), (400, 6), (500, 7), (1940, 7)])
def test_a_bet_counts_as_the_item_nearest_in_ratio(tmp_path, bet, item):
    """The menu is 20, 49, 91, 140, 224 and all-in, of which 940 can be called."""
    assert written(tmp_path, bet=bet).decisions("Cat")["choice"].iloc[-1] == item


def test_unknown_cards_blank_all_that_depends_on_them_and_change_nothing_else(tmp_path):
    unknown = written(tmp_path).decisions()
    assert unknown["cards"].isna().tolist() == [False, True, True, True, False, True]
    blank = unknown.filter(like="obs_").isna()
    assert not blank[unknown["bot"] == "Cat"].any(axis=None) and not blank["obs_board_Kc"].any()
    for cards in ("AsAc", "8d6d", "7c2h"):
        known = written(tmp_path, ann=cards).decisions().filter(like="obs_")
        pd.testing.assert_frame_equal(known.mask(blank), unknown.filter(like="obs_"))


def test_a_run_with_no_decisions_has_the_columns_and_no_rows(run):
    rules = hl.Rules(stack=10, big_blind=20, max_hands=1)
    rows = hl.simulate(["ada", "cleo"], tournaments=1, rules=rules, progress=False).decisions()
    assert rows.empty and list(rows) == [name for name in run.decisions() if name not in ("stack_2", "stack_3")]


def test_bad_arguments_are_refused_before_any_part_is_read(run):
    with pytest.raises(hl.InputError, match="bot: nobody in this run is called 'adda'; did you mean \"ada\""):
        run.decisions_in_parts("adda")
    with pytest.raises(hl.InputError, match="bot: must be the name"):
        run.decisions_in_parts(3)
    with pytest.raises(hl.InputError, match="equity: must be True or False"):
        run.decisions_in_parts(equity="no")


def test_a_frame_that_would_not_fit_in_memory_is_refused_with_the_way_out(run, monkeypatch):
    monkeypatch.setattr(frame, "shortage", lambda needed: memory.shortage(needed * 1e6, free=1e9))
    with pytest.raises(hl.InputError, match=r"decisions: the whole frame needs .* decisions_in_parts"):
        run.decisions()


def test_logged_actions_that_break_the_rules_are_refused(tmp_path):
    run = written(tmp_path)
    run._source.frames["actions"].loc[0, "amount"] = 5000
    with pytest.raises(hl.InputError, match="tournament 0, hand 0: the logged actions break the rules"):
        run.decisions()


@pytest.mark.parametrize(
    ("blinds", "actions"),
    [
        ([20, 0, 0, 0], ["p2 cbr 60", "p3 f", "p4 f", "p1 f"]),
        ([10, 20, 40, 0], ["p4 cc", "p1 f", "p2 f", "p3 cbr 120", "p4 f"]),
        ([10, 20, 0, -20], ["p3 f", "p4 cbr 80", "p1 f", "p2 f"]),
        ([0, 0, 0, 0], ["p1 cc", "p2 cbr 20", "p3 f", "p4 f", "p1 f"]),
    ],
    ids=["no small blind", "a straddle", "a post", "antes alone"],
)
def test_the_forced_bets_of_real_tables_are_walked_and_staged_as_they_were_played(tmp_path, blinds, actions):
    dealt = [f"d dh p{number} {cards}" for number, cards in enumerate(("AhKd", "2c2d", "9s8s", "QhJc"), start=1)]
    fields = {"variant": "NT", "antes": [5] * 4, "blinds_or_straddles": blinds, "min_bet": 20}
    fields |= {"starting_stacks": [1000] * 4, "actions": dealt + actions}
    (path := tmp_path / "hand.phh").write_text(tomli_w.dumps(fields))
    run = hl.read_phh(path)
    rows = run.decisions()
    assert len(rows) == len(actions) and np.allclose(rows["obs_price"], run.actions["price"])
    for row in rows.itertuples():
        table = run.situation(0, 0, row.step)._scene.stage.table
        assert (table["pot"], table["players"]["stack"][table["to_act"]]) == (row.pot, row.stack)


def test_every_decision_of_real_site_histories_has_the_price_that_was_logged(reference):
    run = hl.read_hands(reference / "site-histories", skip_invalid=True)
    rows = run.decisions(equity=False)
    assert len(rows) > 5_000 and np.allclose(rows["obs_price"], run.actions["price"])
    assert rows.filter(like="obs_").abs().max(axis=None) <= 1
