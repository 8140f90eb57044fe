import json
import random
import tomllib
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.histories.phh.files import MAX_PHH_BYTES, plain_toml
from holdem_lab.histories.phh.reading import parse_action

from .samples import ALL_IN, BOARD, DEAL, garbled, hand

UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "hand.phhs"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return hl.read_phh(path, **options)

    return read


def stacks(run):
    return run.player_hands["stack_after"].tolist()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["scenarios", "wsop-2023", "online-tournaments", "pluribus"])
def test_every_reference_hand_ends_on_its_recorded_stacks(reference, name):
    path = reference / "hands" / f"{name}.phhs"
    lines = [line for line in path.read_text().splitlines() if line.startswith("finishing_stacks")]
    recorded = np.concatenate([json.loads(line.partition("=")[2]) for line in lines])
    run = hl.read_phh(path)
    gaps = np.abs(run.player_hands["stack_after"] - recorded)
    halves = [280, 3333, 4081, 5747, 7268, 8512, 8808, 8818] if name == "pluribus" else []
    assert len(run.hands) == len(lines) and gaps.max() <= 0.5
    assert (run.player_hands["hand"][gaps > 0].unique() + 1).tolist() == halves
    assert [int(note.split("hand ")[-1].split(":")[0]) for note in run.mismatches] == halves


def test_every_illegal_scenario_is_refused_at_its_last_action(reference):
    path = reference / "hands" / "scenarios-illegal.phhs"
    run, scenarios = hl.read_phh(path, skip_invalid=True), tomllib.loads(path.read_text())
    assert run.hands.empty
    for refusal, (name, fields) in zip(run.skipped, scenarios.items(), strict=True):
        assert refusal.startswith(f"{path}: hand {name}: action {len(fields['actions'])}, '{fields['actions'][-1]}': ")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(hand(), [1400, 0, 900], id="side pot"),
        pytest.param(hand(f"{DEAL}, {ALL_IN}, {BOARD}, p1 sm -, p2 sm -, p3 sm"), [2300, 0, 0], id="best hand mucked"),
        pytest.param(hand(f"{DEAL}, {ALL_IN}, {BOARD}, p3 sm -, p1 sm, p2 sm"), [0, 1400, 900], id="last to muck"),
        pytest.param(hand(f"{DEAL}, {ALL_IN}, p2 sm -, p1 sm, p3 sm"), [0, 2300, 0], id="mucks end the hand early"),
        pytest.param(
            hand(f"{UNSEEN}, {ALL_IN}, p1 sm 4c5c, p2 sm ????, p3 sm AsAh, {BOARD}"), [1400, 0, 900], id="unseen"
        ),
        pytest.param(hand(f"d dh p1 As??, {ALL_IN}, {BOARD}, p1 sm AdAs"), [2300, 0, 0], id="half known"),
        pytest.param(hand(f"{DEAL}, p3 cbr 300, p1 f, p2 cbr 900, {BOARD}"), [990, 700, 610], id="unanswerable raise"),
        pytest.param(hand("p3 f, p1 cc, p2 f, , # nobody asked, p1 sm 2c2d"), [1020, 980, 300], id="free fold"),
        pytest.param(hand("p3 f, p1 f", antes=[0, 20, 0]), [990, 1010, 300], id="big-blind ante"),
        pytest.param(hand("p3 f, p1 f", antes=5, blinds_or_straddles=[0, 20]), [995, 1010, 295], id="short forms"),
        pytest.param(
            hand("p2 cbr 60, p1 f", antes=[0, 20], blinds_or_straddles=[10, 20], starting_stacks=[500, 500]),
            [460, 540],
            id="heads-up is reversed",
        ),
        *(
            pytest.param(
                hand(
                    f"{DEAL}, p1 f, {BOARD}", antes=[5] * 3, starting_stacks=[100, 100, 2], ante_trimming_status=trims
                ),
                expected,
                id=f"short ante, trimming {trims}",
            )
            for trims, expected in [(True, [85, 111, 6]), (False, [85, 105, 12])]
        ),
    ],
)
def test_stacks_are_computed_by_the_rules(read, text, expected):
    assert stacks(read(text)) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (hand(variant="FT"), "variant 'FT' is not supported"),
        (hand(blinds_or_straddles=[0, 0, 0]), "nothing to play for"),
        (hand(blinds_or_straddles=[20, 10, 0]), "followed by a big blind"),
        (hand(min_bet=None), "min_bet is missing"),
        (hand(starting_stacks=[100] * 11), "2 to 10 players"),
        (hand(starting_stacks=[1000, -1, 300]), "starting_stacks must be an amount"),
        (hand(starting_stacks=[10**9] * 3), "exceed the limit of 2,000,000,000 chips"),
        (hand(starting_stacks=[1000, 1000, 1 / 3]), "more than 6 decimal places"),
        (hand().replace("300]", "-inf]"), "not -Infinity"),
        (hand(winnings=[1, 2]), "winnings has 2 entries"),
        (hand("d dh p1 As, p3 f, p1 f"), "p1 is dealt 1 card"),
        (hand("d dh p1 As, d dh p1 As, p3 f, p1 f"), "As is dealt twice"),
        (hand("d dh p1 As, d dh p1 KsKh, p3 f, p1 f"), "two in all"),
        (hand(players=["a", "b"]), "players has 2 entries for 3 players"),
        (hand("p1 f"), "action 1, 'p1 f': it is p3's turn"),
        (hand("p4 f"), "only 3 players"),
        (hand("p3 sd"), "action 1, 'p3 sd': is not an action of no-limit"),
        (hand("p3 cbr 20"), "more than the bet of 20"),
        (hand("p3 cbr 39"), "smallest bet or raise is to 40"),
        (hand("p3 cbr 301"), "p3 can bet at most 300"),
        (hand("p3 cc, d db 2c3c4c"), "action 2, .*it is p1's turn"),
        (hand("p3 cc, p1 cc, p2 cc, d db 2c3c, p1 cc"), "action 5, .*board cards are due"),
        (hand("p3 cc, p1 sm"), "only when the betting is over"),
        (hand("p3 cc, d dh p1 AsAh"), "dealt cards once"),
        (hand("p3 f, p1 f, p2 cc"), "action 3, .*the hand is over"),
        (hand(f"{DEAL}, {ALL_IN}, p1 cc"), "nobody can bet any more"),
        (hand(f"{DEAL}, {ALL_IN}, {BOARD}, d db 4c"), "action 10, .*the hand is over"),
        (hand(f"{DEAL}, {ALL_IN}, d db 2c3cAs"), "As is dealt twice"),
        (hand(f"{DEAL}, {ALL_IN}, p1 sm KsKd"), "p1 was dealt KsKh"),
        (hand(f"{DEAL}, p3 cc"), "after action 4, 'p3 cc': the hand is unfinished: it is p1's turn"),
        (hand(f"{DEAL}, {ALL_IN}, d db 2c3c4c"), "unfinished: board cards are due"),
        (hand(f"d dh p1 KsKh, {ALL_IN}, {BOARD}"), "neither shown nor mucked"),
        (hand(f"{ALL_IN}, {BOARD}, p3 sm AsAh"), "neither shown nor mucked"),
    ],
)
def test_a_bad_hand_is_refused_or_skipped_with_its_file_number_and_cause(read, text, cause):
    both = f"[1]\n{hand()}[2]\n{text}[3]\n{hand()}"
    with pytest.raises(hl.InputError, match=f"hand.phhs: hand 2: .*{cause}") as refusal:
        read(both)
    run = read(both, skip_invalid=True)
    assert len(run.skipped) == 1 and str(refusal.value).startswith(run.skipped[0])
    assert run.actions["hand"].tolist() == [0, 0, 0, 2, 2, 2]


