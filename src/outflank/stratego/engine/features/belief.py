"""The belief network's inputs: what both sides saw of one piece, and of its owner.

Each is a number from 0 to about 1. A repeated act counts for less each time, so no amount of acting
can make a belief certain.
"""

from typing import Annotated

from outflank.native.types import F32, F32s, Struct
from outflank.stratego.engine.features.rows import width
from outflank.stratego.engine.numbering import RANK_COUNT
from outflank.stratego.rules import UNKNOWN

UNMOVED = UNKNOWN + 1
LOOKS = UNMOVED + 1
"""A piece's look is its shown rank, `UNKNOWN` if it is hidden and has moved, or else `UNMOVED`."""


class Stillness(Struct):
    """What holds only while a piece has not moved."""

    neighbours: F32  # how many of those set up beside it may be Bombs
    still: F32  # for how long
    idle: F32  # how long it has had room to move
    buried: F32  # in the back row, and every neighbour may be a Bomb
    sole_buried: F32  # the same, shared among all such pieces
    buries: F32  # beside such a piece
    sole_buries: F32


class Gaps(Struct):
    """Where a piece of a short army was set up. Both sides see which places it leaves empty."""

    place: Annotated[F32s, 4, 5]  # by row, and files from the edge
    beside: Annotated[F32s, 3]  # the pieces behind, beside and before it
    at_corners: Annotated[F32s, 2]  # behind and before it
    screened: F32  # a piece or a lake is somewhere before it
    flanked: F32  # on how many sides its row is closed to a Scout, by a piece or the edge
    rearmost: F32  # no piece is further back, shared among all such
    company: F32  # the pieces within two steps


class PieceFeatures(Struct):
    """One piece."""

    # Where it was set up.
    place: Annotated[F32s, 4, 5]  # by row, and files from the edge
    still_place: Annotated[F32s, 4, 5]  # the same, while it has not moved
    set_up_beside: Annotated[F32s, 3, RANK_COUNT]  # the shown rank behind, beside and before it
    set_up_near: Annotated[F32s, RANK_COUNT]  # the shown ranks within two files
    mixture: Annotated[F32s, RANK_COUNT]  # half of each rank's log-odds by the setup mixture
    bomb_at_corner: F32
    bomb_next_but_one: F32
    beside_mover: Annotated[F32s, 3]  # the piece behind, beside or before it has moved
    stillness: Stillness
    gaps: Gaps

    # What it did, by the other piece's look.
    approached: Annotated[F32s, LOOKS]  # it stepped beside an enemy
    closed_on: Annotated[F32s, LOOKS]  # or to two squares away
    headed_for: Annotated[F32s, LOOKS]  # or toward the nearest shown one
    fled: Annotated[F32s, LOOKS]
    shunned: Annotated[F32s, LOOKS]  # it stepped away from two squares off
    spared: Annotated[F32s, LOOKS]  # it could have attacked a piece that it had just met
    guarded: Annotated[F32s, LOOKS]  # it stepped beside a friend whom that enemy threatened
    joined: Annotated[F32s, LOOKS]  # it stepped beside a shown friend

    # How it has moved.
    busy: F32  # how often
    early: F32  # how early it first did
    hesitated: F32  # how long it had had room by then
    advanced: F32  # how far it has gone
    walked: F32  # straight on, where a Scout could have run


class OwnerFeatures(Struct):
    """A player's habits, as the ranks shown so far reveal them."""

    set_up_in_half: Annotated[F32s, 2, RANK_COUNT]  # the two back rows, and the two front ones
    bluffs: Annotated[F32s, 2]  # approaching a shown piece when weaker, and when not
    retreats: Annotated[F32s, 2]  # fleeing one when weaker, and when not
    probes: Annotated[F32s, 2]  # approaching a hidden piece with less than a Captain, and with more
    mixture_fit: F32  # how well the setup mixture explains its army
    mixture_peak: F32  # the chance of the likeliest component
    short: F32  # it plays Barrage or Duel
    mobilised: F32  # how many of its hidden pieces have moved
    late: F32  # how long the game has lasted
    pieces: Annotated[F32s, 2]  # how many it has left, and how many the other side has


class BeliefFeatures(Struct):
    """All that the network is told of a piece."""

    piece: PieceFeatures
    owner: OwnerFeatures


PIECE_INPUTS, BELIEF_INPUTS = width(PieceFeatures), width(BeliefFeatures)
