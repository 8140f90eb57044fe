"""`games=`: a mixture of games, for a learner or the solver."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from holdem_lab.bots.lineup import lineup
from holdem_lab.game.rules import Rules, seated_rules
from holdem_lab.game.table import MAX_SEATS, MIN_SEATS
from holdem_lab.support.errors import InputError, is_flat_list, shown
from holdem_lab.support.settings import Number, Settings, Whole

MAX_GAMES = 200


class GameSettings(Settings):
    """One entry of `games`."""

    rules: Any = None
    seats: Annotated[list[Annotated[Whole, Field(ge=MIN_SEATS, le=MAX_SEATS)]], Field(min_length=1)] | None = None
    share: Number = Field(default=1.0, gt=0, le=1e9)

    def tables(self, rules: object) -> list[object]:
        """The rules of each of its tables. If it has none of its own, they are those of the call."""
        given = rules if self.rules is None else self.rules
        if not self.seats:
            return [given]
        whole = seated_rules(given, MAX_SEATS)
        usual = whole.model_dump(exclude_defaults=True) | {"max_hands": whole.max_hands}  # a match has another default
        return [usual | {"seats": seats} for seats in self.seats]


def in_lists(value: Any) -> Any:
    """`games` is read twice, which would find a generator empty."""
    if isinstance(value, Mapping):
        return {key: list(each) if isinstance(each, Iterator) else each for key, each in value.items()}
    return list(map(in_lists, value)) if is_flat_list(value) else value


def games_arguments(games: object, rules: object) -> dict[str, Any]:
    """For `begin`, from arguments that `each_game` has checked."""

    def read(key: str, value: Any) -> Any:
        if value is None or key not in ("rules", "field") or isinstance(value, Rules):
            return value
        return Rules.from_mapping(value, key) if key == "rules" else lineup(value, key)

    entries = (
        [{key: read(key, value) for key, value in game.items()} for game in games] if is_flat_list(games) else None
    )
    return {"games": entries, "rules": read("rules", rules) or Rules()}


Entry = TypeVar("Entry", bound=GameSettings)
Made = TypeVar("Made")


def each_game(games: object, kind: type[Entry], make: Callable[[Entry], list[Made]]) -> list[Made]:
    """All that `make` gives for the entries, which are checked. None means one entry, with nothing of its own."""
    listed = [{}] if games is None else list(games) if is_flat_list(games) else []
    if not 1 <= len(listed) <= MAX_GAMES or not all(isinstance(each, Mapping) for each in listed):
        example = '[{"seats": [2, 6]}, {"rules": {"ante": 2}}]'
        raise InputError(f"games: must list 1 to {MAX_GAMES} dicts, such as {example}, not {shown(games)}")
    made: list[Made] = []
    for number, values in enumerate(listed):
        settings = kind.from_mapping({str(key): value for key, value in values.items()}, f"games[{number}]")
        try:
            made += make(settings)
        except InputError as error:
            raise InputError(f"games[{number}]: {error}" if games else error) from error.__cause__
    return made
