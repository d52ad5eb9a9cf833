"""The rules of Stratego: the one implementation that games, views, searches and batches call.

A game is a `State` and a log. Pieces are numbered by where they were set up, 0 to 39 for Red and
40 to 79 for Blue, so a number says nothing about a rank. A move's code is `128 * source + target`.
The log holds only what both sides saw, one entry a move:

    bits 0-13 the move's code   14-20 the piece   21-24, 25-28 attacker's, defender's rank + 1

Where a game starts from a position, the log opens with entries whose source is their target. Each
says where a piece stands, with its rank if that is shown, and a defender of 0 if it has moved.
"""

from typing import Annotated

import numpy as np

from outflank.native.kernels import brief_kernel, inline, subroutine
from outflank.native.random import scramble
from outflank.native.types import I8, I32, U64, I8s, I32s, Struct, uint64

FLAG, SPY, SCOUT, MINER, GENERAL, MARSHAL, BOMB, UNKNOWN = 0, 1, 2, 3, 9, 10, 11, 12
NOBODY = -1
"""An empty square, a piece that is off the board, or no side."""
MOST_MOVES = 256
"""More than any position has."""
CODE_BITS = 0x3FFF
"""The part of a log entry that is the move's code."""

ATTACKER_WINS, BOTH_FALL, DEFENDER_WINS = range(3)

# Why a move is refused.
LEGAL, OVER, NO_PIECE, NOT_YOURS, IMMOVABLE, NOT_STRAIGHT, TOO_FAR, LAKE = range(8)
BLOCKED, OWN_PIECE, TWO_SQUARE, CHASING = range(8, 12)

# Why a game has ended.
PLAYING, FLAG_TAKEN, BOTH_STUCK, NO_PIECES, NO_MOVES, TOO_QUIET, TOO_LONG = range(7)
RESIGNED, AGREED = range(7, 9)

LAKES = (42, 43, 46, 47, 52, 53, 56, 57)


def _neighbour(square: int, rows: int, files: int) -> int:
    row, file = square // 10 + rows, square % 10 + files
    inside = 0 <= row < 10 and 0 <= file < 10
    return 10 * row + file if inside and 10 * row + file not in LAKES else NOBODY


NEXT = np.array(
    [[_neighbour(at, *way) for way in ((-1, 0), (0, -1), (0, 1), (1, 0))] for at in range(100)],
    np.int8,
)
"""The square one step down, left, right and up, or `NOBODY` at an edge or a lake."""
_ROWS, _FILES = np.divmod(np.arange(100), 10)
APART = (abs(_ROWS[:, None] - _ROWS) + abs(_FILES[:, None] - _FILES)).astype(np.int8)
"""Rows plus files between two squares."""


class State(Struct):
    """A position, with the rules that it is played under."""

    board: Annotated[I8s, 100]  # the piece on each square
    square: Annotated[I8s, 80]  # where each piece stands
    rank: Annotated[I8s, 80]
    moved: Annotated[I8s, 80]
    shown: Annotated[I8s, 80]
    left: Annotated[I8s, 2, 12]  # each side's survivors by rank, which both sides know
    chase: Annotated[I32s, 2]  # how many of the latest positions belong to each side's chase
    ply: I32
    quiet: I32  # moves since the last battle
    ending: I8
    winner: I8
    hidden: I8  # the side whose unshown ranks are `UNKNOWN`: `NOBODY`, except in a view
    two_square: I8  # this and the three after it are 0 when the rule is off
    chasing: I8
    max_moves: I32
    max_quiet: I32


@inline
def side_of(piece: int) -> int:
    return 1 if piece >= 40 else 0


@inline
def home_of(piece: int) -> int:
    """Return the square that a piece was set up on."""
    return piece if piece < 40 else 139 - piece


@inline
def row_of(side: int, square: int) -> int:
    """Return how many rows a square lies from a side's back row."""
    return square // 10 if side == 0 else 9 - square // 10


@inline
def ends_of(entry: int) -> tuple[int, int]:
    """Return the source and the target of a move's code or log entry."""
    return entry >> 7 & 127, entry & 127


@inline
def piece_of(entry: int) -> int:
    """Return the piece that moved in a log entry."""
    return entry >> 14 & 127


@inline
def battle_of(entry: int) -> tuple[int, int]:
    """Return the attacker's and the defender's rank in a log entry, or `NOBODY` twice."""
    return (entry >> 21 & 15) - 1, (entry >> 25 & 15) - 1


@inline
def is_movable(rank: int) -> bool:
    return rank != FLAG and rank != BOMB


