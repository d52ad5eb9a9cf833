"""The moves of a transcript or a PGN game, with the comments and the result among them."""

import re

from outflank.othello.notation import MOVES_BY_NAME, parse_transcript

SQUARE = re.compile(r"[a-h][1-8]")

_SQUARES = {name: move.square for name, move in MOVES_BY_NAME.items()}
_PLAIN_MOVE = re.compile(r"[a-h][1-8]|--")
_PLAIN = re.compile(rf"(?:{_PLAIN_MOVE.pattern}|\s|\d++\.)*+")
_REMARK = re.compile(r"\{[^{}]*\}|;.*|\$\d+|[!?]+")
_BRACKET = re.compile(r"([()])")
_RESULT = re.compile(r"(?<!\S)(?:(\d\d?)[-–](\d\d?)|1/2-1/2|\*)$")


def parse_moves(text: str) -> tuple[bytes, int | None]:
    """Return the squares as written, and Black's margin if a result follows them."""
    text, margin = text.lower(), None
    if not _PLAIN.fullmatch(text):
        text = _without_variations(_REMARK.sub(" ", text)).rstrip()
        if result := _RESULT.search(text, max(0, len(text) - 8)):
            text, margin = text[: result.start()], parse_result(result[0])
        if not _PLAIN.fullmatch(text):
            return bytes([move.square for move in parse_transcript(text)]), margin
    # Bulk files are all of this plain kind, which reads five times faster without the grammar.
    return bytes(map(_SQUARES.__getitem__, _PLAIN_MOVE.findall(text))), margin


def parse_result(text: str) -> int | None:
    """Read `34-30`, a bare disc count, or `1-0` for a win by any margin, as Black's margin."""
    result = _RESULT.match(text.replace(" ", ""))
    if result is None or result[0] == "*":
        return None
    black, white = int(result[1] or 0), int(result[2] or 0)
    return 64 - 2 * white if black > white else 2 * black - 64 if white > black else 0


def _without_variations(text: str) -> str:
    """Drop what stands in round brackets. Unpaired ones stay, as `1) f5` has them."""
    kept: list[str] = []
    opened: list[int] = []
    for part in _BRACKET.split(text):
        if part == "(":
            opened.append(len(kept))
        if part == ")" and opened:
            kept[opened.pop() :] = " "
        else:
            kept.append(part)
    return "".join(kept)
