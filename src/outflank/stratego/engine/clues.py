"""The evidence about each piece's rank, gathered from what both sides saw.

Each piece gets a row of numbers from 0 to about 1, in the columns named below. A repeated act
counts for less each time, so no amount of acting can make a belief certain.
"""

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
    SPY,
    UNKNOWN,
    State,
    battle_of,
    ends_of,
    fight,
    home_of,
    row_of,
    side_of,
)

# An act is filed under how the other piece looked: a shown rank, `UNKNOWN`, or this.
UNMOVED = 13
LOOKS = 14

# Where it was set up.
PLACE = 0  # five files from the edge in each of four rows
STILL_PLACE = PLACE + 20  # the same, while it has not moved
SET_UP_BESIDE = STILL_PLACE + 20  # by the shown rank behind it, at its side and before it
SET_UP_NEAR = SET_UP_BESIDE + 3 * 12  # by the shown ranks within two files
SCHOOLED = SET_UP_NEAR + 12  # each rank's odds by the `schools`, for those who consult them
BOMB_AT_CORNER = SCHOOLED + 12
BOMB_NEXT_BUT_ONE = BOMB_AT_CORNER + 1
BESIDE_MOVER = BOMB_NEXT_BUT_ONE + 1  # the piece behind it, at its side or before it has moved
STILL_NEIGHBOURS = BESIDE_MOVER + 3  # this and the next six hold only while it has not moved
STILL = STILL_NEIGHBOURS + 1  # for how long
IDLE = STILL + 1  # how long it has had room to move
BURIED = IDLE + 1  # in the back row, and every neighbour may be a Bomb
SOLE_BURIED = BURIED + 1  # the same, shared among all such pieces
BURIES = SOLE_BURIED + 1  # beside such a piece
SOLE_BURIES = BURIES + 1

# What it did, by the other piece's look.
APPROACHED = SOLE_BURIES + 1  # it stepped beside an enemy
CLOSED_ON = APPROACHED + LOOKS  # or to two squares away
HEADED_FOR = CLOSED_ON + LOOKS  # or toward the nearest shown one
FLED = HEADED_FOR + LOOKS
SHUNNED = FLED + LOOKS  # it stepped away from two squares off
SPARED = SHUNNED + LOOKS  # it could have attacked a piece that it had just met
GUARDED = SPARED + LOOKS  # it stepped beside a friend whom that enemy threatened
JOINED = GUARDED + LOOKS  # it stepped beside a shown friend

# How it has moved.
BUSY = JOINED + LOOKS  # how often
EARLY = BUSY + 1  # how early it first did
HESITATED = EARLY + 1  # how long it had had room by then
ADVANCED = HESITATED + 1  # how far it has gone
WALKED = ADVANCED + 1  # straight on, where a Scout could have run

# Its owner's habits, as the ranks shown so far reveal them. They have a row of their own.
HABITS = WALKED + 1
SET_UP_IN_HALF = HABITS  # by rank, for the two back rows and the two front rows
BLUFFS = SET_UP_IN_HALF + 2 * 12  # approaching a shown piece when weaker, and when not
RETREATS = BLUFFS + 2  # fleeing one when weaker, and when not
PROBES = RETREATS + 2  # approaching a hidden piece with less than a Captain, and with more
FAMILIAR = PROBES + 2  # how well the schools explain its army
SETTLED = FAMILIAR + 1  # the chance of the likeliest
MOBILISED = SETTLED + 1  # how many of its hidden pieces have moved
LATE = MOBILISED + 1  # how long the game has lasted
ARMY = LATE + 1  # how many pieces it has left, and how many the other side has
CLUES = ARMY + 2

_CAPTAIN = 6
_IN_SIGHT = 7
_TELLING, _COMMONPLACE = 0.5, 0.2  # the part of what is left of a clue that one act fills


class Clues(Struct):
    """Every piece's evidence, and the board on which the game is replayed to find it."""

    rows: Annotated[F32s, 82, CLUES]  # the last two hold each side's habits
    ply: int  # how far the replay has come
    board: Annotated[I8s, 100]
    square: Annotated[I8s, 80]
    look: Annotated[I8s, 80]
    stride: Annotated[I32s, 80]  # its latest move's target less its source, or 0
    freed: Annotated[I32s, 80]  # the move that first gave it room, or 0


@inline
def habits_of(side: int) -> int:
    """Return the row that holds a side's habits."""
    return 80 + side


