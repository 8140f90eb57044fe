"""The `holdem-lab` command. Command modules import anything heavy inside the command, so that `--help` is instant."""

import errno
import gc
import os
import sys
from collections.abc import Iterator
from copy import copy
from typing import Annotated, Any

import typer

from holdem_lab import __version__
from holdem_lab.cli import check, histories, mathematics, replay_and_play, simulate, situation, solving, studies
from holdem_lab.support.errors import InputError
from holdem_lab.support.notices import notices_as_lines
from holdem_lab.support.stopping import unwinding_when_terminated
from holdem_lab.support.text import printable

BAD_INPUT, INTERRUPTED = 2, 130
_ALLOCATIONS_BETWEEN_COLLECTIONS = 700_000  # more than a start makes
_FAILED_WRITES = (errno.EPIPE, errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
for module in (simulate, replay_and_play, histories, mathematics, situation, solving, studies, check):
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
    """Seeded no-limit hold'em sit-and-gos and matches for research on poker bots."""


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
    with unwinding_when_terminated():
        _run_until_interrupted()
        print("Stopped.", file=sys.stderr, flush=True)
        _release_semaphores()
    # A worker thread may be deep in the compiler, which cannot be interrupted, so Python's own exit will not do.
    os._exit(INTERRUPTED)


def _run_until_interrupted() -> None:
    """Any other ending raises `SystemExit`."""
    try:
        with notices_as_lines():
            _run_and_flush()
    except InputError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        pass
    except SystemExit as ending:
        if ending.code != INTERRUPTED:
            raise


def _run_and_flush() -> None:
    try:
        try:
            _narrowed(app, sys.argv[1:2])(prog_name="holdem-lab")
        finally:
            print(end="", flush=True)
    except OSError as error:
        if error.filename or error.errno not in _FAILED_WRITES:  # our own files report their failures themselves
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again as it exits
        if error.errno == errno.EPIPE:  # a reader such as `head` has had enough
            sys.exit(1)
        cause = f"standard output cannot be written: {error.strerror}"
        raise InputError(f"{cause}; make room, or send it elsewhere") from None


def _narrowed(whole: typer.Typer, asked: list[str]) -> typer.Typer:
    """With only the command `asked` for, if there is one such: Typer would build every option of all the others."""
    named = [each for each in _commands(whole) if [each.name or each.callback.__name__.replace("_", "-")] == asked]
    if not named:
        return whole
    narrow = copy(whole)
    narrow.registered_groups, narrow.registered_commands = [], named
    return narrow


def _commands(group: Any) -> Iterator[Any]:
    yield from group.registered_commands
    for inner in group.registered_groups:
        if not inner.name:
            yield from _commands(inner.typer_instance)


def _release_semaphores() -> None:
    """From Python 3.14 even a pool of threads holds named semaphores, which would be reported as leaked."""
    if release := getattr(sys.modules.get("multiprocessing.util"), "_run_finalizers", None):
        release(0)
