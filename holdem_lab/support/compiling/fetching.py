"""Asks the processor for memory before it is needed, so that several waits for it overlap."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

_TO_READ, _INTO_EVERY_CACHE, _AS_DATA = 0, 3, 1


def fetch_ahead(array: NDArray[Any], at: int) -> None:
    """`at` counts the elements of a contiguous array of any shape. It changes no result."""


type_callable(fetch_ahead)(lambda _: lambda array, at: types.none)


@lower_builtin(fetch_ahead, types.Array, types.Integer)
def _emit(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    address, flag = builder.bitcast(builder.gep(data, [values[1]]), cgutils.voidptr_t), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, flag, flag, flag])
    hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(hint, [address, flag(_TO_READ), flag(_INTO_EVERY_CACHE), flag(_AS_DATA)])
    return context.get_dummy_value()
