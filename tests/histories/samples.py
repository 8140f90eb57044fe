"""Hands in the sites' formats and in PHH, written for these tests."""

import json

import pandas as pd

SEATS = """\
Seat 1: Ann (1500 in chips)
Seat 2: Bob (1500 in chips)
Seat 4: Cy (300 in chips)
Seat 6: Di (2000 in chips)
"""
BLINDS = "Bob: posts small blind 10\nCy: posts big blind 20\n"
# Ann and Bob make a side pot of 1,400, above Cy's main pot of 900.
PLAY = """\
Dealt to Ann [Ks Kh]
Di: folds
Ann: raises 980 to 1000
Bob: calls 990
Cy: calls 280 and is all-in
*** FLOP *** [Tc 7d 9h]
Bob: checks
Ann: checks
*** TURN *** [Tc 7d 9h] [2s]
Bob: checks
Ann: checks
*** RIVER *** [Tc 7d 9h 2s] [3c]
Bob: checks
Ann: checks
*** SHOW DOWN ***
Ann: shows [Ks Kh] (a pair of Kings)
Bob: mucks hand
Ann collected 1400 from side pot
Cy: shows [As Ah] (a pair of Aces)
Cy collected 900 from main pot
"""
SUMMARY = """\
Total pot 2300 Main pot 900. Side pot 1400. | Rake 0
Board [Tc 7d 9h 2s 3c]
Seat 2: Bob (small blind) mucked [Qs Qh]
"""
STACKS = {"Ann": 1900, "Bob": 500, "Cy": 900, "Di": 2000}
GAME = "$1+$0.10 USD Hold'em No Limit - Level IV (10/20)"
GG = """\
Poker Hand #TM77: Tournament #9, Omaha Fans' $5 [Day 1] (50/50) Hold'em No Limit - Level12(500/1,000(125)) - 2024/03/01 10:00:00
Table '7' 8-max Seat #3 is the button
Seat 1: Hero (20,000 in chips)
Seat 2: 5e1f (12,500 in chips)
Seat 3: 77aa (1,234,567 in chips)
77aa: posts the ante 125
5e1f: posts the ante 125
Hero: posts the ante 125
Hero: posts small blind 500
5e1f: posts big blind 1,000
*** HOLE CARDS ***
Dealt to Hero [Ad Kd]
Dealt to 5e1f
Dealt to 77aa
77aa: folds
Hero: raises 18,875 to 19,875 and is all-in
5e1f: calls 11,375 and is all-in
Uncalled bet (7,500) returned to Hero
Hero: shows [Kd Ad]
5e1f: shows [8c 8s]
*** FLOP *** [2c 5h Kc]
*** TURN *** [2c 5h Kc] [9d]
*** RIVER *** [2c 5h Kc 9d] [Jd]
*** SHOWDOWN ***
Hero collected 25,125 from pot
*** SUMMARY ***
Total pot 25,125 | Rake 0 | Jackpot 0 | Bingo 0
Seat 1: Hero (small blind) showed [Kd Ad] and won (25,125) with Pair of Kings


"""  # noqa: E501


def stars(number=1, *, tournament=5, day=1, game=GAME, button=1, seats=SEATS, blinds=BLINDS, play=PLAY, summary=None):
    summary = summary or (SUMMARY if play is PLAY else "Total pot | Rake 0\n")
    return (
        f"PokerStars Hand #{number}: Tournament #{tournament}, {game} - 2024/01/{day:02} 9:05:00 ET\n"
        f"Table '{tournament} 1' 6-max Seat #{button} is the button\n"
        f"{seats}{blinds}*** HOLE CARDS ***\n{play}*** SUMMARY ***\n{summary}\n\n"
    )


def lines(text):
    return text.replace("; ", "\n") + "\n"


DEAL = "d dh p1 KsKh, d dh p2 QsQh, d dh p3 AsAh"
ALL_IN = "p3 cbr 300, p1 cbr 1000, p2 cc"
BOARD = "d db Tc7d9h, d db 2s, d db 3c"


def hand(actions=f"{DEAL}, {ALL_IN}, {BOARD}", **changes):
    """By default three players are all-in, for a main pot of 900 and a side pot of 1,400."""
    fields = {"variant": "NT", "antes": [0, 0, 0], "blinds_or_straddles": [10, 20, 0], "min_bet": 20}
    fields |= {"starting_stacks": [1000, 1000, 300], "actions": actions.split(", ")} | changes
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items() if value is not None)


def garbled(rng, text, pieces):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        text = text[:start] + rng.choice(pieces) + text[start + rng.choice([0, 0, 1, 2]) :]
    return text


def assert_same(run, other):
    for name in ("hands", "player_hands", "actions"):
        pd.testing.assert_frame_equal(getattr(run, name), getattr(other, name))
