"""The memory of one searching thread."""

from typing import Annotated

from outflank.native.types import U64, I16s, I64s, Struct, U8s, U64s
from outflank.othello.champion.eval.patterns import LANES
from outflank.othello.champion.transposition import TranspositionTable
from outflank.othello.rules import MAX_MOVES

MAX_PLY = 128
"""Sixty moves, a pass before each, and the root."""
ENDGAME_EMPTIES = 12
"""The most empties at which a search to the end does without the evaluation."""


class Frame(Struct):
    """One position on the path that is being searched."""

    features: Annotated[I16s, LANES]
    static_eval: int
    """The position's evaluation, or `static_eval.UNKNOWN`."""
    moves: Annotated[I64s, 2 * MAX_MOVES]
    """Each is its priority times 64, plus its square. Postponed moves are listed again."""
    flipped: Annotated[U64s, 64]
    """By square, the discs that playing there flips."""
    replies: Annotated[U64s, 64]
    """By square, the opponent's legal moves afterwards."""
    child_evals: Annotated[I16s, 64]
    """By square, the evaluation afterwards, for the opponent."""
    pv: Annotated[U8s, MAX_PLY]
    pv_length: int


class Worker(Struct):
    network: U64
    """An address, as are `stop` and `workers`."""
    stop: U64
    tt: TranspositionTable
    endgame_tt: TranspositionTable
    """This thread's own, for the last few empties, small enough to stay in its cache."""
    age: int
    selectivity: int
    """How sure a search to the end must be before it prunes: see `probcut`."""
    midgame_selectivity: int
    nodes: int
    node_limit: int
    root_square: int
    """The root's best move so far, which an unfinished search may have improved on."""
    root_score: int

    workers: U64
    threads: int
    unwind_to: int
    """The search abandons every ply beyond this one, and starts this one again."""
    recall: Annotated[I64s, 1]
    """The ply that another thread asks this one to unwind to."""
    path: Annotated[U64s, MAX_PLY]
    """By ply, the task that this thread is busy with, for the others to see."""

    killers: Annotated[U8s, 64]
    """By empties, the last move that cut a one-ply search short."""
    leaf: Annotated[I16s, LANES]
    frames: Annotated[list[Frame], MAX_PLY]
    """By ply."""
    endgame_frames: Annotated[list[Frame], ENDGAME_EMPTIES + 1]
    """By empties."""
