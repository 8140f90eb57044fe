"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the results.")]
SeedOption = Annotated[int, typer.Option(help="The same seed gives the same results.")]
JobsOption = Annotated[int | None, typer.Option(help="Workers to use.  [default: every core]", show_default=False)]
EncodingOption = Annotated[
    str | None, typer.Option(help="Of any text in the file that is not UTF-8, such as cp1251.", show_default=False)
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Play on the Dask cluster at this address, such as tcp://HOST:8786."),
]
