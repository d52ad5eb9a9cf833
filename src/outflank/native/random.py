"""A seeded random generator for kernels (SplitMix64), whose state is one word that callers own."""

import numpy as np

from outflank.native.kernels import inline
from outflank.native.types import U64, U64s, int64, uint64

GOLDEN = uint64(0x9E37_79B9_7F4A_7C15)
"""2**64 over the golden ratio: stepping by it visits every word, evenly spread."""


def new_generator(seed: int | None) -> U64s:
    """Return a generator's state. Without a seed it differs every time."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).view(np.uint64)


@inline
def scramble(word: U64) -> U64:
    """Mix a word so that each of its bits affects every bit of the result."""
    word = (word ^ (word >> 30)) * uint64(0xBF58_476D_1CE4_E5B9)
    word = (word ^ (word >> 27)) * uint64(0x94D0_49BB_1331_11EB)
    return word ^ (word >> 31)


@inline
def random_bits(generator: U64s) -> U64:
    """Return 64 random bits."""
    generator[0] += GOLDEN
    return scramble(generator[0])


@inline
def random_below(generator: U64s, count: int) -> int:
    """Return one of 0 to `count - 1`. Requires `0 < count < 2**32`."""
    return int64(((random_bits(generator) >> 32) * uint64(count)) >> 32)


@inline
def random_fraction(generator: U64s) -> float:
    """Return a number from 0 up to, but not including, 1."""
    return (random_bits(generator) >> 11) * 2.0**-53
