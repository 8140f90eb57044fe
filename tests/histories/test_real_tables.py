"""PHH as real tables and its public dataset have it, and what a run can do with such hands."""

import random
import warnings

import pandas as pd
import pytest
from pokerkit import HandHistory

import holdem_lab as hl
from holdem_lab.support.notices import Notice
from tests.runs.test_replay_frames import check_chips

from .samples import GG, assert_same, garbled, hand, stars

NAMES = ["Ann", "Bob", "Cy", "Di"]
DEAL = "d dh p1 KsKh, d dh p2 QsQh, d dh p3 AsAh, d dh p4 7c2d"
INFINITY = 987_654


def four(blinds, actions, **changes):
    fields = {"antes": [0] * 4, "blinds_or_straddles": blinds, "starting_stacks": [1000] * 4, "players": NAMES}
    return hand(f"{DEAL}, {actions}", **fields | changes).replace(str(INFINITY), "inf")


RAISED = "p3 cbr 100, p4 f, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cbr 100, p2 f"  # for a pot of 210
KINDS = {
    "no small blind": (four([20, 0, 0, 0], "p2 cbr 60, p3 f, p4 f, p1 f"), [-20, 20, 0, 0]),
    "post": (four([10, 20, 0, -20], "p3 f, p4 cc, p1 f, p2 cc, d db 2c7d9h, p2 cbr 20, p4 f"), [-10, 30, 0, -20]),
    "straddle": (four([10, 20, 40, 0], "p4 cc, p1 f, p2 f, p3 cbr 200, p4 f"), [-10, -20, 70, -40]),
    "button straddle": (four([10, 20, 0, 40], "p1 f, p2 f, p3 f"), [-10, -20, 0, 30]),
    "antes alone": (four([0] * 4, "p1 cc, p2 cbr 20, p3 f, p4 f, p1 f", antes=[5] * 4), [-5, 15, -5, -5]),
    "unknown stacks": (
        four([10, 20], RAISED, starting_stacks=[INFINITY, 500, INFINITY, INFINITY]),
        [-10, -100, 110, 0],
    ),
    "rake": (four([10, 20], RAISED, winnings=[0, 0, 200, 0]), [-10, -100, 100, 0]),
}


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "hands.phhs").write_text(text)
        return hl.read_hands(tmp_path / "hands.phhs", **options)

    return read


@pytest.fixture
def every_kind(tmp_path):
    folder = tmp_path / "histories"
    folder.mkdir()
    (folder / "a.phhs").write_text("".join(f"[{at}]\n{text}" for at, (text, _) in enumerate(KINDS.values())))
    (folder / "b.txt").write_text(stars(1) + stars(2)[:200] + stars(3).replace("collected 900", "collected 8") + GG)
    return folder


def gains(run):
    return (run.player_hands["stack_after"] - run.player_hands["stack_before"]).tolist()


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_hand_is_played_and_survives_an_export(read, tmp_path, kind):
    run = read(KINDS[kind][0])
    assert gains(run) == KINDS[kind][1] and not run.mismatches
    run.to_phh(tmp_path / "again.phh")
    again = hl.read_phh(tmp_path / "again.phh")
    assert_same(again, run)
    assert not again.mismatches


@pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")
@pytest.mark.parametrize("kind", list(KINDS)[:5])
def test_pokerkit_agrees_on_the_order_of_play_and_the_stacks(read, tmp_path, kind):
    read(KINDS[kind][0]).to_phh(tmp_path / "again.phh")
    *_, state = HandHistory.loads((tmp_path / "again.phh").read_text())
    assert not state.status and list(state.payoffs) == KINDS[kind][1]


@pytest.mark.parametrize(
    ("kind", "positions"),
    [("no small blind", "BB HJ CO BTN"), ("antes alone", "LJ HJ CO BTN"), ("straddle", "SB BB CO BTN")],
)
def test_only_a_player_who_posts_a_blind_is_named_after_it(read, kind, positions):
    assert read(KINDS[kind][0]).player_hands["position"].tolist() == positions.split()


def test_a_post_or_straddle_is_not_voluntary_and_a_bet_over_antes_alone_is_a_raise(read):
    assert read(KINDS["post"][0]).player_hands[["post", "vpip"]].to_numpy().tolist()[3] == [20, 0]
    assert read(KINDS["button straddle"][0]).player_hands[["straddle", "vpip"]].to_numpy().tolist()[3] == [40, 0]
    run = read(KINDS["antes alone"][0])
    assert run.player_hands["pfr"].tolist() == [0, 1, 0, 0] and run.hands["big_blind"].item() == 0


