"""`holdem-lab equity`, and the list of commands that compute odds and play no tournament."""

from typing import Annotated

import typer

from holdem_lab.cli.casino import casino
from holdem_lab.cli.options import Format, FormatOption, JobsOption, SeedOption
from holdem_lab.cli.output import print_result
from holdem_lab.cli.preflop import preflop
from holdem_lab.cli.pushfold import pushfold
from holdem_lab.support.display import Section


def equity(
    hands: Annotated[
        list[str],
        typer.Argument(
            help="One for each of 2 to 10 players: AhKh, QQ+, A2s-A5s, AKs:0.5, 20% or random. Quote any with spaces."
        ),
    ],
    board: Annotated[str, typer.Option(help="Three, four or five cards.")] = "",
    dead: Annotated[str, typer.Option(help="Cards known to be out of the deck.")] = "",
    exact: Annotated[
        bool | None,
        typer.Option("--exact/--sample", help="Play out every deal, or sample.  [default: exact when that is cheap]"),
    ] = None,
    se: Annotated[float, typer.Option(help="The largest standard error allowed when sampling.")] = 0.0005,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    form: FormatOption = Format.TABLE,
) -> None:
    """Compute the all-in equity of hands or ranges."""
    from holdem_lab.odds.equity.calculator import equity as equity_of

    table = equity_of(hands, board, dead, exact=exact, se=se, seed=seed, jobs=jobs, progress=True)
    is_exact = table["exact"].all()
    if form is Format.TABLE:
        table = table.drop(columns=["exact", "se"] if is_exact else "exact")
    formats = {"equity": ".2%", "win": ".2%", "tie": ".2%", "se": ".3%"}
    note = "Exact: every deal was played out." if is_exact else f"Sampled with seed {seed}; se is the standard error."
    print_result(form, Section("players", f"Equity on {board}" if board else "Equity", table, formats), note=note)


commands = typer.Typer()
commands.command(epilog="Example: holdem-lab preflop --opponents 1,3 --out table.csv --plot grid.png")(preflop)
commands.command(epilog='Example: holdem-lab equity AhKh "QQ+,AKs:0.5" --board 2h7h9c')(equity)
commands.command(epilog="Example: holdem-lab pushfold --stacks 10,20,30 --payouts 50,30,20 --plot ranges.png")(pushfold)
commands.command(epilog="Example: holdem-lab casino --rounds 100000 --strategy pairs")(casino)
