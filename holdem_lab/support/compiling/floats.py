"""A vector of `float32` for compiled code, which keeps a net's running sums in registers.

Each operation rounds as NumPy's does, and none is fused, so every processor gets the same numbers.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from holdem_lab.support.compiling.lanes import address, builtin

FLOAT_WIDTH = 32
Float32s = NDArray[np.float32]
_VECTOR = ir.VectorType(ir.FloatType(), FLOAT_WIDTH)


class _FloatsType(types.Type):
    pass


@register_model(_FloatsType)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _FloatsType) -> None:
        super().__init__(manager, kind, _VECTOR)


_FLOATS = _FloatsType("floats")
type_callable(operator.add)(lambda _: lambda first, second: _FLOATS if first == second == _FLOATS else None)
lower_builtin(operator.add, _FloatsType, _FloatsType)(lambda context, builder, signature, values: builder.fadd(*values))


def _lower_scaled(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    factor = context.cast(builder, values[2], signature.args[2], types.float32)
    first = builder.insert_element(_VECTOR(ir.Undefined), factor, ir.IntType(32)(0))
    copies = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), FLOAT_WIDTH)(None))
    return builder.fmul(
        copies, builder.load(address(context, builder, signature, values, _VECTOR, FLOAT_WIDTH), align=1)
    )


@builtin(_FLOATS, _lower_scaled)
def scaled(array: Float32s, start: int, factor: float) -> Float32s:
    """The vector that starts there, times `factor`."""
    return array[start : start + FLOAT_WIDTH] * np.float32(factor)


def _lower_store(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    builder.store(values[2], address(context, builder, signature, values, _VECTOR, FLOAT_WIDTH), align=1)
    return context.get_dummy_value()


@builtin(types.none, _lower_store)
def store_floats(array: Float32s, start: int, value: Float32s) -> None:
    array[start : start + FLOAT_WIDTH] = value
