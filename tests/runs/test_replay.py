import re

import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

import holdem_lab as hl
from holdem_lab.runs.replay import side_by_side

SIDE_POT = """
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [10, 20, 0]
min_bet = 20
starting_stacks = [1200, 1000, 300]
players = ["ann", "bob", "cy"]
actions = ["d dh p1 KsKh", "d dh p3 AsAh", "p3 cbr 300", "p1 cbr 1200", "p2 cc", "d db 2c7d9hJs3c", "p2 sm"]
"""
SIDE_POT_TOLD = """\
Imported hands, tournament 0

Hand 0: level 1, blinds 10/20
    ann  SB    1,200  Ks Kh
    bob  BB    1,000  ?? ??
    cy   BTN     300  As Ah
  Preflop
    ann  posts 10
    bob  posts 20
    cy   raises to 300, all-in                 price 40%
    ann  raises to 1,200, all-in               price 47%
    bob  calls 980, all-in                     price 43%
    ann  takes back 200
  Flop, pot 2,300  2c 7d 9h
  Turn, pot 2,300  2c 7d 9h Js
  River, pot 2,300  2c 7d 9h Js 3c
  Showdown, pot 2,300 (main 900, side 1,400)
    ann  shows pair  Ks Kh
    bob  mucks
    cy   shows pair  As Ah
    ann  wins 1,400, has 1,600
    cy   wins 900, has 900"""


def play(bots=None, tournaments=4, **options):
    return hl.simulate(bots, tournaments=tournaments, seed=1, jobs=1, **options)


def test_a_hand_is_told_with_its_cards_bets_prices_and_pots(tmp_path):
    (tmp_path / "hand.phh").write_text(SIDE_POT)
    replay = hl.read_phh(tmp_path / "hand.phh").replay(0)
    assert str(replay) == SIDE_POT_TOLD
    assert [line.get_ydata()[-1] for line in replay.plot(Figure().add_subplot()).axes[0].lines] == [400, -1000, 600]


def test_a_replay_is_the_same_whatever_was_logged():
    assert len({str(play(log=log).replay(3)) for log in ("standings", "hands", "actions")}) == 1


def test_a_replay_gives_every_decisions_equity_and_reason_and_the_places():
    run = play(log="actions")
    text, actions = str(run.replay(2)), run.actions.query("tournament == 2")
    told = re.findall(
        r"^    (\w+) +(fold|check|call|bet|raise)s.* equity +(\d+)%  (?:price +\d+%| {9})  (.+)$", text, re.M
    )
    assert told == [(row.bot, row.action, f"{row.equity:.0%}"[:-1], row.reason) for row in actions.itertuples()]
    places = run.standings.query("tournament == 2").sort_values("place")["bot"].tolist()
    assert re.findall(r"^\d\w\w: (\w+)", text, re.M) == places


@pytest.mark.slow
@pytest.mark.parametrize("big_blind_ante", [False, True])
def test_the_pot_told_on_the_river_is_the_pot_paid_when_nothing_more_is_bet(big_blind_ante):
    rules = hl.Rules(seats=5, stack=90, ante=9, big_blind_ante=big_blind_ante, hands_per_level=2)
    run = play(["random", "caller"], 40, rules=rules, log="actions")
    text = "\n".join(str(run.replay(number)) for number in range(40))
    pots = re.findall(r"River, pot (\d+).*\n  Showdown, pot (\d+)", text)
    assert len(pots) > 40 and all(river == paid for river, paid in pots)


def test_one_hand_can_be_picked_out():
    replay = play().replay(0)
    assert re.findall(r"^Hand \d+", str(replay.hand(5)), re.M) == ["Hand 5"]
    with pytest.raises(hl.InputError, match="hand: must be a whole number from 0 to"):
        replay.hand(5_000)
    with pytest.raises(hl.InputError, match="tournament: must be a whole number from 0 to 3, not 4"):
        play().replay(4)


def test_the_page_has_a_chart_and_every_hand_and_keeps_names_as_text(tmp_path):
    run = play({"<script>": "ada", "$x^$": "bruno", "_low": "cleo"}, rules=hl.Rules(seats=4))
    page = run.replay(1).to_html(tmp_path / "replay.html")
    assert (tmp_path / "replay.html").read_text(encoding="utf-8") == page
    assert page.count("<script") == 1 and "&lt;script&gt;" in page and page.count("data:image/png") == 1
    assert page.count("<details") == (run.hands["tournament"] == 1).sum()
    axes = run.replay(1).plot(Figure().add_subplot()).axes[0]
    assert len(axes.get_legend().get_texts()) == 4
    assert sorted((line.get_ydata()[0], line.get_ydata()[-1]) for line in axes.lines) == [(1500, 0)] * 3 + [
        (1500, 6000)
    ]


def test_a_bot_that_plays_differently_the_second_time_is_found_out():
    moods = [hl.FOLD]
    run = play([lambda view, rng: moods[-1], "maniac"], 1)
    moods.append(hl.CALL)
    with pytest.raises(hl.InputError, match="tournament 0 ended differently when played again"):
        run.replay(0)


def test_a_player_has_the_same_colour_in_a_replay_as_in_the_runs_other_plots():
    run = hl.simulate({"zed": "maniac", "amy": "caller"}, tournaments=5)
    chart, rates = Figure().add_subplot(), Figure().add_subplot()
    run.replay(0).plot(chart)
    hl.plots.win_rates(run.win_rates(), ax=rates)
    in_chart = {
        text.get_text(): to_hex(line.get_color())
        for text, line in zip(chart.get_legend().texts, chart.lines, strict=True)
    }
    names = {label.get_position()[1]: label.get_text() for label in rates.get_yticklabels()}
    assert in_chart == {
        names[line.get_ydata()[0]]: to_hex(bars.get_color()[0]) for line, _, (bars, *_) in rates.containers
    }


def test_a_replay_opens_only_at_a_decision_that_was_made(tmp_path):
    (tmp_path / "hand.phh").write_text(SIDE_POT)
    replay = hl.read_phh(tmp_path / "hand.phh").replay(0)
    assert str(replay.at(0, 2)) == str(replay.hand(0, 2)) == SIDE_POT_TOLD
    with pytest.raises(hl.InputError, match="step: must be a whole number from 0 to 2, not 3"):
        replay.at(0, 3)


def test_a_studys_remark_is_told_under_its_decision(tmp_path):
    (tmp_path / "hand.phh").write_text(SIDE_POT)
    text = str(hl.read_phh(tmp_path / "hand.phh").replay(0)._remarked({(0, 1): "costs\n3"}))
    assert re.search(r"ann  raises to 1,200.*\n +» costs\\n3\n", text)


def test_two_plays_part_at_the_first_decision_that_differs():
    def folds_late(view, rng):
        return hl.FOLD if view.hand >= 2 and view.to_call else hl.CALL

    runs = [play({"me": bot, "you": "caller"}, 1, log="actions") for bot in ("caller", folds_late)]
    fold = runs[1].actions.query("action == 'fold'").iloc[0]
    pair = side_by_side(runs[0].replay(0), runs[1].replay(0), ("calls", "folds"))
    assert pair.parting == (fold["hand"], fold["step"]) and str(pair).count(f"Hand {fold['hand']}:") == 2
    assert side_by_side(pair.first, pair.first, ("a", "b")).parting is None
