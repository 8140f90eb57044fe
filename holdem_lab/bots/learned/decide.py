"""Runs a net in compiled code. Its sums are in a fixed order and use no library, so every processor plays alike."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import LEARNED, Decision
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.reading.features import observe, usual_equity
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.floats import FLOAT_WIDTH, Float32s, scaled, store_floats
from holdem_lab.support.compiling.kernel import Record, hot_loop, inlined, shared_loop
from holdem_lab.support.compiling.streams import random_fraction

MAX_WIDTH, MAX_LAYERS = 512, 6
ROWS_AT_ONCE = 4  # a net's inputs are padded to a multiple of this, and each layer's outputs to one of FLOAT_WIDTH
_HALVINGS = 10

NET = np.dtype(
    [
        ("weights", np.int64, 2),  # where they start and stop among the extras: each layer's biases, then its rows
        ("layers", np.int64),
        ("widths", np.int64, MAX_LAYERS + 1),
        ("temperature", np.float64),
    ]
)
# `opinions` and `chances` are of the items of the menu, and stay until the next decision.
NET_SCRATCH = np.dtype(
    [
        ("units", np.float32, (2, MAX_WIDTH)),
        ("factors", np.float32, MAX_WIDTH),  # the inputs of the groups of rows that count
        ("rows", np.int64, MAX_WIDTH),  # and where the weights of each start
        ("opinions", np.float64, MENU_SIZE),
        ("chances", np.float64, MENU_SIZE),
    ]
)


@shared_loop
def net_decision(spot: Spot, thinking: Record, bot: Record, extras: Float32s, holding: int, key: int) -> Decision:
    net, scratch, menu = bot["net"], thinking["net"], thinking["menu"]
    equity, units = usual_equity(spot, thinking["mind"], bot["reader"], holding, key), scratch["units"]
    for index in range(net["widths"][0] - ROWS_AT_ONCE, net["widths"][0]):
        units[0, index] = 0  # the padding
    observe(spot, thinking, holding, equity, units[0])
    start = net["weights"][0]
    for layer in range(net["layers"]):
        inputs, outputs = units[layer % 2][: net["widths"][layer]], units[1 - layer % 2][: net["widths"][layer + 1]]
        _apply_layer(scratch, inputs, extras[start:], outputs, layer < net["layers"] - 1)
        start += (len(inputs) + 1) * len(outputs)
    for item in range(MENU_SIZE):
        scratch["opinions"][item] = units[net["layers"] % 2, item]
    fill_menu(spot["table"], menu)
    return menu[_chosen(scratch, menu, net["temperature"], random_fraction(key, 0))], equity, LEARNED


@hot_loop
def _apply_layer(scratch: Record, inputs: Float32s, weights: Float32s, outputs: Float32s, is_hidden: bool) -> None:
    width, rows, factors = np.uint64(len(outputs)), scratch["rows"], scratch["factors"]
    count = _list_rows(scratch, inputs, len(outputs))
    for start in range(0, len(outputs), FLOAT_WIDTH):
        sums = scaled(weights, start, 1.0)
        for at in range(count // ROWS_AT_ONCE):
            first = _two_rows(weights, start, rows, factors, ROWS_AT_ONCE * at)
            sums = sums + (first + _two_rows(weights, start, rows, factors, ROWS_AT_ONCE * at + 2))
        store_floats(outputs, start, sums)
    for unit in range(width if is_hidden else np.uint64(0)):
        outputs[unit] = max(outputs[unit], np.float32(0))


@inlined
def _list_rows(scratch: Record, inputs: Float32s, width: int) -> int:
    """Most inputs are 0. A group of those is left out, and a lone one takes the biases' row, which is in the cache."""
    count = 0
    for group in range(len(inputs) // ROWS_AT_ONCE):
        counts = False
        for offset in range(ROWS_AT_ONCE):
            row, place = ROWS_AT_ONCE * group + offset, np.uint64(count + offset)
            scratch["factors"][place] = factor = inputs[np.uint64(row)]
            scratch["rows"][place] = (row + 1) * width * (factor != 0)
            counts |= factor != 0
        count += ROWS_AT_ONCE * counts
    return count


@inlined
def _two_rows(weights: Float32s, start: int, rows: NDArray[np.int64], factors: Float32s, at: int) -> Float32s:
    first, second = np.uint64(at), np.uint64(at + 1)
    return scaled(weights, start + rows[first], factors[first]) + scaled(weights, start + rows[second], factors[second])


@inlined
def _chosen(scratch: Record, menu: NDArray[np.int64], temperature: float, chance: float) -> int:
    """The best item on offer; or with a temperature, each with odds of e to the power of its opinion over that."""
    opinions, chances, best, total = scratch["opinions"], scratch["chances"], CALL_ITEM, 0.0
    for item in range(MENU_SIZE):
        best = item if is_offered(menu, item) and opinions[item] > opinions[best] else best
    for item in range(MENU_SIZE):
        is_mixed_in = temperature > 0 and is_offered(menu, item) and opinions[item] <= opinions[best]
        chances[item] = (
            1.0 if item == best else _exp((opinions[item] - opinions[best]) / temperature) if is_mixed_in else 0.0
        )
        total += chances[item]
    chosen = best
    for item in range(MENU_SIZE):
        chances[item] /= total
        chosen = item if 0 <= chance < chances[item] else chosen
        chance -= chances[item]
    return chosen


@inlined
def _exp(power: float) -> float:
    """Near enough for a power of 0 or less. The library's own differs between processors."""
    value = 1 + power / 2**_HALVINGS if power > -64 else 0.0
    for _ in range(_HALVINGS):
        value *= value
    return value
