"""Stratego game files: setup lines, one-line games, PGN, Gravon's XML and GSN, and UCC logs.

`read` takes a path and `parse` takes text or bytes. Both tell the format from the content.
"""

from outflank.core.files import Catalogue
from outflank.stratego.formats import gravon, gsn, lines, pgn, ucc
from outflank.stratego.formats.record import Record, Start

__all__ = ["CATALOGUE", "Record", "Start", "dumps", "parse", "read", "read_input", "write"]

CATALOGUE = Catalogue(
    [pgn.FORMAT, gsn.FORMAT, ucc.FORMAT, gravon.FORMAT, lines.GAMES, lines.SETUPS],
    plain=lines.GAMES,
)
read, parse, read_input = CATALOGUE.read, CATALOGUE.parse, CATALOGUE.read_input
write, dumps = CATALOGUE.write, CATALOGUE.dumps
