"""Runs pytest as if a release had begun in the way that docs/architecture.md lays down, with every profile changed."""

import shutil
import sys
import tomllib
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import tomli_w


def begin_a_release(folder):
    # First, since other modules take these values as they are imported.
    policy = import_module("holdem_lab.bots.policy")
    last = policy.RELEASE
    policy.RELEASE, policy.EARLIER_RELEASES = "99.0", (*policy.EARLIER_RELEASES, last)
    profiles = import_module("holdem_lab.bots.heuristic.profile")
    profiles._FOLDER = shutil.copytree(profiles._FOLDER, folder / "profiles")
    for path in [path for path in profiles._FOLDER.glob("*.toml") if "@" not in path.stem]:
        values = tomllib.loads(path.read_text(encoding="utf-8"))
        for kept in (path.with_stem(f"{path.stem}@{release}") for release in policy.EARLIER_RELEASES):
            if not kept.exists():
                kept.write_text(tomli_w.dumps(values | {"name": kept.stem}), encoding="utf-8")
        path.write_text(tomli_w.dumps(values | {"looseness": 0.77, "open_size": 3.3}), encoding="utf-8")
    assert profiles.profile("ada").looseness == 0.77 != profiles.profile(f"ada@{last}").looseness


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        begin_a_release(Path(scratch))
        sys.exit(pytest.main(sys.argv[1:]))
