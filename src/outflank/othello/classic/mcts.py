"""Monte Carlo tree search: UCT selection, one new node, a random playout, back-propagation."""

from math import log, sqrt

from outflank.native.intrinsics import popcount
from outflank.native.kernels import inline, kernel
from outflank.native.threads import should_stop
from outflank.native.types import F32, I32, U8, U64, Struct, U64s, float32, int64
from outflank.othello.bitboards import random_square
from outflank.othello.rules import EMPTY, PASS_SQUARE, bit, legal_moves, play


class Node(Struct):
    """A position in the tree. Links are indexes; the root is 0, so 0 also means none."""

    win_rate: F32
    """Kept up to date, like `uncertainty`, so that selection needs no division."""
    uncertainty: F32
    """One over the square root of `visits`."""
    sibling: I32
    child: I32
    parent: I32
    visits: I32
    half_wins: I32
    """Two for each playout won by the side that moved into this position, and one for a draw."""
    square: U8
    untried: U64
    """The legal moves that have no node yet."""
    own: U64
    other: U64


class Growth(Struct):
    """A search's settings and progress."""

    exploration: float
    size: int
    """How many nodes are in use."""


class Round(Struct):
    """What a trace keeps of one iteration."""

    leaf: int
    """Where the playout began, and then the discs that it ended with, that side's first."""
    final_own: U64
    final_other: U64


@inline
def _play_out(own: U64, other: U64, generator: U64s) -> tuple[U64, U64]:
    """Play random moves to the end. Return the final discs, those of the first mover first."""
    swapped, passed = False, False
    while ~(own | other):
        moves = legal_moves(own, other)
        if moves:
            own, other = play(own, other, random_square(moves, generator))
        elif passed:
            break
        else:
            own, other = other, own
        swapped, passed = not swapped, moves == EMPTY
    return (other, own) if swapped else (own, other)


@inline
def _select(nodes: list[Node], exploration: float) -> int:
    """Follow the highest upper confidence bound down to a node that can grow, or a leaf."""
    index = 0
    while nodes[index].untried == EMPTY and nodes[index].child:
        bonus = float32(exploration * sqrt(log(nodes[index].visits)))
        child, best = int64(nodes[index].child), float32(-1)
        while child:
            bound = nodes[child].win_rate + bonus * nodes[child].uncertainty
            if bound > best:
                best, index = bound, child
            child = int64(nodes[child].sibling)
    return index


@inline
def _expand(nodes: list[Node], growth: Growth, index: int, generator: U64s) -> int:
    """Give a node one more child, and return it. A finished game, or a full tree, stays as is."""
    parent = nodes[index]
    if growth.size == len(nodes):
        return index
    if parent.untried:
        square = random_square(parent.untried, generator)
        parent.untried ^= bit(square)
        own, other = play(parent.own, parent.other, square)
    elif legal_moves(parent.other, parent.own):
        square, own, other = PASS_SQUARE, parent.other, parent.own
    else:
        return index
    node = nodes[growth.size]
    node.own, node.other, node.untried, node.square = own, other, legal_moves(own, other), square
    node.parent, node.sibling, parent.child = index, parent.child, growth.size
    growth.size += 1
    return growth.size - 1


@inline
def _back_up(nodes: list[Node], index: int, half_wins: int) -> None:
    """Count a result in a node and all above it, from each mover's own point of view."""
    while True:
        node = nodes[index]
        node.visits += 1
        node.half_wins += half_wins
        share = float32(1) / float32(node.visits)
        node.win_rate = float32(0.5) * float32(node.half_wins) * share
        node.uncertainty = sqrt(share)
        if index == 0:
            return
        index, half_wins = int64(node.parent), 2 - half_wins


@kernel
def grow(
    nodes: list[Node], growth: Growth, playouts: int, log: list[Round], generator: U64s, stop: U64
) -> None:
    """Run that many iterations, and at least one even if told to stop.

    `nodes` starts zeroed, but for the root's position and untried moves. `log` takes as many of the
    first rounds as it has room for.
    """
    for number in range(playouts):
        leaf = _expand(nodes, growth, _select(nodes, growth.exploration), generator)
        own, other = _play_out(nodes[leaf].own, nodes[leaf].other, generator)
        lead = popcount(other) - popcount(own)
        _back_up(nodes, leaf, 2 if lead > 0 else 1 if lead == 0 else 0)
        if number < len(log):
            entry = log[number]
            entry.leaf, entry.final_own, entry.final_other = leaf, own, other
        if should_stop(stop):
            return
