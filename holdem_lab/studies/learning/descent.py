"""Fits a net to lessons with Adam. A net this small needs only NumPy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from holdem_lab.bots.learned.net import Net
from holdem_lab.game.menu import MENU_SIZE
from holdem_lab.reading.features import FEATURE_COUNT
from holdem_lab.studies.learning.lessons import FEATURE_STEPS, Lessons, joined
from holdem_lab.support.compiling.floats import Float32s

_WIDTHS = (FEATURE_COUNT, 128, 64, MENU_SIZE)
BATCH, _BATCHES_AT_ONCE = 512, 64
_FORGETTING, _SLOW_FORGETTING, _TINY = 0.1, 0.002, 1e-8
# The net is small, so it spends most of its care on the choices that it might take.
_NEAR_THE_BEST, _LEAST_CARE = 0.1, 0.25
_SHRINKING = 0.03  # of the weights, for each unit of the learning rate
# The net is fitted to features less this, times that, which is folded into its first layer afterwards.
_MIDDLE, _STRETCH = 0.3, 3.0

_EACH_ITEM = np.ones(MENU_SIZE, dtype=np.float32)


def _error(opinions: Float32s, batch: Lessons) -> Float32s:
    """Weighted, and less each decision's mean error: only the differences between choices count."""
    best = np.where(batch.weights > 0, opinions, -np.inf).max(axis=1, keepdims=True)
    weights = batch.weights * (_LEAST_CARE + 1 / (1 + np.square((best - opinions) / _NEAR_THE_BEST)))
    error = (opinions - batch.values) * weights
    return error - weights * ((error @ _EACH_ITEM) / (weights @ _EACH_ITEM))[:, None]


def _batches(lessons: Sequence[Lessons], steps: int, generator: np.random.Generator) -> Iterator[Lessons]:
    sizes = np.array([len(each.values) for each in lessons])
    for done in range(0, steps if sizes.any() else 0, _BATCHES_AT_ONCE):
        rows = BATCH * min(steps - done, _BATCHES_AT_ONCE)
        counts = generator.multinomial(rows, sizes / sizes.sum())
        drawn = joined(
            [
                _picked(part, generator.integers(size, size=count))
                for part, size, count in zip(lessons, sizes, counts, strict=True)
                if count
            ]
        )
        for picks in generator.permutation(rows).reshape(-1, BATCH):
            yield _picked(drawn, picks)


def _picked(lessons: Lessons, rows: NDArray[np.int64]) -> Lessons:
    return Lessons._make(column.take(rows, axis=0) for column in lessons)


def _units(layers: Sequence[NDArray[np.floating]], inputs: Float32s) -> list[Float32s]:
    """The inputs, and then each layer's outputs."""
    units = [inputs]
    for layer in layers:
        units.append(units[-1] @ layer[1:])
        units[-1] += layer[0]
        if layer is not layers[-1]:
            np.maximum(units[-1], 0, out=units[-1])
    return units


def opinions_of(net: Net, lessons: Lessons) -> Float32s:
    with threadpool_limits(1):
        return _units(net.layers, lessons.features * np.float32(1 / FEATURE_STEPS))[-1]


@dataclass
class Fitter:
    """All the weights in one row, with Adam's running moments of their gradients."""

    weights: Float32s
    mean: Float32s
    square: Float32s
    widths: tuple[int, ...]
    steps: int = 0

    @classmethod
    def starting_from(cls, earlier: Sequence[Float32s], generator: np.random.Generator) -> Self:
        if not earlier:
            layers = [
                generator.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)) for inputs, outputs in pairwise(_WIDTHS)
            ]
            layers[-1] *= 0.05
        else:
            layers = [layer.astype(float) for layer in earlier]
            layers[0][0] += _MIDDLE * layers[0][1:].sum(axis=0)
            layers[0][1:] /= _STRETCH
        weights = np.concatenate([layer.ravel() for layer in layers], dtype=np.float32)
        widths = FEATURE_COUNT, *(layer.shape[1] for layer in layers)
        return cls(weights, np.zeros_like(weights), np.zeros_like(weights), widths)

    def fit(self, lessons: Sequence[Lessons], steps: int, rate: float, generator: np.random.Generator) -> Net:
        """The net that it gives is the mean of the later steps' weights, which is steadier than the last."""
        total, counted, gradient = np.zeros(len(self.weights)), 0, np.empty_like(self.weights)
        with threadpool_limits(1):  # the order of a sum must not depend on how many threads there are
            for step, batch in enumerate(_batches(lessons, steps, generator)):
                self._find_gradient(batch, gradient)
                self._step(gradient, rate)
                if step >= steps // 2:
                    total, counted = total + self.weights, counted + 1
        layers = self._layers(total / counted if counted else self.weights.astype(float))
        layers[0][1:] *= _STRETCH
        layers[0][0] -= _MIDDLE * layers[0][1:].sum(axis=0)
        return Net(tuple(layer.astype(np.float32) for layer in layers))

    def _layers(self, row: NDArray[np.floating]) -> list[NDArray[np.floating]]:
        shapes = [(inputs + 1, outputs) for inputs, outputs in pairwise(self.widths)]
        parts = np.split(row, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]

    def _find_gradient(self, batch: Lessons, gradient: Float32s) -> None:
        layers, centred = self._layers(self.weights), batch.features * np.float32(_STRETCH / FEATURE_STEPS)
        centred -= np.float32(_STRETCH * _MIDDLE)
        units = _units(layers, centred)
        error, ones = _error(units[-1], batch), np.ones(len(batch.values), dtype=np.float32)
        for layer, slot, inputs in reversed(list(zip(layers, self._layers(gradient), units, strict=False))):
            slot[0], slot[1:] = ones @ error, inputs.T @ error
            if layer is not layers[0]:
                error = error @ layer[1:].T
                error *= inputs > 0

    def _step(self, gradient: Float32s, rate: float) -> None:
        self.steps += 1
        self.mean += _FORGETTING * (gradient - self.mean)
        self.square += _SLOW_FORGETTING * (gradient * gradient + _TINY - self.square)
        warm = (1 - (1 - _SLOW_FORGETTING) ** self.steps) ** 0.5 / (1 - (1 - _FORGETTING) ** self.steps)
        self.weights *= 1 - rate * _SHRINKING
        self.weights -= rate * warm * self.mean / np.sqrt(self.square)