@brief_kernel
def fight(attacker: int, defender: int) -> int:
    """Return the result of a battle between two ranks."""
    if attacker > defender or (attacker, defender) in ((MINER, BOMB), (SPY, MARSHAL)):
        return ATTACKER_WINS
    return BOTH_FALL if attacker == defender else DEFENDER_WINS


@inline
def shuttles(log: I32s, ply: int, most: int, source: int, target: int) -> bool:
    """Tell whether move number `ply` would cross one border more than `most` times running."""
    if most == 0 or ply < 2 * most:
        return False
    low, high = min(source, target), max(source, target)
    sideways = high - low < 10
    for back in range(1, most + 1):
        start, end = ends_of(log[ply - 2 * back])
        if end != source or (abs(start - end) < 10) != sideways:
            return False
        low, high, source = max(low, min(start, end)), min(high, max(start, end)), start
    return low < high


@inline
def _threatens(state: State, side: int, square: int) -> bool:
    for way in range(4):
        beside = NEXT[square, way]
        if beside != NOBODY:
            piece = state.board[beside]
            if piece != NOBODY and side_of(piece) != side:
                return True
    return False


@inline
def _change(state: State, piece: int, source: int, target: int) -> U64:
    """Hash what a quiet move changes. A view takes all the enemy's pieces to be of one kind."""
    side = side_of(piece)
    kind = 1 + 16 * side + (UNKNOWN if side == state.hidden else state.rank[piece])
    return scramble(uint64(128 * kind + source)) ^ scramble(uint64(128 * kind + target))


@inline
def _chases(state: State, log: I32s, side: int, source: int, target: int) -> bool:
    """Tell whether a move is a threat that repeats a position of the mover's chase."""
    if state.chase[side] < 2 or side == state.hidden or state.board[target] != NOBODY:
        return False
    if ends_of(log[state.ply - 2]) == (target, source) or not _threatens(state, side, target):
        return False
    difference = _change(state, state.board[source], source, target)
    for back in range(1, state.chase[side]):
        entry = log[state.ply - back]
        start, end = ends_of(entry)
        difference ^= _change(state, piece_of(entry), start, end)
        if difference == uint64(0):
            return True
    return False


@subroutine
def repetition(state: State, log: I32s, side: int, source: int, target: int) -> int:
    """Return which of the two repetition rules bars a move, or `LEGAL`."""
    waiting = (state.ply ^ side) & 1
    if shuttles(log, state.ply + waiting, state.two_square, source, target):
        return TWO_SQUARE
    return CHASING if not waiting and _chases(state, log, side, source, target) else LEGAL


