"""Numbers as people type them."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation
from typing import Self

from holdem_lab.support.errors import InputError, shown

_GROUPED = re.compile(r"[-+]?[1-9][0-9]{0,2}([, '’])[0-9]{3}(?:\1[0-9]{3})*(?:\.0{1,2})?")
_POINT_AND_THREE_DIGITS = re.compile(r"[-+]?[1-9][0-9_]*(?:\.[0-9]{3})+")
_MOST_DIGITS = 30


class AmbiguousFloat(float):
    """One such as 10.000, which keeps its text: where a whole number is wanted, it may mean ten thousand."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __getnewargs__(self) -> tuple[str]:  # type: ignore[override]
        return (self.text,)


def written_float(text: str) -> float:
    return AmbiguousFloat(text) if _POINT_AND_THREE_DIGITS.fullmatch(text) else float(text)


def typed_whole_number(text: str) -> int:
    """The number that 1000, 1,000, 1 000, 1_000 or 1e3 stands for. An error leaves the caller to name the thing."""
    plain = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if len(plain) <= 2 * _MOST_DIGITS:
        if _POINT_AND_THREE_DIGITS.fullmatch(plain):
            raise InputError(
                f"{plain} is ambiguous, as a point can mark thousands or decimals; write a whole number without one, "
                f"such as {plain.replace('.', '')} or {plain.partition('.')[0]}"
            )
        try:
            number = Decimal(plain.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(plain)) else plain)
            if number.is_finite() and abs(number.adjusted()) < _MOST_DIGITS and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
    raise InputError(f"must be a whole number, such as 1000, 1,000 or 1e3, not {shown(text)}")
