from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest

from holdem_lab.studies.league.beating import MOST_CYCLES, beats, cycles, unbeaten_mixture


def heads_up(names, edges, se=0.001, tournaments=1000):
    """`edges` maps a bot and an opponent, such as "ab", to the first's share above a half."""
    cells = list(permutations(names, 2))
    edges = {tuple(pair): edge for pair, edge in edges.items()}
    prizes = [0.5 + edges.get(cell, 0) - edges.get(cell[::-1], 0) for cell in cells]
    columns = {"tournaments": tournaments, "prize": prizes, "se": se, "fair_share": 0.5}
    return pd.DataFrame(columns, pd.MultiIndex.from_tuples(cells, names=["bot", "opponent"]))


def at_random(count, spread, rng, **noise):
    names = [f"bot {number}" for number in range(count)]
    return heads_up(names, {pair: rng.normal(0, spread) for pair in combinations(names, 2)}, **noise)


def test_a_cycle_is_listed_once_in_the_order_of_who_beats_whom():
    assert cycles(heads_up("cab", {"ab": 0.1, "bc": 0.1, "ca": 0.1})) == [["c", "a", "b"]]
    assert cycles(heads_up("abc", {"ab": 0.1, "bc": 0.1, "ac": 0.1})) == []


def test_a_link_within_the_noise_breaks_a_cycle():
    ring = {"ab": 0.1, "bc": 0.1, "ca": 0.0022}  # clear of zero by itself, but not as one of three pairs
    assert cycles(heads_up("abc", ring)) == []
    assert beats(heads_up("ca", ring)).tolist() == [True, False]


def test_too_few_tournaments_call_no_winner_even_without_scatter():
    assert not beats(heads_up("ab", {"ab": 0.5}, se=0, tournaments=5)).any()


def test_rounding_is_no_edge():
    assert not beats(heads_up("ab", {"ab": 1e-15}, se=0)).any()


def test_long_cycles_are_found_and_come_after_short_and_strong_ones():
    edges = dict.fromkeys(["ab", "bc", "cd", "de", "ea"], 0.3) | {
        "fg": 0.1,
        "gh": 0.1,
        "hf": 0.01,
        "gi": 0.1,
        "if": 0.1,
    }
    assert cycles(heads_up("abcdefghi", edges)) == [list("fgi"), list("fgh"), list("abcde")]


def test_two_bots_that_each_beat_the_other_are_no_cycle():
    assert cycles(heads_up("abc", {"ab": 0.1}).assign(prize=[0.6, 0.4, 0.6, 0.4, 0.4, 0.4])) == []


def test_every_triangle_of_a_small_league_is_listed_and_every_link_is_a_win():
    matrix = at_random(7, 0.1, np.random.default_rng(1))
    wins, found = beats(matrix), cycles(matrix)

    def is_ring(ring):
        return all(wins[link] for link in zip(ring, [*ring[1:], ring[0]], strict=True))

    naive = {ring for ring in permutations(matrix.index.unique("bot"), 3) if is_ring(ring) and ring[0] == min(ring)}
    assert naive and naive == {tuple(ring) for ring in found if len(ring) == 3}
    assert all(map(is_ring, found))


def test_a_large_league_lists_only_so_many_cycles():
    assert len(cycles(at_random(40, 0.1, np.random.default_rng(2)))) == MOST_CYCLES


@pytest.mark.slow
def test_among_equals_one_league_in_twenty_shows_any_win():
    rng, leagues = np.random.default_rng(3), 300
    alarms = sum(beats(at_random(8, 0.01, rng, se=0.01)).any() for _ in range(leagues))
    assert alarms / leagues < 0.05 + 4 * (0.05 * 0.95 / leagues) ** 0.5


def test_in_rock_paper_scissors_each_weighs_as_the_edge_between_the_other_two():
    edges = {"ab": 0.1, "bc": 0.2, "ca": 0.05, "ad": 0.1, "bd": 0.1, "cd": 0.1}
    mixture = unbeaten_mixture(heads_up("abcd", edges))
    assert mixture["weight"].tolist() == pytest.approx([4 / 7, 1 / 7, 2 / 7, 0], abs=1e-6)
    assert (mixture["weight_high"] - mixture["weight_low"]).between(0.001, 0.1).all()


@pytest.mark.slow
def test_the_weights_intervals_hold_the_true_mixture():
    rng, edges = np.random.default_rng(4), {"ab": 0.1, "bc": 0.2, "ca": 0.05}
    held = 0
    for _ in range(20):
        noisy = {pair: rng.normal(edge, 0.01) for pair, edge in edges.items()}
        _, low, high = unbeaten_mixture(heads_up("abc", noisy, se=0.01)).to_numpy().T
        held += ((low <= [4 / 7, 1 / 7, 2 / 7]) & (high >= [4 / 7, 1 / 7, 2 / 7])).all()
    assert held >= 18
