"""Options that the commands of studies share."""

from typing import Annotated, Any

import typer

FieldOption = Annotated[
    list[str] | None,
    typer.Option(metavar="BOT", help="An opponent; repeat it for each.  [default: the five personalities]"),
]


def game_options(field: list[str] | None, seed: int, rules: Any, jobs: int | None) -> dict[str, Any]:
    return {"field": field or None, "seed": seed, "rules": rules, "jobs": jobs}
