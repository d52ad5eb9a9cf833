"""The transposition table, which threads share.

An entry is two words, `key ^ data` and `data`, so that a torn one matches no key. The data holds in
bits 0-13 the best move, 14-15 the bounds that hold, 16-23 the depth, and from 24 up the score.
"""

from outflank.native.intrinsics import pointer_at
from outflank.native.kernels import inline
from outflank.native.types import U64, int64, uint64
from outflank.stratego.engine.search.tree import Tree

LOWER_BOUND, UPPER_BOUND = 1 << 14, 1 << 15
SCORE_UNIT = 1 / 4096


@inline
def probe(tree: Tree, key: U64) -> int:
    """Return the table's data for a position, or 0."""
    table, slot = pointer_at(tree.table, uint64), int64(key & tree.table_mask) * 2
    data = table[slot + 1]
    return int64(data) if table[slot] ^ data == key else 0


@inline
def store_entry(tree: Tree, key: U64, code: int, depth: int, bounds: int, score: float) -> None:
    table, slot = pointer_at(tree.table, uint64), int64(key & tree.table_mask) * 2
    data = uint64(code | bounds | depth << 16 | round(score / SCORE_UNIT) << 24)
    table[slot], table[slot + 1] = key ^ data, data
