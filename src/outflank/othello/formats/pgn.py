"""PGN, as WTHOR exports, PlayOK and Edax write it."""

import re
from collections.abc import Iterator
from itertools import groupby

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    Entry,
    Format,
    Source,
    Unsupported,
    each_as,
    escape,
    unescape,
    without_markup,
)
from outflank.othello.formats.movetext import SQUARE, parse_moves, parse_result
from outflank.othello.formats.record import USUAL_START, Record, Start, by_margin
from outflank.othello.notation import PASS

_TEXT = r'(?:[^"\\\n]++|\\.)*+'
# Some programs leave the quotation marks of a nickname unescaped.
_TAG = re.compile(rf'\[(\w++)\s++"({_TEXT}(?:"(?!\s*+\]){_TEXT}){{0,4}}+)"\s*+\]')
_TAGS = re.compile(rf"{_TAG.pattern}(?:[\s\ufeff]*+{_TAG.pattern})*+")
_FIRST_TAG = re.compile(rf"^[ \t\ufeff]*+(?:\[code\])?{_TAG.pattern}", re.MULTILINE)
_BACKSLASHED = re.compile(r'\\([\\"])')
_FIELDS = {"Event": "event", "Date": "date", "Black": "black", "White": "white"}
_KNOWN = {name.lower(): name for name in (*_FIELDS, "Result", "FEN", "SetUp", "Variant")}
_FEN_CELLS = str.maketrans({"p": "X", "P": "O"} | {str(n): "-" * n for n in range(1, 10)})


def _split(source: Source) -> Iterator[Entry]:
    for line, text in source.cut(_TAGS):
        head = _TAGS.match(text)
        if head is None and not SQUARE.search(text.lower()):
            continue  # a title above the games
        tags: dict[str, str] = {}
        for name, value in _TAG.findall(head[0] if head else ""):
            name = _KNOWN.get(name.lower(), name)
            if name in tags and name in _FIELDS:  # so the game before had no moves
                yield line, (tags, "")
                tags = {}
            tags[name] = unescape(_BACKSLASHED.sub(r"\1", value) if "\\" in value else value)
        yield line, (tags, text[head.end() if head else 0 :].replace("\ufeff", ""))


def _parse(entry: tuple[dict[str, str], str]) -> Record:
    tags, movetext = entry
    variant = tags.get("Variant", "")
    if variant and re.search(r"anti|reverse\b|revers(?!i)|(?!8x8)\b\d+x\d+", variant.lower()):
        raise Unsupported(f"outflank does not play the variant {excerpt(variant)}")
    tags.pop("SetUp", None)
    start = _parse_fen(tags.pop("FEN")) if "FEN" in tags else USUAL_START
    stated = parse_result(tags.pop("Result", "*"))
    fields = {field: tags.pop(name, "") for name, field in _FIELDS.items()}
    squares, closing = parse_moves(without_markup(movetext))
    record = Record.replayed(start, squares, tags=tags)
    for field, value in fields.items():
        setattr(record, field, value)
    record.settle(by_margin(closing if stated is None else stated))
    return record


def _parse_fen(fen: str) -> Start:
    cells, side, *_ = *fen.split(), "b", "b"
    rows = cells.translate(_FEN_CELLS).split("/")
    if len(rows) in (4, 6, 10):
        raise Unsupported(f"outflank does not play on a {len(rows)}×{len(rows)} board")
    if [len(row) for row in rows] != [8] * 8:
        raise BadInput(f"the FEN tag {excerpt(fen)} is not eight rows of eight squares")
    return Start.parse("".join(reversed(rows)) + side)


def _fen(start: Start) -> str:
    cells = str(start).translate(str.maketrans("XO", "pP"))
    rows = "/".join(cells[row : row + 8] for row in range(56, -8, -8))
    runs = ((cell, len(list(run))) for cell, run in groupby(rows))
    packed = "".join(str(count) if cell == "-" else cell * count for cell, count in runs)
    return f"{packed} {'bw'[start.turn]}"


def _text(record: Record) -> str:
    half = None if record.score is None else record.score // 2
    result = "*" if half is None else f"{32 + half}-{32 - half}"
    tags = {name: value for name, field in _FIELDS.items() if (value := getattr(record, field))}
    tags |= {"Result": result} | record.tags
    if record.start != USUAL_START:
        tags["FEN"] = _fen(record.start)
    head = "".join(f'[{name} "{_quoted(value)}"]\n' for name, value in tags.items())
    moves = ["--" if move is PASS else move for move in record.moves]
    pairs = [f"{at // 2 + 1}. {' '.join(moves[at : at + 2])}" for at in range(0, len(moves), 2)]
    pairs.append(result)
    return (
        head + "".join(f"\n{' '.join(pairs[at : at + 8])}" for at in range(0, len(pairs), 8)) + "\n"
    )


def _quoted(value: str) -> str:
    return escape(value).replace("\\", "\\\\").replace('"', '\\"')


FORMAT = Format(
    name="pgn",
    suffixes=(".pgn",),
    recognises=_FIRST_TAG.search,
    split=_split,
    parse=_parse,
    write=each_as(_text),
)
