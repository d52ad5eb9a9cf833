"""Othello's PGN, as WTHOR exports, PlayOK and Edax write it."""

import re
from itertools import groupby

from outflank.core.errors import BadInput, excerpt
from outflank.core.files import Unsupported, tag_pairs
from outflank.core.files.pgn import Pgn
from outflank.core.record import Result
from outflank.othello import notation
from outflank.othello.formats import movetext, results
from outflank.othello.formats.record import USUAL_START, Record, Start
from outflank.othello.notation import PASS, Move

_XOT_MOVES = 8
_OTHER_VARIANT = re.compile(r"anti|reverse\b|revers(?!i)|(?!8x8)\b\d+x\d+", re.IGNORECASE)


class _OthelloPgn(Pgn[Record]):
    record = Record
    notation = movetext.NOTATION
    start_tags = "FEN", "SetUp"

    def recognises(self, head: str) -> object:
        return tag_pairs.FIRST.search(head)

    def read_game(self, tags: dict[str, str], text: str) -> tuple[Record, str]:
        if _OTHER_VARIANT.search(variant := tags.get("Variant", "")):
            raise Unsupported(f"outflank does not play the variant {excerpt(variant)}")
        if tags.get("Game", "").lower() == "stratego":
            raise Unsupported("it is a game of Stratego, among games of Othello")
        tags.pop("SetUp", None)
        start = _parse_fen(tags.pop("FEN")) if "FEN" in tags else USUAL_START
        return movetext.read_game(start, text)

    def write_start(self, record: Record) -> dict[str, str]:
        return {} if record.start == USUAL_START else {"FEN": _fen(record.start)}

    def spell(self, move: Move) -> str:
        return "--" if move is PASS else move

    def read_score(self, text: str) -> Result | None:
        return results.read_score(text)

    def implied_given(self, record: Record) -> int:
        xot = "xot" in record.tags.get("Variant", "").lower()
        return min(_XOT_MOVES, len(record.moves)) if xot else 0


def _parse_fen(fen: str) -> Start:
    if notation.split_board(fen)[0] and "/" not in fen:
        return Start.parse(notation.split_board(fen)[0])
    rows = fen.partition(" ")[0].split("/")
    if len(rows) in (4, 6, 10):
        raise Unsupported(f"outflank does not play on a {len(rows)}×{len(rows)} board")
    if not (board := notation.board_of_fen(fen)):
        raise BadInput(f"the FEN tag {excerpt(fen)} is not eight rows of eight squares")
    return Start.parse(board)


def _fen(start: Start) -> str:
    cells = str(start).translate(str.maketrans("XO", "pP"))
    rows = "/".join(cells[row : row + 8] for row in range(56, -8, -8))
    runs = ((cell, len(list(run))) for cell, run in groupby(rows))
    packed = "".join(str(count) if cell == "-" else cell * count for cell, count in runs)
    return f"{packed} {'bw'[start.turn]}"


FORMAT = _OthelloPgn().format()
