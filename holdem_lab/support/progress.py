"""A progress bar on standard error, or in the notebook. Pipes and log files get none, but can get an estimate."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from holdem_lab.support.notices import notify

Advance = Callable[[int], None]
_NOTEBOOK_REFRESH_SECONDS = 0.25
_SECONDS_TO_JUDGE, _LONG_SECONDS = 2, 30


@contextmanager
def progress_bar(description: str, total: int, visible: bool = True, announce: bool = False) -> Iterator[Advance]:
    """Yields a function to call with each amount of work done. The bar goes when the work ends.

    With `announce`, long work that has nowhere to draw a bar says once how long it will take.
    """
    if visible and in_notebook():
        yield from _notebook_bar(description, total)
    elif visible and sys.stderr is not None and sys.stderr.isatty():
        yield from _terminal_bar(description, total)
    elif visible and announce:
        yield _announcer(description, total)
    else:
        yield lambda amount: None


class _Pace:
    """Timed from the first work done, since the wait for that may include compiling."""

    def __init__(self, total: int) -> None:
        self.done, self._total = 0, total
        self._first: tuple[float, int] | None = None

    def advance(self, amount: int) -> None:
        self.done += amount
        if self.done and not self._first:
            self._first = monotonic(), self.done

    def seconds_left(self) -> float | None:
        started, done_then = self._first or (monotonic(), 0)
        if (seconds := monotonic() - started) < _SECONDS_TO_JUDGE or self.done == done_then:
            return None
        return seconds * (self._total - self.done) / (self.done - done_then)


def _duration(seconds: float) -> str:
    unit, length = ("hours", 3600) if seconds >= 7200 else ("minutes", 60) if seconds >= 120 else ("seconds", 1)
    return f"{max(seconds / length, 2):,.0f} {unit}"


def _announcer(description: str, total: int) -> Advance:
    pace, is_told = _Pace(total), False

    def advance(amount: int) -> None:
        nonlocal is_told
        pace.advance(amount)
        if not is_told and (left := pace.seconds_left() or 0) > _LONG_SECONDS:
            is_told = True
            notify(f"{description}: {pace.done:,} of {total:,} done, and the rest will take about {_duration(left)}")

    return advance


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

    pace = _Pace(total)

    def bar() -> dict[str, str]:
        done, left = pace.done, pace.seconds_left()
        label = f"{done:,}/{total:,}" + (f", about {_duration(left)} left" if left else "")
        html = f'{escape(description)} <progress value="{done}" max="{total}"></progress> {label}'
        return {"text/html": html, "text/plain": f"{description} {label}"}

    handle = display(bar(), raw=True, display_id=True)
    drawn_at = monotonic()

    def advance(amount: int) -> None:
        nonlocal drawn_at
        pace.advance(amount)
        if monotonic() - drawn_at > _NOTEBOOK_REFRESH_SECONDS:
            drawn_at = monotonic()
            handle.update(bar(), raw=True)

    try:
        yield advance
    finally:
        handle.update({"text/html": "", "text/plain": ""}, raw=True)
