import itertools
import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import holdem_lab as hl
from experiments.scripts import match_checks
from holdem_lab.analysis.winnings import by_session
from holdem_lab.runs.command_line import rerun
from holdem_lab.studies.stopping import boundary
from tests import guests

THREE = ["maniac", "caller", "random"]
SHORT = hl.Rules(max_hands=10)


def played(bots, hands=600, rules=SHORT, **options):
    return hl.match(bots, hands=hands, rules=rules, **{"jobs": 1, "progress": False} | options)


@pytest.fixture(scope="module")
def three():
    return played(THREE, hands=900, log="actions")


def test_the_folder_loses_75_bb_per_100_to_the_maniac():
    result = played(["folder", "maniac"], luck=False)
    assert result.table.loc["folder", ["bb_per_100", "se", "mbb_per_hand", "hands"]].tolist() == [-75, 0, -750, 600]
    assert result.positions.loc["folder", "bb_per_100"].to_dict() == {"BTN": -50, "BB": -100}
    assert result.curve.loc["folder"].iloc[[0, -1]]["won"].to_dict() == {2: -1.5, 600: -450}
    assert result.verdict == "maniac beats folder: +75.0 bb/100 (95% interval +75.0 to +75.0), or +750 mbb/hand."
    assert result.unit == "bb/100" and result.settled


