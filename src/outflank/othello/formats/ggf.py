"""GGF, the format of the GGS server and of the NBoard protocol."""

import re
from collections.abc import Iterator
from itertools import cycle

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    BASICS,
    Entry,
    Format,
    Output,
    Part,
    Source,
    Unsupported,
    each_as,
    escape,
    unescape,
)
from outflank.core.files.movetext import format_number, read_seconds
from outflank.core.record import Line, Note, Reason, Result
from outflank.othello.formats.movetext import checked, stray_text
from outflank.othello.formats.record import USUAL_START, Record, Start
from outflank.othello.formats.results import by_margin, number_in
from outflank.othello.notation import PASS, WHITE

_OPENING = re.compile(r"\(;\s*+[A-Za-z]++\[")
_GAME = re.compile(r"\s*\(;((?:\s*+[A-Za-z]++\[[^\]]*+\])*+)\s*+;?\s*\)")
_PROPERTY = re.compile(r"([A-Za-z]++)\[([^\]]*+)\]")
_MARK = re.compile(r"\(;\s*+GM\[[a-z]|(?<!\\)[\];]\s*+BO\[\d", re.IGNORECASE)
_STRAY_PROPERTY = re.compile(r"\b[A-Z][A-Z]?\[")
_COUNT = re.compile(r"^\d\s*\Z", re.MULTILINE)
_TYPE = re.compile(r"s?8[ks]*(?:r\d+)?[ks]*", re.IGNORECASE)
_TAGS = {"RB": "BlackElo", "RW": "WhiteElo", "TI": "Clock", "TB": "BlackClock", "TW": "WhiteClock"}
_TAGS |= {"KB": "BlackKomiBid", "KW": "WhiteKomiBid", "KM": "Komi", "TY": "GameType"}
_FLAGS = {Reason.RESIGNED: ":r", Reason.TIME: ":t", Reason.AGREED: ":s"}
_REASONS = {flag: reason for reason, flag in _FLAGS.items()}
_USUAL_CELLS = str(USUAL_START).replace("X", "*").replace(" ", "")


def parse_game(text: str) -> Record:
    """Read one game, `(;` to `;)`."""
    game = _GAME.match(text)
    if game is None or _STRAY_PROPERTY.search(text, game.end()):
        raise BadInput("a GGF game is (; then TAG[value] items and ;) but this one is broken off")
    values: dict[str, str] = {}
    moves: list[str] = []
    notes = {}
    for name, value in _PROPERTY.findall(game[1]):
        if (name := name.upper()) in ("B", "W"):
            move, _, numbers = value.partition("/")
            if note := numbers and _note(name, numbers):
                notes[len(moves)] = note
            moves.append(f"{name}:{move.strip()}")
        elif values.setdefault(name, unescape(value)) != unescape(value):
            values[f"{name}_{len(values)}"] = unescape(value)
    _check_kind(values)
    start = _parse_start(values.pop("BO")) if "BO" in values else USUAL_START
    record = checked(start, Line(tuple(moves), notes))
    record.players = values.pop("PB", ""), values.pop("PW", "")
    record.event, record.date = values.pop("PC", ""), values.pop("DT", "")
    record.settle(_stated_result(values.pop("RE", ""), values, record))
    values.pop("GM", None)
    if not _TYPE.fullmatch(values.get("TY", "")) or values["TY"] == _plain_type(values):
        values.pop("TY", None)
    record.tags = {_TAGS.get(name, name): value for name, value in values.items() if value}
    return record


def format_game(record: Record) -> str:
    """Write one game on one line, with every pass, and only the tags that NTest accepts."""
    values = {"GM": "Othello", "PC": record.event, "DT": record.date}
    values |= {"PB": record.black, "PW": record.white}
    values |= {name: record.tags.get(tag, "") for name, tag in _TAGS.items()}
    values["TY"] = values["TY"] if _TYPE.fullmatch(values["TY"]) else _plain_type(values)
    values["RE"] = _result_text(record, number_in(values["KM"]) or 0)
    cells = str(record.start).replace("X", "*")
    values["BO"] = f"8 {' '.join(cells[row : row + 8] for row in range(0, 64, 8))} {cells[-1]}"
    head = "".join(f"{name}[{escape(value, '[];')}]" for name, value in values.items() if value)
    return f"(;{head}{''.join(_move_texts(record))};)"


