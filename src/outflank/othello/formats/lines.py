"""The formats with a game or position on each line: transcripts, board strings and OBF.

They share one reader, since one file may mix them.
"""

import re
from collections.abc import Callable, Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Entry, Format, Source, each_as, without_markup
from outflank.othello.formats.movetext import SQUARE, parse_moves
from outflank.othello.formats.record import USUAL_START, Record, Start, by_margin
from outflank.othello.notation import MAX_TEXT, Move, looks_like_board

_FIRST_MOVE = re.compile(r"[\s\d.):\ufeff]*[a-h][1-8]", re.IGNORECASE)
_SEMICOLON_THEN_MOVE = re.compile(r"[^;{]*+;[\s\d.;]*+[a-h][1-8]", re.IGNORECASE)
_LATER_NUMBER = re.compile(r"(?!1\b)\d+\s*[.):]")
_PART_OF_BOARD = re.compile(r"[-.*xobw01\s]+(?:;|$)", re.IGNORECASE)
_MOVE_SCORE = re.compile(r"\s*([a-z]\w+|--)\s*:\s*([-+]?\d{1,3})\s*", re.IGNORECASE)


def _recognises(head: str) -> bool:
    # Dots and Bs alone could as well be a sparse Stratego army.
    board = looks_like_board(head[:200]) and re.search(r"[-XxOoWw01]", head[:80])
    return bool(_FIRST_MOVE.match(head) or board)


def _split(source: Source) -> Iterator[Entry]:
    """Yield a game a line, but join the rows of a board, and a game that runs over lines."""
    held: list[str] = []
    first = 0
    for number, line in source.lines():
        line = without_markup(line).partition("%")[0].strip()
        if not line or line[0] == "#":
            continue
        if held and (joined := _joined(held, line)):
            held.append(joined)
            continue
        if held:
            yield first, " ".join(held)
        held, first = [line], number
    if held:
        yield first, " ".join(held)


def _joined(held: list[str], line: str) -> str | None:
    """Return what `line` adds to the entry in `held`, or None if it starts the next one."""
    text = " ".join(held).lower()
    square = SQUARE.search(line.lower())
    if len(text) > MAX_TEXT or (square and square[0] in text):  # no square is played twice
        return None
    open_board = ";" not in text and _PART_OF_BOARD.match(text)
    if _PART_OF_BOARD.match(line) and (open_board or len(line) >= 8):
        cells = "".join(f"{text}{line.partition(';')[0]}".split())
        return line if open_board and len(cells) <= 65 else None
    addition = f";{line}" if open_board else line
    if _LATER_NUMBER.match(line) and not _LATER_NUMBER.match(text):  # or games are numbered
        return addition
    alone = len(held) == 1 and _is_game(line)
    return addition if not alone and _is_game(f"{text} {addition}") else None


def _is_game(text: str) -> bool:
    try:
        _parse(text)
    except BadInput:
        return False
    return True


def _parse(text: str) -> Record:
    start = USUAL_START
    if not _FIRST_MOVE.match(text) and (looks_like_board(text) or _PART_OF_BOARD.match(text)):
        cells, _, text = text.partition(";")
        start = Start.parse(cells)
        if _MOVE_SCORE.match(text):
            return _problem(start, text)
    if _SEMICOLON_THEN_MOVE.match(text):  # as a spreadsheet separates them; else a comment starts
        text = text.replace(";", " ")
    squares, margin = parse_moves(text)
    if not squares and start is USUAL_START:
        raise BadInput(f"{excerpt(text)} is neither moves nor a board")
    record = Record.replayed(start, squares)
    record.settle(by_margin(margin))
    return record


def _problem(start: Start, items: str) -> Record:
    """Read an OBF problem's `move:score;` items."""
    record = Record.replayed(start, b"")
    legal = record.board().legal_moves
    for item in filter(str.strip, items.split(";")):
        scored = _MOVE_SCORE.fullmatch(item)
        if scored is None:
            raise BadInput(f"{excerpt(item.strip())} is not move:score")
        if abs(int(scored[2])) == 127:  # Edax's filler for a score that is unknown
            continue
        move, score = Move(scored[1]), int(scored[2])
        if move not in legal or abs(score) > 64:
            raise BadInput(f"{move}:{score:+} is not a legal move and a score within 64")
        record.move_scores |= {move: score}
    return record


def _position(record: Record) -> str:
    return record.board().position()


def _obf(record: Record) -> str:
    scores = record.move_scores.items()
    items = (f" {move[:2].upper()}:{score:+};" for move, score in scores)
    return f"{_position(record)};{''.join(items)}"


def _format(name: str, suffix: str, text: Callable[[Record], str]) -> Format[Record]:
    return Format(
        name=name,
        suffixes=(suffix,),
        recognises=_recognises,
        split=_split,
        parse=_parse,
        write=each_as(text),
    )


TRANSCRIPT = _format("transcript", ".txt", Record.transcript)
BOARD = _format("board", ".txt", _position)
OBF = _format("obf", ".obf", _obf)
