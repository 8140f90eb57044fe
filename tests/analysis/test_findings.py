import numpy as np
import pandas as pd
import pytest

from holdem_lab.analysis import results
from holdem_lab.analysis.report.findings import Findings


def who_wins(wins):
    """The findings of winner-takes-all tournaments, of which bots a, b, c and so on won so many."""
    bots, winners = list("abcdefghij")[: len(wins)], np.repeat(range(len(wins)), wins)
    standings = pd.MultiIndex.from_product([range(len(winners)), bots], names=["tournament", "bot"]).to_frame(False)
    standings["prize"] = np.eye(len(bots))[winners].ravel()
    prizes = results.prizes([standings], False, len(bots))
    return " ".join(Findings(len(winners), "tournament").who_wins(prizes, len(bots), luck=False))


def estimates(rows, names, column, count):
    """`rows` gives a value and its standard error for each key."""
    frame = pd.DataFrame(rows.values(), pd.MultiIndex.from_tuples(rows, names=names), [column, "se"])
    return frame.assign(low=frame[column] - 1.96 * frame["se"], high=frame[column] + 1.96 * frame["se"], **count)


def test_a_clear_winner_is_named_and_so_are_those_clear_of_a_fair_share():
    found = who_wins([100, 600, 300])
    assert found.startswith("The best is b, clear of every other: 60.0% of the prizes")
    assert found.endswith("Clearly above a fair share (33.3%): b. Clearly below a fair share (33.3%): a.")


def test_a_close_second_is_named_in_place_of_a_winner():
    found = who_wins([440, 460, 100])
    assert found.startswith("Nobody is clearly the best. The highest figure is b's") and "overlaps that of a." in found


def test_the_luckiest_of_equal_bots_is_not_called_better():
    rng = np.random.default_rng(1)
    # By their plain 95% intervals, some bot of ten would stand out in about 4 runs of 10.
    found = [who_wins(rng.multinomial(200, [0.1] * 10)) for _ in range(50)]
    assert not any("The best" in each for each in found)
    assert sum("Clearly" in each for each in found) <= 3


def test_a_player_seen_for_a_few_hands_is_not_ranked():
    won = estimates({("a",): (9, 0.1), ("b",): (1, 0.1), ("c",): (-1, 0.1)}, ["bot"], "big_blinds", {})
    won = won.set_axis(list("abc")).assign(hands=[5, 900, 900])
    found = next(Findings(900, "hand").who_gains(won))
    assert found.startswith("The best of the 2 who played enough to judge is b")


def test_a_gap_that_stands_out_alone_is_no_finding_among_many():
    def found(others):
        rows = {("a", "BTN"): (0.6, 0.1), ("b", "BTN"): (0, 0.1)}
        rows |= {(bot, f"P{place}"): (0, 0.1) for bot in "ab" for place in range(others)}
        split = estimates(rows, ["bot", "position"], "big_blinds", {"hands": 5000})
        return list(Findings(1000, "tournament").where_chips_go([split]))

    # Two intervals that hold together 99% of the time reach 2.81 standard errors.
    assert found(0) == [
        "By position, the clearest gap is at BTN, where results run from +0.00 big blinds a hand (-0.28 to +0.28) "
        "for b to +0.60 (+0.32 to +0.88) for a."
    ]
    assert found(8) == []


def test_chips_flow_from_the_opponent_to_the_bot():
    flow = estimates({("a", "b"): (-90, 10), ("b", "a"): (90, 10)}, ["bot", "opponent"], "chips", {"meetings": 500})
    assert "from a to b: 90 chips" in next(Findings(500, "tournament").chip_flow(flow))


def test_bluffs_pay_or_lose_only_where_that_is_clear():
    rows = {("a", "bluff"): (2, 0.1), ("b", "bluff"): (-2, 0.1), ("c", "bluff"): (2, 1), ("c", "made hand"): (9, 0.1)}
    more, less = Findings(500, "tournament").bluffs(estimates(rows, ["bot", "kind"], "earned", {"bets": 900}))
    assert more.endswith("more than giving up the pot for a.") and less.endswith("less than giving up the pot for b.")


@pytest.mark.parametrize(("units", "unit"), [(29, "tournament"), (299, "hand")])
def test_a_short_run_has_no_findings(units, unit):
    assert "too few" in Findings(units, unit).too_few() and Findings(units + 1, unit).too_few() is None
