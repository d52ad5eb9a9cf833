"""The parts of a record, of which most formats hold only some."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

from outflank.core.record import GameRecord


class Part(StrEnum):
    """Something that a record may have, as a warning names it."""

    MOVES = "moves"
    NAMES = "players' names"
    EVENT = "events"
    DATE = "dates"
    RESULT = "results"
    REASON = "why games ended"
    GIVEN = "which moves were given"
    COMMENTS = "comments"
    GLYPHS = "marks such as ! and ?"
    CLOCKS = "clocks"
    ELAPSED = "the time of each move"
    EVALUATIONS = "evaluations"
    HANDOVERS = "changes of player"
    VARIATIONS = "variations"


EVERYTHING = frozenset(Part)
BASICS = frozenset([Part.MOVES, Part.NAMES, Part.RESULT])
"""What every format with more than moves holds."""

_OF_A_NOTE = {
    "comment": Part.COMMENTS,
    "glyphs": Part.GLYPHS,
    "clock": Part.CLOCKS,
    "elapsed": Part.ELAPSED,
    "evaluation": Part.EVALUATIONS,
    "player": Part.HANDOVERS,
    "variations": Part.VARIATIONS,
}


def parts_of(record: GameRecord[Any, Any]) -> Iterator[Part]:
    """Yield what a record has, perhaps more than once. A result that its moves show is theirs."""
    if record.moves:
        yield Part.MOVES
    if any(record.players):
        yield Part.NAMES
    if record.event:
        yield Part.EVENT
    if record.date:
        yield Part.DATE
    if record.result and not record.result.reason.on_the_board:
        yield Part.RESULT
        if record.result.reason:
            yield Part.REASON
    if record.given:
        yield Part.GIVEN
    for line in record.line.lines() if record.line.notes or record.line.comment else ():
        if line.comment:
            yield Part.COMMENTS
        for note in line.notes.values():
            yield from (it for key, it in _OF_A_NOTE.items() if getattr(note, key) not in _NOTHING)


_NOTHING = None, "", ()
