"""The options that make up `Rules`, for every command that plays tournaments."""

import functools
import inspect
import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer

from holdem_lab.cli.options import whole, whole_option
from holdem_lab.support.errors import InputError, shown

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
    "max_hands": (
        int,
        "After this many hands, places go by chips, or a match's session ends.  [default: 10000, or 100]",
    ),
    "reset_stacks": (bool, "A match: every hand begins with the starting stacks, and scores are in bb/100."),
}
# How `match` words them. None hides one that it refuses, or implies.
_IN_A_MATCH: dict[str, str | None] = {
    "stack": "Chips at the start of every hand, or those of each seat, such as 1000,2000,500.  [default: by --depth]",
    "small_blind": "In chips.  [default: 10]",
    "big_blind": "In chips.  [default: 20]",
    "ante": "In chips.  [default: 0]",
    "max_hands": "The hands of a session, through which a bot keeps its memory.  [default: 100]",
    **dict.fromkeys(("blind_growth", "levels", "hands_per_level", "payouts", "reset_stacks")),
}
_SIX_SEATS = {"seats": "2 to 10.  [default: 6]"}
# A chart is of one hand, with the stacks of --depths.
_IN_A_CHART: dict[str, str | None] = {
    **_SIX_SEATS,
    **dict.fromkeys(("stack", "blind_growth", "hands_per_level", "max_hands", "reset_stacks")),
}
# A level has several numbers, so three digits alone between commas are the end of one.
_SPLIT_LEVEL = re.compile(r"[0-9],(0[0-9]{2}|[0-9]{3}(,|$))|^[0-9]+,[0-9]{3}")
_GROUPS_OF_THREE = re.compile(r"[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?")
_SURELY_ONE_NUMBER = re.compile(r"[0-9]{1,2},[0-9]{3}|.*,0[0-9]{2}.*|.*\..*")  # 1,500 or 100,000, but not 500,250
_LEADING_ZERO = r",0[0-9]{2}"  # which only the end of a number has, as in 1,000
_LONE_THOUSANDS = r"(^|,) ?[1-9],[0-9]{3}(,|$)"  # as in 2,500,1,500


def with_match_options(command: Callable[..., None]) -> Callable[..., None]:
    return with_rule_options(command, _IN_A_MATCH)


def with_solving_options(command: Callable[..., None]) -> Callable[..., None]:
    return with_rule_options(command, _SIX_SEATS)


def with_chart_options(command: Callable[..., None]) -> Callable[..., None]:
    return with_rule_options(command, _IN_A_CHART)


def with_rule_options(
    command: Callable[..., None], reworded: Mapping[str, str | None] | None = None
) -> Callable[..., None]:
    """Gives a command the rule options in place of its `rules` argument, which receives those that were set."""

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        given = {name: value for name in _OPTIONS if (value := arguments.pop(name)) is not None}
        if "stack" in given:
            given["stack"] = _stack(given["stack"].strip())
            if isinstance(given["stack"], list) and len(given["stack"]) > 1:
                given.setdefault("seats", len(given["stack"]))
        if "payouts" in given:
            given["payouts"] = listed_numbers("--payouts", given["payouts"])
        if "levels" in given:
            given["levels"] = _levels(given["levels"])
        command(**arguments, rules=given)

    parameters = [each for each in inspect.signature(command).parameters.values() if each.name != "rules"]
    parameters += [_parameter(name, (reworded or {}).get(name, usual)) for name, (_, usual) in _OPTIONS.items()]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper


@functools.cache
def _parameter(name: str, meaning: str | None) -> inspect.Parameter:
    kind, _ = _OPTIONS[name]
    make: Any = whole_option if kind is int else typer.Option
    more = {"metavar": "<int>[,...]"} if name == "stack" else {}
    option = make("--" + name.replace("_", "-"), help=meaning, hidden=not meaning, show_default=False, **more)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)


def _stack(text: str) -> int | list[int]:
    is_grouped = _GROUPS_OF_THREE.fullmatch(text)
    if is_grouped and not _SURELY_ONE_NUMBER.fullmatch(text):
        raise InputError(
            f"--stack: {text} may be one number or a list; write {text.replace(',', '')} for every seat, or "
            f"{text.replace(',', '/')} for a stack each"
        )
    return whole("--stack", text) if is_grouped or not re.search("[,/]", text) else listed_stacks("--stack", text)


def listed_stacks(option: str, text: str) -> list[int]:
    return [whole(option, word) for word in listed(option, text)]


def listed_numbers(option: str, text: str, may_be_thousands: bool = True) -> list[float]:
    """They need not be whole, and may be percentages."""
    words = listed(option, text.replace("%", ""), may_be_thousands)
    return [float(word) for word in _numbers(option, text, words)]


def listed(option: str, text: str, may_be_thousands: bool = True) -> list[str]:
    """Any list of numbers is parted by commas, or else by slashes or spaces, when a comma marks thousands."""
    is_spaced, words = re.search(r"/|[0-9] +[0-9]", text), []
    for word in (word.strip(",") for word in text.replace("/", " ").split()):
        is_grouped = word != text.strip(", ") and _GROUPS_OF_THREE.fullmatch(word)
        if is_grouped and may_be_thousands and (is_spaced or _SURELY_ONE_NUMBER.fullmatch(word)):
            words.append(word.replace(",", ""))
        elif "," in word and (is_spaced or is_grouped):
            raise InputError(f"{option}: in {shown(text)} a comma may part the list or a number; write 7.5,10,20")
        elif re.search(_LEADING_ZERO, word) or (may_be_thousands and re.search(_LONE_THOUSANDS, word)):
            way_out = 'write 1500,2000, or part it by spaces, as in "1,500 2,000" or "5 100"'
            raise InputError(f"{option}: in {shown(text)} commas part the list; {way_out}")
        else:
            words += filter(None, word.split(","))
    return words


def _levels(text: str) -> list[list[str]]:
    if _SPLIT_LEVEL.search(text):
        raise InputError(f"levels: in {shown(text)} commas part the list; write 1000, not 1,000")
    return [_numbers("levels", level, level.replace("/", " ").split()) for level in text.split(",")]


def _numbers(option: str, text: str, words: list[str]) -> list[str]:
    try:
        for word in words:
            float(word)
    except ValueError:
        raise InputError(f"{option}: {shown(text)} is not a list of numbers; see --help for an example") from None
    return words
