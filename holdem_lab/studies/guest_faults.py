"""Puts the faults that guests made in a study on its result."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import pandas as pd

from holdem_lab.bots.guests.faults import Faults, Tally
from holdem_lab.bots.guests.hosting import hosting
from holdem_lab.studies.keeping.repeating import Result
from holdem_lab.support.text import counted

Study = TypeVar("Study", bound=Callable[..., Any])


class MayHaveFaults(Result):
    """A base for the result of any study that `counts_faults`."""

    _tallies: tuple[Tally, ...] = ()

    @property
    def faults(self) -> pd.DataFrame:
        """What guests did wrong in the whole study: a row for each bot and kind, with its count and first example."""
        return Faults(self._tallies).frame()

    def _fault_caveat(self) -> str:
        """Ends a verdict."""
        faults = self.faults
        count, bots = faults["count"].sum(), faults["bot"].unique()
        return f" This rests on {counted(count, 'repaired fault')} by {' and '.join(bots)}." if count else ""


def counts_faults(study: Study) -> Study:
    """The study is one piece of work for its guests. Its result is a `MayHaveFaults` or a frame."""

    @wraps(study)
    def counting(*arguments: Any, **keywords: Any) -> Any:
        with hosting() as visit:
            result = study(*arguments, **keywords)
        _mark(result, visit.faults)
        return result

    return cast(Study, counting)


def _mark(result: Any, faults: Faults) -> None:
    if not isinstance(result, pd.DataFrame):
        for each in (result, getattr(result, "holdout", result)) if faults.tallies() else ():
            object.__setattr__(each, "_tallies", tuple(faults.tallies()))
        return
    if "faults" not in result:  # a swept parameter may have that name
        object.__setattr__(result, "faults", faults.frame())
    if faults.tallies():
        result.attrs["faults"] = faults.frame().to_dict("records")  # these go with a copy, as an attribute does not
