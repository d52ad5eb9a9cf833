"""The distances to a Flag, which change only when one of its side's Bombs falls."""

from typing import Annotated

from outflank.native.kernels import kernel, subroutine
from outflank.native.types import U64, I8s, Struct, uint64
from outflank.stratego.engine.numbering import ARMY_SIZE, pieces_of, place_of
from outflank.stratego.rules import BOMB, FLAG, NEXT, NOBODY, State, side_of

ON_FOOT, MINING, TO_CENTRE = range(3)
"""The ways to the Flag round its Bombs and through them, and to the middle of the board."""
FAR = 99
_MIDDLE = 44


class FlagDistances(Struct):
    """Each square's distance along each of those ways, or `FAR`."""

    flag: int  # the piece
    bombs: U64  # a bit for each, by its number within its side
    distance: Annotated[I8s, 3, 100]
    gate: Annotated[I8s, 3, 100]  # the last open square on the way
    queue: Annotated[I8s, 100]


@subroutine
def _flood(distances: FlagDistances, state: State, which: int, goal: int) -> None:
    distance, gate = distances.distance[which], distances.gate[which]
    for square in range(100):
        distance[square] = FAR
    distances.queue[0], distance[goal], gate[goal] = goal, 0, NOBODY
    head, tail = 0, 1
    while head < tail:
        square = distances.queue[head]
        head += 1
        for way in range(4):
            beside = NEXT[square, way]
            if beside == NOBODY or distance[beside] != FAR:
                continue
            piece = state.board[beside]
            friend = piece != NOBODY and side_of(piece) == side_of(distances.flag)
            bomb = friend and state.rank[piece] == BOMB
            if which == MINING or not bomb:
                distance[beside] = distance[square] + 1
                gate[beside] = beside if gate[square] == NOBODY and not bomb else gate[square]
                distances.queue[tail] = beside
                tail += 1


@kernel
def update_distances(distances: FlagDistances, state: State, side: int) -> None:
    """Bring the distances to a side's Flag up to date. Requires its ranks to be in `state`."""
    flag, bombs = NOBODY, uint64(1 << ARMY_SIZE)  # so that zeroed distances are out of date
    for piece in pieces_of(side):
        flag = piece if state.rank[piece] == FLAG else flag
        bombs |= uint64(state.rank[piece] == BOMB and state.square[piece] != NOBODY) << place_of(
            piece
        )
    if flag != distances.flag or bombs != distances.bombs:
        distances.flag, distances.bombs = flag, bombs
        for which in range(3):
            _flood(distances, state, which, _MIDDLE if which == TO_CENTRE else state.square[flag])
