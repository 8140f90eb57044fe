import numpy as np
import pandas as pd

import holdem_lab as hl

TOURNAMENTS = 4000


def first_hands(bots, seats):
    return hl.simulate(bots, tournaments=TOURNAMENTS, rules=hl.Rules(seats=seats, max_hands=1))


def folders(count):
    return dict.fromkeys("abcdefg"[:count], "folder")


def assert_uniform(counts, chance):
    assert np.abs(np.asarray(counts) / TOURNAMENTS - chance).max() < 4 * (chance * (1 - chance) / TOURNAMENTS) ** 0.5


def test_seats_and_the_first_button_are_drawn_evenly():
    run = first_hands(folders(4), 4)
    assert_uniform(pd.crosstab(run.standings["seat"], run.standings["bot"]), 1 / 4)
    assert_uniform(np.bincount(run.hands["button"], minlength=4), 1 / 4)


def test_with_fewer_seats_than_bots_who_plays_is_drawn():
    standings = first_hands(folders(7), 3).standings
    assert (standings.groupby("tournament")["bot"].nunique() == 3).all()
    assert_uniform(pd.crosstab(standings["seat"], standings["bot"]), 1 / 7)


def test_with_more_seats_than_bots_everyone_sits_and_the_rest_are_drawn():
    standings = first_hands(folders(3), 5).standings
    assert (standings.groupby("tournament")["bot"].nunique() == 3).all()
    assert_uniform(pd.crosstab(standings["seat"], standings["bot"]), 1 / 3)


def test_the_deck_is_shuffled_evenly():
    cards = first_hands(folders(2), 2).player_hands.query("seat == 1")["cards"].astype(str)
    assert_uniform(pd.concat([cards.str[:2], cards.str[2:]]).value_counts(), 2 / 52)
