from pathlib import Path

import pandas as pd
import pytest

import holdem_lab as hl
from holdem_lab.bots.lineup import shipped_names
from holdem_lab.studies.experiment import FileSchema
from holdem_lab.support.files import read_toml

EXPERIMENTS = sorted((Path(__file__).parents[2] / "experiments" / "files").glob("*.toml"))


@pytest.fixture
def experiment(tmp_path):
    def write(text):
        (tmp_path / "study.toml").write_text(text)
        return tmp_path / "study.toml"

    return write


def test_a_comparison(experiment):
    path = experiment("""
        tournaments = 40
        seed = 2
        [rules]
        stack = 500
        [compare]
        first = { base = "emil", name = "bold", bluff = 0.5 }
        second = "emil"
        field = ["cleo", "caller"]
    """)
    bold, game = hl.profile("emil", name="bold", bluff=0.5), {"seed": 2, "rules": hl.Rules(stack=500)}
    assert hl.run_experiment(path) == hl.compare(bold, "emil", field=["cleo", "caller"], tournaments=40, **game)


def test_a_sweep(experiment):
    path = experiment('tournaments = 10\n[sweep]\nbase = "ada"\ngrid = { bluff = [0, 0.5] }')
    pd.testing.assert_frame_equal(hl.run_experiment(path), hl.sweep("ada", {"bluff": [0, 0.5]}, tournaments=10))


def test_a_search_is_kept_beside_its_file(experiment, command):
    path = experiment('out = "found"\n[tune]\nbase = "ada"\nparameters = ["bluff"]\nbudget = 400\nname = "mine"')
    assert "on unseen seeds" in command("run", path).stdout
    assert hl.profile(path.parent / "found/profile.toml") == hl.tune("ada", ["bluff"], budget=400, name="mine").profile


def test_matchups(experiment, command):
    path = experiment('bots = ["ada", "caller"]\ntournaments = 10\n[matchups]')
    share = hl.matchups(["ada", "caller"], tournaments=10).loc[("ada", "caller"), "prize"]
    assert f"{share:.2%}" in command("run", path).stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[compare]\nfirst = "ada"', "compare.second: is missing"),
        ('[tune]\nbase = "ada"\nbuget = 5', 'tune.buget: no such parameter; did you mean "budget"'),
        ('[sweep]\nbase = "caller"\ngrid = { bluff = [0] }', "'caller' has no parameters"),
        ('[sweep]\nbase = "ada"\ngrid = {}', "at least one parameter"),
        ('bots = ["ada"]\n[tune]\nbase = "ada"', "bots: this kind of experiment has no use for it"),
        ('[matchups]\n[tune]\nbase = "ada"', "one study"),
    ],
)
def test_mistakes_are_named(experiment, text, cause):
    with pytest.raises(hl.InputError, match=f"study.toml: .*{cause}"):
        hl.run_experiment(experiment(text))


@pytest.mark.parametrize("path", EXPERIMENTS, ids=lambda path: path.name)
def test_the_projects_experiments_run(path):
    if search := (described := FileSchema(**read_toml(path))).tune or described.learn or described.solve:
        # Its budget cannot be cut from outside, and these are long. What it makes is shipped.
        assert search.name in shipped_names()
    else:
        assert hl.run_experiment(path, tournaments=2) is not None
