"""Bots as the command line names them."""

from typing import Annotated

import typer

BOT_HELP = (
    "A bot is a profile (ada, bruno, cleo, dara, emil, champion), the learned shark, a baseline "
    "(caller, folder, maniac, random), a file (bold.toml, bot.npz), a profile with changes (emil:name=bold,bluff=0.3) "
    "or your own (my_bot.py:function, bots.py:Bubble:fear=2). ada@0.2 is Ada as release 0.2 shipped her."
)
BotsArgument = Annotated[
    list[str] | None, typer.Argument(help=f"{BOT_HELP}  [default: the five personalities]", show_default=False)
]
