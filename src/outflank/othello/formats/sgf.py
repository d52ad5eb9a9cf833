"""SGF. The sgfmill library reads the grammar; at a fork, a game is the first branch."""

import re
from collections.abc import Iterator
from typing import Any

from sgfmill import sgf_grammar

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import (
    Entry,
    Format,
    Source,
    Unsupported,
    each_as,
    escape,
    not_text,
    unescape,
)
from outflank.othello.formats.record import (
    Record,
    Start,
    by_margin,
    lettered_game,
    number_in,
)
from outflank.othello.notation import BLACK, MOVES, PASS, WHITE, Move, squares

_TREE = re.compile(r"\(\s*+;")
# A variation opens as a game does, but only a game's first node says what the game is.
_ROOT = re.compile(
    r"\(\s*+;(?:\s*+[A-Za-z]++(?:\s*+\[(?:[^\\\](;]++|\\.|;|\((?!\s*;))*+\])++)*?\s*+(?:FF|GM|SZ)\[",
    re.DOTALL,
)
_BARE_MOVE = re.compile(r";([BW])\[([a-hA-H][1-8]|PA)\]\s*+")
_BARE_GAME = re.compile(
    rf"(\(;(?:[A-Z\s]++|\[(?:[^\\\]]++|\\.)*+\])*+)((?:{_BARE_MOVE.pattern})++)\)\s*+"
)
_FIELDS = {"EV": "event", "DT": "date", "PB": "black", "PW": "white"}
_TAGS = {"PC": "Site", "RO": "Round", "BR": "BlackElo", "WR": "WhiteElo", "KM": "Komi"}
_OTHER_NAMES = {f"{move[0]}{'abcdefgh'[move.square // 8]}": move for move in MOVES[:64]}
_OTHER_NAMES |= {"": PASS, "tt": PASS}


def _split(source: Source) -> Iterator[Entry]:
    # A game names its own encoding, so it stays as bytes (which Latin-1 keeps) until it is parsed.
    carrier, codec = ("utf-8", "utf-8") if source.encoding else ("latin-1", None)
    for line, text in source.cut(_ROOT, source.encoding or carrier):
        # Bare moves after one node need no grammar, and are nearly all of most files.
        bare = _BARE_GAME.fullmatch(text)
        text, rest = (bare[1] + ")", _BARE_MOVE.findall(bare[2])) if bare else (text, [])
        if _TREE.search(text):
            try:
                trees = sgf_grammar.parse_sgf_collection(text.encode(carrier))
            except ValueError as error:
                yield line, BadInput(f"not sound SGF: {str(error).rpartition(': ')[2]}")
            else:
                yield from ((line, (tree, rest, codec)) for tree in trees)


def _parse(entry: tuple[Any, list[tuple[str, str]], str | None]) -> Record:
    tree, rest, codec = entry
    nodes = list(sgf_grammar.main_sequence_iter(tree))
    codec = codec or _word(nodes[0].get("CA", [b"utf-8"])[0])
    _check_kind(nodes[0])
    values: dict[str, list[bytes]] = {}
    moves: list[tuple[str, str]] = []
    for node in nodes:
        if "" in node:
            raise BadInput("the names of SGF properties are in capitals, as in B[f5]")
        if moves and not node.keys().isdisjoint(("AB", "AW", "AE")):
            raise Unsupported(f"discs are set up after move {len(moves)}")
        values = node | values
        moves += [(name, _square(raw)) for name in node if name in ("B", "W") for raw in node[name]]
    moves += [(side, name.lower()) for side, name in rest]

    wanted = [name for name in (*_FIELDS, *_TAGS) if name in values]
    texts = {name: _text_value(values[name][0], codec) for name in wanted}
    fields = {field: texts.get(name, "") for name, field in _FIELDS.items()}
    tags = {tag: texts[name] for name, tag in _TAGS.items() if name in texts}
    record = lettered_game(_start(values, moves), moves, tags=tags, **fields)
    record.settle(by_margin(_stated_margin(_word(values.get("RE", [b""])[0]))))
    return record


def _word(raw: bytes) -> str:
    return raw.decode("latin-1").strip().lower()


def _square(raw: bytes) -> str:
    return _OTHER_NAMES.get(word := _word(raw), word)


def _text_value(raw: bytes, codec: str) -> str:
    try:
        return unescape(sgf_grammar.simpletext_value(raw).decode(codec))
    except (LookupError, ValueError):
        raise not_text(codec) from None


def _check_kind(root: dict[str, list[bytes]]) -> None:
    game, size = _word(root.get("GM", [b"2"])[0]), _word(root.get("SZ", [b"8"])[0])
    if game != "2":
        raise Unsupported(f"GM is {excerpt(game)}, and Othello is 2")
    if size not in ("8", "8:8"):
        raise Unsupported(f"outflank does not play on a board of size {excerpt(size)}")


def _start(values: dict[str, list[bytes]], moves: list[tuple[str, str]]) -> Start:
    first = _word(values["PL"][0]) if "PL" in values else moves[0][0].lower() if moves else "b"
    turn = WHITE if first in ("w", "2") else BLACK
    if "AB" not in values and "AW" not in values:
        return Start(turn=turn)
    black, white = ({Move(_square(raw)) for raw in values.get(name, ())} for name in ("AB", "AW"))
    return Start(sum(1 << at.square for at in black), sum(1 << at.square for at in white), turn)


def _stated_margin(result: str) -> float | None:
    if result in ("0", "draw"):
        return 0
    if result[:2] not in ("b+", "w+"):
        return None
    margin = number_in(result[2:]) or 64  # a win by resignation or on time states none
    return margin if result[0] == "b" else -margin


def _text(record: Record) -> str:
    values = {name: getattr(record, field) for name, field in _FIELDS.items()}
    values |= {name: record.tags.get(tag, "") for name, tag in _TAGS.items()}
    if (score := record.score) is not None:
        values["RE"] = f"{'B' if score > 0 else 'W'}+{abs(score)}" if score else "0"
    head = "".join(f"{name}[{_quoted(value)}]" for name, value in values.items() if value)
    for name, discs in (("AB", record.start.black), ("AW", record.start.white)):
        if discs:
            head += name + "".join(f"[{square}]" for square in squares(discs))
    moves = (f";{side}[{'PA' if move is PASS else move}]" for side, move in record.lettered_moves())
    return f"(;FF[4]GM[2]CA[UTF-8]SZ[8]{head}PL[{'BW'[record.start.turn]}]\n{''.join(moves)})"


def _quoted(value: str) -> str:
    return sgf_grammar.escape_text(escape(value, ";").encode(errors="replace")).decode()


FORMAT = Format(
    name="sgf",
    suffixes=(".sgf",),
    recognises=_TREE.search,
    split=_split,
    parse=_parse,
    write=each_as(_text),
)
