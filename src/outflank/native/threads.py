"""The kernel's half of stopping a search: `concurrency.workers` raises the flag."""

from outflank.native.intrinsics import atomic_load, pointer
from outflank.native.kernels import inline
from outflank.native.types import I64s


@inline
def should_stop(stop: I64s) -> bool:
    """Tell whether the deadline has passed or the search was cancelled."""
    return atomic_load(pointer(stop, 0)) != 0
