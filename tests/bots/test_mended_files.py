"""A mended bot's file is held to what a profile's is, and whatever is written reads back."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

import holdem_lab as hl
from holdem_lab.bots.learned.decide import MAX_LAYERS, MAX_WIDTH
from holdem_lab.bots.learned.net import Net
from holdem_lab.bots.learned.policy import Learned
from holdem_lab.bots.lineup import policy_of
from holdem_lab.bots.mended.mend import Mend
from holdem_lab.bots.mended.policy import MAX_MENDS, Mended
from holdem_lab.reading.features import FEATURE_COUNT

FOLDS = '[[mends]]\nbetter = "fold"\n'


@pytest.fixture
def file(tmp_path):
    def written(text, name="bot", encoding="utf-8"):
        (path := tmp_path / f"{name}.toml").write_text(text, encoding=encoding)
        return str(path)

    return written


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_its_encoding_can_be_named(file, encoding):
    path = file(f'name = "Иван"\nbase = "dara"\n{FOLDS}', encoding=encoding)
    bot = policy_of(f"{path}:encoding={encoding},bluff=0.5")
    assert (bot.name, bot.values(["bluff"])) == ("Иван", {"bluff": 0.5})


def test_a_guess_at_its_encoding_is_told(file):
    with pytest.warns(UserWarning, match="guessed as cp1252.*encoding="):
        assert policy_of(file(f'name = "Zoë"\nbase = "dara"\n{FOLDS}', encoding="cp1252")).name == "Zoë"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'format = "holdem-lab run"\n{FOLDS}', "format: is 'holdem-lab run', not \"holdem-lab mended bot\""),
        (f'name = ""\n{FOLDS}', "bot.toml: name: a bot's name is"),
        ('format = "holdem-lab mended bot"', "mends: is missing"),
        (
            f"{FOLDS}equity = [30, 100]",
            r"mends\[0\].equity: \[30, 100\] can never apply, as equity lies between 0 and 1",
        ),
        (f"{FOLDS}{FOLDS}price = [-1, 0]", r"mends\[1\].price: .* never"),
        (f"{FOLDS}players = [0, 2]", "players is a whole number from 2 to 10"),
        (f"{FOLDS}position = [7, 9]", "position is a whole number from 0 to 6"),
        (f"{FOLDS}draw = [0.5, 1]", "draw: .* never"),
        (f"{FOLDS}depth = [-5, 0]", "depth is above 0"),
    ],
)
def test_another_format_and_bounds_that_can_never_apply_are_refused(file, text, message):
    with pytest.raises(hl.InputError, match=message):
        policy_of(file(f'base = "dara"\n{text}'))


@pytest.mark.filterwarnings("error")
def test_bounds_at_the_very_ends_are_read(file):
    bounds = "equity = [1, 2]\nposition = [6, 7]\nplayers = [0, 3]\ndraw = [0, 1]\nrank = [0.5, 1e10]"
    assert policy_of(file(f'base = "dara"\n{FOLDS}{bounds}')).mends[0].equity == (1, 2)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("equity = [0, 30]", "write 30% as 0.3"),
        ('street = "preflop"\nequity = [0.3, 1]', "equity: never fits"),
        ('street = "river"\ndraw = [1, 2]', "draw: never fits"),
        ('street = "preflop"\nfacing = "bet"', "facing: never fits"),
    ],
)
def test_a_mend_that_can_hardly_be_meant_gets_a_note(file, lines, message):
    with pytest.warns(UserWarning, match=message):
        policy_of(file(f'base = "dara"\n{FOLDS}{lines}'))


@pytest.mark.slow
def test_a_mended_bot_over_the_largest_net_reads_back(tmp_path):
    rng, widths = np.random.default_rng(0), (FEATURE_COUNT, *[MAX_WIDTH] * (MAX_LAYERS - 1), 8)
    layers = (rng.random((rows + 1, columns), np.float32) for rows, columns in itertools.pairwise(widths))
    bot = Mended.of(Learned("net", Net(tuple(layers))), [Mend(better="fold")], "big")
    bot.save(tmp_path / "big.toml")
    assert policy_of(tmp_path / "big.toml") == bot


@pytest.mark.slow
def test_a_chain_of_many_mends_and_high_layers_is_stored_and_saved(file, tmp_path):
    mends = (FOLDS + "layer = 1000\ndepth = [900, 901]\n") * 1_500
    file(f'base = "caller"\n{mends}', "below")
    bot = policy_of(file(f'base = "below.toml"\n{mends}'))
    game = {"rules": hl.Rules(stack=60), "log": "standings", "out": tmp_path / "run"}
    hl.simulate([bot, "maniac"], tournaments=1, **game)
    assert hl.simulate([bot, "maniac"], tournaments=2, **game).tournaments == 2
    assert "1st" in str(hl.load(tmp_path / "run").replay(1))
    bot.save(tmp_path / "whole.toml")
    assert len(bot.mends) == 3_000
    assert policy_of(tmp_path / "whole.toml") == bot


@pytest.mark.parametrize("mends", [(Mend(better="fold"),) * (MAX_MENDS + 1), (Mend(better="fold", equity=(30, 100)),)])
def test_what_would_not_read_back_is_not_written(mends, tmp_path):
    with pytest.raises(hl.InputError, match="cannot be saved: mends"):
        replace(Mended.of(policy_of("caller"), [], "bot"), mends=mends).save(tmp_path / "bot.toml")
    assert not list(tmp_path.iterdir())


def test_too_long_a_chain_of_files_is_refused_in_one_short_line(file):
    paths = [file(f'base = "{number + 1}.toml"\n{FOLDS}', number) for number in range(400)]
    file(f'base = "dara"\n{FOLDS}', 400)
    assert len(policy_of(paths[350]).mends) == 51
    with pytest.raises(hl.InputError, match=r"^\S*0.toml: base: too many files each name the next"):
        policy_of(paths[0])


def test_a_stored_run_carries_on_once_a_mend_that_can_never_apply_is_deleted(tmp_path):
    """Release 0.3 took such a mend from a file."""
    sound, dead = Mend(better="pot", took="fold"), Mend(better="fold", equity=(30, 100))
    then, now = (Mended.of(policy_of("ada"), mends, "mine") for mends in ([dead, sound], [sound]))
    hl.simulate([then, "cleo"], tournaments=1, out=tmp_path)
    carried, whole = hl.simulate([now, "cleo"], tournaments=3, out=tmp_path), hl.simulate([then, "cleo"], tournaments=3)
    assert carried.player_hands.equals(whole.player_hands)
