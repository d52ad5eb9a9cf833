"""SGF. The sgfmill library reads the grammar, and `sgf_tree` the moves.

What SGF has no property for goes in private ones, which all begin with X.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from sgfmill import sgf_grammar

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    EVERYTHING,
    Entry,
    Format,
    Source,
    Unsupported,
    each_as,
    not_text,
)
from outflank.core.files.results import take_result
from outflank.core.files.source import codec_of
from outflank.core.record import Line, Reason
from outflank.othello.formats import sgf_tree
from outflank.othello.formats.movetext import checked, stray_text
from outflank.othello.formats.record import Record, Start
from outflank.othello.formats.results import read_score
from outflank.othello.formats.sgf_tree import Node, quoted, text_of, word_of
from outflank.othello.notation import BLACK, WHITE, Move, squares

_TREE = re.compile(r"\(\s*+;")
# A variation opens as a game does, but only a game's first node says what the game is.
_ROOT = re.compile(
    r"\(\s*+;(?:\s*+[A-Za-z]++(?:\s*+\[(?:[^\\\](;]++|\\.|;|\((?!\s*;))*+\])++)*?\s*+(?:FF|GM|SZ)\[",
    re.DOTALL,
)
_BRACKET = re.compile(r"\[(?:[^\\\]]++|\\.)*+\]?|(?P<open>\()|(?P<close>\))", re.DOTALL)
_CHARSET = re.compile(r"CA\s*\[\s*([-\w]+)")
_BARE_MOVE = re.compile(r";([BW])\[([a-hA-H][1-8]|PA)\]\s*+")
_BARE_GAME = re.compile(
    rf"(\(;(?:[A-Z\s]++|\[(?:[^\\\]]++|\\.)*+\])*+)((?:{_BARE_MOVE.pattern})++)\)\s*+"
)
_TAGS = {"PC": "Site", "RO": "Round", "BR": "BlackElo", "WR": "WhiteElo", "KM": "Komi"}
_OWN = {"FF", "GM", "CA", "SZ", "AB", "AW", "AE", "PL", "EV", "DT", "PB", "PW", "RE"}
_OWN |= {"XN", "XR", "XT", *sgf_tree.OF_A_MOVE}
_OTHER_TAG = re.compile(r"Sgf([A-Z]{1,64})")
_LETTERS = {Reason.RESIGNED: "R", Reason.TIME: "T", Reason.FORFEIT: "F"}
_REASONS = {reason.value: reason for reason in Reason}


def _split(source: Source) -> Iterator[Entry]:
    # A game names its own encoding, so it stays as bytes (which Latin-1 keeps) until it is cut out.
    decoded = source.encoding or source.codec.startswith(("utf-16", "utf-32"))
    for line, text in source.cut(_ROOT, None if decoded else "latin-1"):
        try:
            yield from _trees(source, line, text if decoded else _decoded(text))
        except BadInput as error:
            yield line, error


def _decoded(text: str) -> str:
    raw, declared = text.encode("latin-1"), _CHARSET.search(text)
    codec = codec_of(raw, declared[1] if declared else None)
    try:
        return raw.decode(codec)
    except UnicodeError:
        raise not_text(codec) from None


def _trees(source: Source, line: int, text: str) -> Iterator[Entry]:
    # Bare moves after one node need no grammar, and are nearly all of most files.
    if bare := _BARE_GAME.fullmatch(text):
        moves = tuple([f"{side}:{name}" for side, name in _BARE_MOVE.findall(bare[2])])
        yield line, (source, _tree(bare[1] + ")"), moves)
        return
    at = 0
    while True:
        opening = _TREE.search(text, at)
        start = opening.start() if opening else len(text)
        if error := stray_text(source, line, text[at:start], "SGF"):
            yield None, error
        if opening is None:
            return
        line, at = line + text.count("\n", at, start), _end_of_tree(text, start)
        yield line, (source, _tree(text[start:at]), ())
        line += text.count("\n", start, at)


def _end_of_tree(text: str, start: int) -> int:
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += {"open": 1, "close": -1, None: 0}[found.lastgroup]
        if depth == 0:
            return found.end()
    return len(text)


def _tree(text: str) -> Any:
    try:
        return sgf_grammar.parse_sgf_game(text.encode(errors="replace"))
    except ValueError as error:
        raise BadInput(f"not sound SGF: {error}") from None


def _parse(entry: tuple[Source, Any, tuple[str, ...]]) -> Record:
    source, tree, later_moves = entry
    _check_kind(tree.sequence[0])
    values = sgf_tree.take_game_properties(tree)
    written = sgf_tree.read_line(tree, source) + Line(later_moves)
    record = checked(_start(values, written.moves), written)

    def text(name: str) -> str:
        return text_of(values[name][0]) if name in values else ""

    record.players, record.event, record.date = (text("PB"), text("PW")), text("EV"), text("DT")
    for name in [name for name in values if name not in _OWN]:
        record.tags[_TAGS.get(name, f"Sgf{name}")] = text(name)
        if len(values[name]) > 1:
            source.remark(f"passed over all but the first value of {name}")
    for pair in values.get("XT", ()):
        name, value = sgf_grammar.parse_compose(pair)
        record.tags[text_of(name)] = text_of(value or b"")
    if text("XN").isdecimal():
        record.given = min(int(text("XN")[:9]), len(record.moves))
    why = _REASONS.get(text("XR"), Reason.UNKNOWN)
    take_result(record, text("RE"), read_score=read_score, why=why)
    return record


def _check_kind(root: Node) -> None:
    game, size = word_of(root.get("GM", [b"2"])[0]), word_of(root.get("SZ", [b"8"])[0])
    if game != "2":
        raise Unsupported(f"GM is {excerpt(game)}, and Othello is 2")
    if size not in ("8", "8:8", "0", ""):
        raise Unsupported(f"outflank does not play on a board of size {excerpt(size)}")


def _start(values: Node, moves: tuple[str, ...]) -> Start:
    first = word_of(values["PL"][0]) if "PL" in values else moves[0][0].lower() if moves else "b"
    turn = WHITE if first in ("w", "2") else BLACK
    black, white, empty = (_points(*values.get(name, ())) for name in ("AB", "AW", "AE"))
    if not black | white:
        black, white, _ = Start()
    return Start(black & ~empty, white & ~empty, turn)


@lru_cache(16)  # nearly every game sets up the same four discs
def _points(*values: bytes) -> int:
    """Return the bitboard of a list of points, in which `a1:c2` is a rectangle."""
    bits = 0
    for value in filter(bytes.strip, values):
        corners = [divmod(Move(sgf_tree.square_of(it)).square, 8) for it in value.split(b":", 1)]
        rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
        for row in rows:
            bits |= sum(1 << 8 * row + column for column in columns)
    if bits >> 64:
        raise BadInput("a disc is set up on something that is not a square")
    return bits


def _text(record: Record) -> str:
    values = {"EV": record.event, "DT": record.date, "PB": record.black, "PW": record.white}
    names, others = {tag: name for name, tag in _TAGS.items()}, ""
    for tag, value in record.tags.items():
        other = _OTHER_TAG.fullmatch(tag)
        name = other[1] if other and other[1] not in {*_OWN, *_TAGS} else names.get(tag)
        if name and value:
            values[name] = value
        else:
            others += "[{}:{}]".format(quoted(tag).replace(":", "\\:"), quoted(value))
    values |= _result_properties(record) | {"XN": str(record.given or "")}
    head = "".join(f"{name}[{quoted(value)}]" for name, value in values.items() if value)
    head += f"XT{others}" if others else ""
    for name, discs in (("AB", record.start.black), ("AW", record.start.white)):
        if discs:
            head += name + "".join(f"[{square}]" for square in squares(discs))
    head += f"PL[{'BW'[record.start.turn]}]"
    return (
        f"(;FF[4]GM[2]CA[UTF-8]SZ[8]{head}{sgf_tree.format_line(record.line, record.start.turn)})"
    )


def _result_properties(record: Record) -> dict[str, str]:
    if (result := record.result) is None:
        return {}
    letter = "" if result.score or result.winner is None else _LETTERS.get(result.reason, "")
    if result.winner is None:
        text = "0" if result.score else "Draw"
    else:
        text = f"{'BW'[result.winner]}+{letter or abs(record.score or 0) or ''}"
    told = letter or result.reason is Reason.BOTH_STUCK
    return {"RE": text, "XR": "" if told else result.reason.value}


FORMAT = Format(
    name="sgf",
    suffixes=(".sgf",),
    recognises=_TREE.search,
    split=_split,
    parse=_parse,
    write=each_as(_text),
    holds=EVERYTHING,
    holds_tag=lambda name: True,
)