@brief_kernel
def list_moves(state: State, log: I32s, side: int, codes: I32s) -> int:
    """Write a side's legal moves to `codes` and count them, stopping at one more than fits."""
    count = 0
    last = ends_of(log[(state.ply - 1 - side) // 2 * 2 + side])[1] if state.ply > side else NOBODY
    for piece in range(40 * side, 40 * side + 40):
        source, rank = state.square[piece], state.rank[piece]
        if source == NOBODY or not is_movable(rank):
            continue
        restricted = source == last or state.chase[side] > 1
        for way in range(4):
            target = NEXT[source, way]
            while target != NOBODY:
                there = state.board[target]
                if there != NOBODY and side_of(there) == side:
                    break
                if not restricted or repetition(state, log, side, source, target) == LEGAL:
                    if count == len(codes):
                        return count + 1
                    codes[count] = 128 * source + target
                    count += 1
                if there != NOBODY or (rank != SCOUT and rank != UNKNOWN):
                    break
                target = NEXT[target, way]
    return count


@brief_kernel
def refusal(state: State, log: I32s, code: int) -> int:
    """Return why the side to move may not make a move between two squares, or `LEGAL`."""
    source, target = ends_of(code)
    side, piece = state.ply & 1, state.board[source]
    if state.ending != PLAYING:
        return OVER
    if piece == NOBODY or side_of(piece) != side:
        return NO_PIECE if piece == NOBODY else NOT_YOURS
    if not is_movable(state.rank[piece]):
        return IMMOVABLE
    sideways = source // 10 == target // 10
    if sideways == (source % 10 == target % 10):
        return NOT_STRAIGHT
    if APART[source, target] > 1 and state.rank[piece] != SCOUT and state.rank[piece] != UNKNOWN:
        return TOO_FAR
    way = (2 if sideways else 3) if target > source else (1 if sideways else 0)
    at = NEXT[source, way]
    while at != target:
        if at == NOBODY or state.board[at] != NOBODY:
            return LAKE if at == NOBODY else BLOCKED
        at = NEXT[at, way]
    if state.board[target] != NOBODY and side_of(state.board[target]) == side:
        return OWN_PIECE
    return repetition(state, log, side, source, target)


@subroutine
def _is_armed(state: State, side: int) -> bool:
    survivors = 0
    for rank in range(SPY, BOMB):
        survivors += state.left[side, rank]
    return survivors > 0


@brief_kernel
def judge(state: State, log: I32s) -> None:
    """End the game if it is over."""
    side, other = state.ply & 1, 1 - (state.ply & 1)
    if state.left[side, FLAG] == 0:
        state.ending, state.winner = FLAG_TAKEN, other
    elif not (_is_armed(state, side) and list_moves(state, log, side, log[:0])):
        if not (_is_armed(state, other) and list_moves(state, log, other, log[:0])):
            state.ending = BOTH_STUCK
        else:
            state.ending, state.winner = NO_MOVES if _is_armed(state, side) else NO_PIECES, other
    elif state.quiet == 0 and not _is_armed(state, other):
        state.ending, state.winner = NO_PIECES, side
    elif 0 < state.max_quiet < state.quiet:
        state.ending = TOO_QUIET
    elif 0 < state.max_moves < state.ply:
        state.ending = TOO_LONG


@brief_kernel
def set_up(state: State, log: I32s, ranks: I8s) -> None:
    """Start a game from the 80 pieces' ranks, `NOBODY` for a gap. The rule fields are kept.

    A hidden side's army is taken to be the same as its opponent's.
    """
    for square in range(100):
        state.board[square] = NOBODY
    for rank in range(12):
        state.left[0, rank] = state.left[1, rank] = 0
    state.hidden = NOBODY
    for piece in range(80):
        state.rank[piece], state.square[piece] = ranks[piece], NOBODY
        state.moved[piece] = state.shown[piece] = 0
        if ranks[piece] != NOBODY:
            state.square[piece], state.board[home_of(piece)] = home_of(piece), piece
            if ranks[piece] == UNKNOWN:
                state.hidden = side_of(piece)
            else:
                state.left[side_of(piece), ranks[piece]] += 1
    if state.hidden != NOBODY:
        for rank in range(12):
            state.left[state.hidden, rank] = state.left[1 - state.hidden, rank]
    state.ply = state.quiet = state.chase[0] = state.chase[1] = 0
    state.ending, state.winner = PLAYING, NOBODY
    judge(state, log)


@inline
def _remove(state: State, piece: int) -> None:
    state.board[state.square[piece]] = state.square[piece] = NOBODY
    state.left[side_of(piece), state.rank[piece]] -= 1


@brief_kernel
def play(state: State, log: I32s, code: int) -> None:
    """Make a legal move. Requires room in the log, and both ranks of a battle to be known."""
    source, target = ends_of(code)
    side, piece, defender = state.ply & 1, state.board[source], state.board[target]
    entry, result = code | piece << 14, ATTACKER_WINS
    state.moved[piece] = 1
    if APART[source, target] > 1:
        state.rank[piece], state.shown[piece] = SCOUT, 1

    if defender != NOBODY:
        entry |= (state.rank[piece] + 1) << 21 | (state.rank[defender] + 1) << 25
        result = fight(state.rank[piece], state.rank[defender])
        state.shown[piece] = state.shown[defender] = 1
        state.quiet = state.chase[0] = state.chase[1] = 0
        if result != DEFENDER_WINS:
            _remove(state, defender)
    else:
        state.quiet += 1
        if state.chasing:
            chaser = 1 - side
            evades = state.chase[chaser] and APART[source, log[state.ply - 1] & 127] == 1
            state.chase[chaser] = state.chase[chaser] + 1 if evades else 0
            state.chase[side] = state.chase[side] + 1 if _threatens(state, side, target) else 0

    if result == ATTACKER_WINS:
        state.board[source], state.board[target], state.square[piece] = NOBODY, piece, target
    else:
        _remove(state, piece)
    log[state.ply] = entry
    state.ply += 1
    judge(state, log)


@brief_kernel
def replay(state: State, log: I32s, codes: I32s) -> int:
    """Play moves, given as codes or log entries, and return how many came before an illegal one."""
    for count in range(len(codes)):
        code = codes[count] & CODE_BITS
        if refusal(state, log, code) != LEGAL:
            return count
        play(state, log, code)
    return len(codes)


@brief_kernel
def conceal(state: State, side: int) -> None:
    """Turn a state into what the opponent of `side` knows."""
    state.hidden = side
    for piece in range(40 * side, 40 * side + 40):
        if state.square[piece] != NOBODY and not state.shown[piece]:
            state.rank[piece] = UNKNOWN
