"""`holdem-lab league`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import (
    BotsArgument,
    Format,
    FormatOption,
    JobsOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import Section, print_result
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.support.parallel.cluster import on_cluster

if TYPE_CHECKING:
    from holdem_lab.studies.league.result import League

commands = typer.Typer()
_KIND_HELP = "heads-up, or table: each bot against a table full of another, with six seats unless --seats says."
_WIDEST_MATRIX = 12


@commands.command(epilog="Example: holdem-lab league champion ada@0.2 maniac --plot league.png")
@with_rule_options
def league(
    *,
    bots: BotsArgument = None,
    kind: Annotated[str, typer.Option(help=_KIND_HELP)] = "heads-up",
    tournaments: Annotated[int, whole_option(help="For each pairing.")] = 10_000,
    exploit: Annotated[
        bool, typer.Option("--exploit", help="Add what a fresh learner takes from each bot. Minutes for each.")
    ] = False,
    budget: Annotated[
        int | None, whole_option(help="Tournaments that each learner learns from.  [default: that of learn]")
    ] = None,
    seed: SeedOption = 0,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Rank bots against each other, and find who beats whom."""
    import holdem_lab as hl

    check_outputs(None, plot)
    game: dict[str, Any] = {"kind": kind, "tournaments": tournaments, "seed": seed, "rules": rules, "jobs": jobs}
    with on_cluster(scheduler):
        result = hl.league(bots or None, exploit=exploit, budget=budget, **game)
    print_league(result, form)
    save_plot(plot, "league", result)


def print_league(result: "League", form: Format) -> None:
    from holdem_lab.studies.league.result import caption, readable

    table, matrix = result.table, result.matrix
    if form is not Format.TABLE:
        facts = {"verdict": result.verdict, "cycles": result.cycles}
        print_result(form, Section("table", "", table), Section("matrix", "", matrix), facts=facts)
        return
    sections, names = [Section("table", caption(table), readable(table))], list(table.index)
    if len(names) <= _WIDEST_MATRIX:
        cells = matrix["prize"].map("{:.1%}".format) + matrix["beats"].map({True: "*", False: ""})
        square = cells.unstack(fill_value="-").loc[names, names].set_axis(names, axis=1)
        sections.append(Section("matrix", "Against each opponent (* clearly above a fair share)", square))
    print_result(form, *sections, note=result.verdict)
