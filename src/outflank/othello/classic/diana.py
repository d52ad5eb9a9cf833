"""Diana's tables and patterns.

Johnny Norre's own were never published. These are reconstructions from his description of them.
"""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from outflank.othello.classic.edges import edge_cells

Table = NDArray[np.int32]


def _whole(quarter: list[list[int]]) -> Table:
    """Mirror the a1 quarter of a table over the board."""
    return np.pad(np.array(quarter, np.int32), (0, 4), "symmetric").ravel()


ZX81_SQUARES = _whole([
    [32,  0,  8,  6],
    [ 0,  0,  1,  1],
    [ 8,  1,  2,  1],
    [ 6,  1,  1,  1],
])  # fmt: skip
ZX81_SHELTERED = 8
"""The value of a square beside a corner that is taken."""

JAVA_SQUARES = _whole([
    [32,  2, 12, 10],
    [ 2,  0,  3,  4],
    [12,  3,  5,  6],
    [10,  4,  6,  4],
])  # fmt: skip
JAVA_SHELTERED = 3

_BESIDE_CORNER = {0: [1, 8, 9], 7: [6, 14, 15], 56: [48, 49, 57], 63: [54, 55, 62]}


def square_table(squares: Table, sheltered: int, occupied: int) -> Table:
    """Return a table in which the squares beside each taken corner have risen to `sheltered`."""
    table = squares.copy()
    for corner, beside in _BESIDE_CORNER.items():
        if occupied >> corner & 1:
            table[beside] = sheltered
    return table


# Diana 2.0. Each of these four shapes in c3 to f6 counts in its four rotations.
CENTRE_SHAPES = (
    "X... .X.. .... ....",  # a spoke from a corner of the square to its middle
    ".... .XX. .... ....",  # half of the middle
    ".... .XX. .X.. ....",  # three of the middle four
    ".XX. .XX. .... ....",  # a block against one side
)

# Edges to strive for, read from either end: X is ours, O theirs, - empty and ? anything.
# Every pattern that fits adds its value, and subtracts it when it fits the opponent.
BORDER_PATTERNS = {
    # A corner, and the discs that it anchors.
    "X???????": 40, "XX??????": 8, "XXX?????": 6, "XXXX????": 6,
    "XXXXX???": 6, "XXXXXX??": 6, "XXXXXXX?": 6, "XXXXXXXX": 3,
    # An enemy disc beside an empty corner.
    "-O??????": 10, "-O-?????": 10, "-O-O????": 8, "-O-X????": 4,
    "-OO-O???": 8, "-OOO-O??": 8, "-OOOO-O?": 8, "-OOOOO--": 6,
    # An enemy run that leads to an empty corner, and that we outflank.
    "-OX?????": 20, "-OOX????": 20, "-OOOX???": 20, "-OOOOX??": 20,
    "-OOOOOX?": 20, "-OOOOOOX": 20,
    # Discs wedged between enemies, and gaps to wedge into.
    "OXO?????": 8, "OXXO????": 8, "?OXO????": 6, "??OXO???": 4,
    "?OXXO???": 6, "??OXXO??": 2, "O-O?????": 8, "??O-O???": 4,
    # Runs that our corner lets us take.
    "XO-?????": 6, "XOO-????": 8, "XOOO-???": 10, "XOOOO-??": 12,
    # Sound formations that keep away from the corners.
    "--X?????": 3, "--XX????": 2, "--X--X--": 2, "--XXXX--": 4,
    "---XX---": 1, "-XXXXXX-": 14,
}  # fmt: skip


@cache
def centre_patterns() -> NDArray[np.uint64]:
    """Return the favourable positions in the centre, as bitboards."""
    shapes = [np.array([list(row) for row in shape.split()]) == "X" for shape in CENTRE_SHAPES]
    boards = [np.pad(np.rot90(shape, turns), 2) for shape in shapes for turns in range(4)]
    return np.packbits(boards, bitorder="little").view("<u8")


@cache
def border_values() -> Table:
    """Return the value of every state of an edge, as `edge_state` numbers them."""
    edges = edge_cells()
    values = np.zeros(len(edges), np.int32)
    for pattern, value in BORDER_PATTERNS.items():
        for cells, (marks, sign) in product((pattern, pattern[::-1]), (("-XO", 1), ("-OX", -1))):
            fits = [edges[:, at] == marks.index(it) for at, it in enumerate(cells) if it != "?"]
            values += sign * value * np.all(fits, axis=0)
    return values
