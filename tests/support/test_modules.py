import os
import subprocess
import sys

import pytest

SCRIPT = """
import logging, statistics, sysconfig
from holdem_lab.bots.python.fingerprint import fingerprint
from holdem_lab.support.modules import as_release_0_2, users_modules
log = logging.getLogger("bot")
def bot(view, rng):
    log.info("%s", statistics.mean(view.stacks))
print(sysconfig.get_path("stdlib"), fingerprint(bot), [each.__name__ for each in users_modules()], sep="\\n")
with as_release_0_2():
    print(statistics in users_modules())
"""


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
