"""How a push/fold equilibrium is shown, and what bots lose in it."""

import pandas as pd

from holdem_lab.odds.push_fold.result import PushFoldIcm, as_text, chosen_rows
from holdem_lab.support.display import Display, Section

_LOSS_TITLE = "The share of the prizes that each bot gives up in one hand, against the equilibrium (95% intervals)"
_LOSS_FORMATS = dict.fromkeys(("push_loss", "call_loss", "loss", "se", "low", "high"), "z.3%")
_LOSS_FORMATS |= dict.fromkeys(("pushed", "called"), ".1%")


def push_fold_display(result: PushFoldIcm | pd.DataFrame, for_people: bool) -> Display:
    """Of what an experiment file asks for: the equilibrium, or its bots' losses."""
    if isinstance(result, PushFoldIcm):
        return equilibrium_display(result, for_people)
    return Display([_loss_section(result)], result.attrs, f"{result.attrs['push_fold']}.")


def equilibrium_display(
    solved: PushFoldIcm,
    for_people: bool,
    losses: pd.DataFrame | None = None,
    position: str | None = None,
    after: str | None = None,
) -> Display:
    """People are spared a large game's later calls."""
    measured = [] if losses is None else [_loss_section(losses)]
    if for_people:
        return Display(measured, opening=as_text(solved, chosen_rows(solved, position, after)))
    sections = [
        Section("players", "", solved.players, is_in_csv=False),
        Section("summary", "", chosen_rows(solved, position, after, in_full=True), is_in_csv=False),
        Section("hands", "", by_hand(solved, position, after)),
    ]
    facts = {"exploitability": solved.exploitability, "exploitability_se": solved.exploitability_se}
    return Display([*sections, *measured], {"prizes": solved.prizes.tolist(), **facts})


def by_hand(solved: PushFoldIcm, position: str | None = None, after: str | None = None) -> pd.DataFrame:
    """A row for each decision and starting hand."""
    rows = chosen_rows(solved, position, after, in_full=True)
    tables = {"share": solved.ranges, "gain": solved.gains, "se": solved.gains_se}
    labels = rows[["position", "after", "rare"]].merge(solved.ranges.index.to_frame(index=False), how="cross")
    numbers = pd.DataFrame({name: table.to_numpy().T[rows.index].ravel() for name, table in tables.items()})
    return numbers.join(labels).set_index(["position", "after", "starting_hand"])


def _loss_section(losses: pd.DataFrame) -> Section:
    return Section("losses", _LOSS_TITLE, losses, _LOSS_FORMATS)
