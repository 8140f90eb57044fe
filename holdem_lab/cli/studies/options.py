"""Options that the commands of studies share."""

from pathlib import Path
from typing import Annotated, Any

import typer

FieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT", help="An opponent; repeat it for each.  [default: the five personalities]"),
]
FolderOption = Annotated[
    Path | None, typer.Option(help="A folder for the work and its result. The same command resumes it, or plays on.")
]
SkipInvalidOption = Annotated[
    bool, typer.Option("--skip-invalid", help="Leave out illegal, cut-off and unsupported hands.")
]


def game_options(field: list[str] | None, seed: int, rules: Any, jobs: int | None) -> dict[str, Any]:
    return {"field": field or None, "seed": seed, "rules": rules, "jobs": jobs}
