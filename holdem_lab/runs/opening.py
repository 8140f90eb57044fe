"""The run that a command or an experiment file names by its paths."""

from collections.abc import Sequence
from pathlib import Path

from holdem_lab.runs.importing import read_hands
from holdem_lab.runs.run import Run
from holdem_lab.runs.storage.loading import load
from holdem_lab.runs.storage.manifest import MANIFEST, has_manifest
from holdem_lab.support.errors import InputError
from holdem_lab.support.notices import notify


def opened_run(paths: Sequence[Path], skip_invalid: bool, encoding: str | None) -> Run:
    """A stored run, or else hand histories. Only those have a use for the other arguments."""
    if stored := [path for path in paths if path.name == MANIFEST or has_manifest(path)]:
        if len(paths) > 1:
            raise InputError(f"{stored[0]}: is a stored run, which cannot be joined with other hands; name it alone")
        return load(stored[0])
    run = read_hands(paths, skip_invalid=skip_invalid, encoding=encoding)
    if skipped := run.skipped:
        notify(f"Skipped {skipped[0]}" + (f", and {len(skipped) - 1:,} more that import lists" if skipped[1:] else ""))
    return run
