import random
import re
import warnings

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.cards.holdings import HOLDING_NAMES, STARTING_HAND_OF, STARTING_HANDS
from holdem_lab.odds.notation import parse_range, range_text
from holdem_lab.support.notices import Notice

HAND_OF_HOLDING = np.array(STARTING_HANDS)[STARTING_HAND_OF]


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("QQ+", "QQ KK AA"),
        ("22-44", "22 33 44"),
        ("AA-QQ", "QQ KK AA"),
        ("A2s-A5s", "A2s A3s A4s A5s"),
        ("A5s-A2s", "A2s A3s A4s A5s"),
        ("KTo+", "KTo KJo KQo"),
        ("AQ+", "AQs AQo AKs AKo"),
        ("76s+", "76s"),
        ("T8s-75s", "T8s 97s 86s 75s"),
        ("AK", "AKs AKo"),
        ("AKo", "AKo"),
        ("QQ+,KK:0", "QQ AA"),
        ("AA:1,22", "AA 22"),
        ("KK+,AA:0, 76", "KK 76s 76o"),
        ("random", " ".join(STARTING_HANDS)),
        ("100%", " ".join(STARTING_HANDS)),
    ],
)
def test_notation_means_these_hands(text, hands):
    assert (parse_range(text) == np.isin(HAND_OF_HOLDING, hands.split())).all()


@pytest.mark.parametrize(
    "spellings",
    [
        ("AhKh", "ah kh", "A♥ K♥", "A♥\ufe0fK♥\ufe0f", "KH, AH", " AhKh,\n"),
        ("Ts9s", "10♠ 9♠", "9s10s"),
        ("TT+,T9s", "1010+ 109s", "tt+; 9Ts", "TT +,  t9S"),
        ("A2s-A5s", "a2s – a5s"),
        ("AKs:0.5", "AKs : .5", "AKs:50%", "aks:0,5", "AKs,AKs:0.5"),
        ("AKs:0.25", "AKs:0,25"),
        ("12.5%", "12,5 %", "top 12.5%"),
        ("22, 20%", "22,20%"),
        ("AhKh,QsQd", "ah kh qs qd"),
        ("A2+", "Ax", "AX", "Ax+", "Axs Axo"),
        ("A2s+", "Axs", "AXs"),
        ("K2o+", "Kxo"),
        ("A2+, K2+", "Kx+", "Ax-Kx", "Kx - Ax"),
        ("Q2s+, J2s+, T2s+", "Qxs-Txs", "10xs-Qxs"),
        ("22+, A2+, K2+, Q2s+, J7o+", "22+ Kx+ Qxs J7o+", "{ 22+, Kx+, Qxs, J7o+ }"),
        ("random", "Any two", "any two cards", "Any 2", "ATC", "XX", "any 22", "22+ 3x+"),
        ("AA:0.5, KK", "AA@0.5, KK", "AA @ 50% KK", "AA@0,5; KK", "[50]AA[/50],KK", "KK[50]AA[/50]"),
        ("AsQd:0.5, TT:0.5", "[50]AsQd, TT[/50]", "[50.0] AsQd,TT [/50]", "[50%]AsQd[/50%][50]TT[/50]"),
        ("Axs:0.125, KK:0.75, QQ", "[12,5]Axs[/12,5], [75]KK[/75], QQ"),
    ],
)
def test_a_range_reads_the_same_however_it_is_typed(spellings):
    first, *others = map(parse_range, spellings)
    assert all((first == other).all() for other in others)


def test_one_holding_and_its_weight():
    weights = parse_range("KhAh:0.25")
    assert weights[HOLDING_NAMES.index("AhKh")] == weights.sum() == 0.25


def test_a_percentage_is_that_share_of_combinations_in_order_of_rank():
    weights = parse_range("20%")
    assert weights.sum() == pytest.approx(1326 / 5)
    assert (np.diff(weights[np.argsort(hl.preflop_table().rank_1.to_numpy()[STARTING_HAND_OF])]) <= 0).all()


