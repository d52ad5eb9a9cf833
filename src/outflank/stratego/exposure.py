"""Whether a setup loses its Flag by force in the enemy's first two moves.

Only Scouts come so far so soon, and two are as good as any number. One raids: it runs down an open
file, and next along the Flag's row or file. The other waits at the head of the Flag's file, for
whatever the raid or the reply to it takes out of the way.

Squares are numbered as a setup's places are, and go on through the two rows of lakes.
"""

from collections.abc import Iterator

_LAKES = {42, 43, 46, 47, 52, 53, 56, 57}
_HEADS = (50, 51, 54, 55, 58, 59)  # of the open files
_RAIDER = "x"
_UP, _DOWN = 10, -10
_WAYS = (_UP, -1, 1, _DOWN)

_Board = dict[int, str]


def is_exposed(line: str) -> bool:
    """Tell whether some army, moving first and seeing all, takes this one's Flag in two moves.

    >>> is_exposed("...F...... ...B...... .3S9M..... 2........2".replace(" ", ""))
    True
    >>> is_exposed("..3F9..... ...B...... ..S.M..... 2........2".replace(" ", ""))
    False
    """
    board, flag = _board(line), line.index("F")
    return _is_attacked(board, flag) or any(
        all(_is_attacked(reply, flag) for reply in _replies(raided)) for raided in _raids(board)
    )


def scout_lines(line: str) -> Iterator[tuple[int, ...]]:
    """Yield each way by which a Scout reaches the Flag in one or two runs, if nothing else moves.

    A way is the head of an open file, any square on which the Scout stops, and the Flag.

    >>> list(scout_lines("...F...... ...B...... .3S9M..... 2........2".replace(" ", "")))
    [(55, 5, 3), (58, 8, 3)]
    """
    board, flag = _board(line), line.index("F")
    for head in _HEADS:
        if flag in (reached := list(_run(board, head, _DOWN))):
            yield head, flag
            continue
        for at in reached:
            if board.get(at, "S") == "S" and any(flag in _run(board, at, way) for way in _WAYS):
                yield head, at, flag


def _board(line: str) -> _Board:
    return {at: it for at, it in enumerate(line) if it != "."}


def _run(board: _Board, at: int, way: int) -> Iterator[int]:
    """Yield the squares that a Scout could reach one way, up to the first that holds a piece."""
    while 0 <= at + way < 60 and at + way not in _LAKES:
        if abs(way) == 1 and (at + way) // 10 != at // 10:
            return
        yield (at := at + way)
        if at in board:
            return


def _is_attacked(board: _Board, flag: int) -> bool:
    for way in _WAYS:
        *_, end = flag, *_run(board, flag, way)
        if board.get(end) == _RAIDER or (end in _HEADS and end not in board):
            return True
    return False


def _raids(board: _Board) -> Iterator[_Board]:
    """Yield what the enemy's first move may leave. It may also just wait for us to move."""
    yield board
    for head in _HEADS:
        for at in (head, *_run(board, head, _DOWN)):
            if board.get(at, "S") == "S":
                yield board | {at: _RAIDER}
            elif board[at] == "2":
                yield _without(board, at)


def _replies(board: _Board) -> Iterator[_Board]:
    for source, piece in reversed(board.items()):
        if piece in ("B", "F", _RAIDER):
            continue
        for way in _WAYS:
            for target in list(_run(board, source, way))[: None if piece == "2" else 1]:
                if target not in board or (board[target] == _RAIDER and piece not in "S2"):
                    yield _without(board, source) | {target: piece}
                elif board[target] == _RAIDER:  # the Spy falls to it, and a Scout with it
                    yield _without(board, source, target if piece == "2" else source)


def _without(board: _Board, *squares: int) -> _Board:
    rest = board.copy()
    for at in squares:
        rest.pop(at, None)
    return rest
