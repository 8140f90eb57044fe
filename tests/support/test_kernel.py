import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import holdem_lab as hl
from holdem_lab.support.compiling import cache, parts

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


@pytest.mark.slow
def test_compiled_code_is_reused_until_a_callee_in_another_file_changes(tmp_path):
    assert answer_and_cache_hits(tmp_path, 1) == ["1", "0"]
    assert answer_and_cache_hits(tmp_path, 1) == ["1", "1"]
    assert answer_and_cache_hits(tmp_path, 2) == ["2", "0"]


SHARED_CALLEE = """
from holdem_lab.support.compiling.kernel import shared

@shared
def part_of(whole, parts):
    if parts == 0:
        raise ValueError("no parts")
    return whole // parts

@shared
def number(parts):
    return part_of({}, parts)
"""
TWO_CALLERS = """
from holdem_lab.support.compiling.kernel import kernel
from sample.callee import number

@kernel
def first(parts):
    return number(parts)

@kernel
def second(parts):
    return -number(parts)
"""
WATCHED_CALL = """
from numba.core import event
from sample.caller import first, second
with event.install_recorder("numba:compile") as seen:
    try:
        print({})
    except ValueError as error:
        print(type(error).__name__)
print(*(each.data["dispatcher"].__name__ for _, each in seen.buffer if each.is_start))
"""


@pytest.mark.slow
def test_a_shared_function_is_compiled_once_for_all_kernels_until_it_changes(tmp_path):
    def result_and_compiled(call, whole=12):
        (tmp_path / "sample/callee.py").write_text(SHARED_CALLEE.format(whole))
        command, environment = [sys.executable, "-B", "-c", WATCHED_CALL.format(call)], {"HOLDEM_LAB_CACHE": ""}
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | environment, text=True).split()

    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/caller.py").write_text(TWO_CALLERS)
    assert result_and_compiled("first(3)") == ["4", "first", "number", "part_of"]
    assert result_and_compiled("second(0)") == ["ValueError", "second"]
    assert len([part.unlink() for part in tmp_path.glob("sample/__pycache__/kernels/*/*.part")]) == 2
    assert result_and_compiled("first(2) * second(6)") == ["-12"]
    assert result_and_compiled("second(3)", whole=30) == ["-10", "second", "number", "part_of"]


@pytest.mark.slow
def test_it_compiles_uncached_when_no_folder_is_writable(tmp_path):
    # A file in the way stops even the superuser from making a folder.
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__pycache__").touch()
    (tmp_path / "home").touch()
    assert answer_and_cache_hits(tmp_path, 1, HOME=str(tmp_path / "home"), XDG_CACHE_HOME=str(tmp_path / "home")) == [
        "1",
        "0",
    ]
    assert not list(tmp_path.rglob("*.nbi"))


@pytest.mark.slow
def test_the_first_run_says_that_it_compiles_and_the_next_does_not(tmp_path):
    command = [sys.executable, "-c", "import holdem_lab; holdem_lab.evaluate('AsKsQsJsTs')"]
    environment = os.environ | {"HOLDEM_LAB_CACHE": str(tmp_path)}
    first, second = (
        subprocess.run(command, env=environment, capture_output=True, text=True, check=True) for _ in range(2)
    )
    assert first.stderr.count("Compiling") == 1
    assert second.stderr == ""


@pytest.fixture
def folder_for(monkeypatch):
    """The cache's folder for a module with this file, as a new process would choose it."""
    monkeypatch.delenv(cache.CACHE_VARIABLE, raising=False)

    def choose(module, file):
        monkeypatch.setitem(sys.modules, module, SimpleNamespace(__file__=str(file)))
        for remembered in (cache.cache_folder, cache._imports, cache._files_of, cache._source):
            remembered.cache_clear()
        return cache.cache_folder(module)

    return choose


