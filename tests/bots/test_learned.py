import io
import itertools
import zipfile

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.learned.decide import MAX_LAYERS, MAX_WIDTH
from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.lineup import lineup, policy_of
from holdem_lab.engine.forks.branches import OWN
from holdem_lab.engine.forks.tables import TournamentForks
from holdem_lab.engine.setup import checked_setup
from holdem_lab.reading.features import FEATURE_COUNT, FEATURES
from tests.stored import assert_same_frames


def random_bot(seed, temperature=0.0, widths=(FEATURE_COUNT, 30, 7, 8)):
    rng = np.random.default_rng(seed)
    layers = (
        rng.normal(0, 0.3, (rows + 1, columns)).astype(np.float32) for rows, columns in itertools.pairwise(widths)
    )
    return Learned(f"net{seed}", Net(tuple(layers)), temperature)


def naive_opinions(bot, features):
    units = features.astype(float)
    for layer in bot.net.layers:
        opinions = units @ layer[1:] + layer[0]
        units = np.maximum(opinions, 0)
    return opinions


def observed(bot, tournaments=30, **rules):
    setup = checked_setup(lineup(["ada", "maniac", "dara", bot]), rules=rules)
    return TournamentForks(setup, range(tournaments), 1.0, straying=0.0).forked()


def test_it_takes_the_offered_choice_that_a_plain_net_thinks_best():
    bot = random_bot(0)
    rows = observed(bot, 100)
    opinions = np.where(rows["offered"], naive_opinions(bot, rows["features"]), -np.inf)
    assert len(set(opinions.argmax(axis=1))) > 2
    assert (rows["choices"][np.arange(len(rows)), opinions.argmax(axis=1)] == rows["choices"][:, OWN]).all()


@pytest.mark.parametrize("hidden", [(), (1,), (MAX_WIDTH,) * (MAX_LAYERS - 1)], ids=["none", "narrowest", "largest"])
def test_the_smallest_and_largest_nets_think_as_plain_ones_do(hidden):
    bot = random_bot(1, widths=(FEATURE_COUNT, *hidden, 8))
    rows = observed(bot, 10)
    best = np.where(rows["offered"], naive_opinions(bot, rows["features"]), -np.inf).argmax(axis=1)
    assert len(rows) > 10 and (rows["choices"][np.arange(len(rows)), best] == rows["choices"][:, OWN]).all()


def test_with_a_temperature_it_mixes_by_the_softmax_of_its_opinions():
    bot = policy_of("shark:temperature=0.2")
    rows = observed(bot, 100)
    odds = np.exp(naive_opinions(bot, rows["features"]) / 0.2) * rows["offered"]
    surprises = (rows["choices"][:, :OWN] == rows["choices"][:, OWN:]) * rows["offered"] - odds / odds.sum(
        axis=1, keepdims=True
    )
    assert (np.abs(surprises.mean(axis=0)) < 4 * surprises.std(axis=0) / len(rows) ** 0.5).all()


def test_every_feature_is_in_its_range_and_varies():
    features = np.concatenate(
        [observed("shark:temperature=0.1", **rules)["features"] for rules in ({}, {"payouts": (5, 3, 2), "ante": 5})]
    )
    assert np.abs(features).max() <= 1
    assert [name for name, column in zip(FEATURES, features.T, strict=True) if column.std() == 0] == []


def test_features_say_what_their_names_do():
    rows = observed("folder", payouts=(50, 30, 20), max_hands=12)
    by_name = dict(zip(FEATURES, rows["features"].T, strict=True))
    first = rows["hand"] == 0
    assert (by_name["chip_share"][first] == 0.25).all() and (by_name["first_prize"][first] == 0.5).all()
    # Four equal stacks: the loser of an all-in gets nothing, and the winner what ICM gives for twice the chips.
    assert by_name["risk_premium"][first] == pytest.approx(0.25 / hl.icm([2, 1, 1], (50, 30, 20))[0] - 0.5)
    assert by_name["rival_shoves"][~first & (by_name["facing_all_in"] == 1)].mean() > 0.1  # it has seen the maniac
    assert (by_name["flop"] == (rows["terms"][:, 0] == 1)).all()


