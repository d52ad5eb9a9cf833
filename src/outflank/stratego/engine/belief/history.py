"""Replay a game from its public log, and note each piece's belief features on the way."""

from typing import Annotated

from outflank.native.intrinsics import clear, pointer
from outflank.native.kernels import inline, kernel, subroutine
from outflank.native.types import F32, I8s, I32s, Pointer, Struct
from outflank.stratego.engine.belief.gaps import note_gaps
from outflank.stratego.engine.features.belief import UNMOVED, OwnerFeatures, PieceFeatures
from outflank.stratego.engine.numbering import (
    ARMY_SIZE,
    PIECE_COUNT,
    RANK_COUNT,
    piece_at,
    pieces_of,
    place_of,
)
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
    piece_of,
    row_of,
    side_of,
)

_CAPTAIN = 6
_IN_SIGHT = 7
_TELLING, _COMMONPLACE = 0.5, 0.2  # the part of what is left of a feature that one act fills


class History(Struct):
    """The features so far, and the board on which the game is replayed to find them."""

    pieces: Annotated[list[PieceFeatures], PIECE_COUNT]
    owners: Annotated[list[OwnerFeatures], 2]
    ply: int  # how far the replay has come
    board: Annotated[I8s, 100]
    square: Annotated[I8s, PIECE_COUNT]
    look: Annotated[I8s, PIECE_COUNT]
    stride: Annotated[I32s, PIECE_COUNT]  # its latest move's target less its source, or 0
    freed: Annotated[I32s, PIECE_COUNT]  # the move that first gave it room, or 0


@inline
def _raised(feature: float, part: float) -> float:
    """Return a feature moved a part of the way to 1."""
    return feature + (1 - feature) * part


@inline
def _note(feature: Pointer[F32], part: float) -> None:
    feature[0] = _raised(feature[0], part)


@inline
def _at(history: History, square: int, side: int) -> int:
    """Return the piece of `side` on a square, or `NOBODY`."""
    piece = NOBODY if square == NOBODY else history.board[square]
    return piece if piece != NOBODY and side_of(piece) == side else NOBODY


@subroutine
def _note_standoffs(history: History, mover: int, target: int, arrival: int) -> None:
    """Note the attacks that a move passes up, by or on the piece that arrived on `arrival`."""
    side, newcomer = side_of(mover), history.board[arrival]
    if newcomer in (NOBODY, mover) or arrival == target:
        return
    for way in range(4):
        met = _at(history, NEXT[arrival, way], 1 - side_of(newcomer))
        if met in (NOBODY, mover):
            continue
        piece, enemy = (met, newcomer) if side_of(met) == side else (newcomer, met)
        _note(pointer(history.pieces[piece].spared, history.look[enemy]), _TELLING)
        if APART[target, history.square[piece]] == 1:
            _note(pointer(history.pieces[mover].guarded, history.look[enemy]), _TELLING)


@inline
def _note_step(history: History, mover: int, source: int, target: int) -> None:
    """Note whom a quiet move came nearer to, and whom it left."""
    features = history.pieces[mover]
    if history.stride[mover] == target - source:
        features.walked = _raised(features.walked, _TELLING)
    nearest, least = NOBODY, _IN_SIGHT
    for other in range(PIECE_COUNT):
        square, look = history.square[other], history.look[other]
        if square == NOBODY or other == mover:
            continue
        before, after = APART[source, square], APART[target, square]
        if side_of(other) == side_of(mover):
            if after == 1 and look < UNKNOWN:
                _note(pointer(features.joined, look), _COMMONPLACE)
        elif before == 1:
            _note(pointer(features.fled, look), _TELLING)
        elif after == 1:
            _note(pointer(features.approached, look), _TELLING)
        elif before == 2:
            _note(pointer(features.shunned, look), _COMMONPLACE)
        elif after == 2:
            _note(pointer(features.closed_on, look), _COMMONPLACE)
        elif look < UNKNOWN and before < least:
            nearest, least = other, before
    if nearest != NOBODY and APART[target, history.square[nearest]] < least:
        _note(pointer(features.headed_for, history.look[nearest]), _COMMONPLACE)


@subroutine
def _show(history: History, shown: int, rank: int) -> None:
    """Note a rank against the pieces that were set up near it, and what it says of its owner."""
    if history.look[shown] == rank:
        return
    history.look[shown] = rank
    for piece in pieces_of(side_of(shown)):
        near = history.pieces[piece]
        rows, files = shown // 10 - piece // 10, abs(piece % 10 - shown % 10)
        if abs(rows) + files == 1:
            near.set_up_beside[rows + 1, rank] += 1
        if files <= 2:
            near.set_up_near[rank] += 0.5
        if rank == BOMB and abs(rows) + files == 2:
            if files == 1:
                near.bomb_at_corner = _raised(near.bomb_at_corner, _TELLING)
            else:
                near.bomb_next_but_one = _raised(near.bomb_next_but_one, _TELLING)

    acts, owner = history.pieces[shown], history.owners[side_of(shown)]
    half = 2 * place_of(shown) // ARMY_SIZE
    _note(pointer(owner.set_up_in_half, RANK_COUNT * half + rank), _COMMONPLACE)
    for look in range(SPY, BOMB):
        _note(pointer(owner.bluffs, rank >= look), acts.approached[look] * 0.4)
        _note(pointer(owner.retreats, rank >= look), acts.fled[look] * 0.4)
    probed = acts.approached[UNKNOWN] + acts.approached[UNMOVED]
    _note(pointer(owner.probes, rank >= _CAPTAIN), probed * _COMMONPLACE)


