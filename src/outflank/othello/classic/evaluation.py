"""The one evaluation kernel. What it rewards is data: weights, a table of squares, patterns."""

from typing import Annotated

from outflank.native.intrinsics import lowest_bit, popcount
from outflank.native.kernels import brief_kernel, inline
from outflank.native.types import U64, I32s, Struct, U64s, int64
from outflank.othello.bitboards import INTERIOR, X_SQUARES, neighbours
from outflank.othello.classic.edges import EDGE_STATES, edge_state
from outflank.othello.classic.metrics import (
    ENDGAME_EMPTIES,
    exposed,
    frontier,
    lead,
    square_values,
    wedges,
)
from outflank.othello.classic.scale import UNITS, WIN
from outflank.othello.classic.stability import stable_discs
from outflank.othello.rules import CORNERS, EMPTY, ONE, final_score, legal_moves, transpose

CENTRE_PATTERNS = 16


class Evaluation(Struct):
    """What a player values, in hundredths of a point. A term that is zero costs no time."""

    # The weight of each metric.
    discs: int
    position: int
    mobility: int
    forfeit: int
    stability: int
    wedges: int
    frontier: int
    exposure: int
    endgame: int

    tabled: U64
    """The squares that have a value in `table`."""
    table: Annotated[I32s, 64]

    patterned: bool
    borders: Annotated[I32s, EDGE_STATES]
    """The value of each state of an edge."""
    centres: Annotated[U64s, CENTRE_PATTERNS]
    """Sets of squares, each worth `centre_value` to a side that holds all of it."""
    centre_value: int
    border_move: int
    """The value of each move that a side could make onto the border."""
    corner_move: int
    loose_x_square: int
    """The value of each disc that is diagonally beside an empty corner."""


@inline
def _table_value(evaluation: Evaluation, discs: U64) -> int:
    value, discs = 0, discs & evaluation.tabled
    while discs:
        value += int64(evaluation.table[lowest_bit(discs)])
        discs &= discs - ONE
    return value


@inline
def _pattern_value(evaluation: Evaluation, own: U64, other: U64, moves: U64, replies: U64) -> int:
    value = evaluation.corner_move * lead(moves & CORNERS, replies & CORNERS)
    value += evaluation.border_move * lead(moves & ~INTERIOR, replies & ~INTERIOR)
    loose = X_SQUARES & neighbours(CORNERS & ~(own | other))
    value += evaluation.loose_x_square * lead(own & loose, other & loose)
    for index in range(CENTRE_PATTERNS):
        shape = evaluation.centres[index]
        value += evaluation.centre_value * (int64(own & shape == shape) - (other & shape == shape))
    for _ in range(2):  # the top and bottom edges, then the left and right
        value += evaluation.borders[edge_state(own, other, 0)]
        value += evaluation.borders[edge_state(own, other, 56)]
        own, other = transpose(own), transpose(other)
    return value


@inline
def result_value(own: U64, other: U64) -> int:
    """Return the value of a finished game, which outranks every estimate unless it is drawn."""
    margin = final_score(own, other)
    return UNITS * (margin + (WIN if margin > 0 else -WIN if margin < 0 else 0))


@brief_kernel
def evaluate(evaluation: Evaluation, own: U64, other: U64) -> int:
    """Score a position for the side to move. Exchanging the sides changes only the sign."""
    moves, replies = legal_moves(own, other), legal_moves(other, own)
    if moves | replies == EMPTY:
        return result_value(own, other)

    lateness = max(0, ENDGAME_EMPTIES - popcount(~(own | other)))
    score = (evaluation.discs + evaluation.endgame * lateness) * lead(own, other)
    score += evaluation.mobility * lead(moves, replies)
    score += evaluation.forfeit * (int64(replies == EMPTY) - (moves == EMPTY))
    if evaluation.position:
        values = square_values(own, own, other) - square_values(other, other, own)
        score += evaluation.position * values
    if evaluation.stability or evaluation.frontier:
        stable = stable_discs(own, other)
        score += evaluation.stability * lead(own & stable, other & stable)
        touching = lead(frontier(other, own, stable), frontier(own, other, stable))
        score += evaluation.frontier * touching
    if evaluation.wedges:
        score += evaluation.wedges * lead(wedges(other), wedges(own))
    if evaluation.exposure:
        score += evaluation.exposure * lead(exposed(other, own), exposed(own, other))
    if evaluation.tabled:
        score += _table_value(evaluation, own) - _table_value(evaluation, other)
    if evaluation.patterned:
        score += _pattern_value(evaluation, own, other, moves, replies)
    return score
