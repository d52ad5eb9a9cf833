"""Othello game files: transcripts, boards, OBF, WTHOR, PGN, GGF, SGF and Othello Quest.

`read` takes a path and `parse` takes text or bytes. Both tell the format from the content.
"""

from collections.abc import Iterator
from typing import Any

from outflank.core.files import Catalogue
from outflank.othello.board import Board
from outflank.othello.formats import ggf, lines, pgn, quest, sgf, wthor
from outflank.othello.formats.record import Record, Start

__all__ = [
    "CATALOGUE",
    "Record",
    "Start",
    "dumps",
    "parse",
    "read",
    "read_boards",
    "read_input",
    "write",
]

CATALOGUE = Catalogue(
    [
        *(each.FORMAT for each in (wthor, quest, pgn, ggf, sgf)),
        *(lines.TRANSCRIPT, lines.BOARD, lines.OBF),
    ],
    plain=lines.TRANSCRIPT,
)
read, parse, read_input = CATALOGUE.read, CATALOGUE.parse, CATALOGUE.read_input
write, dumps = CATALOGUE.write, CATALOGUE.dumps


def read_boards(argument: str, **options: Any) -> Iterator[Board]:
    """Yield each game of a command's INPUT as it stands after its last written move."""
    return map(Record.board, read_input(argument, **options) if argument else [Record()])
