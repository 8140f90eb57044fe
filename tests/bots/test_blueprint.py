"""The shipped solved bot, and its charts."""

import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.solved import book
from holdem_lab.bots.solved.policy import Solved
from holdem_lab.cards.holdings import COMBINATIONS
from holdem_lab.odds.notation import parse_range
from holdem_lab.studies.solving.charts import CHOICES
from tests.released.facts import frame_checksums
from tests.solved import small_solved_bot

PLURIBUS_FIRST_IN = {"LJ": 0.183, "HJ": 0.240, "CO": 0.306, "BTN": 0.424}  # counted from its published hands
# Stored runs name it and do not hold it, so neither its table nor its way of reading one may ever change.
DIGEST, PLAY = "b6a2a11643daaff9", 334102102


def played(charts):
    return charts[["call", "raise", "push"]].sum(axis=1)


def test_it_is_frozen():
    rules = hl.Rules(seats=7, stack=2_500, ante=2, payouts=(50, 30, 20))
    actions = hl.simulate(["blueprint", "random"], rules=rules, tournaments=200, log="actions").actions
    assert policy_of("blueprint").book.digest[:16] == DIGEST
    assert frame_checksums(actions)["amount"] == PLAY


def test_it_fits_in_the_package():
    assert (Path(book.__file__).with_name("shipped") / "blueprint.npz").stat().st_size <= 8_000_000


def test_a_stored_run_names_it_and_replays_its_chances(tmp_path):
    hl.simulate(["blueprint", "ada"], tournaments=2, out=tmp_path)
    (manifest,) = tmp_path.glob("*.json")
    assert manifest.stat().st_size < 20_000 and "its chances: " in str(hl.load(tmp_path).replay(1))
    with pytest.raises(hl.InputError, match="does not ship"):
        Solved.restored("blueprint", json.loads('{"shipped": "blueprint", "sha256": "0"}'), [])


@pytest.mark.slow
def test_first_in_it_plays_about_as_many_hands_as_pluribus():
    shares = played(hl.preflop_charts(depths=100)).droplevel(["depth", "facing", "against"])
    gaps = (shares - pd.Series(PLURIBUS_FIRST_IN)).abs()
    assert (gaps[["LJ", "HJ", "CO"]] < 0.06).all() and gaps["BTN"] < 0.07  # it is known to be tight on the button


@pytest.mark.slow
def test_it_beats_the_five():
    result = hl.compare("blueprint", "cleo", tournaments=1_500, seed=26)
    assert result.first_prize > 1 / 6 and result.low > 0


def test_on_the_bubble_it_calls_a_push_with_fewer_hands():
    chips, bubble = (
        played(hl.preflop_charts(depths=10, facing="push", rules=hl.Rules(seats=4, payouts=payouts)))
        for payouts in ([1], [50, 30, 20])
    )
    assert bubble.iloc[-1] < 0.75 * chips.iloc[-1]


@pytest.mark.parametrize(
    ("row", "actions"),
    [(("nothing", "BTN", ""), "fold, fold, fold"), (("push", "BB", "CO"), "fold, fold, all-in, fold, fold")],
)
def test_a_chart_is_what_the_bot_does_when_asked(row, actions):
    chart = hl.preflop_charts(depths=15, facing="all").loc[(15, *row)]
    asked = hl.Situation([15_000] * 6, 1_000, actions=actions).strategy("blueprint", repeats=50)
    for kind, choices in (("call", ["call"]), ("raise", ["raise", "push"])):
        assert asked[kind] @ COMBINATIONS / 1326 == pytest.approx(
            chart[choices].sum(), abs=4 * 0.5 / np.sqrt(50 * 1326)
        )
    for choice in ("call", "raise", "push"):
        text = chart[f"{choice}_range"]
        assert (parse_range(text).mean() if text else 0) == pytest.approx(chart[choice], abs=0.005)


def test_only_hands_that_raised_can_face_a_re_raise():
    charts = hl.preflop_charts(depths=50, facing="all").loc[50]
    for (position, _), share in played(charts.loc["re-raise"]).items():
        assert 0 < share < charts.loc[("nothing", position, ""), "raise"]
    opened, answer = charts.loc["nothing", "BTN", ""], charts.loc["re-raise", "BTN", "BB"]
    assert answer["held_range"] == opened["raise_range"] and opened["held_range"] == ""
    aces = {choice: parse_range(answer[f"{choice}_range"] or "72o")[parse_range("AA") > 0] for choice in CHOICES}
    assert sum(aces.values()) == pytest.approx(parse_range(opened["raise_range"])[parse_range("AA") > 0], abs=0.02)


