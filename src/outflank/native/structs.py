"""Reach one struct from another, which holds its address."""

from typing import Any

from numba import types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def struct_at(_context: Any, address: Any, dtype: Any) -> Any:
    """Read an `array.ctypes.data` as the struct that lies there. Python keeps the array alive."""

    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(types.uint64, dtype), emit
