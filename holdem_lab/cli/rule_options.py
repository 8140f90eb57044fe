"""The options that make up `Rules`, for every command that plays tournaments."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from holdem_lab.support.errors import InputError, shown

_OPTIONS: dict[str, tuple[type, str]] = {
    "seats": (int, "2 to 10.  [default: one for each bot]"),
    "stack": (int, "Starting chips.  [default: 1500]"),
    "small_blind": (int, "At the first level.  [default: 10]"),
    "big_blind": (int, "At the first level.  [default: 20]"),
    "ante": (int, "At the first level.  [default: 0]"),
    "big_blind_ante": (bool, "The big blind pays one ante for the table."),
    "blind_growth": (float, "What each new level multiplies the blinds by.  [default: 2]"),
    "levels": (str, "Every level instead, such as 10/20,25/50,50/100/10 (with an ante)."),
    "hands_per_level": (int, "How long a level lasts.  [default: 10]"),
    "payouts": (str, "Prizes from first place down, such as 50,30,20.  [default: winner takes all]"),
    "max_hands": (int, "After this many hands, places go by chips.  [default: 10000]"),
}
# Three digits that can only be the end of a number: no prize starts with 0, and a level has more than one number.
_SPLIT_NUMBERS = {"payouts": r"[0-9],0[0-9]{2}", "levels": r"[0-9],(0[0-9]{2}|[0-9]{3}(,|$))|^[0-9]+,[0-9]{3}"}


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the rule options in place of its `rules` argument, which receives those that were set."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := arguments.pop(name)) is not None}
        for name, split_number in _SPLIT_NUMBERS.items():
            if re.search(split_number, given.get(name, "")):
                raise InputError(f"{name}: in {shown(given[name])} commas part the list; write 1000, not 1,000")
        if "payouts" in given:
            given["payouts"] = _words("payouts", given["payouts"])
        if "levels" in given:
            given["levels"] = [_words("levels", level) for level in given["levels"].split(",")]
        command(**arguments, rules=given)

    parameters = [each for each in inspect.signature(command).parameters.values() if each.name != "rules"]
    for name, (kind, meaning) in _OPTIONS.items():
        option = typer.Option("--" + name.replace("_", "-"), help=meaning, show_default=False)
        annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


def _words(name: str, text: str) -> list[str]:
    """`Rules` reads each as a number."""
    words = [word.rstrip("%") for word in text.replace(",", " ").replace("/", " ").split()]
    try:
        for word in words:
            float(word)
    except ValueError:
        raise InputError(f"{name}: {shown(text)} is not a list of numbers; see --help for an example") from None
    return words
