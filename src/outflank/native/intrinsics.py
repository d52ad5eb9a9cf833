"""Single machine operations for kernels, all through LLVM's portable instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic

Operation = Callable[..., Any]


def operation(signature: Callable[..., Any]) -> Callable[[Operation], Operation]:
    """Define an intrinsic from `emit(builder, *values)`, given its signature for argument types."""

    def define(emit: Operation) -> Operation:
        def typer(_context: Any, *arguments: Any) -> Any:
            def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
                result = emit(builder, *cgutils.unpack_tuple(builder, values[0]))
                return context.get_dummy_value() if result is None else result

            declared = signature(*arguments)
            return declared.return_type(types.StarArgTuple(declared.args)), lower

        typer.__name__, typer.__doc__ = emit.__name__, emit.__doc__
        return intrinsic(typer)

    return define


def call_llvm(builder: Any, name: str, result: Any, *values: Any) -> Any:
    """Emit a call to one of LLVM's own functions."""
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


# Bits


@operation(lambda bits: types.int64(types.uint64))
def popcount(builder: Any, bits: Any) -> Any:
    """Count the set bits."""
    return builder.ctpop(bits)


@operation(lambda bits: types.int64(types.uint64))
def lowest_bit(builder: Any, bits: Any) -> Any:
    """Return the index of the lowest set bit, or 64 for none."""
    return builder.cttz(bits, cgutils.false_bit)


@operation(lambda bits: types.int64(types.uint64))
def leading_zeros(builder: Any, bits: Any) -> Any:
    """Count the zeros above the highest set bit, of a word that has one."""
    return builder.ctlz(bits, cgutils.true_bit)


@operation(lambda bits: types.uint64(types.uint64))
def swap_bytes(builder: Any, bits: Any) -> Any:
    """Reverse the order of the eight bytes."""
    return builder.bswap(bits)


@operation(lambda bits: types.uint64(types.uint64))
def reverse_bits(builder: Any, bits: Any) -> Any:
    """Reverse the order of the 64 bits."""
    return builder.bitreverse(bits)


# Memory


@intrinsic  # type: ignore[untyped-decorator]
def pointer(_context: Any, array: Any, index: Any) -> Any:
    """Return the address of item `index` of a contiguous array, counted as if it were flat.

    Where Numba checks bounds, `index` is checked too.
    """

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        items = context.make_array(array)(context, builder, values[0])
        if config.BOUNDSCHECK:
            cgutils.do_boundscheck(context, builder, values[1], items.nitems)
        return builder.gep(items.data, [values[1]])

    return types.CPointer(array.dtype)(array, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def pointer_at(_context: Any, address: Any, item: Any) -> Any:
    """Read an `array.ctypes.data` as a pointer to `item`s. Python keeps the array alive."""
    result = types.CPointer(item.instance_type)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(result))

    return result(types.uint64, item), emit


@intrinsic  # type: ignore[untyped-decorator]
def pointer_to(_context: Any, struct: Any, item: Any) -> Any:
    """Read a struct whose fields all hold `item`s as a pointer to the first."""
    result = types.CPointer(item.instance_type)

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(result))

    return result(struct, item), emit


@intrinsic  # type: ignore[untyped-decorator]
def clear(_context: Any, struct: Any) -> Any:
    """Zero a struct."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        cgutils.memset(builder, values[0], cgutils.intp_t(struct.size), 0)
        return context.get_dummy_value()

    return types.void(struct), emit


@intrinsic  # type: ignore[untyped-decorator]
def struct_at(_context: Any, address: Any, dtype: Any) -> Any:
    """Read an `array.ctypes.data` as the struct that lies there. Python keeps the array alive."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(types.uint64, dtype), emit


@operation(lambda place, count: place(place, types.intp))
def offset(builder: Any, place: Any, count: Any) -> Any:
    """Return the pointer `count` items further on."""
    return builder.gep(place, [count])


@operation(lambda place: types.void(place))
def prefetch(builder: Any, place: Any) -> None:
    """Start fetching the memory at a pointer into the processor's cache."""
    read, keep, data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
    raw = builder.bitcast(place, cgutils.voidptr_t)
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), raw, read, keep, data)


# Sharing 64-bit words between threads


@operation(lambda place: place.dtype(place))
def atomic_load(builder: Any, place: Any) -> Any:
    """Read a word that another thread writes. A plain read can be hoisted out of its loop."""
    return builder.load_atomic(place, "monotonic", 8)


@operation(lambda place, value: types.void(place, place.dtype))
def atomic_store(builder: Any, place: Any, value: Any) -> None:
    """Write a word that another thread reads."""
    builder.store_atomic(value, place, "monotonic", 8)