def test_an_unknown_stack_is_marked_and_covers_any_bet(read):
    unknown = {"starting_stacks": [INFINITY] * 4, "finishing_stacks": [INFINITY] * 4}
    run = read(four([10, 20], "p3 cbr 20000, p4 cbr 500000, p1 f, p2 f, p3 f", **unknown))
    assert gains(run) == [-10, -20, -20000, 20030] and not run.mismatches and "all-in" not in str(run.replay(0))
    assert read(KINDS["unknown stacks"][0]).player_hands["stack_known"].tolist() == [False, True, False, False]


def test_hole_cards_may_come_one_at_a_time(read):
    run = read(hand("d dh p1 As, d dh p2 3c, d dh p3 ??, d dh p1 Ah, d dh p2 ??, d dh p3 ??, p3 f, p1 f"))
    assert run.player_hands["starting_hand"].dropna().tolist() == ["AA"]


@pytest.mark.parametrize("posted", [3, 15])
def test_a_short_big_blind_may_be_written_as_posted(read, posted):
    actions = "p3 cc, p4 f, p1 f, d db 2c7d9hJs3d"
    written, due = (read(four([10, big], actions, starting_stacks=[1000, posted, 1000, 1000])) for big in (posted, 20))
    assert_same(written, due)
    assert written.actions["amount"][0] == 20


@pytest.mark.parametrize(
    ("recorded", "rake"),
    [
        ({"winnings": [0, 0, 0, 0]}, 0),
        ({"winnings": [0, 0, 210, 0]}, 0),
        ({"winnings": [0, 0, 310, 0]}, 0),  # with the bet that came back
        ({"winnings": [0, 0, 303, 0]}, 7),
        ({"winnings": [0, 0, 199.5, 0]}, 10.5),
        ({"finishing_stacks": [990, 900, 1099.5, 1000]}, 10.5),
        ({"winnings": [0, 0, 200, 0], "finishing_stacks": [990, 900, 1100, 1000]}, 10),
    ],
)
def test_what_the_winners_lack_is_rake(read, recorded, rake):
    run = read(four([10, 20], RAISED, **recorded))
    unit, players = run.hands["unit"].item(), run.player_hands
    assert not run.mismatches and (run.hands[["pot", "rake"]] * unit).to_numpy().tolist() == [[210, rake]]
    assert (players[["won", "rake", "stack_after"]] * unit).to_numpy().tolist()[2] == [210 - rake, rake, 1110 - rake]


@pytest.mark.parametrize(
    "recorded",
    [
        {"winnings": [0, 210, 0, 0]},
        {"winnings": [0, 0, 100, 0]},
        {"winnings": [0, 0, 400, 0]},
        {"finishing_stacks": [985, 900, 1110, 1000]},
        {"winnings": [0, 0, 200, 0], "finishing_stacks": [990, 900, 1105, 1000]},
    ],
)
def test_any_other_difference_is_a_mismatch_and_the_rules_stand(read, recorded):
    run = read(four([10, 20], RAISED, **recorded))
    assert len(run.mismatches) == 1 and gains(run) == [-10, -100, 110, 0] and not run.hands["rake"].any()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Stacks that are unknown")
def test_every_decision_of_every_kind_becomes_the_situation_that_was_played(every_kind):
    run = hl.read_hands(every_kind, skip_invalid=True)
    for row in run.actions.itertuples():
        text = repr(run.situation(row.tournament, row.hand, row.step))
        assert f"pot {row.pot:,}. " in text and f"({row.bot})" in text
        assert (f"call {row.to_call:,}" if row.to_call else "may check") in text
    for number in range(len(KINDS)):
        strategy = run.situation(0, number).strategy("ada")
        assert strategy.loc["AA", "fold"] == 0 and strategy.loc["72o", "raise"] < 0.5
    decided = run.decisions(equity=False).merge(
        run.actions, on=["tournament", "hand", "step"], suffixes=("", "_played")
    )
    assert len(decided) > 30 and decided.filter(like="obs_").abs().max().max() < float("inf")


@pytest.mark.slow
def test_every_kind_has_its_statistics_replay_and_report(every_kind):
    run = hl.read_hands(every_kind, skip_invalid=True)
    story = str(run.replay(0))
    for words in ("straddles 40", "no blinds, ante 5", "unknown", "pot 210, rake 10", "wins 200, has 1,100"):
        assert words in story
    assert story.split("Hand 1")[0].count("posts") == 1 and "Hand 0 (#TM77)" in str(run.replay(2))
    check_chips(run, 0)
    won = run.chips_won()
    assert (won["chips"] * won["hands"]).sum() == pytest.approx(-10)
    assert "left out of the import: 1" in run.report()


