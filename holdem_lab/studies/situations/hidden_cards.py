"""What each player may hold, given what they have done, and deals from that."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.choices import CHOICE_KINDS, kinds_of
from holdem_lab.cards.deck import card_text, cards_in
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.odds.notation import Weights, parse_range
from holdem_lab.studies.situations.action_words import POSITION_WORDS
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.studies.situations.strategy import answers, usual_repeats
from holdem_lab.studies.situations.usual_reading import usual_reading
from holdem_lab.support.errors import InputError, is_flat_list, shown, whole_number

Ranges = dict[int, Weights]  # by seat
_KIND_OF_ACTION = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}
_TRIES_AT_A_TIME, _TRIAL_ROUNDS, _FITS_NEEDED = 4_096, 100, 10


def ranges_held(scene: Scene, setup: Setup, cards: object, given: object) -> tuple[Ranges, list[str]]:
    """A range for everyone dealt in, and a note for each opponent who is read in the default way."""
    stage, board = scene.stage, int(scene.stage.table["board"])
    if cards is None and scene.cards is None:
        raise InputError('cards: say what the player holds, such as "AhJd", or give a range such as "QQ+" or "random"')
    ranges = {stage.seat: _given_range("cards", scene.cards if cards is None else cards, board, "on the board")}
    dead = board | int(np.bitwise_and.reduce(HOLDING_MASKS[ranges[stage.seat] > 0]))
    for key, seat, text in _by_seat(scene, given):
        ranges[seat] = _given_range(f"ranges[{shown(key)}]", text, dead, "on the board or in the player's hand")
    if not _can_be_dealt(ranges):
        raise InputError("ranges: they need the same cards, so they can never or hardly ever be dealt; widen one")

    notes, is_left = [], HOLDING_MASKS & dead == 0
    inferred = {seat: _as_played(scene, setup, seat, is_left) for seat in scene.opponents() if seat not in ranges}
    # Whoever is still in the hand matters most, and so has the first claim on scarce cards.
    for seat in sorted(inferred, key=lambda seat: not stage.table["players"][seat]["live"]):
        if not inferred[seat].any() or not _can_be_dealt(ranges | {seat: inferred[seat]}):
            notes.append(_stand_in_note(scene, seat, setup.bots[seat].name, bool(inferred[seat].any())))
            inferred[seat] = usual_reading(stage.states["spot"], setup.charts, seat) * is_left
        ranges[seat] = inferred[seat]
    if notes and not _can_be_dealt(ranges):
        raise InputError("ranges: the players' actions all point to the same few cards; give some of them wider ranges")
    return ranges, notes


def _stand_in_note(scene: Scene, seat: int, bot: str, lacks_the_cards: bool) -> str:
    stage, who = scene.stage, scene.stage.position(seat)
    who += f" at index {stage.order().index(seat)}" * (len(stage.seats_called(who)) > 1)
    unless = ", but with cards that the others need" * lacks_the_cards
    return (
        f"{bot} would never have acted as the {who} did{unless}, so the default reading of ranges stands in; "
        "ranges= (--range) sets another."
    )


def _given_range(name: str, text: object, dead: int, where: str) -> Weights:
    if is_flat_list(text) and all(isinstance(each, str) for each in text):
        text = " ".join(text)
    try:
        weights = parse_range(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if not (left := weights * (HOLDING_MASKS & dead == 0)).any():
        taken = card_text(cards_in(dead & int(np.bitwise_or.reduce(HOLDING_MASKS[weights > 0]))))
        raise InputError(f"{name}: {shown(text)} needs {taken}, already {where}; no card can appear twice")
    return left


def _by_seat(scene: Scene, given: object) -> list[tuple[object, int, object]]:
    if given is None:
        return []
    if isinstance(given, str):
        stage = scene.stage
        return [
            (stage.position(seat), seat, given) for seat in scene.opponents() if stage.table["players"][seat]["live"]
        ]
    if not isinstance(given, Mapping):
        raise InputError(f'ranges: must give ranges by position, such as {{"BB": "QQ+"}}, not {shown(given)}')
    seats = [_seat_of(scene, key) for key in given]
    if len(set(seats)) < len(seats):
        raise InputError(f"ranges: two of {shown(list(given))} are the same player; give each one range")
    return list(zip(given, seats, given.values(), strict=True))


def _seat_of(scene: Scene, key: object) -> int:
    stage, order = scene.stage, scene.stage.order()
    if isinstance(key, str) and key not in map(str, range(MAX_SEATS)):
        seats = stage.seats_called(POSITION_WORDS.get(key.strip().lower(), ""))
        seats = seats or [seat for seat in order if scene.origin and stage.history.names[seat] == key]
    else:
        index = int(key) if isinstance(key, str) else key
        seats = [order[whole_number("ranges: an index in stacks", index, 0, len(order) - 1)]]
    if len(seats) != 1:
        known = ", ".join(f"{order.index(seat)} ({stage.position(seat)})" for seat in scene.opponents())
        cause = "is more than one player" if seats else "is nobody here"
        raise InputError(f"ranges: {shown(key)} {cause}; give an index or a position from {known}")
    if seats[0] == stage.seat:
        raise InputError(f"ranges: {shown(key)} is the player to act, whose range goes in cards")
    return seats[0]


def _as_played(scene: Scene, setup: Setup, seat: int, is_left: NDArray[np.bool_]) -> Weights:
    """How often the seat's bot takes the kinds of action that were taken, with each holding."""
    stage, weights = scene.stage, is_left.astype(np.float64)
    alone = scene.setup({seat: setup.bots[seat]}, setup.seed, [bot.name for bot in setup.bots])
    repeats = usual_repeats(alone)
    for step, (states, action) in enumerate(zip(stage.earlier, stage.actions, strict=True)):
        if action.seat == seat and len(holdings := np.flatnonzero(weights)):
            choices = answers(alone, states, stage.history, holdings, repeats, step * HOLDING_COUNT * repeats)
            weights[holdings] *= (kinds_of(choices) == CHOICE_KINDS.index(_KIND_OF_ACTION[action.action])).mean(axis=1)
    return weights


def _can_be_dealt(ranges: Ranges) -> bool:
    generator, fits = np.random.default_rng(0), 0
    return any((fits := fits + len(_fitting(ranges, generator))) >= _FITS_NEEDED for _ in range(_TRIAL_ROUNDS))


def dealt(ranges: Ranges, seed: int, numbers: range) -> NDArray[np.int64]:
    """A row of holdings by seat for each of a batch of deals."""
    generator = np.random.default_rng([seed, numbers.start])
    parts = [_fitting(ranges, generator)]
    while sum(map(len, parts)) < len(numbers):
        parts.append(_fitting(ranges, generator))
    return np.concatenate(parts)[: len(numbers)]


def _fitting(ranges: Ranges, generator: np.random.Generator) -> NDArray[np.int64]:
    """Draws each holding by itself and drops every deal with a clash, so that no seat has first pick of the cards."""
    deals, used = np.zeros((_TRIES_AT_A_TIME, MAX_SEATS), dtype=np.int64), np.zeros(_TRIES_AT_A_TIME, dtype=np.int64)
    for seat, weights in sorted(ranges.items()):
        totals = weights.cumsum()
        deals[:, seat] = (totals / totals[-1]).searchsorted(generator.random(len(deals)), side="right")
        masks = HOLDING_MASKS[deals[:, seat]]
        fits = masks & used == 0
        deals, used = deals[fits], (masks | used)[fits]
    return deals
