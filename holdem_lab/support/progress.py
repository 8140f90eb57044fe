"""A progress bar on standard error, or in the notebook. Pipes and log files get none."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

Advance = Callable[[int], None]
_NOTEBOOK_REFRESH_SECONDS = 0.25


@contextmanager
def progress_bar(description: str, total: int, visible: bool = True) -> Iterator[Advance]:
    """Yields a function to call with each amount of work done. The bar goes when the work ends."""
    if visible and in_notebook():
        yield from _notebook_bar(description, total)
    elif visible and sys.stderr is not None and sys.stderr.isatty():
        yield from _terminal_bar(description, total)
    else:
        yield lambda amount: None


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def _terminal_bar(description: str, total: int) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)


def _notebook_bar(description: str, total: int) -> Iterator[Advance]:
    # Plain HTML rather than a widget, so that it works in any front end with nothing installed.
    from html import escape

    from IPython.display import display

    def bar(done: int) -> dict[str, str]:
        label = f"{done:,}/{total:,}"
        html = f'{escape(description)} <progress value="{done}" max="{total}"></progress> {label}'
        return {"text/html": html, "text/plain": f"{description} {label}"}

    handle = display(bar(0), raw=True, display_id=True)
    done, drawn_at = 0, monotonic()

    def advance(amount: int) -> None:
        nonlocal done, drawn_at
        done += amount
        if monotonic() - drawn_at > _NOTEBOOK_REFRESH_SECONDS:
            drawn_at = monotonic()
            handle.update(bar(done), raw=True)

    try:
        yield advance
    finally:
        handle.update({"text/html": "", "text/plain": ""}, raw=True)
