"""How an experiment file names a bot, so that it is read back as the same bot under the same name."""

from pathlib import Path
from typing import Any

from holdem_lab.bots.guests.policy import Away, Guest
from holdem_lab.bots.mended.policy import Mended
from holdem_lab.bots.policy import Policy
from holdem_lab.bots.python.arguments import NO_VALUE, parameters_of
from holdem_lab.bots.python.files import FileBot, defined_in
from holdem_lab.bots.python.policy import Python
from holdem_lab.support.errors import InputError


def written_bot(bot: Policy, folder: Path) -> dict[str, Any]:
    """As a table of a file in `folder`. An error's message is to follow the bot's name."""
    written: Any
    match bot:
        case Away():
            raise InputError("it is a guest that was not supplied; pass it with load(folder, bots=[...])")
        case Mended():
            written = {"base": written_bot(bot.base, folder), "mends": bot.record()["mends"]}
        case Guest() if not bot.is_program:
            beneath = written_bot(bot.base, folder)
            written = bot.written(folder) | {"python": beneath}
        case Python(given=FileBot()):  # with no defaults spelt out, as its hash is of the arguments given
            written = {key: value for key, value in bot.written(folder).items() if key in ("base", *bot.arguments)}
        case Python():
            _refuse_unnamed(bot)
            written = bot.written(folder)
        case _:
            written = bot.written(folder)
    return ({"base": written} if isinstance(written, str) else written) | {"name": bot.name}


def _refuse_unnamed(bot: Python) -> None:
    path, _, code = defined_in(bot.given)
    if not path:
        raise InputError("it is not defined at the top of a module; move it to one, as my_bots.py:function")
    usual, plain = parameters_of(code), bot.record().get("parameters", {})
    lost = [
        name
        for name, each in bot.parameters().items()
        if name not in plain and each.value is not getattr(usual.get(name), "value", NO_VALUE)
    ]
    if lost := lost + bot._lost_in_a_copy:
        raise InputError(f"a file cannot hold its {', '.join(lost)}; make that the default in its code")
