"""Histories that are unusual, incomplete or at odds with themselves."""

from itertools import permutations

import pytest

import holdem_lab as hl
from holdem_lab.support.notices import Notice

from .samples import GG, STACKS, hand, stars


@pytest.fixture
def read(tmp_path):
    def read(*texts, **options):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
        return hl.read_hands(tmp_path, **options)

    return read


def by_player(run, column):
    assert not run.mismatches
    return run.player_hands.set_index("bot")[column].dropna().to_dict()


def test_a_converter_may_write_chips_as_money(read):
    text = stars().replace("(1500 in", "($1,500.00 in").replace("calls 990", "calls $990.00")
    assert by_player(read(text), "stack_after") == STACKS


def test_clubgg_has_its_own_hand_numbers_and_name_for_the_game(read):
    run = read(GG.replace("#TM77", "#tour_77").replace("Hold'em No Limit", "NLH No Limit"))
    assert run.hands["hand_id"].item() == "tour_77" and by_player(run, "stack_after")["Hero"] == 32_625


@pytest.mark.parametrize("digits", [18, 5_000])
def test_numbers_are_names_of_any_length(read, digits):
    first, second = "9" * digits + "1", "9" * digits + "4"
    run = read(stars(first, tournament=first) + stars(second, tournament=second))
    assert run.hands[["tournament", "hand_id", "tournament_id"]].to_numpy().tolist() == [
        [0, first, first],
        [1, second, second],
    ]
    with pytest.raises(hl.InputError, match="is a cash game"):
        read(stars(first).replace("Tournament #5, ", ""))


@pytest.mark.parametrize(
    "hands",
    [
        {900011: "2026/03/04 20:01:05 UTC", 100502: "2026/03/04 20:02:40 UTC"},
        {99: "2026/03/04 20:01:05 ET", 100: "2026/03/04 20:01:05 ET"},
        {7: "2025/11/02 1:59:30 ET", 8: "2025/11/02 1:00:20 ET", 9: "2025/11/02 2:00:00 ET"},
    ],
    ids=["after a move to another table", "in one second", "as the clocks go back"],
)
def test_hands_are_in_order_of_time(read, hands):
    texts = [stars(number).replace("2024/01/01 9:05:00 ET", time) for number, time in hands.items()]
    assert read("".join(texts[::-1])).hands["hand_id"].tolist() == list(map(str, hands))


@pytest.mark.parametrize(
    ("line", "changed", "cause"),
    [
        ("Bob: calls 990", "Bob: checks", "checks facing a bet, with 990 to call"),
        ("Bob: calls 990", "Bob: calls 90", "the call is 990, not 90"),
        ("Cy: calls 280", "Cy: calls 980", "the call is 280, not 980"),
        ("[2s]\nBob: checks", "[2s]\nBob: calls 50", "no bet to call"),
        ("Bob: calls 990", "Bob: calls 990 and is all-in", "is not all-in, as it leaves 500"),
        ("raises 980 to", "raises 500 to", "a raise of 980, not 500"),
        ("raises 980 to", "bets", "already a bet of 20"),
        ("[Tc 7d 9h] [2s]", "[Tc 7d 8h] [2s]", "repeats another board"),
        ("*** TURN", "*** RIVER", "the river makes a board of 5 cards, not 4"),
        ("Board [Tc 7d 9h 2s 3c]", "Board [Tc 7d 9h 2s Kc]", "its summary has the board"),
    ],
)
def test_text_that_contradicts_itself_is_refused(read, line, changed, cause):
    with pytest.raises(hl.InputError, match=f"hand 1: .*{cause}"):
        read(stars().replace(line, changed))


def seen_by(name, cards):
    play = f"Dealt to {name} [{cards}]\nDi: folds\nAnn: folds\nBob: folds\nCy collected 20 from pot\n"
    return stars(play=play)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_copies_of_a_hand_pool_their_cards(read, order):
    copies = seen_by("Ann", "Ah Ad"), seen_by("Di", "9c 4d"), seen_by("Cy", "Ks Qs")
    run = read(*(copies[each] for each in order), copies[0])
    assert len(run.hands) == 1 and by_player(run, "starting_hand") == {"Ann": "AA", "Di": "94o", "Cy": "KQs"}


@pytest.mark.parametrize("other", [seen_by("Di", "Ah 4d"), seen_by("Di", "9c 4d").replace("(2000", "(2500")])
def test_copies_that_disagree_are_not_pooled_and_that_is_told(read, other):
    with pytest.warns(Notice, match="1.txt: hand 1: differs from an earlier copy"):
        assert by_player(read(seen_by("Ann", "Ah Ad"), other), "starting_hand") == {"Ann": "AA"}


@pytest.mark.parametrize(
    ("shown", "other", "stacks"),
    [
        ("Ks??", "8c3d", [510, 490]),
        ("??Ac", "8c3d", [510, 490]),
        ("7s??", "8c3d", [490, 510]),
        ("Js??", "Ks??", [490, 510]),
    ],
)
def test_a_hand_shown_in_part_plays_its_known_card_and_stays_unknown(read, shown, other, stacks):
    streets = ", ".join(f"d db {cards}, p1 cc, p2 cc" for cards in ("KhKd6s", "Jc", "2h"))
    actions = f"d dh p1 ????, d dh p2 ????, p2 cc, p1 cc, {streets}, p1 sm {shown}, p2 sm {other}"
    text = hand(actions, antes=[0, 0], blinds_or_straddles=[5, 10], min_bet=10, starting_stacks=[500, 500])
    players = read(text).player_hands
    assert players["stack_after"].tolist() == stacks
    assert players["cards"].isna().tolist() == [True, "?" in other] and not players["bluff_chances"].iloc[0]


def test_a_site_may_show_one_card_too(read):
    assert by_player(read(stars().replace("[Qs Qh]", "[Qs]").replace("[Ks Kh]", "[Td]")), "stack_after") == STACKS
