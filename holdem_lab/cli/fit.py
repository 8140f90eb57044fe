"""`holdem-lab fit`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from holdem_lab.cli.options import EncodingOption, Format, FormatOption, JobsOption, SeedOption
from holdem_lab.cli.output import Section, print_result
from holdem_lab.cli.saving import PlotOption, check_outputs, save_plot
from holdem_lab.support.text import printable

if TYPE_CHECKING:
    from holdem_lab.studies.fitting.result import Fit

commands = typer.Typer()
_MOST_ROWS = 8  # of each longer table, for people


@commands.command(epilog="Example: holdem-lab fit histories/ Hero --out hero.toml")
def fit(
    paths: Annotated[
        list[Path], typer.Argument(help="Hand histories, folders of them, or one stored run.", show_default=False)
    ],
    player: Annotated[str, typer.Argument(help="The player's name in those hands.", show_default=False)],
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Leave out illegal, cut-off and unsupported hands.")
    ] = False,
    seed: SeedOption = 0,
    name: Annotated[str | None, typer.Option(help="Of the fitted profile.  [default: PLAYER-fitted]")] = None,
    out: Annotated[Path | None, typer.Option(help="Save the fitted profile in this .toml file.")] = None,
    plot: PlotOption = None,
    jobs: JobsOption = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Find the profile that plays most like a recorded player."""
    import holdem_lab as hl
    from holdem_lab.runs.opening import opened_run
    from holdem_lab.studies.fitting.fit import checked_profile_file

    check_outputs(None, plot)
    out = None if out is None else checked_profile_file(out)
    found = hl.fit(opened_run(paths, skip_invalid, encoding), player, seed=seed, name=name, out=out, jobs=jobs)
    print_fit(found, form)
    save_plot(plot, "fit", found.agreement)
    saved = f"The fitted profile is in {out}." if out else "To save the fitted profile, add --out FILE.toml."
    print(printable(saved), file=sys.stderr)


def print_fit(found: "Fit", form: Format) -> None:
    agreement, changes, differences = found.agreement, found.changes, found.differences
    if form is Format.TABLE:
        agreement = agreement[["agreement", "low", "high"]]
        changes = changes[["before", "after"]].head(_MOST_ROWS)
        differences = differences[["choice", "player", "fitted", "decisions", "spot"]].head(_MOST_ROWS)
    formats = dict.fromkeys(agreement, ".1%") | {"before": "g", "after": "g", "player": ".0%", "fitted": ".0%"}
    sections = [
        Section("agreement", "Choices that agree, in the hands kept out (95% intervals)", agreement, formats),
        Section("changes", f"The fit is {found.base} with these changes, the largest first", changes, formats),
        Section("differences", "Where the player makes a choice more often than the fit", differences, formats),
    ]
    names = "verdict", "cautions", "nearest", "alike", "base", "hands", "kept_out"
    facts = {name: getattr(found, name) for name in names}
    told = (section for section in sections if form is not Format.TABLE or len(section.frame))
    print_result(form, *told, facts=facts | {"profile": found.bot.model_dump()}, note=found.verdict)
