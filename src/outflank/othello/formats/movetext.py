"""From moves as a file writes them, with passes left out and all, to a record."""

import re
from dataclasses import replace
from itertools import cycle
from typing import Any

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Source
from outflank.core.files.movetext import Notation, read_moves, siblings
from outflank.core.pasted import plain
from outflank.core.record import Line, Note
from outflank.othello import notation
from outflank.othello.formats.record import Record, Start
from outflank.othello.notation import MOVES_BY_NAME, PASS, TITLES, Move

NOTATION = Notation(notation.WORDS, notation.RUN, notation.complaint)

_SQUARES = {name: move.square for name, move in MOVES_BY_NAME.items()}
_LETTERED = [
    {
        f"{letter}:{case(name)}": at
        for name, at in _SQUARES.items()
        for case in (str.lower, str.upper)
    }
    for letter in "BW"
]
_PLAIN = re.compile(r"((?:[a-h][1-8]|--|\s|\d++\.)*+)((?<!\S)(?:\d\d?-\d\d?|\*))?\s*+", re.ASCII)
_MOVE_NUMBER = re.compile(r"(?<![a-h])\d++\.")
_AS_HEX = str.maketrans("abcdefgh12345678-", "01234567012345678")
_FROM_HEX = bytes(min(8 * (byte & 15) + (byte >> 4), PASS.square) for byte in range(256))
"""With these two, a move's column and row are read as the two digits of a byte."""


def read_game(start: Start, text: str) -> tuple[Record, str]:
    """Read the moves of a transcript or a PGN game, and return any result after them too."""
    # Bulk files are all of this plain kind, which reads five times faster without the grammar.
    if found := _PLAIN.fullmatch(text.lower()):
        moves = _MOVE_NUMBER.sub("", found[1]) if "." in found[1] else found[1]
        squares = bytes.fromhex(moves.translate(_AS_HEX)).translate(_FROM_HEX)
        return Record.replayed(start, squares), found[2] or ""
    written, result = read_moves(text, NOTATION)
    return checked(start, written), result


def checked(start: Start, written: Line[str]) -> Record:
    """Replay a tree, and put in its passes. A move may name its mover, as `B:f5` does."""
    if not written.notes and (record := _bare_game(start, written)):
        return record
    names = [move.rpartition(":")[2].lower() for move in written.moves]
    try:
        record = Record.replayed(start, bytes(map(_SQUARES.__getitem__, names)))
    except KeyError as error:
        number = names.index(error.args[0]) + 1
        raise BadInput(f"move {number}: {notation.complaint(error.args[0])}") from None

    line, moves, ply = replace(record.line, comment=written.comment), record.moves, 0
    notes: dict[int, Note[Any]] = {}
    branches = []
    for index, (text, name) in enumerate(zip(written.moves, names, strict=True)):
        ply += moves[ply] is PASS and _SQUARES[name] != PASS.square
        if text[1:2] == ":" and text[0] != "BW"[mover := record.mover(ply)]:
            turn = f"{text[0]}[{name}] is out of turn: {TITLES[mover]} is to move"
            raise BadInput(f"move {index + 1}: {turn}")
        if note := written.notes.get(index):
            notes[ply] = replace(note, variations=()) if note.variations else note
            branches += [(index, ply, variation) for variation in note.variations]
        ply += 1
    record.line = replace(line, notes=notes)
    for index, ply, variation in branches:
        try:
            ply, branch = _branch(record, ply, variation)
        except BadInput as error:
            raise BadInput(f"the variation at move {index + 1}: {error}") from None
        noted = record.line.note(ply)
        notes[ply] = replace(noted, variations=(*noted.variations, *siblings(branch)))
    return record


def _bare_game(start: Start, written: Line[str]) -> Record | None:
    """Read a line as programs write it, with each mover and pass, far faster than any other."""
    try:
        spellings = cycle(_LETTERED[:: -1 if start.turn else 1])
        squares = bytes(map(dict.__getitem__, spellings, written.moves))
        record = Record.replayed(start, squares)
    except (KeyError, BadInput):
        return None
    if len(record.moves) != len(squares):  # a pass was left out, so a letter is out of turn
        return None
    if written.comment:
        record.line = replace(record.line, comment=written.comment)
    return record


def _branch(record: Record, ply: int, written: Line[str]) -> tuple[int, Line[Move]]:
    """Check a variation of the move after `ply` others, and return it with the ply it replaces."""
    first = MOVES_BY_NAME.get(written.moves[0].rpartition(":")[2].lower())
    if first is PASS and record.moves[ply - 1 : ply] == (PASS,):
        ply -= 1  # it writes the pass that the line above it left out
    before, after = record.position(ply), record.position(ply + 1)
    if first not in before.legal_moves and first in after.legal_moves and first is not PASS:
        # People also put a continuation in brackets. It hangs from the move before it.
        written = Line((str(record.moves[ply]),)) + written
    return ply, checked(Start(before.black, before.white, before.turn), written).line


def stray_text(source: Source, line: int, text: str, format: str) -> BadInput | None:
    """Deal with text between the games of a file: it is an error if it holds a game itself."""
    games = [
        (number, each.strip())
        for number, each in enumerate(plain(text).split("\n"), line)
        if notation.RUN.search(each) or notation.looks_like_board(each.strip("-= "))
    ]
    if games:
        (first, game), last = games[0], games[-1][0]
        more = f", and so on to line {last}" if last > first else ""
        return BadInput(f"line {first} is not {format}: {excerpt(game)}{more}")
    source.pass_over(line, text)
    return None
