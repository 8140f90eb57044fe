"""The run that `replay` and `export` work on: a stored one, hand histories, or one that the options describe."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from holdem_lab.cli.options import BOT_HELP, whole_option
from holdem_lab.support.errors import InputError

if TYPE_CHECKING:
    from holdem_lab.runs.source import Source

RunArgument = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="RUN_OR_BOTS",
        help="A stored run's folder, then any Python bots that it needs; or hand histories; or else the bots to "
        f"play, as for simulate. {BOT_HELP}  [default: the five personalities]",
        show_default=False,
    ),
]
RunSeedOption = Annotated[int | None, whole_option(help="As for simulate.  [default: 0]", show_default=False)]


def saved_source(
    words: list[str] | None, seed: int | None, preflop_table: Path | None, rules: Any, encoding: str | None
) -> "Source | None":
    """The stored run or hand histories that the first word names. None for bots."""
    import holdem_lab as hl
    from holdem_lab.bots.lineup import shipped_names

    first, *rest = words or [""]
    is_histories = _is_histories(first)
    if encoding is not None and not is_histories:
        raise InputError("--encoding: is for hand histories; a profile file takes it as in bold.toml:encoding=cp1251")
    if first.lower() in shipped_names():
        return None
    if ":" in os.path.splitdrive(first)[1] and not os.path.lexists(first):  # my_bot.py:function, or emil:name=a/b
        return None
    is_folder = os.path.isdir(first) or (Path(first).name != first and "." not in Path(first).name)  # noqa: PTH112
    if not (is_histories or is_folder):
        return None
    for name, value in {"seed": seed, "preflop_table": preflop_table, **rules}.items():
        if value is not None:
            raise InputError(f"--{name.replace('_', '-')}: {first} has its own settings, so leave this out")
    from holdem_lab.runs.storage.loading import load

    return (hl.read_hands([first, *rest], encoding=encoding) if is_histories else load(first, bots=rest))._source


def _is_histories(word: str) -> bool:
    """A file named like one, or a folder of those that is no stored run."""
    from holdem_lab.histories.files import ALL_SUFFIXES
    from holdem_lab.runs.storage.manifest import has_manifest

    if not os.path.isdir(word):  # noqa: PTH112
        return word.lower().endswith(ALL_SUFFIXES)
    return not has_manifest(Path(word)) and any(file.suffix.lower() in ALL_SUFFIXES for file in Path(word).rglob("*"))


def described_source(
    words: list[str] | None, seed: int | None, preflop_table: Path | None, rules: Any, numbers: range
) -> "Source":
    """The tournaments `numbers` of what `simulate` would play with the same options."""
    from holdem_lab.bots.lineup import lineup
    from holdem_lab.engine.setup import checked_setup
    from holdem_lab.runs.on_demand import PlayedOnDemand

    policies = lineup(words or None)
    return PlayedOnDemand(checked_setup(policies, rules=rules, seed=seed or 0, preflop_table=preflop_table), numbers)
