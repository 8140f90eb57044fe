"""The `holdem-lab` command. Command modules import anything heavy inside the command, so that `--help` is instant."""

import gc
import os
import sys
from typing import Annotated

import typer

from holdem_lab import __version__
from holdem_lab.cli import experiment, histories, mathematics, play, replay, report, simulate, studies
from holdem_lab.support.errors import InputError
from holdem_lab.support.notices import notices_as_lines
from holdem_lab.support.text import printable

BAD_INPUT, INTERRUPTED = 2, 130
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (simulate, report, replay, play, histories, mathematics, studies, experiment):
    app.add_typer(module.commands)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"holdem-lab {__version__}")
        raise typer.Exit


@app.callback(epilog="Example: holdem-lab simulate --tournaments 1000")
def _holdem_lab(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Seeded no-limit hold'em sit-and-gos for research on poker bots."""


def start() -> None:
    """The entry point. It collects garbage less often, and not on exit, which shortens every brief run."""
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        main()
    finally:
        gc.freeze()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")  # a name that the terminal cannot encode is no crash
    try:
        with notices_as_lines():
            app(prog_name="holdem-lab")
    except InputError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except SystemExit as ending:
        if ending.code == INTERRUPTED:
            print("Stopped.", file=sys.stderr, flush=True)
            sys.stdout.flush()
            _exit_at_once(INTERRUPTED)
        raise


def _exit_at_once(status: int) -> None:
    """A worker thread may be deep in the compiler, which cannot be interrupted, so Python's own exit will not do."""
    # From Python 3.14 even a pool of threads holds named semaphores, which would be reported as leaked.
    if release := getattr(sys.modules.get("multiprocessing.util"), "_run_finalizers", None):
        release(0)
    os._exit(status)