@pytest.mark.parametrize(
    ("statement", "edited"),
    [
        ("from .near import number", "inner/near.py"),
        ("from . import near", "inner/near.py"),
        ("from ..far import number", "far.py"),
        ("from .. import far as other", "far.py"),
        ("from .. import number", "__init__.py"),
        ("from sample import number", "__init__.py"),
        ("import os, sample.far", "far.py"),
        ("import sample.inner.near", "__init__.py"),
        ("try:\n    from sample.far import number\nexcept ImportError:\n    pass", "far.py"),
        ("from sample import (\n    inner,  # (why)\n    far,\n)", "far.py"),
        ("from sample import inner, \\\n    far", "far.py"),
    ],
)
@pytest.mark.parametrize(("module", "file"), [("sample.inner.caller", "caller.py"), ("sample.inner", "__init__.py")])
def test_an_edit_is_noticed_however_its_file_was_imported(tmp_path, folder_for, module, file, statement, edited):
    caller = tmp_path / "sample/inner" / file
    caller.parent.mkdir(parents=True)
    caller.write_text(statement)
    (tmp_path / "sample" / edited).write_text("number = 1")
    before = folder_for(module, caller)
    (tmp_path / "sample/unrelated.py").write_text("number = 2")
    assert folder_for(module, caller) == before
    (tmp_path / "sample" / edited).write_text("number = 2")
    assert folder_for(module, caller) != before


@pytest.mark.skipif(sys.platform != "linux", reason="Linux's limit on a path stands in for Windows' 260 characters")
def test_the_user_s_cache_folder_is_used_where_numba_s_paths_would_be_too_long(tmp_path, folder_for, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    deep = tmp_path
    while len(str(deep)) < os.pathconf(tmp_path, "PC_PATH_MAX") - 120:
        deep /= "d" * 20
    deep.mkdir(parents=True)
    (deep / "sample.py").touch()
    folder = folder_for("sample", deep / "sample.py")
    assert folder.parent == tmp_path / "holdem_lab"
    assert not list(folder.iterdir())


def test_no_kernel_s_files_have_longer_paths_than_a_folder_is_tried_with():
    lengths = []
    for path in Path(hl.__file__).parent.rglob("*.py"):
        for name in re.findall(r"kernel\ndef (\w+)", path.read_text(encoding="utf-8")):
            lengths.append(len(f"{path.parent.name}_{'0' * 40}/{path.stem}.{name}-999.py313t.99.nbc.tmp.{'0' * 16}"))
    assert max(lengths) <= cache.LONGEST_ENTRY


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    ["numba.version_info = numba.version_info._replace(short=(9, 0)); del numba.core.cpu.CPUTargetOptions", "pass"],
    ids=["a later release", "a tested release"],
)
def test_a_numba_whose_internals_have_moved_gives_the_same_results(tmp_path, change):
    script = f"""
import numba, numba.core.registry
numba.njit(lambda: 0)()  # Numba's own modules take what they need first
del numba.core.codegen.JITCodeLibrary
{change}
import holdem_lab as hl
from holdem_lab.support.compiling.link_only import link_only
print(hl.evaluate("AsKsQsJsTs2d2c"), hl.evaluate("7h7d2c2s9hKdKc"), "pipeline_class" in link_only(""))
"""
    environment = os.environ | {"HOLDEM_LAB_CACHE": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed == f"{hl.evaluate('AsKsQsJsTs2d2c')} {hl.evaluate('7h7d2c2s9hKdKc')} False\n"


CALLED_TWICE = """
from holdem_lab.support.compiling.kernel import compiled, kernel

@compiled
def shared(number):
    return number + 1

@compiled
def never_calls(number):
    return shared(number) if number != number else 0

@compiled
def calls(number):
    return shared(number)

@compiled
def both(number):
    return never_calls(number) + calls(number)

print(kernel(lambda number: both(number))(4))
"""


@pytest.mark.slow
def test_a_function_is_linked_even_if_the_first_call_to_it_is_optimised_away():
    assert subprocess.check_output([sys.executable, "-c", CALLED_TWICE], text=True) == "5\n"


def test_no_function_inside_a_part_can_stand_in_for_a_kernels_own():
    """They are called in another way, so the kernel would crash."""
    hl.simulate(tournaments=1)
    inner = {
        name: symbol
        for symbol, part in parts.loaded.items()
        for name in re.findall(rb"\0(_ZN10holdem_lab\w+)(?=\0)", part.code)
    }
    assert inner and all(name.endswith(symbol.encode()) for name, symbol in inner.items())