def test_wrong_finishing_stacks_are_reported_and_never_copied(read):
    run = read(hand(finishing_stacks=[0, 1400, 900]))
    assert stacks(run) == [1400, 0, 900]
    assert "hand 1: the rules give [1400, 0, 900], but finishing_stacks is [0, 1400, 900]" in run.mismatches[0]
    assert "1 not on their finishing_stacks" in repr(run)


def test_decimal_amounts_become_whole_chips_of_a_recorded_unit(read):
    money = {"blinds_or_straddles": [0.1, 0.2], "min_bet": 0.2, "starting_stacks": [10, 10, 0.1 + 0.2]}
    run = read(hand("p3 f, p1 cbr 0.57, p2 f", finishing_stacks=[10.2, 9.8, 0.3], **money))
    assert run.hands["unit"].tolist() == [0.01] and not run.mismatches
    assert stacks(run) == [1020, 980, 30] and run.actions["amount"].tolist() == [0, 57, 20]


def test_imported_hands_have_a_simulations_frames_and_styles_but_no_standings(read):
    run = read(hand(players=["Zoë", "", "=1+1"]))
    simulated = hl.simulate(tournaments=1, log="actions", jobs=1)
    for name in ("hands", "player_hands", "actions"):
        expected = getattr(simulated, name).dtypes.astype(str)
        assert getattr(run, name).dtypes.astype(str)[: len(expected)].equals(expected)
    assert run.styles()["pfr"].to_dict() == {"Zoë": 1, "unnamed": 0, "=1+1": 1}
    assert run.player_hands["position"].tolist() == ["SB", "BB", "BTN"]
    for question in (lambda: run.standings, run.win_rates):
        with pytest.raises(hl.InputError, match="imported hands have no standings"):
            question()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", " \t ").replace("\n", "  \n  "),
        lambda text: text.replace("Tc7d9h", "10c 7d 9h"),
        lambda text: text.replace('"', "'"),
        lambda text: text.replace(", ", ", # note\n"),
        str.upper,
        str.lower,
    ],
)
def test_files_as_people_save_them_read_the_same_as_clean_ones(read, saved):
    clean, run = read(hand()), read(saved(hand()))
    for name in ("hands", "player_hands", "actions"):
        pd.testing.assert_frame_equal(getattr(run, name), getattr(clean, name))


