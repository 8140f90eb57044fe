"""`holdem-lab simulate` and `report`: plays a run, and sums it up."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import (
    BotsArgument,
    Format,
    FormatOption,
    JobsOption,
    PreflopTableOption,
    SchedulerOption,
    SeedOption,
    whole_option,
)
from holdem_lab.cli.output import fault_sections, print_result
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.saving import check_outputs
from holdem_lab.support.display import Section
from holdem_lab.support.parallel.cluster import on_cluster
from holdem_lab.support.text import printable

if TYPE_CHECKING:
    from holdem_lab.runs.run import Run

commands = typer.Typer()


@commands.command(epilog="Example: holdem-lab simulate ada bruno emil:name=bold,bluff=0.3 --seats 6 --payouts 65,35")
@with_rule_options
def simulate(
    *,
    bots: BotsArgument = None,
    tournaments: Annotated[int, whole_option(help="How many to play.")] = 10_000,
    seed: SeedOption = 0,
    log: Annotated[str, typer.Option(help="What to record: standings, hands or actions.")] = "hands",
    luck: Annotated[bool, typer.Option("--luck", help="Take card luck out of the win rates.")] = False,
    preflop_table: PreflopTableOption = None,
    jobs: JobsOption = None,
    out: Annotated[
        Path | None, typer.Option(help="Stream the run into this folder. The same command again resumes it.")
    ] = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TABLE,
    rules: Any,
) -> None:
    """Play sit-and-gos; print who wins and how each bot plays."""
    import holdem_lab as hl

    with on_cluster(scheduler):
        run = hl.simulate(
            bots or None,
            tournaments=tournaments,
            seed=seed,
            rules=rules,
            log=log,
            luck=luck,
            preflop_table=preflop_table,
            jobs=jobs,
            out=out,
        )
    print_run(run, form)


@commands.command(epilog="Example: holdem-lab report runs/bold --out bold.html")
def report(
    run: Annotated[Path, typer.Argument(help="A stored run: the folder that --out named.", show_default=False)],
    out: Annotated[Path, typer.Option(help="The page to write.")] = Path("report.html"),
) -> None:
    """Write a stored run's settings, tables and plots as one HTML page."""
    from holdem_lab.runs.storage.loading import load

    check_outputs(out, None)
    load(run).report(out)
    print(f"Wrote {printable(str(out))}")


def print_run(
    run: "Run",
    form: Format,
    min_players: int = 2,
    min_depth: float = 0,
    max_players: int | None = None,
    max_depth: float | None = None,
) -> None:
    source, sections, notes = run._source, [], []
    title = f"Who wins: {source.describe()} (95% intervals{', luck taken out' if source.luck else ''})"
    if source.score.is_match:
        won = run.winnings(adjust=source.luck).sort_values(source.score.column, ascending=False, kind="stable")
        won = won.loc[:, :"mbb_per_hand"] if form is Format.TABLE else won
        sections.append(Section("winnings", title, won, dict.fromkeys(won.columns[1:], "z,.1f")))
    elif source.has("standings"):
        rates = run.win_rates(adjust=source.luck).sort_values("win_rate", ascending=False, kind="stable")
        sections.append(Section("win_rates", title, rates, dict.fromkeys(rates.columns[1:], ".2%")))
        if capped := source.capped():
            notes.append(f"{capped:,} tournaments reached the limit on hands, so their places went by chips.")
    if source.has("player_hands"):
        styles = run.styles(min_players, min_depth, max_players=max_players, max_depth=max_depth)
        is_filtered = (min_players, min_depth, max_players, max_depth) != (2, 0, None, None)
        bounds = f"{_span(min_players, max_players)} players, {_span(min_depth, max_depth)} big blinds"
        scope = bounds if is_filtered else "all hands"
        title = f"How each plays ({scope if sections else f'{source.describe()}; {scope}'})"
        if form is Format.TABLE and not source.has("standings"):  # real players' samples differ a hundredfold
            hands = run.chips_won(min_players, min_depth, max_players=max_players, max_depth=max_depth)["hands"]
            styles = hands.sort_values(ascending=False, kind="stable").to_frame().join(styles)
        formats = dict.fromkeys(styles.columns, ".1%") | {"hands": ",", "af": ".2f"}
        sections.append(Section("styles", title, styles, formats))
    facts = {"tournaments": run.tournaments, "seed": run.seed, "behaviour_version": run.behaviour_version}
    facts |= {"luck_adjusted": source.luck, "partial": source.partial}
    print_result(form, *sections, *fault_sections(run, form), facts=facts, note="\n".join(notes))


def _span(least: float, most: float | None) -> str:
    return f"{least:g}+" if most is None else f"{least:g} to {most:g}"
