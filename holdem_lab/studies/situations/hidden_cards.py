"""What each player may hold, given what they have done, and deals from that."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, chain, islice

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.python.adviser import usual_reader
from holdem_lab.bots.python.choices import CHOICE_KINDS, kinds_of
from holdem_lab.cards.deck import card_text, cards_in
from holdem_lab.cards.holdings import HOLDING_COUNT, HOLDING_MASKS, STARTING_HAND_OF
from holdem_lab.engine.setup import Setup
from holdem_lab.game.table import MAX_SEATS
from holdem_lab.odds.notation import Weights, parse_range
from holdem_lab.reading.ranges import new_mind, read_range
from holdem_lab.studies.situations.action_words import POSITION_WORDS
from holdem_lab.studies.situations.scene import Scene
from holdem_lab.studies.situations.stage import Stage
from holdem_lab.studies.situations.strategy import answers, usual_repeats
from holdem_lab.support.compiling.kernel import One, kernel
from holdem_lab.support.compiling.lock import call_in_turn
from holdem_lab.support.errors import InputError, is_flat_list, shown, whole_number

Ranges = dict[int, Weights]  # by seat
_KIND_OF_ACTION = {"fold": "fold", "check": "call", "call": "call", "bet": "raise", "raise": "raise"}
_TRIES_AT_A_TIME, _TRIAL_ROUNDS, _FITS_NEEDED = 4_096, 100, 10
_SLOTS = 2**14  # a power of two, so that multiplying by it is exact
_CROWD = 4  # players who have put in half their chips
_BRIEFLY = 2  # askings with each holding


def ranges_held(scene: Scene, setup: Setup, cards: object, given: object) -> tuple[Ranges, list[str]]:
    """A range for everyone dealt in, and a note for each opponent who is read in the default way."""
    stage, board = scene.stage, int(scene.stage.table["board"])
    if cards is None and scene.cards is None:
        raise InputError('cards: say what the player holds, such as "AhJd", or give a range such as "QQ+" or "random"')
    ranges = {stage.seat: _given_range("cards", scene.cards if cards is None else cards, board, "on the board")}
    dead = board | int(np.bitwise_and.reduce(HOLDING_MASKS[ranges[stage.seat] > 0]))
    for key, seat, text in _by_seat(scene, given):
        ranges[seat] = _given_range(f"ranges[{shown(key)}]", text, dead, "on the board or in the player's hand")
    if not can_be_dealt(ranges):
        raise InputError("ranges: they need the same cards, so they can never or hardly ever be dealt; widen one")

    notes, is_left = [], HOLDING_MASKS & dead == 0
    inferred = {seat: _as_played(scene, setup, seat, is_left) for seat in scene.opponents() if seat not in ranges}
    # Whoever is still in the hand matters most, and so has the first claim on scarce cards.
    for seat in sorted(inferred, key=lambda seat: not stage.table["players"][seat]["live"]):
        if not inferred[seat].any() or not can_be_dealt(ranges | {seat: inferred[seat]}):
            notes.append(_stand_in_note(scene, seat, setup.bots[seat].name, bool(inferred[seat].any())))
            inferred[seat] = _usual_reading(stage.states["spot"], setup.charts, seat) * is_left
        ranges[seat] = inferred[seat]
    if notes and not can_be_dealt(ranges):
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
    for step, action in enumerate(stage.actions):
        if action.seat == seat and len(holdings := np.flatnonzero(weights)):
            weights[holdings] *= _chances(alone, stage, step, holdings)
    return weights


def _chances(setup: Setup, stage: Stage, step: int, holdings: NDArray[np.int64]) -> Weights:
    """Of the kind of action that was taken at that step.

    A bot's rollouts take twice as long with each narrow range that it faces, as their cards clash. In a crowded pot it
    is therefore asked briefly at first, and in full only about the starting hands on which it wavers.
    """
    states, repeats = stage.earlier[step], usual_repeats(setup)
    kind, players = (
        CHOICE_KINDS.index(_KIND_OF_ACTION[stage.actions[step].action]),
        states[0]["spot"]["table"]["players"],
    )

    def asked(start: int, stop: int, times: int) -> Weights:
        first = (step * HOLDING_COUNT + start) * repeats
        return (kinds_of(answers(setup, states, stage.history, holdings[start:stop], times, first)) == kind).mean(
            axis=1
        )

    if (players["live"] & (players["paid"] >= players["stack"])).sum() < _CROWD:
        return asked(0, len(holdings), repeats)
    chances, hands = asked(0, len(holdings), _BRIEFLY), STARTING_HAND_OF[holdings]
    wavers = np.isin(hands, hands[chances > 0]) & np.isin(hands, hands[chances < 1])
    for start, stop in np.flatnonzero(np.diff(wavers, prepend=False, append=False)).reshape(-1, 2).tolist():
        chances[start:stop] = asked(start, stop, repeats)
    return chances


def can_be_dealt(ranges: Ranges) -> bool:
    fits = accumulate(map(len, islice(_fitting(ranges, np.random.default_rng(0)), _TRIAL_ROUNDS)))
    return any(count >= _FITS_NEEDED for count in fits)


def dealt(ranges: Ranges, seed: int, numbers: range) -> NDArray[np.int64]:
    """A row of holdings by seat for each of a batch of deals."""
    rounds = _fitting(ranges, np.random.default_rng([seed, numbers.start]))
    return np.array(list(islice(chain.from_iterable(rounds), len(numbers))))


def _fitting(ranges: Ranges, generator: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    """Draws each holding by itself and drops every deal with a clash, so that no seat has first pick of the cards."""
    draws = {seat: _drawing(weights) for seat, weights in sorted(ranges.items())}
    while True:
        deals, left = np.zeros((MAX_SEATS, _TRIES_AT_A_TIME), dtype=np.int16), np.arange(_TRIES_AT_A_TIME)
        used = np.zeros(_TRIES_AT_A_TIME, dtype=np.int64)
        for seat, draw in draws.items():
            deals[seat][left] = holdings = draw(generator.random(len(left)))
            masks = HOLDING_MASKS[holdings]
            fits = np.flatnonzero(masks & used == 0)
            left, used = left[fits], (masks | used)[fits]
        yield deals[:, left].T.astype(np.int64)


def _drawing(weights: Weights) -> Callable[[NDArray[np.float64]], NDArray[np.int64]]:
    """From numbers in 0 to 1 to holdings. Narrow ranges need millions, so a table spares most of them the search."""
    totals = weights.cumsum()
    totals /= totals[-1]
    edges = totals.searchsorted(np.arange(_SLOTS + 1) / _SLOTS, side="right")
    table = np.where(edges[:-1] == edges[1:], edges[1:], -1)

    def draw(numbers: NDArray[np.float64]) -> NDArray[np.int64]:
        holdings = table[(numbers * _SLOTS).astype(np.intp)]
        unsure = np.flatnonzero(holdings < 0)
        holdings[unsure] = totals.searchsorted(numbers[unsure], side="right")
        return holdings

    return draw


@kernel
def _read(spot: One, mind: One, reader: One, seat: int) -> None:
    read_range(spot[0], mind[0], reader[0], seat)


def _usual_reading(spot: One, charts: One, seat: int) -> Weights:
    """The default profile's."""
    mind = new_mind(charts)
    call_in_turn(_read, spot.copy(), mind, usual_reader(), seat)
    return mind[0]["ranges"][seat]["weights"][:HOLDING_COUNT].astype(np.float64)
