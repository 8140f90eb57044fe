import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def reference():
    """The folder of real hands and published tables, which are not part of the project."""
    folder = os.environ.get("HOLDEM_LAB_REFERENCE")
    if not folder:
        pytest.skip("set HOLDEM_LAB_REFERENCE to the folder of reference hands and tables")
    return Path(folder)


@pytest.fixture
def command(monkeypatch, capsys):
    """Runs `holdem-lab` in this process, which saves its start-up time."""
    from holdem_lab.cli.app import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["holdem-lab", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        return subprocess.CompletedProcess(arguments, ending.value.code, *capsys.readouterr())

    return run
