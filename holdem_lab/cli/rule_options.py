"""The options that make up `Rules`, for every command that plays tournaments."""

import functools
import inspect
import re
from collections.abc import Callable
from typing import Annotated, Any

import typer

from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.numerals import typed_whole_number

_OPTIONS: dict[str, tuple[type, str]] = {
    "seats": (int, "2 to 10.  [default: one for each bot]"),
    "stack": (str, "Starting chips, or those of each seat, such as 1000,2000,500 or 500/250.  [default: 1500]"),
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
_GROUPS_OF_THREE = re.compile(r"[0-9]{1,3}(,[0-9]{3})+(\.0*)?")
_SURELY_ONE_NUMBER = re.compile(r"[0-9]{1,2},[0-9]{3}|.*,0[0-9]{2}.*|.*\..*")
_SPLIT_STACK = re.compile(r",0[0-9]{2}|(^|,) ?[0-9],[0-9]{3}(,|$)")


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the rule options in place of its `rules` argument, which receives those that were set."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := arguments.pop(name)) is not None}
        for name in _SPLIT_NUMBERS:
            _refuse_split_number(name, given.get(name, ""))
        if "stack" in given:
            given["stack"] = _stack(given["stack"].strip())
            if isinstance(given["stack"], list) and len(given["stack"]) > 1:
                given.setdefault("seats", len(given["stack"]))
        if "payouts" in given:
            given["payouts"] = _words("payouts", given["payouts"])
        if "levels" in given:
            given["levels"] = [_words("levels", level) for level in given["levels"].split(",")]
        command(**arguments, rules=given)

    parameters = [each for each in inspect.signature(command).parameters.values() if each.name != "rules"]
    for name, (kind, meaning) in _OPTIONS.items():
        metavar = "<int>[,...]" if name == "stack" else None
        option = typer.Option("--" + name.replace("_", "-"), help=meaning, show_default=False, metavar=metavar)
        annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation))
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


def _stack(text: str) -> int | list[int]:
    is_grouped = _GROUPS_OF_THREE.fullmatch(text)
    if is_grouped and not _SURELY_ONE_NUMBER.fullmatch(text):
        raise InputError(
            f"--stack: {text} may be one number or a list; write {text.replace(',', '')} for every seat, or "
            f"{text.replace(',', '/')} for a stack each"
        )
    return _chips("--stack", text) if is_grouped or not re.search("[,/]", text) else listed_stacks("--stack", text)


def listed_stacks(option: str, text: str) -> list[int]:
    """Parted by commas, or else by slashes or spaces, and then a comma may mark thousands."""
    if re.search(r"/|[0-9,] +[0-9]", text):
        return [_chips(option, word.strip(",")) for word in text.replace("/", " ").split()]
    if _SPLIT_STACK.search(text):
        raise InputError(f"{option}: in {shown(text)} commas part the list; write 1500,2000 or 1,500/2,000")
    return [_chips(option, word) for word in text.split(",")]


def listed_numbers(name: str, text: str) -> list[float]:
    """Parted by commas, slashes or spaces. They need not be whole."""
    _refuse_split_number(name, text)
    if re.search(r"[0-9],[0-9]", text) and re.search(r"/|[0-9,] +[0-9]", text):
        raise InputError(f"{name}: in {shown(text)} a comma may part the list or a number; write 7.5,10,20")
    return [float(word) for word in _words(name, text)]


def _refuse_split_number(name: str, text: str) -> None:
    if re.search(_SPLIT_NUMBERS.get(name, _SPLIT_NUMBERS["payouts"]), text):
        raise InputError(f"{name}: in {shown(text)} commas part the list; write 1000, not 1,000")


def _chips(option: str, text: str) -> int:
    try:
        return typed_whole_number(text)
    except InputError as error:
        raise InputError(f"{option}: {error}") from None


def _words(name: str, text: str) -> list[str]:
    """`Rules` reads each as a number."""
    words = [word.rstrip("%") for word in text.replace(",", " ").replace("/", " ").split()]
    try:
        for word in words:
            float(word)
    except ValueError:
        raise InputError(f"{name}: {shown(text)} is not a list of numbers; see --help for an example") from None
    return words