def test_a_percentage_that_looks_like_the_width_of_the_hands_after_it_gets_a_note():
    for label in ("20.4%, ", "20% "):  # 78 pairs and 192 aces are 20.4% of the holdings
        with pytest.warns(Notice, match="leave it out if it only gives their width"):
            assert parse_range(f"{label}22+ Ax").sum() > 78 + 192
    with warnings.catch_warnings(action="error"):
        for text in ("20%, 22+", "20%", "20% :0.5", "0.4%, AA", "20%, AA:0"):
            parse_range(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AhAh", "Ah appears twice"),
        ("QQ+,AYs", "'ays' in 'QQ+,AYs' is not a hand"),
        ("Kxs-Qxo", "is not a hand"),
        ("AA@50", "a weight lies from 0 to 1"),
        ("[150]AA[/150]", "a weight lies from 0 to 1"),
        ("[50]AA, KK", "[50] is never closed"),
        ("[50]AA[/25]", "[/25] is out of place"),
        ("AA[/50]", "[/50] is out of place"),
        ("[50]AA, [25]KK[/25][/50]", "[25] is out of place"),
        ("[50]AA:0.5[/50]", "give it only one"),
        ("Ah", "is not a hand"),
        ("AhKhQh", "is not a hand"),
        ("AAs", "neither suited nor offsuit"),
        ("A2s-K5s", "ends of a span"),
        ("A2s-A5o", "ends of a span"),
        ("A2-AA", "ends of a span"),
        ("AKs:2", "a weight lies from 0 to 1"),
        ("120%", "0% to 100%"),
        ("AKs:0,55", "may be one number or hold a hand"),
        ("22,5%", "may be one number or hold a hand"),
        ("22+,AA:0,76", "may be one number or hold a hand"),
        ("98,5%", "may be one number or hold a hand"),
        ("", "holds no hand"),
        ("0%", "holds no hand"),
        ("AA," * 20_000, "at most 50,000 characters"),
        (22, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_range_is_refused_with_the_cause(text, cause):
    with pytest.raises(hl.InputError, match=re.escape(cause)):
        parse_range(text)


def test_any_range_survives_being_written_and_read():
    rng = np.random.default_rng(0)
    for _ in range(100):
        frequencies = rng.choice([0, 0.125, 1], 169, p=rng.dirichlet([2, 1, 2]))
        assert (parse_range(range_text(frequencies)) == frequencies[STARTING_HAND_OF]).all()


def test_random_text_gives_a_range_or_an_input_error():
    pieces = [*"AKQT952shdo+-:%,; .01♠\0٣²é", "10", "random", "AKs", "22", "Ah", "0.5", "1e-400", "nan", "top"]
    pieces += [*"x@{}", "[50]", "[/50]", "any"]
    rng, read = random.Random(0), 0
    for _ in range(20_000):
        try:
            weights = parse_range("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        except hl.InputError:
            continue
        read += 1
        assert weights.min() >= 0
        assert 0 < weights.max() <= 1
    assert read > 200


def test_one_suffix_serves_both_ends_of_a_span():
    for span, hands in {"KQ-T9s": "KQs QJs JTs T9s", "T9o-QJ": "QJo JTo T9o", "A2-A4s": "A2s A3s A4s"}.items():
        assert (parse_range(span) == parse_range(hands)).all()


def test_an_x_plus_that_swallows_the_partial_rows_before_it_gets_a_note():
    with pytest.warns(Notice, match=r"7x\+ is every such hand .* swallows T2s\+ before it"):
        assert (parse_range("22+ Jx+ T2s+ T6o+ 92s+ 96o+ 82s+ 85o+ 7x+") == parse_range("22+ 7x+")).all()
    with warnings.catch_warnings(action="error"):
        for text in ("22+ Jx+ T2s+ T6o+ 7x", "7x+ T6o+", "T6o+ 7xs+", "Q2s+ Kx+", "AK Kx+:0.5"):
            parse_range(text)
