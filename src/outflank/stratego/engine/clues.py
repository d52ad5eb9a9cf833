"""The evidence about each piece's rank, gathered from what both sides saw.

Each piece gets a row of numbers from 0 to about 1, in the columns named below. A repeated act
counts for less each time, so no amount of acting can make a belief certain.
"""

from math import log1p
from typing import Annotated

from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32s, I8s, I32s, Struct
from outflank.stratego.rules import (
    APART,
    ATTACKER_WINS,
    BOMB,
    DEFENDER_WINS,
    NEXT,
    NOBODY,
    SCOUT,
    UNKNOWN,
    State,
    battle_of,
    ends_of,
    fight,
    home_of,
    side_of,
)

# An act is filed under how the other piece looked: a shown rank, `UNKNOWN`, or this.
UNMOVED = 13
LOOKS = 14

PLACE = 0  # where it was set up: five files from the edge in each of four rows
STILL_PLACE = PLACE + 20  # the same, while it has not moved
SET_UP_BESIDE = STILL_PLACE + 20  # by the rank that a neighbour in the setup turned out to have
SET_UP_NEAR = SET_UP_BESIDE + 12  # the same, for any piece within two files
APPROACHED = SET_UP_NEAR + 12  # this and the next four: by the other piece's look
CLOSED_ON = APPROACHED + LOOKS
FLED = CLOSED_ON + LOOKS
SPARED = FLED + LOOKS
GUARDED = SPARED + LOOKS
STILL = GUARDED + LOOKS  # how long it has not moved
IDLE = STILL + 1  # how long it has had room to move and has not
BURIED = IDLE + 1  # unmoved in the back row, and every neighbour may be a Bomb
SOLE_BURIED = BURIED + 1  # the same, shared among all such pieces
BURIES = SOLE_BURIED + 1  # unmoved, beside such a piece
SOLE_BURIES = BURIES + 1
BEHIND_BOMB = SOLE_BURIES + 1
BEHIND_MOVER = BEHIND_BOMB + 1
BOMB_AT_CORNER = BEHIND_MOVER + 1
BOMB_NEXT_BUT_ONE = BOMB_AT_CORNER + 1
STILL_NEIGHBOURS = BOMB_NEXT_BUT_ONE + 1
BUSY = STILL_NEIGHBOURS + 1  # how often it has moved
EARLY = BUSY + 1  # how early it first moved
HESITATED = EARLY + 1  # how long it had had room by then
ADVANCED = HESITATED + 1  # how far it has gone
WALKED = ADVANCED + 1  # it has stepped straight on where a Scout could have run
CLUES = WALKED + 1


class Clues(Struct):
    """Every piece's evidence, and the board on which the game is replayed to find it."""

    rows: Annotated[F32s, 80, CLUES]
    board: Annotated[I8s, 100]
    look: Annotated[I8s, 80]
    moves: Annotated[I32s, 80]
    stride: Annotated[I32s, 80]  # its latest move's target less its source
    freed: Annotated[I32s, 80]  # the move that first gave it room, or 0


@inline
def _note(clues: Clues, piece: int, column: int) -> None:
    clues.rows[piece, column] += (1 - clues.rows[piece, column]) * 0.5


@inline
def _at(clues: Clues, square: int, side: int) -> int:
    """Return the piece of `side` on a square, or `NOBODY`."""
    piece = NOBODY if square == NOBODY else clues.board[square]
    return piece if piece != NOBODY and side_of(piece) == side else NOBODY


@subroutine
def _note_reaction(clues: Clues, mover: int, target: int, threat: int) -> None:
    """Note how a side answered the enemy piece that has just arrived on `threat`."""
    side = side_of(mover)
    enemy = _at(clues, threat, 1 - side)
    if enemy == NOBODY or target == threat:
        return
    for way in range(4):
        piece = _at(clues, NEXT[threat, way], side)
        if piece == mover:
            _note(clues, piece, FLED + clues.look[enemy])
        elif piece != NOBODY:
            _note(clues, piece, SPARED + clues.look[enemy])
            if APART[target, NEXT[threat, way]] == 1:
                _note(clues, mover, GUARDED + clues.look[enemy])


@subroutine
def _note_step(clues: Clues, mover: int, source: int, target: int) -> None:
    """Note whom a quiet move came nearer to, and whom it left unharmed."""
    enemies = 1 - side_of(mover)
    if clues.stride[mover] == target - source:
        _note(clues, mover, WALKED)
    for way in range(4):
        left = _at(clues, NEXT[source, way], enemies)
        if left != NOBODY:
            _note(clues, mover, SPARED + clues.look[left])
        beside = NEXT[target, way]
        met = _at(clues, beside, enemies)
        if met != NOBODY:
            _note(clues, mover, APPROACHED + clues.look[met])
        elif beside != NOBODY and beside != source and clues.board[beside] == NOBODY:
            for onward in range(4):
                met = _at(clues, NEXT[beside, onward], enemies)
                if met != NOBODY and APART[source, NEXT[beside, onward]] > 2:
                    _note(clues, mover, CLOSED_ON + clues.look[met])


