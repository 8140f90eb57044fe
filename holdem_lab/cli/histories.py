"""`holdem-lab import` and `holdem-lab export`."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import EncodingOption, Format, FormatOption, PreflopTableOption, whole_option
from holdem_lab.cli.rule_options import with_rule_options
from holdem_lab.cli.run_options import RunArgument, RunSeedOption, described_source, saved_source
from holdem_lab.cli.simulate import print_run
from holdem_lab.support.errors import InputError, whole_number
from holdem_lab.support.text import counted, printable

commands = typer.Typer()
_USUAL_TOURNAMENTS = 10_000


@commands.command("import", epilog="Example: holdem-lab import histories/ --skip-invalid --out runs/mine")
def import_hands(
    paths: Annotated[
        list[Path], typer.Argument(help="PokerStars, GGPoker or PHH files, or folders of them.", show_default=False)
    ],
    skip_invalid: Annotated[
        bool, typer.Option("--skip-invalid", help="Leave out and list illegal, cut-off and unsupported hands.")
    ] = False,
    min_players: Annotated[int, whole_option(help="Count only hands with this many dealt in.")] = 2,
    max_players: Annotated[int | None, whole_option(help="And with at most this many.", show_default=False)] = None,
    min_depth: Annotated[float, typer.Option(help="Count only players with this many big blinds.")] = 0,
    max_depth: Annotated[float | None, typer.Option(help="And with at most this many.", show_default=False)] = None,
    out: Annotated[
        Path | None, typer.Option(help="Store the hands in this folder, for report, replay, fit and export.")
    ] = None,
    encoding: EncodingOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Check hand histories against the rules; print how each player plays."""
    import holdem_lab as hl
    from holdem_lab.analysis.groups import HandFilter

    HandFilter(min_players, max_players, min_depth, max_depth)  # refuses bad bounds before the long work
    run = hl.read_hands(paths, skip_invalid=skip_invalid, encoding=encoding, out=out)
    for heading, notes in (("Skipped", run.skipped), ("Mismatch", run.mismatches)):
        for note in notes:
            print(f"{heading}: {printable(note)}", file=sys.stderr)
    if not run.tournaments:
        raise InputError("no hand could be imported")
    print_run(run, form, min_players, min_depth, max_players, max_depth)


@commands.command(epilog="Example: holdem-lab export --tournaments 100 --seed 1 --out hands.phhs")
@with_rule_options
def export(
    *,
    run: RunArgument = None,
    out: Annotated[Path, typer.Option(help="A .phhs file, a .phh file for one hand, or a new folder.")],
    tournaments: Annotated[
        int | None,
        whole_option(help="How many, from the first.  [default: all of a stored run, or 10000]", show_default=False),
    ] = None,
    tournament: Annotated[
        list[int] | None, whole_option(help="Instead, just this one. It can be repeated.", show_default=False)
    ] = None,
    seed: RunSeedOption = None,
    preflop_table: PreflopTableOption = None,
    encoding: EncodingOption = None,
    rules: Any,
) -> None:
    """Write hands as PHH hand histories."""
    from holdem_lab.engine.setup import MAX_TOURNAMENTS, checked_tournaments
    from holdem_lab.histories.phh.files import MAX_PHH_BYTES
    from holdem_lab.runs.exporting import export as export_hands

    if tournament and tournaments is not None:
        raise InputError("give either --tournaments or --tournament, not both")
    numbers: Any = tournament or None
    source = saved_source(run, seed, preflop_table, rules, encoding)
    if source is None:
        count = MAX_TOURNAMENTS if tournament else _USUAL_TOURNAMENTS if tournaments is None else tournaments
        source = described_source(run, seed, preflop_table, rules, range(checked_tournaments(count)))
    elif tournaments is not None:
        numbers = source.numbers[: whole_number("tournaments", tournaments, 1, len(source.numbers))]
    hands = export_hands(source, out, numbers)
    print(f"Wrote {counted(hands, 'hand')} to {printable(str(out))}")
    if out.is_file() and out.stat().st_size > MAX_PHH_BYTES:
        print(
            f"import reads files of up to {MAX_PHH_BYTES:,} bytes; export to a folder to read these back",
            file=sys.stderr,
        )
