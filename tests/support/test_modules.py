import os
import subprocess
import sys
import sysconfig
from importlib import import_module

import pytest

import holdem_lab as hl
from holdem_lab.support.modules import as_release, is_installed

STANDARD = sysconfig.get_path("stdlib")

SCRIPT = """
import logging, statistics, sysconfig
from holdem_lab.bots.python.fingerprint import fingerprint
from holdem_lab.support.modules import as_release, users_modules
log = logging.getLogger("bot")
def bot(view, rng):
    log.info("%s", statistics.mean(view.stacks))
print(sysconfig.get_path("stdlib"), fingerprint(bot), [each.__name__ for each in users_modules()], sep="\\n")
with as_release("0.2"):
    print(statistics in users_modules())
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="makes a symlink")
def test_a_standard_library_behind_a_symlink_is_not_taken_for_the_user_s_code(tmp_path):
    def facts(site):
        (tmp_path / "sitecustomize.py").write_text(site)
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
        command = [sys.executable, "-B", tmp_path / "script.py"]
        return subprocess.check_output(command, env=environment, text=True).splitlines()

    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "opt").symlink_to(sys.base_prefix)
    usual, linked = facts(""), facts(f"import sys; sys.base_prefix = {str(tmp_path / 'opt')!r}")
    assert linked[0].startswith(str(tmp_path / "opt"))
    assert linked[1:3] == usual[1:3]
    assert (usual[3], linked[3]) == ("False", "True")
    assert "logging" not in linked[2]


@pytest.mark.parametrize(
    ("folder", "is_a_library"),
    [
        *((name, True) for name in ("lib/site-packages", "lib/dist-packages/more")),
        *((name, False) for name in ("my-packages", "site-packages-old", "my-site-packages", STANDARD + "-bots")),
    ],
)
def test_only_a_librarys_own_folders_count_as_installed(folder, is_a_library):
    assert is_installed("bots", os.path.join(folder, "bots.py")) == is_a_library  # noqa: PTH118


@pytest.fixture
def bots(tmp_path, monkeypatch):
    """A module of the user's, in a folder that is named like a library's."""
    (folder := tmp_path / "my-packages").mkdir()
    (folder / "my_own.py").write_text("WHO = 'caller'\ndef bot(view, rng):\n    return view.ask(WHO)\n")
    monkeypatch.syspath_prepend(folder)
    yield import_module("my_own")
    del sys.modules["my_own"]


def play(bots, tournaments, out):
    return hl.simulate(["maniac", bots.bot], tournaments=tournaments, log="standings", jobs=1, out=out)


def test_a_changed_bot_in_a_folder_named_like_a_librarys_cannot_resume_a_run(bots, tmp_path):
    play(bots, 1, tmp_path / "run")
    bots.WHO = "folder"
    with pytest.raises(hl.InputError, match="other source code or settings"):
        play(bots, 2, tmp_path / "run")


def test_a_hash_that_left_the_users_code_out_still_matches_and_that_is_said(bots, tmp_path):
    with as_release("0.3"):
        play(bots, 1, tmp_path / "run")
    assert "6d213e43ab245c9e414bbebe" in (tmp_path / "run/manifest.json").read_text()  # as release 0.3 gave it
    with pytest.warns(UserWarning, match="a change there cannot be noticed"):
        assert play(bots, 2, tmp_path / "run").tournaments == 2
