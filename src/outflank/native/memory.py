"""Memory for large tables that are read at random."""

import numpy as np

from outflank.native.types import U8s

_CACHE_LINE = 64
_HUGE_PAGE = 2 << 20


def allocate(size: int) -> U8s:
    """Return zeroed bytes on whole cache lines and, if they are many, on whole huge pages."""
    unit = _HUGE_PAGE if size >= _HUGE_PAGE else _CACHE_LINE
    memory = np.zeros(size + -size % unit + unit, np.uint8)
    return memory[-memory.ctypes.data % unit :][:size]
