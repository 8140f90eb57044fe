"""A vector of sixteen `uint16` lanes for compiled code.

Numba widens small integers, which defeats the auto-vectoriser, so this type maps straight to LLVM's `<16 x i16>`.
LLVM lowers that for any processor. In plain Python a vector is a numpy array, and each function's body gives the
meaning of its instruction. Wherever a vector is expected, an integer stands for sixteen copies of itself.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from holdem_lab.support.compiling.kernel import Function, inlined

WIDTH = 16
FULL = 0xFFFF
Lanes = NDArray[Any]
Flags = NDArray[np.bool_]
_LANE_NUMBERS = np.arange(WIDTH, dtype=np.uint16)


def _vector(bits: int, width: int = WIDTH) -> ir.VectorType:
    return ir.VectorType(ir.IntType(bits), width)


class _VectorType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _vector(kind.bits))


_LANES, _FLAGS = _VectorType(16), _VectorType(1)


def _shuffle(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, order: list[int]) -> ir.Value:
    return builder.shuffle_vector(first, second, _vector(32, len(order))(order))


def _operand(context: Any, builder: ir.IRBuilder, value: ir.Value, kind: types.Type) -> ir.Value:
    if isinstance(kind, _VectorType):
        return value
    lane = context.cast(builder, value, kind, types.uint16)
    first = builder.insert_element(_vector(16)(ir.Undefined), lane, ir.IntType(32)(0))
    return _shuffle(builder, first, first, [0] * WIDTH)


def _lower_on_vectors(emit: Callable[..., ir.Value]) -> Callable[..., ir.Value]:
    def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        return emit(builder, *(_operand(context, builder, *pair) for pair in zip(values, signature.args, strict=True)))

    return lower


def _define_operator(operation: Any, emit: Callable[..., ir.Value], result: types.Type | None = None) -> None:
    def result_type(first: types.Type, second: types.Type | None = None) -> types.Type | None:
        vectors = [kind for kind in (first, second) if isinstance(kind, _VectorType)]
        return (result or vectors[0]) if vectors else None

    type_callable(operation)(lambda _: result_type)
    binary = [(_VectorType, _VectorType), (_VectorType, types.Integer), (types.Integer, _VectorType)]
    for kinds in [(_VectorType,)] if operation is operator.invert else binary:
        lower_builtin(operation, *kinds)(_lower_on_vectors(emit))


def _comparison(symbol: str) -> Callable[..., ir.Value]:
    return lambda builder, first, second: builder.icmp_unsigned(symbol, first, second)


_ARITHMETIC = {"and": "and_", "or": "or_", "xor": "xor", "add": "add", "sub": "sub", "mul": "mul"}
for _name, _method in (_ARITHMETIC | {"lshift": "shl", "rshift": "lshr"}).items():
    for _form in (f"__{_name}__", f"__i{_name}__"):
        _define_operator(getattr(operator, _form), getattr(ir.IRBuilder, _method))
for _name, _symbol in {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define_operator(getattr(operator, _name), _comparison(_symbol), _FLAGS)
_define_operator(operator.invert, lambda builder, value: builder.xor(value, value.type([-1] * WIDTH)))


def builtin(result: types.Type, lower: Callable[..., ir.Value]) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        type_callable(function)(lambda _: lambda first, second=None, third=None, fourth=None: result)
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return register


def _instruction(emit: Callable[..., ir.Value], result: types.Type = _LANES) -> Callable[[Function], Function]:
    return builtin(result, _lower_on_vectors(emit))


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *values: ir.Value) -> ir.Value:
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(builder.module.globals.get(name) or ir.Function(builder.module, signature, name), values)


def _llvm(name: str) -> Callable[..., ir.Value]:
    return lambda builder, *values: _call(builder, f"llvm.{name}.v16i16", _vector(16), *values)


def _llvm_reduction(name: str) -> Callable[..., ir.Value]:
    def emit(builder: ir.IRBuilder, value: ir.Value) -> ir.Value:
        reduced = _call(builder, f"llvm.vector.reduce.{name}.v16i16", ir.IntType(16), value)
        return builder.zext(reduced, ir.IntType(64))

    return emit


@_instruction(lambda builder, value: value)
def splat(value: Lanes | int) -> Lanes:
    return np.full(WIDTH, value).astype(np.uint16)


@_instruction(ir.IRBuilder.select)
def select(flags: Flags, chosen: Lanes | int, otherwise: Lanes | int) -> Lanes:
    return np.where(flags, splat(chosen), splat(otherwise))


@_instruction(_llvm("umin"))
def smaller(first: Lanes, second: Lanes | int) -> Lanes:
    return np.minimum(first, splat(second))


@_instruction(_llvm("umax"))
def larger(first: Lanes, second: Lanes | int) -> Lanes:
    return np.maximum(first, splat(second))


@_instruction(_llvm("usub.sat"))
def excess(first: Lanes | int, second: Lanes | int) -> Lanes:
    """`first - second`, or 0 where that would be negative."""
    return larger(splat(first), second) - splat(second)


def _emit_scale(builder: ir.IRBuilder, value: ir.Value, factor: ir.Value) -> ir.Value:
    wide = builder.mul(builder.zext(value, _vector(32)), builder.zext(factor, _vector(32)))
    return builder.trunc(builder.lshr(wide, _vector(32)([16] * WIDTH)), _vector(16))


@_instruction(_emit_scale)
def scale(value: Lanes, factor: Lanes | int) -> Lanes:
    """`value` times the fraction `factor` / 65,536, rounded down."""
    return (value.astype(np.uint32) * splat(factor) >> 16).astype(np.uint16)


@_instruction(_llvm_reduction("add"), types.int64)
def lane_sum(value: Lanes) -> int:
    """The sum of the lanes, which must be below 65,536."""
    return int(value.sum(dtype=np.uint16))


@_instruction(_llvm_reduction("umax"), types.int64)
def lane_max(value: Lanes) -> int:
    return int(value.max())


@_instruction(
    lambda builder, flags: builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64)), types.int64
)
def lane_bits(flags: Flags) -> int:
    """A bit for each flag, with the first lane's lowest."""
    return int(flags @ (1 << np.arange(WIDTH)))