@subroutine
def _follow(clues: Clues, entry: int, ply: int) -> None:
    """Make a logged move on the replay's board."""
    source, target = ends_of(entry)
    mover, result = clues.board[source], ATTACKER_WINS
    if clues.moves[mover] == 0:
        clues.rows[mover, EARLY] = 30 / (30 + ply)
        waited = ply - clues.freed[mover]
        clues.rows[mover, HESITATED] = waited / (waited + 20)
        clues.look[mover] = min(clues.look[mover], UNKNOWN)
    clues.moves[mover] += 1
    clues.stride[mover] = target - source
    row = target // 10 if mover < 40 else 9 - target // 10
    clues.rows[mover, ADVANCED] = max(clues.rows[mover, ADVANCED], (row - 3) / 6)
    if APART[source, target] > 1:
        clues.look[mover] = SCOUT
    if clues.board[target] != NOBODY:
        attacker, defender = battle_of(entry)
        clues.look[mover], clues.look[clues.board[target]] = attacker, defender
        result = fight(attacker, defender)
    if result != DEFENDER_WINS:
        clues.board[target] = mover if result == ATTACKER_WINS else NOBODY
    clues.board[source] = NOBODY
    for way in range(4):
        piece = _at(clues, NEXT[source, way], side_of(mover))
        if piece != NOBODY and clues.freed[piece] == 0:
            clues.freed[piece] = ply + 1


@inline
def _set_up_beside(piece: int, way: int) -> int:
    """Return the place behind, left of, right of or in front of a piece's, or `NOBODY`."""
    place = NEXT[piece % 40, way]
    return piece - piece % 40 + place if 0 <= place < 40 else NOBODY


@subroutine
def _note_shown(clues: Clues, shown: int) -> None:
    """Note a piece's shown rank against the others that were set up near it."""
    rank, first = clues.look[shown], shown - shown % 40
    for piece in range(first, first + 40):
        rows, files = abs(piece // 10 - shown // 10), abs(piece % 10 - shown % 10)
        if rows + files == 1:
            clues.rows[piece, SET_UP_BESIDE + rank] += 1
        if files <= 2:
            clues.rows[piece, SET_UP_NEAR + rank] += 0.5
        if rank == BOMB and rows + files == 2:
            _note(clues, piece, BOMB_AT_CORNER if rows == 1 else BOMB_NEXT_BUT_ONE)


@subroutine
def _note_formation(clues: Clues, state: State, side: int) -> None:
    """Note what each piece's place, its neighbours in the setup and its stillness suggest."""
    buried = 0
    for piece in range(40 * side, 40 * side + 40):
        row, file = piece % 40 // 10, piece % 10
        place, unmoved = 5 * row + min(file, 9 - file), clues.look[piece] == UNMOVED
        clues.rows[piece, PLACE + place] = 1
        clues.rows[piece, BUSY] = log1p(clues.moves[piece]) / 3
        if 0 <= clues.look[piece] < UNKNOWN:
            _note_shown(clues, piece)
        sealed = unmoved and row == 0
        for way in range(4):
            beside = _set_up_beside(piece, way)
            if beside == NOBODY:
                continue
            look = clues.look[beside]
            may_be_bomb = look in (UNMOVED, BOMB)
            sealed &= may_be_bomb
            if unmoved and may_be_bomb:
                clues.rows[piece, STILL_NEIGHBOURS] += state.ply / (state.ply + 200) / 3
            if way == 3 and look != UNMOVED:
                clues.rows[piece, BEHIND_BOMB if may_be_bomb else BEHIND_MOVER] = 1
        if unmoved:
            clues.rows[piece, STILL_PLACE + place] = 1
            clues.rows[piece, STILL] = state.ply / (state.ply + 200)
            waited = state.ply - clues.freed[piece] if clues.freed[piece] else 0
            clues.rows[piece, IDLE] = waited / (waited + 100)
        clues.rows[piece, BURIED] = sealed
        buried += sealed

    for piece in range(40 * side, 40 * side + 10):
        if clues.rows[piece, BURIED]:
            clues.rows[piece, SOLE_BURIED] = 1 / buried
            for way in range(4):
                beside = _set_up_beside(piece, way)
                if beside != NOBODY:
                    clues.rows[beside, BURIES] = 1
                    clues.rows[beside, SOLE_BURIES] += 1 / buried


@kernel
def gather(clues: Clues, state: State, log: I32s) -> None:
    """Fill zeroed `clues` by replaying a game. No rank is read but those in the log."""
    for square in range(100):
        clues.board[square] = NOBODY
    for piece in range(80):
        clues.look[piece] = NOBODY
        if state.rank[piece] != NOBODY:
            clues.board[home_of(piece)], clues.look[piece] = piece, UNMOVED
    for ply in range(state.ply):
        source, target = ends_of(log[ply])
        if ply > 0:
            _note_reaction(clues, clues.board[source], target, ends_of(log[ply - 1])[1])
        if clues.board[target] == NOBODY:
            _note_step(clues, clues.board[source], source, target)
        _follow(clues, log[ply], ply)
    for side in range(2):
        _note_formation(clues, state, side)
