"""A record as one side saw its game: with no trace of a rank that was never shown to it."""

import re
from dataclasses import replace

from outflank.core.record import NO_NOTE, Line, Note
from outflank.stratego.diagram import Diagram
from outflank.stratego.game import Game
from outflank.stratego.pieces import Move, Side, Square
from outflank.stratego.rules import APART

_ARMY = re.compile(r"(?=.*F)(?:[1-9FSMB.]\W?){20}|[rb][2-9FSMB].*/", re.IGNORECASE)


def conceal(end: Game, line: Line[Move], side: Side) -> tuple[Diagram, Line[Move]]:
    """Return the start and the tree of a game, given its last position."""
    enemies = [piece for piece in end.pieces.values() if piece.side is not side]
    hidden = {piece.origin for piece in enemies if not piece.revealed}
    still = {piece.origin for piece in enemies if not piece.revealed and not piece.moved}
    start = end.at(0)
    squares = {square for square, piece in start.pieces.items() if piece.origin in hidden}
    return Diagram.of(start).hiding(squares), _line(start, line, hidden, still)


def harmless(tags: dict[str, str]) -> dict[str, str]:
    """Return the tags, less any that looks as if it held an army."""
    return {name: value for name, value in tags.items() if not _ARMY.search(value[:500])}


def _line(game: Game, line: Line[Move], hidden: set[Square], still: set[Square]) -> Line[Move]:
    """Cut each variation where it would show a hidden rank, or that an unmoved piece can move."""
    game, notes = game.copy(), dict[int, Note[Move]]()
    for index, move in enumerate(line.moves):
        origins = [piece.origin for end in move if (piece := game[end])]
        shows = len(origins) > 1 or APART[move] > 1
        if origins[0] in still or (shows and not hidden.isdisjoint(origins)):
            return Line(line.moves[:index], notes)
        if note := line.notes.get(index):
            cut = (_line(game, variation, hidden, still) for variation in note.variations)
            kept: Note[Move] = Note(clock=note.clock, elapsed=note.elapsed, player=note.player)
            kept = replace(kept, variations=tuple(it for it in cut if it.moves))
            notes |= {index: kept} if kept != NO_NOTE else {}
        game.replay([move.code])
    return Line(line.moves, notes)
