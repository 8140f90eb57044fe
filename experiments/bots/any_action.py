"""A policy for `hl.batched` that plays at random."""

import numpy as np


def any_on_offer(observations: np.ndarray, masks: np.ndarray, randoms: np.ndarray) -> np.ndarray:
    return (masks.cumsum(axis=1) > randoms[:, None] * masks.sum(axis=1, keepdims=True)).argmax(axis=1)