def test_every_bot_holds_every_seats_cards(three):
    rows = three.run.player_hands.assign(session=lambda rows: rows["tournament"] // 3)
    by_seat = rows.groupby(["session", "hand", "seat"])[["cards", "position", "bot"]].nunique()
    assert by_seat.drop_duplicates().values.tolist() == [[1, 1, 3]]
    assert rows.query("seat == 0 and hand == 0")["cards"].nunique() > 25


def test_without_duplicate_deals_it_is_the_run_that_simulate_plays():
    rules = hl.Rules(reset_stacks=True, max_hands=10, stack=2_000)
    run = hl.simulate(THREE, tournaments=6, rules=rules, jobs=1, progress=False)
    result = played(THREE, hands=55, duplicate=False, luck=False)
    pd.testing.assert_frame_equal(result.run.player_hands, run.player_hands)
    assert result.hands == 60 and list(result.curve) == ["won"]


@pytest.mark.parametrize("bot", ["random", guests.plain])
def test_a_bot_against_itself_is_exactly_level_on_duplicate_deals(bot):
    result = played({"one": bot, "twin": bot}, hands=240)
    np.testing.assert_allclose(result.table[["bb_per_100", "se", "plain"]], 0, atol=1e-9)
    assert result.verdict == "The bots came out exactly level in every session."
    assert not result.settled and result.hands_needed is None


def test_a_bot_against_itself_is_level_within_error_on_single_deals():
    own = played({"one": "random", "twin": "random"}, hands=20_000, duplicate=False).table.iloc[0]
    assert 0 < abs(own["bb_per_100"]) < 4 * own["se"]


@pytest.mark.slow
def test_push_fold_ranges_win_their_value():
    found = match_checks.push_fold_value(20_000)
    assert abs(found["bb_per_100"] - found["exact"]) < 4 * found["se"] < 12


@pytest.mark.slow
def test_taking_luck_out_does_not_bias_a_bot_that_adapts_to_its_luck():
    run = played([match_checks.Adapts(), "blueprint"], hands=10_000, rules=hl.Rules(max_hands=25), log="standings").run
    for rows in match_checks.sessions_of(run, run.bots[0]).values():
        found = match_checks.agreement(rows)
        assert abs(found["gap"]) < 4 * found["gap_se"] and found["adjusted_se"] < found["plain_se"]


def test_the_interval_is_students_over_sessions_with_all_their_rotations(three):
    rows = three.run.standings.query("bot == 'caller'")
    sessions = (rows["bb_per_100"] - rows["bb_per_100_luck"]).to_numpy().reshape(30, 3).mean(axis=1)
    own = three.table.loc["caller"]
    assert [own["low"], own["high"]] == pytest.approx(stats.ttest_1samp(sessions, 0).confidence_interval())
    assert own["hands_needed"] == pytest.approx(
        max(900 * (2.8 * stats.sem(sessions) / sessions.mean()) ** 2, 300), abs=1
    )
    chips = three.run.chips_won().loc["caller"]
    assert [own["plain"], own["plain_se"]] == pytest.approx([100 * chips["big_blinds"], 100 * chips["big_blinds_se"]])


def test_positions_and_the_curve_add_up_to_the_table(three):
    table = three.table.sort_index()
    assert table["plain"].sum() == pytest.approx(0, abs=1e-9)
    assert table["bb_per_100"].sum() == pytest.approx(0, abs=1e-3)
    np.testing.assert_allclose(three.positions["bb_per_100"].groupby("bot").mean(), table["bb_per_100"], atol=0.01)
    ends = three.curve.groupby("bot").last()
    np.testing.assert_allclose(ends[["won", "adjusted"]] / 9, table[["plain", "bb_per_100"]], atol=0.01)


def test_a_session_is_never_split_between_parts():
    rows = pd.DataFrame({"tournament": np.arange(9).repeat(2)})
    parts = by_session([rows[:2], rows[2:8], rows[8:8], rows[8:]], rotations=3)
    assert [part["tournament"].tolist() for part in parts] == [[0] * 6, [1] * 6, [2] * 6]


def test_a_player_remembers_its_session_and_no_other_rotation():
    seen = []

    class Counter(hl.Player):
        hands = 0

        def observe(self, event):
            if isinstance(event, hl.events.HandStart):
                self.hands += 1
                assert event.stacks == (2_000, 2_000)

        def __call__(self, view, rng):
            assert "Stacks are reset" in view.describe() and "tournament" not in view.describe()
            return hl.CALL

        def close(self):
            seen.append(self.hands)

    played([Counter(), "maniac"], hands=40)
    assert seen == [10] * 4


def test_a_stored_match_extends_loads_replays_and_exports(three, tmp_path):
    played(THREE, hands=90, log="actions", out=tmp_path / "m")
    longer = played(THREE, hands=900, log="actions", out=tmp_path / "m")
    pd.testing.assert_frame_equal(longer.table, three.table)
    assert not re.search("payouts|level|growth", (tmp_path / "m/experiment.toml").read_text())
    assert hl.run_experiment(tmp_path / "m/experiment.toml", jobs=1, progress=False).run.rules == three.run.rules
    run = hl.load(tmp_path / "m").run
    pd.testing.assert_frame_equal(run.winnings(adjust=True, by="position"), three.positions)
    run.to_phh(tmp_path / "hands.phhs", 4)
    own = run.player_hands.query("tournament == 4")
    assert sorted(hl.read_hands(tmp_path / "hands.phhs").player_hands["won"]) == sorted(own["won"])
    played(THREE, hands=300, log="actions", out=tmp_path / "m")
    assert hl.load(tmp_path / "m").hands == 300
    with pytest.raises(hl.InputError, match="its deals are duplicate"):
        played(THREE, log="actions", duplicate=False, out=tmp_path / "m")


def test_an_interrupted_match_says_how_many_hands_it_lacks_and_resumes(tmp_path):
    class Calls(hl.Player):
        def __call__(self, view, rng):
            if not next(may_play):
                raise KeyboardInterrupt
            return hl.CALL

    may_play, bots = (turn != 300 for turn in itertools.count()), [Calls(), "maniac", "random"]
    with pytest.raises(KeyboardInterrupt):
        played(bots, out=tmp_path)
    run = hl.load(tmp_path)
    assert f"{10 * run.tournaments} duplicate hands" in repr(run) and "partial, of 600 planned" in repr(run)
    pd.testing.assert_frame_equal(played(bots, out=tmp_path).table, played(bots).table)


def test_a_rotation_is_played_again_alike_from_the_standings_alone(three, tmp_path):
    played(THREE, hands=60, log="standings", out=tmp_path / "m")
    text = str(hl.load(tmp_path / "m").run.replay(4))
    assert text == str(three.run.replay(4))
    assert text.startswith("Rotation 1 of session 1 of seed 0\n")
    assert "bb/100 over 10 hands" in text and not re.search("prize|place|is out|Tournament", text)


def test_the_command_in_its_report_plays_the_same_match(command):
    result = played(THREE, hands=90, rules=hl.Rules(stack=1_500, ante=2, max_hands=10), luck=False)
    printed = command(*shlex.split(rerun(result.run._source).command)[1:], "--format", "json", "--jobs", 1)
    assert [row["bb_per_100"] for row in json.loads(printed.stdout)["table"]] == result.table["bb_per_100"].tolist()


def test_a_match_until_settled_stops_at_the_same_look_in_memory_and_in_a_folder(tmp_path):
    bots, options = {"mine": guests.plain, "other": "folder"}, {"until": "settled", "hands": None, "depth": 30}
    result, stored = played(bots, **options), played(bots, **options, out=tmp_path / "m")
    assert result.stopped == "better" and 640 < result.hands < 20_000
    pd.testing.assert_frame_equal(result.table, stored.table)
    fixed = played(bots, hands=result.hands, depth=30)
    pd.testing.assert_frame_equal(result.run.player_hands, fixed.run.player_hands)
    assert 0 < result.table["low"].iloc[0] < fixed.table["low"].iloc[0]


def test_level_bots_stop_within_the_margin_or_at_the_limit():
    twins = {"one": "random", "twin": "random"}
    assert played(twins, until="settled", margin=50, depth=5, hands=10**6).stopped == "within margin"
    assert played(twins, until="settled", margin=0.1, hands=1_000).stopped == "limit"


def test_a_bot_that_sits_out_is_judged_by_the_sessions_that_it_played():
    bots = {"folder": "folder"} | {f"m{number}": "maniac" for number in range(11)}
    result = played(bots, hands=200, rules=hl.Rules(seats=2, max_hands=10), luck=False)
    folder = result.table.loc["folder"]
    assert folder[["hands", "bb_per_100", "high", "settled", "hands_needed"]].tolist() == [40, -75, -75, False, 1_000]
    assert len(result.table) < len(bots) and not result.settled and result.hands_needed is None
    assert result.verdict == f"Seated in under 10 sessions, too few to call: {', '.join(bots)}."


def test_the_interval_for_any_look_is_as_wide_for_a_bot_that_sits_out_as_over_its_own_sessions():
    options = {"until": "settled", "rules": hl.Rules(seats=2, max_hands=10), "luck": False}
    result = played({"folder": "folder", "one": "maniac", "other": "maniac"}, hands=600, **options)
    folder = result.table.loc["folder"]
    sessions = folder["hands"] // 20
    # It loses the same in each, so the whole interval is the allowance for two unseen stacks, of 1,000 bb/100 each.
    assert folder["high"] + 75 == pytest.approx(boundary(sessions, 0.05 / 3) * 1_000 * 2**0.5 / sessions)
    assert sessions < 30 and [folder["plain_low"], folder["plain_high"]] == [folder["low"], folder["high"]]


def test_the_commands_help_offers_no_rule_that_it_refuses(command):
    assert (
        "--ante" in (text := command("match", "--help").stdout) and "--payouts" not in text and "--levels" not in text
    )


def test_an_experiment_file_has_a_section_for_it(tmp_path, command):
    (path := tmp_path / "m.toml").write_text(
        'bots = ["folder", "maniac"]\nluck = false\n[rules]\nante = 10\n[match]\nhands = 200\ndepth = 7.5\n'
    )
    result = hl.run_experiment(path, jobs=1, progress=False)
    assert (result.run.rules.stack, result.table.loc["folder", "bb_per_100"]) == (150, -125)
    assert "Too few to call: 1 session" in command("run", path, "--jobs", 1).stdout


@pytest.mark.slow
def test_a_program_is_told_the_rule_and_its_hands_are_replayed(tmp_path):
    hears = "if message['type'] == 'start': told.append(message['rules']['reset_stacks'])"
    program = hl.guest(guests.command(tmp_path, before="told = []", on_line=hears, on_act="assert told[-1]"))
    result = played({"mine": program, "other": "maniac"}, hands=40)
    assert result.faults.empty and "bb/100" in str(result.run.replay(3))


@pytest.mark.filterwarnings("ignore:mine made")
def test_a_guests_faults_are_on_the_result_after_resuming_too(tmp_path):
    bots = {"mine": hl.guest(lambda view, rng: hl.CALL if view.hand else "?"), "other": "maniac"}
    played(bots, hands=20, out=tmp_path)
    result = played(bots, hands=40, out=tmp_path)
    assert result.faults["count"].sum() == 4 and "4 repaired faults by mine" in result.verdict


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": 50, "rules": {"stack": 500}}, "depth: the rules give the stack"),
        ({"depth": 0}, "depth: "),
        ({"margin": 2}, "margin: "),
        ({"hands": 0}, "hands: "),
        ({"duplicate": "no"}, "duplicate: "),
        ({"rules": hl.Rules(payouts=(2, 1))}, "payouts: in a match"),
        ({"rules": 100}, "rules: must be a Rules"),
    ],
)
def test_bad_input_names_its_argument(options, message):
    with pytest.raises(hl.InputError, match=f"^{message}"):
        played(THREE, **options)


def test_places_are_for_sit_and_gos_and_winnings_for_matches(three):
    for question in (three.run.win_rates, three.run.prizes, three.run.places):
        with pytest.raises(hl.InputError, match=r"see winnings\(\)"):
            question()
    with pytest.raises(hl.InputError, match=r"see chips_won\(\)"):
        hl.simulate(THREE, tournaments=1, progress=False).winnings()
