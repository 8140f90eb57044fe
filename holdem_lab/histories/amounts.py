"""Amounts as hand histories write them, and as whole chips."""

from decimal import Decimal

from holdem_lab.game.table import MAX_CHIPS
from holdem_lab.support.errors import InputError, shown

Amount = int | Decimal
MAX_PLACES = 6
_CENTS = 2
_NOISE_PLACES = 9  # beyond these, digits are taken as a float's error, as in 0.30000000000000004


def checked_amount(name: str, value: object) -> Amount:
    """An int if it is whole."""
    if type(value) is int and 0 <= value <= MAX_CHIPS:
        return value
    if not (isinstance(value, Decimal) and value.is_finite() and 0 <= value <= MAX_CHIPS):
        written = str(value)[:60] if isinstance(value, Decimal) else shown(value)
        raise InputError(f"{name} must be an amount from 0 to {MAX_CHIPS:,}, not {written}")
    amount = round(value, _NOISE_PLACES).normalize()
    if _places(amount) > MAX_PLACES:
        raise InputError(f"{name} has more than {MAX_PLACES} decimal places: {amount:f}")
    return amount if _places(amount) else int(amount)


def places_for(amounts: list[Amount]) -> int:
    """The decimal places of a chip. Money is split to the cent, even where no amount happens to show one."""
    return max((max(_places(amount), _CENTS) for amount in amounts if type(amount) is not int), default=0)


def _places(amount: Amount) -> int:
    return max(-int(Decimal(amount).as_tuple().exponent), 0)


def amount_text(chips: int, places: int) -> str:
    return f"{Decimal(chips).scaleb(-places):f}" if places else str(chips)
