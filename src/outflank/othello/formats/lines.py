"""The formats with a game or position on each line: transcripts, board strings and OBF.

They share one reader, since one file may mix them.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    Entry,
    Format,
    Output,
    Part,
    Prose,
    Source,
    each_as,
    without_prose,
)
from outflank.core.files.results import take_result
from outflank.core.pasted import plain
from outflank.othello import notation, pasted
from outflank.othello.formats import movetext
from outflank.othello.formats.record import MOVE_SCORES, USUAL_START, Record, Start
from outflank.othello.formats.results import read_score
from outflank.othello.formats.wrapping import Passage, Readings
from outflank.othello.notation import FIRST_MOVE, MAX_TEXT, Move

_BEFORE_COMMENT = re.compile(r"(?!\s*#)(?:[^%{]++|\{[^}]*+)*+")
_SEMICOLON_THEN_MOVE = re.compile(r"^[^;{\n]*+;[ \t\d.;]*+[a-h][1-8].*", re.IGNORECASE | re.M)
_MOVE_SCORE = re.compile(r"\s*([a-z]\w+|--)\s*:\s*([-+]?\d{1,3})\s*", re.IGNORECASE)
_SQUARE = re.compile(r"[a-h][1-8]", re.IGNORECASE)


def _recognises(head: str) -> bool:
    for _, line in pasted.boards_joined(enumerate(plain(head).splitlines())):
        game = pasted.game_in(line[:200])[0]
        # Dots and Bs alone could as well be a sparse Stratego army.
        cells = notation.split_board(game)[0][:64]
        if FIRST_MOVE.match(game) or re.search(r"[-XxOoWw01]", cells):
            return True
    return False


def _split(source: Source) -> Iterator[Entry]:
    comments: deque[tuple[int, str]] = deque()
    latest = None
    for line, entry in without_prose(_passages(source, _lines(source, comments)), source):
        if latest:
            yield _commented(*latest, comments, until=getattr(latest[1], "last", 0))
        latest = line, entry
    if latest:
        yield _commented(*latest, comments, until=source.size)


def _lines(source: Source, comments: deque[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Yield the lines, and set their comments aside."""
    for number, line in source.lines():
        kept = _BEFORE_COMMENT.match(line)
        end = kept.end() if kept else 0
        if comment := line[end:].strip("%# \t"):
            comments.append((number, comment))
        if end or not comment:
            yield number, plain(line[:end])


def _passages(source: Source, lines: Iterable[tuple[int, str]]) -> Iterator[Entry]:
    """Yield each game's passage, and each line of prose."""
    readings, apart = Readings(source, _parse), False
    for number, line in _brackets_joined(pasted.boards_joined(lines)):
        game, prose = pasted.game_in(line) if len(line) <= MAX_TEXT else (line, "")
        if game and not (readings or _SQUARE.search(game) or notation.split_board(game)[0][:64]):
            game, prose = "", line
        if game:
            source.pass_over(number, prose)
            yield from ((it.first, it) for it in readings.add(number, game, apart))
        elif any(map(str.isalnum, prose)):
            yield from ((it.first, it) for it in readings.finish())
            yield number, Prose(prose)
        apart = not game
    yield from ((it.first, it) for it in readings.finish())


def _brackets_joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Join the lines over which a comment or a variation runs."""
    first, held = 0, ""
    for number, line in lines:
        first, held = (first, f"{held}\n{line}") if held else (number, line)
        is_open = held.count("{") > held.count("}") or held.count("(") > held.count(")")
        if not (is_open and FIRST_MOVE.match(held) and len(held) < MAX_TEXT):
            yield first, held
            held = ""
    if held:
        yield first, held


def _commented(line: int | None, entry: Any, comments: deque[tuple[int, str]], until: int) -> Entry:
    """Give a game the comments up to line `until`."""
    texts = []
    while comments and comments[0][0] <= until:
        texts.append(comments.popleft()[1])
    game = entry.game if isinstance(entry, Passage) else entry
    if texts and isinstance(game, Record):
        game.line = replace(game.line, comment="\n".join([*texts, game.line.comment]).strip())
    return line, game


def _parse(text: str) -> Record:
    notation.check_length(text)
    board, moves = notation.split_board(text)
    start = Start.parse(board) if board else USUAL_START
    if board and _MOVE_SCORE.match(moves):
        return _problem(start, moves)
    if ";" in moves:  # between moves, as a spreadsheet puts them, it starts no comment
        moves = _SEMICOLON_THEN_MOVE.sub(lambda line: line[0].replace(";", " "), moves)
    record, result = movetext.read_game(start, moves)
    if not (record.moves or board):
        raise BadInput(f"{excerpt(text)} is neither moves nor a board")
    if result:
        take_result(record, result, read_score=read_score)
    return record


def _problem(start: Start, items: str) -> Record:
    """Read an OBF problem's `move:score;` items."""
    record, scores = Record.replayed(start, b""), {}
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
        scores[move] = score
    record.move_scores = scores
    return record


def _position(record: Record) -> str:
    return record.board().position()


def _obf(record: Record) -> str:
    scores = {} if record.moves else record.move_scores
    items = (f" {move[:2].upper()}:{score:+};" for move, score in scores.items())
    return f"{_position(record)};{''.join(items)}"


def _check_obf(record: Record, output: Output) -> None:
    if record.moves and record.move_scores:
        output.lose("the scores of an earlier position")


def _format(name: str, suffix: str, **fields: Any) -> Format[Record]:
    return Format(name=name, suffixes=(suffix,), recognises=_recognises, split=_split, **fields)


_NO_PARTS = frozenset[Part]()
TRANSCRIPT = _format("transcript", ".txt", write=each_as(Record.transcript))
BOARD = _format("board", ".txt", write=each_as(_position), holds=_NO_PARTS)
OBF = _format(
    "obf", ".obf", write=each_as(_obf, _check_obf), holds=_NO_PARTS, holds_tag=MOVE_SCORES.__eq__
)
