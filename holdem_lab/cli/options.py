"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from holdem_lab.support.errors import InputError
from holdem_lab.support.numerals import typed_whole_number


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def whole_option(*names: str, metavar: str = "<int>", **settings: Any) -> Any:
    """`typer.Option` for an int or a list of them. It reads 1,000 and 1e4, and refuses 10.000."""
    return typer.Option(*names, parser=str, callback=_as_whole, metavar=metavar, **settings)


def _as_whole(param: typer.CallbackParam, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [whole(param.opts[0], each) for each in value]
    return None if value is None else whole(param.opts[0], value)


def whole(option: str, text: object) -> int:
    try:
        return typed_whole_number(str(text))
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


BOT_HELP = (
    "A bot is a profile (ada, bruno, cleo, dara, emil, champion), a learned one (shark, fortress), a solved one "
    "(blueprint), a baseline (caller, folder, maniac, random), a file (bold.toml, bot.npz), a profile with changes "
    "(emil:name=bold,bluff=0.3) or your own (my_bot.py:function, bots.py:Bubble:fear=2). ada@0.2 is Ada as release "
    "0.2 shipped her."
)
BotsArgument = Annotated[
    list[str] | None, typer.Argument(help=f"{BOT_HELP}  [default: the five personalities]", show_default=False)
]
PreflopTableOption = Annotated[Path | None, typer.Option(help="A CSV table for the bots to play from.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the results.")]
SeedOption = Annotated[int, whole_option(help="The same seed gives the same results.")]
JobsOption = Annotated[int | None, whole_option(help="Workers to use.  [default: every core]", show_default=False)]
EncodingOption = Annotated[
    str | None, typer.Option(help="Of any text in the file that is not UTF-8, such as cp1251.", show_default=False)
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address, such as tcp://HOST:8786."),
]
