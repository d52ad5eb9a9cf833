"""Discs that can never flip, whatever either side plays."""

from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64
from outflank.othello.classic.edges import stable_on_edges
from outflank.othello.classic.lines import BETWEEN_WALLS, STEPS, runs
from outflank.othello.rules import EMPTY, bit, play


@inline
def _threatened(discs: U64, blockers: U64, occupied: U64) -> U64:
    """Return which of one colour's `discs` could be the first to flip, while `blockers` stand.

    A disc is safe along an axis when a run of `discs` joins it to a wall, or when a wall or a
    blocker of the other colour comes before any empty square, in both directions.
    """
    threatened = EMPTY
    for axis in range(4):
        step, inside = STEPS[axis], BETWEEN_WALLS[axis]
        open_up, open_down = runs(~occupied, occupied & ~blockers & inside, step)
        held_up, held_down = runs(discs & ~inside, discs & inside, step)
        threatened |= (open_up | open_down) & ~(held_up | held_down)
    return discs & threatened


@brief_kernel
def stable_discs(own: U64, other: U64) -> U64:
    """Return the discs of both colours that are proved never to flip.

    Every disc starts as a candidate, and those that could be the first candidate to flip drop
    out. Once none of the rest can be the first, none of them can flip at all.
    """
    occupied, proved = own | other, stable_on_edges(own, other)
    while True:
        fallen = _threatened(own, other, occupied) | _threatened(other, own, occupied)
        fallen &= ~proved
        if fallen == EMPTY:
            return own | other
        own, other = own & ~fallen, other & ~fallen


@brief_kernel
def stable_placements(own: U64, other: U64) -> U64:
    """Return the empty squares where a disc of `own`, with whatever it flips, would be stable."""
    found = EMPTY
    for square in range(64):
        if not (own | other) & bit(square):
            theirs, ours = play(own, other, square)
            found |= stable_discs(ours, theirs) & bit(square)
    return found
