"""A PHH hand counts once however many files hold it, and hands that only look alike all count."""

import warnings

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.support.notices import Notice

from .samples import hand

UNSEEN = "d dh p1 ????, d dh p2 ????, d dh p3 ????"
WALK = hand(f"{UNSEEN}, p3 f, p1 f")
NAMES = ["Ann", "Bob", "Cy"]


def steal(size, **fields):
    """No card is known. `size` tells it from others."""
    return hand(f"{UNSEEN}, p3 cbr {40 + size}, p1 f, p2 f", **fields)


def numbered(size):
    return steal(size, hand=size, players=NAMES)


@pytest.fixture(params=[hl.read_phh, hl.read_hands])
def read(request, tmp_path):
    def read(*files, **options):
        for number, hands in enumerate(files):
            (tmp_path / f"{number}.phhs").write_text("".join(f"[{at}]\n{text}\n" for at, text in enumerate(hands)))
        with warnings.catch_warnings(action="ignore", category=Notice):
            return request.param(tmp_path, **options)

    return read


def sizes(run):
    """By tournament."""
    raises = run.actions.query("action == 'raise'")
    return [(own - 40).tolist() for _, own in raises.groupby("tournament")["amount"]]


@pytest.mark.parametrize("make", [steal, numbered])
@pytest.mark.parametrize(
    ("files", "kept"),
    [
        ([[1, 2, 3], [1, 2, 3], [7, 8]], [[1, 2, 3], [7, 8]]),
        ([[2, 3, 4], [1, 2, 3, 4, 5]], [[1, 2, 3, 4, 5]]),
        ([[1, 2, 3, 4, 5], [3, 4, 5, 6]], [[1, 2, 3, 4, 5], [6]]),
        ([[1, 2, 3, 4], [2, 3, 4, 5, 6]], [[1], [2, 3, 4, 5, 6]]),
        ([[1, 2, 3], [4, 5, 6], [1, 2, 3, 4, 5, 6]], [[1, 2, 3, 4, 5, 6]]),
        ([[1, 2, 3, 4], [1, 2, 3, 9]], [[1, 2, 3, 4], [1, 2, 3, 9]]),  # as two simulations from one seed
        ([[1, 2, 3, 4], [1, 2, 3, 9], [1, 2, 3, 9]], [[1, 2, 3, 4], [1, 2, 3, 9]]),
    ],
)
def test_files_that_agree_wherever_they_overlap_share_those_hands(read, make, files, kept):
    run = read(*([make(size) for size in file] for file in files))
    assert sizes(run) == kept
    places = [[tournament, number] for tournament, own in enumerate(kept) for number in range(len(own))]
    assert run.hands[["tournament", "hand"]].to_numpy().tolist() == places


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ([[hand()], [hand()]], 1),
        ([[numbered(1)], [numbered(1)]], 1),
        ([[numbered(1), numbered(2), numbered(1)]], 2),
        ([[numbered(3), numbered(1)], [numbered(1), numbered(2), numbered(3)]], 3),
        ([[WALK], [WALK]], 2),
        ([[WALK] * 4, [WALK] * 4], 8),
        ([[steal(1), steal(2), WALK], [WALK, steal(3), steal(4)]], 6),
        ([[steal(1, hand=1)], [steal(1, hand=1)]], 2),  # the first hands of two tournaments
        ([[hand(), hand()]], 2),
        ([[hand(table=1)], [hand(table=2)]], 2),
        ([[numbered(1)], [steal(2, hand=1, players=NAMES)]], 2),
    ],
)
def test_a_hand_is_a_copy_only_if_chance_would_hardly_repeat_it(read, files, count):
    assert len(read(*files).hands) == count


def test_a_copy_that_is_cut_off_costs_no_hand(read):
    whole = [steal(size) for size in range(1, 6)]
    run = read([*whole[:4], whole[4][:-9]], whole, skip_invalid=True)
    assert sizes(run) == [[1, 2, 3, 4, 5]] and not run.skipped


def test_a_whole_hand_is_kept_where_the_longer_file_has_it_damaged(read):
    whole = [numbered(size) for size in range(1, 6)]
    run = read([whole[0], whole[1].replace("p3 cbr", "p2 cbr"), *whole[2:]], whole[:3], skip_invalid=True)
    assert sizes(run) == [[1, 3, 4, 5], [2]] and len(run.skipped) == 1


def test_a_shorter_export_of_the_same_run_adds_nothing_and_a_notice_says_so(tmp_path):
    run = hl.simulate(tournaments=3, log="actions")
    run.to_phh(tmp_path / "all")
    run.to_phh(tmp_path / "some.phhs", [0, 2])
    with pytest.warns(Notice, match=rf"copies of PHH hands are left out \({(run.hands['tournament'] != 1).sum()}\)"):
        both = hl.read_hands(tmp_path)
    pd.testing.assert_frame_equal(both.player_hands, hl.read_hands(tmp_path / "all").player_hands)
