"""Runs a net in compiled code. Its sums are in a fixed order and use no library, so every processor plays alike."""

import numpy as np
from numpy.typing import NDArray

from holdem_lab.bots.reasons import LEARNED, Decision
from holdem_lab.game.menu import CALL_ITEM, MENU_SIZE, fill_menu, is_offered
from holdem_lab.reading.features import observe, usual_equity
from holdem_lab.reading.spot import Spot
from holdem_lab.support.compiling.kernel import Record, compiled, hot_loop, inlined
from holdem_lab.support.compiling.streams import random_fraction

MAX_WIDTH, MAX_LAYERS = 512, 6
ROWS_AT_ONCE = 4  # every layer's inputs are padded to a multiple of this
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
    [("units", np.float32, (2, MAX_WIDTH)), ("opinions", np.float64, MENU_SIZE), ("chances", np.float64, MENU_SIZE)]
)


@compiled
def net_decision(
    spot: Spot, thinking: Record, bot: Record, extras: NDArray[np.float32], holding: int, key: int
) -> Decision:
    net, scratch, menu = bot["net"], thinking["net"], thinking["menu"]
    equity, units = usual_equity(spot, thinking["mind"], bot["reader"], holding, key), scratch["units"]
    for index in range(net["widths"][0] - ROWS_AT_ONCE, net["widths"][0]):
        units[0, index] = 0  # the padding
    observe(spot, thinking, holding, equity, units[0])
    start = net["weights"][0]
    for layer in range(net["layers"]):
        inputs, outputs = units[layer % 2][: net["widths"][layer]], units[1 - layer % 2][: net["widths"][layer + 1]]
        _apply_layer(inputs, extras[start:], outputs, layer < net["layers"] - 1)
        start += (len(inputs) + 1) * len(outputs)
    for item in range(MENU_SIZE):
        scratch["opinions"][item] = units[net["layers"] % 2, item]
    fill_menu(spot["table"], menu)
    return menu[_chosen(scratch, menu, net["temperature"], random_fraction(key, 0))], equity, LEARNED


@hot_loop
def _apply_layer(
    inputs: NDArray[np.float32], weights: NDArray[np.float32], outputs: NDArray[np.float32], is_hidden: bool
) -> None:
    width = len(outputs)
    for unit in range(width):
        outputs[unit] = weights[unit]
    for row in range(0, len(inputs), ROWS_AT_ONCE):
        first, second = weights[(row + 1) * width :], weights[(row + 2) * width :]
        third, fourth = weights[(row + 3) * width :], weights[(row + 4) * width :]
        one, two, three, four = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        for unit in range(width):
            outputs[unit] += (one * first[unit] + two * second[unit]) + (three * third[unit] + four * fourth[unit])
    for unit in range(width if is_hidden else 0):
        outputs[unit] = max(outputs[unit], np.float32(0))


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
