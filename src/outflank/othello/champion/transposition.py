"""The transposition table: what earlier searches proved about a position.

A slot is two words, the entry and its key XOR the entry, so that a slot torn by two threads
matches no key. An entry packs, from its low bits up: a lower and an upper bound (16 bits each),
then the best square, the draft and the age (8 bits each). Zero is no entry.

A draft says how thorough the search was: its depth, plus its selectivity if it reached the end.
"""

import numpy as np

from outflank.native.intrinsics import pointer_at, swap_bytes
from outflank.native.kernels import inline
from outflank.native.random import GOLDEN
from outflank.native.types import U64, Pointer, Struct, int64, uint64
from outflank.othello.champion.eval.network import MAX_SCORE

NO_SQUARE = 65
SLOTS = 4
"""In a bucket of the shared table."""
SLOT_BYTES = 16


class TranspositionTable(Struct):
    """Where a table's buckets lie. A bucket is the few slots that one key may use."""

    address: U64
    bytes: U64


@inline
def key_of(own: U64, other: U64) -> U64:
    """Hash a position. The high bits are the best mixed."""
    own_part = own * uint64(0xD6E8_FEB8_6659_FD93)
    other_part = other * uint64(0xA076_1D64_78BD_642F)
    return (swap_bytes(own_part ^ (own_part >> 29)) + (other_part ^ (other_part >> 32))) * GOLDEN


@inline
def bucket_of(table: TranspositionTable, key: U64, slots: int) -> Pointer[U64]:
    size = uint64(slots * SLOT_BYTES)
    return pointer_at(table.address + ((key >> 32) * (table.bytes // size) >> 32) * size, np.uint64)


@inline
def lower_bound(entry: U64) -> int:
    return int64(np.int16(entry))


@inline
def upper_bound(entry: U64) -> int:
    return int64(np.int16(entry >> 16))


@inline
def best_square(entry: U64) -> int:
    return int64(np.uint8(entry >> 32)) ^ NO_SQUARE  # so that no entry has no square


@inline
def draft_of(entry: U64) -> int:
    return int64(np.uint8(entry >> 40))


@inline
def _age_of(entry: U64) -> int:
    return int64(entry >> 48)


@inline
def _pack(lower: int, upper: int, square: int, draft: int, age: int) -> U64:
    bounds = (lower & 0xFFFF) | (upper & 0xFFFF) << 16
    return uint64(bounds | (square ^ NO_SQUARE) << 32 | draft << 40 | age << 48)


@inline
def probe(bucket: Pointer[U64], key: U64, slots: int) -> U64:
    """Return a position's entry, or zero."""
    found = uint64(0)
    for slot in range(slots):
        entry = bucket[2 * slot]
        found = entry if bucket[2 * slot + 1] ^ entry == key else found
    return found


@inline
def _slot_for(bucket: Pointer[U64], key: U64, age: int) -> int:
    """Return the position's own slot, or else the one whose loss costs least."""
    chosen, least = 0, 1 << 20
    for slot in range(SLOTS):
        entry = bucket[2 * slot]
        priority = draft_of(entry) + (256 if _age_of(entry) == age else 0)
        priority = -1 if bucket[2 * slot + 1] ^ entry == key else priority
        if priority < least:
            chosen, least = slot, priority
    return chosen


@inline
def store_bounds(
    bucket: Pointer[U64],
    key: U64,
    age: int,
    draft: int,
    alpha: int,
    beta: int,
    score: int,
    square: int,
) -> None:
    """Note the result of a search whose window was `alpha` to `beta`."""
    lower = score if score > alpha else -MAX_SCORE
    upper = score if score < beta else MAX_SCORE
    slot = _slot_for(bucket, key, age)
    known = bucket[2 * slot]
    if bucket[2 * slot + 1] ^ known == key:
        if draft_of(known) > draft:
            return
        if draft_of(known) == draft and lower_bound(known) <= upper and lower <= upper_bound(known):
            lower, upper = max(lower, lower_bound(known)), min(upper, upper_bound(known))
        if score <= alpha:  # every move failed, so none is known to be better than the old one
            square = best_square(known)
    entry = _pack(lower, upper, square, draft, age)
    bucket[2 * slot] = entry
    bucket[2 * slot + 1] = key ^ entry


@inline
def overwrite(bucket: Pointer[U64], key: U64, alpha: int, score: int) -> None:
    """Note a null-window result in a bucket of one slot, whatever was there."""
    lower, upper = (score, MAX_SCORE) if score > alpha else (-MAX_SCORE, score)
    bucket[0] = _pack(lower, upper, NO_SQUARE, 0, 0)
    bucket[1] = key ^ bucket[0]
