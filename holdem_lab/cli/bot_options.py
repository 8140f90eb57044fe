"""Bots as the command line names them."""

from typing import TYPE_CHECKING, Annotated

import typer

from holdem_lab.support.errors import InputError, shown

if TYPE_CHECKING:
    from holdem_lab.bots.lineup import Bot

BOT_HELP = (
    "A bot is a profile (ada, bruno, cleo, dara, emil, champion), a baseline (caller, folder, maniac, random), a "
    "profile file (bold.toml), a profile with changes (emil:name=bold,bluff=0.3) or your own (my_bot.py:function)."
)
BotsArgument = Annotated[
    list[str] | None, typer.Argument(help=f"{BOT_HELP}  [default: the five personalities]", show_default=False)
]


def parse_bot(text: str) -> "Bot":
    from holdem_lab.bots.heuristic.profile import profile

    base, colon, listed = text.rpartition(":")
    if not colon or "=" not in listed:
        return text
    changes = {}
    for change in listed.split(","):
        name, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"{shown(text)}: write each change as parameter=value, such as emil:bluff=0.3")
        changes[name.strip()] = value.strip()
    return profile(base, **changes)


def parse_bots(texts: list[str] | None) -> "list[Bot] | None":
    return [parse_bot(text) for text in texts] if texts else None
