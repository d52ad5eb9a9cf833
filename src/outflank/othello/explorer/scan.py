"""The kernel that finds the games which pass through a position.

It needs no index. A game can reach the position only by filling exactly its occupied squares, and
a table look-up for each move rules out nearly every game long before that. The rest are replayed:
from a checkpoint near the end, where so few squares are empty that they rule out little.
"""

from typing import Annotated

from outflank.native.intrinsics import popcount
from outflank.native.kernels import inline, kernel
from outflank.native.types import U64, I8s, I64s, Struct, U8s, U64s, int64
from outflank.othello.rules import EMPTY, MAX_MOVES, PASS_SQUARE, bit, flips, legal_moves

NO_MOVE = PASS_SQUARE
"""Fills a game's row after its last move."""
ROW = MAX_MOVES + 1
NO_RESULT, WIN_WITHOUT_SCORE = 127, 100
"""Stand for a margin."""
EXAMPLES = 6
_LATE = 54
WINS, DRAWS, LOSSES, UNDECIDED, SCORED, MARGIN = range(6)


class Query(Struct):
    """A position in its eight images, and what has been found of it, for its side to move."""

    own: Annotated[U64s, 8]
    other: Annotated[U64s, 8]
    holders: Annotated[U8s, 256]  # for each square, a bit for each image with a disc there
    tallies: Annotated[I64s, 8, NO_MOVE + 1, 6]  # by image, then by the next move in that image
    examples: Annotated[I64s, EXAMPLES]  # the last games found, in a ring


class Checkpoint(Struct):
    """A game after `_LATE` discs, if it got so far."""

    own: U64
    other: U64
    sign: int


_Starts = Annotated[U64s, "games", 2]
_Squares = Annotated[U8s, "games", ROW]


@inline
def _replay(own: U64, other: U64, sign: int, squares: U8s) -> tuple[U64, U64, int]:
    """Play squares and any passes. `sign` is 1 on the first mover's turn, and else -1."""
    for written in squares:
        square = int64(written)
        turned = flips(own, other, square)
        if turned == EMPTY:
            own, other, sign = other, own, -sign
            turned = flips(own, other, square)
        own, other, sign = other ^ turned, own | turned | bit(square), -sign
    if legal_moves(own, other) == EMPTY:
        return other, own, -sign
    return own, other, sign


@kernel
def fill_checkpoints(starts: _Starts, squares: _Squares, checkpoints: list[Checkpoint]) -> None:
    """Replay the games that are long enough to have one."""
    for game in range(len(checkpoints)):
        if squares[game, _LATE - 1] != NO_MOVE:
            late, moves = checkpoints[game], squares[game][:_LATE]
            late.own, late.other, late.sign = _replay(starts[game, 0], starts[game, 1], 1, moves)


@kernel
def scan(
    starts: _Starts,
    squares: _Squares,
    checkpoints: list[Checkpoint],
    scores: I8s,
    chosen: U8s,
    query: Query,
) -> int:
    """Add the chosen games that reach the position to the tallies, and count them.

    `starts` and `scores` are for each game's first mover. The query's side must have a move, unless
    its game is over, when either side may be given.
    """
    discs, found = popcount(query.own[0] | query.other[0]), 0
    over = legal_moves(query.own[0], query.other[0]) == EMPTY
    for game in range(len(scores)):
        count = discs - popcount(starts[game, 0] | starts[game, 1])
        alive, index = 255 if chosen[game] and 0 <= count < ROW else 0, 0
        while alive and index < count:
            alive &= query.holders[squares[game, index]]
            index += 1
        if not alive:
            continue
        late, moves = checkpoints[game], squares[game][:count]
        if count >= _LATE:
            own, other, sign = _replay(late.own, late.other, late.sign, moves[_LATE:])
        else:
            own, other, sign = _replay(starts[game, 0], starts[game, 1], 1, moves)
        for image in range(8):
            if over and (query.own[image], query.other[image]) == (other, own):
                own, other, sign = other, own, -sign
            if (query.own[image], query.other[image]) == (own, other):
                tally, margin = query.tallies[image, squares[game, count]], sign * scores[game]
                if scores[game] == NO_RESULT:
                    tally[UNDECIDED] += 1
                else:
                    tally[WINS if margin > 0 else LOSSES if margin < 0 else DRAWS] += 1
                if abs(margin) < WIN_WITHOUT_SCORE:
                    tally[SCORED] += 1
                    tally[MARGIN] += margin
                query.examples[found % EXAMPLES] = game
                found += 1
                break
    return found
