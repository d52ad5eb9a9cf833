"""From moves as a file or a person writes them to a record."""

import re
from dataclasses import replace

from outflank.core.errors import BadInput, excerpt
from outflank.core.files.movetext import Notation, read_moves, siblings
from outflank.core.pasted import GLYPH, RESULT
from outflank.core.record import Line, Note
from outflank.stratego.formats.record import Record, Start
from outflank.stratego.game import Game
from outflank.stratego.pieces import RANKS, SQUARES, Move
from outflank.stratego.rules import APART

_SQUARE = r"[a-j](?:10|[1-9])"
MOVE = re.compile(rf"{_SQUARE}\s*+(?:->?|[x:]|to\b)?\s*+{_SQUARE}(?!\d)", re.IGNORECASE)
_ENDS = re.compile(_SQUARE)
_PIECE = rf"(?:{'|'.join(rank.name for rank in RANKS)}|10|[1-9FSMB])"

NOTATION = Notation(
    words=re.compile(
        rf"(?P<move>{MOVE.pattern})|(?P<result>{RESULT})|(?P<glyph>{GLYPH})"
        # The armies tell which pieces move and fight, so their names say nothing new.
        rf"|(?:red|blue|{_PIECE}(?: ?x ?{_PIECE})?|x|\d++)\b|{_PIECE}(?={MOVE.pattern})"
        r"|[-\s,.:/|>=+#*\"'\[\]]|(?P<prose>[^\W\d]++\b)|(?P<bad>\S++)",
        re.IGNORECASE,
    ),
    run=re.compile(rf"{MOVE.pattern}\W++(?:\d++\W++)?{MOVE.pattern}", re.IGNORECASE),
    complaint=lambda word: f"a move is written like a4-a5, got {excerpt(word)}",
)

_STEPS = {str(it): it for it in (Move(a, b) for a in SQUARES for b in SQUARES if APART[a, b] == 1)}
_PLAIN = re.compile(rf"(?:{_SQUARE}-{_SQUARE}(?: |$))*+")


def read_game(start: Start, text: str) -> tuple[Record, str]:
    """Read the moves of a one-line game or a PGN game, and return any result after them too."""
    plain = _PLAIN.fullmatch(text)
    written, result = (Line(tuple(text.split())), "") if plain else read_moves(text, NOTATION)
    record = Record.replayed(start, line := _line(written))
    if any(note.variations for note in line.notes.values()):
        _check_variations(record.position(0), line)
    return record, result


def _line(written: Line[str]) -> Line[Move]:
    notes: dict[int, Note[Move]] = {}
    for index, note in written.notes.items():
        variations = (it for each in note.variations for it in siblings(_line(each)))
        notes[index] = replace(note, variations=tuple(variations))  # type: ignore[arg-type,assignment]
    return Line(
        tuple([_STEPS.get(it) or _move(it) for it in written.moves]), notes, written.comment
    )


def _move(text: str) -> Move:
    return Move.parse("-".join(_ENDS.findall(text.lower())))


def _check_variations(game: Game, line: Line[Move]) -> None:
    """Replay every variation of a line, from the position before it."""
    for index, move in enumerate(line.moves):
        for variation in line.note(index).variations:
            try:
                _check_variations(game.copy(), variation)
            except BadInput as error:
                raise BadInput(f"the variation at move {game.ply + 1}: {error}") from None
        game.replay([move.code])
