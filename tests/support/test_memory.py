import subprocess
import sys

import pytest

import holdem_lab as hl
from holdem_lab.runs import dispatch, gathering
from holdem_lab.support import memory

MB = 10**6


@pytest.mark.parametrize(
    ("own_groups", "files"),
    [
        ("0::/", {"memory.max": 50 * MB, "memory.stat": f"file {15 * MB}\nanon {20 * MB}"}),
        ("0::/job/step", {"job/step/memory.max": "max", "job/memory.max": 30 * MB, "memory.max": 90 * MB}),
        (
            "5:cpu:/\n4:memory:/job\n0::/",
            {"memory/job/memory.limit_in_bytes": 40 * MB, "memory/job/memory.stat": f"rss 1\ntotal_rss {10 * MB}"},
        ),
        ("4:memory:/seen/only/by/the/host", {"memory/memory.limit_in_bytes": 30 * MB}),
    ],
    ids=["container", "batch job", "older batch job", "older container"],
)
def test_what_a_control_group_s_limit_leaves_is_what_is_free(tmp_path, monkeypatch, own_groups, files):
    for name, text in (files | {"own": own_groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    assert memory.free_bytes() == 30 * MB


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces it")
@pytest.mark.parametrize("limit", ["RLIMIT_AS", "RLIMIT_DATA"])
def test_under_ulimit_what_is_said_to_be_free_can_be_taken_and_no_more(limit):
    script = f"""
import mmap, resource
from holdem_lab.support.memory import free_bytes
resource.setrlimit(resource.{limit}, ({300 * MB}, {300 * MB}))
free = free_bytes()
for size in (free - {5 * MB}, free + {5 * MB}):
    try:
        mmap.mmap(-1, size, mmap.MAP_PRIVATE).close()
        print("taken")
    except OSError:
        print("refused")
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["taken", "refused"]


def test_a_run_of_long_tournaments_is_refused_after_a_few_and_before_room_is_set_aside(monkeypatch):
    played, play, shares, add = [], dispatch.play_columns, [], gathering.Gathering.add
    monkeypatch.setattr(dispatch, "play_columns", lambda setup, batch: played.extend(batch) or play(setup, batch))
    monkeypatch.setattr(gathering.Gathering, "add", lambda *given: shares.append(given[-1]) or add(*given))
    monkeypatch.setattr(memory, "free_bytes", lambda: 3_000 * MB)
    with pytest.raises(hl.InputError, match=r"GB are free; .*--out"):
        hl.simulate(["folder"] * 10, rules=hl.Rules(blind_growth=1), log="actions", jobs=1)
    assert len(played) < 10
    assert set(shares) == {1}


def test_a_run_that_outgrows_its_estimate_gets_the_same_advice(monkeypatch):
    monkeypatch.setattr(gathering, "_SPARE_ROOM", 1e16)
    with pytest.raises(hl.InputError, match=r"more memory than is free; .*--out"):
        hl.simulate(tournaments=2, jobs=1)
