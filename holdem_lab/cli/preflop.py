"""`holdem-lab preflop`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from holdem_lab.cli.options import Format, FormatOption, JobsOption, SeedOption
from holdem_lab.cli.output import print_result
from holdem_lab.cli.saving import GridPlotOption, check_outputs, save_grids
from holdem_lab.support.display import Section
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.text import counted

_MOST_COUNTS_IN_FULL = 2  # with more, the table for people keeps only the equities
_FORMATS = {"equity": ".2%", "win": ".2%", "tie": ".2%", "se": ".3%", "rank": "d"}


def preflop(
    opponents: Annotated[
        list[str] | None,
        typer.Option(help="Numbers of random hands to face, such as 3, 1,3 or 1-9.  [default: 1,3]", metavar="LIST"),
    ] = None,
    se: Annotated[float, typer.Option(help="The largest standard error allowed against two hands or more.")] = 0.0002,
    matrix: Annotated[
        bool, typer.Option("--matrix", help="Compute each starting hand's exact equity against each other instead.")
    ] = False,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    out: Annotated[Path | None, typer.Option(help="Write the table to this CSV file.")] = None,
    plot: GridPlotOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Compute the equity and rank of the 169 starting hands."""
    check_outputs(out, plot)
    if matrix:
        if opponents or plot:
            raise InputError("--matrix has one opponent and no grid; leave out --opponents and --plot")
        _matrix(jobs, out, form)
        return
    from holdem_lab.odds.tables.hand_tables import write_table
    from holdem_lab.odds.tables.preflop_compute import compute_preflop_table

    counts = _numbers(" ".join(opponents or ["1,3"]))
    table = compute_preflop_table(counts, se=se, seed=seed, jobs=jobs)
    if out:
        write_table(table, out)
    if plot:
        save_grids(plot, {f"Equity against {counted(n, 'random hand')}": table[f"equity_{n}"] for n in counts})
    notes = ["Against 1 hand the figures are exact."] if 1 in counts else []
    if counts != [1]:
        notes.append(f"The largest standard error of a sampled equity is {table.filter(like='se_').max().max():.6f}.")
    if form is Format.TABLE:
        table = table.sort_values(f"rank_{counts[0]}")
        table = table if len(counts) <= _MOST_COUNTS_IN_FULL else table.filter(like="equity_")
    formats = {column: _FORMATS[column.split("_")[0]] for column in table}
    print_result(form, Section("hands", "Starting hands against random hands", table, formats), note=" ".join(notes))


def _matrix(jobs: int | None, out: Path | None, form: Format) -> None:
    from holdem_lab.odds.tables.hand_tables import write_table
    from holdem_lab.odds.tables.heads_up import heads_up_matrix

    table = heads_up_matrix(recompute=True, jobs=jobs)
    if out:
        write_table(table, out)
    note = ""
    if form is Format.TABLE:
        table, note = table.iloc[:13, :13], "This is one corner. --out or --format csv gives all 169 x 169."
    print_result(form, Section("matrix", "The row's exact equity against the column", table), note=note)


def _numbers(text: str) -> list[int]:
    numbers: set[int] = set()
    for term in re.split(r"[\s,]+", re.sub(r"\s*-\s*", "-", text).strip(" ,")):
        if not re.fullmatch(r"[1-9](-[1-9])?", term):
            raise InputError(f"opponents: {shown(term)} is not a number from 1 to 9, or a span such as 1-9")
        first, last = sorted((int(term[0]), int(term[-1])))
        numbers.update(range(first, last + 1))
    return sorted(numbers)
