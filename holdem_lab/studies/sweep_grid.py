"""A sweep's grid: the settings of a bot, and the games that each of them plays."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from holdem_lab.analysis.columns import is_game_axis
from holdem_lab.bots.policy import Policy
from holdem_lab.engine.setup import Setup
from holdem_lab.game.rules import Rules
from holdem_lab.studies.arena import column_for, game_of, study_setup
from holdem_lab.studies.fields import in_order, named_fields
from holdem_lab.support.errors import InputError, is_flat_list, one_of, shown

MAX_SETTINGS = 2_000
_BLINDS = {"small_blind", "big_blind"}
_NONE = "none"  # a rule that is not set, in a frame or an experiment file
_ALWAYS_GIVEN = {"reset_stacks", *_BLINDS}

# A parameter or a rule lists its values. "field" and "rules" map names to theirs.
Axes = dict[str, Any]


class Grid(NamedTuple):
    arguments: dict[str, Any]  # the grid, field, rules and seed, as they were read
    settings: list[Policy]
    unchanged: int | None  # which of them is the bot as it was given
    games: list[Setup]  # with that bot as the candidate
    labels: pd.DataFrame  # a row for each combination, indexed by its game and setting


def checked_grid(grid: object, start: Policy, field: object, rules: object, seed: object) -> Grid:
    axes, rules = _checked_axes(grid, start), _checked_rules(rules)
    own = {name: values for name, values in axes.items() if name in start.parameters()}
    of_games = {name: values for name, values in axes.items() if name not in own}
    if "field" in of_games and field is not None:
        raise InputError("field: the grid lists the fields, so leave this out")
    settings = [start.changed(values) for values in _combinations(own)]
    games = [_game(start, of_games, chosen, field, rules, seed) for chosen in _combinations(of_games)]
    if len({game.score.column for game in games}) > 1:
        raise InputError("grid: matches and sit-and-gos are scored in different units; give each a sweep of its own")

    values = [each.values(own) for each in settings]
    names = [_game_labels(chosen, game) for chosen, game in zip(_combinations(of_games), games, strict=True)]
    # As text, since a Python bot's own value may be one that cannot be hashed.
    if any(len(set(map(repr, each))) < len(each) for each in (values, names)):
        raise InputError("grid: a value is given twice")
    unchanged = next((row for row, each in enumerate(values) if repr(each) == repr(start.values(own))), None)

    for name in axes.keys() & own:
        axes[name] = list(dict.fromkeys(each[name] for each in values))
    for name in (name for name in of_games if name.startswith("rules.")):
        played = (getattr(game.rules, name.removeprefix("rules.")) for game in games)
        axes[name] = list(dict.fromkeys(map(_or_none, played)))

    places = np.arange(len(games) * len(settings)).reshape([len(each) for each in (of_games | own).values()])
    rows = places.transpose([[*of_games, *own].index(name) for name in axes]).ravel()
    index = pd.MultiIndex.from_arrays(np.divmod(rows, len(settings)))
    labels = pd.DataFrame([names[game] | values[setting] for game, setting in index], index=index)[list(axes)]
    labels = labels.astype({name: str for name in of_games if labels[name].dtype == object})  # 100 beside "100/200"
    labels = labels.rename(columns=lambda name: column_for(name, games[0].score))
    arguments = game_of(games[0]) | {"grid": axes} | ({"rules": rules} if of_games else {})
    if "field" in of_games:
        arguments |= {"field": None, "grid": axes | {"field": in_order(axes["field"])}}
    return Grid(arguments, settings, unchanged, games, labels)


def _checked_rules(rules: object) -> Rules:
    """With `seats` as it was given, since each field may have a table of its own size."""
    if rules is not None and not isinstance(rules, Rules | Mapping):
        raise InputError(f"rules: must be a Rules, such as Rules(seats=6), not {shown(rules)}")
    return Rules(**{str(name): value for name, value in dict(rules or {}).items()})


def _combinations(axes: Axes) -> Iterator[dict[str, Any]]:
    return (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))


def _checked_axes(grid: object, bot: Policy) -> Axes:
    if not isinstance(grid, Mapping) or not grid:
        raise InputError(
            f'grid: give at least one parameter and its values, such as {{"bluff": [0, 0.1]}}, not {shown(grid)}'
        )
    axes: Axes = {}
    for given, values in _undotted(grid):
        is_of_games = is_game_axis(given) and given not in bot.parameters()
        name, checked = _game_axis(given, values) if is_of_games else _parameter_axis(given, values, bot)
        if name in axes:
            raise InputError(f"grid: {name} is given twice")
        axes[name] = checked
    if (size := math.prod(map(len, axes.values()))) > MAX_SETTINGS:
        raise InputError(f"grid: {size:,} settings are more than the limit of {MAX_SETTINGS:,}; try tune instead")
    # These come last, as they do in an experiment file, so that it repeats the rows in their order.
    named = {name: axes.pop(name) for name in ("rules", "field") if isinstance(axes.get(name), dict)}
    return axes | named


def _undotted(grid: Mapping[Any, Any]) -> Iterator[tuple[Any, Any]]:
    """TOML reads `rules.seats = [2, 6]` as a table inside a table."""
    for name, values in grid.items():
        if name == "rules" and isinstance(values, Mapping) and values and not any(map(_are_rules, values.values())):
            yield from ((f"rules.{rule}", listed) for rule, listed in values.items())
        else:
            yield name, values


def _are_rules(value: object) -> bool:
    return isinstance(value, Rules | Mapping)


def _parameter_axis(name: object, values: object, bot: Policy) -> tuple[str, list[Any]]:
    if name in Rules.model_fields and name not in bot.parameters():
        raise InputError(f'grid: {name} is a rule, so call it "rules.{name}"')
    parameter = bot.parameter_called(name, "grid")
    listed = list(values) if is_flat_list(values) else []
    if not listed or not all(np.isscalar(value) for value in listed):
        raise bot.refusal(f"grid: {parameter} needs a list of at least one value, not {shown(values)}")
    return parameter, listed


def _game_axis(name: str, values: Any) -> tuple[str, Any]:
    if name == "field":
        return name, named_fields(values, "grid: field")
    if name == "rules":
        if not isinstance(values, Mapping) or not values or not all(map(_are_rules, values.values())):
            example = '{"turbo": Rules(hands_per_level=3), "usual": Rules()}'
            raise InputError(f"grid: rules needs a dict of rules by name, such as {example}, not {shown(values)}")
        return name, {str(key): _changes_in(each) for key, each in values.items()}
    name = "rules." + one_of("grid: rules", name.removeprefix("rules."), Rules.model_fields)
    if not (listed := list(values) if is_flat_list(values) else []):
        raise InputError(f"grid: {name} needs a list of at least one value, not {shown(values)}")
    return name, listed


def _changes_in(rules: Rules | Mapping[str, Any]) -> dict[str, Any]:
    given = rules.model_dump(exclude_unset=True) if isinstance(rules, Rules) else rules
    return {name: _or_none(value) for name, value in given.items()}


def _or_none(rule: Any) -> Any:
    return _NONE if rule is None else rule


def _game(start: Policy, axes: Axes, chosen: dict[str, Any], field: object, rules: Rules, seed: object) -> Setup:
    usual = Rules(reset_stacks=rules.reset_stacks)  # left out, as the defaults of a match are others
    values = {name: value for name, value in rules if value != getattr(usual, name) or name in _ALWAYS_GIVEN}
    single = {name.removeprefix("rules."): value for name, value in chosen.items() if name.startswith("rules.")}
    for changes in (axes["rules"][chosen["rules"]] if "rules" in chosen else {}, single):
        # As in `Rules`, one blind alone sets both.
        values = {name: value for name, value in values.items() if name not in _BLINDS or not _BLINDS & set(changes)}
        values |= {name: None if isinstance(each, str) and each == _NONE else each for name, each in changes.items()}
    try:
        return study_setup(start, axes["field"][chosen["field"]] if "field" in chosen else field, values, seed)
    except InputError as error:
        game = " and ".join(f"{name} {shown(value)}" for name, value in chosen.items())
        raise InputError(f"grid: with {game}: {error}" if chosen else error) from error.__cause__


def _game_labels(chosen: dict[str, Any], game: Setup) -> dict[str, Any]:
    return {
        name: _cell(getattr(game.rules, name.removeprefix("rules."))) if name.startswith("rules.") else value
        for name, value in chosen.items()
    }


def _cell(rule: Any) -> Any:
    """A list is text, as the command line takes it, so that rows can be grouped by it and written to a file."""
    if not isinstance(rule, tuple):
        return _or_none(rule)
    return ",".join(map(_cell, rule)) if isinstance(rule[0], tuple) else "/".join(f"{each:.15g}" for each in rule)