def test_opponents_names_never_change_its_play():
    runs = [
        hl.simulate(dict(zip(names, ["shark", "dara", "maniac"], strict=True)), tournaments=20, log="actions")
        for names in ("abc", "cab")
    ]
    assert runs[0].actions.drop(columns="bot").equals(runs[1].actions.drop(columns="bot"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_it_never_makes_an_illegal_choice_under_random_rules(seed):
    """A Python bot's answers are checked, and one that forwards must play the same tournaments."""
    rng = np.random.default_rng(seed)
    seats, ante = int(rng.integers(2, 11)), int(rng.choice([0, 1, 30]))
    rules = hl.Rules(
        stack=rng.integers(1, 10 ** rng.integers(1, 9), seats).tolist(),
        big_blind=int(rng.integers(1, 100)),
        ante=ante,
        big_blind_ante=bool(ante and rng.integers(2)),
        payouts=rng.random(rng.integers(1, seats + 1)).tolist(),
        max_hands=25,
    )
    bot, options = random_bot(seed, temperature=0.5), {"tournaments": 3, "rules": rules, "log": "actions", "jobs": 1}
    asked = hl.simulate({"net": lambda view, rng: view.ask(bot), "other": "random"}, **options)
    assert_same_frames(asked, hl.simulate({"net": bot, "other": "random"}, **options))


def test_a_replay_shows_what_it_thought_of_each_choice():
    replay = hl.simulate(["shark", "ada"], tournaments=1, log="standings").replay(0)
    lines = repr(replay).splitlines()
    decisions = [(line, after) for line, after in itertools.pairwise(lines) if line.endswith("learned")]
    assert decisions and "chips against its best" in replay.to_html()
    for line, thoughts in decisions:
        best = [choice.split()[0] for choice in thoughts.partition(": ")[2].split(", ") if choice.endswith(" +0")]
        assert any(name in line for name in best)


def test_a_saved_bot_comes_back_the_same(tmp_path):
    bot = random_bot(1, 0.25).named("名 =x")
    bot.save(tmp_path / "bot.npz")
    assert policy_of(tmp_path / "bot.npz") == bot


def archive(**changes):
    with np.load(io.BytesIO(random_bot(2).file_bytes())) as whole:
        entries = {name: value for name, value in (dict(whole) | changes).items() if value is not None}
    np.savez_compressed(file := io.BytesIO(), **entries)
    return file.getvalue()


def with_huge_shape():
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (10**7, 10**7)})
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("layer_0.npy", header.getvalue())
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"", "is damaged"),
        (lambda: archive()[:-300], "is damaged"),
        (lambda: archive()[:3000] + b"\0" * 50 + archive()[3050:], "is damaged"),
        (lambda: b"\0" * 8_000_001, "larger than the limit"),
        (lambda: archive(padding=np.zeros(2_000_000)), "larger than the limit.*unpacked"),
        (with_huge_shape, "is damaged"),
        (lambda: archive(format_version=2), "format version 2.*upgrade"),
        (lambda: archive(format=None), "not a learned bot's file"),
        (lambda: archive(layer_1=np.full((31, 7), np.nan)), "layer_1 holds NaN"),
        (lambda: archive(layer_1=np.zeros((5, 7))), "layer_1 is not a table of numbers that fits"),
        (lambda: archive(layer_2=None), "7 outputs for 8 choices"),
        (lambda: archive(layer_0=np.zeros((FEATURE_COUNT + 1, 600))), "too large"),
        (lambda: archive(features=["equity"]), "features or choices that this release does not know"),
        (lambda: archive(temperature=np.nan), "temperature"),
        (lambda: archive(name=np.array([print], dtype=object)), "is damaged.*pickle"),
    ],
)
def test_a_bad_file_is_refused_by_name(tmp_path, data, cause):
    (tmp_path / "bad.npz").write_bytes(data())
    with pytest.raises(hl.InputError, match=f"bad.npz: .*{cause}"):
        policy_of(tmp_path / "bad.npz")


def test_no_single_changed_byte_gives_a_traceback(tmp_path):
    whole, path = archive(), tmp_path / "bad.npz"
    directory, refused = whole.index(b"PK\x01\x02"), 0
    for place in range(directory, directory + 60):
        for value in (0, 12, 14, 255):
            path.write_bytes(whole[:place] + bytes([value]) + whole[place + 1 :])
            try:
                policy_of(path)
            except hl.InputError:
                refused += 1
    assert refused > 50


def test_a_replay_shows_a_mixing_bots_chances_and_no_thoughts_for_a_python_bot():
    run = hl.simulate(
        {"mixer": "shark:temperature=0.1", "asker": lambda view, rng: view.ask("shark")}, tournaments=1, jobs=1
    )
    text = repr(run.replay(0))
    assert "its chances: " in text and "chips against" not in text