def test_a_folder_is_read_in_natural_order_with_a_tournament_for_each_file(tmp_path):
    (tmp_path / "inner").mkdir()
    for name in ("10.phh", "9.PHH", "inner/1.phh", "notes.txt"):
        (tmp_path / name).write_text(hand(players=[name] * 3))
    (tmp_path / "broken.phh").write_text("[[")
    with pytest.raises(hl.InputError, match=r"broken.phh: is not valid TOML"):
        hl.read_phh(tmp_path)
    run = hl.read_phh(tmp_path, skip_invalid=True)
    assert run.bots == ("9.PHH", "10.phh", "inner/1.phh") and run.tournaments == 3 and len(run.skipped) == 1


def test_copies_in_a_hidden_folder_are_not_counted(tmp_path):
    folder = tmp_path / ".hands"
    (folder / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("a.phh", ".ipynb_checkpoints/a-checkpoint.phh"):
        (folder / name).write_text(hand())
    assert len(hl.read_phh(folder).hands) == 1


def test_hands_below_one_with_no_heading_are_never_dropped_in_silence(read):
    with pytest.raises(hl.InputError, match="the first has no heading"):
        read(f"{hand()}[2]\n{hand()}")
    assert len(read(f"{hand()}[_notes]\nsource = 'home game'\n").hands) == 1


def test_a_missing_empty_or_oversized_file_is_refused(tmp_path):
    with pytest.raises(hl.InputError, match=r"holds no .phh, .phhs or .zip file"):
        hl.read_phh(tmp_path)
    path = tmp_path / "hands.phhs"
    with pytest.raises(hl.InputError, match="cannot be read"):
        hl.read_phh(path, skip_invalid=True)
    with path.open("wb") as file:
        with pytest.raises(hl.InputError, match="holds no hands"):
            hl.read_phh(path)
        file.truncate(MAX_PHH_BYTES + 1)
    with pytest.raises(hl.InputError, match="larger than the limit of 100,000,000 bytes"):
        hl.read_phh(path)


def test_the_action_parser_gives_only_results_or_input_errors():
    rng, outcomes = random.Random(1), []
    pieces = ["", *" \t\n#?-.,0129pdAsT♠٣²\0\ud800", "10", "1e9", "nan", "9" * 5_000, "cbr", " sm ", " db ", "p10"]
    for _ in range(10_000):
        action = rng.choice([*f"{DEAL}, {ALL_IN}, {BOARD}".split(", "), "p1 sm", "p1 sm -", "p2 f", "p1 cbr 2.5"])
        try:
            outcomes.append(parse_action(garbled(rng, action, pieces)).verb)
        except hl.InputError:
            outcomes.append("refused")
    assert set(outcomes) == {"", "dh", "db", "f", "cc", "cbr", "show", "muck", "refused"}


def test_hands_of_shuffled_actions_are_refused_or_keep_every_chip(read):
    rng, hands = random.Random(2), []
    extras = ["p1 f", "p2 cc", "p3 cc", "p1 cbr 40", "p2 cbr 1000", "p1 sm", "p2 sm", "p3 sm -", "d db 4d5d6d8dJd"]
    for number in range(2_000):
        actions = f"{DEAL}, {ALL_IN}, {BOARD}".split(", ")
        for _ in range(rng.randint(1, 3)):
            start = rng.randint(0, len(actions))
            actions[start : start + rng.randint(0, 2)] = rng.sample(extras, rng.randint(0, 2))
        hands.append(f"[{number}]\n{hand(', '.join(actions))}")
    run = read("".join(hands), skip_invalid=True)
    assert len(run.hands) > 100 and len(run.hands) + len(run.skipped) == 2_000
    assert set(run.player_hands.groupby("hand")["stack_after"].sum()) == {2300}


def test_the_quick_toml_reader_agrees_with_tomllib_or_declines():
    rng, accepted = random.Random(3), 0
    pieces = ["", *"\"'[]{},=#.\\ \t\n\x7f\x1f-+_0e", "null", "nan", "true", "\n[1]\n", "\nmin_bet = 2.50\n", "'''"]
    for _ in range(3_000):
        text = garbled(rng, rng.choice([str, lambda text: text.replace('"', "'")])(f"[1]\n{hand('p3 f')}"), pieces)
        if (document := plain_toml(text)) is not None:
            accepted += 1
            assert repr(document) == repr(tomllib.loads(text, parse_float=Decimal))
    assert accepted > 100


def test_a_file_that_is_named_twice_counts_once(tmp_path):
    run = hl.simulate(tournaments=1, log="actions")
    run.to_phh(tmp_path / "one.phhs")
    assert len(hl.read_phh([tmp_path / "one.phhs", tmp_path]).hands) == len(run.hands)