@inline
def _note(clues: Clues, piece: int, column: int, part: float) -> None:
    clues.rows[piece, column] += (1 - clues.rows[piece, column]) * part


@inline
def _at(clues: Clues, square: int, side: int) -> int:
    """Return the piece of `side` on a square, or `NOBODY`."""
    piece = NOBODY if square == NOBODY else clues.board[square]
    return piece if piece != NOBODY and side_of(piece) == side else NOBODY


@subroutine
def _note_standoffs(clues: Clues, mover: int, target: int, arrival: int) -> None:
    """Note the attacks that a move passes up, by or on the piece that arrived on `arrival`."""
    side, newcomer = side_of(mover), clues.board[arrival]
    if newcomer in (NOBODY, mover) or arrival == target:
        return
    for way in range(4):
        met = _at(clues, NEXT[arrival, way], 1 - side_of(newcomer))
        if met in (NOBODY, mover):
            continue
        piece, enemy = (met, newcomer) if side_of(met) == side else (newcomer, met)
        _note(clues, piece, SPARED + clues.look[enemy], _TELLING)
        if APART[target, clues.square[piece]] == 1:
            _note(clues, mover, GUARDED + clues.look[enemy], _TELLING)


@inline
def _note_step(clues: Clues, mover: int, source: int, target: int) -> None:
    """Note whom a quiet move came nearer to, and whom it left."""
    if clues.stride[mover] == target - source:
        _note(clues, mover, WALKED, _TELLING)
    nearest, least = NOBODY, _IN_SIGHT
    for other in range(80):
        square, look = clues.square[other], clues.look[other]
        if square == NOBODY or other == mover:
            continue
        before, after = APART[source, square], APART[target, square]
        if side_of(other) == side_of(mover):
            if after == 1 and look < UNKNOWN:
                _note(clues, mover, JOINED + look, _COMMONPLACE)
        elif before == 1 or after == 1:
            _note(clues, mover, (FLED if before == 1 else APPROACHED) + look, _TELLING)
        elif before == 2 or after == 2:
            _note(clues, mover, (SHUNNED if before == 2 else CLOSED_ON) + look, _COMMONPLACE)
        elif look < UNKNOWN and before < least:
            nearest, least = other, before
    if nearest != NOBODY and APART[target, clues.square[nearest]] < least:
        _note(clues, mover, HEADED_FOR + clues.look[nearest], _COMMONPLACE)


