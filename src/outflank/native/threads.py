"""The kernel's half of stopping a search: `core.concurrency.workers` raises the flag."""

from outflank.native.intrinsics import atomic_load, pointer_at
from outflank.native.kernels import inline
from outflank.native.types import U64, int64


@inline
def should_stop(stop: U64) -> bool:
    """Tell whether the `StopFlag` at an address is set: the time is up, or it was cancelled."""
    return atomic_load(pointer_at(stop, int64)) != 0
