"""Single machine instructions on 64-bit words. Each body is the plain-Python meaning of its instruction."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, type_callable

from holdem_lab.support.compiling.kernel import Function

_WORD = ir.IntType(64)
_DOUBLE_WORD = ir.IntType(128)
_MASK = 2**64 - 1


def _instruction(emit: Callable[..., ir.Value]) -> Callable[[Function], Function]:
    """In compiled code, the decorated function of one or two integers is `emit(builder, *words)`, an int64."""

    def register(function: Function) -> Function:
        arity = function.__code__.co_argcount

        def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
            kinds = zip(values, signature.args, strict=True)
            return emit(builder, *(context.cast(builder, value, kind, types.int64) for value, kind in kinds))

        type_callable(function)(lambda _: lambda first, second=None: types.int64)
        lower_builtin(function, *[types.Integer] * arity)(lower)
        return function

    return register


def _signed(word: int) -> int:
    return ((word + 2**63) & _MASK) - 2**63


@_instruction(lambda builder, word: builder.ctpop(word))
def count_bits(word: int) -> int:
    return (int(word) & _MASK).bit_count()


@_instruction(lambda builder, word, places: builder.lshr(word, places))
def shift_down(word: int, places: int) -> int:
    """`word >> places` with zeros coming in, whatever the sign."""
    return _signed((int(word) & _MASK) >> int(places))


@_instruction(lambda builder, first, second: builder.add(first, second))
def wrapping_add(first: int, second: int) -> int:
    return _signed(int(first) + int(second))


def _wide_product(builder: ir.IRBuilder, first: ir.Value, second: ir.Value) -> ir.Value:
    return builder.mul(builder.zext(first, _DOUBLE_WORD), builder.zext(second, _DOUBLE_WORD))


# Written as half of the wide product, so that one instruction serves this and `high_multiply` of the same words.
@_instruction(lambda builder, first, second: builder.trunc(_wide_product(builder, first, second), _WORD))
def wrapping_multiply(first: int, second: int) -> int:
    return _signed(int(first) * int(second))


def _emit_high_multiply(builder: ir.IRBuilder, first: ir.Value, second: ir.Value) -> ir.Value:
    return builder.trunc(builder.lshr(_wide_product(builder, first, second), _DOUBLE_WORD(64)), _WORD)


@_instruction(_emit_high_multiply)
def high_multiply(first: int, second: int) -> int:
    """The high half of the unsigned 128-bit product."""
    return _signed((int(first) & _MASK) * (int(second) & _MASK) >> 64)