@subroutine
def _show(clues: Clues, shown: int, rank: int) -> None:
    """Note a rank against the pieces that were set up near it, and what it says of its owner."""
    if clues.look[shown] == rank:
        return
    clues.look[shown], first, owner = rank, 40 * side_of(shown), habits_of(side_of(shown))
    for piece in range(first, first + 40):
        rows, files = shown // 10 - piece // 10, abs(piece % 10 - shown % 10)
        if abs(rows) + files == 1:
            clues.rows[piece, SET_UP_BESIDE + 12 * (rows + 1) + rank] += 1
        if files <= 2:
            clues.rows[piece, SET_UP_NEAR + rank] += 0.5
        if rank == BOMB and abs(rows) + files == 2:
            _note(clues, piece, BOMB_AT_CORNER if files == 1 else BOMB_NEXT_BUT_ONE, _TELLING)

    _note(clues, owner, SET_UP_IN_HALF + 12 * (shown % 40 // 20) + rank, _COMMONPLACE)
    for look in range(SPY, BOMB):
        for act, habit in ((APPROACHED, BLUFFS), (FLED, RETREATS)):
            _note(clues, owner, habit + (rank >= look), clues.rows[shown, act + look] * 0.4)
    probed = clues.rows[shown, APPROACHED + UNKNOWN] + clues.rows[shown, APPROACHED + UNMOVED]
    _note(clues, owner, PROBES + (rank >= _CAPTAIN), probed * _COMMONPLACE)


@inline
def _set_up_beside(piece: int, way: int) -> int:
    """Return the place behind, left of, right of or in front of a piece's, or `NOBODY`."""
    place = NEXT[piece % 40, way]
    return piece - piece % 40 + place if 0 <= place < 40 else NOBODY


@inline
def _note_first_move(clues: Clues, mover: int) -> None:
    for column in range(STILL_PLACE, STILL_PLACE + 20):
        clues.rows[mover, column] = 0
    waited = clues.ply - clues.freed[mover]
    clues.rows[mover, EARLY] = 30 / (30 + clues.ply)
    clues.rows[mover, HESITATED] = waited / (waited + 20)
    clues.look[mover] = min(clues.look[mover], UNKNOWN)
    for way in range(4):
        beside = _set_up_beside(mover, way)
        if beside != NOBODY:
            _note(clues, beside, BESIDE_MOVER + (4 - way) // 2, _TELLING)


@inline
def _follow(clues: Clues, entry: int) -> None:
    """Make a logged move on the replay's board."""
    source, target = ends_of(entry)
    mover, defender, result = clues.board[source], clues.board[target], ATTACKER_WINS
    if clues.stride[mover] == 0:
        _note_first_move(clues, mover)
    _note(clues, mover, BUSY, 0.1)
    clues.stride[mover] = target - source
    row = row_of(side_of(mover), target)
    clues.rows[mover, ADVANCED] = max(clues.rows[mover, ADVANCED], (row - 3) / 6)
    if APART[source, target] > 1:
        _show(clues, mover, SCOUT)
    if defender != NOBODY:
        attacking, defending = battle_of(entry)
        _show(clues, mover, attacking)
        _show(clues, defender, defending)
        result = fight(attacking, defending)
        if result != DEFENDER_WINS:
            clues.board[target] = clues.square[defender] = NOBODY
    clues.board[source] = clues.square[mover] = NOBODY
    if result == ATTACKER_WINS:
        clues.board[target], clues.square[mover] = mover, target
    clues.ply += 1
    for way in range(4):
        piece = _at(clues, NEXT[source, way], side_of(mover))
        if piece != NOBODY and clues.freed[piece] == 0:
            clues.freed[piece] = clues.ply


@subroutine
def _note_stillness(clues: Clues, side: int) -> None:
    """Note what the unmoved pieces and their neighbours in the setup suggest just now."""
    buried, late = 0, clues.ply / (clues.ply + 200)
    for piece in range(40 * side, 40 * side + 40):
        for column in range(STILL_NEIGHBOURS, APPROACHED):
            clues.rows[piece, column] = 0
        if clues.look[piece] != UNMOVED:
            continue
        sealed = piece % 40 < 10
        for way in range(4):
            beside = _set_up_beside(piece, way)
            if beside != NOBODY:
                may_be_bomb = clues.look[beside] in (UNMOVED, BOMB)
                sealed &= may_be_bomb
                clues.rows[piece, STILL_NEIGHBOURS] += may_be_bomb * late / 3
        waited = clues.ply - clues.freed[piece] if clues.freed[piece] else 0
        clues.rows[piece, STILL], clues.rows[piece, IDLE] = late, waited / (waited + 100)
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


@subroutine
def _note_progress(clues: Clues, side: int) -> None:
    """Note how far the game has come."""
    owner = habits_of(side)
    clues.rows[owner, LATE] = clues.ply / (clues.ply + 400)
    pieces = movers = 0
    for piece in range(40 * side, 40 * side + 40):
        pieces += clues.square[piece] != NOBODY
        movers += clues.look[piece] == UNKNOWN
    clues.rows[owner, MOBILISED] = 2 * movers / (movers + 5)
    clues.rows[owner, ARMY] = clues.rows[habits_of(1 - side), ARMY + 1] = pieces / 40


@inline
def _set_up(clues: Clues, state: State) -> None:
    for square in range(100):
        clues.board[square] = NOBODY
    for piece in range(80):
        clues.look[piece] = clues.square[piece] = NOBODY
        if state.rank[piece] != NOBODY:
            clues.square[piece], clues.look[piece] = home_of(piece), UNMOVED
            clues.board[home_of(piece)] = piece
            place = 5 * (piece % 40 // 10) + min(piece % 10, 9 - piece % 10)
            clues.rows[piece, PLACE + place] = clues.rows[piece, STILL_PLACE + place] = 1


@kernel
def gather(clues: Clues, state: State, log: I32s) -> None:
    """Bring `clues` up to date: zeroed ones, or those of the same game earlier on.

    No rank is read but those in the log.
    """
    if clues.ply == 0:
        _set_up(clues, state)
    for ply in range(clues.ply, state.ply):
        source, target = ends_of(log[ply])
        mover = clues.board[source]
        for earlier in range(max(0, ply - 2), ply):
            _note_standoffs(clues, mover, target, ends_of(log[earlier])[1])
        if clues.board[target] == NOBODY:
            _note_step(clues, mover, source, target)
        _follow(clues, log[ply])
    for side in range(2):
        _note_stillness(clues, side)
        _note_progress(clues, side)
