"""Times rollouts and the evaluator on one core, beside the fastest peers that install from PyPI."""

from collections.abc import Callable, Iterator

import eval7
import numpy as np
import phevaluator
from xiapl.card import Card
from xiapl.range import Range
from xiapl.simulation import RangeEquityMode, SimulationOptions, calculate_range_equity
from xiapl.utils import cards_to_mask

import holdem_lab as hl
from experiments.benchmarks.timing import Measure, median_seconds
from holdem_lab.cards.deck import CARD_MASKS, CARD_NAMES, DECK_SIZE, mask_of, parse_cards
from holdem_lab.cards.evaluator import evaluate_masks
from holdem_lab.cards.holdings import HOLDING_MASKS, HOLDING_NAMES, STARTING_HAND_OF
from holdem_lab.odds.dealing import DEALS, Bags, Deals
from holdem_lab.odds.rollouts import rollout_equity
from holdem_lab.support.compiling.kernel import kernel
from holdem_lab.support.compiling.streams import root_stream

_HOLE, _FLOP = "AhKd", "Qs7h2c"
_CALL, _CALLS = 300, 10_000
_HANDS, _PASSES = 32_768, 1_000


@kernel
def _mean_equity(deals: Deals, bags: Bags, hole: int, board: int, rollouts: int, calls: int) -> float:
    total = 0.0
    for call in range(calls):
        total += rollout_equity(deals, bags, hole, board, rollouts, root_stream(call))
    return total / calls


def _ours(holdings: np.ndarray, opponents: int) -> Callable[[], float]:
    """The engine's own routine, 300 rollouts a call."""
    deals = np.zeros(1, dtype=DEALS)[0]
    deals["players"], deals["bag_size"] = opponents, len(holdings)
    hole, board = mask_of(parse_cards(_HOLE)), mask_of(parse_cards(_FLOP))
    return lambda: _mean_equity(deals, holdings.astype(np.uint16), hole, board, _CALL, _CALLS)


def _xiapl(holdings: np.ndarray) -> Callable[[], float]:
    """The same number of rollouts in one call, on one thread, in its fastest mode."""
    hero, villain = Range.from_string(_HOLE), Range.from_string(",".join(HOLDING_NAMES[each] for each in holdings))
    board = cards_to_mask([Card.from_string(CARD_NAMES[card]) for card in parse_cards(_FLOP)])
    options = SimulationOptions.mc_seeded(_CALL * _CALLS, 1)
    options.threads = 1

    def equity() -> float:
        result = calculate_range_equity(hero, villain, board, options, RangeEquityMode.AggregateOnly)
        if result.trials != options.iterations:
            raise RuntimeError(f"xiapl made {result.trials:,} rollouts, so its time cannot be compared")
        return result.hero_aggregate_equity

    return equity


def _rollouts() -> Iterator[Measure]:
    # The best 50 starting hands, less those that the flop rules out, as in a range that a bot has read.
    is_good = hl.preflop_table()["rank_1"].to_numpy()[STARTING_HAND_OF] <= 50
    holdings = np.flatnonzero(is_good & (HOLDING_MASKS & mask_of(parse_cards(_FLOP)) == 0))
    ours, theirs, three = _ours(holdings, 1), _xiapl(holdings), _ours(holdings, 3)
    if abs(ours() - theirs()) > 4 * (0.5 / (_CALL * _CALLS)) ** 0.5:
        raise RuntimeError("our equity and xiapl's differ, so they are not doing the same job")
    our_time, their_time, three_time = median_seconds(ours, theirs, three, repeats=15)
    yield Measure("Heads-up flop rollouts against a range", _CALL * _CALLS / our_time / 1e6, "M a second", "about 90")
    yield Measure("The same, xiapl", _CALL * _CALLS / their_time / 1e6, "M a second")
    yield Measure("The same, ours against xiapl", their_time / our_time, "×", "5")
    yield Measure("300 flop rollouts against three ranges", 1e6 * three_time / _CALLS, "µs", "at most 10")


def _evaluation() -> Iterator[Measure]:
    cards = np.random.default_rng(0).random((_HANDS, DECK_SIZE)).argsort(axis=1)[:, :7]
    masks, values = CARD_MASKS[cards].sum(axis=1), np.empty(_HANDS, dtype=np.uint32)
    numbers = cards.tolist()  # phevaluator numbers the cards as we do
    objects = [[eval7.Card(CARD_NAMES[card]) for card in hand] for hand in numbers]
    kernel_time, checked_time, eval7_time, ph_time = median_seconds(
        lambda: [evaluate_masks(masks, 7, values) for _ in range(_PASSES)],
        lambda: [len(hl.evaluate(masks)) for _ in range(_PASSES)],
        lambda: [eval7.evaluate(hand) for hand in objects],
        lambda: [phevaluator.evaluate_cards(*hand) for hand in numbers],
        repeats=15,
    )
    millions = _HANDS / 1e6
    yield Measure("Seven-card hands from an array of masks", _PASSES * millions / kernel_time, "M a second", "500")
    yield Measure("The same through `hl.evaluate`, which checks them", _PASSES * millions / checked_time, "M a second")
    yield Measure("The same, eval7, a Python call for each hand", millions / eval7_time, "M a second")
    yield Measure("The same, phevaluator, a Python call for each hand", millions / ph_time, "M a second")


def measures() -> Iterator[Measure]:
    yield from _rollouts()
    yield from _evaluation()
