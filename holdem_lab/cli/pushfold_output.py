"""Prints push/fold for any stacks, whether a command or an experiment file asked for it."""

from typing import TYPE_CHECKING

from holdem_lab.cli.options import Format
from holdem_lab.cli.output import print_result
from holdem_lab.support.display import Section

if TYPE_CHECKING:
    import pandas as pd

    from holdem_lab.odds.push_fold.result import PushFoldIcm

_LOSS_TITLE = "The share of the prizes that each bot gives up in one hand, against the equilibrium (95% intervals)"
_LOSS_FORMATS = dict.fromkeys(("push_loss", "call_loss", "loss", "se", "low", "high"), "z.3%")
_LOSS_FORMATS |= dict.fromkeys(("pushed", "called"), ".1%")


def print_equilibrium(
    solved: "PushFoldIcm",
    form: Format,
    losses: "pd.DataFrame | None" = None,
    position: str | None = None,
    after: str | None = None,
) -> None:
    """A table leaves out a large game's later calls, and the forms for programs leave out nothing."""
    from holdem_lab.odds.push_fold.result import as_text, chosen_rows

    measured = [] if losses is None else [_loss_section(losses)]
    if form is Format.TABLE:
        print(as_text(solved, chosen_rows(solved, position, after)), end="\n\n" if measured else "\n")
        print_result(form, *measured)
    elif form is Format.CSV:
        print_result(form, Section("hands", "", by_hand(solved, position, after)))
    else:
        facts = {"exploitability": solved.exploitability, "exploitability_se": solved.exploitability_se}
        tables = {
            "players": solved.players,
            "summary": chosen_rows(solved, position, after, in_full=True),
            "hands": by_hand(solved, position, after),
        }
        sections = [Section(key, "", frame) for key, frame in tables.items()]
        print_result(form, *sections, *measured, facts={"prizes": solved.prizes.tolist(), **facts})


def print_push_fold(result: "PushFoldIcm | pd.DataFrame", form: Format) -> None:
    """What an experiment file asks for: the equilibrium, or its bots' losses."""
    import pandas as pd

    if isinstance(result, pd.DataFrame):
        print_result(form, _loss_section(result), facts=result.attrs, note=f"{result.attrs['push_fold']}.")
    else:
        print_equilibrium(result, form)


def by_hand(solved: "PushFoldIcm", position: str | None = None, after: str | None = None) -> "pd.DataFrame":
    """A row for each decision and starting hand."""
    import pandas as pd

    from holdem_lab.odds.push_fold.result import chosen_rows

    rows = chosen_rows(solved, position, after, in_full=True)
    tables = {"share": solved.ranges, "gain": solved.gains, "se": solved.gains_se}
    labels = rows[["position", "after", "rare"]].merge(solved.ranges.index.to_frame(index=False), how="cross")
    numbers = pd.DataFrame({name: table.to_numpy().T[rows.index].ravel() for name, table in tables.items()})
    return numbers.join(labels).set_index(["position", "after", "starting_hand"])


def _loss_section(losses: "pd.DataFrame") -> Section:
    return Section("losses", _LOSS_TITLE, losses, _LOSS_FORMATS)
