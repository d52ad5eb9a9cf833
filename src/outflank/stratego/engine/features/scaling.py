"""Keeps features of any size within what a network can learn from."""

from outflank.native.kernels import inline


@inline
def squash(value: float) -> float:
    """Return a number that follows a small value, and stays between -4 and 4 for any."""
    return value / (1 + abs(value) / 4)
