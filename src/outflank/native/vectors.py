"""Vectors of numbers that kernels hold in registers, through LLVM's portable vector operations.

`+`, `-` and `*` work lane by lane on two vectors of one type, and integers wrap. Floats have `/`.
"""

import operator
from typing import Annotated, Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from outflank.native.intrinsics import call_llvm, operation


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, lanes: int) -> None:
        self.item, self.lanes = item, lanes
        # Unless it is padded to a power of two, LLVM takes a vector apart at every branch.
        self.padded = 1 << (lanes - 1).bit_length()
        super().__init__(f"Vector({item}, {lanes})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        item = manager.lookup(kind.item).get_value_type()
        super().__init__(manager, kind, ir.VectorType(item, kind.padded))


def vector_type(item: type[np.number[Any]], lanes: int) -> Any:
    """Return the annotation for a vector that is passed to, or returned from, an inline step."""
    return Annotated[Any, _Vector(numba.from_dtype(np.dtype(item)), lanes)]


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def load(_context: Any, place: Any, lanes: Any) -> Any:
    """Read a constant number of items from a pointer."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    result = _Vector(place.dtype, lanes.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        kind = ir.VectorType(context.get_value_type(result.item), result.lanes)
        vector = builder.load(builder.bitcast(values[0], kind.as_pointer()), align=1)
        return _resized(builder, vector, result.padded)

    return result(place, lanes), emit


@intrinsic  # type: ignore[untyped-decorator]
def store(_context: Any, place: Any, vector: Any) -> Any:
    """Write a vector to a pointer."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        items = _resized(builder, values[1], vector.lanes)
        builder.store(items, builder.bitcast(values[0], items.type.as_pointer()), align=1)
        return context.get_dummy_value()

    return types.void(types.CPointer(vector.item), vector), emit


@intrinsic  # type: ignore[untyped-decorator]
def widen(_context: Any, vector: Any, item: Any) -> Any:
    """Convert each lane to a signed integer type that is at least as wide, such as `np.int32`."""
    result = _Vector(item.instance_type, vector.lanes)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.sext(values[0], context.get_value_type(result))

    return result(vector, item), emit


@operation(lambda vector, bits: _Vector(types.int8, vector.lanes)(vector, vector.item))
def to_bytes(builder: Any, vector: Any, bits: Any) -> Any:
    """Shift integers that are not negative down by some bits, and cap them at an int8's most."""
    vector, most = builder.ashr(vector, _spread(builder, bits, vector)), vector.type(127)
    capped = builder.select(builder.icmp_signed("<", vector, most), vector, most)
    return builder.trunc(capped, ir.VectorType(ir.IntType(8), vector.type.count))


@operation(lambda first, second: first(first, first))
def saturating_add(builder: Any, first: Any, second: Any) -> Any:
    """Add two vectors of signed integers. A sum stops at the end of its range, with no wrap."""
    name = f"llvm.sadd.sat.v{first.type.count}{first.type.element}"
    return call_llvm(builder, name, first.type, first, second)


@operation(lambda value, like: like(like.item, like))
def spread(builder: Any, value: Any, like: Any) -> Any:
    """Return a vector of the type of `like` with one number in every lane."""
    return _spread(builder, value, like)


@operation(lambda test, vector: vector(test, vector))
def where_positive(builder: Any, test: Any, vector: Any) -> Any:
    """Keep the lanes of `vector` in which `test` is above zero, and clear the others."""
    compare = builder.icmp_signed if _is_integer(test) else builder.fcmp_ordered
    return builder.select(compare(">", test, test.type(None)), vector, vector.type(None))


@operation(lambda first, second: first(first, first))
def maximum(builder: Any, first: Any, second: Any) -> Any:
    """Keep the larger number in each lane of two floating-point vectors."""
    return _extreme(builder, "maxnum", first, second)


@operation(lambda vector, limit: vector(vector, vector.item))
def clip(builder: Any, vector: Any, limit: Any) -> Any:
    """Bring each lane of a floating-point vector to within `limit` of zero."""
    vector = _extreme(builder, "minnum", vector, _spread(builder, limit, vector))
    return _extreme(builder, "maxnum", vector, _spread(builder, builder.fneg(limit), vector))


@intrinsic  # type: ignore[untyped-decorator]
def total(_context: Any, vector: Any) -> Any:
    """Add up the lanes."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _sum(
            builder, _resized(builder, _resized(builder, values[0], vector.lanes), vector.padded)
        )

    return vector.item(vector), emit


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def matrix_product(_context: Any, matrix: Any, rows: Any, vector: Any) -> Any:
    """Multiply a constant number of rows of int8, at a pointer, by an int8 vector, into int32."""
    if not isinstance(rows, types.IntegerLiteral):
        return None
    result = _Vector(types.int32, rows.literal_value)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        # Only in one straight block does LLVM find the processor's dot-product instructions.
        wide = ir.VectorType(ir.IntType(32), vector.lanes)
        first, inputs = builder.bitcast(values[0], values[2].type.as_pointer()), values[2]
        sums = context.get_value_type(result)(None)
        for row in map(ir.IntType(32), range(result.lanes)):
            weights = builder.load(builder.gep(first, [row]), align=1)
            terms = builder.mul(builder.sext(weights, wide), builder.sext(inputs, wide))
            if builder.module.triple.startswith("x86"):  # whose instruction adds products in pairs
                terms = builder.add(*(_alternate_lanes(builder, terms, it) for it in (0, 1)))
            sums = builder.insert_element(sums, _sum(builder, terms), row)
        return sums

    return result(matrix, rows, vector), emit


def _spread(builder: Any, value: Any, like: Any) -> Any:
    first = builder.insert_element(like, value, ir.IntType(32)(0))
    return builder.shuffle_vector(
        first, first, ir.VectorType(ir.IntType(32), like.type.count)(None)
    )


def _extreme(builder: Any, which: str, first: Any, second: Any) -> Any:
    name = f"llvm.{which}.v{first.type.count}{first.type.element.intrinsic_name}"
    result = call_llvm(builder, name, first.type, first, second)
    result.fastmath.add("nnan")  # or x86 would spend two more instructions on the case
    return result


def _resized(builder: Any, vector: Any, lanes: int) -> Any:
    """Cut a vector short, or pad it with zeros."""
    return _picked(builder, vector, [min(lane, vector.type.count) for lane in range(lanes)])


def _alternate_lanes(builder: Any, vector: Any, first: int) -> Any:
    return _picked(builder, vector, list(range(first, vector.type.count, 2)))


def _picked(builder: Any, vector: Any, lanes: list[int]) -> Any:
    picks = ir.VectorType(ir.IntType(32), len(lanes))(lanes)
    return builder.shuffle_vector(vector, vector.type(None), picks)


def _sum(builder: Any, vector: Any) -> Any:
    item, lanes = vector.type.element, vector.type.count
    if _is_integer(vector):
        return call_llvm(builder, f"llvm.vector.reduce.add.v{lanes}{item}", item, vector)
    name = f"llvm.vector.reduce.fadd.v{lanes}{item.intrinsic_name}"
    result = call_llvm(builder, name, item, item(0), vector)
    result.fastmath.add("reassoc")  # in any order, or it would add one lane at a time
    return result


def _is_integer(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.IntType)


def _define_arithmetic(name: str, instruction: str) -> None:
    def result_type(left, right):  # type: ignore[no-untyped-def]
        return left if isinstance(left, _Vector) and left == right else None

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        if _is_integer(values[0]):
            return getattr(builder, instruction)(*values)
        return getattr(builder, f"f{instruction}")(*values, flags=["contract"])

    for symbol in (getattr(operator, name), getattr(operator, f"i{name}")):
        type_callable(symbol)(lambda _context: result_type)
        lower_builtin(symbol, _Vector, _Vector)(emit)


for _name in ("add", "sub", "mul"):
    _define_arithmetic(_name, _name)
_define_arithmetic("truediv", "div")
