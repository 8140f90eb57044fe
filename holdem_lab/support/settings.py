"""The base of every validated, frozen group of settings."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from holdem_lab.support.errors import InputError, shown, suggestion
from holdem_lab.support.numerals import AmbiguousFloat, typed_whole_number


def _not_a_bool(value: object) -> object:
    if isinstance(value, bool | np.bool_):
        raise ValueError(f"must be a number, not {value}")
    return value


def _as_typed(value: object) -> object:
    text = value.text if isinstance(value, AmbiguousFloat) else value
    return typed_whole_number(text) if isinstance(text, str) else _not_a_bool(value)


def _plain_float(value: object) -> object:
    return float(value) if isinstance(value, AmbiguousFloat) else _not_a_bool(value)


Whole = Annotated[int, BeforeValidator(_as_typed)]
Number = Annotated[float, BeforeValidator(_plain_float)]


class Settings(BaseModel):
    """Refuses unknown keys, NaN and values out of range with an `InputError` that names the key."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    def __init__(self, /, **values: Any) -> None:
        try:
            super().__init__(**values)
        except ValidationError as error:
            raise InputError(_explain(error.errors()[0])) from None

    # Tells pydantic to validate nested settings itself, so that an error carries the whole path to its key.
    __init__.__pydantic_base_init__ = True  # type: ignore[attr-defined]

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any], source: object) -> Self:
        """Builds the settings, and starts any error with where they came from."""
        try:
            return cls(**values)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, Mapping) else ():
            if key not in cls.model_fields:
                context = {"key": key, "hint": suggestion(key, cls.model_fields)}
                raise PydanticCustomError("unknown_key", "no such parameter; {hint}", context)
        return values


def _explain(error: ErrorDetails) -> str:
    location = list(error["loc"])
    if error["type"] == "unknown_key":
        location.append(error["ctx"]["key"])
        cause = error["msg"]
    elif error["type"] == "value_error":
        cause = str(error["ctx"]["error"])
    elif error["type"] == "missing":
        cause = "is missing"
    else:
        cause = f"{error['msg'].replace('Input should', 'must')}, not {shown(error['input'])}"
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
    return f"{path}: {cause}" if path else cause
