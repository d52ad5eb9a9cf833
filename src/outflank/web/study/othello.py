"""Othello on the study board."""

from outflank.othello import Board, Move
from outflank.othello.formats import Record
from outflank.web.games.othello import describe

__all__ = ["after", "describe", "read"]


def read(text: str) -> Record:
    """Read a transcript, a board string, or nothing for the start."""
    return Record.of(Board(text))


def after(board: Board, move: Move) -> Board:
    """Return the position that one of a record's moves leads to."""
    board = board.copy()
    board.push(move)
    return board