@inline
def _set_up_beside(piece: int, way: int) -> int:
    """Return the piece that was set up behind, left of, right of or before one, or `NOBODY`."""
    place = NEXT[place_of(piece), way]
    return piece_at(side_of(piece), place) if 0 <= place < ARMY_SIZE else NOBODY


@inline
def _folded_place(piece: int) -> tuple[int, int]:
    """Return the row that a piece was set up in, and how many files from the edge."""
    return place_of(piece) // 10, min(piece % 10, 9 - piece % 10)


@inline
def _note_first_move(history: History, mover: int) -> None:
    features, waited = history.pieces[mover], history.ply - history.freed[mover]
    features.still_place[_folded_place(mover)] = 0
    features.early = 30 / (30 + history.ply)
    features.hesitated = waited / (waited + 20)
    history.look[mover] = min(history.look[mover], UNKNOWN)
    for way in range(4):
        beside = _set_up_beside(mover, way)
        if beside != NOBODY:
            _note(pointer(history.pieces[beside].beside_mover, (4 - way) // 2), _TELLING)


@inline
def _follow(history: History, entry: int) -> None:
    """Make a logged move on the replay's board."""
    source, target = ends_of(entry)
    mover, defender, result = history.board[source], history.board[target], ATTACKER_WINS
    if history.stride[mover] == 0:
        _note_first_move(history, mover)
    history.stride[mover], features = target - source, history.pieces[mover]
    features.busy = _raised(features.busy, 0.1)
    features.advanced = max(features.advanced, (row_of(side_of(mover), target) - 3) / 6)
    if APART[source, target] > 1:
        _show(history, mover, SCOUT)
    if defender != NOBODY:
        attacking, defending = battle_of(entry)
        _show(history, mover, attacking)
        _show(history, defender, defending)
        result = fight(attacking, defending)
        if result != DEFENDER_WINS:
            history.board[target] = history.square[defender] = NOBODY
    history.board[source] = history.square[mover] = NOBODY
    if result == ATTACKER_WINS:
        history.board[target], history.square[mover] = mover, target
    history.ply += 1
    for way in range(4):
        piece = _at(history, NEXT[source, way], side_of(mover))
        if piece != NOBODY and history.freed[piece] == 0:
            history.freed[piece] = history.ply


@subroutine
def _note_stillness(history: History, side: int) -> None:
    """Note what the unmoved pieces and their neighbours in the setup suggest just now."""
    buried, late = 0, history.ply / (history.ply + 200)
    for piece in pieces_of(side):
        stillness = history.pieces[piece].stillness
        clear(stillness)
        if history.look[piece] != UNMOVED:
            continue
        sealed = place_of(piece) < 10
        for way in range(4):
            beside = _set_up_beside(piece, way)
            if beside != NOBODY:
                may_be_bomb = history.look[beside] in (UNMOVED, BOMB)
                sealed &= may_be_bomb
                stillness.neighbours += may_be_bomb * late / 3
        waited = history.ply - history.freed[piece] if history.freed[piece] else 0
        stillness.still, stillness.idle, stillness.buried = late, waited / (waited + 100), sealed
        buried += sealed

    for piece in pieces_of(side):
        if history.pieces[piece].stillness.buried:
            history.pieces[piece].stillness.sole_buried = 1 / buried
            for way in range(4):
                beside = _set_up_beside(piece, way)
                if beside != NOBODY:
                    history.pieces[beside].stillness.buries = 1
                    history.pieces[beside].stillness.sole_buries += 1 / buried


@subroutine
def _note_progress(history: History, side: int) -> None:
    """Note how far the game has come."""
    owner = history.owners[side]
    owner.late = history.ply / (history.ply + 400)
    pieces = movers = 0
    for piece in pieces_of(side):
        pieces += history.square[piece] != NOBODY
        movers += history.look[piece] == UNKNOWN
    owner.mobilised = 2 * movers / (movers + 5)
    owner.pieces[0] = history.owners[1 - side].pieces[1] = pieces / ARMY_SIZE


@inline
def _set_up(history: History, state: State) -> None:
    for square in range(100):
        history.board[square] = NOBODY
    for piece in range(PIECE_COUNT):
        history.look[piece] = history.square[piece] = NOBODY
        if state.rank[piece] != NOBODY:
            history.square[piece], history.look[piece] = home_of(piece), UNMOVED
            history.board[home_of(piece)] = piece
            features, place = history.pieces[piece], _folded_place(piece)
            features.place[place] = features.still_place[place] = 1
    for side in range(2):
        history.owners[side].short = note_gaps(history.pieces[:], state, side)


@inline
def _place(history: History, entry: int) -> None:
    """Put a piece where the position that the game started from has it."""
    piece, square = piece_of(entry), ends_of(entry)[0]
    shown, moved = battle_of(entry)
    if history.board[history.square[piece]] == piece:
        history.board[history.square[piece]] = NOBODY
    history.board[square], history.square[piece] = piece, square
    history.look[piece] = shown if shown != NOBODY else UNMOVED if moved == NOBODY else UNKNOWN
    history.ply += 1


@kernel
def update_history(history: History, state: State, log: I32s) -> None:
    """Bring a history up to date: a zeroed one, or that of the same game earlier on.

    No rank is read but those in the log.
    """
    if history.ply == 0:
        _set_up(history, state)
    for ply in range(history.ply, state.ply):
        source, target = ends_of(log[ply])
        if source == target:
            _place(history, log[ply])
            continue
        mover = history.board[source]
        for earlier in range(max(0, ply - 2), ply):
            _note_standoffs(history, mover, target, ends_of(log[earlier])[1])
        if history.board[target] == NOBODY:
            _note_step(history, mover, source, target)
        _follow(history, log[ply])
    for side in range(2):
        _note_stillness(history, side)
        _note_progress(history, side)
