import os
import subprocess
import sys

CALLER = """
from holdem_lab.support.compiling.kernel import kernel
from sample.callee import number

@kernel
def answer():
    return number()
"""
CALLEE = """
from holdem_lab.support.compiling.kernel import compiled

@compiled
def number():
    return {}
"""
SCRIPT = "from sample.caller import answer; print(answer(), len(answer.stats.cache_hits))"


def answer_and_cache_hits(folder, number, **environment):
    (folder / "sample").mkdir(exist_ok=True)
    if not (folder / "sample/caller.py").exists():
        (folder / "sample/caller.py").write_text(CALLER)
    (folder / "sample/callee.py").write_text(CALLEE.format(number))
    environment = os.environ | {"HOLDEM_LAB_CACHE": ""} | environment
    return subprocess.check_output([sys.executable, "-B", "-c", SCRIPT], cwd=folder, env=environment, text=True).split()


def test_compiled_code_is_reused_until_a_callee_in_another_file_changes(tmp_path):
    assert answer_and_cache_hits(tmp_path, 1) == ["1", "0"]
    assert answer_and_cache_hits(tmp_path, 1) == ["1", "1"]
    assert answer_and_cache_hits(tmp_path, 2) == ["2", "0"]


def test_it_compiles_uncached_when_no_folder_is_writable(tmp_path):
    # A file in the way stops even the superuser from making a folder.
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__pycache__").touch()
    (tmp_path / "home").touch()
    assert answer_and_cache_hits(tmp_path, 1, XDG_CACHE_HOME=str(tmp_path / "home")) == ["1", "0"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_the_first_run_says_that_it_compiles_and_the_next_does_not(tmp_path):
    command = [sys.executable, "-c", "import holdem_lab; holdem_lab.evaluate('AsKsQsJsTs')"]
    environment = os.environ | {"HOLDEM_LAB_CACHE": str(tmp_path)}
    first, second = (
        subprocess.run(command, env=environment, capture_output=True, text=True, check=True) for _ in range(2)
    )
    assert first.stderr.count("Compiling") == 1
    assert second.stderr == ""
