"""GGF, the format of the GGS server and of the NBoard protocol."""

import re
from collections.abc import Iterator

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Entry, Format, Source, Unsupported, each_as, escape, unescape
from outflank.othello.formats.record import (
    USUAL_START,
    Record,
    Start,
    by_margin,
    lettered_game,
    number_in,
)
from outflank.othello.notation import PASS, WHITE

_OPENING = re.compile(r"\(;\s*+[A-Za-z]++\[")
_GAME = re.compile(r"\s*\(;((?:\s*+[A-Za-z]++\[[^\]]*+\])*+)\s*+;?\s*\)")
_PROPERTY = re.compile(r"([A-Za-z]++)\[([^\]]*+)\]")
_MARK = re.compile(r"\(;\s*+GM\[[a-z]|(?<!\\)[\];]\s*+BO\[\d", re.IGNORECASE)
_STRAY_PROPERTY = re.compile(r"\b[A-Z][A-Z]?\[")
_FIELDS = {"PC": "event", "DT": "date", "PB": "black", "PW": "white"}
_TAGS = {"RB": "BlackElo", "RW": "WhiteElo", "TI": "Clock", "KM": "Komi"}
_USUAL_CELLS = str(USUAL_START).replace("X", "*").replace(" ", "")


def parse_game(text: str) -> Record:
    """Read one game, `(;` to `;)`."""
    game = _GAME.match(text)
    if game is None or _STRAY_PROPERTY.search(text, game.end()):
        raise BadInput("a GGF game is (; then TAG[value] items and ;) but this one is broken off")
    values, moves = {}, []
    for name, value in _PROPERTY.findall(game[1]):
        if name in "BWbw" and len(name) == 1:
            moves.append((name.upper(), value.partition("/")[0].strip().lower()))
        else:
            values[name.upper()] = unescape(value)
    _check_kind(values)
    start = _parse_start(values["BO"]) if "BO" in values else USUAL_START
    fields = {field: values.get(name, "") for name, field in _FIELDS.items()}
    tags = {tag: values[name] for name, tag in _TAGS.items() if name in values}
    record = lettered_game(start, moves, tags=tags, **fields)
    record.settle(by_margin(_stated_margin(values, record)))
    return record


def format_game(record: Record) -> str:
    """Write one game on one line, with every pass, and only the tags that NTest accepts."""
    values = {"GM": "Othello"} | {name: getattr(record, field) for name, field in _FIELDS.items()}
    values |= {name: record.tags.get(tag, "") for name, tag in _TAGS.items()}
    komi = number_in(values["KM"])
    values["TY"] = "8" if komi is None else "8k"
    values["RE"] = "?" if record.score is None else f"{record.score - (komi or 0):+.3f}"
    cells = str(record.start).replace("X", "*")
    values["BO"] = f"8 {' '.join(cells[row : row + 8] for row in range(0, 64, 8))} {cells[-1]}"
    head = "".join(f"{name}[{escape(value, '[];')}]" for name, value in values.items() if value)
    moves = (f"{side}[{'PA' if move is PASS else move}]" for side, move in record.lettered_moves())
    return f"(;{head}{''.join(moves)};)"


def _split(source: Source) -> Iterator[Entry]:
    return ((line, text) for line, text in source.cut(_OPENING) if _PROPERTY.search(text))


def _check_kind(values: dict[str, str]) -> None:
    if values.get("GM", "othello").strip().lower() not in ("othello", "reversi"):
        raise Unsupported(f"{excerpt(values['GM'])} is not Othello")
    kind = values.get("TY", "").lower()
    for size in re.findall(r"^\D{0,3}?(?<!r)(\d+)", kind) + values.get("BO", "").split()[:1]:
        if size != "8" and size.isdecimal() and len(size) < 3:
            raise Unsupported(f"outflank does not play on a {size}×{size} board")
    if "a" in kind:
        raise Unsupported("outflank does not play anti-Othello")


def _parse_start(value: str) -> Start:
    cells = "".join(value.split()).removeprefix("8")
    return USUAL_START if cells == _USUAL_CELLS else Start.parse(cells)


def _stated_margin(values: dict[str, str], record: Record) -> float | None:
    margin = number_in(values.get("RE", ""))
    if margin is None or abs(margin) == 127:  # Edax's mark for an unfinished game
        return None
    if values.get("GM") == "othello" and record.event == "Edax" and record.start.turn is WHITE:
        return -margin  # Edax signs it for whoever moves first
    return round(margin + (number_in(values.get("KM", "")) or 0), 1)


FORMAT = Format(
    name="ggf",
    suffixes=(".ggf",),
    recognises=_MARK.search,
    split=_split,
    parse=parse_game,
    write=each_as(format_game),
)