def _align_the_stack(function: ir.Function) -> None:
    """Left alone, LLVM spills vectors to unaligned slots, and one that straddles two pages slows its loop by half."""
    function.attributes.add("nounwind")  # llvmlite writes the alignment only beside another attribute
    function.attributes.alignstack = 2 * WIDTH


def address(context: Any, builder: ir.IRBuilder, signature: Any, values: Any, kind: ir.Type, span: int) -> ir.Value:
    """A pointer to element `values[1]` of the array `values[0]`, where `span` elements will be read or written."""
    _align_the_stack(builder.function)
    array = context.make_array(signature.args[0])(context, builder, values[0])
    start = context.cast(builder, values[1], signature.args[1], types.intp)
    if getattr(context, "enable_boundscheck", False):
        from numba.core import cgutils  # internal to Numba, so only the bounds checks may depend on it

        for index in (start, builder.add(start, start.type(span - 1))):
            cgutils.do_boundscheck(context, builder, index, array.nitems)
    return builder.bitcast(builder.gep(array.data, [start]), kind.as_pointer())


def _lower_load(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    return builder.load(address(context, builder, signature, values, _vector(16), WIDTH), align=1)


@builtin(_LANES, _lower_load)
def load(array: NDArray[np.uint16], start: int) -> Lanes:
    return array[start : start + WIDTH].copy()


@inlined
def first_lanes(count: int) -> Flags:
    """Flags the first `count` lanes, of fewer than 65,536."""
    return load(_LANE_NUMBERS, 0) < count


def _lower_store(count: int) -> Callable[..., ir.Value]:
    def lower(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
        value = _operand(context, builder, values[2], signature.args[2])
        value = _shuffle(builder, value, value, list(range(count)))
        builder.store(value, address(context, builder, signature, values, value.type, count), align=1)
        return context.get_dummy_value()

    return lower


@builtin(types.none, _lower_store(WIDTH))
def store(array: NDArray[np.uint16], start: int, value: Lanes | int) -> None:
    array[start : start + WIDTH] = value


@builtin(types.none, _lower_store(WIDTH // 2))
def store_half(array: NDArray[np.uint16], start: int, value: Lanes | int) -> None:
    """Stores the first eight lanes."""
    array[start : start + WIDTH // 2] = splat(value)[: WIDTH // 2]


def _lower_store_joined(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    first = address(context, builder, signature, values, _vector(16, 8), WIDTH)
    mixed = _interleave(builder, values[3], values[2], 1)
    for index, (half, part) in enumerate(product((0, 8), mixed)):
        piece = _shuffle(builder, part, part, list(range(half, half + 8)))
        builder.store(piece, builder.gep(first, [ir.IntType(32)(index)]), align=1)
    return context.get_dummy_value()


@builtin(types.none, _lower_store_joined)
def store_joined(array: NDArray[np.uint32], start: int, high: Lanes, low: Lanes) -> None:
    """Stores sixteen 32-bit numbers, given as their high and low halves."""
    array[start : start + WIDTH] = high.astype(np.uint32) << 16 | low


def _interleave(builder: ir.IRBuilder, first: ir.Value, second: ir.Value, run: int) -> list[ir.Value]:
    """Takes `run` lanes from each vector in turn, within each half: one cheap instruction for each result."""
    return [
        _shuffle(
            builder,
            first,
            second,
            [
                source + half + quarter + step + lane
                for half in (0, 8)
                for step in range(0, 4, run)
                for source in (0, WIDTH)
                for lane in range(run)
            ],
        )
        for quarter in (0, 4)
    ]


def _lower_load_quarters(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    # Spelt out as three rounds of interleaving, because LLVM's own lowering of one strided shuffle is much slower.
    first = address(context, builder, signature, values, _vector(16, 8), WIDTH)
    pairs = [builder.load(builder.gep(first, [ir.IntType(32)(index)]), align=1) for index in range(8)]
    rows = [_shuffle(builder, pairs[row], pairs[row + 4], list(range(WIDTH))) for row in range(4)]
    front = _interleave(builder, *_interleave(builder, rows[0], rows[1], 1), 1)  # type: ignore[call-arg]
    back = _interleave(builder, *_interleave(builder, rows[2], rows[3], 1), 1)  # type: ignore[call-arg]
    quarters = _interleave(builder, front[0], back[0], 4) + _interleave(builder, front[1], back[1], 4)
    return context.make_tuple(builder, signature.return_type, quarters)


@builtin(types.UniTuple(_LANES, 4), _lower_load_quarters)
def load_quarters(array: NDArray[np.int64], start: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Sixteen 64-bit words as four vectors: their lowest 16 bits, the next 16, and so on."""
    words = array[start : start + WIDTH]
    first, second, third, fourth = ((words >> shift).astype(np.uint16) for shift in (0, 16, 32, 48))
    return first, second, third, fourth


def _lower_overlaps(context: Any, builder: ir.IRBuilder, signature: Any, values: Any) -> ir.Value:
    first, second = (
        builder.load(address(context, builder, signature, (words, values[1]), _vector(64), WIDTH), align=8)
        for words in (values[0], values[2])
    )
    return builder.icmp_unsigned("!=", builder.and_(first, second), _vector(64)(None))


@builtin(_FLAGS, _lower_overlaps)
def overlaps(array: NDArray[np.int64], start: int, other: NDArray[np.int64]) -> Flags:
    """Whether each of sixteen words shares a bit with its fellow in another array of the same shape."""
    return array[start : start + WIDTH] & other[start : start + WIDTH] != 0