def test_a_re_raise_is_all_in_only_if_pushes_outnumber_all_its_sizes():
    charts = hl.preflop_charts(depths=(12, 20, 30), facing="all", rules=hl.Rules(seats=2)).droplevel([2, 3])
    for depth in (12, 20, 30):
        answer = charts.loc[depth, "raise"]
        assert (charts.loc[(depth, "re-raise"), "bet"] == depth) == (answer["push"] > answer["raise"])


@pytest.mark.slow
def test_a_chart_of_a_game_that_the_bot_never_met_is_marked_rough():
    assert not hl.preflop_charts(depths=20)["rough"].any()
    far = hl.preflop_charts(small_solved_bot(), depths=15, rules=hl.Rules(seats=9, payouts=(50, 30, 20)))
    assert far["rough"].all() and "rough" in hl.plots.preflop_charts(far.head(1)).axes[0].get_title()


def test_no_chart_is_of_a_player_whom_the_ante_has_put_all_in():
    charts = hl.preflop_charts(depths=(2, 10), facing="all", rules=hl.Rules(ante=20, big_blind_ante=True))
    assert set(charts.loc[10].index.unique("position")) - set(charts.loc[2].index.unique("position")) == {"BB"}


@pytest.mark.parametrize("seats", [2, 10])
def test_every_seat_has_a_chart_of_its_own(seats):
    charts = hl.preflop_charts(depths=20, facing=["nothing", "push"], rules=hl.Rules(seats=seats, ante=2))
    assert charts.index.is_unique and len(charts) == seats - 1 + seats * (seats - 1) // 2


@pytest.mark.slow
def test_the_command_prints_ranges_and_its_csv_can_be_drawn(command, tmp_path):
    game = "charts", "--depths", "12.5", "--seats", 3
    ranges = hl.preflop_charts(depths=12.5, rules=hl.Rules(seats=3))["push_range"]
    assert ranges.iloc[0] and ranges.iloc[0] in command(*game, "--plot", tmp_path / "sheet.png").stdout
    assert (tmp_path / "sheet.png").exists()
    frame = pd.read_csv(io.StringIO(command(*game, "--format", "csv").stdout), index_col=[0, 1, 2, 3])
    titles = [ax.get_title().splitlines()[0] for ax in hl.plots.preflop_charts(frame).axes]
    assert titles == ["12.5 bb, BTN first in", "12.5 bb, SB first in"]


@pytest.mark.slow
def test_the_command_says_which_table_it_charts(command):
    done = command("charts", "--depths", 10, "--stack", 200)
    assert "at 6 seats" in done.stdout and "--stack changes no chart" in done.stderr
    lines = done.stdout.splitlines()
    assert max(len(line) for line in lines if len(set(line)) == 1) == 120 < max(map(len, lines))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"bot": "ada"}, "not a solved bot"), ({"depths": [1]}, "depths"), ({"facing": "limp"}, "facing")],
)
def test_bad_settings_of_charts_are_named(options, cause):
    with pytest.raises(hl.InputError, match=cause):
        hl.preflop_charts(**options)


@pytest.mark.slow
def test_a_bot_has_no_charts_of_depths_that_it_never_met():
    with pytest.raises(hl.InputError, match="never met"):
        hl.preflop_charts(small_solved_bot(), depths=500)


@pytest.mark.slow
def test_a_run_without_it_reads_no_book():
    program = "import holdem_lab as hl; hl.simulate(tournaments=1); from holdem_lab.bots.solved import book; "
    program += "print(book.shipped_book.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"0"


def test_a_copy_of_its_file_is_recorded_alike_whatever_was_read_before(tmp_path):
    policy_of("blueprint")
    copy = shutil.copy(Path(book.__file__).with_name("shipped") / "blueprint.npz", tmp_path)
    assert policy_of(copy).book.shipped_as is None and policy_of("blueprint").book.shipped_as == "blueprint"