@pytest.mark.slow
def test_a_stored_import_opens_whole_for_every_command(every_kind, tmp_path, command):
    out = tmp_path / "run"
    hl.read_hands(every_kind / "a.phhs", out=out)  # which the next replaces
    run, stored = hl.read_hands(every_kind, skip_invalid=True, out=out), hl.load(out)
    assert_same(stored, run)
    assert (repr(stored), stored.skipped, stored.mismatches) == (repr(run), run.skipped, run.mismatches)
    assert len(pd.read_parquet(out / "hands")) == len(run.hands)
    assert hl.load(out, tournaments=[2]).hands["hand_id"].tolist() == ["TM77"]
    assert "Hero" in command("replay", out, "--tournament", 2).stdout
    assert command("export", out, "--out", tmp_path / "all.phhs").returncode == 0
    assert hl.read_hands(tmp_path / "all.phhs").hands["hand_id"].equals(run.hands["hand_id"])
    next((out / "actions").iterdir()).write_bytes(b"")
    with pytest.raises(hl.InputError, match="is damaged; import the histories again"):
        hl.load(out)


def test_an_import_and_a_simulation_never_take_each_others_folder(every_kind, tmp_path):
    hl.simulate(tournaments=1, jobs=1, out=tmp_path / "played")
    hl.read_hands(every_kind / "a.phhs", out=tmp_path / "read")
    for folder in (tmp_path / "played", every_kind):
        with pytest.raises(hl.InputError, match=r"out: .*new folder"):
            hl.read_hands(every_kind / "a.phhs", out=folder)
    with pytest.raises(hl.InputError):
        hl.simulate(tournaments=1, jobs=1, out=tmp_path / "read")
    assert hl.load(tmp_path / "played").tournaments == 1 and len(hl.load(tmp_path / "read").hands) == len(KINDS)


def garbled_lines(rng, text):
    rows = text.split("\n")
    for _ in range(rng.randint(0, 2)):
        start = rng.randrange(1, len(rows))
        rows[start : start + rng.randint(0, 1)] = rng.sample(rows[1:], rng.randint(0, 1))
    pieces = ["", *' \n:[]()",.-0129#*/é٣²', "inf", "nan", "1e999", "9" * 5_000, ": ", "Ann", "Ks", "-20"]
    return garbled(rng, "\n".join(rows), pieces) if rng.random() < 0.7 else "\n".join(rows)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["PokerStars", "GGPoker", "PHH"])
def test_garbled_hands_are_refused_or_keep_every_chip(tmp_path, form):
    rng, phh = random.Random(4), [text for text, _ in KINDS.values()]
    write = {
        "PokerStars": stars,
        "GGPoker": lambda number: GG.replace("TM77", f"TM{number}"),
        "PHH": lambda number: f"[{number}]\n{rng.choice(phh)}",
    }[form]
    text = write(0) + "".join(garbled_lines(rng, write(number)) + "\n" for number in range(1, 1_500))
    (tmp_path / "hands.txt").write_text(text, encoding="utf-8")
    with warnings.catch_warnings(action="error", category=Notice):
        run = hl.read_hands(tmp_path / "hands.txt", skip_invalid=True)
    assert min(len(run.hands), len(run.skipped)) > 100 and len(run.hands) + len(run.skipped) > 1_400
    players = run.player_hands
    change = players["stack_after"] + players["rake"] - players["stack_before"]
    assert not change.groupby([players["tournament"], players["hand"]]).sum().any()
    assert players["stack_after"].min() >= 0 and all("\n" not in note for note in run.skipped)
    run.to_phh(tmp_path / "again.phhs")
    assert gains(hl.read_phh(tmp_path / "again.phhs")) == gains(run)


def test_a_situation_says_which_stacks_are_unknown_and_what_stands_in(read):
    spot = read(f"[1]\n{KINDS['rake'][0]}\n[2]\n{KINDS['unknown stacks'][0]}").situation(0, 1)
    frame = spot.to_frame()
    assert frame.loc[frame["stack_known"], ["player", "stack"]].to_numpy().tolist() == [["Bob", 500]]
    for shown in (str(spot), spot._repr_html_()):
        assert shown.count("unknown") == 6 and "20,000" not in shown and "raise to 40 or more" in shown
    told = r"unknown are played as deep ones: 20,000 chips for CO \(Cy\), .* for SB \(Ann\)\.$"
    with pytest.warns(Notice, match=told):
        spot.strategy("folder", repeats=1)
    with pytest.warns(Notice, match=told):
        notes = spot.values("folder", field="maniac", ranges="random", choices="fold", deals=2, jobs=1).attrs["notes"]
    assert len(notes) == 1


def test_a_situation_with_known_stacks_has_no_word_of_unknown_ones(read):
    spot = read(f"[1]\n{KINDS['unknown stacks'][0]}\n[2]\n{KINDS['rake'][0]}").situation(0, 1)
    assert "unknown" not in str(spot) and "stack_known" not in spot.to_frame()
