"""How the engine's arrays are indexed: by rank, and by the number that `rules` gives a piece."""

from typing import Annotated

from numba import types

from outflank.native.kernels import inline

RANK_COUNT = 12
ARMY_SIZE = 40
"""The places of a setup, which a small army does not fill."""
PIECE_COUNT = 2 * ARMY_SIZE

Pieces = Annotated[range, types.range_state64_type]


@inline
def piece_at(side: int, place: int) -> int:
    """Return the piece that a side set up in a place."""
    return ARMY_SIZE * side + place


@inline
def place_of(piece: int) -> int:
    """Return where a piece was set up, which is its number within its side."""
    return piece % ARMY_SIZE


@inline
def pieces_of(side: int) -> Pieces:
    return range(piece_at(side, 0), piece_at(side, ARMY_SIZE))