def _split(source: Source) -> Iterator[Entry]:
    for line, text in source.cut(_OPENING):
        game = _GAME.match(text)
        end = game.end() if game else 0
        if _STRAY_PROPERTY.search(text, end):
            yield line, text
            continue
        if game:
            yield line, game[0]
        line += text.count("\n", 0, end)
        if error := stray_text(source, line, _COUNT.sub("", text[end:]), "GGF"):
            yield None, error


def _note(side: str, numbers: str) -> Note[str] | None:
    """Read `eval/seconds`. The evaluation is for the mover."""
    score, _, time = numbers.partition("/")
    evaluation, elapsed = number_in(score), read_seconds(time)
    if evaluation and side == "W":
        evaluation = -evaluation
    known = evaluation is not None or elapsed is not None
    return Note(evaluation=evaluation, elapsed=elapsed) if known else None


def _move_texts(record: Record) -> Iterator[str]:
    notes = record.line.notes
    for ply, (letter, move) in enumerate(zip(cycle(("BW", "WB")[record.start.turn]), record.moves)):
        text = "PA" if move is PASS else move
        if ply in notes:
            note = notes[ply]
            score = -note.evaluation if letter == "W" and note.evaluation else note.evaluation
            numbers = ("" if it is None else format_number(it) for it in (score, note.elapsed))
            text = "/".join((text, *numbers)).rstrip("/")
        yield f"{letter}[{text}]"


def _check_kind(values: dict[str, str]) -> None:
    if values.get("GM", "othello").strip().lower() not in ("othello", "reversi"):
        raise Unsupported(f"{excerpt(values['GM'])} is not Othello")
    kind = values.get("TY", "").lower()
    sizes = values.get("BO", "").split()[:1] or re.findall(r"^\D{0,3}?(?<!r)(\d+)", kind)
    for size in sizes:  # the board itself overrules the type
        if size not in ("8", "0") and size.isdecimal() and len(size) < 3:
            raise Unsupported(f"outflank does not play on a {size}×{size} board")
    if "a" in kind:
        raise Unsupported("outflank does not play anti-Othello")


def _plain_type(values: dict[str, str]) -> str:
    return "8" if number_in(values.get("KM", "")) is None else "8k"


def _parse_start(value: str) -> Start:
    cells = "".join(value.split()).removeprefix("8")
    return USUAL_START if cells == _USUAL_CELLS else Start.parse(cells)


def _stated_result(text: str, values: dict[str, str], record: Record) -> Result | None:
    margin, reason = number_in(text), _REASONS.get(text.strip().lower()[-2:], Reason.UNKNOWN)
    if margin is None or abs(margin) == 127:  # Edax's mark for an unfinished game
        return None
    if values.get("GM") == "othello" and record.event == "Edax" and record.start.turn is WHITE:
        margin = -margin  # Edax signs it for whoever moves first
    if reason and abs(margin) == (0 if reason is Reason.AGREED else 64):
        return Result(int(margin < 0) if margin else None, reason)  # a margin by convention
    return by_margin(round(margin + (number_in(values.get("KM", "")) or 0), 1), reason)


def _result_text(record: Record, komi: float) -> str:
    if (result := record.result) is None:
        return "?"
    flag = _FLAGS.get(result.reason, "")
    if result.winner is None and result.reason is Reason.AGREED and not result.score:
        return f"+0.000{flag}"
    if record.score is not None:
        return f"{record.score - komi:+.3f}{flag}"
    return f"{'+-'[result.winner or 0]}64.000{flag}" if flag in (":r", ":t") else "?"


def _check(record: Record, output: Output) -> None:
    if not _TYPE.fullmatch(record.tags.get("GameType", "8")):
        output.lost_tags["GameType"] = None
    if result := record.result:
        if _result_text(record, 0) == "?":
            output.lose("a win with no score, unless by resignation or on time")
        elif result.reason not in (*_FLAGS, Reason.UNKNOWN, Reason.BOTH_STUCK):
            output.lose(Part.REASON)
        elif result.reason in _FLAGS and abs(record.score or 0) == 64:
            output.lose("a score of 64–0 beside a resignation or a loss on time")


FORMAT = Format(
    name="ggf",
    suffixes=(".ggf",),
    recognises=_MARK.search,
    split=_split,
    parse=parse_game,
    write=each_as(format_game, _check),
    holds=BASICS | {Part.EVENT, Part.DATE, Part.REASON, Part.ELAPSED, Part.EVALUATIONS},
    holds_tag=set(_TAGS.values()).__contains__,
)
