"""`holdem-lab check`."""

from typing import Annotated

import typer

from holdem_lab.cli.options import Format, FormatOption, SeedOption, whole_option
from holdem_lab.cli.output import print_display

commands = typer.Typer()
MADE_FAULTS = 1
_BOT_HELP = 'A file such as bot.toml, with command = ["node", "bot.js"], or my_bot.py:name. Naming it runs it.'


@commands.command(epilog="Example: holdem-lab check bot.toml")
def check(
    bot: Annotated[str, typer.Argument(help=_BOT_HELP)],
    tournaments: Annotated[int, whole_option(help="Of each kind; each lasts three or four hands.")] = 4,
    seed: SeedOption = 0,
    form: FormatOption = Format.TABLE,
) -> None:
    """Try a guest on awkward hands; print its faults, its speed and whether it repeats."""
    from holdem_lab.studies.checking import check

    result = check(bot, tournaments=tournaments, seed=seed)
    print_display(result._display, form, result)
    if len(result.faults):
        raise typer.Exit(MADE_FAULTS)
