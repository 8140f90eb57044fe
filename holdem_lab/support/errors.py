"""The error for bad input, and checks that word it the same way everywhere."""

import difflib
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, SupportsInt, TypeGuard

MAX_SEED = 2**63 - 1
_SMALLEST_SE = 1e-5


class InputError(ValueError):
    """Something passed in cannot be used. The message names the thing, the cause and the way out."""


def shown(value: object, limit: int = 60) -> str:
    """A user's value as an error message quotes it: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The nearest of `choices` to a misspelt word, or all of them when none is near."""
    choices = list(choices)
    nearest = difflib.get_close_matches(str(word).lower()[:200], choices, n=1)
    return f'did you mean "{nearest[0]}"?' if nearest else "choose from " + ", ".join(choices)


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The choice that `value` spells, in any letter case."""
    choices = list(choices)
    if isinstance(value, str):
        for choice in choices:
            if choice.casefold() == value.strip().casefold():
                return choice
    raise InputError(f"{name}: {shown(value)} is not known; {suggestion(value, choices)}")


def whole_number(name: str, value: object, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`. A whole float such as 1e5 is accepted."""
    is_whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if is_whole and isinstance(value, SupportsInt) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name}: must be a whole number from {low:,} to {high:,}, not {shown(value)}")


def real_number(name: str, value: object, low: float, high: float) -> float:
    """`value` as a float from `low` to `high`. NaN is refused."""
    if isinstance(value, Real) and not isinstance(value, bool) and value <= high and not value < low:
        return float(value)
    raise InputError(f"{name}: must be a number from {low:g} to {high:g}, not {shown(value)}")


def yes_or_no(name: str, value: object) -> bool:
    """`value` as a bool. Text is refused, since "no" would count as true."""
    if isinstance(value, str) or value not in (True, False):
        raise InputError(f"{name}: must be True or False, not {shown(value)}")
    return bool(value)


def is_listed(value: object) -> TypeGuard[Iterable[Any]]:
    """Whether `value` holds items one after another. Text does not, nor does an array of no dimensions."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) != 0


def is_flat_list(value: object) -> TypeGuard[Iterable[Any]]:
    """`is_listed`, but not a mapping or a frame, which would give its labels and not its values."""
    return is_listed(value) and not isinstance(value, Mapping) and getattr(value, "ndim", 1) == 1


def checked_se(se: object) -> float:
    return real_number("se", se, _SMALLEST_SE, 1)


def checked_seed(seed: object) -> int:
    return whole_number("seed", seed, 0, MAX_SEED)
